package cluster

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
)

// A batch is a series of unsigned varints: the version, the cores that it may
// use, and then games up to its end. Rules and warriors are referred to by
// number, and each is spelled out after the first use of its number.
//
// An answer is the version and then the results. It travels in as many
// messages as it needs, with the headers below.
const version = 1

const (
	offsetHeader  = "Redmars-Offset"  // of this part in the answer
	sizeHeader    = "Redmars-Size"    // of the whole answer
	elapsedHeader = "Redmars-Elapsed" // nanoseconds on one core
	refusedHeader = "Redmars-Refused" // present if the data is an error's text
)

// Limits on a batch, which bound the memory of its results.
const (
	maxSeats    = 1 << 15 // warriors, summed over the games
	maxOutcomes = mars.MaxRecordedRounds
)

// A usage is how much of those limits a batch has taken.
type usage struct{ seats, outcomes int }

// add counts a resolved match, and reports whether the batch is still within the limits.
func (u *usage) add(m mars.Match, warriors int) bool {
	if u.seats += warriors; m.Record {
		u.outcomes += m.Rounds
	}
	return u.seats <= maxSeats && u.outcomes <= maxOutcomes
}

// resolve validates a game and fills in the defaults of its match.
func resolve(game mars.Game) (_ mars.Game, err error) {
	if game.Match.Series != nil {
		return game, errors.New("a match with a Series cannot be sent to workers: use a Seed, or play it locally")
	}
	if game.Match, err = game.Match.Resolved(len(game.Warriors)); err != nil {
		return game, err
	}
	return game, game.Match.Rules.ValidateWarriors(game.Warriors...)
}

type writer []byte

func (w *writer) uint64(n uint64) { *w = binary.AppendUvarint(*w, n) }

func (w *writer) ints(numbers ...int) {
	for _, n := range numbers {
		w.uint64(uint64(n))
	}
}

func (w *writer) bool(b bool) {
	if *w = append(*w, 0); b {
		(*w)[len(*w)-1] = 1
	}
}

// refer writes the number of a value, and reports whether it is new to the batch.
func refer[T comparable](w *writer, numbers map[T]int, value T) bool {
	number, known := numbers[value]
	if !known {
		number = len(numbers)
		numbers[value] = number
	}
	w.ints(number)
	return !known
}

// encodeBatch encodes as many of the resolved games as fit in room bytes and within the limits.
func encodeBatch(games []mars.Game, cores, room int) (data []byte, count int) {
	var w writer
	var used usage
	w.ints(version, cores)
	rules, warriors := map[redcode.Rules]int{}, map[*redcode.Warrior]int{}
	for i, game := range games {
		before, m := len(w), game.Match
		if refer(&w, rules, m.Rules) {
			text, _ := json.Marshal(m.Rules) // numbers and booleans cannot fail
			w.ints(len(text))
			w = append(w, text...)
		}
		w.uint64(m.Seed)
		w.bool(m.Permute)
		w.bool(m.Record)
		w.ints(m.Rounds, len(game.Warriors))
		for _, warrior := range game.Warriors {
			if refer(&w, warriors, warrior) {
				w.warrior(warrior)
			}
		}
		if !used.add(m, len(game.Warriors)) || len(w) > room {
			return w[:before], i
		}
	}
	return w, len(games)
}

func (w *writer) warrior(warrior *redcode.Warrior) {
	if w.bool(warrior.PIN != nil); warrior.PIN != nil {
		w.uint64(uint64(*warrior.PIN))
	}
	w.ints(warrior.Start, len(warrior.Code))
	for _, in := range warrior.Code {
		w.ints(int(in.Op), int(in.Modifier), int(in.AMode), int(in.BMode), int(in.A), int(in.B))
	}
}

// A reader keeps its first error, and gives zeros after it.
type reader struct {
	data []byte
	err  error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.data, r.err = nil, err
	}
}

func (r *reader) uint64() uint64 {
	n, size := binary.Uvarint(r.data)
	if size <= 0 {
		r.fail(errors.New("the message is cut short or malformed"))
		return 0
	}
	r.data = r.data[size:]
	return n
}

func (r *reader) int(what string, limit int) int {
	n := r.uint64()
	if n > uint64(limit) {
		r.fail(fmt.Errorf("%s is %d, and the limit is %d", what, n, limit))
		return 0
	}
	return int(n)
}

func (r *reader) bool() bool { return r.int("a flag", 1) == 1 }

func (r *reader) version() {
	if got := r.uint64(); got != version {
		r.fail(fmt.Errorf("the message has version %d, not %d: run the same redmars on clients and workers", got, version))
	}
}

