package hill

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
)

// MaxLadderSize is the most places on a ladder.
const MaxLadderSize = 100

// A Scoring is a way to rank a ladder.
type Scoring string

// The scorings.
const (
	ByPoints    Scoring = "points"    // by score, then by smooth score
	ByDiversity Scoring = "diversity" // by [PushOff]
)

// LadderSettings are fixed when a ladder is made, since its results depend on them.
type LadderSettings struct {
	Rules   redcode.Rules `json:"rules"`
	Rounds  int           `json:"rounds"` // per pair; 0 means 200 or, with Permute, all placements
	Seed    uint64        `json:"seed"`
	Permute bool          `json:"permute"`
	Size    int           `json:"size"`    // places; 0 means 10
	Scoring Scoring       `json:"scoring"` // "" means ByPoints
}

// A Ladder is a king-of-the-hill competition. It remembers every pair's
// result, so a challenge plays only the new pairs.
type Ladder struct {
	Settings LadderSettings `json:"settings"`
	// Challenges counts those so far.
	Challenges int `json:"challenges"`
	// Entries is best first.
	Entries []Entry `json:"entries"`
}

// An Entry is a warrior on a ladder.
type Entry struct {
	// Number is that of its challenge, from 1.
	Number int    `json:"number"`
	Name   string `json:"name"`
	Author string `json:"author"`
	// Age counts the challenges that it has survived.
	Age int `json:"age"`
	// Redcode is the assembled warrior, so the ladder needs none of its source files.
	Redcode string `json:"redcode"`
	// Against has its results against each other entry, by their numbers.
	Against map[int]Meeting `json:"against"`
}

// A Meeting is one side of a match on a ladder.
type Meeting struct {
	Wins   int     `json:"wins"`
	Losses int     `json:"losses"`
	Ties   int     `json:"ties"`
	Smooth float64 `json:"smooth"`
}

func (m Meeting) points() int { return m.Wins*mars.Points(2, 1) + m.Ties*mars.Points(2, 2) }

// A Verdict is the outcome of a challenge.
type Verdict struct {
	// Record is the challenger's, against the ladder as it found it.
	Record
	// Rank counts from 1. It is 0 if the challenger did not make the ladder.
	Rank int `json:"rank"`
	// Replaced is the earlier entry with the same name and author, if there was one.
	// No name, "Unknown" and "Unnamed" replace nothing.
	Replaced *Entry `json:"replaced"`
	// PushedOff is the entry that fell off, which may be the challenger.
	PushedOff *Entry `json:"pushedOff"`
}

// News returns the verdict as a sentence.
func (v Verdict) News() string {
	name := cmp.Or(v.Name, "The challenger")
	news := fmt.Sprintf("%s enters at %d", name, v.Rank)
	switch {
	case v.Rank == 0:
		news = fmt.Sprintf("%s does not make the ladder: with it on, it ranks last, scoring %.1f", name, v.Score)
	case v.Replaced != nil:
		news += ", in place of its earlier version"
	case v.PushedOff != nil:
		news += fmt.Sprintf(", and pushes off %s at age %d", v.PushedOff.Name, v.PushedOff.Age)
	}
	return news + "."
}

// NewLadder returns an empty ladder.
func NewLadder(settings LadderSettings) (*Ladder, error) {
	if !settings.Permute {
		settings.Rounds = cmp.Or(settings.Rounds, 200)
	}
	match, err := settings.match().Resolved(2)
	if err != nil {
		return nil, err
	}
	settings.Rules, settings.Rounds = match.Rules, match.Rounds
	settings.Size, settings.Scoring = cmp.Or(settings.Size, 10), cmp.Or(settings.Scoring, ByPoints)
	if settings.Size < 1 || settings.Size > MaxLadderSize {
		return nil, fmt.Errorf("a ladder has 1 to %d places, not %d", MaxLadderSize, settings.Size)
	}
	if settings.Scoring != ByPoints && settings.Scoring != ByDiversity {
		return nil, fmt.Errorf("unknown scoring %q: choose %s or %s", settings.Scoring, ByPoints, ByDiversity)
	}
	return &Ladder{Settings: settings, Entries: []Entry{}}, nil
}

func (s LadderSettings) match() mars.Match {
	return mars.Match{Rules: s.Rules, Rounds: s.Rounds, Seed: s.Seed, Permute: s.Permute, Record: true}
}

// ChallengeOptions say how a challenge's matches are played. They do not change its result.
type ChallengeOptions struct {
	Jobs int // the most cores to use; 0 means all
	// Runner and Progress may be nil, as in [Tournament].
	Runner   mars.Runner
	Progress func(done, total int)
}

