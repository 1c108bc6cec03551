package debug_test

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/redmars-go/redmars/internal/redtest"
	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/mars/debug"
	"github.com/redmars-go/redmars/redcode"
)

const dwarf = ";name Dwarf\naim add #4, bomb\nmov bomb, @bomb\njmp aim\nbomb dat 0"

func ExampleConsole() {
	w, _ := redcode.Assemble("dwarf.red", []byte(dwarf), redcode.Rules{})
	d, _ := debug.New(context.Background(), mars.Match{}, 1, w)
	console := debug.Console{Debugger: d, In: strings.NewReader("watch bomb+400\ngo\nback 2 ~ list bomb"), Out: os.Stdout}
	console.Run(context.Background())
	// Output:
	// Cycle 1, warrior 1 (Dwarf):
	// 00000    ADD.AB #4, $3            ; Dwarf, aim, line 2
	// 00403 W  DAT.F $0, $0
	// Watchpoint: warrior 1 (Dwarf) wrote from 1 to
	// 00403 W  DAT.F #0, $400
	// Cycle 300, warrior 1 (Dwarf):
	// 00002    JMP.B $-2, $0            ; Dwarf, aim+2, line 4
	// Cycle 298, warrior 1 (Dwarf):
	// 00000    ADD.AB #4, $3            ; Dwarf, aim, line 2
	// 00003    DAT.F #0, $396           ; Dwarf, bomb, line 5
}

func session(t testing.TB, script string, out io.Writer, sources ...string) *debug.Debugger {
	rules := redcode.Rules{CoreSize: 800, MaxCycles: 3000}
	var warriors []*redcode.Warrior
	for _, source := range sources {
		warriors = append(warriors, redtest.Assemble(t, strings.ReplaceAll(source, "|", "\n"), rules))
	}
	d, err := debug.New(context.Background(), mars.Match{Rules: rules, Rounds: 2}, 1, warriors...)
	if err != nil {
		t.Fatal(err)
	}
	(&debug.Console{Debugger: d, In: strings.NewReader(script), Out: out}).Run(context.Background())
	return d
}

func TestCommands(t *testing.T) {
	for _, tc := range []struct{ source, script, wantAtEnd string }{
		{dwarf, "SK 5~calc CYCLE, PC, (x=3)*x, CORESIZE", "6, 2, 9, 800\n"},
		{dwarf, "\ufefftrace 2\r\n\r\ngo\r\ngo ; again\r\ncalc cycle\r\n\x1a", "6\n"},
		{dwarf, "step\rstep\rcalc cycle\r", "3\n"},
		{dwarf, "t 2~g~g~g~rev~ca cycle", "6\n"},
		{dwarf, "t 2~g~u 2~g", "Round 1 is over in cycle 3000. Alive: warrior 1 (Dwarf).\n"},
		{dwarf, "l 1~l +2~calc ., B", "3, 0\n"},
		{dwarf, "l $,0", "00799    DAT.F $0, $0\n00000    ADD.AB #4, $3            ; Dwarf, aim, line 2\n"},
		{dwarf, "edit 2 jmp bomb~go", "Round 1 is over in cycle 4. Alive: nobody.\n"},
		{dwarf, "edit 0,1\n\ndat 7\ngo\ngo\ngo\ngo", "error: the match is over: go back, or continue to see the result\n"},
		{dwarf, "edit 5 mov 1", "error: MOV needs two operands, with a comma between them\n"},
		{dwarf, "fill 7,9 nop 5~l 0~search N?P*$5~search nop~calc .", "8\n"},
		{dwarf, "search spl", "error: no cell matches\n"},
		{dwarf, "lsit~step", "error: unknown command \"lsit\"; did you mean list?\n"},
		{"mov 2, 100|jmp 101|;break|jmp 0", "untrace 2~edit 1 jmp 99~go", "Breakpoint.\nCycle 3, warrior 1 (Unknown):\n00100 T  JMP.B $0, $0\n"},
		{"spl 2|jmp 0|stp.ab #7, #3|jmp 0", "s 3~pq off~pq~ps 1", "    1  00003    JMP.B $0, $0             ; Unknown, +3, line 4\nP-space of warrior 1 (Unknown):\n    0  -1\n    3  7\n"},
		{"spl 0", "s~r", "> warrior 1 (Unknown), loaded at 0, processes: 2 (1 0), last result: -1\n"},
	} {
		var out strings.Builder
		if session(t, tc.script, &out, tc.source); !strings.HasSuffix(out.String(), tc.wantAtEnd) {
			t.Errorf("%q printed\n%s\nwant it to end in\n%s", tc.script, &out, tc.wantAtEnd)
		}
	}
}

func TestEditsCountInTheResult(t *testing.T) {
	for script, losses := range map[string]int{"step": 0, "edit PC dat 0": 1, "s 2~edit PC dat 0~back": 0} {
		result, err := session(t, script, io.Discard, "jmp 0", "jmp 0").Finish(t.Context())
		if err != nil || result.Rounds != 2 || result.Warriors[0].Losses != losses {
			t.Errorf("%s: %+v, %v", script, result, err)
		}
	}
}

func TestGoingBackRestoresEveryMoment(t *testing.T) {
	random, rules := rand.New(rand.NewPCG(14, 0)), redcode.Rules{CoreSize: 200, MaxCycles: 300_000, MaxProcesses: 9, MaxLength: 20}
	for range 25 {
		d, err := debug.New(t.Context(), mars.Match{Rules: rules}, 1, redtest.Random(random, rules), redtest.Random(random, rules))
		if err != nil {
			t.Fatal(err)
		}
		b, moments, visited := d.Battle(), map[int64]string{}, []int64{}
		for range 20 {
			d.Edit(random.IntN(200), redtest.Random(random, rules).Code[0])
			moments[d.Steps()], visited = fmt.Sprint(b.Core(), b.Processes(0), b.PSpace(1), b.Cycle()), append(visited, d.Steps())
			if d.Step(t.Context(), 1024*random.Int64N(60)+random.Int64N(2)); random.IntN(3) == 0 {
				visited = visited[:1+random.IntN(len(visited))]
				d.Back(t.Context(), d.Steps()-visited[len(visited)-1])
				if got := fmt.Sprint(b.Core(), b.Processes(0), b.PSpace(1), b.Cycle()); got != moments[d.Steps()] {
					t.Fatalf("step %d is\n%s\nwant\n%s", d.Steps(), got, moments[d.Steps()])
				}
			}
		}
	}
}

func FuzzConsole(f *testing.F) {
	f.Add("s 9~t PC1+2,+3~g~rev\nedit aim,bomb mov.i bomb, >aim\nw [1,0]\nb 3\npq 2\nps\nr\np\ncalc (c=A)*$, .")
	f.Fuzz(func(t *testing.T, script string) {
		if b := session(t, script, io.Discard, dwarf, "mov 0, 1").Battle(); b.Round() > 2 || b.Cycle() > 3000 {
			t.Fatalf("round %d, cycle %d", b.Round(), b.Cycle())
		}
	})
}
