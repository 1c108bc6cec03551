package load_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/redmars-go/redmars/gen/load"
	"github.com/redmars-go/redmars/redcode"
)

// isolatedVariable makes the tests run their scripts in child processes.
const isolatedVariable = "REDMARS_TEST_ISOLATED"

func TestMain(m *testing.M) {
	if os.Getenv(isolatedVariable) != "" {
		load.Isolate()
	}
	time.Local = time.FixedZone("elsewhere", 5*3600+1800)
	m.Run()
}

func TestEverythingIsolated(t *testing.T) {
	if os.Getenv(isolatedVariable) != "" {
		check(t, load.Loader{Timeout: time.Minute}, []scriptCase{
			{"a.js", "const all = []; for (;;) all.push(new Float64Array(4e6).fill(1))", "too much memory"},
			{"a.js", "eval('let a = [0]; for (;;) { const b = {}; for (let i = 0; i < 1e5; i++) b[i] = [a]; a = b }')", "too much memory"},
			{"a.js", "String({toString: String.prototype.trim})", "nested too deep"},
			{"a.star", "getattr('x' * 100000, 'replace')('x', 'y' * 100000)", "too much memory"},
			{"a.js", "nop()", "NOP"},
		})
		return
	}
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), isolatedVariable+"=1")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestRunawayScripts(t *testing.T) {
	const memory, deep = "too much memory", "nested"
	check(t, load.Loader{Timeout: time.Minute}, []scriptCase{
		{"a.js", "\nfunction f() { try { f() } finally { f() } }; f()", "a.js:2: the script's calls or values are nested too deep"},
		{"a.js", "const f = () => [1].map(f); f()", deep},
		{"a.js", "function* f(n) { if (n) yield* f(n - 1); yield 1 }; f(20000).next(); dat(0)", deep},
		{"a.js", "\ntry { 'x'.repeat(1e9) } catch {}; nop()", "a.js:2: the script needs too much memory"},
		{"a.js", "''.padEnd(1e9)", memory},
		{"a.js", "let s = 'x'; for (;;) s += s", memory},
		{"a.js", "let s = 'x'; for (;;) s = `${s}${s}`", memory},
		{"a.js", "let s = 'x'; for (;;) s = s.concat(s)", memory},
		{"a.js", "const s = 'x'.repeat(1e5); s.replaceAll('x', s)", memory},
		{"a.js", "new Array(1e9).fill(0)", memory},
		{"a.js", "[...Array(1e9)]", memory},
		{"a.js", "Array(1e9).join('x')", memory},
		{"a.js", "Array.from({length: 1e9})", memory},
		{"a.js", "Math.max.apply(null, {length: 1e9})", memory},
		{"a.js", "new Uint8Array(4e9)", memory},
		{"a.js", "new ArrayBuffer(4e9)", memory},
		{"a.js", "2n ** 10000000000n", memory},
		{"a.js", "1n << 10000000000n", memory},
		{"a.js", "let n = 3n; for (;;) n *= n", memory},
		{"a.js", "let a = ['x'.repeat(1000)]; for (let i = 0; i < 60; i++) a = [a, a]; JSON.stringify(a)", memory},
		{"a.js", "const a = []; a.push(a); a.flat(Infinity)", deep},
		{"a.js", "let a = []; for (let i = 0; i < 5000; i++) a = [a]; String(a)", deep},
		{"a.js", "const e = new Error(); e.name = e; String(e)", deep},
		{"a.js", "JSON.parse('['.repeat(1e7))", deep},
		{"a.js", strings.Repeat("(", 100_000), "nested"},
		{"a.js", "a" + strings.Repeat("+a", 100_000), "nest"},
		{"a.js", "for (;;) console.log('x'.repeat(100))", "printed more than the limit"},
		{"a.js", "for (;;) nop()", "larger than the limit"},
		{"a.js", "('a'.repeat(50) + 'b').replace(/^(?=a)(a+)+$/, ''); nop()", "match timeout"},
		{"a.star", "def f():\n  f()\nf()", "a.star:2: the script's calls or values are nested too deep"},
		{"a.star", "\n[0] * 1000000000", "a.star:2: the script needs too much memory"},
		{"a.star", "x = [[0]]\nx[0] *= 1000000000", memory},
		{"a.star", "1000000000 * 'x'", memory},
		{"a.star", "list(range(1000000000))", memory},
		{"a.star", "x = []\nx += range(1000000000)", memory},
		{"a.star", "max(range(1 << 60))", "for one range"},
		{"a.star", "s = 'x'\nwhile True: s += s", memory},
		{"a.star", "s = 'x'\nwhile True: s = '%s%s' % (s, s)", memory},
		{"a.star", "n = 3\nwhile True: n = n * n", memory},
		{"a.star", "s = 'x' * 100000\ns.replace('x', s)", memory},
		{"a.star", "s = 'x' * 100000\ns.join([s] * 100000)", memory},
		{"a.star", "a = ['x' * 1000]\nfor i in range(60): a = [a, a]\nstr(a)", memory},
		{"a.star", "a = []\nfor i in range(5000): a = [a]\nprint(a)", deep},
		{"a.star", strings.Repeat("(", 100_000), "nest"},
		{"a.star", "1" + strings.Repeat("-1", 100_000), deep},
		{"a.star", "while True: print('x' * 100)", "printed more than the limit"},
		{"a.py", "10 ** 10 ** 10", memory},
		{"a.py", "f'{1:999999999}'", memory},
		{"a.py", strings.Repeat("(", 100_000), deep},
	})
	check(t, load.Loader{Timeout: 50 * time.Millisecond}, []scriptCase{
		{"a.js", "for (;;) try { for (;;); } catch {}", "ran longer than the limit of 50ms"},
		{"a.js", "throw { toString() { for (;;); } }", "ran longer"},
		{"a.js", "const f = () => { Promise.resolve().then(f) }; f()", "ran longer"},
		{"a.js", "/^(?=a)(a+)+$/.test('a'.repeat(50) + 'b')", "ran longer"},
		{"a.star", "while True: pass", "ran longer"},
	})
}

