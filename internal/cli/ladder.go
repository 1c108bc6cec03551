package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/redmars-go/redmars/internal/text"
	"github.com/redmars-go/redmars/mars/hill"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/warriors"
)

func (a *app) ladderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ladder",
		Short: "Keep a king-of-the-hill ladder in a file",
		Long: `Show a king-of-the-hill ladder. The first challenge makes its file, and fixes its
rules, rounds, seed, places and scoring.`,
		Example: `  redmars ladder challenge --starters --rules 94nop --places 12
  redmars ladder challenge mine.red
  redmars ladder`,
		Args: cobra.NoArgs,
	}
	path := cmd.PersistentFlags().String("file", "ladder.json", "the ladder's `file`")
	cmd.RunE = func(*cobra.Command, []string) error {
		ladder, err := hill.OpenLadder(*path)
		if errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("there is no ladder in %s: start one with redmars ladder challenge", *path)
		} else if err == nil {
			a.printLadder(ladder, nil, nil)
		}
		return err
	}
	cmd.AddCommand(a.challengeCommand(path), a.removeCommand(path))
	return cmd
}

func (a *app) removeCommand(path *string) *cobra.Command {
	cmd := &cobra.Command{Use: "remove PLACE", Short: "Take an entry off the ladder, and print its Redcode", Args: cobra.ExactArgs(1)}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var place count
		if err := place.Set(args[0]); err != nil {
			return usagef("the place: %v", err)
		}
		var removed hill.Entry
		err := hill.UpdateLadder(cmd.Context(), *path, func(ladder *hill.Ladder) (_ *hill.Ladder, err error) {
			if ladder == nil {
				return nil, fmt.Errorf("there is no ladder in %s", *path)
			}
			removed, err = ladder.Remove(int(place))
			return ladder, err
		})
		if err == nil && a.json {
			a.printJSON(map[string]any{"name": removed.Name, "author": removed.Author, "redcode": removed.Redcode})
		} else if err == nil {
			a.stdout.WriteString(text.PrintableLines(removed.Redcode))
		}
		return err
	}
	return cmd
}

// ladderFlags are the settings that a new ladder takes.
type ladderFlags struct {
	play    *playFlags
	rules   *ruleFlags
	places  int
	scoring string
}

// newLadder returns the ladder that the flags describe.
func (f *ladderFlags) newLadder() (*hill.Ladder, error) {
	assembler, err := f.rules.assembler()
	if err != nil {
		return nil, err
	}
	match, err := f.play.matchFor(&assembler, 2)
	if err != nil {
		return nil, err
	}
	ladder, err := hill.NewLadder(hill.LadderSettings{Rules: match.Rules, Rounds: match.Rounds, Seed: match.Seed, Permute: match.Permute,
		Size: f.places, Scoring: hill.Scoring(f.scoring)})
	if err != nil {
		return nil, usageError{err}
	}
	return ladder, nil
}

// conflict refuses flags that ask for other settings than a ladder has. Repeating its own is fine.
func (f *ladderFlags) conflict(flags *pflag.FlagSet, has hill.LadderSettings) (err error) {
	flags.Visit(func(flag *pflag.Flag) {
		same := true
		switch flag.Name {
		case "rounds":
			same = f.play.match.Rounds == has.Rounds
		case "seed":
			same = f.play.match.Seed == has.Seed
		case "permute":
			same = f.play.match.Permute == has.Permute
		case "places":
			same = f.places == has.Size
		case "scoring":
			same = hill.Scoring(f.scoring) == has.Scoring
		case "rules", "size", "processes", "cycles", "length", "distance", "pspace", "read-limit", "write-limit", "torus":
			assembler, err := f.rules.assembler()
			same = err == nil && assembler.Rules == has.Rules
		}
		if !same {
			err = usagef("--%s differs from the ladder's settings, which its results depend on: leave it out, or start another with --file", flag.Name)
		}
	})
	return err
}

