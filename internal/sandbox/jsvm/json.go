package jsvm

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/dop251/goja"
)

// ToJSON returns a value as JSON.stringify does, or "" for undefined. Call it
// from a native function, since it passes on what the value throws.
func (r *Realm) ToJSON(value goja.Value) string { return r.toJSON(value, goja.Undefined()) }

func (r *Realm) toJSON(value, replacer goja.Value) string {
	result := r.call(r.stringify, nil, value, replacer)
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
			object.DefineDataProperty(b.text().String(), b.value(), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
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
		return b.text()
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

func (b *jsonBuilder) text() goja.Value {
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
		return b.realm.ToValue(token[1:end])
	}
	// Package json would replace a lone surrogate, so it gets only what lies between \u escapes.
	var units []uint16
	start := 1
	flush := func(stop int) {
		var text string
		json.Unmarshal([]byte(`"`+token[start:stop]+`"`), &text)
		units = append(units, utf16.Encode([]rune(text))...)
	}
	for i := 1; i < end; i++ {
		if token[i] != '\\' {
			continue
		} else if i++; token[i] == 'u' {
			flush(i - 1)
			unit, _ := strconv.ParseUint(token[i+1:i+5], 16, 16)
			units, start = append(units, uint16(unit)), i+5
		}
	}
	flush(end)
	return goja.StringFromUTF16(units)
}
