package darwin_test

import (
	"context"
	"fmt"

	"github.com/redmars-go/redmars/games/darwin"
)

func Example() {
	ctx := context.Background()
	sniper := &darwin.Species{Name: "Sniper", Size: 20, Protected: []int{0, 1, 2}, Turn: func(o *darwin.Organism) {
		for {
			target := o.Random(o.Arena())
			found, ok := o.Probe(target)
			if !ok {
				return // the cell was protected, or the calls are used up
			}
			if found.Owner != 0 && found.Owner != o.Species() {
				o.Kill(target)
			}
		}
	}}
	breeder, _ := darwin.Builtin(ctx, "breeder")
	log, err := darwin.Match{Seed: 1}.Run(ctx, sniper, breeder)
	if err != nil {
		panic(err)
	}
	fmt.Println(log.Species[log.Winner-1].Name, "wins")
	// Output: Breeder wins
}

func ExampleLoad() {
	ctx := context.Background()
	rash, err := darwin.Load(ctx, "rash.star", []byte("SIZE = 15\nPROTECTED = [0]\ndef turn():\n  kill(0)"))
	if err != nil {
		panic(err)
	}
	hunter, _ := darwin.Builtin(ctx, "hunter")
	log, _ := darwin.Match{}.Run(ctx, rash, hunter)
	fmt.Println(log.Species[0].Exterminated)
	// Output: rash.star:4: kill(0) follows no probe in this turn
}

func ExampleGame_Advance() {
	ctx := context.Background()
	adaptive, _ := darwin.Builtin(ctx, "adaptive")
	hunter, _ := darwin.Builtin(ctx, "hunter")
	game, _ := darwin.Match{Seed: 1, Events: 10}.Start(adaptive, hunter)
	for !game.Over() {
		if err := game.Advance(ctx, darwin.Span{Calls: 1000}); err != nil {
			panic(err)
		}
		now := game.Snapshot()
		fmt.Println(now.Species[0].Population, now.Species[1].Population, now.Events[9].Kind)
	}
	// Output:
	// 106 68 pass
	// 161 22 pass
	// 194 0 kill
}

func ExampleTournament() {
	ctx := context.Background()
	var species []*darwin.Species
	for _, id := range []string{"adaptive", "breeder", "hunter"} {
		s, _ := darwin.Builtin(ctx, id)
		species = append(species, s)
	}
	standings, _ := darwin.Tournament{Seed: 1, Games: 100}.Run(ctx, species...)
	for _, s := range standings.Species {
		fmt.Println(s.Name, s.Wins)
	}
	// Output:
	// Adaptive 77
	// Breeder 23
	// Hunter 0
}
