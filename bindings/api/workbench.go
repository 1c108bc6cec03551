package api

import (
	"cmp"
	"context"
	"slices"

	"github.com/redmars-go/redmars/mars/hill"
	"github.com/redmars-go/redmars/mars/report"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/species"
)

// Other languages have one namespace, where these types' own names are taken.
type (
	// A WarriorReport is how one warrior fared in a round.
	WarriorReport = report.Warrior
	// A TurningPoint is a contact, a conversion or an elimination.
	TurningPoint = report.Event
	// A WarriorRecord is how a warrior fared over some rounds.
	WarriorRecord = hill.Record
	// A SpeciesGrid sorts profiles. On each axis, bin i holds the values below edge i, and the last bin the rest.
	SpeciesGrid = species.Map
)

// PostMortemOptions choose a round, and the instructions to keep of it.
type PostMortemOptions struct {
	BattleOptions
	Steps int `json:"steps"` // how many of the last instructions to keep
	Until int `json:"until"` // if not 0, the cycle after which no more are kept
}

// PostMortem replays one round, and tells who died of what and who wrote it. Warriors count from 0, and -1 means none.
func PostMortem(ctx context.Context, warriors []*Warrior, options PostMortemOptions) (report.Report, error) {
	battle, err := Start(ctx, warriors, options.BattleOptions)
	if err != nil {
		return report.Report{}, err
	}
	return value(report.Watch(ctx, battle.battle, report.Options{Steps: options.Steps, Until: options.Until}))
}

// PostMortems replays every round of a match, and reports on each.
//
//bindings:local
func PostMortems(ctx context.Context, warriors []*Warrior, options MatchOptions) (list []report.Report, err error) {
	game, err := options.game(warriors, options.Rounds)
	if err != nil {
		return nil, err
	}
	game.Match.Jobs = options.Jobs
	reports, err := report.Match(ctx, game.Match, game.Warriors...)
	if err != nil {
		return nil, err
	}
	for _, r := range reports {
		list = append(list, *r)
	}
	return list, nil
}

// SpeciesOptions are the settings of a run alone.
type SpeciesOptions struct {
	Rules *redcode.Rules `json:"rules"` // by default, those that the warrior was assembled for
}

// Species runs a warrior alone, and tells how it behaves and which family it seems to be of.
func Species(ctx context.Context, warrior *Warrior, options SpeciesOptions) (species.Profile, error) {
	game, err := PlayOptions{Rules: options.Rules}.game([]*Warrior{warrior}, 0)
	if err != nil {
		return species.Profile{}, err
	}
	return species.Measure(ctx, game.Warriors[0], game.Match.Rules)
}

// SpeciesMap returns the grid that the bins of a profile refer to.
func SpeciesMap(rules redcode.Rules) (SpeciesGrid, error) {
	if err := rules.Validate(); err != nil {
		return SpeciesGrid{}, err
	}
	return species.MapFor(rules), nil
}

// TournamentOptions are the settings of each of many duels.
type TournamentOptions struct {
	Rounds int `json:"rounds"` // for each pair: by default 100 or, when permuting, one for every placement
	PlayOptions
	Jobs int `json:"jobs"` // the most cores to use; all by default
}

func (o TournamentOptions) tournament(warriors []*Warrior) (hill.Tournament, []*redcode.Warrior, error) {
	if !o.Permute {
		o.Rounds = cmp.Or(o.Rounds, 100)
	}
	game, err := o.game(warriors, o.Rounds)
	game.Match.Jobs = o.Jobs
	return hill.Tournament{Match: game.Match}, game.Warriors, err
}

// BenchmarkOptions are the settings of a benchmark.
type BenchmarkOptions struct {
	TournamentOptions
	Diagnose int `json:"diagnose"` // how many losses to each opponent to replay for their symptoms; none by default
}

// Benchmark plays a warrior against each opponent, on all cores.
func Benchmark(ctx context.Context, warrior *Warrior, opponents []*Warrior, options BenchmarkOptions) (hill.Benchmark, error) {
	t, all, err := options.tournament(slices.Concat([]*Warrior{warrior}, opponents))
	if err != nil {
		return hill.Benchmark{}, err
	}
	return value(t.Benchmark(ctx, all[0], all[1:], options.Diagnose))
}

// Compare plays a warrior and its baseline against each opponent at the same placements, and tells whether the difference is real.
func Compare(ctx context.Context, warrior, baseline *Warrior, opponents []*Warrior, options TournamentOptions) (hill.Comparison, error) {
	t, all, err := options.tournament(slices.Concat([]*Warrior{warrior, baseline}, opponents))
	if err != nil {
		return hill.Comparison{}, err
	}
	return value(t.Compare(ctx, all[0], all[1], all[2:]))
}

// RoundRobin plays every pair of warriors once, on all cores.
func RoundRobin(ctx context.Context, warriors []*Warrior, options TournamentOptions) (hill.Standings, error) {
	t, all, err := options.tournament(warriors)
	if err != nil {
		return hill.Standings{}, err
	}
	return value(t.RoundRobin(ctx, all))
}

// value keeps a result from being optional in other languages.
func value[T any](result *T, err error) (zero T, _ error) {
	if err != nil {
		return zero, err
	}
	return *result, nil
}
