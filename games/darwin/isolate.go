package darwin

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/redmars-go/redmars/internal/sandbox"
	"github.com/redmars-go/redmars/redcode"
)

// Isolate gives scripts a hard bound on memory, and keeps any crash of theirs
// out of this process. Call it at the start of main, or of TestMain.
//
// A game with a script is then played in a copy of this program, in which
// Isolate never returns. That copy knows the built-in organisms and the Turn of
// those that are given here, so give every species of your own in Go that will
// meet a script. It gets no arguments, and sees no variable that is set later:
// let neither decide what a Turn does.
// Isolate has no effect in WebAssembly.
func Isolate(own ...*Species) {
	var turns []turnFunc
	for _, s := range own {
		if s != nil {
			turns = append(turns, s.Turn)
		}
	}
	ownTurns.Store(&turns)
	task().Isolate()
	isolated.Store(runtime.GOARCH != "wasm")
}

var (
	isolated atomic.Bool
	ownTurns atomic.Pointer[[]turnFunc]
	task     = sync.OnceValue(func() *sandbox.Task[request, response] {
		return &sandbox.Task[request, response]{Name: "darwin", Do: new(server).serve}
	})
)

type turnFunc = func(*Organism)

// knownTurns returns those that a child process has too.
func knownTurns() []turnFunc {
	known := []turnFunc{breeder().Turn, hunter().Turn, adaptive().Turn}
	if own := ownTurns.Load(); own != nil {
		return append(known, *own...)
	}
	return known
}

// codeOf returns the index of a species' Turn in knownTurns, or -1.
func codeOf(s *Species) int {
	// Package reflect gives only the address of the code, which closures over different values share.
	identity := func(turn turnFunc) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&turn)) }
	return slices.IndexFunc(knownTurns(), func(turn turnFunc) bool { return identity(turn) == identity(s.Turn) })
}

func validateIsolation(species []*Species) error {
	if !isolated.Load() || !slices.ContainsFunc(species, (*Species).isScript) {
		return nil
	}
	for _, s := range species {
		if !s.isScript() && codeOf(s) < 0 {
			return fmt.Errorf("the species %q meets a script in another process, so it must be given to darwin.Isolate, with the Turn that it has now", s.Name)
		}
	}
	return nil
}

// A request asks either to load a script, or to play a span.
type request struct {
	Load *source

	Rules   Rules
	Players []remotePlayer // by species, from 1
	State   *state
	Until   goal
	Console bool
}

// A remotePlayer has either a source or a code.
type remotePlayer struct {
	Name   string
	Source source
	Code   int
}

type response struct {
	Shape  shape
	Faults redcode.Diagnostics

	State   *state
	Console []byte
	Err     string
}

// lingerMethod tells the parent which species is taking long over a turn, as one that fills the memory does, or 0.
const lingerMethod = "linger"

func (g *Game) playInChild(ctx context.Context, until goal) error {
	in := request{Rules: g.match.Rules, State: &g.state, Until: until, Console: g.match.Console != nil}
	for _, p := range g.players {
		remote := remotePlayer{Name: p.Name, Code: p.code}
		if p.isScript() {
			remote.Source = p.source
		}
		in.Players = append(in.Players, remote)
	}
	var suspect atomic.Int64
	const unbounded = time.Duration(math.MaxInt64 / 2) // the child keeps the time itself
	out, err := task().Run(ctx, unbounded, in, func(_ string, species []byte) ([]byte, error) {
		suspect.Store(int64(species[0]))
		return nil, nil
	})
	if len(out.Console) > 0 {
		g.match.Console.Write(out.Console) // a broken console is not the game's fault
	}
	if err != nil {
		return g.blame(ctx, int(suspect.Load()), err)
	} else if out.Err != "" {
		return errors.New(out.Err)
	}
	g.state = *out.State
	return nil
}

// childGCPercent suits a child, whose scripts make much garbage and keep none.
const childGCPercent = 800

// A server loads scripts in any process, and plays only in a child, one span at a time.
type server struct{ latest *Game }

func (s *server) serve(ctx context.Context, in request, parent sandbox.Host) (out response) {
	if in.Load != nil {
		out.Shape, out.Faults = readShape(ctx, *in.Load)
		return out
	}
	debug.SetGCPercent(childGCPercent)
	var printed bytes.Buffer
	g := &Game{match: Match{Rules: in.Rules}, state: *in.State, players: make([]player, 1)}
	if in.Console {
		g.match.Console = &printed
	}
	known := knownTurns()
	for _, remote := range in.Players[1:] {
		p := player{Species: Species{Name: remote.Name, source: remote.Source}}
		if remote.Source.Filename == "" {
			if remote.Code >= len(known) {
				return response{Err: fmt.Sprintf("the species %q was not given to darwin.Isolate in the child process", remote.Name)}
			}
			p.Turn = known[remote.Code]
		}
		g.players = append(g.players, p)
	}
	g.inherit(s.latest)
	s.latest = nil
	light := new(spotlight)
	defer reportLingering(light, parent)()
	if err := g.playScripts(ctx, in.Until, light); err != nil {
		return response{Console: printed.Bytes(), Err: err.Error()}
	}
	s.latest = g
	return response{State: &g.state, Console: printed.Bytes()}
}

// reportLingering watches a game until stop is called.
func reportLingering(light *spotlight, parent sandbox.Host) (stop func()) {
	ticker, done := time.NewTicker(5*time.Millisecond), make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for seen, told := int64(-1), int64(0); ; {
			select {
			case <-done:
				return
			case <-ticker.C:
			}
			turn, species := light.turn.Load(), light.species.Load()
			if turn != seen {
				species = 0
			}
			if species != told {
				parent(lingerMethod, []byte{byte(species)})
				told = species
			}
			seen = turn
		}
	})
	return func() {
		ticker.Stop()
		close(done)
		watcher.Wait()
	}
}
