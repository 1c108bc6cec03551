package evolve_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/species/evolve"
	"github.com/redmars-go/redmars/warriors"
)

// A slow is a mutator that takes a minute.
type slow struct{}

func (slow) Mutate(ctx context.Context, request evolve.Request) (evolve.Child, error) {
	select {
	case <-time.After(time.Minute):
		return evolve.Child{Redcode: "jmp 0"}, nil
	case <-ctx.Done():
		return evolve.Child{}, ctx.Err()
	}
}

func TestTimeEndsAnyGenerationButTheFirst(t *testing.T) {
	for budget, want := range map[time.Duration]time.Duration{time.Second: time.Minute, 90 * time.Second: 90 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			rules, _ := redcode.Preset("nano")
			imp, _ := warriors.Load("imp", rules)
			run, _ := evolve.New(evolve.Settings{Rules: rules, Brood: 1}, []*redcode.Warrior{imp})
			run.Mutator, run.Budget.Time = slow{}, budget
			start := time.Now()
			if err := run.Evolve(t.Context(), nil); err != nil || time.Since(start) != want || run.Evaluations() != 1 || run.Spent() < 1 {
				t.Errorf("%v took %v for %d evaluations: %v", budget, time.Since(start), run.Evaluations(), err)
			}
		})
	}
}
