package cli

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/species/blocks"
	"github.com/redmars-go/redmars/species/evolve"
)

// evolveFlags are the choices of redmars evolve.
type evolveFlags struct {
	play     *playFlags
	rules    *ruleFlags
	settings evolve.Settings
	budget   evolve.Budget

	against, from   []string
	out, mutator    string
	scratch, resume bool
}

func (a *app) evolveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "evolve --out DIR [--against WARRIOR]... [--scratch] [--time 10m | --evaluations N]",
		Short: "Breed a warrior against a field of opponents, and write DIR/best.red",
		Example: `  redmars evolve --rules nano --scratch --against nano/ --time 10m --out run1
  redmars evolve --from mine.red --evaluations 5000 --seed 1 --out run2
  redmars evolve --out run1 --resume --time 20m`,
	}
	f, flags := new(evolveFlags), cmd.Flags()
	flags.StringVar(&f.out, "out", "", "the `folder` for the results and the checkpoint")
	flags.StringArrayVar(&f.against, "against", nil, "an opponent or a folder of them, in place of the library; repeat it for more `warriors`")
	flags.BoolVar(&f.scratch, "scratch", false, "start from random instructions")
	flags.StringArrayVar(&f.from, "from", nil, "start from these `warriors`")
	flags.StringVar(&f.mutator, "mutator", "", "a `command` that reads a parent as JSON and prints a child, split at spaces")
	flags.DurationVar(&f.budget.Time, "time", 0, "how long to breed, but at least one generation; the final ranking comes on top (default 1m)")
	flags.Int64Var(&f.budget.Evaluations, "evaluations", 0, "how many children to make, for a result that repeats")
	flags.BoolVar(&f.resume, "resume", false, "go on from the folder's checkpoint, with its settings, opponents and budget")
	flags.StringVar((*string)(&f.settings.Algorithm), "algorithm", "", "`population` (default) or map-elites")
	flags.BoolVar(&f.settings.Lexicase, "lexicase", false, "choose parents opponent by opponent, which favours specialists")
	champions := flags.Int("champions", 0, "how many past champions stay among the opponents (default 1 to 4)")
	countFlag(cmd, &f.settings.Islands, "islands", "", "separate populations (default 4, or 2 if rounds are long)")
	countFlag(cmd, &f.settings.Brood, "brood", "", "children in a generation (default 64, or 32)")
	f.play, f.rules = addPlayFlags(cmd, 0), addRuleFlags(cmd)
	flags.Lookup("rounds").Usage = "rounds against each opponent in a lap (default: by the field and the core)"
	flags.MarkHidden("permute")
	remote := addRunnerFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		switch {
		case f.out == "":
			return usagef("evolve needs --out, a folder for its results")
		case len(args) > 0 && len(f.against) == 0:
			return usagef("name opponents with --against, and warriors to start from with --from")
		case f.scratch && len(f.from) > 0:
			return usagef("--scratch and --from cannot be combined")
		case f.budget.Time < 0 || f.budget.Evaluations < 0 || *champions < 0:
			return usagef("--time, --evaluations and --champions cannot be negative")
		}
		f.against = append(f.against, args...) // a shell expands "--against dir/*.red" to further arguments
		if flags.Changed("champions") {
			f.settings.Champions = cmp.Or(*champions, -1)
		}
		runner, release, err := remote.open(ctx)
		if err != nil {
			return err
		}
		defer release()
		run, folder, err := a.openRun(ctx, f)
		if err != nil {
			return err
		}
		defer folder.Close()
		run.Budget = cmp.Or(f.budget, run.Budget, evolve.Budget{Time: time.Minute})
		if run.Mutator, err = a.mutator(f, run.Settings()); err != nil {
			return err
		}
		run.Runner, run.Jobs = runner, f.play.match.Jobs
		return a.evolve(ctx, run, folder, f)
	}
	return cmd
}

