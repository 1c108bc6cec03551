package blocks

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/redmars-go/redmars/redcode"
)

// A Recipe is a warrior as a list of parts: an optional opening, and then either
// one or two bodies after an optional boot, or a clear after an optional scanner.
type Recipe []Part

// A Part is a block, with values for any of its constants.
type Part struct {
	Block  string         `json:"block"`
	Values map[string]int `json:"values,omitempty"`
}

// A tuning is a recipe whose constants were searched for under some rules.
type tuning struct {
	Rules  string `json:"rules"`
	Recipe Recipe `json:"recipe"`
}

//go:embed tuned.json
var tunedJSON []byte

var tunings = sync.OnceValues(func() ([]tuning, error) {
	var all []tuning
	err := json.Unmarshal(tunedJSON, &all)
	return all, err
})

// tunedFor returns the recipes that were tuned for a hill like this one.
func tunedFor(rules redcode.Rules) (recipes []Recipe) {
	all, _ := tunings() // a test reads the file
	for _, t := range all {
		if hill, _ := redcode.Preset(t.Rules); hill.CoreSize == rules.CoreSize && hill.MaxProcesses == rules.MaxProcesses && hill.ICWS88 == rules.ICWS88 {
			recipes = append(recipes, t.Recipe)
		}
	}
	return recipes
}

// Parse returns the recipe with a name such as "quickscan+boot+silk+stone", with the best constants known for the rules.
func Parse(name string, rules redcode.Rules) (Recipe, error) {
	var recipe Recipe
	for word := range strings.SplitSeq(name, "+") {
		block, err := find(strings.TrimSpace(word))
		if err != nil {
			return nil, err
		}
		recipe = append(recipe, Part{Block: block.Name})
	}
	for _, tuned := range tunedFor(rules.Resolved()) {
		if tuned.String() == recipe.String() {
			return tuned.clone(), nil
		}
	}
	_, err := recipe.blocks()
	return recipe, err
}

// Recipes returns the recommended recipes that fit the rules, if there are any, roughly the strongest first.
func Recipes(rules redcode.Rules) (recipes []Recipe) {
	rules = rules.Resolved()
	var names string
	switch {
	case rules.IsTorus() || rules.CoreSize < 400 || min(rules.ReadLimit, rules.WriteLimit) < rules.CoreSize:
		return nil
	case rules.ICWS88:
		names = "paper sling+spiral paper+sling carpet-scan decoy+sling"
	case rules.MaxProcesses < 64:
		names = "loop-paper quickscan+loop-paper quickscan+boot+stone stone+imp-pump pair-scan+gate-clear carpet-scan"
	case rules.MaxLength < 80:
		names = `one-shot double-scan+fuse-clear pair-scan+fuse-clear double-scan+lean-clear pair-scan+lean-clear bomb-scan+lean-clear decoy+one-shot
			two-way-scan+lean-clear zero-scan+lean-clear pair-scan+cycle-clear silk-triple silk silk-scatter silk-clear silk-stone`
	default:
		names = `quickscan+boot+relay-stone+silk-loop quickscan+boot+relay-stone+silk quickscan+boot+relay-stone+silk-triple quickscan+boot+relay-stone+silk-imp
			quickscan+boot+silk+silk quickscan+boot+silk+silk-imp quickscan+boot+silk-stone+silk-imp quickscan+boot+stone+spiral decoy+one-shot`
	}
	all := strings.Fields(names)
	for _, tuned := range tunedFor(rules) {
		if !slices.Contains(all, tuned.String()) {
			all = append(all, tuned.String())
		}
	}
	for _, name := range all {
		if recipe, err := Parse(name, rules); err == nil {
			if _, err := recipe.Redcode(rules); err == nil {
				recipes = append(recipes, recipe)
			}
		}
	}
	return recipes
}

// String returns its name: its blocks, joined by plus signs.
func (r Recipe) String() string {
	names := make([]string, len(r))
	for i, part := range r {
		names[i] = part.Block
	}
	return strings.Join(names, "+")
}

// Set gives a value to a constant, by its name in the recipe's Redcode. A second body's names end in B.
func (r Recipe) Set(name string, value int) error {
	blocks, err := r.blocks()
	if err != nil {
		return err
	}
	for i, block := range blocks {
		for _, c := range block.Constants {
			if strings.EqualFold(c.Name+suffix(blocks, i), name) {
				r[i] = r[i].with(c.Name, value)
				return nil
			}
		}
	}
	return fmt.Errorf("%s has no constant called %q", r, name)
}

// with returns the part with one value changed. It copies the values, which other recipes may share.
func (p Part) with(name string, value int) Part {
	values := map[string]int{}
	maps.Copy(values, p.Values)
	values[name] = value
	return Part{p.Block, values}
}

func (p Part) value(c Constant, rules redcode.Rules) int {
	if value, ok := p.Values[c.Name]; ok {
		return value
	}
	return c.standard(rules)
}

func (r Recipe) clone() Recipe {
	r = slices.Clone(r)
	for i := range r {
		r[i].Values = maps.Clone(r[i].Values)
	}
	return r
}

var grammar = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(opening )?((boot )?body (body )?|(scanner )?clear )$`)
})

// blocks returns the block of each part, if they are in an order that can be joined.
func (r Recipe) blocks() (blocks []*Block, err error) {
	var roles strings.Builder
	for _, part := range r {
		block, err := find(part.Block)
		if err != nil {
			return nil, err
		}
		blocks = append(blocks, block)
		roles.WriteString(string(block.Role) + " ")
	}
	if !grammar().MatchString(roles.String()) {
		return nil, errors.New("a recipe is [opening+][boot+]body[+body] or [opening+][scanner+]clear")
	}
	return blocks, nil
}

// suffix keeps the names of a second body apart from the first's.
func suffix(blocks []*Block, i int) string {
	if i > 0 && blocks[i-1].Role == Body {
		return "B"
	}
	return ""
}
