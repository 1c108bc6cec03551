package load_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/redmars-go/redmars/gen"
	"github.com/redmars-go/redmars/gen/load"
	"github.com/redmars-go/redmars/redcode"
)

func ExampleBytes() {
	script := `name("Ring"); for (const i of [1, 2]) mov.i(imm(0), i * CORESIZE / 4)`
	warrior, err := load.Bytes(context.Background(), "ring.js", []byte(script), redcode.Standard())
	fmt.Println(warrior.Name, warrior.Code, err)
	// Output: Ring [MOV.I #0, $2000 MOV.I #0, $4000] <nil>
}

// outcome returns a warrior's code, or its first fault as "file:line: message".
func outcome(w *redcode.Warrior, err error) string {
	if faults, ok := errors.AsType[redcode.Diagnostics](err); ok {
		return fmt.Sprintf("%s:%d: %s", faults[0].File, faults[0].Line, faults[0].Message)
	} else if err != nil {
		return err.Error()
	}
	return fmt.Sprint(w.Code)
}

type scriptCase struct{ file, source, want string }

func check(t *testing.T, loader load.Loader, cases []scriptCase) {
	t.Helper()
	for _, c := range cases {
		if got := outcome(loader.Bytes(t.Context(), c.file, []byte(c.source))); !strings.Contains(got, c.want) {
			t.Errorf("%s: %.200s\n got %s\nwant %s", c.file, c.source, got, c.want)
		}
	}
}

func TestLanguages(t *testing.T) {
	const want = "[MOV.I #400, {20]"
	check(t, load.Loader{Assembler: redcode.Assembler{Rules: redcode.Rules{CoreSize: 800, MaxLength: 20}}}, []scriptCase{
		{"a.txt", "mov.i #CORESIZE/2, {MAXLENGTH", want},
		{"a.JS", "\ufeff#!/usr/bin/env redmars\r\nmov.i(imm(CORESIZE / 2), ...[MAXLENGTH].map(apredec)) // end", want},
		{"a.js", "const {add, ...o} = {add: 400, b: 20n}; class A { static #x = 1 }; mov.i(`#${add ?? 0}`, apredec(o?.b)); return; dat()", want},
		{"a.js", "(async () => { await 1; for (const n of function* () { yield 400 }()) mov.i(imm(n), apredec(SIZEY * 20)) })()", want},
		{"a.js", "const name = 400, module = 20; mov.i(imm(name), apredec(module))", want},
		{"a.Star", "\ufeffload('redmars', m = 'mov')\r\nm.i(imm(x = SIZEX / 2), apredec(math.floor(20.5)))", want},
		{"a.PY", "from zorewars import *\rif True:\r\tmov.i(imm(CORESIZE / 2), apredec(MAXLENGTH))", want},
		{"a.py", "import redmars as r\nfrom math import *\nfrom redmars import (imm as i,\n mov)\nmov.i(i(floor(400.5)), r.apredec(20))", want},
	})
	for name, want := range map[string]bool{"a.RED": true, "a.rc": true, "a.js": true, "a.star": true, "a.Py": true, "a.txt": false, "js": false} {
		if load.IsWarrior(name) != want {
			t.Errorf("IsWarrior(%q) is not %v", name, want)
		}
	}
}