// Challenge plays a warrior against every entry, and ranks them anew. If it fails, the ladder is unchanged.
func (l *Ladder) Challenge(ctx context.Context, w *redcode.Warrior, options ChallengeOptions) (Verdict, error) {
	holders, err := l.warriors()
	if err != nil {
		return Verdict{}, err
	}
	t := Tournament{Match: l.Settings.match(), Runner: options.Runner, Progress: options.Progress}
	t.Match.Jobs = options.Jobs
	if t, err = t.resolved(2, w); err != nil {
		return Verdict{}, err
	}
	// JSON holds only UTF-8, and a name must be the same after saving as before.
	valid := func(s string) string { return strings.ToValidUTF8(s, "\ufffd") }
	challenger := Entry{Number: l.Challenges + 1, Name: valid(w.Name), Author: valid(w.Author),
		Redcode: valid(w.Redcode(t.Match.Rules)), Against: map[int]Meeting{}}

	var verdict Verdict
	var entries []Entry
	var opponents []*redcode.Warrior
	for i, entry := range l.Entries {
		if entry.Name == challenger.Name && entry.Author == challenger.Author && !slices.Contains([]string{"", "Unknown", "Unnamed"}, entry.Name) {
			verdict.Replaced = &entry
			continue
		}
		entry.Age, entry.Against = entry.Age+1, maps.Clone(entry.Against)
		entries, opponents = append(entries, entry), append(opponents, holders[i])
	}
	var total tally
	err = t.play(ctx, len(entries), func(i int) pairing { return pairing{w, opponents[i]} },
		func(_ context.Context, i int, result mars.Result) (func(), error) {
			meeting := func(s mars.Score) Meeting { return Meeting{s.Wins, s.Losses, s.Ties, s.Smooth} }
			return func() {
				challenger.Against[entries[i].Number], entries[i].Against[challenger.Number] = meeting(result.Warriors[0]), meeting(result.Warriors[1])
				total.add(new(tallyOf(result, 0)))
			}, nil
		})
	if err != nil {
		return Verdict{}, err
	}
	verdict.Record = total.record(challenger.Name, 2, t.exhaustive(append(opponents, w)...))

	entries = l.Settings.ranked(append(entries, challenger))
	if len(entries) > l.Settings.Size {
		verdict.PushedOff = new(entries[len(entries)-1])
		entries = l.Settings.ranked(entries[:len(entries)-1])
	}
	l.Entries, l.Challenges = entries, challenger.Number
	verdict.Rank = 1 + slices.IndexFunc(entries, func(e Entry) bool { return e.Number == challenger.Number })
	return verdict, nil
}

// Remove takes off the entry at a rank, which counts from 1, and ranks the others anew.
func (l *Ladder) Remove(rank int) (Entry, error) {
	if _, err := l.warriors(); err != nil {
		return Entry{}, err
	} else if rank < 1 || rank > len(l.Entries) {
		return Entry{}, fmt.Errorf("the ladder has no place %d: it has %d entries", rank, len(l.Entries))
	}
	removed := l.Entries[rank-1]
	entries := slices.Delete(slices.Clone(l.Entries), rank-1, rank)
	for i := range entries {
		entries[i].Against = maps.Clone(entries[i].Against)
	}
	l.Entries = l.Settings.ranked(entries)
	return removed, nil
}

// ranked returns the entries best first, without their results against any that have left. Among equals, the older stays ahead.
func (s LadderSettings) ranked(entries []Entry) []Entry {
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Number, b.Number) })
	for _, entry := range entries {
		maps.DeleteFunc(entry.Against, func(number int, _ Meeting) bool {
			return !slices.ContainsFunc(entries, func(e Entry) bool { return e.Number == number })
		})
	}
	standings := (&Ladder{Settings: s, Entries: entries}).Standings()
	ranking := rankByPoints(standings.Warriors)
	if s.Scoring == ByDiversity {
		ranking, _ = PushOff(standings.Matrix) // it is square, and small enough
	}
	result := make([]Entry, len(entries))
	for rank, i := range ranking {
		result[rank] = entries[i]
	}
	return result
}

// Standings returns the entries' records against each other, in the order of Entries. They have no margins.
func (l *Ladder) Standings() *Standings {
	n := len(l.Entries)
	s := &Standings{Seed: l.Settings.Seed, Rounds: l.Settings.Rounds, Warriors: make([]Record, n), Ranking: indices(n), Matrix: newMatrix(n)}
	for i, entry := range l.Entries {
		var t tally
		for j, other := range l.Entries {
			m := entry.Against[other.Number]
			t.add(&tally{wins: m.Wins, losses: m.Losses, ties: m.Ties, smooth: int64(math.Round(m.Smooth * 1e6)),
				points: [batches]int64{int64(m.points())}, rounds: [batches]int64{int64(m.Wins + m.Losses + m.Ties)}})
			s.Matrix[i][j] = float64(m.points()) / float64(max(l.Settings.Rounds, 1))
		}
		s.Warriors[i] = t.record(entry.Name, 2, true)
		s.Warriors[i].Margin = 0
	}
	return s
}

// warriors checks that the ladder is whole, and assembles its entries.
func (l *Ladder) warriors() ([]*redcode.Warrior, error) {
	if fresh, err := NewLadder(l.Settings); err != nil {
		return nil, err
	} else if fresh.Settings != l.Settings {
		return nil, fmt.Errorf("the ladder's settings are incomplete")
	} else if len(l.Entries) > l.Settings.Size {
		return nil, fmt.Errorf("the ladder has %d entries for %d places", len(l.Entries), l.Settings.Size)
	}
	var warriors []*redcode.Warrior
	for i, entry := range l.Entries {
		if entry.Number < 1 || entry.Number > l.Challenges || entry.Against == nil || len(entry.Against) != len(l.Entries)-1 {
			return nil, fmt.Errorf("the number or the results of entry %d (%s) are missing", i+1, entry.Name)
		}
		for _, other := range l.Entries[:i] {
			ours, theirs := entry.Against[other.Number], other.Against[entry.Number]
			if other.Number == entry.Number || min(ours.Wins, ours.Losses, ours.Ties) < 0 || ours.Wins+ours.Losses+ours.Ties != l.Settings.Rounds ||
				ours.Wins != theirs.Losses || ours.Losses != theirs.Wins || ours.Ties != theirs.Ties ||
				ours.Smooth < float64(ours.points()) || theirs.Smooth < float64(theirs.points()) {
				return nil, fmt.Errorf("the results of %s against %s do not add up", entry.Name, other.Name)
			}
		}
		w, err := redcode.Assemble(fmt.Sprint("entry ", i+1), []byte(entry.Redcode), l.Settings.Rules)
		if err != nil {
			return nil, err
		}
		warriors = append(warriors, w)
	}
	return warriors, nil
}
