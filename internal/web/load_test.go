package web

import (
	"context"
	"encoding/base64"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redmars-go/redmars/games/algogames"
	"github.com/redmars-go/redmars/games/darwin"
	"github.com/redmars-go/redmars/gen/load"
	"github.com/redmars-go/redmars/internal/web/setups"
)

var loadTime = flag.Duration("load", 0, "keep the mixed load up for this `long`, and check that memory does not grow")

func TestMain(m *testing.M) {
	load.Isolate()
	darwin.Isolate()
	algogames.Isolate()
	os.Exit(m.Run())
}

// A visit is a request, and what its answer must hold. Without that, the visitor leaves before it comes.
type visit struct{ path, body, want string }

func mixedVisits(n int) []visit {
	source := func(filename, text string) string {
		return fmt.Sprintf(`{"call": "assemble", "arguments": {"source": %q, "options": {"filename": %q}}}`, base64.StdEncoding.EncodeToString([]byte(text)), filename)
	}
	own := source("w.red", fmt.Sprintf("add #%d, 3\nmov 2, @2\njmp -2", n))
	duel := fmt.Sprintf(`"warriors": [%s, %s], "options": {"seed": %d`, own, fromLibrary("hail", "{}"), n)
	return []visit{
		{"/main.js", "", "import"},
		{"/api/list", `{"warrior": ` + source("w.js", fmt.Sprintf("mov(0, %d)", n)) + `}`, `"MOV"`},
		{"/api/list", `{"warrior": ` + source("w.py", "mvo(0)") + `}`, `"kind":"source"`},
		{"/api/convert", `{"source": "bW92IDAsIDE=", "language": "py"}`, "mov(0, 1)"},
		{"/api/film", "{" + duel + "}}", `"reels"`},
		{"/api/reel", `{"from": 0, "until": 2000, ` + duel + "}}", `"result"`},
		{"/api/post_mortem", "{" + duel + "}}", `"summary"`},
		{"/api/round_robin", "{" + duel + `, "rounds": 4}}`, `"matrix"`},
		{"/api/match", "{" + duel + `, "rounds": 100000}}`, ""},
		{"/api/challenge", `{"ladder": {"call": "new_ladder", "arguments": {}}, "warrior": ` + own + `}`, "enters at 1"},
		{"/api/film_darwin", `{"organisms": [{"call": "builtin_organism", "arguments": {"id": "hunter.star"}},
			{"call": "builtin_organism", "arguments": {"id": "breeder"}}], "options": {"rules": {"time": 300}}}`, `"events"`},
		{"/api/match", "{", "not a JSON object"},
	}
}

func (v visit) pay(t *testing.T, host string) string {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if v.want == "" {
		time.AfterFunc(20*time.Millisecond, cancel)
	}
	request, _ := http.NewRequestWithContext(ctx, map[bool]string{true: "GET", false: "POST"}[v.body == ""], "http://"+host+v.path, strings.NewReader(v.body))
	request.Header.Set("Content-Type", "application/json")
	var answer []byte
	response, err := http.DefaultClient.Do(request)
	if err == nil {
		answer, err = io.ReadAll(response.Body)
		response.Body.Close()
	}
	if !strings.Contains(string(answer), v.want) {
		t.Errorf("%s: got %.300s (%v), want %s", v.path, answer, err, v.want)
	}
	return string(answer)
}

// playKalaha starts a match on the Setups page, waits for its first news, and stops it.
func playKalaha(t *testing.T, host string) {
	started := visit{"/setups/api/games", `{"teams": [[{}], [{"participant": 0}]]}`, `"id"`}.pay(t, host)
	if id := regexp.MustCompile(`"id":"(\w+)"`).FindStringSubmatch(started); id != nil {
		visit{"/setups/api/games/" + id[1] + "?seen=1", "", `"post"`}.pay(t, host)
		visit{"/setups/api/games/" + id[1] + "/stop", "{}", "result"}.pay(t, host)
	}
}

func TestAMixedLoadLeavesNothingBehind(t *testing.T) {
	games, err := setups.New(t.Context(), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	host := start(t, Server{Setups: games})
	var requests atomic.Int64
	crowd := func(duration time.Duration) (goroutines int, heap uint64) {
		var visitors sync.WaitGroup
		for visitor := range 6 {
			visitors.Go(func() {
				for end, first := time.Now().Add(duration), true; (first || time.Now().Before(end)) && !t.Failed(); first = false {
					visits := mixedVisits(int(requests.Load()))
					for _, v := range visits {
						v.pay(t, host)
					}
					if requests.Add(int64(len(visits))); visitor == 0 {
						playKalaha(t, host)
					}
				}
			})
		}
		visitors.Wait()
		// Once the connections have closed, only those of the pools of child processes may be left.
		for deadline := time.Now().Add(20 * time.Second); servesAnyone() && time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
			http.DefaultClient.CloseIdleConnections()
		}
		if servesAnyone() {
			t.Error("a request or a match is still running")
		}
		runtime.GC()
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		t.Logf("after %d requests: %d goroutines, %d kB of heap", requests.Load(), runtime.NumGoroutine(), stats.HeapAlloc/1000)
		return runtime.NumGoroutine(), stats.HeapAlloc
	}
	goroutines, heap := crowd(*loadTime / 10)
	for i := 1; i < 10 && *loadTime > 0; i++ {
		if laterGoroutines, laterHeap := crowd(*loadTime / 10); laterGoroutines > 2*goroutines || laterHeap > 2*heap {
			t.Errorf("the server has grown from %d goroutines and %d bytes", goroutines, heap)
		}
	}
}

func servesAnyone() bool {
	stacks := make([]byte, 4<<20)
	return regexp.MustCompile(`http\.\(\*conn\)\.serve|redmars/mars\.|algogames\.Match`).Match(stacks[:runtime.Stack(stacks, true)])
}
