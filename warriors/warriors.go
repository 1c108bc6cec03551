// Package warriors is a library of ready-made warriors, with an encyclopedia
// of them and their families. The warriors are in the public domain (CC0).
//
// Each has one source file in the folder library. Those written as scripts
// come compiled too, so this package needs no script engine.
package warriors

//go:generate go run ./internal/generate

import (
	"embed"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/redmars-go/redmars/internal/spell"
	"github.com/redmars-go/redmars/redcode"
)

//go:embed library generated
var files embed.FS

// filenames returns the source file of each warrior, by its ID.
func filenames() map[string]string {
	entries, _ := files.ReadDir("library") // embedded, so it cannot fail
	names := make(map[string]string, len(entries))
	for _, entry := range entries {
		names[strings.TrimSuffix(entry.Name(), path.Ext(entry.Name()))] = entry.Name()
	}
	return names
}

// IDs returns the names that [Load] knows, in order. Letter case, and an @ before one, are ignored.
func IDs() []string {
	return slices.Sorted(maps.Keys(filenames()))
}

func unknown(id string) error {
	return fmt.Errorf("the library has no warrior %q%s", id, spell.Hint(id, slices.Values(IDs())))
}

// Original returns a warrior as it was written, and a file name whose extension tells the language.
func Original(id string) (filename string, source []byte, err error) {
	filename, ok := filenames()[strings.ToLower(strings.TrimPrefix(id, "@"))]
	if !ok {
		return "", nil, unknown(id)
	}
	source, err = files.ReadFile("library/" + filename)
	return filename, source, err
}

// Source returns a warrior's Redcode. That of a script is what it writes under its own rules.
func Source(id string) ([]byte, error) { return version(id, ".red") }

// JavaScript returns a warrior as a JavaScript script.
func JavaScript(id string) ([]byte, error) { return version(id, ".js") }

// Python returns a warrior as a Python script.
func Python(id string) ([]byte, error) { return version(id, ".py") }

func version(id, extension string) ([]byte, error) {
	filename, source, err := Original(id)
	if err != nil || path.Ext(filename) == extension {
		return source, err
	}
	return files.ReadFile("generated/" + strings.TrimSuffix(filename, path.Ext(filename)) + extension)
}

// Load assembles a warrior of the library for a duel under the given rules.
func Load(id string, rules redcode.Rules) (*redcode.Warrior, error) {
	return Assemble(id, redcode.Assembler{Rules: rules})
}

// Assemble is like [Load], with an assembler's settings.
//
// It does not run scripts. To set a script's constants, or to fit it to another
// core, give its [Original] to package gen/load.
func Assemble(id string, assembler redcode.Assembler) (*redcode.Warrior, error) {
	source, err := Source(id)
	if err != nil {
		return nil, err
	}
	return assembler.Assemble("@"+strings.TrimPrefix(id, "@"), source)
}
