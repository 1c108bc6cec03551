package bindings

import (
	"fmt"
	"go/format"
	"strings"
)

const cReserved = "auto bool char class context default delete double enum extern float int long new out register short signed size_t " +
	"static template this union unsigned void volatile while"

// cRuntimeNames are those that every C library exports, after its prefix.
func cRuntimeNames() []string {
	return []string{"free", "release", "context", "call", "call_start", "call_wait", "handle", "text", "json"}
}

// A cParam is a parameter of an exported function. Its types have @ for the library's name.
type cParam struct{ name, cType, goType string }

// cSignature returns a call's parameters, and the Go entries that pass them on by name.
func cSignature(c Call) (params []cParam, entries []string) {
	if c.Cancellable {
		params = append(params, cParam{"context", "@_handle", "C.@_handle"})
	}
	for _, slot := range c.withSelf() {
		name := unreserved(wordsJoined(slot.Name), cReserved)
		cType, value := "@_json", "rawJSON(%s)"
		switch slot.Shape.Kind {
		case Text:
			cType, value = "@_text", "C.GoString(%s)"
		case KindBytes:
			cType, value = "@_text", "rawBytes(%s, %[1]s_size)"
		case Int, Float, Bool, KindObject:
			cType, value = cScalar(slot.Shape), "%s"
		}
		params = append(params, cParam{name, cType, "C." + cType})
		if slot.Shape.Kind == KindBytes {
			params = append(params, cParam{name + "_size", "size_t", "C.size_t"})
		}
		entries = append(entries, fmt.Sprintf("%q: ", slot.Name)+fmt.Sprintf(value, "c_"+name))
	}
	if c.Result == nil {
		return params, entries
	} else if scalar := cScalar(c.Result); scalar != "" {
		return append(params, cParam{"out", scalar + " *", "*C." + scalar}), entries
	}
	return append(params, cParam{"out", "char **", "**C.char"}), entries
}

func cScalar(shape *Shape) string {
	return map[Kind]string{Int: "int64_t", Float: "double", Bool: "bool", KindObject: "@_handle"}[shape.Kind]
}

// CLibraryHeader returns the header of the C library.
func CLibraryHeader(f *Facade) []byte {
	var out strings.Builder
	named := strings.NewReplacer("@@", strings.ToUpper(f.Name), "@", f.Name).Replace
	fmt.Fprintf(&out, "/* %s */\n\n%s", Header, named(cHeaderStart))
	for _, record := range f.Records {
		text := record.Doc + "\nAs JSON:"
		for _, field := range record.Fields {
			text += strings.TrimRight(fmt.Sprintf("\n  %s: %s  %s", field.Name, jsType(field.Shape, false), strings.ReplaceAll(field.Doc, "\n", " ")), " ")
		}
		out.WriteString("\n" + starComment("", text))
	}
	for _, c := range f.AllCalls() {
		doc := f.Name + "_" + c.ID() + " " + c.Doc
		for _, slot := range append(c.withSelf(), Slot{Name: "out", Shape: c.Result}) {
			if slot.Shape != nil && (slot.Shape.Name != "" || slot.Shape.Elem != nil) {
				doc += fmt.Sprintf("\n  %s: %s", wordsJoined(slot.Name), jsType(slot.Shape, false))
			}
		}
		params, _ := cSignature(c)
		list := []string{"void"}
		for i, p := range params {
			list = append(list[:i], strings.Replace(named(p.cType)+" "+p.name, "* ", "*", 1))
		}
		fmt.Fprintf(&out, "\n%schar *%s_%s(%s);\n", starComment("", doc), f.Name, c.ID(), strings.Join(list, ", "))
	}
	out.WriteString("\n#ifdef __cplusplus\n}\n#endif\n#endif\n")
	return []byte(out.String())
}

// CLibrary returns the main package of the C library, given the import path of
// the package from [Calls]. It includes the header, so the compiler holds the two together.
func CLibrary(f *Facade, callsPath string) ([]byte, error) {
	named := strings.NewReplacer("@", f.Name).Replace
	var out strings.Builder
	fmt.Fprintf(&out, named(cLibraryStart), Header, callsPath, wirePath)
	for _, c := range f.AllCalls() {
		params, entries := cSignature(c)
		var list []string
		for _, p := range params {
			list = append(list, "c_"+p.name+" "+named(p.goType))
		}
		context, store := "0", "nil"
		if c.Cancellable {
			context = "c_context"
		}
		if c.Result != nil {
			storer := map[Kind]string{Text: "storeText", Int: "storeScalar", Float: "storeScalar", Bool: "storeScalar", KindObject: "storeScalar"}[c.Result.Kind]
			if store = storer + "(c_out)"; storer == "" {
				store = "storeJSON(c_out)"
			}
		}
		fmt.Fprintf(&out, "\n//export %s_%s\nfunc %[1]s_%[2]s(%s) *C.char {\nreturn invoke(%s, %[2]q, map[string]any{%[5]s}, %[6]s)\n}\n",
			f.Name, c.ID(), strings.Join(list, ", "), context, strings.Join(entries, ", "), store)
	}
	return format.Source([]byte(out.String()))
}

