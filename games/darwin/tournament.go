package darwin

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/redmars-go/redmars/internal/pool"
)

// MaxGames bounds a tournament.
const MaxGames = 100_000

// A Tournament is many games between the same species, all of them in each.
type Tournament struct {
	Rules Rules
	// Seed is that of the first game, and each further game has the next.
	Seed  uint64
	Games int // 0 means 100
	Jobs  int // the most games at once; 0 means one per core
	// Console receives what scripts print in the first game; nil discards it.
	Console io.Writer
	// Progress, if not nil, is called after each game, from one goroutine at a time.
	Progress func(done, total int)
}

// Standings are the result of a tournament.
type Standings struct {
	Seed    uint64     `json:"seed"`
	Partial bool       `json:"partial"` // it was cut short, and only the games that had finished count
	Rules   Rules      `json:"rules"`
	Species []Standing `json:"species"` // in the order given
	Draws   int        `json:"draws"`
	Calls   int64      `json:"calls"` // in all games
	Games   []Outcome  `json:"games"`
}

// A Standing is how one species fared over all games.
type Standing struct {
	Name           string `json:"name"`
	Size           int    `json:"size"`
	Wins           int    `json:"wins"`
	Survivals      int    `json:"survivals"` // games that it was alive at the end of
	Exterminations int    `json:"exterminations"`
	// Exterminated is the seed and the reason of the first extermination, if there was one.
	Exterminated string `json:"exterminated,omitempty"`
}

// An Outcome is the end of one game, which a [Match] with its seed plays again.
type Outcome struct {
	Seed        uint64 `json:"seed"`
	Winner      int    `json:"winner"` // as in [Status]
	Time        int    `json:"time"`
	Populations []int  `json:"populations"`
}

// Run plays the games. The standings do not depend on Jobs.
// If a game fails or the context is cancelled, the error comes with partial standings.
func (t Tournament) Run(ctx context.Context, species ...*Species) (*Standings, error) {
	games := cmp.Or(t.Games, 100)
	if err := cmp.Or(within("the number of games", games, 1, MaxGames), Match{Rules: t.Rules}.Validate(species...)); err != nil {
		return nil, err
	}
	standings := &Standings{Seed: t.Seed, Rules: t.Rules.Resolved(), Games: make([]Outcome, games)}
	for _, s := range species {
		standings.Species = append(standings.Species, Standing{Name: s.Name, Size: s.Size})
	}
	var mu sync.Mutex
	done, firstExtermination := 0, make([]int, len(species))
	latest := make([]*Game, pool.Workers(t.Jobs, games)) // by worker
	err := pool.Each(ctx, len(latest), games, func(ctx context.Context, worker, i int) error {
		match := Match{Rules: t.Rules, Seed: t.Seed + uint64(i)}
		if i == 0 {
			match.Console = t.Console
		}
		game, err := match.Start(species...)
		if err == nil {
			game.inherit(latest[worker])
			latest[worker] = game
			err = game.Advance(ctx, Span{})
		}
		if err != nil {
			return fmt.Errorf("the game with seed %d: %w", match.Seed, err)
		}
		status := game.Status()
		mu.Lock()
		defer mu.Unlock()
		standings.add(i, Outcome{match.Seed, status.Winner, status.Time, game.state.census().Populations}, status.Calls)
		for n, score := range status.Species {
			if s := &standings.Species[n]; score.Exterminated != "" {
				if s.Exterminations++; s.Exterminations == 1 || i < firstExtermination[n] {
					s.Exterminated, firstExtermination[n] = fmt.Sprintf("seed %d: %s", match.Seed, score.Exterminated), i
				}
			}
		}
		if done++; t.Progress != nil {
			t.Progress(done, games)
		}
		return nil
	})
	standings.Partial = err != nil
	standings.Games = slices.DeleteFunc(standings.Games, func(game Outcome) bool { return game.Populations == nil })
	return standings, err
}

func (s *Standings) add(game int, outcome Outcome, calls int) {
	s.Games[game] = outcome
	s.Calls += int64(calls)
	if outcome.Winner == 0 {
		s.Draws++
	} else {
		s.Species[outcome.Winner-1].Wins++
	}
	for i, population := range outcome.Populations {
		s.Species[i].Survivals += min(population, 1)
	}
}
