package algogames

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/redmars-go/redmars/games/algogames/internal/script"
)

// maxMessages ends a game that never would, and is not a [stall].
const maxMessages = 50_000

// A scriptArena referees a match by carrying messages to and from an arena in the sandbox.
type scriptArena struct {
	script.Arena
	session *script.Session
}

func openScriptArena(ctx context.Context, arena *script.Arena) *scriptArena {
	return &scriptArena{*arena, script.Service().Open(ctx)}
}

// checkSyntax compiles an arena's files in the sandbox, since even that can take much memory.
func checkSyntax(ctx context.Context, arena *script.Arena) error {
	files := slices.Clone(arena.Files)
	for _, dependency := range arena.Dependencies {
		files = append(files, dependency.File)
	}
	session := script.Service().Open(ctx)
	defer session.Close()
	reply, err := session.Call(ctx, script.Limits(script.TurnSteps).Time, script.Request{Check: files})
	if reply.Fault != "" {
		return errors.New(reply.Fault)
	}
	return err
}

func (a *scriptArena) play(ctx context.Context, t *Table) error {
	settings, _ := json.Marshal(t.Settings)
	a.Seed, a.Settings, a.Console, a.Teams = t.seed, string(settings), t.series.Console, make([][]string, len(t.Teams))
	for _, seat := range t.seats {
		a.Teams[seat.Team] = append(a.Teams[seat.Team], seat.Name)
	}
	var idle stall
	for request, messages := (script.Request{Arena: &a.Arena}), 0; ; {
		reply, err := a.session.Call(ctx, 2*script.Limits(script.TurnSteps).Time, request)
		if err != nil {
			return err
		}
		turn := reply.Turn
		for _, entry := range turn.Log {
			t.record(entry.Type, []byte(entry.Value))
		}
		if turn.Ending != nil {
			return t.end(turn.Ending)
		} else if len(turn.Orders) == 0 {
			return errors.New("the arena waits for nothing, and has not called ArenaHelper.postDone")
		} else if messages += len(turn.Orders); messages > maxMessages {
			return fmt.Errorf("the match did not end within the limit of %d messages", maxMessages)
		}
		request = script.Request{}
		if request.Answers, err = t.exchange(ctx, turn.Orders); err != nil {
			return err
		} else if err := idle.watch(t, turn, request.Answers); err != nil {
			return err
		}
		for i := range request.Answers {
			request.Answers[i].Console = nil
		}
	}
}

func (t *Table) end(ending *script.Ending) error {
	if ending.Scores == "" {
		abort := &Abort{Type: ending.Type}
		json.Unmarshal([]byte(ending.Value), &abort.Value) // undefined stays nil
		if ending.Blame > 0 && ending.Blame <= len(t.seats) {
			abort.Participant = t.seats[ending.Blame-1].Name
		}
		return abort
	}
	// An arena can change the built-ins that its scores pass through, so they are checked.
	errScores := errors.New("the arena's scores do not fit its teams")
	var scores []Score
	if json.Unmarshal([]byte(ending.Scores), &scores) != nil || len(scores) != len(t.Teams) {
		return errScores
	}
	for i, team := range t.Teams {
		if len(scores[i].Members) != len(team) {
			return errScores
		}
		team[0].AddScore(scores[i].Score)
		for j, seat := range team {
			seat.AddBonus(scores[i].Members[j].Bonus)
		}
	}
	return nil
}
