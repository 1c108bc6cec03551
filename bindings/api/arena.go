package api

import (
	"context"
	"encoding/base64"

	"github.com/redmars-go/redmars/internal/film"
	"github.com/redmars-go/redmars/internal/text"
	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/warriors"
	"github.com/redmars-go/redmars/warriors/classics"
)

// The arena's names for other packages' types.
type (
	// A FilmIndex describes the film of a round. Its times count the cycles that have been completed.
	FilmIndex = film.Index
	// A LibraryEntry is what the encyclopedia says about a warrior.
	LibraryEntry = warriors.Entry
	// LibraryResults are how a warrior fared against the others of its rules.
	LibraryResults = warriors.Results
	// A Classic is a link to a famous warrior.
	Classic = classics.Entry
)

// Film plays a round, and tells how long it is and where its reels start.
//
//bindings:remote
func Film(ctx context.Context, warriors []*Warrior, options BattleOptions) (film.Index, error) {
	battle, err := Start(ctx, warriors, options)
	if err != nil {
		return film.Index{}, err
	}
	return film.NewIndex(ctx, battle.battle)
}

// Reel returns all that happens in a round between two times of its film, in base64.
//
//bindings:remote
func Reel(ctx context.Context, warriors []*Warrior, from, until int, options BattleOptions) (string, error) {
	battle, err := Start(ctx, warriors, options)
	if err != nil {
		return "", err
	}
	reel, err := film.Reel(ctx, battle.battle, from, until)
	return base64.StdEncoding.EncodeToString(reel), err
}

// A Listing is a warrior, all at once.
type Listing struct {
	Name     string              `json:"name"`
	Author   string              `json:"author"`
	Start    int                 `json:"start"`
	Code     []ListedLine        `json:"code"`
	Warnings redcode.Diagnostics `json:"warnings"`
	Output   string              `json:"output"` // what its script printed
}

// A ListedLine is an instruction of a warrior.
type ListedLine struct {
	Instruction
	Label string `json:"label"` // such as "loop+1"
}

// List returns what a warrior assembled to.
//
//bindings:remote
func List(warrior *Warrior) (listing Listing) {
	if warrior == nil {
		return listing
	}
	listing = Listing{Name: warrior.Name(), Author: warrior.Author(), Start: warrior.Start(), Warnings: warrior.Warnings(), Output: warrior.output}
	for offset, in := range warrior.Code() {
		listing.Code = append(listing.Code, ListedLine{in, warrior.program.Label(offset)})
	}
	return listing
}

// ReadText returns the text of a file, as the assembler reads it.
//
//bindings:remote
func ReadText(file []byte) (Text, error) {
	decoded, err := text.Decode(file)
	return Text(decoded), err
}

// An Encyclopedia describes the warriors that come with redmars, and the Hall of Fame.
type Encyclopedia struct {
	Warriors []warriors.Entry  `json:"warriors"`
	Families []warriors.Family `json:"families"`
	Classics []classics.Entry  `json:"classics"`
}

// ReadEncyclopedia returns the encyclopedia.
//
//bindings:remote
func ReadEncyclopedia() Encyclopedia {
	return Encyclopedia{warriors.Catalogue(), warriors.Families(), classics.All()}
}

// A SourceFile is a warrior as it was written. The extension of its name tells the language.
type SourceFile struct {
	Filename string `json:"filename"`
	Source   Text   `json:"source"`
}

// LibrarySource returns the source of a warrior that comes with redmars.
//
//bindings:remote
func LibrarySource(name string) (SourceFile, error) {
	filename, source, err := warriors.Original(name)
	return SourceFile{filename, Text(source)}, err
}

// LibraryFor returns the names of the library's warriors that suit some rules.
//
//bindings:remote
func LibraryFor(rules redcode.Rules) ([]string, error) {
	if err := rules.Validate(); err != nil {
		return nil, err
	}
	return warriors.For(rules), nil
}

// A Scorecard is the result of a match, with that of each of its first rounds.
type Scorecard struct {
	mars.Result
	Survivors [][]int `json:"survivors"` // by round
}

// ScoreRounds plays a match, and tells who survived each of up to 500 rounds.
//
//bindings:remote
func ScoreRounds(ctx context.Context, warriors []*Warrior, options MatchOptions) (card Scorecard, err error) {
	game, err := options.game(warriors, options.Rounds)
	if err != nil {
		return card, err
	}
	game.Match.Record = true
	card.Result, err = game.Match.Run(ctx, game.Warriors...)
	for _, outcome := range card.Outcomes[:min(len(card.Outcomes), 500)] {
		var alive []int
		for i := range warriors {
			if outcome.Survived(i) {
				alive = append(alive, i)
			}
		}
		card.Survivors = append(card.Survivors, alive)
	}
	return card, err
}
