package algogames

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/redmars-go/redmars/games/algogames/internal/script"
	"github.com/redmars-go/redmars/internal/text"
)

const (
	arenaFile       = "arena.js"
	participantFile = "participant.js"
	maxDependencies = 100
)

// LoadArena reads an arena, and checks its syntax. It runs nothing. The source is one of:
//
//	@kalaha                     one that [Builtins] lists
//	games/kalaha                a folder with arena.js and properties.json, or the script in it
//	https://example.org/kalaha/ the same, on a web server
//	github:owner/name           a git repository; so are https://github.com/owner/name,
//	                            user@host:path, git+URL and whatever ends in .git
//
// A repository can be followed by #ref or #ref:path, and needs the git command.
func LoadArena(ctx context.Context, source string) (*Arena, error) {
	if name, ok := builtinName(source); ok {
		return builtinArena(name)
	}
	place, err := locate(ctx, source, arenaFile)
	if err != nil {
		return nil, err
	}
	arena, err := ArenaFS(place.files, place.script)
	if err == nil {
		err = checkSyntax(ctx, arena.script)
	}
	if err != nil {
		return nil, place.explain(err)
	}
	if folder, ok := arena.Files.(webFolder); ok {
		arena.Files = webFolder{folder.address, context.WithoutCancel(ctx)} // its pages are read later
	}
	arena.Name, arena.Repository = path.Base(place.name), place.repository
	return arena, nil
}

// LoadParticipant reads a participant and its dependencies. It runs nothing.
// The source is as for [LoadArena]: a script, or a folder with participant.js.
func LoadParticipant(ctx context.Context, source string) (*Participant, error) {
	if name, ok := builtinName(source); ok {
		return builtinParticipant(name)
	}
	place, err := locate(ctx, source, participantFile)
	if err != nil {
		return nil, err
	}
	p, err := ParticipantFS(place.files, place.script)
	if err != nil {
		return nil, place.explain(err)
	}
	p.Name = place.name
	return p, nil
}

// ParticipantScript returns the participant whose whole source is given, and which can have no dependencies.
func ParticipantScript(name, source string) (*Participant, error) {
	if len(source) > text.MaxSource {
		return nil, text.ErrTooLarge
	}
	file := script.File{Name: participantFile, Text: source}
	if paths, err := headerDependencies(&file); err != nil || len(paths) > 0 {
		return nil, fmt.Errorf("%s has no folder, so its header can list no dependencies", name)
	}
	return &Participant{Name: name, files: []script.File{file}}, nil
}

// ArenaFS reads the arena whose script is at a path in fsys, beside its properties.json.
func ArenaFS(fsys fs.FS, name string) (*Arena, error) {
	folder, files, err := readScript(fsys, name)
	if err != nil {
		return nil, err
	}
	source, err := readFile(folder, propertiesFile)
	if err != nil {
		return nil, err
	}
	var p properties
	if err := decodeJSON(source.Name, source.Text, &p); err != nil {
		return nil, err
	}
	arena := &Arena{Name: nameOf(name, arenaFile), Limits: p.limits(), Files: folder, Replay: p.Header.Replay,
		Interfaces: p.Header.DefaultHumanInterfaces, script: &script.Arena{Files: files}}
	if arena.Options, err = p.options(); err == nil {
		_, err = arena.Resolve()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", propertiesFile, err)
	} else if len(p.Header.Dependencies) > maxDependencies {
		return nil, errDependencies(propertiesFile)
	}
	for _, d := range p.Header.Dependencies {
		file, err := readDependency(folder, propertiesFile, d.Path)
		if err == nil && d.Module {
			file.Text, err = moduleExpression(file)
		}
		if err != nil {
			return nil, err
		}
		arena.script.Dependencies = append(arena.script.Dependencies, script.Dependency{File: file, Global: d.Name, Module: d.Module})
	}
	return arena, nil
}

