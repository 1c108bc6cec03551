package evolve

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"time"

	"github.com/redmars-go/redmars/internal/subprocess"
	"github.com/redmars-go/redmars/internal/text"
	"github.com/redmars-go/redmars/redcode"
)

// A Command is a [Mutator] that runs a program for each child, such as one
// that asks a language model. The program reads a [CommandInput] as JSON from
// standard input, and prints Redcode.
type Command struct {
	// Args is the program and its arguments. No shell reads them.
	Args []string
	// Timeout bounds one call; 0 means five minutes.
	Timeout time.Duration
	// Stderr receives the program's standard error, and the faults of children that do not assemble; nil discards them.
	// It must be safe for concurrent use.
	Stderr io.Writer
}

// A CommandInput is what a [Command]'s program is told.
type CommandInput struct {
	Rules redcode.Rules `json:"rules"`
	// Seed is for the program's own chance, so that a run can be repeated.
	Seed uint64 `json:"seed"`
	// Parent and Mate are null when the child is to be made from nothing.
	Parent *CommandParent `json:"parent"`
	Mate   *CommandParent `json:"mate"`
}

// A CommandParent is a member of the population, as a [Command]'s program sees it.
type CommandParent struct {
	Redcode string    `json:"redcode"`
	Fitness float64   `json:"fitness"`
	Scores  []float64 `json:"scores"`
}

// Mutate runs the program once. It fails if the program does.
func (c Command) Mutate(ctx context.Context, request Request) (Child, error) {
	if len(c.Args) == 0 {
		return Child{}, errors.New("the mutator's command is empty")
	}
	describe := func(m *Individual) *CommandParent {
		if m == nil {
			return nil
		}
		return &CommandParent{m.Redcode, m.Fitness, m.Scores}
	}
	input, err := json.Marshal(CommandInput{request.Rules, request.Random.Uint64N(1 << 53), describe(request.Parent), describe(request.Mate)})
	if err != nil {
		return Child{}, err
	}
	timeout := cmp.Or(c.Timeout, 5*time.Minute)
	limited, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("no answer in %v", timeout))
	defer cancel()
	output := subprocess.Buffer{Limit: text.MaxSource}
	cmd := exec.CommandContext(limited, c.Args[0], c.Args[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = bytes.NewReader(input), &output, c.Stderr, time.Second
	subprocess.EndWhole(cmd)
	if err := cmd.Run(); ctx.Err() != nil {
		return Child{}, ctx.Err()
	} else if output.Full {
		return Child{}, fmt.Errorf("the mutator %s printed more than the limit of %d bytes", c.Args[0], output.Limit)
	} else if err = cmp.Or(context.Cause(limited), err); err != nil {
		return Child{}, fmt.Errorf("the mutator %s: %w", c.Args[0], err)
	}
	source, _ := text.Decode(output.Data) // it is within the limit
	w, err := redcode.Assemble("mutator's answer", []byte(source), request.Rules)
	if err != nil && c.Stderr != nil {
		fmt.Fprintln(c.Stderr, err)
	}
	return Child{Redcode: source, Warrior: w}, nil
}
