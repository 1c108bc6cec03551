package sandbox

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	// startTime bounds a child's start, which does not count against a script.
	startTime = 10 * time.Second
	// idleTime is how long a child waits for more work.
	idleTime = 30 * time.Second
)

// ErrStart is wrapped by the error for a child that did not start, which is no script's fault.
var ErrStart = errors.New("starting the sandbox process")

// A pool holds the children of one task, at most one per CPU, or the idle ones of a service.
type pool struct {
	task  string
	slots chan struct{}
	mu    sync.Mutex
	idle  []*child
}

func newPool(task string) *pool {
	return &pool{task: task, slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

func (p *pool) run(ctx context.Context, limit time.Duration, request []byte, host Host) ([]byte, error) {
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	c, err := p.take(ctx)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrStart, err)
	}
	reply, err := c.ask(ctx, limit, request, host)
	if err != nil {
		return nil, err
	}
	if reply.Retire {
		c.kill()
	} else {
		p.put(c)
	}
	return reply.result()
}

func (p *pool) take(ctx context.Context) (*child, error) {
	p.mu.Lock()
	for len(p.idle) > 0 {
		c := p.idle[len(p.idle)-1]
		p.idle = p.idle[:len(p.idle)-1]
		if c.expiry.Stop() && c.alive() {
			p.mu.Unlock()
			return c, nil
		}
		c.kill()
	}
	p.mu.Unlock()
	return start(ctx, p.task)
}

func (p *pool) put(c *child) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, c)
	c.expiry = time.AfterFunc(idleTime, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.idle = slices.DeleteFunc(p.idle, func(other *child) bool { return other == c })
		c.kill()
	})
}

// A child is the parent's handle on one process.
type child struct {
	cmd     *exec.Cmd
	encoder *gob.Encoder
	decoder *gob.Decoder
	stderr  head
	exited  chan struct{}
	expiry  *time.Timer
}

func start(ctx context.Context, task string) (*child, error) {
	cmd, err := childCommand()
	if err != nil {
		return nil, err
	}
	c := &child{cmd: cmd, exited: make(chan struct{})}
	// Threads and their C heaps take address space, which is what Linux limits.
	c.cmd.Env = append(os.Environ(), taskVariable+"="+task, "GOMAXPROCS=2", "MALLOC_ARENA_MAX=1", "GOTRACEBACK=none")
	c.cmd.Stderr = &c.stderr
	stdin, err := c.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := c.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := c.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		c.cmd.Wait() // closes the pipes; the status is in ProcessState
		close(c.exited)
	}()
	reader := bufio.NewReader(stdout)
	c.encoder, c.decoder = gob.NewEncoder(stdin), gob.NewDecoder(reader)
	return c, c.await(ctx, startTime, fmt.Errorf("no answer in %v", startTime), func() error {
		for {
			if line, err := reader.ReadString('\n'); err != nil || strings.HasSuffix(line, greeting) {
				return err
			}
		}
	})
}

// ask is exchange within a time limit.
func (c *child) ask(ctx context.Context, limit time.Duration, request []byte, host Host) (message, error) {
	var reply message
	err := c.await(ctx, limit+2*grace, overtime(limit), func() (err error) {
		reply, err = c.exchange(request, host)
		return err
	})
	if err != nil {
		return message{}, err
	}
	return reply, nil
}

// exchange sends a request, and answers the child's calls until it replies.
func (c *child) exchange(request []byte, host Host) (message, error) {
	for out := (message{Body: request}); ; {
		var in message
		if err := c.encoder.Encode(out); err != nil {
			return in, err
		}
		if err := c.decoder.Decode(&in); err != nil || in.Method == "" {
			return in, err
		}
		out = answer(host(in.Method, in.Body))
	}
}

// await runs a conversation with the child. Unless that succeeds in time, the child is gone on return.
func (c *child) await(ctx context.Context, limit time.Duration, late error, converse func() error) error {
	done := make(chan error, 1)
	go func() { done <- converse() }()
	timer := time.NewTimer(limit)
	defer timer.Stop()
	select {
	case err := <-done:
		if err == nil {
			return nil
		}
		c.kill()
		return c.causeOfDeath()
	case <-ctx.Done():
		c.kill()
		return ctx.Err()
	case <-timer.C:
		c.kill()
		return late
	}
}

func (c *child) alive() bool {
	select {
	case <-c.exited:
		return false
	default:
		return true
	}
}

func (c *child) kill() {
	c.cmd.Process.Kill() // fails only if it is already dead
	<-c.exited
}

func (c *child) causeOfDeath() error {
	switch said := string(c.stderr); {
	case strings.Contains(said, "stack overflow"):
		return ErrDepth
	case strings.Contains(said, outOfMemory), strings.Contains(said, "cannot allocate memory"), strings.Contains(said, "pthread_create failed"):
		return fmt.Errorf("%w: the limit is %d MB", ErrSize, MaxMemory>>20)
	default:
		firstLine, _, _ := strings.Cut(said, "\n")
		return fmt.Errorf("the sandbox process ended (%v) %.200s", c.cmd.ProcessState, firstLine)
	}
}

// A head keeps the start of what is written to it.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	const size = 4096
	*h = append(*h, p[:min(len(p), size-len(*h))]...)
	return len(p), nil
}
