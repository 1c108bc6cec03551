package darwin

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
)

// A Match holds the settings of one game. Its zero value is ready to use.
type Match struct {
	Rules Rules
	Seed  uint64
	// Events is how many of the latest events the game remembers, up to [MaxEvents].
	Events int
	// Console receives the first megabyte that scripts print; nil discards it.
	Console io.Writer
}

// Run plays a game to its end.
func (m Match) Run(ctx context.Context, species ...*Species) (*Log, error) {
	game, err := m.Start(species...)
	if err == nil {
		err = game.Advance(ctx, Span{})
	}
	if err != nil {
		return nil, err
	}
	return game.Log(), nil
}

// Validate reports why these species cannot play the match.
func (m Match) Validate(species ...*Species) error {
	if err := cmp.Or(m.Rules.Validate(), within("the number of events", m.Events, 0, MaxEvents),
		within("the number of species", len(species), 2, MaxSpecies)); err != nil {
		return err
	}
	rules := m.Rules.Resolved()
	for _, s := range species {
		if err := s.Validate(); err != nil {
			return err
		} else if rules.startingCopies(s.Size, len(species)) == 0 {
			return fmt.Errorf("the species %q has %d cells, so %d species need an arena of at least %d", s.Name, s.Size, len(species), 2*len(species)*s.Size)
		}
	}
	return validateIsolation(species)
}

// Start places the organisms, and returns a game before its first turn. The species are numbered from 1.
func (m Match) Start(species ...*Species) (*Game, error) {
	if err := m.Validate(species...); err != nil {
		return nil, err
	}
	m.Rules = m.Rules.Resolved()
	arena := m.Rules.Arena
	g := &Game{match: m, players: make([]player, 1, len(species)+1), state: state{
		Cells: make([]int32, arena), Owners: make([]uint8, arena), Origins: newBitset(arena),
		Teams: make([]team, 1), Alive: len(species), Generator: m.Seed, Events: make([]Event, m.Events),
	}}
	for _, s := range species {
		protected := s.Protected[:min(len(s.Protected), m.Rules.protectedCells(s.Size))]
		t := team{Score: Score{Name: s.Name, Size: s.Size, Protected: slices.Sorted(slices.Values(protected))},
			Guarded: make([]bool, s.Size), Origins: newBitset(arena)}
		for _, offset := range protected {
			t.Guarded[offset] = true
		}
		g.state.Teams, g.players = append(g.state.Teams, t), append(g.players, player{Species: *s, code: codeOf(s)})
	}
	g.state.populate(m.Rules)
	g.state.wakeSmallest()
	g.state.sample()
	return g, nil
}

// A Game is a match in progress, made by [Match.Start]. It holds nothing that
// needs closing, and is for one goroutine at a time.
type Game struct {
	match    Match
	players  []player // by species, from 1
	state    state
	organism Organism
	err      error
}

// A player is the code of a species.
type player struct {
	Species
	code   int     // for a child process: see codeOf
	script *script // nil for Go, and until the first turn in this process
}

// A Span is a part of a game. A zero field sets no bound.
type Span struct {
	Turns int
	// Calls ends the span with the turn that makes this many.
	Calls int
}

// A goal is the counts at which a span ends.
type goal struct{ Turns, Calls int }

// Advance plays whole turns until the span or the game ends. How a game is cut
// into spans makes no difference to it.
//
// It fails if ctx ends, or if a script passes a limit of time or memory, since
// those differ between machines and so must not decide a game. After a failure
// a game with scripts cannot go on.
func (g *Game) Advance(ctx context.Context, span Span) error {
	if span.Turns < 0 || span.Calls < 0 {
		return fmt.Errorf("a span of %d turns and %d calls is negative", span.Turns, span.Calls)
	} else if err := cmp.Or(g.err, ctx.Err()); err != nil || g.Over() {
		return err
	}
	ahead := func(count, more int) int {
		if more == 0 || more > MaxTime {
			return math.MaxInt
		}
		return count + more
	}
	until := goal{ahead(g.state.Turns, span.Turns), ahead(g.state.Calls, span.Calls)}
	if slices.ContainsFunc(g.players[1:], func(p player) bool { return p.isScript() }) {
		if isolated.Load() {
			g.err = g.playInChild(ctx, until)
		} else {
			g.err = g.playScripts(ctx, until, new(spotlight))
		}
		return g.err
	}
	const turnsBetweenLooks = 1024
	for !g.reached(until) {
		if err := ctx.Err(); err != nil {
			return err
		}
		g.playGo(goal{min(until.Turns, g.state.Turns+turnsBetweenLooks), until.Calls})
	}
	return nil
}

// Over reports whether only one species is left, or the time is up.
func (g *Game) Over() bool { return g.state.Alive <= 1 || g.state.time() >= g.match.Rules.Time }

func (g *Game) reached(until goal) bool {
	return g.state.Turns >= until.Turns || g.state.Calls >= until.Calls || g.Over()
}

func (g *Game) inControl() *player { return &g.players[g.state.Owners[g.state.Control]] }

// playGo plays the turns of organisms in Go, up to the goal or a panic.
func (g *Game) playGo(until goal) {
	o := &g.organism
	defer func() {
		if cause := recover(); cause != nil {
			if !o.over {
				o.illegal("panic: %.200v", cause)
			}
			g.endTurn()
		}
	}()
	for !g.reached(until) {
		o.begin(&g.state)
		g.players[o.species].Turn(o)
		g.endTurn()
	}
}

func (g *Game) endTurn() {
	if !g.organism.over {
		g.organism.pass()
	}
	if g.state.time() >= g.state.NextSample {
		g.state.sample()
	}
}
