package algogames

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"sync"

	"github.com/redmars-go/redmars/games/algogames/internal/script"
	"github.com/redmars-go/redmars/internal/sandbox"
)

const (
	maxReplies = 64 << 20 // bytes that wait for the arena at once
	maxWorkers = 64       // that one participant has at once
)

// A Table is what an arena in Go has of one match. It is not safe for concurrent use.
type Table struct {
	Settings Settings
	Teams    [][]*Seat
	// Rand follows from the seed and the match's number in its series.
	Rand *rand.Rand

	series   *series
	index    int
	seed     string
	stop     context.CancelCauseFunc
	seats    []*Seat
	scores   []Score
	log      []Entry
	logBytes int
	faults   []Fault
}

func newTable(s *series, index int, stop context.CancelCauseFunc) *Table {
	t := &Table{Settings: s.result.Settings.clone(), series: s, index: index, stop: stop, log: []Entry{}, faults: []Fault{}}
	t.seed = fmt.Sprintf("%s@%d", s.general.Seed, index)
	t.Rand = newRand(t.seed)
	for i, team := range s.result.Teams {
		t.Teams, t.scores = append(t.Teams, nil), append(t.scores, Score{Team: i})
		for j, member := range team.Members {
			seat := &Seat{Name: member.Name, Team: i, Member: j, table: t, index: len(t.seats), participant: s.teams[i][j], workers: map[int]Worker{}}
			t.Teams[i], t.seats = append(t.Teams[i], seat), append(t.seats, seat)
			t.scores[i].Members = append(t.scores[i].Members, Bonus{Name: member.Name})
		}
	}
	return t
}

func newRand(seed string) *rand.Rand { return rand.New(rand.NewChaCha8(sha256.Sum256([]byte(seed)))) }

// Log adds an entry, for the replay page. A value that [json.Marshal] refuses aborts the match.
func (t *Table) Log(kind string, value any) {
	data, err := json.Marshal(value)
	if err != nil {
		t.stop(fmt.Errorf("logging %q: %w", kind, err))
		return
	}
	t.record(kind, data)
}

func (t *Table) record(kind string, value []byte) {
	if t.series.MaxLog < 0 {
		return
	}
	entry := Entry{kind, value}
	t.logBytes += entry.size()
	if err := t.series.checkLog(t.logBytes); err != nil {
		t.stop(err)
		return
	}
	t.log = append(t.log, entry)
}

// AddScore adds to the score of the seat's team.
func (s *Seat) AddScore(points float64) { s.table.add(&s.table.scores[s.Team].Score, points) }

// AddBonus adds to the seat's own points.
func (s *Seat) AddBonus(points float64) {
	s.table.add(&s.table.scores[s.Team].Members[s.Member].Bonus, points)
}

func (t *Table) add(sum *float64, points float64) {
	if *sum += points; !(math.Abs(points) <= 1<<53) {
		t.stop(fmt.Errorf("a score must be a number no larger than 2^53, not %v", points))
	}
}

// Ask sends a message as JSON, and stores the reply as [json.Unmarshal] does,
// unless reply is nil. If the participant gives none, null, or one that does not fit,
// the error is a [*Fault] and the arena decides what follows. Any other ends the match.
func (s *Seat) Ask(ctx context.Context, message, reply any) error {
	data, err := json.Marshal(message)
	if err != nil {
		s.table.stop(err)
		return err
	}
	answers, err := s.table.exchange(ctx, []script.Order{{Verb: script.Post, Seat: s.index, Data: string(data)}})
	if err != nil {
		s.table.stop(err)
		return err
	}
	answer := answers[0]
	if answer.Failure == "" && reply != nil {
		if err := decodeReply(answer.Data, reply); err != nil {
			reason, _, _ := strings.Cut(err.Error(), "\n")
			answer = script.Answer{Failure: script.Threw, Message: fmt.Sprintf("the arena cannot use the reply: %.500s", reason)}
			s.table.faults = tally(s.table.faults, *s.fault(answer))
		}
	}
	if answer.Failure != "" {
		return s.fault(answer)
	}
	return nil
}

