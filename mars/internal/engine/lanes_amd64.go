//go:build amd64 && !purego

package engine

import (
	"math"
	"slices"

	"github.com/redmars-go/redmars/redcode"
)

const (
	groupLanes = 16
	groupCount = 3 // fewer leave the processor waiting, and more outgrow its cache
	laneCount  = groupCount * groupLanes

	// Each word of a cell is a field, below the number of the cell's form in this duel.
	fieldBits = 10
	fieldMask = 1<<fieldBits - 1
	laneForms = 1 << (16 - fieldBits)
	laneLimit = 1 << fieldBits // of the core size, and of processes

	// sweepCycles is how far the heads move before the queues are moved back: about 0.06 ms.
	sweepCycles = 256
	// An odd number of cache lines keeps the lanes from competing for the same sets.
	queueLength = laneLimit + sweepCycles + 32
)

// laneState is what the kernel works on. Indexes in cells, and so the entries of queues, count from the first lane's core.
type laneState struct {
	groups            [groupCount]laneGroup
	operations, modes [laneForms]uint16
	bumps, parts      [16]uint32
	bases             vector // of the first group's cores, in both words
	cells             [laneCount * (laneLimit + 16)]uint32
	queues            [2][laneCount][queueLength]uint16 // by role: the first mover's, then the other's

	size, processes uint32
	groupStride     uint32 // in both words
	head            uint32 // of every queue
}

type vector = [groupLanes]uint32

type laneGroup struct {
	counts [2][groupLanes]struct{ now, before uint16 } // of each role's processes, around its last step
	cycles vector                                      // until Go wants to see a lane, below 2^16

	//lint:ignore U1000 these pass from one stage of the kernel to the next
	pc, flags, pointers, targets, bumpedA, bumpedB, result, pushed vector
}

// playLanes plays cycles until the heads reach sweepCycles, or a lane runs out of cycles or loses a warrior. It returns a bit for each that has.
//
//go:noescape
func playLanes(state *laneState) (ended uint64)

// A lane is Go's record of one round.
type lane struct {
	round   int // or -1 while it is idle
	first   int
	later   int // cycles beyond those that the kernel knows of
	witness int // as in a machine
}

// lanes plays many rounds of one duel side by side.
type lanes struct {
	*laneState
	lanes    [laneCount]lane
	machine  *machine[uint16]
	forms    []redcode.Instruction // without their fields
	decisive uint64                // a bit for each of those
	code     [2][]uint32
	stride   int
}

// idler keeps a lane busy while it has no round.
var idler = redcode.Instruction{Op: redcode.JMP}

// load takes the machine's duel, and reports false if that has too many forms.
func (l *lanes) load(m *machine[uint16]) bool {
	l.machine, l.forms = m, append(l.forms[:0], redcode.Instruction{}, idler)
	for i, player := range m.players {
		l.code[i] = l.code[i][:0]
		for _, in := range player.Warrior.Code {
			l.code[i] = append(l.code[i], l.encode(in))
		}
	}
	if len(l.forms) > laneForms {
		return false
	} else if l.laneState == nil {
		l.laneState = new(laneState)
	}
	l.size, l.processes, l.decisive = uint32(m.rules.CoreSize), uint32(m.rules.MaxProcesses), 0
	l.stride = ((m.rules.CoreSize+15)/16 | 1) * 16
	l.fillTables()
	for number, in := range l.forms {
		l.operations[number], l.modes[number] = operationFlags(in), modeFlags[in.AMode]|modeFlags[in.BMode]<<8
		l.decisive |= decisiveOpcodes >> in.Op & 1 << number
	}
	for i := range l.bases {
		l.bases[i] = uint32(i*l.stride) * 0x10001
	}
	l.groupStride = groupLanes * l.bases[1]
	return true
}

func (l *lanes) encode(in redcode.Instruction) uint32 {
	fields := uint32(in.A) | uint32(in.B)<<16
	in.A, in.B = 0, 0
	number := slices.Index(l.forms, in)
	if number < 0 {
		number, l.forms = len(l.forms), append(l.forms, in)
	}
	return fields | uint32(number)<<fieldBits*0x10001
}

