// Package fmath has the transcendental functions that scripts call. Those of
// package math differ in the last bit between processors, which is enough to
// change a game; these give the same bits everywhere.
//
// They use only operations that IEEE 754 defines exactly, and every product is
// converted to float64, which forbids the compiler to fuse it with a sum. They
// work in about 70 bits and round once, so a result that a float64 can hold is
// exact. Special cases are as in package math.
package fmath

import "math"

// A wide is the sum of two numbers, where hi is that sum rounded.
type wide struct{ hi, lo float64 }

func of(x float64) wide { return wide{x, 0} }

// sum returns a+b exactly.
func sum(a, b float64) wide {
	s := a + b
	fromB := s - a
	return wide{s, (a - (s - fromB)) + (b - fromB)}
}

// product returns a*b exactly.
func product(a, b float64) wide {
	p := float64(a * b)
	return wide{p, math.FMA(a, b, -p)}
}

func (a wide) neg() wide           { return wide{-a.hi, -a.lo} }
func (a wide) sub(b wide) wide     { return a.add(b.neg()) }
func (a wide) plus(b float64) wide { return a.add(of(b)) }

// scale multiplies by 2**n.
func (a wide) scale(n int) wide { return wide{math.Ldexp(a.hi, n), math.Ldexp(a.lo, n)} }

func (a wide) add(b wide) wide {
	high, low := sum(a.hi, b.hi), sum(a.lo, b.lo)
	high = sum(high.hi, high.lo+low.hi)
	return sum(high.hi, high.lo+low.lo)
}

func (a wide) mul(b wide) wide {
	p := product(a.hi, b.hi)
	return sum(p.hi, p.lo+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func (a wide) div(b wide) wide {
	q := float64(a.hi / b.hi)
	return sum(q, float64((math.FMA(-q, b.hi, a.hi)+a.lo-float64(q*b.lo))/b.hi))
}

func (a wide) sqrt() wide {
	root := math.Sqrt(a.hi)
	if root == 0 {
		return wide{}
	}
	return sum(root, float64((math.FMA(-root, root, a.hi)+a.lo)/(root+root)))
}

// Of a series, only this many first terms are large enough to need a wide.
const wideTerms = 6

// nested returns 1 + x/d(1) * (1 + x/d(2) * (1 + ...)), the form of the series of exp, sin and cos.
func nested(x wide, terms int, d func(n float64) float64) wide {
	tail := 1.0
	for n := terms; n > wideTerms; n-- {
		tail = 1 + float64(x.hi/d(float64(n))*tail)
	}
	total := of(tail)
	for n := wideTerms; n > 0; n-- {
		total = x.div(of(d(float64(n)))).mul(total).plus(1)
	}
	return total
}

// oddReciprocals returns 1 + x/3 + x²/5 + ..., the form of the series of atan and atanh, for |x| up to 0.04.
func oddReciprocals(x wide) wide {
	tail := 0.0
	for n := 17; n >= wideTerms; n-- {
		tail = 1/float64(2*n+1) + float64(x.hi*tail)
	}
	total := of(tail)
	for n := wideTerms - 1; n >= 0; n-- {
		total = x.mul(total).add(of(1).div(of(float64(2*n + 1))))
	}
	return total
}

// tiny reports whether x is NaN, or so small that a function which starts as x + O(x²) rounds to x.
func tiny(x float64) bool { return !(math.Abs(x) >= 0x1p-60) }

// ordinary reports whether x is finite and not zero. For other arguments package math has exact answers.
func ordinary(x float64) bool { return x != 0 && math.Abs(x) <= math.MaxFloat64 }

// Unary returns the functions of one argument that both JavaScript and Python have, by their name in both.
func Unary() map[string]func(float64) float64 {
	return map[string]func(float64) float64{
		"exp": exp, "expm1": expm1, "log": Log, "log1p": log1p, "log2": log2, "log10": log10, "cbrt": cbrt,
		"sin": sin, "cos": cos, "tan": tan, "asin": asin, "acos": acos, "atan": atan,
		"sinh": sinh, "cosh": cosh, "tanh": tanh, "asinh": asinh, "acosh": acosh, "atanh": atanh,
	}
}
