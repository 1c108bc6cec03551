package darwin

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/redmars-go/redmars/redcode"
)

func TestScriptsMakeTheSameMovesAsGo(t *testing.T) {
	names := []string{"adaptive", "breeder", "hunter"}
	match := Match{Seed: 5, Events: 1000, Rules: Rules{Time: 8000}}
	want := run(t, match, append(builtins(t, names...), guest)...)
	inBothHosts(t, func(t *testing.T) {
		for seat, name := range names {
			for _, port := range ports(t, name) {
				species := append(builtins(t, names...), guest)
				species[seat] = port
				game := start(t, match, species...)
				for !game.Over() {
					advance(t, game, Span{Calls: 2500})
				}
				if diff := cmp.Diff(want, game.Log()); diff != "" {
					t.Errorf("%s: %.2000s", port.source.Filename, diff)
				}
			}
		}
	})
}

func TestBuiltins(t *testing.T) {
	for _, entry := range Builtins() {
		if s := builtins(t, "@"+strings.ToUpper(entry.ID))[0]; s.Size != entry.Size || s.isScript() != (entry.Source != "") {
			t.Errorf("%+v is %+v", entry, s)
		}
	}
	if _, err := Builtin(t.Context(), "adaptiv"); err == nil || !strings.Contains(err.Error(), "did you mean adaptive?") {
		t.Errorf("got %v", err)
	}
}

// organism returns a script of the least size with this top level, and this body for turn.
func organism(t testing.TB, extension, top, body string) *Species {
	t.Helper()
	if extension == "js" {
		return load(t, "o.js", "const SIZE = 15, PROTECTED = [14]; "+top+"\nfunction turn() {\n"+body+"\n}")
	}
	return load(t, "o."+extension, "SIZE = 15; PROTECTED = []; "+top+"\ndef turn():\n  "+strings.ReplaceAll(body, "\n", "\n  ")+"\n")
}

// briefly plays a few turns against a species that does no harm, and returns the script's score and output.
func briefly(t *testing.T, s *Species) (Score, string) {
	t.Helper()
	var console strings.Builder
	game := start(t, Match{Console: &console}, s, organism(t, "star", "", "pass"))
	advance(t, game, Span{Turns: 6})
	return game.Status().Species[0], console.String()
}