func TestFaultsPointAtTheScript(t *testing.T) {
	var cases []scriptCase
	for _, file := range []string{"a.js", "a.star", "a.py"} {
		for source, want := range map[string]string{
			`jmp("lop")`:       `"lop" is not defined; did you mean loop? (in the generated line "JMP lop")`,
			`jmp(imm(7 / 2))`:  "imm: got 3.5, and needs a whole number or Redcode text (round it first)",
			`jmp(mov)`:         "jmp: got a function",
			`jmp([1])`:         "jmp: got a",
			`jmp(1 == 1)`:      "jmp: got true",
			`mov.i(1, 2, 3)`:   "MOV takes at most two operands",
			`label("a b")`:     `"a b" cannot name a label`,
			`raw("\nmvo 0,1")`: "unknown opcode",
			`org("nowhere")`:   `"nowhere" is not defined`,
			`raw(";assert 0")`: "the warrior is not meant for these rules",
			`label("loop")`:    `"loop" is already a label, from line 1`,
			`equ("loop", 1)`:   `"loop" is already a label, from line 1`,
			`dat("1,2")`:       `the operand "1,2" holds a comma`,
			`equ("x")`:         "equ: the argument value is missing",
		} {
			cases = append(cases, scriptCase{file, "label('loop')\nnop()\n" + source + "\nnop()", file + ":3: " + want})
		}
	}
	check(t, load.Loader{}, append(cases, []scriptCase{
		{"a.js", "\njmp(undefined)", "a.js:2: jmp: got undefined"},
		{"a.js", "\njmp(0/0)", "a.js:2: jmp: got NaN"},
		{"a.js", "\njmp(2**70)", "a.js:2: jmp: got 1.18"},
		{"a.js", "\nlable('x')", "a.js:2: ReferenceError: lable is not defined; did you mean label?"},
		{"a.js", "\nx = 1", "a.js:2: ReferenceError"},
		{"a.js", "\nthrow new Error('no')", "a.js:2: Error: no"},
		{"a.js", "nop()\n;(async () => { throw new Error('late') })()", "a.js:2: Error: late"},
		{"a.js", "nop(); try { label('') } catch {}", "cannot name a label"},
		{"a.js", "\nif (1) {\n", "a.js:2: SyntaxError"},
		{"a.js", "nop() }, function () {", "SyntaxError"},
		{"a.js", "\nconst a = 1, a = 2", "a.js:2: SyntaxError"},
		{"a.js", "import x from 'y'", "helpers use require"},
		{"a.js", "", "the warrior has no instructions"},
		{"a.js", "n\x00o\x00p\x00", "binary data"},
		{"a.star", "\njmp(None)", "a.star:2: jmp: got None"},
		{"a.star", "def f():\n  return 1 // 0\nf()", "a.star:2: floored division by zero"},
		{"a.star", "\nlable('x')", "a.star:2: undefined: lable"},
		{"a.py", "x = '''\n''' f'''\n{1}'''\nassert (1 ==\n 1), 'a'\nassert x == 1, f'x is {len(x)}'", "a.py:6: AssertionError: x is 3"},
		{"a.py", "from math import *\nnope", "a.py:2: undefined: nope"},
		{"a.py", "\nsum(1)", "a.py:2: "},
	}...))
}

