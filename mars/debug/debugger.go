// Package debug runs a match under control: breakpoints, watchpoints, edits
// and steps backwards. A [Debugger] is for programs, and a [Console] gives
// people the commands of cdb, the debugger of pMARS.
package debug

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/redmars-go/redmars/internal/spell"
	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
)

// A Debugger controls the rounds of one match. Get one from [New]. Its addresses run from 0 to the core size minus 1.
type Debugger struct {
	// Breakpoints stop a run before a cell is executed. An entry that is false
	// silences a ;break, which otherwise follows its instruction wherever MOV.I copies it.
	Breakpoints map[int]bool
	// Watchpoints stop a run after a cell is written.
	Watchpoints map[int]bool

	match  mars.Match
	battle *mars.Battle
	marks  []bool // the cells that hold an instruction with a ;break
	steps  int64  // of this round

	running  redcode.Instruction
	lastRead int
	hit      *mars.Event // a write to a watched cell by the last step

	// Going back restores a checkpoint, and plays on from there with the same edits.
	checkpoints []checkpoint
	interval    int64
	edits       []edit
	edited      bool // in an earlier round
}

type checkpoint struct {
	steps    int64
	snapshot mars.Snapshot
	marks    []bool
}

type edit struct {
	steps   int64
	address int
	in      redcode.Instruction
}

var errNoMatch = errors.New("a Debugger must come from debug.New")

// A Stop says why a run ended.
type Stop struct {
	Reason Reason
	// Write is the write to a watched cell, if that is the reason.
	Write mars.Event
}

// A Reason is a kind of stop.
type Reason uint8

// The reasons.
const (
	Counted    Reason = iota // the steps that were asked for are done
	Breakpoint               // the next instruction has one
	Watchpoint
	RoundOver
	RoundStart // there is no further back to go
)

func (r Reason) String() string {
	return spell.Name(r, "counted", "breakpoint", "watchpoint", "round over", "round start")
}

// New returns a debugger before the first step of a round of a match, counting from 1.
func New(ctx context.Context, match mars.Match, round int, warriors ...*redcode.Warrior) (*Debugger, error) {
	match, err := match.Resolved(len(warriors))
	if err != nil {
		return nil, err
	}
	match.Rounds = max(match.Rounds, round)
	d := &Debugger{Breakpoints: map[int]bool{}, Watchpoints: map[int]bool{}, match: match}
	if d.battle, err = match.Battle(ctx, round, warriors...); err != nil {
		return nil, err
	}
	d.battle.Observer = mars.Observer{Read: func(e mars.Event) { d.lastRead = e.Address }, Write: d.wrote}
	d.begin()
	return d, nil
}

// Battle returns the battle, to inspect. Change it only through the debugger.
func (d *Debugger) Battle() *mars.Battle { return d.battle }

// Steps returns how many instructions this round has executed.
func (d *Debugger) Steps() int64 { return d.steps }

func (d *Debugger) begin() {
	rules := d.battle.Rules()
	d.marks = make([]bool, rules.CoreSize)
	for i, w := range d.battle.Warriors() {
		for offset, source := range w.Source[:min(len(w.Source), len(w.Code))] {
			d.marks[rules.Shape().Add(d.battle.Placement().Positions[i], offset)] = source.Break
		}
	}
	d.edited = d.edited || len(d.edits) > 0
	d.steps, d.checkpoints, d.edits, d.interval = 0, nil, nil, int64(max(rules.CoreSize, 1024))
	d.remember()
}

func (d *Debugger) wrote(e mars.Event, change mars.Change) {
	if change == mars.Stored && d.running.Op == redcode.MOV && d.running.Modifier == redcode.ModI {
		d.marks[e.Address] = d.marks[d.lastRead] // MOV reads its source last
	}
	if d.Watchpoints[e.Address] {
		d.hit = new(e)
	}
}

// remember adds a checkpoint. When they take too much memory, every other one goes.
func (d *Debugger) remember() {
	const mostCells = 1 << 21
	d.checkpoints = append(d.checkpoints, checkpoint{d.steps, d.battle.Snapshot(), slices.Clone(d.marks)})
	if len(d.checkpoints) > max(mostCells/max(len(d.marks), 8000), 4) {
		d.interval *= 2
		d.checkpoints = slices.DeleteFunc(d.checkpoints, func(c checkpoint) bool { return c.steps%d.interval != 0 })
	}
}

// step executes one instruction, and says whether that is a reason to stop.
func (d *Debugger) step() Stop {
	_, address := d.battle.Next()
	d.running, d.hit = d.battle.Cell(address), nil
	d.battle.Step()
	if d.steps++; d.steps%d.interval == 0 && d.steps > d.checkpoints[len(d.checkpoints)-1].steps {
		d.remember()
	}
	switch _, address = d.battle.Next(); {
	case d.hit != nil:
		return Stop{Watchpoint, *d.hit}
	case d.battle.Done():
		return Stop{Reason: RoundOver}
	case d.Breaks(address):
		return Stop{Reason: Breakpoint}
	}
	return Stop{}
}

