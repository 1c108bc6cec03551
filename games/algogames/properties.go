package algogames

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path"
	"reflect"
	"regexp"
	"strings"

	"github.com/redmars-go/redmars/games/algogames/internal/script"
	"github.com/redmars-go/redmars/internal/text"
)

const propertiesFile = "properties.json"

// properties is the content of properties.json.
type properties struct {
	Header struct {
		Limits                 struct{ Teams, Participants, ParticipantsPerTeam bounds }
		Replay                 string
		DefaultHumanInterfaces []Interface
		Dependencies           []dependency
		CustomInput            *struct{ Default any }
	}
	Settings json.RawMessage
}

// bounds are a range in JavaScript's numbers, where 2.0 is 2.
type bounds struct{ Min, Max float64 }

func (p *properties) limits() Limits {
	whole := func(b bounds) Range {
		clamp := func(n float64) int { return int(min(max(n, 0), math.MaxInt32)) }
		return Range{clamp(math.Ceil(b.Min)), clamp(b.Max)}
	}
	l := p.Header.Limits
	return Limits{whole(l.Teams), whole(l.Participants), whole(l.ParticipantsPerTeam)}
}

// A dependency is a path, or an object that says more.
type dependency struct {
	Path, Name string
	Module     bool
}

func (d *dependency) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &d.Path) == nil {
		d.Name = strings.TrimSuffix(path.Base(d.Path), ".js")
		return nil
	}
	type fields dependency
	*d = dependency{Name: "_module", Module: true}
	if json.Unmarshal(data, (*fields)(d)) != nil {
		return fmt.Errorf("a dependency must be a path or {path, name, module}, not %.60s", data)
	}
	return nil
}

// decodeJSON is [json.Unmarshal] with errors that give the file, the position and the kind of value needed.
func decodeJSON(filename, source string, into any) error {
	err := json.Unmarshal([]byte(source), into)
	at := func(offset int64, message string) error {
		before := source[:max(offset-1, 0)]
		return fmt.Errorf("%s:%d:%d: %s", filename, strings.Count(before, "\n")+1, len(before)-strings.LastIndexByte(before, '\n'), message)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return at(syntax.Offset, text.JSONFault(source, syntax.Offset, syntax.Error()))
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return at(mismatch.Offset, describeMismatch(mismatch))
	} else if err != nil {
		return fmt.Errorf("%s: %w", filename, err)
	}
	return nil
}

func describeMismatch(e *json.UnmarshalTypeError) string {
	wanted := map[reflect.Kind]string{reflect.Int: "a whole number", reflect.Float64: "a number", reflect.String: "text",
		reflect.Bool: "true or false", reflect.Slice: "a list"}[e.Type.Kind()]
	if wanted == "" {
		wanted = "an object"
	}
	field := e.Field[strings.LastIndexByte(e.Field, '.')+1:]
	if field == "" {
		field = "it"
	}
	return fmt.Sprintf("%s must be %s (found: %s)", strings.ToLower(field[:1])+field[1:], wanted, e.Value)
}

// A member is a key of an object and its value.
type member struct {
	key   string
	value json.RawMessage
}

// members returns those of a valid object in their order, which a form should keep. Null has none.
func members(object json.RawMessage) (all []member, ok bool) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return nil, open == nil
	}
	index := map[string]int{}
	for decoder.More() {
		key, _ := decoder.Token()
		m := member{key: key.(string)}
		decoder.Decode(&m.value)
		if i, repeated := index[m.key]; repeated {
			all[i] = m
		} else {
			index[m.key], all = len(all), append(all, m)
		}
	}
	return all, true
}

// maxOptions is far more than a form can show.
const maxOptions = 1000

func (p *properties) options() (options []Option, err error) {
	groups, ok := members(p.Settings)
	if !ok {
		return nil, errors.New("settings must be an object")
	}
	for _, group := range groups {
		keys, ok := members(group.value)
		if !ok {
			return nil, fmt.Errorf("settings.%s must be an object that holds a group of settings", group.key)
		} else if len(options)+len(keys) > maxOptions {
			return nil, fmt.Errorf("there are more settings than the limit of %d", maxOptions)
		}
		var notes struct {
			Meta map[string]struct {
				Default, Min, Max, Step any
				Comment                 struct{ Message string }
			} `json:"_meta"`
		}
		json.Unmarshal(group.value, &notes) // notes of other types are passed over
		for _, m := range keys {
			meta := notes.Meta[m.key]
			option := Option{Group: group.key, Key: m.key, Min: number(meta.Min), Max: number(meta.Max), Step: number(meta.Step), Comment: meta.Comment.Message}
			if err := json.Unmarshal(m.value, &option.Default); err != nil {
				return nil, fmt.Errorf("settings.%s: %w", option.Name(), err)
			}
			if choices, ok := option.Default.([]any); ok {
				if option.Choices, option.Default = choices, meta.Default; meta.Default == nil {
					option.Default = append(choices, "")[0]
				}
			}
			if m.key != "_meta" {
				options = append(options, option)
			}
		}
	}
	if custom := p.Header.CustomInput; custom != nil {
		options = append(options, Option{Group: generalGroup, Key: "customInput", Default: custom.Default})
	}
	return options, nil
}

// number returns nil for what is none, such as the null of no maximum or the step "any".
func number(value any) *float64 {
	if n, ok := value.(float64); ok {
		return &n
	}
	return nil
}

// headerDependencies returns those in the JSON between a script's first /** and
// first **/. Anything else there is an ordinary comment, and sets BadHeader if it seems to be meant as more.
func headerDependencies(file *script.File) ([]string, error) {
	_, rest, _ := strings.Cut(file.Text, "/**")
	comment, _, closed := strings.Cut(rest, "**/")
	var header map[string]json.RawMessage
	err := json.Unmarshal([]byte(comment), &header)
	// The platform passes over a header that is not JSON, but one that was pasted is plainly meant.
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && closed && regexp.MustCompile(`(?s)^[\s\pZ]*\{.*dependencies`).MatchString(comment) {
		if pasted := text.LookAlike(comment[max(syntax.Offset-1, 0):]); pasted != "" {
			return nil, fmt.Errorf("%s: the header has a %s", file.Name, pasted)
		}
	}
	if !closed || err != nil {
		comment, _, _ = strings.Cut(comment, "*/")
		file.BadHeader = strings.Contains(comment, "dependencies") && strings.Contains(comment, "[")
		return nil, nil
	} else if header["dependencies"] == nil {
		return nil, nil
	}
	var paths []string
	if json.Unmarshal(header["dependencies"], &paths) != nil {
		return nil, fmt.Errorf("%s: the header's dependencies must be a list of paths", file.Name)
	}
	return paths, nil
}

// moduleExpression rewrites a module to an expression for its exports, on the same lines.
func moduleExpression(file script.File) (string, error) {
	at := regexp.MustCompile(`\bexport\s*\{([^{}]*)\}\s*;?\s*(//[^\n]*\s*)*$`).FindStringSubmatchIndex(file.Text)
	if at == nil {
		return "", fmt.Errorf("%s: a module must end in one list of exports, such as export { a, b }", file.Name)
	}
	exports := regexp.MustCompile(`([^\s,]+)\s+as\s+([^\s,]+)`).ReplaceAllString(file.Text[at[2]:at[3]], "$2: $1")
	return "(function () { 'use strict'; " + file.Text[:at[0]] + ";return {" + exports + "} })()", nil
}
