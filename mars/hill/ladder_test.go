package hill_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/mars/hill"
	"github.com/redmars-go/redmars/redcode"
)

func ExampleLadder_Challenge() {
	ladder, _ := hill.NewLadder(hill.LadderSettings{Rules: tiny, Size: 2})
	for _, w := range []*redcode.Warrior{warrior("Duck", "jmp 0"), warrior("Lemming", "dat 0"), stone(4)} {
		verdict, _ := ladder.Challenge(context.Background(), w, hill.ChallengeOptions{})
		if fmt.Print(w.Name, " enters at ", verdict.Rank); verdict.PushedOff != nil {
			fmt.Print(" and pushes off ", verdict.PushedOff.Name)
		}
		fmt.Println()
	}
	// Output:
	// Duck enters at 1
	// Lemming enters at 2
	// Stone 4 enters at 1 and pushes off Lemming
}

func names(l *hill.Ladder) string {
	var list []string
	for _, entry := range l.Entries {
		list = append(list, fmt.Sprintf("%s/%d", entry.Name, entry.Age))
	}
	return strings.Join(list, ", ")
}

func TestChallenges(t *testing.T) {
	ladder, _ := hill.NewLadder(hill.LadderSettings{Rules: tiny, Size: 3, Rounds: 20})
	for _, tc := range []struct {
		w             *redcode.Warrior
		matches, rank int
		want          string
	}{
		{warrior("Duck", "jmp 0"), 0, 1, "Duck/0"},
		{warrior("Goose", "jmp 0"), 1, 2, "Duck/1, Goose/0"},
		{warrior("Lemming", "dat 0"), 2, 3, "Duck/2, Goose/1, Lemming/0"},
		{warrior("Mayfly", "dat 0"), 3, 0, "Duck/3, Goose/2, Lemming/1"},
		{warrior("Duck", "nop 0"), 2, 2, "Goose/3, Duck/0, Lemming/2"},
	} {
		matches := 0
		verdict, err := ladder.Challenge(t.Context(), tc.w, hill.ChallengeOptions{Runner: mars.Cores(1), Progress: func(int, int) { matches++ }})
		if err != nil || matches != tc.matches || verdict.Rank != tc.rank || names(ladder) != tc.want {
			t.Fatalf("%s: %d matches, %+v, %v; ladder %s", tc.w.Name, matches, verdict, err, names(ladder))
		}
	}
	before, _ := ladder.Encode()
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := ladder.Challenge(cancelled, stone(4), hill.ChallengeOptions{})
	if after, _ := ladder.Encode(); err == nil || !bytes.Equal(before, after) {
		t.Errorf("a cancelled challenge changed the ladder: %v", err)
	}
}

func TestALadderIsARoundRobin(t *testing.T) {
	field := randomField(6)
	for _, scoring := range []hill.Scoring{hill.ByPoints, hill.ByDiversity} {
		ladder, _ := hill.NewLadder(hill.LadderSettings{Rules: tiny, Rounds: 10, Seed: 3, Scoring: scoring})
		for i, w := range field {
			w.Name = fmt.Sprint(i)
			if _, err := ladder.Challenge(t.Context(), w, hill.ChallengeOptions{}); err != nil {
				t.Fatal(err)
			}
		}
		newestFirst := slices.Clone(field)
		slices.Reverse(newestFirst)
		want, _ := hill.Tournament{Match: mars.Match{Rules: tiny, Rounds: 10, Seed: 3}}.RoundRobin(t.Context(), newestFirst)
		got := ladder.Standings()
		for i, entry := range ladder.Entries {
			if r := want.Warriors[len(field)-entry.Number]; got.Warriors[i].Score != r.Score || got.Warriors[i].Smooth != r.Smooth {
				t.Errorf("%s: got %+v, want %+v", scoring, got.Warriors[i], r)
			}
		}
		ranking, _ := hill.PushOff(got.Matrix)
		if scoring == hill.ByDiversity && ranking[len(ranking)-1] != len(ranking)-1 {
			t.Errorf("the last entry is not the first to be pushed off: %v", ranking)
		}
	}
}

