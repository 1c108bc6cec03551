package cli

import (
	"fmt"

	"github.com/redmars-go/redmars/games/darwin"
	"github.com/redmars-go/redmars/internal/text"
)

func (a *app) printDarwinLog(log *darwin.Log) {
	if len(log.Events) > 0 {
		t := newTable(">Time", ">Species", ">Organism", "Event", ">Address", ">Owner")
		for _, e := range log.Events {
			t.add(e.Time, e.Species, e.Organism, e.Kind, e.Address, e.Owner)
		}
		t.print(a.stdout)
		fmt.Fprintln(a.stdout)
	}
	t := newTable(">#", "Species", ">Size", ">Protected", ">Start", ">End", ">Turns", ">Probes", ">Kills", ">Births", ">Deaths")
	survivors := 0
	for i, s := range log.Species {
		t.add(i+1, s.Name, s.Size, len(s.Protected), s.Initial, s.Population, s.Turns, s.Probes, s.Kills, s.Births, s.Deaths)
		survivors += min(s.Population, 1)
	}
	t.print(a.stdout)
	fmt.Fprintln(a.stdout)
	for i, s := range log.Species {
		if s.Exterminated != "" {
			fmt.Fprintf(a.stdout, "%s was exterminated at tick %d: %s\n", speciesLabel(s.Name, i+1), s.Extinct, text.Printable(s.Exterminated))
		}
	}
	outcome := "The time is up, and it is a draw"
	if log.Winner != 0 {
		winner := speciesLabel(log.Species[log.Winner-1].Name, log.Winner)
		if outcome = winner + " wins as the last species left"; survivors > 1 {
			outcome = "The time is up, and " + winner + " wins with the most organisms"
		}
	}
	fmt.Fprintf(a.stdout, "%s, after %s and %s. Seed %d.\n", outcome, plural(log.Turns, "turn"), plural(log.Calls, "call"), log.Seed)
}

func (a *app) printDarwinStandings(standings *darwin.Standings) {
	t := newTable(">#", "Species", ">Size", ">Wins", ">Survived", ">Exterminated")
	for i, s := range standings.Species {
		t.add(i+1, s.Name, s.Size, s.Wins, s.Survivals, s.Exterminations)
	}
	t.print(a.stdout)
	fmt.Fprintln(a.stdout)
	for i, s := range standings.Species {
		if s.Exterminated != "" {
			fmt.Fprintf(a.stdout, "%s was first exterminated with %s\n", speciesLabel(s.Name, i+1), text.Printable(s.Exterminated))
		}
	}
	fmt.Fprintf(a.stdout, "%s%s from seed %d, with %s and %d calls.\n", partialNotice(standings.Partial, "games"), plural(len(standings.Games), "game"), standings.Seed, plural(standings.Draws, "draw"), standings.Calls)
}

func speciesLabel(name string, number int) string {
	return fmt.Sprintf("%s (#%d)", text.Printable(name), number)
}
