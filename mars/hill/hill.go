// Package hill plays many matches: a warrior against a benchmark, a round
// robin, a melee, and a king-of-the-hill ladder.
//
// Every pairing uses the same seed, so any one of them can be repeated alone
// as a [mars.Match]. Results do not depend on the number of cores.
package hill

import (
	"context"
	"sync"

	"github.com/redmars-go/redmars/internal/pool"
	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
)

// A Tournament is how each of many matches is played.
//
// If the context is cancelled, its methods return the context's error together
// with the matches that had finished, marked as partial.
type Tournament struct {
	// Match gives the rules, rounds, seed and cores.
	Match mars.Match
	// Runner plays the matches, thousands to a call and two calls at a time;
	// nil means this process. Matches count as finished when their call returns
	// or, if the runner has a method RunEach like that of package cluster, one by one.
	Runner mars.Runner
	// Progress, if not nil, hears of each finished match, one call at a time.
	Progress func(done, total int)
}

// A pairing is the warriors of one match.
type pairing []*redcode.Warrior

// play runs a number of matches. It calls study for each on one of the local
// cores, and then the function that study returns, one at a time.
func (t Tournament) play(ctx context.Context, matches int, pick func(i int) pairing,
	study func(ctx context.Context, i int, result mars.Result) (keep func(), err error)) error {
	var keeping sync.Mutex
	done, match, workers := 0, t.Match, pool.Workers(t.Match.Jobs, matches)
	if match.Record = true; matches >= 2*workers && workers > 1 {
		match.Jobs = 1
	}
	next := func(ctx context.Context, i int) (played, error) {
		result, err := match.Run(ctx, pick(i)...)
		return played{i, result}, err
	}
	if t.Runner != nil {
		d := delegate(ctx, t.Runner, match, matches, pick)
		defer d.stop()
		next = d.next
	}
	return pool.Each(ctx, workers, matches, func(ctx context.Context, _, task int) error {
		p, err := next(ctx, task)
		if err != nil {
			return err
		}
		keep, err := study(ctx, p.index, p.result)
		if err != nil {
			return err
		}
		keeping.Lock()
		defer keeping.Unlock()
		keep()
		if done++; t.Progress != nil {
			t.Progress(done, matches)
		}
		return nil
	})
}

// resolved checks everything before anything is played, and fills in the defaults.
func (t Tournament) resolved(perMatch int, warriors ...*redcode.Warrior) (_ Tournament, err error) {
	t.Match.Record = true
	if t.Match, err = t.Match.Resolved(perMatch); err != nil {
		return t, err
	}
	return t, t.Match.Rules.ValidateWarriors(warriors...)
}

// exhaustive reports whether the match leaves nothing to chance for these
// warriors: it plays all placements equally often, and their order cannot matter.
func (t Tournament) exhaustive(warriors ...*redcode.Warrior) bool {
	if !t.Match.Permute {
		return false
	}
	for _, w := range warriors {
		for _, in := range w.Code {
			if in.Op == redcode.LDP {
				return false
			}
		}
	}
	all, err := mars.Match{Rules: t.Match.Rules, Permute: true}.Resolved(2)
	return err == nil && t.Match.Rounds%all.Rounds == 0
}
