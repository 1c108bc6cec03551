package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/redmars-go/redmars/bindings"
)

func init() {
	flag.BoolFunc("api", "as the first flag: write the bindings that drive a facade instead; see -api -h", func(string) error {
		if err := generateFacade(os.Args[2:]); err != nil {
			fmt.Fprintln(os.Stderr, "bindgen:", err)
			os.Exit(1)
		}
		os.Exit(0)
		return nil
	})
}

// generateFacade writes the bindings that drive the package; see [bindings.Facade].
func generateFacade(args []string) error {
	flags := flag.NewFlagSet("bindgen -api", flag.ExitOnError)
	name := flags.String("name", "", "the library's `name`, which its files and C functions start with")
	calls := flags.String("calls", "calls", "write the table of functions to this relative `folder` in the same module")
	c := flags.String("c", "", "write the C library's main package and header to this `folder`")
	wasm := flags.String("wasm", "", "write the WebAssembly module's main package to this `folder`")
	python := flags.String("python", "", "write the Python module to this `file`")
	typescript := flags.String("typescript", "", "write the TypeScript module to this `file`")
	remote := flags.String("remote", "", "write the TypeScript module that calls a server or a worker to this `file`")
	flags.Parse(args)
	if *name == "" || flags.NArg() > 0 {
		return errors.New("-api needs -name, and takes nothing but flags")
	}
	facade, err := bindings.ReadFacade(".", *name)
	if err != nil {
		return err
	}
	callsPath := path.Join(facade.Path, filepath.ToSlash(*calls))
	for _, file := range []struct {
		flag, name string
		emit       func() ([]byte, error)
	}{
		{*calls, "calls_gen.go", func() ([]byte, error) { return bindings.Calls(facade, path.Base(callsPath)) }},
		{*c, "main_gen.go", func() ([]byte, error) { return bindings.CLibrary(facade.InProcess(), callsPath) }},
		{*c, *name + ".h", func() ([]byte, error) { return bindings.CLibraryHeader(facade.InProcess()), nil }},
		{*wasm, "main_gen.go", func() ([]byte, error) { return bindings.WasmMain(facade, callsPath) }},
		{*python, "", func() ([]byte, error) { return bindings.PythonClient(facade.InProcess()), nil }},
		{*typescript, "", func() ([]byte, error) { return bindings.TypeScriptClient(facade.InProcess()), nil }},
		{*remote, "", func() ([]byte, error) { return bindings.TypeScriptRemoteClient(facade.OverRemote()), nil }},
	} {
		if file.flag == "" {
			continue
		}
		target := filepath.Join(file.flag, file.name)
		data, err := file.emit()
		if err == nil {
			err = os.MkdirAll(filepath.Dir(target), 0o777)
		}
		if err == nil {
			err = os.WriteFile(target, data, 0o666)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
