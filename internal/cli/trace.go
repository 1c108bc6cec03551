package cli

import (
	"fmt"
	"image/png"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/redmars-go/redmars/internal/chart"
	"github.com/redmars-go/redmars/internal/text"
	"github.com/redmars-go/redmars/mars/report"
)

func (a *app) traceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace WARRIOR...",
		Short: "Replay one round of a match, and explain how it ended",
		Long: `Replay one round of a match, and explain how it ended. Give it the warriors, rules
and seed of a battle, or of one pairing of a hill or a tournament.`,
		Example: `  redmars trace mine.red @dwarf --seed 7 --round 12
  redmars trace mine.red @dwarf --seed 7 --round 12 --until 300 --steps 60 --png core.png`,
		Args: needsWarriors,
	}
	round, options := 1, report.Options{}
	countFlag(cmd, &round, "round", "", "the round to replay")
	cmd.Flags().IntVar(&options.Steps, "steps", 16, "how many of the last instructions to list")
	countFlag(cmd, &options.Until, "until", "", "list the instructions up to this cycle, not up to the end")
	pngPath := cmd.Flags().String("png", "", "draw the core over time in this `file`")
	play, rules := addPlayFlags(cmd, 100), addRuleFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if options.Steps < 0 || options.Steps > report.MaxSteps {
			return usagef("--steps takes 0 to %d", report.MaxSteps)
		}
		silent, err := a.checkExports(*pngPath)
		if err != nil {
			return err
		}
		if err := play.checkReplay(round); err != nil {
			return err
		}
		match, warriors, err := a.game(cmd.Context(), play, rules, args)
		if err != nil {
			return err
		}
		options.Image = *pngPath != ""
		r, err := report.Round(cmd.Context(), match, round, options, warriors...)
		if err != nil {
			return err
		}
		if a.json {
			a.printJSON(struct {
				Seed uint64 `json:"seed"`
				*report.Report
			}{match.Seed, r})
		} else if !silent {
			a.printReport(r)
			a.printSteps(r)
			if options.Image {
				var legend []string
				for i, w := range r.Warriors {
					legend = append(legend, fmt.Sprintf("%s is %s", w.Name, chart.Series(i).Name))
				}
				a.printf("\nIn %s, time runs down and bright cells ran: %s.\n", *pngPath, strings.Join(legend, ", "))
			}
			a.printf("\nRound %d, seed %d\n", round, match.Seed)
		}
		return a.export(*pngPath, func(w io.Writer) error { return png.Encode(w, r.Image) })
	}
	return cmd
}

// checkReplay refuses to replay a round that cannot be the one that the user has seen.
func (f *playFlags) checkReplay(round int) error {
	if round > 1 && !f.cmd.Flags().Changed("seed") {
		return usagef("--round needs the --seed of the match")
	} else if f.match.Rounds > 0 && round > f.match.Rounds {
		return usagef("a match of %s has no round %d", plural(f.match.Rounds, "round"), round)
	}
	return nil
}

// printf prints results that quote users' text.
func (a *app) printf(format string, args ...any) {
	a.stdout.WriteString(text.PrintableLines(fmt.Sprintf(format, args...)))
}

// whence names the line that a cell's instruction came from.
func whence(r *report.Report, cell report.Cell) string {
	if cell.Origin == nil {
		return ""
	}
	return fmt.Sprintf("%s, %s, line %d", r.Warriors[cell.Origin.Warrior].Name, cell.Origin.Label, cell.Origin.Line)
}

func (a *app) printReport(r *report.Report) {
	a.printf("Round %d: %s\n", r.Round, r.Summary)
	if len(r.Timeline) > 0 {
		t := newTable(">Cycle", "Event")
		for _, event := range r.Timeline {
			t.add(event.Cycle, event.Text)
		}
		a.printSection(t)
	}
	if blow := r.KillingBlow; blow != nil {
		t := newTable("", ">Address", "Around the killing blow", "From")
		for i, cell := range blow.Around {
			t.add(map[bool]string{true: ">"}[i == len(blow.Around)/2], r.Core.FormatAddress(cell.Address), cell.Instruction, whence(r, cell))
		}
		a.printSection(t)
	}
	t := newTable("Warrior", ">Start", "Outcome", ">Peak", ">Left", ">Died of: enemy", ">own", ">empty", ">zero", ">Foreign steps", "Ran most")
	for _, w := range r.Warriors {
		outcome, hotspot := "alive", ""
		if !w.Alive {
			outcome = fmt.Sprintf("out in %d (%s)", w.DiedAt, w.Symptom)
		}
		if len(w.Hotspots) > 0 {
			hotspot = fmt.Sprintf("%d× at %s", w.Hotspots[0].Count, r.Core.FormatAddress(w.Hotspots[0].Address))
		}
		t.add(w.Name, r.Core.FormatAddress(w.Position), outcome, w.PeakProcesses, w.FinalProcesses, w.Deaths[report.EnemyCode], w.Deaths[report.OwnCode],
			w.Deaths[report.EmptyCore], w.Deaths[report.DividedByZero], w.ForeignSteps, hotspot)
	}
	a.printSection(t)
	for _, w := range r.Warriors {
		a.printDamage(r, w)
	}
}

// printDamage lists the lines of a warrior that are no longer as they were loaded.
func (a *app) printDamage(r *report.Report, w report.Warrior) {
	const mostListed = 12
	a.printf("\n%s: %d of %s intact\n", w.Name, w.CodeIntact, plural(len(w.Code), "instruction"))
	t, changed := newTable(">Line", "Label", "Loaded", "Ended", "Last written by"), 0
	for _, line := range w.Code {
		if line.Original == line.Final || line.Write == nil {
			continue
		}
		if changed++; changed <= mostListed {
			t.add(line.Line, line.Label, line.Original, line.Final, fmt.Sprintf("%s in cycle %d", r.Warriors[line.Write.Warrior].Name, line.Write.Cycle))
		}
	}
	if changed > 0 {
		t.print(a.stdout)
	}
	if changed > mostListed {
		a.printf("and %d more, which --json lists\n", changed-mostListed)
	}
}

func (a *app) printSteps(r *report.Report) {
	if len(r.Steps) > 0 {
		t := newTable(">Cycle", "Warrior", ">Address", "Ran", "From")
		for _, step := range r.Steps {
			t.add(step.Cycle, r.Warriors[step.Warrior].Name, r.Core.FormatAddress(step.Address), step.Instruction, whence(r, step.Cell))
		}
		a.printSection(t)
	}
}

func (a *app) printSection(t *table) {
	a.stdout.WriteByte('\n')
	t.print(a.stdout)
}
