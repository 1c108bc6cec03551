//go:build unix

package evolve_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/redmars-go/redmars/species/evolve"
)

func TestACommandIsBounded(t *testing.T) {
	for want, command := range map[string]evolve.Command{
		"no answer in 50ms":           {Args: []string{"sh", "-c", "sleep 30; echo dat 0"}, Timeout: 50 * time.Millisecond},
		"printed more than the limit": {Args: []string{"yes"}},
	} {
		_, err := command.Mutate(t.Context(), evolve.Request{Random: rand.New(rand.NewPCG(1, 1))})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
