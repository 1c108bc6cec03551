package algogames

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/redmars-go/redmars/internal/spell"
)

// Settings hold values by group, then by key. Those of a match need name only
// what differs from the arena's defaults, and may give any value as text.
// Those that an arena or a participant receives are whole, and numbers are float64.
type Settings map[string]map[string]any

// Decode stores the settings in a struct, as [json.Unmarshal] would.
func (s Settings) Decode(into any) error {
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

func (s Settings) set(group, key string, value any) {
	if s[group] == nil {
		s[group] = map[string]any{}
	}
	s[group][key] = value
}

// clone returns a deep copy of settings that came from JSON.
func (s Settings) clone() (copied Settings) {
	s.Decode(&copied)
	return copied
}

// An Option is a setting that a match can change. A value must have the type of Default.
type Option struct {
	Group   string `json:"group"`
	Key     string `json:"key"`
	Default any    `json:"default"`
	// Choices, if there are any, are the only values allowed.
	Choices []any `json:"choices,omitempty"`
	// Min, Max and Step restrict a number, unless they are nil.
	Min     *float64 `json:"min,omitempty"`
	Max     *float64 `json:"max,omitempty"`
	Step    *float64 `json:"step,omitempty"`
	Comment string   `json:"comment,omitempty"`
}

// Name returns the group and the key, as in "general.bestOf".
func (o Option) Name() string { return o.Group + "." + o.Key }

const generalGroup = "general"

// general holds the host's own settings.
type general struct {
	Seed               string
	BestOf             int
	DiscloseOpponents  string
	ExecutionSteps     int64
	ExecutionStepsInit int64
}

func (s Settings) general() general {
	var only struct{ General general }
	Settings{generalGroup: s[generalGroup]}.Decode(&only) // Resolve has checked the types
	return only.General
}

func generalOptions() []Option {
	whole := func(key string, value, least, most float64, comment string) Option {
		return Option{Group: generalGroup, Key: key, Default: value, Min: &least, Max: &most, Step: new(1.0), Comment: comment}
	}
	const mostSteps = 1e10
	return []Option{
		{Group: generalGroup, Key: "seed", Default: "", Comment: "Decides every random number. If it is empty, one is picked."},
		whole("bestOf", 1, 1, 100_000, "Matches to play, all of them and in the same seats."),
		{Group: generalGroup, Key: "discloseOpponents", Default: "No", Choices: []any{"No", "AccountOnly", "Yes"}, Comment: "How much of the others' names a participant is told."},
		whole("executionSteps", 100_000, 0, mostSteps, "A script's budget for each message; 0 is unlimited."),
		whole("executionStepsInit", 100_000, 0, mostSteps, "Its budget to load, and again to read the settings."),
	}
}

// AllOptions returns the arena's options and then the host's, which are in the
// group "general". For one of the host's an arena can change only the default.
func (a *Arena) AllOptions() []Option {
	var own []Option
	host := generalOptions()
	for _, option := range a.Options {
		if i := slices.IndexFunc(host, func(o Option) bool { return o.Name() == option.Name() }); i >= 0 {
			host[i].Default = option.Default
		} else {
			own = append(own, option)
		}
	}
	return append(own, host...)
}

// Resolve returns the arena's defaults with changes applied in order, or the
// first change that it does not allow. The group "" stands for whichever has the key.
func (a *Arena) Resolve(changes ...Settings) (Settings, error) {
	options, resolved := a.AllOptions(), Settings{}
	for _, option := range options {
		value, err := plain(option.Default)
		if i := slices.IndexFunc(generalOptions(), func(o Option) bool { return o.Name() == option.Name() }); i >= 0 {
			value, err = generalOptions()[i].accept(option.Default)
		}
		if err != nil {
			return nil, fmt.Errorf("the arena's default for %s: %w", option.Name(), err)
		}
		resolved.set(option.Group, option.Key, value)
	}
	for _, change := range changes {
		for _, group := range slices.Sorted(maps.Keys(change)) {
			for _, key := range slices.Sorted(maps.Keys(change[group])) {
				option, err := findOption(options, group, key)
				if err != nil {
					return nil, err
				}
				option.Default = resolved[option.Group][option.Key]
				value, err := option.accept(change[group][key])
				if err != nil {
					return nil, fmt.Errorf("the setting %s: %w", option.Name(), err)
				}
				resolved.set(option.Group, option.Key, value)
			}
		}
	}
	return resolved, nil
}

func findOption(options []Option, group, key string) (Option, error) {
	var found []Option
	var names []string
	for _, o := range options {
		if names = append(names, o.Name(), o.Key); o.Key == key && (o.Group == group || group == "") {
			found = append(found, o)
		}
	}
	name := strings.TrimPrefix(group+"."+key, ".")
	switch len(found) {
	case 0:
		return Option{}, fmt.Errorf("the arena has no setting %q%s", name, spell.Hint(name, slices.Values(names)))
	case 1:
		return found[0], nil
	}
	return Option{}, fmt.Errorf("the setting %q could be %s or %s", name, found[0].Name(), found[1].Name())
}

// plain returns a value as it would be after a trip through JSON.
func plain(value any) (result any, err error) {
	data, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, &result)
	}
	return result, err
}

func show(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

// accept returns a value in the type of the default, or why the option does not allow it.
func (o Option) accept(given any) (any, error) {
	value, err := plain(given)
	if err != nil {
		return nil, err
	}
	if len(o.Choices) > 0 {
		var choices []string
		for _, choice := range append([]any{o.Default}, o.Choices...) {
			if show(choice) == show(value) || show(choice) == value {
				return plain(choice)
			}
			choices = append(choices, show(choice))
		}
		return nil, fmt.Errorf("%s is not one of %s", show(value), strings.Join(choices[1:], ", "))
	}
	text, isText := value.(string)
	if _, wantsText := o.Default.(string); wantsText {
		if _, isNumber := value.(float64); isNumber {
			return show(given), nil
		} else if !isText {
			return nil, fmt.Errorf("%s is not text", show(value))
		}
		return text, nil
	} else if isText {
		json.Unmarshal([]byte(text), &value) // or else it stays text
	}
	switch o.Default.(type) {
	case bool:
		if _, ok := value.(bool); !ok {
			return nil, fmt.Errorf("%s is not true or false", show(value))
		}
	case float64:
		return value, o.checkNumber(value)
	}
	return value, nil
}

func (o Option) checkNumber(value any) error {
	n, ok := value.(float64)
	switch {
	case !ok:
		return fmt.Errorf("%s is not a number", show(value))
	case o.Min != nil && n < *o.Min:
		return fmt.Errorf("%s is less than %s", show(n), show(o.Min))
	case o.Max != nil && n > *o.Max:
		return fmt.Errorf("%s is more than %s", show(n), show(o.Max))
	case o.Step == nil || *o.Step <= 0 || n == o.Default:
		return nil
	}
	base := o.Default.(float64)
	if o.Min != nil {
		base = *o.Min
	}
	if steps := (n - base) / *o.Step; math.Abs(steps-math.Round(steps)) > 1e-9 {
		return fmt.Errorf("%s is not %s plus a multiple of %s", show(n), show(base), show(o.Step))
	}
	return nil
}
