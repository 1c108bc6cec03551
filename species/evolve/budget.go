package evolve

import (
	"context"
	"errors"
	"time"
)

// A Budget says when a run is done. It counts from the run's very start, across resumptions.
type Budget struct {
	// Evaluations, if not 0, is how many children to make. The last generation is finished even if it passes that.
	Evaluations int64 `json:"evaluations"`
	// Time, if not 0, is how long to breed. A generation that is under way then is dropped, unless none has given a member yet.
	Time time.Duration `json:"nanoseconds"`
}

// Spent returns the part of its budget that the run has used: 1 or more when it is done.
func (r *Run) Spent() (part float64) {
	if r.Budget.Evaluations > 0 {
		part = float64(r.evaluations) / float64(r.Budget.Evaluations)
	}
	if r.Budget.Time > 0 {
		part = max(part, float64(r.elapsed)/float64(r.Budget.Time))
	}
	return part
}

// Evolve takes steps until the budget is spent, or without end if that is zero. It calls each, if that is not nil, after every generation.
func (r *Run) Evolve(ctx context.Context, each func() error) error {
	start, before := time.Now(), r.elapsed
	for r.Spent() < 1 {
		if err := r.stepUntil(ctx, start.Add(r.Budget.Time-before)); errors.Is(err, errTimeSpent) {
			r.elapsed = r.Budget.Time
			break
		} else if err != nil {
			return err
		}
		if r.elapsed = before + time.Since(start); each != nil {
			if err := each(); err != nil {
				return err
			}
		}
	}
	return nil
}

var errTimeSpent = errors.New("the time is spent")

func (r *Run) stepUntil(ctx context.Context, deadline time.Time) error {
	if r.Budget.Time == 0 || len(r.members) == 0 {
		return r.Step(ctx)
	}
	limited, cancel := context.WithDeadlineCause(ctx, deadline, errTimeSpent)
	defer cancel()
	err := r.Step(limited)
	if err != nil && context.Cause(limited) == errTimeSpent {
		return errTimeSpent
	}
	return err
}
