// Package train makes one validated version of a warrior for each set of rules.
//
// It tunes the warrior and evolves from it against part of the opponents. One
// candidate then meets the others, which it has never seen, and is kept only if
// it beats the original there by more than noise.
package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/redmars-go/redmars/gen/load"
	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/species/evolve"
	"github.com/redmars-go/redmars/species/tune"
)

// A Method is a way to improve a warrior.
type Method string

// The methods.
const (
	Both   Method = "both"   // Tune for half the budget, then Evolve from the result
	Tune   Method = "tune"   // change only its constants
	Evolve Method = "evolve" // change its instructions
)

// ErrUnsuited means that nothing can be trained under some rules: the warrior does not load, or too few opponents do.
var ErrUnsuited = errors.New("cannot train under these rules")

// A Trainer says how to train under one set of rules.
type Trainer struct {
	// Loader holds the rules.
	Loader load.Loader
	// Opponents are split by the seed: a third are held out. Copies count once.
	Opponents []*redcode.Warrior
	Method    Method // Both
	Seed      uint64
	// Rounds is how many to play against each opponent; 0 chooses by their number.
	Rounds int
	// Evaluations and Time end the search, whichever comes first; validation
	// follows. If both are 0, it ends after 1,000 evaluations.
	Evaluations int64
	Time        time.Duration
	// Runner plays the games; nil means this process, on Jobs cores.
	Runner mars.Runner
	// Jobs is the most cores to use here; 0 means all.
	Jobs int
	// Progress, if not nil, hears what part of the budget is spent.
	Progress func(spent float64)
}

// A Version is the outcome of training under one set of rules.
type Version struct {
	Rules redcode.Rules `json:"rules"`
	// Training and HeldOut are the opponents' names.
	Training    []string `json:"training"`
	HeldOut     []string `json:"heldOut"`
	Evaluations int64    `json:"evaluations"`
	// Method made the candidate. It is "" if the search found nothing.
	Method Method `json:"method"`
	// Constants are those that tuning changed.
	Constants map[string]string `json:"constants"`
	// Verdict compares the candidate with the baseline against the held-out opponents. It is zero if Partial is set.
	Verdict tune.Verdict `json:"verdict"`
	Partial bool         `json:"partial"`
	// Baseline and Candidate are Redcode.
	Baseline  string `json:"-"`
	Candidate string `json:"-"`
}

// Best returns the candidate's Redcode if its gain is real, and else the baseline's.
func (v *Version) Best() string {
	if v == nil { // as in an Entry that was skipped
		return ""
	} else if v.Verdict.Real {
		return v.Candidate
	}
	return v.Baseline
}

type session struct {
	Trainer
	*Version
	source              load.Source
	training            tune.Field
	baseline, candidate *redcode.Warrior
	random              *rand.Rand
	start               time.Time
}

// Run trains a warrior. If the context is cancelled once the warrior has loaded, it returns
// that error together with the candidate so far, not validated and marked as partial.
func (t Trainer) Run(ctx context.Context, source load.Source) (*Version, error) {
	switch t.Method = cmp.Or(t.Method, Both); {
	case t.Method != Both && t.Method != Tune && t.Method != Evolve:
		return nil, fmt.Errorf("the method is tune, evolve or both, not %q", t.Method)
	case t.Evaluations < 0 || t.Time < 0:
		return nil, errors.New("the budget is negative")
	case slices.Contains(t.Opponents, nil):
		return nil, errors.New("an opponent is nil")
	case t.Evaluations == 0 && t.Time == 0:
		t.Evaluations = 1000
	}
	if t.Runner == nil {
		t.Runner = mars.Cores(t.Jobs)
	}
	t.Loader.Console = nil
	baseline, err := t.Loader.Load(ctx, source)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnsuited, err)
	}
	rules, random := t.Loader.Assembler.Rules.Resolved(), rand.New(rand.NewPCG(t.Seed, 2))
	training, heldOut := split(t.Opponents, random)
	if len(training) == 0 {
		return nil, fmt.Errorf("%w: it takes two different opponents, so that one can be held out", ErrUnsuited)
	}
	v := &Version{Rules: rules, Training: names(training), HeldOut: names(heldOut), Constants: map[string]string{}}
	s := &session{t, v, source, tune.Field{Rules: rules, Opponents: training, Rounds: t.Rounds, Runner: t.Runner}, baseline, baseline, random, time.Now()}
	v.Baseline = s.redcode(ctx, baseline, nil)
	v.Candidate = v.Baseline
	if t.Method != Evolve {
		err = s.tune(ctx)
	}
	if err == nil && t.Method != Tune {
		err = s.evolve(ctx)
	}
	if err == nil {
		validation := s.training
		validation.Opponents = heldOut
		v.Verdict, err = validation.Compare(ctx, s.candidate, baseline, random.Uint64())
	}
	if v.Partial = err != nil; v.Partial && ctx.Err() == nil {
		return nil, err
	}
	return v, err
}

