// Package subprocess runs other people's programs within limits.
package subprocess

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strconv"
	"strings"
)

// EndWhole makes the context of a command end the processes that it has started too, as a compiler
// or a shell script does. That takes Linux. A process group would not, but Ctrl-C would miss it.
func EndWhole(cmd *exec.Cmd) {
	cmd.Cancel = func() error { return killTree(cmd.Process) }
}

func killTree(p *os.Process) error {
	var children []string
	proc := os.DirFS("/proc")
	threads, _ := fs.Glob(proc, fmt.Sprintf("%d/task/*/children", p.Pid))
	for _, thread := range threads {
		list, _ := fs.ReadFile(proc, thread) // it may have ended
		children = append(children, strings.Fields(string(list))...)
	}
	if err := p.Kill(); err != nil { // first, so that it starts no others in their place
		return err
	}
	for _, child := range children {
		pid, _ := strconv.Atoi(child)
		if process, err := os.FindProcess(pid); err == nil {
			killTree(process)
			process.Release()
		}
	}
	return nil
}

// ErrFull is the error of a write that a [Buffer] has no room for.
var ErrFull = errors.New("the output is larger than the limit")

// A Buffer keeps a program's output, up to a limit.
type Buffer struct {
	Limit int
	Data  []byte
	Full  bool // a write was refused
}

func (b *Buffer) Write(data []byte) (int, error) {
	if b.Full = b.Full || len(b.Data)+len(data) > b.Limit; b.Full {
		return 0, ErrFull
	}
	b.Data = append(b.Data, data...)
	return len(data), nil
}
