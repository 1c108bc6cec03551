package algogames

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/redmars-go/redmars/internal/pool"
)

// maxPairings is a round robin of a thousand.
const maxPairings = 1_000_000

// ErrTooFew is wrapped by the error for a tournament that cannot fill one match.
var ErrTooFew = errors.New("too few participants for a tournament")

// A Tournament is a round robin: every pair plays in both orders. In an arena
// that needs more than two teams every such group plays, once with each in the
// first seat, and one that needs larger teams gets copies of each participant.
type Tournament struct {
	Arena    *Arena
	Settings Settings
	// Seed is that of every [Match], so any pairing can be played again alone.
	Seed string
	// Jobs is the most pairings to play at once; 0 means one for each core.
	Jobs int
	// Progress, if not nil, hears of each pairing that ends, one call at a time.
	Progress func(done, total int)
}

// Standings are the result of a [Tournament].
type Standings struct {
	Seed         string    `json:"seed"`
	Partial      bool      `json:"partial"` // it was cut short, and has only the pairings that had finished
	Settings     Settings  `json:"settings"`
	Participants []Record  `json:"participants"` // in the order given
	Ranking      []int     `json:"ranking"`      // indexes of Participants, best first
	Pairings     []Pairing `json:"pairings"`
}

// A Record is how one participant fared. Matches against those that were disqualified do not count.
type Record struct {
	Name string `json:"name"`
	// Score is its mean in a match, bonus included, which decides the ranking.
	Score float64 `json:"score"`
	// A win is the highest score of a match, and a tie a share of it.
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Ties   int `json:"ties"`
	// Disqualified is the first abort that blamed it, if any did. It then ranks last.
	Disqualified *Abort  `json:"disqualified,omitempty"`
	Faults       []Fault `json:"faults"`
}

func (r Record) matches() int { return r.Wins + r.Losses + r.Ties }

// A Pairing is one series of a tournament.
type Pairing struct {
	Participants []int `json:"participants"` // indexes, in the order of their teams
	// Scores has a row for each match that was not aborted, with each team's score and bonus.
	Scores [][]float64 `json:"scores"`
	Abort  *Abort      `json:"error,omitempty"`

	faults [][]Fault // by team; nil until it has been played
	blamed []int     // teams
}

// Run plays every pairing. No fault or abort stops it, and the result does not depend on Jobs.
// If the context is cancelled, its error comes with partial standings.
func (t Tournament) Run(ctx context.Context, participants ...*Participant) (*Standings, error) {
	match := Match{Arena: t.Arena, Settings: t.Settings, Seed: t.Seed, MaxLog: NoLog, Jobs: 1}
	settings, err := match.settings()
	if err != nil {
		return nil, err
	} else if slices.ContainsFunc(participants, (*Participant).isEmpty) {
		return nil, errEmptyParticipant
	}
	match.Seed = settings.general().Seed
	teams, size := t.Arena.Limits.smallest()
	s := &Standings{Seed: match.Seed, Settings: settings}
	if s.Pairings, err = schedule(len(participants), teams); err != nil {
		return nil, err
	}
	field := make([]Team, len(participants))
	for i, name := range t.Arena.DisplayNames(participants...) {
		entrant := *participants[i]
		entrant.Name, entrant.Console = name, false
		field[i] = slices.Repeat(Team{&entrant}, size)
		s.Participants = append(s.Participants, Record{Name: name, Faults: []Fault{}})
	}
	var progress sync.Mutex
	done := 0
	err = pool.Each(ctx, pool.Workers(t.Jobs, len(s.Pairings)), len(s.Pairings), func(ctx context.Context, _, i int) error {
		if err := s.Pairings[i].play(ctx, match, field); err != nil || t.Progress == nil {
			return err
		}
		progress.Lock()
		defer progress.Unlock()
		done++
		t.Progress(done, len(s.Pairings))
		return nil
	})
	s.Partial = err != nil
	s.Pairings = slices.DeleteFunc(s.Pairings, func(p Pairing) bool { return p.faults == nil })
	s.rank()
	return s, err
}

