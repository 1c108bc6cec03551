package darwin

import (
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/redmars-go/redmars/internal/sandbox"
)

// An interpreter runs one script. Each run starts at the script's first line,
// with new variables and frozen built-ins, so that nothing outlives a turn.
type interpreter interface {
	meter() *sandbox.Meter
	// declare runs the top level. An interpreter that has done so plays no turns.
	declare() (declarations, error)
	// compile comes before the first turn.
	compile() error
	// turn runs the top level, and then the function turn, until that ends or control goes.
	turn() error
	// line returns the line of the script that is running.
	line() int
}

// A script is an organism's source in an interpreter.
type script struct {
	interpreter
	source
	organism *Organism // nil outside a game
}

func newScript(src source) *script {
	s := &script{source: src}
	if language(src.Filename) == inJavaScript {
		s.interpreter = newJavaScript(s)
	} else {
		s.interpreter = newStarlark(s)
	}
	s.meter().Thorough, s.meter().Discount = true, bulkDiscount
	return s
}

// A function is a method of Organism as scripts have it.
type function struct {
	name   string
	params int
	result resultKind
	call   func(o *Organism, a, b int) int
}

type resultKind uint8

const (
	noResult resultKind = iota
	numberResult
	probeResult // Organism.found
)

func functions() []function {
	return []function{
		{"probe", 1, probeResult, func(o *Organism, address, _ int) int { o.Probe(address); return 0 }},
		{"kill", 1, noResult, func(o *Organism, address, _ int) int { o.Kill(address); return 0 }},
		{"claim", 1, noResult, func(o *Organism, origin, _ int) int { o.Claim(origin); return 0 }},
		{"poke", 2, noResult, func(o *Organism, address, value int) int { o.Poke(address, value); return 0 }},
		{"peek", 1, numberResult, func(o *Organism, address, _ int) int { return o.Peek(address) }},
		{"random", 1, numberResult, func(o *Organism, n, _ int) int { return o.Random(n) }},
		{"here", 0, numberResult, func(o *Organism, _, _ int) int { return o.Here() }},
		{"species", 0, numberResult, func(o *Organism, _, _ int) int { return o.Species() }},
		{"arena", 0, numberResult, func(o *Organism, _, _ int) int { return o.Arena() }},
		{"left", 0, numberResult, func(o *Organism, _, _ int) int { return o.Left() }},
	}
}

// errTurnOver unwinds a script that no longer has control.
var errTurnOver = errors.New("the turn is over")

// invoke calls a function for a script, and reports whether the script may go on.
func (s *script) invoke(f *function, args [2]int, misuse error) (result int, ok bool) {
	o := s.organism
	if o == nil {
		s.meter().Stop(fmt.Errorf("%s() works only during turn(), not at the top level", f.name))
		return 0, false
	} else if o.over || s.meter().Err() != nil {
		return 0, false
	}
	if misuse != nil {
		o.illegal("%v", misuse)
	} else {
		result = f.call(o, args[0], args[1])
	}
	if o.team.Exterminated != "" {
		o.team.Exterminated = s.at(s.line()) + o.team.Exterminated
	}
	return result, !o.over
}

// at returns the start of a message about a line, or about the whole script for 0.
func (s *script) at(line int) string {
	if line == 0 {
		return s.Filename + ": "
	}
	return fmt.Sprintf("%s:%d: ", s.Filename, line)
}

// arguments converts a script's arguments. small is the quick way for one that is plainly an integer.
func arguments[V any](f *function, values []V, small func(V) (int, bool), export func(V) any) (args [2]int, misuse error) {
	if len(values) != f.params {
		return args, fmt.Errorf("%s() takes %s, and got %d", f.name, [...]string{"no arguments", "1 argument", "2 arguments"}[f.params], len(values))
	}
	for i, value := range values {
		var ok bool
		if args[i], ok = small(value); ok {
			continue
		} else if args[i], ok = wholeNumber(export(value)); !ok {
			return args, fmt.Errorf("%s() got %s, and needs a whole number of 32 bits", f.name, describe(export(value)))
		}
	}
	return args, nil
}

// wholeNumber converts a value that an interpreter has exported, if it is one of 32 bits.
func wholeNumber(value any) (int, bool) {
	switch n := value.(type) {
	case int64:
		return int(n), n == int64(int32(n))
	case float64:
		return int(n), n == math.Trunc(n) && n >= math.MinInt32 && n <= math.MaxInt32
	}
	return 0, false
}

func describe(value any) string {
	switch value := value.(type) {
	case sandbox.Foreign:
		return value.What
	case string:
		return fmt.Sprintf("%.40q", value)
	case *big.Int:
		return "a big integer"
	}
	return fmt.Sprint(value)
}
