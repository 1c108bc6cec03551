//go:build unix

package subprocess

import (
	"os"
	"os/exec"
	"syscall"
)

// Group makes the context of a command end the processes that it starts too, as a
// compiler or a shell script does. Such a command cannot read from the terminal.
func Group(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error {
		if syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) != nil {
			return os.ErrProcessDone
		}
		return nil
	}
}
