//go:build amd64 && !purego

package engine

import "github.com/redmars-go/redmars/redcode"

// The lanes kernel runs the same code for every instruction, and flags say which parts of it count.

// The flags of an addressing mode.
const (
	viaB     = 1 << iota // its pointer is a B field
	before               // which it decrements before following it
	after                // or increments afterwards
	indirect             // it has a pointer
	outward              // it is not immediate
)

var modeFlags = [redcode.NumModes]uint16{
	redcode.Direct:         outward,
	redcode.AIndirect:      outward | indirect,
	redcode.APredecrement:  outward | indirect | before,
	redcode.APostincrement: outward | indirect | after,
	redcode.BIndirect:      outward | indirect | viaB,
	redcode.BPredecrement:  outward | indirect | viaB | before,
	redcode.BPostincrement: outward | indirect | viaB | after,
}

// The flags of an operation.
const (
	onA     = 1 << iota // it works on the B operand's A field
	onB                 // on its B field
	crossed             // with the A operand's other field
	whole               // on the whole cell
	writes              // the A operand, unless one of these is set:
	adds                // the sum
	negates             // but with A negated
	counts              // the cell less 1; and it tests for 1, not for 0

	divides // it writes a remainder, unless one of the two flags below is set
	dies
	splits
	jumps    // if B is 0
	compares // it tests B for A, not for 0
	unless   // it acts if the test fails
	skips
	orders // it tests whether A is below B

	multiplies, quotient = adds, negates
)

var modifierFlags = [redcode.NumModifiers]uint16{
	redcode.ModA: onA, redcode.ModB: onB, redcode.ModAB: onB | crossed, redcode.ModBA: onA | crossed,
	redcode.ModF: onA | onB, redcode.ModX: onA | onB | crossed, redcode.ModI: onA | onB | whole,
}

// opcodeFlags has whole set where .I means more than .F.
var opcodeFlags = [redcode.NumOpcodes]uint16{
	redcode.DAT: dies, redcode.SPL: splits, redcode.JMP: jumps, redcode.MOV: writes | whole,
	redcode.ADD: writes | adds, redcode.SUB: writes | adds | negates,
	redcode.MUL: writes | divides | multiplies, redcode.DIV: writes | divides | quotient, redcode.MOD: writes | divides,
	redcode.JMZ: jumps, redcode.JMN: jumps | unless, redcode.DJN: jumps | unless | writes | counts,
	redcode.CMP: skips | compares | whole, redcode.SEQ: skips | compares | whole, redcode.SNE: skips | compares | whole | unless,
	redcode.SLT: skips | orders,
}

func operationFlags(in redcode.Instruction) uint16 {
	flags, parts := opcodeFlags[in.Op], modifierFlags[in.Modifier]
	if in.Op == redcode.JMP {
		return flags // a test of no part always holds
	}
	return flags&^whole | parts&^whole | flags&parts&whole
}

// fillTables gives the kernel what the low four flags of a mode add to a cell, and which bits those of an operation mean.
func (s *laneState) fillTables() {
	for flags := range uint32(16) {
		s.bumps[flags] = (flags/before%2*(s.size-1) + flags/after%2) << (flags & viaB * 16)
		if s.parts[flags] = flags/onA%2*fieldMask | flags/onB%2*fieldMask<<16; flags&whole != 0 {
			s.parts[flags] = 1<<32 - 1
		}
	}
}