func TestCommonMistakes(t *testing.T) {
	const quotes, rename = `; did you mean "loop"? A Redcode name goes in quotes`, ": rename the file to .py"
	for _, c := range []scriptCase{
		{"a.js", "mov(0,1)\nif(1){ // }\ndat('}')\n", "2:6: SyntaxError: this { is never closed"},
		{"a.js", "mov(0,1", "1:4: SyntaxError: this ( is never closed"},
		{"a.js", "dat(0)\n}\n", "2:1: SyntaxError: this } closes nothing"},
		{"a.js", "dat(0)\n/* (\n", "2:1: SyntaxError: this /* is never closed"},
		{"a.js", "dat(`a\n", "1:5: SyntaxError: this ` is never closed"},
		{"a.js", "let a = 1 +\n\n", "1:12: SyntaxError: the file ends in the middle of a statement"},
		{"a.js", "mov(#0, 1)", `1:5: SyntaxError: unexpected #: write an immediate operand as imm(0) or "#0"`},
		{"a.js", "mov.I(0,1)", "1:6: TypeError: Object has no member 'I'; did you mean mov.i?"},
		{"a.js", "mov.q(0,1)", "1:6: TypeError: Object has no member 'q'; mov has .a .b .ab .ba .f .x .i"},
		{"a.js", "Math.q()", "1:7: TypeError: Object has no member 'q'"},
		{"a.js", "jmp(loop); label('loop')", "1:5: ReferenceError: loop is not defined" + quotes},
		{"a.star", "label('loop'); jmp(loop)", "1:20: undefined: loop" + quotes},
		{"a.py", "equ('loop', 1); jmp(loop)", "1:21: undefined: loop" + quotes},
		{"a.star", "for i in range(3)\n\n\n  dat(0)", "1:18: got newline, want ':'"},
		{"a.py", "for i in ['é']\n\n\n  dat(0)", "1:16: got newline, want ':'"},
		{"a.star", "dat(0\n\n", "1:6: got end of file, want ')'"},
		{"a.py", "from\u00a0redmars import *", "1:5: unexpected non-breaking space (type an ordinary space)"},
		{"a.star", "mvo(0,1)", "1:1: undefined: mvo; did you mean mov?"},
		{"a.star", "dat(CORSIZE)", "1:5: undefined: CORSIZE; did you mean CORESIZE?"},
		{"a.py", "from math import *\ndat(CORSIZE)", "2:5: undefined: CORSIZE; did you mean CORESIZE?"},
		{"a.star", "from redmars import *", "1:1: plain Starlark lacks Python's import" + rename},
		{"a.star", "assert 1", "1:9: plain Starlark lacks Python's assert" + rename},
		{"a.star", "assert(1)", "1:1: plain Starlark lacks Python's assert" + rename},
		{"a.star", "dat(f'{1}')", "1:11: plain Starlark lacks Python's f-strings" + rename},
		{"a.star", "dat(2**3)", "1:8: plain Starlark lacks Python's **" + rename},
		{"a.star", "dat(sum([1]))", "1:5: plain Starlark lacks Python's sum" + rename},
		{"a.star", "x = 1<2<3", "1:9: < does not associate with < (use parens) (this is Python, not plain Starlark" + rename + ")"},
		{"a.star", "dat('f**', **{}) 1", "1:19: got int literal, want newline"},
	} {
		_, err := load.Bytes(t.Context(), c.file, []byte(c.source), redcode.Rules{})
		faults, _ := errors.AsType[redcode.Diagnostics](err)
		if len(faults) != 1 || fmt.Sprintf("%d:%d: %s", faults[0].Line, faults[0].Column, faults[0].Message) != c.want {
			t.Errorf("%s: %q\n got %v\nwant %s", c.file, c.source, err, c.want)
		}
	}
}

