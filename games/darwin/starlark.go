package darwin

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/redmars-go/redmars/internal/sandbox"
	"github.com/redmars-go/redmars/internal/sandbox/python"
	"github.com/redmars-go/redmars/internal/sandbox/starvm"
)

// apiModule is the name under which scripts can import the functions, which are predeclared too.
const apiModule = "darwin"

// A starlarkScript is an organism in Starlark or Python, whose file is executed once a turn.
type starlarkScript struct {
	script  *script
	machine *starvm.Machine
	parsed  string // the source, or its translation
	program *starlark.Program
	modules map[string]*starlarkstruct.Module
}

func newStarlark(s *script) *starlarkScript { return &starlarkScript{script: s, machine: starvm.New()} }

func (s *starlarkScript) meter() *sandbox.Meter { return s.machine.Meter }
func (s *starlarkScript) line() int             { return s.machine.Where(s.script.Filename).Line }

func (s *starlarkScript) compile() error {
	m, api := s.machine, starlark.StringDict{}
	for _, f := range functions() {
		api[f.name] = s.builtin(&f)
	}
	maps.Copy(m.Predeclared, api)
	s.modules = map[string]*starlarkstruct.Module{
		apiModule: {Name: apiModule, Members: api}, "math": m.Predeclared["math"].(*starlarkstruct.Module),
	}
	m.Thread.Load = func(_ *starlark.Thread, name string) (starlark.StringDict, error) {
		module, err := s.module(strings.TrimSuffix(name, ".star"))
		if err != nil {
			return nil, err
		}
		return module.Members, nil
	}
	if s.parsed = s.script.Text; language(s.script.Filename) == inPython {
		if err := s.translate(); err != nil {
			return err
		}
	}
	file, err := starvm.Parse(s.script.Filename, s.parsed)
	if err == nil {
		s.program, err = starlark.FileProgram(file, m.Predeclared.Has)
	} else if fault := m.Faults(err)[0]; language(s.script.Filename) == inStarlark {
		if feature := python.Feature(s.parsed, fault.Line); feature != "" {
			fault.Err = fmt.Errorf("plain Starlark lacks Python's %s: rename the file to .py", feature)
			err = fault
		}
	}
	return s.fault(err)
}

func (s *starlarkScript) module(name string) (*starlarkstruct.Module, error) {
	if s.modules[name] == nil {
		return nil, fmt.Errorf("an organism is one file, and can use only the modules %s and math, not %.60s", apiModule, name)
	}
	return s.modules[name], nil
}

func (s *starlarkScript) translate() error {
	m := s.machine
	translation, err := python.Translate(s.script.Filename, s.script.Text, apiModule)
	if fault, ok := errors.AsType[*sandbox.Fault](err); ok {
		fault.Err = errors.New(strings.Replace(fault.Err.Error(), ", or "+python.WayOut, "", 1))
	}
	if err != nil {
		return err
	} else if err := python.Install(m); err != nil {
		return err
	}
	s.parsed = translation.Source
	importModule := starvm.Builtin("import", func(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		var name string
		if err := starlark.UnpackPositionalArgs("import", args, kwargs, 1, &name); err != nil {
			return nil, err
		}
		return s.module(name)
	})
	m.Predeclared[python.ImportFunc], m.Predeclared[python.ImportAllFunc] = importModule, importModule
	if translation.ImportsAll { // of math, or it will fail; names that came later would outlive a turn
		for name, value := range s.modules["math"].Members {
			if !m.Predeclared.Has(name) {
				m.Predeclared[name] = value
			}
		}
	}
	return nil
}

func (s *starlarkScript) builtin(f *function) *starlark.Builtin {
	small := func(value starlark.Value) (int, bool) {
		integer, ok := value.(starlark.Int)
		if !ok {
			return 0, false
		}
		n, ok := integer.Int64()
		return int(n), ok && n == int64(int32(n))
	}
	export := s.machine.Export
	return starlark.NewBuiltin(f.name, func(_ *starlark.Thread, _ *starlark.Builtin, values starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		args, misuse := arguments(f, values, small, export)
		if len(kwargs) > 0 {
			misuse = fmt.Errorf("%s() takes no keyword arguments", f.name)
		}
		result, ok := s.script.invoke(f, args, misuse)
		switch {
		case !ok:
			return nil, errTurnOver
		case f.result == numberResult:
			return starlark.MakeInt(result), nil
		case f.result == probeResult:
			found := s.script.organism.found
			return starlark.Tuple{starlark.MakeInt(found.Owner), starlark.MakeInt(found.Bot), starlark.MakeInt(found.Top)}, nil
		}
		return starlark.None, nil
	})
}

func (s *starlarkScript) turn() error {
	m := s.machine
	m.Rewind()
	globals, err := s.program.Init(m.Thread, m.Predeclared)
	if err == nil {
		_, err = starlark.Call(m.Thread, globals["turn"], nil, nil)
	}
	if s.script.organism.over {
		return nil
	}
	return s.fault(err)
}

func (s *starlarkScript) declare() (d declarations, err error) {
	if err := s.compile(); err != nil {
		return d, err
	}
	m := s.machine
	globals, err := s.program.Init(m.Thread, m.Predeclared)
	if err != nil {
		return d, s.fault(err)
	}
	export := func(name string) any {
		if !globals.Has(name) {
			return nil
		}
		return m.Export(globals[name])
	}
	turn, ok := globals["turn"].(*starlark.Function)
	d = declarations{export("NAME"), export("SIZE"), export("PROTECTED"), ok && turn.NumParams() == 0}
	if list, ok := globals["PROTECTED"].(starlark.Iterable); ok {
		elements := []any{}
		for element := range starlark.Elements(list) {
			if elements = append(elements, m.Export(element)); len(elements) > MaxSize {
				break
			}
		}
		d.protected = elements
	}
	return d, nil
}

// fault returns nil, or an error of the interpreter as faults whose columns count bytes.
func (s *starlarkScript) fault(err error) error {
	if err == nil {
		return nil
	}
	lines, parsed := strings.Split(s.script.Text, "\n"), strings.Split(s.parsed, "\n")
	var faults []error
	for _, fault := range s.machine.Faults(err) {
		i := fault.Line - 1
		if i >= 0 && i < min(len(lines), len(parsed)) && lines[i] == parsed[i] && utf8.ValidString(lines[i]) && fault.Column > 0 {
			fault.Column = len(fmt.Sprintf("%.*s", fault.Column-1, lines[i])) + 1
		} else {
			fault.Column = 0
		}
		faults = append(faults, fault)
	}
	return errors.Join(faults...)
}
