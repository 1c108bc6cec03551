package sandbox

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"os"
	"runtime"
	"sync/atomic"
	"time"
)

// A Service is like a [Task] that keeps state between calls. Each [Session] has
// a child process to itself, so a script that exhausts it harms no other.
type Service[In, Out any] struct {
	Name string // unique among the program's tasks and services
	// New returns what answers the calls of one session. It must bound its own time, with a Meter.
	New func() func(ctx context.Context, in In) Out

	pool atomic.Pointer[pool] // nil until Isolate
}

// The first byte of a request says whether it starts a session.
const (
	firstCall byte = iota
	laterCall
)

// Isolate is like [Task.Isolate].
func (s *Service[In, Out]) Isolate() {
	if os.Getenv(taskVariable) == s.Name {
		var do func(context.Context, In) Out
		var wire *stream
		serve(func(request []byte, _ Host) ([]byte, error) {
			if request[0] == firstCall {
				do, wire = s.New(), newStream()
			}
			var in In
			if err := wire.decode(request[1:], &in); err != nil {
				return nil, err
			}
			return wire.encode(nil, do(context.Background(), in))
		})
	}
	if runtime.GOARCH != "wasm" {
		s.pool.CompareAndSwap(nil, newPool(s.Name))
	}
}

// A Session is one user's series of calls. It is not safe for concurrent use.
type Session[In, Out any] struct {
	do func(context.Context, In) Out // without a child

	pool   *pool
	ready  chan struct{} // closed when child or err is set
	child  *child
	err    error
	wire   *stream
	call   byte
	retire bool
}

// Open starts a session, which the caller must close. It does not wait for the
// child to start, and the caller bounds how many are open at once.
func (s *Service[In, Out]) Open(ctx context.Context) *Session[In, Out] {
	p := s.pool.Load()
	if p == nil {
		return &Session[In, Out]{do: s.New()}
	}
	session := &Session[In, Out]{pool: p, ready: make(chan struct{}), wire: newStream()}
	go func() {
		defer close(session.ready)
		if session.child, session.err = p.take(ctx); session.err != nil {
			session.err = fmt.Errorf("%w: %w", ErrStart, session.err)
		}
	}()
	return session
}

// Call answers one request. A child that has not answered shortly after the
// time limit is killed. After an error the state is lost, and later calls fail too.
func (s *Session[In, Out]) Call(ctx context.Context, limit time.Duration, in In) (out Out, err error) {
	if s.do != nil {
		out = s.do(ctx, in)
		return out, ctx.Err()
	}
	if <-s.ready; s.err != nil {
		return out, s.err
	}
	if out, s.err = s.exchange(ctx, limit, in); s.err != nil {
		s.child.kill()
	}
	return out, s.err
}

func (s *Session[In, Out]) exchange(ctx context.Context, limit time.Duration, in In) (out Out, err error) {
	request, err := s.wire.encode([]byte{s.call}, in)
	if err != nil {
		return out, err
	}
	reply, err := s.child.ask(ctx, limit, request, nil)
	if err != nil {
		return out, err
	}
	s.call, s.retire = laterCall, s.retire || reply.Retire
	body, err := reply.result()
	if err == nil {
		err = s.wire.decode(body, &out)
	}
	return out, err
}

// Close ends the session, and leaves its child to another.
func (s *Session[In, Out]) Close() {
	if s.do != nil {
		return
	}
	if <-s.ready; s.err == nil && s.retire {
		s.child.kill()
	} else if s.err == nil {
		s.pool.put(s.child)
	}
	s.err = os.ErrClosed
}

// A stream keeps its coders for a whole session, since describing a type costs far more than sending a value.
type stream struct {
	in, out bytes.Buffer
	encoder *gob.Encoder
	decoder *gob.Decoder
}

func newStream() *stream {
	s := new(stream)
	s.encoder, s.decoder = gob.NewEncoder(&s.out), gob.NewDecoder(&s.in)
	return s
}

func (s *stream) encode(prefix []byte, value any) ([]byte, error) {
	s.out.Reset()
	s.out.Write(prefix)
	err := s.encoder.Encode(value)
	return s.out.Bytes(), err
}

func (s *stream) decode(data []byte, value any) error {
	s.in.Write(data)
	return s.decoder.Decode(value)
}