func TestGuardsKeepTheLanguage(t *testing.T) {
	for source, want := range map[string]string{
		"let s = 'a'; for (const t of 'bc') s += t; return s + s":                                                                         "abcabc",
		"const a = [1]; a.push(a); return a.join('-')":                                                                                    "1-",
		"try { const o = {}; o.o = o; JSON.stringify(o) } catch (e) { return e.name }":                                                    "TypeError",
		"return [[1, [2]], 3].flat(Infinity).concat([...new Uint8Array(2).map(() => 7)])":                                                 "[1,2,3,7,7]",
		"return Int32Array.of(1).slice() instanceof Int32Array && new (class extends Uint8Array { x() { return true } })(2).x()":          "true",
		"return 'a1b22'.replace(/\\d+/g, (d) => d.length).split(/(?=b)/)":                                                                 `["a1","b2"]`,
		"return 2n ** 70n * 2n << 1n":                                                                                                     "4722366482869645213696",
		"let n = 0; a: for (let i = 0; i < 3; i++) for (;;) { n++; continue a }; return n":                                                "3",
		"var [x, {y = x + x}] = [1, {}], f = async (z = `${x}${y}`) => z; return f.name + y":                                              "f2",
		"return [typeof fetch, typeof process, typeof setTimeout].join()":                                                                 "undefined,undefined,undefined",
		"return [Date.now(), +new Date, new Date(0).getHours(), new Date(1970, 0, 1, 1) / 1000, new Date().getTimezoneOffset()]":          "[0,0,0,3600,0]",
		"return ['1970-01-01T01:00', 'Jan 1 1970 01:00', '1970-01-01T02:00+01:00', String(new Date(36e5)), '1970-01-01'].map(Date.parse)": "[3600000,3600000,3600000,3600000,0]",
		"return Date()": "Thu Jan 01 1970 00:00:00 GMT+0000 (UTC)",
	} {
		var console bytes.Buffer
		_, err := load.Loader{Console: &console}.Bytes(t.Context(), "a.js", []byte("nop(); console.log((() => {"+source+"})())"))
		if err != nil || console.String() != want+"\n" {
			t.Errorf("%s: got %q, %v; want %s", source, &console, err, want)
		}
	}
	check(t, load.Loader{}, []scriptCase{
		{"a.star", "a = [1]\nb = a\na += (2,)\nfor i in range(1000000000):\n  if i == 7 % 4: break\ndat(len(b), i * 2.0)", "[DAT.F $2, $6]"},
	})
}

func TestRandomIsSeeded(t *testing.T) {
	run := func() *redcode.Warrior {
		w, err := load.Bytes(t.Context(), "a.js", []byte("const r = () => Math.floor(Math.random() * CORESIZE); dat(r(), r())"), redcode.Rules{})
		if err != nil {
			t.Fatal(err)
		}
		return w
	}
	if first, second := run().Code[0], run().Code[0]; first != second || first.A == first.B {
		t.Errorf("got %v, then %v", first, second)
	}
}

func TestSourceMapsAreNotRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "map")
	os.WriteFile(path, []byte("goja fails on this if it reads it"), 0o666)
	comment := "//# sourceMappingURL=file://" + filepath.ToSlash(path)
	check(t, load.Loader{}, []scriptCase{
		{"a.js", "nop()\n" + comment, "NOP"},
		{"a.js", fmt.Sprintf("eval(%q)", "nop()\n"+comment), "NOP"},
		{"a.js", fmt.Sprintf("Function(%q)()", "nop()\n"+comment), "NOP"},
	})
}

func TestContextStopsAScript(t *testing.T) {
	for file, source := range map[string]string{"a.js": "for (;;);", "a.star": "while True: pass"} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		if _, err := load.Bytes(ctx, file, []byte(source), redcode.Rules{}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v", file, err)
		}
		cancel()
	}
}

func FuzzScript(f *testing.F) {
	for _, seed := range []string{"mov.i(imm(1), 'a')", "const P = {a: 1}; for (;;) dat(`${P.a}${P.a}`)", "from math import *\nassert 1 < 2 ** -3 < 4, f'{pi!r:>{3}}' '\\x41'"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, file := range []string{"a.js", "a.star", "a.py"} {
			_, err := load.Loader{Timeout: 20 * time.Millisecond}.Bytes(t.Context(), file, []byte(source))
			if _, ok := errors.AsType[redcode.Diagnostics](err); err != nil && (!ok || strings.Contains(err.Error(), "caused a panic")) {
				t.Errorf("%s: %v", file, err)
			}
		}
	})
}
