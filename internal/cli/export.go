package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/redmars-go/redmars/gen/load"
	"github.com/redmars-go/redmars/mars/hill"
	"github.com/redmars-go/redmars/redcode"
)

// stdoutFile is the name of a file to write that stands for standard output.
const stdoutFile = "-"

// export writes an extra result to the file that a flag names, if it names one.
func (a *app) export(path string, write func(io.Writer) error) error {
	switch path {
	case "":
		return nil
	case stdoutFile:
		return write(a.stdout)
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	return cmp.Or(write(out), out.Flush(), file.Close())
}

// exportPartial is export for a result that may have been cut short, which must not pass for a whole one, or replace one.
func (a *app) exportPartial(path string, partial bool, write func(io.Writer) error) error {
	if info, err := os.Stat(path); partial && path != "" && path != stdoutFile && (err != nil || info.Mode().IsRegular()) {
		path = strings.TrimSuffix(path, filepath.Ext(path)) + ".partial" + filepath.Ext(path)
		fmt.Fprintln(a.stderr, "The partial result goes to", path)
	}
	return a.export(path, write)
}

// checkExports refuses, before a long run, files that cannot be written, would clash, or hold
// somebody's work. It reports whether an export takes the place of the usual output.
func (a *app) checkExports(paths ...string) (toStdout bool, err error) {
	for i, path := range paths {
		switch {
		case path == "":
		case path == stdoutFile && (toStdout || a.json):
			return false, usagef("only one output can go to standard output")
		case path == stdoutFile:
			toStdout = true
		case slices.ContainsFunc(paths[:i], func(other string) bool { return filepath.Clean(other) == filepath.Clean(path) }):
			return false, usagef("two outputs cannot both go to %s", path)
		case load.IsWarrior(path):
			return false, usagef("%s is named like a warrior, and would be overwritten: give the flag a file of its own", path)
		case holdsWork(path):
			return false, usagef("%s holds a warrior or a ladder, and would be overwritten: give the flag a file of its own", path)
		default:
			if err := checkWritable(path); err != nil {
				return false, err
			}
		}
	}
	return toStdout, nil
}

// holdsWork reports whether a file is a ladder, or Redcode under any name.
func holdsWork(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	} else if _, err := hill.OpenLadder(path); err == nil {
		return true
	}
	source, _ := load.ReadFile(path)
	file, err := redcode.Parse(path, source.Data)
	if err != nil {
		return false
	}
	// It may be for other rules, so its first line of code decides.
	for _, line := range file.Lines[file.Begin:] {
		if len(line.Tokens) > 0 {
			_, opcode, _ := line.Split()
			return opcode.Text != ""
		}
	}
	return false
}

// checkWritable leaves no trace. It does not open a pipe, whose reader would take that for the end.
func checkWritable(path string) error {
	flags := os.O_WRONLY
	if info, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		flags |= os.O_CREATE
		defer os.Remove(path)
	} else if err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil
	}
	file, err := os.OpenFile(path, flags, 0o666)
	if err != nil {
		return err
	}
	return file.Close()
}
