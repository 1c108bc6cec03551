package gen

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/redcode/syntax"
)

// An Operand is a whole number of any type, or Redcode text such as "imp+2*step".
type Operand any

// An Op adds an instruction with up to two operands, and the modifier that
// Redcode gives it by default. Its methods choose the modifier.
type Op func(operands ...Operand)

// A works from A field to A field.
func (op Op) A(operands ...Operand) { op.with(redcode.ModA, operands) }

// B works from B field to B field.
func (op Op) B(operands ...Operand) { op.with(redcode.ModB, operands) }

// AB works from A field to B field.
func (op Op) AB(operands ...Operand) { op.with(redcode.ModAB, operands) }

// BA works from B field to A field.
func (op Op) BA(operands ...Operand) { op.with(redcode.ModBA, operands) }

// F works on both fields, A to A and B to B.
func (op Op) F(operands ...Operand) { op.with(redcode.ModF, operands) }

// X works on both fields, crossed.
func (op Op) X(operands ...Operand) { op.with(redcode.ModX, operands) }

// I works on the whole instruction.
func (op Op) I(operands ...Operand) { op.with(redcode.ModI, operands) }

// modifier travels ahead of the operands, since a function has no other way in.
type modifier redcode.Modifier

func (op Op) with(m redcode.Modifier, operands []Operand) {
	if op != nil { // it is nil in a zero Builder, whose Err says so
		op(append([]Operand{modifier(m)}, operands...)...)
	}
}

func (b *Builder) op(mnemonic string) Op {
	return func(operands ...Operand) {
		l := b.pending
		l.opcode = mnemonic
		if len(operands) > 0 {
			if m, ok := operands[0].(modifier); ok {
				l.opcode, operands = mnemonic+"."+redcode.Modifier(m).String(), operands[1:]
			}
		}
		switch {
		case len(operands) == 0 && mnemonic == "DAT" && b.assembler.Rules.ICWS88:
			operands = []Operand{"#0", "#0"}
		case len(operands) == 0 && (mnemonic == "DAT" || mnemonic == "NOP"):
			operands = []Operand{0, 0}
		}
		text, err := instructionText(mnemonic, operands)
		if l.text, l.instruction = text, b.count+1; err != nil {
			b.checkAt(fmt.Sprintf("instruction %d (%s)", l.instruction, l.opcode), err)
		}
		b.add(l)
		b.pending = line{}
		b.count++
	}
}

// instructionText returns an instruction's operands, of which none may hide or add another.
func instructionText(mnemonic string, operands []Operand) (string, error) {
	if len(operands) > 2 {
		return "", fmt.Errorf("%s takes at most two operands, not %d", mnemonic, len(operands))
	}
	texts := make([]string, len(operands))
	for i, operand := range operands {
		text, err := inlineText(operand, i+1 == len(operands))
		if err != nil {
			return "", err
		} else if strings.Contains(text, ",") && syntax.OperandComma(syntax.Scan(text, syntax.Pos{})) >= 0 {
			return "", fmt.Errorf("the operand %.40q holds a comma: give each operand as an argument of its own", text)
		}
		texts[i] = text
	}
	return strings.Join(texts, ", "), nil
}

// argument returns the text that follows a directive.
func (b *Builder) argument(directive string, operand Operand) string {
	text, err := inlineText(operand, true)
	if err != nil {
		b.checkAt(directive, err)
	}
	return text
}

// inlineText returns an operand as text that stays on its line. Only the last can end in a comment.
func inlineText(operand Operand, last bool) (string, error) {
	text, ok := operandText(operand)
	if code, _, _ := strings.Cut(text, ";"); strings.Count(code, `"`) >= 2 { // as a mode or Vec passes it on
		text, ok = code[strings.Index(code, `"`):strings.LastIndex(code, `"`)+1], false
	}
	if !ok {
		return "", fmt.Errorf("an operand is a whole number or Redcode text, not %.40s", text)
	} else if strings.ContainsAny(text, "\r\n\x00") || strings.HasSuffix(text, `\`) || !last && strings.Contains(text, ";") {
		return "", fmt.Errorf("the operand %.40q would break its line", text)
	}
	return text, nil
}

// operandText returns an operand as Redcode, or else a description that no assembler accepts.
func operandText(operand Operand) (text string, ok bool) {
	switch v := reflect.ValueOf(operand); {
	case v.Kind() == reflect.String:
		return strings.TrimSpace(v.String()), true
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10), true
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10), true
	case v.CanFloat() && v.Float() == math.Trunc(v.Float()) && math.Abs(v.Float()) <= 1<<53:
		return strconv.FormatInt(int64(v.Float()), 10), true
	case v.CanFloat():
		return fmt.Sprintf("%q", fmt.Sprint(operand)), false
	}
	return fmt.Sprintf(`"%T"`, operand), false
}

func withMode(mode redcode.Mode, operand Operand) string {
	text, _ := operandText(operand)
	return mode.String() + text
}

// Imm returns #x: the number itself.
func Imm(x Operand) string { return withMode(redcode.Immediate, x) }

// Dir returns $x: the cell at that offset, as with no mode at all.
func Dir(x Operand) string { return withMode(redcode.Direct, x) }

// Ind returns @x: the cell that the B field of x points at.
func Ind(x Operand) string { return withMode(redcode.BIndirect, x) }

// AInd returns *x: the cell that the A field of x points at.
func AInd(x Operand) string { return withMode(redcode.AIndirect, x) }

// PreDec returns <x: as @x, decrementing that field first.
func PreDec(x Operand) string { return withMode(redcode.BPredecrement, x) }

// APreDec returns {x: as *x, decrementing that field first.
func APreDec(x Operand) string { return withMode(redcode.APredecrement, x) }

// PostInc returns >x: as @x, incrementing that field afterwards.
func PostInc(x Operand) string { return withMode(redcode.BPostincrement, x) }

// APostInc returns }x: as *x, incrementing that field afterwards.
func APostInc(x Operand) string { return withMode(redcode.APostincrement, x) }

// Vec returns [x,y], or [x,y,z] if z is given: an offset on a plane or in a
// volume. A missing y is 0.
//
//bindings:optional y z
func Vec(x Operand, yz ...Operand) string {
	parts := append([]Operand{x}, yz...)
	if len(yz) == 0 {
		parts = append(parts, 0)
	} else if yz[0] == nil {
		parts[1] = 0
	}
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i], _ = operandText(part)
	}
	return "[" + strings.Join(texts, ",") + "]"
}
