package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// report draws the conclusions once the round is over.
func (w *watcher) report() *Report {
	r := &Report{Core: w.rules.Shape(), Round: w.battle.Round(), Cycles: w.battle.Outcome().Cycles, Timeline: append([]Event{}, w.timeline...)}
	var survivors []string
	for i := range w.fighters {
		r.Warriors = append(r.Warriors, w.warrior(i))
		if r.Warriors[i].Alive {
			survivors = append(survivors, w.name(i))
		}
	}
	switch {
	case len(survivors) == 0:
		r.Result, r.Summary = NoneSurvived, "Nobody survives."
	case len(w.fighters) == 1:
		r.Result, r.Summary = Survived, fmt.Sprintf("%s survives all %d cycles.", survivors[0], r.Cycles)
	case len(survivors) == 1:
		r.Result, r.Summary = Win, fmt.Sprintf("%s wins in cycle %d.", survivors[0], r.Cycles)
	default:
		r.Result, r.Summary = Tie, fmt.Sprintf("%s tie after %d cycles.", strings.Join(survivors, " and "), r.Cycles)
	}
	if w.lastOut != nobody {
		r.KillingBlow = r.Warriors[w.lastOut].LastDeath
		r.Summary += " " + w.describeDeath(w.lastOut) + "."
		if damage := w.fighters[w.lastOut].damage; damage != nil && r.KillingBlow.Cause != EnemyCode {
			r.Summary += fmt.Sprintf(" Before its death, in cycle %d, %s.", damage.Cycle, damage.Text)
		}
	}
	for i := range r.Warriors {
		warrior := &r.Warriors[i]
		if captor := warrior.RunningProgram; captor != nobody && captor != i {
			r.Summary += fmt.Sprintf(" %s now runs the code of %s.", w.name(i), w.name(captor))
		}
		if len(survivors) > 1 || !warrior.Alive {
			warrior.Symptom = w.symptom(warrior, w.fighters[i].damage != nil)
		}
	}
	for i := max(w.stepped-len(w.steps), 0); i < w.stepped; i++ {
		step := w.steps[i%len(w.steps)]
		r.Steps = append(r.Steps, Step{int(step.cycle), int(step.warrior), w.cellOf(step)})
	}
	if w.film != nil {
		r.Image = w.film.develop()
	}
	return r
}

func (w *watcher) symptom(warrior *Warrior, damaged bool) Symptom {
	switch {
	case warrior.Alive:
		return Tied
	case warrior.LastDeath.Cause != EnemyCode && !damaged && warrior.ForeignSteps == 0:
		return Suicide
	case warrior.ForeignSteps > 100:
		return Converted
	case warrior.DiedAt < w.rules.MaxCycles/16:
		return Early
	}
	return Late
}

func (w *watcher) warrior(i int) Warrior {
	f, processes := &w.fighters[i], w.battle.Processes(i)
	result := Warrior{
		Name: w.warriors[i].Name, Position: w.battle.Placement().Positions[i], Alive: len(processes) > 0,
		PeakProcesses: f.peak, FinalProcesses: len(processes), Deaths: map[Cause]int{},
		ForeignSteps: f.foreignSteps, ForeignFirst: f.foreignFirst, Hotspots: w.spots(f.runs), RunningProgram: nobody,
	}
	for kind, cause := range causes {
		result.Deaths[cause] = f.deaths[kind]
	}
	if d := f.lastDeath; d.cycle > 0 {
		result.LastDeath = &Death{i, int(d.cycle), d.cause, w.cellOf(d.action), w.write(d.write), d.around}
		if !result.Alive {
			result.DiedAt = int(d.cycle)
		}
	}

	standing, programs := make([]int32, len(w.cells)), make([]int, 1+len(w.fighters))
	for _, address := range processes {
		standing[address]++
		programs[w.cells[address].origin.warrior]++
	}
	result.RunningNow = w.spots(standing)
	for program, count := range programs[1:] {
		// At half and half, the other's program is the news.
		if count > 0 && 2*count >= len(processes) && (result.RunningProgram == nobody || program != i) {
			result.RunningProgram = program
		}
	}

	for offset, original := range w.warriors[i].Code {
		address := w.rules.Shape().Add(result.Position, offset)
		final := w.battle.Cell(address)
		before := w.rules.Format(original)
		after := before
		if final == original {
			result.CodeIntact++
		} else {
			after = w.rules.Format(final)
		}
		result.Code = append(result.Code, CodeLine{*w.origin(origin{uint8(i + 1), uint16(offset)}), before, after, w.write(w.lastWrite(address))})
	}
	return result
}

