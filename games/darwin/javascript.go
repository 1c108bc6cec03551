package darwin

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/redmars-go/redmars/internal/sandbox"
	"github.com/redmars-go/redmars/internal/sandbox/jsvm"
)

// A javaScript organism is the body of a strict function, which is called once a turn.
type javaScript struct {
	script *script
	realm  *jsvm.Realm
	body   goja.Callable
}

func newJavaScript(s *script) *javaScript { return &javaScript{script: s, realm: jsvm.New()} }

func (j *javaScript) meter() *sandbox.Meter { return j.realm.Meter }
func (j *javaScript) line() int             { return j.realm.Where(j.script.Filename).Line }

func (j *javaScript) compile() error { return j.compileWith("turn()") }

// compileWith readies the script, with a last statement that returns an expression.
func (j *javaScript) compileWith(result string) error {
	program, err := jsvm.FunctionBody(j.script.Filename, j.script.Text+"\n;return "+result, nil, nil)
	if err != nil {
		return err
	}
	for _, f := range functions() {
		j.realm.Set(f.name, j.native(&f))
	}
	const fractions = 1 << 53
	j.realm.SetRandSource(func() float64 {
		if o := j.script.organism; o == nil {
			j.meter().Stop(errors.New("Math.random() works only during turn(), not at the top level"))
		} else if !o.over {
			return float64(o.game.random(fractions)) / fractions
		}
		return 0
	})
	j.realm.MeterReading()
	if err := j.realm.Seal(); err != nil {
		return j.realm.Fault(err)
	}
	function, err := j.realm.Run(program)
	j.body, _ = goja.AssertFunction(function)
	return j.realm.Fault(err)
}

func (j *javaScript) native(f *function) func(goja.FunctionCall) goja.Value {
	r := j.realm
	small := func(value goja.Value) (int, bool) {
		if !goja.IsNumber(value) {
			return 0, false
		}
		n := value.ToFloat()
		return int(int32(n)), float64(int32(n)) == n
	}
	return func(call goja.FunctionCall) goja.Value {
		args, misuse := arguments(f, call.Arguments, small, jsvm.Export)
		result, ok := j.script.invoke(f, args, misuse)
		switch {
		case !ok:
			r.Interrupt(errTurnOver) // no catch or finally block runs
		case f.result == numberResult:
			return r.ToValue(result)
		case f.result == probeResult:
			found, object := j.script.organism.found, r.NewObject()
			set := func(key string, n int) {
				object.DefineDataProperty(key, r.ToValue(n), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
			}
			set("owner", found.Owner)
			set("bot", found.Bot)
			set("top", found.Top)
			return object
		}
		return goja.Undefined()
	}
}

func (j *javaScript) turn() error {
	_, err := j.body(goja.Undefined())
	if j.script.organism.over {
		j.realm.Resume()
		return nil
	}
	return j.realm.Fault(err)
}

func (j *javaScript) declare() (d declarations, err error) {
	// On its own first, so that no syntax error is found in the text that we add.
	if _, err := jsvm.FunctionBody(j.script.Filename, j.script.Text, nil, nil); err != nil {
		line := strings.TrimSpace(j.script.diagnose(err)[0].Source)
		if fault, ok := errors.AsType[*sandbox.Fault](err); ok && (strings.HasPrefix(line, "import ") || strings.HasPrefix(line, "export ")) {
			fault.Err = fmt.Errorf("%w: an organism is one file, and needs no import or export", fault.Err)
		}
		return d, err
	}
	optional := func(name string) string { return name + `: typeof ` + name + ` === "undefined" ? void 0 : ` + name }
	if err := j.compileWith("{" + optional("NAME") + "," + optional("SIZE") + "," + optional("PROTECTED") +
		`, hasTurn: typeof turn === "function" && turn.length === 0, pauses: typeof turn === "function" && !!turn[globalThis.Symbol.toStringTag]}`); err != nil {
		return d, err
	}
	result, err := j.body(goja.Undefined())
	if err := j.realm.Fault(err); err != nil {
		return d, err
	}
	declared, ok := result.(*goja.Object)
	if !ok {
		return d, errors.New("an organism must not return from its top level")
	}
	// Reading can run a getter, so it is done in a call that goja can unwind.
	read, _ := goja.AssertFunction(j.realm.ToValue(func(goja.FunctionCall) goja.Value {
		if exportJS(declared.Get("pauses")) == true {
			j.realm.Throw(errors.New("turn must be a plain function, neither async nor a generator"))
		}
		d = declarations{exportJS(declared.Get("NAME")), exportJS(declared.Get("SIZE")), exportJS(declared.Get("PROTECTED")), exportJS(declared.Get("hasTurn")) == true}
		if list, ok := declared.Get("PROTECTED").(*goja.Object); ok && list.ClassName() == "Array" {
			elements := make([]any, min(list.Get("length").ToInteger(), MaxSize+1))
			for i := range elements {
				if elements[i] = exportJS(list.Get(strconv.Itoa(i))); elements[i] == nil {
					elements[i] = sandbox.Foreign{What: "undefined"}
				}
			}
			d.protected = elements
		}
		return nil
	}))
	_, err = read(nil)
	return d, j.realm.Fault(err)
}

func exportJS(value goja.Value) any {
	if value == nil || goja.IsUndefined(value) {
		return nil
	}
	return jsvm.Export(value)
}
