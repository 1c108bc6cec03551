package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/redmars-go/redmars/mars/hill"
	"github.com/redmars-go/redmars/redcode"
)

func (a *app) tournamentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tournament WARRIOR...",
		Short: "Play every pair of warriors, or all in one melee, and rank them",
		Example: `  redmars tournament hill/ --rounds 200 --csv scores.csv --svg matrix.svg
  redmars tournament nano/ --rules nano --permute`,
		Args: needsWarriors,
	}
	play := addPlayFlags(cmd, 100)
	melee := cmd.Flags().Bool("melee", false, "put all the warriors in the core at once")
	csvPath := cmd.Flags().String("csv", "", "write the table and the matrix to this `file`, or - for standard output")
	svgPath := cmd.Flags().String("svg", "", "draw the matrix in this `file`")
	rules, remote := addRuleFlags(cmd), addRunnerFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		assembler, sources, err := rules.field(args)
		if err != nil {
			return err
		}
		if len(sources) < 2 || len(sources) > hill.MaxField {
			return usagef("a tournament takes 2 to %d warriors, not %d", hill.MaxField, len(sources))
		}
		silent, err := a.checkExports(*csvPath, *svgPath)
		if err != nil {
			return err
		}
		run, players := hill.Tournament.RoundRobin, 2
		if *melee && *svgPath != "" {
			return usagef("a melee has no matrix for --svg to draw")
		} else if *melee {
			run, players = hill.Tournament.Melee, len(sources)
		}
		match, err := play.matchFor(&assembler, players)
		if err != nil {
			return err
		}
		entrants, err := a.loadEach(ctx, sources, assembler)
		if err != nil {
			return err
		}
		field, loadErr := loaded(entrants)
		if len(field) < 2 {
			return loadErr
		}
		runner, release, err := remote.open(ctx)
		if err != nil {
			return err
		}
		defer release()
		progress, finish := a.progress("matches")
		standings, err := run(hill.Tournament{Match: match, Runner: runner, Progress: progress}, ctx, field)
		if finish(); standings == nil {
			return err
		}
		switch {
		case a.json:
			a.printStandingsJSON(standings, entrants)
		case silent:
			fmt.Fprintln(a.stderr, footer(standings.Rounds, "a match", standings.Seed, standings.Partial))
		default:
			a.printStandings(standings, entrants)
		}
		for i, name := range distinctNames(entrants) {
			standings.Warriors[i].Name = name
		}
		return cmp.Or(errors.Join(a.exportPartial(*csvPath, standings.Partial, standings.WriteCSV),
			a.exportPartial(*svgPath, standings.Partial, standings.WriteSVG)), err, loadErr)
	}
	return cmd
}

// loaded returns the warriors that loaded, and an error if any did not.
func loaded(entrants []entrant) (warriors []*redcode.Warrior, err error) {
	for _, e := range entrants {
		if e.warrior != nil {
			warriors = append(warriors, e.warrior)
		}
	}
	if failed := len(entrants) - len(warriors); failed > 0 {
		err = fmt.Errorf("%s did not load", plural(failed, "warrior"))
	}
	return warriors, err
}

// distinctNames returns those of the warriors that loaded. Where several share one, each has its source added.
func distinctNames(entrants []entrant) (names []string) {
	bearers := map[string]int{}
	entrants = slices.DeleteFunc(slices.Clone(entrants), func(e entrant) bool { return e.warrior == nil })
	for _, e := range entrants {
		bearers[e.warrior.Name]++
	}
	for _, e := range entrants {
		if names = append(names, e.warrior.Name); bearers[e.warrior.Name] > 1 {
			names[len(names)-1] += " (" + e.source + ")"
		}
	}
	return names
}

func footer(rounds int, per string, seed uint64, partial bool) string {
	return fmt.Sprintf("%s%s %s, seed %d.\nScores are points per 100 rounds, ± with 95%% confidence.", partialNotice(partial, "matches"), plural(rounds, "round"), per, seed)
}

func partialNotice(partial bool, units string) string {
	if !partial {
		return ""
	}
	return "PARTIAL: only the " + units + " that had finished are counted.\n"
}

var recordHeadings = []string{">Score", ">±", ">Smooth", ">Wins", ">Losses", ">Ties"}

func recordCells(r hill.Record) []any {
	if !r.Played() {
		return []any{"-", "-", "-", "-", "-", "-"}
	}
	return []any{tenths(r.Score), tenths(r.Margin), tenths(r.Smooth), r.Wins, r.Losses, r.Ties}
}

