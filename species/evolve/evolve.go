// Package evolve breeds warriors against a field of opponents.
//
// A run goes in generations. A [Mutator] makes children of the population's
// members; the children race, so that poor ones cost few rounds; and those that
// beat the holder of their niche take its place. The same settings and number of
// evaluations give the same result, whatever plays the games and on however many cores.
package evolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/redmars-go/redmars/internal/pool"
	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/species"
)

// An Algorithm says what a niche is, and which members breed.
type Algorithm string

// The algorithms.
const (
	// Population keeps islands of the best warriors, no two with the same opcodes, and breeds the
	// better ones more. An island that has stopped improving starts again from nothing, unless it leads.
	Population Algorithm = "population"
	// MAPElites keeps the best warrior of each square of the species map, and breeds them all alike.
	MAPElites Algorithm = "map-elites"
)

// Limits on settings, far above what is useful.
const (
	maxIslands    = 256
	maxIslandSize = 1024
	maxBrood      = 4096
	maxOpponents  = 10_000
)

// Settings decide the course of a run. Zero fields take their defaults.
type Settings struct {
	Rules redcode.Rules `json:"rules"`
	Seed  uint64        `json:"seed"`
	// Rounds is how many to play against each opponent in a lap. By default that is all placements
	// in a small core, and else enough for about 1,200 against the field. Unless one lap has
	// all placements, a run adds laps as it goes.
	Rounds    int       `json:"rounds"`
	Algorithm Algorithm `json:"algorithm"` // Population
	// Lexicase chooses each parent by filtering on opponents in a random order, which favours specialists.
	Lexicase bool `json:"lexicase"`
	// Champions is how many of the latest champions stay in the field as opponents.
	// The default is an eighth of the field, from 1 to 4; a negative number means none.
	Champions  int `json:"champions"`
	Islands    int `json:"islands"`    // for Population; 4, or 2 if rounds are long
	IslandSize int `json:"islandSize"` // for Population; 6
	Brood      int `json:"brood"`      // children in a generation; 64, or 32 if rounds are long
	// Breeding is the caller's name for the mutator, which a checkpoint cannot hold, so that it can resume with the same.
	Breeding string `json:"breeding"`
}

// An Individual is a member of the population.
type Individual struct {
	Warrior *redcode.Warrior
	// Redcode is its source, ready to send to a hill.
	Redcode string
	// Genes are whatever the mutator needs to breed from it.
	Genes   string
	Profile species.Profile
	// Scores are its points per 100 rounds against each of the field, then each champion. Fitness is their mean.
	Scores  []float64
	Fitness float64
	// Born is the number of its evaluation, from 1.
	Born int64

	laps   [][]float64 // its scores in each lap, of which Scores are the means
	island int
	niche  string
}

// A Run is an evolution under way. It must not be used by two goroutines at once.
type Run struct {
	// Mutator makes the children; nil means [Edits].
	Mutator Mutator
	// Runner plays the games; nil means this process, on Jobs cores.
	Runner mars.Runner
	// Jobs is the most cores to use here; 0 means all.
	Jobs int
	// Origin is the caller's mark for what else decides the run's course, such as its seeds. [SameStart] compares it.
	Origin string
	// Budget is where [Run.Evolve] stops. Checkpoints keep it, so that a resumed run stops at the same place.
	Budget Budget

	settings Settings
	field    []*redcode.Warrior
	seeds    []Child
	exact    bool // one lap plays every placement
	elapsed  time.Duration
	state
}

// state is what a generation changes.
type state struct {
	members     []*Individual // best first
	champions   []*Individual
	islands     []island
	laps        int // that every member has played
	generation  int64
	evaluations int64
	rounds      int64
	history     []Milestone
}

// A Milestone is a moment when the best warrior changed, or a new lap corrected its score.
type Milestone struct {
	Evaluations int64 `json:"evaluations"`
	// Score is the best warrior's against the field, without the champions.
	Score  float64 `json:"score"`
	Niches int     `json:"niches"`
}

