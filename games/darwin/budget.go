package darwin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redmars-go/redmars/internal/sandbox"
)

// The steps of a script, which are the same on every machine. One that takes more is exterminated.
const (
	maxTurnSteps  = 250_000
	bulkDiscount  = 4 // elements that a built-in function handles for one step
	baseGameSteps = 20_000_000
	stepsPerTick  = 100 // of Rules.Time, on top of baseGameSteps
)

// The time of a script, for work in built-in functions that steps miss. One that takes more fails the game.
const (
	maxTurnTime  = sandbox.DefaultTime
	baseGameTime = 10 * time.Second
	timePerTick  = time.Millisecond // played so far, on top of baseGameTime
)

// spending is what a script has used in a game.
type spending struct {
	Steps int64
	Time  time.Duration
}

// A spotlight tells other goroutines whose turn is being played.
type spotlight struct{ turn, species atomic.Int64 }

// inherit takes over the interpreters of an earlier game, which are slow to make and remember nothing.
func (g *Game) inherit(earlier *Game) {
	for i := 1; earlier != nil && i < min(len(g.players), len(earlier.players)); i++ {
		if s := earlier.players[i].script; s != nil && s.meter().Err() == nil && g.players[i].isScript() && s.source == g.players[i].source {
			g.players[i].script, earlier.players[i].script = s, nil
		}
	}
}

// playScripts plays in this process, where at least one species is a script.
func (g *Game) playScripts(ctx context.Context, until goal, light *spotlight) error {
	var meters []*sandbox.Meter
	for species := 1; species < len(g.players); species++ {
		p := &g.players[species]
		if p.isScript() && p.script == nil {
			light.species.Store(int64(species))
			p.script = newScript(p.source)
			if err := p.script.meter().Run(ctx, sandbox.Limits{}, nil, p.script.compile); err != nil {
				return g.blame(ctx, species, err)
			}
		}
		if p.isScript() {
			p.script.organism = &g.organism
			meters = append(meters, p.script.meter())
		}
	}
	out := &console{out: g.match.Console, printed: &g.state.Printed}
	defer out.close()
	guard := &sandbox.Meter{Interrupt: func(error) {
		for _, meter := range meters {
			meter.Stop(errTurnTime)
		}
	}}
	// A guard has one deadline, so it watches a slice of turns that is short beside the limit of one.
	const slice = 50 * time.Millisecond
	for !g.reached(until) {
		err := guard.Run(ctx, sandbox.Limits{Time: slice + maxTurnTime}, nil, func() (err error) {
			now := time.Now()
			for end := now.Add(slice); err == nil && guard.Err() == nil && now.Before(end) && !g.reached(until); {
				light.species.Store(int64(g.state.Owners[g.state.Control]))
				light.turn.Add(1)
				now, err = g.playTurn(now, out)
			}
			return err
		})
		if errors.Is(err, sandbox.ErrTime) {
			err = errTurnTime
		}
		if err != nil {
			return g.blame(ctx, int(light.species.Load()), err)
		}
	}
	return nil
}

var errTurnTime = errors.New("a turn ran longer than the limit of 2.5s")

// playTurn plays one turn that starts now, and returns when it ended.
func (g *Game) playTurn(now time.Time, out io.Writer) (time.Time, error) {
	s, o := g.inControl().script, &g.organism
	if s == nil {
		g.playGo(goal{g.state.Turns + 1, g.state.Calls + 1})
		return time.Now(), nil
	}
	o.begin(&g.state)
	spent, gameSteps := &o.team.Spent, baseGameSteps+stepsPerTick*int64(g.match.Rules.Time)
	s.meter().Refill(now, sandbox.Limits{Time: maxTurnTime, Steps: maxTurnSteps}, out)
	err := s.turn()
	took := time.Since(now)
	if stop := s.meter().Err(); took > maxTurnTime || stop == errTurnTime || errors.Is(stop, sandbox.ErrTime) {
		return now, errTurnTime
	}
	spent.Steps, spent.Time = spent.Steps+s.meter().Steps(), spent.Time+took
	if limit := baseGameTime + timePerTick*time.Duration(g.state.time()); spent.Time > limit {
		return now, fmt.Errorf("its turns ran longer than the limit of %v, and %v for each tick", baseGameTime, timePerTick)
	}
	if err == nil {
		err = s.meter().Err()
	}
	if err == nil && spent.Steps > gameSteps {
		err = fmt.Errorf("%w of %d for the whole game", sandbox.ErrSteps, gameSteps)
	}
	if err != nil && o.team.Population > 0 && g.state.Alive > 1 {
		line := 0
		if fault, ok := errors.AsType[*sandbox.Fault](err); ok {
			line, err = fault.Line, fault.Err
		}
		o.illegal("%s%v", s.at(line), err)
	}
	g.endTurn()
	return now.Add(took), nil
}

// blame names the species that made a game fail, or every script for 0, unless the context did.
func (g *Game) blame(ctx context.Context, species int, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	} else if species == 0 {
		var files []string
		for _, p := range g.players[1:] {
			if p.isScript() {
				files = append(files, p.source.Filename)
			}
		}
		return fmt.Errorf("%s: %w", strings.Join(files, " or "), err)
	} else if p := &g.players[species]; p.isScript() {
		return fmt.Errorf("%s (species %d): %w", p.source.Filename, species, err)
	}
	return fmt.Errorf("%s (species %d): %w", g.players[species].Name, species, err)
}

// A console passes on what scripts print, up to a limit for the game.
type console struct {
	mu      sync.Mutex // a script that was left behind can still print
	out     io.Writer
	printed *int
}

func (c *console) Write(line []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.out == nil || *c.printed > sandbox.MaxOutput {
		return len(line), nil
	} else if *c.printed += len(line); *c.printed > sandbox.MaxOutput {
		_, err := io.WriteString(c.out, "(the scripts have printed 1 MB, and the rest is dropped)\n")
		return len(line), err
	}
	return c.out.Write(line)
}

func (c *console) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.out = nil
}