func tenths(x float64) string { return strconv.FormatFloat(x, 'f', 1, 64) }

func (a *app) printStandings(s *hill.Standings, entrants []entrant) {
	const widestMatrix = 12
	players := slices.DeleteFunc(slices.Clone(entrants), func(e entrant) bool { return e.warrior == nil })
	t, headings := newTable(slices.Concat([]string{">#", "Warrior"}, recordHeadings, []string{"Source"})...), []string{">#", "Against"}
	for rank, i := range s.Ranking {
		t.add(slices.Concat([]any{rank + 1, s.Warriors[i].Name}, recordCells(s.Warriors[i]), []any{filepath.Base(players[i].source)})...)
		headings = append(headings, fmt.Sprint(">", rank+1))
	}
	t.print(a.stdout)
	if matrix := newTable(headings...); len(s.Ranking) > 0 && len(s.Matrix) > 0 && len(s.Matrix) <= widestMatrix {
		for rank, i := range s.Ranking {
			row := []any{rank + 1, fmt.Sprintf("%.14s", s.Warriors[i].Name)}
			for _, j := range s.Ranking {
				if row = append(row, "-"); s.Played(i, j) {
					row[len(row)-1] = fmt.Sprintf("%.0f", 100*s.Matrix[i][j])
				}
			}
			matrix.add(row...)
		}
		a.printSection(matrix)
	}
	a.printFailures(entrants)
	fmt.Fprintf(a.stdout, "\n%s\n", footer(s.Rounds, "a match", s.Seed, s.Partial))
}

func (a *app) printFailures(entrants []entrant) {
	gap := "\n"
	for _, e := range entrants {
		if e.warrior == nil {
			a.printf("%sDid not load: %s\n", gap, e.source)
			gap = ""
		}
	}
}

// A listed is an entrant in JSON: its result, or else why it did not load.
type listed[T any] struct {
	entrant
	result  *T
	partial bool // so a result without rounds is none
}

func (l listed[T]) MarshalJSON() ([]byte, error) {
	own := map[string]any{"source": l.source}
	if l.result == nil {
		own["error"], own["diagnostics"] = "did not load", l.diagnostics
		return json.Marshal(own)
	}
	if result, ok := any(l.result).(interface{ Played() bool }); ok && !result.Played() && l.partial {
		own["name"], own["error"] = l.warrior.Name, "was not played"
		return json.Marshal(own)
	}
	head, _ := json.Marshal(own)
	tail, err := json.Marshal(l.result)
	return slices.Concat(head[:len(head)-1], []byte(","), bytes.TrimPrefix(tail, []byte("{"))), err
}

// list puts the results of the warriors that loaded back among all the entrants.
func list[T any](entrants []entrant, results []T, partial bool) []listed[T] {
	all := make([]listed[T], len(entrants))
	for i, e := range entrants {
		if all[i].entrant, all[i].partial = e, partial; e.warrior != nil {
			all[i].result, results = &results[0], results[1:]
		}
	}
	return all
}

// printStandingsJSON numbers the warriors as the arguments do, and writes the
// matrix row by row, since it can be far larger than all the rest.
func (a *app) printStandingsJSON(s *hill.Standings, entrants []entrant) {
	var argument []int                   // of each warrior that played
	player := make([]int, len(entrants)) // the inverse, or -1
	for i, e := range entrants {
		if player[i] = -1; e.warrior != nil {
			player[i], argument = len(argument), append(argument, i)
		}
	}
	ranking := make([]int, len(s.Ranking))
	for rank, i := range s.Ranking {
		ranking[rank] = argument[i]
	}
	head, _ := json.MarshalIndent(map[string]any{"seed": s.Seed, "rounds": s.Rounds, "partial": s.Partial,
		"warriors": list(entrants, s.Warriors, s.Partial), "ranking": ranking}, "", "  ")
	a.stdout.Write(bytes.TrimSuffix(head, []byte("\n}")))
	a.wroteJSON = true
	if s.Matrix == nil {
		a.stdout.WriteString(",\n  \"matrix\": null\n}\n")
		return
	}
	separator, row := ",\n  \"matrix\": [\n    ", make([]*float64, len(player))
	for _, i := range player {
		for column, j := range player {
			if row[column] = nil; i >= 0 && j >= 0 && (i == j || s.Played(i, j)) {
				row[column] = &s.Matrix[i][j]
			}
		}
		encoded, _ := json.Marshal(row)
		a.stdout.WriteString(separator)
		a.stdout.Write(encoded)
		separator = ",\n    "
	}
	a.stdout.WriteString("\n  ]\n}\n")
}