func TestNothingOutlivesATurn(t *testing.T) {
	inProcess(t)
	// Each hiding place is an expression for an object that might be the same in the next turn.
	var cases [][3]string
	for _, place := range []string{
		"own", "turn", "globalThis", "Math", "Object.prototype", "Array.prototype", "probe", "console", "console.log", "Date", "Date.now",
		"Date.prototype.toString", "Uint8Array", "Object.getPrototypeOf(Uint8Array)", "Object.getPrototypeOf(Uint8Array.prototype)",
		"Function", "eval", "RegExp", "RegExp.prototype", "/a/", "Symbol", "Promise", "JSON.stringify", "tag`a`", "tag`a`.raw", "topArguments",
		"Object.getPrototypeOf([].values())", "Object.getPrototypeOf(Object.getPrototypeOf([].values()))", "Object.getPrototypeOf(new Map().keys())",
		"Object.getPrototypeOf(new Set().keys())", "Object.getPrototypeOf(''[Symbol.iterator]())", "Object.getPrototypeOf('a'.matchAll(/a/g))",
		"Object.getPrototypeOf(function*(){})", "Object.getPrototypeOf(function*(){}).prototype.next", "(async () => {}).constructor",
		"Object.getOwnPropertyDescriptor(arguments, 'callee').get", "Object.getOwnPropertyDescriptor(Map.prototype, 'size').get",
		"Array.prototype[Symbol.unscopables]", "Object.getPrototypeOf(new Uint8Array(1).values())", "Object.getPrototypeOf(1n)",
	} {
		cases = append(cases, [3]string{"js", "const own = {}, tag = (s) => s, topArguments = arguments;", `const o = ` + place + `;
			class Stamp extends (class { constructor(x) { return x } }) { #mark; static has(x) { return #mark in x } }
			const first = Object.getOwnPropertyDescriptor(o, "0");
			console.log([o.seen, o[0], first?.writable, first?.configurable, Object.getPrototypeOf(o)?.seen, Object.isExtensible(o), Stamp.has(o), o.lastIndex] + "");
			for (const hide of [() => o.seen = 1, () => o[0] = 7, () => Object.setPrototypeOf(o, {seen: 1}), () => new Stamp(o), () => o.lastIndex = 1, () => Object.freeze(o)])
				try { hide() } catch {}`})
	}
	for _, c := range append(cases, [][3]string{
		{"js", "let n = 0;", "console.log(n++)"},
		{"js", "const next = (() => { let n = 0; return () => n++ })();", "console.log(next())"},
		{"js", "", "console.log(RegExp.$1, RegExp.lastMatch); /(a)/.test('a')"},
		{"js", "", "try { console.log(Date.now()); Date = { now: () => 1 } } catch {}"},
		{"js", "", "try { console.log(typeof n); (0, eval)('var n = 1') } catch {}"},
		{"js", "", "console.log(peek(here())); probe(here()); Promise.resolve().then(() => console.log('late')); for (;;) probe(here())"},
		{"js", "", "console.log(1); Promise.reject(1); for (;;) probe(here())"},
		{"star", "seen = []", "print(seen)\nseen.append(1)"},
		{"star", "\ndef f(seen = {}):\n  seen[len(seen)] = 1\n  return seen", "print(f())"},
		{"py", "seen = set()", "print(len(seen))\nseen.add(1)"},
	}...) {
		score, printed := briefly(t, organism(t, c[0], c[1], c[2]))
		if first, _, _ := strings.Cut(printed, "\n"); score.Exterminated != "" || printed != strings.Repeat(first+"\n", 3) {
			t.Errorf("%.80s: %s\n%s", c[2], score.Exterminated, printed)
		}
	}
}

func TestCellsOutliveATurn(t *testing.T) {
	inBothHosts(t, func(t *testing.T) {
		for extension, print := range map[string]string{"js": "console.log", "star": "print", "py": "print"} {
			var console strings.Builder
			counter := organism(t, extension, "", "poke(here(), peek(here()) + 1); "+print+"(peek(here()))")
			game := start(t, Match{Rules: Rules{Arena: 60}, Console: &console}, counter, organism(t, "star", "", "pass"))
			for range 3 {
				advance(t, game, Span{Turns: 2})
			}
			if console.String() != "1\n2\n3\n" {
				t.Errorf("%s printed %q", extension, &console)
			}
		}
	})
}

func TestLosingControlCannotBeCaught(t *testing.T) {
	for _, body := range []string{
		"try { probe(here() + 14) } catch { console.log('catch') } finally { console.log('finally') }",
		"[here() + 14, here() + 14].forEach((a) => { probe(a); console.log('after') })",
		"for (const _ of (function* () { try { yield probe(here() + 14) } finally { console.log('finally') } })());",
		"(async () => { await 0; probe(here() + 14); console.log('after') })()",
		"new Promise(() => probe(here() + 14)).catch(() => console.log('catch'))",
	} {
		// There are more turns than calls can nest, in case each leaves a frame behind.
		var console strings.Builder
		s := organism(t, "js", "", body)
		score := run(t, Match{Rules: Rules{Time: 32 * 700}, Console: &console}, s, organism(t, "star", "", "pass")).Species[0]
		if console.Len() > 0 || score.Probes != 15*700 || score.Exterminated != "" {
			t.Errorf("%s: %+v printed %.100q", body, score, &console)
		}
	}
}

