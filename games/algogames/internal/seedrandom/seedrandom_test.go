package seedrandom

import (
	"strings"
	"testing"
)

// The numbers are those of seedrandom 3.0.5 in Node.
func TestTheFirstAndTenThousandthNumbers(t *testing.T) {
	for seed, want := range map[string][2]float64{
		"hello.":                        {0.9282578795792454, 0.33164665408911687},
		"1@0":                           {0.6574247727699414, 0.7717378474523857},
		"é🂡":                            {0.4491024956258411, 0.24371758198006088},
		strings.Repeat("x", 300) + "yz": {0.7832066137260364, 0.08122240901102552},
		"":                              {0.23144008215179881, 0.6340776039260407},
	} {
		g := New(seed)
		got := [2]float64{g.Float64()}
		for range 9999 {
			got[1] = g.Float64()
		}
		if got != want {
			t.Errorf("%.10q: got %v, want %v", seed, got, want)
		}
	}
}
