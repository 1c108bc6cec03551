package redcode

import (
	"slices"
	"strings"

	"github.com/redmars-go/redmars/redcode/syntax"
)

// A statement is an instruction, ORG, END or PIN after the first pass.
type statement struct {
	tokens []syntax.Token // the keyword first
	labels []string
	line   int
	breaks bool
}

// expansion is the state of the first pass.
type expansion struct {
	cursor   *cursor
	out      []syntax.Token // the statement or expression being built
	pending  []syntax.Token // labels that wait for something to name
	labels   []string       // labels of the statement being built
	count    int            // instructions so far
	depth    int
	skipping int // open FOR blocks inside one that runs zero times, itself included
	ended    bool
	breaks   bool       // a ;break waits for its instruction
	length   syntax.Pos // the first instruction past the length limit
}

// A cursor walks the lines of the file, or of a macro's body.
type cursor struct {
	lines []syntax.Line
	at    int
}

// A stage is how far a line has been read. Macros can end at any stage, and
// the rest of the line that used them carries on from there.
type stage uint8

const (
	inLabels   stage = iota // before any keyword
	inOperands              // labels are relative to the instruction
	inAddress               // after ORG, END or PIN: labels count from the first instruction
	complete                // out holds a statement
	closesLoop              // the line was a ROF
	finished                // the line has done its work, or failed
)

// maxLabels is how many labels pMARS lets one line have.
const maxLabels = 7

func (job *assembly) running() bool { return !job.ended && !job.abandoned }

func (job *assembly) expandFile() {
	c := &cursor{lines: job.file.Lines, at: job.file.Begin}
	for job.cursor = c; c.at < len(c.lines) && job.running(); c.at++ {
		if job.expandLine() == closesLoop {
			job.fail(c.lines[c.at].Tokens[0].Pos, "ROF has no FOR to close")
		}
	}
	if job.skipping > 0 {
		job.warn(syntax.Pos{}, "a FOR that runs zero times has no ROF, so the rest of the file is skipped")
	}
	for _, name := range job.pending {
		job.warn(name.Pos, "label %.40s is dropped because nothing follows it%s", name.Text, job.keywordHint(name.Text))
	}
}

// expandLine handles the line at the cursor, and keeps the statement that it makes.
func (job *assembly) expandLine() stage {
	line := &job.cursor.lines[job.cursor.at]
	if !job.spend(syntax.Pos{Line: int32(line.Number)}, 1) {
		return finished
	}
	if len(line.Tokens) == 0 {
		job.readComment(line)
		return inLabels
	}
	job.out = job.out[:0]
	result := job.expand(line.Tokens, inLabels)
	if result == complete {
		job.keepStatement(line.Number)
	} else if last := len(job.pending) - 1; result == inLabels && last > 0 && len(line.Tokens) > 1 && job.pending[last-1].Pos == line.Tokens[len(line.Tokens)-2].Pos {
		if word := job.pending[last-1]; job.keywordHint(word.Text) != "" {
			job.warn(word.Pos, "%s is not an opcode, so this line holds only labels%s", word, job.keywordHint(word.Text))
		}
	}
	return result
}

func (job *assembly) keepStatement(line int) {
	job.statements = append(job.statements, statement{slices.Clone(job.out), job.labels, line, job.breaks})
	job.labels, job.breaks = nil, false
}

