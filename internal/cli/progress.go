package cli

import (
	"time"

	"github.com/schollz/progressbar/v3"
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
