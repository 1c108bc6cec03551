package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/redmars-go/redmars/mars"
)

// A Client is the [mars.Runner] that has workers play. It is safe for concurrent use.
type Client struct {
	*queue
	stream     jetstream.Stream // only to purge: its Info is not safe for concurrent use
	rollCallTo string

	mu       sync.Mutex
	workers  map[string]presence
	calledAt time.Time // of the last roll call
	waiting  bool      // the user has been told that there is no worker
	stepTime float64   // nanoseconds that a unit of weight has lately taken
}

// A presence is a worker's answer to a roll call.
type presence struct {
	cores    int
	answered time.Time
}

// Connect opens the work queue, creating it if need be.
func Connect(ctx context.Context, config Config) (*Client, error) {
	q, err := dial(config)
	if err != nil {
		return nil, err
	}
	c := &Client{queue: q, rollCallTo: q.conn.NewInbox(), workers: map[string]presence{}, stepTime: firstStepTime}
	if _, err = q.conn.Subscribe(c.rollCallTo, c.hear); err == nil {
		c.callRoll()
		c.stream, _, err = q.declare(ctx)
	}
	if err != nil {
		q.conn.Close()
		return nil, err
	}
	return c, nil
}

// Close ends the connection. Calls that are still running fail.
func (c *Client) Close() {
	if c.queue != nil {
		c.conn.Close()
	}
}

// RunAll plays the games on the workers, waiting for some if there are none,
// and returns the results in the same order. It refuses a match with a Series.
// If it fails or the context is cancelled, it takes its games out of the queue.
func (c *Client) RunAll(ctx context.Context, games []mars.Game) ([]mars.Result, error) {
	results := make([]mars.Result, len(games))
	if err := c.RunEach(ctx, games, func(game int, result mars.Result) { results[game] = result }); err != nil {
		return nil, err
	}
	return results, nil
}

// RunEach is like [Client.RunAll], but hands over each result as it arrives,
// once, on the caller's goroutine.
func (c *Client) RunEach(ctx context.Context, games []mars.Game, finished func(game int, result mars.Result)) (err error) {
	if c.queue == nil || finished == nil {
		return errors.New("playing needs a Client from Connect, and a function for the results")
	}
	r := &run{Client: c, name: newName(), games: make([]mars.Game, len(games)), open: map[string]*batch{}, finished: finished}
	for i, game := range games {
		if r.games[i], err = resolve(game); err != nil {
			return fmt.Errorf("game %d: %w", i, err)
		}
		r.unsentWeight += weight(r.games[i])
	}
	return r.play(ctx)
}

// newName returns a unique token for a subject.
func newName() string { return strings.TrimPrefix(nats.NewInbox(), nats.InboxPrefix) }

// callRoll asks the workers to report, unless they have just been asked, and forgets those that did not.
func (c *Client) callRoll() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.calledAt) < pulse/2 {
		return
	}
	for name, worker := range c.workers {
		if c.calledAt.Sub(worker.answered) > pulse*3/2 {
			delete(c.workers, name)
		}
	}
	c.calledAt = time.Now()
	c.conn.PublishRequest(rollCallSubject, c.rollCallTo, nil) // if it is lost, the next will do
}

func (c *Client) hear(m *nats.Msg) {
	var name string
	var cores uint16
	if _, err := fmt.Sscan(string(m.Data), &name, &cores); err != nil {
		return // the server's word that nobody listens
	}
	c.mu.Lock()
	c.workers[name] = presence{int(cores), time.Now()}
	waited := c.waiting
	c.waiting = false
	c.mu.Unlock()
	if waited {
		c.notify("a worker has joined")
	}
}

// reportAbsence says so, once, if there is no worker.
func (c *Client) reportAbsence() {
	c.mu.Lock()
	news := len(c.workers) == 0 && !c.waiting
	c.waiting = len(c.workers) == 0
	c.mu.Unlock()
	if news {
		c.notify(`waiting for a worker: start one with "redmars worker --nats URL"`)
	}
}

// capacity returns the workers' cores, at least 1, and the time that a unit of weight takes on one.
func (c *Client) capacity() (cores int, stepTime float64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, worker := range c.workers {
		cores += worker.cores
	}
	return max(cores, 1), c.stepTime
}

// learn takes in how long a batch took.
func (c *Client) learn(weight, nanoseconds float64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stepTime += (max(nanoseconds, 1)/weight - c.stepTime) / 4
}