func TestAFaultyScriptIsExterminated(t *testing.T) {
	inBothHosts(t, func(t *testing.T) {
		for _, c := range [][3]string{
			{"js", "probe(-1)", "o.js:3: probe(-1) is outside the arena"},
			{"js", "try { kill(3) } catch {}", "o.js:3: kill(3) follows no probe"},
			{"js", "probe(1.5)", "o.js:3: probe() got 1.5, and needs a whole number"},
			{"js", "probe('1')", `o.js:3: probe() got "1"`},
			{"js", "poke(here(), 2 ** 31)", "o.js:3: poke() got 2147483648"},
			{"js", "poke(here())", "o.js:3: poke() takes 2 arguments, and got 1"},
			{"js", "porbe(1)", "o.js:3: ReferenceError: porbe is not defined; did you mean probe?"},
			{"js", "for (;;);", "o.js:3: the script took more steps than the limit of 250000"},
			{"js", "turn()", "nested too deep"},
			{"js", "'x'.repeat(1e9)", "too much memory"},
			{"js", "eval('for (;;);')", "o.js:3: EvalError"},
			{"js", "(() => {}).constructor('for (;;);')()", "o.js:3: EvalError"},
			{"js", "Promise.reject(new Error('late'))", "Error: late"},
			{"star", "probe(-1)", "o.star:3: probe(-1) is outside the arena"},
			{"star", "probe(None)", "o.star:3: probe() got None"},
			{"star", "probe(1 << 70)", "o.star:3: probe() got a big integer"},
			{"star", "probe(address = 1)", "o.star:3: probe() takes no keyword arguments"},
			{"star", "while here() >= 0: pass", "o.star:3: the script took more steps than the limit of 250000"},
			{"star", "1 // 0", "o.star:3: floored division by zero"},
			{"py", "raise ValueError(f'{SIZE} cells')", "o.py:3: ValueError: 15 cells"},
		} {
			if score, _ := briefly(t, organism(t, c[0], "", c[1])); !strings.Contains(score.Exterminated, c[2]) || score.Population != 0 {
				t.Errorf("%s: got %q, want %q", c[1], score.Exterminated, c[2])
			}
		}
	})
}

func TestBuiltinsCostSteps(t *testing.T) {
	inProcess(t)
	// A thousand rounds are far within the limit, but for what the built-in costs.
	for extension, works := range map[string][]string{
		"js": {"new Array(1000).fill(0)", "list.indexOf(1)", "new Set(list)", "bytes.fill(1)", "Object.keys(list)", "list.unshift(list.pop())",
			"encodeURI(text)", "unescape(text)", "text.trim()", "JSON.parse(text + 0)", "/x/.test(text)"},
		"py": {"sorted(range(1000))", "max(items)", "1 in items", "items[:]", "[0] * 1000", "items.index(0)", "items == items", "text.upper()", "text.strip()"},
	} {
		for _, work := range works {
			top, loop := "const list = Array(1000).fill(0), bytes = new Uint8Array(1000), text = ' '.repeat(1000);", "for (let i = 0; i < 1000; i++) "
			if extension == "py" {
				top, loop = "items, text = [0] * 1000, ' ' * 1000", "for i in range(1000): "
			}
			if score, _ := briefly(t, organism(t, extension, top, loop+work)); !strings.Contains(score.Exterminated, "more steps than the limit") {
				t.Errorf("%s: got %q", work, score.Exterminated)
			}
		}
	}
}

func TestStepsAreCountedOverTheGame(t *testing.T) {
	// A long string costs many steps, and little time.
	s := organism(t, "star", "", "'x' * 7000000")
	var logs []*Log
	inBothHosts(t, func(t *testing.T) {
		game := start(t, Match{Rules: Rules{Time: 1000}}, s, organism(t, "star", "", "pass"))
		for !game.Over() {
			advance(t, game, Span{Turns: 10})
		}
		logs = append(logs, game.Log())
	})
	if got := logs[0].Species[0]; got.Turns != 92 || !strings.Contains(got.Exterminated, "limit of 20100000 for the whole game") || !cmp.Equal(logs[0], logs[1]) {
		t.Errorf("got %+v and %+v", got, logs[1].Species[0])
	}
}

