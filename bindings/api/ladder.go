package api

import (
	"bytes"
	"cmp"
	"context"
	"errors"

	"github.com/redmars-go/redmars/mars/hill"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/warriors"
)

var errNoLadder = errors.New("the ladder is empty: get one from NewLadder or OpenLadder")

// A Ladder is a king-of-the-hill competition.
type Ladder struct{ ladder *hill.Ladder }

// NewLadder returns an empty ladder.
//
//bindings:remote
func NewLadder(settings hill.LadderSettings) (*Ladder, error) {
	ladder, err := hill.NewLadder(settings)
	return &Ladder{ladder}, err
}

// OpenLadder returns the ladder in a file.
//
//bindings:remote
func OpenLadder(file []byte) (*Ladder, error) {
	ladder, err := hill.DecodeLadder(bytes.NewReader(file))
	return &Ladder{ladder}, err
}

// A LadderView is a ladder as it stands.
type LadderView struct {
	File       string              `json:"file"` // as "redmars ladder" keeps it
	Settings   hill.LadderSettings `json:"settings"`
	Preset     string              `json:"preset"` // the hill that has its rules, but for any torus, or ""
	Challenges int                 `json:"challenges"`
	Places     []Place             `json:"places"` // best first
	Matrix     [][]float64         `json:"matrix"` // points per round of each place against each other
	News       string              `json:"news"`   // how the challenge ended, if there was one
}

// A Place is a warrior on a ladder.
type Place struct {
	hill.Record
	Number  int    `json:"number"` // of its challenge; of two, the later moved first
	Author  string `json:"author"`
	Age     int    `json:"age"` // the challenges that it has survived
	Redcode string `json:"redcode"`
}

// ViewLadder returns a ladder as it stands.
//
//bindings:remote
func ViewLadder(ladder *Ladder) (LadderView, error) {
	l := cmp.Or(ladder, new(Ladder)).ladder
	if l == nil {
		return LadderView{}, errNoLadder
	}
	file, err := l.Encode()
	standings := l.Standings()
	view := LadderView{File: string(file), Settings: l.Settings, Challenges: l.Challenges, Matrix: standings.Matrix}
	for _, name := range redcode.PresetNames() {
		if rules, err := Preset(name, PresetOptions{}); err == nil && view.Preset == "" {
			if rules, _ = rules.Override(redcode.Rules{Torus: l.Settings.Rules.Torus}); rules.Resolved() == l.Settings.Rules {
				view.Preset = name
			}
		}
	}
	for i, entry := range l.Entries {
		view.Places = append(view.Places, Place{standings.Warriors[i], entry.Number, entry.Author, entry.Age, entry.Redcode})
	}
	return view, err
}

// Challenge plays a warrior against every entry of a ladder, and ranks them anew.
//
//bindings:remote
func Challenge(ctx context.Context, ladder *Ladder, warrior *Warrior) (LadderView, error) {
	if ladder == nil || ladder.ladder == nil {
		return LadderView{}, errNoLadder
	}
	verdict, err := ladder.ladder.Challenge(ctx, cmp.Or(warrior, new(Warrior)).program, hill.ChallengeOptions{})
	if err != nil {
		return LadderView{}, err
	}
	view, err := ViewLadder(ladder)
	view.News = verdict.News()
	return view, err
}

// LadderStarters returns the names of the library's warriors that fill a new ladder.
//
//bindings:remote
func LadderStarters(rules redcode.Rules) ([]string, error) {
	if err := rules.Validate(); err != nil {
		return nil, err
	}
	return warriors.Starters(rules), nil
}
