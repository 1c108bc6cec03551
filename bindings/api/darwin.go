package api

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/redmars-go/redmars/games/darwin"
)

// maxFilmedTicks is the length of a game under the default rules.
const maxFilmedTicks = 200_000

// The arena's names for the types of package darwin.
type (
	// An OrganismEntry describes a built-in organism of Darwin.
	OrganismEntry = darwin.Entry
	// DarwinRules are the settings of a game of Darwin. A zero field takes its default.
	DarwinRules = darwin.Rules
	// A DarwinScore is how one species has fared.
	DarwinScore = darwin.Score
	// A DarwinPlace is where an organism stands.
	DarwinPlace = darwin.Place
)

// An Organism is a species of Darwin.
type Organism struct{ species *darwin.Species }

// BuiltinOrganisms lists the organisms that come with redmars.
//
//bindings:remote
func BuiltinOrganisms() []darwin.Entry { return darwin.Builtins() }

// BuiltinOrganism returns an organism that comes with redmars.
//
//bindings:remote
func BuiltinOrganism(ctx context.Context, id string) (*Organism, error) {
	species, err := darwin.Builtin(ctx, id)
	return &Organism{species}, err
}

// ScriptOrganism returns the organism of a script. The extension of its file name tells the language.
//
//bindings:remote
func ScriptOrganism(ctx context.Context, filename string, source []byte) (*Organism, error) {
	species, err := darwin.Load(ctx, filename, source)
	return &Organism{species}, err
}

// DarwinOptions are the settings of a game of Darwin.
type DarwinOptions struct {
	Rules darwin.Rules `json:"rules"`
	Seed  uint64       `json:"seed"`
}

// A DarwinFilm is all that happened in a game of Darwin. Species count from 1.
type DarwinFilm struct {
	darwin.Status
	Arena   int             `json:"arena"` // cells
	Start   []darwin.Place  `json:"start"`
	History []darwin.Sample `json:"history"`
	Kinds   []string        `json:"kinds"`
	// Events has six numbers for each: the time, the index of its kind, the species
	// and the origin of the organism that acted, an address, and that cell's owner.
	Events []int `json:"events"`
}

// FilmDarwin plays a game of Darwin.
//
//bindings:remote
func FilmDarwin(ctx context.Context, organisms []*Organism, options DarwinOptions) (DarwinFilm, error) {
	if options.Rules.Time > maxFilmedTicks {
		return DarwinFilm{}, fmt.Errorf("the arena shows games of up to %d ticks", maxFilmedTicks)
	}
	var species []*darwin.Species
	for _, organism := range organisms {
		species = append(species, cmp.Or(organism, new(Organism)).species)
	}
	game, err := darwin.Match{Rules: options.Rules, Seed: options.Seed, Events: darwin.MaxEvents}.Start(species...)
	if err != nil {
		return DarwinFilm{}, err
	}
	start := game.Snapshot()
	film := DarwinFilm{Status: start.Status, Arena: start.Arena, Start: start.Organisms}
	for !game.Over() {
		// A span stays well within the events that a game remembers.
		if err := game.Advance(ctx, darwin.Span{Turns: darwin.MaxEvents / 5, Calls: darwin.MaxEvents / 5}); err != nil {
			return DarwinFilm{}, err
		}
		film.extend(game.Log())
	}
	return film, nil
}

func (f *DarwinFilm) extend(log *darwin.Log) {
	for _, e := range log.Events {
		if e.Time <= f.Time {
			continue
		}
		if !slices.Contains(f.Kinds, string(e.Kind)) {
			f.Kinds = append(f.Kinds, string(e.Kind))
		}
		f.Events = append(f.Events, e.Time, slices.Index(f.Kinds, string(e.Kind)), e.Species, e.Organism, e.Address, e.Owner)
	}
	f.Status, f.History = log.Status, log.History
}