func TestMemoryAndTimeFailTheGameByName(t *testing.T) {
	for want, s := range map[string]*Species{
		"too much memory":            organism(t, "js", "", "for (const all = []; ;) { const a = []; a[4000] = 1; all.push(a) }"),
		"longer than the limit of 2": organism(t, "star", "", "a = [[0] * 200000]; b = [[0] * 200000]\nwhile a == b: pass"),
	} {
		var game *Game
		var err error
		for range 3 { // on a busy machine the clock can stop a script before it has filled the memory
			game = start(t, Match{}, builtins(t, "adaptive.js")[0], s)
			if err = game.Advance(t.Context(), Span{}); err == nil || strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), errTurnTime.Error()) {
				break
			}
		}
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), s.source.Filename+" (species 2)") || game.Advance(t.Context(), Span{}) != err {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPrintingIsBounded(t *testing.T) {
	var console bytes.Buffer
	log := run(t, Match{Rules: Rules{Time: 100}, Console: &console}, organism(t, "star", "", `print("\x1b" + "x" * 100000)`), organism(t, "star", "", "pass"))
	if console.Len() > 1<<20 || !strings.HasSuffix(console.String(), "the rest is dropped)\n") || strings.Contains(console.String(), "\x1b") || log.Turns != 100 {
		t.Errorf("%d bytes in %d turns", console.Len(), log.Turns)
	}
}

func TestMathRandomFollowsTheSeed(t *testing.T) {
	s, outputs := organism(t, "js", "", "console.log(Math.random())"), map[string]bool{}
	for _, seed := range []uint64{1, 2, 1} {
		var console strings.Builder
		run(t, Match{Seed: seed, Rules: Rules{Time: 1}, Console: &console}, s, s)
		outputs[console.String()] = true
	}
	if len(outputs) != 2 {
		t.Errorf("got %v", outputs)
	}
}

func TestLoadFaults(t *testing.T) {
	const js, star = "\nfunction turn() {}", "\ndef turn(): pass"
	for _, c := range [][3]string{
		{"a.red", "mov 0, 1", "a.red: error: an organism's file must end in .js, .star or .py"},
		{"a.js", "", "needs a function named turn"},
		{"a.js", "const SIZE = 15; function turn(me) {}", "without parameters"},
		{"a.js", "function* turn() {}", "neither async nor a generator"},
		{"a.js", "const turn = async () => {}", "neither async nor a generator"},
		{"a.js", js, "needs a top-level SIZE"},
		{"a.js", "const SIZE = '20'" + js, `SIZE is "20", and must be a whole number`},
		{"a.js", "const SIZE = 15, PROTECT = [1]" + js, "needs a top-level PROTECTED"},
		{"a.js", "export const SIZE = 15", "needs no import or export"},
		{"a.star", "NAME = f'{1}'", "rename the file to .py"},
		{"a.js", "const SIZE = 3, PROTECTED = []" + js, "the size is 3, and must be from 15 to 1999"},
		{"a.js", "const SIZE = 15, NAME = 4" + js, "NAME is 4"},
		{"a.js", "const SIZE = 15, PROTECTED = 4" + js, "PROTECTED is 4, and must be a list"},
		{"a.js", "const SIZE = 15, PROTECTED = [1, , 2]" + js, "PROTECTED holds undefined"},
		{"a.js", "const SIZE = 15, PROTECTED = Array(1e9)" + js, "PROTECTED holds undefined"},
		{"a.js", "const SIZE = 15, PROTECTED = [15]" + js, "a protected offset is 15, and must be from 0 to 14"},
		{"a.js", "const SIZE = 15;\nfunction turn() {\n", "a.js:2:17: error: SyntaxError: this { is never closed"},
		{"a.js", "const SIZE = 15;\nprobe(0)" + js, "a.js:2:6: error: probe() works only during turn()"},
		{"a.js", "const SIZE = 15 + Math.random()" + js, "Math.random() works only during turn()"},
		{"a.js", "for (;;);", "more steps than the limit"},
		{"a.js", "return 3", "must not return"},
		{"a.js", "return { get SIZE() { throw new Error('no') } }", "Error: no"},
		{"a.js", "a\x00b", "binary data"},
		{"a.js", strings.Repeat(" ", 1<<20+1), "larger than the limit"},
		{"a.star", "SIZE = 15\ndef turn():\n  'é' + porbe(1)", "a.star:3:10: error: undefined: porbe; did you mean probe?"},
		{"a.star", "SIZE = arena()" + star, "a.star:1:13: error: arena() works only during turn()"},
		{"a.star", "SIZE = 15; PROTECTED = range(1 << 40)" + star, "a protected offset is 15"},
		{"a.star", "load('b.star', 'b')", "an organism is one file"},
		{"a.py", "import random", "only the modules darwin and math, not random"},
		{"a.py", "class A: pass", "a.py:1:1: error: Starlark cannot run Python's \"class\": rewrite it\n"},
	} {
		_, err := Load(t.Context(), c[0], []byte(c[1]))
		if _, ok := errors.AsType[redcode.Diagnostics](err); !ok || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%.50q: got %.200v, want %q", c[1], err, c[2])
		}
	}
}

