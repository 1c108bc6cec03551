package darwin

import (
	"path"
	"testing"
)

// BenchmarkCalls plays each organism against itself, and reports calls to the
// umpire a second. Scripts play in a child process, as they do in the command.
func BenchmarkCalls(b *testing.B) {
	for _, name := range []string{"breeder", "hunter", "adaptive"} {
		b.Run(name, func(b *testing.B) { benchmarkCalls(b, builtins(b, name)[0]) })
		for _, port := range ports(b, name) {
			b.Run(path.Base(port.source.Filename), func(b *testing.B) { benchmarkCalls(b, port) })
		}
	}
}

// BenchmarkCallsInProcess is the same without child processes, for profiles.
func BenchmarkCallsInProcess(b *testing.B) {
	inProcess(b)
	BenchmarkCalls(b)
}

func benchmarkCalls(b *testing.B, s *Species) {
	calls := 0
	b.ReportAllocs()
	for seed := uint64(0); b.Loop(); seed++ {
		calls += run(b, Match{Seed: seed}, s, s).Calls
	}
	b.ReportMetric(float64(calls)/b.Elapsed().Seconds(), "calls/s")
}

// BenchmarkFrame is what a live view does for each picture.
func BenchmarkFrame(b *testing.B) {
	for _, id := range []string{"adaptive", "adaptive.js"} {
		b.Run(id, func(b *testing.B) {
			game := start(b, Match{Rules: Rules{Time: MaxTime}, Events: 200}, builtins(b, id, id)...)
			for b.Loop() {
				advance(b, game, Span{Calls: 100})
				game.Snapshot()
			}
		})
	}
}
