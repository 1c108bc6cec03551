// Package report explains how a round went: who died of what, who wrote it, and
// what became of each warrior's code, in the warriors' own labels and lines.
//
// It only observes a [mars.Battle], so it never changes a result. Warriors are
// numbered from 0 in the order of the match; -1 means none.
package report

import (
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/topology"
)

// MaxSteps is the most steps that a report can keep.
const MaxSteps = 100_000

// Options choose what a report holds beyond the post-mortem.
type Options struct {
	// Steps is how many of the last instructions to keep.
	Steps int
	// Until, if not 0, is the cycle after which no more steps are kept.
	Until int
	// Image asks for a picture of the core over time.
	Image bool
}

// A Report is the post-mortem of one round.
type Report struct {
	// Core is the shape that gives the addresses their meaning.
	Core    topology.Shape `json:"core"`
	Round   int            `json:"round"`
	Cycles  int            `json:"cycles"`
	Result  Result         `json:"result"`
	Summary string         `json:"summary"`
	// KillingBlow is the last death of the last warrior to fall, if any fell.
	KillingBlow *Death    `json:"killingBlow"`
	Timeline    []Event   `json:"timeline"`
	Warriors    []Warrior `json:"warriors"`
	Steps       []Step    `json:"steps,omitempty"`
	// Image has the addresses from left to right and time going down. A cell has
	// the colour of its last writer, and is bright where a process ran.
	Image image.Image `json:"-"`
}

// A Result is how a round ended.
type Result string

// The results. The last two are for a warrior that runs alone.
const (
	Win          Result = "win"
	Tie          Result = "tie"
	Survived     Result = "survived"
	NoneSurvived Result = "noneSurvived"
)

// A Cell is what an address held at some moment.
type Cell struct {
	Address     int    `json:"address"`
	Instruction string `json:"instruction"`
	// Origin is the line that the instruction was loaded or copied from, or nil if it came from empty core.
	Origin *Origin `json:"origin"`
}

// An Origin is an instruction of a warrior as it was written.
type Origin struct {
	Warrior int    `json:"warrior"`
	Offset  int    `json:"offset"`
	Label   string `json:"label"` // such as "loop+1"
	Line    int    `json:"line"`  // 0 if the warrior has no source
	Source  string `json:"source"`
}

// A Write is a change to a cell. Increments and decrements count.
type Write struct {
	Warrior int  `json:"warrior"`
	Cycle   int  `json:"cycle"`
	By      Cell `json:"by"` // the instruction that wrote
}

// A Cause is why a process died.
type Cause string

// The causes. A DAT is an enemy's if it comes from that enemy's code, or one copied it there. Otherwise it
// belongs to the warrior that last changed it or, failing that, loaded it.
const (
	DividedByZero Cause = "dividedByZero"
	OwnCode       Cause = "ownCode"
	EnemyCode     Cause = "enemyCode"
	EmptyCore     Cause = "emptyCore"
)

// A Death is the end of one process.
type Death struct {
	Warrior int    `json:"warrior"`
	Cycle   int    `json:"cycle"`
	Cause   Cause  `json:"cause"`
	Cell    Cell   `json:"cell"`
	Write   *Write `json:"write"` // the write that is to blame, or nil
	// Around is the cell and three on each side, if the death eliminated the warrior.
	Around []Cell `json:"around,omitempty"`
}

// An EventKind is a kind of turning point.
type EventKind string

// The turning points.
const (
	Contact    EventKind = "contact"    // Warrior first wrote to a cell of Other's
	Damage     EventKind = "damage"     // Warrior first wrote to a cell that Other had loaded, or copied and run
	Conversion EventKind = "conversion" // Warrior first ran a cell that Other had written
	Eliminated EventKind = "eliminated" // Warrior lost its last process, to a cell of Other's
)

// An Event is a turning point of the round.
type Event struct {
	Cycle   int       `json:"cycle"`
	Kind    EventKind `json:"kind"`
	Warrior int       `json:"warrior"`
	Other   int       `json:"other"`
	Address int       `json:"address"`
	Text    string    `json:"text"`
}

