package redcode_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/redmars-go/redmars/internal/redtest"
	"github.com/redmars-go/redmars/redcode"
)

func ExampleAssemble() {
	rules := redcode.Standard()
	w, _ := redcode.Assemble("ring.red", []byte(`
;name Ring
step equ 2667
imp  mov 0, step
i    for 2
     spl imp+i*step
     rof`), rules)
	for _, in := range w.Code {
		fmt.Println(rules.Format(in))
	}
	// Output:
	// MOV.I $0, $2667
	// SPL.B $2666, $0
	// SPL.B $-2668, $0
}

func ExampleDiagnostics() {
	_, err := redcode.Assemble("typo.red", []byte("loop mvo 0, 1\n     jmp lopo"), redcode.Rules{})
	fmt.Println(err)
	// Output:
	// typo.red:1:6: error: unknown opcode "mvo"; did you mean MOV?
	//     loop mvo 0, 1
	//          ^
	// typo.red:2:10: error: "lopo" is not defined; did you mean loop?
	//          jmp lopo
	//              ^
}

// summary is a warrior's code on one line.
func summary(w *redcode.Warrior) string {
	var lines []string
	for _, in := range w.Code {
		lines = append(lines, redcode.Rules{}.Format(in))
	}
	if w.Start != 0 {
		lines = append(lines, fmt.Sprint("ORG ", w.Start))
	}
	return strings.Join(lines, "; ")
}

func TestPreprocessor(t *testing.T) {
	for _, tc := range []struct{ name, source, want string }{
		{"one operand", "dat 5|jmp 1|nop 2", "DAT.F #0, $5; JMP.B $1, $0; NOP.F $2, $0"},
		{"default modifiers", "mov #1,2|add 1,#2|add 1,2|slt 1,2|sne 1,2", "MOV.AB #1, $2; ADD.B $1, #2; ADD.F $1, $2; SLT.B $1, $2; SNE.I $1, $2"},
		{"EQU is text", "s equ 11/3|dat 0,2*s", "DAT.F $0, $7"},
		{"EQU carries a mode", "p equ <1|jmp p", "JMP.B <1, $0"},
		{"EQU binds at use", "at equ CURLINE|dat 0,at|dat 0,at", "DAT.F $0, $0; DAT.F $0, $1"},
		{"EQU holds a loop", "m equ for 2|equ jmp 1|equ rof|m", "JMP.B $1, $0; JMP.B $1, $0"},
		{"EQU goes on after an assertion", "m equ jmp 1|;assert 1|equ jmp 2|m", "JMP.B $1, $0; JMP.B $2, $0"},
		{"EQU expands as a label", "g equ z|g equ 7|jmp z", "JMP.B $7, $0"},
		{"lone labels alias an EQU", "one|two equ 3|dat one,two", "DAT.F $3, $3"},
		{"operands look forward", "jmp far+k|k equ 2|far dat 0", "JMP.B $3, $0; DAT.F #0, $0"},
		{"counts set registers first", "jmp r|for (r=4)*0|rof", "JMP.B $4, $0"},
		{"concatenation", "i for 2|n&i jmp n01|rof", "JMP.B $0, $0; JMP.B $-1, $0"},
		{"a modifier is not a counter", "i for 1|mov.i i,i|rof", "MOV.I $1, $1"},
		{"FOR 0 skips anything", "for 0|It's prose!|x for 3|rof|rof|jmp 1", "JMP.B $1, $0"},
		{"unclosed FOR runs once", "for 3|jmp 1", "JMP.B $1, $0"},
		{"END stops a loop", "for 3|jmp 1|end|rof|!!!", "JMP.B $1, $0"},
		{"a repeated label drops its line", "a jmp 1|a jmp 2", "JMP.B $1, $0"},
		{"ORG beats END", "org 1|jmp 1|jmp 2|end 0+2", "JMP.B $1, $0; JMP.B $2, $0; ORG 1"},
		{"END beats ORG 0", "org CORESIZE|jmp 1|go: jmp 2|end go", "JMP.B $1, $0; JMP.B $2, $0; ORG 1"},
		{"headers bound the code", "From: x|;redcode-94|jmp 1|;redcode|!!!", "JMP.B $1, $0"},
		{"backslash joins", "dat 1\\|2, \\| 3 ; not here \\|jmp 4", "DAT.F $12, $3; JMP.B $4, $0"},
		{"long lines", "jmp 0" + strings.Repeat("+1", 300), "JMP.B $300, $0"},
		{"a malformed assertion only warns", ";assert 1+2*3==8|jmp 1", "JMP.B $1, $0"},
		{"huge values wrap", "jmp 8000*1000000000000+3", "JMP.B $3, $0"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := summary(redtest.Assemble(t, strings.ReplaceAll(tc.source, "|", "\n"), redcode.Rules{})); got != tc.want {
				t.Errorf("got  %s\nwant %s", got, tc.want)
			}
		})
	}
}

