package darwin

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/redmars-go/redmars/internal/chart"
)

// WriteSVG plots each species' population against time.
func (l *Log) WriteSVG(w io.Writer) error {
	const left, top, width, height, legend, colours = 60, 40, 640, 320, 260, 8
	most := 1
	for _, sample := range l.History {
		for _, population := range sample.Populations {
			most = max(most, population)
		}
	}
	end, populationStep := max(l.Time, 1), roundStep(most)
	most = (most + populationStep - 1) / populationStep * populationStep
	x := func(time int) float64 { return left + width*float64(time)/float64(end) }
	y := func(population int) float64 { return top + height - height*float64(population)/float64(most) }

	title := fmt.Sprintf("Darwin: populations with seed %d", l.Seed)
	svg := chart.NewSVG(w, left+width+legend, top+height+55, title)
	svg.Text(left+width/2, top/2, "middle", 0, title)
	svg.Text(left+width/2, top+height+40, "middle", 0, "time in ticks")
	svg.Text(16, top+height/2, "middle", -90, "organisms")
	for population := 0; population <= most; population += populationStep {
		svg.Shape("path", "", `d="M%d %.1fh%d" stroke="#ddd"`, left, y(population), width)
		svg.Text(left-8, y(population), "end", 0, strconv.Itoa(population))
	}
	for time := 0; time <= end; time += roundStep(end) {
		svg.Shape("path", "", `d="M%.1f %dv5" stroke="#888"`, x(time), top+height)
		svg.Text(x(time), top+height+16, "middle", 0, strconv.Itoa(time))
	}
	for i, score := range l.Species {
		var points strings.Builder
		for _, sample := range l.History {
			if i < len(sample.Populations) {
				fmt.Fprintf(&points, "%.1f,%.1f ", x(sample.Time), y(sample.Populations[i]))
			}
		}
		pen := fmt.Sprintf(`fill="none" stroke="%s" stroke-width="2"`, chart.Hex(chart.Series(i).RGBA))
		if i >= colours {
			pen += ` stroke-dasharray="5 3"`
		}
		row := top + 20*i
		svg.Shape("polyline", score.Name, `points="%s" %s`, &points, pen)
		svg.Shape("path", "", `d="M%d %dh20" %s`, left+width+20, row, pen)
		svg.Text(left+width+46, float64(row), "start", 0, fmt.Sprintf("%d %.28s", i+1, score.Name))
	}
	return svg.Close()
}

// roundStep returns 1, 2 or 5 times a power of ten, to divide an axis into at most eight parts.
func roundStep(length int) int {
	for power := 1; ; power *= 10 {
		for _, digit := range []int{1, 2, 5} {
			if length/(digit*power) < 8 {
				return digit * power
			}
		}
	}
}
