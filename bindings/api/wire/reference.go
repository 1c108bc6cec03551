package wire

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
)

var errNoObject = errors.New("or it was released")

// A reference is an object in an argument: a handle, or else the call that makes it.
type reference struct {
	handle Handle
	recipe struct {
		Call      string          `json:"call"`
		Arguments json.RawMessage `json:"arguments"`
	}
}

func (r *reference) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		return json.Unmarshal(data, &r.recipe)
	}
	return json.Unmarshal(data, &r.handle)
}

// resolve sets target to a value of its crossing type, with objects in place of references.
func (s *Session) resolve(ctx context.Context, target, value reflect.Value) error {
	switch {
	case target.Type() == value.Type():
		target.Set(value)
	case value.Kind() == reflect.Slice:
		target.Grow(value.Len())
		target.SetLen(value.Len())
		for i := range value.Len() {
			if err := s.resolve(ctx, target.Index(i), value.Index(i)); err != nil {
				return err
			}
		}
	default:
		return s.follow(ctx, target, value.Interface().(reference))
	}
	return nil
}

func (s *Session) follow(ctx context.Context, target reflect.Value, r reference) error {
	if object := s.handles.get(r.handle); reflect.TypeOf(object) == target.Type() {
		target.Set(reflect.ValueOf(object))
		return nil
	}
	// Looking at the type first also bounds how deep calls can nest.
	maker := reflect.TypeOf(s.functions[r.recipe.Call].Func)
	if maker == nil || maker.NumOut() == 0 || maker.Out(0) != target.Type() {
		return fmt.Errorf("this is not a %s, %w", target.Type().Elem().Name(), errNoObject)
	}
	object, err := s.invoke(ctx, r.recipe.Call, r.recipe.Arguments)
	if err == nil {
		target.Set(object)
	}
	return err
}
