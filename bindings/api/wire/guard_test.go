package wire

import (
	"errors"
	"testing"
)

type made struct{ _ int }

func TestGuardSeesAListBeforeItsObjectsAreMade(t *testing.T) {
	count, errLong := 0, errors.New("too long")
	session := NewSession(map[string]Function{
		"make": {Func: func() *made { count++; return new(made) }},
		"use":  {Func: func([]*made) {}, Params: []string{"list"}},
	})
	session.Guard = func(argument any) error {
		if len(argument.([]*made)) > 1 {
			return errLong
		}
		return nil
	}
	const one = `{"call": "make", "arguments": {}}`
	if _, err := session.Invoke(t.Context(), "use", []byte(`{"list": [`+one+`,`+one+`]}`)); err != errLong || count != 0 {
		t.Errorf("got %v, after making %d", err, count)
	}
	if _, err := session.Invoke(t.Context(), "use", []byte(`{"list": [`+one+`]}`)); err != nil || count != 1 {
		t.Errorf("got %v, after making %d", err, count)
	}
}
