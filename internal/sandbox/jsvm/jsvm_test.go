package jsvm

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/dop251/goja"

	"github.com/redmars-go/redmars/internal/sandbox"
)

func run(source string) (result goja.Value, err error) {
	r := New()
	r.MeterEval()
	err = r.Meter.Run(context.Background(), sandbox.Limits{Steps: 1000, Time: time.Minute}, nil, func() error {
		program, err := Script("a.js", source)
		if err == nil {
			result, err = r.Run(program)
		}
		return r.Fault(err)
	})
	return result, err
}

func TestOptionalCallsWithSpreadArguments(t *testing.T) {
	got, err := run(`let none, log = []; async function later() { none?.f(await 1); log?.push(...await [5]) } later()
		function f() { return [1, none?.(...arguments), this.no?.(...[1]).x, none?.f(...[2]), this?.add(...arguments), 2] }
		f.call({n: 10, add(a, b) { return this.n + a + b }}, 3, 4).join()`)
	if err != nil || got.String() != "1,,,,17,2" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestMeterEval(t *testing.T) {
	for _, source := range []string{"eval('for(;;);')", "try { Function('for(;;);')() } catch {}", "(() => {}).constructor('for(;;);')()",
		"(function*(){}).constructor('for(;;);')().next()", "(async () => {}).constructor('for(;;);')()",
		"Object.getPrototypeOf((async () => {}).constructor)('for(;;);')()"} {
		if _, err := run(source); err == nil || errors.Is(err, sandbox.ErrTime) {
			t.Errorf("%s: %v", source, err)
		}
	}
	for source, want := range map[string]string{
		"eval('let a = 1; a') + eval('let a = 2; a')":       "3",
		"eval('var v = 4'); v":                              "4",
		"new Function('a', 'b', 'return a * b')(2, 3)":      "6",
		"Function('return this')() === globalThis":          "true",
		"(() => {}) instanceof Function":                    "true",
		"(async () => {}).constructor.name":                 "AsyncFunction",
		"try { eval('(') } catch (error) { error.name }":    "SyntaxError",
		"try { eval('throw 7') } catch (thrown) { thrown }": "7",
	} {
		if got, err := run(source); err != nil || got.String() != want {
			t.Errorf("%s: got %v, %v", source, got, err)
		}
	}
}

func FuzzFromJSON(f *testing.F) {
	for _, seed := range []string{`1`, ` -0.5e3 `, `"a\"\\\u00e9🂡"`, `{"b":[1,[],{}],"a":null,"__proto__":{"x":true},"b":false}`, `[1e999 , "" ]`, `{"1":1,"0":0}`} {
		f.Add(seed)
	}
	r := New()
	parse := r.Get("JSON").(*goja.Object).Get("parse")
	f.Fuzz(func(t *testing.T, text string) {
		if !json.Valid([]byte(text)) || len(text) > 1000 || strings.Contains(strings.ToLower(text), `\ud`) { // goja's own loses lone surrogates
			t.Skip()
		}
		err := r.Meter.Run(t.Context(), sandbox.Limits{Time: time.Minute}, nil, func() error {
			if got, want := r.ToJSON(r.FromJSON(text)), r.ToJSON(r.call(parse, nil, r.ToValue(text))); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	})
}

func TestPowersAndMath(t *testing.T) {
	for source, want := range map[string]string{
		"[2 ** 10, 10 ** 308, Math.pow(10, -300), Math.log10(1e15), Math.exp(1) === Math.E, Math.cbrt(27), Math.hypot(3, 4, 12)]":   "1024,1e+308,1e-300,15,true,3,13",
		"[1 ** NaN, (-1) ** Infinity, NaN ** 0, (-0) ** -1, (-8) ** (1 / 3), Math.hypot(), Math.hypot(NaN, -Infinity), Math.sin()]": "NaN,NaN,1,-Infinity,NaN,0,Infinity,NaN",
		"['10' ** {valueOf: () => 308}, 2 ** 3 ** 2, 2n ** 64n, Object(2n) ** 2n, Math.pow.length, Object.keys(Math).length]":       "1e+308,512,18446744073709551616,4,2,0",
		"try { 2n ** 2 } catch (error) { error.name }":                                                        "TypeError",
		"let x = 10, i = 0, a = [10, 2], o = {p: 10}; [x **= 308, a[i++] **= 308, o.p **= 308, x, a, o.p, i]": "1e+308,1e+308,1e+308,1e+308,1e+308,2,1e+308,1",
		"let a = [2, 3], b = [1]; a[b[0] **= 5] **= a[0] **= 2; a":                                            "4,81",
		"class A { get s() { return 3 } set s(v) { this.t = v } }; new class extends A { #p = 10; f() { super.s **= 2; super['s'] **= 3; return [this.#p **= 308, this.t] } }().f()": "1e+308,27",
		"let o = {p: 2}, g = (function* () { o.p **= yield })(); g.next(); [3][0] **= 2; g.next(5); o.p":                                                                             "32",
	} {
		if got, err := run("String(eval(" + strconv.Quote(source) + "))"); err != nil || got.String() != want {
			t.Errorf("%s: got %v, %v", source, got, err)
		}
	}
}
