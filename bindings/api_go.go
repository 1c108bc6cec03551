package bindings

import (
	"fmt"
	"go/format"
	"strings"
)

const wirePath = "github.com/redmars-go/redmars/bindings/api/wire"

// Calls returns a Go file of the given package, which lists the facade's functions for package wire.
func Calls(f *Facade, pkg string) ([]byte, error) {
	var tables [2]strings.Builder
	for _, c := range f.AllCalls() {
		callee := f.Package + "." + c.GoName
		if c.Receiver != "" {
			callee = fmt.Sprintf("(*%s.%s).%s", f.Package, c.Receiver, c.GoName)
		}
		names := []string{}
		for _, param := range c.withSelf() {
			names = append(names, param.Name)
		}
		if c.Native {
			fmt.Fprintf(&tables[1], "functions[%q] = wire.Function{Func: %s, Params: %#v}\n", c.ID(), callee, names)
		} else {
			fmt.Fprintf(&tables[0], "%q: {Func: %s, Params: %#v},\n", c.ID(), callee, names)
		}
	}
	var routes strings.Builder
	for _, c := range f.OverRemote().Calls {
		fmt.Fprintf(&routes, "%q: functions[%[1]q],\n", c.ID())
	}
	return format.Source(fmt.Appendf(nil, `// %s

// Package %s lists the functions of package %s, for a [wire.Session].
package %[2]s

import (
	%[4]q
	%[5]q
)

// Portable returns the functions that use no files or processes.
func Portable() map[string]wire.Function {
	return map[string]wire.Function{
%[6]s}
}

// All returns every function.
func All() map[string]wire.Function {
	functions := Portable()
%[7]sreturn functions
}

// Remote returns the functions that the remote client calls.
func Remote() map[string]wire.Function {
	functions := Portable()
	return map[string]wire.Function{
%[8]s}
}
`, Header, pkg, f.Package, f.Path, wirePath, &tables[0], &tables[1], &routes))
}

// WasmMain returns the main package of the js/wasm module, given the import path of the package from [Calls].
func WasmMain(f *Facade, callsPath string) ([]byte, error) {
	return format.Source(fmt.Appendf(nil, `// %s

//go:build js && wasm

// This command is the WebAssembly module of %s. It hands its two functions
// to the global function that its first argument names.
package main

import (
	"context"
	"os"
	"syscall/js"

	calls %q
	%q
)

func main() {
	session := wire.NewSession(calls.Portable())
	call := js.FuncOf(func(_ js.Value, args []js.Value) any {
		return string(session.Call(context.Background(), args[0].String(), []byte(args[1].String())))
	})
	release := js.FuncOf(func(_ js.Value, args []js.Value) any {
		session.Release(wire.Handle(args[0].Float()))
		return nil
	})
	js.Global().Call(os.Args[1], call, release)
	select {}
}
`, Header, f.Name, callsPath, wirePath))
}
