package algogames

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/redmars-go/redmars/games/algogames/internal/script"
	"github.com/redmars-go/redmars/internal/sandbox"
)

// A Seat is a participant at a [Table].
type Seat struct {
	Name         string
	Team, Member int // counting from 0

	table       *Table
	index       int // among all seats
	participant *Participant
	workers     map[int]Worker // those alive; a script's are nil
	posts       map[int]int
	session     *script.Session
	briefed     bool
	out         *script.Answer // what it failed with, once it cannot go on
}

func (s *Seat) open(ctx context.Context) {
	if s.posts = map[int]int{}; s.participant.Start == nil {
		s.session = script.Service().Open(ctx)
	}
}

func (s *Seat) close() {
	if s.session != nil {
		s.session.Close()
	}
}

// id returns the platform's name for a worker of this seat, less the slot at its end.
func (s *Seat) id() string {
	return fmt.Sprintf("matchIndex-%d_team-%d_member-%d_", s.table.index, s.Team, s.Member)
}

func (s *Seat) seed() string { return s.table.series.general.Seed + "@" + s.id() }

func (s *Seat) briefing() Briefing {
	series := s.table.series
	b := Briefing{Settings: series.result.Settings, Team: s.Team, Opponents: make([][]string, len(series.teams))}
	for _, other := range s.table.seats {
		var name string
		switch series.general.DiscloseOpponents {
		case "Yes":
			name = other.Name
		case "AccountOnly":
			name, _, _ = strings.Cut(other.Name, "/")
		}
		if other.Team != s.Team {
			b.Opponents[other.Team] = append(b.Opponents[other.Team], name)
		}
	}
	return b
}

// obey carries out one order. It touches no other seat, so seats can obey at the same time.
func (s *Seat) obey(ctx context.Context, order script.Order) step {
	_, alive := s.workers[order.Worker]
	result := step{post: -1}
	switch {
	case ctx.Err() != nil:
		return step{err: ctx.Err()}
	case s.out != nil:
		return step{Answer: *s.out, void: true}
	case order.Verb == script.Start && len(s.workers) == maxWorkers:
		return step{err: fmt.Errorf("the arena gave %s more than the limit of %d workers", s.Name, maxWorkers)}
	case order.Verb == script.Start:
		s.workers[order.Worker] = nil
	case !alive:
		return step{Answer: script.Answer{Failure: script.Threw}, void: true}
	case order.Verb == script.Kill:
		delete(s.workers, order.Worker)
	default:
		result.post = s.posts[order.Worker]
		s.posts[order.Worker]++
	}
	if s.session != nil {
		result.Answer, result.err = s.obeyInSandbox(ctx, order)
	} else if err := contain(func() (err error) {
		result.Data, err = s.obeyInGo(ctx, order)
		return err
	}); err != nil {
		result.Failure, result.Message, result.err = script.Threw, err.Error(), ctx.Err()
	}
	if result.Out {
		s.out = &script.Answer{Failure: result.Failure, Message: result.Message, Out: true}
	}
	return result
}

func (s *Seat) obeyInGo(ctx context.Context, order script.Order) (string, error) {
	switch order.Verb {
	case script.Start:
		b := s.briefing()
		b.Settings, b.Worker, b.Rand = b.Settings.clone(), order.Worker, newRand(s.seed()+order.Data)
		worker, err := s.participant.Start(b)
		if s.workers[order.Worker] = worker; worker == nil && err == nil {
			err = errors.New("its Start returned no worker")
		}
		return "", err
	case script.Post:
		if order.Data == "" {
			order.Data = "null"
		}
		reply, err := s.workers[order.Worker](ctx, json.RawMessage(order.Data))
		if err != nil {
			return "", err
		}
		data, err := json.Marshal(reply)
		return string(data), err
	}
	return "", nil
}

// rollbackTime is what a child gets for replaying a match, on top of its own limits.
const rollbackTime = 10 * time.Minute

func (s *Seat) obeyInSandbox(ctx context.Context, order script.Order) (script.Answer, error) {
	general, request := s.table.series.general, script.Request{Order: &order}
	if !s.briefed {
		settings, _ := json.Marshal(s.briefing())
		s.briefed, request.Participant = true, &script.Participant{Files: s.participant.files, Seed: s.seed(), Settings: string(settings),
			Console: s.participant.Console, Steps: general.ExecutionSteps, InitSteps: general.ExecutionStepsInit}
	}
	limit := 2*script.Limits(general.ExecutionSteps).Time + 4*script.Limits(general.ExecutionStepsInit).Time + rollbackTime
	reply, err := s.session.Call(ctx, limit, request)
	switch {
	case err == nil:
		return reply.Answer, nil
	case ctx.Err() != nil, errors.Is(err, sandbox.ErrStart):
		return script.Answer{}, err
	case errors.Is(err, sandbox.ErrTime):
		return script.Answer{Failure: script.Time, Message: err.Error(), Out: true}, nil
	}
	return script.Answer{Failure: script.Memory, Message: err.Error(), Out: true}, nil
}
