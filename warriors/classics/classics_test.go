package classics_test

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/warriors/classics"
)

func ExampleFind() {
	entry, _ := classics.Find("Son of Vain")
	fmt.Println(entry.ID, "by", entry.Author)
	// Output: son-of-vain by Oversby, Pihlaja
}

// serve returns a fetcher that reaches the handler, on loopback, whatever host a URL names.
func serve(t *testing.T, handler http.HandlerFunc) (classics.Fetcher, *httptest.Server) {
	server := httptest.NewTLSServer(handler)
	t.Cleanup(server.Close)
	roots := server.Client().Transport.(*http.Transport).TLSClientConfig.RootCAs
	return classics.Fetcher{CacheDir: t.TempDir(), Transport: &http.Transport{
		DisableKeepAlives: true,
		TLSClientConfig:   &tls.Config{RootCAs: roots, ServerName: "127.0.0.1"},
		DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
		},
	}}, server
}

func fetch(t *testing.T, f classics.Fetcher, reference string) (classics.Download, error) {
	return f.Fetch(t.Context(), reference, redcode.Assembler{})
}

func TestEveryClassicDownloadsOnceAndThenLoadsOffline(t *testing.T) {
	f, server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, ";name https://%s%s\nmov 0, 1\n", r.Host, r.RequestURI)
	})
	f.Hosts = classics.Hosts()
	if n := len(classics.All()); n != 35 {
		t.Errorf("%d entries", n)
	}
	for _, cached := range []bool{false, true} {
		for _, e := range classics.All() {
			if f.Cached(e) != cached {
				t.Errorf("%s: cached is not %v", e.ID, cached)
			}
			for _, name := range []string{e.ID, strings.ToUpper(e.Name)} {
				if d, err := fetch(t, f, "Classic:"+name); err != nil || d.Warrior.Name != e.URL {
					t.Fatalf("%s: got %s, %v", name, d.Source, err)
				}
			}
		}
		server.Close()
	}
	files, _ := filepath.Glob(filepath.Join(f.CacheDir, "*.json"))
	for _, file := range files {
		os.Truncate(file, 20)
	}
	if _, err := fetch(t, f, "classic:imp"); !errors.Is(err, classics.ErrOffline) {
		t.Errorf("with a damaged cache, got %v", err)
	}
}

func TestAURLIsNeverStale(t *testing.T) {
	var version, unchanged atomic.Int32
	f, server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		tag := fmt.Sprintf(`"%d"`, version.Load())
		if w.Header().Set("ETag", tag); r.Header.Get("If-None-Match") == tag {
			unchanged.Add(1)
			w.WriteHeader(http.StatusNotModified)
			return
		}
		fmt.Fprintf(w, "mov 0, %d\n", version.Load())
	})
	for _, want := range []int32{1, 1, 2} {
		version.Store(want)
		if d, err := fetch(t, f, "https://a.test/w.red"); err != nil || d.Warrior.Code[0].B != want {
			t.Fatalf("got %s, %v; want version %d", d.Source, err, want)
		}
	}
	if unchanged.Load() != 1 {
		t.Errorf("the cache served %d times", unchanged.Load())
	}
	server.Close()
	if _, err := fetch(t, f, "https://a.test/w.red"); !errors.Is(err, classics.ErrOffline) {
		t.Errorf("offline, got %v", err)
	}
}

func TestRefusalsCacheNothing(t *testing.T) {
	f, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/to":
			http.Redirect(w, r, r.URL.RawQuery, http.StatusFound)
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/page":
			w.Header().Set("Content-Type", "text/plain")
			io.WriteString(w, "<!DOCTYPE html><pre>\n;redcode\nmov 0, 1\nend\n</pre>")
		case "/big":
			io.WriteString(w, strings.Repeat(";\n", 1<<19)+"mov 0, 1\n")
		case "/cut":
			w.Header().Set("Content-Length", "100")
			io.WriteString(w, "mov 0, 1\n")
		case "/script":
			io.WriteString(w, "const step = 1;\nmov.i(0, step);\n")
		case "/empty":
		case "/gone":
			http.NotFound(w, r)
		default:
			t.Errorf("%s%s was asked for", r.Host, r.URL)
		}
	})
	f.Hosts = []string{"a.test"}
	for reference, want := range map[string]string{
		"classic:dwraf":                         "did you mean dwarf?",
		"classic:dwarf":                         "not allowed",
		"http://a.test/w.red":                   "only https",
		"https://a.test/%zz":                    "malformed",
		"https://a.test:8443/w.red":             "not allowed",
		"https://a.test/w.JS?raw=1":             "only Redcode",
		"https://a.test/to?http://a.test/w.red": "only https",
		"https://a.test/to?https://b.test/w":    "b.test is not allowed",
		"https://a.test/to?/w.py":               "only Redcode",
		"https://a.test/loop":                   "more than 5 times",
		"https://a.test/page":                   "HTML page",
		"https://a.test/big":                    "larger than",
		"https://a.test/cut":                    "broke off",
		"https://a.test/script":                 "https://a.test/script:1",
		"https://a.test/empty":                  "no instructions",
		"https://a.test/gone":                   "404 Not Found",
	} {
		if _, err := fetch(t, f, reference); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", reference, err, want)
		}
	}
	if files, _ := os.ReadDir(f.CacheDir); len(files) > 0 {
		t.Errorf("the cache holds %v", files)
	}
}

func TestABodyOfUnknownLengthIsNotCached(t *testing.T) {
	f, _ := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Transfer-Encoding", "identity")
		io.WriteString(w, "mov 0, 1\n")
	})
	if _, err := fetch(t, f, "classic:imp"); err != nil || f.Cached(classics.All()[0]) {
		t.Errorf("it was cached, or failed: %v", err)
	}
}

func TestASilentHostTimesOut(t *testing.T) {
	// An answer when the client hangs up could still reach it, so this waits for the test's end.
	f, _ := serve(t, func(http.ResponseWriter, *http.Request) { <-t.Context().Done() })
	f.Timeout = 100 * time.Millisecond
	if _, err := fetch(t, f, "classic:imp"); !errors.Is(err, classics.ErrOffline) || !strings.Contains(err.Error(), "in time") {
		t.Errorf("got %v", err)
	}
}

func TestASlowDownloadNamesTheLimit(t *testing.T) {
	f, _ := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.(http.Flusher).Flush()
		<-t.Context().Done()
	})
	f.Timeout = time.Second
	if _, err := fetch(t, f, "classic:imp"); err == nil || !strings.Contains(err.Error(), "longer than the limit of 1s") {
		t.Errorf("got %v", err)
	}
}
