package jsvm

import (
	"math/big"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/redmars-go/redmars/internal/sandbox"
)

// goja counts no steps and bounds no operator, so compiled code calls these
// hooks. They are global constants with names that no source can spell.
const (
	stepHook     = "<step>"     // at the head of each loop body and function
	resultHook   = "<result>"   // around an expression that can double a value's size
	exponentHook = "<exponent>" // around the right operand of ** and <<
	powerHook    = "<power>"    // in place of **, whose last bit would depend on the processor
	heldName     = "<held>"     // a variable for the parts of the target of **=
)

// hookDeclarations evaluates to a function that sets the hooks.
var hookDeclarations = sync.OnceValue(func() *goja.Program {
	tree, _ := goja.Parse("", `let a, b, c, d, e; (step, result, exponent, power) => {
		a = step, b = result, c = exponent
		d = (x, y) => (x = - -x, y = - -y, typeof x === "bigint" || typeof y === "bigint" ? x ** y : power(x, y))
	}`)
	names := map[unistring.String]unistring.String{"a": stepHook, "b": resultHook, "c": exponentHook, "d": powerHook, "e": heldName}
	(&walker{leave: func(node any) any {
		if id, ok := node.(*ast.Identifier); ok && names[id.Name] != "" {
			id.Name = names[id.Name]
		}
		return node
	}}).walk(reflect.ValueOf(tree))
	program, _ := goja.CompileAST(tree, true)
	return program
})

func (r *Realm) installHooks() {
	set, _ := r.RunProgram(hookDeclarations())
	r.call(set, nil,
		r.ToValue(func(goja.FunctionCall) goja.Value {
			r.Meter.Spend(1) // a stop interrupts the very next instruction
			return goja.Undefined()
		}),
		r.ToValue(func(call goja.FunctionCall) goja.Value {
			r.admit(call.Arguments[0])
			return call.Arguments[0]
		}),
		r.ToValue(func(call goja.FunctionCall) goja.Value {
			if exponent := call.Arguments[0]; goja.IsBigInt(exponent) {
				bits, _ := exponent.Export().(*big.Int).Float64()
				r.must(r.Meter.Bits(max(bits, -bits)))
			}
			return call.Arguments[0]
		}),
		r.ToValue(func(call goja.FunctionCall) goja.Value { return r.ToValue(power(call)) }))
}

// Call returns the syntax of a call to a global function, placed at idx.
func Call(name string, idx file.Idx, args ...ast.Expression) ast.Expression {
	callee := &ast.Identifier{Name: unistring.String(name), Idx: idx}
	return &ast.CallExpression{Callee: callee, LeftParenthesis: idx, ArgumentList: args, RightParenthesis: idx}
}

func instrument(tree *ast.Program, source string) error {
	bigInts := mentionsBigInt(source)
	var lastSpread, lastPause file.Idx // of a call with spread arguments, and of await or yield
	w := &walker{leave: func(node any) any {
		switch n := node.(type) {
		case *ast.ForStatement:
			n.Body = counted(n.Body, n.For)
		case *ast.ForInStatement:
			n.Body = counted(n.Body, n.For)
		case *ast.ForOfStatement:
			n.Body = counted(n.Body, n.For)
		case *ast.WhileStatement:
			n.Body = counted(n.Body, n.While)
		case *ast.DoWhileStatement:
			n.Body = counted(n.Body, n.Do)
		case *ast.FunctionLiteral:
			countCall(n.Body)
		case *ast.ArrowFunctionLiteral:
			if body, ok := n.Body.(*ast.ExpressionBody); ok {
				body.Expression = &ast.SequenceExpression{Sequence: []ast.Expression{Call(stepHook, n.Start), body.Expression}}
			} else {
				countCall(n.Body.(*ast.BlockStatement))
			}
		case *ast.BinaryExpression:
			return guardOperator(n, n.Operator, n.Left, &n.Right, bigInts)
		case *ast.AssignExpression:
			return guardOperator(n, n.Operator, n.Left, &n.Right, bigInts)
		case *ast.TemplateLiteral:
			if n.Tag == nil && len(n.Expressions) > 1 {
				return Call(resultHook, n.OpenQuote, n)
			}
		case *ast.ArrayLiteral:
			if hasSpread(n.Value) {
				return Call(resultHook, n.LeftBracket, n)
			}
		case *ast.CallExpression:
			if hasSpread(n.ArgumentList) {
				lastSpread = n.RightParenthesis
			}
		case *ast.AwaitExpression, *ast.YieldExpression:
			lastPause = n.(ast.Node).Idx0()
		case *ast.OptionalChain:
			if start := n.Idx0(); lastSpread > start && lastPause < start {
				return inOwnFrame(n)
			}
		}
		return node
	}}
	if w.walk(reflect.ValueOf(tree)); w.tooDeep {
		return sandbox.TooNested(sandbox.MaxTreeDepth)
	}
	return nil
}