func (l *lanes) core(i int) []uint32 { return l.cells[i*l.stride:][:l.size] }

func (l *lanes) count(i, role int) *uint16 {
	return &l.groups[i/groupLanes].counts[role][i%groupLanes].now
}
func (l *lanes) cycles(i int) *uint32 { return &l.groups[i/groupLanes].cycles[i%groupLanes] }

func (l *lanes) cyclesLeft(i int) int { return l.lanes[i].later + int(*l.cycles(i)) }

// spawn gives a role its one process.
func (l *lanes) spawn(i, role, address int) {
	l.queues[role][i][l.head], *l.count(i, role) = uint16(i*l.stride+address), 1
}

// start sets up a round from its first mover and positions.
func (l *lanes) start(i, round int, deal []int) {
	core, first := l.core(i), deal[0]
	clear(core)
	for player, position := range deal[1:3] {
		copy(core[position:], l.code[player])
		l.spawn(i, player^first, int(sum(uintptr(position), l.machine.starts[player], uintptr(l.size))))
	}
	l.lanes[i] = lane{round: round, first: first, later: l.machine.rules.MaxCycles}
	l.extend(i)
}

// extend lets a lane play until its next check.
func (l *lanes) extend(i int) {
	slice := min(l.lanes[i].later, int(l.machine.slice/2))
	*l.cycles(i), l.lanes[i].later = uint32(slice), l.lanes[i].later-slice
}

func (l *lanes) idle(i int) {
	l.core(i)[0], *l.cycles(i), l.lanes[i].round = l.encode(idler), math.MaxUint16, -1
	l.spawn(i, 0, 0)
	l.spawn(i, 1, 0)
}

// conclude looks at a lane that the kernel has stopped for. If its round is over, it tells the players, and returns the steps played.
func (l *lanes) conclude(i int) (steps int64, over bool) {
	m, at := l.machine, &l.lanes[i]
	cycle := m.rules.MaxCycles - l.cyclesLeft(i)
	m.players[0].DiedIn, m.players[1].DiedIn = 0, 0
	for role := range 2 {
		if *l.count(i, role) == 0 { // if both are out, the second has only played because the kernel goes by whole cycles
			m.players[role^at.first].DiedIn = cycle
			return int64(2*cycle - 1 + role), true
		}
	}
	return int64(2 * cycle), at.later == 0 || l.settled(i)
}

// settled is that of a machine, for a lane.
func (l *lanes) settled(i int) bool {
	core, witness := l.core(i), &l.lanes[i].witness
	for range core {
		if l.decisive>>(core[*witness]>>(16+fieldBits))&1 == 1 {
			return false
		} else if *witness++; *witness == len(core) {
			*witness = 0
		}
	}
	return true
}

// sweep moves the queues back to the start of their buffers.
func (l *lanes) sweep() {
	for role := range l.queues {
		for i := range l.queues[role] {
			copy(l.queues[role][i][:*l.count(i, role)], l.queues[role][i][l.head:])
		}
	}
	l.head = 0
}

// handOver sets the machine up with a lane's round as it stands.
func (l *lanes) handOver(i int) {
	m, first := l.machine, l.lanes[i].first
	m.reserve(m.queues + 2*int(l.processes))
	var blanks [laneForms]cell[uint16]
	for number, in := range l.forms {
		blanks[number] = m.encode(formOf(in), 0, 0)
	}
	cells := m.cells()
	for address, c := range l.core(i) {
		cells[address] = cell[uint16]{blanks[c>>(16+fieldBits)].tag, uint16(c & fieldMask), uint16(c >> 16 & fieldMask)}.moved(uintptr(address), m.size)
	}
	m.seatPlayers(first)
	for role := range 2 {
		queue := l.queues[role][i][l.head:][:*l.count(i, role)]
		for turn, entry := range queue {
			m.words[m.queues+2*turn+role] = entry - uint16(i*l.stride)
		}
		m.seats[role^first].tail += uintptr(len(queue)-1) * m.stride
	}
}
