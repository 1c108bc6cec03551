package algogames

import (
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
)

func TestDownloadsAreBounded(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var hops int
		if _, err := fmt.Sscanf(r.URL.Path, "/%d/", &hops); err != nil {
			io.Copy(w, rand.Reader)
		} else if hops > 0 {
			http.Redirect(w, r, fmt.Sprintf("/%d/a.js", hops-1), http.StatusFound)
		}
	}))
	defer server.Close()
	must(LoadParticipant(t.Context(), server.URL+"/5/a.js"))
	for path, want := range map[string]string{"/6/a.js": "more than 5 times", "/endless.js": "limit of 1048576 bytes"} {
		_, err := LoadParticipant(t.Context(), server.URL+path)
		wantError(t, err, want)
	}
}

// A silent is a host that never answers.
type silent struct{}

func (silent) RoundTrip(r *http.Request) (*http.Response, error) {
	<-r.Context().Done()
	return nil, r.Context().Err()
}

func TestASilentHostIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, err := GitHub{API: "http://api.test", Client: &http.Client{Transport: silent{}}}.Arenas(t.Context())
		wantError(t, err, "asking api.test: the answer took longer than the limit of 30s")
	})
}

func TestAnEndlessRepositoryIsRefused(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("elsewhere git's own download goes on")
	}
	const commit = "0123456789012345678901234567890123456789"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch path := r.URL.Path; {
		case strings.HasSuffix(path, "/info/refs"):
			fmt.Fprint(w, commit, "\trefs/heads/main\n")
		case strings.HasSuffix(path, "/HEAD"):
			fmt.Fprint(w, "ref: refs/heads/main\n")
		case strings.HasSuffix(path, "/info/packs"):
			fmt.Fprint(w, "P pack-", commit, ".pack\n")
		case strings.HasSuffix(path, ".idx"):
			io.Copy(w, rand.Reader)
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close() // which waits for git to hang up
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	_, err := LoadParticipant(t.Context(), server.URL+"/a.git")
	wantError(t, err, "larger than the limit of 64 MB")
	if left, _ := filepath.Glob(filepath.Join(scratch, "*")); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestALogThatOutgrowsItsLimitAbortsTheSeries(t *testing.T) {
	arena, p := asyncArena(`for (let i = 0; i < 3; i++) { log('x'.repeat(1e5)); await a.postMessage(i) }`), replier("p", "postMessage(1)")
	for maxLog, matches := range map[int]int{1 << 18: 1, 1 << 20: 4} {
		r := play(t, Match{Arena: arena, Settings: Settings{"": {"bestOf": 9}}, MaxLog: maxLog}, p)
		if wantError(t, r.Abort(), "the log is larger than the limit"); len(r.Outcomes) != matches {
			t.Errorf("%d bytes lasted %d matches", maxLog, len(r.Outcomes))
		}
	}
}

func TestWriteJSONReportsAFailedWrite(t *testing.T) {
	file := must(os.Create(filepath.Join(t.TempDir(), "log.json")))
	file.Close()
	wantError(t, play(t, Match{Arena: asyncArena("")}, replier("p", "")).WriteJSON(file), "closed")
}
