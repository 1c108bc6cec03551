package redtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// Measured returns a command in a process group of its own. Once it has ended, report gives the benchmark
// the most memory that it, or any one child that it waited for, had resident.
// GNU time stands in between, since a direct child's peak would start at this process's.
func Measured(b *testing.B, words ...string) (cmd *exec.Cmd, report func()) {
	file := filepath.Join(b.TempDir(), "peak")
	cmd = exec.Command("time", append([]string{"--quiet", "--format=%M", "--output", file}, words...)...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd, func() {
		text, _ := os.ReadFile(file)
		kibibytes, err := strconv.Atoi(strings.TrimSpace(string(text)))
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(kibibytes)*1024/1e6, "peak-MB")
	}
}
