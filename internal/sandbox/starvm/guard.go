package starvm

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/redmars-go/redmars/internal/sandbox"
)

// A cancellation cannot stop a built-in function, so those that can be asked
// for a huge result have their arguments checked first.
func (m *Machine) installGuards() {
	hook := func(name string, needed func(starlark.Value) bool) {
		m.Predeclared[name] = Builtin(name, func(args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			if !needed(args[0]) {
				return args[0], nil
			}
			return &disguise{args[0], m, name == extendHook}, nil
		})
	}
	hook(operandHook, func(v starlark.Value) bool { return v.Type() != "float" })
	hook(extendHook, func(v starlark.Value) bool { return v.Type() != "int" && v.Type() != "float" })
	hook(receiverHook, func(v starlark.Value) bool { return v.Type() == "string" || v.Type() == "list" })
	m.Predeclared[visitHook] = Builtin(visitHook, func(args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		if kind := args[0].Type(); kind == "list" || kind == "tuple" || kind == "string" {
			return args[0], m.Meter.Visit(length(args[0]))
		}
		return args[0], nil
	})

	for name := range strings.FieldsSeq("min max any all") {
		m.Predeclared[name] = Builtin(name, func(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			if err := m.Meter.Visit(argumentLength(args, 0)); err != nil {
				return nil, err
			}
			return starlark.Universe[name].(*starlark.Builtin).CallInternal(m.Thread, args, kwargs)
		})
	}
	for name := range strings.FieldsSeq("str repr print fail") {
		m.Predeclared[name] = m.guarded(name, starlark.Universe[name], func(args starlark.Tuple) error { return m.Printable(args) })
	}
	for name := range strings.FieldsSeq("list tuple set dict sorted reversed enumerate zip bytes") {
		m.Predeclared[name] = m.guarded(name, starlark.Universe[name], func(args starlark.Tuple) error {
			for _, arg := range args {
				if long, ok := arg.(longRange); ok && name != "zip" { // zip stops at the shortest
					return m.Meter.Elements(long.length)
				}
			}
			return nil
		})
	}
	m.Predeclared["range"] = Builtin("range", func(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		result, err := starlark.Universe["range"].(*starlark.Builtin).CallInternal(m.Thread, args, kwargs)
		if err == nil && length(result) > sandbox.MaxElements {
			return longRange{result.(starlark.Iterable), length(result), m.Meter}, nil
		}
		return result, err
	})
}

// guarded wraps a function: check sees the arguments, and the result's size is charged.
func (m *Machine) guarded(name string, original starlark.Value, check func(starlark.Tuple) error) starlark.Value {
	return Builtin(name, func(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if err := check(args); err != nil {
			return nil, err
		}
		result, err := original.(starlark.Callable).CallInternal(m.Thread, args, kwargs)
		if err != nil {
			return nil, err
		}
		return result, m.admit(result, length(result))
	})
}

// AttrNames and Attr give the methods of a disguised string or list.
func (d *disguise) AttrNames() []string { return d.Value.(starlark.HasAttrs).AttrNames() }

func (d *disguise) Attr(name string) (method starlark.Value, err error) {
	m, receiver := d.machine, d.Value
	if own, ok := m.Methods[receiver.Type()+"."+name]; ok {
		method = Builtin(name, func(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			return own(receiver, args, kwargs)
		})
	} else if method, err = receiver.(starlark.HasAttrs).Attr(name); method == nil {
		return nil, err
	}
	var check func(args starlark.Tuple) error
	switch name {
	case "extend":
		check = func(args starlark.Tuple) error {
			added := argumentLength(args, 0)
			if total := length(receiver) + added; total > sandbox.MaxElements {
				return m.Meter.Elements(total)
			}
			return m.Meter.Elements(added)
		}
	case "join":
		check = func(args starlark.Tuple) error {
			if err := m.Meter.String(length(receiver) * argumentLength(args, 0)); err != nil {
				return err
			}
			return m.Printable(args)
		}
	case "replace":
		check = func(args starlark.Tuple) error {
			if len(args) < 2 {
				return nil
			}
			old, _ := starlark.AsString(args[0])
			return m.Meter.String(float64(strings.Count(string(receiver.(starlark.String)), old)) * length(args[1]))
		}
	case "format":
		check = func(args starlark.Tuple) error { return m.Printable(args) }
	case "split", "rsplit", "splitlines":
		check = func(starlark.Tuple) error { return m.Meter.Elements(length(receiver)) }
	case "append", "pop", "clear", "startswith", "endswith":
		return method, nil
	default:
		check = func(starlark.Tuple) error { return m.Meter.Visit(length(receiver)) }
	}
	return m.guarded(name, method, check), nil
}

func argumentLength(args starlark.Tuple, i int) float64 {
	if i >= len(args) {
		return 0
	} else if long, ok := args[i].(longRange); ok {
		return long.length
	}
	return length(args[i])
}

// Printable stops the script if a value is too large or too deep to turn into text.
func (m *Machine) Printable(value starlark.Value) error {
	var total float64
	var path map[starlark.Value]bool
	var visit func(value starlark.Value, depth int)
	visit = func(value starlark.Value, depth int) {
		total++
		switch value.(type) {
		case starlark.String, starlark.Bytes:
			total += length(value)
			return
		case *starlark.List, *starlark.Dict:
			if path[value] {
				return // a cycle prints as dots
			} else if path == nil {
				path = map[starlark.Value]bool{}
			}
			path[value] = true
			defer delete(path, value)
		case starlark.Tuple, *starlark.Set:
		default:
			return
		}
		if depth > sandbox.MaxNesting {
			m.Meter.Stop(fmt.Errorf("%w: the limit is %d levels", sandbox.ErrDepth, sandbox.MaxNesting))
		}
		dict, _ := value.(*starlark.Dict)
		for element := range starlark.Elements(value.(starlark.Iterable)) {
			if total > sandbox.MaxString || m.Meter.Err() != nil {
				return
			}
			if visit(element, depth+1); dict != nil {
				entry, _, _ := dict.Get(element)
				visit(entry, depth+1)
			}
		}
	}
	visit(value, 0)
	return m.Meter.String(total)
}

// A longRange is a range with more elements than a list can have. A loop that
// leaves it early is fine, so it fails only once that many have been taken.
// It has no Len, so that nothing allocates room for it all.
type longRange struct {
	starlark.Iterable
	length float64
	meter  *sandbox.Meter
}

func (r longRange) Type() string { return "very long range" }

func (r longRange) Iterate() starlark.Iterator {
	return &longIterator{Iterator: r.Iterable.Iterate(), of: r}
}

type longIterator struct {
	starlark.Iterator
	of    longRange
	taken int
}

func (it *longIterator) Next(value *starlark.Value) bool {
	if it.taken++; it.taken > sandbox.MaxElements {
		it.of.meter.Stop(fmt.Errorf("%w of %d for one range", sandbox.ErrSteps, sandbox.MaxElements))
	}
	return it.of.meter.Err() == nil && it.Iterator.Next(value)
}
