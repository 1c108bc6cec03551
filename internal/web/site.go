package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const wasmPackage = "github.com/redmars-go/redmars/bindings/wasm"

// WriteSite writes the arena as plain files, into a folder that is new or empty.
// It builds the WebAssembly module, so it needs Go, and a working folder whose module has redmars.
func WriteSite(ctx context.Context, folder string) error {
	if entries, err := os.ReadDir(folder); len(entries) > 0 {
		return fmt.Errorf("the folder %s is not empty", folder)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	module, glue, err := buildModule(ctx)
	if err != nil {
		return err
	}
	if err := os.CopyFS(folder, bundle()); err != nil {
		return err
	}
	page, _ := fs.ReadFile(bundle(), "index.html") // it is embedded
	page = bytes.Replace(page, []byte(`data-engine="server"`), []byte(`data-engine="wasm"`), 1)
	return errors.Join(
		os.WriteFile(filepath.Join(folder, "index.html"), page, 0o666),
		os.WriteFile(filepath.Join(folder, "wasm_exec.js"), glue, 0o666),
		// Some hosts refuse so large a file, and many would not compress it. Under the
		// extension .gz, others would have the browser unpack it before the page does.
		os.WriteFile(filepath.Join(folder, "redmars.wasm.packed"), compress(module), 0o666))
}

// buildModule returns the WebAssembly module, and the script that the same version of Go needs to run it.
func buildModule(ctx context.Context) (module, glue []byte, err error) {
	stage, err := os.MkdirTemp("", "redmars-site")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(stage)
	target := filepath.Join(stage, "redmars.wasm")
	if _, err := goForWasm(ctx, "build", "-trimpath", "-ldflags=-s -w", "-o", target, wasmPackage); err != nil {
		return nil, nil, err
	}
	root, err := goForWasm(ctx, "env", "GOROOT")
	if err != nil {
		return nil, nil, err
	}
	if module, err = os.ReadFile(target); err == nil {
		glue, err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	}
	return module, glue, err
}

func goForWasm(ctx context.Context, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("the static site is built with Go, in a checkout of redmars: go %s: %w\n%s", args[0], err, strings.TrimSpace(stderr.String()))
	}
	return strings.TrimSpace(string(out)), nil
}
