package web

import (
	"compress/gzip"
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redmars-go/redmars/bindings/api/calls"
	"github.com/redmars-go/redmars/bindings/api/wire"
	"github.com/redmars-go/redmars/warriors/classics"
)

// start serves until the test ends, and returns the host.
func start(t *testing.T, s Server) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := s.Serve(t.Context(), listener); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(serving.Wait)
	return listener.Addr().String()
}

// send posts a body, or gets the path if there is none. Headers are names and values in turn.
func send(t *testing.T, host, path, body string, headers ...string) (*http.Response, string) {
	t.Helper()
	request, _ := http.NewRequest(map[bool]string{true: "GET", false: "POST"}[body == ""], "http://"+host+path, strings.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response, string(text)
}

func fromLibrary(name, rules string) string {
	return fmt.Sprintf(`{"call": "library", "arguments": {"name": %q, "options": {"rules": %s}}}`, name, rules)
}

func TestOnlyOurOwnPagesAreAnswered(t *testing.T) {
	host := start(t, Server{Hosts: []string{"Arena.example"}, Setups: http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})})
	_, port, _ := net.SplitHostPort(host)
	const call = "/api/preset_names"
	for _, c := range []struct {
		path    string
		headers []string
		want    int
	}{
		{call, nil, 200},
		{call, []string{"Host", "localhost:" + port, "Origin", "http://localhost:" + port}, 200},
		{call, []string{"Host", "arena.example", "Origin", "https://arena.example"}, 200},
		{call, []string{"Host", "other.example:" + port}, 421},
		{"/", []string{"Host", "arena.example.other.example"}, 421},
		{call, []string{"Origin", "http://other.example"}, 403},
		{call, []string{"Origin", "http://127.0.0.1:1"}, 403},
		{call, []string{"Origin", "null"}, 403},
		{call, []string{"Content-Type", "text/plain"}, 415},
		{"/", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"}, 200},
		{"/main.js", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "script"}, 403},
		{"/setups/", []string{"Origin", "null"}, 403},
		{"/setups/frame/x", []string{"Origin", "null"}, 200},
		{"/setups/frame/x", []string{"Origin", "http://other.example"}, 403},
		{"/nothing", nil, 404},
	} {
		if response, text := send(t, host, c.path, map[string]string{call: "{}"}[c.path], c.headers...); response.StatusCode != c.want {
			t.Errorf("%s with %q: got %d %s, want %d", c.path, c.headers, response.StatusCode, text, c.want)
		}
	}
}

func TestCallsAndTheirLimits(t *testing.T) {
	host := start(t, Server{Timeout: time.Second})
	imp := fromLibrary("imp", "{}")
	script := base64.StdEncoding.EncodeToString([]byte(`require("../go.mod")`))
	for _, c := range []struct{ function, body, want string }{
		{"match", `{"warriors": [` + imp + `,` + imp + `], "options": {"rounds": 3}}`, `"ties":3`},
		{"list", `{"warrior": {"call": "assemble", "arguments": {"source": "` + script + `", "options": {"filename": "w.js"}}}}`, `"kind":"source"`},
		{"list", `{"warrior": 1000001}`, "this is not a Warrior"},
		{"list", `{"warrior": {"call": "load", "arguments": {"path": "server.go"}}}`, "this is not a Warrior"},
		{"list", `{"warrior": {"call": "preset_names", "arguments": {}}}`, "this is not a Warrior"},
		{"load", `{"path": "server.go"}`, "there is no function"},
		{"post_mortems", `{"warriors": []}`, "there is no function"},
		{"list", `{"warrior": ` + fromLibrary("imp", `{"coreSize": 250000}`) + `}`, `"name":"Imp"`},
		{"list", `{"warrior": ` + fromLibrary("imp", `{"CORESIZE": 250001}`) + `}`, "up to 250000 cells"},
		{"match", `{"warriors": [` + imp + `], "options": {"rules": {"torus": {"x": 1000, "y": 1000}}}}`, "up to 250000 cells"},
		{"match", `{"warriors": [` + imp + `], "options": {"rules": {"maxProcesses": 250001}}}`, "up to 250000 processes"},
		{"view_ladder", `{"ladder": {"call": "new_ladder", "arguments": {"settings": {"rounds": 100001}}}}`, "up to 100000 rounds"},
		{"round_robin", `{"warriors": [` + strings.Repeat(imp+",", maxWarriors) + imp + `]}`, "up to 200 warriors"},
		{"match", `{"warriors": [` + fromLibrary("silk", `{"maxCycles": 2000000000}`) + `], "options": {"rounds": 100000}}`, "gives a call 1s"},
		{"read_text", strings.Repeat(" ", maxBodyBytes+1), "larger than the limit"},
	} {
		if _, text := send(t, host, "/api/"+c.function, c.body); !strings.Contains(text, c.want) {
			t.Errorf("%s %.200s: got %.300s, want %s", c.function, c.body, text, c.want)
		}
	}
}

