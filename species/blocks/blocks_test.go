package blocks

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/redmars-go/redmars/internal/redtest"
	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/species/evolve"
)

var hills = []string{"94nop", "88", "lp", "94x", "tiny"}

func preset(t testing.TB, name string) redcode.Rules {
	rules, err := redcode.Preset(name)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func TestContracts(t *testing.T) {
	for _, block := range Catalogue() {
		for _, hill := range []string{"94nop", "tiny", "88"} {
			err := block.Check(preset(t, hill))
			if fits := (hill != "88" || block.ICWS88) && (hill != "tiny" || block.Name != "quickscan"); fits != (err == nil) {
				t.Errorf("%s under %s: %v", block.Name, hill, err)
			}
		}
	}
}

func TestAnIdleWarriorKeepsNoContract(t *testing.T) {
	idle, err := solo(&redcode.Warrior{Code: []redcode.Instruction{{Op: redcode.JMP}}}, redcode.Standard(), 1000, 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range Catalogue() {
		if block.holds(idle) {
			t.Errorf("JMP 0 %s, by the contract of %s", block.Contract, block.Name)
		}
	}
}

func TestRecommendedRecipesLiveAlone(t *testing.T) {
	if _, err := tunings(); err != nil {
		t.Fatal(err)
	}
	for _, hill := range hills {
		rules := preset(t, hill).Resolved()
		recipes := Recipes(rules)
		if len(recipes) < 5 {
			t.Errorf("%s has only %v", hill, recipes)
		}
		for _, recipe := range recipes {
			source, _ := recipe.Redcode(rules)
			warrior, err := redcode.Assemble(recipe.String(), []byte(source), rules)
			if err != nil {
				t.Fatal(hill, err)
			}
			if run, _ := solo(warrior, rules, 400, 0); run.turns < 400 {
				t.Errorf("%s under %s dies on turn %d", recipe, hill, run.turns)
			}
		}
	}
	if recipes := Recipes(preset(t, "nano")); recipes != nil {
		t.Errorf("nano has no room for %v", recipes)
	}
}

func TestChildrenAssembleAndRepeat(t *testing.T) {
	for _, hill := range hills {
		rules := preset(t, hill)
		search, err := NewSearch(rules)
		if err != nil {
			t.Fatal(err)
		}
		var parent, mate *evolve.Individual
		niches := map[string]bool{}
		for seed := range uint64(600) {
			mutate := func() evolve.Child {
				child, err := search.Mutate(t.Context(), evolve.Request{Rules: rules, Random: rand.New(rand.NewPCG(seed, 1)), Parent: parent, Mate: mate})
				if err != nil {
					t.Fatal(err)
				}
				return child
			}
			child := mutate()
			if again := mutate(); again.Redcode != child.Redcode || again.Genes != child.Genes {
				t.Fatalf("%s, seed %d: two different children", hill, seed)
			}
			if child.Redcode == "" {
				continue
			}
			warrior, err := redcode.Assemble(child.Niche, []byte(child.Redcode), rules)
			if err != nil {
				t.Fatalf("%s: %v\n%s", hill, err, child.Redcode)
			}
			niches[child.Niche] = true
			if parent, mate = (&evolve.Individual{Warrior: warrior, Genes: child.Genes}), parent; seed%40 == 0 {
				parent, mate = nil, nil
			}
		}
		if len(niches) < 12 {
			t.Errorf("%s: only %d structures", hill, len(niches))
		}
	}
}

func TestASoundRelayStoneBombsUntilItsTime(t *testing.T) {
	rules, random := preset(t, "tiny").Resolved(), rand.New(rand.NewPCG(3, 1))
	sound := 0
	for range 300 {
		time := 100 + random.IntN(40)
		part := Part{"relay-stone", map[string]int{"STEP": random.IntN(800), "RELAY": random.IntN(800), "TIME": time, "THROUGH": 1, "STREAM": 790}}
		if !part.sound(rules) {
			continue
		}
		sound++
		source, _ := Recipe{part}.Redcode(rules)
		// Without its trail, which changes the cells that the second bombs go through.
		warrior := redtest.Assemble(t, strings.Replace(source, "djn.f   throw, <STREAM", "jmp throw", 1), rules)
		battle, err := mars.NewBattle(rules, mars.Placement{Positions: []int{0}}, warrior)
		if err != nil {
			t.Fatal(err)
		}
		const add, relay = 2, 3
		passes, hit := 0, -1
		battle.Observer.Write = func(e mars.Event, _ mars.Change) {
			if e.PC == add {
				passes++
			} else if e.Address <= relay+1 {
				hit = e.Address
			}
		}
		for hit < 0 && battle.Step() {
		}
		if passes < time-1 {
			t.Errorf("%v hits its cell %d after %d passes", part.Values, hit, passes)
		}
	}
	if sound < 10 || sound > 150 {
		t.Errorf("%d of 300 are sound", sound)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("quickscan+boot+silk+stone", 7)
	f.Add("decoy + Zero-Scan+gate-clear", -1)
	f.Fuzz(func(t *testing.T, name string, step int) {
		recipe, err := Parse(name, redcode.Rules{})
		if err != nil {
			return
		}
		recipe.Set("STEP", step%100_000)
		if source, err := recipe.Redcode(redcode.Rules{}); err == nil {
			if _, err := redcode.Assemble(name, []byte(source), redcode.Rules{}); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func BenchmarkMutateAndAssemble(b *testing.B) {
	rules, random := preset(b, "94nop"), rand.New(rand.NewPCG(1, 1))
	search, _ := NewSearch(rules)
	for b.Loop() {
		child, _ := search.Mutate(b.Context(), evolve.Request{Rules: rules, Random: random})
		redcode.Assemble("child", []byte(child.Redcode), rules)
	}
}

func Example() {
	rules := redcode.Standard()
	recipe, _ := Parse("boot+silk+stone", rules)
	recipe.Set("STEPB", 3044)
	source, _ := recipe.Redcode(rules)
	warrior, _ := redcode.Assemble("mine.red", []byte(source), rules)
	fmt.Println(warrior.Name, len(warrior.Code))
	// Output: boot+silk+stone 25
}
