package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/redmars-go/redmars/internal/pool"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/species"
)

func (a *app) speciesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "species [WARRIOR...]",
		Short:   "Run warriors alone, and map them by behaviour; the library by default",
		Example: "  redmars species mine.red\n  redmars species hill/ --svg species.svg",
	}
	svgPath := cmd.Flags().String("svg", "", "draw the map in this `file`")
	var jobs int
	countFlag(cmd, &jobs, "jobs", "j", "most cores to use (default all)")
	rules := addRuleFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		assembler, sources, err := rules.field(args)
		if err != nil {
			return err
		}
		silent, err := a.checkExports(*svgPath)
		if err != nil {
			return err
		}
		if len(sources) == 0 {
			sources = librarySources(assembler.Rules)
		}
		entrants, err := a.loadEach(cmd.Context(), sources, assembler)
		if err != nil {
			return err
		}
		field, loadErr := loaded(entrants)
		profiles := make([]species.Profile, len(field))
		err = pool.Each(cmd.Context(), pool.Workers(jobs, len(field)), len(field), func(ctx context.Context, _, i int) (err error) {
			profiles[i], err = species.Measure(ctx, field[i], assembler.Rules)
			return err
		})
		if err != nil {
			return err
		}
		if a.json {
			a.printJSON(map[string]any{"map": species.MapFor(assembler.Rules), "warriors": list(entrants, profiles, false)})
		} else if !silent {
			a.printProfiles(profiles)
			a.printFailures(entrants)
			a.printSection(speciesMap(assembler.Rules, profiles))
		}
		return cmp.Or(a.export(*svgPath, func(w io.Writer) error { return species.WriteSVG(w, profiles, assembler.Rules) }), loadErr)
	}
	return cmd
}

func (a *app) printProfiles(profiles []species.Profile) {
	t := newTable("Warrior", "Family", ">Peak processes", ">Cells executed", ">Cells written", "Alone")
	for _, p := range profiles {
		alone := "survives"
		if !p.Survives {
			alone = fmt.Sprint("dies in cycle ", p.Cycles)
		}
		if p.Extent != "" {
			alone += ", spans a " + string(p.Extent)
		}
		t.add(p.Name, p.Family, p.PeakProcesses, p.CellsExecuted, p.CellsWritten, alone)
	}
	t.print(a.stdout)
}

// speciesMap counts the profiles in each square that a warrior can reach, with the most processes at the top.
func speciesMap(rules redcode.Rules, profiles []species.Profile) *table {
	m := species.MapFor(rules)
	columns, headings := reachableBins(m.CellEdges, rules.CoreSize), []string{`>Processes \ cells`}
	for _, column := range columns {
		headings = append(headings, ">"+column.name)
	}
	counts := map[[2]int]int{}
	for _, p := range profiles {
		counts[[2]int{p.ProcessBin, p.CellBin}]++
	}
	t := newTable(headings...)
	for _, row := range slices.Backward(reachableBins(m.ProcessEdges, rules.MaxProcesses)) {
		cells := []any{row.name}
		for _, column := range columns {
			if count := counts[[2]int{row.number, column.number}]; count > 0 {
				cells = append(cells, count)
			} else {
				cells = append(cells, ".")
			}
		}
		t.add(cells...)
	}
	return t
}

type mapBin struct {
	number int
	name   string
}

// reachableBins returns the bins of an axis that hold some value from 1 to most.
func reachableBins(edges []int, most int) (bins []mapBin) {
	least := 1
	for i, edge := range edges {
		if edge > most {
			return append(bins, mapBin{i, fmt.Sprint(least, "+")})
		} else if edge > least {
			bins, least = append(bins, mapBin{i, fmt.Sprint("<", edge)}), edge
		}
	}
	return append(bins, mapBin{len(edges), fmt.Sprint(least, "+")})
}
