// Algogames enters a Kalaha player that is written in Go in a tournament,
// against the participants that its arguments name or else the built-in ones.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"github.com/redmars-go/redmars/games/algogames"
)

// rightmost sows the pit nearest its store, unless another earns a free move.
func rightmost(_ context.Context, message json.RawMessage) (any, error) {
	var board []int
	if err := json.Unmarshal(message, &board); err != nil {
		return nil, err
	}
	store, choice, free := len(board)/2-1, 0, false
	for pit, seeds := range board[:store] {
		if pit+seeds == store {
			choice, free = pit, true
		} else if seeds > 0 && !free {
			choice = pit
		}
	}
	return choice, nil
}

func main() {
	algogames.Isolate() // first, so that each script has a hard bound on its memory
	ctx := context.Background()

	arena, err := algogames.LoadArena(ctx, "@kalaha")
	if err != nil {
		log.Fatal(err)
	}
	field := []*algogames.Participant{{
		Name:  "Rightmost",
		Start: func(algogames.Briefing) (algogames.Worker, error) { return rightmost, nil },
	}}
	sources := os.Args[1:]
	if len(sources) == 0 {
		sources = []string{"@kalaha/random", "@kalaha/greedy"}
	}
	for _, source := range sources {
		p, err := algogames.LoadParticipant(ctx, source)
		if err != nil {
			log.Fatal(err)
		}
		field = append(field, p)
	}
	standings, err := algogames.Tournament{Arena: arena, Seed: "1"}.Run(ctx, field...)
	if err != nil {
		log.Fatal(err)
	}
	for rank, i := range standings.Ranking {
		record := standings.Participants[i]
		fmt.Printf("%d. %s: %.1f seeds a match\n", rank+1, record.Name, record.Score)
	}
}
