package evolve_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/redmars-go/redmars/species/evolve"
)

// lapsAfter returns a run's checkpoint, and the scores of its best member in each lap if there are several.
func lapsAfter(t *testing.T, rounds int, evaluations int64) ([]byte, [][]float64) {
	t.Helper()
	run, err := evolve.New(evolve.Settings{Rules: small, Rounds: rounds, Brood: 8}, field(small))
	if err != nil {
		t.Fatal(err)
	}
	data := evolved(t, run, evaluations)
	var file struct{ Members []struct{ Laps [][]float64 } }
	if err := json.Unmarshal(data, &file); err != nil {
		t.Fatal(err)
	}
	return data, file.Members[0].Laps
}

func TestARunAddsLapsUnlessOneHasEveryPlacement(t *testing.T) {
	_, early := lapsAfter(t, 40, 8)
	_, late := lapsAfter(t, 40, 400)
	if len(early) < 2 || len(late) <= len(early) {
		t.Errorf("%d laps became %d", len(early), len(late))
	}
	distinct := map[[4]float64]bool{}
	for _, lap := range late {
		distinct[[4]float64(lap)] = true
	}
	if len(distinct) < len(late)/2 {
		t.Errorf("the laps share their placements: %v", late)
	}
	if _, laps := lapsAfter(t, 0, 400); laps != nil {
		t.Errorf("all placements were played %d times", len(laps))
	}
}

func TestACheckpointWithUnevenLapsIsRefused(t *testing.T) {
	data, _ := lapsAfter(t, 40, 8)
	for _, extra := range []string{"[1],", "[1, 2, 3, 4],"} {
		damaged := bytes.Replace(data, []byte(`"laps": [`), []byte(`"laps": [`+extra), 1)
		if _, err := evolve.Decode(bytes.NewReader(damaged)); err == nil || !strings.Contains(err.Error(), "in each lap") {
			t.Errorf("with a lap of %s: %v", extra, err)
		}
	}
}
