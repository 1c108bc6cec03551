package jsvm

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"

	"github.com/redmars-go/redmars/internal/sandbox"
)

// An interrupt cannot stop a built-in function, so those that can be asked for
// a huge result or an endless recursion have their arguments checked first.
func (r *Realm) guardBuiltins() {
	global := func(name string) *goja.Object { return r.Get(name).(*goja.Object) }
	prototype := func(name string) *goja.Object { return global(name).Get("prototype").(*goja.Object) }
	type call = goja.FunctionCall

	r.guard(prototype("String"), "repeat", func(c call) error { return r.Meter.String(length(c.This) * number(c.Argument(0))) })
	r.guard(prototype("String"), "padStart padEnd", func(c call) error { return r.Meter.String(number(c.Argument(0))) })
	r.guard(prototype("String"), "concat replace", nil)
	r.guard(prototype("String"), "split", func(c call) error { return r.Meter.Elements(length(c.This)) })
	r.guard(prototype("String"), "replaceAll", func(c call) error {
		matches := length(c.This)
		if pattern, ok := c.Argument(0).(goja.String); ok {
			matches = float64(strings.Count(c.This.String(), pattern.String()))
		}
		return r.Meter.String(matches * length(c.Argument(1)))
	})

	// An array's length costs nothing until one of these visits every index.
	r.guard(prototype("Array"), "concat copyWithin entries every fill filter find findIndex findLast findLastIndex flatMap forEach "+
		"includes indexOf keys lastIndexOf map reduce reduceRight reverse slice some sort toLocaleString toReversed toSorted toSpliced with",
		func(c call) error { return r.refuseLong(c.This) })
	r.guard(prototype("Array"), "join", func(c call) error {
		if err := r.refuseLong(c.This); err != nil {
			return err
		}
		return r.Meter.String(length(c.This)*length(c.Argument(0)) + r.weigh(c.This, false))
	})
	r.guard(prototype("Array"), "flat", func(c call) error { return r.Meter.Elements(r.weighFlat(c.This, max(number(c.Argument(0)), 1), 0)) })
	r.guard(global("Array"), "from", func(c call) error { return r.refuseLong(c.Argument(0)) })
	r.guard(prototype("Function"), "apply", func(c call) error { return r.refuseLong(c.Argument(1)) })
	r.guard(prototype("Error"), "toString", nil)
	r.guard(global("JSON"), "stringify", func(c call) error { return r.Meter.String(r.weigh(c.Argument(0), true)) })
	r.guard(global("JSON"), "parse", func(c call) error { return r.refuseNesting(JSONDepth(c.Argument(0).String())) })
	r.guardIterator(prototype("Array"))
	generators, _ := r.RunProgram(generatorPrototype())
	r.guard(generators.(*goja.Object), "next return throw", nil) // goja's own limit misses a generator that recurses
	limitMatches()

	for name := range strings.FieldsSeq("ArrayBuffer Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array " +
		"Uint32Array Float32Array Float64Array BigInt64Array BigUint64Array") {
		r.lazily(name, r.guardConstructor)
	}
}

// generatorPrototype evaluates to an object that no global names.
var generatorPrototype = sync.OnceValue(func() *goja.Program {
	return goja.MustCompile("", "Object.getPrototypeOf(function* () {}).prototype", true)
})

// guard wraps methods: check sees the arguments, and the result's size is charged.
func (r *Realm) guard(owner *goja.Object, names string, check func(goja.FunctionCall) error) {
	for name := range strings.FieldsSeq(names) {
		owner.Set(name, r.guarded(name, owner.Get(name), check))
	}
}

func (r *Realm) guarded(name string, original goja.Value, check func(goja.FunctionCall) error) goja.Value {
	native := original.Export().(func(goja.FunctionCall) goja.Value)
	return r.function(name, func(call goja.FunctionCall) goja.Value {
		// goja's own limit does not see built-ins that call one another.
		r.nesting++
		defer func() { r.nesting-- }()
		if r.nesting > sandbox.MaxDepth {
			r.must(r.Meter.Stop(sandbox.ErrDepth))
		}
		if check != nil {
			r.must(check(call))
		}
		result := native(call)
		r.admit(result)
		return result
	})
}

// guardIterator covers spreading, as in [...Array(1e9)].
func (r *Realm) guardIterator(arrays *goja.Object) {
	values := r.guarded("values", arrays.Get("values"), func(c goja.FunctionCall) error { return r.refuseLong(c.This) })
	arrays.Set("values", values)
	arrays.SetSymbol(goja.SymIterator, values)
}

// matchTime bounds one match by regexp2, the backtracking engine behind goja, which then throws.
const matchTime = time.Second

// limitMatches sets the only limit that regexp2 offers through goja, a process-wide one.
var limitMatches = sync.OnceFunc(func() { regexp2.DefaultMatchTimeout = min(regexp2.DefaultMatchTimeout, matchTime) })

