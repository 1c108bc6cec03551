// Uses one feature of the Go library, as the programs beside it do through the other interfaces.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strconv"
	"time"

	"github.com/redmars-go/redmars/convert"
	"github.com/redmars-go/redmars/gen/load"
	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/mars/hill"
	"github.com/redmars-go/redmars/mars/report"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/species"
	"github.com/redmars-go/redmars/warriors"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	load.Isolate()
	var input struct{ Redcode, Scripts []string }
	json.Unmarshal(must(os.ReadFile("input.json")), &input)
	ctx, n, sum, start := context.Background(), must(strconv.Atoi(os.Args[2])), 0, time.Now()
	field := func(count int) (all []*redcode.Warrior) {
		for _, source := range input.Redcode[:count] {
			all = append(all, must(redcode.Assemble("warrior.red", []byte(source), redcode.Rules{})))
		}
		return all
	}
	tournament := hill.Tournament{Match: mars.Match{Rounds: 20}}
	switch os.Args[1] {
	case "assemble": // n files
		for _, w := range field(n) {
			sum += len(w.Code)
		}
	case "script": // n files
		for _, source := range input.Scripts[:n] {
			sum += len(must(load.Bytes(ctx, "warrior.js", []byte(source), redcode.Rules{})).Code)
		}
	case "convert": // n files
		for _, source := range input.Redcode[:n] {
			sum += len(must(convert.Converter{}.Convert(ctx, load.Source{Filename: "warrior.red", Data: []byte(source)}, "py")).Text)
		}
	case "match": // n rounds
		sum = must(mars.Match{Rounds: n}.Run(ctx, field(2)...)).Warriors[0].Score
	case "round_robin": // about n pairs
		sum = must(tournament.RoundRobin(ctx, field(int(math.Sqrt(float64(2*n)))+1))).Warriors[0].Wins
	case "benchmark": // n opponents
		all := field(n + 1)
		sum = must(tournament.Benchmark(ctx, all[0], all[1:], 2)).Total.Wins
	case "post_mortem": // n rounds
		pair := field(2)
		for round := range n {
			sum += must(report.Round(ctx, mars.Match{}, round+1, report.Options{}, pair...)).Cycles
		}
	case "species": // n warriors
		for _, w := range field(n) {
			sum += must(species.Measure(ctx, w, redcode.Rules{})).CellsExecuted
		}
	case "step": // n cycles, with their events
		paper := must(warriors.Load("silk-imp", redcode.Rules{}))
		battle := must(mars.Match{}.Battle(ctx, 1, paper, paper))
		var events []mars.Event
		note := func(e mars.Event) { events = append(events, e) }
		battle.Observer = mars.Observer{Execute: note, Read: note, Spawn: note, Write: func(e mars.Event, _ mars.Change) { note(e) }}
		for ; sum < 2*n && battle.Step(); sum++ {
			events = events[:0]
		}
	}
	fmt.Println(time.Since(start).Seconds(), sum)
}
