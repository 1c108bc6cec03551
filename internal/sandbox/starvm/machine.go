// Package starvm runs Starlark under a sandbox meter.
package starvm

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/redmars-go/redmars/internal/sandbox"
	"github.com/redmars-go/redmars/internal/spell"
	"github.com/redmars-go/redmars/internal/text"
)

// A Machine is one thread of Starlark, with while, recursion, sets and
// top-level control flow. Whatever runs script code belongs inside Meter.Run.
type Machine struct {
	Thread *starlark.Thread
	Meter  *sandbox.Meter
	// Predeclared holds the names that every file sees.
	Predeclared starlark.StringDict

	// Percent, if not nil, replaces the % operator of strings.
	Percent func(format string, args starlark.Value) (starlark.Value, error)
	// Methods adds to, or replaces, the methods of strings and lists, under keys such as "string.zfill".
	Methods map[string]Method
}

// A Method is a method of a built-in type.
type Method func(receiver starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error)

// BuiltinFile is the file name of built-in functions. Faults point past them, at their caller.
const BuiltinFile = "<builtin>"

// The meter hears of bytecodes in batches.
const (
	bytecodesPerStep = 10
	stepsPerBatch    = 10
)

// New returns a fresh machine that can load nothing.
func New() *Machine {
	thread := &starlark.Thread{}
	m := &Machine{Thread: thread, Predeclared: starlark.StringDict{"math": mathModule()}}
	m.Meter = &sandbox.Meter{Interrupt: func(reason error) { thread.Cancel(reason.Error()) }}
	thread.Print = func(_ *starlark.Thread, message string) { m.Meter.Print(message) }
	thread.SetMaxExecutionSteps(bytecodesPerStep * stepsPerBatch)
	thread.OnMaxSteps = func(*starlark.Thread) {
		thread.SetMaxExecutionSteps(thread.Steps + bytecodesPerStep*stepsPerBatch)
		if m.Meter.Spend(stepsPerBatch); thread.CallStackDepth() > sandbox.MaxDepth {
			m.Meter.Stop(fmt.Errorf("%w: the limit is %d calls", sandbox.ErrDepth, sandbox.MaxDepth))
		}
	}
	m.installGuards()
	return m
}

// Rewind forgets the bytecodes that the meter has not yet heard of, so that a run's steps do not depend on earlier runs.
func (m *Machine) Rewind() {
	m.Thread.Steps = 0
	m.Thread.SetMaxExecutionSteps(bytecodesPerStep * stepsPerBatch)
}

// Parse parses a file for [Machine.Exec].
func Parse(name, source string) (*syntax.File, error) {
	options := &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}
	file, err := options.Parse(name, escapeBytes(source), 0)
	if fault, ok := err.(syntax.Error); ok {
		fault.Msg = explainSyntax(fault.Msg)
		return nil, atLineEnd(fault, source)
	} else if err == nil {
		err = instrument(file)
	}
	if err == nil && !utf8.ValidString(source) {
		restoreBytes(file)
	}
	return file, err
}

// explainSyntax rewords the parser's messages that do not say what to change.
func explainSyntax(message string) string {
	if message == "excessive nesting" {
		return "the source is nested deeper than Starlark's limit of about 75 brackets"
	}
	character, _ := strconv.Unquote(strings.TrimPrefix(message, "unexpected input character "))
	if name := text.LookAlike(character); name != "" {
		return "unexpected " + name
	}
	return message
}

// atLineEnd moves a fault about the end of a line there. The parser places it after the token, on the next line.
func atLineEnd(fault syntax.Error, source string) syntax.Error {
	if fault.Pos.Col != 1 || !strings.HasPrefix(fault.Msg, "got newline") && !strings.HasPrefix(fault.Msg, "got end of file") {
		return fault
	}
	lines := strings.Split(source, "\n")
	for i, line := range slices.Backward(lines[:min(int(fault.Pos.Line)-1, len(lines))]) {
		if line = strings.TrimRight(line, " \t\r"); line != "" {
			fault.Pos.Line, fault.Pos.Col = int32(i+1), int32(utf8.RuneCountInString(line)+1)
			break
		}
	}
	return fault
}

// The scanner replaces a byte that is not UTF-8, so it passes as a private-use character instead.
const byteEscape = 0x10FE00

func escapeBytes(source string) string {
	return sandbox.EscapeBytes(source, func(b byte) string { return string(byteEscape + rune(b)) })
}

