// Package host holds what the JavaScript and Starlark hosts of warriors share.
package host

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/redmars-go/redmars/gen"
	"github.com/redmars-go/redmars/internal/sandbox"
	"github.com/redmars-go/redmars/internal/text"
	"github.com/redmars-go/redmars/redcode"
)

// maxHelpers bounds the files that one script can read.
const maxHelpers = 100

// A Session is one run of one script.
type Session struct {
	gen.Script
	Builder *gen.Builder

	mu      sync.Mutex // a script that was left behind can still add a file
	sources map[string][]string
}

// Faults are several failures found at once.
type Faults []*sandbox.Fault

func (f Faults) Error() string { return f[0].Error() }

// Run calls interpret under the meter with the script's text, and returns what it built.
func Run(ctx context.Context, script gen.Script, meter *sandbox.Meter, interpret func(s *Session, source string) error) (*gen.Listing, error) {
	s := &Session{Script: script, Builder: gen.NewFor(script.Assembler), sources: map[string][]string{}}
	if err := s.Builder.Err(); err != nil {
		return nil, err
	}
	for name := range script.Funcs {
		if slices.ContainsFunc(Members(s.Builder), func(m sandbox.Member) bool { return m.Name == name }) {
			return nil, s.diagnose(fmt.Errorf("the host's function %q has a name of the script API", name))
		}
	}
	source, err := s.decode(script.Filename, script.Source)
	if err == nil {
		err = meter.Run(ctx, sandbox.Limits{Time: script.Timeout}, script.Console, func() error {
			if err := interpret(s, source); err != nil {
				return err
			}
			return s.Builder.Err() // one that the script caught
		})
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), s.diagnose(err))
	}
	listing := s.Builder.Listing()
	listing.Filename, listing.Script = script.Filename, s.sources[script.Filename]
	return listing, nil
}

func (s *Session) decode(file string, data []byte) (string, error) {
	source, err := text.Decode(data)
	source = strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", "\n"), "\r", "\n")
	if strings.Contains(source, "\x00") {
		err = errors.New("this is binary data, or UTF-16 without a byte-order mark, not a script")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sources[file] = strings.Split(source, "\n")
	return source, err
}

// Line returns the text of the line at a position.
func (s *Session) Line(at sandbox.Position) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if lines := s.sources[at.File]; at.Line >= 1 && at.Line <= len(lines) {
		return lines[at.Line-1]
	}
	return ""
}

func (s *Session) diagnose(err error) error {
	faults, ok := errors.AsType[Faults](err)
	if !ok {
		fault, ok := errors.AsType[*sandbox.Fault](err)
		if !ok {
			fault = &sandbox.Fault{Err: err}
		}
		faults = Faults{fault}
	}
	var list redcode.Diagnostics
	for _, f := range faults {
		list = append(list, redcode.Diagnostic{Severity: redcode.SeverityError, File: cmp.Or(f.File, s.Filename),
			Line: f.Line, Column: f.Column, Message: f.Err.Error(), Source: s.Line(f.Position)})
	}
	return list
}

// Locate tells the builder how to find the line of the script that is running.
func (s *Session) Locate(where func(file string) sandbox.Position) {
	s.Builder.Locate(func() gen.Origin {
		at := where(s.Filename)
		return gen.Origin{Line: at.Line, Column: at.Column}
	})
}

// A Helper is a file that a script uses.
type Helper struct {
	Path string // from the script's folder
	File string // for diagnostics
}

// Resolve finds the helper that a file names. The script's own Path is empty.
func (s *Session) Resolve(from Helper, name string, extensions ...string) (Helper, error) {
	joined := path.Join(path.Dir(from.Path), name)
	if path.IsAbs(name) || !fs.ValidPath(joined) || strings.ContainsAny(joined, `\:`) {
		return Helper{}, fmt.Errorf("%.100q is outside the script's folder", name)
	} else if !slices.Contains(extensions, strings.ToLower(path.Ext(joined))) {
		return Helper{}, fmt.Errorf("%.100q is not a %s file", name, strings.Join(extensions, " or "))
	}
	// Not Join, which could respell the folder as the user typed it.
	folder, _ := filepath.Split(s.Filename)
	return Helper{joined, folder + joined}, nil
}

// Read returns the text of a helper.
func (s *Session) Read(helper Helper) (string, error) {
	if s.ReadHelper == nil {
		return "", fmt.Errorf("there is no helper file %s: this script was not loaded from a folder", helper.Path)
	} else if len(s.sources) > maxHelpers {
		return "", fmt.Errorf("the script uses more than the limit of %d helper files", maxHelpers)
	}
	data, err := s.ReadHelper(helper.Path)
	if err != nil {
		return "", err
	}
	return s.decode(helper.File, data)
}

// Constant declares a top-level variable of the script, given as an interpreter
// exports it. It returns the override, or nil if the value stands.
func (s *Session) Constant(name string, value any) (override any, err error) {
	switch value := value.(type) {
	case string:
		override = gen.Const(s.Builder, name, value)
	case bool:
		override = gen.Const(s.Builder, name, value)
	case float64:
		override = gen.Const(s.Builder, name, value)
	case int64:
		if value == int64(int(value)) {
			override = gen.Const(s.Builder, name, int(value))
			if override == int(value) {
				override = nil
			}
		}
	}
	if number, ok := override.(float64); override == value || ok && math.IsNaN(number) {
		override = nil
	}
	return override, s.Builder.Err()
}

// CallJSON calls a function with a list of arguments, and returns its result, both as JSON.
func CallJSON(f gen.Func, encoded []byte) (_ []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil { // which is not the script's fault
			err = fmt.Errorf("the host's function panicked: %.200v", cause)
		}
	}()
	var args []any
	if err := json.Unmarshal(encoded, &args); err != nil {
		return nil, err
	}
	result, err := f(args...)
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

// JSON adapts a function for an interpreter's DefineJSON.
func JSON(name string, f gen.Func) func(args []byte) ([]byte, error) {
	return func(args []byte) ([]byte, error) {
		result, err := CallJSON(f, args)
		if err != nil {
			err = fmt.Errorf("%s: %w", name, err)
		}
		return result, err
	}
}