// testdata/ladder-v1.json is never rewritten: every later release must open it whole.
func TestVersion1OpensWhole(t *testing.T) {
	stored, err := os.ReadFile("testdata/ladder-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{string(stored), "\ufeff" + strings.ReplaceAll(string(stored), "\n", "\r\n") + "\x1a"} {
		ladder, err := hill.DecodeLadder(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		again, _ := ladder.Encode()
		if diff := cmp.Diff(string(stored), string(again)); diff != "" {
			t.Error(diff)
		}
	}
	for want, text := range map[string]string{
		"not a whole ladder": string(stored[:len(stored)/2]), "not a ladder": "[1]",
		"format version 2": strings.Replace(string(stored), `"version": 1`, `"version": 2`, 1),
		"do not add up":    strings.Replace(string(stored), `"wins": `, `"wins": 1`, 1),
		"unknown field":    strings.Replace(string(stored), `"age"`, `"note": 1, "age"`, 1),
		"unknown opcode":   strings.Replace(string(stored), "MOV.I", "MVO.I", 1),
	} {
		if _, err := hill.DecodeLadder(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzDecodeLadder(f *testing.F) {
	stored, _ := os.ReadFile("testdata/ladder-v1.json")
	f.Add(stored)
	f.Fuzz(func(t *testing.T, data []byte) {
		if ladder, err := hill.DecodeLadder(bytes.NewReader(data)); err == nil {
			ladder.Standings()
			if _, err := ladder.Encode(); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func challengeFile(path string, step int) error {
	return hill.UpdateLadder(context.Background(), path, func(l *hill.Ladder) (_ *hill.Ladder, err error) {
		if l == nil {
			l, _ = hill.NewLadder(hill.LadderSettings{Rules: tiny, Rounds: 2, Size: 12})
		}
		_, err = l.Challenge(context.Background(), stone(step), hill.ChallengeOptions{Jobs: 1})
		return l, err
	})
}

// TestChallenger is the child process of the tests below.
func TestChallenger(t *testing.T) {
	path := os.Getenv("CHALLENGE_LADDER")
	if path == "" {
		t.Skip("only for a child process")
	}
	for step := range 2000 {
		if err := challengeFile(path, step); err != nil {
			t.Fatal(err)
		}
		fmt.Println()
	}
}

func TestChallengesAtOnceAllCount(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ladder.json")
	var all sync.WaitGroup
	for step := range 8 {
		all.Go(func() {
			if err := challengeFile(path, step); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if l, err := hill.OpenLadder(path); err != nil || len(l.Entries) != 8 {
		t.Error(l, err)
	}
}

func TestKillingLeavesAWholeLadder(t *testing.T) {
	path, challenges := filepath.Join(t.TempDir(), "ladder.json"), 0
	for trial := range 15 {
		child := exec.Command(os.Args[0], "-test.run=^TestChallenger$")
		child.Env = append(os.Environ(), "CHALLENGE_LADDER="+path)
		out, _ := child.StdoutPipe()
		if err := child.Start(); err != nil {
			t.Fatal(err)
		}
		out.Read(make([]byte, 1)) // its first challenge is saved
		time.Sleep(time.Duration(trial) * 300 * time.Microsecond)
		child.Process.Kill()
		child.Wait()
		l, err := hill.OpenLadder(path)
		if err != nil || l.Challenges <= challenges {
			t.Fatal(l, err)
		}
		challenges = l.Challenges
	}
}

func TestAFullDiskLeavesTheOldLadder(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it limits the size of files with ulimit")
	}
	path := filepath.Join(t.TempDir(), "ladder.json")
	child := exec.Command("sh", "-c", `ulimit -f 8; exec "$0" -test.run=^TestChallenger$`, os.Args[0])
	child.Env = append(os.Environ(), "CHALLENGE_LADDER="+path)
	out, _ := child.CombinedOutput()
	saved := len(out) - len(bytes.TrimLeft(out, "\n"))
	if l, err := hill.OpenLadder(path); err != nil || l.Challenges != saved || !bytes.Contains(out, []byte("file too large")) {
		t.Errorf("%+v, %v after %d challenges:\n%s", l, err, saved, out)
	}
}
