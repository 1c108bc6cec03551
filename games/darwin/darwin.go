// Package darwin is the umpire of Darwin, the game that Vyssotsky, McIlroy and
// Morris played at Bell Labs in 1961.
//
// Organisms of several species share an arena of cells. The one in control asks
// the umpire to probe a cell, to kill what it found there, or to claim room for
// a child, until it probes a protected cell and so hands control to that cell's
// owner. A request that breaks the rules exterminates the species.
//
// A [Species] is written in Go, comes from a script through [Load], or is a
// [Builtin]. A [Match] plays one game, at once or as a [Game] that can be
// watched, and a [Tournament] plays many. A seed gives the same game everywhere.
package darwin

import (
	"cmp"
	"fmt"
)

// The sizes of an organism, in cells. Its code takes no room here, so the sizes
// that programs needed in 1961 stand in for it.
const (
	MinSize      = 15 // the smallest that probed and killed
	BreedingSize = 30 // the smallest that also reproduced; a smaller one may not claim
	MaxSize      = 1999
)

// The limits of a game.
const (
	MaxSpecies = 10
	MaxArena   = 100_000       // cells
	MaxTime    = 1_000_000_000 // ticks
	MaxEvents  = 100_000       // that a game remembers
)

const (
	originalProtected = 20
	maxStartingCells  = 2000 // for one species
)

// Rules are the settings of a game. A zero field takes its default.
type Rules struct {
	// Arena is the number of cells: 10,000.
	Arena int `json:"arena"`
	// Protected is how many cells any organism may protect; 20 is the rule of
	// 1961. The default is half of the organism's cells, and at most 20.
	Protected int `json:"protected"`
	// Time is the length of a game in ticks, one for each turn and each call: 200,000.
	Time int `json:"time"`
}

// Resolved returns the rules with the defaults of Arena and Time filled in.
func (r Rules) Resolved() Rules {
	r.Arena, r.Time = cmp.Or(r.Arena, 10_000), cmp.Or(r.Time, 200_000)
	return r
}

// Validate reports a setting that is out of range.
func (r Rules) Validate() error {
	return cmp.Or(
		within("the arena's size", r.Resolved().Arena, 4*MinSize, MaxArena),
		within("the number of protected cells", r.Protected, 0, MaxSize),
		within("the time", r.Resolved().Time, 1, MaxTime))
}

// protectedCells returns how many cells an organism of this size may protect.
func (r Rules) protectedCells(size int) int {
	return cmp.Or(r.Protected, min(originalProtected, size/2))
}

// startingCopies returns how many organisms of this size one of several species starts with.
func (r Rules) startingCopies(size, species int) int {
	return min(maxStartingCells, r.Arena/(2*species)) / size
}

func within(what string, n, least, most int) error {
	if n < least || n > most {
		return fmt.Errorf("%s is %d, and must be from %d to %d", what, n, least, most)
	}
	return nil
}
