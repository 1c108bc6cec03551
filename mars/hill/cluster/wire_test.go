package cluster

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
)

func impDuel() mars.Game {
	imp := &redcode.Warrior{Code: []redcode.Instruction{{Op: redcode.MOV, B: 1}}}
	return mars.Game{Match: mars.Match{Rules: redcode.Rules{}.Resolved(), Rounds: 2, Record: true}, Warriors: []*redcode.Warrior{imp, imp}}
}

func encoded(games ...mars.Game) []byte {
	data, _ := encodeBatch(games, 1, 1<<20)
	return data
}

func TestRepeatsCostAFewBytes(t *testing.T) {
	game := impDuel()
	if extra := len(encoded(game, game)) - len(encoded(game)); extra != 8 {
		t.Errorf("a second game takes %d bytes", extra)
	}
}

func TestABatchEndsAtItsLimits(t *testing.T) {
	recorded := impDuel()
	recorded.Match.Rounds = maxOutcomes / 2
	for want, games := range map[int][]mars.Game{maxSeats / 2: slices.Repeat([]mars.Game{impDuel()}, maxSeats/2+1), 2: {recorded, recorded, impDuel()}} {
		data, count := encodeBatch(games, 1, 1<<20)
		if decoded, _, err := decodeBatch(data); count != want || len(decoded) != want {
			t.Errorf("%d games were sent and %d read, not %d: %v", count, len(decoded), want, err)
		}
	}
}

func TestBadBatchesAreExplained(t *testing.T) {
	changed := func(change func(*mars.Game)) []byte {
		game := impDuel()
		change(&game)
		return encoded(game)
	}
	game := impDuel()
	good := encoded(game)
	repeat := encoded(game, game)[len(good):]
	for want, data := range map[string][]byte{
		"version 2":           {2},
		"cut short":           good[:len(good)-1],
		"rules are malformed": good[:20],
		"a reference":         {version, 1, 5},
		"an opcode":           changed(func(g *mars.Game) { g.Warriors[0].Code[0].Op = 99 }),
		"field outside":       changed(func(g *mars.Game) { g.Warriors[0].Code[0].A = 8000 }),
		"process limit":       changed(func(g *mars.Game) { g.Match.Rules.MaxProcesses = 1 << 30 }),
		"number of warriors":  changed(func(g *mars.Game) { g.Warriors = slices.Repeat(g.Warriors, 19) }),
		"a batch has at most": slices.Concat(good, slices.Repeat(repeat, maxSeats/2)),
	} {
		if _, _, err := decodeBatch(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestURLsThatNameNoServerAreRefused(t *testing.T) {
	for _, list := range []string{"", " , ", "nats://", ":4222", "nats://ada:12/sesame@127.0.0.1", "ada:ses,ame@127.0.0.1"} {
		if checkURLs(list) == nil {
			t.Errorf("%q was accepted", list)
		}
	}
}

func FuzzDecodeBatch(f *testing.F) {
	f.Add(encoded(impDuel(), impDuel()))
	f.Fuzz(func(t *testing.T, data []byte) {
		games, _, err := decodeBatch(data)
		if err != nil {
			return
		}
		if again, _, err := decodeBatch(encoded(games...)); err != nil || !reflect.DeepEqual(again, games) {
			t.Errorf("got %v, %v; want %v", again, err, games)
		}
	})
}

func FuzzDecodeResults(f *testing.F) {
	games := []mars.Game{impDuel()}
	results, _ := mars.RunAll(f.Context(), games, 1)
	f.Add(encodeResults(results))
	f.Fuzz(func(t *testing.T, data []byte) {
		if results, err := decodeResults(data, games); err == nil {
			if _, err := decodeResults(encodeResults(results), games); err != nil {
				t.Error(err)
			}
		}
	})
}
