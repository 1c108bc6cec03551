package darwin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/redmars-go/redmars/internal/sandbox"
	"github.com/redmars-go/redmars/internal/text"
	"github.com/redmars-go/redmars/redcode"
)

// LoadFile is like [Load], for the file at a path.
func LoadFile(ctx context.Context, path string) (*Species, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := text.Read(file)
	if errors.Is(err, text.ErrTooLarge) {
		return nil, source{Filename: path}.diagnose(err)
	} else if err != nil {
		return nil, err
	}
	return Load(ctx, path, data)
}

// Load makes a species of a script, whose file name picks the language: .js,
// .star or .py. The script declares SIZE, PROTECTED and a function turn, and can
// declare NAME. It runs in a sandbox; see [Isolate] for its memory bound.
// A fault in the script is a [redcode.Diagnostics].
func Load(ctx context.Context, filename string, data []byte) (*Species, error) {
	decoded, err := text.Decode(data)
	src := source{filename, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(decoded)}
	if !IsScript(filename) {
		err = errors.New("an organism's file must end in .js, .star or .py")
	} else if strings.Contains(decoded, "\x00") {
		err = errors.New("this is binary data, or UTF-16 without a byte-order mark, not a script")
	}
	if err != nil {
		return nil, src.diagnose(err)
	}
	out, err := task().Run(ctx, sandbox.DefaultTime, request{Load: &src}, nil)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, src.diagnose(err)
	case out.Faults != nil:
		return nil, out.Faults
	}
	return &Species{Name: out.Shape.Name, Size: out.Shape.Size, Protected: out.Shape.Protected, source: src}, nil
}

// IsScript reports whether [Load] knows a file's extension, in any letter case.
func IsScript(filename string) bool { return language(filename) != "" }

const (
	inJavaScript = "JavaScript"
	inStarlark   = "Starlark"
	inPython     = "Python"
)

func language(filename string) string {
	switch strings.ToLower(filepath.Ext(filename)) {
	case ".js":
		return inJavaScript
	case ".star":
		return inStarlark
	case ".py":
		return inPython
	}
	return ""
}

// A shape is what a script declares.
type shape struct {
	Name      string
	Size      int
	Protected []int
}

// declarations are a script's top-level values, as its interpreter exports them, or nil if they are missing.
type declarations struct {
	name, size any
	protected  any // a []any if it is a list
	hasTurn    bool
}

// readShape runs a script's top level.
func readShape(ctx context.Context, src source) (shape, redcode.Diagnostics) {
	s := newScript(src)
	result := make(chan shape, 1) // the script can be left behind
	err := s.meter().Run(ctx, sandbox.Limits{Steps: maxTurnSteps}, nil, func() error {
		declared, err := s.declare()
		if err != nil {
			return err
		}
		found, err := declared.shape(src.Filename)
		result <- found
		return err
	})
	if err != nil {
		return shape{}, src.diagnose(err)
	}
	return <-result, nil
}

func (d declarations) shape(filename string) (shape, error) {
	stem := fmt.Sprintf("%.*s", maxName, strings.TrimSuffix(filepath.Base(filename), filepath.Ext(filename)))
	s := Species{Name: cmp.Or(stem, "Organism")}
	var ok bool
	if !d.hasTurn {
		return shape{}, errors.New("an organism needs a function named turn, without parameters")
	} else if d.size == nil {
		return shape{}, fmt.Errorf("an organism needs a top-level SIZE, from %d to %d cells", MinSize, MaxSize)
	} else if s.Size, ok = wholeNumber(d.size); !ok {
		return shape{}, fmt.Errorf("SIZE is %s, and must be a whole number", describe(d.size))
	}
	if d.name != nil {
		if s.Name, ok = d.name.(string); !ok {
			return shape{}, fmt.Errorf("NAME is %s, and must be a string", describe(d.name))
		}
	}
	list, ok := d.protected.([]any)
	if d.protected == nil {
		return shape{}, errors.New("an organism needs a top-level PROTECTED, a list of offsets such as [0, 1, 2]")
	} else if !ok {
		return shape{}, fmt.Errorf("PROTECTED is %s, and must be a list of offsets", describe(d.protected))
	}
	for _, element := range list {
		offset, ok := wholeNumber(element)
		if !ok {
			return shape{}, fmt.Errorf("PROTECTED holds %s, and an offset must be a whole number", describe(element))
		}
		s.Protected = append(s.Protected, offset)
	}
	return shape{s.Name, s.Size, s.Protected}, s.validateShape()
}

// diagnose gives each fault in err its line of the source.
func (src source) diagnose(err error) redcode.Diagnostics {
	list := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		list = joined.Unwrap()
	}
	lines := strings.Split(src.Text, "\n")
	var diagnostics redcode.Diagnostics
	for _, err := range list {
		d := redcode.Diagnostic{Severity: redcode.SeverityError, File: src.Filename, Message: err.Error()}
		if fault, ok := errors.AsType[*sandbox.Fault](err); ok {
			if d.Message = fault.Err.Error(); fault.Line >= 1 && fault.Line <= len(lines) {
				d.Line, d.Column, d.Source = fault.Line, fault.Column, lines[fault.Line-1]
			}
		}
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}
