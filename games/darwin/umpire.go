package darwin

import (
	"fmt"
	"math"
	"slices"
)

// An Organism is the one in control, for the length of its turn. Its methods
// are all that it can know and do.
//
// Probe, Kill and Claim are calls to the umpire, and report whether the
// organism still has control. Once it has not, the turn should return: nothing
// that it asks has any effect. A turn that returns earlier passes control to a
// rival. A request that is illegal, or a panic, exterminates the species.
type Organism struct {
	game            *state
	team            *team
	origin, species int
	children        []int // the origins claimed in this turn

	probed   int // the address of the latest probe, or -1
	found    Probe
	occupant int // the origin of what it found, until that is killed, or -1

	over    bool // control has gone
	ignored int  // requests since then
}

// A Probe is what the umpire says about a cell that is not protected.
type Probe struct {
	// Owner is the number of the species that is there, from 1, or 0 if the cell is vacant.
	Owner int
	// Bot and Top are the first cell, and one past the last, of the room that
	// is there or that a kill would leave. So another organism starts at Top,
	// unless that is the end of the arena.
	Bot, Top int
}

// Here returns the address of the organism's first cell.
func (o *Organism) Here() int { return o.origin }

// Species returns the number of its species: its place among the players, from 1.
func (o *Organism) Species() int { return o.species }

// Arena returns the number of cells in the arena. Addresses start at 0, and do not wrap.
func (o *Organism) Arena() int {
	if o.game == nil {
		return 0
	}
	return len(o.game.Cells)
}

// Left returns how many more calls the species can make. One more passes control to a rival.
func (o *Organism) Left() int {
	if !o.awake() {
		return 0
	}
	return o.game.Left
}

// Random returns a number from 0 to n-1, which the game's seed decides.
func (o *Organism) Random(n int) int {
	if !o.awake() {
		return 0
	} else if n < 1 {
		o.illegal("random(%d) has no number to choose from", n)
		return 0
	}
	return int(o.game.random(uint64(n)))
}

// Peek returns the contents of any cell, a rival's too.
func (o *Organism) Peek(address int) int {
	if !o.awake() || !o.inArena("peek", address) {
		return 0
	}
	return int(o.game.Cells[address])
}

// Poke writes a signed 32-bit number in a cell of the organism, or of a child that it claimed in this turn.
func (o *Organism) Poke(address, value int) {
	holds := func(origin int) bool { return address >= origin && address < origin+o.team.Size }
	switch {
	case !o.awake():
	case !holds(o.origin) && !slices.ContainsFunc(o.children, holds):
		o.illegal("poke(%d) is outside the organism, at %d to %d, and its new children", address, o.origin, o.origin+o.team.Size-1)
	case value < math.MinInt32 || value > math.MaxInt32:
		o.illegal("poke(%d, %d) does not fit a cell of 32 bits", address, value)
	default:
		o.game.Cells[address] = int32(value)
	}
}

// Probe asks what is at an address. If the cell is protected, control goes to
// its owner instead, even if that is kin or the organism itself.
func (o *Organism) Probe(address int) (found Probe, ok bool) {
	if !o.call() || !o.inArena("probe", address) {
		return Probe{}, false
	}
	o.team.Probes++
	o.probed, o.occupant = address, -1
	if origin := o.game.Origins.below(address + 1); origin >= 0 {
		owner := int(o.game.Owners[origin])
		if t := &o.game.Teams[owner]; address >= origin+t.Size {
			found.Bot = origin + t.Size
		} else if t.Guarded[address-origin] {
			o.note(EventTransfer, address, owner)
			if o.game.Control, o.over = origin, true; owner != o.species {
				o.game.giveControl(origin)
			}
			return Probe{}, false
		} else {
			found.Owner, found.Bot, o.occupant = owner, o.game.endBelow(origin), origin
		}
	}
	found.Top = o.game.nextOrigin(address + 1)
	o.found = found
	o.note(EventProbe, address, found.Owner)
	return found, true
}

