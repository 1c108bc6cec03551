// Package script runs the JavaScript of one arena or one participant in the
// sandbox. It is what happens in a child process; package algogames carries the
// messages between them. All game data is JSON text, where "" is undefined.
package script

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/redmars-go/redmars/games/algogames/internal/seedrandom"
	"github.com/redmars-go/redmars/internal/sandbox"
	"github.com/redmars-go/redmars/internal/sandbox/jsvm"
)

// A File is a classic script.
type File struct {
	Name, Text string
	BadHeader  bool // it seems to list dependencies, but is not JSON
}

// A Request is one call in a session, which serves an arena or a participant.
type Request struct {
	Arena   *Arena   // first in an arena's session
	Answers []Answer // to all the orders of the arena's last turn

	Participant *Participant // first in a participant's session, with an order
	Order       *Order

	Check []File // to compile, in a session of their own
}

// A Reply holds a Turn for an arena, or an Answer for a participant.
type Reply struct {
	Turn   Turn
	Answer Answer
	Fault  string // of a check
}

// A Session is one script's place in the sandbox.
type Session = sandbox.Session[Request, Reply]

// Service returns the source of sessions.
var Service = sync.OnceValue(func() *sandbox.Service[Request, Reply] {
	return &sandbox.Service[Request, Reply]{Name: "algogames", New: func() func(context.Context, Request) Reply {
		var arena *arenaHost
		var participant *participantHost
		return func(ctx context.Context, in Request) Reply {
			if in.Participant != nil {
				participant = newParticipantHost(*in.Participant)
			}
			switch {
			case in.Check != nil:
				return Reply{Fault: check(ctx, in.Check)}
			case in.Order != nil:
				return Reply{Answer: participant.obey(ctx, *in.Order)}
			case in.Arena != nil:
				arena = newArenaHost(*in.Arena)
				return Reply{Turn: arena.start(ctx)}
			}
			return Reply{Turn: arena.resume(ctx, in.Answers)}
		}
	}}
})

// A Verb says what an order asks for.
type Verb uint8

// The verbs. The arena's prelude has the same numbers.
const (
	Start Verb = iota // a worker; Data is the last part of its seed
	Post              // Data to a worker
	Kill              // a worker
)

// An Order goes from the arena to a participant.
type Order struct {
	Verb   Verb
	Seat   int // counting all members of all teams
	Worker int
	Data   string
}

// A Failure says why an order had no result.
type Failure string

// The failures. After Time and Memory the participant is out of the match.
const (
	Silence Failure = "silence"
	Threw   Failure = "error"
	Overrun Failure = "overrun"
	Time    Failure = "time"
	Memory  Failure = "memory"
)

// An Answer is the outcome of an order.
type Answer struct {
	Data                   string
	ToRespond, ToTerminate int64 // steps before and after the reply

	Failure Failure
	Message string // why it failed
	Loading bool   // a worker failed before it had its settings
	Out     bool   // the participant takes no more orders

	Console []Print
}

// A Print is one call to the console.
type Print struct {
	Method    string
	Arguments string // a JSON array
	Step      int64
}

// failure sorts the error that stopped a script.
func failure(err error) Failure {
	switch {
	case errors.Is(err, sandbox.ErrTime):
		return Time
	case errors.Is(err, sandbox.ErrSteps), errors.Is(err, sandbox.ErrSize), errors.Is(err, sandbox.ErrDepth):
		return Overrun
	}
	return Threw
}

// describe words an error with as much of its position as is known.
func describe(err error) string {
	fault, ok := errors.AsType[*sandbox.Fault](err)
	switch {
	case !ok:
		return err.Error()
	case fault.File == "":
		return fault.Err.Error()
	case fault.Line == 0:
		return fmt.Sprintf("%s: %v", fault.File, fault.Err)
	}
	return fault.Error()
}

// withHeaderHint adds the likely cause to an error about a name that is not defined.
func withHeaderHint(err error, files []File) error {
	if main := files[len(files)-1]; err != nil && main.BadHeader && strings.Contains(err.Error(), "ReferenceError") {
		return fmt.Errorf("%s; the header of %s is not JSON between /** and **/, so its dependencies were not loaded", describe(err), main.Name)
	}
	return err
}

// check returns the first syntax error in files, or "".
func check(ctx context.Context, files []File) string {
	err := new(sandbox.Meter).Run(ctx, Limits(TurnSteps), nil, func() error {
		for _, file := range files {
			if _, err := jsvm.Script(file.Name, file.Text); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return describe(err)
	}
	return ""
}

// A realm is a global scope as the platform sets one up.
type realm struct{ *jsvm.Realm }

// newRealm passes what is printed to record, which may be nil.
func newRealm(seed string, record func(Print)) realm {
	r := realm{jsvm.New()}
	r.MeterEval()
	r.SetRandSource(seedrandom.New(seed).Float64)
	r.SetConsole(func(method string, values []goja.Value) {
		if record != nil {
			record(Print{method, r.showAll(values), r.Meter.Steps()})
		}
	})
	return r
}

// showAll returns a JSON array, with text for the values that JSON cannot hold.
func (r realm) showAll(values []goja.Value) string {
	shown := make([]string, len(values))
	for i, value := range values {
		if object, ok := value.(*goja.Object); !ok || object.ClassName() != "Error" {
			r.Try(func() { shown[i] = r.ShowJSON(value) })
		}
		if shown[i] == "" || shown[i] == "null" && !goja.IsNull(value) {
			shown[i] = `"(cannot be shown)"`
			r.Try(func() { shown[i] = r.ToJSON(r.ToValue(value.String())) })
		}
	}
	return "[" + strings.Join(shown, ",") + "]"
}

// run calls work as a native function, under a budget. The promise jobs that it queues run before run returns.
func (r realm) run(ctx context.Context, limits sandbox.Limits, works ...func()) error {
	return r.Meter.Run(ctx, limits, nil, func() error {
		var work func()
		native, _ := goja.AssertFunction(r.ToValue(func(goja.FunctionCall) goja.Value {
			work()
			return goja.Undefined()
		}))
		for _, work = range works {
			if _, err := native(nil); err != nil {
				return r.Fault(err)
			}
		}
		return r.Fault(nil)
	})
}

// call calls a value if it is a function, from a native one, and reports whether it was.
func (r realm) call(function goja.Value, args ...goja.Value) bool {
	callable, ok := goja.AssertFunction(function)
	if ok {
		r.must(callable(goja.Undefined(), args...))
	}
	return ok
}

func (r realm) must(value goja.Value, err error) goja.Value {
	if err != nil {
		r.Throw(err)
	}
	return value
}

// compile is for use in a native function, where a parser's panic is contained.
func (r realm) compile(file File) *jsvm.Program {
	program, err := jsvm.Script(file.Name, file.Text)
	r.must(nil, err)
	return program
}