// A Symptom is the first thing to look at in a round that a warrior did not win.
type Symptom string

// The symptoms, of which the first that fits is chosen.
const (
	Tied      Symptom = "tie"       // it was alive at the end
	Suicide   Symptom = "suicide"   // it died although no enemy had touched its code
	Converted Symptom = "converted" // it ran more than 100 steps of enemy-written cells
	Early     Symptom = "early"     // it died in the first sixteenth of the cycle limit
	Late      Symptom = "late"
)

// A Warrior is how one warrior fared.
type Warrior struct {
	Name           string        `json:"name"`
	Position       int           `json:"position"`
	Alive          bool          `json:"alive"`
	DiedAt         int           `json:"diedAt"`  // the cycle, or 0
	Symptom        Symptom       `json:"symptom"` // "" if it won
	PeakProcesses  int           `json:"peakProcesses"`
	FinalProcesses int           `json:"finalProcesses"`
	Deaths         map[Cause]int `json:"deaths"`
	LastDeath      *Death        `json:"lastDeath"`
	// ForeignSteps counts the steps that it ran of enemy-written cells, the first in cycle ForeignFirst.
	ForeignSteps int `json:"foreignSteps"`
	ForeignFirst int `json:"foreignFirst"`
	// RunningNow is the three cells where most of its processes stand at the end.
	RunningNow []Spot `json:"runningNow"`
	// RunningProgram is the warrior whose code at least half of them run, or -1.
	// If that is another warrior, it has converted this one.
	RunningProgram int `json:"runningProgram"`
	// Hotspots is the three cells that it ran most often, as they are at the end.
	Hotspots []Spot `json:"hotspots"`
	// CodeIntact counts the lines of Code that are as they were loaded.
	CodeIntact int        `json:"codeIntact"`
	Code       []CodeLine `json:"code"`
}

// A Spot is a cell with a count.
type Spot struct {
	Cell
	Count int `json:"count"`
}

// A CodeLine is one of a warrior's original cells, at the start and at the end.
type CodeLine struct {
	Origin
	Original string `json:"original"`
	Final    string `json:"final"`
	Write    *Write `json:"write"` // the last, or nil
}

// A Step is one executed instruction.
type Step struct {
	Cycle   int `json:"cycle"`
	Warrior int `json:"warrior"`
	Cell
}

// Round replays one round of a match, counting from 1, and reports on it.
func Round(ctx context.Context, match mars.Match, round int, options Options, warriors ...*redcode.Warrior) (*Report, error) {
	battle, err := match.Battle(ctx, round, warriors...)
	if err != nil {
		return nil, err
	}
	return Watch(ctx, battle, options)
}

// Match replays every round of a match, and reports on each.
func Match(ctx context.Context, match mars.Match, warriors ...*redcode.Warrior) ([]*Report, error) {
	match, err := match.Resolved(len(warriors))
	if err != nil {
		return nil, err
	}
	var reports []*Report
	battle, err := match.Battle(ctx, 1, warriors...)
	for ; err == nil && len(reports) < match.Rounds; err = battle.NextRound() {
		r, err := Watch(ctx, battle, Options{})
		if err != nil {
			return nil, err
		}
		reports = append(reports, r)
	}
	return reports, err
}

// Watch plays a battle from its first step to its end, and reports on it.
// The battle's own Observer hears nothing meanwhile.
func Watch(ctx context.Context, battle *mars.Battle, options Options) (*Report, error) {
	if options.Steps < 0 || options.Steps > MaxSteps {
		return nil, fmt.Errorf("a report keeps 0 to %d steps, not %d", MaxSteps, options.Steps)
	}
	if battle == nil || !atStart(battle) {
		return nil, errors.New("a battle can be watched only from its start")
	}
	w := newWatcher(battle, options)
	defer func(previous mars.Observer) { battle.Observer = previous }(battle.Observer)
	battle.Observer = w.observer()
	if _, err := battle.Run(ctx); err != nil {
		return nil, err
	}
	return w.report(), nil
}

func atStart(battle *mars.Battle) bool {
	next, _ := battle.Next()
	return battle.Cycle() == 1 && next == battle.Placement().First
}