func hasSpread(list []ast.Expression) bool {
	return slices.ContainsFunc(list, func(x ast.Expression) bool { _, ok := x.(*ast.SpreadElement); return ok })
}

// inOwnFrame returns (() => chain)(). When a?.f(...list) stops short, goja leaves
// a marker on its stack that spoils the expression around it, and a return drops that.
func inOwnFrame(chain *ast.OptionalChain) ast.Expression {
	at := chain.Idx0()
	arrow := &ast.ArrowFunctionLiteral{Start: at, ParameterList: &ast.ParameterList{Opening: at, Closing: at}, Body: &ast.ExpressionBody{Expression: chain}}
	return &ast.CallExpression{Callee: arrow, LeftParenthesis: at, RightParenthesis: at}
}

// mentionsBigInt spares the arithmetic of other scripts the cost of a hook.
func mentionsBigInt(source string) bool {
	for i := 1; i < len(source); i++ {
		if source[i] == 'n' && source[i-1] >= '0' && source[i-1] <= '9' {
			return true
		}
	}
	return strings.Contains(source, "BigInt")
}

func counted(body ast.Statement, at file.Idx) ast.Statement {
	step := &ast.ExpressionStatement{Expression: Call(stepHook, at)}
	return &ast.BlockStatement{LeftBrace: at, List: []ast.Statement{step, body}, RightBrace: at}
}

// countCall puts the step after any directives, such as "use strict".
func countCall(body *ast.BlockStatement) {
	first := 0
	for ; first < len(body.List); first++ {
		statement, ok := body.List[first].(*ast.ExpressionStatement)
		if !ok {
			break
		} else if _, ok := statement.Expression.(*ast.StringLiteral); !ok {
			break
		}
	}
	body.List = slices.Insert(body.List, first, ast.Statement(&ast.ExpressionStatement{Expression: Call(stepHook, body.LeftBrace)}))
}

func guardOperator(whole ast.Expression, operator token.Token, left ast.Expression, right *ast.Expression, bigInts bool) ast.Expression {
	at, shifts := (*right).Idx0, operator == token.EXPONENT || operator == token.SHIFT_LEFT
	grows := operator == token.PLUS && !isBounded(left) && !isBounded(*right) || bigInts && (shifts || operator == token.MULTIPLY)
	if shifts && bigInts {
		*right = Call(exponentHook, at(), *right)
	}
	if operator == token.EXPONENT {
		whole = pinPower(whole)
	}
	if grows {
		return Call(resultHook, at(), whole)
	}
	return whole
}

// isBounded reports whether adding x to a string lengthens it only a little.
func isBounded(x ast.Expression) bool {
	switch x := x.(type) {
	case *ast.NumberLiteral, *ast.StringLiteral, *ast.UnaryExpression:
		return true
	case *ast.BinaryExpression:
		return x.Operator == token.MINUS || x.Operator == token.MULTIPLY || x.Operator == token.SLASH || x.Operator == token.REMAINDER
	}
	return false
}

// A walker visits every node after its children, by reflection so that syntax
// that goja learns later is not missed.
type walker struct {
	leave   func(node any) (replacement any)
	depth   int
	tooDeep bool
}

func (w *walker) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		if !v.IsNil() {
			if replacement := reflect.ValueOf(w.node(v.Elem())); replacement.Type().AssignableTo(v.Type()) {
				v.Set(replacement)
			}
		}
	case reflect.Pointer:
		w.node(v)
	case reflect.Slice:
		// These lists repeat declarations that are elsewhere in the tree.
		if v.Type() != reflect.TypeFor[[]*ast.VariableDeclaration]() {
			for i := range v.Len() {
				w.walk(v.Index(i))
			}
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				w.walk(field)
			}
		}
	}
}

func (w *walker) node(v reflect.Value) any {
	if w.tooDeep = w.tooDeep || w.depth > sandbox.MaxTreeDepth; w.tooDeep || v.Kind() != reflect.Pointer || v.IsNil() {
		return v.Interface()
	}
	w.depth++
	w.walk(v.Elem())
	w.depth--
	return w.leave(v.Interface())
}
