package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/redmars-go/redmars/gen/load"
	"github.com/redmars-go/redmars/internal/safefile"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/species/tune"
	"github.com/redmars-go/redmars/warriors"
	"github.com/redmars-go/redmars/warriors/classics"
)

// searchFlags are the choices that tune and train share.
type searchFlags struct {
	against     []string
	evaluations int
	time        time.Duration
	play        *playFlags
	rules       *ruleFlags
	runner      *runnerFlags
}

func addSearchFlags(cmd *cobra.Command, defaultEvaluations int) *searchFlags {
	f, flags := new(searchFlags), cmd.Flags()
	flags.StringArrayVar(&f.against, "against", nil, "an opponent or a folder of them, in place of the library; repeat it for more `warriors`")
	countFlag(cmd, &f.evaluations, "evaluations", "", fmt.Sprintf("how many candidates to play, for a result that repeats (default %d)", defaultEvaluations))
	flags.DurationVar(&f.time, "time", 0, "how long to search, before the final check")
	f.play, f.rules, f.runner = addPlayFlags(cmd, 100), addRuleFlags(cmd), addRunnerFlags(cmd)
	flags.Lookup("rounds").Usage = "rounds against each opponent, for the best candidates (default: by the field)"
	flags.MarkHidden("permute")
	return f
}

// opponents checks the arguments, and returns the sources that --against names.
func (f *searchFlags) opponents(cmd *cobra.Command, args []string) ([]string, error) {
	switch {
	case len(args) > 1 && len(f.against) == 0:
		return nil, usagef("%s takes one warrior: name its opponents with --against", cmd.Name())
	case f.time < 0:
		return nil, usagef("--time cannot be negative")
	case f.play.match.Permute:
		return nil, usagef("%s chooses its own placements, so it takes no --permute", cmd.Name())
	}
	return expandFolders(slices.Concat(f.against, args[1:])) // a shell expands "--against dir/*.red" to further arguments
}

// original is readSource, but gives a library warrior in the language that it was written in.
func (a *app) original(ctx context.Context, source string, assembler redcode.Assembler) (load.Source, error) {
	if id, ok := strings.CutPrefix(source, "@"); ok {
		filename, data, err := warriors.Original(id)
		return load.Source{Filename: "@" + filename, Data: data}, err
	}
	file, err := a.readSource(ctx, source, assembler)
	if err != nil {
		a.diagnose(diagnosticsOf(source, nil, err))
		return file, cmp.Or(ctx.Err(), errors.New("1 warrior did not load"))
	}
	return file, nil
}

// budgetProgress is progress for a part of a budget.
func (a *app) budgetProgress(description string) (listener func(spent float64), finish func()) {
	draw, finish := a.progress(description)
	if draw == nil {
		return nil, finish
	}
	draw(0, 100)
	// The last step stands for the final check.
	return func(spent float64) { draw(int(99*spent), 100) }, finish
}

func (a *app) tuneCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tune WARRIOR [--vary NAME=LO..HI]... [--against WARRIOR]... [--write]",
		Short: "Search for better values of a warrior's constants",
		Long: `Search for better values of a warrior's constants: by default, all that are
plain whole numbers, or those in its SPACE comment. The best candidate is then
compared with the original at new placements.`,
		Example: `  redmars tune mine.red --against wilkies/ --time 5m --write
  redmars tune mine.js --vary STEP --vary GAP=4..20 --vary BOMB=spl,dat --seed 1`,
		Args: needsWarriors,
	}
	vary := cmd.Flags().StringArray("vary", nil, "search only this constant, as NAME, `NAME=LO..HI` or NAME=a,b,c; repeat it for more")
	write := cmd.Flags().Bool("write", false, "put the new values in the file, if the gain is beyond noise")
	f := addSearchFlags(cmd, 500)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		sources, err := f.opponents(cmd, args)
		if err != nil {
			return err
		}
		if *write && (strings.HasPrefix(args[0], "@") || args[0] == stdinSource || classics.IsReference(args[0])) {
			return usagef("--write needs a local file")
		} else if *write && len(f.rules.set) > 0 {
			return usagef("--write cannot be combined with --set, since the file would not be the warrior that was measured: use --vary NAME=VALUE")
		}
		tuner, source, err := a.newTuner(ctx, f, args[0], sources, *vary)
		if err != nil {
			return err
		}
		if *write {
			if err := checkWritable(source.Filename); err != nil {
				return err
			}
		}
		var release, finish func()
		if tuner.Runner, release, err = f.runner.open(ctx); err != nil {
			return err
		}
		defer release()
		fmt.Fprintf(a.stderr, "Tuning with seed %d.\n", tuner.Seed)
		tuner.Progress, finish = a.budgetProgress("tuning")
		result, err := tuner.Run(ctx, source)
		if finish(); result == nil {
			return err
		}
		written := false
		if *write && result.Verdict.Real {
			err = writeConstants(ctx, tuner.Loader, source, result)
			written = err == nil
		}
		if a.json {
			a.printJSON(struct {
				*tune.Result
				Written bool `json:"written"`
			}{result, written})
		} else if a.printTuning(result, len(tuner.Opponents)); written {
			a.printf("Wrote %s.\n", source.Filename)
		} else if *write {
			a.printf("%s was left as it is.\n", source.Filename)
		}
		return err
	}
	return cmd
}

