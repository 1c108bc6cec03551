package setups

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/redmars-go/redmars/games/algogames"
)

const (
	maxGames = 4 // at once; each has a process for its arena and for every script
	maxSeats = 8
	maxLog   = 32 << 20
	maxName  = 100

	workTime = time.Minute // without a person's move
	gameTime = 2 * time.Hour
	pollTime = 20 * time.Second
	idleTime = 45 * time.Second // without a poll, as when the tab was closed
)

// games are those that are being played, or whose results are still to be fetched.
type games struct {
	ctx       context.Context
	catalogue catalogue

	mu   sync.Mutex
	byID map[string]*game
}

// A game is a match, and the events that its page has not yet seen.
type game struct {
	cancel context.CancelCauseFunc
	work   *time.Timer
	idle   *time.Timer

	mu      sync.Mutex
	seen    int // events that were dropped from the list
	events  []event
	changed chan struct{}
	over    bool
	posts   int
	waiting map[int]chan json.RawMessage // by the number of the post
}

// An event is news for the page: one of its last fields is set.
type event struct {
	Seat   int `json:"seat"`
	Worker int `json:"worker"`
	Post   int `json:"post,omitempty"` // a number for the reply, with Message

	Message  json.RawMessage     `json:"message,omitempty"`
	Briefing *algogames.Briefing `json:"briefing,omitempty"`
	Result   *algogames.Result   `json:"result,omitempty"`
	Error    string              `json:"error,omitempty"`
}

// A setup is a visitor's choice from the catalogue.
type setup struct {
	Arena    int
	Settings algogames.Settings
	Console  bool
	Teams    [][]struct {
		Participant *int    // one of the arena's
		Script      *string // or the visitor's own; with neither, a person plays
		Name        string
	}
}

func (gs *games) start(r *http.Request) (any, error) {
	var s setup
	if err := decode(r, &s); err != nil {
		return nil, err
	} else if s.Arena < 0 || s.Arena >= len(gs.catalogue) {
		return nil, errors.New("there is no such arena: reload the page")
	}
	g := &game{changed: make(chan struct{}), waiting: map[int]chan json.RawMessage{}}
	match, teams, err := g.prepare(r.Context(), gs.catalogue[s.Arena], s)
	if err != nil {
		return nil, err
	}

	gs.mu.Lock()
	defer gs.mu.Unlock()
	for id, old := range gs.byID {
		if len(gs.byID) >= maxGames && old.isOver() {
			delete(gs.byID, id)
			old.idle.Stop()
		}
	}
	if len(gs.byID) >= maxGames {
		return nil, fmt.Errorf("the server is playing %d matches already: try again in a moment", maxGames)
	}
	id := rand.Text()
	ctx, cancel := context.WithCancelCause(gs.ctx)
	gs.byID[id], g.cancel = g, cancel
	g.work = time.AfterFunc(workTime, func() { cancel(errors.New("the server gives a match a minute: ask for less, or use the command line")) })
	g.idle = time.AfterFunc(idleTime, func() {
		cancel(errors.New("the page stopped following the match"))
		gs.mu.Lock()
		defer gs.mu.Unlock()
		delete(gs.byID, id)
	})
	go g.play(ctx, match, teams)
	colors := make([]string, len(teams))
	for team := range colors {
		colors[team] = algogames.TeamColor(team)
	}
	return map[string]any{"id": id, "colors": colors}, nil
}