// expand reads tokens from the given stage on, and returns the stage that they end in.
func (job *assembly) expand(tokens []syntax.Token, at stage) stage {
	if len(tokens) > 0 && !job.spend(tokens[0].Pos, len(tokens)) {
		return finished
	}
	if job.skipping > 0 {
		job.skip(tokens)
		return finished
	}
	firstLabel := len(job.pending)
	for len(tokens) > 0 {
		token := tokens[0]
		tokens = tokens[1:]
		if job.abandoned {
			return finished
		}
		if at == inLabels && job.isTRN(token, tokens) {
			token.Kind = syntax.Keyword
		}
		switch {
		case token.Kind == syntax.Keyword && at == inLabels:
			return job.expandKeyword(token, tokens)
		case token.Kind == syntax.Keyword:
			job.fail(token.Pos, "%s is a reserved word, and cannot stand in an operand", token.Text)
			return finished
		case token.Kind != syntax.Name && at == inLabels:
			job.failWithoutOpcode(token, firstLabel)
			return finished
		case token.Kind != syntax.Name:
			token.Spaced = false // pMARS drops this space, so "1 2" is 12
			job.emit(token)
			continue
		}

		token, tokens = job.concatenate(token, tokens)
		switch s := job.symbols[token.Text]; {
		case s != nil && at == inLabels && s.isValue() && len(tokens) > 0 && (tokens[0].Kind == syntax.Keyword || tokens[0].Is(":")):
			job.fail(token.Pos, "%.40s is already a constant, defined on line %d", token.Text, s.line)
			return finished
		case s != nil && s.kind == macro:
			if at = job.expandMacro(s, token, at); job.skipping > 0 {
				job.skip(tokens)
				return finished
			}
			firstLabel = min(firstLabel, len(job.pending))
		case at != inLabels:
			job.emitName(token, s, at)
		case s != nil || token.Text == "CURLINE":
			job.refuseLabel(token, s)
			return finished
		default:
			job.addLabel(token)
			if len(tokens) > 0 && !token.Spaced && tokens[0].Is(":") {
				tokens = tokens[1:]
			}
		}
	}
	return at
}

// isTRN reports whether a word is the opcode TRN. It is no reserved word,
// because a warrior written for pMARS may have it as a label or a constant.
func (job *assembly) isTRN(word syntax.Token, rest []syntax.Token) bool {
	return syntax.IsTRN(word, rest) && job.symbols[word.Text] == nil
}

// skip follows the nesting of FOR and ROF in a block that runs zero times.
func (job *assembly) skip(tokens []syntax.Token) {
	for _, token := range tokens {
		switch {
		case token.Kind == syntax.Name && token.Text != "CURLINE":
			continue
		case token.Is("FOR"):
			job.skipping++
		case token.Is("ROF"):
			job.skipping--
		}
		return
	}
}

// failWithoutOpcode blames the word that should have been an opcode, and
// forgets it so that it causes no further faults as a label.
func (job *assembly) failWithoutOpcode(token syntax.Token, firstLabel int) {
	words := job.pending[firstLabel:]
	if len(words) == 0 || token.Kind == syntax.Illegal || token.Is(":") {
		job.fail(token.Pos, "unexpected %s where a label or an opcode should be", token)
		return
	}
	blamed := len(words) - 1
	if i := slices.IndexFunc(words, func(word syntax.Token) bool { return job.keywordHint(word.Text) != "" }); i >= 0 {
		blamed = i
	}
	job.fail(words[blamed].Pos, "unknown opcode %s%s", words[blamed], job.keywordHint(words[blamed].Text))
	job.pending = job.pending[:firstLabel+blamed]
	job.bindLabels()
}

func (job *assembly) addLabel(name syntax.Token) {
	if len(job.pending) == maxLabels {
		job.fail(name.Pos, "more than %d labels in a row: is this prose without a semicolon?", maxLabels)
		return
	}
	job.pending = append(job.pending, name)
}

func (job *assembly) refuseLabel(name syntax.Token, s *symbol) {
	if s == nil || s.kind == predefined {
		job.fail(name.Pos, "%s is predefined, and cannot be a label or a constant", name.Text)
		return
	}
	words := job.cursor.lines[job.cursor.at].Tokens
	if i := slices.IndexFunc(words, func(t syntax.Token) bool { return t.Pos == name.Pos }); i > 0 && words[i-1].Kind == syntax.Name {
		if hint := job.keywordHint(words[i-1].Text); hint != "" {
			job.warn(words[i-1].Pos, "%s is not an opcode, so this line is ignored%s", words[i-1], hint)
			return
		}
	}
	job.warn(name.Pos, "%.40s is already defined on line %d, so this whole line is ignored", name.Text, s.line)
}

// bindLabels gives the waiting labels to the next instruction.
func (job *assembly) bindLabels() {
	for _, name := range job.pending {
		job.define(name.Text, &symbol{kind: label, value: job.count, line: name.Pos.Line})
		job.labels = append(job.labels, name.Text)
	}
	job.pending = job.pending[:0]
}

