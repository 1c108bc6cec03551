package jsvm

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/redmars-go/redmars/internal/sandbox"
)

// functionKinds evaluates to the prototypes whose constructors compile text.
var functionKinds = sync.OnceValue(func() *goja.Program {
	return goja.MustCompile("", "[function () {}, function* () {}, async function () {}].map(Object.getPrototypeOf)", true)
})

// MeterEval makes the code that eval and Function compile count its steps, for
// hosts whose scripts compete under a budget. Every eval is then indirect: it
// sees the global scope alone.
func (r *Realm) MeterEval() {
	r.GlobalObject().Set("eval", r.function("eval", func(call goja.FunctionCall) goja.Value {
		if !goja.IsString(call.Argument(0)) {
			return call.Argument(0)
		}
		return r.evaluate(call.Argument(0).String())
	}))
	kinds, _ := r.RunProgram(functionKinds())
	for i, keyword := range []string{"function", "function*", "async function"} {
		prototype := kinds.(*goja.Object).Get(string(rune('0' + i))).(*goja.Object)
		constructor := r.ToValue(func(call goja.ConstructorCall) *goja.Object {
			params, body := make([]string, len(call.Arguments)), ""
			for i, arg := range call.Arguments {
				params[i] = arg.String()
			}
			if last := len(params) - 1; last >= 0 {
				params, body = params[:last], params[last]
			}
			return r.evaluate("(" + keyword + " anonymous(" + strings.Join(params, ",") + "\n) {\n" + body + "\n})").ToObject(r.Runtime)
		}).(*goja.Object)
		constructor.DefineDataProperty("name", prototype.Get("constructor").(*goja.Object).Get("name"), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
		constructor.DefineDataProperty("prototype", prototype, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
		prototype.DefineDataProperty("constructor", constructor, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
		if i == 0 {
			r.GlobalObject().Set("Function", constructor)
		}
	}
}

func (r *Realm) evaluate(source string) goja.Value {
	const compileSteps = 20
	r.must(r.Meter.Spend(compileSteps + int64(len(source))/8))
	program, err := compile("<eval>", "", source, "", keepLexicalsLocal)
	if fault, ok := errors.AsType[*sandbox.Fault](err); ok {
		thrown, _ := r.New(r.Get("SyntaxError"), r.ToValue(strings.TrimPrefix(fault.Err.Error(), "SyntaxError: ")))
		panic(r.ToValue(thrown))
	}
	result, err := r.RunProgram(program.code)
	r.must(err)
	return result
}

// keepLexicalsLocal stops let, const and class from outliving an eval, as they would a script.
func keepLexicalsLocal(tree *ast.Program) error {
	if slices.ContainsFunc(tree.Body, func(statement ast.Statement) bool {
		_, isLexical := statement.(*ast.LexicalDeclaration)
		_, isClass := statement.(*ast.ClassDeclaration)
		return isLexical || isClass
	}) {
		tree.Body = []ast.Statement{&ast.BlockStatement{LeftBrace: 1, List: tree.Body, RightBrace: 1}}
	}
	return nil
}
