//go:build unix

package api_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/redmars-go/redmars/bindings"
)

func TestANewFunctionNeedsNoOtherEdit(t *testing.T) {
	t.Parallel()
	const module = "github.com/redmars-go/redmars"
	dir, tools := t.TempDir(), t.TempDir()
	for name, source := range map[string]string{
		"go.mod": "../../go.mod", "go.sum": "../../go.sum", "fixture.go": "testdata/fixture/fixture.go",
		"client/_runtime.py": "../python/redmars/mars/_runtime.py", "main.py": "testdata/clients/fixture.py",
		"src/runtime.ts": "../js/src/runtime.ts", "src/values.ts": "../js/src/values.ts",
		"tsconfig.json": "../js/tsconfig.json", "package.json": "../js/package.json",
		"main.mjs":          "testdata/clients/fixture.mjs",
		"dist/wasm_exec.js": filepath.Join(run(t, ".", "go", "env", "GOROOT"), "lib/wasm/wasm_exec.js"),
	} {
		write(t, dir, name, read(t, source))
	}
	write(t, dir, "client/__init__.py", "")
	write(t, dir, "later.go", "package fixture\n\n// AddedLater halves.\nfunc AddedLater(x float64) float64 { return x / 2 }\n")
	run(t, dir, "go", "mod", "edit", "-module", "example.com/fixture", "-require", module+"@v0.0.0", "-replace", module+"="+here(t, "../.."))
	run(t, ".", "go", "build", "-o", tools, "../cmd/bindgen")
	run(t, dir, filepath.Join(tools, "bindgen"), "-api", "-name", "fixture", "-c", "c", "-wasm", "wasm", "-python", "client/_api.py", "-typescript", "src/api_gen.ts")

	t.Run("native", func(t *testing.T) {
		need(t, "cc --version")
		suffix := map[bool]string{false: ".so", true: ".dylib"}[run(t, ".", "go", "env", "GOOS") == "darwin"]
		library := filepath.Join(dir, "client/libfixture"+suffix)
		run(t, dir, "env", "CGO_ENABLED=1", "go", "build", "-buildmode=c-shared", "-o", library, "./c")
		t.Run("C", func(t *testing.T) {
			run(t, dir, "cc", "-std=c99", "-Wall", "-Werror", "-Ic", "-o", "main", here(t, "testdata/clients/fixture.c"), library)
			run(t, dir, "./main")
		})
		t.Run("Python", func(t *testing.T) {
			need(t, "python3 --version")
			run(t, dir, "python3", "main.py")
		})
	})
	t.Run("mypy", func(t *testing.T) {
		need(t, "mypy --version")
		run(t, dir, "mypy", "--strict", "client")
	})
	t.Run("wasm", func(t *testing.T) {
		need(t, "tsc --version", "node --version")
		run(t, dir, "env", "GOOS=js", "GOARCH=wasm", "go", "build", "-o", "dist/fixture.wasm", "./wasm")
		run(t, dir, "tsc", "--outDir", "dist")
		run(t, dir, "node", "main.mjs")
	})
}

func TestReadFacadeNamesWhatCannotCross(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, "go.mod", "module bad\n")
	write(t, dir, "bad.go", `package bad
// Send sends.
func Send(c chan int) {}
func Bare() {}
// Free frees.
func Free() {}
// Pair pairs.
func Pair() (int, int) { return 1, 2 }
type Object struct{ n int }
type Box struct{ Inside *Object }
// Pack packs.
func Pack() Box { return Box{} }
`)
	_, err := bindings.ReadFacade(dir, "bad")
	for _, want := range []string{"bad.go:3:6: Send uses the type chan int", "Bare needs a doc comment", "Free must not",
		"Pair has several results", "Inside uses the type *bad.Object"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
