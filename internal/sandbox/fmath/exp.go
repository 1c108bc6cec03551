package fmath

import "math"

func ln2() wide {
	const hi = 0x1.62e42fefa39efp-1
	return wide{hi, math.Ln2 - hi}
}

func ln10() wide {
	const hi = 0x1.26bb1bbb55516p1
	return wide{hi, math.Ln10 - hi}
}

// Past this, e**x is infinite or zero.
const expRange = 800

// expParts returns m and k such that e**x is (1+m) * 2**k.
func expParts(x wide) (m wide, k int) {
	whole := math.RoundToEven(float64(x.hi * math.Log2E))
	r := x.sub(ln2().mul(of(whole)))
	return r.mul(nested(r, 17, func(n float64) float64 { return n + 1 })), int(whole)
}

// scaledExp returns e**x * 2**n, with no overflow on the way.
func scaledExp(x wide, n int) float64 {
	m, k := expParts(x)
	return math.Ldexp(m.plus(1).hi, k+n)
}

func exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return scaledExp(of(min(max(x, -expRange), expRange)), 0)
}

// Past this, 1 is lost beside e**x.
const expDominates = 50

func wideExpm1(x float64) wide {
	m, k := expParts(of(x))
	if k == 0 {
		return m
	}
	return m.plus(1).scale(k).plus(-1)
}

func expm1(x float64) float64 {
	if tiny(x) {
		return x
	} else if x > expDominates {
		return exp(x)
	}
	return wideExpm1(max(x, -expDominates)).hi
}

// wideLog needs a positive, finite x.
func wideLog(x wide) wide {
	fraction, k := math.Frexp(x.hi)
	if fraction < math.Sqrt2/2 {
		k--
	}
	m := x.scale(-k)
	s := m.plus(-1).div(m.plus(1))
	return s.add(s).mul(oddReciprocals(s.mul(s))).add(ln2().mul(of(float64(k))))
}

func logBase(x float64, lnBase wide) float64 {
	if x < 0 || !ordinary(x) {
		return math.Log(x)
	}
	return wideLog(of(x)).div(lnBase).hi
}

// Log returns the natural logarithm of x.
func Log(x float64) float64   { return logBase(x, of(1)) }
func log2(x float64) float64  { return logBase(x, ln2()) }
func log10(x float64) float64 { return logBase(x, ln10()) }

func log1p(x float64) float64 {
	if tiny(x) {
		return x
	} else if x <= -1 || !ordinary(x) {
		return math.Log1p(x)
	}
	return wideLog(sum(1, x)).hi
}

// Pow returns x**y.
func Pow(x, y float64) float64 {
	if !ordinary(x) || !ordinary(y) || x == 1 {
		return math.Pow(x, y)
	}
	whole := y == math.Trunc(y)
	if _, k := math.Frexp(x); whole && math.Abs(y) <= 64 && (max(k, -k)+1)*int(math.Abs(y)) < 900 {
		return smallPower(x, int(y))
	}
	sign := 1.0
	if x < 0 && !whole {
		return math.NaN()
	} else if x < 0 && math.Mod(y, 2) != 0 {
		sign = -1
	}
	if x == -1 {
		return sign
	}
	log := wideLog(of(math.Abs(x)))
	if rough := float64(log.hi * y); math.Abs(rough) > expRange {
		return math.Copysign(exp(rough), sign)
	}
	return math.Copysign(scaledExp(log.mul(of(y)), 0), sign)
}

// smallPower multiplies, which is quicker, and right even where the result is halfway between two numbers, as 10**23 is.
func smallPower(x float64, n int) float64 {
	result, square := of(1), of(x)
	for rest := max(n, -n); rest > 0; rest >>= 1 {
		if rest&1 == 1 {
			result = result.mul(square)
		}
		square = square.mul(square)
	}
	if n < 0 {
		result = of(1).div(result)
	}
	return result.hi
}

