package syntax

import (
	"fmt"
	"math"
	"strconv"
)

// An Evaluator computes expressions in 64-bit integers. Its zero value is ready to use.
type Evaluator struct {
	// Registers are the one-letter names a to z, in either case. They keep their
	// values from one expression to the next.
	Registers [26]int64
	// Warn, if not nil, hears of results that are defined but seldom meant.
	Warn func(pos Pos, message string)
	// Vector returns the number that [x,y,z] stands for. If it is nil, vectors are errors.
	Vector func(x, y, z int64) (int64, error)

	assigned [26]bool
}

// Register returns the index in Registers of the register with this name, if there is one.
func Register(name string) (index int, ok bool) {
	if len(name) != 1 {
		return 0, false
	}
	index = int(name[0]|('a'-'A')) - 'a'
	return index, index >= 0 && index < 26
}

// Eval returns the value of x. A failure is an [*Error].
func (e *Evaluator) Eval(x *Expr) (int64, error) {
	if x == nil {
		return 0, &Error{Message: "an expression is missing"}
	}
	switch x.Kind {
	case Literal:
		value, err := strconv.ParseInt(x.Text, 10, 64)
		if len(x.Text) > 20 {
			return 0, &Error{x.Pos, "the number has more than 20 digits"}
		} else if err != nil {
			e.warn(x.Pos, "the number does not fit in 64 bits")
		}
		return value, nil
	case Ident, Assign:
		return e.register(x)
	case Vector:
		return e.vector(x)
	}
	left, err := e.Eval(x.X)
	switch {
	case err != nil || x.Kind == Paren:
		return left, err
	case x.Kind == Binary:
		// Both sides count, even those of && and ||.
		right, err := e.Eval(x.Y)
		if err != nil {
			return 0, err
		}
		return e.binary(x, left, right)
	case x.Text == "-":
		return -left, nil
	case x.Text == "!":
		return truth(left == 0), nil
	}
	return left, nil
}

func (e *Evaluator) register(x *Expr) (int64, error) {
	index, ok := Register(x.Text)
	if !ok {
		return 0, &Error{x.Pos, fmt.Sprintf("%.40s is not defined", x.Text)}
	}
	if x.Kind == Assign {
		value, err := e.Eval(x.X)
		e.Registers[index], e.assigned[index] = value, true
		return value, err
	}
	if !e.assigned[index] {
		e.warn(x.Pos, fmt.Sprintf("%s is neither a label nor a constant, so it is a register, and none was set", x.Text))
	}
	return e.Registers[index], nil
}

func (e *Evaluator) vector(x *Expr) (_ int64, err error) {
	var components [3]int64
	for i, component := range [...]*Expr{x.X, x.Y, x.Z} {
		if component == nil {
			break
		}
		if components[i], err = e.Eval(component); err != nil {
			return 0, err
		}
	}
	if e.Vector == nil {
		return 0, &Error{x.Pos, "a vector has no meaning here"}
	}
	value, err := e.Vector(components[0], components[1], components[2])
	if err != nil {
		return 0, &Error{x.Pos, err.Error()}
	}
	return value, nil
}

func (e *Evaluator) binary(x *Expr, a, b int64) (int64, error) {
	var result int64
	overflow := false
	switch x.Text {
	case "+":
		result = a + b
		overflow = (result > a) != (b > 0)
	case "-":
		result = a - b
		overflow = (result < a) != (b > 0)
	case "*":
		result = a * b
		overflow = a != 0 && (result/a != b || a == -1 && b == math.MinInt64)
	case "/", "%":
		if b == 0 {
			return 0, &Error{x.Pos, "division by zero"}
		}
		if result = a / b; x.Text == "%" {
			result = a % b
		}
	case "<":
		result = truth(a < b)
	case ">":
		result = truth(a > b)
	case "<=":
		result = truth(a <= b)
	case ">=":
		result = truth(a >= b)
	case "==":
		result = truth(a == b)
	case "!=":
		result = truth(a != b)
	case "&&":
		result = truth(a != 0 && b != 0)
	case "||":
		result = truth(a != 0 || b != 0)
	}
	if overflow {
		e.warn(x.Pos, "the result does not fit in 64 bits")
	}
	return result, nil
}

func (e *Evaluator) warn(pos Pos, message string) {
	if e.Warn != nil {
		e.Warn(pos, message)
	}
}

func truth(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}