// smallest returns the fewest and smallest teams that make a contest within the limits.
func (l Limits) smallest() (teams, size int) {
	teams, size = max(l.Teams.Min, 2), min(max(l.PerTeam.Min, 1), MaxSeats+1)
	if l.Teams.Max == 1 || l.Participants.Max > 0 && l.Participants.Max < 2*size {
		teams = 1
	}
	for teams < MaxSeats && teams*size < min(l.Participants.Min, MaxSeats) {
		if l.PerTeam.holds(size + 1) {
			size++
		} else {
			teams++
		}
	}
	return teams, size
}

// schedule returns every rotation of every group of a size.
func schedule(entrants, size int) (pairings []Pairing, err error) {
	if entrants < size {
		return nil, fmt.Errorf("%w: this arena needs at least %d, not %d", ErrTooFew, size, entrants)
	}
	count := float64(size) // rotations, times the groups
	for i := range size {
		count = count * float64(entrants-i) / float64(i+1)
	}
	if count > maxPairings {
		return nil, fmt.Errorf("%d participants make more than the limit of %d pairings", entrants, maxPairings)
	}
	var extend func(group []int, next int)
	extend = func(group []int, next int) {
		if len(group) == size {
			for first := range size {
				pairings = append(pairings, Pairing{Participants: slices.Concat(group[first:], group[:first]), Scores: [][]float64{}})
			}
			return
		}
		for ; next <= entrants-size+len(group); next++ {
			extend(append(group, next), next+1)
		}
	}
	extend(nil, 0)
	return pairings, nil
}

func (p *Pairing) play(ctx context.Context, match Match, field []Team) error {
	teams := make([]Team, len(p.Participants))
	for i, entrant := range p.Participants {
		teams[i] = field[entrant]
	}
	result, err := match.Run(ctx, teams...)
	if err != nil {
		return err
	}
	teamOf := func(name string) int {
		return slices.IndexFunc(result.Teams, func(team TeamResult) bool {
			return slices.ContainsFunc(team.Members, func(member Member) bool { return member.Name == name })
		})
	}
	p.faults = make([][]Fault, len(teams))
	for _, fault := range result.Faults() {
		team := teamOf(fault.Participant)
		fault.Participant = teams[team][0].Name
		p.faults[team] = append(p.faults[team], fault)
	}
	for _, outcome := range result.Outcomes {
		if p.Abort = outcome.Abort; p.Abort != nil {
			for _, name := range append([]string{p.Abort.Participant}, p.Abort.accomplices...) {
				p.blamed = append(p.blamed, teamOf(name))
			}
			break
		}
		row := make([]float64, len(teams))
		for i, score := range outcome.Scores {
			row[i] = score.Score
			for _, member := range score.Members {
				row[i] += member.Bonus
			}
		}
		p.Scores = append(p.Scores, row)
	}
	return nil
}

func (s *Standings) rank() {
	for _, p := range s.Pairings {
		for team, entrant := range p.Participants {
			record := &s.Participants[entrant]
			if record.Faults = tally(record.Faults, p.faults[team]...); slices.Contains(p.blamed, team) && record.Disqualified == nil {
				record.Disqualified = p.Abort
			}
		}
	}
	for _, p := range s.Pairings {
		if !slices.ContainsFunc(p.Participants, func(i int) bool { return s.Participants[i].Disqualified != nil }) {
			for _, scores := range p.Scores {
				s.count(p.Participants, scores)
			}
		}
	}
	// Those without a match that counts come after the rest, and the disqualified last.
	tier := func(r Record) int {
		if r.Disqualified != nil {
			return 2
		}
		return 1 - min(r.matches(), 1)
	}
	for i := range s.Participants {
		s.Participants[i].Score /= float64(max(s.Participants[i].matches(), 1))
		s.Ranking = append(s.Ranking, i)
	}
	slices.SortStableFunc(s.Ranking, func(i, j int) int {
		a, b := s.Participants[i], s.Participants[j]
		return cmp.Or(cmp.Compare(tier(a), tier(b)), cmp.Compare(b.Score, a.Score), cmp.Compare(b.Wins, a.Wins))
	})
}

func (s *Standings) count(entrants []int, scores []float64) {
	best := slices.Max(scores)
	shared := slices.Contains(scores[slices.Index(scores, best)+1:], best)
	for team, entrant := range entrants {
		record := &s.Participants[entrant]
		switch record.Score += scores[team]; {
		case scores[team] < best:
			record.Losses++
		case shared:
			record.Ties++
		default:
			record.Wins++
		}
	}
}