// ParticipantFS reads the participant whose script is at a path in fsys.
// A .red file is one that always replies with its text, as @corewar needs.
func ParticipantFS(fsys fs.FS, name string) (*Participant, error) {
	_, files, err := readScript(fsys, name)
	if err != nil {
		return nil, err
	}
	p := &Participant{Name: nameOf(name, participantFile), files: files}
	if strings.EqualFold(path.Ext(name), ".red") {
		worker := func(context.Context, json.RawMessage) (any, error) { return files[len(files)-1].Text, nil }
		p.Start = func(Briefing) (Worker, error) { return worker, nil }
	}
	return p, nil
}

// nameOf names a script after its folder if it has the usual name, and else after itself.
func nameOf(file, usual string) string {
	if folder, base := path.Split(file); !strings.EqualFold(base, usual) || strings.Trim(folder, "/") == "" {
		return strings.TrimSuffix(base, path.Ext(base))
	}
	return path.Base(path.Dir(file))
}

// readScript returns a script's folder, and the files to run: its header's dependencies, then itself.
func readScript(fsys fs.FS, name string) (folder fs.FS, files []script.File, err error) {
	if fsys == nil {
		return nil, nil, errors.New("the file system is nil")
	} else if folder, err = fs.Sub(fsys, path.Dir(name)); err != nil {
		return nil, nil, err
	}
	main, err := readFile(folder, path.Base(name))
	if err != nil {
		return nil, nil, err
	}
	paths, err := headerDependencies(&main)
	if err != nil {
		return nil, nil, err
	} else if len(paths) > maxDependencies {
		return nil, nil, errDependencies(main.Name)
	}
	for _, dependency := range paths {
		file, err := readDependency(folder, main.Name, dependency)
		if err != nil {
			return nil, nil, err
		}
		files = append(files, file)
	}
	return folder, append(files, main), nil
}

func errDependencies(file string) error {
	return fmt.Errorf("%s has more dependencies than the limit of %d", file, maxDependencies)
}

func readDependency(folder fs.FS, user, name string) (script.File, error) {
	if clean := path.Clean(name); fs.ValidPath(clean) && !strings.ContainsAny(name, `\:`) {
		file, err := readFile(folder, clean)
		if err != nil {
			err = fmt.Errorf("a dependency of %s: %w", user, err)
		}
		return file, err
	}
	return script.File{}, fmt.Errorf("%s: the dependency %.200q is not a path inside its folder", user, name)
}

func readFile(folder fs.FS, name string) (script.File, error) {
	data, err := readBytes(folder, name)
	if errors.Is(err, fs.ErrNotExist) {
		return script.File{}, fmt.Errorf("there is no %s", name)
	} else if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	var decoded string
	if err == nil {
		decoded, err = text.Decode(data)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return script.File{Name: name, Text: decoded}, err
}

var errNotOrdinary = errors.New("it is not an ordinary file")

func readBytes(folder fs.FS, name string) ([]byte, error) {
	// A file system that shows links, as os.DirFS does, would also follow them anywhere.
	if links, ok := folder.(fs.ReadLinkFS); ok {
		for step := name; step != "."; step = path.Dir(step) {
			if info, err := links.Lstat(step); err == nil && info.Mode().Type()&^fs.ModeDir != 0 {
				return nil, errNotOrdinary
			}
		}
	}
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errNotOrdinary
	}
	return text.Read(file)
}

// A localFolder is a folder that no path or symbolic link leads out of. It holds nothing open.
type localFolder string

func (f localFolder) Open(name string) (fs.File, error) {
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	name = text.Spelling(root.FS(), name)
	// Opening a pipe would wait for ever.
	if info, err := fs.Stat(root.FS(), name); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() && !info.IsDir() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errNotOrdinary}
	}
	return root.FS().Open(name)
}

// A place is where a source leads.
type place struct {
	files      fs.FS
	script     string // in files
	name       string
	repository string
	shown      string // the source, less any secret
}

// explain puts the source before an error, in place of the script's name if it ends in that.
func (p place) explain(err error) error {
	if folder, ok := strings.CutSuffix(p.shown, p.script); ok && strings.HasPrefix(err.Error(), p.script+":") {
		return fmt.Errorf("%s%w", folder, err)
	}
	return fmt.Errorf("%s: %w", p.shown, err)
}

