package report

import (
	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
)

const nobody = -1

// An origin is a warrior's instruction, in compact form. Its zero value is empty core.
type origin struct {
	warrior uint8 // plus 1
	offset  uint16
}

// An action is an instruction as a warrior executed it.
type action struct {
	in      redcode.Instruction
	cycle   int32 // 0 for none
	address int32
	origin  origin
	warrior int8
}

// A history is what is known of one cell. It is small, since every step looks at some.
type history struct {
	origin origin
	maker  int8 // who copied or loaded its instruction, else nobody
	owner  int8 // its last writer, else its loader, else nobody
	// adjusted is set if its last write changed only fields.
	adjusted bool
	// used is set once its maker has taken a bomb, a step or a pointer from it.
	used bool
}

// blame returns who answers for what a cell does to a warrior. An enemy's bomb
// stays the enemy's even if its victim changes a field or copies it before running it.
func (h *history) blame(victim int) int {
	if int(h.maker) != victim && h.maker != nobody {
		return int(h.maker)
	}
	if from := int(h.origin.warrior) - 1; from != victim && from != nobody {
		return from // the victim has copied it
	}
	return int(h.owner)
}

type death struct {
	action        // the instruction that killed
	write  action // the write that is to blame
	cause  Cause
	around []Cell
}

type fighter struct {
	runs         []int32 // by address
	peak         int
	deaths       [len(causes)]int
	lastDeath    death
	foreignSteps int
	foreignFirst int
	damage       *Event // the first time that an enemy changed its code
	// Bit i is set once it has written to, or run, a cell of warrior i's. Bit 63 stands for nobody.
	touched, captured uint64
}

var causes = [...]Cause{DividedByZero, OwnCode, EnemyCode, EmptyCore}

// A watcher gathers the facts of a round as it is played.
type watcher struct {
	battle   *mars.Battle
	rules    redcode.Rules
	warriors []*redcode.Warrior
	options  Options

	cells     []history
	copies    []action // for each cell, the last MOV.I to it
	adjusts   []action // and the last other write
	fighters  []fighter
	timeline  []Event
	lastOut   int
	undamaged uint64 // bit i is set until an enemy changes the code of warrior i

	now       action  // the instruction under way
	nowCell   history // of its cell, when it began
	ownAdjust action  // the last adjustment to that cell from before it began, once it adjusts itself
	lastRead  int

	steps   []action // a ring of the last Options.Steps
	stepped int
	film    *film
}

func newWatcher(battle *mars.Battle, options Options) *watcher {
	w := &watcher{battle: battle, rules: battle.Rules(), warriors: battle.Warriors(), options: options, lastOut: nobody}
	size := w.rules.CoreSize
	w.cells, w.copies, w.adjusts = make([]history, size), make([]action, size), make([]action, size)
	for i := range w.cells {
		w.cells[i] = history{maker: nobody, owner: nobody}
	}
	for i, position := range battle.Placement().Positions {
		w.fighters = append(w.fighters, fighter{runs: make([]int32, len(w.cells)), peak: 1, touched: 1<<i | 1<<63, captured: 1 << i})
		for offset := range w.warriors[i].Code {
			w.cells[w.rules.Shape().Add(position, offset)] = history{origin: origin{uint8(i + 1), uint16(offset)}, maker: int8(i), owner: int8(i)}
		}
	}
	w.undamaged = 1<<len(w.fighters) - 1
	w.steps = make([]action, options.Steps)
	if options.Image {
		w.film = newFilm(w.cells)
	}
	return w
}

func (w *watcher) observer() mars.Observer {
	return mars.Observer{
		Execute: w.executed,
		Read:    w.read,
		Write:   w.wrote,
		Spawn: func(e mars.Event) {
			f := &w.fighters[e.Warrior]
			f.peak = max(f.peak, w.battle.ProcessCount(e.Warrior))
		},
		Die: w.died,
	}
}

