package load

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/redmars-go/redmars/gen"
	"github.com/redmars-go/redmars/gen/internal/host"
	"github.com/redmars-go/redmars/gen/internal/native"
	"github.com/redmars-go/redmars/gen/js"
	"github.com/redmars-go/redmars/gen/star"
	"github.com/redmars-go/redmars/internal/sandbox"
	"github.com/redmars-go/redmars/internal/text"
	"github.com/redmars-go/redmars/redcode"
)

// Isolate gives scripts a hard bound on memory, and keeps any crash of theirs
// out of this process. Call it as the first line of main, or of TestMain.
//
// Scripts then run in copies of this program, which start when the first is
// loaded, are reused, and end with it. In such a copy Isolate never returns.
// It has no effect in WebAssembly.
func Isolate() { scriptTask().Isolate() }

var scriptTask = sync.OnceValue(func() *sandbox.Task[request, response] {
	return &sandbox.Task[request, response]{Name: "warrior", Do: runScript}
})

// A request is a script's run, in a form that can go to another process.
type request struct {
	Filename  string
	Source    []byte
	Assembler redcode.Assembler
	Timeout   time.Duration
	HasFolder bool
	Funcs     []string
}

type response struct {
	Listing *gen.Listing
	Faults  redcode.Diagnostics
	Console []byte
}

// readMethod asks the host for a helper file. Any other method is the name of a function.
const readMethod = "<read>"

func (l Loader) run(ctx context.Context, source Source) (*gen.Listing, error) {
	if err := l.Assembler.Rules.Validate(); err != nil {
		return nil, err
	} else if l.Timeout < 0 {
		return nil, errors.New("the timeout is negative")
	}
	if isCPP(source.Filename) || l.AllowNative && source.local && extension(source.Filename) == ".py" {
		return l.runNative(ctx, source)
	}
	in := request{source.Filename, source.Data, l.Assembler, l.Timeout, source.Folder != nil, slices.Collect(maps.Keys(l.Funcs))}
	out, err := scriptTask().Run(ctx, l.Timeout, in, func(method string, argument []byte) ([]byte, error) {
		if method == readMethod {
			return readHelper(source.Folder, string(argument))
		}
		return host.CallJSON(l.Funcs[method], argument)
	})
	if l.Console != nil && len(out.Console) > 0 {
		l.Console.Write(out.Console) // a broken console is not the warrior's fault
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, fault(source.Filename, err)
	case out.Faults != nil:
		return nil, out.Faults
	}
	return out.Listing, nil
}

func (l Loader) runNative(ctx context.Context, source Source) (*gen.Listing, error) {
	if !source.local {
		return nil, fault(source.Filename, errors.New("a C++ script runs only from a local file, and with --allow-native"))
	} else if !l.AllowNative {
		return nil, fault(source.Filename, errors.New("a C++ script runs outside the sandbox, with all your rights: if you trust this file, give --allow-native"))
	}
	run := native.Python
	if isCPP(source.Filename) {
		run = native.CPP
	}
	var console bytes.Buffer
	listing, err := run(ctx, gen.Script{Filename: source.Filename, Source: source.Data, Assembler: l.Assembler, Timeout: l.Timeout, Console: &console})
	if l.Console != nil && console.Len() > 0 {
		l.Console.Write(console.Bytes()) // a broken console is not the warrior's fault
	}
	return listing, err
}

func runScript(ctx context.Context, in request, parent sandbox.Host) response {
	var console bytes.Buffer
	script := gen.Script{Filename: in.Filename, Source: in.Source, Assembler: in.Assembler, Timeout: in.Timeout,
		Console: &console, Funcs: map[string]gen.Func{}}
	if in.HasFolder {
		script.ReadHelper = func(path string) ([]byte, error) { return parent(readMethod, []byte(path)) }
	}
	for _, name := range in.Funcs {
		script.Funcs[name] = func(args ...any) (any, error) {
			argument, err := json.Marshal(args)
			if err != nil {
				return nil, err
			}
			result, err := parent(name, argument)
			return json.RawMessage(result), err
		}
	}
	interpret := star.Run
	if extension(in.Filename) == ".js" {
		interpret = js.Run
	}
	listing, err := interpret(ctx, script)
	faults, ok := errors.AsType[redcode.Diagnostics](err)
	if err != nil && !ok {
		faults = fault(in.Filename, err)
	}
	return response{listing, faults, console.Bytes()}
}

// readHelper follows no symbolic link, which could lead out of the folder, and opens no pipe or device.
func readHelper(folder fs.FS, name string) ([]byte, error) {
	name = text.Spelling(folder, name)
	parts := strings.Split(name, "/")
	for i := range parts {
		step := strings.Join(parts[:i+1], "/")
		info, err := fs.Lstat(folder, step)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("there is no helper file %s in the script's folder", name)
		} else if err != nil {
			return nil, err
		} else if info.Mode().Type()&^fs.ModeDir != 0 {
			return nil, fmt.Errorf("%s is a link or a special file, and a helper must be an ordinary one", step)
		}
	}
	return read(folder.Open, name)
}