// New starts a run against a field of opponents. Seeds are evaluated first, and
// every child descends from them; without them, the mutator starts from nothing.
func New(settings Settings, field []*redcode.Warrior, seeds ...Child) (*Run, error) {
	s := &settings
	if len(field) == 0 || len(field) > maxOpponents {
		return nil, fmt.Errorf("evolution takes 1 to %d opponents, not %d", maxOpponents, len(field))
	}
	all, err := mars.Match{Rules: s.Rules, Permute: true}.Resolved(2)
	if err != nil {
		return nil, err
	}
	s.Rules = all.Rules
	if s.Rounds == 0 {
		if s.Rounds = min(max(1200/len(field), 24), 200) &^ 1; all.Rounds <= 200 {
			s.Rounds = all.Rounds
		}
	}
	s.Algorithm, s.Champions = cmp.Or(s.Algorithm, Population), cmp.Or(s.Champions, min(max(len(field)/8, 1), 4))
	islands := 4
	if s.Rules.MaxCycles > 10_000 {
		islands = 2 // long rounds leave too few evaluations to share among more
	}
	s.Islands, s.IslandSize, s.Brood = cmp.Or(s.Islands, islands), cmp.Or(s.IslandSize, 6), cmp.Or(s.Brood, 16*islands)
	if s.Algorithm == MAPElites {
		s.Islands, s.IslandSize = 1, maxIslandSize
	} else if s.Algorithm != Population {
		return nil, fmt.Errorf("unknown algorithm %q: choose %s or %s", s.Algorithm, Population, MAPElites)
	}
	for _, setting := range []struct {
		name        string
		value, most int
	}{
		{"rounds", s.Rounds, mars.MaxRounds}, {"islands", s.Islands, maxIslands}, {"island size", s.IslandSize, maxIslandSize},
		{"brood", s.Brood, maxBrood}, {"champions", max(s.Champions, 1), maxOpponents},
	} {
		if setting.value < 1 || setting.value > setting.most {
			return nil, fmt.Errorf("the %s must be 1 to %d, not %d", setting.name, setting.most, setting.value)
		}
	}
	if err := s.Rules.ValidateWarriors(field...); err != nil {
		return nil, err
	}
	seeds = slices.Clone(seeds)
	for i := 0; len(seeds) > 0 && len(seeds) < s.Islands; i++ {
		seeds = append(seeds, seeds[i]) // one for each island
	}
	for i, seed := range seeds {
		individual, err := seed.individual(s.Rules)
		if err != nil {
			return nil, fmt.Errorf("a seed: %w", err)
		}
		seeds[i].Redcode = cmp.Or(seed.Redcode, readable(individual.Warrior, s.Rules))
	}
	return &Run{settings: settings, field: slices.Clone(field), seeds: seeds, exact: deals(s.Rules) && s.Rounds >= all.Rounds,
		state: state{islands: make([]island, s.Islands), laps: 1}}, nil
}

// Settings returns the settings with their defaults filled in.
func (r *Run) Settings() Settings { return r.settings }

// Evaluations returns how many children have been made so far.
func (r *Run) Evaluations() int64 { return r.evaluations }

// Rounds returns how many rounds have been played so far.
func (r *Run) Rounds() int64 { return r.rounds }

// Members returns the population, best first. The caller must not change them.
func (r *Run) Members() []*Individual { return slices.Clone(r.members) }

// History returns each change of the best warrior.
func (r *Run) History() []Milestone { return slices.Clone(r.history) }

func (r *Run) runner() mars.Runner {
	if r.Runner != nil {
		return r.Runner
	}
	return mars.Cores(r.Jobs)
}

// random returns the generator for one purpose. Each has its own, so that no order of work matters.
func (r *Run) random(purpose uint64, number int64) *rand.Rand {
	return rand.New(rand.NewPCG(r.settings.Seed, (uint64(number)<<2|purpose)*0x9e3779b97f4a7c15))
}