// Breaks reports whether a run stops before the cell at an address.
func (d *Debugger) Breaks(address int) bool {
	if set, ok := d.Breakpoints[address]; ok {
		return set
	}
	return address >= 0 && address < len(d.marks) && d.marks[address]
}

// stepsPerCheck is how often a run looks at its context.
const stepsPerCheck = 1024

// Step executes up to n instructions, past any breakpoints and watchpoints.
func (d *Debugger) Step(ctx context.Context, n int64) (Stop, error) { return d.run(ctx, n, false) }

// Go runs until a breakpoint, a watchpoint or the end of the round.
func (d *Debugger) Go(ctx context.Context) (Stop, error) { return d.run(ctx, math.MaxInt64, true) }

func (d *Debugger) run(ctx context.Context, n int64, stopping bool) (Stop, error) {
	if d.battle == nil {
		return Stop{}, errNoMatch
	}
	for i := int64(0); i < n && !d.battle.Done(); i++ {
		if i%stepsPerCheck == 0 && ctx.Err() != nil {
			return Stop{}, ctx.Err()
		}
		if stop := d.step(); stopping && stop.Reason != Counted {
			return stop, nil
		}
	}
	if d.battle.Done() {
		return Stop{Reason: RoundOver}, nil
	}
	return Stop{}, nil
}

// Back undoes up to n instructions of this round, and any edits made after the point that it returns to.
func (d *Debugger) Back(ctx context.Context, n int64) (Stop, error) {
	if d.battle == nil {
		return Stop{}, errNoMatch
	}
	target := max(d.steps-max(n, 0), 0)
	err := d.replay(ctx, target, target, func(Stop) {})
	d.edits = slices.DeleteFunc(d.edits, func(e edit) bool { return e.steps > d.steps })
	d.checkpoints = slices.DeleteFunc(d.checkpoints, func(c checkpoint) bool { return c.steps > d.steps })
	if d.steps == 0 {
		return Stop{Reason: RoundStart}, err
	}
	return Stop{}, err
}

// Reverse goes back to the last breakpoint or watchpoint before now, or else to the start of the round.
func (d *Debugger) Reverse(ctx context.Context) (Stop, error) {
	if d.battle == nil {
		return Stop{}, errNoMatch
	}
	last, lastSteps := Stop{Reason: RoundStart}, int64(0)
	err := d.replay(ctx, 0, max(d.steps-1, 0), func(stop Stop) { last, lastSteps = stop, d.steps })
	if err != nil {
		lastSteps = d.steps // Back still has to forget what lies ahead
	}
	_, backErr := d.Back(context.WithoutCancel(ctx), d.steps-lastSteps)
	return last, errors.Join(err, backErr)
}

// replay restores the last checkpoint at or before from, and plays on to a step, telling of each stop on the way.
func (d *Debugger) replay(ctx context.Context, from, to int64, passed func(Stop)) error {
	start := d.checkpoints[0]
	for _, c := range d.checkpoints {
		if c.steps <= from {
			start = c
		}
	}
	d.battle.Restore(start.snapshot)
	d.steps, d.marks = start.steps, slices.Clone(start.marks)
	for edits := d.edits; ; {
		// A checkpoint is taken before the edits of its step.
		for ; len(edits) > 0 && edits[0].steps <= d.steps; edits = edits[1:] {
			if edits[0].steps == d.steps {
				d.battle.SetCell(edits[0].address, edits[0].in) // it was accepted before
			}
		}
		if d.steps == to {
			return nil
		} else if d.steps%stepsPerCheck == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if stop := d.step(); stop.Reason != Counted {
			passed(stop)
		}
	}
}

// Edit changes a cell, unless the rules forbid the instruction.
func (d *Debugger) Edit(address int, in redcode.Instruction) error {
	if d.battle == nil {
		return errNoMatch
	}
	if err := d.battle.SetCell(address, in); err != nil {
		return err
	}
	d.edits = append(d.edits, edit{d.steps, address, in})
	return nil
}

// NextRound starts the next round, and reports false if the match has no more.
func (d *Debugger) NextRound() (bool, error) {
	if d.battle == nil {
		return false, errNoMatch
	}
	if d.battle.Round() >= d.match.Rounds {
		return false, nil
	}
	if err := d.battle.NextRound(); err != nil {
		return false, err
	}
	d.begin()
	return true, nil
}

// Finish returns the result of the whole match. After an edit it is that of the
// rounds from the debugger's first on, and they are played one step at a time.
func (d *Debugger) Finish(ctx context.Context) (mars.Result, error) {
	if d.battle == nil {
		return mars.Result{}, errNoMatch
	}
	if !d.edited && len(d.edits) == 0 {
		return d.match.Run(ctx, d.battle.Warriors()...)
	}
	for {
		if _, err := d.Step(ctx, math.MaxInt64); err != nil {
			return mars.Result{}, err
		}
		if more, err := d.NextRound(); err != nil || !more {
			return d.battle.Result(), err
		}
	}
}
