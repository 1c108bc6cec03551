package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/redmars-go/redmars/games/algogames"
	"github.com/redmars-go/redmars/internal/text"
)

func (a *app) algogamesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "algogames",
		Short: "Host the arenas and participants of Algorithmic Games",
		Long: `Host the arenas and participants of Algorithmic Games, unchanged and without a browser.

An ARENA or a PARTICIPANT is a folder, a script, a URL, a git repository
(github:owner/name, or URL.git#ref), or one of ours: see "algogames info".`,
		// A command that cannot run would answer a mistyped subcommand with help, and succeed.
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if a.json {
				return usagef("algogames needs a command, such as run")
			}
			return cmd.Help()
		},
	}
	cmd.AddCommand(a.algogamesRunCommand(), a.algogamesTournamentCommand(), a.algogamesInfoCommand(), a.algogamesNewCommand(), a.algogamesDiscoverCommand())
	return cmd
}

// settingFlags are the flags of the commands that play in an arena.
type settingFlags struct {
	cmd    *cobra.Command
	seed   string
	bestOf int
	jobs   int
	set    []string
}

func addSettingFlags(cmd *cobra.Command) *settingFlags {
	f := &settingFlags{cmd: cmd}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&f.seed, "seed", "", "the `text` that decides every random number (default: new digits)")
	countFlag(cmd, &f.bestOf, "best-of", "", "matches to play in the same seats (default: the arena's, usually 1)")
	cmd.Flags().StringArrayVar(&f.set, "set", nil, "change a setting, as `[GROUP.]KEY=VALUE`")
	countFlag(cmd, &f.jobs, "jobs", "j", "most matches to play at once (default: one for each core)")
	return f
}

// apply returns settings with the flags' changes.
func (f *settingFlags) apply(arena *algogames.Arena, settings algogames.Settings) (algogames.Settings, error) {
	changes := []algogames.Settings{settings}
	for _, setting := range f.set {
		name, value, ok := strings.Cut(setting, "=")
		if !ok {
			return nil, usagef("--set takes KEY=VALUE, not %q", setting)
		}
		group, key, grouped := strings.Cut(strings.TrimSpace(name), ".")
		if !grouped {
			group, key = "", group
		}
		changes = append(changes, algogames.Settings{group: {key: strings.TrimSpace(value)}})
	}
	if f.bestOf > 0 {
		changes = append(changes, algogames.Settings{"general": {"bestOf": f.bestOf}})
	}
	if f.seed == "" && f.cmd.Flags().Changed("seed") {
		return nil, usagef("--seed is empty")
	} else if f.seed != "" {
		changes = append(changes, algogames.Settings{"general": {"seed": f.seed}})
	}
	settings, err := arena.Resolve(changes...)
	if err != nil {
		return nil, usageError{err}
	}
	return settings, nil
}

func (a *app) algogamesRunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run {ARENA PARTICIPANT... | SETUP.json}",
		Short: "Play a match",
		Example: `  redmars algogames run @kalaha @kalaha/greedy bot.js --seed 1 --console
  redmars algogames run Arena-Worm easy/ mine/ --set arena.size=9 --best-of 5 --json
  redmars algogames run setup.json`,
		Args: cobra.MinimumNArgs(1),
	}
	flags, teamSize := addSettingFlags(cmd), 0
	countFlag(cmd, &teamSize, "team-size", "", "participants in each team, taken in order (default: the fewest that the arena allows)")
	console := cmd.Flags().Bool("console", false, "show what the scripts print, and keep it in the log")
	logPath := cmd.Flags().String("log", "", "write the result with its logs, as --json does, to this `file`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		silent, err := a.checkExports(*logPath)
		if err != nil {
			return err
		} else if slices.Contains(args, *logPath) || strings.HasSuffix(*logPath, "properties.json") {
			return usagef("--log would overwrite %s: give it a file of its own", *logPath)
		}
		match, teams, err := loadMatch(ctx, args, teamSize)
		if err != nil {
			return err
		}
		if match.Settings, err = flags.apply(match.Arena, match.Settings); err != nil {
			return err
		}
		wantsConsole := *console
		for _, p := range slices.Concat(teams...) {
			p.Console = p.Console || *console
			wantsConsole = wantsConsole || p.Console
		}
		if match.Console, match.Jobs = *console, flags.jobs; !a.json && !wantsConsole && *logPath == "" {
			match.MaxLog = algogames.NoLog
		}
		result, err := match.Run(ctx, teams...)
		if err != nil {
			return err
		}
		a.printConsole(result)
		a.printFaults(result.Faults(), result.Abort())
		if a.json {
			a.wroteJSON, err = true, result.WriteJSON(a.stdout)
		} else if !silent {
			a.printMatch(result)
		}
		if abort := result.Abort(); abort != nil {
			err = fmt.Errorf("match %d was aborted: %w", len(result.Outcomes), abort)
		}
		return errors.Join(err, a.export(*logPath, result.WriteJSON))
	}
	return cmd
}

