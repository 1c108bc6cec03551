package jsvm

import (
	"math"
	"strconv"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/redmars-go/redmars/internal/sandbox/fmath"
)

// pinMath replaces the functions of Math whose last bit depends on the processor.
func (r *Realm) pinMath(object *goja.Object) goja.Value {
	set := func(name string, params int, f func(goja.FunctionCall) float64) {
		function := r.function(name, func(call goja.FunctionCall) goja.Value { return r.ToValue(f(call)) })
		function.DefineDataProperty("length", r.ToValue(params), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
		object.Set(name, function)
	}
	for name, f := range fmath.Unary() {
		set(name, 1, func(call goja.FunctionCall) float64 { return f(call.Argument(0).ToFloat()) })
	}
	set("pow", 2, power)
	set("atan2", 2, func(call goja.FunctionCall) float64 {
		return fmath.Atan2(call.Argument(0).ToFloat(), call.Argument(1).ToFloat())
	})
	set("hypot", 2, func(call goja.FunctionCall) float64 {
		sides := make([]float64, len(call.Arguments))
		for i, arg := range call.Arguments {
			sides[i] = arg.ToFloat()
		}
		return fmath.Hypot(sides...)
	})
	return object
}

func power(call goja.FunctionCall) float64 {
	x, y := call.Argument(0).ToFloat(), call.Argument(1).ToFloat()
	if math.IsNaN(y) || math.Abs(x) == 1 && math.IsInf(y, 0) { // where ECMAScript departs from C
		return math.NaN()
	}
	return fmath.Pow(x, y)
}

// pinPower rewrites a ** b, or a **= b, to call the power hook.
func pinPower(whole ast.Expression) ast.Expression {
	if n, ok := whole.(*ast.BinaryExpression); ok {
		return Call(powerHook, n.Idx0(), n.Left, n.Right)
	}
	// The target is used twice, so its parts are evaluated first: (held = [o, k], held[0][held[1]] = ...).
	n, at := whole.(*ast.AssignExpression), whole.Idx0()
	held, parts := &ast.Identifier{Name: heldName, Idx: at}, &ast.ArrayLiteral{LeftBracket: at, RightBracket: at}
	hold := func(part *ast.Expression) {
		if _, isSuper := (*part).(*ast.SuperExpression); !isSuper {
			index := &ast.NumberLiteral{Idx: at, Literal: strconv.Itoa(len(parts.Value)), Value: int64(len(parts.Value))}
			parts.Value = append(parts.Value, *part)
			*part = &ast.BracketExpression{Left: held, Member: index, LeftBracket: at, RightBracket: at}
		}
	}
	switch target := n.Left.(type) {
	case *ast.DotExpression:
		hold(&target.Left)
	case *ast.PrivateDotExpression:
		hold(&target.Left)
	case *ast.BracketExpression:
		hold(&target.Left)
		hold(&target.Member)
	}
	n.Operator, n.Right = token.ASSIGN, Call(powerHook, at, n.Left, n.Right)
	return &ast.SequenceExpression{Sequence: []ast.Expression{&ast.AssignExpression{Operator: token.ASSIGN, Left: held, Right: parts}, n}}
}
