package mars

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/redmars-go/redmars/mars/internal/engine"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/topology"
)

// A Placement is how a round starts.
type Placement struct {
	Positions []int // the address of each warrior's first cell
	First     int   // the warrior that moves first
}

// A Battle is a round that is played one instruction at a time. Get one from
// [Match.Battle] or [NewBattle]. It must not be used by two goroutines at once.
//
// Warriors are numbered from 0 in the order that they were given. Rounds and
// cycles count from 1. Addresses are taken modulo the core size.
type Battle struct {
	// Observer hears of everything that [Battle.Step] does.
	Observer Observer

	state
	placer       topology.Placer
	placerRounds int // how many rounds the placer has dealt
}

// state is all that a snapshot holds.
type state struct {
	// These never change.
	match     Match
	shape     topology.Shape
	steps     [topology.NumHeadings]int // the offset of one cell along each heading
	plainRing bool                      // a ring without read or write limits
	warriors  []*redcode.Warrior

	round     int
	placement Placement
	core      []redcode.Instruction
	fighters  []fighter
	pspaces   [][]int32 // nil for a warrior that uses an earlier one's
	turn      int
	cycle     int
	living    int
	stepsLeft int64
	done      bool
	tally     tally // of the rounds that NextRound has left
}

type fighter struct {
	queue      queue
	pspace     int   // index into pspaces
	lastResult int32 // P-space cell 0
	diedIn     int
}

// NewBattle returns a round with the warriors at the given places, which may
// be as close as the caller likes. Any later rounds are those of seed 0.
func NewBattle(rules redcode.Rules, placement Placement, warriors ...*redcode.Warrior) (*Battle, error) {
	rules = rules.Resolved()
	if err := validateField(rules, len(warriors)); err != nil {
		return nil, err
	}
	if err := rules.ValidateWarriors(warriors...); err != nil {
		return nil, err
	}
	if len(placement.Positions) != len(warriors) {
		return nil, fmt.Errorf("the number of positions is %d, and that of warriors %d", len(placement.Positions), len(warriors))
	} else if placement.First < 0 || placement.First >= len(warriors) {
		return nil, fmt.Errorf("there is no warrior %d to move first", placement.First)
	}
	b := newBattle(Match{Rules: rules}, warriors)
	b.start(1, placement)
	return b, nil
}

// Battle returns a round of the match, ready for its first step. It ends as
// that round does in [Match.Run]: if P-space matters, the earlier rounds are
// played first, at full speed. The round may lie past Match.Rounds.
func (m Match) Battle(ctx context.Context, round int, warriors ...*redcode.Warrior) (*Battle, error) {
	if round < 1 || round > MaxRounds {
		return nil, fmt.Errorf("round %d is out of range: rounds count from 1 to %d", round, MaxRounds)
	}
	s := simulators.Get().(*Simulator)
	defer simulators.Put(s)
	m.Record = false
	if err := s.prepare(m, warriors); err != nil {
		return nil, err
	}
	b := newBattle(s.match, warriors)
	if len(s.pspace) > 0 {
		if err := s.playUntil(ctx, round-1, math.MaxInt64); err != nil {
			return nil, err
		}
		for i, player := range s.players {
			b.fighters[i].lastResult = player.LastResult
			copy(b.pspaces[i], player.PSpace)
		}
	}
	if err := b.place(ctx, round); err != nil {
		return nil, err
	}
	return b, nil
}

func newBattle(m Match, warriors []*redcode.Warrior) *Battle {
	if m.Series != nil {
		m.Series = new(*m.Series)
	}
	b := &Battle{state: state{match: m, shape: m.Rules.Shape(), core: make([]redcode.Instruction, m.Rules.CoreSize)}}
	for heading := range b.steps {
		b.steps[heading] = b.shape.Step(topology.Heading(heading))
	}
	b.plainRing = !m.Rules.IsTorus() && m.Rules.ReadLimit == m.Rules.CoreSize && m.Rules.WriteLimit == m.Rules.CoreSize
	b.tally.reset(len(warriors))
	b.pspaces = make([][]int32, len(warriors))
	for i, w := range warriors {
		own := *w
		own.Code = slices.Clone(w.Code)
		b.warriors = append(b.warriors, &own)
		owner := pspaceOwner(warriors, i)
		b.fighters = append(b.fighters, fighter{pspace: owner, lastResult: int32(m.Rules.CoreSize - 1)})
		if owner == i {
			b.pspaces[i] = make([]int32, m.Rules.PSpaceSize)
		}
	}
	return b
}