func loadMatch(ctx context.Context, args []string, teamSize int) (match algogames.Match, teams []algogames.Team, err error) {
	if name := strings.ToLower(args[0]); strings.HasSuffix(name, ".json") && !strings.HasSuffix(name, "properties.json") {
		if len(args) > 1 || teamSize > 0 {
			return match, nil, usagef("a setup file names its own participants and teams")
		}
		return algogames.LoadSetup(ctx, args[0])
	} else if len(args) == 1 {
		return match, nil, usagef("name the participants after the arena")
	}
	if match.Arena, err = algogames.LoadArena(ctx, args[0]); err != nil {
		return match, nil, err
	}
	sources, err := participantSources(args[1:])
	if err != nil {
		return match, nil, err
	}
	participants := make([]*algogames.Participant, len(sources))
	for i, source := range sources {
		if participants[i], err = algogames.LoadParticipant(ctx, source); err != nil {
			return match, nil, err
		}
	}
	if teams, err = formTeams(match.Arena, participants, teamSize); err != nil {
		return match, nil, usageError{err}
	}
	return match, teams, nil
}

func participantSources(args []string) (sources []string, err error) {
	for _, arg := range args {
		found, err := algogames.ParticipantsIn(arg)
		if err != nil {
			return nil, err
		}
		sources = append(sources, found...)
	}
	return sources, nil
}

// formTeams splits participants into teams of a size or, if that is 0, of the smallest that the arena allows.
func formTeams(arena *algogames.Arena, participants []*algogames.Participant, size int) ([]algogames.Team, error) {
	chunks := func(size int) []algogames.Team {
		return slices.Collect(slices.Chunk(algogames.Team(participants), size))
	}
	for even := 1; size == 0 && even <= len(participants); even++ {
		if len(participants)%even == 0 && arena.CheckTeams(chunks(even)...) == nil {
			size = even
		}
	}
	if size == 0 {
		size = max(arena.Limits.PerTeam.Min, 1)
	}
	return chunks(size), arena.CheckTeams(chunks(size)...)
}

// printFaults leaves out the one that an abort, which may be nil, reports already.
func (a *app) printFaults(faults []algogames.Fault, abort *algogames.Abort) {
	for _, fault := range faults {
		if abort == nil || abort.Value != fault.Participant+": "+fault.Message {
			fmt.Fprintln(a.stderr, "warning:", text.Printable(fault.Error()))
		}
	}
}

func (a *app) printConsole(result *algogames.Result) {
	for _, outcome := range result.Outcomes {
		for _, entry := range outcome.Log {
			var printed struct {
				Arguments []json.RawMessage
				Meta      struct{ ParticipantName string }
			}
			if printed.Meta.ParticipantName = "arena"; !strings.HasSuffix(entry.Type, "-console") || json.Unmarshal(entry.Value, &printed) != nil {
				continue
			}
			words := make([]string, len(printed.Arguments))
			for i, argument := range printed.Arguments {
				if words[i] = string(argument); argument[0] == '"' {
					json.Unmarshal(argument, &words[i])
				}
			}
			for line := range strings.SplitSeq(strings.Join(words, " "), "\n") {
				fmt.Fprintln(a.stderr, text.Printable("["+printed.Meta.ParticipantName+"] "+line))
			}
		}
	}
}

func points(x float64) string { return strconv.FormatFloat(x, 'g', 12, 64) }

func (a *app) printMatch(result *algogames.Result) {
	completed := len(result.Outcomes)
	if result.Abort() != nil {
		completed--
	}
	headings := []string{">Team", "Participants", ">Score"}
	if completed > 1 {
		headings = []string{">Team", "Participants", ">Total", ">Average"}
	}
	t := newTable(headings...)
	for i, team := range result.Teams {
		var names []string
		for _, member := range team.Members {
			if names = append(names, member.Name); member.Bonus != 0 {
				names[len(names)-1] += " (bonus " + points(member.Bonus) + ")"
			}
		}
		t.add([]any{i + 1, strings.Join(names, ", "), points(team.Total), tenths(team.Average)}[:len(headings)]...)
	}
	if completed > 0 {
		t.print(a.stdout)
		fmt.Fprintln(a.stdout)
	}
	fmt.Fprintf(a.stdout, "%s, seed %s.\n", matches(completed), text.Printable(result.Seed))
}

func matches(n int) string {
	if n == 1 {
		return "1 match"
	}
	return fmt.Sprint(n, " matches")
}
