package evolve

import (
	"context"
	"time"
)

// A Budget says when a run is done. It counts from the run's very start, across resumptions.
type Budget struct {
	// Evaluations, if not 0, is how many children to make. The last generation is finished even if it passes that.
	Evaluations int64 `json:"evaluations"`
	// Time, if not 0, is how long to breed.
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
		if err := r.Step(ctx); err != nil {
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
