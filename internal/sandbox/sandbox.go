// Package sandbox bounds untrusted scripts, whatever their language.
//
// A [Meter] counts a script's steps and output, and [Meter.Run] adds the
// deadline. Packages jsvm and starvm are interpreters that obey a meter, and
// reach nothing but the [Member] values that they are given. A [Task] or a
// [Service] moves such work to a child process, the only hard bound on memory.
package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redmars-go/redmars/internal/text"
)

// Fixed limits, all far above what a warrior or a game needs.
const (
	MaxNesting  = 1_000   // containers in a value that is printed
	MaxString   = 1 << 24 // characters in one string
	MaxElements = 1 << 22 // elements in one list
	MaxBits     = 1 << 20 // bits in one integer
	MaxOutput   = 1 << 20 // bytes printed in one run
)

// DefaultTime leaves room to report a runaway script within three seconds.
const DefaultTime = 2500 * time.Millisecond

// stepTime turns a time limit into the default step limit: 20 million for DefaultTime.
const stepTime = 125 * time.Nanosecond

// Limits bound one run.
type Limits struct {
	Time time.Duration // 0 means DefaultTime
	// Steps is the same on every machine. A step is a loop iteration or a call in
	// JavaScript, and ten bytecodes in Starlark; building a large value costs
	// steps too. 0 means a number in proportion to Time, and at least 20 million.
	Steps int64
}

// Resolved returns the limits with zero fields set to their defaults.
func (l Limits) Resolved() Limits {
	l.Time = cmp.Or(l.Time, DefaultTime)
	l.Steps = cmp.Or(l.Steps, int64(max(l.Time, DefaultTime)/stepTime))
	return l
}

// The limits that a script can pass. Errors wrap them.
var (
	ErrTime   = errors.New("the script ran longer than the limit")
	ErrSteps  = errors.New("the script took more steps than the limit")
	ErrDepth  = errors.New("the script's calls or values are nested too deep")
	ErrSize   = errors.New("the script needs too much memory")
	ErrOutput = errors.New("the script printed more than the limit of 1 MB")
)

// A Position is a place in a script. Lines and columns count from 1, columns
// in bytes, and are 0 if unknown.
type Position struct {
	File         string
	Line, Column int
}

// A Fault is a script's failure at a position.
type Fault struct {
	Position
	Err error
}

func (f *Fault) Error() string { return fmt.Sprintf("%s:%d: %v", f.File, f.Line, f.Err) }
func (f *Fault) Unwrap() error { return f.Err }

// A Meter holds one interpreter to its limits. Only Stop and Err may be called
// from another goroutine than the script's.
type Meter struct {
	// Interrupt stops the interpreter, from any goroutine. Set it before Run.
	Interrupt func(reason error)
	// Discount, if above 1, divides what large values cost, for hosts whose budgets are small.
	Discount int64
	// Thorough charges for small values too, and for those that a built-in function only
	// reads, for hosts where the step limit must come long before the clock.
	Thorough bool

	limits    Limits
	steps     int64
	nextCheck int64 // the step at which to look at the limits again
	deadline  time.Time
	reason    atomic.Pointer[error]

	printed   int
	consoleMu sync.Mutex
	console   io.Writer
}

// Steps returns the steps taken in the latest run.
func (m *Meter) Steps() int64 { return m.steps }

// Err returns why the script was stopped, or nil if it was not.
func (m *Meter) Err() error {
	if reason := m.reason.Load(); reason != nil {
		return *reason
	}
	return nil
}

// Stop ends the script in a way that it cannot catch, and returns the first reason given.
func (m *Meter) Stop(reason error) error {
	if m.reason.CompareAndSwap(nil, &reason) && m.Interrupt != nil {
		m.Interrupt(reason)
	}
	return m.Err()
}

// Spend charges steps, and stops the script if it is past a limit.
func (m *Meter) Spend(steps int64) error {
	if m.steps += steps; m.steps >= m.nextCheck {
		m.check()
	}
	return m.Err()
}

