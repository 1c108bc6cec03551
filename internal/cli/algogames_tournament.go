package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/redmars-go/redmars/games/algogames"
	"github.com/redmars-go/redmars/internal/text"
)

// An unloaded is a participant that a tournament goes on without.
type unloaded struct {
	Error string `json:"error"`
}

func (a *app) algogamesTournamentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tournament ARENA PARTICIPANT...",
		Short: "Play every pair of participants in both orders, and rank them",
		Example: `  redmars algogames tournament @kalaha @kalaha bots/ --best-of 10
  redmars algogames tournament github:AlgorithmicGames/Arena-Kalaha mine.js --discover`,
		Args: cobra.MinimumNArgs(1),
	}
	flags, tournament := addSettingFlags(cmd), algogames.Tournament{}
	discover := cmd.Flags().Bool("discover", false, "add the participants that are published on GitHub for the arena")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		if len(args) == 1 && !*discover {
			return usagef("name the participants after the arena")
		}
		if tournament.Arena, err = algogames.LoadArena(ctx, args[0]); err != nil {
			return err
		}
		if tournament.Settings, err = flags.apply(tournament.Arena, nil); err != nil {
			return err
		}
		sources, err := participantSources(args[1:])
		if err == nil && *discover {
			sources, err = a.addDiscovered(ctx, tournament.Arena, sources)
		}
		if err != nil {
			return err
		}
		field, failures := a.loadParticipants(ctx, sources)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		progress, finish := a.progress("pairings")
		tournament.Progress, tournament.Jobs = progress, flags.jobs
		standings, err := tournament.Run(ctx, field...)
		if finish(); errors.Is(err, algogames.ErrTooFew) && len(failures) == 0 {
			return usageError{err}
		} else if standings == nil || len(standings.Pairings) == 0 {
			return err
		}
		return cmp.Or(err, a.reportStandings(standings, failures))
	}
	return cmd
}

func (a *app) addDiscovered(ctx context.Context, arena *algogames.Arena, sources []string) ([]string, error) {
	if arena.Repository == "" {
		return nil, usagef("--discover needs an arena from a repository, such as github:owner/name")
	}
	listings, err := a.gitHub().Participants(ctx, arena.Repository)
	for _, listing := range listings {
		sources = append(sources, listing.Source)
	}
	return sources, err
}

func (a *app) loadParticipants(ctx context.Context, sources []string) (field []*algogames.Participant, failures []unloaded) {
	for _, source := range sources {
		if p, err := algogames.LoadEntrant(ctx, source, sources); err == nil {
			field = append(field, p)
		} else if ctx.Err() == nil {
			fmt.Fprintln(a.stderr, "did not load:", text.Printable(err.Error()))
			failures = append(failures, unloaded{err.Error()})
		}
	}
	return field, failures
}

// reportStandings prints them, and fails if a participant did not load or the arena aborted without blaming one.
func (a *app) reportStandings(s *algogames.Standings, failures []unloaded) (err error) {
	t := newTable(">#", "Participant", ">Score", ">Wins", ">Losses", ">Ties", ">Faults", "")
	for rank, i := range s.Ranking {
		record, faults := s.Participants[i], 0
		for _, fault := range record.Faults {
			faults += fault.Count
		}
		a.printFaults(record.Faults, record.Disqualified)
		if record.Disqualified != nil {
			t.add("-", record.Name, "-", "-", "-", "-", faults, fmt.Sprintf("disqualified: %.200s", record.Disqualified))
		} else {
			t.add(rank+1, record.Name, tenths(record.Score), record.Wins, record.Losses, record.Ties, faults, "")
		}
	}
	played, aborted := 0, 0
	for _, pairing := range s.Pairings {
		if played += len(pairing.Scores); pairing.Abort == nil || pairing.Abort.Participant != "" {
			continue
		}
		if aborted++; aborted <= 10 {
			var names []string
			for _, i := range pairing.Participants {
				names = append(names, s.Participants[i].Name)
			}
			fmt.Fprintln(a.stderr, text.Printable(fmt.Sprintf("aborted: %s: %v", strings.Join(names, " against "), pairing.Abort)))
		}
	}
	if a.json {
		a.printJSON(struct {
			*algogames.Standings
			NotLoaded []unloaded `json:"notLoaded"`
		}{s, orEmpty(failures)})
	} else {
		t.print(a.stdout)
		fmt.Fprintf(a.stdout, "\n%s%s, seed %s.\nA score is the mean of a participant's matches.\n", partialNotice(s.Partial, "pairings"), matches(played), text.Printable(s.Seed))
	}
	if aborted > 0 {
		err = fmt.Errorf("the arena aborted %s", plural(aborted, "pairing"))
	}
	if len(failures) > 0 {
		err = errors.Join(err, fmt.Errorf("%s did not load", plural(len(failures), "participant")))
	}
	return err
}
