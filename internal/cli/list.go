package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/warriors"
)

func (a *app) listCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list [ID]",
		Short:   "List the warriors of the library, or describe one",
		Example: "  redmars list\n  redmars list vampire\n  redmars list vampire --source > mine.red",
		Args:    cobra.MaximumNArgs(1),
	}
	source := cmd.Flags().Bool("source", false, "print the warrior's file as it was written")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if *source && (len(args) == 0 || a.json) {
			return usagef("--source needs an ID, and prints no JSON")
		}
		if len(args) == 0 {
			a.printCatalogue(warriors.Catalogue())
			return nil
		}
		id := strings.TrimPrefix(args[0], "@")
		if *source {
			_, data, err := warriors.Original(id)
			a.stdout.Write(data)
			return err
		}
		entry, err := warriors.Describe(id)
		if err != nil {
			return err
		}
		a.printLibraryEntry(entry)
		return nil
	}
	return cmd
}

// A libraryListing is the JSON document of the list command.
type libraryListing struct {
	Warriors []warriors.Entry  `json:"warriors"`
	Families []warriors.Family `json:"families"`
}

func (a *app) printCatalogue(entries []warriors.Entry) {
	if a.json {
		a.printJSON(libraryListing{entries, warriors.Families()})
		return
	}
	slices.SortFunc(entries, func(x, y warriors.Entry) int {
		return cmp.Or(len(y.Results.Against)-len(x.Results.Against), cmp.Compare(x.Results.Rules, y.Results.Rules), x.Results.Rank-y.Results.Rank)
	})
	t := newTable("ID", "Name", "Family", "Rules", ">Length", ">Score")
	for _, e := range entries {
		score := "-"
		if len(e.Results.Against) > 0 {
			score = fmt.Sprintf("%.1f", e.Results.Score)
		}
		t.add("@"+e.ID, e.Name, e.Family, e.Rules, e.Length, score)
	}
	t.print(a.stdout)
	fmt.Fprintln(a.stdout, "\nScores are points per 100 rounds against the library's other warriors for the same rules.")
}

func (a *app) printLibraryEntry(e warriors.Entry) {
	family := slices.DeleteFunc(warriors.Families(), func(f warriors.Family) bool { return f.Name != e.Family })
	if a.json {
		a.printJSON(libraryListing{[]warriors.Entry{e}, family})
		return
	}
	fmt.Fprintf(a.stdout, "%s (@%s), by %s\n%s, for the %s rules, in %s\n", e.Name, e.ID, e.Author, plural(e.Length, "instruction"), e.Rules, e.File)
	if len(e.Constants) > 0 {
		fmt.Fprintln(a.stdout, "Constants:", strings.Join(e.Constants, ", "))
	}
	fmt.Fprintf(a.stdout, "\n%s\n", strings.Join(e.Strategy, "\n"))
	for _, f := range family {
		fmt.Fprintf(a.stdout, "\nFamily: %s\n%s\n", f.Name, f.History)
	}
	r := e.Results
	if len(r.Against) == 0 {
		return
	}
	t := newTable("Against", ">Score")
	for _, id := range slices.Sorted(maps.Keys(r.Against)) {
		t.add("@"+id, fmt.Sprintf("%.1f", r.Against[id]))
	}
	a.printSection(t)
	fmt.Fprintf(a.stdout, "\nRank %d of %d with %.1f points per 100 rounds; %s a match, seed %d.\n", r.Rank, len(r.Against)+1, r.Score, plural(r.Rounds, "round"), r.Seed)
}

// loadFromLibrary runs a script only if its compiled Redcode will not do.
func writtenFor(id string, rules redcode.Rules) bool {
	entry, err := warriors.Describe(id)
	if err != nil {
		return false
	}
	home, err := entry.HomeRules()
	return err == nil && home.Resolved() == rules.Resolved()
}
