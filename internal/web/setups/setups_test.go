package setups

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"
)

type client struct {
	*testing.T
	handler http.Handler
}

func newClient(t *testing.T, arenas ...string) client {
	handler, err := New(t.Context(), arenas, nil)
	if err != nil {
		t.Fatal(err)
	}
	return client{t, handler}
}

func (c client) request(path, body string) *httptest.ResponseRecorder {
	method, recorder := http.MethodGet, httptest.NewRecorder()
	if body != "" {
		method = http.MethodPost
	}
	c.handler.ServeHTTP(recorder, httptest.NewRequest(method, path, strings.NewReader(body)))
	return recorder
}

func (c client) want(route, body, want string) string {
	c.Helper()
	got := c.request("/setups/api/"+route, body).Body.String()
	if !strings.Contains(got, want) {
		c.Fatalf("%s %s: got %.500s, want %s", route, body, got, want)
	}
	return got
}

func (c client) start(setup string) (route string) {
	c.Helper()
	var answer struct{ Result struct{ ID string } }
	json.Unmarshal([]byte(c.want("games", setup, `"id"`)), &answer)
	return "games/" + answer.Result.ID
}

// replayPage returns the path of the first arena's.
func (c client) replayPage() string {
	c.Helper()
	var answer struct {
		Result struct{ Arenas []struct{ Replay string } }
	}
	json.Unmarshal([]byte(c.want("arenas", "", `"replay"`)), &answer)
	return answer.Result.Arenas[0].Replay
}

const withPerson = `{"teams": [[{}], [{"participant": 0}]], "settings": {"gameboard": {"boardLength": 1}}}`

func TestGamesAreBoundedAndExpire(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t)
		followed := c.start(withPerson)
		var abandoned string
		for range maxGames - 1 {
			abandoned = c.start(withPerson)
		}
		c.want("games", withPerson, "4 matches already")
		synctest.Wait()
		c.want(followed+"?seen=1", "", `"post":1,"message":[4,0,4,0]`)
		for start := time.Now(); time.Since(start) < 2*workTime; {
			c.want(followed+"?seen=2", "", `{"result":[]}`)
		}
		c.want(abandoned, "", "no longer has this match")
		c.want(followed+"/reply", `{"post": 7, "value": 0}`, `"result"`)
		c.want(followed+"/reply", `{"post": 1, "value": 0}`, `"result"`)
		synctest.Wait()
		c.want(followed+"?seen=2", "", `"seat":0`)
		c.want(followed+"/stop", "{}", `"result"`)
		c.start(withPerson)
		time.Sleep(2 * idleTime)
	})
}

func TestAFollowedGameEndsAfterTwoHours(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, start := newClient(t), time.Now()
		followed := c.start(withPerson)
		for time.Since(start) < gameTime-pollTime {
			c.want(followed+"?seen=2", "", `"result"`)
		}
		time.Sleep(pollTime)
		c.want(followed+"?seen=2", "", "the match has lasted two hours")
		time.Sleep(2 * idleTime)
	})
}

func TestLogsAndPagesAreBounded(t *testing.T) {
	dir := t.TempDir()
	os.CopyFS(dir, fstest.MapFS{
		"arena.js":        {Data: []byte(`ArenaHelper.init = () => { for (let i = 0; i < 33; i++) ArenaHelper.log('', 'x'.repeat(2 ** 20)); ArenaHelper.postDone() }`)},
		"properties.json": {Data: []byte(`{"header": {"replay": "replay.html"}}`)},
		"replay.html":     {Data: make([]byte, maxFrameFile+1)},
	})
	c := newClient(t, dir)
	c.want(c.start(`{"teams": [[{"script": "onmessage = () => {}"}]]}`), "", "the log is larger than the limit of 32 MB")
	if page := c.request(c.replayPage(), ""); page.Code == http.StatusOK || !strings.Contains(page.Body.String(), "larger than 16 MB") {
		t.Errorf("status %d: %.100s", page.Code, page.Body)
	}
}

func TestBadSetups(t *testing.T) {
	c := newClient(t)
	for setup, want := range map[string]string{
		`{"arena": 2}`:                                                  "no such arena",
		`{"arena": "/etc"}`:                                             "malformed",
		`{"teams": [[{"participant": -1}]]}`:                            "no such participant",
		`{"teams": [[{}]]}`:                                             "must be 2, not 1",
		`{"teams": [[{},{},{},{},{},{},{},{},{}]]}`:                     "at most 8",
		`{"settings": {"general": {"bestOf": 0}}}`:                      "less than 1",
		`{"teams": [[{"script": "/**{\"dependencies\":[\"a\"]}**/"}]]}`: "no folder",
	} {
		c.want("games", setup, want)
	}
}

func TestFramesGetAnArenasPagesAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"secret.js": "", "game/arena.js": "", "game/.hidden/a.js": "", "game/notes.txt": "",
		"game/properties.json": `{"header": {"replay": "https://site.invalid/Game/my%20page.html"}}`,
		"game/my page.html":    `<SCRIPT src='//a.invalid/x/ReplayHelper.js?v=1'></script><script src="https://b.invalid/t.js"></script><script src=own.js></script>`} {
		os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777)
		os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666)
	}
	os.Symlink("../secret.js", filepath.Join(dir, "game/link.js"))
	c := newClient(t, filepath.Join(dir, "game"))
	if catalogue := c.want("arenas", "", "Kalaha"); strings.Contains(catalogue, dir) {
		t.Fatalf("got %s", catalogue)
	}
	replay := c.replayPage()
	page := c.request(replay, "")
	if got := page.Body.String(); got != `<script src="/ReplayHelper.js"></script><script src=own.js></script>` ||
		!strings.HasPrefix(page.Header().Get("Content-Security-Policy"), "sandbox allow-scripts;") {
		t.Errorf("got %s, with %v", got, page.Header())
	}
	folder := strings.TrimSuffix(replay, "my%20page.html")
	for _, path := range []string{folder + "link.js", folder + "..%2fsecret.js", folder + ".hidden/a.js", folder + "notes.txt", folder, "/setups/frame/0/arena.js"} {
		if status := c.request(path, "").Code; status != http.StatusNotFound {
			t.Errorf("%s: status %d", path, status)
		}
	}

	// An edit needs no restart.
	os.WriteFile(filepath.Join(dir, "game/arena.js"), []byte("ArenaHelper.init = () => ArenaHelper.postAbort('Edited')"), 0o666)
	c.want(c.start(fmt.Sprintf(`{"teams": [[{"script": %q}]]}`, "onmessage = () => {}")), "", `"type":"Edited"`)
}
