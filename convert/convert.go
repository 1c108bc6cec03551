// Package convert translates warriors between Redcode, JavaScript, Python and Starlark.
//
// Constants become variables, FOR blocks become loops and multi-line EQUs
// become functions. Every result has been run and compared with its source.
package convert

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/redmars-go/redmars/gen/load"
	"github.com/redmars-go/redmars/redcode"
)

// A Language is a target of conversion. Its value is also its file extension.
type Language string

// The languages.
const (
	JavaScript Language = "js"
	Python     Language = "py"
	Starlark   Language = "star"
	Redcode    Language = "red"
)

// Validate reports whether l is one of the languages.
func (l Language) Validate() error {
	if l != JavaScript && l != Python && l != Starlark && l != Redcode {
		return fmt.Errorf("unknown language %.40q: use js, py, star or red", string(l))
	}
	return nil
}

// A Result is a verified conversion.
type Result struct {
	// Text is the converted file.
	Text string
	// Notes name the lines that stayed Redcode, and anything else that did not carry over.
	Notes redcode.Diagnostics
	// Warrior is what the source loads as. Its Warnings are the source's.
	Warrior *redcode.Warrior
}

// A Converter holds the settings for conversion. Its zero value is ready to
// use, and it is safe for concurrent use if its Loader is.
type Converter struct {
	// Loader loads the source and the result. Constants that its assembler
	// overrides have their new values in the result.
	Loader load.Loader
}

// Convert returns the source in another language. The result loads with the
// same instructions, start, PIN, name and author. A script is run first, and
// the Redcode that it writes is converted.
//
// If the source does not load, the error is that of [load.Loader.Load].
func (c Converter) Convert(ctx context.Context, source load.Source, to Language) (Result, error) {
	if err := to.Validate(); err != nil {
		return Result{}, err
	}
	want, err := c.Loader.Load(ctx, source)
	if err != nil {
		return Result{}, err
	}
	check := verifier{c.Loader, to, want}
	check.loader.Console, check.loader.Assembler.Set = nil, nil
	code, err := c.redcodeOf(ctx, source, want)
	if err != nil {
		return Result{}, err
	}
	result := Result{Text: code}
	if to == Redcode {
		err = check.verify(ctx, code)
	} else if result, err = toScript(ctx, source.Filename, code, check); err != nil {
		// Even its own lines mean something else in a script, as a label that nothing follows can.
		result, err = toScript(ctx, source.Filename, want.Redcode(c.Loader.Assembler.Rules), check)
		result.Notes = redcode.Diagnostics{{Severity: redcode.SeverityWarning, File: source.Filename,
			Message: "its labels, constants and comments are left out, since no script with them assembles alike"}}
	}
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	} else if err != nil {
		return Result{}, fmt.Errorf("the conversion could not be verified: %v", err)
	}
	if load.IsScript(source.Filename) {
		for i := range result.Notes {
			result.Notes[i].Line = 0 // it counted in the generated Redcode
		}
	}
	result.Warrior = want
	return result, nil
}

// A verifier compares conversions with their source.
type verifier struct {
	loader load.Loader
	to     Language
	want   *redcode.Warrior
}

func (v verifier) verify(ctx context.Context, text string) error {
	got, err := v.loader.Bytes(ctx, "converted."+string(v.to), []byte(text))
	if err != nil {
		return err
	}
	return difference(got, v.want)
}

func difference(got, want *redcode.Warrior) error {
	switch {
	case !slices.Equal(got.Code, want.Code):
		return errors.New("the instructions differ")
	case got.Start != want.Start:
		return errors.New("the start differs")
	case !reflect.DeepEqual(got.PIN, want.PIN):
		return errors.New("the PIN differs")
	case got.Name != want.Name || got.Author != want.Author:
		return errors.New("the name or the author differs")
	}
	return nil
}

// maxTrials bounds the search for the fewest statements that must stay Redcode.
const maxTrials = 100

// toScript returns the most readable script that passes the check.
func toScript(ctx context.Context, filename, code string, check verifier) (Result, error) {
	file, err := redcode.Parse(filename, []byte(code))
	if err != nil {
		return Result{}, err
	}
	statements := outline(file)
	var best Result
	try := func(p plan) error {
		result := write(file, statements, check, p)
		err := check.verify(ctx, result.Text)
		if err == nil {
			best = result
		}
		return err
	}
	if try(plan{}) == nil || try(plan{endWins: true}) == nil {
		return best, nil
	}

	// Some corner of the preprocessor is in play. Start with everything as
	// Redcode, and win back ever smaller runs of statements.
	suspects := slices.DeleteFunc(slices.Clone(statements), func(s *statement) bool { return s.kind == remark || s.kind == prose })
	p := plan{verbatim: map[*statement]bool{}}
	mark := func(run []*statement, verbatim bool) {
		for _, s := range run {
			p.verbatim[s] = verbatim
		}
	}
	mark(suspects, true)
	if err := try(p); err != nil {
		return Result{}, err
	}
	runs := [][]*statement{suspects[:len(suspects)/2], suspects[len(suspects)/2:]}
	for trial := 0; trial < min(len(runs), maxTrials) && ctx.Err() == nil; trial++ {
		run := runs[trial]
		if mark(run, false); try(p) == nil {
			continue
		}
		if mark(run, true); len(run) > 1 {
			runs = append(runs, run[:len(run)/2], run[len(run)/2:])
		}
	}
	return best, nil
}