const cHeaderStart = `/*
 * The C interface of @. Any thread may call any function.
 *
 * A function returns NULL and stores its result in *out, or returns an error:
 * a JSON object with a "kind", a "message" and, for a faulty source, "diagnostics".
 * Pass every string that you get to @_free, and every handle to @_release.
 */
#ifndef @@_LIBRARY_H
#define @@_LIBRARY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** An object that stays in the library. In JSON it is this number. */
typedef int64_t @_handle;
/** UTF-8 that ends with a zero or, where a size follows, any bytes. */
typedef const char *@_text;
/** A list or a record as JSON. Options may be NULL, and an empty list may come back as null. */
typedef const char *@_json;

/** Frees a string from the library. */
void @_free(char *text);
/** Gives up a handle, and cancels it if it is a context or a started call. */
void @_release(@_handle handle);
/** Returns a context. Release it, from any thread, to cancel the calls that were given it. Calls also take 0. */
@_handle @_context(void);

/** Calls a function by its name less the prefix, on an object of its arguments. Returns {"result": ...} or {"error": ...}. */
char *@_call(@_text name, @_json arguments);
/** Begins such a call in the background. */
@_handle @_call_start(@_text name, @_json arguments);
/** Returns the reply to a started call, or NULL if the time passes first. */
char *@_call_wait(@_handle call, int64_t milliseconds);
`

const cLibraryStart = `// %s

//go:build cgo

// This command is the C library of @. Build it with -buildmode=c-shared.
package main

// #include <stdlib.h>
// #include "@.h"
import "C"

import (
	"context"
	"encoding/json"
	"reflect"
	"sync"
	"time"
	"unsafe"

	calls %q
	%q
)

func main() {}

var session = sync.OnceValue(func() *wire.Session { return wire.NewSession(calls.All()) })

// invoke makes a call, and returns its error for C.
func invoke(handle C.@_handle, name string, arguments map[string]any, store func(result any) error) *C.char {
	var result any
	data, err := json.Marshal(arguments)
	if err == nil {
		result, err = session().Invoke(session().Context(wire.Handle(handle)), name, data)
	}
	if err == nil && store != nil {
		err = store(result)
	}
	if err != nil {
		return C.CString(string(wire.Describe(err)))
	}
	return nil
}

func rawJSON(text C.@_json) json.RawMessage {
	if text == nil {
		return nil
	}
	return json.RawMessage(C.GoString(text))
}

func rawBytes(data C.@_text, size C.size_t) []byte {
	if size == 0 {
		return []byte{}
	}
	return unsafe.Slice((*byte)(unsafe.Pointer(data)), size)
}

func set[T any](out *T, value func() T) error {
	if out == nil {
		return &wire.Failure{Kind: "type", Message: "out is NULL"}
	}
	*out = value()
	return nil
}

func storeScalar[T any](out *T) func(any) error {
	return func(result any) error {
		return set(out, func() T { return reflect.ValueOf(result).Convert(reflect.TypeFor[T]()).Interface().(T) })
	}
}

func storeText(out **C.char) func(any) error {
	return func(result any) (err error) {
		text := []byte(reflect.ValueOf(result).String())
		if marshaler, ok := result.(interface{ MarshalText() ([]byte, error) }); ok {
			text, err = marshaler.MarshalText()
		}
		if err == nil {
			err = set(out, func() *C.char { return C.CString(string(text)) })
		}
		return err
	}
}

func storeJSON(out **C.char) func(any) error {
	return func(result any) error {
		data, err := json.Marshal(result)
		if err == nil {
			err = set(out, func() *C.char { return C.CString(string(data)) })
		}
		return err
	}
}

//export @_free
func @_free(text *C.char) { C.free(unsafe.Pointer(text)) }

//export @_release
func @_release(handle C.@_handle) { session().Release(wire.Handle(handle)) }

//export @_context
func @_context() C.@_handle { return C.@_handle(session().NewContext()) }

//export @_call
func @_call(name C.@_text, arguments C.@_json) *C.char {
	return C.CString(string(session().Call(context.Background(), C.GoString(name), rawJSON(arguments))))
}

//export @_call_start
func @_call_start(name C.@_text, arguments C.@_json) C.@_handle {
	return C.@_handle(session().Start(C.GoString(name), rawJSON(arguments)))
}

//export @_call_wait
func @_call_wait(call C.@_handle, milliseconds C.int64_t) *C.char {
	if reply := session().Wait(wire.Handle(call), time.Duration(milliseconds)*time.Millisecond); reply != nil {
		return C.CString(string(reply))
	}
	return nil
}
`
