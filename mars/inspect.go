package mars

import (
	"errors"
	"slices"

	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/topology"
)

var errNotSetUp = errors.New("the battle is empty: get one from Match.Battle or NewBattle")

// Rules returns the rules in force, with their defaults filled in.
func (b *Battle) Rules() redcode.Rules { return b.match.Rules }

// Warriors returns the warriors, which the caller must not change.
func (b *Battle) Warriors() []*redcode.Warrior { return slices.Clone(b.warriors) }

// Round returns the number of this round.
func (b *Battle) Round() int { return b.round }

// Placement returns how this round started.
func (b *Battle) Placement() Placement {
	return Placement{slices.Clone(b.placement.Positions), b.placement.First}
}

// Cycle returns the cycle of the next step or, once the round is over, of the last.
func (b *Battle) Cycle() int { return b.cycle }

// Done reports whether the round is over.
func (b *Battle) Done() bool { return b.done || b.living == 0 }

// Next returns the warrior that moves next and the address that it will
// execute. Both are -1 once the round is over.
func (b *Battle) Next() (warrior, address int) {
	if b.Done() {
		return -1, -1
	}
	return b.turn, int(b.fighters[b.turn].queue.at(0).pc)
}

// Outcome returns who is alive, and the cycle. A round that ran out of time counts as lasting to the limit.
func (b *Battle) Outcome() Outcome {
	outcome := Outcome{Cycles: b.cycle}
	if b.done && b.living > 1 {
		outcome.Cycles = b.match.Rules.MaxCycles
	}
	for i := range b.fighters {
		if b.fighters[i].queue.length > 0 {
			outcome.Survivors |= 1 << i
		}
	}
	return outcome
}

// Cell returns the instruction at an address.
func (b *Battle) Cell(address int) redcode.Instruction {
	if b.core == nil {
		return redcode.Instruction{}
	}
	return b.core[b.shape.Wrap(address)]
}

// SetCell changes the instruction at an address, unless the rules forbid the new one.
func (b *Battle) SetCell(address int, in redcode.Instruction) error {
	if b.core == nil {
		return errNotSetUp
	}
	if err := b.match.Rules.Allows(in); err != nil && in != (redcode.Instruction{}) {
		return err
	}
	b.core[b.shape.Wrap(address)] = in
	return nil
}

// Core returns a copy of every cell.
func (b *Battle) Core() []redcode.Instruction { return slices.Clone(b.core) }

// ProcessCount returns how many processes a warrior has.
func (b *Battle) ProcessCount(warrior int) int {
	if warrior < 0 || warrior >= len(b.fighters) {
		return 0
	}
	return b.fighters[warrior].queue.length
}

// Processes returns the addresses of a warrior's processes, in the order that they will run.
func (b *Battle) Processes(warrior int) []int {
	var addresses []int
	for i := range b.ProcessCount(warrior) {
		addresses = append(addresses, b.Process(warrior, i))
	}
	return addresses
}

// Process returns the address of one of [Battle.Processes], or -1 if there is none with that index.
func (b *Battle) Process(warrior, index int) int {
	if index < 0 || index >= b.ProcessCount(warrior) {
		return -1
	}
	return int(b.fighters[warrior].queue.at(index).pc)
}

// Headings returns the heading of each of [Battle.Processes]. Only TRN changes one.
func (b *Battle) Headings(warrior int) []topology.Heading {
	var headings []topology.Heading
	for i := range b.ProcessCount(warrior) {
		headings = append(headings, b.fighters[warrior].queue.at(i).heading)
	}
	return headings
}

// PSpace returns a copy of a warrior's P-space. Cell 0 starts as the result of
// the last round: 0 for a loss, else the number of survivors. It is kept up only
// in matches where a warrior uses P-space, or through [Battle.NextRound].
func (b *Battle) PSpace(warrior int) []int32 {
	if warrior < 0 || warrior >= len(b.fighters) {
		return nil
	}
	cells := slices.Clone(b.pspaces[b.fighters[warrior].pspace])
	cells[0] = b.fighters[warrior].lastResult
	return cells
}