func restoreBytes(file *syntax.File) {
	var pairs []string
	for b := byte(utf8.RuneSelf); b != 0; b++ {
		pairs = append(pairs, string(byteEscape+rune(b)), string([]byte{b}))
	}
	restorer := strings.NewReplacer(pairs...)
	syntax.Walk(file, func(node syntax.Node) bool {
		if literal, ok := node.(*syntax.Literal); ok {
			if text, ok := literal.Value.(string); ok {
				literal.Value = restorer.Replace(text)
			}
		}
		return true
	})
}

// Exec runs a file, and returns its globals, which are not frozen. If late is
// not nil, it is given the file's predeclared names, and can keep them to add
// more while the file runs; a name that is undefined then fails only when used.
func (m *Machine) Exec(file *syntax.File, late func(predeclared starlark.StringDict)) (starlark.StringDict, error) {
	predeclared := m.Predeclared
	isPredeclared := predeclared.Has
	if late != nil {
		predeclared = maps.Clone(starlark.Universe)
		maps.Copy(predeclared, m.Predeclared)
		isPredeclared = func(string) bool { return true }
		late(predeclared)
	}
	program, err := starlark.FileProgram(file, isPredeclared)
	if err != nil {
		return nil, err
	}
	return program.Init(m.Thread, predeclared)
}

// Where returns the innermost place in a file that is running, if any is. Its column counts runes.
func (m *Machine) Where(file string) sandbox.Position {
	for depth := range m.Thread.CallStackDepth() {
		if at := m.Thread.CallFrame(depth).Pos; at.Filename() == file {
			return position(at)
		}
	}
	return sandbox.Position{}
}

func position(at syntax.Position) sandbox.Position {
	return sandbox.Position{File: at.Filename(), Line: int(at.Line), Column: int(at.Col)}
}

// Faults turns an error of Parse, Exec or a call into faults, whose columns count runes.
func (m *Machine) Faults(err error) []*sandbox.Fault {
	fault := &sandbox.Fault{Err: err}
	// A failure in a loaded file is wrapped in that of the load: the innermost is the one to show.
	for ; err != nil; err = errors.Unwrap(err) {
		switch err := err.(type) {
		case *sandbox.Fault:
			return []*sandbox.Fault{err}
		case syntax.Error:
			return []*sandbox.Fault{{Position: position(err.Pos), Err: errors.New(err.Msg)}}
		case resolve.ErrorList:
			var faults []*sandbox.Fault
			for _, e := range err[:min(len(err), 100)] {
				faults = append(faults, &sandbox.Fault{Position: position(e.Pos), Err: errors.New(m.withHint(e.Msg))})
			}
			return faults
		case *starlark.EvalError:
			fault.Err = errors.New(m.withHint(explain(err.Msg)))
			for _, frame := range err.CallStack {
				if frame.Pos.Filename() != BuiltinFile {
					fault.Position = position(frame.Pos)
				}
			}
		}
	}
	if reason := m.Meter.Err(); reason != nil {
		fault.Err = reason
	}
	return []*sandbox.Fault{fault}
}

// withHint adds the nearest predeclared name to a message about an undefined one.
// The resolver itself suggests only those that the file declares.
func (m *Machine) withHint(message string) string {
	name, ok := strings.CutPrefix(message, "undefined: ")
	if !ok || strings.Contains(name, " ") {
		return message
	}
	names := slices.DeleteFunc(append(m.Predeclared.Keys(), starlark.Universe.Keys()...), func(known string) bool {
		return strings.HasPrefix(known, "<") || strings.HasPrefix(known, "_")
	})
	return message + spell.Hint(name, slices.Values(names))
}

func explain(message string) string {
	if rest, ok := strings.CutPrefix(message, "internal error: predeclared variable "); ok {
		return "undefined: " + strings.TrimSuffix(rest, " is uninitialized")
	}
	return fmt.Sprintf("%.1000s", message)
}

// Call returns the syntax of a call to a predeclared function, placed at pos.
func Call(name string, pos syntax.Position, args ...syntax.Expr) syntax.Expr {
	return &syntax.CallExpr{Fn: &syntax.Ident{Name: name, NamePos: pos}, Lparen: pos, Args: args, Rparen: pos}
}

// Builtin returns a function for scripts.
func Builtin(name string, f func(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		return f(args, kwargs)
	})
}
