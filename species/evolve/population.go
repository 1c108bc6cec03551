package evolve

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
)

// An island is how one of the separate populations is getting on.
type island struct {
	Founded  int64   `json:"founded"`  // the generation
	Improved int64   `json:"improved"` // the generation when Best last rose
	Best     float64 `json:"best"`     // its best score against the field
}

// resettle empties the islands that have stopped improving. A small, greedy
// population soon finds the best that its first ideas allow, and many fresh
// starts find better warriors than one long one.
func (r *Run) resettle() {
	const leastPatience = 2000 // children of one island
	patience := int64(leastPatience * r.settings.Islands / r.settings.Brood)
	for i := range r.islands {
		is, members := &r.islands[i], r.islanders(i)
		if len(members) == 0 {
			continue
		}
		if best := mean(members[0].Scores[:len(r.field)]); best > is.Best+worthwhile {
			is.Best, is.Improved = best, r.generation
		}
		if members[0] != r.members[0] && r.generation-is.Improved > max(patience, is.Improved-is.Founded) {
			*is = island{Founded: r.generation, Improved: r.generation}
			r.members = slices.DeleteFunc(r.members, func(m *Individual) bool { return m.island == i })
		}
	}
}

// islanders returns the members of an island, best first.
func (r *Run) islanders(island int) []*Individual {
	members := make([]*Individual, 0, min(r.settings.IslandSize, len(r.members)))
	for _, m := range r.members {
		if m.island == island {
			members = append(members, m)
		}
	}
	return members
}

// rival returns the member that a newcomer has to beat, or nil if there is room for it.
func (r *Run) rival(newcomer *Individual) *Individual {
	members := r.islanders(newcomer.island)
	if i := slices.IndexFunc(members, func(m *Individual) bool { return m.niche == newcomer.niche }); i >= 0 {
		return members[i]
	}
	if len(members) < r.settings.IslandSize {
		return nil
	}
	return members[len(members)-1]
}

// bar returns the fitness that a newcomer has to pass.
func (r *Run) bar(newcomer *Individual) float64 {
	if rival := r.rival(newcomer); rival != nil {
		return rival.Fitness
	}
	return -1
}

func (r *Run) admit(newcomer *Individual) {
	rival := r.rival(newcomer)
	if rival != nil && newcomer.Fitness <= rival.Fitness {
		return
	}
	if newcomer.Redcode == "" {
		newcomer.Redcode = readable(newcomer.Warrior, r.settings.Rules)
	}
	r.members = append(slices.DeleteFunc(r.members, func(m *Individual) bool { return m == rival }), newcomer)
	r.sort()
}

func (r *Run) sort() {
	slices.SortFunc(r.members, func(a, b *Individual) int {
		return cmp.Or(cmp.Compare(b.Fitness, a.Fitness), cmp.Compare(a.Born, b.Born))
	})
}

// parents chooses whom to breed from. A nil parent asks for a fresh start.
func (r *Run) parents(random *rand.Rand, island int) (parent, mate *Individual) {
	const (
		strangers = 50 // one child in this many has no parent
		visitors  = 10 // one mate in this many comes from any island
	)
	members := r.islanders(island)
	if len(members) == 0 || random.IntN(strangers) == 0 {
		return nil, nil
	}
	parent = r.choose(random, members)
	if random.IntN(visitors) == 0 {
		members = r.members
	}
	return parent, members[random.IntN(len(members))]
}

func (r *Run) choose(random *rand.Rand, members []*Individual) *Individual {
	switch n := len(members); {
	case r.settings.Lexicase:
		return lexicase(random, members)
	case r.settings.Algorithm == MAPElites:
		return members[random.IntN(n)]
	default:
		return members[min(random.IntN(n), random.IntN(n), random.IntN(n))] // the best of three
	}
}

// lexicase keeps those near the best against one opponent after another. Near
// is within the median absolute deviation of the scores against that opponent.
func lexicase(random *rand.Rand, members []*Individual) *Individual {
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	left, scores := slices.Clone(members), make([]float64, len(members))
	for _, opponent := range random.Perm(len(members[0].Scores)) {
		if len(left) == 1 {
			break
		}
		for i, m := range members {
			scores[i] = m.Scores[opponent]
		}
		middle := median(scores)
		for i := range scores {
			scores[i] = math.Abs(scores[i] - middle)
		}
		best := slices.MaxFunc(left, func(a, b *Individual) int { return cmp.Compare(a.Scores[opponent], b.Scores[opponent]) })
		least := best.Scores[opponent] - median(scores)
		left = slices.DeleteFunc(left, func(m *Individual) bool { return m.Scores[opponent] < least })
	}
	return left[random.IntN(len(left))]
}

// opponent returns whom a leg is played against, and the seed of its placements.
// Each has its own, so that a warrior cannot fit itself to a few positions.
func (r *Run) opponent(l leg) (*redcode.Warrior, uint64) {
	const lapBit = 48 // above any count of opponents or evaluations
	if l.opponent < len(r.field) {
		return r.field[l.opponent], r.random(forOpponent, int64(l.lap)<<lapBit+int64(l.opponent)).Uint64()
	}
	champion := r.champions[l.opponent-len(r.field)]
	return champion.Warrior, r.random(forOpponent, int64(l.lap)<<lapBit-champion.Born).Uint64()
}

// crown lets the best member join the opponents every so often, in place of
// the oldest champion. The others then have to keep up with it: the Red Queen's race.
func (r *Run) crown(ctx context.Context) error {
	const generationsPerReign = 100
	if r.settings.Champions < 0 || r.generation%generationsPerReign != 0 || len(r.members) == 0 ||
		slices.ContainsFunc(r.champions, func(c *Individual) bool { return c.Born == r.members[0].Born }) {
		return nil
	}
	retiring := max(len(r.champions)+1-r.settings.Champions, 0)
	r.champions = append(slices.Clone(r.champions[retiring:]), r.members[0])
	var games []mars.Game
	for _, m := range r.members {
		for lap := range r.laps {
			games = append(games, r.game(m, leg{lap, r.everyone() - 1}))
		}
	}
	scores, err := r.play(ctx, games)
	if err != nil {
		return err
	}
	for i, m := range r.members {
		laps := make([][]float64, r.laps)
		for lap, old := range m.laps {
			laps[lap] = slices.Concat(old[:len(r.field)], old[len(r.field)+retiring:], []float64{scores[i*r.laps+lap]})
		}
		r.members[i] = m.rescored(laps)
	}
	r.sort()
	return nil
}