func locate(ctx context.Context, source, usual string) (place, error) {
	if repository, ok := parseRepository(source); ok {
		return repository.locate(ctx, usual)
	} else if isURL(source) {
		return locateURL(ctx, source, usual)
	}
	info, err := os.Stat(source)
	if errors.Is(err, fs.ErrNotExist) {
		return place{}, fmt.Errorf("%s: there is no such file or folder", source)
	} else if err != nil {
		return place{}, err
	}
	file, err := filepath.Abs(source)
	if info.IsDir() {
		file = filepath.Join(file, usual)
	} else if strings.EqualFold(info.Name(), propertiesFile) {
		file = filepath.Join(filepath.Dir(file), usual)
	}
	return place{files: localFolder(filepath.Dir(file)), script: filepath.Base(file), name: nameOf(filepath.ToSlash(file), usual), shown: source}, err
}

// ParticipantsIn returns the sources of the participants that a source stands
// for. A folder without participant.js holds several: its scripts, less those
// that others depend on, and the folders in it that have one. A built-in arena
// stands for its own, and so does an arena's folder with a folder "participants".
func ParticipantsIn(source string) ([]string, error) {
	if name, ok := builtinName(source); ok {
		if own := builtinParticipants(name); own != nil {
			return own, nil
		}
	}
	has := func(names ...string) bool {
		_, err := os.Lstat(filepath.Join(source, text.Spelling(os.DirFS(source), path.Join(names...))))
		return err == nil
	}
	entries, err := os.ReadDir(source)
	if _, isRepository := parseRepository(source); err != nil || isRepository || has(participantFile) {
		return []string{source}, nil
	} else if has(arenaFile) && has(participantsFolder) {
		return ParticipantsIn(filepath.Join(source, text.Spelling(os.DirFS(source), participantsFolder)))
	}
	var names, libraries []string
	for _, entry := range entries {
		if name := entry.Name(); name[0] == '.' {
			continue
		} else if has(name, participantFile) {
			names = append(names, name)
		} else if strings.EqualFold(path.Ext(name), ".js") && !strings.EqualFold(name, arenaFile) {
			file, _ := readFile(localFolder(source), name) // loading it will say what is wrong
			paths, _ := headerDependencies(&file)
			for _, library := range paths {
				libraries = append(libraries, text.Spelling(os.DirFS(source), path.Clean(library)))
			}
			names = append(names, name)
		}
	}
	// A script that has a handler or dependencies stays, or a rival could remove it by naming it.
	names = slices.DeleteFunc(names, func(name string) bool {
		if !slices.Contains(libraries, name) {
			return false
		}
		file, _ := readFile(localFolder(source), name)
		paths, _ := headerDependencies(&file)
		return len(paths) == 0 && !strings.Contains(file.Text, "onmessage") && !strings.Contains(file.Text, "onMessage")
	})
	if len(names) == 0 {
		return nil, fmt.Errorf("%s: there is no %s, nor any other script", source, participantFile)
	}
	for i, name := range names {
		names[i] = filepath.Join(source, name)
	}
	return names, nil
}

// Page returns the path in a.Files of the page that Replay or an Interface
// names. Those are addresses on a web site, which may have the arena in a folder.
func (a *Arena) Page(address string) (string, error) {
	if parsed, err := url.Parse(address); err == nil && a.Files != nil && address != "" {
		whole := strings.Trim(path.Clean("/"+parsed.Path), "/")
		_, inFolder, _ := strings.Cut(whole, "/")
		for _, name := range []string{whole, inFolder} {
			if path.Ext(name) != ".html" && path.Ext(name) != ".htm" {
				name = path.Join(name, "index.html")
			}
			if _, err := readBytes(a.Files, name); err == nil || errors.Is(err, text.ErrTooLarge) { // a page may hold its libraries
				return name, nil
			}
		}
	}
	return "", fmt.Errorf("%s has no page %q", a.Name, address)
}
