package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/redmars-go/redmars/games/darwin"
	"github.com/redmars-go/redmars/redcode"
)

// darwinFlags are the flags of the darwin command.
type darwinFlags struct {
	darwin.Tournament
	events     int
	plot, log  string
	list, show bool
}

func (a *app) darwinCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "darwin ORGANISM...",
		Short: "Play Darwin, the 1961 ancestor of Core War",
		Long: `Play Darwin, the game of Vyssotsky, McIlroy and Morris, between 2 to 10 species.

An ORGANISM is a JavaScript, Starlark or Python file, a folder of them, or @name
for a built-in one. It declares SIZE, PROTECTED and a function turn, which calls
probe, kill and claim. To start one of your own, print a built-in with --source.`,
		Example: `  redmars darwin @adaptive @breeder @hunter --seed 1 --plot populations.svg
  redmars darwin --source @adaptive.js > mine.js
  redmars darwin mine.js @adaptive --games 100`,
	}
	f := new(darwinFlags)
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var((*seed)(&f.Seed), "seed", "the number that decides the game, or the first of several (default: a new one)")
	countFlag(cmd, &f.Games, "games", "g", "play a tournament of this many games, each with the next seed")
	countFlag(cmd, &f.Jobs, "jobs", "j", "most cores to use (default all)")
	countFlag(cmd, &f.Rules.Arena, "arena", "", "cells in the arena (default 10000)")
	countFlag(cmd, &f.Rules.Protected, "protected", "", "cells that any organism may protect; 20 is the rule of 1961 (default half its cells, at most 20)")
	countFlag(cmd, &f.Rules.Time, "ticks", "", "turns plus calls until the time is up (default 200000)")
	flags.StringVar(&f.plot, "plot", "", "draw the populations over time in this SVG `file`")
	flags.StringVar(&f.log, "log", "", "write the game's JSON log to this `file`")
	countFlag(cmd, &f.events, "events", "", "list this many of the game's last events, in the log too")
	flags.BoolVar(&f.list, "list", false, "list the built-in organisms")
	flags.BoolVar(&f.show, "source", false, "print the script of a built-in organism")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if f.list {
			return a.listOrganisms(args)
		} else if f.show {
			return a.printOrganism(args)
		}
		if !flags.Changed("seed") {
			f.Seed = rand.Uint64N(1<<53 - darwin.MaxGames) // so that every game's seed survives as a number in JSON
		}
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		return a.playDarwin(ctx, f, args)
	}
	return cmd
}

func (f *darwinFlags) validate() error {
	switch {
	case f.Games > darwin.MaxGames:
		return usagef("--games takes 1 to %d", darwin.MaxGames)
	case f.Games > 0 && (f.plot != "" || f.log != "" || f.events > 0):
		return usagef("--plot, --log and --events are for one game: give its --seed, without --games")
	case f.plot != "" && f.plot != stdoutFile && !strings.EqualFold(filepath.Ext(f.plot), ".svg"):
		return usagef("the plot is SVG, so its file must end in .svg, unlike %s", f.plot)
	case f.events > darwin.MaxEvents:
		return usagef("--events takes 1 to %d", darwin.MaxEvents)
	case f.Rules.Time > darwin.MaxTime:
		return usagef("--ticks takes 1 to %d", darwin.MaxTime)
	case f.log != "" && f.log != stdoutFile && f.log == f.plot:
		return usagef("--plot and --log name the same file")
	}
	return nil
}

func (a *app) playDarwin(ctx context.Context, f *darwinFlags, args []string) error {
	if err := f.validate(); err != nil {
		return err
	}
	replaced, err := a.checkExports(f.plot, f.log)
	if err != nil {
		return err
	}
	species, err := a.loadOrganisms(ctx, args)
	if err != nil {
		return err
	}
	match := darwin.Match{Rules: f.Rules, Seed: f.Seed, Events: f.events, Console: a.stderr}
	if err := match.Validate(species...); err != nil {
		return usageError{err}
	} else if f.Games > 0 {
		return a.playDarwinTournament(ctx, f.Tournament, species)
	}
	log, err := match.Run(ctx, species...)
	if err != nil {
		return fmt.Errorf("the game with seed %d: %w", f.Seed, err)
	}
	if !a.json && !replaced {
		a.printDarwinLog(log)
	}
	if err := errors.Join(a.export(f.plot, log.WriteSVG), a.export(f.log, log.WriteJSON)); err != nil || !a.json {
		return err
	}
	a.wroteJSON = true
	return log.WriteJSON(a.stdout)
}

