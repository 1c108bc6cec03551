package debug

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/redmars-go/redmars/internal/spell"
	"github.com/redmars-go/redmars/internal/text"
	"github.com/redmars-go/redmars/redcode/syntax"
)

// A Console reads the commands of cdb, and carries them out on a debugger.
type Console struct {
	Debugger *Debugger
	In       io.Reader
	Out      io.Writer
	// Interactive shows a prompt, and makes an empty line repeat the last one.
	Interactive bool
	// ReadLine, if not nil, takes the place of In and of the prompt, for a line editor.
	ReadLine func(prompt string) (string, error)
	// Before, if not nil, is called before each command with its text. It returns
	// the command's context, and a function to call with the command's error.
	Before func(ctx context.Context, command string) (context.Context, func(error))

	lines     *bufio.Scanner
	chain     []string // what is left of the current line
	last      string
	dot       int // the address shown last
	evaluator syntax.Evaluator
	ending    Ending
}

// An Ending is how a console's session ended.
type Ending uint8

// The endings.
const (
	EndOfInput Ending = iota
	Quit              // the user wants no result
	Continue          // the user wants the match finished; see [Debugger.Finish]
)

func (e Ending) String() string { return spell.Name(e, "end of input", "quit", "continue") }

// Run carries out commands until one ends the session, or the input does.
// A command that fails says so on Out, and the next still runs. The context
// stops a command, but not a read: to end one that waits, close the input.
func (c *Console) Run(ctx context.Context) (Ending, error) {
	if c.Debugger == nil || c.Debugger.battle == nil || c.In == nil || c.Out == nil {
		return Quit, errors.New("a console needs a debugger, an input and an output")
	}
	c.lines, c.ending = bufio.NewScanner(transform.NewReader(c.In, unicode.BOMOverride(transform.Nop))), EndOfInput
	c.lines.Split(scanLines)
	c.showNext()
	for c.ending == EndOfInput && ctx.Err() == nil {
		line, ok := c.read("(cdb) ")
		if !ok {
			if errors.Is(c.lines.Err(), bufio.ErrTooLong) {
				return EndOfInput, fmt.Errorf("a line of commands is longer than the limit of %d bytes", bufio.MaxScanTokenSize)
			}
			return EndOfInput, c.lines.Err()
		}
		if line == "" {
			continue
		} else if !c.Interactive && strings.Contains(line, "\x00") {
			return Quit, errors.New("the commands are binary data, or UTF-16 without a byte-order mark")
		}
		commandCtx, after := ctx, func(error) {}
		if c.Before != nil {
			if ownCtx, ownAfter := c.Before(ctx, line); ownCtx != nil && ownAfter != nil {
				commandCtx, after = ownCtx, ownAfter
			}
		}
		err := c.execute(commandCtx, line)
		if errors.Is(err, context.Canceled) {
			c.printf("Interrupted.\n")
			c.showNext()
		} else if err != nil {
			c.printf("error: %v\n", err)
		}
		if after(err); err != nil {
			c.chain = nil
		}
	}
	return c.ending, ctx.Err()
}

// read returns the next command, or the next instruction for edit. A ~ separates several on a line.
func (c *Console) read(prompt string) (string, bool) {
	if len(c.chain) == 0 {
		line, ok := c.nextLine(prompt)
		if !ok {
			return "", false
		}
		line, _, _ = strings.Cut(strings.TrimRight(line, "\x1a"), ";")
		if isCommand := prompt == "(cdb) "; isCommand && c.Interactive && strings.TrimSpace(line) == "" {
			line = c.last
		} else if isCommand {
			c.last = line
		}
		c.chain = strings.Split(line, "~")
	}
	next := strings.TrimSpace(c.chain[0])
	c.chain = c.chain[1:]
	return next, true
}

func (c *Console) nextLine(prompt string) (string, bool) {
	if c.ReadLine != nil {
		line, err := c.ReadLine(prompt)
		return line, err == nil
	}
	if c.Interactive {
		c.printf("%s", prompt)
	}
	ok := c.lines.Scan()
	return c.lines.Text(), ok
}

// scanLines is [bufio.ScanLines] for lines that may end in CR alone too.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if cr := bytes.IndexAny(data, "\r\n"); cr >= 0 && cr+1 < len(data) && data[cr] == '\r' && data[cr+1] != '\n' {
		return cr + 1, data[:cr], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (c *Console) execute(ctx context.Context, line string) error {
	argument := strings.TrimLeftFunc(line, func(r rune) bool { return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' })
	word := strings.ToLower(line[:len(line)-len(argument)])
	var names []string
	for _, command := range commands() {
		if word != "" && strings.HasPrefix(command.name, word) {
			return command.run(c, ctx, strings.TrimSpace(argument))
		}
		names = append(names, command.name)
	}
	if hint := spell.Hint(word, slices.Values(names)); hint != "" {
		return fmt.Errorf("unknown command %q%s", word, hint)
	}
	return fmt.Errorf("unknown command %.40q: help lists them", line)
}

func (c *Console) printf(format string, args ...any) {
	io.WriteString(c.Out, text.PrintableLines(fmt.Sprintf(format, args...)))
}