func TestWarningsAndSourcePointAtTheScript(t *testing.T) {
	for _, file := range []string{"a.js", "a.star", "a.py"} {
		w, err := load.Bytes(t.Context(), file, []byte("label('a')\nnop()\n'é';raw('a nop 0')\n\njmp('a')\n"), redcode.Rules{})
		if err != nil {
			t.Fatal(err)
		}
		var places []any
		for _, source := range w.Source {
			places = append(places, source.Line, source.Text, source.Labels)
		}
		if got, want := fmt.Sprint(places), "[2 nop() [a] 5 jmp('a') []]"; got != want {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
		if got, want := w.Warnings.Error(), file+":3:9: warning: a is already defined on line 1,"; !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestBytesThatAreNotUTF8(t *testing.T) {
	for _, c := range [][2]string{
		{"a.js", `name("Andr\udce9 é😀")`}, {"a.js", "name('Andr\xe9 é😀') // \xff"}, {"a.js", `name(imm("Andr\udce9 é😀").slice(1))`},
		{"a.star", `name(b"Andr\xe9 é😀")`}, {"a.star", "name('Andr\xe9 é😀') # \xff"},
		{"a.py", `name("Andr\udce9 \xe9😀")`}, {"a.py", `name(b"Andr\xe9 \xc3\xa9\xf0\x9f\x98\x80")`}, {"a.py", "name(f'Andr\xe9 é😀') # \xff"},
	} {
		if w, err := load.Bytes(t.Context(), c[0], []byte("nop();"+c[1]), redcode.Rules{}); err != nil || w.Name != "Andr\xe9 é😀" {
			t.Errorf("%s %s: got %+v, %v", c[0], c[1], w, err)
		}
	}
}

func TestSet(t *testing.T) {
	loader := load.Loader{Assembler: redcode.Assembler{Set: map[string]string{"STEP": "3044", "KIND": "spl", "BAD": "x"}}}
	const want = "[SPL.B $3044, $3045]"
	check(t, loader, []scriptCase{
		{"a.js", "const STEP = 1, NEXT = STEP + 1; let KIND = 'dat'; raw(`${KIND} ${STEP}, ${NEXT}`)", want},
		{"a.js", `const P = {"STEP":1, KIND: "dat"}; ({dat, spl})[P.KIND](P.STEP, P.STEP + 1)`, want},
		{"a.js", "equ('STEP', 1); spl('STEP', 'STEP+1')", want},
		{"a.js", "{ const STEP = 1; dat(STEP, 0) }", "[DAT.F $1, $0]"},
		{"a.star", "STEP, KIND = 1, 'dat'\nNEXT = STEP\nSTEP = STEP + 1\nraw('%s %d, %d' % (KIND, NEXT, STEP))", want},
		{"a.py", "P = {'STEP': 1.5}\nspl(P['STEP'], P['STEP'] + 1)", want},
		{"a.py", "STEP: int = int(CORESIZE / 3)\nequ('STEP', STEP)\nspl('STEP', STEP + 1)", want},
		{"a.js", "\nconst BAD = 1", `a.js:2: BAD cannot be set to "x"`},
		{"a.star", "\nBAD = 1", `a.star:2: BAD cannot be set to "x"`},
	})
	w, err := loader.Bytes(t.Context(), "a.js", []byte("const A = 1, f = () => 1, list = [], P = {B: 2}; equ('c', 3); nop()"))
	if err != nil || fmt.Sprint(w.Constants) != "[A B c]" {
		t.Errorf("got %+v, %v", w, err)
	}
}

func TestHelpers(t *testing.T) {
	files := map[string]string{
		"outside.js": "nop()", "outside.star": "x = 1", "w/notes.txt": "nop()",
		"w/lib/a.js": "exports.n = require('../b.js') + 1; exports.emit = (x) => jmp(x)", "w/b.js": "module.exports = 6",
		"w/lib/a.star": "load('../b.star', 'm')\nn = m + 1", "w/b.star": "m = 6",
		"w/lib/a.py": "from redmars import *\nn = 2 ** 3 - 1\ndef emit(x): jmp(x)",
		"w/bad.js":   "\n\n(", "w/throws.js": "\n\nnull.x", "w/bad.star": "\n\n1 // 0", "w/cycle.star": "load('cycle.star', 'x')",
	}
	dir, memory := t.TempDir(), fstest.MapFS{"w/link.js": {Mode: fs.ModeSymlink, Data: []byte("../outside.js")}}
	write := func(name, text string) {
		memory[name] = &fstest.MapFile{Data: []byte(text)}
		os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777)
		os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666)
	}
	for name, text := range files {
		write(name, text)
	}
	cases := []scriptCase{
		{"w/m.js", "const a = require('./lib/a'); a.emit(a.n)", "[JMP.B $7, $0]"},
		{"w/m.star", "load('lib/a.star', 'n')\njmp(n)", "[JMP.B $7, $0]"},
		{"w/m.py", "from lib.a import *\nimport lib.a as a\nemit(a.n)", "[JMP.B $7, $0]"},
		{"w/m.js", "\nrequire('./lib/a').emit('nowhere')", `m.js:2: "nowhere" is not defined`},
		{"w/m.js", "require('./bad.js')", "bad.js:3: SyntaxError"},
		{"w/m.js", "require('./throws.js')", "throws.js:3: TypeError"},
		{"w/m.star", "load('bad.star', 'x')", "bad.star:3: floored division"},
		{"w/m.star", "load('cycle.star', 'x')", "through a cycle"},
		{"w/m.js", "require('../outside.js')", "outside the script's folder"},
		{"w/m.js", "require('/outside.js')", "outside the script's folder"},
		{"w/m.star", "load('lib/../../outside.star', 'x')", "outside the script's folder"},
		{"w/m.js", "require('notes.txt')", "is not a .js file"},
		{"w/m.js", "require('fs')", "there is no helper file fs.js"},
		{"w/m.py", "import random", "m.py:1: cannot import Python's module random"},
	}
	if os.Symlink("../outside.js", filepath.Join(dir, "w/link.js")) == nil {
		cases = append(cases, scriptCase{"w/m.js", "require('link.js')", "is a link"})
	}
	for _, c := range cases {
		write(c.file, c.source)
		onDisk, inFS := outcome(load.File(t.Context(), filepath.Join(dir, c.file), redcode.Rules{})), outcome(load.FS(t.Context(), memory, c.file, redcode.Rules{}))
		if !strings.Contains(onDisk, c.want) || !strings.Contains(inFS, c.want) {
			t.Errorf("%s\n got %s\n and %s\nwant %s", c.source, onDisk, inFS, c.want)
		}
	}
	check(t, load.Loader{}, []scriptCase{{"a.js", "require('b.js')", "not loaded from a folder"}})
}

func TestFuncs(t *testing.T) {
	loader := load.Loader{Funcs: map[string]gen.Func{
		"steps":  func(args ...any) (any, error) { return map[string]any{"all": []any{args[0], len(args)}}, nil },
		"refuse": func(...any) (any, error) { return nil, errors.New("not today") },
		"crash":  func(...any) (any, error) { panic("oops") },
	}}
	check(t, loader, []scriptCase{
		{"a.js", "dat(...steps(5, null).all)", "[DAT.F $5, $2]"},
		{"a.py", "from redmars import steps\ndat(*steps(5, None)['all'])", "[DAT.F $5, $2]"},
		{"a.js", "\nrefuse()", "a.js:2: refuse: not today"},
		{"a.star", "\nrefuse()", "a.star:2: refuse: not today"},
		{"a.js", "crash()", "crash: the host's function panicked: oops"},
	})
	check(t, load.Loader{Funcs: map[string]gen.Func{"mov": nil}}, []scriptCase{{"a.js", "mov(0, 1)", `"mov" has a name of the script API`}})
}

func TestConsoleAndRedcode(t *testing.T) {
	for file, source := range map[string]string{
		"a.js":   `console.log("a\x1b[2J", [1, 2].length); console.error([]); trn(vec(1, 2))`,
		"a.star": `print("a\x1b[2J", 2); print([]); trn(vec(1, y = 2))`,
	} {
		var console bytes.Buffer
		text, err := load.Loader{Console: &console}.Redcode(t.Context(), load.Source{Filename: file, Data: []byte(source)})
		if err != nil || !strings.Contains(text, "TRN    [1,2]\n") || console.String() != "a\ufffd[2J 2\n[]\n" {
			t.Errorf("%s: got %q, %v, and printed %q", file, text, err, &console)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for file, source := range map[string]string{
		"a.red":  "i for 20\nmov.i #i, }1\nrof",
		"a.js":   "for (let i = 1; i <= 20; i++) mov.i(imm(i), apostinc(1))",
		"a.star": "for i in range(1, 21): mov.i(imm(i), apostinc(1))",
		"a.py":   "from redmars import *\nfor i in range(1, 21): mov.i(f'#{i}', apostinc(1))",
	} {
		b.Run(file, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := load.Bytes(b.Context(), file, []byte(source), redcode.Rules{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