func decodeReply(data string, into any) error {
	if data == "" || data == "null" { // which would leave a zero, and pass for a reply
		return errors.New("it is empty")
	}
	err := json.Unmarshal([]byte(data), into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return errors.New(describeMismatch(mismatch))
	}
	return err
}

func (s *Seat) fault(answer script.Answer) *Fault {
	return &Fault{s.Name, FaultKind(answer.Failure), answer.Message, 1, answer.Out}
}

// startWorkers gives every participant its first worker.
func (t *Table) startWorkers(ctx context.Context) error {
	orders := make([]script.Order, len(t.seats))
	for i := range orders {
		orders[i] = script.Order{Verb: script.Start, Seat: i, Data: "0"}
	}
	_, err := t.exchange(ctx, orders)
	return err
}

// A step is an order that has been carried out.
type step struct {
	script.Answer
	post int  // the worker's count of messages before this one, or -1
	void bool // the participant was not asked, so a failure is no news
	err  error
}

// exchange carries out orders: each participant's in turn, and all participants
// at once. What they leave in the log is in the order given.
func (t *Table) exchange(ctx context.Context, orders []script.Order) ([]script.Answer, error) {
	steps, bySeat := make([]step, len(orders)), make([][]int, len(t.seats))
	for i, order := range orders {
		bySeat[order.Seat] = append(bySeat[order.Seat], i)
	}
	serve := func(seat int) {
		room := maxReplies / len(t.seats)
		for _, i := range bySeat[seat] {
			steps[i] = t.seats[seat].obey(ctx, orders[i])
			if room -= len(steps[i].Data); room < 0 && steps[i].Data != "" {
				steps[i].Data, steps[i].Failure = "", script.Threw
				steps[i].Message = fmt.Sprintf("its replies at once are larger than its share of %d MB", maxReplies>>20)
			}
		}
	}
	var others sync.WaitGroup
	for seat := range bySeat {
		if len(bySeat[seat]) > 0 && seat != orders[0].Seat {
			others.Go(func() { serve(seat) })
		}
	}
	serve(orders[0].Seat)
	others.Wait()

	answers := make([]script.Answer, len(orders))
	var abort error
	for i, step := range steps {
		seat := t.seats[orders[i].Seat]
		if step.err != nil {
			return nil, step.err
		}
		t.recordConsole(seat, orders[i].Worker, step)
		if answers[i] = step.Answer; step.Failure != "" && !step.void {
			t.faults = tally(t.faults, *seat.fault(step.Answer))
			if orders[i].Verb == script.Start && abort == nil {
				abort = &Abort{Type: startFailure(step.Answer), Value: seat.Name + ": " + step.Message, Participant: seat.Name}
			}
		}
	}
	return answers, abort
}

// startFailure returns the platform's label.
func startFailure(answer script.Answer) string {
	switch late := answer.Failure == script.Overrun || answer.Failure == script.Time; {
	case late && answer.Loading:
		return "PreInitiationTimeout"
	case late:
		return "InitiationTimeout"
	case answer.Loading:
		return "ParticipantPreInitError"
	}
	return "ParticipantInitError"
}

func (t *Table) recordConsole(seat *Seat, worker int, step step) {
	for _, printed := range step.Console {
		t.Log("participant-console", map[string]any{"method": printed.Method, "arguments": json.RawMessage(printed.Arguments), "meta": map[string]any{
			"workerId": fmt.Sprint(seat.id(), worker), "participantName": seat.Name, "workerSlot": worker, "postIndex": step.post, "tick": printed.Step}})
	}
}

// outcome returns the record of a match that ended with err, or err itself if that was the host's own failure.
func (t *Table) outcome(err error) (Outcome, error) {
	outcome := Outcome{Seed: t.seed, Faults: t.faults, Log: t.log}
	if abort, ok := errors.AsType[*Abort](err); ok {
		outcome.Abort = abort
	} else if fault, ok := errors.AsType[*Fault](err); ok {
		outcome.Abort = &Abort{Type: "Participant", Value: err.Error(), Participant: fault.Participant}
	} else if errors.Is(err, sandbox.ErrStart) {
		return Outcome{}, err
	} else if err != nil {
		outcome.Abort = &Abort{Type: "Arena", Value: err.Error()}
	} else {
		outcome.Scores = t.scores
	}
	return outcome, nil
}
