package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/redmars-go/redmars/convert"
	"github.com/redmars-go/redmars/gen/load"
	"github.com/redmars-go/redmars/internal/pool"
	"github.com/redmars-go/redmars/internal/text"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/warriors/classics"
)

// A conversion is the outcome for one source.
type conversion struct {
	Source      string              `json:"source"`
	OK          bool                `json:"ok"`
	Output      string              `json:"output,omitempty"` // the file, with -o
	Text        string              `json:"text,omitempty"`
	Diagnostics redcode.Diagnostics `json:"diagnostics"`

	warrior *redcode.Warrior
}

func (a *app) convertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert WARRIOR... --to js|py|star|red",
		Short: "Translate warriors between Redcode, JavaScript, Python and Starlark",
		Long: `Translate warriors between Redcode, JavaScript, Python and Starlark.

Each result is run and compared with its source before it is written.`,
		Example: "  redmars convert dwarf.red --to py\n  redmars convert mine.js -o mine.red\n  redmars convert hill/ --to js -o scripts/",
		Args:    needsWarriors,
	}
	var to, output string
	var jobs int
	force := cmd.Flags().Bool("force", false, "keep no numbered backup of a file that is replaced")
	cmd.Flags().StringVar(&to, "to", "", "the `language` to write: js, py, star or red (default: the extension of -o)")
	cmd.RegisterFlagCompletionFunc("to", cobra.FixedCompletions([]string{"js", "py", "star", "red"}, cobra.ShellCompDirectiveNoFileComp))
	cmd.Flags().StringVarP(&output, "output", "o", "", "write to this file or folder, at `path`, and not to standard output")
	rules := addRuleFlags(cmd)
	countFlag(cmd, &jobs, "jobs", "j", "most cores to use (default all)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		language := convert.Language(strings.ToLower(cmp.Or(to, strings.TrimPrefix(filepath.Ext(output), "."))))
		if language == "" {
			return usagef("name a language with --to js, py, star or red")
		} else if err := language.Validate(); err != nil {
			return usagef("--to: %v", err)
		}
		assembler, err := rules.assembler()
		if err != nil {
			return err
		}
		sources, err := expandFolders(args)
		if err != nil {
			return err
		}
		several := len(sources) > 1 || sources[0] != args[0]
		if len(sources) > 1 && output == "" && !a.json {
			return usagef("%s need a folder to go to: add -o FOLDER", plural(len(sources), "warrior"))
		}
		conversions, err := planOutputs(sources, output, several, language)
		if err != nil {
			return err
		}
		if err := a.convertEach(cmd.Context(), conversions, assembler, language, jobs); err != nil {
			return err
		}
		return a.deliver(conversions, language, *force)
	}
	return cmd
}

// planOutputs names each source's file, and refuses names that would lose a source or a result.
func planOutputs(sources []string, output string, several bool, to convert.Language) ([]conversion, error) {
	conversions := make([]conversion, len(sources))
	info, err := os.Stat(output)
	isFolder := several || err == nil && info.IsDir() || output != "" && os.IsPathSeparator(output[len(output)-1])
	writers := map[string]string{}
	for i, source := range sources {
		conversions[i] = conversion{Source: source, Output: output}
		if output == "" {
			continue
		}
		c := &conversions[i]
		if isFolder {
			c.Output = filepath.Join(output, stem(source)+"."+string(to))
		}
		if ext := strings.ToLower(filepath.Ext(c.Output)); load.IsWarrior(c.Output) && !slices.Contains(extensionsOf(to), ext) {
			return nil, usagef("%s would not load as --to %s writes it: name it .%[2]s", c.Output, to)
		}
		if other, ok := writers[c.Output]; ok {
			return nil, usagef("%s and %s would both become %s", other, source, c.Output)
		}
		writers[c.Output] = source
		if existing, err := os.Stat(c.Output); err == nil {
			if original, err := os.Stat(source); err == nil && os.SameFile(existing, original) {
				return nil, usagef("%s would be replaced by its own conversion: choose another -o", source)
			}
		}
	}
	return conversions, nil
}

