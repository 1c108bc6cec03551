package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
)

// Threshold is how many standard errors a gain must exceed to count as real.
const Threshold = 2.5

// A Field is the opponents that versions of a warrior are measured against.
type Field struct {
	Rules     redcode.Rules
	Opponents []*redcode.Warrior
	// Rounds is how many a candidate plays against each opponent if it goes all
	// the way through the race. 0 means enough for about 2,000 against the field.
	Rounds int
	// Runner plays the games; nil means this process, on all cores.
	Runner mars.Runner
}

// A Verdict compares a warrior with a baseline, in points per 100 rounds.
type Verdict struct {
	Baseline      float64 `json:"baseline"`
	Score         float64 `json:"score"`
	Gain          float64 `json:"gain"`
	StandardError float64 `json:"standardError"` // of the gain
	// Real is set if the gain is more than [Threshold] standard errors.
	Real bool `json:"real"`
}

// Compare plays a warrior and a baseline at the same placements, for about four times the field's rounds.
// It is stricter than the Compare of package hill, and asks only about a gain, since a search offers many candidates.
func (f Field) Compare(ctx context.Context, w, baseline *redcode.Warrior, seed uint64) (Verdict, error) {
	// Rounds of one match can depend on each other through P-space, so the error comes from separate matches.
	const batches = 32
	if err := f.check(); err != nil {
		return Verdict{}, err
	} else if w == nil || baseline == nil {
		return Verdict{}, errors.New("a warrior to compare is nil")
	}
	scores, err := f.play(ctx, []*redcode.Warrior{w, baseline}, batches, f.rounds()/(batches/4), seed)
	if err != nil {
		return Verdict{}, err
	}
	var v Verdict
	for i := range batches {
		v.Score += scores[0][i].points / batches
		v.Baseline += scores[1][i].points / batches
	}
	v.Gain = v.Score - v.Baseline
	squares := 0.0
	for i := range batches {
		deviation := scores[0][i].points - scores[1][i].points - v.Gain
		squares += float64(deviation * deviation) // the conversion keeps platforms from fusing operations
	}
	v.StandardError = math.Sqrt(squares / (batches - 1) / batches)
	v.Real = v.Gain > Threshold*v.StandardError
	return v, nil
}

func (f Field) check() error {
	if len(f.Opponents) == 0 {
		return errors.New("there are no opponents")
	} else if slices.Contains(f.Opponents, nil) {
		return errors.New("an opponent is nil")
	} else if f.Rounds < 0 {
		return errors.New("the number of rounds is negative")
	}
	return nil
}

func (f Field) rounds() int { return cmp.Or(f.Rounds, max(2000/len(f.Opponents), 16)) }

// A score is a mean over the opponents, in points per 100 rounds.
type score struct{ points, smooth float64 }

// play returns each warrior's score in each batch, where a batch is a match
// with every opponent. All the warriors get the same placements.
func (f Field) play(ctx context.Context, warriors []*redcode.Warrior, batches, rounds int, seed uint64) ([][]score, error) {
	const roundsToLearn = 50
	rounds = max(rounds+rounds%2, 2) // each side moves first as often
	games := make([]mars.Game, 0, len(warriors)*batches*len(f.Opponents))
	for _, w := range warriors {
		seeds := rand.NewPCG(seed, 0)
		for range batches {
			for _, opponent := range f.Opponents {
				match := mars.Match{Rules: f.Rules, Rounds: rounds, Seed: seeds.Uint64()}
				if usesPSpace(w) || usesPSpace(opponent) {
					match.Rounds = max(rounds, min(f.rounds(), roundsToLearn))
				}
				games = append(games, mars.Game{Match: match, Warriors: []*redcode.Warrior{w, opponent}})
			}
		}
	}
	runner := f.Runner
	if runner == nil {
		runner = mars.Cores(0)
	}
	results, err := runner.RunAll(ctx, games)
	if err != nil {
		return nil, err
	} else if len(results) != len(games) {
		return nil, fmt.Errorf("the runner returned %d results for %d games", len(results), len(games))
	}
	scores := make([]score, len(warriors)*batches)
	for i, result := range results {
		s, played := &scores[i/len(f.Opponents)], float64(result.Rounds)*float64(len(f.Opponents))
		s.points += 100 * float64(result.Warriors[0].Score) / played
		s.smooth += 100 * result.Warriors[0].Smooth / played
	}
	return slices.Collect(slices.Chunk(scores, batches)), nil
}

func usesPSpace(w *redcode.Warrior) bool {
	return slices.ContainsFunc(w.Code, redcode.Instruction.UsesPSpace)
}