// check reads the clock too, since in WebAssembly no timer fires while a script runs.
func (m *Meter) check() {
	const interval = 4096
	m.nextCheck = m.steps + min(interval, m.limits.Steps-m.steps+1)
	if m.steps > m.limits.Steps {
		m.Stop(fmt.Errorf("%w of %d", ErrSteps, m.limits.Steps))
	} else if time.Now().After(m.deadline) {
		m.Stop(overtime(m.limits.Time))
	}
}

// TooNested refuses a source whose syntax is nested past a limit.
func TooNested(limit int) error { return fmt.Errorf("the source is nested more than %d deep", limit) }

func overtime(limit time.Duration) error { return fmt.Errorf("%w of %v", ErrTime, limit) }

// String admits a string of this length, or stops the script.
func (m *Meter) String(length float64) error {
	return m.admit(length, MaxString, 8, "a string of %.0f characters")
}

// Elements admits a list of this length, or stops the script.
func (m *Meter) Elements(length float64) error {
	return m.admit(length, MaxElements, 1, "a list of %.0f elements")
}

// Bits admits an integer of this length, or stops the script.
func (m *Meter) Bits(length float64) error {
	return m.admit(length, MaxBits, 64, "an integer of %.0f bits")
}

// Visit charges a thorough meter for reading this many elements.
func (m *Meter) Visit(length float64) error {
	if !m.Thorough {
		return m.Err()
	}
	return m.Elements(min(length, MaxElements))
}

// admit charges for a large value, so that the step limit also bounds the sum of many.
func (m *Meter) admit(size float64, limit, perStep int64, what string) error {
	const free = 4096 // steps; appending to a modest string in a loop costs nothing
	if size > float64(limit) {
		return m.Stop(fmt.Errorf("%w: "+what+" is over the limit of %d", ErrSize, size, limit))
	} else if size > float64(free*perStep) || m.Thorough && size > 0 {
		return m.Spend(int64(size) / perStep / max(m.Discount, 1))
	}
	return m.Err()
}

// Print writes a message and a line end to the console, as text that cannot drive a terminal.
func (m *Meter) Print(message string) error {
	if m.printed += len(message) + 1; m.printed > MaxOutput {
		return m.Stop(ErrOutput)
	}
	m.consoleMu.Lock()
	defer m.consoleMu.Unlock()
	if m.console != nil {
		for line := range strings.SplitSeq(message, "\n") {
			io.WriteString(m.console, text.Printable(line)+"\n") // a broken console is not the script's fault
		}
	}
	return nil
}

// grace is how long a stopped script gets to unwind and report its position.
const grace = 100 * time.Millisecond

// Run calls script, which may use the interpreter, with a fresh budget. A
// panic becomes an error. A script that is stuck in a built-in function at the
// deadline is left behind, so after any stop the interpreter is spent, and
// further runs fail with the same reason.
func (m *Meter) Run(ctx context.Context, limits Limits, console io.Writer, script func() error) error {
	if err := cmp.Or(m.Err(), ctx.Err()); err != nil {
		return err
	}
	m.limits = limits.Resolved()
	m.steps, m.nextCheck, m.printed, m.deadline = 0, 0, 0, time.Now().Add(m.limits.Time)
	m.setConsole(console)
	defer m.setConsole(nil)

	done := make(chan error, 1)
	go func() { done <- contain(script) }()
	timer := time.NewTimer(m.limits.Time)
	defer timer.Stop()
	select {
	case err := <-done:
		return cmp.Or(err, m.Err())
	case <-ctx.Done():
		m.Stop(ctx.Err())
	case <-timer.C:
		m.Stop(overtime(m.limits.Time))
	}
	select {
	case err := <-done:
		return cmp.Or(ctx.Err(), err, m.Err())
	case <-time.After(grace):
		return m.Err()
	}
}

func (m *Meter) setConsole(console io.Writer) {
	m.consoleMu.Lock()
	defer m.consoleMu.Unlock()
	m.console = console
}

func contain(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the script caused a panic: %.200v", cause)
		}
	}()
	return f()
}
