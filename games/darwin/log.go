package darwin

import (
	"encoding/json"
	"io"
	"slices"

	"github.com/redmars-go/redmars/internal/stored"
)

// A Status is where a game stands.
type Status struct {
	Time  int  `json:"time"` // in ticks: Turns plus Calls
	Turns int  `json:"turns"`
	Calls int  `json:"calls"`
	Over  bool `json:"over"`
	// Winner is the number of the last species left or, when the time is up, of
	// the one with most organisms. It is 0 in a draw, and before the end.
	Winner int `json:"winner"`
	// Species are in the order given, so species number n is at index n-1.
	Species []Score `json:"species"`
}

// A Score is how one species has fared.
type Score struct {
	Name       string `json:"name"`
	Size       int    `json:"size"`
	Protected  []int  `json:"protected"` // the offsets that the rules allowed, in rising order
	Initial    int    `json:"initial"`   // organisms at the start
	Population int    `json:"population"`
	Turns      int    `json:"turns"`
	Probes     int    `json:"probes"`
	Kills      int    `json:"kills"`
	Births     int    `json:"births"`
	Deaths     int    `json:"deaths"` // by a kill
	// Extinct is the time at which its last organism went, or 0.
	Extinct int `json:"extinct,omitempty"`
	// Exterminated is the reason, if the umpire removed the species.
	Exterminated string `json:"exterminated,omitempty"`
}

// An Event is something that the organism in control did.
type Event struct {
	Time     int       `json:"time"`
	Kind     EventKind `json:"kind"`
	Species  int       `json:"species"`
	Organism int       `json:"organism"` // its origin
	Address  int       `json:"address"`
	Owner    int       `json:"owner"` // the species at Address, or 0
}

// An EventKind says what happened, and what the event's Address is.
type EventKind string

// The kinds of event.
const (
	EventProbe         EventKind = "probe"         // a cell that is not protected
	EventTransfer      EventKind = "transfer"      // a protected cell, whose owner gets control
	EventKill          EventKind = "kill"          // the victim's origin
	EventBirth         EventKind = "birth"         // the child's origin
	EventPass          EventKind = "pass"          // the origin of the rival that gets control
	EventExtermination EventKind = "extermination" // the offender's origin
)

// A Sample is the number of organisms of each species at one time.
type Sample struct {
	Time        int   `json:"time"`
	Populations []int `json:"populations"`
}

// A Snapshot is the arena between two turns.
type Snapshot struct {
	Status
	Arena     int     `json:"arena"`     // cells
	Organisms []Place `json:"organisms"` // in rising order
	Control   Place   `json:"control"`   // whose turn is next
	Events    []Event `json:"events"`    // the latest, oldest first
}

// A Place is where an organism stands. Its species' [Score] has its size and its protected cells.
type Place struct {
	Origin  int `json:"origin"`
	Species int `json:"species"`
}

// A Log is the record of a game.
type Log struct {
	Seed  uint64 `json:"seed"`
	Rules Rules  `json:"rules"`
	Status
	// History has at most 513 samples, spread over the game from its start to its latest turn.
	History []Sample `json:"history"`
	Events  []Event  `json:"events"` // the latest, oldest first
}

// Status returns the counts, and the outcome if there is one.
func (g *Game) Status() Status {
	s := &g.state
	status := Status{Time: s.time(), Turns: s.Turns, Calls: s.Calls, Over: g.Over()}
	most := 0
	for species := 1; species < len(s.Teams); species++ {
		score := s.Teams[species].Score
		score.Protected = append([]int{}, score.Protected...)
		status.Species = append(status.Species, score)
		if status.Over && score.Population > most {
			status.Winner, most = species, score.Population
		} else if score.Population == most {
			status.Winner = 0
		}
	}
	return status
}

// Snapshot returns a copy of what there is to see, but for the contents of cells.
func (g *Game) Snapshot() Snapshot {
	s := &g.state
	snapshot := Snapshot{Status: g.Status(), Arena: len(s.Cells), Events: s.latestEvents()}
	for origin, species := range s.Owners {
		if species == 0 {
			continue
		}
		place := Place{origin, int(species)}
		if snapshot.Organisms = append(snapshot.Organisms, place); origin == s.Control {
			snapshot.Control = place
		}
	}
	return snapshot
}

// Cells returns a copy of the contents of the arena.
func (g *Game) Cells() []int32 { return slices.Clone(g.state.Cells) }

// Log returns the record of the game so far.
func (g *Game) Log() *Log {
	s := &g.state
	log := &Log{Seed: g.match.Seed, Rules: g.match.Rules, Status: g.Status(), Events: s.latestEvents()}
	for _, sample := range s.Samples {
		if sample.Time < s.time() {
			log.History = append(log.History, Sample{sample.Time, slices.Clone(sample.Populations)})
		}
	}
	log.History = append(log.History, s.census())
	return log
}

func (s *state) latestEvents() []Event {
	events := make([]Event, min(s.EventCount, len(s.Events)))
	for i := range events {
		events[i] = s.Events[(s.EventCount-len(events)+i)%len(s.Events)]
	}
	return events
}

// WriteJSON writes the log, after a "format" and a "version".
func (l *Log) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		stored.Header
		*Log
	}{stored.Format{Noun: "darwin log", Version: 1}.Header(), l})
}
