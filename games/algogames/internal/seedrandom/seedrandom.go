// Package seedrandom gives the numbers of the default generator of David Bau's
// seedrandom library, which the platform puts in the place of Math.random.
package seedrandom

import "unicode/utf16"

// A Generator is an RC4 stream. Package crypto/rc4 is not used, because it refuses to run in FIPS mode.
type Generator struct {
	state [256]byte
	i, j  byte
}

// New returns the generator for a seed.
func New(seed string) *Generator {
	var key []byte
	var smear byte
	for i, unit := range utf16.Encode([]rune(seed)) {
		if i < 256 {
			key = append(key, 0)
		}
		smear ^= key[i%256] * 19
		key[i%256] = smear + byte(unit)
	}
	if key == nil {
		key = []byte{0}
	}
	g := new(Generator)
	for i := range g.state {
		g.state[i] = byte(i)
	}
	var j byte
	for i := range g.state {
		j += g.state[i] + key[i%len(key)]
		g.state[i], g.state[j] = g.state[j], g.state[i]
	}
	for range 256 {
		g.next()
	}
	return g
}

func (g *Generator) next() uint64 {
	g.i++
	g.j += g.state[g.i]
	g.state[g.i], g.state[g.j] = g.state[g.j], g.state[g.i]
	return uint64(g.state[g.state[g.i]+g.state[g.j]])
}

// Float64 returns the next number in [0, 1), with 53 significant bits however small it is.
func (g *Generator) Float64() float64 {
	var numerator uint64
	for range 6 {
		numerator = numerator<<8 | g.next()
	}
	denominator := float64(1 << 48)
	for numerator < 1<<52 {
		numerator, denominator = numerator<<8|g.next(), denominator*256
	}
	for numerator >= 1<<53 {
		numerator, denominator = numerator>>1, denominator/2
	}
	return float64(numerator) / denominator
}
