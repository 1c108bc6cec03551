package hill

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/mars/report"
	"github.com/redmars-go/redmars/redcode"
)

// A Benchmark is one warrior's results against a field.
type Benchmark struct {
	Seed    uint64 `json:"seed"`
	Rounds  int    `json:"rounds"` // against each opponent
	Partial bool   `json:"partial"`
	Total   Record `json:"total"`
	// Opponents is in the order that they were given. Unplayed ones have no rounds.
	Opponents []Matchup `json:"opponents"`
}

// A Matchup is the warrior's record against one opponent, under that opponent's name.
type Matchup struct {
	Record
	// Symptoms counts all ties, and the losses that were diagnosed.
	Symptoms map[report.Symptom]int `json:"symptoms"`
	// Examples has the first round with each symptom.
	Examples map[report.Symptom]int `json:"examples"`
}

// against is like resolved, for versions of a warrior that meet a field.
func (t Tournament) against(opponents []*redcode.Warrior, versions ...*redcode.Warrior) (Tournament, error) {
	t, err := t.resolved(2, versions...)
	if err == nil && len(opponents) == 0 {
		err = errors.New("a benchmark needs at least one opponent")
	}
	return t, cmp.Or(err, t.Match.Rules.ValidateWarriors(opponents...))
}

// Benchmark plays a warrior against each opponent. It replays the first few
// losses to each, up to diagnose, to find their symptoms; a replay takes about
// as long as ten rounds.
func (t Tournament) Benchmark(ctx context.Context, w *redcode.Warrior, opponents []*redcode.Warrior, diagnose int) (*Benchmark, error) {
	t, err := t.against(opponents, w)
	if err != nil {
		return nil, err
	}
	b := &Benchmark{Seed: t.Match.Seed, Rounds: t.Match.Rounds}
	for _, opponent := range opponents {
		b.Opponents = append(b.Opponents, Matchup{Record{Name: opponent.Name}, map[report.Symptom]int{}, map[report.Symptom]int{}})
	}
	var total tally
	err = t.play(ctx, len(opponents), func(i int) pairing { return pairing{w, opponents[i]} },
		func(ctx context.Context, i int, result mars.Result) (func(), error) {
			own := tallyOf(result, 0)
			matchup, err := t.diagnose(ctx, result, diagnose, w, opponents[i])
			matchup.Record = own.record(opponents[i].Name, 2, t.exhaustive(w, opponents[i]))
			return func() { b.Opponents[i] = matchup; total.add(&own) }, err
		})
	b.Partial = err != nil
	b.Total = total.record(w.Name, 2, !b.Partial && t.exhaustive(w) && t.exhaustive(opponents...))
	return b, err
}

func (t Tournament) diagnose(ctx context.Context, result mars.Result, losses int, warriors ...*redcode.Warrior) (Matchup, error) {
	m := Matchup{Symptoms: map[report.Symptom]int{}, Examples: map[report.Symptom]int{}}
	for i, outcome := range result.Outcomes {
		symptom := report.Tied
		switch {
		case !outcome.Survived(1), !outcome.Survived(0) && losses <= 0:
			continue
		case !outcome.Survived(0):
			r, err := report.Round(ctx, t.Match, i+1, report.Options{}, warriors...)
			if err != nil {
				return m, err
			}
			symptom, losses = r.Warriors[0].Symptom, losses-1
		}
		if m.Symptoms[symptom]++; m.Symptoms[symptom] == 1 {
			m.Examples[symptom] = i + 1
		}
	}
	return m, nil
}

// A Comparison is two versions of a warrior against the same field at the same placements.
type Comparison struct {
	Seed    uint64 `json:"seed"`
	Rounds  int    `json:"rounds"`
	Partial bool   `json:"partial"`
	// Total is over the opponents that both versions have played.
	Total     Change   `json:"total"`
	Opponents []Change `json:"opponents"`
}

// A Change is how much a new version gains on a baseline, in points per 100 rounds.
type Change struct {
	Name       string  `json:"name"`
	Rounds     int     `json:"rounds"` // that each version played; 0 if the run was cut short before
	Baseline   float64 `json:"baseline"`
	Score      float64 `json:"score"`
	Difference float64 `json:"difference"`
	Margin     float64 `json:"margin"` // of the difference, with 95% confidence
	// Real is set if the difference is larger than its margin.
	Real bool `json:"real"`
}

// Played reports whether both versions have played any rounds.
func (c Change) Played() bool { return c.Rounds > 0 }

// Compare plays a warrior and its baseline against each opponent. Rounds are
// compared in pairs, which finds smaller differences than two benchmarks would.
func (t Tournament) Compare(ctx context.Context, w, baseline *redcode.Warrior, opponents []*redcode.Warrior) (*Comparison, error) {
	t, err := t.against(opponents, w, baseline)
	if err != nil {
		return nil, err
	}
	tallies := make([]*tally, 2*len(opponents))
	err = t.play(ctx, len(tallies), func(i int) pairing { return pairing{pairing{w, baseline}[i%2], opponents[i/2]} },
		func(_ context.Context, i int, result mars.Result) (func(), error) {
			return func() { tallies[i] = new(tallyOf(result, 0)) }, nil
		})
	c := &Comparison{Seed: t.Match.Seed, Rounds: t.Match.Rounds, Partial: err != nil, Opponents: make([]Change, len(opponents))}
	var after, before tally
	for i, opponent := range opponents {
		c.Opponents[i].Name = opponent.Name
		if tallies[2*i] != nil && tallies[2*i+1] != nil {
			c.Opponents[i] = changeOf(opponent.Name, tallies[2*i], tallies[2*i+1], t.exhaustive(w, baseline, opponent))
			after.add(tallies[2*i])
			before.add(tallies[2*i+1])
		}
	}
	c.Total = changeOf(w.Name, &after, &before, !c.Partial && t.exhaustive(w, baseline) && t.exhaustive(opponents...))
	return c, err
}

func changeOf(name string, after, before *tally, exhaustive bool) Change {
	span, gain := mars.Points(2, 1), *after
	for i := range gain.points {
		gain.points[i] -= before.points[i]
	}
	c := Change{Name: name, Rounds: after.wins + after.losses + after.ties}
	c.Score, _ = after.estimate(span, true)
	c.Baseline, _ = before.estimate(span, true)
	c.Difference, c.Margin = gain.estimate(span, exhaustive)
	c.Real = math.Abs(c.Difference) > c.Margin
	return c
}
