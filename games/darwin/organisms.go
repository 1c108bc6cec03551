package darwin

// The built-in organisms are our own programs, after McIlroy's account of the
// originals. Those in the folder organisms make the same moves.

func offsets(first, step, count int) []int {
	list := make([]int, count)
	for i := range list {
		list[i] = first + i*step
	}
	return list
}

func breeder() *Species {
	return &Species{Name: "Breeder", Size: BreedingSize, Protected: offsets(0, 1, 20), Turn: breed}
}

func breed(o *Organism) {
	for {
		target := o.Random(o.Arena())
		found, ok := o.Probe(target)
		if !ok {
			return
		} else if found.Owner == o.Species() {
			continue
		}
		if found.Owner != 0 && !o.Kill(target) || found.Top-found.Bot >= BreedingSize && !o.Claim(found.Bot) {
			return
		}
	}
}

func hunter() *Species {
	return &Species{Name: "Hunter", Size: MinSize, Protected: offsets(0, 1, MinSize), Turn: hunt}
}

func hunt(o *Organism) {
	for {
		target := o.Random(o.Arena())
		found, ok := o.Probe(target)
		if !ok || found.Owner != 0 && found.Owner != o.Species() && !o.Kill(target) {
			return
		}
	}
}

const adaptiveSize = 44

// The cells in which the adaptive organism keeps what it knows.
const (
	badgeCell  = iota // marks it for its kin, who can probe this cell safely
	offsetCell        // where it probes a stranger
	riskCell          // 1 during that probe, so still 1 if the probe lost control
)

func adaptive() *Species {
	return &Species{Name: "Adaptive", Size: adaptiveSize, Protected: offsets(1, 2, 20), Turn: adapt}
}

func adapt(o *Organism) {
	here, badge := o.Here(), 1961+o.Species()
	o.Poke(here+badgeCell, badge)
	if o.Peek(here+riskCell) == 1 {
		o.Poke(here+offsetCell, o.Random(adaptiveSize))
		o.Poke(here+riskCell, 0)
	}
	// The top of each probe is the first cell of the next organism along.
	for next := here; o.Left() >= 3; {
		target, stranger := next, o.Peek(next+badgeCell) != badge
		if stranger {
			target = min(next+o.Peek(here+offsetCell), o.Arena()-1)
			o.Poke(here+riskCell, 1)
		}
		found, ok := o.Probe(target)
		if !ok {
			return
		}
		o.Poke(here+riskCell, 0)
		room := found.Bot
		if found.Owner == o.Species() {
			room = target + adaptiveSize
		} else if found.Owner != 0 {
			if !o.Kill(target) {
				return
			}
		} else if stranger { // it overshot
			o.Poke(here+offsetCell, o.Random(adaptiveSize))
		}
		if found.Top-room >= adaptiveSize && !o.Claim(room) {
			return
		}
		next = found.Top % o.Arena()
	}
}
