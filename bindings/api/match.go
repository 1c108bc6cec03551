package api

import (
	"context"
	"errors"
	"fmt"

	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
)

// PlayOptions decide the rounds of a match.
type PlayOptions struct {
	Rules   *redcode.Rules `json:"rules"`   // by default, those that the warriors were assembled for
	Seed    uint64         `json:"seed"`    // decides the placements; 0 is a seed like any other
	Permute bool           `json:"permute"` // play every placement of a duel, in both orders
}

// MatchOptions are the settings of a match.
type MatchOptions struct {
	Rounds int `json:"rounds"` // by default one or, when permuting, one for every placement
	PlayOptions
	Jobs int `json:"jobs"` // the most cores to use; all by default
}

func (o PlayOptions) game(warriors []*Warrior, rounds int) (mars.Game, error) {
	game := mars.Game{Match: mars.Match{Rounds: rounds, Seed: o.Seed, Permute: o.Permute}, Warriors: make([]*redcode.Warrior, len(warriors))}
	for i, w := range warriors {
		if w == nil {
			return game, errors.New("a warrior is nil")
		} else if o.Rules == nil && w.rules != warriors[0].rules {
			return game, fmt.Errorf("%q and %q were assembled for different rules: say which apply", warriors[0].Name(), w.Name())
		}
		game.Warriors[i], game.Match.Rules = w.program, w.rules
	}
	if o.Rules != nil {
		game.Match.Rules = *o.Rules
	}
	return game, nil
}

// Match plays rounds between 1 to 36 warriors. A seed gives the same result on every machine.
func Match(ctx context.Context, warriors []*Warrior, options MatchOptions) (mars.Result, error) {
	game, err := options.game(warriors, options.Rounds)
	if err != nil {
		return mars.Result{}, err
	}
	game.Match.Jobs = options.Jobs
	return game.Match.Run(ctx, game.Warriors...)
}

// A BatchResult holds the scores of many matches in columns, which cost little to pass on.
type BatchResult struct {
	Warriors []Scores `json:"warriors"` // for the first warrior of every game, for the second, and so on
}

// Scores have one entry for each game of a batch, in order.
type Scores struct {
	Wins   []int `json:"wins"`   // rounds that it alone survived
	Losses []int `json:"losses"` // rounds that it did not survive
	Ties   []int `json:"ties"`   // rounds that others survived too
	Score  []int `json:"score"`  // in a duel, 3 for each win and 1 for each tie
}

// Batch plays one match for each game, on all cores. A game is a list of
// warriors, and all games have equally many.
//
//bindings:local
func Batch(ctx context.Context, games [][]*Warrior, options MatchOptions) (batch BatchResult, err error) {
	list := make([]mars.Game, len(games))
	for i, warriors := range games {
		if len(warriors) != len(games[0]) {
			return batch, fmt.Errorf("game %d has %d warriors, and game 0 has %d", i, len(warriors), len(games[0]))
		} else if list[i], err = options.game(warriors, options.Rounds); err != nil {
			return batch, fmt.Errorf("game %d: %w", i, err)
		}
	}
	results, err := mars.RunAll(ctx, list, options.Jobs)
	if err != nil || len(results) == 0 {
		return batch, err
	}
	for seat := range games[0] {
		n := len(results)
		scores := Scores{make([]int, n), make([]int, n), make([]int, n), make([]int, n)}
		for i := range results {
			s := &results[i].Warriors[seat]
			scores.Wins[i], scores.Losses[i], scores.Ties[i], scores.Score[i] = s.Wins, s.Losses, s.Ties, s.Score
		}
		batch.Warriors = append(batch.Warriors, scores)
	}
	return batch, nil
}