func (g *game) prepare(ctx context.Context, v *venue, s setup) (match algogames.Match, teams []algogames.Team, err error) {
	match = algogames.Match{Console: s.Console, MaxLog: maxLog, Jobs: 1} // a person plays one match at a time
	if len(s.Teams) > maxSeats || len(slices.Concat(s.Teams...)) > maxSeats {
		return match, nil, fmt.Errorf("the server seats at most %d participants", maxSeats)
	} else if match.Arena, err = v.arena.current(ctx); err != nil {
		return match, nil, err
	} else if match.Settings, err = match.Arena.Resolve(s.Settings); err != nil {
		return match, nil, err
	}
	teams, seat := make([]algogames.Team, len(s.Teams)), 0
	for i, members := range s.Teams {
		for _, member := range members {
			p := g.person(seat)
			switch choice := member.Participant; {
			case member.Script != nil:
				p, err = algogames.ParticipantScript("Your script", *member.Script)
			case choice != nil && (*choice < 0 || *choice >= len(v.participants)):
				err = errors.New("there is no such participant: reload the page")
			case choice != nil:
				p, err = v.participants[*choice].current(ctx)
			}
			if err != nil {
				return match, nil, err
			}
			seated := *p
			if seated.Console = s.Console; member.Name != "" {
				seated.Name = fmt.Sprintf("%.*s", maxName, member.Name)
			}
			teams[i], seat = append(teams[i], &seated), seat+1
		}
	}
	return match, teams, match.Arena.CheckTeams(teams...)
}

func (g *game) play(ctx context.Context, match algogames.Match, teams []algogames.Team) {
	ctx, cancel := context.WithTimeoutCause(ctx, gameTime, errors.New("the match has lasted two hours"))
	defer cancel()
	defer g.cancel(nil)
	defer g.work.Stop()
	result, err := match.Run(ctx, teams...)
	last := event{Result: result}
	if ctx.Err() != nil {
		last.Error = context.Cause(ctx).Error()
	} else if err != nil {
		last.Error = err.Error()
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.over = true
	g.announce(last)
}

func (g *game) isOver() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.over
}

// announce needs the lock.
func (g *game) announce(e event) {
	g.events = append(g.events, e)
	close(g.changed)
	g.changed = make(chan struct{})
}

// person returns a participant whose messages go to the page, and who has all the time that they like.
func (g *game) person(seat int) *algogames.Participant {
	return &algogames.Participant{Name: "You", Start: func(briefing algogames.Briefing) (algogames.Worker, error) {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.announce(event{Seat: seat, Worker: briefing.Worker, Briefing: &briefing})
		return func(ctx context.Context, message json.RawMessage) (any, error) {
			select {
			case value := <-g.ask(event{Seat: seat, Worker: briefing.Worker, Message: message}):
				return value, nil
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}, nil
	}}
}

func (g *game) ask(post event) <-chan json.RawMessage {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.work.Stop()
	g.posts++
	post.Post, g.waiting[g.posts] = g.posts, make(chan json.RawMessage, 1)
	g.announce(post)
	return g.waiting[g.posts]
}

// with turns a method into a call on the game that a request names.
func (gs *games) with(method func(*game, *http.Request) (any, error)) call {
	return func(r *http.Request) (any, error) {
		gs.mu.Lock()
		g := gs.byID[r.PathValue("id")]
		gs.mu.Unlock()
		if g == nil {
			return nil, errors.New("the server no longer has this match")
		}
		return method(g, r)
	}
}

// poll returns the events after those that the page says it has seen, and waits a while if there are none.
func (g *game) poll(r *http.Request) (any, error) {
	g.idle.Reset(idleTime)
	seen, _ := strconv.Atoi(r.FormValue("seen"))
	for late := time.After(pollTime); ; {
		g.mu.Lock()
		done := min(max(seen, g.seen)-g.seen, len(g.events))
		g.events, g.seen = g.events[done:], g.seen+done
		events, changed := slices.Clone(g.events), g.changed
		g.mu.Unlock()
		if len(events) > 0 {
			return events, nil
		}
		select {
		case <-changed:
		case <-late:
			return []event{}, nil
		case <-r.Context().Done():
			return nil, r.Context().Err()
		}
	}
}

// reply passes on a person's move. Only the first for a post counts.
func (g *game) reply(r *http.Request) (any, error) {
	var move struct {
		Post  int
		Value json.RawMessage
	}
	if err := decode(r, &move); err != nil {
		return nil, err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if worker := g.waiting[move.Post]; worker != nil {
		if delete(g.waiting, move.Post); len(g.waiting) == 0 {
			g.work.Reset(workTime)
		}
		worker <- move.Value
	}
	return nil, nil
}

func (g *game) stop(*http.Request) (any, error) {
	g.cancel(errors.New("the match was stopped"))
	return nil, nil
}
