package starvm

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"

	starmath "go.starlark.net/lib/math"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/redmars-go/redmars/internal/sandbox/fmath"
)

// mathModule returns Starlark's math, with what Python's adds that warriors use.
func mathModule() *starlarkstruct.Module {
	members := maps.Clone(starmath.Module.Members)
	members["inf"], members["nan"], members["tau"] = starlark.Float(math.Inf(1)), starlark.Float(math.NaN()), starlark.Float(2*math.Pi)
	members["fmod"], members["trunc"] = members["mod"], starlark.Universe["int"]
	pinMath(members)
	integers := func(name string, f func(args []*big.Int) (*big.Int, error)) {
		members[name] = Builtin(name, func(args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			values := make([]*big.Int, len(args))
			for i, arg := range args {
				n, ok := arg.(starlark.Int)
				if !ok {
					return nil, fmt.Errorf("%s: got %s, want int", name, arg.Type())
				}
				values[i] = n.BigInt()
			}
			result, err := f(values)
			if err != nil {
				return nil, err
			}
			return starlark.MakeBigInt(result), nil
		})
	}
	integers("gcd", func(args []*big.Int) (*big.Int, error) {
		result := new(big.Int)
		for _, n := range args {
			result.GCD(nil, nil, result, n)
		}
		return result, nil
	})
	integers("isqrt", func(args []*big.Int) (*big.Int, error) {
		if len(args) != 1 || args[0].Sign() < 0 {
			return nil, errors.New("isqrt: needs one integer that is not negative")
		}
		return new(big.Int).Sqrt(args[0]), nil
	})
	return &starlarkstruct.Module{Name: "math", Members: members}
}

// pinMath replaces the functions whose last bit depends on the processor.
func pinMath(members starlark.StringDict) {
	// An argument that is left out is e, the base of log.
	set := func(name string, least, most int, f func(x, y float64) (float64, error)) {
		members[name] = Builtin(name, func(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			var unused starlark.Value
			if err := starlark.UnpackPositionalArgs(name, args, kwargs, least, []any{&unused, &unused}[:most]...); err != nil {
				return nil, err
			}
			numbers := [2]float64{1: math.E}
			for i, arg := range args {
				var ok bool
				if numbers[i], ok = starlark.AsFloat(arg); !ok {
					return nil, fmt.Errorf("%s: for parameter %d: got %s, want float or int", name, i+1, arg.Type())
				}
			}
			result, err := f(numbers[0], numbers[1])
			return starlark.Float(result), err
		})
	}
	unary := fmath.Unary()
	unary["gamma"] = fmath.Gamma
	for name, f := range unary {
		set(name, 1, 1, func(x, _ float64) (float64, error) {
			if (name == "log2" || name == "log10") && !(x > 0) {
				return 0, fmt.Errorf("%s: needs one positive number", name)
			}
			return f(x), nil
		})
	}
	set("pow", 2, 2, func(x, y float64) (float64, error) { return fmath.Pow(x, y), nil })
	set("atan2", 2, 2, func(y, x float64) (float64, error) { return fmath.Atan2(y, x), nil })
	set("hypot", 2, 2, func(x, y float64) (float64, error) { return fmath.Hypot(x, y), nil })
	set("log", 1, 2, func(x, base float64) (float64, error) {
		if base == 1 {
			return 0, errors.New("division by zero")
		}
		return fmath.Log(x) / fmath.Log(base), nil
	})
}
