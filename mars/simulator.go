package mars

import (
	"context"
	"math"
	"slices"

	"github.com/redmars-go/redmars/mars/internal/engine"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/topology"
)

// A Simulator plays matches on the calling goroutine and keeps its memory from
// one to the next, so that it allocates only the results. Its zero value is
// ready to use. It must not be copied, nor used by two goroutines at once.
type Simulator struct {
	match       Match
	engines     engine.Cache
	engine      engine.Engine
	players     []engine.Player
	pspace      []int32 // all the players' P-spaces
	readsPSpace bool

	placer     topology.Placer
	dealt      []int // for each round: the first mover, then the positions
	firstDealt int   // the index in the match of the first of those
	tally      tally
	outcomes   []Outcome
}

// Run is like [Match.Run] on one core.
func (s *Simulator) Run(ctx context.Context, m Match, warriors ...*redcode.Warrior) (Result, error) {
	if err := s.prepare(m, warriors); err != nil {
		return Result{}, err
	}
	if err := s.playUntil(ctx, s.match.Rounds, math.MaxInt64); err != nil {
		return Result{}, err
	}
	return s.result(), nil
}

// prepare validates a match and gets ready for its first round.
func (s *Simulator) prepare(m Match, warriors []*redcode.Warrior) error {
	m, err := m.Resolved(len(warriors))
	if err != nil {
		return err
	}
	if err := m.Rules.ValidateWarriors(warriors...); err != nil {
		return err
	}
	s.load(m, warriors)
	if s.outcomes = nil; m.Record {
		s.outcomes = make([]Outcome, m.Rounds)
	}
	return s.placer.Reset(m.layout(len(warriors)), m.series())
}

// load takes a resolved match and valid warriors.
func (s *Simulator) load(m Match, warriors []*redcode.Warrior) {
	s.match, s.readsPSpace = m, false
	s.players, s.pspace = s.players[:0], s.pspace[:0]
	for _, w := range warriors {
		s.players = append(s.players, engine.Player{Warrior: w, LastResult: int32(m.Rules.CoreSize - 1)})
	}
	if slices.ContainsFunc(warriors, func(w *redcode.Warrior) bool { return slices.ContainsFunc(w.Code, redcode.Instruction.UsesPSpace) }) {
		size := m.Rules.PSpaceSize
		s.pspace = append(s.pspace, make([]int32, size*len(warriors))...)
		for i, w := range warriors {
			s.players[i].PSpace = s.pspace[pspaceOwner(warriors, i)*size:][:size]
			s.readsPSpace = s.readsPSpace || slices.ContainsFunc(w.Code, func(in redcode.Instruction) bool { return in.Op == redcode.LDP })
		}
	}
	s.engine = s.engines.Load(m.Rules, s.players)
	s.tally.reset(len(warriors))
}

// pspaceOwner returns the first of the warriors that share a P-space with
// warrior i. As in pMARS, one without a PIN joins an earlier one with PIN 0.
func pspaceOwner(warriors []*redcode.Warrior, i int) int {
	var pin int64
	if warriors[i].PIN != nil {
		pin = *warriors[i].PIN
	}
	if owner := slices.IndexFunc(warriors[:i], func(w *redcode.Warrior) bool { return w.PIN != nil && *w.PIN == pin }); owner >= 0 {
		return owner
	}
	return i
}

// maxBatch is the most duels that are dealt at a time.
const maxBatch = 4096

// playUntil plays until the tally has a number of rounds, or of steps.
func (s *Simulator) playUntil(ctx context.Context, rounds int, steps int64) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	for s.tally.rounds < rounds && s.tally.steps < steps {
		// A batch has the rounds that are sure to fit in the steps, or else it grows, to stop soon after them however long rounds are.
		fitting := (steps - s.tally.steps) / (int64(len(s.players)) * int64(s.match.Rules.MaxCycles))
		batch := max(int(min(fitting, math.MaxInt32)), s.tally.rounds/2+1)
		if err := s.deal(&s.placer, min(rounds-s.tally.rounds, batch, 2*maxBatch/len(s.players))); err != nil {
			return err
		}
		if err := s.playDealt(ctx, s.tally.rounds); err != nil {
			return err
		}
	}
	return nil
}

func (s *Simulator) deal(placer *topology.Placer, rounds int) (err error) {
	width := 1 + len(s.players)
	s.dealt = slices.Grow(s.dealt[:0], rounds*width)[:rounds*width]
	for start := s.dealt; len(start) > 0 && err == nil; start = start[width:] {
		start[0], err = placer.Next(start[1:width])
	}
	return err
}

// playDealt plays the dealt rounds, the first of which has this index in the match.
func (s *Simulator) playDealt(ctx context.Context, index int) error {
	s.firstDealt = index
	return s.engine.Play(ctx, s.dealt, (*scorer)(s))
}

// A scorer is a simulator as its engine sees it.
type scorer Simulator

func (s *scorer) Count(round int, steps int64) {
	outcome := s.tally.count(s.players, steps, &s.match.Rules)
	if s.outcomes != nil {
		s.outcomes[s.firstDealt+round] = outcome
	}
}

func (s *Simulator) result() Result {
	result := s.tally.result(s.players, s.match.Rules.MaxCycles)
	result.Seed, result.Outcomes, s.outcomes = s.match.Seed, s.outcomes, nil
	return result
}