func (w *watcher) executed(e mars.Event) {
	f, cell, cycle := &w.fighters[e.Warrior], &w.cells[e.PC], w.battle.Cycle()
	// Part by part: building a whole struct and copying it would stall the processor at every step.
	w.now.in = w.battle.Cell(e.PC)
	w.now.cycle, w.now.address, w.now.origin, w.now.warrior = int32(cycle), int32(e.PC), cell.origin, int8(e.Warrior)
	w.nowCell = *cell
	f.runs[e.PC]++

	// A DAT is a death, not a conversion.
	if owner := cell.blame(e.Warrior); owner != e.Warrior && owner != nobody && w.now.in.Op != redcode.DAT {
		if f.foreignSteps++; f.captured>>owner&1 == 0 {
			f.captured |= 1 << owner
			if f.foreignFirst == 0 {
				f.foreignFirst = cycle
			}
			w.note(Conversion, e, owner)
		}
	}
	if len(w.steps) > 0 && (w.options.Until == 0 || cycle <= w.options.Until) {
		w.steps[w.stepped%len(w.steps)] = w.now
		w.stepped++
	}
	if w.film != nil {
		w.film.ran(cycle, e)
	}
}

func (w *watcher) read(e mars.Event) {
	const scans = 1<<redcode.CMP | 1<<redcode.SEQ | 1<<redcode.SNE | 1<<redcode.SLT | 1<<redcode.JMZ | 1<<redcode.JMN | 1<<redcode.DJN
	if w.lastRead = e.Address; w.undamaged>>e.Warrior&1 == 1 && uint32(scans)>>w.now.in.Op&1 == 0 && int(w.cells[e.Address].maker) == e.Warrior {
		w.cells[e.Address].used = true
	}
}

func (w *watcher) wrote(e mars.Event, change mars.Change) {
	f, cell := &w.fighters[e.Warrior], &w.cells[e.Address]
	if owner := cell.owner; f.touched>>(uint8(owner)%64)&1 == 0 {
		f.touched |= 1 << owner
		w.note(Contact, e, int(owner))
	}
	if victim := int(cell.maker); (w.undamaged&^(1<<e.Warrior))>>(uint8(victim)%64)&1 == 1 &&
		(cell.used || w.fighters[victim].runs[e.Address] > 0 || w.copies[e.Address].cycle == 0) { // it has used, run or loaded the cell
		w.undamaged &^= 1 << victim
		w.note(Damage, e, victim)
		w.fighters[victim].damage = new(w.timeline[len(w.timeline)-1])
	}
	cell.owner = int8(e.Warrior)
	if cell.adjusted = change != mars.Stored || w.now.in.Op != redcode.MOV || w.now.in.Modifier != redcode.ModI; !cell.adjusted {
		cell.used = cell.used && cell.maker == cell.owner
		cell.maker, cell.origin = cell.owner, w.cells[w.lastRead].origin // MOV reads its source last
		w.copies[e.Address] = w.now
		return
	}
	if e.Address == e.PC && !w.isNow(w.adjusts[e.PC]) {
		w.ownAdjust = w.adjusts[e.PC]
	}
	w.adjusts[e.Address] = w.now
}

func (w *watcher) isNow(a action) bool { return a.cycle == w.now.cycle && a.warrior == w.now.warrior }

func (w *watcher) lastWrite(address int) action {
	if w.cells[address].adjusted {
		return w.adjusts[address]
	}
	return w.copies[address]
}

func (w *watcher) died(e mars.Event, how mars.Cause) {
	kind, owner := 2, w.nowCell.blame(e.Warrior) // kind indexes causes
	switch {
	case how == mars.DividedByZero:
		kind = 0
	case owner == e.Warrior:
		kind = 1
	case owner == nobody:
		kind = 3
	}
	f := &w.fighters[e.Warrior]
	f.deaths[kind]++
	f.lastDeath.action, f.lastDeath.write, f.lastDeath.cause = w.now, w.copies[e.PC], causes[kind]
	if planted := owner != e.Warrior && (owner == int(w.nowCell.maker) || owner != int(w.nowCell.owner)); w.nowCell.adjusted && !planted {
		if f.lastDeath.write = w.adjusts[e.PC]; w.isNow(f.lastDeath.write) {
			f.lastDeath.write = w.ownAdjust
		}
	}
	if w.battle.ProcessCount(e.Warrior) > 0 {
		return
	}
	shape := w.rules.Shape()
	for offset := -3; offset <= 3; offset++ {
		f.lastDeath.around = append(f.lastDeath.around, w.cell(shape.Add(e.PC, shape.Wrap(offset))))
	}
	w.lastOut = e.Warrior
	w.note(Eliminated, e, owner)
}

func (w *watcher) note(kind EventKind, e mars.Event, other int) {
	event := Event{Cycle: w.battle.Cycle(), Kind: kind, Warrior: e.Warrior, Other: other, Address: e.Address}
	event.Text = w.describe(event)
	w.timeline = append(w.timeline, event)
}
