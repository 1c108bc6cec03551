package warriors_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/species"
	"github.com/redmars-go/redmars/warriors"
)

// hillRules returns the rules that an ID's prefix names, or else 94nop.
func hillRules(id string) redcode.Rules {
	prefix, _, found := strings.Cut(id, "-")
	if !found {
		prefix = "94nop"
	}
	return must(redcode.Preset(prefix))
}

// watchOnHill starts a warrior alone under its own rules.
func watchOnHill(id string) *watch {
	rules := hillRules(id)
	return observe(must(mars.NewBattle(rules, mars.Placement{Positions: []int{0}}, must(warriors.Load(id, rules)))))
}

// labelled returns the address at which the watched warrior's label was loaded.
func (w *watch) labelled(t *testing.T, label string) int {
	t.Helper()
	address := slices.IndexFunc(w.Warriors()[0].Source, func(line redcode.SourceLine) bool { return slices.Contains(line.Labels, label) })
	if address < 0 {
		t.Fatalf("no label %s", label)
	}
	return address
}

// mark puts something visible in a cell.
func (w *watch) mark(t *testing.T, address int) {
	t.Helper()
	if err := w.SetCell(address, redcode.Instruction{Op: redcode.JMP, Modifier: redcode.ModB, A: 1, B: 1}); err != nil {
		t.Fatal(err)
	}
}

// placesOf counts the addresses at which an opcode occurs.
func placesOf(list []footprint, op redcode.Opcode) int {
	places := map[int]bool{}
	for _, f := range list {
		if f.Op == op {
			places[f.address] = true
		}
	}
	return len(places)
}

// sweptCells counts the cells that were stored to one step on from either of the two stores before.
func sweptCells(stored []footprint, step int) int {
	swept := map[int]bool{}
	for i := 2; i < len(stored); i++ {
		if address := stored[i].address; address == stored[i-1].address+step || address == stored[i-2].address+step {
			swept[address] = true
		}
	}
	return len(swept)
}

func TestHillWarriorsBehaveAsTheirFamilies(t *testing.T) {
	for family, ids := range map[species.Family][]string{
		species.Paper:    {"kudzu", "bramble", "nano-paper", "tiny-paper", "lp-paper", "lp-hydra", "88-paper"},
		species.StoneImp: {"basalt", "lp-stone-imp", "88-stone-imp"},
		species.Scanner:  {"osprey", "nano-scanner", "tiny-scanner", "88-scanner"},
		species.Clear:    {"tiny-clear"},
	} {
		for _, id := range ids {
			rules := hillRules(id)
			if p := must(species.Measure(t.Context(), must(warriors.Load(id, rules)), rules)); p.Family != family || !p.Survives {
				t.Errorf("%s is no surviving %s: %+v", id, family, p)
			}
		}
	}
}

func TestHillWarriorsBeatTheirPrey(t *testing.T) {
	for id, prey := range map[string]string{
		"kudzu": "dwarf", "bramble": "dwarf", "basalt": "cmp-scanner", "osprey": "mice", "94nop-evolved": "dwarf",
		"nano-clear": "dwarf", "nano-paper": "dwarf", "nano-scanner": "dwarf", "nano-evolved": "nano-paper",
		"tiny-paper": "dwarf", "tiny-scanner": "mice", "tiny-clear": "mice", "tiny-evolved": "tiny-paper",
		"lp-paper": "dwarf", "lp-hydra": "dwarf", "lp-stone-imp": "cmp-scanner",
		"88-paper": "dwarf", "88-stone-imp": "88-scanner", "88-scanner": "88-paper",
	} {
		rules := hillRules(id)
		hunter := must(warriors.Load(id, rules))
		rules.ICWS88 = false // the prey may use later syntax
		match := mars.Match{Rules: rules, Rounds: 100, Seed: 1}
		if s := must(match.Run(t.Context(), hunter, must(warriors.Load(prey, rules)))).Warriors[0]; s.Wins <= s.Losses {
			t.Errorf("%s against %s: %+v", id, prey, s)
		}
	}
}

func TestHillQuickscansBombEveryCellThatTheyProbe(t *testing.T) {
	for _, id := range []string{"kudzu", "bramble", "basalt"} {
		probed := map[int]bool{}
		for _, f := range watchOnHill(id).through(16).ran {
			if f.Op == redcode.SEQ {
				probed[(f.address+int(f.A))%coreSize] = true
				probed[(f.address+int(f.B))%coreSize] = true
			}
		}
		if len(probed) != 32 {
			t.Errorf("%s probes %d cells in 16 cycles", id, len(probed))
		}
		for address := range probed {
			w := watchOnHill(id)
			w.mark(t, address)
			if w.through(22).Cell(address).Op != redcode.DAT {
				t.Errorf("%s leaves %d standing", id, address)
			}
		}
	}
}

