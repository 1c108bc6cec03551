package evolve

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/redmars-go/redmars/internal/stored"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/species"
)

var checkpointFormat = stored.Format{Noun: "checkpoint", Version: 1, MaxBytes: 256 << 20}

type checkpoint struct {
	stored.Header
	Settings    Settings           `json:"settings"`
	Origin      string             `json:"origin,omitempty"`
	Budget      Budget             `json:"budget,omitzero"`
	Field       []string           `json:"field"`
	Seeds       []Child            `json:"seeds"`
	Generation  int64              `json:"generation"`
	Evaluations int64              `json:"evaluations"`
	Rounds      int64              `json:"rounds"`
	Elapsed     time.Duration      `json:"elapsedNanoseconds"`
	Islands     []island           `json:"islands"`
	Members     []storedIndividual `json:"members"`
	Champions   []storedIndividual `json:"champions"`
	History     []Milestone        `json:"history"`
}

type storedIndividual struct {
	Child
	Island  int             `json:"island"`
	Born    int64           `json:"born"`
	Scores  []float64       `json:"scores"`
	Laps    [][]float64     `json:"laps,omitempty"` // if there are several; Scores are then their means
	Profile species.Profile `json:"profile,omitzero"`
}

func (r *Run) fieldSources() (sources []string) {
	for _, w := range r.field {
		sources = append(sources, w.Redcode(r.settings.Rules))
	}
	return sources
}

// Encode returns a checkpoint: JSON from which [Decode] goes on exactly as this run would.
func (r *Run) Encode() ([]byte, error) {
	store := func(individuals []*Individual) (list []storedIndividual) {
		for _, m := range individuals {
			var laps [][]float64
			if len(m.laps) > 1 {
				laps = m.laps
			}
			list = append(list, storedIndividual{Child{Redcode: m.Redcode, Genes: m.Genes, Niche: m.niche}, m.island, m.Born, m.Scores, laps, m.Profile})
		}
		return list
	}
	return checkpointFormat.Encode(checkpoint{checkpointFormat.Header(), r.settings, r.Origin, r.Budget, r.fieldSources(), r.seeds,
		r.generation, r.evaluations, r.rounds, r.elapsed, r.islands, store(r.members), store(r.champions), r.history})
}

// Decode reads a checkpoint. The caller sets the run's Mutator again.
func Decode(reader io.Reader) (*Run, error) {
	var file checkpoint
	if err := checkpointFormat.Decode(reader, &file); err != nil {
		return nil, err
	}
	var field []*redcode.Warrior
	for i, source := range file.Field {
		w, err := redcode.Assemble(fmt.Sprint("opponent ", i+1), []byte(source), file.Settings.Rules)
		if err != nil {
			return nil, err
		}
		field = append(field, w)
	}
	r, err := New(file.Settings, field, file.Seeds...)
	if err != nil {
		return nil, err
	}
	if len(file.Islands) != r.settings.Islands {
		return nil, errors.New("the checkpoint lacks the state of its islands")
	}
	r.state = state{islands: file.Islands, laps: 1, generation: file.Generation, evaluations: file.Evaluations, rounds: file.Rounds, history: file.History}
	r.elapsed, r.Origin, r.Budget = file.Elapsed, file.Origin, file.Budget
	for i, m := range slices.Concat(file.Champions, file.Members) {
		individual, err := m.individual(r.settings.Rules)
		if err != nil {
			return nil, err
		}
		individual.island, individual.niche, individual.Born, individual.Scores, individual.Profile = m.Island, m.Niche, m.Born, m.Scores, m.Profile
		if individual.laps = m.Laps; len(m.Laps) == 0 {
			individual.laps = [][]float64{m.Scores}
		}
		if i < len(file.Champions) {
			r.champions = append(r.champions, individual)
			continue
		}
		if len(r.members) == 0 {
			r.laps = len(individual.laps)
		}
		if len(individual.laps) != r.laps || slices.ContainsFunc(individual.laps, func(lap []float64) bool { return len(lap) != r.everyone() }) {
			return nil, errors.New("a member of the checkpoint lacks a score for each opponent in each lap")
		}
		r.members = append(r.members, individual.rescored(individual.laps))
	}
	r.sort()
	return r, nil
}
