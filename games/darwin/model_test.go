package darwin

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// A model is the rules, written the slow and obvious way: each cell points at its occupant.
type model struct {
	species   []*Species // from 1
	protected [][]int
	occupants []*Place
	cells     []int32

	control  *Place // nil if it is any organism of rival
	rival    int
	left     int
	calls    int
	probed   int
	found    Probe
	children []*Place
	over     bool
}

func (m *model) size(p *Place) int { return m.species[p.Species].Size }

func (m *model) fill(p, with *Place) {
	for i := p.Origin; i < p.Origin+m.size(p); i++ {
		m.occupants[i] = with
	}
}

func (m *model) places() (places []Place) {
	for address, p := range m.occupants {
		if p != nil && p.Origin == address {
			places = append(places, *p)
		}
	}
	return places
}

func (m *model) alive() (species []int) {
	for _, p := range m.places() {
		species = append(species, p.Species)
	}
	slices.Sort(species)
	return slices.Compact(species)
}

func (m *model) wakeSmallest() {
	m.control = nil
	for _, p := range m.occupants {
		if c := m.control; p != nil && (c == nil || m.size(p) < m.size(c) || m.size(p) == m.size(c) && p.Species < c.Species) {
			m.control = p
		}
	}
	m.left = m.size(m.control)
}

func (m *model) exterminate() {
	for i, p := range m.occupants {
		if p != nil && p.Species == m.control.Species {
			m.occupants[i] = nil
		}
	}
	m.over = true
	m.wakeSmallest()
}

func (m *model) pass() {
	alive := m.alive()
	m.rival = alive[(slices.Index(alive, m.control.Species)+1)%len(alive)]
	m.control, m.left, m.over = nil, m.species[m.rival].Size, true
}

// call reports whether a call goes ahead.
func (m *model) call() bool {
	if !m.over && m.left == 0 {
		m.pass()
	}
	if !m.over {
		m.left, m.calls = m.left-1, m.calls+1
	}
	return !m.over
}

func (m *model) probe(address int) Probe {
	if !m.call() {
		return Probe{}
	} else if address < 0 || address >= len(m.cells) {
		m.exterminate()
		return Probe{}
	}
	there, found := m.occupants[address], Probe{Bot: address, Top: address}
	if there != nil && slices.Contains(m.protected[there.Species], address-there.Origin) {
		if there.Species != m.control.Species {
			m.left = m.size(there)
		}
		m.control, m.over = there, true
		return Probe{}
	} else if there != nil {
		found.Owner = there.Species
	}
	free := func(i int) bool {
		return i >= 0 && i < len(m.cells) && (m.occupants[i] == nil || m.occupants[i] == there)
	}
	for free(found.Bot - 1) {
		found.Bot--
	}
	for free(found.Top) {
		found.Top++
	}
	m.probed, m.found = address, found
	return found
}

func (m *model) canKill(address int) bool {
	return m.probed >= 0 && address == m.probed && m.found.Owner != 0 && m.occupants[address] != m.control
}

func (m *model) kill(address int) {
	if !m.call() {
		return
	} else if !m.canKill(address) {
		m.exterminate()
		return
	}
	m.fill(m.occupants[address], nil)
	m.found.Owner, m.over = 0, len(m.alive()) == 1
}

func (m *model) canClaim(origin int) bool {
	size := m.size(m.control)
	return size >= 30 && m.probed >= 0 && m.found.Bot <= origin && origin+size <= m.found.Top &&
		!slices.ContainsFunc(m.occupants[origin:origin+size], func(p *Place) bool { return p != nil })
}

func (m *model) claim(origin int) {
	if !m.call() {
		return
	} else if !m.canClaim(origin) {
		m.exterminate()
		return
	}
	child := &Place{origin, m.control.Species}
	m.fill(child, child)
	m.children = append(m.children, child)
	for i := range m.size(child) {
		m.cells[origin+i] = m.cells[m.control.Origin+i]
	}
}

func (m *model) canPoke(address int) bool {
	return address >= 0 && address < len(m.cells) && (m.occupants[address] == m.control || slices.Contains(m.children, m.occupants[address]))
}

func (m *model) poke(address, value int) {
	if m.canPoke(address) {
		m.cells[address] = int32(value)
	} else {
		m.exterminate()
	}
}

