package evolve

import (
	"context"
	"slices"

	"github.com/redmars-go/redmars/mars"
)

// A lap is one game against each opponent, at placements of its own. A member holds its place
// partly by luck at those placements, and the longer a run goes, the more such luck keeps out
// children that are truly a little better. So a run adds laps as it goes, and the luck thins out.

// lapsWanted returns how many laps an evaluation should have by now.
func (r *Run) lapsWanted() int {
	const (
		firstRounds = 2400   // of a whole evaluation: a standard error of 2.5 points
		mostRounds  = 32_000 // and of 0.7
		thrift      = 200    // rounds that the run plays for each that it adds to an evaluation
		mostLaps    = 32
	)
	if r.exact {
		return 1
	}
	rounds := min(firstRounds+r.rounds/thrift, mostRounds)
	return int(min(max(rounds/int64(len(r.field))/int64(r.settings.Rounds), 1), mostLaps))
}

// addLaps has the members play the laps that have become due.
func (r *Run) addLaps(ctx context.Context) error {
	for len(r.members) > 0 && r.laps < r.lapsWanted() {
		var games []mars.Game
		for _, m := range r.members {
			for opponent := range r.everyone() {
				games = append(games, r.game(m, leg{r.laps, opponent}))
			}
		}
		scores, err := r.play(ctx, games)
		if err != nil {
			return err
		}
		for i, lap := range slices.Collect(slices.Chunk(scores, r.everyone())) {
			r.members[i] = r.members[i].rescored(append(slices.Clone(r.members[i].laps), lap))
		}
		r.laps++
		r.sort()
		for i := range r.islands {
			if members := r.islanders(i); len(members) > 0 { // a record that was luck would hide real gains
				r.islands[i].Best = min(r.islands[i].Best, mean(members[0].Scores[:len(r.field)]))
			}
		}
	}
	return nil
}

// A leg is one game of an evaluation.
type leg struct{ lap, opponent int }

// everyone counts the opponents: the field and the champions.
func (r *Run) everyone() int { return len(r.field) + len(r.champions) }

// rescored returns a copy with other scores, by lap and opponent. The state before this generation keeps the old ones.
func (m Individual) rescored(laps [][]float64) *Individual {
	m.laps, m.Scores = laps, make([]float64, len(laps[0]))
	for opponent := range m.Scores {
		for _, lap := range laps {
			m.Scores[opponent] += lap[opponent]
		}
		m.Scores[opponent] /= float64(len(laps))
	}
	m.Fitness = mean(m.Scores)
	return &m
}