func TestDiagnostics(t *testing.T) {
	doubling := "a0 equ 1+1"
	for i := range 60 {
		doubling += fmt.Sprintf("|a%d equ a%d+a%[2]d", i+1, i)
	}
	for _, tc := range []struct {
		rules, source string
		want          []string // "line:column: severity: " and the start of the message
	}{
		{"94", "", []string{"0:0: error: the warrior has no instructions"}},
		{"94", "\x7fELF\x02\x00\x01", []string{"1:0: error: this is binary data"}},
		{"94", "a equ a|dat a", []string{"1:7: error: a is defined in terms of itself"}},
		{"94", "dat a|a equ b|b equ a", []string{"3:7: error: a is defined in terms of itself"}},
		{"94", "for 2000000000|rof", []string{"1:1: error: FOR 2000000000 repeats more"}},
		{"94", "for 60000|for 60000|rof|rof", []string{"3:0: error: loops and constants expand to more"}},
		{"94", "for 60000|dat 0|rof", []string{"2:1: error: the warrior has more than 10100 instructions"}},
		{"94", doubling + "|dat a60", []string{"1:8: error: the line expands to more"}},
		{"94", strings.Repeat("for 1|", 300), []string{"201:1: error: loops and constants are nested more"}},
		{"94", "dat " + strings.Repeat("(", 100000), []string{"1:1: error: the line has more than"}},
		{"94", "dat " + strings.Repeat("(", 300), []string{"1:205: error: the expression is nested more"}},
		{"94", strings.Repeat("|", 200000), []string{"0:0: error: the file has more than"}},
		{"94", strings.Repeat(" ", 1<<20+1), []string{"0:0: error: the file is larger"}},
		{"94", "mov 1|dat 1/0|add.q 1,2|jmp (1|rof", []string{"1:1: error: MOV needs two", "2:6: error: division by zero",
			"3:5: error: the dot needs", "4:6: error: a closing bracket", "5:1: error: ROF has no FOR"}},
		{"94", "for 65535|for " + strings.Repeat("0", 100000) + "|rof|rof|dat 0", []string{"2:5: error: the count of FOR: unexpected word of more than 255"}},
		{"94", "x dat 0|for 65535|x" + strings.Repeat(" 1", 9000) + "|rof", []string{"3:1: warning: x is already", "3:1: error: loops and constants expand"}},
		{"94", "step equ 4|step equ 5|dat step", []string{"2:1: error: step is already a constant, defined on line 1"}},
		{"94", "dat #size, #(1+2", []string{`1:6: error: "size" is not defined`, "1:16: error: a closing bracket"}},
		{"94", "mov 0, 1 // imp|mov 1,2,3|dat 1.5", []string{"1:10: error: comments start with", `2:8: error: unexpected ",": there are too many`, `3:6: error: unexpected ".": numbers must be whole`}},
		{"94", "dat 0x10", []string{`1:6: error: "x10" is not defined: numbers are decimal`}},
		{"94", "dat 0|org 5", []string{"2:1: warning: the warrior starts at 5"}},
		{"94", "dat 0&&(1/0)", []string{"1:10: error: division by zero"}},
		{"94", "dat 1<2*3==4", []string{"1:10: error: pMARS cannot read =="}},
		{"94", "for late|rof|late equ 1|dat 0", []string{`1:5: error: the count of FOR: "late" is not defined above this line, but on line 3`}},
		{"94", "dat coresize", []string{`1:5: error: "coresize" is not defined; did you mean CORESIZE?`}},
		{"94", "mov\u00a00, 1", []string{"1:4: error: unexpected non-breaking space"}},
		{"94", "jmp \u22121", []string{"1:5: error: unexpected typographic dash"}},
		{"94", "Subject: my (new) warrior|;name X|dat 0", []string{"1:10: error: unknown opcode \"my\" (text above the warrior"}},
		{"94", "a b c d e f g h dat 0", []string{"1:15: error: more than 7 labels"}},
		{"94", "dat q|dat 1 2|left", []string{"1:5: warning: q is neither", "2:7: warning: two numbers run together", "3:1: warning: label left is dropped"}},
		{"94", "dat 0| jpm loop|dat 0", []string{`2:2: warning: "jpm" is not an opcode, so this line holds only labels; did you mean JMP?`}},
		{"94", "loop dat 0| jpm loop", []string{`2:2: warning: "jpm" is not an opcode, so this line is ignored; did you mean JMP?`}},
		{"nano", ";assert CORESIZE==8000|dat 0", []string{"1:1: error: the warrior is not meant for these rules"}},
		{"nano", "for 7|dat 0|rof", []string{"2:1: error: the warrior has 7 instructions, and the limit is 5"}},
		{"94nop", "ldp 0,1|pin 3", []string{"1:1: error: LDP needs P-space", "2:1: error: PIN needs P-space"}},
		{"88", "mov.i 0,1|dat 0|mul 1,2|jmp >1|org 0|mov 1,#1", []string{"1:1: error: ICWS'88 has no modifiers", "2:1: error: in ICWS'88, the operands of DAT",
			"3:1: error: ICWS'88 has no MUL", "4:1: error: ICWS'88 has no > mode", "5:1: error: ICWS'88 has no ORG", "6:1: error: in ICWS'88, the B operand"}},
	} {
		t.Run(tc.want[0], func(t *testing.T) {
			w, err := redcode.Assemble("t.red", []byte(strings.ReplaceAll(tc.source, "|", "\n")), redtest.Preset(t, tc.rules))
			list, _ := errors.AsType[redcode.Diagnostics](err)
			if err == nil {
				list = w.Warnings
			}
			var got []string
			for _, d := range list {
				got = append(got, fmt.Sprintf("%d:%d: %s: %s", d.Line, d.Column, d.Severity, d.Message))
			}
			if !slices.EqualFunc(got, tc.want, strings.HasPrefix) || (err == nil) == strings.Contains(strings.Join(tc.want, ""), "error") {
				t.Errorf("got  %q\nwant %q", got, tc.want)
			}
		})
	}
}