func (a *app) challengeCommand(path *string) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "challenge WARRIOR...",
		Short: "Play warriors against the ladder, one after another, and save it",
	}
	f := &ladderFlags{play: addPlayFlags(cmd, 200)}
	starters := cmd.Flags().Bool("starters", false, "let eight warriors of the library challenge first")
	countFlag(cmd, &f.places, "places", "", "places on a new ladder (default 10)")
	cmd.Flags().StringVar(&f.scoring, "scoring", "", "how a new ladder ranks: by `points` (default) or by diversity")
	f.rules = addRuleFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		if err := needsWarriors(cmd, args); err != nil && !*starters {
			return usageError{err}
		}
		flagged, sources, err := f.rules.field(args)
		if err != nil {
			return err
		}
		var saved *hill.Ladder
		var entrants []entrant
		var verdicts []hill.Verdict
		var loadErr, interruption error
		err = hill.UpdateLadder(ctx, *path, func(ladder *hill.Ladder) (_ *hill.Ladder, err error) {
			if ladder == nil {
				ladder, err = f.newLadder()
			} else {
				err = f.conflict(cmd.Flags(), ladder.Settings)
			}
			if err != nil {
				return nil, err
			}
			if *starters {
				sources = append(libraryArguments(warriors.Starters(ladder.Settings.Rules)), sources...)
			}
			assembler := redcode.Assembler{Rules: ladder.Settings.Rules, Rounds: ladder.Settings.Rounds, Set: flagged.Set}
			if entrants, err = a.loadEach(ctx, sources, assembler); err != nil {
				return nil, err
			}
			var challengers []*redcode.Warrior
			if challengers, loadErr = loaded(entrants); len(challengers) == 0 {
				return nil, cmp.Or(loadErr, errors.New("the library has no warriors for these rules"))
			}
			for _, w := range challengers {
				progress, finish := a.progress(text.Printable(w.Name))
				verdict, err := ladder.Challenge(ctx, w, hill.ChallengeOptions{Jobs: f.play.match.Jobs, Progress: progress})
				if finish(); err != nil && ctx.Err() != nil && len(verdicts) > 0 {
					interruption = err // the challenges that have finished still count
					break
				} else if err != nil {
					return nil, err
				}
				verdicts = append(verdicts, verdict)
			}
			saved = ladder
			return ladder, nil
		})
		if err != nil {
			return err
		}
		for played, i := 0, 0; i < len(entrants); i++ {
			if entrants[i].warrior != nil {
				if played++; played > len(verdicts) {
					entrants = entrants[:i]
				}
			}
		}
		a.printLadder(saved, entrants, verdicts)
		return cmp.Or(interruption, loadErr)
	}
	return cmd
}

func (a *app) printLadder(ladder *hill.Ladder, entrants []entrant, verdicts []hill.Verdict) {
	standings := ladder.Standings()
	if a.json {
		type place struct {
			hill.Record
			Author  string `json:"author"`
			Age     int    `json:"age"`
			Redcode string `json:"redcode"`
		}
		places := []place{}
		for i, entry := range ladder.Entries {
			places = append(places, place{standings.Warriors[i], entry.Author, entry.Age, entry.Redcode})
		}
		a.printJSON(map[string]any{"settings": ladder.Settings, "seed": ladder.Settings.Seed, "challenges": ladder.Challenges,
			"warriors": places, "matrix": standings.Matrix, "challengers": list(entrants, verdicts, false)})
		return
	}
	for _, v := range verdicts {
		fmt.Fprintln(a.stdout, text.Printable(v.News()))
	}
	if len(verdicts) > 0 {
		a.stdout.WriteByte('\n')
	}
	t := newTable(slices.Concat([]string{">#", "Warrior", "Author", ">Age"}, slices.Delete(slices.Clone(recordHeadings), 1, 2))...)
	for i, entry := range ladder.Entries {
		t.add(append([]any{i + 1, entry.Name, entry.Author, entry.Age}, slices.Delete(recordCells(standings.Warriors[i]), 1, 2)...)...)
	}
	t.print(a.stdout)
	a.printFailures(entrants)
	s := ladder.Settings
	fmt.Fprintf(a.stdout, "\n%s ranked by %s, core %s, %s a pair, seed %d, %s so far\n", plural(s.Size, "place"), s.Scoring, s.Rules.Shape(), plural(s.Rounds, "round"), s.Seed, plural(ladder.Challenges, "challenge"))
}
