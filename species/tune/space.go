package tune

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/redmars-go/redmars/gen/load"
	"github.com/redmars-go/redmars/internal/spell"
	"github.com/redmars-go/redmars/redcode"
)

// ErrNoConstants means that a warrior declares nothing that could be searched.
var ErrNoConstants = errors.New("the warrior has no constant that is a plain whole number: declare one, as in STEP equ 3044, or say what to vary")

// A Range is the values that one constant may take: the choices if there are
// any, else the whole numbers from Low to High. With a name alone, it is the default range.
type Range struct {
	Name    string   `json:"name"`
	Low     int      `json:"low"`
	High    int      `json:"high"`
	Choices []string `json:"choices,omitempty"`
}

// limit bounds a range, so that arithmetic on it cannot overflow.
const limit = 100_000_000

// ParseRange reads NAME, NAME=LOW..HIGH or NAME=a,b,c. Commas in brackets, as in [1,2], do not separate choices.
func ParseRange(text string) (Range, error) {
	name, values, given := strings.Cut(text, "=")
	r := Range{Name: strings.TrimSpace(name)}
	if r.Name == "" {
		return r, fmt.Errorf("%q names no constant", text)
	} else if !given {
		return r, nil
	}
	if low, high, ok := strings.Cut(values, ".."); ok {
		from, lowErr := strconv.Atoi(strings.TrimSpace(low))
		to, highErr := strconv.Atoi(strings.TrimSpace(high))
		if lowErr != nil || highErr != nil {
			return r, fmt.Errorf("%q is not a range of whole numbers, such as %s=1..100", text, r.Name)
		}
		r = between(r.Name, from, to)
		return r, r.check()
	}
	if ends := regexp.MustCompile(`^\s*(\d+)\s*-\s*(\d+)\s*$`).FindStringSubmatch(values); ends != nil {
		return r, fmt.Errorf("%q is one value, a subtraction: write a range as %s=%s..%s", text, r.Name, ends[1], ends[2])
	}
	for _, choice := range regexp.MustCompile(`(?:\[[^\]]*\]|[^,])*`).FindAllString(values, -1) {
		if choice = strings.TrimSpace(choice); choice == "" {
			return r, fmt.Errorf("%q has an empty choice", text)
		}
		r.Choices = append(r.Choices, choice)
	}
	return r, nil
}

// between keeps 0..0 from being taken for the default range.
func between(name string, low, high int) Range {
	if low == high {
		return Range{Name: name, Choices: []string{strconv.Itoa(low)}}
	}
	return Range{Name: name, Low: low, High: high}
}

// String returns the range as [ParseRange] reads it.
func (r Range) String() string {
	if len(r.Choices) > 0 {
		return r.Name + "=" + strings.Join(r.Choices, ",")
	} else if r.isDefault() {
		return r.Name
	}
	return fmt.Sprintf("%s=%d..%d", r.Name, r.Low, r.High)
}

func (r Range) isDefault() bool { return len(r.Choices) == 0 && r.Low == 0 && r.High == 0 }

func (r Range) check() error {
	if r.Low > r.High {
		return fmt.Errorf("the range %s runs backwards", r)
	} else if r.Low < -limit || r.High > limit {
		return fmt.Errorf("the range %s passes the limit of ±%d", r, limit)
	}
	return nil
}

func (r Range) has(value string) bool {
	if len(r.Choices) > 0 {
		return slices.Contains(r.Choices, value)
	}
	n, err := strconv.Atoi(value)
	return err == nil && r.Low <= n && n <= r.High
}