// extensionsOf returns those under which a language loads.
func extensionsOf(language convert.Language) []string {
	return append(map[convert.Language][]string{"red": {".rc"}, "star": {".py"}}[language], "."+string(language))
}

// stem returns the name, less an extension, of the file that a source becomes in a folder.
func stem(source string) string {
	name := strings.TrimPrefix(filepath.Base(source), "@")
	if source == stdinSource {
		return "stdin"
	} else if id, ok := strings.CutPrefix(strings.ToLower(source), classics.Prefix); ok {
		entry, _ := classics.Find(id)
		return cmp.Or(entry.ID, filepath.Base(id))
	} else if u, err := url.Parse(source); err == nil && classics.IsReference(source) {
		name = filepath.Base(path.Join(u.Hostname(), u.Path))
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// convertEach fills in the conversions. A source that fails does not stop the others.
func (a *app) convertEach(ctx context.Context, conversions []conversion, assembler redcode.Assembler, to convert.Language, jobs int) error {
	collectRarely()
	printed := make([]strings.Builder, len(conversions))
	err := pool.Each(sparingDeadHosts(ctx), pool.Workers(jobs, len(conversions)), len(conversions), func(ctx context.Context, _, i int) error {
		c, loader := &conversions[i], a.loader(assembler)
		loader.Console = &printed[i]
		var result convert.Result
		source, err := a.readSource(ctx, c.Source, assembler)
		if err == nil {
			result, err = convert.Converter{Loader: loader}.Convert(ctx, source, to)
		}
		c.OK, c.Text, c.warrior = err == nil, result.Text, result.Warrior
		c.Diagnostics = orEmpty(append(diagnosticsOf(c.Source, result.Warrior, err), result.Notes...))
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	entrants := make([]entrant, len(conversions))
	for i, c := range conversions {
		fmt.Fprint(a.stderr, printed[i].String())
		a.diagnose(c.Diagnostics)
		entrants[i] = entrant{source: c.Source, warrior: c.warrior}
	}
	return checkSettings(assembler.Set, entrants)
}

// deliver writes the results to their files, or to standard output.
func (a *app) deliver(conversions []conversion, to convert.Language, force bool) error {
	failed := 0
	for i, c := range conversions {
		switch {
		case !c.OK:
			conversions[i].Output = ""
			failed++
		case c.Output != "":
			if err := a.save(c.Output, c.Text, force); err != nil {
				return err
			}
			conversions[i].Text = ""
		case a.json:
			if !utf8.ValidString(c.Text) {
				return fmt.Errorf("the Redcode of %s is not UTF-8, which JSON cannot hold: write it with -o", c.Source)
			}
		case term.IsTerminal(int(os.Stdout.Fd())):
			a.stdout.WriteString(text.PrintableLines(strings.ReplaceAll(c.Text, "\r\n", "\n")))
		default:
			a.stdout.WriteString(c.Text)
		}
	}
	if a.json {
		a.printJSON(map[string]any{"to": to, "warriors": conversions})
	}
	if failed > 0 {
		return fmt.Errorf("%s did not convert", plural(failed, "warrior"))
	}
	return nil
}

// save writes a result. A different file in its place may have been written by hand, so that gets a backup, named as cp names one.
func (a *app) save(path, content string, force bool) error {
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), checkWritable(path)); err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 && !force {
		old, err := os.ReadFile(path)
		if err != nil || string(old) == content {
			return err
		}
		var backup string
		for n := 1; err == nil; n++ {
			backup = fmt.Sprintf("%s.~%d~", path, n)
			_, err = os.Lstat(backup)
		}
		if err := os.WriteFile(backup, old, info.Mode().Perm()); err != nil {
			return err
		}
		fmt.Fprintln(a.stderr, text.Printable(fmt.Sprintf("The old %s is kept as %s.", path, backup)))
	}
	return os.WriteFile(path, []byte(content), 0o666)
}
