// Package blocks builds warriors from a catalogue of parts.
//
// A [Block] is a piece of Redcode with named constants, and a contract that
// [Block.Check] holds it to. A [Recipe] joins blocks into a warrior, and
// [Search] varies both the blocks and their constants for package evolve.
package blocks

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/redmars-go/redmars/internal/spell"
	"github.com/redmars-go/redmars/redcode"
)

// A Role is the place that a block takes in a recipe.
type Role string

// The roles, in the order that a recipe has them.
const (
	// Opening runs once, first.
	Opening Role = "opening"
	// Boot copies the bodies away, and starts them there.
	Boot Role = "boot"
	// Body fights by itself. A recipe has one or two, or else a clear.
	Body Role = "body"
	// Scanner looks for the enemy, and aims the clear.
	Scanner Role = "scanner"
	// Clear sweeps the core.
	Clear Role = "clear"
)

// A Block is a part of a warrior.
type Block struct {
	Name    string `json:"name"`
	Role    Role   `json:"role"`
	Summary string `json:"summary"`
	// Contract is what it promises to do when left alone.
	Contract  string     `json:"contract"`
	Constants []Constant `json:"constants"`
	// ICWS88 tells whether the 1988 standard allows it.
	ICWS88 bool `json:"icws88"`

	// code is its Redcode. A ~ ends each name that a second body must spell
	// differently, and %NAME% stands for a constant's choice.
	code string
	// crew tells that it needs a process for each of its cells, all in step.
	crew  bool
	holds func(*trial) bool
	// sound, if set, tells without a battle whether some values of its constants are worth one.
	sound func(value func(name string) int, coreSize int) bool
}

// A Constant is a number in a block, or a choice between ways to write a piece of it.
type Constant struct {
	Name string `json:"name"`
	Doc  string `json:"doc"`
	// Min and Max are what a search tries. If both are 0, it is an address, and may be anything.
	Min int `json:"min"`
	Max int `json:"max"`
	// Choices, if there are any, are the pieces of Redcode that its value picks from, counting from 0.
	Choices []string `json:"choices,omitempty"`

	large, small int  // the defaults, for cores of about 8,000 and 800 cells
	settled      bool // chosen by reasoning that a noisy search would only undo, so it is left alone
	pads         bool // a count of empty cells, which %NAME% stands for
}

func address(name string, large, small int, doc string) Constant {
	return Constant{Name: name, Doc: doc, large: large, small: small}
}

func number(name string, value, least, most int, doc string) Constant {
	return Constant{Name: name, Doc: doc, Min: least, Max: most, large: value, small: value}
}

func choice(name, doc string, choices ...string) Constant {
	return Constant{Name: name, Doc: doc, Max: len(choices) - 1, Choices: choices}
}

func spacer(name string, value, most int, doc string) Constant {
	c := number(name, value, 0, most, doc)
	c.pads = true
	return c
}

func settled(c Constant) Constant {
	c.settled = true
	return c
}

func (c Constant) isAddress() bool { return c.Min == 0 && c.Max == 0 }

func (c Constant) standard(rules redcode.Rules) int {
	switch {
	case !c.isAddress():
		return c.large
	case rules.CoreSize < 2500:
		return c.small * rules.CoreSize / 800
	}
	return c.large * rules.CoreSize / 8000
}

var catalogue = sync.OnceValue(func() []Block { return slices.Concat(openings(), papers(), stones(), imps(), scanners(), clears()) })

// Catalogue returns every block. The caller must not change their constants.
func Catalogue() []Block { return slices.Clone(catalogue()) }

func find(name string) (*Block, error) {
	all := catalogue()
	if i := slices.IndexFunc(all, func(b Block) bool { return strings.EqualFold(b.Name, name) }); i >= 0 {
		return &all[i], nil
	}
	var names []string
	for _, b := range all {
		names = append(names, b.Name)
	}
	return nil, fmt.Errorf("there is no block called %q%s", name, spell.Hint(name, slices.Values(names)))
}
