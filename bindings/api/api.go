// Package api assembles, converts and plays Core War warriors.
//
// Every language's binding is generated from the same declarations, and gives the same results.
package api

//go:generate go run ../cmd/bindgen -api -name redmars -calls calls -c ../c -wasm ../wasm -python ../python/redmars/mars/_api.py -typescript ../js/src/api_gen.ts -remote ../../internal/web/ui/src/engine/api_gen.ts

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"unicode/utf8"

	"github.com/redmars-go/redmars/gen/load"
	"github.com/redmars-go/redmars/internal/sandbox"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/topology"
)

// Isolate gives scripts a hard bound on memory, by running them in copies of
// the redmars-helper executable at a path. The Python package does this itself.
//
//bindings:native
func Isolate(helper string) error {
	helper, err := filepath.Abs(helper)
	if err == nil {
		helper, err = exec.LookPath(helper)
	}
	if err != nil {
		return err
	}
	sandbox.UseHelper(helper)
	load.Isolate()
	return nil
}

// PresetOptions change single rules of a hill.
type PresetOptions struct {
	Torus        string `json:"torus"`        // the shape of a plane or a volume, such as "100x80" or "40x20x10"
	CoreSize     int    `json:"coreSize"`     // cells in the core
	MaxProcesses int    `json:"maxProcesses"` // processes per warrior
	MaxCycles    int    `json:"maxCycles"`    // turns per warrior until a round is a tie
	MaxLength    int    `json:"maxLength"`    // instructions per warrior
	MinDistance  int    `json:"minDistance"`  // least distance between warriors; rises with the length
	ReadLimit    int    `json:"readLimit"`    // width of the window that a process can read
	WriteLimit   int    `json:"writeLimit"`   // width of the window that a process can write
	PSpaceSize   int    `json:"pspaceSize"`   // cells in a P-space
}

// PresetNames returns the names of the well-known hills.
func PresetNames() []string { return redcode.PresetNames() }

// Preset returns the rules of a well-known hill, such as "94" or "nano".
// Fields that follow from others stay 0, so a copy with another core size is still sound.
func Preset(name string, options PresetOptions) (redcode.Rules, error) {
	r, err := redcode.Preset(name)
	if err != nil {
		return r, err
	}
	changes := redcode.Rules{
		CoreSize: options.CoreSize, MaxProcesses: options.MaxProcesses, MaxCycles: options.MaxCycles, MaxLength: options.MaxLength,
		MinDistance: options.MinDistance, ReadLimit: options.ReadLimit, WriteLimit: options.WriteLimit, PSpaceSize: options.PSpaceSize,
	}
	if options.Torus != "" {
		if changes.Torus, err = topology.Parse(options.Torus); err != nil {
			return r, err
		}
	}
	return r.Override(changes)
}

// Text is the content of a file. In JSON a byte that is not UTF-8, such as E9,
// becomes the lone surrogate U+DCE9, as in scripts, so that nothing is lost.
type Text string

// MarshalJSON implements [json.Marshaler].
func (t Text) MarshalJSON() ([]byte, error) {
	out, start := []byte{'"'}, 0
	flush := func(end int) {
		quoted, _ := json.Marshal(string(t[start:end])) // a string cannot fail
		out, start = append(out, quoted[1:len(quoted)-1]...), end+1
	}
	for i, c := range t {
		if _, size := utf8.DecodeRuneInString(string(t[i:])); c == utf8.RuneError && size == 1 {
			flush(i)
			out = fmt.Appendf(out, `\udc%02x`, t[i])
		}
	}
	flush(len(t))
	return append(out, '"'), nil
}
