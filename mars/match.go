// Package mars is the virtual machine of Core War, with the results of pMARS 0.9.5.
//
// A [Match] plays many rounds on a fast engine, on all cores. A [Battle] plays
// one instruction at a time, and can be inspected, observed and rewound.
package mars

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"sync"

	"github.com/redmars-go/redmars/internal/pool"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/topology"
)

// Limits on a match.
const (
	// MaxRounds is the most rounds in a match.
	MaxRounds = math.MaxInt32
	// MaxRecordedRounds is the most rounds in a match with Record set, which keeps 16 bytes for each.
	MaxRecordedRounds = 1 << 24
)

// A Match is a series of rounds between the same warriors. Its result depends
// only on its rules, rounds and placements, never on the machine or on Jobs.
type Match struct {
	Rules redcode.Rules
	// Rounds is how many to play. 0 means one or, with Permute, one for every placement.
	Rounds int
	// Seed decides the placements. 0 is a seed like any other.
	Seed uint64
	// Series, if not nil, decides the placements instead of Seed, to repeat a run of pMARS.
	Series *topology.Series
	// Permute plays every placement of a duel in both orders before any comes again.
	Permute bool
	// Jobs is the most cores to use; 0 means all. A match where a warrior reads
	// P-space uses one, since each round depends on the last.
	Jobs int
	// Record keeps the outcome of every round in the result.
	Record bool
}

// simulators keeps the memory of finished matches for the next.
var simulators = sync.Pool{New: func() any { return new(Simulator) }}

// Run plays the match between 1 to 36 warriors. It fails if the match or a
// warrior is not valid, or with the context's error once that is cancelled.
func (m Match) Run(ctx context.Context, warriors ...*redcode.Warrior) (Result, error) {
	s := simulators.Get().(*Simulator)
	defer simulators.Put(s)
	if err := s.prepare(m, warriors); err != nil {
		return Result{}, err
	}
	// A short match is over before another core could start on it.
	const stepsWorthSharing = 1 << 17
	alone := int64(stepsWorthSharing)
	if m.Jobs == 1 || s.readsPSpace {
		alone = math.MaxInt64
	}
	if err := s.playUntil(ctx, s.match.Rounds, alone); err != nil {
		return Result{}, err
	}
	if s.tally.rounds < s.match.Rounds {
		if err := s.share(ctx, warriors); err != nil {
			return Result{}, err
		}
	}
	return s.result(), nil
}

// share plays the remaining rounds on several cores. All placements come from
// s, in order, and a tally is the same whichever way it is split.
func (s *Simulator) share(ctx context.Context, warriors []*redcode.Warrior) error {
	const stepsPerTask = 1 << 16
	left, dealt := s.match.Rounds-s.tally.rounds, s.tally.rounds
	perTask := int(min(stepsPerTask*int64(s.tally.rounds)/s.tally.steps+1, 1024))
	if cores := pool.Workers(s.match.Jobs, left); s.engine.LikesBatches() {
		// Equal parts, of which each core gets the same number.
		parts := cores * ((left-1)/(cores*maxBatch) + 1)
		perTask = max(perTask, (left-1)/parts+1)
	}
	tasks := (left-1)/perTask + 1

	workers := []*Simulator{s}
	for len(workers) < pool.Workers(s.match.Jobs, tasks) {
		helper := simulators.Get().(*Simulator)
		defer simulators.Put(helper)
		helper.load(s.match, warriors)
		helper.outcomes = s.outcomes
		workers = append(workers, helper)
	}
	var dealing sync.Mutex
	err := pool.Each(ctx, len(workers), tasks, func(ctx context.Context, worker, _ int) error {
		w := workers[worker]
		dealing.Lock()
		from, count := dealt, min(perTask, s.match.Rounds-dealt)
		dealt += count
		err := w.deal(&s.placer, count)
		dealing.Unlock()
		if err != nil {
			return err
		}
		return w.playDealt(ctx, from)
	})
	for _, helper := range workers[1:] {
		s.tally.add(&helper.tally)
		helper.outcomes = nil
	}
	return err
}

// Resolved returns the match with its defaults filled in for a number of
// warriors, or why so many cannot play it.
func (m Match) Resolved(warriors int) (Match, error) {
	m.Rules = m.Rules.Resolved()
	if err := validateField(m.Rules, warriors); err != nil {
		return m, err
	}
	layout := m.layout(warriors)
	if err := layout.Validate(); err != nil {
		return m, err
	}
	if m.Permute && m.Rounds == 0 {
		m.Rounds = layout.Permutations()
	}
	m.Rounds = cmp.Or(m.Rounds, 1)
	limit := MaxRounds
	if m.Record {
		limit = MaxRecordedRounds
	}
	if m.Rounds < 0 || m.Rounds > limit {
		return m, fmt.Errorf("%d rounds is out of range: a match has 1 to %d", m.Rounds, limit)
	}
	return m, nil
}

func validateField(rules redcode.Rules, warriors int) error {
	if warriors < 1 || warriors > redcode.MaxWarriors {
		return fmt.Errorf("a battle takes 1 to %d warriors, not %d", redcode.MaxWarriors, warriors)
	}
	return rules.Validate()
}

func (m Match) layout(warriors int) topology.Layout {
	return topology.Layout{Shape: m.Rules.Shape(), Warriors: warriors, Distance: m.Rules.MinDistance, Permute: m.Permute}
}

func (m Match) series() topology.Series {
	if m.Series != nil {
		return *m.Series
	}
	return topology.Seeded(m.Seed)
}

// A Game is a match together with its warriors.
type Game struct {
	Match    Match
	Warriors []*redcode.Warrior
}

// A Runner plays batches of games, here or elsewhere. The results are in the
// order of the games, and are the same whichever runner plays them.
type Runner interface {
	RunAll(ctx context.Context, games []Game) ([]Result, error)
}

// Cores is the [Runner] that plays in this process, on at most so many cores, or all if it is 0.
type Cores int

// RunAll calls the function [RunAll].
func (jobs Cores) RunAll(ctx context.Context, games []Game) ([]Result, error) {
	return RunAll(ctx, games, int(jobs))
}

// RunAll plays many games on up to jobs cores, or all of them if jobs is 0,
// and returns the results in the same order. It ignores each match's own Jobs.
func RunAll(ctx context.Context, games []Game, jobs int) ([]Result, error) {
	results := make([]Result, len(games))
	workers := pool.Workers(jobs, len(games))
	err := pool.Each(ctx, workers, len(games), func(ctx context.Context, _, i int) (err error) {
		m := games[i].Match
		// Cores that would stand idle, for lack of games, help within them.
		if m.Jobs = 1; len(games) < 2*workers || workers == 1 {
			m.Jobs = jobs
		}
		if results[i], err = m.Run(ctx, games[i].Warriors...); err != nil && ctx.Err() == nil {
			return fmt.Errorf("game %d: %w", i, err)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}
