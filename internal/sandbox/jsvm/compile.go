package jsvm

import (
	"errors"
	"fmt"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"

	"github.com/redmars-go/redmars/internal/sandbox"
	"github.com/redmars-go/redmars/internal/text"
)

// A Program is a compiled script that counts its steps. Realms can share it.
type Program struct {
	name   string
	code   *goja.Program
	lines  int
	prefix int // bytes put before the first line
}

// Script compiles a classic script, whose declarations are global.
func Script(name, source string) (*Program, error) { return compile(name, "", source, "", nil) }

// FunctionBody compiles source as the body of a strict function with these
// parameters. If edit is not nil, it may change the body's statements first.
func FunctionBody(name, source string, params []string, edit func([]ast.Statement)) (*Program, error) {
	// The inner function lets the source declare the parameters' names for itself.
	prefix := "(" + strings.Join(params, ",") + ")=>function(){'use strict';"
	return compile(name, prefix, source, "\n}()", func(tree *ast.Program) error {
		if statement, ok := tree.Body[0].(*ast.ExpressionStatement); ok && len(tree.Body) == 1 {
			if arrow, ok := statement.Expression.(*ast.ArrowFunctionLiteral); ok {
				if call, ok := arrow.Body.(*ast.ExpressionBody).Expression.(*ast.CallExpression); ok {
					if function, ok := call.Callee.(*ast.FunctionLiteral); ok {
						if edit != nil {
							edit(function.Body.List)
						}
						return nil
					}
				}
			}
		}
		return errors.New("SyntaxError: a } closes nothing")
	})
}

func compile(name, prefix, source, suffix string, edit func(*ast.Program) error) (*Program, error) {
	p := &Program{name: name, prefix: len(prefix), lines: strings.Count(strings.TrimRight(source, "\r\n"), "\n") + 1}
	if strings.HasPrefix(source, "#!") {
		source = "//" + source[2:]
	}
	if sandbox.MaxBrackets > 0 {
		if at, err := checkNesting(source, sandbox.MaxBrackets, sandbox.MaxTreeDepth); err != nil {
			return nil, &sandbox.Fault{Position: sandbox.Position{File: name, Line: at.Line, Column: at.Column}, Err: err}
		}
	}
	parsed := prefix + escapeBytes(source) + suffix
	// Without the option, a sourceMappingURL comment reads a file.
	tree, err := goja.Parse(name, parsed, parser.WithDisableSourceMaps)
	if err == nil && edit != nil {
		err = edit(tree)
	}
	if err == nil {
		err = instrument(tree, source)
	}
	if err == nil {
		p.code, err = goja.CompileAST(tree, false)
	}
	if syntax, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok && syntax.File != nil {
		at, message := syntax.File.Position(syntax.Offset), syntax.Message
		if message == "Maximum nesting depth exceeded" {
			message = "the source is nested deeper than the limit of about 5000 brackets"
		} else if pasted := text.LookAlike(parsed[min(max(syntax.Offset, 0), len(parsed)):]); pasted != "" && strings.HasSuffix(message, "ILLEGAL") {
			message = "unexpected " + pasted
		} else if suffix != "" && at.Line > strings.Count(source, "\n")+1 { // the parser speaks of our text, not the script's
			at, message = unbalanced(source)
			return nil, &sandbox.Fault{Position: sandbox.Position{File: name, Line: at.Line, Column: at.Column}, Err: errors.New("SyntaxError: " + message)}
		} else if strings.HasSuffix(message, "*ast.PrivateIdentifier") { // goja calls this a bug of its own
			message = `unexpected #: write an immediate operand as imm(0) or "#0"`
		}
		return nil, &sandbox.Fault{Position: p.position(at), Err: fmt.Errorf("SyntaxError: %.200s", message)}
	} else if err != nil {
		return nil, &sandbox.Fault{Position: sandbox.Position{File: name}, Err: err}
	}
	return p, nil
}

func (p *Program) position(at file.Position) sandbox.Position {
	if at.Line == 1 {
		at.Column = max(at.Column-p.prefix, 0)
	} else if at.Line > p.lines {
		at.Line, at.Column = p.lines, 0
	}
	return sandbox.Position{File: p.name, Line: at.Line, Column: at.Column}
}

// escapeBytes respells what is not UTF-8, so that a Latin-1 file keeps its strings and comments.
func escapeBytes(source string) string {
	return sandbox.EscapeBytes(source, func(b byte) string { return fmt.Sprintf(`\u%04x`, byteEscape+int(b)) })
}
