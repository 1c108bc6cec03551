package algogames_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"slices"

	"github.com/redmars-go/redmars/games/algogames"
)

func Example() {
	ctx := context.Background()
	arena, err := algogames.LoadArena(ctx, "@kalaha")
	if err != nil {
		log.Fatal(err)
	}
	var teams []algogames.Team
	for _, source := range []string{"@kalaha/greedy", "@kalaha/random"} {
		p, err := algogames.LoadParticipant(ctx, source)
		if err != nil {
			log.Fatal(err)
		}
		teams = append(teams, algogames.Team{p})
	}
	match := algogames.Match{Arena: arena, Seed: "1", Settings: algogames.Settings{"general": {"bestOf": 3}}}
	result, err := match.Run(ctx, teams...)
	if err != nil {
		log.Fatal(err)
	}
	for _, team := range result.Teams {
		fmt.Println(team.Members[0].Name, team.Average)
	}
	// Output:
	// greedy 35.7
	// random 12.3
}

// A participant in Go can play in an arena in JavaScript.
func ExampleParticipant() {
	leftmost := &algogames.Participant{Name: "Leftmost", Start: func(algogames.Briefing) (algogames.Worker, error) {
		return func(_ context.Context, message json.RawMessage) (any, error) {
			var board []int
			err := json.Unmarshal(message, &board)
			return slices.IndexFunc(board, func(seeds int) bool { return seeds > 0 }), err
		}, nil
	}}
	ctx := context.Background()
	arena, err := algogames.LoadArena(ctx, "@kalaha")
	if err != nil {
		log.Fatal(err)
	}
	result, err := algogames.Match{Arena: arena}.Run(ctx, algogames.Team{leftmost}, algogames.Team{leftmost})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Teams[0].Total, result.Teams[1].Total)
	// Output: 12 36
}

// An arena in Go, where the highest number below ten wins.
func ExampleTournament() {
	arena := &algogames.Arena{Name: "Highest", Play: func(ctx context.Context, table *algogames.Table) error {
		for _, team := range table.Teams {
			var number float64
			if err := team[0].Ask(ctx, "your number?", &number); err == nil && number < 10 {
				team[0].AddScore(number)
			}
		}
		return nil
	}}
	var field []*algogames.Participant
	for _, number := range []int{4, 12, 9} {
		worker := func(context.Context, json.RawMessage) (any, error) { return number, nil }
		field = append(field, &algogames.Participant{
			Name:  fmt.Sprint("Always ", number),
			Start: func(algogames.Briefing) (algogames.Worker, error) { return worker, nil },
		})
	}
	standings, err := algogames.Tournament{Arena: arena}.Run(context.Background(), field...)
	if err != nil {
		log.Fatal(err)
	}
	for _, i := range standings.Ranking {
		record := standings.Participants[i]
		fmt.Printf("%s: %d wins\n", record.Name, record.Wins)
	}
	// Output:
	// Always 9: 4 wins
	// Always 4: 2 wins
	// Always 12: 0 wins
}
