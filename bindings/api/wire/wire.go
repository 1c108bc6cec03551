// Package wire calls the functions of a facade by name, with JSON arguments.
// The generated C library and WebAssembly module are thin layers over it.
//
// A pointer to a struct without exported fields stays in Go, and crosses as a
// number: its handle. Everything else crosses as encoding/json writes it.
//
// In place of a handle, an argument can hold the call that makes the object:
// {"call": name, "arguments": {...}}. That object lasts for the one call.
package wire

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// A Function is one entry of a facade.
type Function struct {
	Func any
	// Params names the parameters besides a context. A method's receiver is "self".
	Params []string
}

// A Session serves one client, and holds the objects that it has handles of.
// It is safe for concurrent use. The methods of one object run one at a time.
type Session struct {
	// Guard, if set before the first call, can refuse any argument, those of inner calls too.
	// It first sees a list of objects as one of nils, so that it can refuse a long one before they are made.
	Guard func(argument any) error

	functions map[string]Function
	handles   handles
}

// NewSession returns a session that offers the functions.
func NewSession(functions map[string]Function) *Session { return &Session{functions: functions} }

// Call runs a function on a JSON object of its arguments. It returns
// {"result": value} or {"error": [Failure]}.
func (s *Session) Call(ctx context.Context, name string, arguments []byte) []byte {
	return s.reply(s.invoke(ctx, name, arguments))
}

// Invoke is like Call, but returns a Go value that has handles in place of objects.
func (s *Session) Invoke(ctx context.Context, name string, arguments []byte) (any, error) {
	result, err := s.invoke(ctx, name, arguments)
	return s.handles.export(result), err
}

func (s *Session) reply(result reflect.Value, err error) []byte {
	var data []byte
	if err == nil {
		data, err = json.Marshal(map[string]any{"result": s.handles.export(result)})
	}
	if err != nil {
		return fmt.Appendf(nil, `{"error":%s}`, Describe(err))
	}
	return data
}

func (s *Session) invoke(ctx context.Context, name string, arguments []byte) (result reflect.Value, err error) {
	defer func() {
		if cause := recover(); cause != nil { // it would end the host's process
			err = &Failure{Kind: "internal", Message: fmt.Sprintf("%s: %v", name, cause)}
		}
	}()
	function, ok := s.functions[name]
	if !ok {
		return result, misuse("there is no function %q", name)
	}
	var given map[string]json.RawMessage
	if err := json.Unmarshal(arguments, &given); err != nil {
		return result, misuse("%s: the arguments are not a JSON object: %v", name, err)
	}
	for param := range given {
		if !slices.Contains(function.Params, param) {
			return result, misuse("%s has no parameter %q", name, param)
		}
	}
	callee := reflect.ValueOf(function.Func)
	var in []reflect.Value
	params := function.Params
	for t := range callee.Type().Ins() {
		if t == reflect.TypeFor[context.Context]() {
			in = append(in, reflect.ValueOf(ctx))
			continue
		}
		crossed, err := decode(given[params[0]], t)
		if err != nil {
			return result, misuse("%s: %s: %v", name, params[0], err)
		}
		if s.Guard != nil && t.Kind() == reflect.Slice && crossed.Type() != t {
			if err := s.Guard(reflect.MakeSlice(t, crossed.Len(), crossed.Len()).Interface()); err != nil {
				return result, err
			}
		}
		value := reflect.New(t).Elem()
		if err := s.resolve(ctx, value, crossed); errors.Is(err, errNoObject) {
			return result, misuse("%s: %s: %v", name, params[0], err)
		} else if err != nil {
			return result, err
		}
		if s.Guard != nil {
			if err := s.Guard(value.Interface()); err != nil {
				return result, err
			}
		}
		if params[0] == "self" {
			defer s.handles.lock(value.Interface())()
		}
		in, params = append(in, value), params[1:]
	}
	for _, out := range callee.Call(in) {
		if out.Type() != reflect.TypeFor[error]() {
			result = out
		} else if !out.IsNil() {
			return reflect.Value{}, out.Interface().(error)
		}
	}
	return result, nil
}

// decode reads an argument as its crossing type. Only a struct may be left out.
func decode(data json.RawMessage, t reflect.Type) (reflect.Value, error) {
	value := reflect.New(crossing(t))
	if data == nil || string(data) == "null" {
		if t.Kind() != reflect.Struct && t.Kind() != reflect.Pointer || isHandle(t) {
			return value, errors.New("the argument is missing")
		}
		return value.Elem(), nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	decoder.UseNumber()
	err := decoder.Decode(value.Interface())
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field != "" {
			field := mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:] // less the names of embedded structs
			return value, fmt.Errorf("%s needs %s, and got %s", field, wanted(mismatch.Type), mismatch.Value)
		}
		return value, fmt.Errorf("it must be %s", wanted(t))
	}
	return value.Elem(), err
}

// wanted describes a type to someone who does not see the Go declaration.
func wanted(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.Pointer:
		return wanted(t.Elem())
	case t.Kind() == reflect.Struct:
		return "an object of the type " + t.Name()
	case t.Kind() == reflect.Slice:
		return "a list, each item " + wanted(t.Elem())
	case t.Kind() == reflect.Map:
		return "a mapping"
	case zero.CanInt():
		return "a whole number"
	case zero.CanUint():
		return "a whole number from 0 up"
	case zero.CanFloat():
		return "a number"
	}
	return "a " + t.Kind().String()
}
