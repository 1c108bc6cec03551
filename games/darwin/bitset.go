package darwin

import "math/bits"

// A bitset is a set of addresses.
type bitset []uint64

func newBitset(size int) bitset { return make(bitset, size/64+1) }

func (b bitset) add(i int)    { b[i>>6] |= 1 << (i & 63) }
func (b bitset) remove(i int) { b[i>>6] &^= 1 << (i & 63) }

// atOrAbove returns the least member from i up, or -1. i may be the set's size.
func (b bitset) atOrAbove(i int) int {
	w := i >> 6
	word := b[w] & (^uint64(0) << (i & 63))
	for word == 0 {
		if w++; w == len(b) {
			return -1
		}
		word = b[w]
	}
	return w<<6 + bits.TrailingZeros64(word)
}

// below returns the greatest member under i, or -1. i may be the set's size.
func (b bitset) below(i int) int {
	w := i >> 6
	word := b[w] & (1<<(i&63) - 1)
	for word == 0 {
		if w--; w < 0 {
			return -1
		}
		word = b[w]
	}
	return w<<6 + bits.Len64(word) - 1
}