// spots returns the three cells with the highest counts, the lowest address first among equals.
func (w *watcher) spots(counts []int32) []Spot {
	spots := make([]Spot, 0, 4)
	for address, count := range counts {
		if count > 0 && (len(spots) < 3 || int(count) > spots[2].Count) {
			spots = append(spots, Spot{Cell{Address: address}, int(count)})
			slices.SortStableFunc(spots, func(a, b Spot) int { return cmp.Compare(b.Count, a.Count) })
			spots = spots[:min(len(spots), 3)]
		}
	}
	for i := range spots {
		spots[i].Cell = w.cell(spots[i].Address)
	}
	return spots
}

func (w *watcher) cell(address int) Cell {
	return w.cellOf(action{in: w.battle.Cell(address), address: int32(address), origin: w.cells[address].origin})
}

func (w *watcher) cellOf(a action) Cell {
	return Cell{int(a.address), w.rules.Format(a.in), w.origin(a.origin)}
}

func (w *watcher) origin(o origin) *Origin {
	if o.warrior == 0 {
		return nil
	}
	warrior := w.warriors[o.warrior-1]
	result := &Origin{Warrior: int(o.warrior - 1), Offset: int(o.offset), Label: warrior.Label(int(o.offset))}
	if result.Offset < len(warrior.Source) {
		result.Line, result.Source = warrior.Source[o.offset].Line, strings.TrimSpace(warrior.Source[o.offset].Text)
	}
	return result
}

func (w *watcher) write(a action) *Write {
	if a.cycle == 0 {
		return nil
	}
	return &Write{int(a.warrior), int(a.cycle), w.cellOf(a)}
}

// name returns a warrior's name, numbered if another has the same.
func (w *watcher) name(i int) string {
	if w.warriors[i].Name == "" {
		return fmt.Sprint("Warrior ", i+1)
	}
	for j, other := range w.warriors {
		if j != i && other.Name == w.warriors[i].Name {
			return fmt.Sprintf("%s #%d", other.Name, i+1)
		}
	}
	return w.warriors[i].Name
}

// quote returns an instruction with the place in a source that it came from.
func (w *watcher) quote(a action) string {
	text := w.rules.Format(a.in)
	if o := w.origin(a.origin); o != nil && o.Line > 0 {
		return fmt.Sprintf("%s (%s, %s, line %d)", text, w.name(o.Warrior), o.Label, o.Line)
	}
	return text
}

func (w *watcher) describe(e Event) string {
	switch e.Kind {
	case Contact:
		return fmt.Sprintf("%s first writes to a cell of %s, at %s, with %s", w.name(e.Warrior), w.name(e.Other), w.rules.Shape().FormatAddress(e.Address), w.quote(w.now))
	case Damage:
		target := "code"
		if o := w.origin(w.cells[e.Address].origin); o != nil && o.Line > 0 {
			target = fmt.Sprintf("line %d (%s)", o.Line, o.Label)
		}
		return fmt.Sprintf("%s hits %s of %s, at %s, with %s", w.name(e.Warrior), target, w.name(e.Other), w.rules.Shape().FormatAddress(e.Address), w.quote(w.now))
	case Conversion:
		return fmt.Sprintf("%s first runs a cell that %s wrote, at %s: %s", w.name(e.Warrior), w.name(e.Other), w.rules.Shape().FormatAddress(e.Address), w.quote(w.now))
	}
	return w.describeDeath(e.Warrior)
}

func (w *watcher) describeDeath(warrior int) string {
	d := w.fighters[warrior].lastDeath
	how := "dies on " + w.quote(d.action)
	switch d.cause {
	case DividedByZero:
		how = "divides by zero in " + w.quote(d.action)
	case EmptyCore:
		how = "runs into empty core"
	}
	text := fmt.Sprintf("The last process of %s %s at %s", w.name(warrior), how, w.rules.Shape().FormatAddress(int(d.address)))
	if d.write.cycle > 0 {
		text += fmt.Sprintf(", which %s wrote in cycle %d with %s", w.name(int(d.write.warrior)), d.write.cycle, w.quote(d.write))
	}
	return text
}