func TestDiagnosticsCannotDriveATerminal(t *testing.T) {
	_, err := redcode.Assemble("t.red", []byte("dat \x1b[2J"), redcode.Rules{})
	if err == nil || strings.Contains(err.Error(), "\x1b") {
		t.Errorf("got %q", err)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = ";redcode\n;name Café\n;strategy one\nstep equ 4\ntop add #step, 3\n jmp top\n"
	want := redtest.Assemble(t, clean, redcode.Rules{})
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, source := range map[string]string{
		"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
		"BOM": "\ufeff" + clean, "UTF-16": string(wide), "no final newline": strings.TrimSpace(clean),
		"Ctrl-Z": clean + "\x1a", "tabs": strings.ReplaceAll(clean, " ", "\t"), "mail": "From: me (really)\n\n" + clean,
		"trailing spaces": strings.ReplaceAll(clean, "\n", "  \n\n"), "NUL padding": clean + "\x00\x00",
	} {
		if got := redtest.Assemble(t, source, redcode.Rules{}); summary(got) != summary(want) || got.Name != "Café" || len(got.Warnings) > 0 {
			t.Errorf("%s: got %q, %s, %v", name, got.Name, summary(got), got.Warnings)
		}
	}
}

func TestAssemblerSettings(t *testing.T) {
	a := redcode.Assembler{Warriors: 5, Rounds: 9, Set: map[string]string{"step": "2*3", "absent": "1"}}
	w, err := a.Assemble("t.red", []byte("step equ 4\ngo dat WARRIORS, ROUNDS\ndat step, PSPACESIZE\npin -7"))
	if err != nil {
		t.Fatal(err)
	}
	if summary(w) != "DAT.F $5, $9; DAT.F $6, $500" || *w.PIN != -7 || !slices.Equal(w.Constants, []string{"step"}) {
		t.Errorf("got %s, PIN %d, constants %v", summary(w), *w.PIN, w.Constants)
	}
	if diff := cmp.Diff(redcode.SourceLine{Line: 2, Text: "go dat WARRIORS, ROUNDS", Labels: []string{"go"}}, w.Source[0]); diff != "" {
		t.Error(diff)
	}
}

func TestImpossibleRules(t *testing.T) {
	for _, rules := range []redcode.Rules{{CoreSize: 1}, {CoreSize: -8000}, {CoreSize: 1 << 30}, {CoreSize: 80}, {MaxProcesses: -1},
		{MaxCycles: -1}, {MinDistance: 50}, {ReadLimit: 3000}, {WriteLimit: -1}, {PSpaceSize: 8001}} {
		if _, err := redcode.Assemble("t.red", []byte("dat 0"), rules); err == nil {
			t.Errorf("%+v were accepted", rules)
		}
	}
}

func TestPrintedWarriorsAssembleToThemselves(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 0))
	for i := range 700 {
		rules := redtest.Preset(t, redcode.PresetNames()[i%7])
		w := redtest.Random(random, rules)
		w.Name = "two\nlines"
		sources := []string{w.Redcode(rules)}
		if !rules.ICWS88 {
			sources = append(sources, w.LoadFile(rules))
		}
		for _, source := range sources {
			if got := redtest.Assemble(t, source, rules); !slices.Equal(got.Code, w.Code) || got.Start != w.Start || !cmp.Equal(got.PIN, w.PIN) {
				t.Fatalf("%s\nassembles to\n%s", source, got.LoadFile(rules))
			}
		}
	}
}

func FuzzAssemble(f *testing.F) {
	f.Add("x equ 1+\\\n2\ni for x\nl&i: mov.i #(a=i*2), <l01\nrof\n;assert a>1 && !0\nend l01", uint8(0))
	f.Add(";redcode\nm equ for 2\nequ dat 1\nequ rof\nm\npin 1\norg 1", uint8(6))
	f.Fuzz(func(t *testing.T, source string, preset uint8) {
		rules := redtest.Preset(t, redcode.PresetNames()[preset%7])
		w, err := redcode.Assemble("fuzz.red", []byte(source), rules)
		if err != nil {
			if list, ok := errors.AsType[redcode.Diagnostics](err); !ok || !strings.Contains(list.Error(), "error") {
				t.Fatalf("unexplained failure: %v", err)
			}
		} else if err := w.Validate(rules); err != nil {
			t.Fatal(err)
		}
	})
}