func TestLoadTakesFilesAsTheyAreSaved(t *testing.T) {
	for filename, source := range map[string]string{
		"dir/Mine.JS": "\ufeff#!/usr/bin/env node\r\nlet SIZE = 2 * 8, PROTECTED = [3, 1]\r\nconst turn = () => {} // the end",
		"Mine.star":   "load('darwin', p = 'probe')\rSIZE = 16\rPROTECTED = (3, 1)\rdef turn():\r\tp(0)",
		"Mine.py":     "from math import *\nfrom darwin import *\nimport darwin as d\nSIZE = floor(16.5)\nPROTECTED: list[int] = [3, 1]\ndef turn() -> None: d.probe(0)\n",
	} {
		s := load(t, filename, source)
		if score, _ := briefly(t, s); fmt.Sprint(s.Name, s.Size, s.Protected) != "Mine16 [3 1]" || score.Exterminated != "" {
			t.Errorf("%s: got %+v", filename, score)
		}
	}
}

func FuzzScript(f *testing.F) {
	extensions := []string{".js", ".star", ".py"}
	for _, entry := range Builtins() {
		for i, extension := range extensions {
			if strings.HasSuffix(entry.ID, extension) {
				f.Add(uint8(i), []byte(entry.Source))
			}
		}
	}
	f.Fuzz(func(t *testing.T, language uint8, source []byte) {
		s, err := Load(context.Background(), "f"+extensions[int(language)%len(extensions)], source)
		if err == nil {
			var log *Log
			if log, err = (Match{Rules: Rules{Time: 200}}).Run(context.Background(), s, breeder()); err == nil {
				err = errors.New(log.Species[0].Exterminated)
			}
		} else if _, ok := errors.AsType[redcode.Diagnostics](err); !ok {
			t.Fatalf("a fault without a file: %v", err)
		}
		if strings.Contains(err.Error(), "caused a panic") || strings.Contains(err.Error(), "sandbox process") {
			t.Fatal(err)
		}
	})
}

func TestTheScriptsOfTheManualAndTheExamplePlayFair(t *testing.T) {
	manual, err := os.ReadFile("../../docs/darwin.md")
	if err != nil {
		t.Fatal(err)
	}
	_, sweeper, _ := strings.Cut(string(manual), "```js")
	sweeper, _, _ = strings.Cut(sweeper, "```")
	creeper, err := LoadFile(t.Context(), "../../examples/darwin/creeper.js")
	if err != nil {
		t.Fatal(err)
	}
	for _, score := range run(t, Match{Rules: Rules{Time: 3000}}, load(t, "sweeper.js", sweeper), creeper).Species {
		if score.Exterminated != "" || score.Kills == 0 || score.Births == 0 {
			t.Errorf("got %+v", score)
		}
	}
}
