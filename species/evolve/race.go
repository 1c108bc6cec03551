package evolve

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/species"
)

// A contender is a child in a race.
type contender struct {
	*Individual
	parent *Individual // or nil
	bar    float64     // the fitness that it has to pass
	played []float64   // its scores so far, in the race's order
}

// The race is harsh: losing a good child now and then costs less than playing out many poor ones.
const (
	// caution is how many standard errors below its bar a child must seem to be before it is dropped.
	caution = 0.5
	// worthwhile is the least gain, in points, that is worth the rest of a race.
	worthwhile = 0.8
	// luck is the allowance, in points, for the few rounds of the first glance.
	luck = 3
)

// hopeless reports whether a child's scores in some of all the legs put its bar out of reach.
//
// It looks at how the child differs from its parent, whose scores are all known:
// that cancels most of the difference between easy and hard opponents.
func (c *contender) hopeless(legs []leg, scores []float64, all int) bool {
	var sum, squares, base float64
	for i, l := range legs {
		difference := scores[i]
		if c.parent != nil {
			difference, base = difference-c.parent.laps[l.lap][l.opponent], c.parent.Fitness
		}
		sum, squares = sum+difference, squares+float64(difference*difference) // the conversions keep platforms from fusing operations
	}
	n := float64(len(legs))
	variance := max(squares-float64(sum*sum)/n, 0) / max(n-1, 1)
	unseen := 1 - n/float64(all)
	return base+sum/n+float64(caution*math.Sqrt(variance/n*unseen)) <= c.bar+worthwhile
}

// deals reports whether placements are dealt without repeats. That is the more
// even, but shuffling a large core's placements would cost more than the rounds.
func deals(rules redcode.Rules) bool { return rules.CoreSize <= 1000 && !rules.IsTorus() }

func (r *Run) game(player *Individual, l leg) mars.Game {
	other, seed := r.opponent(l)
	match := mars.Match{Rules: r.settings.Rules, Rounds: r.settings.Rounds, Seed: seed, Permute: deals(r.settings.Rules)}
	return mars.Game{Match: match, Warriors: []*redcode.Warrior{player.Warrior, other}}
}

// play returns the first warrior's points per 100 rounds in each game.
func (r *Run) play(ctx context.Context, games []mars.Game) ([]float64, error) {
	results, err := r.runner().RunAll(ctx, games)
	if err != nil {
		return nil, err
	}
	scores := make([]float64, len(results))
	for i, result := range results {
		// A little credit for lasting longer gives a slope to warriors that lose every round.
		const creditForLasting = 0.1
		score := result.Warriors[0]
		scores[i] = 100 * (float64(score.Score) + float64(creditForLasting*(score.Smooth-float64(score.Score)))) / float64(result.Rounds)
		r.rounds += int64(result.Rounds)
	}
	return scores, nil
}

// heat plays each contender in some legs, and returns each one's scores.
func (r *Run) heat(ctx context.Context, contenders []*contender, legs []leg, adjust func(*mars.Match)) ([][]float64, error) {
	games := make([]mars.Game, 0, len(contenders)*len(legs))
	for _, c := range contenders {
		for _, l := range legs {
			games = append(games, r.game(c.Individual, l))
			adjust(&games[len(games)-1].Match)
		}
	}
	scores, err := r.play(ctx, games)
	return slices.Collect(slices.Chunk(scores, len(legs))), err
}

// race returns the contenders that reach the end of the last lap, with their scores.
// They meet the opponents in a new order each generation, in heats that double.
func (r *Run) race(ctx context.Context, contenders []*contender) ([]*contender, error) {
	const firstHeat, glanceRounds = 6, 24
	var order []leg
	opponents := r.random(forRace, r.generation).Perm(r.everyone())
	first := int(uint64(r.generation) % uint64(r.laps)) // in turn, so that no lap's luck decides every early heat
	for lap := range r.laps {
		for _, opponent := range opponents {
			order = append(order, leg{(first + lap) % r.laps, opponent})
		}
	}
	all := len(order)
	keep := func(scores [][]float64, drop func(c *contender, scores []float64) bool) {
		var left []*contender
		for i, c := range contenders {
			if !drop(c, scores[i]) {
				left = append(left, c)
			}
		}
		contenders = left
	}

	// Most children are plainly broken, which a few rounds show. These rounds are not kept.
	if r.settings.Rounds >= 3*glanceRounds {
		glanced := order[all-min(firstHeat, len(opponents)):]
		scores, err := r.heat(ctx, contenders, glanced, func(m *mars.Match) { m.Rounds, m.Permute, m.Seed = glanceRounds, false, m.Seed+uint64(r.generation) })
		if err != nil {
			return nil, err
		}
		keep(scores, func(c *contender, scores []float64) bool {
			return (&contender{parent: c.parent, bar: c.bar - luck}).hopeless(glanced, scores, math.MaxInt32)
		})
	}

	for from, to := 0, min(firstHeat/2, all); from < all && len(contenders) > 0; from, to = to, min(2*to, all) {
		scores, err := r.heat(ctx, contenders, order[from:to], func(*mars.Match) {})
		if err != nil {
			return nil, err
		}
		keep(scores, func(c *contender, scores []float64) bool {
			c.played = append(c.played, scores...)
			return to < all && c.hopeless(order[:to], c.played, all)
		})
	}
	for _, c := range contenders {
		laps := slices.Collect(slices.Chunk(make([]float64, all), len(opponents)))
		for i, l := range order {
			laps[l.lap][l.opponent] = c.played[i]
		}
		c.Individual = c.rescored(laps)
	}
	return contenders, nil
}

// A Finalist is one of the best members, scored afresh.
type Finalist struct {
	*Individual
	// Score is in points per 100 rounds against the field, at placements that played no part in its breeding.
	Score float64
}

// Finalists replays the best n members against the field at new placements,
// where luck has not helped to choose them, and returns them best first. It leaves the run as it is.
func (r *Run) Finalists(ctx context.Context, n int) ([]Finalist, error) {
	if len(r.members) == 0 {
		return nil, errors.New("no valid warrior has been bred yet")
	}
	finalists := make([]Finalist, min(max(n, 1), len(r.members)))
	var games []mars.Game
	for i := range finalists {
		member := *r.members[i]
		finalists[i].Individual = &member
		var err error
		if member.Profile, err = species.Measure(ctx, member.Warrior, r.settings.Rules); err != nil {
			return nil, err
		}
		for opponent := range r.field {
			game := r.game(&member, leg{opponent: opponent})
			game.Match.Rounds, game.Match.Seed = max(r.laps, 2)*game.Match.Rounds, r.random(forFinal, int64(opponent)).Uint64()
			games = append(games, game)
		}
	}
	results, err := r.runner().RunAll(ctx, games)
	if err != nil {
		return nil, err
	}
	for i, result := range results {
		finalists[i/len(r.field)].Score += 100 * float64(result.Warriors[0].Score) / float64(result.Rounds) / float64(len(r.field))
	}
	slices.SortStableFunc(finalists, func(a, b Finalist) int { return cmp.Compare(b.Score, a.Score) })
	return finalists, nil
}
