package sandbox

import (
	"encoding/gob"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// The memory of a child. It ends itself at MaxMemory; the system's limit, where
// there is one, refuses what it might take between two looks.
const (
	MaxMemory    = 256 << 20
	systemMemory = 448 << 20
	retireMemory = 96 << 20
	maxStack     = 64 << 20
	watchPeriod  = 2 * time.Millisecond
)

// gcPercent is above Go's own, since scripts make much garbage and keep little.
const gcPercent = 400

// greeting precedes the messages, and follows whatever the program's initialisers printed.
const greeting = "redmars sandbox 1\n"

// outOfMemory is what the Go runtime also says when the system refuses it.
const outOfMemory = "out of memory"

// serve answers requests on standard input until that closes, as it does
// however the parent dies. It never returns.
func serve(do func(request []byte, host Host) ([]byte, error)) {
	signal.Ignore(os.Interrupt) // the terminal sends it to the whole group, and the parent decides
	debug.SetMaxStack(maxStack)
	debug.SetGCPercent(gcPercent)
	debug.SetMemoryLimit(MaxMemory * 3 / 4) // collect garbage before it counts against the script
	if err := limitMemory(systemMemory); err != nil {
		fmt.Fprintln(os.Stderr, "limiting memory:", err)
		os.Exit(1)
	}
	os.Stdout.WriteString(greeting)
	encoder, decoder := gob.NewEncoder(os.Stdout), gob.NewDecoder(os.Stdin)
	os.Stdout = os.Stderr
	send := func(m message) {
		if encoder.Encode(m) != nil {
			os.Exit(0)
		}
	}
	inbox := make(chan message, 1)
	go func() {
		for {
			var m message
			if decoder.Decode(&m) != nil {
				os.Exit(0)
			}
			inbox <- m
		}
	}()
	watch := time.NewTicker(watchPeriod)
	go func() {
		for range watch.C {
			if memoryInUse() > MaxMemory {
				fmt.Fprintln(os.Stderr, outOfMemory)
				os.Exit(1)
			}
		}
	}()
	for {
		watch.Stop()
		request := <-inbox
		watch.Reset(watchPeriod)
		start := time.Now()
		reply := answer(do(request.Body, func(method string, argument []byte) ([]byte, error) {
			send(message{Method: method, Body: argument})
			return (<-inbox).result()
		}))
		// A slow run may have left a script behind, stuck in a built-in function.
		reply.Retire = memoryInUse() > retireMemory || time.Since(start) >= grace
		send(reply)
	}
}

func memoryInUse() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}
