package cli

import (
	"io"
	"os"
	"testing"
)

func TestAPartialResultReplacesNoWholeOne(t *testing.T) {
	t.Chdir(t.TempDir())
	a := &app{stderr: io.Discard}
	for _, content := range []string{"whole", "partial"} {
		a.exportPartial("s.csv", content == "partial", func(w io.Writer) error { _, err := io.WriteString(w, content); return err })
	}
	for name, want := range map[string]string{"s.csv": "whole", "s.partial.csv": "partial"} {
		if got, err := os.ReadFile(name); string(got) != want {
			t.Errorf("%s holds %q: %v", name, got, err)
		}
	}
}
