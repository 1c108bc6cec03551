package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/redmars-go/redmars/internal/text"
)

// A Pos is a place in a file. Lines and columns count from 1, columns in bytes.
type Pos struct{ Line, Column int32 }

// A Kind is the class of a token.
type Kind uint8

// The kinds of token.
const (
	Name    Kind = iota + 1 // a label, constant, counter, register or modifier
	Keyword                 // an opcode, or one of EQU, FOR, ROF, ORG, END and PIN
	Number                  // decimal digits
	Symbol                  // one character of punctuation, or && or ||
	Illegal                 // a character that Redcode does not use
)

// A Token is a word, number or symbol.
type Token struct {
	Text string
	Pos  Pos
	Kind Kind
	// Spaced is set if white space follows, which Redcode heeds around & and :.
	Spaced bool
}

// Is reports whether the token is the given symbol or upper-case keyword.
func (t Token) Is(text string) bool {
	return len(t.Text) == len(text) && (t.Text == text || t.Kind == Keyword && strings.EqualFold(t.Text, text))
}

// String describes the token for a message, naming the look-alikes that
// arrive when code is pasted from a web page or word processor.
func (t Token) String() string {
	if t.Kind != Illegal {
		return fmt.Sprintf("%.40q", t.Text)
	}
	r, _ := utf8.DecodeRuneInString(t.Text)
	switch {
	case len(t.Text) > longestToken:
		return fmt.Sprintf("word of more than %d characters", longestToken)
	case text.LookAlike(t.Text) != "":
		return text.LookAlike(t.Text)
	case r == utf8.RuneError && len(t.Text) == 1:
		return fmt.Sprintf("byte %#x", t.Text[0])
	case r >= utf8.RuneSelf:
		return fmt.Sprintf("character %#U", r)
	}
	return fmt.Sprintf("character %q", r)
}

// IsKeyword reports whether word, in any letter case, is an opcode or a directive.
func IsKeyword(word string) bool {
	if len(word) != 3 {
		return false
	}
	const caseBit = 'a' - 'A'
	upper := [3]byte{word[0] &^ caseBit, word[1] &^ caseBit, word[2] &^ caseBit}
	switch string(upper[:]) {
	case "DAT", "MOV", "ADD", "SUB", "MUL", "DIV", "MOD", "JMP", "JMZ", "JMN", "DJN", "SPL", "SLT",
		"CMP", "SEQ", "SNE", "NOP", "LDP", "STP", "EQU", "FOR", "ROF", "ORG", "END", "PIN":
		return true
	}
	return false
}

// IsTRN reports whether a word, followed by the rest of its line, is the opcode
// TRN. Unlike the other opcodes it can also be a label, as it can in pMARS.
func IsTRN(word Token, rest []Token) bool {
	return len(word.Text) == 3 && strings.EqualFold(word.Text, "TRN") && len(rest) > 0 && !rest[0].Is(":") &&
		!slices.ContainsFunc(rest, func(t Token) bool { return t.Kind == Keyword })
}

// OperandComma returns the index of the comma between an instruction's operands, or -1.
func OperandComma(tokens []Token) int {
	depth := 0
	for i, token := range tokens {
		switch {
		case token.Is("["):
			depth++
		case token.Is("]"):
			depth--
		case token.Is(",") && depth <= 0:
			return i
		}
	}
	return -1
}

// Scan returns the tokens of one line of code, which starts at pos, up to any comment.
func Scan(code string, pos Pos) []Token {
	code, _, _ = strings.Cut(code, ";")
	return appendTokens(nil, code, pos)
}

// longestToken bounds the cost of handling one token, however often a loop repeats it. pMARS bounds a whole line so.
const longestToken = 255

// appendTokens stops once there are more than MaxTokens.
func appendTokens(tokens []Token, code string, pos Pos) []Token {
	for i := 0; i < len(code) && len(tokens) <= MaxTokens; {
		if isSpace(code[i]) {
			i++
			continue
		}
		kind, length := scanToken(code[i:])
		if length > longestToken {
			kind = Illegal
		}
		end := i + length
		tokens = append(tokens, Token{
			Text:   code[i:end],
			Pos:    Pos{pos.Line, pos.Column + int32(i)},
			Kind:   kind,
			Spaced: end < len(code) && isSpace(code[end]),
		})
		i = end
	}
	return tokens
}

func scanToken(code string) (kind Kind, length int) {
	switch c := code[0]; {
	case isDigit(c):
		return Number, span(code, isDigit)
	case isWordByte(c):
		if length = span(code, isWordByte); IsKeyword(code[:length]) {
			return Keyword, length
		}
		return Name, length
	case strings.HasPrefix(code, "&&") || strings.HasPrefix(code, "||"):
		return Symbol, 2
	case strings.IndexByte("#$@<>*{},.:&()[]+-/%!=", c) >= 0:
		return Symbol, 1
	}
	_, length = utf8.DecodeRuneInString(code)
	return Illegal, length
}

func span(s string, accept func(byte) bool) int {
	n := 0
	for n < len(s) && accept(s[n]) {
		n++
	}
	return n
}

func isSpace(c byte) bool { return c == ' ' || c >= '\t' && c <= '\r' }
func isDigit(c byte) bool { return c >= '0' && c <= '9' }
func isWordByte(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c == '_' || isDigit(c)
}
