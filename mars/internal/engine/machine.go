package engine

import (
	"context"
	"slices"
	"unsafe"

	"github.com/redmars-go/redmars/redcode"
)

const (
	// sliceSteps is how long a kernel runs between visits to Go, where the
	// scheduler, the collector and a cancelled context get their turn: about 0.1 ms.
	sliceSteps = 1 << 15
	// chunkWords is how much memory is cleared or moved in one go, for the same reason.
	chunkWords = 1 << 17
	// largestSearched is the largest core that is cheap to search after every slice.
	largestSearched = 1 << 16
)

// A machine drives a kernel whose fields and queue entries have the type W.
type machine[W word] struct {
	state
	kernel  kernel
	rules   redcode.Rules
	players []Player
	seats   [redcode.MaxWarriors]seat
	living  int
	onTorus bool

	// memory is the handler table, the core and the queues in one block, so
	// that a kernel reaches all three from one register.
	memory []W
	words  []W // memory from the core on
	queues int // where the queues begin in words

	code      []cell[W] // every player's, one after another
	codeEnds  [redcode.MaxWarriors]int
	starts    [redcode.MaxWarriors]uintptr
	folds     [2][]W
	foldRules [3]int
	slice     int64 // steps between two visits to Go; even, as the duel kernels need
	witness   int   // the cell that last showed the round to be unsettled
	unchecked int64 // work since the context was last looked at
}

func (m *machine[W]) load(k kernel, rules redcode.Rules, players []Player) Engine {
	m.kernel, m.rules, m.players = k, rules, players
	m.size, m.pspaceSize, m.entry = uintptr(rules.CoreSize), uintptr(rules.PSpaceSize), unsafe.Sizeof(W(0))
	m.queues = int(unsafe.Sizeof(cell[W]{})/m.entry) * (rules.CoreSize + overrun)
	m.slice, m.witness = int64(min(max(4*rules.CoreSize, 128), sliceSteps)), 0
	m.reserve(m.queues + len(players))
	if k.limited {
		m.prepareFolds()
	}
	if m.onTorus = rules.IsTorus(); m.onTorus {
		m.torus.prepare(rules.Shape())
	}

	m.code = m.code[:0]
	for i := range players {
		for _, in := range players[i].Warrior.Code {
			m.code = append(m.code, m.encode(formOf(in), in.A, in.B))
		}
		m.codeEnds[i], m.starts[i] = len(m.code), uintptr(players[i].Warrior.Start)
		m.seats[i] = seat{pspace: unsafe.SliceData(players[i].PSpace), lastResult: &players[i].LastResult, player: i}
	}
	m.encode(0, 0, 0)
	for i := range overrun {
		m.cells()[rules.CoreSize+i] = m.encode(wrapForm, 0, 0)
	}
	return m
}

// encode returns a cell, and enters its handlers in the table. No instruction
// makes a new form, so a round needs only those that it starts with.
func (m *machine[W]) encode(form int, a, b int32) cell[W] {
	kind := int(m.kernel.kinds[form])
	if m.kernel.handlers[0] != nil {
		table := unsafe.Slice((*uintptr)(unsafe.Pointer(unsafe.SliceData(m.memory))), tableBytes/unsafe.Sizeof(uintptr(0)))
		table[2*kind], table[2*kind+1] = m.kernel.handlers[0][kind], m.kernel.handlers[1][kind]
		kind *= 2
	}
	return cell[W]{uint32(form<<16 | kind), W(a), W(b)}
}

func (m *machine[W]) cells() []cell[W] {
	return unsafe.Slice((*cell[W])(m.core), m.rules.CoreSize+overrun)
}

// reserve makes words at least n long, keeping its contents.
func (m *machine[W]) reserve(n int) {
	if n <= len(m.words) {
		return
	}
	table := int(tableBytes / m.entry)
	length := table + n + n/4
	memory := unsafe.Slice((*W)(unsafe.Pointer(&make([]uint64, length*int(m.entry)/8+1)[0])), length) // aligned for whole cells
	move(memory, m.memory)
	m.memory, m.words = memory, memory[table:]
	m.core = unsafe.Pointer(unsafe.SliceData(m.words))
}

