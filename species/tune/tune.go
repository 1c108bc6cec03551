// Package tune searches for better values of a warrior's constants, in any language.
//
// Candidates are small changes to the leaders. They race at shared placements,
// so that poor ones cost few rounds. The best are replayed at new placements,
// and the winner then meets the original at yet others, where luck has not
// helped to choose it. The same seed and number of evaluations give the same
// result, whatever plays the games and on however many cores.
package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/redmars-go/redmars/gen/load"
	"github.com/redmars-go/redmars/internal/pool"
	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
)

const (
	brood   = 32 // candidates in one race
	leaders = 5
	// patience is how many proposals in a row may be refused or known before the space counts as exhausted.
	patience = 40 * brood
)

// A Tuner says how to search.
type Tuner struct {
	// Loader holds the rules. The constants that it sets stay fixed, unless Vary names them.
	Loader    load.Loader
	Opponents []*redcode.Warrior
	// Vary is what to search. If it is empty, that is what the source's SPACE
	// comment declares or, without one, every constant that is a plain whole number.
	Vary []Range
	Seed uint64
	// Rounds is as in [Field].
	Rounds int
	// Evaluations and Time end the search, whichever comes first; the recheck
	// follows. If both are 0, it ends after 500 evaluations.
	Evaluations int64
	Time        time.Duration
	// Runner plays the games; nil means this process, on Jobs cores.
	Runner mars.Runner
	// Jobs is the most cores to use here; 0 means all.
	Jobs int
	// Progress, if not nil, hears after each race what part of the budget is spent.
	Progress func(spent float64)
}

// A Result is the outcome of a search.
type Result struct {
	Seed      uint64     `json:"seed"`
	Constants []Constant `json:"constants"`
	// Evaluations counts the candidates that played, and Rejected those that did not load.
	Evaluations int64 `json:"evaluations"`
	Rejected    int64 `json:"rejected"`
	// Verdict compares the best candidate with the original. If the result is
	// partial, it has the scores from the race, and is never real.
	Verdict Verdict `json:"verdict"`
	Partial bool    `json:"partial"`
	// Warrior is the best candidate, which may be the original.
	Warrior *redcode.Warrior `json:"-"`
}

// Changes returns the values in which the best candidate differs from the original, for Assembler.Set or [Rewrite].
func (r *Result) Changes() map[string]string {
	changes := map[string]string{}
	for _, c := range r.Constants {
		if c.After != c.Before {
			changes[c.Name] = c.After
		}
	}
	return changes
}

type candidate struct {
	values  []string
	warrior *redcode.Warrior
	score
}

type search struct {
	Tuner
	source    load.Source
	field     Field
	constants []Constant
	random    *rand.Rand
	raceSeed  uint64
	start     time.Time

	original              *candidate
	leaders               []*candidate // best first
	tried, codes          map[string]bool
	steps                 map[int][]Step
	evaluations, rejected int64
}

// Run searches the constants of a source. If the context is cancelled once the
// source has loaded, it returns that error together with the best so far, marked as partial.
func (t Tuner) Run(ctx context.Context, source load.Source) (*Result, error) {
	s, err := t.newSearch(ctx, source)
	if err != nil {
		return nil, err
	}
	finalSeed, verdictSeed := s.random.Uint64(), s.random.Uint64()
	err = s.explore(ctx)
	best := s.leaders[0]
	verdict := Verdict{Baseline: s.original.points, Score: best.points, Gain: best.points - s.original.points}
	if err == nil {
		var winner *candidate
		var checked Verdict
		if winner, err = s.final(ctx, finalSeed); err == nil {
			checked, err = s.field.Compare(ctx, winner.warrior, s.original.warrior, verdictSeed)
		}
		if err == nil {
			best, verdict = winner, checked
		}
	}
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	s.dropIdleChanges(context.WithoutCancel(ctx), best)
	for i, value := range best.values {
		s.constants[i].After = value
	}
	return &Result{t.Seed, s.constants, s.evaluations, s.rejected, verdict, err != nil, best.warrior}, err
}

func (t Tuner) newSearch(ctx context.Context, source load.Source) (*search, error) {
	if t.Evaluations < 0 || t.Time < 0 {
		return nil, errors.New("the budget is negative")
	} else if t.Evaluations == 0 && t.Time == 0 {
		t.Evaluations = 500
	}
	if t.Runner == nil {
		t.Runner = mars.Cores(t.Jobs)
	}
	t.Loader.Console = nil
	s := &search{Tuner: t, source: source, start: time.Now(), random: rand.New(rand.NewPCG(t.Seed, 1)),
		field: Field{t.Loader.Assembler.Rules.Resolved(), t.Opponents, t.Rounds, t.Runner},
		tried: map[string]bool{}, steps: map[int][]Step{}}
	if err := s.field.check(); err != nil {
		return nil, err
	}
	w, err := t.Loader.Load(ctx, source)
	if err != nil {
		return nil, err
	}
	if s.constants, err = constants(ctx, t.Loader, source, w, t.Vary); err != nil {
		return nil, err
	}
	s.original = &candidate{warrior: w}
	for _, c := range s.constants {
		s.original.values = append(s.original.values, c.Before)
	}
	s.raceSeed, s.leaders, s.codes = s.random.Uint64(), []*candidate{s.original}, map[string]bool{codeOf(w): true}
	return s, nil
}