func TestHillWarriorsBootTheirParts(t *testing.T) {
	type parts struct{ stone, paper, imps bool }
	for id, want := range map[string]parts{
		"kudzu":   {paper: true},
		"bramble": {stone: true, paper: true},
		"basalt":  {stone: true, imps: true},
	} {
		w := watchOnHill(id).through(150)
		if slices.Min(w.Processes(0)) < len(w.Warriors()[0].Code) {
			t.Errorf("%s is still at home: %v", id, w.Processes(0))
		}
		var got parts
		for _, f := range w.through(500).ran {
			got.stone = got.stone || f.Op == redcode.ADD && f.Modifier == redcode.ModAB
			got.paper = got.paper || f.Op == redcode.MOV && f.AMode == redcode.APostincrement
			got.imps = got.imps || f.Op == redcode.MOV && f.B == 2667
		}
		if got != want {
			t.Errorf("%s runs %+v, want %+v", id, got, want)
		}
	}
}

func TestHillImpsOutliveTheirStones(t *testing.T) {
	for id, want := range map[string]int{"basalt": 24, "lp-stone-imp": 3, "88-stone-imp": 3} {
		w := watchOnHill(id).through(1000)
		for address, in := range w.Core() {
			if in.Op != redcode.MOV || in.B != 2667 {
				if err := w.SetCell(address, redcode.Instruction{AMode: redcode.Immediate, BMode: redcode.Immediate}); err != nil {
					t.Fatal(err)
				}
			}
		}
		if got := w.through(5000).ProcessCount(0); got < want {
			t.Errorf("%s keeps %d processes in its imps, want at least %d", id, got, want)
		}
	}
}

func TestHillWarriorsEndBySweeping(t *testing.T) {
	for id, step := range map[string]int{
		"basalt": 1, "osprey": 1, "tiny-scanner": 1, "tiny-clear": 1,
		"88-scanner": -1, "nano-clear": -1, "nano-scanner": -1,
	} {
		rules := hillRules(id)
		dats := slices.DeleteFunc(watchOnHill(id).through(rules.MaxCycles).stored, func(f footprint) bool { return f.Op != redcode.DAT })
		if got := sweptCells(dats, step); got < rules.CoreSize/4 {
			t.Errorf("%s sweeps only %d cells with DATs", id, got)
		}
	}
}

func TestHillScannersAttackWhatTheySee(t *testing.T) {
	for id, bomb := range map[string]redcode.Opcode{
		"osprey": redcode.SPL, "tiny-scanner": redcode.SPL, "88-scanner": redcode.SPL, "nano-scanner": redcode.DAT,
	} {
		quiet, target := watchOnHill(id), 0
		quiet.Observer.Read = func(e mars.Event) {
			if e.PC == quiet.labelled(t, "look") {
				target = e.Address
			}
		}
		if bombs := quiet.through(6).bombs(); len(bombs) > 0 {
			t.Errorf("%s attacks an empty core: %v", id, bombs)
		}
		w := watchOnHill(id)
		w.mark(t, target)
		near := func(f footprint) bool { return f.Op == bomb && max(f.address-target, target-f.address) <= 1 }
		if !slices.ContainsFunc(w.through(20).bombs(), near) {
			t.Errorf("%s drops no %v by its find at %d: %v", id, bomb, target, w.bombs())
		}
	}
}

func TestTinyClearStunsBeforeItKills(t *testing.T) {
	if bombs := watchOnHill("tiny-clear").through(100).bombs(); len(bombs) < 30 || placesOf(bombs, redcode.SPL) != len(bombs) {
		t.Errorf("its first bombs are %v", bombs)
	}
}

func TestLimitedPapersReplaceALostProcess(t *testing.T) {
	for _, id := range []string{"lp-paper", "lp-hydra"} {
		w := watchOnHill(id).through(3000)
		if err := w.SetCell(w.Processes(0)[0], redcode.Instruction{}); err != nil {
			t.Fatal(err)
		}
		if got := w.through(3001).ProcessCount(0); got >= 8 {
			t.Fatalf("%s lost no process", id)
		}
		if got := w.through(5000).ProcessCount(0); got != 8 {
			t.Errorf("%s is back to %d processes, want 8", id, got)
		}
	}
}

func TestWilkiesBenchmark(t *testing.T) {
	corpus := os.Getenv("REDMARS_CORPUS")
	if corpus == "" {
		t.Skip("REDMARS_CORPUS is not set")
	}
	files := must(filepath.Glob(filepath.Join(corpus, "benchmarks", "wilkies", "*.red")))
	if len(files) != 12 {
		t.Fatalf("the benchmark has %d warriors, want 12", len(files))
	}
	const rounds = 250
	for _, id := range []string{"kudzu", "bramble", "basalt"} {
		w, points := must(warriors.Load(id, hillRules(id))), 0
		for i, file := range files {
			opponent := must(redcode.Assemble(file, must(os.ReadFile(file)), redcode.Standard()))
			points += must(mars.Match{Rounds: rounds, Seed: uint64(i)}.Run(t.Context(), w, opponent)).Warriors[0].Score
		}
		if score := 100 * points / (rounds * len(files)); score < 145 {
			t.Errorf("%s scores %d, want at least 145", id, score)
		}
	}
}