func (m *machine[W]) prepareFolds() {
	size := m.rules.CoreSize
	if wanted := [3]int{size, m.rules.ReadLimit, m.rules.WriteLimit}; wanted != m.foldRules {
		m.foldRules = wanted
		for i, limit := range wanted[1:] {
			folds := slices.Grow(m.folds[i][:0], 3*size)
			for len(folds) < 3*size {
				for offset := range limit {
					if offset > limit/2 {
						offset += size - limit
					}
					folds = append(folds, W(offset))
				}
			}
			m.folds[i] = folds
		}
	}
	m.readFolds, m.writeFolds = unsafe.Pointer(&m.folds[0][0]), unsafe.Pointer(&m.folds[1][0])
}

func (m *machine[W]) Play(ctx context.Context, dealt []int, scorer Scorer) error {
	width := 1 + len(m.players)
	for round := 0; len(dealt) > 0; round, dealt = round+1, dealt[width:] {
		steps, err := m.playRound(ctx, dealt[:width])
		if err != nil {
			return err
		}
		scorer.Count(round, steps)
	}
	return nil
}

func (m *machine[W]) LikesBatches() bool { return false }

func (m *machine[W]) playRound(ctx context.Context, deal []int) (steps int64, err error) {
	m.setUp(deal[1:], deal[0])
	return m.run(ctx, m.rules.MaxCycles)
}

// run plays the last cycles of a round.
func (m *machine[W]) run(ctx context.Context, cycles int) (steps int64, err error) {
	m.unchecked += int64(m.rules.CoreSize/16 + len(m.code))
	left := int64(m.living) * int64(cycles)
	onTheClock := left // the steps that whole cycles would leave; each elimination costs left a little more
	for left > 0 {
		if m.unchecked >= sliceSteps {
			if m.unchecked = 0; ctx.Err() != nil {
				return steps, ctx.Err()
			}
		}
		slice := int(min(left, m.slice))
		m.makeRoom(slice)
		m.start, m.end = m.head, m.head+uintptr(slice)*m.entry
		eliminated := m.kernel.run(&m.state)
		played := int64((m.head - m.start) / unsafe.Sizeof(W(0)))
		m.seat = m.seatAt(m.head)
		steps, left, onTheClock, m.unchecked = steps+played, left-played, onTheClock-played, m.unchecked+played
		if eliminated {
			laterCycles := (onTheClock - 1) / int64(m.living)
			m.players[m.seat.player].DiedIn = m.rules.MaxCycles - int(laterCycles)
			steps++
			if m.living <= 2 {
				break
			}
			onTheClock -= 1 + laterCycles
			left -= 2 + (left-1)/int64(m.living)
			m.unseat()
		}
		if left > 0 && m.settled() {
			break
		}
	}
	return steps, nil
}

const decisiveOpcodes = 1<<redcode.DAT | 1<<redcode.DIV | 1<<redcode.MOD | 1<<redcode.STP

// settled reports whether no cell is left that could end a process or write
// to P-space. No instruction makes a new opcode, so whoever lives now survives.
// Small cores often come to this early, once the last empty cell is overwritten.
func (m *machine[W]) settled() bool {
	const formsPerOpcode = uint32(formCount / redcode.NumOpcodes)
	cells := m.cells()[:m.rules.CoreSize]
	if len(cells) > largestSearched {
		return false
	}
	for range cells {
		if uint32(decisiveOpcodes)>>(cells[m.witness].form()/formsPerOpcode%32)&1 == 1 {
			return false
		}
		if m.witness++; m.witness == len(cells) {
			m.witness = 0
		}
	}
	return true
}

func (m *machine[W]) setUp(positions []int, first int) {
	cells := m.cells()[:m.rules.CoreSize]
	m.empty(cells)
	m.seatPlayers(first)
	from := 0
	for i, position := range positions {
		code := m.code[from:m.codeEnds[i]]
		from = m.codeEnds[i]
		start := sum(uintptr(position), m.starts[i], m.size)
		if m.onTorus {
			start = m.torus.add(uintptr(position), m.starts[i])
			for offset, c := range code {
				cells[m.torus.add(uintptr(position), uintptr(offset))] = c
			}
		} else if m.kernel.absolute {
			for offset, c := range code {
				cells[position+offset] = c.moved(uintptr(position+offset), m.size)
			}
		} else {
			copy(cells[position:], code)
		}
		m.words[(m.seats[i].tail-m.stride)/unsafe.Sizeof(W(0))] = W(start)
	}
}