// declaredSpace returns the ranges of a comment such as // SPACE {"STEP": [1, 100]}, and whether there is one.
func declaredSpace(source string) (ranges []Range, found bool, err error) {
	at := regexp.MustCompile(`(?m)(?:^|\r)[ \t]*(?://|#|;)[ \t]*SPACE[ \t]*\{`).FindStringIndex(source)
	if at == nil {
		return nil, false, nil
	}
	fault := func(err error) error {
		return fmt.Errorf("line %d: SPACE: %w", 1+strings.Count(source[:at[1]], "\n"), err)
	}
	var space map[string]any
	decoder := json.NewDecoder(strings.NewReader(source[at[1]-1:]))
	decoder.UseNumber()
	if err := decoder.Decode(&space); err != nil {
		return nil, true, fault(err)
	}
	for _, name := range slices.Sorted(maps.Keys(space)) {
		values, _ := space[name].([]any) // anything else is fixed
		r, whole := Range{Name: name}, []int(nil)
		for _, value := range values {
			switch value := value.(type) {
			case json.Number:
				if n, err := strconv.Atoi(value.String()); err == nil {
					whole = append(whole, n)
				}
			case string, bool:
			default:
				return nil, true, fault(fmt.Errorf("a choice for %s is not a number, a string or a boolean", name))
			}
			r.Choices = append(r.Choices, fmt.Sprint(value))
		}
		if len(values) == 2 && len(whole) == 2 {
			r = between(name, slices.Min(whole), slices.Max(whole))
		}
		if len(values) > 0 {
			ranges = append(ranges, r)
		}
	}
	return ranges, true, nil
}

// A Constant is one that was searched.
type Constant struct {
	Range
	// Before is its value in the source, or "" if that is not known. After is the best candidate's.
	Before string `json:"before"`
	After  string `json:"after"`
}

// maxConstants bounds a search, which loads the source once for each before it starts.
const maxConstants = 500

// constants returns what to search: the ranges asked for, else those that the source declares, else all its whole numbers.
func constants(ctx context.Context, loader load.Loader, source load.Source, w *redcode.Warrior, ranges []Range) ([]Constant, error) {
	d, err := read(source)
	if err != nil {
		return nil, err
	}
	asked, declared := len(ranges) > 0, false
	if !asked {
		if ranges, declared, err = declaredSpace(d.text); err != nil {
			return nil, fmt.Errorf("%s: %w", source.Filename, err)
		}
	}
	if !asked && !declared {
		for _, name := range w.Constants {
			if !d.script || !slices.Contains(w.Constants, name+"_") {
				ranges = append(ranges, Range{Name: name})
			}
		}
	}
	if len(ranges) > maxConstants {
		return nil, fmt.Errorf("%s has %d constants, and the limit for one search is %d: name those to vary", source.Filename, len(ranges), maxConstants)
	}
	var all []Constant
	for _, r := range ranges {
		if err := r.check(); err != nil {
			return nil, err
		} else if !slices.Contains(w.Constants, r.Name) {
			return nil, fmt.Errorf("%s declares no constant %s%s", source.Filename, r.Name, spell.Hint(r.Name, slices.Values(w.Constants)))
		} else if slices.ContainsFunc(all, func(c Constant) bool { return c.Name == r.Name }) {
			return nil, fmt.Errorf("%s has two ranges", r.Name)
		}
		before, set := loader.Assembler.Set[r.Name]
		if set && !asked {
			continue
		} else if !set {
			before = d.current(ctx, loader, source, w, r.Name)
		}
		n, err := strconv.Atoi(before)
		if err != nil && !asked && !declared {
			continue
		}
		if r.isDefault() {
			// Even a 4 may be a step, so each gets the whole core; small changes are tried most.
			last := loader.Assembler.Rules.Resolved().CoreSize - 1
			if r.Low, r.High = min(n, 1), min(max(n, last), limit); n < 0 {
				r.Low, r.High = max(min(n, -last), -limit), -1
			}
		}
		all = append(all, Constant{r, before, before})
	}
	if len(all) == 0 {
		return nil, ErrNoConstants
	}
	return all, ctx.Err()
}

// current returns the value of the declaration that is in force.
func (d document) current(ctx context.Context, loader load.Loader, source load.Source, w *redcode.Warrior, name string) string {
	sites := d.sitesOf(name)
	for _, s := range sites {
		if same, err := with(loader, map[string]string{name: d.value(s)}).Load(ctx, source); err == nil && codeOf(same) == codeOf(w) {
			return d.value(s)
		}
	}
	return ""
}
