package python

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/redmars-go/redmars/internal/sandbox"
	"github.com/redmars-go/redmars/internal/text"
)

type kind uint8

const (
	word    kind = iota // a name or a keyword
	number              // also translated text that stands as one operand
	quoted              // a string, with its prefix and quotes
	symbol              // an operator or punctuation
	group               // brackets; text is the opening one
	lineEnd             // of a logical line
)

// A token keeps the space and comments before it, so that lines keep their numbers.
type token struct {
	kind         kind
	before, text string
	inner        []token // of a group
	closing      string  // of a group: its last space and its bracket
	line, column int
}

func (t token) is(texts ...string) bool {
	for _, text := range texts {
		if t.text == text && t.kind != quoted {
			return true
		}
	}
	return false
}

// maxNesting is CPython's own limit on brackets.
const maxNesting = 200

type scanner struct {
	*translator
	rest         string
	line, column int
}

func (s *scanner) take(n int) string {
	text := s.rest[:n]
	s.rest = s.rest[n:]
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		s.line, s.column = s.line+strings.Count(text, "\n"), n-last
	} else {
		s.column += n
	}
	return text
}

// scan reads up to the bracket that closes open, or to the end if open is nil.
func (s *scanner) scan(open *token) []token {
	var tokens []token
	for s.err == nil {
		t := token{before: s.take(spaceLength(s.rest, open != nil))}
		t.line, t.column = s.line, s.column
		if s.rest == "" {
			if open != nil {
				s.fail(*open, "this %s is never closed", open.text)
			}
			break
		}
		var length int
		t.kind, length = classify(s.rest)
		if length == 0 {
			s.fail(t, "this string is never closed")
			break
		}
		switch t.text = s.take(length); {
		case t.is(")", "]", "}"):
			if open == nil || !strings.Contains("() [] {}", open.text+t.text) {
				s.fail(t, "unexpected %s", t.text)
				return nil
			}
			open.closing = t.before + t.text
			return tokens
		case t.kind != quoted && strings.Contains(t.text, "\u00a0"): // from a web page; CPython refuses it too
			t.column += strings.Index(t.text, "\u00a0")
			s.fail(t, "unexpected %s", text.LookAlike("\u00a0"))
		case t.kind == group:
			if s.enter(t) {
				t.inner = s.scan(&t)
			}
			s.depth--
		}
		tokens = append(tokens, t)
	}
	return tokens
}

// spaceLength measures space, comments and joined lines, and line ends too inside brackets.
func spaceLength(text string, inBrackets bool) int {
	for i := 0; i < len(text); {
		switch c := text[i]; {
		case c == ' ' || c == '\t' || c == '\f' || c == '\n' && inBrackets:
			i++
		case strings.HasPrefix(text[i:], "\\\n"):
			i += 2
		case c == '#':
			comment, _, _ := strings.Cut(text[i:], "\n")
			i += len(comment)
		default:
			return i
		}
	}
	return len(text)
}

// classify returns the first token's kind and length, which is 0 for an unclosed string.
func classify(text string) (kind, int) {
	n := 0
	for n < len(text) && isWordByte(text[n]) {
		n++
	}
	switch c := text[0]; {
	case n < len(text) && (text[n] == '"' || text[n] == '\'') && n <= 2 && strings.Trim(text[:n], "rbfuRBFU") == "":
		if length := stringLength(text[n:]); length > 0 {
			return quoted, n + length
		}
		return quoted, 0
	case isDigit(c) || c == '.' && len(text) > 1 && isDigit(text[1]):
		hex := strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X")
		for n = 1; n < len(text); n++ {
			sign := (text[n] == '+' || text[n] == '-') && text[n-1]|' ' == 'e' && !hex
			if !isWordByte(text[n]) && text[n] != '.' && !sign {
				break
			}
		}
		return number, n
	case n > 0:
		return word, n
	case c == '\n':
		return lineEnd, 1
	case c == '(' || c == '[' || c == '{':
		return group, 1
	}
	for _, operator := range []string{"**=", "//=", ">>=", "<<=", "...", "**", "//", ">>", "<<", "->", ":="} {
		if strings.HasPrefix(text, operator) {
			return symbol, len(operator)
		}
	}
	if len(text) > 1 && text[1] == '=' && strings.IndexByte("+-*/%&|^<>=!", text[0]) >= 0 {
		return symbol, 2
	}
	return symbol, 1
}

func stringLength(text string) int {
	quote := openingQuote(text)
	for i := len(quote); i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case strings.HasPrefix(text[i:], quote):
			return i + len(quote)
		case text[i] == '\n' && len(quote) == 1:
			return 0
		}
	}
	return 0
}

func openingQuote(text string) string {
	if triple := strings.Repeat(text[:1], 3); strings.HasPrefix(text, triple) {
		return triple
	}
	return text[:1]
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isWordByte(c byte) bool {
	return c == '_' || c >= utf8.RuneSelf || isDigit(c) || c|' ' >= 'a' && c|' ' <= 'z'
}

// enter goes one level deeper, which the caller undoes, and reports whether that is allowed.
func (tr *translator) enter(at token) bool {
	if tr.depth++; tr.depth > maxNesting {
		tr.fail(at, "the source is nested more than %d deep", maxNesting)
	}
	return tr.err == nil
}

func (tr *translator) fail(at token, format string, args ...any) {
	if tr.err == nil {
		tr.err = &sandbox.Fault{Position: sandbox.Position{File: tr.file, Line: at.line, Column: at.column}, Err: fmt.Errorf(format, args...)}
	}
}
