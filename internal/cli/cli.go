// Package cli is the redmars command. It holds no game logic: each command
// reads flags and warriors, calls the library and prints the result.
package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/redmars-go/redmars/games/algogames"
	"github.com/redmars-go/redmars/games/darwin"
	"github.com/redmars-go/redmars/internal/text"
	"github.com/redmars-go/redmars/redcode"
)

const (
	exitFailure = 1 // a warrior or a run failed
	exitUsage   = 2
)

// An app is one run of the command.
type app struct {
	stdin  io.Reader
	stdout *bufio.Writer
	stderr io.Writer

	json        bool // --json: standard output is one JSON document
	allowNative bool
	wroteJSON   bool
	started     bool // the arguments were accepted, so an error is no longer one of usage
	status      int  // set by a command that has explained its own failure
	diagnostics redcode.Diagnostics
}

// Main runs the command that the program's arguments name, and exits.
func Main() {
	darwin.Isolate()
	algogames.Isolate()
	a := &app{stdin: os.Stdin, stdout: bufio.NewWriter(os.Stdout), stderr: os.Stderr}
	os.Exit(a.run(context.Background(), os.Args[1:]))
}

func (a *app) run(ctx context.Context, args []string) int {
	root := a.rootCommand()
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if err != nil && !a.started {
		if message := err.Error(); strings.HasPrefix(message, "unknown shorthand flag") || strings.HasPrefix(message, "unknown command") && strings.HasPrefix(args[0], "-") {
			err = fmt.Errorf("%w; for the flags of pMARS, use redmars pmars", err)
		}
		// Parsing may have stopped short of the flag.
		a.json, err = a.json || slices.Contains(args, "--json"), usageError{err}
	}
	if err != nil {
		a.fail(err)
	}
	if err := a.stdout.Flush(); err != nil {
		fmt.Fprintln(a.stderr, "redmars:", err)
		return exitFailure
	}
	return a.status
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "redmars",
		Short: "Assemble Core War warriors and play them",
		Long: `Assemble Core War warriors and play them, with the results of pMARS 0.9.5.

Wherever a command takes a WARRIOR, that is a Redcode, JavaScript, Starlark or
Python file, a folder of them, - for standard input, @name from the library,
classic:name from the Hall of Fame, or an https URL.`,
		Version:          version(),
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { a.started = true },
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print one JSON document, on failure too")
	root.PersistentFlags().BoolVar(&a.allowNative, allowNativeFlag, false, "run local .py files in CPython and .cpp through a compiler, outside the sandbox")
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	group("Play:", a.battleCommand(), a.hillCommand(), a.tournamentCommand(), a.ladderCommand(), a.pmarsCommand(), a.serveCommand(), a.siteCommand())
	group("Write:", a.checkCommand(), a.compileCommand(), a.convertCommand(), a.listCommand(), a.classicsCommand())
	group("Understand:", a.traceCommand(), a.debugCommand(), a.speciesCommand())
	group("Search:", a.tuneCommand(), a.trainCommand(), a.evolveCommand(), a.blocksCommand(), a.stepsCommand(), a.workerCommand())
	group("Other games:", a.darwinCommand(), a.algogamesCommand())
	addCompletions(root)
	return root
}

// version returns the one that Go took from the module's tag or commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// interruptible returns a context that the first Ctrl-C cancels. A second one ends the process.
func interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// A usageError is a mistake in the arguments.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// fail reports the error that ended a command.
func (a *app) fail(err error) {
	a.status = exitFailure
	message := err.Error()
	if errors.Is(err, context.Canceled) {
		message = "interrupted"
	}
	if _, ok := errors.AsType[usageError](err); ok {
		a.status = exitUsage
	}
	fmt.Fprintln(a.stderr, "redmars:", text.PrintableLines(message))
	if a.json && !a.wroteJSON {
		a.printJSON(struct {
			Error       string              `json:"error"`
			Diagnostics redcode.Diagnostics `json:"diagnostics"`
		}{message, orEmpty(a.diagnostics)})
	}
}

// diagnose shows faults in a source file, and keeps them for a JSON document.
func (a *app) diagnose(diagnostics redcode.Diagnostics) {
	if len(diagnostics) > 0 {
		fmt.Fprintln(a.stderr, diagnostics)
		a.diagnostics = append(a.diagnostics, diagnostics...)
	}
}

// printJSON writes the command's one document.
func (a *app) printJSON(document any) {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(document); err != nil {
		fmt.Fprintln(a.stderr, "redmars:", err)
		a.status = cmp.Or(a.status, exitFailure)
	}
	a.wroteJSON = true
}

// orEmpty keeps a list from being null in JSON.
func orEmpty[S ~[]E, E any](list S) S {
	if list == nil {
		return S{}
	}
	return list
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
