package cli

import (
	"bytes"
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/redmars-go/redmars/internal/text"
	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/mars/debug"
)

// An exchange is one command of a debugging session, in JSON.
type exchange struct {
	Command string `json:"command"`
	Output  string `json:"output"`
	OK      bool   `json:"ok"`
}

func (a *app) debugCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "debug WARRIOR...",
		Short: "Step through a match, forwards and backwards",
		Long:  "Step through a match, forwards and backwards. Commands come from standard input: type help.",
		Example: `  redmars debug mine.red
  echo 'watch loop ~ go ~ back 5 ~ list' | redmars debug mine.red @dwarf --seed 7 --round 12`,
		Args: needsWarriors,
	}
	round := 1
	countFlag(cmd, &round, "round", "", "the round to start in")
	play, rules := addPlayFlags(cmd, 100), addRuleFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := play.checkReplay(round); err != nil {
			return err
		}
		match, warriors, err := a.game(cmd.Context(), play, rules, args)
		if err != nil {
			return err
		}
		debugger, err := debug.New(cmd.Context(), match, round, warriors...)
		if err != nil {
			return err
		}
		var captured bytes.Buffer
		console := debug.Console{Debugger: debugger, In: a.stdin, Out: &captured}
		if !a.json {
			console.Out, console.Interactive = flushing{a}, isTerminal(a.stdin)
			console.ReadLine = lineEditor()
			fmt.Fprintf(console.Out, "Round %d, seed %d\n", round, match.Seed)
		}
		transcript, failures := []exchange{}, 0
		console.Before = func(ctx context.Context, command string) (context.Context, func(error)) {
			stop := func() {}
			if captured.Reset(); console.Interactive {
				ctx, stop = interruptible(ctx) // Ctrl-C returns to the prompt
			}
			return ctx, func(err error) {
				if stop(); err != nil && !console.Interactive {
					if failures++; a.json || !isTerminal(os.Stdout) { // else the console has shown it
						fmt.Fprintln(a.stderr, text.Printable(fmt.Sprintf("%s: %v", command, err)))
					}
				}
				if a.json {
					transcript = append(transcript, exchange{command, captured.String(), err == nil})
				}
			}
		}
		ending, err := console.Run(cmd.Context())
		var result *mars.Result
		if err == nil && ending == debug.Continue {
			result = new(mars.Result)
			*result, err = debugger.Finish(cmd.Context())
		}
		if err != nil {
			return err
		}
		if b := debugger.Battle(); a.json {
			processes := make([][]int, len(warriors))
			for i := range processes {
				processes[i] = orEmpty(b.Processes(i))
			}
			a.printJSON(map[string]any{"seed": match.Seed, "transcript": transcript, "round": b.Round(), "cycle": b.Cycle(), "processes": processes, "result": result})
		} else if result != nil {
			a.printResult(*result, warriors)
		}
		if failures > 0 {
			return fmt.Errorf("%s failed", plural(failures, "command"))
		}
		return nil
	}
	return cmd
}

// flushing is standard output for a dialogue, where nothing may wait in a buffer.
type flushing struct{ a *app }

func (f flushing) Write(data []byte) (int, error) {
	f.a.stdout.Write(data)
	return len(data), f.a.stdout.Flush()
}
