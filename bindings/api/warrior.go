package api

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redmars-go/redmars/convert"
	"github.com/redmars-go/redmars/gen/load"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/warriors"
)

// LoadOptions are what a warrior's source can depend on.
type LoadOptions struct {
	Rules     redcode.Rules  `json:"rules"`     // the standard ones by default
	Constants map[string]any `json:"constants"` // other values for constants that the warrior declares
	Warriors  int            `json:"warriors"`  // the value of WARRIORS; 2 by default
	Rounds    int            `json:"rounds"`    // the value of ROUNDS; 1 by default
}

func (o LoadOptions) loader() load.Loader {
	set := map[string]string{}
	for name, value := range o.Constants {
		set[name] = fmt.Sprint(value)
	}
	return load.Loader{Assembler: redcode.Assembler{Rules: o.Rules, Warriors: o.Warriors, Rounds: o.Rounds, Set: set}}
}

// SourceOptions describe a source that is in memory.
type SourceOptions struct {
	// Filename appears in diagnostics, and its extension picks the language: .js, .py, .star, or else Redcode.
	Filename string `json:"filename"`
	LoadOptions
}

func (o SourceOptions) source(data []byte) load.Source {
	return load.Source{Filename: cmp.Or(o.Filename, "warrior.red"), Data: data}
}

// A Warrior is an assembled program, with the rules that it was assembled for. It never changes.
type Warrior struct {
	program *redcode.Warrior
	rules   redcode.Rules
	output  string
}

// Assemble returns the warrior that a source in any language describes.
func Assemble(ctx context.Context, source []byte, options SourceOptions) (*Warrior, error) {
	return options.load(ctx, options.source(source))
}

// Load returns the warrior in a .red, .js, .py or .star file. A script can use helper files from its own folder.
//
//bindings:native
func Load(ctx context.Context, path string, options LoadOptions) (*Warrior, error) {
	source, err := load.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return options.load(ctx, source)
}

// LibraryNames returns the names of the warriors that come with redmars.
func LibraryNames() []string { return warriors.IDs() }

// Library returns a warrior that comes with redmars, such as "imp".
func Library(ctx context.Context, name string, options LoadOptions) (*Warrior, error) {
	filename, source, err := warriors.Original(name)
	if err != nil {
		return nil, err
	}
	return options.load(ctx, load.Source{Filename: filename, Data: source})
}

func (o LoadOptions) load(ctx context.Context, source load.Source) (*Warrior, error) {
	var output strings.Builder
	loader := o.loader()
	loader.Console = &output
	program, err := loader.Load(ctx, source)
	if err != nil {
		return nil, err
	}
	// A mistyped name would otherwise make every point of a sweep the same warrior.
	for _, name := range slices.Sorted(maps.Keys(o.Constants)) {
		if !slices.Contains(program.Constants, name) {
			return nil, fmt.Errorf("%s declares no constant %q: it has %q", source.Filename, name, program.Constants)
		}
	}
	return &Warrior{program, o.Rules.Resolved(), output.String()}, nil
}

// A Conversion is a warrior's source in another language.
type Conversion struct {
	Text  Text                `json:"text"`
	Notes redcode.Diagnostics `json:"notes"` // the lines that had no readable form, and why
}

// Convert translates a source to the language "js", "py", "star" or "red", and verifies the result by running it.
func Convert(ctx context.Context, source []byte, language string, options SourceOptions) (Conversion, error) {
	result, err := convert.Converter{Loader: options.loader()}.Convert(ctx, options.source(source), convert.Language(language))
	return Conversion{Text(result.Text), result.Notes}, err
}

// Name is the text of its ;name line.
//
//bindings:property
func (w *Warrior) Name() string { return w.assembled().Name }

// Author is the text of its ;author line.
//
//bindings:property
func (w *Warrior) Author() string { return w.assembled().Author }

// Rules are those that it was assembled for.
//
//bindings:property
func (w *Warrior) Rules() redcode.Rules { return w.rules }

// Code is its instructions.
//
//bindings:property
func (w *Warrior) Code() []Instruction { return instructions(w.rules, w.assembled().Code) }

// Start is the index of the first instruction to run.
//
//bindings:property
func (w *Warrior) Start() int { return w.assembled().Start }

// Constants are the names that can be given other values when it is loaded.
//
//bindings:property
func (w *Warrior) Constants() []string { return w.assembled().Constants }

// Warnings are the faults of its source that did not stop the assembly.
//
//bindings:property
func (w *Warrior) Warnings() redcode.Diagnostics { return w.assembled().Warnings }

// Output is what its script printed.
//
//bindings:property
func (w *Warrior) Output() string { return w.output }

// Redcode returns it as a source file without labels, ready to send to a hill.
func (w *Warrior) Redcode() Text { return Text(w.assembled().Redcode(w.rules)) }

// An Instruction is the content of one cell.
type Instruction struct {
	Op       string `json:"op"`       // such as "MOV"
	Modifier string `json:"modifier"` // such as "AB"
	AMode    string `json:"aMode"`    // such as "#"
	A        int    `json:"a"`        // from 0 to the core size minus 1
	BMode    string `json:"bMode"`
	B        int    `json:"b"`
	Text     string `json:"text"` // the whole instruction as Redcode; in an argument it counts only if the opcode is left out
}

func instruction(rules redcode.Rules, in redcode.Instruction) Instruction {
	return Instruction{in.Op.String(), in.Modifier.String(), in.AMode.String(), int(in.A), in.BMode.String(), int(in.B), rules.Format(in)}
}

func instructions(rules redcode.Rules, code []redcode.Instruction) []Instruction {
	list := make([]Instruction, len(code))
	for i, in := range code {
		list[i] = instruction(rules, in)
	}
	return list
}

func (in Instruction) parse(rules redcode.Rules) (redcode.Instruction, error) {
	if in.Op == "" && in.Text != "" {
		w, err := redcode.Assemble("text", []byte(in.Text), rules)
		if err != nil {
			return redcode.Instruction{}, err
		} else if len(w.Code) != 1 {
			return redcode.Instruction{}, fmt.Errorf("the text holds %d instructions, not one", len(w.Code))
		}
		return w.Code[0], nil
	}
	op, isOp := redcode.ParseOpcode(in.Op)
	modifier, isModifier := redcode.ParseModifier(in.Modifier)
	aMode, isAMode := redcode.ParseMode(cmp.Or(in.AMode, "$"))
	bMode, isBMode := redcode.ParseMode(cmp.Or(in.BMode, "$"))
	parsed := redcode.Instruction{Op: op, Modifier: modifier, AMode: aMode, BMode: bMode, A: rules.Wrap(in.A), B: rules.Wrap(in.B)}
	if in.Modifier == "" {
		parsed.Modifier, isModifier = parsed.DefaultModifier(), true
	}
	if !isOp || !isModifier || !isAMode || !isBMode {
		return parsed, fmt.Errorf("no instruction has the opcode %q, the modifier %q and the modes %q and %q", in.Op, in.Modifier, in.AMode, in.BMode)
	}
	return parsed, nil
}

// assembled stands in for the program that a zero Warrior lacks.
func (w *Warrior) assembled() *redcode.Warrior {
	if w == nil || w.program == nil {
		return new(redcode.Warrior)
	}
	return w.program
}
