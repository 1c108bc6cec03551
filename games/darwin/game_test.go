package darwin

import (
	"bytes"
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestTheStart(t *testing.T) {
	sized := func(size int) *Species { return &Species{Name: "S", Size: size, Turn: hunt} }
	for _, c := range []struct {
		arena       int
		sizes, want []int
		first       int
	}{
		{10_000, []int{44, 15}, []int{45, 133}, 2},
		{10_000, []int{44, 30, 30}, []int{37, 55, 55}, 2},
		{100_000, []int{1999, 1000}, []int{1, 2}, 2},
		{60, []int{15, 15}, []int{1, 1}, 1},
	} {
		var species []*Species
		for _, size := range c.sizes {
			species = append(species, sized(size))
		}
		snapshot := start(t, Match{Rules: Rules{Arena: c.arena}}, species...).Snapshot()
		got, end, lowest := make([]int, len(species)), 0, math.MaxInt
		for _, p := range snapshot.Organisms {
			if p.Origin < end {
				t.Fatalf("%v overlaps its neighbour", p)
			} else if p.Species == c.first {
				lowest = min(lowest, p.Origin)
			}
			got[p.Species-1]++
			end = p.Origin + c.sizes[p.Species-1]
		}
		if !cmp.Equal(got, c.want) || end > c.arena || snapshot.Control != (Place{lowest, c.first}) {
			t.Errorf("%v: got %v up to %d, and %v in control", c, got, end, snapshot.Control)
		}
	}
}

func TestIllegalRequestsExterminate(t *testing.T) {
	// find probes until it meets this owner. Nothing is protected in these games.
	find := func(o *Organism, owner int) (int, Probe) {
		for {
			address := o.Random(o.Arena())
			if found, _ := o.Probe(address); found.Owner == owner && address-o.Here() >= 99 && found.Top-found.Bot >= 99 {
				return address, found
			}
		}
	}
	for reason, turn := range map[string]func(o *Organism){
		"probe(-1) is outside the arena, 0 to 9999": func(o *Organism) { o.Probe(-1) },
		"probe(10000) is outside":                   func(o *Organism) { o.Probe(o.Arena()) },
		"peek(10000) is outside":                    func(o *Organism) { o.Peek(o.Arena()) },
		"is outside the organism":                   func(o *Organism) { o.Poke(o.Here()+99, 1) },
		"random(0) has no number":                   func(o *Organism) { o.Random(0) },
		"kill(5) follows no probe":                  func(o *Organism) { o.Kill(5) },
		"claim(5) follows no probe":                 func(o *Organism) { o.Claim(5) },
		"kill(6) is not at the latest probe, 5":     func(o *Organism) { o.Probe(6); o.Probe(5); o.Kill(6) },
		"aimed at the organism itself":              func(o *Organism) { o.Probe(o.Here()); o.Kill(o.Here()) },
		"has no victim":                             func(o *Organism) { a, _ := find(o, 2); o.Kill(a); o.Kill(a) },
		"overlaps the living organism":              func(o *Organism) { _, p := find(o, 0); o.Claim(p.Bot); o.Claim(p.Bot) },
		"does not fit 99 cells":                     func(o *Organism) { _, p := find(o, 0); o.Claim(p.Top - 98) },
		"does not fit":                              func(o *Organism) { find(o, 0); o.Claim(math.MaxInt) },
		"panic: oops":                               func(*Organism) { panic("oops") },
	} {
		log := run(t, Match{Events: 1}, &Species{Name: "Rogue", Size: 99, Turn: turn}, idle())
		if rogue := log.Species[0]; !strings.Contains(rogue.Exterminated, reason) || rogue.Population != 0 || rogue.Extinct != log.Time ||
			log.Winner != 2 || log.Events[0].Kind != EventExtermination {
			t.Errorf("%s: got %+v", reason, log.Status)
		}
	}
}

func TestOnlyLargeOrganismsBreed(t *testing.T) {
	small := breeder()
	small.Size--
	if got := run(t, Match{}, small, idle()).Species[0].Exterminated; !strings.Contains(got, "needs an organism of 30 cells, and this one has 29") {
		t.Errorf("got %q", got)
	}
}

func TestNoSpeciesCanKeepControl(t *testing.T) {
	hog := &Species{Name: "Hog", Size: 15, Protected: []int{0}, Turn: func(o *Organism) { o.Probe(o.Here()) }}
	deaf := &Species{Name: "Deaf", Size: 16, Turn: func(o *Organism) {
		for {
			o.Probe(o.Here())
		}
	}}
	for _, s := range []*Species{hog, deaf} {
		log := run(t, Match{}, s, breeder())
		if log.Winner != 2 || log.Species[0].Exterminated != "" || log.Species[0].Population != 0 {
			t.Errorf("%s: got %+v", s.Name, log.Status)
		}
	}
}

func TestWhenTheTimeIsUp(t *testing.T) {
	large := idle()
	large.Size = 200
	for want, species := range [][]*Species{{idle(), large, idle()}, {idle(), large, large}, {large, idle(), large}, {large, large, idle()}} {
		if log := run(t, Match{Rules: Rules{Time: 50}}, species...); log.Winner != want || log.Time != 50 || !log.Over {
			t.Errorf("want species %d to win, and got %+v", want, log.Status)
		}
	}
}

func TestTheHunterCannotBeKilledUnderTheOriginalRule(t *testing.T) {
	species := builtins(t, "hunter", "adaptive", "breeder")
	for seed := range uint64(20) {
		original := run(t, Match{Seed: seed, Rules: Rules{Protected: 20, Time: 50_000}}, species...).Species[0]
		reformed := run(t, Match{Seed: seed}, species...).Species[0]
		if original.Size != 15 || original.Deaths != 0 || original.Population != original.Initial || original.Kills == 0 || reformed.Population != 0 {
			t.Errorf("seed %d: got %+v, and by default %+v", seed, original, reformed)
		}
	}
}

func tournament(t *testing.T, games int, species ...*Species) *Standings {
	t.Helper()
	standings, err := Tournament{Seed: 1, Games: games}.Run(t.Context(), species...)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range standings.Species {
		if s.Exterminations > 0 {
			t.Errorf("%s broke the rules: %s", s.Name, s.Exterminated)
		}
	}
	return standings
}

func TestTheAdaptiveOrganismWinsFromEverySeat(t *testing.T) {
	for _, order := range []string{"a b", "b a", "a h", "h a", "a b h", "a h b", "b a h", "h a b", "b h a", "h b a"} {
		ids := strings.Fields(strings.NewReplacer("a", "adaptive", "b", "breeder", "h", "hunter").Replace(order))
		least := map[int]int{2: 95, 3: 60}[len(ids)]
		if wins := tournament(t, 100, builtins(t, ids...)...).Species[strings.Index(order, "a")/2].Wins; wins < least {
			t.Errorf("%v: it won %d of 100", ids, wins)
		}
	}
}

func TestItWinsByLearning(t *testing.T) {
	forgetful := adaptive()
	forgetful.Turn = func(o *Organism) {
		o.Poke(o.Here()+riskCell, 1) // as if its offset had just failed
		adapt(o)
	}
	if got := tournament(t, 30, forgetful, adaptive()).Species; got[1].Wins < 27 {
		t.Errorf("against itself without a memory: %+v", got)
	}
}

func TestATournamentIsItsGamesWhateverTheJobs(t *testing.T) {
	rogue := &Species{Name: "Rogue", Size: 15, Turn: func(o *Organism) { o.Kill(o.Here()) }}
	species := append(builtins(t, "breeder", "adaptive"), rogue)
	one, err1 := Tournament{Seed: 7, Games: 12, Jobs: 1}.Run(t.Context(), species...)
	all, err2 := Tournament{Seed: 7, Games: 12}.Run(t.Context(), species...)
	if diff := cmp.Diff(one, all); diff != "" || err1 != nil || err2 != nil {
		t.Fatal(diff, err1, err2)
	}
	log := run(t, Match{Seed: 7 + 5}, species...)
	if want := (Outcome{12, log.Winner, log.Time, log.History[len(log.History)-1].Populations}); !cmp.Equal(all.Games[5], want) {
		t.Errorf("got %v, want %v", all.Games[5], want)
	}
	if got := all.Species[2]; got.Exterminations != 12 || got.Survivals != 0 || !strings.HasPrefix(got.Exterminated, "seed 7: kill(") {
		t.Errorf("got %+v", got)
	}
}

func TestSpans(t *testing.T) {
	match, species := Match{Seed: 3, Events: 50}, builtins(t, "adaptive", "breeder", "hunter")
	game := start(t, match, species...)
	for i := 1; !game.Over(); i++ {
		before := game.Status()
		advance(t, game, Span{Turns: i})
		middle := game.Status()
		advance(t, game, Span{Calls: i})
		after := game.Status()
		if calls := after.Calls - middle.Calls; !after.Over && (middle.Turns != before.Turns+i || calls < i || calls >= i+adaptiveSize) {
			t.Fatalf("a span of %d went from %+v to %+v to %+v", i, before, middle, after)
		}
	}
	if diff := cmp.Diff(run(t, match, species...), game.Log()); diff != "" {
		t.Error(diff)
	}
}

func TestEventsRetellTheGame(t *testing.T) {
	game := start(t, Match{Seed: 2, Events: MaxEvents}, builtins(t, "adaptive", "breeder", "hunter")...)
	arena := func() map[int]int {
		owners := map[int]int{}
		for _, p := range game.Snapshot().Organisms {
			owners[p.Origin] = p.Species
		}
		return owners
	}
	owners, probes := arena(), 0
	advance(t, game, Span{Calls: 5000})
	snapshot := game.Snapshot()
	for _, e := range snapshot.Events {
		if owners[e.Organism] != e.Species {
			t.Fatalf("nobody is there to do %+v", e)
		}
		switch e.Kind {
		case EventBirth:
			owners[e.Address] = e.Owner
		case EventKill:
			delete(owners, e.Address)
		case EventProbe, EventTransfer:
			probes++
		}
	}
	for _, s := range snapshot.Species {
		probes -= s.Probes
	}
	if diff := cmp.Diff(arena(), owners); diff != "" || probes != 0 {
		t.Error(probes, diff)
	}
}

func TestTheHistoryIsBoundedAndEven(t *testing.T) {
	for _, ticks := range []int{20_000, 2_000_000} {
		log := run(t, Match{Rules: Rules{Time: ticks}}, adaptive(), adaptive())
		if n := len(log.History); n < 256 || n > 513 || log.History[0].Time != 0 || log.History[n-1].Time != log.Time {
			t.Fatalf("%d samples for %d ticks", n, log.Time)
		}
		for i, sample := range log.History[1:] {
			if gap := sample.Time - log.History[i].Time; gap <= 0 || gap > log.Time/50 {
				t.Fatalf("a gap of %d in %d ticks", gap, log.Time)
			}
		}
	}
}

func TestTheLogAndThePlot(t *testing.T) {
	odd := breeder()
	odd.Name = `</text><script>"%s`
	log := run(t, Match{Seed: 1, Events: 3}, adaptive(), odd)
	var out bytes.Buffer
	var file struct {
		Format  string
		Version int
		Log
	}
	if err := errors.Join(log.WriteJSON(&out), json.Unmarshal(out.Bytes(), &file)); err != nil || file.Format != "redmars darwin log" || file.Version != 1 {
		t.Fatal(err, file.Format, file.Version)
	} else if diff := cmp.Diff(*log, file.Log); diff != "" {
		t.Error(diff)
	}
	out.Reset()
	var svg struct {
		Lines []struct {
			Name   string `xml:"title"`
			Points string `xml:"points,attr"`
		} `xml:"polyline"`
	}
	if err := errors.Join(log.WriteSVG(&out), xml.Unmarshal(out.Bytes(), &svg), new(Log).WriteSVG(io.Discard)); err != nil || len(svg.Lines) != 2 {
		t.Fatal(err, len(svg.Lines))
	} else if loser := svg.Lines[1]; loser.Name != odd.Name || !strings.HasSuffix(loser.Points, " 700.0,360.0 ") {
		t.Errorf("the loser's line does not end on the axis: %+v", loser)
	}
}

func TestRefusals(t *testing.T) {
	with := func(size int, protected ...int) []*Species {
		return []*Species{idle(), {Name: "Odd", Size: size, Protected: protected, Turn: hunt}}
	}
	for _, c := range []struct {
		match   Match
		species []*Species
		want    string
	}{
		{Match{}, with(15)[:1], "the number of species is 1"},
		{Match{}, []*Species{idle(), nil}, "nil"},
		{Match{}, []*Species{idle(), {Name: "Mute", Size: 20}}, "has no Turn"},
		{Match{}, with(14), "the size is 14, and must be from 15 to 1999"},
		{Match{}, with(2000), "the size is 2000"},
		{Match{}, with(15, 15), "a protected offset is 15"},
		{Match{}, with(15, 3, 3), "protected twice"},
		{Match{Rules: Rules{Arena: 399}}, with(15), "an arena of at least 400"},
		{Match{Rules: Rules{Arena: MaxArena + 1}}, with(15), "the arena's size"},
		{Match{Rules: Rules{Time: -1}}, with(15), "the time"},
		{Match{Rules: Rules{Protected: -1}}, with(15), "protected cells"},
		{Match{Events: -1}, with(15), "events"},
		{Match{}, append(builtins(t, "hunter.star"), idle()), "must be given to darwin.Isolate"},
		{Match{}, append(builtins(t, "hunter.star"), withAnotherTurn(t, guest)), "the Turn that it has now"},
	} {
		if _, err := c.match.Start(c.species...); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestACancelledTournamentKeepsItsFinishedGames(t *testing.T) {
	species := builtins(t, "adaptive", "hunter")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	got, err := Tournament{Games: 50, Jobs: 1, Progress: func(done, _ int) {
		if done == 3 {
			cancel()
		}
	}}.Run(ctx, species...)
	want, _ := Tournament{Games: 3}.Run(t.Context(), species...)
	if want.Partial = true; err != context.Canceled || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v and %v, want %+v", got, err, want)
	}
}

func TestCancelling(t *testing.T) {
	inBothHosts(t, func(t *testing.T) {
		for _, id := range []string{"adaptive", "adaptive.js"} {
			game := start(t, Match{Rules: Rules{Time: MaxTime, Protected: 20}}, builtins(t, id, "hunter", "hunter")...)
			ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
			if err := game.Advance(ctx, Span{}); err != context.DeadlineExceeded {
				t.Errorf("%s: got %v", id, err)
			}
			cancel()
		}
	})
}
