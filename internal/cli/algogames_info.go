package cli

import (
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/redmars-go/redmars/games/algogames"
	"github.com/redmars-go/redmars/games/algogames/scaffold"
	"github.com/redmars-go/redmars/internal/text"
)

func (a *app) algogamesInfoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "info [ARENA]",
		Short: "Show an arena's limits and settings, or list our arenas and participants",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return a.listBuiltinArenas()
			}
			arena, err := algogames.LoadArena(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			if a.json {
				a.printJSON(map[string]any{"name": arena.Name, "limits": arena.Limits, "settings": arena.AllOptions()})
				return nil
			}
			fmt.Fprintf(a.stdout, "%s\nTeams: %v. Participants in each: %v.\n\n", text.Printable(arena.Name), arena.Limits.Teams, arena.Limits.PerTeam)
			t := newTable("Setting", "Default", "Allowed")
			for _, option := range arena.AllOptions() {
				t.add(option.Name(), settingText(option.Default), allowedValues(option))
			}
			t.print(a.stdout)
			return nil
		},
	}
}

func settingText(value any) string {
	if n, ok := value.(float64); ok {
		return points(n)
	}
	return fmt.Sprintf("%.40s", fmt.Sprint(value))
}

func allowedValues(option algogames.Option) string {
	var words []string
	for _, choice := range option.Choices {
		words = append(words, settingText(choice))
	}
	if option.Min != nil {
		words = append(words, "from "+points(*option.Min))
	}
	if option.Max != nil {
		words = append(words, "up to "+points(*option.Max))
	}
	if option.Step != nil && *option.Step != 1 {
		words = append(words, "in steps of "+points(*option.Step))
	}
	return strings.Join(words, ", ")
}

func (a *app) listBuiltinArenas() error {
	type builtin struct {
		Source       string   `json:"source"`
		Participants []string `json:"participants"`
	}
	var arenas []builtin
	t := newTable("Arena", "Participants")
	for _, source := range algogames.Builtins() {
		participants, err := algogames.ParticipantsIn(source)
		if err != nil {
			return err
		}
		arenas = append(arenas, builtin{source, participants})
		t.add(source, strings.Join(participants, " "))
	}
	if a.json {
		a.printJSON(map[string]any{"arenas": arenas})
	} else {
		t.print(a.stdout)
	}
	return nil
}

func (a *app) algogamesNewCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "new {arena | participant} DIR",
		Short:     "Write the files that a new arena or participant starts from",
		Args:      cobra.ExactArgs(2),
		ValidArgs: []string{"arena", "participant"},
		RunE: func(_ *cobra.Command, args []string) error {
			kind, dir := args[0], args[1]
			quoted := dir
			if regexp.MustCompile(`[^\w./\\:-]`).MatchString(dir) {
				quoted = "'" + strings.ReplaceAll(dir, "'", `'\''`) + "'"
			}
			write, try := scaffold.Arena, fmt.Sprintf("run %s %[1]s", quoted)
			if kind == "participant" {
				write, try = scaffold.Participant, fmt.Sprintf("run @kalaha %s @kalaha/greedy --console", quoted)
			} else if kind != "arena" {
				return usagef("new makes an arena or a participant, not %q", kind)
			}
			files, err := write(dir)
			if err == nil && a.json {
				a.printJSON(map[string]any{"files": files})
			} else if err == nil {
				fmt.Fprintln(a.stdout, text.PrintableLines(strings.Join(files, "\n")+"\n\nTry it: redmars algogames "+try))
			}
			return err
		},
	}
}

// gitHub follows the variables that GitHub Actions sets.
func (a *app) gitHub() algogames.GitHub {
	return algogames.GitHub{API: os.Getenv("GITHUB_API_URL"), Token: os.Getenv("GITHUB_TOKEN"),
		Notify: func(message string) { fmt.Fprintln(a.stderr, message) }}
}

func (a *app) algogamesDiscoverCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "discover [OWNER/ARENA]",
		Short: "List the arenas that are published on GitHub, or the participants of one",
		Long: `List the arenas that are published on GitHub, or the participants of one.

GITHUB_TOKEN raises the rate limits, and GITHUB_API_URL names another server.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			ctx, stop := interruptible(cmd.Context())
			defer stop()
			var listings []algogames.Listing
			key := "arenas"
			if len(args) == 0 {
				listings, err = a.gitHub().Arenas(ctx)
			} else {
				key = "participants"
				listings, err = a.gitHub().Participants(ctx, strings.TrimPrefix(args[0], "github:"))
			}
			if err != nil {
				return err
			}
			t := newTable("Name", ">Stars", "Source", "Description")
			for _, listing := range listings {
				t.add(listing.Name, listing.Stars, listing.Source, fmt.Sprintf("%.60s", listing.Description))
			}
			if a.json {
				a.printJSON(map[string]any{key: listings})
			} else if len(listings) == 0 {
				fmt.Fprintf(a.stdout, "GitHub lists no %s.\n", key)
			} else {
				t.print(a.stdout)
			}
			return nil
		},
	}
}
