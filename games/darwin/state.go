package darwin

import (
	"math/bits"
	"slices"
)

// A state is all that changes in a game. Organisms keep nothing elsewhere, so
// between turns a game can move to another process, with encoding/gob.
type state struct {
	Cells   []int32
	Owners  []uint8 // the species of the organism that starts at each address
	Origins bitset  // of all organisms
	Teams   []team  // by species, from 1
	Alive   int     // species

	Control      int // the origin of the organism whose turn it is
	Left         int // calls, before its species must pass
	Turns, Calls int
	Generator    uint64

	Samples    []Sample
	SampleGap  int
	NextSample int
	Events     []Event // a ring
	EventCount int
	Printed    int // bytes
}

// A team is a species in one game.
type team struct {
	Score
	Guarded []bool // by offset
	Origins bitset
	Spent   spending // by a script
}

func (s *state) time() int { return s.Turns + s.Calls }

// random returns a number below n, by SplitMix64, whose state is one word.
func (s *state) random(n uint64) uint64 {
	s.Generator += 0x9e3779b97f4a7c15
	z := s.Generator
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	scaled, _ := bits.Mul64(z^z>>31, n)
	return scaled
}

func (s *state) add(species, origin int) {
	t := &s.Teams[species]
	s.Owners[origin] = uint8(species)
	s.Origins.add(origin)
	t.Origins.add(origin)
	t.Population++
}

func (s *state) remove(origin int) {
	t := &s.Teams[s.Owners[origin]]
	s.Owners[origin] = 0
	s.Origins.remove(origin)
	t.Origins.remove(origin)
	if t.Population--; t.Population == 0 {
		t.Extinct = s.time()
		s.Alive--
	}
}

// endBelow returns one past the last cell of the nearest organism that starts below an address, or 0.
func (s *state) endBelow(address int) int {
	if origin := s.Origins.below(address); origin >= 0 {
		return origin + s.Teams[s.Owners[origin]].Size
	}
	return 0
}

// nextOrigin returns where the first organism from an address up starts, or the arena's end.
func (s *state) nextOrigin(address int) int {
	if origin := s.Origins.atOrAbove(address); origin >= 0 {
		return origin
	}
	return len(s.Cells)
}

// populate places the starting organisms in a random order, with the vacant cells shared out at random between them.
func (s *state) populate(rules Rules) {
	var order, gaps []int
	vacant := rules.Arena
	for species := 1; species < len(s.Teams); species++ {
		t := &s.Teams[species]
		t.Initial = rules.startingCopies(t.Size, len(s.Teams)-1)
		order, vacant = append(order, slices.Repeat([]int{species}, t.Initial)...), vacant-t.Initial*t.Size
	}
	for i := range order {
		j := s.random(uint64(i + 1))
		order[i], order[j] = order[j], order[i]
		gaps = append(gaps, int(s.random(uint64(vacant+1))))
	}
	slices.Sort(gaps)
	filled := 0
	for i, species := range order {
		s.add(species, gaps[i]+filled)
		filled += s.Teams[species].Size
	}
}

// giveControl wakes the organism at an origin, whose species starts a new stretch of calls.
func (s *state) giveControl(origin int) {
	s.Control, s.Left = origin, s.Teams[s.Owners[origin]].Size
}

// wakeSmallest gives control to the lowest organism of the smallest species, the earliest of equals.
func (s *state) wakeSmallest() {
	var smallest *team
	for i := range s.Teams {
		if t := &s.Teams[i]; t.Population > 0 && (smallest == nil || t.Size < smallest.Size) {
			smallest = t
		}
	}
	s.giveControl(smallest.Origins.atOrAbove(0))
}

// wakeRival gives control to the next living species: to its first organism from a random address up, round the arena.
func (s *state) wakeRival(species int) {
	for {
		if species = species%(len(s.Teams)-1) + 1; s.Teams[species].Population > 0 {
			break
		}
	}
	origins := s.Teams[species].Origins
	origin := origins.atOrAbove(int(s.random(uint64(len(s.Cells)))))
	if origin < 0 {
		origin = origins.atOrAbove(0)
	}
	s.giveControl(origin)
}

// record remembers an event, in place of the oldest. Events must not be empty.
func (s *state) record(event Event) {
	event.Time = s.time()
	s.Events[s.EventCount%len(s.Events)] = event
	s.EventCount++
}

// maxSamples bounds a game's history, which is thinned by half whenever it gets that long.
const maxSamples = 512

func (s *state) sample() {
	if len(s.Samples) == maxSamples {
		for i := range maxSamples / 2 {
			s.Samples[i] = s.Samples[2*i]
		}
		s.Samples = s.Samples[:maxSamples/2]
		s.SampleGap = max(s.SampleGap, s.time()/(maxSamples/2))
	}
	s.Samples = append(s.Samples, s.census())
	s.NextSample = s.time() + s.SampleGap
}

func (s *state) census() Sample {
	sample := Sample{s.time(), make([]int, max(len(s.Teams)-1, 0))}
	for i := range sample.Populations {
		sample.Populations[i] = s.Teams[i+1].Population
	}
	return sample
}
