package jsvm

import (
	"context"
	"encoding/json"
	"errors"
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
		if !json.Valid([]byte(text)) || len(text) > 1000 {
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
