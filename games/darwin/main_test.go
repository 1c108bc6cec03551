package darwin

import (
	"os"
	"path/filepath"
	"testing"
)

// guest is a species in Go that child processes know.
var guest = &Species{Name: "Guest", Size: 32, Protected: []int{0, 5}, Turn: func(o *Organism) { breed(o) }}

func TestMain(m *testing.M) {
	Isolate(guest)
	os.Exit(m.Run())
}

// inProcess plays a test's games without child processes, as WebAssembly does.
func inProcess(t testing.TB) {
	was := isolated.Swap(false)
	t.Cleanup(func() { isolated.Store(was) })
}

func inBothHosts(t *testing.T, test func(t *testing.T)) {
	t.Run("child", test)
	t.Run("in process", func(t *testing.T) {
		inProcess(t)
		test(t)
	})
}

func builtins(t testing.TB, ids ...string) []*Species {
	t.Helper()
	var species []*Species
	for _, id := range ids {
		s, err := Builtin(t.Context(), id)
		if err != nil {
			t.Fatal(err)
		}
		species = append(species, s)
	}
	return species
}

// ports returns the scripts that make the same moves as a built-in organism.
func ports(t testing.TB, name string) []*Species {
	t.Helper()
	paths, _ := filepath.Glob("*/" + name + ".*")
	var species []*Species
	for _, path := range paths {
		s, err := LoadFile(t.Context(), filepath.ToSlash(path))
		if err != nil {
			t.Fatal(err)
		}
		species = append(species, s)
	}
	if len(species) == 0 {
		t.Fatal("no script for", name)
	}
	return species
}

func load(t testing.TB, filename, source string) *Species {
	t.Helper()
	s, err := Load(t.Context(), filename, []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func idle() *Species { return &Species{Name: "Idle", Size: 100, Turn: func(*Organism) {}} }

func run(t testing.TB, m Match, species ...*Species) *Log {
	t.Helper()
	log, err := m.Run(t.Context(), species...)
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func start(t testing.TB, m Match, species ...*Species) *Game {
	t.Helper()
	game, err := m.Start(species...)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func advance(t testing.TB, game *Game, span Span) {
	t.Helper()
	if err := game.Advance(t.Context(), span); err != nil {
		t.Fatal(err)
	}
}

// withAnotherTurn changes a species until the test ends.
func withAnotherTurn(t *testing.T, s *Species) *Species {
	turn := s.Turn
	s.Turn = func(o *Organism) { turn(o) }
	t.Cleanup(func() { s.Turn = turn })
	return s
}
