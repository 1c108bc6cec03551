// Command bindgen writes the bindings of a Go package, by default that in the current folder.
// Each output has a flag that names its file; see package bindings.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/redmars-go/redmars/bindings"
)

// An output is one kind of file that can be written.
type output struct {
	path *string
	emit func(api *bindings.API, path string) ([]byte, error)
}

func main() {
	receiver := flag.String("type", "", "the struct `type` whose fields and methods belong to the API")
	dir := flag.String("dir", ".", "the `folder` of the Go package")
	var standalone bindings.Standalone
	flag.Func("standalone", "read from this JSON `file` how CPython and C++ scripts print a warrior with no host", func(path string) error {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return json.Unmarshal(data, &standalone)
	})
	outputs := []output{
		{flag.String("glue", "", "write the Go glue for goja and Starlark to this `file`, in a package named after its folder"),
			func(api *bindings.API, path string) ([]byte, error) {
				return bindings.Glue(api, filepath.Base(filepath.Dir(path)))
			}},
		{flag.String("dts", "", "write TypeScript declarations for scripts to this `file`"),
			func(api *bindings.API, _ string) ([]byte, error) { return bindings.ScriptTypeScript(api) }},
		{flag.String("py", "", "write the CPython module for scripts to this `file`"),
			func(api *bindings.API, _ string) ([]byte, error) { return bindings.ScriptPython(api, standalone) }},
		{flag.String("pyi", "", "write that module's stub to this `file`"),
			func(api *bindings.API, _ string) ([]byte, error) { return bindings.ScriptPythonStub(api) }},
		{flag.String("hpp", "", "write the C++17 header for scripts to this `file`"),
			func(api *bindings.API, _ string) ([]byte, error) { return bindings.ScriptCPP(api, standalone) }},
		{flag.String("help-json", "", "write the names and their help, for an editor, to this JSON `file`"),
			func(api *bindings.API, _ string) ([]byte, error) { return bindings.ScriptHelp(api) }},
		{flag.String("md", "", "write the reference page to this `file`"),
			func(api *bindings.API, _ string) ([]byte, error) { return bindings.ScriptReference(api, standalone) }},
	}
	flag.Parse()
	if err := generate(*dir, *receiver, outputs); err != nil {
		fmt.Fprintln(os.Stderr, "bindgen:", err)
		os.Exit(1)
	}
}

func generate(dir, receiver string, outputs []output) error {
	api, err := bindings.Read(dir, receiver)
	if err != nil {
		return err
	}
	for _, o := range outputs {
		if *o.path == "" {
			continue
		}
		path, err := filepath.Abs(*o.path)
		if err != nil {
			return err
		}
		data, err := o.emit(api, path)
		if err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
