package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/redmars-go/redmars/gen/load"
	"github.com/redmars-go/redmars/internal/spell"
	"github.com/redmars-go/redmars/internal/text"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/warriors"
	"github.com/redmars-go/redmars/warriors/classics"
)

const stdinSource = "-"

const allowNativeFlag = "allow-native"

// expandFolders returns the WARRIOR arguments with each folder replaced by the warriors in it, in order of name.
func expandFolders(args []string) ([]string, error) {
	var sources []string
	for _, arg := range args {
		if arg == stdinSource && slices.Contains(sources, stdinSource) {
			return nil, usagef("standard input holds only one warrior")
		}
		if info, err := os.Stat(arg); err != nil || !info.IsDir() {
			sources = append(sources, arg)
			continue
		}
		files, err := filesIn(arg, load.IsWarrior)
		if err != nil {
			return nil, err
		}
		for i, name := range files {
			files[i] = filepath.Join(arg, name)
		}
		if files = withoutHelpers(files); len(files) == 0 {
			return nil, fmt.Errorf("the folder %s holds no warriors", arg)
		}
		sources = append(sources, files...)
	}
	return sources, nil
}

// filesIn returns the wanted names in a folder, less hidden files and all that is no ordinary file: a pipe would never open.
func filesIn(folder string, wanted func(name string) bool) ([]string, error) {
	entries, err := os.ReadDir(folder)
	var names []string
	for _, entry := range entries {
		if name := entry.Name(); wanted(name) && !strings.HasPrefix(name, ".") {
			// A broken link stays, so that loading it says what is wrong.
			if info, err := os.Stat(filepath.Join(folder, name)); err != nil || info.Mode().IsRegular() {
				names = append(names, name)
			}
		}
	}
	return names, err
}

// withoutHelpers drops each of a folder's files that another script in it uses, and that writes no instruction.
func withoutHelpers(files []string) []string {
	var call, statement *regexp.Regexp
	used := map[string]bool{}
	for _, file := range files {
		if !load.IsScript(file) {
			continue
		} else if call == nil {
			call = regexp.MustCompile("\\b(?:require|load)\\s*\\(\\s*[\"'`]([^\"'`]+)")
			statement = regexp.MustCompile(`(?m)(?:^|[;:])[ \t]*(?:from[ \t]+\.?(\w+)[ \t]+import\b|import[ \t]+([\w, \t.]+))`)
		}
		use := func(name string) {
			if !load.IsScript(name) {
				name += strings.ToLower(filepath.Ext(file))
			}
			if name = path.Clean(name); !strings.EqualFold(name, filepath.Base(file)) {
				used[strings.ToLower(name)] = true
			}
		}
		source, _ := load.ReadFile(file) // loading it will report a failure
		script, _ := text.Decode(source.Data)
		for _, match := range call.FindAllStringSubmatch(script, -1) {
			use(match[1])
		}
		for _, match := range statement.FindAllStringSubmatch(script, -1) {
			for module := range strings.SplitSeq(match[1]+match[2], ",") {
				if words := strings.Fields(module); len(words) > 0 {
					use(words[0] + ".py")
				}
			}
		}
	}
	return slices.DeleteFunc(files, func(file string) bool { return used[strings.ToLower(filepath.Base(file))] && writesNothing(file) })
}

// writesNothing reports whether a script runs to its end in the sandbox without an instruction.
func writesNothing(file string) bool {
	_, err := load.File(context.Background(), file, redcode.Rules{})
	faults, _ := errors.AsType[redcode.Diagnostics](err)
	return slices.ContainsFunc(faults, func(d redcode.Diagnostic) bool { return strings.HasSuffix(d.Message, "has no instructions") })
}

// An entrant is the outcome of loading one source.
type entrant struct {
	source      string
	warrior     *redcode.Warrior // nil if it did not load
	diagnostics redcode.Diagnostics
}

func (a *app) loader(assembler redcode.Assembler) load.Loader {
	return load.Loader{Assembler: assembler, Console: a.stderr, AllowNative: a.allowNative}
}

// loadEach loads every source and shows its diagnostics. A source that fails does not stop the others.
func (a *app) loadEach(ctx context.Context, sources []string, assembler redcode.Assembler) ([]entrant, error) {
	defer collectRarely()()
	ctx = sparingDeadHosts(ctx)
	entrants, settings := make([]entrant, len(sources)), assembler.Set
	assembler.Set = maps.Clone(settings)
	for i, source := range sources {
		w, file, err := a.loadOne(ctx, source, assembler)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		entrants[i] = entrant{source, w, append(diagnosticsOf(source, w, err), otherHill(source, file, assembler.Rules, err)...)}
		a.diagnose(entrants[i].diagnostics)
		if err == nil {
			// Only the first to declare a name takes its value: opponents may have a step too.
			maps.DeleteFunc(assembler.Set, func(name, _ string) bool { return slices.Contains(w.Constants, name) })
		}
	}
	return entrants, checkSettings(settings, entrants)
}