func (s *session) tune(ctx context.Context) error {
	parts := int64(1)
	if s.Trainer.Method == Both {
		parts = 2
	}
	result, err := tune.Tuner{Loader: s.Loader, Opponents: s.training.Opponents, Seed: s.random.Uint64(), Rounds: s.Rounds,
		Evaluations: (s.Trainer.Evaluations + parts - 1) / parts, Time: (s.Time + time.Duration(parts-1)) / time.Duration(parts), Runner: s.Runner, Jobs: s.Jobs,
		Progress: func(spent float64) { s.report(spent / float64(parts)) },
	}.Run(ctx, s.source)
	if errors.Is(err, tune.ErrNoConstants) {
		if parts == 1 {
			return fmt.Errorf("%w: %w", ErrUnsuited, err)
		}
		return nil
	} else if result == nil {
		return err
	}
	if s.Version.Evaluations = result.Evaluations; result.Verdict.Gain > 0 {
		s.candidate, s.Version.Method, s.Constants = result.Warrior, Tune, result.Changes()
		s.Candidate = s.redcode(context.WithoutCancel(ctx), result.Warrior, s.Constants)
	}
	return err
}

// evolve spends what is left of the budget.
func (s *session) evolve(ctx context.Context) error {
	budget, used := evolve.Budget{}, 0.0
	if s.Trainer.Evaluations > 0 {
		budget.Evaluations = max(s.Trainer.Evaluations-s.Version.Evaluations, 1)
		used = float64(s.Version.Evaluations) / float64(s.Trainer.Evaluations)
	}
	if s.Time > 0 {
		budget.Time = max(s.Time-time.Since(s.start), time.Millisecond)
		used = max(used, 1-float64(budget.Time)/float64(s.Time))
	}
	run, err := evolve.New(evolve.Settings{Rules: s.Rules, Seed: s.random.Uint64(), Rounds: s.Rounds}, s.training.Opponents, evolve.Child{Warrior: s.candidate})
	if err != nil {
		return err
	}
	run.Runner, run.Jobs, run.Budget = s.Runner, s.Jobs, budget
	err = run.Evolve(ctx, func() error {
		s.report(used + (1-used)*min(run.Spent(), 1))
		return nil
	})
	s.Version.Evaluations += run.Evaluations()
	members := run.Members()
	if len(members) == 0 {
		return err
	} else if err != nil {
		s.adopt(members[0])
		return err
	}
	finalists, err := run.Finalists(ctx, 4)
	if err != nil {
		return err
	}
	// The choice is made against the training opponents: the held-out ones judge one candidate, once.
	verdict, err := s.training.Compare(ctx, finalists[0].Warrior, s.candidate, s.random.Uint64())
	if verdict.Gain > 0 {
		s.adopt(finalists[0].Individual)
	}
	return err
}

func (s *session) adopt(member *evolve.Individual) {
	if sameCode(member.Warrior, s.candidate) {
		return
	}
	if s.candidate, s.Candidate = member.Warrior, member.Redcode; s.Version.Method == Tune {
		s.Version.Method = Both
	} else {
		s.Version.Method = Evolve
	}
}

func (s *session) report(spent float64) {
	if s.Progress != nil {
		s.Progress(spent)
	}
}

// redcode returns the source of a warrior that differs from the original in
// some constants: with its labels and comments, if that stands alone.
func (s *session) redcode(ctx context.Context, w *redcode.Warrior, changes map[string]string) string {
	source, alone := s.source, s.Loader.Assembler
	alone.Set = nil
	var err error
	if source.Data, err = tune.Rewrite(ctx, s.Loader, source, changes); err == nil {
		text, _ := s.Loader.Redcode(ctx, source)
		if again, err := alone.Assemble("", []byte(text)); err == nil && sameCode(again, w) {
			return text
		}
	}
	return w.Redcode(s.Rules)
}

// split holds out a third of the different opponents. A copy on the other side would give one away.
func split(opponents []*redcode.Warrior, random *rand.Rand) (training, heldOut []*redcode.Warrior) {
	var different []*redcode.Warrior
	seen := map[string]bool{}
	for _, w := range opponents {
		if code := fmt.Sprint(w.Start, w.Code); !seen[code] {
			seen[code], different = true, append(different, w)
		}
	}
	random.Shuffle(len(different), func(i, j int) { different[i], different[j] = different[j], different[i] })
	held := (len(different) + 2) / 3
	return different[held:], different[:held]
}

func sameCode(a, b *redcode.Warrior) bool { return a.Start == b.Start && slices.Equal(a.Code, b.Code) }

func names(warriors []*redcode.Warrior) (names []string) {
	for _, w := range warriors {
		names = append(names, w.Name)
	}
	slices.Sort(names)
	return names
}
