package jsvm

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/dop251/goja"
)

// ToJSON returns a value as JSON.stringify does, or "" for undefined. Call it
// from a native function, since it passes on what the value throws.
func (r *Realm) ToJSON(value goja.Value) string {
	result := r.call(r.stringify, nil, value)
	if goja.IsUndefined(result) {
		return ""
	}
	text := result.String()
	r.must(r.refuseNesting(JSONDepth(text))) // the guard on stringify cannot see what toJSON returns
	return text
}

// FromJSON returns a fresh value for JSON text, or undefined for "". It costs
// no steps, and is several times faster than goja's JSON.parse, which matters
// to games that send a whole board for each move. Call it from a native function.
func (r *Realm) FromJSON(text string) goja.Value {
	if text == "" {
		return goja.Undefined()
	} else if !json.Valid([]byte(text)) { // which also bounds the depth
		r.Throw(errors.New("the value is not JSON"))
	}
	return (&jsonBuilder{realm: r, rest: text}).value()
}

// A jsonBuilder consumes text that is known to be valid, so it can skip separators unread.
type jsonBuilder struct {
	realm *Realm
	rest  string
}

func (b *jsonBuilder) peek() byte {
	for {
		switch c := b.rest[0]; c {
		case ' ', '\t', '\r', '\n', ',', ':':
			b.rest = b.rest[1:]
		default:
			return c
		}
	}
}

func (b *jsonBuilder) take(n int) (token string) {
	token, b.rest = b.rest[:n], b.rest[n:]
	return token
}

func (b *jsonBuilder) value() goja.Value {
	switch b.peek() {
	case '{':
		object := b.realm.NewObject()
		for b.take(1); b.peek() != '}'; {
			object.DefineDataProperty(b.text(), b.value(), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
		}
		b.take(1)
		return object
	case '[':
		var items []any
		for b.take(1); b.peek() != ']'; {
			items = append(items, b.value())
		}
		b.take(1)
		return b.realm.NewArray(items...)
	case '"':
		return b.realm.ToValue(b.text())
	}
	end := strings.IndexAny(b.rest, ",]} \t\r\n")
	if end < 0 {
		end = len(b.rest)
	}
	switch token := b.take(end); token {
	case "null":
		return goja.Null()
	case "true", "false":
		return b.realm.ToValue(token == "true")
	default:
		number, _ := strconv.ParseFloat(token, 64) // infinite if out of range, as in JavaScript
		return b.realm.ToValue(number)
	}
}

func (b *jsonBuilder) text() (text string) {
	end, plain := 1, true
	for ; b.rest[end] != '"'; end++ {
		if c := b.rest[end]; c == '\\' {
			end, plain = end+1, false
		} else if c >= 0x80 {
			plain = false
		}
	}
	token := b.take(end + 1)
	if plain {
		return token[1:end]
	}
	json.Unmarshal([]byte(token), &text)
	return text
}
