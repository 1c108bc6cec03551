package evolve

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/topology"
)

// Edits is the [Mutator] that changes a warrior instruction by instruction.
type Edits struct{}

// Mutate makes a few random edits to the parent, or a short random loop.
func (Edits) Mutate(_ context.Context, request Request) (Child, error) {
	if err := request.Validate(); err != nil {
		return Child{}, err
	}
	e := editor{random: request.Random, rules: request.Rules.Resolved()}
	if request.Parent == nil {
		e.invent()
	} else {
		e.code, e.start = slices.Clone(request.Parent.Warrior.Code), request.Parent.Warrior.Start%len(request.Parent.Warrior.Code)
		for more := true; more; more = e.random.IntN(5) < 2 {
			e.edit(request.Mate)
		}
	}
	for i := range e.code {
		e.makeLegal(&e.code[i])
	}
	return Child{Warrior: &redcode.Warrior{Name: "Evolved", Author: "redmars evolve", Code: e.code, Start: e.start, Core: e.rules.Shape()}}, nil
}

// An editor holds a warrior that is being changed.
type editor struct {
	random *rand.Rand
	rules  redcode.Rules
	code   []redcode.Instruction
	start  int
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// opcode favours what strong warriors mostly consist of: copying, splitting and looping.
func (e *editor) opcode() redcode.Opcode {
	switch n := e.random.IntN(20); {
	case n < 9:
		return redcode.MOV
	case n < 13:
		return redcode.SPL
	case n < 15:
		return redcode.DJN
	case n < 19:
		return oneOf(e.random, redcode.ADD, redcode.SUB, redcode.JMP, redcode.JMZ, redcode.JMN, redcode.DAT, redcode.SNE, redcode.SEQ)
	}
	return redcode.Opcode(e.random.IntN(redcode.NumOpcodes))
}

func (e *editor) modifier(op redcode.Opcode) redcode.Modifier {
	if op == redcode.MOV && e.random.IntN(8) > 0 {
		return redcode.ModI
	}
	return redcode.Modifier(e.random.IntN(redcode.NumModifiers))
}

func (e *editor) mode() redcode.Mode { return redcode.Mode(e.random.IntN(redcode.NumModes)) }

// near returns an offset from instruction i to the code, or to a cell beside it.
func (e *editor) near(i int) int32 {
	if e.random.IntN(2) == 0 {
		return e.rules.Wrap(e.random.IntN(7) - 3)
	}
	return e.rules.Wrap(e.random.IntN(len(e.code)+2) - 1 - i)
}

func (e *editor) far() int32 { return int32(e.random.IntN(e.rules.CoreSize)) }

func (e *editor) number(i int) int32 {
	if e.random.IntN(2) == 0 {
		return e.near(i)
	}
	return e.far()
}

// nudge returns a small offset, along any axis that the core has.
func (e *editor) nudge() int {
	n, shape := (1+e.random.IntN(1<<e.random.IntN(4)))*oneOf(e.random, 1, -1), e.rules.Shape()
	if shape.IsRing() {
		return shape.Wrap(n)
	}
	return shape.Number(oneOf(e.random, topology.Point{X: n}, topology.Point{Y: n}, topology.Point{Z: n}))
}

func (e *editor) shift(field *int32, by int) { *field = int32(e.rules.Shape().Add(int(*field), by)) }

func (e *editor) instruction(i int) redcode.Instruction {
	op := e.opcode()
	in := redcode.Instruction{Op: op, Modifier: e.modifier(op), AMode: e.mode(), BMode: e.mode(), A: e.number(i), B: e.number(i)}
	switch op {
	case redcode.JMP, redcode.JMZ, redcode.JMN, redcode.DJN:
		in.AMode, in.A = redcode.Direct, e.rules.Wrap(-e.random.IntN(i+1))
	case redcode.SPL:
		in.AMode = oneOf(e.random, redcode.Immediate, redcode.Direct, in.AMode)
	}
	return in
}

func (e *editor) invent() {
	e.code = make([]redcode.Instruction, min(3+e.random.IntN(6), e.rules.MaxLength))
	for i := range e.code {
		e.code[i] = e.instruction(i)
	}
	if last := len(e.code) - 1; last > 0 && e.random.IntN(4) > 0 {
		in := &e.code[last]
		in.Op, in.AMode, in.A = oneOf(e.random, redcode.DJN, redcode.DJN, redcode.JMP), redcode.Direct, e.rules.Wrap(-1-e.random.IntN(last))
	}
}

// isNear reports whether a field of instruction i points into the code.
func (e *editor) isNear(i int, field int32) bool {
	target := i + e.rules.Signed(field)
	return target >= 0 && target < len(e.code)
}

// farFields returns the fields that point away from the code: steps, distances and targets.
func (e *editor) farFields() (fields []*int32) {
	for i := range e.code {
		for _, field := range []*int32{&e.code[i].A, &e.code[i].B} {
			if !e.isNear(i, *field) {
				fields = append(fields, field)
			}
		}
	}
	return fields
}

func (e *editor) edit(mate *Individual) {
	i := e.random.IntN(len(e.code))
	in := &e.code[i]
	field, mode := &in.A, &in.AMode
	if e.random.IntN(2) == 0 {
		field, mode = &in.B, &in.BMode
	}
	far := e.farFields()
	switch n := e.random.IntN(100); {
	case n < 20 && len(far) > 0:
		*oneOf(e.random, far...) = e.far()
	case n < 34:
		e.shift(field, e.nudge())
	case n < 42:
		*field = e.number(i)
	case n < 50 && len(far) > 0:
		// Constants often work together, and have to move together.
		by := oneOf(e.random, e.nudge(), int(e.far()))
		for _, field := range far {
			if e.random.IntN(3) > 0 {
				e.shift(field, by)
			}
		}
	case n < 53 && len(far) > 0:
		*field = *oneOf(e.random, far...)
		e.shift(field, e.nudge())
	case n < 66:
		*mode = e.mode()
	case n < 70:
		*mode, *field = e.mode(), e.number(i)
	case n < 73:
		in.Modifier = e.modifier(in.Op)
	case n < 77:
		in.Op = e.opcode()
		in.Modifier = e.modifier(in.Op)
	case n < 82:
		*in = e.instruction(i)
	case n < 88:
		e.insert(e.random.IntN(len(e.code)+1), oneOf(e.random, e.instruction(i), *in))
	case n < 91:
		e.remove(i)
	case n < 93 && i > 0:
		e.code[i-1], e.code[i] = e.code[i], e.code[i-1]
	case n < 95:
		e.start = i
	case mate != nil:
		e.graft(mate.Warrior.Code)
	}
}

// renumber keeps the pointers within the code on their targets, when the instructions from an index on move by 1 or -1.
func (e *editor) renumber(from, by int) {
	moved := func(i int) int {
		if i >= from {
			return i + by
		}
		return i
	}
	for i := range e.code {
		for _, field := range []*int32{&e.code[i].A, &e.code[i].B} {
			if e.isNear(i, *field) {
				*field = e.rules.Wrap(moved(i+e.rules.Signed(*field)) - moved(i))
			}
		}
	}
	e.start = moved(e.start)
}

func (e *editor) insert(at int, in redcode.Instruction) {
	if len(e.code) == e.rules.MaxLength {
		e.remove(e.random.IntN(len(e.code)))
		at = min(at, len(e.code))
	}
	if len(e.code) < e.rules.MaxLength {
		// A new first instruction may as well run first.
		starts := at == e.start && e.random.IntN(2) == 0
		e.renumber(at, 1)
		if e.code = slices.Insert(e.code, at, in); starts {
			e.start = at
		}
	}
}

func (e *editor) remove(at int) {
	if len(e.code) > 1 {
		e.renumber(at+1, -1)
		e.code = slices.Delete(e.code, at, at+1)
		e.start = min(e.start, len(e.code)-1)
	}
}

// graft takes a run of the mate's instructions, over the warrior's own or between them.
func (e *editor) graft(mate []redcode.Instruction) {
	from := e.random.IntN(len(mate))
	piece := mate[from : from+1+e.random.IntN(len(mate)-from)]
	at := oneOf(e.random, min(from, len(e.code)-1), e.random.IntN(len(e.code)))
	if len(e.code)+len(piece) > e.rules.MaxLength || e.random.IntN(2) == 0 {
		copy(e.code[at:], piece)
		return
	}
	for i := range piece {
		e.insert(at+i, redcode.Instruction{})
	}
	copy(e.code[at:], piece)
}

// makeLegal draws again whatever the rules forbid. It also drops modifiers that do nothing, which would only make twins.
func (e *editor) makeLegal(in *redcode.Instruction) {
	for tries := 0; ; tries++ {
		if e.rules.ICWS88 || in.Op == redcode.DAT || in.Op == redcode.SPL || in.Op == redcode.JMP || in.Op == redcode.NOP {
			in.Modifier = in.DefaultModifier()
		}
		if e.rules.Allows(*in) == nil {
			return
		}
		if !e.rules.ICWS88 || tries%8 == 7 {
			in.Op = e.opcode()
		} else if e.random.IntN(2) == 0 {
			in.AMode = e.mode()
		} else {
			in.BMode = e.mode()
		}
	}
}