func (r *Realm) guardConstructor(original *goja.Object) goja.Value {
	construct, _ := goja.AssertConstructor(original)
	guarded := r.ToValue(func(call goja.ConstructorCall) *goja.Object {
		r.must(r.Meter.Elements(max(number(call.Argument(0)), length(call.Argument(0)))))
		result, err := construct(call.NewTarget, call.Arguments...)
		r.must(err)
		return result
	}).(*goja.Object)
	prototype := original.Get("prototype").(*goja.Object)
	prototype.Set("constructor", guarded)
	guarded.DefineDataProperty("prototype", prototype, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
	guarded.DefineDataProperty("name", original.Get("name"), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	guarded.SetPrototype(original) // for its static members
	return guarded
}

// lazily replaces a global when a script first reads it, since few do and each costs time to build.
func (r *Realm) lazily(name string, replace func(original *goja.Object) goja.Value) {
	global, original := r.GlobalObject(), r.Get(name).(*goja.Object)
	set := func(value goja.Value) goja.Value {
		global.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
		return value
	}
	replacement := sync.OnceValue(func() goja.Value { return replace(original) })
	global.DefineAccessorProperty(name,
		r.ToValue(func(goja.FunctionCall) goja.Value { return set(replacement()) }),
		r.ToValue(func(call goja.FunctionCall) goja.Value { return set(call.Argument(0)) }),
		goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// admit charges for a value that was just built.
func (r *Realm) admit(value goja.Value) {
	switch v := value.(type) {
	case goja.String:
		r.must(r.Meter.String(float64(v.Length())))
	case *goja.Object:
		if v.ClassName() == "Array" {
			r.must(r.Meter.Elements(length(v)))
		}
	default:
		if goja.IsBigInt(v) {
			r.must(r.Meter.Bits(float64(v.Export().(*big.Int).BitLen())))
		}
	}
}

func (r *Realm) refuseLong(list goja.Value) error {
	n := length(list)
	if n > sandbox.MaxElements {
		return r.Meter.Elements(n)
	}
	return r.Meter.Visit(n)
}

// MeterReading makes the meter thorough, and shows it the other built-ins whose work grows with a value.
func (r *Realm) MeterReading() {
	r.Meter.Thorough = true
	global := func(name string) *goja.Object { return r.Get(name).(*goja.Object) }
	prototype := func(name string) *goja.Object { return global(name).Get("prototype").(*goja.Object) }
	visitThis := func(c goja.FunctionCall) error { return r.Meter.Visit(length(c.This)) }
	r.guard(prototype("Array"), "shift splice unshift", visitThis)
	r.guard(prototype("String"), "includes indexOf lastIndexOf localeCompare match matchAll normalize search toLocaleLowerCase toLocaleUpperCase "+
		"toLowerCase toUpperCase trim trimEnd trimLeft trimRight trimStart", visitThis)
	visitArgument := func(c goja.FunctionCall) error { return r.Meter.Visit(length(c.Argument(0))) }
	r.guard(r.GlobalObject(), "decodeURI decodeURIComponent encodeURI encodeURIComponent escape parseFloat parseInt unescape", visitArgument)
	r.guard(global("JSON"), "parse", visitArgument)
	r.guard(prototype("RegExp"), "exec test", visitArgument)
	r.guard(prototype("Uint8Array").Prototype(), "copyWithin fill includes indexOf join lastIndexOf reverse set slice sort toReversed toSorted with", visitThis)
	r.guard(global("Object"), "entries getOwnPropertyNames keys values", nil)
}

func (r *Realm) refuseNesting(depth int) error {
	if depth > sandbox.MaxNesting {
		return r.Meter.Stop(fmt.Errorf("%w: the limit is %d levels", sandbox.ErrDepth, sandbox.MaxNesting))
	}
	return r.Meter.Err()
}

// weigh returns a lower bound on the length of a value as text, giving up once that is too long.
func (r *Realm) weigh(value goja.Value, objects bool) float64 {
	var total float64
	var path map[*goja.Object]bool
	var visit func(goja.Value)
	visit = func(value goja.Value) {
		o, isObject := value.(*goja.Object)
		if total++; !isObject {
			total += length(value)
			return
		} else if path[o] || !objects && o.ClassName() != "Array" {
			return // the built-in deals with a cycle
		} else if path == nil {
			path = map[*goja.Object]bool{}
		}
		r.must(r.refuseNesting(len(path)))
		path[o] = true
		defer delete(path, o)
		if o.ClassName() == "Array" {
			r.must(r.refuseLong(o))
			for i, n := 0, int(length(o)); i < n && total <= sandbox.MaxString; i++ {
				visit(o.Get(strconv.Itoa(i)))
			}
		} else if o.Get("toJSON") == nil {
			for _, key := range o.Keys() {
				if total <= sandbox.MaxString {
					visit(o.Get(key))
				}
			}
		}
	}
	visit(value)
	return total
}

// weighFlat counts what flattening visits, giving up once that is too much.
func (r *Realm) weighFlat(value goja.Value, levels float64, depth int) float64 {
	o, ok := value.(*goja.Object)
	if !ok || o.ClassName() != "Array" || float64(depth) > levels {
		return 1
	}
	r.must(r.refuseNesting(depth))
	total := 1.0
	for i, n := 0, length(o); float64(i) < n && total <= sandbox.MaxElements; i++ {
		total += r.weighFlat(o.Get(strconv.Itoa(i)), levels, depth+1)
	}
	return total
}

// JSONDepth returns how deep the containers in JSON text are nested.
func JSONDepth(text string) (deepest int) {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && (c == '[' || c == '{'):
			depth++
			deepest = max(deepest, depth)
		case !quoted && (c == ']' || c == '}'):
			depth--
		}
	}
	return deepest
}

// length returns the length of a string or of something like an array, else 0.
func length(value goja.Value) float64 {
	switch v := value.(type) {
	case goja.String:
		return float64(v.Length())
	case *goja.Object:
		return number(v.Get("length"))
	}
	return 0
}

// number returns a number or a numeric string, else 0. It runs no script code.
func number(value goja.Value) float64 {
	if value == nil || !goja.IsNumber(value) && !goja.IsString(value) || math.IsNaN(value.ToFloat()) {
		return 0
	}
	return value.ToFloat()
}
