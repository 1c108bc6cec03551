// Darwin pits an organism written in Go against the built-in breeder and any
// scripts that it is given, and prints the populations as the game goes on.
//
//	go run ./examples/darwin examples/darwin/creeper.js
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/redmars-go/redmars/games/darwin"
)

const size = 36

var guarded = []int{0, 1, 2, 3, 4, 5, 12, 13, 14, 15, 16, 17, 24, 25, 26, 27, 28, 29}

// settler fills all the room that each probe finds, and not just one place in it.
var settler = &darwin.Species{Name: "Settler", Size: size, Protected: guarded, Turn: func(o *darwin.Organism) {
	for {
		target := o.Random(o.Arena())
		found, ok := o.Probe(target)
		if !ok {
			return
		} else if found.Owner == o.Species() {
			continue
		} else if found.Owner != 0 && !o.Kill(target) {
			return
		}
		for origin := found.Bot; origin+size <= found.Top; origin += size {
			if !o.Claim(origin) {
				return
			}
		}
	}
}}

func main() {
	darwin.Isolate(settler) // optional: gives scripts a hard bound on memory
	ctx := context.Background()
	breeder, err := darwin.Builtin(ctx, "breeder")
	if err != nil {
		log.Fatal(err)
	}
	species := []*darwin.Species{settler, breeder}
	for _, path := range os.Args[1:] {
		script, err := darwin.LoadFile(ctx, path)
		if err != nil {
			log.Fatal(err)
		}
		species = append(species, script)
	}
	game, err := darwin.Match{Rules: darwin.Rules{Time: 20_000}, Seed: 1}.Start(species...)
	if err != nil {
		log.Fatal(err)
	}
	for !game.Over() {
		if err := game.Advance(ctx, darwin.Span{Calls: 1000}); err != nil {
			log.Fatal(err)
		}
		status := game.Status()
		fmt.Printf("tick %5d:", status.Time)
		for _, score := range status.Species {
			fmt.Printf("  %s %3d", score.Name, score.Population)
		}
		fmt.Println()
	}
}
