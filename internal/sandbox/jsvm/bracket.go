package jsvm

import (
	"regexp"
	"strings"

	"github.com/dop251/goja/file"
)

func positionAt(source string, offset int) file.Position {
	before := source[:offset]
	return file.Position{Line: strings.Count(before, "\n") + 1, Column: offset - strings.LastIndexByte(before, '\n')}
}

const lineCommentOrString = `(?s)//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`

// unbalanced explains a source in which the parser found no fault before the
// end. It only words an error, so it can afford to misread a regular expression.
func unbalanced(source string) (file.Position, string) {
	at := func(offset int) file.Position { return positionAt(source, offset) }
	// Whole comments and strings come first, so that an opener matches alone only if it is not closed.
	tokens := regexp.MustCompile(lineCommentOrString + `|/\*.*?\*/|\x60(?:\\.|[^\x60\\])*\x60|/\*|[\x60()\[\]{}]`)
	var open []int
	// One at a time, since each opener that is not closed costs a pass over the rest.
	for end := 0; ; {
		span := tokens.FindStringIndex(source[end:])
		if span == nil {
			break
		}
		start := end + span[0]
		end += span[1]
		switch token := source[start:end]; token {
		case "/*", "`":
			return at(start), "this " + token + " is never closed"
		case "(", "[", "{":
			open = append(open, start)
		case ")", "]", "}":
			if len(open) == 0 {
				return at(start), "this " + token + " closes nothing"
			}
			open = open[:len(open)-1]
		}
	}
	if len(open) == 0 {
		return at(len(strings.TrimRight(source, " \t\r\n"))), "the file ends in the middle of a statement"
	}
	last := open[len(open)-1]
	return at(last), "this " + source[last:last+1] + " is never closed"
}