func (a *app) newTuner(ctx context.Context, f *searchFlags, subject string, opponents, vary []string) (t tune.Tuner, source load.Source, err error) {
	for _, text := range vary {
		r, err := tune.ParseRange(text)
		if err != nil {
			return t, source, usagef("--vary: %v", err)
		}
		t.Vary = append(t.Vary, r)
	}
	assembler, err := f.rules.assembler()
	if err != nil {
		return t, source, err
	}
	match, err := f.play.matchFor(&assembler, 2)
	if err != nil {
		return t, source, err
	}
	t.Loader, t.Seed, t.Jobs, t.Rounds = a.loader(assembler), match.Seed, match.Jobs, f.play.match.Rounds
	t.Evaluations, t.Time = int64(f.evaluations), f.time
	if source, err = a.original(ctx, subject, assembler); err != nil {
		return t, source, err
	}
	w, err := t.Loader.Load(ctx, source)
	if a.diagnose(diagnosticsOf(subject, w, err)); err != nil {
		return t, source, cmp.Or(ctx.Err(), errors.New("1 warrior did not load"))
	} else if err = checkSettings(assembler.Set, []entrant{{warrior: w}}); err != nil {
		return t, source, err
	}
	if assembler.Set = nil; len(opponents) == 0 {
		if opponents = librarySources(assembler.Rules); len(opponents) == 0 {
			return t, source, usagef("the library has no warriors for these rules: name opponents with --against")
		}
	}
	t.Opponents, err = a.loadAll(ctx, opponents, assembler)
	return t, source, err
}

// writeConstants refuses a file that was edited during the search, as what was measured is then another warrior.
func writeConstants(ctx context.Context, loader load.Loader, source load.Source, result *tune.Result) error {
	path, err := filepath.EvalSymlinks(source.Filename)
	if err != nil {
		return err
	}
	defer os.Remove(path + ".lock")
	return safefile.Update(ctx, path, func(path string) ([]byte, error) {
		now, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		edited := source
		if edited.Data, err = tune.Rewrite(ctx, loader, source, result.Changes()); err != nil {
			return nil, err
		}
		w, err := loader.Load(ctx, edited) // a helper file may have changed
		if err != nil || !bytes.Equal(now, source.Data) || w.Start != result.Warrior.Start || !slices.Equal(w.Code, result.Warrior.Code) {
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("%s changed during the search", source.Filename))
		}
		return edited.Data, nil
	})
}

func (a *app) printTuning(r *tune.Result, opponents int) {
	t := newTable("Constant", "Searched", ">Before", ">Best")
	for _, c := range r.Constants {
		t.add(c.Name, strings.TrimPrefix(c.Range.String(), c.Name+"="), cmp.Or(c.Before, "?"), cmp.Or(c.After, "?"))
	}
	t.print(a.stdout)
	switch v := r.Verdict; {
	case r.Partial:
		a.printf("\nPARTIAL: the best so far led by %.1f in the race, which flatters it. It was not rechecked.\n", v.Gain)
	case len(r.Changes()) == 0:
		a.printf("\nNo other values gave a different warrior that loads.\n")
	default:
		a.printf("\n%.1f before, %.1f with the best values: %+.1f, standard error %.1f.\n", v.Baseline, v.Score, v.Gain, v.StandardError)
		if v.Real {
			a.printf("The gain is real.\n")
		} else {
			a.printf("That is no gain beyond noise: keep the values that you have.\n")
		}
	}
	a.printf("%s, %d rejected, %s, seed %d. Scores are points per 100 rounds.\n", plural(int(r.Evaluations), "evaluation"), r.Rejected, plural(opponents, "opponent"), r.Seed)
}
