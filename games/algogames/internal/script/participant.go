package script

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/dop251/goja"

	"github.com/redmars-go/redmars/internal/sandbox"
	"github.com/redmars-go/redmars/internal/sandbox/jsvm"
)

const (
	maxReply   = 1 << 20 // bytes in one reply
	maxConsole = 1 << 20 // bytes that one participant's console keeps in a match

	// A reply must stay far from the sandbox's own limit, or it could stop the arena that logs it.
	maxReplyDepth = 100

	// On the platform a table of a million numbers costs a few steps, so here it must fit the default budget.
	bulkDiscount = 64

	// A rollback replays the whole match so far, so a participant that keeps
	// overrunning would take time that grows with the square of its length.
	maxRollbackSteps = 100_000_000
	rebuildSteps     = 20_000 // charged for a new realm
	messageSteps     = 100    // charged for each message replayed, besides one for each byte
)

// A Participant is a script in its seat.
type Participant struct {
	Files    []File // its dependencies, then itself
	Seed     string // each worker's label follows
	Settings string // the first message
	Console  bool

	Steps, InitSteps int64 // 0 is unlimited
}

// Limits returns the bounds for a budget of steps. The time is a backstop, for
// what takes no steps, and far beyond what the steps need on a busy machine.
func Limits(steps int64) sandbox.Limits {
	const leastTime, stepTime = 10 * time.Second, 5 * time.Microsecond
	if steps == 0 {
		return sandbox.Limits{Steps: math.MaxInt64 / 2, Time: leastTime}
	}
	return sandbox.Limits{Steps: steps, Time: max(leastTime, time.Duration(steps)*stepTime)}
}

type participantHost struct {
	Participant
	programs      []*jsvm.Program
	workers       map[int]*worker
	rollbackSteps int64
	printed       int
}

func newParticipantHost(p Participant) *participantHost {
	return &participantHost{Participant: p, workers: map[int]*worker{}}
}

// A worker is one instance of the script, with what it takes to build it again.
type worker struct {
	seed    string
	history []event
	*instance
}

// An event is a message after the settings.
type event struct{ kind, data string }

const (
	postEvent     = "Post"
	rollbackEvent = "Timeout-Rollback"
)

func (h *participantHost) obey(ctx context.Context, order Order) Answer {
	switch order.Verb {
	case Start:
		w := &worker{seed: h.Seed + order.Data}
		h.workers[order.Worker] = w
		return h.build(ctx, w)
	case Post:
		return h.post(ctx, h.workers[order.Worker], event{postEvent, order.Data})
	}
	delete(h.workers, order.Worker)
	return Answer{}
}

// build gives a worker a new realm, loads the script and sends the settings.
func (h *participantHost) build(ctx context.Context, w *worker) Answer {
	in := newInstance(w.seed, h.Console, h.Files[len(h.Files)-1].Name)
	w.instance = in
	loads := make([]func(), len(h.Files))
	for i, file := range h.Files {
		loads[i] = func() {
			if i == len(h.programs) {
				h.programs = append(h.programs, in.compile(file))
			}
			in.must(in.Run(h.programs[i]))
		}
	}
	if err := in.run(ctx, Limits(h.InitSteps), loads...); err != nil {
		answer := h.answer(in, err)
		answer.Loading = true
		return answer
	}
	h.rollbackSteps += in.Meter.Steps()
	return h.answer(in, in.run(ctx, Limits(h.InitSteps), func() { in.setUp(in.FromJSON(h.Settings).(*goja.Object)) }))
}

func (h *participantHost) post(ctx context.Context, w *worker, e event) Answer {
	err := h.deliver(ctx, w, e)
	answer := h.answer(w.instance, err)
	switch {
	case err == nil && !w.replied:
		answer.Failure, answer.Message = Silence, "the script sent no reply"
	case err == nil:
		answer.Data, answer.ToRespond, answer.ToTerminate = w.reply, w.replyStep, w.Meter.Steps()-w.replyStep
	case answer.Failure == Overrun:
		if err := h.rollBack(ctx, w); err != nil {
			answer.Out, answer.Message = true, answer.Message+"; "+describe(err)
		}
	}
	return answer
}

// deliver sends an event, and remembers it if the script gets through it.
func (h *participantHost) deliver(ctx context.Context, w *worker, e event) error {
	in := w.instance
	in.replied = false
	err := in.run(ctx, Limits(h.Steps), func() { in.dispatch(e) })
	if err == nil {
		w.history = append(w.history, e)
	}
	return err
}

// rollBack undoes an overrun and tells the script so. If the news fails too, that is undone in turn.
func (h *participantHost) rollBack(ctx context.Context, w *worker) error {
	if err := h.replay(ctx, w); err != nil {
		return err
	}
	err := h.deliver(ctx, w, event{kind: rollbackEvent})
	if err != nil && failure(err) != Time {
		h.rollbackSteps += w.Meter.Steps()
		return h.replay(ctx, w)
	}
	return err
}

