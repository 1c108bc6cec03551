package algogames

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/redmars-go/redmars/games/algogames/internal/script"
)

const (
	maxRepeats = 1000
	// An overrun counts as this many repeats, since it spends a whole budget and a rollback.
	overrunRepeats = 10
)

// A stall is a stretch of a match in which the arena logs nothing and no one replies. That alone is
// legal, as are failed moves in Worm, so it ends the match only if the arena keeps repeating itself.
type stall struct {
	sent    map[[sha256.Size]byte]bool
	repeats int
	seats   []int // that got a message again
}

// watch hears of a turn and its answers, and returns an [*Abort] once the match is going nowhere.
func (s *stall) watch(t *Table, turn script.Turn, answers []script.Answer) error {
	logged := slices.ContainsFunc(turn.Log, func(e script.Entry) bool { return e.Type != "arena-console" })
	if logged || slices.ContainsFunc(answers, func(a script.Answer) bool { return a.Data != "" && a.Data != "null" }) {
		*s = stall{}
		return nil
	} else if s.sent == nil {
		s.sent = map[[sha256.Size]byte]bool{}
	}
	for i, order := range turn.Orders {
		if _, alive := t.seats[order.Seat].workers[order.Worker]; order.Verb != script.Post || !alive {
			continue
		}
		if key := sha256.Sum256(fmt.Append(nil, order.Seat, ":", order.Data)); !s.sent[key] {
			s.sent[key] = true
			continue
		}
		if s.repeats++; answers[i].Failure == script.Overrun && !answers[i].Out {
			s.repeats += overrunRepeats - 1
		}
		if !slices.Contains(s.seats, order.Seat) {
			s.seats = append(s.seats, order.Seat)
		}
	}
	if s.repeats <= maxRepeats {
		return nil
	}
	var names []string
	for _, seat := range slices.Sorted(slices.Values(s.seats)) {
		names = append(names, t.seats[seat].Name)
	}
	return &Abort{Type: "Stalled", Participant: names[0], accomplices: names[1:],
		Value: strings.Join(names, " and ") + " gave no reply, or null, while the arena asked the same again and again"}
}