func cbrt(x float64) float64 {
	if !ordinary(x) {
		return x
	}
	return math.Copysign(scaledExp(wideLog(of(math.Abs(x))).div(of(3)), 0), x)
}

// Hypot returns the square root of the sum of the squares.
func Hypot(sides ...float64) float64 {
	longest := 0.0
	for _, side := range sides {
		if math.IsInf(side, 0) {
			return math.Inf(1)
		}
		longest = max(longest, math.Abs(side))
	}
	if !ordinary(longest) {
		return longest
	}
	_, k := math.Frexp(longest)
	var total wide
	for _, side := range sides {
		side = math.Ldexp(side, -k)
		total = total.add(product(side, side))
	}
	return math.Ldexp(total.sqrt().hi, k)
}

func sinh(x float64) float64 {
	size := math.Abs(x)
	if tiny(x) {
		return x
	} else if size > expDominates {
		return math.Copysign(cosh(x), x)
	}
	m := wideExpm1(size)
	return math.Copysign(m.add(m.div(m.plus(1))).scale(-1).hi, x)
}

func cosh(x float64) float64 {
	size := math.Abs(x)
	if math.IsNaN(x) {
		return x
	} else if size > expDominates {
		return scaledExp(of(min(size, expRange)), -1)
	}
	e := wideExpm1(size).plus(1)
	return e.add(of(1).div(e)).scale(-1).hi
}

func tanh(x float64) float64 {
	if tiny(x) {
		return x
	}
	m := wideExpm1(min(float64(2*math.Abs(x)), expDominates))
	return math.Copysign(m.div(m.plus(2)).hi, x)
}

// logOfRootSum returns log(x + sqrt(x² + c)), where c is 1 or -1.
func logOfRootSum(x, c float64) float64 {
	if x > 0x1p60 {
		return wideLog(of(x)).add(ln2()).hi
	}
	return wideLog(product(x, x).plus(c).sqrt().plus(x)).hi
}

func asinh(x float64) float64 {
	if math.Abs(x) < 0x1p-30 || !ordinary(x) {
		return x
	}
	return math.Copysign(logOfRootSum(math.Abs(x), 1), x)
}

func acosh(x float64) float64 {
	if x < 1 || !ordinary(x) {
		return math.Acosh(x)
	}
	return logOfRootSum(x, -1)
}

func atanh(x float64) float64 {
	if tiny(x) {
		return x
	} else if math.Abs(x) >= 1 {
		return math.Atanh(x)
	}
	return wideLog(sum(1, x)).sub(wideLog(sum(1, -x))).scale(-1).hi
}

// Gamma returns the gamma function of x.
func Gamma(x float64) float64 {
	const outOfRange, asymptotic = 200, 40
	switch {
	case tiny(x):
		return 1 / x
	case x < 0 && x == math.Trunc(x):
		return math.NaN()
	case x > outOfRange:
		return math.Inf(1)
	case x < -outOfRange:
		return math.Copysign(0, math.Mod(math.Floor(x), 2)+0.5)
	}
	// Γ(x) is Γ(x+1) / x, which leads to where Stirling's series converges fast.
	z, divisor, twos := of(x), of(1), 0
	for ; z.hi < asymptotic; z = z.plus(1) {
		divisor = divisor.mul(z)
		_, k := math.Frexp(divisor.hi)
		divisor, twos = divisor.scale(-k), twos+k
	}
	square, tail := float64(z.hi*z.hi), 0.0
	for _, c := range [...]float64{-691.0 / 360360, 1.0 / 1188, -1.0 / 1680, 1.0 / 1260, -1.0 / 360} {
		tail = float64((tail + c) / square)
	}
	series := of(1).div(of(12)).plus(tail).div(z)
	m, k := expParts(z.plus(-0.5).mul(wideLog(z)).sub(z).add(series))
	return math.Ldexp(m.plus(1).mul(halfPi().scale(2).sqrt()).div(divisor).hi, k-twos)
}
