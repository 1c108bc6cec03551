package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/redmars-go/redmars/mars/hill"
	"github.com/redmars-go/redmars/mars/report"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/warriors"
)

func (a *app) hillCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hill WARRIOR [--against WARRIOR]...",
		Short: "Benchmark a warrior and diagnose its losses, or compare two versions",
		Long: `Benchmark a warrior against the library, or against the opponents given, and say
why it loses to each. --set changes only the warrior itself, so --compare with
the same file measures what a constant is worth.`,
		Example: `  redmars hill mine.red --against wilkies/
  redmars hill mine.red --classics
  redmars hill new.red --compare old.red --rounds 1000
  redmars hill mine.red --set STEP=3364 --compare mine.red`,
		Args: needsWarriors,
	}
	against := cmd.Flags().StringArray("against", nil, "an opponent or a folder of them, in place of the library; repeat it for more `warriors`")
	hallOfFame := cmd.Flags().Bool("classics", false, "play the Hall of Fame in place of the library, downloading what is not in the cache")
	baseline := cmd.Flags().String("compare", "", "an earlier version of the `warrior`, to compare with at the same placements")
	diagnose := cmd.Flags().Int("diagnose", 10, "how many losses to each opponent to replay for their symptoms")
	csvPath := cmd.Flags().String("csv", "", "write the table to this `file`, or - for standard output")
	play, rules, remote := addPlayFlags(cmd, 100), addRuleFlags(cmd), addRunnerFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		if len(args) > 1 && len(*against) == 0 {
			return usagef("hill takes one warrior: name its opponents with --against")
		}
		// A shell expands "--against dir/*.red" to further arguments.
		assembler, sources, err := rules.field(slices.Concat(*against, args[1:]))
		if err != nil {
			return err
		}
		if *hallOfFame {
			sources = append(sources, classicSources()...)
		}
		silent, err := a.checkExports(*csvPath)
		if err != nil {
			return err
		}
		match, err := play.matchFor(&assembler, 2)
		if err != nil {
			return err
		}
		subject, err := a.loadAll(ctx, args[:1], assembler)
		if err != nil {
			return err
		}
		if assembler.Set = nil; *baseline != "" {
			earlier, err := a.loadAll(ctx, []string{*baseline}, assembler)
			if err != nil {
				return err
			}
			subject = append(subject, earlier...)
		}
		if len(sources) == 0 {
			if sources = librarySources(assembler.Rules); len(sources) == 0 {
				return usagef("the library has no warriors for these rules: name opponents with --against")
			}
		}
		entrants, err := a.loadEach(ctx, sources, assembler)
		if err != nil {
			return err
		}
		opponents, loadErr := loaded(entrants)
		if len(opponents) == 0 {
			return loadErr
		}

		runner, release, err := remote.open(ctx)
		if err != nil {
			return err
		}
		defer release()
		progress, finish := a.progress("matches")
		defer finish()
		tournament := hill.Tournament{Match: match, Runner: runner, Progress: progress}
		var document map[string]any
		var printTable func()
		var rename func(opponent int, name string)
		var writeCSV func(io.Writer) error
		if *baseline != "" {
			var c *hill.Comparison
			if c, err = tournament.Compare(ctx, subject[0], subject[1], opponents); c == nil {
				return err
			}
			document, writeCSV = map[string]any{"total": ifPlayed(c.Total), "opponents": list(entrants, c.Opponents, c.Partial)}, c.WriteCSV
			printTable, rename = func() { a.printComparison(c) }, func(i int, name string) { c.Opponents[i].Name = name }
		} else {
			var b *hill.Benchmark
			if b, err = tournament.Benchmark(ctx, subject[0], opponents, *diagnose); b == nil {
				return err
			}
			document, writeCSV = map[string]any{"total": ifPlayed(b.Total), "opponents": list(entrants, b.Opponents, b.Partial)}, b.WriteCSV
			printTable, rename = func() { a.printBenchmark(b) }, func(i int, name string) { b.Opponents[i].Name = name }
		}
		finish()
		if a.json {
			document["seed"], document["rounds"], document["partial"] = match.Seed, match.Rounds, err != nil
			a.printJSON(document)
		}
		for i, name := range distinctNames(entrants) {
			rename(i, name)
		}
		if summary := footer(match.Rounds, "an opponent", match.Seed, err != nil); silent {
			fmt.Fprintln(a.stderr, summary)
		} else if !a.json {
			printTable()
			a.printFailures(entrants)
			fmt.Fprintf(a.stdout, "\n%s\n", summary)
		}
		return cmp.Or(a.exportPartial(*csvPath, err != nil, writeCSV), err, loadErr)
	}
	return cmd
}

func ifPlayed[T interface{ Played() bool }](result T) *T {
	if !result.Played() {
		return nil
	}
	return &result
}

// librarySources returns the arguments that name the library's warriors for some rules.
func librarySources(rules redcode.Rules) []string { return libraryArguments(warriors.For(rules)) }

func libraryArguments(ids []string) (sources []string) {
	for _, id := range ids {
		sources = append(sources, "@"+id)
	}
	return sources
}

func (a *app) printBenchmark(b *hill.Benchmark) {
	t := newTable(slices.Concat([]string{"Opponent"}, recordHeadings)...)
	losses := newTable("Losses replayed", "Symptoms, with a round of each for redmars trace")
	worstFirst := slices.SortedStableFunc(slices.Values(b.Opponents), func(x, y hill.Matchup) int {
		return cmp.Or(cmp.Compare(x.Score, y.Score), cmp.Compare(x.Smooth, y.Smooth))
	})
	for _, m := range worstFirst {
		var symptoms []string
		for _, symptom := range []report.Symptom{report.Early, report.Late, report.Converted, report.Suicide} {
			if m.Symptoms[symptom] > 0 {
				symptoms = append(symptoms, fmt.Sprintf("%d %s (%d)", m.Symptoms[symptom], symptom, m.Examples[symptom]))
			}
		}
		if t.add(append([]any{m.Name}, recordCells(m.Record)...)...); len(symptoms) > 0 {
			losses.add(m.Name, strings.Join(symptoms, ", "))
		}
	}
	t.add()
	t.add(append([]any{b.Total.Name + " overall"}, recordCells(b.Total)...)...)
	if len(losses.rows) > 1 {
		losses.print(a.stdout)
		a.stdout.WriteByte('\n')
	}
	t.print(a.stdout)
}

func (a *app) printComparison(c *hill.Comparison) {
	t := newTable("Opponent", ">Before", ">After", ">Change", ">±", "")
	add := func(name string, change hill.Change) {
		verdict := ""
		if !change.Played() {
			t.add(name, "-", "-", "-", "-")
			return
		}
		if change.Real && change.Difference > 0 {
			verdict = "better"
		} else if change.Real {
			verdict = "worse"
		}
		t.add(name, tenths(change.Baseline), tenths(change.Score), fmt.Sprintf("%+.1f", change.Difference), tenths(change.Margin), verdict)
	}
	for _, change := range c.Opponents {
		add(change.Name, change)
	}
	t.add()
	add("Overall", c.Total)
	t.print(a.stdout)
	switch {
	case c.Partial:
	case c.Total.Real:
		fmt.Fprintln(a.stdout, "\nThe overall difference is real.")
	case c.Total.Margin == 0:
		fmt.Fprintln(a.stdout, "\nThere is no overall difference.")
	default:
		fmt.Fprintln(a.stdout, "\nThe overall difference could be chance. Four times the rounds would halve the margin.")
	}
}