// seatPlayers gives every player a queue with room for one process.
func (m *machine[W]) seatPlayers(first int) {
	m.seatCount(len(m.players))
	m.head, m.seat = uintptr(m.queues)*m.entry, &m.seats[first]
	for i := range m.players {
		turn := i - first
		if turn < 0 {
			turn += m.living
		}
		m.seats[i].tail = m.head + uintptr(turn)*m.entry + m.stride
		m.seats[i].next = &m.seats[(i+1)%len(m.seats)]
		m.players[i].DiedIn = 0
	}
	m.seats[m.living-1].next = &m.seats[0]
}

func (m *machine[W]) empty(cells []cell[W]) {
	switch {
	case !m.kernel.absolute:
		for chunk := range slices.Chunk(cells, chunkWords/4) {
			clear(chunk)
		}
	case unsafe.Sizeof(cell[W]{}) == 8:
		// One store per cell, since this is much of a short round's cost.
		var one uint64
		*(*cell[uint16])(unsafe.Pointer(&one)) = cell[uint16]{a: 1, b: 1}
		whole := unsafe.Slice((*uint64)(m.core), len(cells))
		for i, step := 0, one; i < len(whole); i++ {
			whole[i] = uint64(i) * step
		}
	default:
		for i := range cells {
			cells[i] = cell[W]{a: W(i), b: W(i)}
		}
	}
}

func (m *machine[W]) seatCount(living int) {
	m.living, m.stride = living, uintptr(living)*m.entry
	m.full = uintptr(m.rules.MaxProcesses+1) * m.stride
}

// queueEnd returns the index in words after the last tail.
func (m *machine[W]) queueEnd() int {
	end := m.seat.tail
	for at := m.seat.next; at != m.seat; at = at.next {
		end = max(end, at.tail)
	}
	return int(end/unsafe.Sizeof(W(0))) + 1
}

// makeRoom sees to it that the queues can grow for a number of steps.
func (m *machine[W]) makeRoom(steps int) {
	// A warrior adds at most two entries a turn, and a queue has its limit.
	head, end := int(m.head/unsafe.Sizeof(W(0))), m.queueEnd()
	needed := min(end+2*steps, head+steps+m.rules.MaxProcesses*m.living) + 3*m.living
	if needed <= len(m.words) {
		return
	}
	// Moving the queues back is worth it once the room gained is a fair part of what is moved.
	if gain := head - m.queues; gain > (end-head)/4 {
		move(m.words[m.queues:], m.words[head:end])
		shift := uintptr(gain) * m.entry
		m.head -= shift
		for i := range m.players {
			m.seats[i].tail -= shift
		}
		needed -= gain
	}
	m.reserve(needed)
}

// unseat removes the warrior whose turn it is, and closes up the queues.
func (m *machine[W]) unseat() {
	head, end := int(m.head/m.entry), m.queueEnd()
	to := head
	for row := head; row < end; row += m.living {
		to += copy(m.words[to:], m.words[row+1:min(row+m.living, len(m.words))])
	}
	dead, oldStride := m.seat, m.stride
	m.seat = dead.next
	m.seatCount(m.living - 1)
	at := m.seat
	for turn := range uintptr(m.living) {
		at.tail = m.head + turn*m.entry + (at.tail-m.head)/oldStride*m.stride
		if at.next == dead {
			at.next = m.seat
		}
		at = at.next
	}
}

// move is copy, in chunks that leave the goroutine preemptible.
func move[W word](to, from []W) {
	for len(from) > 0 {
		n := copy(to, from[:min(len(from), chunkWords)])
		to, from = to[n:], from[n:]
	}
}

func (m *machine[W]) Cell(address int) redcode.Instruction {
	c := m.cells()[address]
	if m.kernel.absolute {
		c = c.moved(m.size-uintptr(address), m.size)
	}
	return c.instruction()
}

func (m *machine[W]) Queue(player int) []int {
	var queue []int
	if m.players[player].DiedIn > 0 {
		return queue
	}
	entry := m.head
	for at := m.seat; at.player != player; at = at.next {
		entry += m.entry
	}
	for ; entry < m.seats[player].tail; entry += m.stride {
		queue = append(queue, int(uint32(m.words[entry/m.entry])&addressMask)%m.rules.CoreSize)
	}
	return queue
}
