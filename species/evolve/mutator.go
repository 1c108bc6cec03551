package evolve

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/redmars-go/redmars/redcode"
)

// A Mutator makes children. It is called from several goroutines at once. A run
// is repeatable if it takes all its chance from the request's generator.
type Mutator interface {
	// Mutate returns a child. One that is not valid only loses its turn; an error ends the generation.
	Mutate(ctx context.Context, request Request) (Child, error)
}

// A Request asks for one child.
type Request struct {
	Rules  redcode.Rules
	Random *rand.Rand
	// Parent is the member to vary, and Mate one to borrow from. Both are nil
	// when the child is to be made from nothing, and a seed may come without scores.
	// They must not be changed.
	Parent, Mate *Individual
}

// Validate reports why a request that was built by hand cannot be served.
func (r Request) Validate() error {
	isEmpty := func(i *Individual) bool { return i != nil && (i.Warrior == nil || len(i.Warrior.Code) == 0) }
	if r.Random == nil || isEmpty(r.Parent) || isEmpty(r.Mate) {
		return errors.New("a request needs a random generator, and code in any parent or mate")
	}
	return nil
}

// A Child is a warrior to evaluate.
type Child struct {
	// Redcode is its source. It is assembled unless Warrior is set.
	Redcode string `json:"redcode"`
	// Warrior is its code. If there is no Redcode, a readable one is written from it.
	Warrior *redcode.Warrior `json:"-"`
	// Genes come back in the requests where it is a parent.
	Genes string `json:"genes,omitempty"`
	// Niche says which members it competes with, under the Population algorithm.
	// By default those are the ones with the same opcodes.
	Niche string `json:"niche,omitempty"`
}

func (c Child) individual(rules redcode.Rules) (*Individual, error) {
	if c.Warrior == nil {
		var err error
		if c.Warrior, err = redcode.Assemble("child.red", []byte(c.Redcode), rules); err != nil {
			return nil, err
		}
	}
	return &Individual{Warrior: c.Warrior, Redcode: c.Redcode, Genes: c.Genes}, c.Warrior.Validate(rules)
}
