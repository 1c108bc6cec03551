package mars_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/redmars-go/redmars/internal/redtest"
	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/topology"
)

const (
	imp   = ";name Imp\nmov 0, 1"
	dwarf = ";name Dwarf\nadd #4, 3\nmov 2, @2\njmp -2\ndat #0, #0"
	paper = "spl 1\nspl 1\nspl @0, 1234\nmov }-1, >-1\nmov 2, >3000\njmp -3"
	// switcher commits suicide in every third round, which it counts in P-space.
	switcher = "ldp #1, n\nadd #1, n\nmod #3, n\nstp n, #1\nn jmn 0, #0"
)

func ExampleMatch_Run() {
	rules := redcode.Standard()
	a, _ := redcode.Assemble("dwarf.red", []byte(dwarf), rules)
	b, _ := redcode.Assemble("imp.red", []byte(imp), rules)
	result, _ := mars.Match{Rules: rules, Rounds: 200, Seed: 1}.Run(context.Background(), a, b)
	for _, score := range result.Warriors {
		fmt.Println(score.Name, score.Wins, score.Losses, score.Ties)
	}
	// Output:
	// Dwarf 43 0 157
	// Imp 0 43 157
}

func ExampleBattle() {
	w, _ := redcode.Assemble("dwarf.red", []byte(dwarf), redcode.Rules{})
	battle, _ := mars.NewBattle(redcode.Rules{}, mars.Placement{Positions: []int{100}}, w)
	battle.Observer.Write = func(e mars.Event, _ mars.Change) { fmt.Println(e.PC, "wrote", battle.Cell(e.Address), "at", e.Address) }
	for range 3 {
		battle.Step()
	}
	// Output:
	// 100 wrote DAT.F #0, #4 at 103
	// 101 wrote DAT.F #0, #4 at 107
}

func assembleAll(t testing.TB, sources ...string) (warriors []*redcode.Warrior) {
	for _, source := range sources {
		warriors = append(warriors, redtest.Assemble(t, source, redcode.Rules{}))
	}
	return warriors
}

func TestOneStep(t *testing.T) {
	for _, tc := range []struct {
		name, source string
		limit        int
		address      int
		want         string
		queue        []int
	}{
		{"A is copied before its increment", "mov.i >1, 2|jmp 7, 0", 0, 2, "JMP.B $7, $0", []int{1}},
		{"an immediate B is read after A", "mul.b <0, #3|dat 0, 0|dat 0, 5", 0, 0, "MUL.B <0, #10", []int{1}},
		{"CMP and SEQ cells differ", "seq.i 1, 2|cmp 0, 0|seq 0, 0", 0, 0, "SEQ.I $1, $2", []int{1}},
		{"DJN.F jumps if either field is left", "djn.f 5, 1|dat 1, 2", 0, 1, "DAT.F $0, $1", []int{5}},
		{"DIV writes the half that it can", "div.f 1, 2|dat 0, 2|dat 9, 9", 0, 2, "DAT.F $9, $4", nil},
		{"SPL queues the next instruction first", "spl 7", 0, 0, "SPL.B $7, $0", []int{1, 7}},
		{"LDP.F is LDP.B", "ldp.f 1, 1|dat 7, 0", 0, 1, "DAT.F $7, $-1", []int{1}},
		{"P-space indices wrap", "ldp.ab #500, 1|dat 0, 0", 0, 1, "DAT.F $0, $-1", []int{1}},
		{"limits fold offsets", "mov.ab #1, 399", 400, -1, "DAT.F $0, $1", []int{1}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			rules := redcode.Rules{ReadLimit: tc.limit, WriteLimit: tc.limit}
			b, err := mars.NewBattle(rules, mars.Placement{Positions: []int{0}}, assembleAll(t, strings.ReplaceAll(tc.source, "|", "\n"))...)
			if err != nil {
				t.Fatal(err)
			}
			b.Step()
			if got := rules.Format(b.Cell(tc.address)); got != tc.want || !slices.Equal(b.Processes(0), tc.queue) {
				t.Errorf("got %s and queue %v, want %s and %v", got, b.Processes(0), tc.want, tc.queue)
			}
		})
	}
}