var errRollbacks = fmt.Errorf("its rollbacks took more than the limit of %d steps", maxRollbackSteps)

// replay builds a worker again from the messages that it got through. One that
// fails now relied on a message that threw, and is dropped as that one was.
func (h *participantHost) replay(ctx context.Context, w *worker) error {
	printed := h.printed
	if answer := h.build(ctx, w); answer.Failure != "" {
		return errors.New(answer.Message)
	}
	h.printed, h.rollbackSteps = printed, h.rollbackSteps+rebuildSteps+w.Meter.Steps()
	history := w.history
	w.history = nil
	for _, e := range history {
		if err := h.deliver(ctx, w, e); err != nil && failure(err) != Threw {
			return err
		}
		w.console, w.printed = nil, 0
		if h.rollbackSteps += messageSteps + int64(len(e.data)) + w.Meter.Steps(); h.rollbackSteps > maxRollbackSteps {
			break
		}
	}
	if h.rollbackSteps > maxRollbackSteps {
		return errRollbacks
	}
	return nil
}

// answer reports how a run ended, with what it printed.
func (h *participantHost) answer(in *instance, err error) (answer Answer) {
	if err != nil {
		answer.Failure, answer.Message = failure(err), describe(withHeaderHint(err, h.Files))
	}
	if answer.Out = answer.Failure == Time; answer.Out {
		return answer // the script may still be running
	}
	for _, p := range in.console {
		if h.printed > maxConsole {
			break
		} else if h.printed += p.size(); h.printed > maxConsole {
			p = Print{"warn", `["The console is full, and keeps no more in this match."]`, p.Step}
		}
		answer.Console = append(answer.Console, p)
	}
	in.console, in.printed = nil, 0
	return answer
}

// size includes the log entry's other fields.
func (p Print) size() int { return len(p.Arguments) + 100 }

// An instance is a worker's realm, with every published way to get a message and reply.
type instance struct {
	realm
	helper            *goja.Object
	respond           goja.Value
	onInit, onMessage goja.Value

	replied   bool
	reply     string
	replyStep int64
	console   []Print
	printed   int
}

func newInstance(seed string, console bool, url string) *instance {
	in := new(instance)
	var record func(Print)
	if console {
		record = func(p Print) {
			if in.printed <= maxConsole {
				in.console, in.printed = append(in.console, p), in.printed+p.size()
			}
		}
	}
	in.realm = newRealm(seed, record)
	in.Meter.Discount = bulkDiscount
	in.respond = in.ToValue(func(call goja.FunctionCall) goja.Value {
		if !in.replied {
			reply := in.ToJSON(call.Argument(0))
			if len(reply) > maxReply || jsvm.JSONDepth(reply) > maxReplyDepth {
				panic(in.NewTypeError("the reply is larger than the limit of %d bytes and %d levels", maxReply, maxReplyDepth))
			}
			in.replied, in.reply, in.replyStep = true, reply, in.Meter.Steps()
		}
		return goja.Undefined()
	})
	in.helper = in.NewObject()
	in.helper.Set("respond", in.respond)
	in.helper.Set("onInit", func(handler goja.Value) { in.onInit = handler })
	in.helper.Set("onMessage", func(handler goja.Value) { in.onMessage = handler })
	in.Set("ParticipantHelper", in.helper)
	in.Set("postMessage", in.respond)
	in.Set("onmessage", goja.Null())
	in.Set("__url", url)
	return in
}

func (in *instance) setUp(message *goja.Object) {
	handled := in.call(in.onInit, message) || in.call(in.helper.Get("init"), message.Get("settings"), message.Get("opponents"))
	if !handled && !in.call(in.Get("onmessage"), message) && in.onMessage == nil && in.helper.Get("onmessage") == nil {
		in.Throw(errNoHandler)
	}
}

var errNoHandler = errors.New("the script has no handler: assign a function to onmessage")

func (in *instance) dispatch(e event) {
	message, data := in.NewObject(), in.FromJSON(e.data)
	if message.Set("type", e.kind); e.kind == postEvent {
		message.Set("data", data)
		message.Set("message", data)
	}
	if in.call(in.onMessage, message) || in.call(in.Get("onmessage"), message) || e.kind != postEvent {
		return
	}
	// The oldest helper passed the bare data, and a later one {data, respond}.
	if object, ok := data.(*goja.Object); ok {
		for i, name := range []string{"data", "respond"} {
			if object.Get(name) == nil {
				object.DefineDataProperty(name, []goja.Value{data, in.respond}[i], goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
			}
		}
	}
	if !in.call(in.helper.Get("onmessage"), data) {
		in.Throw(errNoHandler)
	}
}
