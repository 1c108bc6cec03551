package fmath

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

type binary = func(x, y float64) float64

// pairs returns each function with its counterpart in package math.
func pairs() map[string][2]binary {
	all := map[string][2]binary{"pow": {Pow, math.Pow}, "atan2": {Atan2, math.Atan2}, "hypot": {func(x, y float64) float64 { return Hypot(x, y) }, math.Hypot}}
	ours := Unary()
	ours["gamma"] = Gamma
	for name, theirs := range map[string]func(float64) float64{
		"exp": math.Exp, "expm1": math.Expm1, "log": math.Log, "log1p": math.Log1p, "log2": math.Log2, "log10": math.Log10, "cbrt": math.Cbrt,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan, "gamma": math.Gamma,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
	} {
		all[name] = [2]binary{func(x, _ float64) float64 { return ours[name](x) }, func(x, _ float64) float64 { return theirs(x) }}
	}
	return all
}

// arguments returns every pair of special values, and random ones of small and of any size.
func arguments() (all [][2]float64) {
	special := []float64{0, 0.5, 1, 2, 3, 10, 1000, 1e300, math.Inf(1), math.NaN()}
	for _, x := range special {
		for _, y := range special {
			all = append(all, [2]float64{x, y}, [2]float64{-x, y}, [2]float64{x, -y}, [2]float64{-x, -y})
		}
	}
	random := rand.NewPCG(1, 2)
	draw := func(spread uint64) float64 {
		return math.Ldexp(float64(int64(random.Uint64())>>10), int(random.Uint64()%(2*spread))-int(spread)-52)
	}
	for range 1500 {
		all = append(all, [2]float64{draw(2), draw(2)}, [2]float64{draw(8), math.Round(draw(7))}, [2]float64{draw(60), draw(4)}, [2]float64{draw(1000), draw(1000)})
	}
	return all
}

func TestAgreesWithPackageMath(t *testing.T) {
	for name, pair := range pairs() {
		for _, a := range arguments() {
			got, want := pair[0](a[0], a[1]), pair[1](a[0], a[1])
			if name == "atan2" && a[0] < 0 && a[1] < 0 {
				want = -math.Abs(want) // package math loses the sign when the quotient underflows
			}
			same := math.Float64bits(got) == math.Float64bits(want) || math.IsNaN(got) && math.IsNaN(want)
			// The tolerance is for package math, which is far less accurate near the zeros of tan and the ends of acos.
			if !same && (!ordinary(want) || !(math.Abs(got-want) <= 1e-11*math.Abs(want)+1e-320)) {
				t.Errorf("%s%v is %v, want %v", name, a, got, want)
				break
			}
		}
	}
}

func TestTheSameBitsEverywhere(t *testing.T) {
	hash, all := sha256.New(), pairs()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		for _, a := range arguments() {
			fmt.Fprintf(hash, "%x ", all[name][0](a[0], a[1]))
		}
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != "e6c06a0ad697eac6" {
		t.Errorf("the checksum is %s", got)
	}
}

func TestExactResults(t *testing.T) {
	check := func(what string, got, want float64) {
		t.Helper()
		if got != want {
			t.Errorf("%s is %v, want %v", what, got, want)
		}
	}
	check("exp(1)", exp(1), math.E)
	check("log(e)", Log(math.E), 1)
	check("log(10)", Log(10), math.Ln10)
	check("2**0.5", Pow(2, 0.5), math.Sqrt2)
	check("sin(π)", sin(math.Pi), math.Pi-0x1.921fb54442d18p1)
	check("sin(1e22)", sin(1e22), -0.8522008497671888)
	check("atan(1)", atan(1), math.Pi/4)
	check("acos(-1)", acos(-1), math.Pi)
	check("hypot", Hypot(3, 4, 12), 13)
	for n := -307; n <= 308; n++ {
		power, _ := strconv.ParseFloat(fmt.Sprint("1e", n), 64)
		check(fmt.Sprint("10**", n), Pow(10, float64(n)), power)
		check(fmt.Sprint("log10 of 1e", n), log10(power), float64(n))
	}
	for n := -1074; n <= 1023; n++ {
		check(fmt.Sprint("2**", n), Pow(2, float64(n)), math.Ldexp(1, n))
		check(fmt.Sprint("log2 of 2**", n), log2(math.Ldexp(1, n)), float64(n))
	}
	for n, factorial := 1.0, 1.0; n <= 22; n++ {
		factorial *= n
		check(fmt.Sprint(n, "!"), Gamma(n+1), factorial)
		check(fmt.Sprint("cbrt of the cube of ", -n), cbrt(-n*n*n), -n)
		check(fmt.Sprint("the square of ", n, " to the 1.5"), Pow(n*n, 1.5), n*n*n)
	}
}

func BenchmarkPow(b *testing.B) {
	for b.Loop() {
		Pow(1.5, 2.7)
	}
}
