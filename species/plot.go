package species

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/redmars-go/redmars/internal/chart"
	"github.com/redmars-go/redmars/redcode"
)

// WriteSVG draws profiles on the map for some rules, coloured by family, with logarithmic axes.
func WriteSVG(w io.Writer, profiles []Profile, rules redcode.Rules) error {
	const left, top, width, height, mostNamed = 70, 40, 640, 480, 40
	if w == nil {
		return errors.New("the writer is nil")
	}
	rules = rules.Resolved()
	scale := func(value, limit int) float64 {
		return 0.03 + 0.94*math.Log(float64(max(value, 1)))/math.Log(float64(max(limit, 2)))
	}
	x := func(cells int) float64 { return left + width*scale(cells, rules.CoreSize) }
	y := func(processes int) float64 { return top + height*(1-scale(processes, rules.MaxProcesses)) }

	const title = "Species: what each warrior does alone"
	svg := chart.NewSVG(w, left+width+210, top+height+55, title)
	svg.Text(left, 18, "start", 0, title)
	svg.Shape("rect", "", `x="%d" y="%d" width="%d" height="%d" fill="none" stroke="#888"`, left, top, width, height)
	svg.Text(left+width/2, top+height+40, "middle", 0, "Cells executed")
	svg.Text(16, top+height/2, "middle", -90, "Peak processes")
	m := MapFor(rules)
	for _, edge := range slices.Compact(m.CellEdges) { // they repeat in a small core
		svg.Shape("path", "", `d="M%.1f %dv%d" stroke="#ddd"`, x(edge), top, height)
		svg.Text(x(edge), top+height+14, "middle", 0, fmt.Sprint(edge))
	}
	for _, edge := range m.ProcessEdges {
		if edge <= rules.MaxProcesses {
			svg.Shape("path", "", `d="M%d %.1fh%d" stroke="#ddd"`, left, y(edge), width)
			svg.Text(left-8, y(edge), "end", 0, fmt.Sprint(edge))
		}
	}

	families := []Family{Stone, Paper, Scanner, Imp, Clear, Vampire, StoneImp, PSpace, Idle}
	dot := func(x, y float64, family Family, tooltip string) {
		fill := "#fff"
		if i := slices.Index(families, family); i >= 0 && family != Idle {
			fill = chart.Hex(chart.Series(i).RGBA)
		}
		svg.Shape("circle", tooltip, `cx="%.1f" cy="%.1f" r="5.5" fill="%s" fill-opacity="0.85" stroke="#333"`, x, y, fill)
	}
	for i, family := range families {
		dot(left+width+115, float64(top+10+20*i), family, "")
		svg.Text(left+width+127, float64(top+10+20*i), "start", 0, string(family))
	}
	var named [][2]float64
	for _, p := range profiles {
		at := [2]float64{x(p.CellsExecuted), y(p.PeakProcesses)}
		dot(at[0], at[1], p.Family, fmt.Sprintf("%s: %s, %d processes, %d cells", p.Name, p.Family, p.PeakProcesses, p.CellsExecuted))
		if len(profiles) > mostNamed {
			continue
		}
		// A name moves toward the middle until it is clear of the others.
		for slices.ContainsFunc(named, func(other [2]float64) bool { return math.Abs(other[0]-at[0]) < 100 && math.Abs(other[1]-at[1]) < 13 }) {
			at[1] += math.Copysign(13, top+height/2-y(p.PeakProcesses))
		}
		if named = append(named, at); at[1] != y(p.PeakProcesses) {
			svg.Shape("path", "", `d="M%.1f %.1fV%.1fh7" fill="none" stroke="#999"`, at[0], y(p.PeakProcesses), at[1])
		}
		svg.Text(at[0]+9, at[1], "start", 0, fmt.Sprintf("%.16s", p.Name))
	}
	return svg.Close()
}