func (s *search) spent() (part float64) {
	if s.Evaluations > 0 {
		part = float64(s.evaluations) / float64(s.Evaluations)
	}
	if s.Time > 0 {
		part = max(part, float64(time.Since(s.start))/float64(s.Time))
	}
	return min(part, 1)
}

func (s *search) explore(ctx context.Context) error {
	if _, err := s.race(ctx, []*candidate{s.original}); err != nil {
		return err
	}
	for s.spent() < 1 {
		entrants, err := s.breed(ctx)
		if err != nil || len(entrants) == 0 {
			return err
		}
		finishers, err := s.race(ctx, entrants)
		if err != nil {
			return err
		}
		s.evaluations += int64(len(entrants))
		s.leaders = append(s.leaders, finishers...)
		slices.SortStableFunc(s.leaders, byPoints)
		s.leaders = s.leaders[:min(len(s.leaders), leaders)]
		if s.Progress != nil {
			s.Progress(s.spent())
		}
	}
	return nil
}

// breed returns candidates that load, and whose code has not played before.
func (s *search) breed(ctx context.Context) (entrants []*candidate, err error) {
	want := brood
	if s.Evaluations > 0 {
		want = int(min(brood, s.Evaluations-s.evaluations))
	}
	for failures := 0; len(entrants) < want && failures < patience && s.spent() < 1; {
		var batch []*candidate
		for range want - len(entrants) {
			values := s.propose(failures)
			if key := fmt.Sprintf("%q", values); !s.tried[key] {
				s.tried[key] = true
				batch = append(batch, &candidate{values: values})
			}
			failures++
		}
		err := pool.Each(ctx, pool.Workers(s.Jobs, len(batch)), len(batch), func(ctx context.Context, _, i int) error {
			batch[i].warrior = s.load(ctx, batch[i].values)
			return ctx.Err()
		})
		if err != nil {
			return nil, err
		}
		for _, c := range batch {
			if c.warrior == nil {
				s.rejected++
			} else if code := codeOf(c.warrior); !s.codes[code] {
				s.codes[code], entrants, failures = true, append(entrants, c), 0
			}
		}
	}
	return entrants, nil
}

// load returns the warrior with some values, or nil if it refuses them.
func (s *search) load(ctx context.Context, values []string) *redcode.Warrior {
	set := map[string]string{}
	for i, c := range s.constants {
		if values[i] != c.Before {
			set[c.Name] = values[i]
		}
	}
	w, err := with(s.Loader, set).Load(ctx, s.source)
	if err != nil || w.Validate(s.field.Rules) != nil {
		return nil
	}
	return w
}

// race plays heats, after each of which a third go on to three times the
// rounds. It returns those that played all. Every race has the same placements.
func (s *search) race(ctx context.Context, entrants []*candidate) ([]*candidate, error) {
	played := 0
	for heat, share := range []int{1, 2, 6, 18} {
		if heat > 0 {
			if slices.SortStableFunc(entrants, byPoints); heat == 1 { // too few rounds for points to tell
				slices.SortStableFunc(entrants, func(a, b *candidate) int { return cmp.Compare(b.smooth, a.smooth) })
			}
			entrants = entrants[:min(len(entrants), max((len(entrants)+2)/3, 2))]
		}
		scores, err := s.field.play(ctx, warriorsOf(entrants), 1, s.field.rounds()/3*share/9, s.raceSeed+uint64(heat))
		if err != nil {
			return nil, err
		}
		for i, c := range entrants {
			mean := func(old, new float64) float64 {
				return (float64(old*float64(played)) + float64(new*float64(share))) / float64(played+share)
			}
			c.score = score{mean(c.points, scores[i][0].points), mean(c.smooth, scores[i][0].smooth)}
		}
		played += share
	}
	return entrants, nil
}

// final returns the challenger that does best at new placements, or the original if there is none.
func (s *search) final(ctx context.Context, seed uint64) (*candidate, error) {
	var finalists []*candidate
	for _, c := range s.leaders {
		if c != s.original {
			finalists = append(finalists, &candidate{values: c.values, warrior: c.warrior})
		}
	}
	if len(finalists) == 0 {
		return s.original, nil
	}
	scores, err := s.field.play(ctx, warriorsOf(finalists), 1, s.field.rounds(), seed)
	if err != nil {
		return nil, err
	}
	for i, c := range finalists {
		c.score = scores[i][0]
	}
	return slices.MinFunc(finalists, byPoints), nil
}

// dropIdleChanges restores the constants whose new values make no difference to the code.
func (s *search) dropIdleChanges(ctx context.Context, c *candidate) {
	for i, constant := range s.constants {
		if c.values[i] == constant.Before {
			continue
		}
		values := slices.Clone(c.values)
		values[i] = constant.Before
		if w := s.load(ctx, values); w != nil && codeOf(w) == codeOf(c.warrior) {
			c.values, c.warrior = values, w
		}
	}
}

func byPoints(a, b *candidate) int {
	return cmp.Or(cmp.Compare(b.points, a.points), cmp.Compare(b.smooth, a.smooth))
}

func warriorsOf(candidates []*candidate) []*redcode.Warrior {
	warriors := make([]*redcode.Warrior, len(candidates))
	for i, c := range candidates {
		warriors[i] = c.warrior
	}
	return warriors
}