// openRun returns the run that the flags start or go on with, and its folder, which the caller closes.
func (a *app) openRun(ctx context.Context, f *evolveFlags) (run *evolve.Run, folder *evolve.Folder, err error) {
	noCheckpoint := fmt.Errorf("%s has no checkpoint to resume", f.out)
	if !f.resume {
		if run, err = a.newRun(ctx, f, nil); err != nil {
			return nil, nil, err
		}
	} else if _, err := os.Stat(f.out); errors.Is(err, fs.ErrNotExist) {
		return nil, nil, noCheckpoint
	}
	if folder, err = evolve.OpenFolder(f.out); err != nil {
		return nil, nil, err
	}
	switch saved := folder.Saved; {
	case saved == nil && f.resume:
		err = noCheckpoint
	case f.resume:
		err = a.checkResumption(ctx, f, saved)
	case saved == nil || saved.Evaluations() == 0: // as after a mistyped --mutator: there is nothing to lose
		folder.Saved = nil
		return run, folder, nil
	case !evolve.SameStart(saved, run):
		err = fmt.Errorf("%s holds another run: choose a new folder, or go on with that one with --resume", f.out)
	}
	if err != nil {
		return nil, nil, errors.Join(err, folder.Close())
	}
	fmt.Fprintf(a.stderr, "Resuming after %d evaluations.\n", folder.Saved.Evaluations())
	return folder.Saved, folder, nil
}

// checkResumption refuses settings beside --resume that are not the saved run's, as they would have no effect.
func (a *app) checkResumption(ctx context.Context, f *evolveFlags, saved *evolve.Run) error {
	free := []string{"out", "resume", "time", "evaluations", "jobs", "mutator", "json", "allow-native"}
	var given []string
	f.play.cmd.Flags().Visit(func(flag *pflag.Flag) {
		if !slices.Contains(free, flag.Name) && !strings.HasPrefix(flag.Name, "nats") {
			given = append(given, "--"+flag.Name)
		}
	})
	if len(given) == 0 {
		return nil
	}
	run, err := a.newRun(ctx, f, saved)
	if err == nil && !evolve.SameStart(saved, run) {
		return usagef("--resume keeps the settings of the run in %s: leave out %s, or repeat all those that started it", f.out, strings.Join(given, ", "))
	}
	return err
}

// The values of Settings.Breeding start with one of these.
const (
	byEdits   = "edits"
	byBlocks  = "blocks"
	byCommand = "command"
)

// newRun starts the run that the flags describe. Without --seed it takes that of saved, if that is not nil.
func (a *app) newRun(ctx context.Context, f *evolveFlags, saved *evolve.Run) (*evolve.Run, error) {
	assembler, sources, err := f.rules.field(f.against)
	if err != nil {
		return nil, err
	}
	settings := f.settings
	match, err := f.play.matchFor(&assembler, 2)
	if err != nil {
		return nil, err
	}
	settings.Rules, settings.Seed, settings.Rounds = match.Rules, match.Seed, f.play.match.Rounds
	if saved != nil && !f.play.cmd.Flags().Changed("seed") {
		settings.Seed = saved.Settings().Seed
	}
	from, err := expandFolders(f.from)
	if err != nil {
		return nil, err
	}
	switch settings.Breeding = byEdits; {
	case f.mutator != "":
		settings.Breeding = byCommand
	case f.scratch || len(from) > 0:
	case blocks.Recipes(settings.Rules) != nil:
		settings.Breeding = byBlocks
	default:
		from = librarySources(settings.Rules)
	}
	// So that the same command can be told from one that starts elsewhere.
	settings.Breeding = strings.Join(append([]string{settings.Breeding}, from...), " ")
	starters, err := a.loadAll(ctx, from, assembler)
	if err != nil {
		return nil, err
	}
	// A digest, since a command can hold a secret.
	origin := sha256.New()
	fmt.Fprintln(origin, strings.Fields(f.mutator))
	var seeds []evolve.Child
	for _, w := range starters {
		seeds = append(seeds, evolve.Child{Warrior: w})
		fmt.Fprintln(origin, w.Redcode(settings.Rules))
	}
	if len(sources) == 0 {
		sources = librarySources(settings.Rules)
	}
	field, err := a.loadAll(ctx, sources, redcode.Assembler{Rules: settings.Rules, Rounds: 100})
	if err != nil {
		return nil, err
	}
	run, err := evolve.New(settings, field, seeds...)
	if err != nil {
		return nil, usageError{err}
	}
	run.Origin = fmt.Sprintf("%x", origin.Sum(nil))
	return run, nil
}

