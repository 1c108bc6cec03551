package bindings

import (
	"cmp"
	"fmt"
	"strings"
)

const jsReservedWords = "arguments await catch class debugger delete do enum eval export extends finally function in instanceof let new " +
	"null static super this throw try typeof void while with yield"

// TypeScriptClient returns a TypeScript module that drives the WebAssembly module. It needs runtime.ts and values.ts beside it.
func TypeScriptClient(f *Facade) []byte {
	var out strings.Builder
	fmt.Fprintf(&out, "// %s\n\nimport * as runtime from \"./runtime.js\";\n\n", Header)
	fmt.Fprintf(&out, "export { RedmarsError } from \"./runtime.js\";\nexport type %s = runtime.%[1]s;\n\nconst $library = new runtime.Library();\n\n", diagnosticRecord)
	out.WriteString("/** Loads the WebAssembly module: by default the one beside this file. Await it before any other call. */\n")
	fmt.Fprintf(&out, "export function init(wasm?: runtime.WasmSource): Promise<void> {\n"+
		"  return $library.load(wasm ?? new URL(\"./%s.wasm\", import.meta.url));\n}\n", f.Name)
	for _, record := range f.Records {
		jsRecord(&out, record)
	}
	jsReaders(&out, f.Records)
	for _, object := range f.Objects {
		// A hidden member keeps TypeScript from taking one class of handle for another.
		fmt.Fprintf(&out, "\n%sexport class %s extends runtime.Handle {\n  protected declare readonly is%[2]s: true;\n", starComment("", object.Doc), object.Name)
		for _, method := range object.Methods {
			jsCall(&out, "  ", method)
		}
		out.WriteString("}\n")
	}
	for _, c := range f.Calls {
		jsCall(&out, "", c)
	}
	return []byte(out.String())
}

// TypeScriptRemoteClient returns a TypeScript module whose calls go to a server or a worker, and keep
// nothing there: an object is the call that makes it. It needs a module transport.ts beside it.
func TypeScriptRemoteClient(f *Facade) []byte {
	var out strings.Builder
	fmt.Fprintf(&out, "// %s\n\nimport * as runtime from \"./transport.js\";\n\nexport type %s = runtime.%[2]s;\n", Header, diagnosticRecord)
	for _, record := range f.Records {
		jsRecord(&out, record)
	}
	jsReaders(&out, f.Records)
	for _, object := range f.Objects {
		fmt.Fprintf(&out, "\n%sexport type %s = runtime.Recipe<%[2]q>;\n", starComment("", object.Doc), object.Name)
	}
	for _, c := range f.Calls {
		name, result := jsIdentifier(c.GoName), jsType(c.Result, false)
		params, arguments := jsParams(c)
		start, body := "function", fmt.Sprintf("return { call: %q, arguments: %s }", c.ID(), arguments)
		if !c.makesObject() {
			start, result, params = "async function", "Promise<"+result+">", append(params, "signal?: AbortSignal")
			if body = fmt.Sprintf("await runtime.call(%q, %s, signal)", c.ID(), arguments); c.Result != nil {
				body = "return " + jsRead(c.Result, "("+body+")")
			}
		}
		fmt.Fprintf(&out, "\n%sexport %s %s(%s): %s {\n  %s;\n}\n", starComment("", name+" "+c.Doc), start, name, strings.Join(params, ", "), result, body)
	}
	return []byte(out.String())
}

