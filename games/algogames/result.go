package algogames

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/redmars-go/redmars/games/algogames/internal/script"
)

// A Result is what came of a [Match]. As JSON it has the platform's shape: see [Result.WriteJSON].
type Result struct {
	Arena    string // its name
	Seed     string
	Settings Settings
	Teams    []TeamResult
	// Outcomes has an entry for each of the bestOf matches, up to the first that was aborted.
	Outcomes []Outcome
}

// A TeamResult sums the matches that were not aborted.
type TeamResult struct {
	Members []Member
	Total   float64
	Average float64 // rounded to one decimal
}

// A Member is a participant as it was seated.
type Member struct {
	Name  string  `json:"name"`
	Color string  `json:"color"`
	Bonus float64 `json:"-"` // in all matches
}

// An Outcome is one match of a series. It has either Scores or an Abort.
type Outcome struct {
	Seed   string  `json:"seed"` // the arena's
	Scores []Score `json:"scores,omitempty"`
	Abort  *Abort  `json:"error,omitempty"`
	// Faults cost no points: the arena decides what a missing reply means.
	Faults []Fault `json:"faults"`
	Log    []Entry `json:"log"`
}

// A Score is a team's in one match.
type Score struct {
	Team    int     `json:"team"`
	Score   float64 `json:"score"`
	Members []Bonus `json:"members"`
}

// A Bonus is a member's own points, which are not part of its team's score.
type Bonus struct {
	Name  string  `json:"name"`
	Bonus float64 `json:"bonus"`
}

// An Entry is a line of a match's log.
type Entry struct {
	Type  string          `json:"type"`
	Value json.RawMessage `json:"value,omitempty"`
}

// size includes what an entry takes besides its text.
func (e Entry) size() int { return len(e.Type) + len(e.Value) + 48 }

// An Abort is why a match ended without scores. An arena in Go returns one to
// choose its fields; any other error has the type "Arena".
type Abort struct {
	Type  string `json:"type"`
	Value any    `json:"value"`
	// Participant names the one to blame, if any is, whom a tournament disqualifies.
	Participant string `json:"participant,omitempty"`

	accomplices []string // who share the blame
}

func (a *Abort) Error() string {
	text, ok := a.Value.(string)
	if !ok && a.Value != nil {
		text = show(a.Value)
	}
	if a.Type == "" || text == "" {
		return fmt.Sprintf("%.1000s", a.Type+text)
	}
	return fmt.Sprintf("%.200s: %.1000s", a.Type, text)
}

// A FaultKind says how a participant failed to reply.
type FaultKind string

// The kinds of fault.
const (
	Silence = FaultKind(script.Silence) // it finished without replying
	Threw   = FaultKind(script.Threw)   // it threw, or returned an error
	Overrun = FaultKind(script.Overrun) // it passed a budget, and was rolled back
	Time    = FaultKind(script.Time)    // it took too long without taking steps
	Memory  = FaultKind(script.Memory)  // it exhausted its process
)

// A Fault is a participant's failure to reply, or several of one kind.
type Fault struct {
	Participant string    `json:"participant"`
	Kind        FaultKind `json:"kind"`
	Message     string    `json:"message"` // of the first
	Count       int       `json:"count"`
	// Out says that it could not go on, and gave no more replies in that match.
	Out bool `json:"out,omitempty"`
}

func (f *Fault) Error() string {
	text := f.Participant + ": " + f.Message
	if f.Count > 1 {
		text += fmt.Sprintf(" (%d faults of this kind)", f.Count)
	}
	if f.Out {
		text += "; it was out for the rest of the match"
	}
	return text
}

// tally adds faults to a list that has one entry for each participant and kind.
func tally(list []Fault, faults ...Fault) []Fault {
next:
	for _, fault := range faults {
		for i, known := range list {
			if known.Participant == fault.Participant && known.Kind == fault.Kind && known.Out == fault.Out {
				list[i].Count += fault.Count
				continue next
			}
		}
		list = append(list, fault)
	}
	return list
}

// Abort returns why the series ended early, or nil if it did not.
func (r *Result) Abort() *Abort {
	if len(r.Outcomes) == 0 {
		return nil
	}
	return r.Outcomes[len(r.Outcomes)-1].Abort
}

// Faults returns those of all matches, with one entry for each participant and kind.
func (r *Result) Faults() (all []Fault) {
	for _, outcome := range r.Outcomes {
		all = tally(all, outcome.Faults...)
	}
	return all
}

// add appends an outcome, and brings the teams' sums up to date.
func (r *Result) add(outcome Outcome) {
	r.Outcomes = append(r.Outcomes, outcome)
	for i, score := range outcome.Scores {
		team := &r.Teams[i]
		team.Total += score.Score
		team.Average = tenths(team.Total, len(r.Outcomes))
		for j, member := range score.Members {
			team.Members[j].Bonus += member.Bonus
		}
	}
}

// tenths returns a mean, with halves rounded up as in JavaScript.
func tenths(sum float64, count int) float64 {
	return math.Floor(float64(sum/float64(count)*10)+0.5) / 10
}
