package jsvm

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/redmars-go/redmars/internal/sandbox"
)

// SetConsole gives the script a console with all the usual methods. Those that show values call show.
func (r *Realm) SetConsole(show func(method string, values []goja.Value)) {
	console := r.NewObject()
	set := func(methods string, f func(method string, values []goja.Value)) {
		for method := range strings.FieldsSeq(methods) {
			console.Set(method, func(call goja.FunctionCall) goja.Value {
				f(method, call.Arguments)
				return goja.Undefined()
			})
		}
	}
	set("log info warn error debug table", show)
	set("trace dir dirxml group groupCollapsed", func(_ string, values []goja.Value) { show("log", values) })
	set("groupEnd clear count countReset time timeLog timeEnd timeStamp profile profileEnd", func(string, []goja.Value) {})
	set("assert", func(_ string, values []goja.Value) {
		if len(values) == 0 || !values[0].ToBoolean() {
			show("error", append([]goja.Value{r.ToValue("Assertion failed")}, values[min(1, len(values)):]...))
		}
	})
	r.Set("console", console)
}

// printLine is the default console.
func (r *Realm) printLine(_ string, values []goja.Value) {
	words, size := make([]string, len(values)), 0
	for i, value := range values {
		if o, ok := value.(*goja.Object); ok && (o.ClassName() == "Object" || o.ClassName() == "Array" || collection(o) != "") {
			r.Try(func() { value = r.call(r.stringify, nil, o, r.unpacker()) })
		}
		words[i] = Bytes(value)
		if size += len(words[i]); size > sandbox.MaxOutput {
			break
		}
	}
	r.must(r.Meter.Print(strings.Join(words, " ")))
}

// ShowJSON is like [Realm.ToJSON], but gives a Map as {"Map": [[key, value]]} and a Set as {"Set": [value]}.
func (r *Realm) ShowJSON(value goja.Value) string { return r.toJSON(value, r.unpacker()) }

// unpacker returns a replacer for JSON.stringify. It unpacks a collection only once, which ends cycles.
func (r *Realm) unpacker() goja.Value {
	const most = 300 // so that even a chain of them stays within sandbox.MaxNesting
	seen := map[*goja.Object]bool{}
	return r.ToValue(func(call goja.FunctionCall) goja.Value {
		o, ok := call.Argument(1).(*goja.Object)
		if !ok {
			return call.Argument(1)
		}
		kind := collection(o)
		if kind == "" {
			return o
		} else if seen[o] || len(seen) == most {
			return r.ToValue("(" + kind + ")")
		}
		seen[o] = true
		var entries []any
		r.ForOf(o, func(entry goja.Value) bool {
			entries = append(entries, entry)
			return len(entries) < sandbox.MaxOutput
		})
		unpacked := r.NewObject()
		unpacked.DefineDataProperty(kind, r.NewArray(entries...), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
		r.must(r.Meter.String(r.weigh(unpacked, true)))
		return unpacked
	})
}

// collection returns "Map", "Set" or "".
func collection(o *goja.Object) string {
	if tag, ok := o.GetSymbol(goja.SymToStringTag).(goja.String); ok && (tag.String() == "Map" || tag.String() == "Set") {
		return tag.String()
	}
	return ""
}