// Kill destroys the organism, kin included, that the latest probe of this turn
// found at this very address. Its cells keep their contents.
func (o *Organism) Kill(address int) (ok bool) {
	switch {
	case !o.call():
	case o.probed < 0:
		o.illegal("kill(%d) follows no probe in this turn", address)
	case address != o.probed:
		o.illegal("kill(%d) is not at the latest probe, %d", address, o.probed)
	case o.occupant < 0:
		o.illegal("kill(%d) has no victim: the cell was vacant, or is so now", address)
	case o.occupant == o.origin:
		o.illegal("kill(%d) is aimed at the organism itself", address)
	default:
		o.team.Kills++
		o.game.Teams[o.found.Owner].Deaths++
		o.note(EventKill, o.occupant, o.found.Owner)
		o.game.remove(o.occupant)
		if i := slices.Index(o.children, o.occupant); i >= 0 {
			o.children = slices.Delete(o.children, i, i+1)
		}
		o.occupant, o.over = -1, o.game.Alive == 1
	}
	return !o.over
}

// Claim makes a child whose cells start at origin, as a copy of the parent's.
// They must be vacant, and between Bot and Top of the latest probe of this turn.
func (o *Organism) Claim(origin int) (ok bool) {
	if !o.call() {
		return false
	}
	switch size := o.team.Size; {
	case size < BreedingSize:
		o.illegal("claim(%d) needs an organism of %d cells, and this one has %d", origin, BreedingSize, size)
	case o.probed < 0:
		o.illegal("claim(%d) follows no probe in this turn", origin)
	case origin < o.found.Bot || origin > o.found.Top-size:
		o.illegal("claim(%d) does not fit %d cells between bot %d and top %d", origin, size, o.found.Bot, o.found.Top)
	case o.game.endBelow(origin+size) > origin:
		o.illegal("claim(%d) overlaps the living organism at %d", origin, o.game.Origins.below(origin+size))
	default:
		o.team.Births++
		o.game.add(o.species, origin)
		copy(o.game.Cells[origin:origin+size], o.game.Cells[o.origin:])
		o.children = append(o.children, origin)
		o.note(EventBirth, origin, o.species)
	}
	return !o.over
}

// begin makes o the organism in control.
func (o *Organism) begin(game *state) {
	o.game = game
	o.game.Turns++
	o.origin, o.species = o.game.Control, int(o.game.Owners[o.game.Control])
	o.team = &o.game.Teams[o.species]
	o.team.Turns++
	o.children, o.probed, o.over, o.ignored = o.children[:0], -1, false, 0
}

// maxIgnored is how many requests a turn can make without control, before a panic ends it.
const maxIgnored = 100

func (o *Organism) awake() bool {
	if o.over {
		if o.ignored++; o.ignored > maxIgnored {
			panic("darwin: the organism has lost control")
		}
	}
	return !o.over && o.game != nil
}

// call accounts for a call to the umpire, if the organism can make one.
func (o *Organism) call() bool {
	if !o.awake() {
		return false
	} else if o.game.Left == 0 {
		o.pass()
		return false
	}
	o.game.Left--
	o.game.Calls++
	return true
}

func (o *Organism) pass() {
	o.over = true
	o.game.wakeRival(o.species)
	o.note(EventPass, o.game.Control, int(o.game.Owners[o.game.Control]))
}

func (o *Organism) inArena(request string, address int) bool {
	if uint(address) >= uint(len(o.game.Cells)) {
		o.outside(request, address)
	}
	return !o.over
}

func (o *Organism) outside(request string, address int) {
	o.illegal("%s(%d) is outside the arena, 0 to %d", request, address, len(o.game.Cells)-1)
}

// illegal exterminates the species.
func (o *Organism) illegal(format string, args ...any) {
	o.over, o.team.Exterminated = true, fmt.Sprintf(format, args...)
	o.note(EventExtermination, o.origin, o.species)
	for o.team.Population > 0 {
		o.game.remove(o.team.Origins.atOrAbove(0))
	}
	o.game.wakeSmallest()
}

func (o *Organism) note(kind EventKind, address, owner int) {
	if len(o.game.Events) > 0 {
		o.game.record(Event{Kind: kind, Species: o.species, Organism: o.origin, Address: address, Owner: owner})
	}
}