// place starts a round with the placement that the match gives it.
func (b *Battle) place(ctx context.Context, round int) (err error) {
	if b.placerRounds == 0 || b.placerRounds >= round {
		b.placerRounds = 0
		err = b.placer.Reset(b.match.layout(len(b.warriors)), b.match.series())
	}
	placement := Placement{Positions: make([]int, len(b.warriors))}
	for ; err == nil && b.placerRounds < round; b.placerRounds++ {
		if err = ctx.Err(); err == nil {
			placement.First, err = b.placer.Next(placement.Positions)
		}
	}
	if err != nil {
		b.placerRounds = 0
		return err
	}
	b.start(round, placement)
	return nil
}

func (b *Battle) start(round int, placement Placement) {
	b.round, b.placement = round, Placement{slices.Clone(placement.Positions), placement.First}
	b.turn, b.cycle, b.living, b.done = placement.First, 1, len(b.warriors), false
	b.stepsLeft = int64(b.living) * int64(b.match.Rules.MaxCycles)
	clear(b.core)
	for i, w := range b.warriors {
		position := b.shape.Wrap(placement.Positions[i])
		b.placement.Positions[i] = position
		for offset, in := range w.Code {
			b.core[b.shape.Add(position, offset)] = in
		}
		b.fighters[i].diedIn = 0
		b.fighters[i].queue.reset()
		b.fighters[i].queue.push(process{pc: int32(b.shape.Add(position, w.Start))})
	}
}

// NextRound leaves this round as it stands, tells each warrior's P-space how
// it ended, and starts the match's next one. It does not stop at Match.Rounds.
func (b *Battle) NextRound() error {
	if b.core == nil {
		return errNotSetUp
	}
	players := b.players()
	b.tally.count(players, 0, &b.match.Rules)
	for i := range players {
		b.fighters[i].lastResult = players[i].LastResult
	}
	return b.place(context.Background(), b.round+1)
}

// Result returns the score of the rounds that this battle has played: those
// that [Battle.NextRound] has left, and this one if it is over.
func (b *Battle) Result() Result {
	t, players := b.tally.clone(), b.players()
	if b.done {
		t.count(players, 0, &b.match.Rules)
	}
	result := t.result(players, b.match.Rules.MaxCycles)
	result.Seed = b.match.Seed
	return result
}

func (b *Battle) players() []engine.Player {
	players := make([]engine.Player, len(b.fighters))
	for i := range players {
		players[i] = engine.Player{Warrior: b.warriors[i], DiedIn: b.fighters[i].diedIn}
	}
	return players
}

// Run steps until the round is over, or fails with the context's error.
func (b *Battle) Run(ctx context.Context) (Outcome, error) {
	const stepsPerCheck = 1024
	for !b.Done() {
		if err := ctx.Err(); err != nil {
			return b.Outcome(), err
		}
		if b.plainRing {
			b.stepOnPlainRing(stepsPerCheck)
			continue
		}
		for steps := 0; steps < stepsPerCheck && b.Step(); steps++ {
		}
	}
	return b.Outcome(), nil
}

// A Snapshot is a battle at one moment. It can be restored any number of times.
type Snapshot struct{ state state }

// Snapshot returns a copy of everything that decides how the battle goes on.
func (b *Battle) Snapshot() Snapshot { return Snapshot{b.state.clone()} }

// Restore makes the battle what it was at the snapshot. The observer stays.
func (b *Battle) Restore(snapshot Snapshot) { b.state, b.placerRounds = snapshot.state.clone(), 0 }

func (s state) clone() state {
	s.core, s.fighters, s.pspaces = slices.Clone(s.core), slices.Clone(s.fighters), slices.Clone(s.pspaces)
	s.tally = s.tally.clone()
	for i := range s.fighters {
		s.fighters[i].queue.ring = slices.Clone(s.fighters[i].queue.ring)
		s.pspaces[i] = slices.Clone(s.pspaces[i])
	}
	return s
}
