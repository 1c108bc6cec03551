package fmath

import (
	"math"
	"math/big"
	"sync"
)

// π/2 in three parts.
const (
	halfPiHigh   = 0x1.921fb54442d18p0
	halfPiMiddle = 0x1.1a62633145c07p-54
	halfPiLow    = math.Pi/2 - halfPiHigh - halfPiMiddle
)

func halfPi() wide { return wide{halfPiHigh, halfPiMiddle} }

// reduce returns r and q such that x is r + qπ/2, less whole turns, with |r| up to about π/4.
func reduce(x float64) (r wide, q int) {
	if math.Abs(x) >= 1<<30 {
		return reduceHuge(x)
	}
	k := math.RoundToEven(float64(x * (2 / math.Pi)))
	return of(x).sub(product(k, halfPiHigh)).sub(product(k, halfPiMiddle)).sub(product(k, halfPiLow)), int(k) & 3
}

// fixedBits is the precision that leaves enough of a remainder of the largest float64.
const fixedBits = 1280

// fixedHalfPi is π/2 * 2**fixedBits, by Machin's formula.
var fixedHalfPi = sync.OnceValue(func() *big.Int {
	arccot := func(factor, x int64) *big.Int {
		total, power := new(big.Int), new(big.Int).Lsh(big.NewInt(factor), fixedBits)
		power.Quo(power, big.NewInt(x))
		for n := int64(1); power.Sign() != 0; n += 2 {
			total.Add(total, new(big.Int).Quo(power, big.NewInt(n)))
			power.Quo(power, big.NewInt(-x*x))
		}
		return total
	}
	return new(big.Int).Sub(arccot(8, 5), arccot(2, 239))
})

func reduceHuge(x float64) (wide, int) {
	fixed, _ := new(big.Float).SetMantExp(big.NewFloat(x), fixedBits).Int(nil)
	half := new(big.Int).Rsh(fixedHalfPi(), 1)
	q, rest := new(big.Int).DivMod(fixed.Add(fixed, half), fixedHalfPi(), new(big.Int))
	r := new(big.Float).SetInt(rest.Sub(rest, half))
	hi, _ := r.SetMantExp(r, -fixedBits).Float64()
	lo, _ := r.Sub(r, big.NewFloat(hi)).Float64()
	return wide{hi, lo}, int(q.Bit(1)<<1 | q.Bit(0))
}

// sine returns sin(r + qπ/2).
func sine(r wide, q int) (result wide) {
	if square := r.mul(r).neg(); q&1 == 0 {
		result = r.mul(nested(square, 11, func(n float64) float64 { return 2 * n * (2*n + 1) }))
	} else {
		result = nested(square, 11, func(n float64) float64 { return 2 * n * (2*n - 1) })
	}
	if q&2 != 0 {
		return result.neg()
	}
	return result
}

func sin(x float64) float64 {
	if tiny(x) {
		return x
	} else if math.IsInf(x, 0) {
		return math.NaN()
	}
	return sine(reduce(x)).hi
}

func cos(x float64) float64 {
	if !ordinary(x) {
		return math.Cos(x)
	}
	r, q := reduce(x)
	return sine(r, q+1).hi
}

func tan(x float64) float64 {
	if tiny(x) || !ordinary(x) {
		return sin(x)
	}
	r, q := reduce(x)
	return sine(r, q).div(sine(r, q+1)).hi
}

// angle returns that of the point (x, y), where y is not negative and the point is not the origin.
func angle(y, x wide) wide {
	if x.hi < 0 {
		return halfPi().scale(1).sub(angle(y, x.neg()))
	} else if y.hi > x.hi {
		return halfPi().sub(angle(x, y))
	}
	t := y.div(x)
	for range 2 { // each halves the angle
		t = t.div(t.mul(t).plus(1).sqrt().plus(1))
	}
	return t.mul(oddReciprocals(t.mul(t).neg())).scale(2)
}

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	if !ordinary(x) || !ordinary(y) {
		return math.Atan2(y, x)
	} else if x > 0 && tiny(y/x) {
		return y / x
	}
	_, k := math.Frexp(max(math.Abs(x), math.Abs(y)))
	return math.Copysign(angle(of(math.Abs(y)).scale(-k), of(x).scale(-k)).hi, y)
}

func atan(x float64) float64 { return Atan2(x, 1) }

// otherLeg returns sqrt(1 - x²).
func otherLeg(x float64) wide { return sum(1, x).mul(sum(1, -x)).sqrt() }

func asin(x float64) float64 {
	if tiny(x) {
		return x
	} else if math.Abs(x) > 1 {
		return math.NaN()
	}
	return math.Copysign(angle(of(math.Abs(x)), otherLeg(x)).hi, x)
}

func acos(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	return angle(otherLeg(x), of(x)).hi
}
