package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/redmars-go/redmars/games/darwin"
	"github.com/redmars-go/redmars/warriors"
	"github.com/redmars-go/redmars/warriors/classics"
)

// addCompletions lets the shell complete built-in names wherever a command takes them.
func addCompletions(cmd *cobra.Command) {
	switch {
	case strings.Contains(cmd.Use, "WARRIOR"):
		cmd.ValidArgsFunction = completing(warriorNames)
	case strings.Contains(cmd.Use, "ORGANISM"):
		cmd.ValidArgsFunction = completing(builtinOrganisms)
	}
	for _, flag := range []string{"against", "compare", "from"} {
		if cmd.Flags().Lookup(flag) != nil {
			cmd.RegisterFlagCompletionFunc(flag, completing(warriorNames))
		}
	}
	for _, child := range cmd.Commands() {
		addCompletions(child)
	}
}

// completing offers the names that fit, once a word can no longer be a usual file's. Else the shell offers files.
func completing(names func() []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, word string) (found []cobra.Completion, _ cobra.ShellCompDirective) {
		if !strings.HasPrefix(word, "@") && !strings.HasPrefix(word, classics.Prefix) {
			return nil, cobra.ShellCompDirectiveDefault
		}
		for _, name := range names() {
			if strings.HasPrefix(name, word) {
				found = append(found, name)
			}
		}
		return found, cobra.ShellCompDirectiveNoFileComp
	}
}

func warriorNames() []string {
	names := libraryArguments(warriors.IDs())
	for _, entry := range classics.All() {
		names = append(names, classics.Prefix+entry.ID)
	}
	return names
}

func builtinOrganisms() (names []string) {
	for _, entry := range darwin.Builtins() {
		names = append(names, "@"+entry.ID)
	}
	return names
}
