package mars

import (
	"context"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/redmars-go/redmars/redcode"
)

// A checker compares each round with the stepper's as the engine reports it.
type checker struct {
	t        testing.TB
	s        *Simulator
	warriors []*redcode.Warrior
	counted  map[int]bool
}

func (c checker) Count(round int, steps int64) {
	s, deal := c.s, c.s.dealt[3*round:][:3]
	battle, _ := NewBattle(s.match.Rules, Placement{deal[1:], deal[0]}, c.warriors...)
	fail := func(what string, got, want any) {
		c.t.Fatalf("%+v, deal %v: %s is %v, want %v\n%s%s", s.match.Rules, deal, what, got, want,
			c.warriors[0].LoadFile(s.match.Rules), c.warriors[1].LoadFile(s.match.Rules))
	}
	for played := range steps {
		if !battle.Step() {
			fail("the number of steps", steps, played)
		}
	}
	got := s.tally.count(s.players, steps, &s.match.Rules)
	if got.Survivors == 3 { // a lane that has lost a warrior has played on to the end of the cycle
		for address, want := range battle.core {
			if cell := s.engine.Cell(address); cell != want {
				fail("a cell", cell, want)
			}
		}
		for i := range c.warriors {
			if queue := s.engine.Queue(i); !slices.Equal(queue, battle.Processes(i)) {
				fail("a queue", queue, battle.Processes(i))
			}
		}
	}
	if want, _ := battle.Run(c.t.Context()); got != want {
		fail("the outcome", got, want)
	}
	c.counted[round] = true
}

// compareLanes plays a duel in the lanes, until fewer than busy are, and reports whether it fitted them.
func compareLanes(t testing.TB, s *Simulator, m Match, warriors []*redcode.Warrior, busy int) bool {
	for _, w := range warriors {
		for i := range w.Code {
			if w.Code[i].UsesPSpace() {
				w.Code[i].Op = redcode.SPL
			}
		}
	}
	s.engines.ForceLanes = busy
	if err := s.prepare(m, warriors); err != nil {
		t.Fatal(err)
	}
	c := checker{t, s, warriors, map[int]bool{}}
	s.deal(&s.placer, m.Rounds)
	if err := s.engine.Play(t.Context(), s.dealt, c); err != nil || len(c.counted) != m.Rounds || s.tally.rounds != m.Rounds {
		t.Fatalf("%d of %d rounds were counted, %d times in all: %v", len(c.counted), m.Rounds, s.tally.rounds, err)
	}
	return s.engine.LikesBatches()
}

func needLanes(t testing.TB) {
	if m, warriors := randomGame(rand.New(rand.NewPCG(0, 0)), 80, 2, false); !compareLanes(t, new(Simulator), m, warriors, 1) {
		t.Skip("the lanes need AVX-512")
	}
}

func TestEveryFormInTheLanes(t *testing.T) {
	needLanes(t)
	random := rand.New(rand.NewPCG(5, 0))
	var s Simulator
	for form := range int(redcode.LDP) * redcode.NumModifiers * 64 {
		for range 6 {
			m, warriors := randomGame(random, 4+random.IntN(9), 2, false)
			m.Rules.MaxCycles, m.Rules.MaxProcesses, m.Rules.MaxLength, m.Rounds = 2+random.IntN(3), 9, 2, 2
			// A second process shows what the form leaves behind if it ends the first.
			in := warriors[0].Code[0]
			in.Op, in.Modifier = redcode.Opcode(form/64/redcode.NumModifiers), redcode.Modifier(form/64%redcode.NumModifiers)
			in.AMode, in.BMode = redcode.Mode(form/8%8), redcode.Mode(form%8)
			compareLanes(t, &s, m, []*redcode.Warrior{{Code: []redcode.Instruction{{Op: redcode.SPL}, in}}, {Code: []redcode.Instruction{{Op: redcode.JMP}}}}, 1)
		}
	}
}

func TestLanesAgreeWithTheStepper(t *testing.T) {
	needLanes(t)
	random := rand.New(rand.NewPCG(6, 0))
	var s Simulator
	for trial := range 1500 {
		m, warriors := randomGame(random, []int{2 + random.IntN(90), 1024 - random.IntN(3), 2 + random.IntN(1023)}[trial%3], 2, false)
		if m.Rounds = 1 + random.IntN(120); trial%10 == 0 {
			m.Rules.MaxCycles, m.Rules.MaxProcesses = 3000+random.IntN(1000), 1024-random.IntN(3)
		}
		if !compareLanes(t, &s, m, warriors, 1+trial%2*random.IntN(48)) {
			t.Fatalf("%+v did not fit", m.Rules)
		}
	}
}

func TestWhatDoesNotFitTheLanes(t *testing.T) {
	needLanes(t)
	for _, c := range []struct {
		size, processes, forms int
		fits                   bool
	}{{1024, 1024, 62, true}, {1025, 1024, 62, false}, {1024, 1025, 62, false}, {1024, 1024, 63, false}} {
		w := new(redcode.Warrior)
		for form := range c.forms {
			w.Code = append(w.Code, redcode.Instruction{Op: redcode.SPL, AMode: redcode.Mode(form / 8), BMode: redcode.Mode(form % 8), B: 1})
		}
		m := Match{Rules: redcode.Rules{CoreSize: c.size, MaxProcesses: c.processes, MaxCycles: 5000}, Rounds: 50}
		if compareLanes(t, new(Simulator), m, []*redcode.Warrior{w, w}, 1) != c.fits {
			t.Errorf("%+v", c)
		}
	}
}

func TestTheChoiceOfEngineChangesNoResult(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 0))
	for range 10 {
		m, warriors := randomGame(random, 80, 2, false)
		m.Rounds, m.Record = 2*maxBatch+random.IntN(maxBatch), true
		var handlers, lanes Simulator
		handlers.engines.ForceLanes, lanes.engines.ForceLanes = math.MaxInt, 1
		want, _ := handlers.Run(t.Context(), m, warriors...)
		inLanes, _ := lanes.Run(t.Context(), m, warriors...)
		if chosen, err := m.Run(t.Context(), warriors...); !reflect.DeepEqual(chosen, want) || !reflect.DeepEqual(inLanes, want) {
			t.Fatalf("got %v and %v, want %v: %v", chosen.Warriors, inLanes.Warriors, want.Warriors, err)
		}
	}
}

func TestCancellingStopsTheLanes(t *testing.T) {
	var s Simulator
	s.engines.ForceLanes = 1
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	duck := &redcode.Warrior{Code: []redcode.Instruction{{Op: redcode.JMP}}}
	if _, err := s.Run(ctx, Match{Rules: redcode.Rules{CoreSize: 800, MaxProcesses: 8, MaxCycles: math.MaxInt32}, Rounds: 99}, duck, duck); err != ctx.Err() || err == nil {
		t.Errorf("got %v", err)
	}
}

func FuzzLanesAgreeWithTheStepper(f *testing.F) {
	needLanes(f)
	f.Add(uint64(1), uint16(80), uint8(60), uint8(0))
	var s Simulator
	f.Fuzz(func(t *testing.T, seed uint64, size uint16, rounds, busy uint8) {
		m, warriors := randomGame(rand.New(rand.NewPCG(seed, 0)), int(size%1025), 2, false)
		m.Rounds = 1 + int(rounds%100)
		compareLanes(t, &s, m, warriors, 1+int(busy%48))
	})
}
