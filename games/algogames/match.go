package algogames

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/redmars-go/redmars/internal/pool"
)

// MaxSeats bounds the participants of one match, since each script has a process.
const MaxSeats = 64

// NoLog is the [Match.MaxLog] that keeps no log, which can be far larger than the rest of a result.
const NoLog = -1

const defaultMaxLog = 256 << 20

// A Team is the participants who share a score.
type Team []*Participant

// A Match is a series of games between the same teams in the same seats, as
// many as the setting general.bestOf says.
type Match struct {
	Arena    *Arena
	Settings Settings // those that differ from the arena's defaults
	// Seed decides every random number. "" means the setting general.seed or,
	// if that is empty too, new digits, which the result reports.
	Seed string
	// Console logs what the arena prints, and sets ArenaHelper.localDevelopment.
	Console bool
	// MaxLog is the most bytes in all the logs, past which the match is aborted.
	// 0 means 256 MB, and [NoLog] keeps none.
	MaxLog int
	// Jobs is the most matches of the series to play at once; 0 means one for each core.
	Jobs int
}

// Run plays the series. Whatever a script does is reported in the result, as a
// [Fault] or an [Abort]; an error means that the match could not be played.
func (m Match) Run(ctx context.Context, teams ...Team) (*Result, error) {
	settings, err := m.settings()
	if err == nil {
		err = m.Arena.CheckTeams(teams...)
	}
	if err != nil {
		return nil, err
	}
	s := &series{Match: m, teams: teams, general: settings.general()}
	s.result = &Result{Arena: m.Arena.Name, Seed: s.general.Seed, Settings: settings, Teams: m.Arena.seat(teams)}
	// Matches are played in waves, and kept in order, so that an abort ends a series at the same place on any number of cores.
	workers := pool.Workers(m.Jobs, s.general.BestOf)
	for next := 0; next < s.general.BestOf && s.result.Abort() == nil; next = len(s.result.Outcomes) {
		wave := make([]Outcome, min(4*workers-3, s.general.BestOf-next))
		err := pool.Each(ctx, workers, len(wave), func(ctx context.Context, _, i int) (err error) {
			wave[i], err = s.play(ctx, next+i)
			return err
		})
		if err != nil {
			return nil, err
		}
		for i := 0; i < len(wave) && s.result.Abort() == nil; i++ {
			s.keep(wave[i])
		}
	}
	return s.result, nil
}

// keep adds the next outcome to the result, or an abort if there is no room for its log.
func (s *series) keep(outcome Outcome) {
	for _, entry := range outcome.Log {
		s.logBytes += entry.size()
	}
	if err := s.checkLog(s.logBytes); err != nil {
		outcome.Scores, outcome.Log, outcome.Abort = nil, []Entry{}, &Abort{Type: "Arena", Value: err.Error()}
	}
	s.result.add(outcome)
}

func (m Match) checkLog(bytes int) error {
	if limit := cmp.Or(m.MaxLog, defaultMaxLog); limit > 0 && bytes > limit {
		return fmt.Errorf("the log is larger than the limit of %.3g MB", float64(limit)/(1<<20))
	}
	return nil
}

// settings returns all of them, with a seed.
func (m Match) settings() (Settings, error) {
	if m.Arena == nil || m.Arena.Play == nil && m.Arena.script == nil {
		return nil, errors.New("there is no arena: load one, or set its Play")
	}
	settings, err := m.Arena.Resolve(m.Settings)
	if err != nil {
		return nil, err
	}
	if m.Seed != "" {
		settings.set(generalGroup, "seed", m.Seed)
	} else if settings.general().Seed == "" {
		settings.set(generalGroup, "seed", strconv.FormatUint(rand.Uint64N(1<<53), 10))
	}
	return settings, nil
}

// CheckTeams returns why the arena cannot seat these teams, or nil if it can.
func (a *Arena) CheckTeams(teams ...Team) error {
	seats := 0
	for _, team := range teams {
		seats += len(team)
	}
	switch {
	case !a.Limits.Participants.holds(seats):
		return fmt.Errorf("the number of participants in %s must be %v, not %d", a.Name, a.Limits.Participants, seats)
	case !a.Limits.Teams.holds(len(teams)):
		return fmt.Errorf("the number of teams in %s must be %v, not %d", a.Name, a.Limits.Teams, len(teams))
	case seats > MaxSeats:
		return fmt.Errorf("a match seats at most %d participants, not %d", MaxSeats, seats)
	}
	for _, team := range teams {
		if !a.Limits.PerTeam.holds(len(team)) {
			return fmt.Errorf("the size of a team in %s must be %v, not %d", a.Name, a.Limits.PerTeam, len(team))
		} else if slices.ContainsFunc(team, (*Participant).isEmpty) {
			return errEmptyParticipant
		}
	}
	return nil
}

var errEmptyParticipant = errors.New("a participant has no script: load one, or set its Start")

func (p *Participant) isEmpty() bool { return p == nil || p.Start == nil && p.files == nil }

// TeamColor returns the colour of a team's members who have none of their own.
// The colours are Okabe and Ito's, which colour-blind people can tell apart.
func TeamColor(team int) string {
	colors := [...]string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#f0e442", "#999999"}
	return colors[uint(team)%uint(len(colors))]
}

func (a *Arena) seat(teams []Team) []TeamResult {
	names, seated := a.DisplayNames(slices.Concat(teams...)...), make([]TeamResult, len(teams))
	for i, team := range teams {
		for _, p := range team {
			member := Member{Name: names[0], Color: p.Color}
			if names = names[1:]; member.Color == "" {
				member.Color = TeamColor(i)
			}
			seated[i].Members = append(seated[i].Members, member)
		}
	}
	return seated
}

// A series is a Match that is being played.
type series struct {
	Match
	teams    []Team
	general  general
	result   *Result
	logBytes int
}

func (s *series) play(ctx context.Context, index int) (Outcome, error) {
	game, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	t := newTable(s, index, stop)
	referee := s.Arena.Play
	if referee == nil {
		hosted := openScriptArena(ctx, s.Arena.script) // its process starts beside the participants'
		defer hosted.session.Close()
		referee = hosted.play
	}
	for _, seat := range t.seats {
		seat.open(ctx)
		defer seat.close()
	}
	err := t.startWorkers(game)
	if err == nil {
		err = contain(func() error { return referee(game, t) })
	}
	if cause := context.Cause(game); cause != nil {
		err = cause
	}
	if ctx.Err() != nil {
		return Outcome{}, ctx.Err()
	}
	return t.outcome(err)
}

// contain keeps a panic in an arena or a participant in Go from ending a tournament.
func contain(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %.500v", cause)
		}
	}()
	return f()
}