// The purposes of generators.
const (
	forChild = iota
	forRace
	forOpponent
	forFinal
)

// Step breeds and evaluates one generation, of Settings.Brood children. If it
// fails or is cancelled, the run is as it was.
func (r *Run) Step(ctx context.Context) error {
	if len(r.field) == 0 {
		return errors.New("the run is empty: get one from New or Decode")
	}
	before := r.state
	r.members, r.islands = slices.Clone(r.members), slices.Clone(r.islands)
	err := r.step(ctx)
	if err != nil {
		r.state = before
	}
	return err
}

func (r *Run) step(ctx context.Context) error {
	brood := make([]*contender, r.settings.Brood)
	err := pool.Each(ctx, pool.Workers(r.Jobs, len(brood)), len(brood), func(ctx context.Context, _, i int) (err error) {
		brood[i], err = r.breed(ctx, i)
		return err
	})
	if err != nil {
		return err
	}
	r.evaluations += int64(len(brood))
	finishers, err := r.race(ctx, slices.DeleteFunc(brood, func(c *contender) bool { return c == nil }))
	if err != nil {
		return err
	}
	var best *Individual
	if len(r.members) > 0 {
		best = r.members[0]
	}
	for _, c := range finishers {
		r.admit(c.Individual)
	}
	if err := r.addLaps(ctx); err != nil {
		return err
	}
	if len(r.members) > 0 && r.members[0] != best {
		r.history = append(r.history, Milestone{r.evaluations, mean(r.members[0].Scores[:len(r.field)]), len(r.members)})
	}
	r.generation++
	r.resettle()
	return r.crown(ctx)
}

// breed makes the ith child of this generation, or returns nil if it is not worth a race.
func (r *Run) breed(ctx context.Context, i int) (*contender, error) {
	born := r.evaluations + int64(i) + 1
	random, island := r.random(forChild, born), int((born-1)%int64(r.settings.Islands))
	request := Request{Rules: r.settings.Rules, Random: random}
	var child Child
	var err error
	var parent *Individual // a member, whose scores guide the race
	if born <= int64(len(r.seeds)) {
		child = r.seeds[born-1]
	} else {
		parent, request.Mate = r.parents(random, island)
		if request.Parent = parent; parent == nil && len(r.seeds) > 0 {
			if request.Parent, err = r.seeds[random.IntN(len(r.seeds))].individual(r.settings.Rules); err != nil {
				return nil, err
			}
			request.Mate = request.Parent
		}
		mutator := r.Mutator
		if mutator == nil {
			mutator = Edits{}
		}
		if child, err = mutator.Mutate(ctx, request); err != nil {
			return nil, err
		}
	}
	individual, err := child.individual(r.settings.Rules)
	if err != nil || slices.ContainsFunc(r.members, func(m *Individual) bool { return m.island == island && sameCode(m.Warrior, individual.Warrior) }) {
		return nil, nil // an invalid child only loses its turn
	}
	individual.Born, individual.island, individual.niche = born, island, cmp.Or(child.Niche, opcodes(individual.Warrior))
	if r.settings.Algorithm == MAPElites {
		if individual.Profile, err = species.Measure(ctx, individual.Warrior, r.settings.Rules); err != nil {
			return nil, err
		}
		individual.niche = fmt.Sprintf("p%d-c%d", individual.Profile.ProcessBin, individual.Profile.CellBin)
	}
	return &contender{Individual: individual, parent: parent, bar: r.bar(individual)}, nil
}

func sameCode(a, b *redcode.Warrior) bool { return a.Start == b.Start && slices.Equal(a.Code, b.Code) }

func opcodes(w *redcode.Warrior) string {
	letters := make([]byte, len(w.Code))
	for i, in := range w.Code {
		letters[i] = 'a' + byte(in.Op)
	}
	return string(letters)
}

func mean(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}