// lookUp reads the number of a value, and the value too if it is new.
func lookUp[T any](r *reader, known *[]T, read func() T) T {
	number := r.int("a reference", len(*known))
	if number == len(*known) {
		*known = append(*known, read())
	}
	return (*known)[number]
}

// decodeBatch returns valid, resolved games.
func decodeBatch(data []byte) (games []mars.Game, cores int, err error) {
	r := &reader{data: data}
	r.version()
	cores = r.int("the number of cores", math.MaxInt32)
	var used usage
	var rules []redcode.Rules
	var warriors []*redcode.Warrior
	for len(r.data) > 0 {
		m := mars.Match{Rules: lookUp(r, &rules, r.rules), Seed: r.uint64(), Permute: r.bool(), Record: r.bool()}
		m.Rounds = r.int("the number of rounds", mars.MaxRounds)
		game := mars.Game{Match: m, Warriors: make([]*redcode.Warrior, r.int("the number of warriors", redcode.MaxWarriors))}
		for i := range game.Warriors {
			game.Warriors[i] = lookUp(r, &warriors, r.warrior)
		}
		if err = r.err; err == nil {
			game, err = resolve(game)
		}
		if err != nil {
			return nil, 0, fmt.Errorf("game %d of the batch: %w", len(games), err)
		}
		if !used.add(game.Match, len(game.Warriors)) {
			return nil, 0, fmt.Errorf("a batch has at most %d warriors and %d recorded rounds over all its games", maxSeats, maxOutcomes)
		}
		games = append(games, game)
	}
	return games, cores, r.err
}

func (r *reader) rules() (rules redcode.Rules) {
	size := r.int("the size of the rules", 1<<12)
	text := r.data[:min(size, len(r.data))]
	r.data = r.data[len(text):]
	if err := json.Unmarshal(text, &rules); err != nil {
		r.fail(fmt.Errorf("the rules are malformed: %w", err))
	}
	return rules
}

func (r *reader) warrior() *redcode.Warrior {
	w := new(redcode.Warrior)
	if r.bool() {
		w.PIN = new(int64(r.uint64()))
	}
	w.Start = r.int("a start", math.MaxInt32)
	w.Code = make([]redcode.Instruction, r.int("a warrior's length", redcode.MaxLengthLimit))
	for i := range w.Code {
		w.Code[i] = redcode.Instruction{
			Op: redcode.Opcode(r.int("an opcode", redcode.NumOpcodes-1)), Modifier: redcode.Modifier(r.int("a modifier", redcode.NumModifiers-1)),
			AMode: redcode.Mode(r.int("a mode", redcode.NumModes-1)), BMode: redcode.Mode(r.int("a mode", redcode.NumModes-1)),
			A: int32(r.int("a field", math.MaxInt32)), B: int32(r.int("a field", math.MaxInt32)),
		}
	}
	return w
}

// encodeResults leaves out what the client knows from its games.
func encodeResults(results []mars.Result) []byte {
	var w writer
	w.ints(version)
	for _, result := range results {
		for _, score := range result.Warriors {
			w.ints(score.Wins, score.Losses, score.Ties, score.Score)
			w.uint64(math.Float64bits(score.Smooth))
			w.ints(score.Survived...)
		}
		for _, outcome := range result.Outcomes {
			w.uint64(outcome.Survivors)
			w.ints(outcome.Cycles)
		}
	}
	return w
}

// decodeResults reads the answer to some resolved games.
func decodeResults(data []byte, games []mars.Game) ([]mars.Result, error) {
	r := &reader{data: data}
	r.version()
	results := make([]mars.Result, len(games))
	for i, game := range games {
		m, players := game.Match, len(game.Warriors)
		result := mars.Result{Seed: m.Seed, Rounds: m.Rounds, Warriors: make([]mars.Score, players)}
		rounds := func() int { return r.int("a count of rounds", m.Rounds) }
		for j, w := range game.Warriors {
			score := mars.Score{Name: w.Name, Wins: rounds(), Losses: rounds(), Ties: rounds(), Score: r.int("a score", math.MaxInt),
				Smooth: math.Float64frombits(r.uint64()), Survived: make([]int, players)}
			for k := range score.Survived {
				score.Survived[k] = rounds()
			}
			result.Warriors[j] = score
		}
		if m.Record {
			result.Outcomes = make([]mars.Outcome, m.Rounds)
		}
		for j := 0; j < len(result.Outcomes) && r.err == nil; j++ {
			result.Outcomes[j] = mars.Outcome{Survivors: r.uint64(), Cycles: r.int("a cycle", m.Rules.MaxCycles)}
			if result.Outcomes[j].Survivors>>players != 0 {
				r.fail(errors.New("a survivor did not play"))
			}
		}
		results[i] = result
	}
	if len(r.data) > 0 {
		r.fail(errors.New("the message is too long"))
	}
	return results, r.err
}
