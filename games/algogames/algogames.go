// Package algogames hosts the arenas and participants of the Algorithmic Games
// platform, unchanged and without a browser, and ones that are written in Go.
//
// An [Arena] holds the rules of a game, and a [Participant] plays it. A [Match]
// seats participants in teams, and a [Tournament] ranks them. Scripts run in a
// sandbox, under budgets that are counted in steps, so that a seed gives the
// same result on any machine. See [Isolate] for the bound on their memory.
package algogames

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"strings"

	"github.com/redmars-go/redmars/games/algogames/internal/script"
)

// Isolate gives each script a hard bound on memory, and keeps any crash of
// theirs out of this process. Call it at the start of main, or of TestMain.
//
// The arena and each participant of a match then run in copies of this program,
// which are reused and end with it. In such a copy Isolate never returns.
func Isolate() { script.Service().Isolate() }

// An Arena is a game. [LoadArena] and [ArenaFS] return one in JavaScript; for
// one in Go, set Play. Any number of matches can use it at once.
type Arena struct {
	Name string
	// Repository is its "owner/name", if it came from one on a server.
	Repository string
	Limits     Limits
	// Options are the settings that it declares; see [Arena.AllOptions].
	Options []Option

	// Files hold its pages, which Replay and Interfaces name as properties.json
	// does; see [Arena.Page]. All three are optional.
	Files      fs.FS
	Replay     string
	Interfaces []Interface

	// Play referees one match. An error aborts it; see [Abort].
	Play func(ctx context.Context, table *Table) error

	script *script.Arena
}

// An Interface is a page through which a person plays.
type Interface struct {
	Name string `json:"name"`
	URL  string `json:"url"`
}

// Limits say how many can play.
type Limits struct {
	Teams        Range `json:"teams"`
	Participants Range `json:"participants"`
	PerTeam      Range `json:"participantsPerTeam"`
}

// A Range includes its ends. A Min of 0 means 1, and a Max of 0 means no limit.
type Range struct {
	Min int `json:"min"`
	Max int `json:"max"`
}

func (r Range) holds(n int) bool { return n >= max(r.Min, 1) && (r.Max == 0 || n <= r.Max) }

// String returns such text as "2", "2 to 6" or "at least 2".
func (r Range) String() string {
	switch least := max(r.Min, 1); r.Max {
	case 0:
		return fmt.Sprint("at least ", least)
	case least:
		return fmt.Sprint(least)
	default:
		return fmt.Sprint(least, " to ", r.Max)
	}
}

// A Participant plays in arenas. [LoadParticipant] and [ParticipantFS] return
// one in JavaScript; for one in Go, set Start. Any number of matches can use it at once.
type Participant struct {
	// Name may change when it is seated; see [Arena.DisplayNames].
	Name string
	// Color is for pages, as in "#0072b2"; "" picks one for its team.
	Color string
	// Console puts what a script prints in the log.
	Console bool

	// Start returns a fresh worker, at least once a match. An error aborts the match.
	Start func(briefing Briefing) (Worker, error)

	files []script.File
}

// A Worker replies to one message after another, with a value that
// [json.Marshal] takes. An error or a panic is a fault, and the match goes on.
// Nothing bounds its time or memory.
type Worker func(ctx context.Context, message json.RawMessage) (reply any, err error)

// A Briefing is what a worker knows before its first message.
type Briefing struct {
	Settings Settings
	Team     int
	// Opponents has the members' names for each team, as far as they are
	// disclosed and otherwise "". It is nil for the worker's own team.
	Opponents [][]string
	// Worker counts the participant's workers in this match, from 0.
	Worker int
	// Rand follows from the seed, the match, the seat and the worker.
	Rand *rand.Rand
}

// MarshalJSON returns the first message that a script receives.
func (b Briefing) MarshalJSON() ([]byte, error) {
	opponents := make([][]*string, len(b.Opponents))
	for team, names := range b.Opponents {
		for _, name := range names {
			if opponents[team] = append(opponents[team], nil); name != "" {
				opponents[team][len(opponents[team])-1] = &name
			}
		}
	}
	return json.Marshal(struct {
		Type      string      `json:"type"`
		Settings  Settings    `json:"settings"`
		Opponents [][]*string `json:"opponents"`
	}{"Settings", b.Settings, opponents})
}

// The platform's name, and the one that it had before.
var platformNames = [...]string{"AlgorithmicGames", "AI-Tournaments"}

// displayName applies the platform's naming rule: for Arena-Kalaha,
// "ann/AlgorithmicGames-Participant-Kalaha-Easy" is "ann/Easy".
func (a *Arena) displayName(name string) string {
	game := a.Name
	if a.Repository != "" {
		game = topic(a.Repository)
	}
	game = strings.NewReplacer(platformNames[0]+"--", "", platformNames[1]+"--", "", "Arena-", "", "-Arena", "").Replace(game)
	for _, platform := range platformNames {
		if before, after, _ := strings.Cut(name, platform+"-Participant-"+game+"-"); after != "" {
			return before + after
		}
	}
	return name
}

// topic returns the GitHub topic that marks the participants of an arena's repository.
func topic(repository string) string { return strings.Replace(repository, "/", "--", 1) }

// DisplayNames returns the names that participants would have in a match:
// shortened by the platform's rule, and numbered where they repeat.
func (a *Arena) DisplayNames(participants ...*Participant) []string {
	names, taken, copies := make([]string, len(participants)), map[string]bool{}, map[string]int{}
	for i, p := range participants {
		base := a.displayName(p.Name)
		if base == "" {
			base = "Unnamed"
		}
		for names[i] = base; taken[names[i]]; names[i] = fmt.Sprintf("%s (%d)", base, copies[base]+1) {
			copies[base]++
		}
		taken[names[i]] = true
	}
	return names
}