// concatenate joins "name&i&j" into one name, with two digits for each counter.
func (job *assembly) concatenate(name syntax.Token, rest []syntax.Token) (syntax.Token, []syntax.Token) {
	for len(rest) >= 2 && !name.Spaced && rest[0].Is("&") && !rest[0].Spaced && rest[1].Kind == syntax.Name && job.spend(name.Pos, 1+len(name.Text)/8) {
		if s := job.symbols[rest[1].Text]; s != nil && s.kind == counter {
			name.Text += s.digits(0)
		} else {
			job.fail(rest[1].Pos, "& needs the counter of an enclosing FOR, and %s is not one", rest[1])
		}
		name.Spaced, rest = rest[1].Spaced, rest[2:]
	}
	return name, rest
}

// emitName adds what a name stands for, or the name itself if it is not defined yet.
func (job *assembly) emitName(name syntax.Token, s *symbol, at stage) {
	origin := job.count
	if at == inAddress {
		origin = 0
	}
	var number [2]syntax.Token
	switch {
	case s != nil:
		for _, token := range appendNumber(number[:0], s.digits(origin), name) {
			job.emit(token)
		}
	case name.Text == "CURLINE":
		job.emit(appendNumber(number[:0], (&symbol{value: job.count}).digits(0), name)[0])
	default:
		job.emit(name)
	}
}

// emit adds a token to out, as pMARS adds its text: adjacent digits run together.
func (job *assembly) emit(token syntax.Token) {
	last := len(job.out) - 1
	switch {
	case last >= syntax.MaxTokens:
		job.abandon(token.Pos, "the line expands to more than the limit of %d tokens", syntax.MaxTokens)
	case last >= 0 && token.Kind == syntax.Number && job.out[last].Kind == syntax.Number && !job.out[last].Spaced &&
		len(job.out[last].Text) <= 20:
		job.out[last].Text += token.Text
		job.out[last].Spaced = token.Spaced
		job.warn(token.Pos, "two numbers run together as %.40s: an operator or a comma is missing", job.out[last].Text)
	default:
		job.out = append(job.out, token)
	}
}

// expandMacro reads an EQU's lines in place of its name. The last line stays
// open, for the tokens that follow the name.
func (job *assembly) expandMacro(s *symbol, name syntax.Token, at stage) stage {
	if at != inLabels && len(s.body) > 1 {
		job.fail(name.Pos, "%.40s has several lines, so it cannot stand in an operand", name.Text)
		return finished
	}
	if !job.enter(s, name) {
		return finished
	}
	outer := job.cursor
	c := &cursor{lines: s.body}
	for job.cursor = c; ; c.at++ {
		at = job.expand(c.lines[c.at].Tokens, at)
		if c.at+1 >= len(c.lines) || !job.running() || !job.spend(name.Pos, 1+len(name.Text)/8) {
			break
		}
		if at == complete {
			job.keepStatement(c.lines[c.at].Number)
		}
		job.out, at = job.out[:0], inLabels
	}
	job.cursor = outer
	job.leave(s)
	if last := len(job.out) - 1; last >= 0 && name.Spaced {
		job.out[last].Spaced = true
	}
	return at
}

func (job *assembly) expandKeyword(keyword syntax.Token, rest []syntax.Token) stage {
	operands := inOperands
	switch strings.ToUpper(keyword.Text) {
	case "EQU":
		job.defineMacro(keyword, rest)
		return finished
	case "FOR":
		job.expandLoop(keyword, rest)
		return finished
	case "ROF":
		return closesLoop
	case "ORG", "END", "PIN":
		operands = inAddress
	}
	// What touches the keyword is not expanded in this pass, which lets the i of
	// "mov.i" be a modifier inside "i FOR".
	job.out = append(job.out, keyword)
	for glued := !keyword.Spaced; glued && len(rest) > 0; rest = rest[1:] {
		job.out, glued = append(job.out, rest[0]), !rest[0].Spaced
	}
	result := job.expand(rest, operands)
	job.bindLabels()
	if keyword.Is("END") {
		job.ended = true
	}
	if operands == inOperands {
		job.countInstruction(keyword.Pos)
	}
	if result == finished {
		return finished
	}
	return complete
}

func (job *assembly) countInstruction(pos syntax.Pos) {
	if job.count == job.rules.MaxLength {
		job.length = pos
	}
	if job.count++; job.count > job.rules.MaxLength+MaxLengthLimit {
		job.abandon(job.length, "the warrior has more than %d instructions, and the limit is %d", job.count-1, job.rules.MaxLength)
	}
}
