package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
)

// BattleOptions choose a round of a match, or placements of your own.
type BattleOptions struct {
	PlayOptions
	Round     int   `json:"round"`     // which round of the match, from 1
	Positions []int `json:"positions"` // each warrior's address, in place of a round's; the first warrior moves first
}

// A Battle is a round that is played one instruction at a time. Warriors count
// from 0, rounds and cycles from 1, and addresses wrap around.
type Battle struct{ battle *mars.Battle }

// state stands in for the battle that a zero Battle lacks.
func (b *Battle) state() *mars.Battle {
	if b.battle == nil {
		b.battle = new(mars.Battle)
	}
	return b.battle
}

// Start returns a battle that is ready for its first step. It ends as that round of the match does.
func Start(ctx context.Context, warriors []*Warrior, options BattleOptions) (*Battle, error) {
	game, err := options.game(warriors, 0)
	if err != nil {
		return nil, err
	}
	var battle *mars.Battle
	if options.Positions == nil {
		battle, err = game.Match.Battle(ctx, cmp.Or(options.Round, 1), game.Warriors...)
	} else if options.Round != 0 || options.Seed != 0 || options.Permute {
		err = errors.New("positions replace the round, the seed and permuting: leave those out")
	} else {
		battle, err = mars.NewBattle(game.Match.Rules, mars.Placement{Positions: options.Positions}, game.Warriors...)
	}
	if err != nil {
		return nil, err
	}
	return &Battle{battle}, nil
}

// An Event is something that a process did.
type Event struct {
	Kind    string `json:"kind"` // "execute", "read", "write", "spawn" or "die"
	Warrior int    `json:"warrior"`
	Address int    `json:"address"` // the cell concerned
}

// Step executes one instruction and returns what happened, which is nothing once the round is over.
func (b *Battle) Step() (events []Event) {
	defer b.observe(func(kind string, e mars.Event) { events = append(events, Event{kind, e.Warrior, e.Address}) })()
	b.state().Step()
	return events
}

// observe reports every event until the function that it returns is called.
func (b *Battle) observe(add func(kind string, e mars.Event)) (stop func()) {
	battle := b.state()
	battle.Observer = mars.Observer{
		Execute: func(e mars.Event) { add("execute", e) },
		Read:    func(e mars.Event) { add("read", e) },
		Write:   func(e mars.Event, _ mars.Change) { add("write", e) },
		Spawn:   func(e mars.Event) { add("spawn", e) },
		Die:     func(e mars.Event, _ mars.Cause) { add("die", e) },
	}
	return func() { battle.Observer = mars.Observer{} }
}

// maxTraced bounds the memory of a trace.
const maxTraced = 1_000_000

// Events are those of many steps in columns, which cost little to pass on.
type Events struct {
	Kinds     string `json:"kinds"` // a letter for each: e to execute, which starts a step, r to read, w to write, s to spawn and d to die
	Warriors  []int  `json:"warriors"`
	Addresses []int  `json:"addresses"`
}

// Trace executes up to a million instructions, or fewer if the round ends, and returns what happened.
func (b *Battle) Trace(ctx context.Context, steps int) (events Events, err error) {
	if steps > maxTraced {
		return events, fmt.Errorf("a trace holds up to %d steps", maxTraced)
	}
	var kinds []byte
	defer b.observe(func(kind string, e mars.Event) {
		kinds, events.Warriors, events.Addresses = append(kinds, kind[0]), append(events.Warriors, e.Warrior), append(events.Addresses, e.Address)
	})()
	err = b.Advance(ctx, steps)
	events.Kinds = string(kinds)
	return events, err
}

// Advance executes a number of instructions, or fewer if the round ends.
func (b *Battle) Advance(ctx context.Context, steps int) error {
	if steps < 0 {
		return errors.New("a battle cannot step backwards: restore a snapshot")
	}
	for ; steps > 0 && ctx.Err() == nil && b.state().Step(); steps-- {
	}
	return ctx.Err()
}

// Run steps until the round is over.
func (b *Battle) Run(ctx context.Context) error {
	_, err := b.state().Run(ctx)
	return err
}

// NextRound starts the match's next round, with P-space carried over.
func (b *Battle) NextRound() error { return b.state().NextRound() }

// Done is whether the round is over.
//
//bindings:property
func (b *Battle) Done() bool { return b.state().Done() }

// Round is the number of this round.
//
//bindings:property
func (b *Battle) Round() int { return b.state().Round() }

// Cycle is that of the next step or, once the round is over, of the last.
//
//bindings:property
func (b *Battle) Cycle() int { return b.state().Cycle() }

// Turn is the warrior that moves next, or -1 once the round is over.
//
//bindings:property
func (b *Battle) Turn() int {
	warrior, _ := b.state().Next()
	return warrior
}

// Positions are the addresses that the warriors were loaded at.
//
//bindings:property
func (b *Battle) Positions() []int { return b.state().Placement().Positions }

// Survivors are the warriors that are alive.
//
//bindings:property
func (b *Battle) Survivors() (alive []int) {
	for warrior := range b.Positions() {
		if b.state().ProcessCount(warrior) > 0 {
			alive = append(alive, warrior)
		}
	}
	return alive
}

// Rules are those in force.
//
//bindings:property
func (b *Battle) Rules() redcode.Rules { return b.state().Rules() }

// Cell returns the instruction at an address.
func (b *Battle) Cell(address int) Instruction {
	return instruction(b.Rules(), b.state().Cell(address))
}

// SetCell changes the instruction at an address. Its modifier and modes may be left out, as in Redcode.
func (b *Battle) SetCell(address int, instruction Instruction) error {
	in, err := instruction.parse(b.Rules())
	if err != nil {
		return err
	}
	return b.state().SetCell(address, in)
}

// Core returns every cell.
func (b *Battle) Core() []Instruction { return instructions(b.Rules(), b.state().Core()) }

// Processes returns the addresses of a warrior's processes, in the order that they will run.
func (b *Battle) Processes(warrior int) ([]int, error) {
	return b.state().Processes(warrior), b.check(warrior)
}

// Headings returns the direction of each of a warrior's processes. Only TRN changes one.
func (b *Battle) Headings(warrior int) (headings []string, err error) {
	for _, heading := range b.state().Headings(warrior) {
		headings = append(headings, heading.String())
	}
	return headings, b.check(warrior)
}

// PSpace returns the cells of a warrior's P-space.
func (b *Battle) PSpace(warrior int) ([]int32, error) {
	return b.state().PSpace(warrior), b.check(warrior)
}

func (b *Battle) check(warrior int) error {
	if count := len(b.Positions()); warrior < 0 || warrior >= count {
		return fmt.Errorf("there is no warrior %d: this battle has 0 to %d", warrior, count-1)
	}
	return nil
}

// A Snapshot is a battle at one moment. It can be restored any number of times.
type Snapshot struct{ snapshot mars.Snapshot }

// Snapshot returns a copy of everything that decides how the battle goes on.
func (b *Battle) Snapshot() *Snapshot { return &Snapshot{b.state().Snapshot()} }

// Restore makes the battle what it was at a snapshot.
func (b *Battle) Restore(snapshot *Snapshot) {
	if snapshot != nil {
		b.state().Restore(snapshot.snapshot)
	}
}
