package gen_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/redmars-go/redmars/gen"
	"github.com/redmars-go/redmars/redcode"
)

func Example() {
	b := gen.New(redcode.Standard())
	b.Name("Pebble")
	b.Equ("step", b.CoreSize/2000)
	b.Org("loop")
	b.Label("bomb")
	b.Dat(gen.Imm(0), gen.Imm(0))
	b.Label("loop")
	b.Add.AB(gen.Imm("step"), "bomb")
	b.Mov.I("bomb", gen.Ind("bomb"))
	b.Jmp("loop")

	warrior, err := b.Warrior()
	fmt.Println(len(warrior.Code), err)
	fmt.Print(b.Render())
	// Output:
	// 4 <nil>
	// ;redcode
	// ;name Pebble
	// ;author Anonymous
	// ;assert CORESIZE == 8000
	//
	//         ORG    loop
	// step    EQU    4
	// bomb    DAT    #0, #0
	// loop    ADD.AB #step, bomb
	//         MOV.I  bomb, @bomb
	//         JMP    loop
	//         END
}

func build(t interface{ Fatal(...any) }, b *gen.Builder) *redcode.Warrior {
	w, err := b.Warrior()
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestEveryOpcodeModifierAndConstant(t *testing.T) {
	assembler := redcode.Assembler{Warriors: 3, Rounds: 7, Rules: redcode.Rules{
		CoreSize: 800, MaxProcesses: 9, MaxCycles: 11, MaxLength: 200, MinDistance: 201, ReadLimit: 400, WriteLimit: 100}}
	b := gen.NewFor(assembler)
	field := func(name string) reflect.Value {
		return reflect.ValueOf(b).Elem().FieldByNameFunc(func(field string) bool { return strings.EqualFold(field, name) })
	}
	for _, constant := range assembler.Predefined() {
		if got := field(constant.Name); !got.IsValid() || int(got.Int()) != constant.Value {
			t.Errorf("%s is %v, want %d", constant.Name, got, constant.Value)
		}
	}
	var want []redcode.Instruction
	for opcode := range redcode.Opcode(redcode.LDP + 2) {
		for modifier := range redcode.Modifier(redcode.NumModifiers) {
			field(opcode.String()).MethodByName(modifier.String()).Interface().(func(...gen.Operand))(1, 2.0)
			want = append(want, redcode.Instruction{Op: opcode, Modifier: modifier, A: 1, B: 2})
		}
	}
	if got := build(t, b).Code; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestModesAndVectors(t *testing.T) {
	got := strings.Join([]string{gen.Imm(1), gen.Dir(" a "), gen.Ind(-1), gen.AInd(1e6), gen.PreDec(uint8(1)), gen.APreDec(1),
		gen.PostInc(1), gen.APostInc(math.Copysign(0, -1)), gen.Vec(1), gen.Vec(1, "y"), gen.Vec(1, nil, 3)}, " ")
	if want := "#1 $a @-1 *1000000 <1 {1 >1 }0 [1,0] [1,y] [1,0,3]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLabelsWaitForAnInstruction(t *testing.T) {
	b := gen.New(redcode.Rules{})
	b.Raw(";redcode-94nop")
	b.Jmp("first", "last")
	b.Label("first")
	b.Equ("seven", 7)
	b.Raw("dat 9")
	b.Comment("passed over")
	b.Label("second:")
	b.Jmp("second", "seven")
	b.Label("last")
	b.Pin(0)
	w := build(t, b)
	if got, want := fmt.Sprint(w.Code), "[JMP.B $2, $3 DAT.F #0, $9 JMP.B $0, $7]"; got != want || b.Curline() != 2 || w.PIN == nil || w.Warnings != nil {
		t.Errorf("got %s, want %s; curline %d, PIN %v, warnings %v", got, want, b.Curline(), w.PIN, w.Warnings)
	}
	if !strings.HasPrefix(b.Render(), ";redcode-94nop\n;name Unnamed\n") {
		t.Errorf("the hill is not named first:\n%s", b.Render())
	}
}

func TestICWS88StartsAtEnd(t *testing.T) {
	b := gen.New(redcode.Rules{ICWS88: true})
	b.Org("start")
	b.Dat()
	b.Label("start")
	b.Mov(0, 1)
	if w := build(t, b); w.Start != 1 || strings.Contains(b.Render(), "ORG") {
		t.Errorf("start %d in\n%s", w.Start, b.Render())
	}
}

func TestMisuse(t *testing.T) {
	for want, misuse := range map[string]func(*gen.Builder){
		"at most two":           func(b *gen.Builder) { b.Mov.I(1, 2, 3) },
		`not "1.5"`:             func(b *gen.Builder) { b.Jmp(1.5) },
		`not "NaN"`:             func(b *gen.Builder) { b.Org(math.NaN()) },
		`not "<nil>"`:           func(b *gen.Builder) { b.Equ("x", nil) },
		`not "2.5"`:             func(b *gen.Builder) { b.Jmp(gen.Imm(2.5)) },
		`"1\ndat 0" would`:      func(b *gen.Builder) { b.Jmp("1\ndat 0") },
		`"1;" would`:            func(b *gen.Builder) { b.Jmp("1;", 2) },
		`"a b" cannot name`:     func(b *gen.Builder) { b.Label("a b") },
		`"1a" cannot name`:      func(b *gen.Builder) { b.Equ("1a", 1) },
		`"" cannot name`:        func(b *gen.Builder) { b.Label("") },
		`"End" cannot name`:     func(b *gen.Builder) { b.Label("End") },
		`"CORESIZE" cannot`:     func(b *gen.Builder) { b.Equ("CORESIZE", 1) },
		"name is longer":        func(b *gen.Builder) { b.Name(strings.Repeat("x", 300)) },
		"larger than the limit": func(b *gen.Builder) { b.Raw(strings.Repeat("\n", 100_000)) },
	} {
		b := gen.New(redcode.Rules{})
		misuse(b)
		if _, err := b.Warrior(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestErrorsNameTheInstruction(t *testing.T) {
	for want, misuse := range map[string]func(*gen.Builder){
		`instruction 2 (MOV.I): the operand "1,2" holds a comma`:    func(b *gen.Builder) { b.Mov.I("1,2") },
		`before instruction 2: "top" is already a label:`:           func(b *gen.Builder) { b.Label("top") },
		`ORG: an operand is a whole number`:                         func(b *gen.Builder) { b.Org(1.5) },
		`Imp: error: instruction 2 (JMP tpo): "tpo" is not defined`: func(b *gen.Builder) { b.Jmp("tpo") },
		`Imp: error: ORG tpo: "tpo" is not defined`:                 func(b *gen.Builder) { b.Org("tpo") },
	} {
		b := gen.New(redcode.Rules{})
		b.Name("Imp")
		b.Label("top")
		b.Mov(0, 1)
		misuse(b)
		if _, err := b.Warrior(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRepeatsAndCommasThatAreSound(t *testing.T) {
	b := gen.New(redcode.Rules{})
	b.Label("top")
	b.Reset()
	b.Equ("pair", "1, 2")
	for _, count := range []string{"0", "1"} {
		b.Raw("for " + count)
		b.Label("top")
		b.Dat("pair ; one, two")
		b.Raw("rof")
	}
	if got, want := fmt.Sprint(build(t, b).Code), "[DAT.F $1, $2]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestZeroBuilder(t *testing.T) {
	var b gen.Builder
	b.Label("top")
	b.Equ("step", gen.Const(&b, "step", 1))
	b.Org("top")
	b.Mov.I(0, 1)
	b.Render()
	if _, err := b.Warrior(); err == nil || !strings.Contains(err.Error(), "gen.New") {
		t.Errorf("got %v", err)
	}
}

func TestTextStaysText(t *testing.T) {
	piece := rapid.SampledFrom([]string{"\n", "\r", "\r\n", `\`, " ", "\t", "\v", ";", "name x", "Author y", "assert 0", "redcode",
		"strategy z", "dat 1", "end", "\x00", "\x1a", "\xe9", "é", strings.Repeat("é", 13)})
	text := rapid.Map(rapid.SliceOfN(piece, 0, 8), func(pieces []string) string { return strings.Join(pieces, "") })
	property := rapid.Custom(func(t *rapid.T) *gen.Builder {
		b := gen.New(redcode.Rules{})
		b.Name("N" + text.Draw(t, "name") + "n")
		b.Author("A" + text.Draw(t, "author"))
		b.Strategy(strings.Repeat(text.Draw(t, "strategy"), 20))
		b.Comment(strings.Repeat(text.Draw(t, "comment"), 20))
		b.Mov(0, 1)
		return b
	})
	for seed := range 500 {
		b := property.Example(seed)
		w := build(t, b)
		longest := slices.MaxFunc(strings.Split(b.Render(), "\n"), func(a, b string) int { return len(a) - len(b) })
		if len(w.Code) != 1 || w.Name[0] != 'N' || !strings.HasSuffix(w.Name, "n") || w.Author[0] != 'A' || w.Warnings != nil || len(longest) > 254 {
			t.Fatalf("got %+v from\n%q", w, b.Render())
		}
	}
}

func TestConstOverridesTheFirstDeclaration(t *testing.T) {
	b := gen.NewFor(redcode.Assembler{Set: map[string]string{"step": "CORESIZE/4", "gap": "5", "len": "6", "hidden": "7"}})
	b.Equ("step", 2*gen.Const(b, "step", 1))
	b.Equ("gap", 1)
	b.Raw("hidden equ 1")
	b.Dat("step", "gap")
	b.Dat(gen.Const(b, "len_", 1), "hidden")
	w := build(t, b)
	if got, want := fmt.Sprint(w.Code, w.Constants), "[DAT.F $4000, $5 DAT.F $6, $7] [step gap len_ len hidden]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
