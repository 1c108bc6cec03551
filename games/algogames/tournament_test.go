package algogames

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

func constant(reply any) Worker {
	return func(context.Context, json.RawMessage) (any, error) { return reply, nil }
}

func inGo(name string, worker Worker) *Participant {
	return &Participant{Name: name, Start: func(Briefing) (Worker, error) { return worker, nil }}
}

// auction gives each participant its bid as a score.
func auction(limits Limits) *Arena {
	return &Arena{Name: "Auction", Limits: limits, Play: func(ctx context.Context, t *Table) error {
		for _, team := range t.Teams {
			for _, seat := range team {
				var bid float64
				if seat.Ask(ctx, "bid", &bid); bid < 0 {
					return &Abort{Type: "Cheat", Participant: seat.Name}
				}
				seat.AddScore(bid)
			}
		}
		return nil
	}}
}

func summary(s *Standings) string {
	var lines []string
	for _, i := range s.Ranking {
		r := s.Participants[i]
		line := fmt.Sprintf("%s %v %d-%d-%d", r.Name, r.Score, r.Wins, r.Losses, r.Ties)
		for _, fault := range r.Faults {
			line += fmt.Sprintf(" %s:%d", fault.Kind, fault.Count)
		}
		if r.Disqualified != nil {
			line += " " + r.Disqualified.Type
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, ", ")
}

func TestATournamentGoesOnWhateverItsParticipantsDo(t *testing.T) {
	field := []*Participant{bot("broken", "}"), inGo("cheat", constant(-1)), replier("looper", "for (;;);"), inGo("two", constant(2)),
		inGo("panics", func(context.Context, json.RawMessage) (any, error) { panic("oops") }), replier("two", "postMessage('three')"), replier("three", "postMessage(3)")}
	want := "three 3 8-0-0, two 2 6-2-0, looper 0 0-4-4 overrun:9, panics 0 0-4-4 error:9, two (2) 0 0-4-4 error:9, " +
		"broken 0 0-0-0 error:12 ParticipantPreInitError, cheat 0 0-0-0 Cheat"
	var results []string
	for _, jobs := range []int{1, 4} {
		calls := 0
		s := must(Tournament{Arena: auction(Limits{}), Seed: "1", Jobs: jobs, Progress: func(int, int) { calls++ }}.Run(t.Context(), field...))
		if results = append(results, asJSON(s)); summary(s) != want || calls != 42 {
			t.Errorf("after %d pairings:\ngot  %s\nwant %s", calls, summary(s), want)
		}
	}
	if results[0] != results[1] {
		t.Error("the standings depend on Jobs")
	}
}

const hoard = "for (const all = [];;) all.push(new Float64Array(4e6).fill(1))"

func TestRunningOutOfMemoryIsBlamedOnTheRightScript(t *testing.T) {
	arena := asyncArena(`for (let i = 0; i < 3; i++) for (const r of await Promise.all(all.postToAll(0))) r.participant.addScore(r.message?.data ?? 0)`)
	s := must(Tournament{Arena: arena, Settings: Settings{"": {"executionSteps": 0}}}.Run(t.Context(), replier("hog", hoard), replier("good", "postMessage(++kept)")))
	if want := "good 6 2-0-0, hog 0 0-2-0 memory:2"; summary(s) != want || !s.Participants[0].Faults[0].Out {
		t.Errorf("got %s, want %s", summary(s), want)
	}
	abort := play(t, Match{Arena: asyncArena("for (const all = [];;) all.push('x'.repeat(3e4) + all.length)")}, replier("good", "")).Abort()
	if abort == nil || abort.Participant != "" || !strings.Contains(abort.Error(), "Arena: the script needs too much memory") {
		t.Errorf("got %#v", abort)
	}
}

func TestTournamentsFillTheArenasSeats(t *testing.T) {
	field := []*Participant{inGo("a", constant(1)), inGo("b", constant(2)), inGo("c", constant(3)), inGo("d", constant(3))}
	for limits, want := range map[Limits]string{
		{Teams: Range{3, 3}}:                              "c 3 3-0-6, d 3 3-0-6, b 2 0-9-0, a 1 0-9-0",
		{Participants: Range{3, 3}, PerTeam: Range{1, 1}}: "c 3 3-0-6, d 3 3-0-6, b 2 0-9-0, a 1 0-9-0",
		{Participants: Range{3, 0}}:                       "c 6 4-0-2, d 6 4-0-2, b 4 2-4-0, a 2 0-6-0",
		{Teams: Range{1, 1}}:                              "c 3 1-0-0, d 3 1-0-0, b 2 1-0-0, a 1 1-0-0",
	} {
		if s, err := (Tournament{Arena: auction(limits)}).Run(t.Context(), field...); err != nil || summary(s) != want {
			t.Errorf("%v: got %v, %v", limits, asJSON(s), err)
		}
	}
	if _, err := (Tournament{Arena: auction(Limits{})}).Run(t.Context(), field[0]); !errors.Is(err, ErrTooFew) {
		t.Errorf("got %v", err)
	}
}

func TestMistakesInGo(t *testing.T) {
	p := inGo("p", constant(1))
	for want, referee := range map[string]func(context.Context, *Table) error{
		"Arena: panic: oops": func(context.Context, *Table) error { panic("oops") },
		"Arena: a score":     func(_ context.Context, t *Table) error { t.Teams[0][0].AddScore(math.NaN()); return nil },
		"Arena: logging":     func(_ context.Context, t *Table) error { t.Log("f", func() {}); return nil },
		"Participant: p: the arena cannot use the reply: it must be text": func(ctx context.Context, t *Table) error { return t.Teams[0][0].Ask(ctx, 0, new(string)) },
	} {
		wantError(t, play(t, Match{Arena: &Arena{Play: referee}}, p).Abort(), want)
	}
	wantError(t, play(t, Match{Arena: asyncArena("log('x'.repeat(999))"), MaxLog: 1000}, p).Abort(), "the log is larger")
	_, err := Match{}.Run(t.Context(), Team{p})
	wantError(t, err, "no arena")
}

func TestCancellingStopsAMatch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	stopper := inGo("stopper", func(context.Context, json.RawMessage) (any, error) { cancel(); return 0, nil })
	match := Match{Arena: asyncArena("await Promise.all(all.postToAll(0))"), Settings: Settings{"": {"executionSteps": 0}}}
	if _, err := match.Run(ctx, Team{replier("looper", "for (;;);")}, Team{stopper}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestACancelledTournamentKeepsItsFinishedPairings(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stopper := inGo("stopper", func(context.Context, json.RawMessage) (any, error) { cancel(); return 9, nil })
	s, err := Tournament{Arena: auction(Limits{}), Jobs: 1}.Run(ctx, inGo("one", constant(1)), inGo("two", constant(2)), stopper)
	const want = "two 2 2-0-0, one 1 0-2-0, stopper 0 0-0-0"
	if !errors.Is(err, context.Canceled) || !s.Partial || len(s.Pairings) != 2 || summary(s) != want {
		t.Errorf("got %s in %+v and %v, want %s", summary(s), s, err, want)
	}
}

func builtin(t testing.TB, sources ...string) (arena *Arena, participants []*Participant) {
	for _, source := range sources[1:] {
		participants = append(participants, must(LoadParticipant(t.Context(), source)))
	}
	return must(LoadArena(t.Context(), sources[0])), participants
}

func TestKalahaScoresAsThePlatformsDoes(t *testing.T) {
	arena, _ := builtin(t, "@kalaha")
	left, right := replier("left", "postMessage(data.findIndex(Boolean))"), replier("right", "postMessage(data.slice(0, 6).findLastIndex(Boolean))")
	if r := play(t, Match{Arena: arena}, left, right); r.Teams[0].Total != 7 || r.Teams[1].Total != 41 {
		t.Errorf("got %v", r.Teams)
	}
}

func TestKalahaKeepsItsSeedsAndItsParticipantsTheirBudgets(t *testing.T) {
	arena, field := builtin(t, "@kalaha", "@kalaha/random", "@kalaha/greedy", "@kalaha/lookahead")
	random := rand.New(rand.NewPCG(1, 1))
	for game := range 15 {
		pits, seeds := 1+random.IntN(8), 1+random.IntN(9)
		settings := Settings{"": {"boardLength": pits, "startValue": seeds, "empty_capture": game%2 == 0, "executionSteps": 3000}}
		r := play(t, Match{Arena: arena, Settings: settings}, field[game%3], field[(game+1)%3])
		if r.Teams[0].Total+r.Teams[1].Total != float64(2*pits*seeds) || r.Faults() != nil || strings.Contains(asJSON(r), `"substituted":true`) {
			t.Errorf("%v: got %v, %v", settings, r.Teams, r.Faults())
		}
	}
}

func TestCoreWar(t *testing.T) {
	arena, field := builtin(t, "@corewar", "@corewar/imp", "@corewar/adaptive", "@corewar/stone", "@corewar/paper")
	for _, hill := range arena.Options[0].Choices {
		r := play(t, Match{Arena: arena, Settings: Settings{"rules": {"hill": hill, "rounds": 1, "bouts": 2}}, MaxLog: NoLog}, field...)
		if r.Abort() != nil || r.Faults() != nil {
			t.Errorf("%v: %v %v", hill, r.Abort(), r.Faults())
		}
	}
	for _, reveal := range []bool{true, false} {
		r := play(t, Match{Arena: arena, Settings: Settings{"rules": {"hill": "tiny", "reveal": reveal}}}, field[:2]...)
		if got := strings.Contains(string(r.Outcomes[0].Log[1].Value), `"name":"Gate"`); got != reveal {
			t.Errorf("with reveal %v, answering an imp with a gate is %v", reveal, got)
		}
	}
	r := play(t, Match{Arena: arena}, replier("typo", "postMessage('mvo 0, 1')"), field[0])
	if r.Teams[0].Total != 0 || r.Teams[1].Total != 180 || !strings.Contains(r.Faults()[0].Error(), "typo: the arena cannot use the reply: warrior.red:1") {
		t.Errorf("got %v, %v", r.Teams, r.Faults())
	}
}

// BenchmarkKalaha plays one match with its log. REDMARS_KALAHA can name another arena and two participants, with spaces between.
func BenchmarkKalaha(b *testing.B) {
	sources := strings.Fields(os.Getenv("REDMARS_KALAHA"))
	if len(sources) == 0 {
		sources = []string{"@kalaha", "@kalaha/greedy", "@kalaha/random"}
	}
	arena, field := builtin(b, sources...)
	for b.Loop() {
		if r := must(Match{Arena: arena, Seed: "1"}.Run(b.Context(), Team{field[0]}, Team{field[1]})); r.Abort() != nil {
			b.Fatal(r.Abort())
		}
	}
}
