package evolve_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/redmars-go/redmars/internal/redtest"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/species/evolve"
	"github.com/redmars-go/redmars/topology"
)

var small = redcode.Rules{CoreSize: 80, MaxProcesses: 20, MaxCycles: 200, MaxLength: 5}

func field(rules redcode.Rules) (opponents []*redcode.Warrior) {
	for _, source := range []string{"add #4, 3\nmov 2, @2\njmp -2\ndat #0", "mov 0, 1", "mov 2, <-1\njmp -1", "jmp 0"} {
		w, err := redcode.Assemble("opponent.red", []byte(source), rules)
		if err != nil {
			panic(err)
		}
		opponents = append(opponents, w)
	}
	return opponents
}

func ExampleRun_Evolve() {
	ctx := context.Background()
	run, _ := evolve.New(evolve.Settings{Rules: small, Seed: 1, Rounds: 20}, field(small))
	run.Budget.Evaluations = 2000
	run.Evolve(ctx, nil)
	finalists, _ := run.Finalists(ctx, 3)
	fmt.Println("it wins most rounds:", finalists[0].Score > 200)
	// Output: it wins most rounds: true
}

func evolved(t testing.TB, run *evolve.Run, evaluations int64) []byte {
	t.Helper()
	for run.Evaluations() < evaluations {
		if err := run.Step(context.Background()); err != nil {
			t.Fatal(err)
		}
	}
	data, err := run.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRunsRepeatOnAnyCoresAndAcrossCheckpoints(t *testing.T) {
	plane, old := small, small
	plane.Torus, old.ICWS88 = topology.Shape{X: 10, Y: 8}, true
	for _, settings := range []evolve.Settings{
		{Rules: small}, {Rules: small, Algorithm: evolve.MAPElites, Lexicase: true, Champions: 1}, {Rules: plane, Lexicase: true}, {Rules: old, Algorithm: evolve.MAPElites},
	} {
		settings.Rounds, settings.Brood = 6, 4
		start := func(jobs int) *evolve.Run {
			var seeds []evolve.Child
			for _, w := range slices.Repeat(field(settings.Rules), 3) {
				seeds = append(seeds, evolve.Child{Warrior: w})
			}
			run, err := evolve.New(settings, field(settings.Rules), seeds...)
			if err != nil {
				t.Fatal(err)
			}
			run.Jobs = jobs
			return run
		}
		want, run := evolved(t, start(1), 1300), start(0)
		for _, stop := range []int64{4, 500} {
			cancelled, cancel := context.WithCancel(t.Context())
			cancel()
			run.Step(cancelled)
			var err error
			if run, err = evolve.Decode(bytes.NewReader(evolved(t, run, stop))); err != nil {
				t.Fatal(err)
			}
		}
		if got := evolved(t, run, 1300); !bytes.Equal(got, want) || !bytes.Contains(got, []byte(`"champions": [`)) {
			t.Errorf("%+v: the resumed run differs from the unbroken one, or crowned nobody", settings)
		}
	}
}

func TestEditsAreValidAndReadable(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 0))
	for _, rules := range []redcode.Rules{redtest.Preset(t, "88"), redtest.Preset(t, "94nop"), small, {CoreSize: 2, MaxLength: 1}, {Torus: topology.Shape{X: 7, Y: 3, Z: 5}}} {
		var parent, mate *evolve.Individual
		var seeds []evolve.Child
		for i := range 600 {
			child, _ := evolve.Edits{}.Mutate(t.Context(), evolve.Request{Rules: rules, Random: random, Parent: parent, Mate: mate})
			if err := child.Warrior.Validate(rules); err != nil {
				t.Fatal(err)
			}
			parent, mate, seeds = &evolve.Individual{Warrior: child.Warrior}, parent, append(seeds, child)
			if i%50 == 49 {
				parent, mate = nil, nil
			}
		}
		// A checkpoint holds seeds as the Redcode that is written for them.
		run, err := evolve.New(evolve.Settings{Rules: rules}, []*redcode.Warrior{seeds[0].Warrior}, seeds...)
		if err != nil {
			t.Fatal(err)
		}
		var file struct{ Seeds []evolve.Child }
		if err := json.Unmarshal(evolved(t, run, 0), &file); err != nil || len(file.Seeds) != len(seeds) {
			t.Fatal(err)
		}
		for i, seed := range file.Seeds {
			if w := redtest.Assemble(t, seed.Redcode, rules); !slices.Equal(w.Code, seeds[i].Warrior.Code) || w.Start != seeds[i].Warrior.Start || len(w.Warnings) > 0 {
				t.Fatalf("%s\nis not\n%s", seed.Redcode, seeds[i].Warrior.LoadFile(rules))
			}
		}
	}
}

// testdata/checkpoint-v1.json is never rewritten: every later release must open it whole.
func TestVersion1OpensWhole(t *testing.T) {
	stored, err := os.ReadFile("testdata/checkpoint-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	run, err := evolve.Decode(bytes.NewReader(stored))
	if err != nil {
		t.Fatal(err)
	}
	if again := evolved(t, run, 0); !bytes.Equal(again, stored) {
		t.Errorf("it came back as\n%s", again)
	}
}

func FuzzDecode(f *testing.F) {
	stored, _ := os.ReadFile("testdata/checkpoint-v1.json")
	f.Add(stored)
	f.Fuzz(func(t *testing.T, data []byte) {
		if run, err := evolve.Decode(bytes.NewReader(data)); err == nil {
			if _, err := run.Encode(); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestAFolderBelongsToOneRun(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	folder, err := evolve.OpenFolder(dir)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := evolve.OpenFolder(dir); err == nil || !strings.Contains(err.Error(), "another run is using") {
		t.Errorf("opening it twice: %v", err)
	}
	first, _ := evolve.New(evolve.Settings{Rules: small}, field(small))
	second, _ := evolve.New(evolve.Settings{Rules: small, Seed: 1}, field(small))
	if err := folder.Checkpoint(first); err != nil || folder.Checkpoint(second) == nil || evolve.SameStart(first, second) {
		t.Errorf("a second run was let in, or the first was not: %v", err)
	}
	folder.Close()
	if _, err := evolve.OpenFolder(filepath.Dir(dir)); err == nil {
		t.Error("a folder with other files was accepted")
	}
}

type mutatorFunc func(evolve.Request) (evolve.Child, error)

func (f mutatorFunc) Mutate(_ context.Context, request evolve.Request) (evolve.Child, error) {
	return f(request)
}

func TestEveryChildOfASeededRunHasAParent(t *testing.T) {
	run, err := evolve.New(evolve.Settings{Rules: small, Rounds: 4}, field(small), evolve.Child{Redcode: "jmp 0"})
	if err != nil {
		t.Fatal(err)
	}
	run.Mutator = mutatorFunc(func(request evolve.Request) (evolve.Child, error) {
		if request.Parent == nil || request.Mate == nil {
			return evolve.Child{}, fmt.Errorf("a child has no parent")
		}
		return evolve.Edits{}.Mutate(t.Context(), request)
	})
	evolved(t, run, 1000)
}
