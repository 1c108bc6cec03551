package script

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/dop251/goja"
)

const (
	// TurnSteps bounds what an arena does between two waits for its participants.
	TurnSteps  = 20_000_000
	matchSteps = 1_000_000_000
	// turnBytes bounds what it logs and sends in that time, where no child process does.
	turnBytes = 64 << 20
)

//go:embed arena.js
var preludeSource string

// The prelude counts no steps, and is unknown to the realm, so that errors point at the arena's own line.
var prelude = sync.OnceValue(func() *goja.Program { return goja.MustCompile("<host>", preludeSource, true) })

// An Arena is a script at the start of a match.
type Arena struct {
	Files        []File       // those that its header names, then itself
	Dependencies []Dependency // those that properties.json names
	Seed         string
	Settings     string
	Teams        [][]string // the names of the members
	Console      bool
}

// A Dependency is loaded after init. A module's text is an expression for its exports.
type Dependency struct {
	File
	Global string
	Module bool
}

// A Turn is all that an arena does before it waits or ends.
type Turn struct {
	Log    []Entry
	Orders []Order
	Ending *Ending
}

// An Entry is a line of the log.
type Entry struct{ Type, Value string }

// An Ending has scores, or else the reason why not.
type Ending struct {
	Scores      string
	Type, Value string
	Blame       int // a seat, counting from 1; 0 for none
}

type arenaHost struct {
	Arena
	realm
	settle goja.Value // the prelude's way to resolve the oldest promise
	seats  int
	turn   Turn
	steps  int64
	bytes  int
}

func newArenaHost(a Arena) *arenaHost {
	h := &arenaHost{Arena: a, seats: len(slices.Concat(a.Teams...))}
	var record func(Print)
	if a.Console {
		record = func(p Print) {
			h.log("arena-console", fmt.Sprintf(`{"method":%q,"arguments":%s}`, p.Method, p.Arguments))
		}
	}
	h.realm = newRealm(a.Seed, record)
	return h
}

func (h *arenaHost) start(ctx context.Context) Turn {
	var exports *goja.Object
	works := []func(){func() {
		install, _ := goja.AssertFunction(h.must(h.RunProgram(prelude())))
		teams, _ := json.Marshal(h.Teams)
		exports = h.must(install(nil, h.natives(), h.FromJSON(h.Settings), h.FromJSON(string(teams)), h.ToValue(h.Console))).(*goja.Object)
		h.settle = exports.Get("settle")
	}}
	for _, file := range h.Files {
		works = append(works, func() { h.must(h.Run(h.compile(file))) })
	}
	return h.play(ctx, append(works, func() { h.call(exports.Get("start")) }))
}

// resume resolves the promises in the order that they were made, each as an event of its own.
func (h *arenaHost) resume(ctx context.Context, answers []Answer) Turn {
	works := make([]func(), len(answers))
	for i, a := range answers {
		works[i] = func() {
			if h.turn.Ending == nil {
				h.call(h.settle, h.ToValue(responseType(a.Failure)), h.FromJSON(a.Data), h.ToValue(a.ToRespond), h.ToValue(a.ToTerminate))
			}
		}
	}
	return h.play(ctx, works)
}

func responseType(f Failure) string {
	switch f {
	case "":
		return "ResponseMessage"
	case Threw, Memory:
		return "ResponseError"
	}
	return "ResponseTimeout"
}

func (h *arenaHost) play(ctx context.Context, works []func()) Turn {
	h.turn, h.bytes = Turn{}, 0
	err := h.run(ctx, Limits(TurnSteps), works...)
	if ctx.Err() != nil || err != nil && failure(err) == Time {
		return Turn{Ending: Broken(err)} // the script may still be running
	}
	if h.steps += h.Meter.Steps(); err == nil && h.steps > matchSteps {
		err = fmt.Errorf("the arena took more than the limit of %d steps in one match", matchSteps)
	}
	if err != nil && h.turn.Ending == nil {
		h.turn.Ending = Broken(withHeaderHint(err, h.Files))
	}
	return h.turn
}

// Broken is the ending of a match whose arena failed.
func Broken(err error) *Ending {
	value, _ := json.Marshal(describe(err))
	return &Ending{Type: "Arena", Value: string(value)}
}

// admit reports whether the arena may still act, as it may not after its ending.
func (h *arenaHost) admit(text string) bool {
	const overhead = 64
	if h.bytes += len(text) + overhead; h.bytes > turnBytes {
		h.Throw(h.Meter.Stop(fmt.Errorf("the arena logged and sent more than the limit of %d MB without waiting", turnBytes>>20)))
	}
	return h.turn.Ending == nil
}

func (h *arenaHost) log(kind, value string) {
	if h.admit(kind + value) {
		h.turn.Log = append(h.turn.Log, Entry{kind, value})
	}
}

// natives returns what the prelude builds on.
func (h *arenaHost) natives() *goja.Object {
	natives := h.NewObject()
	natives.Set("log", func(kind string, value goja.Value) { h.log(kind, h.ToJSON(value)) })
	natives.Set("json", h.ToJSON)
	natives.Set("order", func(verb Verb, seat, worker int, data string) {
		if seat < 0 || seat >= h.seats {
			panic(h.NewTypeError("there is no such participant"))
		} else if h.admit(data) {
			h.turn.Orders = append(h.turn.Orders, Order{verb, seat, worker, data})
		}
	})
	natives.Set("end", func(scores, kind, value string, blame int) {
		if h.admit(scores + kind + value) {
			h.turn.Ending = &Ending{scores, kind, value, blame}
		}
	})
	natives.Set("loadDependencies", func() *goja.Object {
		values := h.NewObject()
		for _, d := range h.Dependencies {
			value := h.must(h.Run(h.compile(d.File)))
			if d.Module {
				h.GlobalObject().Set(d.Global, value)
			} else if value = h.Get(d.Global); value == nil {
				value = goja.Undefined()
			}
			values.Set(d.Global, value)
		}
		return values
	})
	return natives
}