// turn makes random requests of both the umpire and the model. Most are legal, and the rest nearly so.
func (m *model) turn(o *Organism, random *rand.Rand, recklessness float64) (complaint string) {
	if m.control == nil && o.Species() == m.rival {
		m.control = m.occupants[o.Here()]
	}
	if m.control == nil || *m.control != (Place{o.Here(), o.Species()}) {
		return "the wrong organism has control"
	}
	m.probed, m.children, m.over = -1, nil, false
	for size := m.size(m.control); !m.over; {
		if o.Left() != m.left {
			return "the wrong number of calls is left"
		}
		reckless, ok := random.Float64() < recklessness, true
		near := func(addresses ...int) int { return addresses[random.IntN(len(addresses))] + random.IntN(3) - 1 }
		switch choice := random.IntN(100); {
		case choice == 0:
			m.pass()
		case choice < 25:
			address := near(random.IntN(len(m.cells)), random.IntN(len(m.cells)), m.found.Bot, m.found.Top, 0, len(m.cells)-1)
			if reckless || address >= 0 && address < len(m.cells) {
				var found Probe
				if found, ok = o.Probe(address); found != m.probe(address) {
					return "a probe differs"
				}
			}
		case choice < 45:
			if address := near(m.probed); reckless || m.canKill(address) {
				ok = o.Kill(address)
				m.kill(address)
			}
		case choice < 75:
			if origin := near(m.found.Bot, m.found.Top-size, m.probed); reckless || m.canClaim(origin) {
				ok = o.Claim(origin)
				m.claim(origin)
			}
		default:
			if address := near(o.Here(), o.Here()+size, m.found.Bot, m.found.Top); reckless || m.canPoke(address) {
				o.Poke(address, choice)
				m.poke(address, choice)
				ok = !m.over
			}
			if address := random.IntN(len(m.cells)); !m.over && o.Peek(address) != int(m.cells[address]) {
				return "a peek differs"
			}
		}
		if m.control != nil && ok == m.over {
			return "a call reports control wrongly"
		}
	}
	return ""
}

func TestTheUmpireAgreesWithANaiveModel(t *testing.T) {
	var total Score
	exterminations := 0
	rapid.Check(t, func(t *rapid.T) {
		match := Match{Seed: rapid.Uint64().Draw(t, "seed"), Rules: Rules{
			Arena: rapid.IntRange(400, 900).Draw(t, "arena"), Protected: rapid.SampledFrom([]int{0, 1, 20}).Draw(t, "protected"), Time: 1500}}
		random, recklessness := rand.New(rand.NewPCG(match.Seed, 0)), rapid.SampledFrom([]float64{0, 0.0005, 0.005}).Draw(t, "recklessness")
		m := &model{species: []*Species{nil}, protected: [][]int{nil}, occupants: make([]*Place, match.Rules.Arena), cells: make([]int32, match.Rules.Arena)}
		var complaint string
		for range rapid.IntRange(2, 4).Draw(t, "species") {
			size := rapid.SampledFrom([]int{15, 29, 30, 31, 44, 50}).Draw(t, "size")
			wanted, allowed := random.Perm(size)[:random.IntN(size+1)], match.Rules.Protected
			if allowed == 0 {
				allowed = min(20, size/2)
			}
			m.protected = append(m.protected, wanted[:min(allowed, len(wanted))])
			m.species = append(m.species, &Species{Name: "Random", Size: size, Protected: wanted, Turn: func(o *Organism) {
				complaint = "the turn panicked"
				complaint = m.turn(o, random, recklessness)
			}})
		}
		game, err := match.Start(m.species[1:]...)
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range game.Snapshot().Organisms {
			m.fill(&p, &p)
		}
		for m.wakeSmallest(); !game.Over(); {
			if err := game.Advance(t.Context(), Span{Turns: 1}); err != nil || complaint != "" {
				t.Fatal(err, complaint)
			}
			got := game.Snapshot()
			if !slices.Equal(got.Organisms, m.places()) || !slices.Equal(game.Cells(), m.cells) || got.Calls != m.calls {
				t.Fatal("the arenas differ", got.Calls, m.calls, cmp.Diff(m.places(), got.Organisms))
			} else if got.Over != (len(m.alive()) == 1 || got.Turns+m.calls >= 1500) {
				t.Fatal("the end differs")
			}
		}
		for _, s := range game.Status().Species {
			if s.Exterminated != "" {
				exterminations++
			} else if s.Population != s.Initial+s.Births-s.Deaths {
				t.Fatalf("the counts do not add up: %+v", s)
			}
			total.Kills, total.Births = total.Kills+s.Kills, total.Births+s.Births
		}
	})
	if total.Kills < 200 || total.Births < 200 || exterminations < 10 {
		t.Errorf("the games were too dull to tell: %d kills, %d births, %d exterminations", total.Kills, total.Births, exterminations)
	}
}
