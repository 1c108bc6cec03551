package topology

import (
	"errors"
	"fmt"
	"slices"
)

// A Layout says how the warriors of a match are placed.
type Layout struct {
	Shape    Shape
	Warriors int
	// Distance is the least distance between the first cells of two warriors.
	Distance int
	// Permute deals out every position of a duel in both orders of play,
	// shuffled, before any comes again.
	Permute bool
}

// Validate reports why the warriors cannot be placed this way, if that is so.
func (l Layout) Validate() error {
	if err := l.Shape.Validate(); err != nil {
		return err
	}
	switch {
	case l.Warriors < 1 || l.Distance < 1:
		return errors.New("placement needs at least one warrior and a distance of at least 1")
	case l.Permute && l.Warriors != 2:
		return fmt.Errorf("all placements can be played only in a duel, not with %d warriors", l.Warriors)
	case l.Shape.IsRing() && l.Distance > l.Shape.X/l.Warriors:
		return fmt.Errorf("a core of %d cells cannot hold %d warriors %d apart: enlarge the core or lower the distance",
			l.Shape.X, l.Warriors, l.Distance)
	case !l.Shape.IsRing() && l.Warriors > l.Shape.Y*l.Shape.Z:
		return fmt.Errorf("a %s core has too few rows for %d warriors, who need one each: enlarge its second or third axis",
			l.Shape, l.Warriors)
	}
	return nil
}

// Permutations returns how many different starts a duel has: every position
// of the second warrior, in both orders of play.
func (l Layout) Permutations() int {
	if l.Shape.IsRing() {
		return 2 * l.ringPositions()
	}
	return 2 * len(l.torusPositions())
}

func (l Layout) ringPositions() int { return l.Shape.X - 2*l.Distance + 1 }

func (l Layout) torusPositions() []int32 {
	var positions []int32
	for position := range l.Shape.Size() {
		if l.apartOnTorus(0, position) {
			positions = append(positions, int32(position))
		}
	}
	return positions
}

// apartOnTorus reports whether two warriors may start at a and b. The distance
// is capped because no axis of a torus is as long as a ring.
func (l Layout) apartOnTorus(a, b int) bool {
	offset := l.Shape.Point(l.Shape.Sub(a, b))
	distance := min(l.Distance, max(l.Shape.X, l.Shape.Y, l.Shape.Z)/4)
	return (offset.Y != 0 || offset.Z != 0) && l.Shape.Distance(a, b) >= distance
}

// A Placer deals the starting positions of one round after another.
// Its zero value is ready for [Placer.Reset].
type Placer struct {
	layout Layout
	series Series
	first  int
	deck   []int32 // under Permute: position*2 + first mover, for the starts not yet dealt
}

// Reset starts again from round one, reusing the placer's memory.
func (p *Placer) Reset(layout Layout, series Series) error {
	if err := layout.Validate(); err != nil {
		return err
	}
	if layout.Permute && !layout.Shape.IsRing() && layout.Permutations() == 0 {
		return layout.crowded()
	}
	if !series.made {
		series = Seeded(0)
	} else if layout.Permute && series.pinned {
		series.state = 2 * series.state & parkMillerModulus // the deck has two cards per position
	}
	*p = Placer{layout: layout, series: series, deck: p.deck[:0]}
	return nil
}

// Next fills positions, one per warrior, for the next round, and returns the
// warrior that moves first. Warrior 0 always starts at 0. It fails only on a
// plane or in a volume that is too crowded.
func (p *Placer) Next(positions []int) (first int, err error) {
	if len(positions) != p.layout.Warriors || len(positions) == 0 {
		return 0, errors.New("the placer was not reset for this number of warriors")
	}
	positions[0] = 0
	first = p.first
	if p.first++; p.first == p.layout.Warriors {
		p.first = 0
	}
	switch {
	case p.layout.Permute:
		positions[1], first = p.deal()
	case !p.layout.Shape.IsRing():
		err = p.scatterOnTorus(positions)
	case p.layout.Warriors == 2:
		positions[1] = p.layout.Distance + int(uint32(p.series.state)%uint32(p.layout.ringPositions()))
		p.series.draw()
	case !p.scatter(positions):
		p.spread(positions)
	}
	return first, err
}

func (p *Placer) deal() (position, first int) {
	if len(p.deck) == 0 {
		p.fillDeck()
	}
	last := len(p.deck) - 1
	pick := uint32(p.series.state) % uint32(len(p.deck))
	card := int(p.deck[pick])
	p.deck[pick], p.deck = p.deck[last], p.deck[:last]
	p.series.draw()
	return card / 2, card % 2
}

func (p *Placer) fillDeck() {
	if !p.layout.Shape.IsRing() {
		for _, position := range p.layout.torusPositions() {
			p.deck = append(p.deck, 2*position, 2*position+1)
		}
		return
	}
	cards := p.layout.Permutations()
	p.deck = slices.Grow(p.deck, cards)[:cards]
	for i := range p.deck {
		p.deck[i] = int32(2*p.layout.Distance + i)
	}
}

// scatter draws positions on a ring until they keep their distance, and
// reports whether it succeeded within the patience of pMARS.
func (p *Placer) scatter(positions []int) bool {
	const redrawsPerAttempt = 20
	redraws, restarts := redrawsPerAttempt, 4
	distance := p.layout.Distance
	for w := 1; w < len(positions); {
		position := distance + p.series.draw()%p.layout.ringPositions()
		positions[w] = position
		clash := slices.IndexFunc(positions[:w], func(other int) bool {
			return max(position-other, other-position) < distance
		})
		switch {
		case clash < 0:
			w++
		case restarts == 0:
			return false
		case redraws > 0:
			redraws--
		default:
			w, redraws = clash, redrawsPerAttempt
			restarts--
		}
	}
	return true
}

// spread places warriors in a crowded ring: it shares out the cells that the
// distances leave over, then shuffles who gets which place.
func (p *Placer) spread(positions []int) {
	others := positions[1:]
	slack := p.layout.Shape.X - p.layout.Distance*len(positions)
	for i := range others {
		others[i] = p.series.draw() % (slack + 1)
	}
	slices.Sort(others)
	for i := range others {
		others[i] += (i + 1) * p.layout.Distance
	}
	for i := range others {
		j := i + p.series.draw()%(len(others)-i)
		others[i], others[j] = others[j], others[i]
	}
}

func (p *Placer) scatterOnTorus(positions []int) error {
	const triesPerWarrior = 1000
	for w, tries := 1, 0; w < len(positions); tries++ {
		if tries == triesPerWarrior {
			return p.layout.crowded()
		}
		position := p.series.draw() % p.layout.Shape.Size()
		if !slices.ContainsFunc(positions[:w], func(other int) bool { return !p.layout.apartOnTorus(position, other) }) {
			positions[w] = position
			w, tries = w+1, -1
		}
	}
	return nil
}

func (l Layout) crowded() error {
	return fmt.Errorf("found no room for %d warriors in a %s core: enlarge the core or lower the distance", l.Warriors, l.Shape)
}
