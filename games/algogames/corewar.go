package algogames

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"

	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
)

// coreWar is the arena where a participant answers with a warrior, and may study the others' before the next bout.
func coreWar() *Arena {
	var hills []any
	for _, name := range redcode.PresetNames() {
		hills = append(hills, name)
	}
	pages, _ := fs.Sub(builtinFiles, "arenas/corewar")
	return &Arena{
		Name:   "Core War",
		Limits: Limits{Teams: Range{2, 8}, PerTeam: Range{1, 1}},
		Options: []Option{
			{Group: "rules", Key: "hill", Default: "94", Choices: hills, Comment: "The size of the core, and the other limits."},
			{Group: "rules", Key: "bouts", Default: 3, Min: new(1.0), Max: new(100.0), Step: new(1.0), Comment: "How often each is asked for a warrior."},
			{Group: "rules", Key: "rounds", Default: 20, Min: new(1.0), Max: new(1000.0), Step: new(1.0), Comment: "Rounds in a bout."},
			{Group: "rules", Key: "reveal", Default: true, Comment: "Show everyone the warriors of earlier bouts."},
		},
		Files:  pages,
		Replay: "/replay.html",
		Play:   playCoreWar,
	}
}

// A bout is the record of one set of warriors, by team.
type bout []entry

// An entry is a warrior and how it fared. One with an error scores nothing.
type entry struct {
	Name    string `json:"name"`
	Redcode string `json:"redcode,omitempty"` // as a load file
	Error   string `json:"error,omitempty"`
	Wins    int    `json:"wins"`
	Losses  int    `json:"losses"`
	Ties    int    `json:"ties"`
	Score   int    `json:"score"`
}

// A submission assembles a reply as it is decoded, so that bad Redcode is its participant's fault.
type submission struct {
	assembler redcode.Assembler
	warrior   *redcode.Warrior
}

func (s *submission) UnmarshalJSON(data []byte) error {
	var source string
	err := json.Unmarshal(data, &source)
	if err == nil {
		s.warrior, err = s.assembler.Assemble("warrior.red", []byte(source))
	}
	return err
}

func playCoreWar(ctx context.Context, t *Table) error {
	var settings struct {
		Rules struct {
			Hill          string
			Bouts, Rounds int
			Reveal        bool
		}
	}
	if err := t.Settings.Decode(&settings); err != nil {
		return err
	}
	rules, err := redcode.Preset(settings.Rules.Hill)
	if err != nil {
		return err
	}
	match := mars.Match{Rules: rules.Resolved(), Rounds: settings.Rules.Rounds, Jobs: 1, Record: true}
	history := []bout{}
	for range settings.Rules.Bouts {
		match.Seed = t.Rand.Uint64N(1 << 53)
		played, err := playBout(ctx, t, match, history)
		if err != nil {
			return err
		}
		for i := 0; i < len(played) && !settings.Rules.Reveal; i++ {
			played[i].Name, played[i].Redcode, played[i].Error = "", "", ""
		}
		history = append(history, played)
	}
	return nil
}

func playBout(ctx context.Context, t *Table, match mars.Match, history []bout) (bout, error) {
	assembler := redcode.Assembler{Rules: match.Rules, Warriors: len(t.Teams), Rounds: match.Rounds}
	played, warriors := make(bout, len(t.Teams)), make([]*redcode.Warrior, len(t.Teams))
	for i, team := range t.Teams {
		reply := submission{assembler: assembler}
		err := team[0].Ask(ctx, map[string]any{"rules": match.Rules, "team": i, "history": history}, &reply)
		if fault, ok := errors.AsType[*Fault](err); ok {
			played[i].Error = fault.Message
			reply.warrior, err = assembler.Assemble("forfeit.red", []byte("dat #0, #0"))
		} else if err == nil {
			played[i].Name, played[i].Redcode = reply.warrior.Name, reply.warrior.LoadFile(match.Rules)
		}
		if warriors[i] = reply.warrior; err != nil {
			return nil, err
		}
	}
	result, err := match.Run(ctx, warriors...)
	if err != nil {
		return nil, err
	}
	for i, score := range result.Warriors {
		e := &played[i]
		if e.Wins, e.Losses, e.Ties, e.Score = score.Wins, score.Losses, score.Ties, score.Score; e.Error != "" {
			e.Wins, e.Losses, e.Ties, e.Score = 0, match.Rounds, 0, 0
		}
		t.Teams[i][0].AddScore(float64(e.Score))
	}
	if t.series.MaxLog < 0 {
		return played, nil
	}
	battle, err := match.Battle(ctx, 1, warriors...)
	if err == nil {
		t.Log("bout", map[string]any{"seed": match.Seed, "warriors": played, "frames": sketch(battle, result.Outcomes[0].Cycles)})
	}
	return played, err
}

// A frame shows a moment of a round. Each letter of Core stands for a stretch of
// cells: "a" if the first warrior wrote there last, "A" if it ran there since
// the frame before, and "." if none has been there.
type frame struct {
	Cycle     int    `json:"cycle"`
	Core      string `json:"core"`
	Processes []int  `json:"processes"`
}

// sketch plays a round that is known to last so many cycles, in few enough frames for a log.
func sketch(battle *mars.Battle, cycles int) (frames []frame) {
	const mostFrames, mostStretches = 60, 1000
	size := battle.Rules().CoreSize
	core := bytes.Repeat([]byte("."), min(size, mostStretches))
	stretch := func(address int) *byte { return &core[address%size*len(core)/size] }
	for i, warrior := range battle.Warriors() {
		for offset := range warrior.Code {
			*stretch(battle.Placement().Positions[i] + offset) = 'A' + byte(i)
		}
	}
	battle.Observer.Execute = func(e mars.Event) { *stretch(e.Address) = 'A' + byte(e.Warrior) }
	battle.Observer.Write = func(e mars.Event, _ mars.Change) {
		if at := stretch(e.Address); *at != 'A'+byte(e.Warrior) {
			*at = 'a' + byte(e.Warrior)
		}
	}
	for {
		f := frame{Cycle: min(battle.Cycle(), cycles), Core: string(core)}
		for i := range battle.Warriors() {
			f.Processes = append(f.Processes, battle.ProcessCount(i))
		}
		if frames = append(frames, f); battle.Done() {
			return frames
		}
		copy(core, bytes.ToLower(core))
		for until := f.Cycle + cycles/mostFrames + 1; battle.Cycle() < until && !battle.Done(); {
			battle.Step()
		}
	}
}
