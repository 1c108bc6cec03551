// Package engine plays rounds as fast as it can, with nothing to observe.
//
// Its kernels are generated from one description of the instructions, all but
// that of the lanes, which has no code of its own for any instruction. The
// tests of package mars hold each to the stepper. They check no bounds: every
// address is reduced modulo the core size, and every warrior must have passed
// [redcode.Warrior.Validate].
package engine

import (
	"context"
	"math"

	"github.com/redmars-go/redmars/redcode"
)

//go:generate go run ../enginegen

// A Player is a warrior with its P-space, which outlasts a round.
type Player struct {
	Warrior *redcode.Warrior
	// PSpace has Rules.PSpaceSize cells, or none if no warrior uses it. Its cell 0 is unused.
	PSpace []int32
	// LastResult is P-space cell 0.
	LastResult int32
	// DiedIn is the cycle in which the last round eliminated the player, or 0.
	DiedIn int
}

// A Scorer hears of each round as it ends, when every player's DiedIn is set.
// Steps is how many instructions it executed.
type Scorer interface{ Count(round int, steps int64) }

// An Engine plays rounds.
type Engine interface {
	// Play plays the dealt rounds, each of which is the first mover and then the positions.
	// Without P-space they may end in any order. It fails only if ctx is cancelled. A round
	// stops short of the cycle limit once the engine can prove that nothing more can matter.
	Play(ctx context.Context, dealt []int, scorer Scorer) error
	// LikesBatches reports whether Play has turned out faster with hundreds of rounds at a time.
	LikesBatches() bool
	// Cell returns a cell as the last round left it.
	Cell(address int) redcode.Instruction
	// Queue returns the processes that a player had when the last round ended.
	Queue(player int) []int
}

// A Cache hands out engines, reusing their memory. Its zero value is ready to use.
type Cache struct {
	// ForceLanes is for tests. If it is not 0, a duel that fits the lanes stays in them for as long as so many are busy.
	ForceLanes int

	narrow  machine[uint16]
	wide    machine[uint32]
	chooser chooser
}

// Load returns the fastest engine for the players under the rules, which must
// be resolved. It is valid until the next Load.
func (c *Cache) Load(rules redcode.Rules, players []Player) Engine {
	limited := rules.ReadLimit < rules.CoreSize || rules.WriteLimit < rules.CoreSize
	wide := rules.CoreSize+overrun > math.MaxUint16+1
	switch {
	case rules.IsTorus():
		return c.wide.load(torusPortable(), rules, players)
	case wide && limited:
		return c.wide.load(wideLimitedPortable(), rules, players)
	case wide:
		return c.wide.load(widePortable(), rules, players)
	case limited:
		return c.narrow.load(limitedPortable(), rules, players)
	case len(players) == 1:
		return c.narrow.load(meleePortable(), rules, players)
	}
	c.narrow.load(fastestKernel(len(players)), rules, players)
	return c.chooser.choose(&c.narrow, c.ForceLanes)
}