func (a *app) playDarwinTournament(ctx context.Context, tournament darwin.Tournament, species []*darwin.Species) error {
	var finish func()
	var printed bytes.Buffer // kept clear of the progress bar
	tournament.Console = &printed
	tournament.Progress, finish = a.progress("games")
	standings, err := tournament.Run(ctx, species...)
	finish()
	printed.WriteTo(a.stderr)
	if standings == nil || len(standings.Games) == 0 {
		return err
	} else if a.json {
		a.printJSON(standings)
	} else {
		a.printDarwinStandings(standings)
	}
	return err
}

// loadOrganisms shows the faults of every script before it fails.
func (a *app) loadOrganisms(ctx context.Context, args []string) ([]*darwin.Species, error) {
	names, err := organismNames(args)
	if err != nil {
		return nil, err
	} else if len(names) < 2 || len(names) > darwin.MaxSpecies {
		return nil, usagef("Darwin takes 2 to %d organisms, and got %d; --list shows the built-in ones", darwin.MaxSpecies, len(names))
	}
	species, faulty := make([]*darwin.Species, len(names)), 0
	for i, name := range names {
		if strings.HasPrefix(name, "@") {
			species[i], err = darwin.Builtin(ctx, name)
		} else {
			species[i], err = darwin.LoadFile(ctx, name)
		}
		if diagnostics, ok := errors.AsType[redcode.Diagnostics](err); ok {
			a.diagnose(diagnostics)
			faulty++
		} else if _, isBuiltin := builtinOrganism(name); errors.Is(err, os.ErrNotExist) && isBuiltin {
			return nil, fmt.Errorf("%w; the built-in organism is @%s", err, name)
		} else if err != nil {
			return nil, err
		}
	}
	if faulty > 0 {
		return nil, fmt.Errorf("%s failed to load", plural(faulty, "organism"))
	}
	return species, nil
}

// organismNames replaces each folder with its scripts.
func organismNames(args []string) ([]string, error) {
	var names []string
	for _, arg := range args {
		if info, err := os.Stat(arg); err != nil || !info.IsDir() || strings.HasPrefix(arg, "@") {
			names = append(names, arg)
			continue
		}
		files, err := filesIn(arg, darwin.IsScript)
		if err != nil {
			return nil, err
		} else if len(files) == 0 {
			return nil, fmt.Errorf("the folder %s holds no .js, .star or .py file", arg)
		}
		for _, name := range files {
			// Not Join, which would turn ./@a.js into the name of a built-in.
			names = append(names, strings.TrimSuffix(arg, "/")+"/"+name)
		}
	}
	return names, nil
}

func builtinOrganism(name string) (darwin.Entry, bool) {
	for _, entry := range darwin.Builtins() {
		if strings.EqualFold(entry.ID, strings.TrimPrefix(name, "@")) {
			return entry, true
		}
	}
	return darwin.Entry{}, false
}

func (a *app) listOrganisms(args []string) error {
	if len(args) > 0 {
		return usagef("--list takes no organisms")
	} else if a.json {
		a.printJSON(map[string]any{"organisms": darwin.Builtins()})
		return nil
	}
	t := newTable("Organism", "Language", ">Size", "Description")
	for _, entry := range darwin.Builtins() {
		t.add("@"+entry.ID, entry.Language, entry.Size, entry.Description)
	}
	t.print(a.stdout)
	return nil
}

// printOrganism prints a built-in script, or the one that makes the same moves as a built-in in Go.
func (a *app) printOrganism(args []string) error {
	var entry darwin.Entry
	var scripts []string
	wanted, _ := builtinOrganism(strings.Join(args, " "))
	for _, script := range darwin.Builtins() {
		if script.Source == "" {
			continue
		}
		scripts = append(scripts, "@"+script.ID)
		if script.ID == wanted.ID || strings.HasPrefix(script.ID, wanted.ID+".") {
			entry = script
		}
	}
	if entry.Source == "" {
		return usagef("--source takes one of %s", strings.Join(scripts, ", "))
	} else if a.json {
		a.printJSON(entry)
	} else {
		a.stdout.WriteString(entry.Source)
	}
	return nil
}