func TestResultDoesNotDependOnJobs(t *testing.T) {
	for _, warriors := range [][]*redcode.Warrior{assembleAll(t, dwarf, paper), assembleAll(t, dwarf, paper, imp), assembleAll(t, switcher, dwarf)} {
		m := mars.Match{Rounds: 60, Seed: 3, Record: true}
		want, err := new(mars.Simulator).Run(t.Context(), m, warriors...)
		if err != nil {
			t.Fatal(err)
		}
		got, err := mars.RunAll(t.Context(), []mars.Game{{Match: m, Warriors: warriors}, {Match: m, Warriors: warriors}}, 0)
		if diff := cmp.Diff([]mars.Result{want, want}, got); err != nil || diff != "" {
			t.Errorf("%v\n%s", err, diff)
		}
	}
}

func TestScores(t *testing.T) {
	warriors := assembleAll(t, "jmp 0", "jmp 0", "djn 0, #399")
	result, err := mars.Match{Rules: redcode.Rules{MaxCycles: 1000}, Rounds: 2}.Run(t.Context(), warriors...)
	want := []mars.Score{
		{Name: "Unknown", Ties: 2, Score: 8, Smooth: 8, Survived: []int{0, 2, 0}},
		{Name: "Unknown", Ties: 2, Score: 8, Smooth: 8, Survived: []int{0, 2, 0}},
		{Name: "Unknown", Losses: 2, Smooth: 0.8, Survived: []int{0, 0, 0}},
	}
	if diff := cmp.Diff(want, result.Warriors); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestAnyRoundReplaysAlone(t *testing.T) {
	warriors := assembleAll(t, switcher, dwarf)
	m := mars.Match{Rounds: 7, Seed: 9, Record: true}
	result, err := m.Run(t.Context(), warriors...)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range result.Outcomes {
		b, err := m.Battle(t.Context(), i+1, warriors...)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := b.Run(t.Context()); got != want || (i%3 == 2) != (got.Cycles == 6) {
			t.Errorf("round %d: got %+v, want %+v", i+1, got, want)
		}
	}
}

func TestSnapshotsRestoreEverything(t *testing.T) {
	random, rules := rand.New(rand.NewPCG(6, 0)), redtest.Preset(t, "nano")
	for range 200 {
		b, err := mars.Match{Rules: rules}.Battle(t.Context(), 2, redtest.Random(random, rules), redtest.Random(random, rules))
		if err != nil {
			t.Fatal(err)
		}
		b.Step()
		snapshot := b.Snapshot()
		var endings []string
		for range 3 {
			b.Run(t.Context())
			b.NextRound()
			outcome, _ := b.Run(t.Context())
			endings = append(endings, fmt.Sprint(outcome, b.Round(), b.Placement(), b.Core(), b.Processes(0), b.PSpace(1)))
			b.Restore(snapshot)
		}
		if len(slices.Compact(endings)) != 1 {
			t.Fatalf("endings differ: %q", endings)
		}
	}
}

func TestObserverHearsEverything(t *testing.T) {
	b, _ := mars.NewBattle(redcode.Rules{}, mars.Placement{Positions: []int{10}}, assembleAll(t, "spl 2, <5\ndiv #0, 1\nmov }3, 4")...)
	var heard []string
	hear := func(what string) func(mars.Event) {
		return func(e mars.Event) { heard = append(heard, fmt.Sprint(what, e.Address)) }
	}
	b.Observer = mars.Observer{
		Execute: hear("run"), Read: hear("read"), Spawn: hear("spawn"),
		Write: func(e mars.Event, c mars.Change) { hear([]string{"store", "inc", "dec"}[c])(e) },
		Die:   func(e mars.Event, c mars.Cause) { hear([]string{"dat", "div"}[c])(e) },
	}
	b.Run(t.Context())
	const want = "run10 read15 dec15 spawn12 run11 read11 read12 div11 run12 read15 inc15 read15 store16 run13 dat13"
	if got := strings.Join(heard, " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestBadInputIsRefused(t *testing.T) {
	good := assembleAll(t, imp)[0]
	one := func(in redcode.Instruction) *redcode.Warrior {
		return &redcode.Warrior{Code: []redcode.Instruction{in}}
	}
	for want, w := range map[string]*redcode.Warrior{
		"is nil": nil, "no instructions": {}, "the limit is 100": {Code: make([]redcode.Instruction, 101)},
		"$8000, $0 has a field outside": one(redcode.Instruction{A: 8000}), "$-1 has a field outside": one(redcode.Instruction{B: -1}),
		"?200.F": one(redcode.Instruction{Op: 200}), "DAT.?7": one(redcode.Instruction{Modifier: 7}), "?8": one(redcode.Instruction{BMode: 8}),
		"start -1": {Code: good.Code, Start: -1}, "start 8000": {Code: good.Code, Start: 8000}, "a core of 80 cells": {Code: good.Code, Core: topology.Ring(80)},
	} {
		if _, err := (mars.Match{}).Run(t.Context(), good, w); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for want, game := range map[string]mars.Game{
		"not 0": {}, "not 37": {Warriors: slices.Repeat([]*redcode.Warrior{good}, 37)},
		"-1 rounds":   {Match: mars.Match{Rounds: -1}, Warriors: []*redcode.Warrior{good}},
		"cannot hold": {Match: mars.Match{Rules: redcode.Rules{MinDistance: 4001}}, Warriors: []*redcode.Warrior{good, good}},
	} {
		if _, err := mars.RunAll(t.Context(), []mars.Game{game}, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	var zero mars.Battle
	if zero.Step() || zero.NextRound() == nil || zero.SetCell(0, zero.Cell(5)) == nil || zero.PSpace(0) != nil {
		t.Error("a zero Battle did something")
	}
}

// cancelledLater is a context that turns out cancelled on a later look.
type cancelledLater struct {
	context.Context
	looks int
}

func (c *cancelledLater) Err() error {
	if c.looks++; c.looks > 3 {
		return context.Canceled
	}
	return nil
}

func TestCancellingStopsEndlessMatches(t *testing.T) {
	for _, tc := range []struct {
		match  mars.Match
		source string
	}{
		{mars.Match{Rules: redcode.Rules{MaxCycles: redcode.MaxCycleLimit}, Rounds: 1000, Jobs: 1}, "add #1, 2\njmp -1"},
		{mars.Match{Rounds: mars.MaxRounds, Jobs: 1}, "dat 0"},
	} {
		if _, err := tc.match.Run(&cancelledLater{Context: t.Context()}, assembleAll(t, tc.source, tc.source)...); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

func TestRoundsAllocateNothing(t *testing.T) {
	var s mars.Simulator
	warriors := assembleAll(t, paper, switcher)
	allocations := func(rounds int) float64 {
		return testing.AllocsPerRun(2, func() { s.Run(t.Context(), mars.Match{Rounds: rounds}, warriors...) })
	}
	if many, one := allocations(40), allocations(1); many != one {
		t.Errorf("%v allocations for 40 rounds, %v for one", many, one)
	}
}

// The assembly engine has no frames, which the profiler and the collector must cope with.
func TestMatchesUnderTheProfilerAndTheCollector(t *testing.T) {
	warriors, m := assembleAll(t, paper, dwarf, paper), mars.Match{Rounds: 30}
	games := []mars.Game{{Match: m, Warriors: warriors[:2]}, {Match: m, Warriors: warriors}}
	small := mars.Match{Rules: redcode.Rules{CoreSize: 80, MaxProcesses: 80, MaxCycles: 800, MaxLength: 5}, Rounds: 5000}
	splitter := &redcode.Warrior{Code: []redcode.Instruction{{Op: redcode.SPL, BMode: redcode.BPredecrement, B: 7}, {Op: redcode.MOV, Modifier: redcode.ModI, A: 2, BMode: redcode.BIndirect, B: 6}}}
	games = append(games, mars.Game{Match: small, Warriors: []*redcode.Warrior{splitter, splitter}})
	want, _ := mars.RunAll(t.Context(), games, 1)
	if pprof.StartCPUProfile(io.Discard) == nil {
		defer pprof.StopCPUProfile()
	}
	go func() {
		for t.Context().Err() == nil {
			runtime.GC()
		}
	}()
	got, err := mars.RunAll(t.Context(), games, 0)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}
