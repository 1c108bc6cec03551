package film_test

import (
	"context"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/redmars-go/redmars/internal/film"
	"github.com/redmars-go/redmars/internal/redtest"
	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/topology"
)

// A viewer reads reels as their doc comment describes them.
type viewer struct {
	Cells  [][10]int // mark, form, a, b, part, writer, writtenAt, writtenFrom, runner, ranAt
	Queues [][]int
	Homes  []int
	Cycles int
	reel   []byte
}

func (v *viewer) next() int {
	n, size := binary.Uvarint(v.reel)
	v.reel = v.reel[size:]
	return int(n)
}

func open(reel []byte, battle *mars.Battle, cycles int) *viewer {
	v := &viewer{Cells: make([][10]int, battle.Rules().CoreSize), Homes: []int{0}, Cycles: cycles, reel: reel}
	for address := range v.Cells {
		v.Cells[address][0] = v.next()
		for i := 1; i < 10 && v.Cells[address][0] != 0; i++ {
			v.Cells[address][i] = v.next()
		}
	}
	for range battle.Warriors() {
		queue := []int{}
		for range v.next() {
			queue = append(queue, v.next())
		}
		v.Queues = append(v.Queues, queue)
	}
	for _, w := range battle.Warriors() {
		for range w.Code {
			v.Homes = append(v.Homes, v.next())
		}
	}
	return v
}

func (v *viewer) step() {
	head := v.next()
	warrior := head >> 6
	pc := v.Queues[warrior][0]
	v.Queues[warrior] = v.Queues[warrior][1:]
	v.Cells[pc][0], v.Cells[pc][8], v.Cells[pc][9] = max(v.Cells[pc][0], 1), warrior+1, v.Cycles+1
	if head&32 != 0 {
		v.Homes[v.next()] = pc
	}
	for range head >> 2 & 3 {
		cell := &v.Cells[v.next()]
		copy(cell[:], []int{1 + v.next(), v.next(), v.next(), v.next(), v.next(), warrior + 1, v.Cycles + 1, pc})
	}
	for range head & 3 {
		v.Queues[warrior] = append(v.Queues[warrior], v.next())
	}
	v.Cycles += head >> 4 & 1
}

func TestReelsJoinAndEndAsTheBattleDoes(t *testing.T) {
	redtest.Check(t, func(t *rapid.T) {
		rules := rapid.SampledFrom([]redcode.Rules{
			{CoreSize: 80, MaxProcesses: 20, MaxCycles: 1500, MaxLength: 6},
			{CoreSize: 80, MaxProcesses: 20, MaxCycles: 600, MaxLength: 6, ReadLimit: 20, WriteLimit: 10},
			{Torus: topology.Shape{X: 12, Y: 5, Z: 3}, MaxCycles: 600, MaxLength: 6, MinDistance: 1},
		}).Draw(t, "rules").Resolved()
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		var warriors []*redcode.Warrior
		for range rapid.IntRange(1, 4).Draw(t, "warriors") {
			warriors = append(warriors, redtest.Random(random, rules))
		}
		start := func() *mars.Battle {
			battle, err := mars.Match{Rules: rules}.Battle(context.Background(), 2, warriors...)
			if err != nil {
				t.Fatal(err)
			}
			return battle
		}
		played := start()
		index, err := film.NewIndex(context.Background(), played)
		if err != nil {
			t.Fatal(err)
		}
		var v *viewer
		for i, from := range index.Reels[:len(index.Reels)-1] {
			reel, err := film.Reel(context.Background(), start(), from, index.Reels[i+1])
			if err != nil {
				t.Fatal(err)
			}
			opening := open(reel, played, from)
			if v != nil && !(slices.Equal(v.Cells, opening.Cells) && slices.EqualFunc(v.Queues, opening.Queues, slices.Equal) && slices.Equal(v.Homes, opening.Homes) && v.Cycles == from) {
				t.Fatalf("reel %d starts with\n%v\nand the last ended with\n%v", i, opening, v)
			}
			for v = opening; len(v.reel) > 0; {
				before := v.Cycles
				if v.step(); v.Cycles > before && v.Cycles%index.Interval == 0 && index.Processes[0][v.Cycles/index.Interval] != len(v.Queues[0]) {
					t.Fatalf("the sample at %d is not %d", v.Cycles, len(v.Queues[0]))
				}
			}
		}
		for address, in := range played.Core() {
			c := v.Cells[address]
			modes, modifiers := len(index.Modes), len(index.Modifiers)
			got := index.Opcodes[c[1]/modes/modes/modifiers] + index.Modifiers[c[1]/modes/modes%modifiers] + index.Modes[c[1]/modes%modes] + index.Modes[c[1]%modes]
			if got != in.Op.String()+in.Modifier.String()+in.AMode.String()+in.BMode.String() || c[2] != int(in.A) || c[3] != int(in.B) {
				t.Fatalf("cell %d is %v, want %v", address, c, in)
			}
		}
		for i, queue := range v.Queues {
			if samples := index.Processes[i]; !slices.Equal(queue, played.Processes(i)) || samples[len(samples)-1] != len(queue) || v.Cycles != index.Cycles {
				t.Fatalf("warrior %d ends with %v after %d cycles, want %v after %d", i, queue, v.Cycles, played.Processes(i), index.Cycles)
			}
		}
	})
}

func TestLimits(t *testing.T) {
	loop := &redcode.Warrior{Code: []redcode.Instruction{{Op: redcode.JMP}}}
	for want, rules := range map[string]redcode.Rules{"cores of up to": {CoreSize: film.MaxCells + 1}, "rounds of up to": {MaxCycles: film.MaxSteps + 1}} {
		battle, _ := mars.NewBattle(rules, mars.Placement{Positions: []int{0}}, loop)
		if _, err := film.NewIndex(t.Context(), battle); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
