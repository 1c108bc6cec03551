package mars

import "github.com/redmars-go/redmars/internal/spell"

// An Observer hears what a battle does. Any of its functions may be nil, and
// those that are cost nothing. They may inspect the battle, but not change it.
type Observer struct {
	// Execute is called before an instruction does anything. Address is its own.
	Execute func(Event)
	// Read is called for each pointer that an operand follows, and for each
	// operand's cell whose contents the instruction uses.
	Read func(Event)
	// Write is called after each change to a cell, even one that leaves it the same.
	Write func(Event, Change)
	// Spawn is called after SPL starts a process at Address.
	Spawn func(Event)
	// Die is called after a process ends. The warrior is out if it has no more.
	Die func(Event, Cause)
}

func (o *Observer) execute(e Event) {
	if o.Execute != nil {
		o.Execute(e)
	}
}

func (o *Observer) read(e Event) {
	if o.Read != nil {
		o.Read(e)
	}
}

func (o *Observer) write(e Event, change Change) {
	if o.Write != nil {
		o.Write(e, change)
	}
}

func (o *Observer) spawn(e Event) {
	if o.Spawn != nil {
		o.Spawn(e)
	}
}

func (o *Observer) die(e Event, cause Cause) {
	if o.Die != nil {
		o.Die(e, cause)
	}
}

// An Event is something that a process did. [Battle.Cycle] tells when.
type Event struct {
	Warrior int
	PC      int // the address of the instruction that it was executing
	Address int // the cell concerned
}

// A Change is a way to write to a cell.
type Change uint8

// The kinds of change.
const (
	Stored      Change = iota // the result of MOV, arithmetic or LDP
	Incremented               // by the > or } mode
	Decremented               // by the < or { mode, or by DJN
)

func (c Change) String() string { return spell.Name(c, "stored", "incremented", "decremented") }

// A Cause is why a process ended.
type Cause uint8

// The causes of death.
const (
	ExecutedDAT Cause = iota
	DividedByZero
)

func (c Cause) String() string { return spell.Name(c, "executed DAT", "divided by zero") }
