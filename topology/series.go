package topology

// A Series is a repeatable stream of random numbers that decides placements.
// A copy continues independently of the original. The zero value is the series of seed 0.
//
// [Seeded] suits every new use. The other constructors repeat the series of
// pMARS, to reproduce its results.
type Series struct {
	state int64    // the number drawn last
	key   *rc5Keys // nil for Park and Miller's generator
	count uint32   // numbers drawn under the key

	// pinned is set when the first duel must start at a position that the user named.
	pinned bool
	made   bool // by a constructor, since pMARS can start from state 0
}

const (
	parkMillerModulus    = 1<<31 - 1
	parkMillerMultiplier = 16807
)

// Seeded returns the series for a seed. Every seed is as good as any other,
// and neighbouring seeds give unrelated series.
func Seeded(seed uint64) Series {
	// The finaliser of SplitMix64. State 0 is left out because it never changes.
	z := seed + 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return Series{state: int64((z^z>>31)%(parkMillerModulus-1)) + 1, made: true}
}

// FixedPosition returns the series of "pmars -F position -d distance", which
// starts the second warrior of the first duel at that position, if it keeps the distance.
func FixedPosition(position, distance int) Series {
	return Series{state: int64(position-distance) & parkMillerModulus, pinned: true, made: true}
}

// FixedChecksum returns the series of "pmars -f" for warriors with that checksum.
func FixedChecksum(checksum int32) Series {
	s := Series{state: int64(checksum), made: true}
	s.draw()
	return s
}

// Keyed returns the series of "pmars -F key" for a key that is not a number,
// which someone who lacks the key cannot predict.
func Keyed(key string, distance int) Series {
	// pMARS places the first duel by the key read as if its bytes were digits.
	var number int32
	for i := range len(key) {
		number = number*10 + int32(key[i]) - '0'
	}
	s := FixedPosition(int(max(number, -number)), distance)
	s.key = newRC5Keys(key)
	if number == 0 {
		s.pinned = false
		s.draw()
	}
	return s
}

// draw advances the series and returns its new number, which is below 2^31.
func (s *Series) draw() int {
	if s.key != nil {
		s.state = int64(s.key.encrypt(s.count) & parkMillerModulus)
		s.count++
		return int(s.state)
	}
	if s.state = s.state * parkMillerMultiplier % parkMillerModulus; s.state < 0 {
		s.state += parkMillerModulus
	}
	return int(s.state)
}

// rc5Keys are the round keys of RC5-32/12/8 as pMARS runs it, in counter mode.
type rc5Keys [26]uint32

// twist stands where RC5 rotates. pMARS shifts both ways by the same count, so
// a standard RC5 would give other placements.
func twist(x, by uint32) uint32 { return x<<(by%32) | x>>(by%32) }

func newRC5Keys(text string) *rc5Keys {
	var secret [2]uint32
	for i := range len(text) {
		secret[i/4%2] ^= uint32(text[i]) << (i % 4 * 8)
	}
	var keys rc5Keys
	for i := range keys {
		keys[i] = 0xb7e15163 + uint32(i)*0x9e3779b9
	}
	var a, b uint32
	for step := range 3 * len(keys) {
		i, j := step%len(keys), step%len(secret)
		a = twist(keys[i]+a+b, 3)
		b = twist(secret[j]+a+b, a+b)
		keys[i], secret[j] = a, b
	}
	return &keys
}

func (k *rc5Keys) encrypt(counter uint32) uint32 {
	a, b := k[0], counter+k[1]
	for i := 2; i < len(k); i += 2 {
		a = twist(a^b, b) + k[i]
		b = twist(a^b, a) + k[i+1]
	}
	return b
}
