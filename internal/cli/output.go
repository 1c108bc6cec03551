package cli

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/redmars-go/redmars/gen/load"
)

// progress returns a listener that draws a bar if standard error is a terminal, and a function that removes the bar.
func (a *app) progress(description string) (listener func(done, total int), finish func()) {
	if !isTerminal(a.stderr) {
		return nil, func() {}
	}
	var bar *progressbar.ProgressBar
	listener = func(done, total int) {
		if bar == nil {
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetDescription(description),
				progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		}
		bar.Set(done)
	}
	return listener, func() {
		if bar != nil {
			bar.Clear()
			bar.Exit()
			bar = nil
		}
	}
}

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

// exportsToStdout reports whether an export takes the place of the usual output, and refuses exports that would clash.
func (a *app) exportsToStdout(paths ...string) (bool, error) {
	claims := 0
	for _, path := range paths {
		if path == stdoutFile {
			claims++
		} else if load.IsWarrior(path) {
			return false, usagef("%s is named like a warrior, and would be overwritten: give the flag a file of its own", path)
		}
	}
	if claims > 1 || claims == 1 && a.json {
		return false, usageError{errors.New("only one output can go to standard output")}
	}
	return claims == 1, nil
}
