package jsvm

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja/file"

	"github.com/redmars-go/redmars/internal/sandbox"
)

// A level is the statement that is being read inside one bracket.
type level struct {
	statements int  // that it stands in without braces, as after else if
	operators  int  // since the last comma
	condition  bool // the bracket is that of an if, a loop or a with
}

// checkNesting bounds the recursion of the parser before it runs, where the stack is too small for the parser's
// own limit. It takes templates and regular expressions for code, where brackets tend to pair too.
func checkNesting(source string, maxBrackets, maxChain int) (file.Position, error) {
	tokens := regexp.MustCompile(lineCommentOrString + `|/\*.*?(?:\*/|\z)|\\.|[\w$[:^ascii:]]+|[=*&|?<>]+|\S`)
	levels, outer := []level{{}}, 0 // outer sums all but the last level
	previous, ended := "", false    // ended says that a statement may end after the previous token
	for _, span := range tokens.FindAllStringIndex(source, -1) {
		token, here := source[span[0]:span[1]], &levels[len(levels)-1]
		if strings.HasPrefix(token, "//") || strings.HasPrefix(token, "/*") {
			continue
		}
		isWord := !strings.ContainsAny(token[:1], "=*&|?<>+-!~/%^:.,;()[]{}")
		if previous == ";" || ended && isWord && !slices.Contains(infixWords, token) {
			if here.operators = 0; token != "else" {
				here.statements = 0
			}
		}
		switch ended = false; {
		case slices.Contains(statementWords, token):
			here.statements++
		case token == "(" || token == "[" || token == "{":
			outer += here.statements + here.operators
			levels = append(levels, level{condition: slices.Contains(statementWords, previous)})
		case (token == ")" || token == "]" || token == "}") && len(levels) > 1:
			ended, levels = !here.condition || token == "}", levels[:len(levels)-1]
			outer -= levels[len(levels)-1].statements + levels[len(levels)-1].operators
		case token == "," || token == "case":
			here.operators = 0
		case isWord && !slices.Contains(prefixWords, token) && !slices.Contains(infixWords, token):
			ended = token != "else"
		case token != "." && token != ";":
			here.operators++
		}
		if here, previous = &levels[len(levels)-1], token; len(levels) > maxBrackets+1 {
			return positionAt(source, span[0]), sandbox.TooNested(maxBrackets)
		} else if outer+here.statements+here.operators > maxChain {
			return positionAt(source, span[0]), sandbox.TooNested(maxChain)
		}
	}
	return file.Position{}, nil
}

var (
	statementWords = []string{"if", "for", "while", "do", "with"}
	prefixWords    = []string{"new", "typeof", "void", "delete", "await", "yield", "async", "class", "function"}
	infixWords     = []string{"in", "instanceof", "extends", "`"}
)
