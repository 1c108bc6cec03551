package cli

import (
	"os"
	"runtime/debug"
)

// collectRarely suits a command that makes much garbage and keeps little, where
// Go's own pace spends a third of the time on collecting. GOGC still decides, if set.
func collectRarely() (restore func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	usual := debug.SetGCPercent(300)
	return func() { debug.SetGCPercent(usual) }
}
