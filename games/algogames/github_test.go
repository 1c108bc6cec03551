package algogames

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func repository(name string, topics ...string) map[string]any {
	return map[string]any{"full_name": name, "clone_url": "https://example.org/" + name + ".git", "topics": topics}
}

func TestDiscoveryFollowsPages(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer t" || r.Header.Get("User-Agent") == "" {
			t.Errorf("headers: %v", r.Header)
		}
		var items []any
		switch query := r.URL.Query(); r.URL.Path + " " + cmp.Or(query.Get("after"), query.Get("q")) {
		case "/search/repositories topic:AlgorithmicGames topic:AlgorithmicGames-Participant topic:AlgorithmicGames--Arena-Nim":
			w.Header().Set("Link", fmt.Sprintf(`<http://%s/search/repositories?after=x>; rel="next", <http://%[1]s/last>; rel="last"`, r.Host))
			items = []any{repository("bob/Plain"), repository("old/Bot", "algorithmicgames-retired")}
		case "/search/repositories x":
			w.Header().Set("Link", fmt.Sprintf(`<http://%s/first>; rel="prev"`, r.Host))
			items = []any{repository("bob/Plain"), repository("ann/AlgorithmicGames-Participant-Nim-Easy")}
		case "/search/repositories topic:AlgorithmicGames topic:AlgorithmicGames-Arena-v1":
			items = []any{repository("a/Released"), repository("b/Draft")}
		case "/repos/a/Released/releases/latest ":
			fmt.Fprint(w, `{"tag_name": "v2"}`)
			return
		default:
			http.NotFound(w, r)
			return
		}
		json.NewEncoder(w).Encode(map[string]any{"items": items, "incomplete_results": r.URL.Query().Has("after")})
	}))
	defer server.Close()
	var notes []string
	g := GitHub{API: server.URL, Token: "t", Notify: func(note string) { notes = append(notes, note) }}
	var got []string
	for _, l := range append(must(g.Participants(t.Context(), "AlgorithmicGames/Arena-Nim")), must(g.Arenas(t.Context()))...) {
		got = append(got, l.Name+"="+strings.TrimPrefix(l.Source, "https://example.org/"))
	}
	want := "[ann/Easy=ann/AlgorithmicGames-Participant-Nim-Easy.git bob/Plain=bob/Plain.git a/Released=a/Released.git#v2 b/Draft=b/Draft.git]"
	if fmt.Sprint(got) != want || len(notes) != 1 {
		t.Errorf("got %v, with notes %v", got, notes)
	}
}

// A direct calls a handler with no network between, so that a test's clock can be a fake one.
type direct http.HandlerFunc

func (d direct) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	d(recorder, r)
	response := recorder.Result()
	response.Request = r
	return response, nil
}

func TestDiscoveryKeepsToRateLimits(t *testing.T) {
	const next = `Link: </search/repositories?page=2>; rel="next"`
	// A response is its status and headers. "Reset" is in seconds from then, on a clock that is an hour ahead.
	for _, c := range []struct {
		responses []string
		want      string // when each request came, and any error
	}{
		{[]string{"429|Retry-After: 7", "200"}, "[0 7] <nil>"},
		{[]string{"403|X-RateLimit-Remaining: 0|Reset: 30", "200"}, "[0 31] <nil>"},
		{[]string{"200|X-RateLimit-Remaining: 0|Reset: 30|" + next, "200"}, "[0 31] <nil>"},
		{[]string{"200|X-RateLimit-Remaining: 5|Reset: 30|" + next, "200"}, "[0 0] <nil>"},
		{[]string{"200|X-RateLimit-Remaining: 0|Reset: 3000"}, "[0] <nil>"},
		{[]string{"403|Body: a secondary rate limit", "429", "200"}, "[0 60 180] <nil>"},
		{[]string{"403|X-RateLimit-Remaining: 0|Reset: 3000"}, "[0] GitHub's rate limit is spent for 50m1s"},
		{[]string{"429|Retry-After: 1", "429|Retry-After: 1", "429|Retry-After: 1", "429|Retry-After: 1"}, "[0 1 2 3] GitHub's rate limit refused 4 attempts"},
		{[]string{"403|Body: blocked"}, "[0] GitHub answered 403 Forbidden: blocked"},
		{[]string{`200|Link: <http://other.test/search/>; rel="next"`}, "[0] api.test puts the next page on another host"},
	} {
		synctest.Test(t, func(t *testing.T) {
			start, times := time.Now(), []float64{}
			g := GitHub{API: "http://api.test", Client: &http.Client{Transport: direct(func(w http.ResponseWriter, _ *http.Request) {
				parts, clock := strings.Split(c.responses[len(times)], "|"), time.Now().Add(time.Hour)
				times = append(times, time.Since(start).Seconds())
				for _, header := range parts[1:] {
					name, value, _ := strings.Cut(header, ": ")
					w.Header().Set(name, value)
				}
				reset, _ := strconv.Atoi(w.Header().Get("Reset"))
				w.Header().Set("X-RateLimit-Reset", fmt.Sprint(clock.Unix()+int64(reset)))
				w.Header().Set("Date", clock.UTC().Format(http.TimeFormat))
				w.WriteHeader(must(strconv.Atoi(parts[0])))
				fmt.Fprintf(w, `{"message": %q}`, w.Header().Get("Body"))
			})}}
			_, err := g.Participants(t.Context(), "a/b")
			if got := fmt.Sprint(times, " ", err); !strings.HasPrefix(got, c.want) {
				t.Errorf("%v: got %s", c.responses, got)
			}
		})
	}
}
