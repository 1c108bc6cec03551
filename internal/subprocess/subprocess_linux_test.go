package subprocess

import (
	"bufio"
	"context"
	"io"
	"os/exec"
	"testing"
)

func TestCancellingEndsAProgramsOwnChildren(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cmd := exec.CommandContext(ctx, "sh", "-c", "(echo started; sleep 30; echo survived) & wait")
	EndWhole(cmd)
	pipe, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	output := bufio.NewReader(pipe)
	output.ReadString('\n')
	cancel()
	if rest, _ := io.ReadAll(output); len(rest) > 0 || cmd.Wait() == nil {
		t.Errorf("after the cancellation: %q", rest)
	}
}
