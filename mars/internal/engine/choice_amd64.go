//go:build amd64 && !purego

package engine

import (
	"context"
	"math/bits"
	"sync/atomic"

	"golang.org/x/sys/cpu"
)

// A step of the handlers takes 5 to 25 processor cycles, by how well the processor predicts the
// warriors, and one of the lanes always about 10. So a chooser times both, and plays the rounds on
// the cheaper. Results do not depend on its choice.

const (
	trialSteps = 2048 // that the handlers are timed for at a go
	trialShare = 32   // they play at least one round in so many, to keep the timing fresh
)

// ticks reads the processor's clock, since the system's can be too coarse.
func ticks() uint64

// fastestSweep is the fewest ticks in which the lanes of this process have played a sweep. It counts once they have played a few.
var fastestSweep, firstSweeps atomic.Uint64

const (
	sweepSteps  = 2 * laneCount * sweepCycles
	sweepsToSee = 4
)

// knownLaneCost returns the least ticks for a step, or 0 while that is unknown, so that the lanes get their trial.
func knownLaneCost() float64 {
	if firstSweeps.Load() < sweepsToSee {
		return 0
	}
	return float64(fastestSweep.Load()) / sweepSteps
}

// A chooser is the engine for a duel that fits the lanes.
type chooser struct {
	*machine[uint16]
	lanes      lanes
	loaded     bool
	unfit      bool
	forcedBusy int // see Cache.ForceLanes

	trials                  int
	trialTicks, trialPlayed float64
	laneCost                float64 // ticks for a step
}

// choose returns the chooser, unless the machine's duel is no use to it.
func (c *chooser) choose(m *machine[uint16], forcedBusy int) Engine {
	if len(m.players) != 2 || m.rules.CoreSize > laneLimit || m.rules.MaxProcesses > laneLimit || m.players[0].PSpace != nil || m.players[1].PSpace != nil ||
		!cpu.X86.HasAVX512F || !cpu.X86.HasAVX512BW {
		return m
	}
	c.machine, c.forcedBusy, c.loaded, c.unfit = m, forcedBusy, false, false
	c.trials, c.trialTicks, c.trialPlayed, c.laneCost = 0, 0, 0, knownLaneCost()
	return c
}

// pays reports whether the lanes are the cheaper with so many of them busy.
func (c *chooser) pays(busy int) bool {
	if c.forcedBusy > 0 {
		return busy >= c.forcedBusy
	}
	return float64(busy)*c.trialTicks > laneCount*c.laneCost*c.trialPlayed
}

func (c *chooser) LikesBatches() bool { return !c.unfit && c.pays(laneCount) }

func (c *chooser) Play(ctx context.Context, dealt []int, scorer Scorer) error {
	rounds, err := len(dealt)/3, ctx.Err()
	for round := 0; round < rounds && err == nil; {
		if (c.forcedBusy > 0 || round > rounds/trialShare && rounds-round >= laneCount) && c.LikesBatches() && c.loadLanes() {
			round, err = c.playInLanes(ctx, dealt, round, scorer)
		} else {
			round, err = c.playTrial(ctx, dealt, round, scorer)
		}
	}
	return err
}

func (c *chooser) loadLanes() bool {
	if !c.loaded {
		c.loaded, c.unfit = true, !c.lanes.load(c.machine)
	}
	return !c.unfit
}

// playTrial plays some rounds on the handlers, and returns the next one.
func (c *chooser) playTrial(ctx context.Context, dealt []int, round int, scorer Scorer) (int, error) {
	start, played := ticks(), int64(0)
	for ; played < trialSteps && 3*round < len(dealt); round++ {
		steps, err := c.playRound(ctx, dealt[3*round:][:3])
		if err != nil {
			return round, err
		}
		scorer.Count(round, steps)
		played += steps
	}
	// In the first trial the processor is still learning. A long one was interrupted.
	const longestStep = 40
	if c.trials++; c.trials > 1 {
		c.trialTicks += float64(min(ticks()-start, longestStep*uint64(played)))
		c.trialPlayed += float64(played)
	}
	return round, nil
}

// playInLanes plays from a round on for as long as that pays, and returns the next one. The handlers finish what is under way then.
func (c *chooser) playInLanes(ctx context.Context, dealt []int, next int, scorer Scorer) (int, error) {
	l, busy := &c.lanes, 0
	fill := func(i int) {
		if 3*next == len(dealt) {
			l.idle(i)
			return
		}
		l.start(i, next, dealt[3*next:])
		next, busy = next+1, busy+1
	}
	l.head = 0
	for i := range laneCount {
		fill(i)
	}
	for start := ticks(); c.pays(busy); {
		for ended := playLanes(l.laneState); ended != 0; ended &= ended - 1 {
			if i := bits.TrailingZeros64(ended); l.lanes[i].round < 0 {
				l.idle(i)
			} else if steps, over := l.conclude(i); over {
				if c.forcedBusy > 0 && *l.count(i, 0) > 0 && *l.count(i, 1) > 0 {
					l.handOver(i) // for Cell and Queue
				}
				scorer.Count(l.lanes[i].round, steps)
				busy--
				fill(i)
			} else {
				l.extend(i)
			}
		}
		if l.head == sweepCycles {
			if l.sweep(); ctx.Err() != nil {
				return next, ctx.Err()
			}
			now := ticks()
			c.timeLanes(now - start)
			start = now
		}
	}
	for i := range l.lanes {
		if l.lanes[i].round < 0 {
			continue
		}
		l.handOver(i)
		steps, err := c.run(ctx, l.cyclesLeft(i))
		if err != nil {
			return next, err
		}
		scorer.Count(l.lanes[i].round, steps+2*int64(c.rules.MaxCycles-l.cyclesLeft(i)))
	}
	return next, nil
}

// timeLanes takes in the ticks of a sweep. The cost rises only slowly, since a sweep may have been interrupted.
func (c *chooser) timeLanes(taken uint64) {
	const rise = 1.05
	if fastest := fastestSweep.Load(); fastest == 0 || taken < fastest {
		fastestSweep.Store(taken)
	}
	if c.laneCost == 0 {
		firstSweeps.Add(1)
		c.laneCost = knownLaneCost()
	} else {
		c.laneCost = min(float64(taken)/sweepSteps, rise*c.laneCost)
	}
}
