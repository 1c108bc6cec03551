// Package film records a round so that a player can show it without running any Redcode.
//
// A film is cut into reels. Each starts with the whole state and goes on with
// what every step changed, so a player reaches any moment from one reel. Nothing
// is kept between calls: a reel is made by playing the round again.
package film

import (
	"context"
	"fmt"

	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
)

// Limits on a film. A duel on the largest hill has 55,440 cells and a million steps.
const (
	MaxCells = 250_000
	MaxSteps = 20_000_000
)

const (
	firstReelCycles = 256 // short, so that a round opens at once
	leastReelSteps  = 1 << 15
	mostFullReels   = 64 // since each costs a replay
	mostSamples     = 512
	stepsPerCheck   = 1 << 12
)

// An Index describes a round's film. Its times count the cycles that have been completed.
type Index struct {
	Rules     redcode.Rules `json:"rules"`
	Cycles    int           `json:"cycles"`
	Positions []int         `json:"positions"` // of each warrior's first cell
	Reels     []int         `json:"reels"`     // the time at which each reel starts, and then the end
	// Processes has, for each warrior, its count at every multiple of Interval and at the end.
	Processes [][]int `json:"processes"`
	Interval  int     `json:"interval"`
	// Opcodes, Modifiers and Modes name the digits of a form; see [Reel].
	Opcodes   []string `json:"opcodes"`
	Modifiers []string `json:"modifiers"`
	Modes     []string `json:"modes"`
}

// NewIndex plays a battle from its first step to its end.
func NewIndex(ctx context.Context, battle *mars.Battle) (Index, error) {
	if err := checkSize(battle); err != nil {
		return Index{}, err
	}
	index := Index{Rules: battle.Rules(), Positions: battle.Placement().Positions, Interval: 1,
		Opcodes: names[redcode.Opcode](redcode.NumOpcodes), Modifiers: names[redcode.Modifier](redcode.NumModifiers), Modes: names[redcode.Mode](redcode.NumModes)}
	index.Processes = make([][]int, len(index.Positions))
	clock := stepper{ctx: ctx, battle: battle}
	for index.sample(battle); !battle.Done(); index.sample(battle) {
		if len(index.Processes[0]) > mostSamples {
			index.thin()
		}
		for until := len(index.Processes[0]) * index.Interval; clock.before(until); {
			if err := clock.step(); err != nil {
				return Index{}, err
			}
		}
	}
	index.Cycles = battle.Cycle()
	full := max(leastReelSteps, 2*index.Rules.CoreSize, clock.steps/mostFullReels) / len(index.Positions)
	for start, length := 0, firstReelCycles; start < index.Cycles; start, length = start+length, min(4*length, full) {
		index.Reels = append(index.Reels, start)
	}
	index.Reels = append(index.Reels, index.Cycles)
	return index, nil
}

func (x *Index) sample(battle *mars.Battle) {
	for warrior, counts := range x.Processes {
		x.Processes[warrior] = append(counts, battle.ProcessCount(warrior))
	}
}

// thin drops every other sample, since the round's length is not known ahead.
func (x *Index) thin() {
	for warrior, counts := range x.Processes {
		for i := 0; i < len(counts); i += 2 {
			counts[i/2] = counts[i]
		}
		x.Processes[warrior] = counts[:(len(counts)+1)/2]
	}
	x.Interval *= 2
}

func names[T interface {
	~uint8
	fmt.Stringer
}](count int) (list []string) {
	for value := range T(count) {
		list = append(list, value.String())
	}
	return list
}

func checkSize(battle *mars.Battle) error {
	if size := battle.Rules().CoreSize; size > MaxCells {
		return fmt.Errorf("the arena shows cores of up to %d cells, and this has %d", MaxCells, size)
	}
	return nil
}

// A stepper steps a battle within a film's limits.
type stepper struct {
	ctx    context.Context
	battle *mars.Battle
	steps  int
}

// before reports whether the round goes on, and has not yet completed a number of cycles.
func (s *stepper) before(cycles int) bool { return !s.battle.Done() && s.battle.Cycle() <= cycles }

func (s *stepper) step() error {
	if s.steps++; s.steps > MaxSteps {
		return fmt.Errorf("the arena shows rounds of up to %d instructions: lower the cycle limit", MaxSteps)
	}
	s.battle.Step()
	if s.steps%stepsPerCheck == 0 {
		return s.ctx.Err()
	}
	return nil
}