// jsIdentifier turns SetCell into setCell, and PSpace into pspace.
func jsIdentifier(name string) string {
	words := strings.Split(wordsJoined(name), "_")
	for i, word := range words {
		if i > 0 && word != "" {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return unreserved(strings.Join(words, ""), jsReservedWords)
}

func jsType(shape *Shape, argument bool) string {
	switch {
	case shape == nil:
		return "void"
	case shape.Kind == KindList && argument:
		return "ReadonlyArray<" + jsType(shape.Elem, true) + ">"
	case shape.Kind == KindList && shape.Elem.Kind == KindOptional:
		return "(" + jsType(shape.Elem, false) + ")[]"
	case shape.Kind == KindList:
		return jsType(shape.Elem, false) + "[]"
	case shape.Kind == KindMap:
		return "Record<string, " + jsType(shape.Elem, argument) + ">"
	case shape.Kind == KindOptional:
		return jsType(shape.Elem, argument) + " | null"
	case shape.Kind == KindRecord && argument:
		return "Partial<" + shape.Name + ">"
	}
	return cmp.Or(shape.Name, map[Kind]string{Text: "string", Int: "number", Float: "number", Bool: "boolean",
		KindBytes: "string | Uint8Array", KindAny: "unknown"}[shape.Kind])
}

// jsRead returns an expression that turns parsed JSON into a value of the shape, with what Go left out filled in.
func jsRead(shape *Shape, value string) string {
	switch {
	case shape.Kind == KindObject:
		return fmt.Sprintf("new %s($library, %s)", shape.Name, value)
	case shape.Kind == KindRecord && shape.Name != diagnosticRecord:
		return fmt.Sprintf("$read.%s(%s ?? {})", shape.Name, value)
	case shape.Kind == KindOptional:
		return fmt.Sprintf("runtime.optional(%s, (item) => %s)", value, jsRead(shape.Elem, "item"))
	case shape.Kind == KindList && jsRead(shape.Elem, "item") == "item":
		return value + " ?? []"
	case shape.Kind == KindList:
		return fmt.Sprintf("runtime.list(%s, (item) => %s)", value, jsRead(shape.Elem, "item"))
	case shape.Kind == KindMap:
		return fmt.Sprintf("runtime.map(%s, (item) => %s)", value, jsRead(shape.Elem, "item"))
	}
	return value
}

func jsRecord(out *strings.Builder, record *Record) {
	fmt.Fprintf(out, "\n%sexport interface %s {\n", starComment("", record.Doc), record.Name)
	for _, field := range record.Fields {
		mark := map[bool]string{false: "?"}[record.Value]
		fmt.Fprintf(out, "%s  %s%s: %s;\n", starComment("  ", field.Doc), field.Name, mark, jsType(field.Shape, !record.Value))
	}
	out.WriteString("}\n")
}

// jsReaders writes the object that holds each record's reader.
func jsReaders(out *strings.Builder, records []*Record) {
	out.WriteString("\nconst $read = {\n")
	for _, record := range records {
		if !record.Value {
			continue
		}
		fmt.Fprintf(out, "  %s: (data: runtime.Json): %[1]s => ({\n", record.Name)
		for _, field := range record.Fields {
			zero := map[Kind]string{Text: ` ?? ""`, Int: " ?? 0", Float: " ?? 0", Bool: " ?? false"}[field.Shape.Kind]
			fmt.Fprintf(out, "    %s: %s%s,\n", field.Name, jsRead(field.Shape, "data."+field.Name), zero)
		}
		out.WriteString("  }),\n")
	}
	out.WriteString("};\n")
}

// jsParams returns a call's parameters, and the object that passes them on.
func jsParams(c Call) (params []string, arguments string) {
	var entries []string
	if c.Receiver != "" {
		entries = []string{"self: this"}
	}
	for i, slot := range c.Params {
		value := jsIdentifier(slot.Name)
		if i < len(c.required()) {
			params = append(params, value+": "+jsType(slot.Shape, true))
		} else if c.Options.Value {
			params = append(params, value+": "+jsType(slot.Shape, true)+" = {}")
		} else {
			params = append(params, value+": "+slot.Shape.Name+" = {}")
		}
		if slot.Shape.Kind == KindBytes {
			value = "runtime.encode(" + value + ")"
		}
		if value != slot.Name {
			value = slot.Name + ": " + value
		}
		entries = append(entries, value)
	}
	return params, "{ " + strings.Join(entries, ", ") + " }"
}

func jsCall(out *strings.Builder, indent string, c Call) {
	if c.Native {
		return
	}
	start, name := "export function ", jsIdentifier(c.GoName)
	if c.Receiver != "" {
		start = map[bool]string{true: "get "}[c.Property]
	}
	params, arguments := jsParams(c)
	call := fmt.Sprintf("$library.call(%q, %s)", c.ID(), arguments)
	if c.Result != nil {
		call = "return " + jsRead(c.Result, call)
	}
	fmt.Fprintf(out, "\n%s%s%s%s(%s): %s {\n%[2]s  %[7]s;\n%[2]s}\n", starComment(indent, name+" "+c.Doc), indent, start, name,
		strings.Join(params, ", "), jsType(c.Result, false), call)
}
