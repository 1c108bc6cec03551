package redcode

import (
	"errors"
	"fmt"
	"strings"

	"github.com/redmars-go/redmars/topology"
)

// A Warrior is an assembled program. Only Code is needed to fight. Nothing in
// this module changes a warrior that it is given, so warriors are safe to share.
type Warrior struct {
	Name     string // from ;name, else "Unknown"
	Author   string // from ;author, else "Anonymous"
	Version  string
	Date     string
	Strategy []string // one entry per ;strategy line

	Code  []Instruction
	Start int    // offset from Code[0] of the first instruction to run
	PIN   *int64 // warriors with equal PINs share their P-space; nil for none

	// Core is the shape that the fields were reduced to. A battle in a core of
	// another shape refuses the warrior, unless this is zero.
	Core topology.Shape

	Source    []SourceLine // where each instruction came from; empty for built code
	Constants []string     // the names that Assembler.Set can override
	Warnings  Diagnostics
}

// A SourceLine is the origin of one instruction.
type SourceLine struct {
	Line   int
	Text   string
	Labels []string
	Break  bool // a ;break line stands before it
}

// Label returns a name for the instruction at an offset, such as "loop" or
// "loop+2", from the nearest label at or above it. Without one it is "+2".
func (w *Warrior) Label(offset int) string {
	for at := min(offset, len(w.Source)-1); at >= 0; at-- {
		if labels := w.Source[at].Labels; len(labels) > 0 && at == offset {
			return labels[0]
		} else if len(labels) > 0 {
			return fmt.Sprintf("%s+%d", labels[0], offset-at)
		}
	}
	return fmt.Sprintf("%+d", offset)
}

// Validate reports why the warrior cannot fight under these rules, if that is so.
func (w *Warrior) Validate(rules Rules) error {
	if w == nil {
		return errors.New("the warrior is nil")
	}
	if err := w.fault(rules.Resolved()); err != nil {
		return fmt.Errorf("warrior %q: %w", w.Name, err)
	}
	return nil
}

// ValidateWarriors is [Warrior.Validate] for several. One without a name is known by its index.
func (r Rules) ValidateWarriors(warriors ...*Warrior) error {
	for i, w := range warriors {
		if err := w.Validate(r); err != nil && len(warriors) > 1 && (w == nil || w.Name == "") {
			return fmt.Errorf("at index %d: %w", i, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (w *Warrior) fault(rules Rules) error {
	switch {
	case len(w.Code) == 0:
		return errors.New("it has no instructions")
	case len(w.Code) > rules.MaxLength:
		return rules.tooLong(len(w.Code))
	case w.Core != topology.Shape{} && w.Core != rules.Shape():
		return fmt.Errorf("it was assembled for a core of %s cells, not %s", w.Core, rules.Shape())
	case w.Start < 0 || w.Start >= rules.CoreSize:
		return fmt.Errorf("its start %d is outside 0 to %d", w.Start, rules.CoreSize-1)
	case w.PIN != nil && (rules.NoPSpace || rules.ICWS88):
		return errPINWithoutPSpace
	}
	for i, in := range w.Code {
		if err := rules.Allows(in); err != nil {
			return fmt.Errorf("instruction %d: %w", i, err)
		}
	}
	return nil
}

var errPINWithoutPSpace = errors.New("PIN needs P-space, which these rules do not have")

// LoadFile returns the warrior as "pmars -A" prints it: bare instructions
// that any simulator reads. Under ICWS'88 rules pMARS prints a form that it
// cannot read back, and so does this; [Warrior.Redcode] always assembles.
func (w *Warrior) LoadFile(rules Rules) string {
	var text strings.Builder
	fmt.Fprintf(&text, "       ORG     %6d\n", w.Start)
	w.list(&text, rules, "")
	if w.PIN != nil {
		fmt.Fprintf(&text, "       PIN     %6d\n", *w.PIN)
	}
	text.WriteString("       END\n")
	return text.String()
}

// Listing returns the warrior as pMARS shows it before a battle, with the
// label START on its first instruction to run.
func (w *Warrior) Listing(rules Rules) string {
	var text strings.Builder
	if !rules.ICWS88 && w.Start < len(w.Code) {
		text.WriteString("       ORG      START\n")
	}
	w.list(&text, rules, "START")
	return text.String()
}

func (w *Warrior) list(text *strings.Builder, rules Rules, startLabel string) {
	for i, in := range w.Code {
		label, name := "", in.Op.String()
		if i == w.Start {
			label = startLabel
		}
		if !rules.ICWS88 {
			name += "." + in.Modifier.String()
		}
		fmt.Fprintf(text, "%-6s %-6s %s%6s, %s%6s     \n", label, name, in.AMode, rules.FormatField(in.A), in.BMode, rules.FormatField(in.B))
	}
	if rules.ICWS88 && w.Start < len(w.Code) {
		text.WriteString("       END      START\n")
	}
}

// Redcode returns the warrior as a source file without labels: its header
// comments and its instructions, ready to send to a hill.
func (w *Warrior) Redcode(rules Rules) string {
	var text strings.Builder
	text.WriteString(";redcode\n")
	header := func(key, value string) {
		if value != "" {
			fmt.Fprintf(&text, ";%s %s\n", key, lineBreaks.Replace(value))
		}
	}
	header("name", w.Name)
	header("author", w.Author)
	header("version", w.Version)
	header("date", w.Date)
	for _, line := range w.Strategy {
		header("strategy", line)
	}
	fmt.Fprintf(&text, ";assert %s\n\n", rules.Assertion())
	if w.PIN != nil {
		fmt.Fprintf(&text, "        PIN %d\n", *w.PIN)
	}
	for _, in := range w.Code {
		fmt.Fprintf(&text, "        %s\n", rules.Format(in))
	}
	fmt.Fprintf(&text, "        END %d\n", w.Start)
	return text.String()
}

var lineBreaks = strings.NewReplacer("\n", " ", "\r", " ")