// mutator returns the one that a run was started with. A command is never
// taken from a checkpoint, which could be anybody's file.
func (a *app) mutator(f *evolveFlags, settings evolve.Settings) (evolve.Mutator, error) {
	breeding, _, _ := strings.Cut(settings.Breeding, " ")
	switch {
	case (breeding == byCommand) != (f.mutator != ""):
		return nil, usagef("give --mutator if the run was started with it, and only then")
	case breeding == byCommand:
		return evolve.Command{Args: strings.Fields(f.mutator), Stderr: a.stderr}, nil
	case breeding == byBlocks:
		return blocks.NewSearch(settings.Rules)
	case breeding == byEdits:
		return evolve.Edits{}, nil
	}
	return nil, fmt.Errorf("the run was bred by %q, which this command does not have", breeding)
}

func (a *app) evolve(ctx context.Context, run *evolve.Run, folder *evolve.Folder, f *evolveFlags) error {
	const checkpointEvery, logEvery = 2 * time.Second, 30 * time.Second
	if run.Spent() >= 1 {
		fmt.Fprintln(a.stderr, "The budget is spent, since it counts from the run's very start: give a larger one to breed more.")
	} else {
		fmt.Fprintf(a.stderr, "Evolving with seed %d.\n", run.Settings().Seed)
	}
	if err := folder.Checkpoint(run); err != nil {
		return err
	}
	saved, shown, live := time.Now(), time.Now(), isTerminal(a.stderr)
	interruption := run.Evolve(ctx, func() error {
		if since := time.Since(shown); (since > logEvery || live && since > time.Second/5) && len(run.History()) > 0 {
			shown = time.Now()
			status := fmt.Sprintf("%3.0f%%  %d evaluations, best %.1f", min(100*run.Spent(), 100), run.Evaluations(), run.History()[len(run.History())-1].Score)
			fmt.Fprint(a.stderr, map[bool]string{true: "\r" + status + "\x1b[K", false: status + "\n"}[live])
		}
		if time.Since(saved) < checkpointEvery {
			return nil
		}
		saved = time.Now()
		return folder.Checkpoint(run)
	})
	if live {
		fmt.Fprint(a.stderr, "\r\x1b[K")
	}
	if interruption != nil && !errors.Is(interruption, context.Canceled) {
		return errors.Join(interruption, folder.Checkpoint(run))
	}
	if interruption != nil && len(run.Members()) == 0 {
		return errors.New("interrupted before a generation gave a warrior: fewer --rounds or a smaller --brood shorten one")
	} else if interruption != nil {
		run.Runner = nil // the workers may be gone
	}
	// An interrupted run still gives its best so far; a second Ctrl-C ends that too.
	record, err := folder.Finish(context.WithoutCancel(ctx), run)
	if err != nil {
		return cmp.Or(interruption, err)
	}
	best := filepath.Join(f.out, "best.red")
	if a.json {
		a.printJSON(map[string]any{"seed": record.Seed, "evaluations": record.Evaluations, "rounds": record.Rounds,
			"partial": interruption != nil, "best": best, "finalists": record.Finalists})
		return interruption
	}
	winner := record.Finalists[0]
	a.printf("%s\n%s scores %.1f against the %s at new placements.\nSeed %d, %d evaluations, %d rounds\n", winner.Redcode, best,
		winner.Score, plural(len(record.Opponents), "opponent"), record.Seed, record.Evaluations, record.Rounds)
	return interruption
}
