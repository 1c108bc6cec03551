package hill

import (
	"encoding/csv"
	"errors"
	"fmt"
	"image/color"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/redmars-go/redmars/internal/chart"
	"github.com/redmars-go/redmars/internal/text"
	"github.com/redmars-go/redmars/mars/report"
)

var recordHeadings = []string{"name", "score", "margin", "smooth", "wins", "losses", "ties"}

func (r Record) row() []string {
	if !r.Played() {
		return append([]string{spreadsheetText(r.Name)}, make([]string, len(recordHeadings)-1)...)
	}
	return []string{spreadsheetText(r.Name), decimal(r.Score), decimal(r.Margin), decimal(r.Smooth),
		strconv.Itoa(r.Wins), strconv.Itoa(r.Losses), strconv.Itoa(r.Ties)}
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', 3, 64) }

// spreadsheetText keeps a spreadsheet from running a name as a formula.
func spreadsheetText(name string) string {
	name = text.Printable(name)
	if trimmed := strings.TrimLeft(name, " \t"); trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
		return "'" + name
	}
	return name
}

var errNoWriter = errors.New("the writer is nil")

func (s *Standings) checkExport(w io.Writer) error {
	if w == nil {
		return errNoWriter
	} else if slices.ContainsFunc(s.Ranking, func(i int) bool { return i < 0 || i >= len(s.Warriors) }) {
		return errors.New("the ranking names a warrior that the standings lack")
	}
	return nil
}

// WriteCSV writes a row for each warrior, best first: its rank, its record and its row of the matrix.
func (s *Standings) WriteCSV(w io.Writer) error {
	if err := s.checkExport(w); err != nil {
		return err
	}
	out, columns := csv.NewWriter(w), s.Ranking[:min(len(s.Ranking), len(s.Matrix))]
	headings := append([]string{"rank"}, recordHeadings...)
	for _, j := range columns {
		headings = append(headings, spreadsheetText(s.Warriors[j].Name))
	}
	out.Write(headings)
	for rank, i := range s.Ranking {
		row := append([]string{strconv.Itoa(rank + 1)}, s.Warriors[i].row()...)
		for _, j := range columns {
			if row = append(row, ""); s.Played(i, j) {
				row[len(row)-1] = decimal(s.Matrix[i][j])
			}
		}
		out.Write(row)
	}
	out.Flush()
	return out.Error()
}

// WriteCSV writes a row for each opponent: the record against it, and the symptoms.
func (b *Benchmark) WriteCSV(w io.Writer) error {
	symptoms := []report.Symptom{report.Suicide, report.Converted, report.Early, report.Late}
	rows := [][]string{append([]string{"opponent"}, recordHeadings[1:]...)}
	for _, symptom := range symptoms {
		rows[0] = append(rows[0], string(symptom))
	}
	for _, m := range b.Opponents {
		row := m.row()
		for _, symptom := range symptoms {
			row = append(row, strconv.Itoa(m.Symptoms[symptom]))
		}
		rows = append(rows, row)
	}
	return writeRows(w, rows)
}

// WriteCSV writes a row for each opponent: both scores against it, and their difference.
func (c *Comparison) WriteCSV(w io.Writer) error {
	rows := [][]string{{"opponent", "baseline", "score", "difference", "margin", "real"}}
	for _, o := range c.Opponents {
		if !o.Played() {
			continue
		}
		rows = append(rows, []string{spreadsheetText(o.Name), decimal(o.Baseline), decimal(o.Score), decimal(o.Difference), decimal(o.Margin), strconv.FormatBool(o.Real)})
	}
	return writeRows(w, rows)
}

func writeRows(w io.Writer, rows [][]string) error {
	if w == nil {
		return errNoWriter
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// maxDrawn is the most warriors in the picture of a matrix, beyond which browsers struggle.
const maxDrawn = 200

// WriteSVG draws the matrix in order of rank, for the best 200 warriors. A
// square is blue where its row beats its column, and orange where it loses.
func (s *Standings) WriteSVG(w io.Writer) error {
	if len(s.Matrix) == 0 {
		return errors.New("a melee has no matrix to draw")
	} else if err := s.checkExport(w); err != nil {
		return err
	}
	const names, longestName = 210, 26
	ranking, side := s.Ranking[:min(len(s.Ranking), maxDrawn)], 34
	if len(ranking) > 30 {
		side = 14 // too small for numbers, which remain in the tooltips
	}
	title := fmt.Sprintf("Points per 100 rounds, row against column (%d rounds, seed %d)", s.Rounds, s.Seed)
	if s.Partial {
		title += ", partial"
	}
	svg := chart.NewSVG(w, max(names+side*len(ranking)+100, 560), names+side*len(ranking)+10, title)
	svg.Text(10, 16, "start", 0, title)
	for row, i := range ranking {
		middle := float64(names + side*row + side/2)
		name := fmt.Sprintf("%.*s", longestName, s.Warriors[i].Name)
		svg.Text(names-6, middle, "end", 0, fmt.Sprintf("%s  %.0f", name, s.Warriors[i].Score))
		svg.Text(middle, names-6, "start", -60, name)
		for column, j := range ranking {
			fill, tooltip := color.RGBA{221, 221, 221, 255}, ""
			if s.Played(i, j) {
				lead, hue := (s.Matrix[i][j]-s.Matrix[j][i])/3, chart.Series(1)
				if lead < 0 {
					lead, hue = -lead, chart.Series(0)
				}
				fill = chart.Mix(color.RGBA{250, 250, 250, 255}, hue.RGBA, lead)
				tooltip = fmt.Sprintf("%s against %s: %.0f", s.Warriors[i].Name, s.Warriors[j].Name, 100*s.Matrix[i][j])
			}
			svg.Shape("rect", tooltip, `x="%d" y="%d" width="%d" height="%[3]d" fill="%s"`, names+side*column, names+side*row, side-1, chart.Hex(fill))
			if side > 30 && tooltip != "" {
				svg.Text(float64(names+side*column+side/2), middle, "middle", 0, fmt.Sprintf("%.0f", 100*s.Matrix[i][j]))
			}
		}
	}
	return svg.Close()
}