func TestRequestsBeyondTheLimitAreTurnedAway(t *testing.T) {
	entered, release := make(chan struct{}), make(chan struct{})
	host := start(t, Server{Setups: http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		entered <- struct{}{}
		<-release
	})})
	var clients sync.WaitGroup
	for range maxInFlight {
		clients.Go(func() { send(t, host, "/setups/", "") })
		<-entered
	}
	if response, text := send(t, host, "/", ""); response.StatusCode != 503 || response.Header.Get("Retry-After") == "" {
		t.Errorf("got %d %.100s", response.StatusCode, text)
	}
	close(release)
	clients.Wait()
	if response, _ := send(t, host, "/", ""); response.StatusCode != 200 {
		t.Errorf("afterwards: got %d", response.StatusCode)
	}
}

func TestTheArchiveProxyKeepsToItsHosts(t *testing.T) {
	elsewhere := httptest.NewTLSServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a host that is not listed was asked") }))
	defer elsewhere.Close()
	archive := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved.red" {
			http.Redirect(w, r, elsewhere.URL+"/imp.red", http.StatusFound)
			return
		}
		io.WriteString(w, "mov 0, 1\n")
	}))
	defer archive.Close()
	cache := t.TempDir()
	listed := start(t, Server{Archives: classics.Fetcher{Hosts: []string{archive.Listener.Addr().String()}, Transport: archive.Client().Transport, CacheDir: cache}})
	for _, c := range []struct{ host, url, want string }{
		{listed, archive.URL + "/imp.red", `"source":"mov 0, 1\n"`},
		{listed, archive.URL + "/moved.red", "is not allowed"},
		{listed, elsewhere.URL + "/imp.red", "is not allowed"},
		{start(t, Server{}), elsewhere.URL + "/imp.red", "is not allowed"},
	} {
		if _, text := send(t, c.host, "/api/download", fmt.Sprintf(`{"reference": %q}`, c.url)); !strings.Contains(text, c.want) {
			t.Errorf("%s: got %s, want %s", c.url, text, c.want)
		}
	}
	if kept, _ := os.ReadDir(cache); len(kept) > 0 {
		t.Errorf("a visitor's download was kept: %v", kept)
	}
}

func TestAssetsAreCompressedAndRevalidated(t *testing.T) {
	host := start(t, Server{})
	plain, want := send(t, host, "/main.js", "", "Accept-Encoding", "identity")
	_, packed := send(t, host, "/main.js", "", "Accept-Encoding", "gzip")
	reader, err := gzip.NewReader(strings.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := io.ReadAll(reader); string(got) != want || !strings.HasPrefix(plain.Header.Get("Content-Type"), "text/javascript") {
		t.Errorf("the two forms differ, or the type is wrong: %v", plain.Header)
	}
	if again, _ := send(t, host, "/main.js", "", "If-None-Match", plain.Header.Get("ETag")); again.StatusCode != 304 {
		t.Errorf("got %d for a file that has not changed", again.StatusCode)
	}
}

func TestLargeRepliesAreCompressedForOtherMachines(t *testing.T) {
	host := start(t, Server{Hosts: []string{"arena.example"}})
	for name, want := range map[string]bool{"arena.example": true, host: false} {
		if response, text := send(t, host, "/api/read_encyclopedia", "{}", "Host", name); response.Uncompressed != want || !strings.HasSuffix(text, "]}}") {
			t.Errorf("for %s: compressed is %v, and it ends in %q", name, response.Uncompressed, text[len(text)-9:])
		}
	}
}

func TestASiteOverwritesNothing(t *testing.T) {
	folder := t.TempDir()
	os.WriteFile(filepath.Join(folder, "index.html"), nil, 0o666)
	if err := WriteSite(t.Context(), folder); err == nil || !strings.Contains(err.Error(), "not empty") {
		t.Errorf("got %v", err)
	}
}

func FuzzCall(f *testing.F) {
	imp := fromLibrary("imp", `{"coreSize": 80, "maxLength": 5, "maxCycles": 50}`)
	f.Add("reel", `{"warriors": [`+imp+`], "from": 1, "until": 9, "options": {"positions": [3]}}`)
	f.Add("film", `{"warriors": [`+imp+`,`+imp+`], "options": {"round": 2, "permute": true}}`)
	f.Add("challenge", `{"ladder": {"call": "new_ladder", "arguments": {"settings": {"size": 1}}}, "warrior": `+imp+`}`)
	f.Add("film_darwin", `{"organisms": [{"call": "builtin_organism", "arguments": {"id": "hunter"}}], "options": {"rules": {"time": 9}}}`)
	functions := calls.Remote()
	f.Fuzz(func(t *testing.T, function, arguments string) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		session := wire.NewSession(functions)
		session.Guard = withinLimits
		if reply := string(session.Call(ctx, function, []byte(arguments))); strings.HasPrefix(reply, `{"error":{"kind":"internal"`) {
			t.Error(reply)
		}
	})
}
