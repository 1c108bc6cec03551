package starvm

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/redmars-go/redmars/internal/sandbox"
)

// Starlark has no hook on its operators, but it lets an operand of an unknown
// type perform one. So compiled code passes an operand through one of these
// functions, whose names no source can spell, and gets it back in disguise.
const (
	operandHook  = "<operand>"  // the right of + and *, and the left of %
	extendHook   = "<extend>"   // the right of +=, which changes a list in place
	receiverHook = "<receiver>" // the left of a dot
	visitHook    = "<visit>"    // the right of in, == and !=, and the left of [:], which come back as they are
)

func instrument(file *syntax.File) (err error) {
	depth := 0
	syntax.Walk(file, func(node syntax.Node) bool {
		if node == nil {
			depth--
			return true
		} else if depth == sandbox.MaxTreeDepth {
			err = &sandbox.Fault{Position: sandbox.Position{File: file.Path}, Err: sandbox.TooNested(sandbox.MaxTreeDepth)}
			return false
		}
		depth++
		switch n := node.(type) {
		case *syntax.BinaryExpr:
			_, literal := n.Y.(*syntax.Literal)
			if n.Op == syntax.STAR || n.Op == syntax.PLUS && !literal {
				n.Y = Call(operandHook, n.OpPos, n.Y)
			} else if n.Op == syntax.PERCENT {
				n.X = Call(operandHook, n.OpPos, n.X)
			} else if n.Op == syntax.IN || n.Op == syntax.NOT_IN || (n.Op == syntax.EQL || n.Op == syntax.NEQ) && !literal {
				n.Y = Call(visitHook, n.OpPos, n.Y)
			}
		case *syntax.SliceExpr:
			if n.Lo == nil && n.Hi == nil { // others are mostly short, whatever they are cut from
				n.X = Call(visitHook, n.Lbrack, n.X)
			}
		case *syntax.AssignStmt:
			if n.Op == syntax.STAR_EQ {
				n.RHS = Call(operandHook, n.OpPos, n.RHS)
			} else if _, literal := n.RHS.(*syntax.Literal); n.Op == syntax.PLUS_EQ && !literal {
				n.RHS = Call(extendHook, n.OpPos, n.RHS)
			}
		case *syntax.CallExpr:
			if dot, ok := n.Fn.(*syntax.DotExpr); ok {
				dot.X = Call(receiverHook, dot.Dot, dot.X)
			}
		}
		return true
	})
	return err
}

// A disguise hides a value's type from the interpreter for one operation.
type disguise struct {
	starlark.Value
	machine *Machine
	inPlace bool
}

// Binary checks the size of the result before computing it.
func (d *disguise) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	m, x, y := d.machine, other, d.Value
	if side == starlark.Left {
		x, y = y, x
	}
	switch op {
	case syntax.PERCENT:
		if format, ok := x.(starlark.String); ok {
			return m.interpolate(format, y)
		}
	case syntax.STAR:
		if err := m.admitProduct(x, y); err != nil {
			return nil, err
		}
	case syntax.PLUS:
		list, isList := x.(*starlark.List)
		if _, iterable := y.(starlark.Iterable); d.inPlace && isList && iterable {
			extend, _ := (&disguise{Value: list, machine: m}).Attr("extend")
			_, err := starlark.Call(m.Thread, extend, starlark.Tuple{y}, nil)
			return list, err
		} else if err := m.admit(x, length(x)+length(y)); err != nil {
			return nil, err
		}
	}
	return starlark.Binary(op, x, y)
}

func (m *Machine) interpolate(format starlark.String, args starlark.Value) (result starlark.Value, err error) {
	if err := m.Printable(args); err != nil {
		return nil, err
	} else if m.Percent != nil {
		return m.Percent(string(format), args)
	}
	return starlark.Binary(syntax.PERCENT, format, args)
}

func (m *Machine) admitProduct(x, y starlark.Value) error {
	a, aIsInt := x.(starlark.Int)
	b, bIsInt := y.(starlark.Int)
	switch {
	case aIsInt && bIsInt:
		return m.Meter.Bits(bits(a) + bits(b))
	case aIsInt:
		return m.admit(y, length(y)*float64(a.Float()))
	case bIsInt:
		return m.admit(x, length(x)*float64(b.Float()))
	}
	return nil
}

// bits returns an upper bound on the length of n.
func bits(n starlark.Int) float64 {
	if _, small := n.Int64(); small {
		return 64
	}
	return float64(n.BigInt().BitLen())
}

// admit charges for a value of this length, of the same type as like.
func (m *Machine) admit(like starlark.Value, length float64) error {
	switch like.(type) {
	case starlark.String, starlark.Bytes:
		return m.Meter.String(length)
	case starlark.Indexable, *starlark.Dict, *starlark.Set:
		return m.Meter.Elements(length)
	}
	return nil
}

func length(value starlark.Value) float64 { return float64(max(starlark.Len(value), 0)) }
