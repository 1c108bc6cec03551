package film

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
)

// maxReelBytes is above any reel that an [Index] lists.
const maxReelBytes = 32 << 20

// The bits of a step's head, above two for its queued processes and two for its writes.
const (
	endsCycle    = 1 << 4
	movesPart    = 1 << 5
	warriorShift = 6
)

// The marks of a cell in a reel's opening state.
const (
	untouched = iota
	loaded
	stored   // last written as a result
	adjusted // last changed by an increment or a decrement
)

// Reel plays a battle from its first step, and returns what happens between two
// times of its [Index], as unsigned varints:
//
//	reel    = cell for each address; queue for each warrior; homes; step...
//	cell    = 0 if untouched, else 1+change content writer writtenAt writtenFrom runner ranAt
//	content = form a b part
//	queue   = length address...
//	homes   = for each instruction of each warrior, where it last ran or else was loaded
//	step    = head [part] (address change content)... address...
//
// A form is ((opcode*modifiers + modifier)*modes + aMode)*modes + bMode. A part
// numbers the instructions of all warriors from 1: it is the one that a cell
// was loaded or copied from, or 0. A change is 0 for loading, 1 for a result and 2
// for an increment or decrement. Writer and runner are a warrior plus 1, or 0.
//
// A step runs the first process of a warrior's queue. Its head holds, from the
// lowest bit: how many addresses join that queue (2 bits), how many writes there
// are (2), whether the cycle ends, whether this cell becomes the home of the part
// that follows, and the warrior.
func Reel(ctx context.Context, battle *mars.Battle, from, until int) ([]byte, error) {
	if err := checkSize(battle); err != nil {
		return nil, err
	} else if from < 0 || until < from {
		return nil, fmt.Errorf("there is no reel from %d to %d", from, until)
	}
	c := newCamera(battle)
	clock := stepper{ctx: ctx, battle: battle}
	for clock.before(from) {
		if err := clock.step(); err != nil {
			return nil, err
		}
	}
	c.writeState()
	for clock.before(until) {
		warrior, _ := battle.Next()
		cycle, waiting := battle.Cycle(), battle.ProcessCount(warrior)-1
		if err := clock.step(); err != nil {
			return nil, err
		}
		if c.writeStep(warrior, waiting, battle.Done() || battle.Cycle() > cycle); len(c.out) > maxReelBytes {
			return nil, fmt.Errorf("a reel holds up to %d bytes: ask for fewer cycles", maxReelBytes)
		}
	}
	return c.out, nil
}

// A trace is what has happened to a cell.
type trace struct {
	mark, writer, runner                  uint8
	part, writtenAt, writtenFrom, lastRan int32
}

// A camera follows a battle, and writes what it sees when asked.
type camera struct {
	battle *mars.Battle
	traces []trace
	homes  []int // by part
	owners []int // by part
	out    []byte

	// Of the step under way:
	in       redcode.Instruction
	lastRead int
	moved    int32 // the part whose home changed, or 0
	written  []int
}

func newCamera(battle *mars.Battle) *camera {
	c := &camera{battle: battle, traces: make([]trace, battle.Rules().CoreSize), homes: []int{0}, owners: []int{-1}}
	shape, positions := battle.Rules().Shape(), battle.Placement().Positions
	for i, w := range battle.Warriors() {
		for offset := range w.Code {
			address := shape.Add(positions[i], offset)
			c.traces[address] = trace{mark: loaded, writer: uint8(i + 1), part: int32(len(c.homes))}
			c.homes, c.owners = append(c.homes, address), append(c.owners, i)
		}
	}
	battle.Observer = mars.Observer{Execute: c.executed, Read: func(e mars.Event) { c.lastRead = e.Address }, Write: c.wrote}
	return c
}

func (c *camera) executed(e mars.Event) {
	t := &c.traces[e.PC]
	t.mark, t.runner, t.lastRan = max(t.mark, loaded), uint8(e.Warrior+1), int32(c.battle.Cycle())
	c.in, c.moved, c.written = c.battle.Cell(e.PC), 0, c.written[:0]
	if c.owners[t.part] == e.Warrior && c.homes[t.part] != e.PC {
		c.homes[t.part], c.moved = e.PC, t.part
	}
}

func (c *camera) wrote(e mars.Event, change mars.Change) {
	t := &c.traces[e.Address]
	t.mark, t.writer, t.writtenAt, t.writtenFrom = adjusted, uint8(e.Warrior+1), int32(c.battle.Cycle()), int32(e.PC)
	if change == mars.Stored {
		if t.mark = stored; c.in.Op == redcode.MOV && c.in.Modifier == redcode.ModI {
			t.part = c.traces[c.lastRead].part // MOV reads its source last
		}
	}
	if !slices.Contains(c.written, e.Address) { // two pointers and a target, at most
		c.written = append(c.written, e.Address)
	}
}

func (c *camera) put(values ...int) {
	for _, value := range values {
		c.out = binary.AppendUvarint(c.out, uint64(value))
	}
}

func (c *camera) writeContent(address int) {
	in := c.battle.Cell(address)
	form := ((int(in.Op)*redcode.NumModifiers+int(in.Modifier))*redcode.NumModes+int(in.AMode))*redcode.NumModes + int(in.BMode)
	c.put(form, int(in.A), int(in.B), int(c.traces[address].part))
}

func (c *camera) writeState() {
	for address, t := range c.traces {
		if c.put(int(t.mark)); t.mark != untouched {
			c.writeContent(address)
			c.put(int(t.writer), int(t.writtenAt), int(t.writtenFrom), int(t.runner), int(t.lastRan))
		}
	}
	for warrior := range c.battle.Warriors() {
		c.put(c.battle.ProcessCount(warrior))
		c.put(c.battle.Processes(warrior)...)
	}
	c.put(c.homes[1:]...)
}

// writeStep writes the step that a warrior has just made, while some of its processes were waiting.
func (c *camera) writeStep(warrior, waiting int, lastOfCycle bool) {
	count := c.battle.ProcessCount(warrior)
	head := warrior<<warriorShift | len(c.written)<<2 | (count - waiting)
	if lastOfCycle {
		head |= endsCycle
	}
	if c.moved == 0 {
		c.put(head)
	} else {
		c.put(head|movesPart, int(c.moved))
	}
	for _, address := range c.written {
		c.put(address, int(c.traces[address].mark-loaded))
		c.writeContent(address)
	}
	for i := waiting; i < count; i++ {
		c.put(c.battle.Process(warrior, i))
	}
}
