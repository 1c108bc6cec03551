//go:build !unix

package subprocess

import "os/exec"

// Group does nothing here, where the context of a command ends that process alone.
func Group(*exec.Cmd) {}
