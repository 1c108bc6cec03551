package sandbox

import (
	"io"
	"time"
)

// Refill gives a fresh budget, from now, to a run that is too short to be worth
// a goroutine and a timer of its own. Such runs belong inside [Meter.Run] of
// another meter, which stops this one, since nothing else ends a script that is
// stuck in a built-in function.
func (m *Meter) Refill(now time.Time, limits Limits, console io.Writer) {
	m.limits = limits.Resolved()
	m.steps, m.nextCheck, m.printed, m.deadline = 0, min(m.limits.Steps, 4096), 0, now.Add(m.limits.Time)
	m.setConsole(console)
}
