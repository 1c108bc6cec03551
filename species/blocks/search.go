package blocks

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/species/evolve"
)

// Search is the [evolve.Mutator] that varies recipes: their constants mostly, and sometimes their blocks.
// A child's genes are its recipe as JSON, and its niche is the recipe's name.
//
// Where warriors are short, it also edits single instructions. Such a child has
// no recipe any more, and like any parent without one is bred by [evolve.Edits].
type Search struct {
	rules   redcode.Rules
	recipes []Recipe
}

// NewSearch returns the mutator for some rules. It fails if no recipe fits them.
func NewSearch(rules redcode.Rules) (*Search, error) {
	recipes := Recipes(rules)
	if recipes == nil {
		return nil, errors.New("no recipe of blocks fits these rules")
	}
	return &Search{rules.Resolved(), recipes}, nil
}

// shortWarrior is the length limit up to which single edits are likely enough to help.
const shortWarrior = 40

// edited, and the name of the recipe that it descends from, are the genes of an edited child.
const edited = "edited "

// Mutate varies the parent's recipe, or else a recommended one.
func (s *Search) Mutate(ctx context.Context, request evolve.Request) (evolve.Child, error) {
	if err := request.Validate(); err != nil {
		return evolve.Child{}, err
	} else if s == nil || s.recipes == nil {
		return evolve.Child{}, errors.New("the search is empty: get one from NewSearch")
	}
	random, parent := request.Random, recipeOf(request.Parent)
	if request.Parent != nil && (parent == nil || s.rules.MaxLength <= shortWarrior && random.IntN(4) == 0) {
		child, err := evolve.Edits{}.Mutate(ctx, request)
		// A lineage keeps to one niche, or its many variants would crowd out every other structure.
		if parent != nil {
			child.Genes = edited + parent.String()
		} else if strings.HasPrefix(request.Parent.Genes, edited) {
			child.Genes = request.Parent.Genes
		}
		child.Niche = child.Genes
		return child, err
	}
	const attempts = 8
	for range attempts {
		recipe := slices.Clone(parent)
		if parent == nil {
			recipe = s.fresh(random)
		} else {
			for more := true; more; more = random.IntN(3) == 0 {
				recipe = s.vary(random, recipe, request.Mate)
			}
		}
		if source, err := recipe.Redcode(s.rules); err == nil {
			genes, err := json.Marshal(recipe)
			return evolve.Child{Redcode: source, Genes: string(genes), Niche: recipe.String()}, err
		}
	}
	return evolve.Child{}, nil // it loses its turn
}

// recipeOf returns a member's recipe, or nil if its genes are not one.
func recipeOf(member *evolve.Individual) (recipe Recipe) {
	if member == nil || json.Unmarshal([]byte(member.Genes), &recipe) != nil {
		return nil
	}
	if _, err := recipe.blocks(); err != nil {
		return nil
	}
	return recipe
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// fresh returns a recommended recipe, with none, a few or most of its constants changed.
func (s *Search) fresh(random *rand.Rand) Recipe {
	n := len(s.recipes)
	recipe := slices.Clone(s.recipes[min(random.IntN(n), random.IntN(n))]) // the stronger come first
	for range pick(random, []int{0, 1, 3, 12}) {
		s.changeConstant(random, recipe)
	}
	return recipe
}

// vary makes one change. The result need not fit the rules.
func (s *Search) vary(random *rand.Rand, recipe Recipe, mate *evolve.Individual) Recipe {
	i := random.IntN(len(recipe))
	block, _ := find(recipe[i].Block)
	switch n := random.IntN(100); {
	case n < 10: // take a part from the mate, constants and all
		others := slices.DeleteFunc(recipeOf(mate), func(p Part) bool { other, _ := find(p.Block); return other.Role != block.Role })
		if len(others) > 0 {
			recipe[i] = pick(random, others)
			return recipe
		}
	case n < 16: // change a block, keeping the addresses that the new one shares
		other := s.anyBlock(random, block.Role)
		part := Part{Block: other.Name}
		for _, c := range other.Constants {
			if value, ok := recipe[i].Values[c.Name]; ok && c.isAddress() {
				part = part.with(c.Name, value)
			}
		}
		recipe[i] = part
		return recipe
	case n < 18: // make both bodies alike
		if last := len(recipe) - 1; i >= last-1 && suffix(blocksOf(recipe), last) != "" {
			recipe[last-1], recipe[last] = recipe[i], recipe[i]
			return recipe
		}
	case n < 21: // drop or add a block
		changed := slices.Delete(slices.Clone(recipe), i, i+1)
		if random.IntN(2) == 0 {
			changed = slices.Insert(slices.Clone(recipe), i+random.IntN(2), Part{Block: s.anyBlock(random, pick(random, []Role{Opening, Boot, Body, Scanner})).Name})
		}
		if _, err := changed.blocks(); err == nil {
			return changed
		}
	}
	s.changeConstant(random, recipe)
	return recipe
}

// anyBlock returns a block with a role, and one that the rules allow if there is any.
func (s *Search) anyBlock(random *rand.Rand, role Role) (chosen *Block) {
	all := catalogue()
	for _, i := range random.Perm(len(all)) {
		if all[i].Role == role && (chosen == nil || s.rules.ICWS88 && !chosen.ICWS88) {
			chosen = &all[i]
		}
	}
	return chosen
}

func (s *Search) changeConstant(random *rand.Rand, recipe Recipe) {
	type slot struct {
		part     *Part
		constant *Constant
	}
	var slots []slot
	for i, block := range blocksOf(recipe) {
		for j, c := range block.Constants {
			weight := 4
			if c.isAddress() && block.Role != Boot {
				weight = 10
			}
			if c.settled {
				weight = 0
			}
			slots = append(slots, slices.Repeat([]slot{{&recipe[i], &block.Constants[j]}}, weight)...)
		}
	}
	chosen := pick(random, slots)
	c := *chosen.constant
	block, old, value := chosen.part.Block, chosen.part.value(c, s.rules), 0
	const draws = 100 // a sound value can be as rare as one in twenty
	for range draws {
		if value = s.draw(random, c, old); chosen.part.with(c.Name, value).sound(s.rules) {
			break
		}
	}
	twins := random.IntN(4) > 0 // two like bodies mostly change together, which halves what there is to find
	for i, part := range recipe {
		if &recipe[i] == chosen.part || twins && part.Block == block && part.value(c, s.rules) == old {
			recipe[i] = part.with(c.Name, value)
		}
	}
}

// draw returns another value for a constant: any that it can take, or one near the old.
func (s *Search) draw(random *rand.Rand, c Constant, old int) int {
	count := c.Max - c.Min + 1
	if c.isAddress() {
		count = s.rules.CoreSize
	}
	shift := 1 + random.IntN(count-1)
	if c.Choices == nil && random.IntN(3) == 0 {
		shift = (1 + random.IntN(1<<random.IntN(5))) * (1 - 2*random.IntN(2))
	}
	return c.Min + ((old-c.Min+shift)%count+count)%count
}

// sound reports whether a part of a known block passes that block's test of its values, if it has one.
func (p Part) sound(rules redcode.Rules) bool {
	block, _ := find(p.Block)
	return block.sound == nil || block.sound(func(name string) int {
		return p.value(block.Constants[slices.IndexFunc(block.Constants, func(c Constant) bool { return c.Name == name })], rules)
	}, rules.CoreSize)
}

// blocksOf returns the blocks of a recipe that is known to be in order.
func blocksOf(recipe Recipe) []*Block {
	blocks, _ := recipe.blocks()
	return blocks
}
