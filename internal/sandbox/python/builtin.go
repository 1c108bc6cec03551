package python

import (
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"strconv"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/redmars-go/redmars/internal/sandbox/fmath"
	"github.com/redmars-go/redmars/internal/sandbox/starvm"
)

//go:embed prelude.star
var preludeSource string

var prelude = sync.OnceValues(func() (*starlark.Program, error) {
	file, err := starvm.Parse(starvm.BuiltinFile, preludeSource)
	if err != nil {
		return nil, err
	}
	return starlark.FileProgram(file, func(name string) bool { return !starlark.Universe.Has(name) || name == "list" || name == "range" })
})

type runtime struct{ *starvm.Machine }

type (
	value  = starlark.Value
	tuple  = starlark.Tuple
	kwargs = []starlark.Tuple
)

// Install gives a machine Python's built-ins. Call it inside the machine's Meter.Run.
func Install(m *starvm.Machine) error {
	rt := &runtime{m}
	for name, f := range map[string]func(tuple, kwargs) (value, error){
		"__pow__": rt.pow, "pow": rt.pow, "round": round, "__compare__": rt.compare, "str": rt.str, "print": rt.print,
		"__format__": func(args tuple, _ kwargs) (value, error) {
			var subject value
			var spec, conversion string
			if err := starlark.UnpackPositionalArgs("format", args, nil, 1, &subject, &spec, &conversion); err != nil {
				return nil, err
			}
			text, err := rt.format(subject, spec, conversion)
			return starlark.String(text), err
		},
		"__error__": func(args tuple, _ kwargs) (value, error) {
			var message string
			err := starlark.UnpackPositionalArgs("raise", args, nil, 1, &message)
			return nil, errors.Join(err, errors.New(message))
		},
	} {
		m.Predeclared[name] = starvm.Builtin(name, f)
	}
	m.Predeclared["format"], m.Predeclared["__set__"] = m.Predeclared["__format__"], m.Predeclared["set"]
	program, err := prelude()
	if err != nil {
		return err
	}
	globals, err := program.Init(m.Thread, maps.Clone(m.Predeclared))
	m.Percent, m.Methods = rt.percent, map[string]starvm.Method{"string.format": rt.formatMethod}
	for name, global := range globals {
		if receiver, method, ok := strings.Cut(name, "_method_"); ok {
			m.Methods[receiver+"."+method] = func(self value, args tuple, named kwargs) (value, error) {
				return starlark.Call(m.Thread, global, append(tuple{self}, args...), named)
			}
		} else {
			m.Predeclared[name] = global
		}
	}
	return err
}

func (rt *runtime) str(args tuple, named kwargs) (value, error) {
	var subject value = starlark.String("")
	if err := starlark.UnpackPositionalArgs("str", args, named, 0, &subject); err != nil {
		return nil, err
	}
	text, err := rt.show(subject, false)
	return starlark.String(text), err
}

// print always ends the line, and has one place to write to.
func (rt *runtime) print(args tuple, named kwargs) (value, error) {
	separator, ignored := " ", value(nil)
	if err := starlark.UnpackArgs("print", nil, named, "sep??", &separator, "end?", &ignored, "flush?", &ignored); err != nil {
		return nil, err
	} else if err := rt.Printable(args); err != nil {
		return nil, err
	} else if err := rt.Meter.String(float64(len(args) * len(separator))); err != nil {
		return nil, err
	}
	words := make([]string, len(args))
	for i, arg := range args {
		words[i], _ = rt.show(arg, false)
	}
	return starlark.None, rt.Meter.Print(strings.Join(words, separator))
}

// compare takes a value, then pairs of an operator and a function that yields the next value.
func (rt *runtime) compare(args tuple, _ kwargs) (value, error) {
	operators := map[value]syntax.Token{
		starlark.String("<"): syntax.LT, starlark.String("<="): syntax.LE, starlark.String("=="): syntax.EQL,
		starlark.String(">"): syntax.GT, starlark.String(">="): syntax.GE, starlark.String("!="): syntax.NEQ,
	}
	for left, rest := args[0], args[1:]; len(rest) >= 2; rest = rest[2:] {
		right, err := starlark.Call(rt.Thread, rest[1], nil, nil)
		if err != nil {
			return nil, err
		}
		if holds, err := starlark.Compare(operators[rest[0]], left, right); !holds || err != nil {
			return starlark.False, err
		}
		left = right
	}
	return starlark.True, nil
}

func (rt *runtime) pow(args tuple, named kwargs) (value, error) {
	var x, y, modulus value
	if err := starlark.UnpackArgs("pow", args, named, "base", &x, "exp", &y, "mod??", &modulus); err != nil {
		return nil, err
	}
	base, intBase := x.(starlark.Int)
	exponent, intExponent := y.(starlark.Int)
	if m, ok := modulus.(starlark.Int); ok && intBase && intExponent && m.Sign() != 0 {
		const widest = 4096 // bits, since the work cannot be interrupted
		if m.BigInt().BitLen() > widest || exponent.BigInt().BitLen() > widest {
			return nil, fmt.Errorf("pow: the limit on a modular power is %d bits", widest)
		}
		size := new(big.Int).Abs(m.BigInt())
		result := new(big.Int).Exp(new(big.Int).Mod(base.BigInt(), size), exponent.BigInt(), size)
		if result == nil {
			return nil, errors.New("pow: the base has no inverse for that modulus")
		}
		return starlark.MakeBigInt(result).Mod(m), nil
	} else if modulus != nil {
		return nil, errors.New("pow: with a modulus, all three are integers and it is not 0")
	}
	if intBase && intExponent && exponent.Sign() >= 0 {
		if err := rt.Meter.Bits(float64(base.BigInt().BitLen()-1) * float64(exponent.Float())); err != nil {
			return nil, err
		}
		return starlark.MakeBigInt(new(big.Int).Exp(base.BigInt(), exponent.BigInt(), nil)), nil
	}
	a, aOK := starlark.AsFloat(x)
	b, bOK := starlark.AsFloat(y)
	if !aOK || !bOK {
		return nil, fmt.Errorf("unknown binary op: %s ** %s", x.Type(), y.Type())
	}
	return starlark.Float(fmath.Pow(a, b)), nil
}

func round(args tuple, named kwargs) (value, error) {
	var x value
	digits := math.MinInt
	if err := starlark.UnpackArgs("round", args, named, "number", &x, "ndigits??", &digits); err != nil {
		return nil, err
	}
	f, ok := starlark.AsFloat(x)
	_, isInt := x.(starlark.Int)
	switch {
	case !ok:
		return nil, fmt.Errorf("round: got %s, want a number", x.Type())
	case isInt && (digits >= 0 || digits == math.MinInt):
		return x, nil
	case digits == math.MinInt:
		return starlark.NumberToInt(starlark.Float(math.RoundToEven(f)))
	case digits >= 0:
		rounded, err := strconv.ParseFloat(strconv.FormatFloat(f, 'f', min(digits, 400), 64), 64)
		return starlark.Float(rounded), err
	}
	unit := math.Pow10(-digits)
	rounded := starlark.Float(math.RoundToEven(f/unit) * unit)
	if isInt {
		return starlark.NumberToInt(rounded)
	}
	return rounded, nil
}
