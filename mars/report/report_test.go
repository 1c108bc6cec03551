package report_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/redmars-go/redmars/internal/redtest"
	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/mars/report"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/topology"
)

func ExampleRound() {
	rules := redcode.Standard()
	dwarf, _ := redcode.Assemble("dwarf.red", []byte(";name Dwarf\naim add #4, bomb\nmov bomb, @bomb\njmp aim\nbomb dat 0"), rules)
	duck, _ := redcode.Assemble("duck.red", []byte(";name Duck\nsit jmp sit"), rules)
	match := mars.Match{Series: new(topology.FixedPosition(403, 100))}
	r, _ := report.Round(context.Background(), match, 1, report.Options{}, dwarf, duck)
	fmt.Println(r.Summary)
	// Output: Dwarf wins in cycle 299. The last process of Duck dies on DAT.F #0, $400 (Dwarf, bomb, line 5) at 403, which Dwarf wrote in cycle 299 with MOV.I $2, @2 (Dwarf, aim+1, line 3).
}

// watch reports on warriors that stand 100 apart, given as lines joined by |.
func watch(t *testing.T, options report.Options, sources ...string) *report.Report {
	t.Helper()
	var warriors []*redcode.Warrior
	var placement mars.Placement
	for i, source := range sources {
		warriors = append(warriors, redtest.Assemble(t, strings.ReplaceAll(source, "|", "\n"), redcode.Rules{}))
		placement.Positions = append(placement.Positions, 100*i)
	}
	battle, err := mars.NewBattle(redcode.Rules{MaxCycles: 1600}, placement, warriors...)
	if err != nil {
		t.Fatal(err)
	}
	r, err := report.Watch(t.Context(), battle, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestCausesAndSymptoms(t *testing.T) {
	for _, tc := range []struct {
		enemy, victim string
		cause         report.Cause
		symptom       report.Symptom
		diedAt        int
	}{
		{"jmp 0", "div #0, 1", report.DividedByZero, report.Suicide, 1},
		{"jmp 0", "dat 0", report.OwnCode, report.Suicide, 1},
		{"jmp 0", "nop 0", report.EmptyCore, report.Suicide, 2},
		{"mov 2, 100|jmp 0|dat <0, 1", "jmp 0", report.EnemyCode, report.Early, 1},                              // the bomb decrements itself as it runs
		{"mov 2, 101|jmp 0|dat 0", "add #1, 1|jmp -1", report.EnemyCode, report.Early, 2},                       // the victim touches the bomb last
		{"mov.a #1, 100|jmp 0", "jmp 0", report.EmptyCore, report.Early, 2},                                     // derailed, which is no suicide
		{"djn 0, #4|mov.ab #-1, 102|jmp 0", "mov 3, 3|mov 2, @2|jmp -1|dat 9", report.OwnCode, report.Early, 7}, // a pointer that the victim had copied
		{"mov 2, 102|jmp 0|dat 0", "mov 2, 1|jmp 0|jmp 0", report.EnemyCode, report.Early, 2},                   // the victim throws the enemy's bomb
		{"djn 0, #500|mov 2, 99|jmp 0", "jmp 0", report.EnemyCode, report.Late, 501},
		{"mov 3, 100|djn 0, #500|mov 2, 98|jmp 0|dat 1", "jmp 0", report.EnemyCode, report.Converted, 502},
	} {
		r := watch(t, report.Options{}, tc.enemy, tc.victim)
		if v := r.Warriors[1]; r.Result != report.Win || r.KillingBlow.Cause != tc.cause || v.Symptom != tc.symptom ||
			v.DiedAt != tc.diedAt || v.Deaths[tc.cause] != 1 || r.Warriors[0].Symptom != "" || len(r.KillingBlow.Around) != 7 {
			t.Errorf("%s against %s: %s\n%+v", tc.enemy, tc.victim, r.Summary, v)
		}
	}
}

func TestAnImpConvertsItsVictim(t *testing.T) {
	r := watch(t, report.Options{Steps: 3, Until: 10, Image: true}, ";name Imp|imp mov 0, 1", ";name Duck|jmp 0|dat 7")
	duck := r.Warriors[1]
	if r.Result != report.Tie || duck.RunningProgram != 0 || duck.ForeignFirst != 100 || duck.CodeIntact != 0 || duck.Symptom != report.Tied {
		t.Errorf("%s\n%+v", r.Summary, duck)
	}
	if line := duck.Code[0]; line.Original != "JMP.B $0, $0" || line.Final != "MOV.I $0, $1" || line.Write.By.Origin.Label != "imp" || line.Line != 2 {
		t.Errorf("code: %+v", line)
	}
	if got := fmt.Sprint(r.Timeline[0].Kind, r.Timeline[0].Cycle, r.Timeline[1].Kind, r.Timeline[2].Kind, duck.Hotspots[0].Count); got != "contact100damageconversion100" {
		t.Errorf("timeline: %s", got)
	}
	if len(r.Steps) != 3 || r.Steps[0].Cycle != 9 || r.Steps[1].Address != 9 || r.Steps[2].Warrior != 1 {
		t.Errorf("steps: %+v", r.Steps)
	}
	// The imp has run through the left fifth of the core, and not touched the rest.
	bottom := r.Image.Bounds().Dy() - 1
	if r.Image.At(100, bottom) == r.Image.At(900, bottom) || r.Image.At(100, 0) != r.Image.At(900, bottom) {
		t.Error("the picture does not show the imp's trail")
	}
}

func TestObservingChangesNoResult(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 0))
	for trial := range 300 {
		match := mars.Match{Rules: redtest.Preset(t, "nano"), Rounds: 3, Seed: random.Uint64(), Record: true}
		if trial%3 == 0 {
			match.Rules.Torus = topology.Shape{X: 9, Y: 5, Z: 3}
		}
		warriors := make([]*redcode.Warrior, 1+trial%4)
		for i := range warriors {
			warriors[i] = redtest.Random(random, match.Rules)
		}
		result, err := match.Run(t.Context(), warriors...)
		if err != nil {
			t.Fatal(err)
		}
		r, err := report.Round(t.Context(), match, 3, report.Options{Steps: 5, Image: trial%10 == 0}, warriors...)
		if err != nil {
			t.Fatal(err)
		}
		for i, w := range r.Warriors {
			if want := result.Outcomes[2]; w.Alive != want.Survived(i) || r.Cycles != want.Cycles {
				t.Fatalf("%s; want %+v", r.Summary, want)
			}
		}
	}
}
