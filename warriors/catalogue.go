package warriors

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/topology"
)

// An Entry is what the encyclopedia says about a warrior.
type Entry struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Author string `json:"author"`
	Family string `json:"family"` // the name of one of [Families]
	// Rules are those that it was written for: a preset such as "nano", or a
	// shape such as "100x80" for the standard rules on that torus.
	Rules     string   `json:"rules"`
	File      string   `json:"file"`      // the name of its [Original]
	Length    int      `json:"length"`    // in instructions
	Constants []string `json:"constants"` // that can be set in its Original
	Strategy  []string `json:"strategy"`  // how it fights, line by line
	Results   Results  `json:"results"`
}

// Results are how a warrior fared in a round robin of the library's warriors for its rules.
type Results struct {
	Rules  string `json:"rules"`  // as in [Entry], but 94nop warriors play under 94
	Rounds int    `json:"rounds"` // against each opponent
	Seed   uint64 `json:"seed"`
	Rank   int    `json:"rank"` // from 1
	// Score is in points per 100 rounds: 300 for winning all, and 100 for tying all.
	Score float64 `json:"score"`
	// Against has its score against each opponent, by ID.
	Against map[string]float64 `json:"against"`
}

// HomeRules returns the rules that the warrior was written for.
func (e Entry) HomeRules() (redcode.Rules, error) {
	if rules, err := redcode.Preset(e.Rules); err == nil {
		return rules, nil
	}
	shape, err := topology.Parse(e.Rules)
	if err != nil {
		return redcode.Rules{}, fmt.Errorf("the rules %q are neither a preset nor a shape", e.Rules)
	}
	return redcode.Rules{Torus: shape}, nil
}

// Catalogue returns the entry of every warrior, in order of ID.
func Catalogue() []Entry {
	// The file is generated and embedded, and a test reads it, so neither step can fail.
	data, _ := files.ReadFile("generated/catalogue.json")
	var entries []Entry
	_ = json.Unmarshal(data, &entries)
	return entries
}

// Describe returns the entry of one warrior.
func Describe(id string) (Entry, error) {
	for _, e := range Catalogue() {
		if e.ID == strings.ToLower(id) {
			return e, nil
		}
	}
	return Entry{}, unknown(id)
}

// For returns the names of the warriors that suit some rules, in order: those that
// load under them, and were written for the same core, process limit and standard.
// If there are none, it takes the '94 warriors that load, and failing that any that do.
func For(rules redcode.Rules) []string {
	catalogue := Catalogue()
	for _, suits := range []func(home redcode.Rules) bool{
		func(home redcode.Rules) bool { return sameGame(home, rules) },
		func(home redcode.Rules) bool { return sameGame(home, redcode.Standard()) },
		func(redcode.Rules) bool { return true },
	} {
		var ids []string
		for _, e := range catalogue {
			if home, err := e.HomeRules(); err == nil && suits(home) {
				ids = append(ids, e.ID)
			}
		}
		ids = slices.DeleteFunc(ids, func(id string) bool {
			_, err := Load(id, rules)
			return err != nil
		})
		if len(ids) > 0 {
			return ids
		}
	}
	return nil
}

// Starters returns up to eight of the warriors [For] some rules, to fill a new ladder.
func Starters(rules redcode.Rules) (chosen []string) {
	ids := For(rules)
	count := min(8, len(ids))
	for i := range count {
		chosen = append(chosen, ids[i*len(ids)/count])
	}
	return chosen
}

func sameGame(a, b redcode.Rules) bool {
	a, b = a.Resolved(), b.Resolved()
	return a.CoreSize == b.CoreSize && a.Torus == b.Torus && a.MaxProcesses == b.MaxProcesses && a.ICWS88 == b.ICWS88
}
