package sandbox_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/redmars-go/redmars/internal/sandbox"
	"github.com/redmars-go/redmars/internal/sandbox/jsvm"
	"github.com/redmars-go/redmars/internal/sandbox/starvm"
)

var hoard [][]byte

var task = sandbox.Task[string, int]{Name: "test", Do: func(_ context.Context, order string, host sandbox.Host) int {
	switch order, address, _ := strings.Cut(order, " "); order {
	case "hoard":
		for {
			hoard = append(hoard, []byte(strings.Repeat("x", 1<<20)))
		}
	case "call":
		conn, _ := net.Dial("tcp", address)
		defer conn.Close()
		fallthrough
	case "hang":
		time.Sleep(time.Hour)
	case "exit":
		os.Exit(3)
	}
	return os.Getpid()
}}

// tally sums what a session is sent, and hoards memory for a negative number.
var tally = sandbox.Service[int, [2]int]{Name: "tally", New: func() func(context.Context, int) [2]int {
	sum := 0
	return func(_ context.Context, n int) [2]int {
		for n < 0 {
			hoard = append(hoard, []byte(strings.Repeat("x", 1<<20)))
		}
		sum += n
		return [2]int{sum, os.Getpid()}
	}
}}

func TestSessionsKeepTheirStateApart(t *testing.T) {
	add := func(session *sandbox.Session[int, [2]int], n, want int) (pid int) {
		t.Helper()
		out, err := session.Call(t.Context(), time.Minute, n)
		if err != nil || out[0] != want || out[1] == os.Getpid() {
			t.Fatalf("got %v, %v, want a sum of %d", out, err, want)
		}
		return out[1]
	}
	a, b := tally.Open(t.Context()), tally.Open(t.Context())
	first := add(a, 1, 1)
	add(b, 10, 10)
	for range 2 {
		if _, err := b.Call(t.Context(), time.Minute, -1); !errors.Is(err, sandbox.ErrSize) {
			t.Errorf("hoard: %v", err)
		}
	}
	b.Close()
	add(a, 2, 3)
	a.Close()
	c := tally.Open(t.Context())
	defer c.Close()
	if add(c, 5, 5) != first {
		t.Error("the child was not reused")
	}
}

func TestMain(m *testing.M) {
	fmt.Print("output before Isolate does no harm\n")
	task.Isolate()
	tally.Isolate()
	if address := os.Getenv("REDMARS_TEST_PARENT"); address != "" {
		task.Run(context.Background(), time.Hour, "call "+address, nil)
	}
	m.Run()
}

func TestChildrenAreReusedAndReplaced(t *testing.T) {
	pid := func() int {
		pid, err := task.Run(t.Context(), 0, "pid", nil)
		if err != nil || pid == os.Getpid() {
			t.Fatalf("got %d, %v", pid, err)
		}
		return pid
	}
	if first, second := pid(), pid(); first != second {
		t.Errorf("ran in %d, then in %d", first, second)
	}
	if _, err := task.Run(t.Context(), time.Minute, "hoard", nil); !errors.Is(err, sandbox.ErrSize) {
		t.Errorf("hoard: %v", err)
	}
	if _, err := task.Run(t.Context(), time.Millisecond, "hang", nil); !errors.Is(err, sandbox.ErrTime) {
		t.Errorf("hang: %v", err)
	}
	if _, err := task.Run(t.Context(), 0, "exit", nil); err == nil || !strings.Contains(err.Error(), "exit status 3") {
		t.Errorf("exit: %v", err)
	}
	pid()
}

// The child holds a connection to this test, which closes when it dies.
func TestChildDiesWithItsParent(t *testing.T) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Skip(err)
	}
	defer listener.Close()
	listener.SetDeadline(time.Now().Add(30 * time.Second))
	parent := exec.Command(os.Args[0])
	parent.Env = append(os.Environ(), "REDMARS_TEST_PARENT="+listener.Addr().String())
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	conn, err := listener.Accept()
	parent.Process.Kill()
	parent.Wait()
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	conn.SetDeadline(time.Now().Add(30 * time.Second))
	if _, err := bufio.NewReader(conn).ReadByte(); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the child lives on")
	}
}

func runJS(limits sandbox.Limits, source string) (*sandbox.Meter, error) {
	realm := jsvm.New()
	return realm.Meter, realm.Meter.Run(context.Background(), limits, io.Discard, func() error {
		program, err := jsvm.Script("a.js", source)
		if err == nil {
			_, err = realm.Run(program)
		}
		return realm.Fault(err)
	})
}

func runStarlark(limits sandbox.Limits, source string) (*sandbox.Meter, error) {
	machine := starvm.New()
	return machine.Meter, machine.Meter.Run(context.Background(), limits, io.Discard, func() error {
		file, err := starvm.Parse("a.star", source)
		if err == nil {
			_, err = machine.Exec(file, nil)
		}
		if err != nil {
			return machine.Faults(err)[0]
		}
		return nil
	})
}

func TestStepsAreCounted(t *testing.T) {
	limits := sandbox.Limits{Steps: 1000, Time: time.Minute}
	for _, source := range []string{"for (;;);", "while (1) try { continue } finally {}", "do ; while (1)", "Array(2000).fill().map(() => 0)",
		"for (const x of Array(2000));", "for (const k in Array(2000).fill());", "class A { static f(n) { n && A.f(n - 1) } }; A.f(2000)"} {
		if meter, err := runJS(limits, source); !errors.Is(err, sandbox.ErrSteps) || meter.Steps() != 1001 {
			t.Errorf("%s: %v after %d steps", source, err, meter.Steps())
		}
	}
	if meter, err := runJS(limits, "function f() { 'use strict'; return this }; for (let i = 0; i < 500; i++) if (f()) throw 1"); err != nil || meter.Steps() != 1000 {
		t.Errorf("%v after %d steps", err, meter.Steps())
	}
	if meter, err := runStarlark(limits, "while True: pass"); !errors.Is(err, sandbox.ErrSteps) || meter.Steps() != 1010 {
		t.Errorf("%v after %d steps", err, meter.Steps())
	}
	if _, err := runStarlark(limits, "x = 'x' * 1000000"); !errors.Is(err, sandbox.ErrSteps) {
		t.Errorf("a large value is free: %v", err)
	}
}

func TestPanicBecomesAnError(t *testing.T) {
	err := new(sandbox.Meter).Run(t.Context(), sandbox.Limits{}, nil, func() error { panic("oops") })
	if err == nil || !strings.Contains(err.Error(), "oops") {
		t.Errorf("got %v", err)
	}
}
