// Package jsvm runs JavaScript, with goja, under a sandbox meter.
package jsvm

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"github.com/redmars-go/redmars/internal/sandbox"
	"github.com/redmars-go/redmars/internal/spell"
)

// A Realm is one global scope: the standard built-ins, a console, a seeded
// Math.random and a clock that stands at 1970 in UTC. Whatever can run script
// code, String on a value included, belongs inside Meter.Run.
type Realm struct {
	*goja.Runtime
	Meter *sandbox.Meter

	programs map[string]*Program
	rejected []*goja.Promise
	nesting  int // guarded built-ins inside one another
	frames   []goja.StackFrame

	stringify goja.Value // JSON's, whatever a script puts in its place
}

// New returns a fresh realm. SetRandSource chooses other random numbers.
func New() *Realm {
	r := &Realm{Runtime: goja.New(), programs: map[string]*Program{}}
	r.Meter = &sandbox.Meter{Interrupt: func(reason error) { r.Interrupt(reason) }}
	r.SetParserOptions(parser.WithDisableSourceMaps) // else a comment in eval's text reads a file
	r.SetMaxCallStackSize(sandbox.MaxDepth)
	r.SetRandSource(rand.New(rand.NewPCG(0, 0)).Float64)
	r.SetTimeSource(func() time.Time { return time.Unix(0, 0) })
	r.SetPromiseRejectionTracker(func(p *goja.Promise, op goja.PromiseRejectionOperation) {
		if op == goja.PromiseRejectionReject {
			r.rejected = append(r.rejected, p)
		} else {
			r.rejected = slices.DeleteFunc(r.rejected, func(other *goja.Promise) bool { return other == p })
		}
	})
	r.installHooks()
	r.guardBuiltins()
	r.stringify = r.Get("JSON").(*goja.Object).Get("stringify")
	r.pinTimeZone()
	r.lazily("Math", r.pinMath)
	r.SetConsole(r.printLine)
	return r
}

// Run runs a program, and returns its value: for a [FunctionBody], the function.
// The error is goja's own, for Throw or Fault.
func (r *Realm) Run(p *Program) (goja.Value, error) {
	r.programs[p.name] = p
	return r.RunProgram(p.code)
}

// A traced error is goja's own: an exception, an interrupt or a stack overflow.
type traced interface{ Stack() []goja.StackFrame }

// Throw raises an error in the script, from a native function.
func (r *Realm) Throw(err error) {
	if _, ok := err.(traced); ok {
		panic(err)
	}
	panic(r.NewGoError(err))
}

// must leaves a native function if the meter has stopped the script. The
// interrupt is already pending, so no catch block runs.
func (r *Realm) must(err error) {
	if err != nil {
		r.Throw(err)
	}
}

// Where returns the innermost place in a file that is running, if any is.
func (r *Realm) Where(file string) sandbox.Position {
	r.frames = r.CaptureCallStack(0, r.frames[:0])
	return r.innermost(r.frames, file)
}

// innermost looks in one file, or in any if file is empty.
func (r *Realm) innermost(frames []goja.StackFrame, file string) sandbox.Position {
	for _, frame := range frames {
		if p := r.programs[frame.SrcName()]; p != nil && (file == "" || file == p.name) {
			return p.position(frame.Position())
		}
	}
	return sandbox.Position{}
}

// Fault turns the outcome of running script code into nil or a [*sandbox.Fault].
// A promise that was rejected and never handled is a fault too.
func (r *Realm) Fault(err error) error {
	if err == nil && len(r.rejected) > 0 {
		reason := r.rejected[0].Result()
		err = r.Try(func() { panic(reason) })
	}
	r.rejected = nil
	if err == nil {
		return nil
	}
	fault := &sandbox.Fault{Err: err}
	if thrown, ok := err.(traced); ok {
		fault.Position = r.innermost(thrown.Stack(), "")
	}
	switch err := err.(type) {
	case *goja.StackOverflowError:
		fault.Err = r.Meter.Stop(fmt.Errorf("%w: the limit is %d calls", sandbox.ErrDepth, sandbox.MaxDepth))
	case *goja.Exception:
		if r.Meter.Err() == nil {
			fault.Err = r.thrown(err)
		}
	}
	if reason := r.Meter.Err(); reason != nil {
		fault.Err = reason
	} else if inner, ok := errors.AsType[*sandbox.Fault](fault.Err); ok {
		return inner // from compiling another file
	}
	return fault
}

// thrown describes an exception. That can run the script's toString, which can fail in turn.
func (r *Realm) thrown(exception *goja.Exception) error {
	result := errors.New("the script threw a value that cannot be shown")
	describe, _ := goja.AssertFunction(r.ToValue(func(goja.FunctionCall) goja.Value {
		if inner := exception.Unwrap(); inner != nil {
			result = inner
			return nil
		}
		message := fmt.Sprintf("%.1000s", Bytes(exception.Value()))
		if rest, ok := strings.CutPrefix(message, "ReferenceError: "); ok {
			if name, ok := strings.CutSuffix(rest, " is not defined"); ok {
				message += spell.Hint(name, slices.Values(r.GlobalObject().Keys()))
			}
		}
		result = errors.New(message)
		return nil
	}))
	describe(nil)
	return result
}