// loadAll is loadEach for a command that needs every warrior.
func (a *app) loadAll(ctx context.Context, sources []string, assembler redcode.Assembler) ([]*redcode.Warrior, error) {
	entrants, err := a.loadEach(ctx, sources, assembler)
	if err != nil {
		return nil, err
	}
	var all []*redcode.Warrior
	for _, e := range entrants {
		if e.warrior != nil {
			all = append(all, e.warrior)
		}
	}
	if failed := len(sources) - len(all); failed > 0 {
		return nil, fmt.Errorf("%s did not load", plural(failed, "warrior"))
	}
	return all, nil
}

func (a *app) loadOne(ctx context.Context, source string, assembler redcode.Assembler) (w *redcode.Warrior, file load.Source, err error) {
	if file, err = a.readSource(ctx, source, assembler); err != nil {
		return nil, file, err
	}
	// The library has each script's Redcode ready, for its own rules.
	id, inLibrary := strings.CutPrefix(source, "@")
	if inLibrary && (!load.IsScript(file.Filename) || len(assembler.Set) == 0 && writtenFor(id, assembler.Rules)) {
		w, err = warriors.Assemble(id, assembler)
	} else if inLibrary {
		w, err = a.loader(assembler).Bytes(ctx, "@"+file.Filename, file.Data)
	} else {
		w, err = a.loader(assembler).Load(ctx, file)
	}
	return w, file, err
}

// otherHill warns of a header such as ;redcode-nano under the default rules, unless an ;assert has accepted them.
func otherHill(source string, file load.Source, rules redcode.Rules, loadErr error) redcode.Diagnostics {
	if rules.Resolved() != redcode.Standard().Resolved() || load.IsScript(file.Filename) {
		return nil
	}
	lower, _ := text.Decode(file.Data)
	lower = strings.ToLower(lower)
	_, header, _ := strings.Cut(lower, ";redcode-")
	name := header[:len(header)-len(strings.TrimLeft(header, "0123456789abcdefghijklmnopqrstuvwxyz"))]
	if !slices.Contains([]string{"lp", "94x", "tiny", "nano"}, name) || loadErr == nil && strings.Contains(lower, ";assert") {
		return nil
	}
	return redcode.Diagnostics{{Severity: redcode.SeverityWarning, File: source,
		Message: fmt.Sprintf("its header is ;redcode-%s, but these are the standard rules: add --rules %[1]s for that hill's", name)}}
}

// readSource returns the file that a WARRIOR argument names.
func (a *app) readSource(ctx context.Context, source string, assembler redcode.Assembler) (load.Source, error) {
	switch {
	case strings.HasPrefix(source, "@"):
		filename, data, err := warriors.Original(source[1:])
		return load.Source{Filename: filename, Data: data}, err
	case classics.IsReference(source):
		return download(ctx, source, assembler)
	case source == stdinSource:
		data, err := text.Read(a.stdin)
		return load.Source{Filename: "<stdin>", Data: data}, err
	}
	file, err := load.ReadFile(source)
	if errors.Is(err, fs.ErrNotExist) {
		if id := strings.ToLower(source); slices.Contains(warriors.IDs(), id) {
			err = fmt.Errorf("no such file; did you mean @%s, from the library?", id)
		} else if entry, findErr := classics.Find(source); findErr == nil {
			err = fmt.Errorf("no such file; did you mean %s%s, from the Hall of Fame?", classics.Prefix, entry.ID)
		}
	}
	return file, err
}

func diagnosticsOf(source string, w *redcode.Warrior, err error) redcode.Diagnostics {
	if err == nil {
		return w.Warnings
	}
	if diagnostics, ok := errors.AsType[redcode.Diagnostics](err); ok {
		return diagnostics
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // the diagnostic names the file
	}
	return redcode.Diagnostics{{Severity: redcode.SeverityError, File: source, Message: err.Error()}}
}

// checkSettings refuses a --set that changed nothing, which would pass for a real experiment.
func checkSettings(settings map[string]string, entrants []entrant) error {
	var declared []string
	for _, e := range entrants {
		if e.warrior == nil {
			return nil
		}
		declared = append(declared, e.warrior.Constants...)
	}
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if !slices.Contains(declared, name) {
			return usagef("--set %s: no warrior declares such a constant%s", name, spell.Hint(name, slices.Values(declared)))
		}
	}
	return nil
}
