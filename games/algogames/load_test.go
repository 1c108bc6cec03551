package algogames

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/redmars-go/redmars/games/algogames/internal/script"
)

const (
	askOnce  = `ArenaHelper.init = (all) => all.get(0, 0).postMessage().then(r => { ArenaHelper.log('', r.message.data); ArenaHelper.postDone() })`
	usesLib  = `/** {"dependencies": ["lib/a b%.js"]} **/ onmessage = () => postMessage(answer)`
	answer42 = "const answer = 42"
)

func writeFiles(t *testing.T, pairs ...string) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, files(pairs...)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func published(t *testing.T) string {
	return writeFiles(t, "Arena-Nim/arena.js", askOnce, "Arena-Nim/properties.json", `{"header": {"replay": "/Arena-Nim/replay/"}}`, "Arena-Nim/replay/index.html", "<p>",
		"Easy/participant.js", usesLib, "Easy/other.js", usesLib, "Easy/lib/a b%.js", answer42, "page.js/index.html", "<html>")
}

func wantPlays(t *testing.T, arenaSource, participantSource, wantName, wantReply string) {
	t.Helper()
	arena := must(LoadArena(t.Context(), arenaSource))
	r := play(t, Match{Arena: arena}, must(LoadParticipant(t.Context(), participantSource)))
	if wantLog(t, r, wantReply); r.Teams[0].Members[0].Name != wantName || arena.Name != "Arena-Nim" {
		t.Errorf("%s is named %q in %q", participantSource, r.Teams[0].Members[0].Name, arena.Name)
	}
	if page, err := arena.Page(arena.Replay); page != "replay/index.html" {
		t.Errorf("%s: the replay page is %q, %v", arenaSource, page, err)
	}
}

func TestFoldersFilesAndURLs(t *testing.T) {
	dir := published(t)
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer server.Close()
	for _, root := range []string{dir, server.URL} {
		wantPlays(t, root+"/Arena-Nim", root+"/Easy/", "Easy", "42")
		wantPlays(t, root+"/Arena-Nim/arena.js", root+"/Easy/participant.js", "Easy", "42")
		wantPlays(t, root+"/Arena-Nim/properties.json", root+"/Easy/other.js", "other", "42")
		_, err := LoadArena(t.Context(), root+"/Easy")
		wantError(t, err, "Easy: there is no arena.js")
	}
	_, err := LoadParticipant(t.Context(), server.URL+"/page.js?token=secret")
	if wantError(t, err, "sent an HTML page"); strings.Contains(err.Error(), "secret") {
		t.Errorf("the error shows the query: %v", err)
	}
}

func git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	out, err := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.org"}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func TestGitRepositories(t *testing.T) {
	dir, site := published(t), t.TempDir()
	easy := filepath.Join(dir, "Easy")
	os.WriteFile(filepath.Join(easy, ".gitattributes"), []byte("lib export-ignore\n"), 0o666)
	os.Symlink("../Arena-Nim/arena.js", filepath.Join(easy, "link.js"))
	for _, folder := range []string{easy, filepath.Join(dir, "Arena-Nim")} {
		git(t, folder, "init")
		git(t, folder, "add", ".")
		git(t, folder, "commit", "-m", "first")
	}
	git(t, easy, "tag", "v1")
	first := git(t, easy, "rev-parse", "--short", "HEAD")
	os.WriteFile(filepath.Join(easy, "lib/a b%.js"), []byte("const answer = 43"), 0o666)
	git(t, easy, "commit", "-am", "second")
	const served = "ann/AlgorithmicGames-Participant-Nim-Easy.git"
	git(t, site, "clone", "--bare", easy, served)
	git(t, filepath.Join(site, served), "update-server-info")
	server := httptest.NewServer(http.FileServer(http.Dir(site)))
	defer server.Close()

	arena := "file://" + filepath.ToSlash(dir) + "/Arena-Nim"
	wantPlays(t, arena, easy+"/.git#v1", "Easy", "42")
	wantPlays(t, arena, "git+file://"+easy+"#"+first+":other.js", "other", "42")
	wantPlays(t, arena, server.URL+"/"+served, "ann/Easy", "43")
	for ref, want := range map[string]string{"#nope": "git: ", "#:link.js": "not an ordinary file", "#--upload-pack=x": "does not name a commit"} {
		_, err := LoadParticipant(t.Context(), easy+"/.git"+ref)
		wantError(t, err, want)
	}
}

func TestRepositoryAddresses(t *testing.T) {
	for source, want := range map[string]string{
		"github:ann/bot#v1:x/y":                        "{https://github.com/ann/bot v1 x/y} ann/bot",
		"https://github.com/ann/bot/":                  "{https://github.com/ann/bot  } ann/bot",
		"https://github.com/ann/bot/blob/main/a/b.js":  "{https://github.com/ann/bot main a/b.js} ann/bot",
		"git@example.org:ann/bot.git":                  "{git@example.org:ann/bot.git  } ann/bot",
		"git+https://example.org/bot":                  "{https://example.org/bot  } bot",
		"https://example.org/bot":                      "",
		"https://github.com/ann/bot/raw/main/other.js": "",
		"bots/c#/a@b.js":                               "",
	} {
		got := ""
		if g, ok := parseRepository(source); ok {
			got = fmt.Sprint(g, " ", g.name())
		}
		if got != want {
			t.Errorf("%s: got %q", source, got)
		}
	}
}

func TestTheNamingRule(t *testing.T) {
	for _, c := range [][3]string{
		{"AlgorithmicGames/Arena-Go-Fish", "ann/AlgorithmicGames-Participant-Go-Fish-Shark", "ann/Shark"},
		{"AI-Tournaments/Arena-Worm", "ann/AI-Tournaments-Participant-Worm-Easy", "ann/Easy"},
		{"bob/Chess-Arena", "ann/AlgorithmicGames-Participant-bob--Chess-Pawn", "ann/Pawn"},
		{"bob/Chess-Arena", "ann/AlgorithmicGames-Participant-Worm-Easy", "ann/AlgorithmicGames-Participant-Worm-Easy"},
	} {
		if got := (&Arena{Repository: c[0]}).displayName(c[1]); got != c[2] {
			t.Errorf("%v: got %s", c, got)
		}
	}
}

func TestDependenciesStayInTheFolder(t *testing.T) {
	dir := writeFiles(t, "secret.js", answer42, "bot/lib/real.js", answer42, "bot/big.js", strings.Repeat(" ", 1<<20+1))
	for link, target := range map[string]string{"out.js": "../secret.js", "up": "..", "absolute.js": filepath.Join(dir, "secret.js"), "in.js": "lib/real.js"} {
		if err := os.Symlink(target, filepath.Join(dir, "bot", link)); err != nil {
			t.Skip(err)
		}
	}
	depend := func(path string) {
		os.WriteFile(filepath.Join(dir, "bot", participantFile), []byte("/**"+asJSON(map[string]any{"dependencies": []string{path}})+"**/"), 0o666)
	}
	for _, path := range []string{"../secret.js", "lib/../../secret.js", `..\secret.js`, filepath.Join(dir, "secret.js"), "file://" + dir + "/secret.js",
		"out.js", "up/secret.js", "absolute.js", "lib", "", "missing.js", "big.js"} {
		depend(path)
		_, err := LoadParticipant(t.Context(), filepath.Join(dir, "bot"))
		wantError(t, err, "dependency")
		_, err = ParticipantFS(os.DirFS(dir), "bot/"+participantFile)
		wantError(t, err, "dependency")
	}
	for _, path := range []string{"in.js", "./lib/../lib/real.js"} {
		depend(path)
		if p, err := LoadParticipant(t.Context(), filepath.Join(dir, "bot")); err != nil || p.files[0].Text != answer42 {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestFilesAsUsersSaveThem(t *testing.T) {
	saved := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, " ", " \r\n") }
	arena := must(ArenaFS(files("arena.js", "\ufeff"+askOnce+"\r\n", "properties.json", saved(`{"header": {"limits": {"teams": {"min": 1.0, "max": null}}}}`)), "arena.js"))
	wantLog(t, play(t, Match{Arena: arena}, must(ParticipantFS(files("A.JS", "\ufeff'use strict'\r\n"+usesLib, "lib/a b%.js", answer42), "A.JS"))), "42")
}

func TestParticipantScript(t *testing.T) {
	wantLog(t, play(t, Match{Arena: arenaOf(askOnce)}, must(ParticipantScript("p", "onmessage = () => postMessage(42)"))), "42")
	_, err := ParticipantScript("p", usesLib)
	wantError(t, err, "no folder")
}

func TestParticipantsIn(t *testing.T) {
	dir := writeFiles(t, "a.js", `/** {"dependencies": ["./lib.js", "b.JS"]} **/`, "lib.js", "", "b.JS", "onmessage = f", "c/participant.js", "", "d/x.js", "", "notes.txt", "")
	want := []string{filepath.Join(dir, "a.js"), filepath.Join(dir, "b.JS"), filepath.Join(dir, "c")}
	if got := must(ParticipantsIn(dir)); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	_, err := ParticipantsIn(t.TempDir())
	wantError(t, err, "there is no participant.js")
}

const someProperties = `{"header": {"customInput": {"default": {"a": 1}}}, "settings": {"general": {"bestOf": 3, "extra": 1},
	"z": {"size": 15, "fast": false, "mode": ["a", "b"], "level": [1, 2], "name": "x",
		"_meta": {"size": {"min": 5, "max": "none", "step": 2, "comment": {"message": "odd"}}, "mode": {"default": "b"}}},
	"a": {"name": ""}}}`

func TestSettings(t *testing.T) {
	arena := arenaOf("", "properties.json", someProperties)
	if got := asJSON(arena.AllOptions()[1:3]); got != `[{"group":"z","key":"size","default":15,"min":5,"step":2,"comment":"odd"},{"group":"z","key":"fast","default":false}]` {
		t.Errorf("got %s", got)
	}
	got := asJSON(must(arena.Resolve(Settings{"": {"size": "7", "fast": "true", "level": "2", "seed": 12}, "z": {"name": "007"}})))
	want := `{"a":{"name":""},"general":{"bestOf":3,"customInput":{"a":1},"discloseOpponents":"No","executionSteps":100000,"executionStepsInit":100000,"extra":1,"seed":"12"},` +
		`"z":{"fast":true,"level":2,"mode":"b","name":"007","size":7}}`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	for setting, want := range map[string]string{"size=3": "z.size: 3 is less than 5", "size=8": "not 5 plus a multiple of 2", "size=big": "not a number",
		"fast=1": "not true or false", "mode=c": `not one of "a", "b"`, "name=y": "could be z.name or a.name", "sise=7": "size", "bestOf=1.5": "multiple of 1"} {
		key, value, _ := strings.Cut(setting, "=")
		_, err := arena.Resolve(Settings{"": {key: value}})
		wantError(t, err, want)
	}
}

func TestBadProperties(t *testing.T) {
	for source, want := range map[string]string{
		"{\n\"header\": {},\n}": "properties.json:3:1: invalid character",
		"":                      "properties.json:1:1: unexpected end",
		`{"header": {"limits": {"teams": {"min": "2"}}}}`:      "properties.json:1:43: min must be a number",
		`{"settings": {"size": 5}}`:                            "settings.size must be an object",
		`{"settings": {"general": {"bestOf": 0}}}`:             "general.bestOf: 0 is less than 1",
		`{"header": {"dependencies": [{"path": "arena.js"}]}}`: "must end in one list of exports",
		`{"header": {"dependencies": ["../x.js"]}}`:            "not a path inside its folder",
	} {
		_, err := ArenaFS(files("arena.js", "", "properties.json", source), "arena.js")
		wantError(t, err, want)
	}
}

func TestSetups(t *testing.T) {
	load := func(source string) (string, error) {
		dir := writeFiles(t, "setup.json", source, "game/arena.js", "", "game/properties.json", someProperties, "a.js", "", "b.js", "")
		match, teams, err := LoadSetup(t.Context(), filepath.Join(dir, "setup.json"))
		text := fmt.Sprint(match.Settings["z"]["size"])
		for _, team := range teams {
			text += " |"
			for _, p := range team {
				text += fmt.Sprint(" ", p.Name, p.Color, map[bool]string{true: "+"}[p.Console])
			}
		}
		return text, err
	}
	const arena = `"arena": {"url": "game/", "settings": {"z": {"size": 9, "_meta": {}}}}`
	for source, want := range map[string]string{
		`{` + arena + `, "joinables": ["a.js", "@kalaha/greedy"]}`:                                                                                                                      "9 | a | greedy",
		`{` + arena + `, "joinables": [["a.js", {"url": "b.js", "name": "B", "color": "#f00"}], ["b.js"]]}`:                                                                             "9 | a B#f00 | b",
		`{` + arena + `, "joinables": [{"url": "a.js", "team": 2, "type": "participant-with-console"}, "b.js", {"url": "b.js", "team": 2}]}`:                                            "9 | b | a+ b",
		`[{"active": false, "comment": "", "autoStart": false, "rerunUntilError": false, "arena": {"name": "", "replay": ""}}, {"active": true, ` + arena + `, "joinables": ["b.js"]}]`: "9 | b",
	} {
		if got, err := load(source); got != want || err != nil {
			t.Errorf("%s: got %q, %v", source, got, err)
		}
	}
	for source, want := range map[string]string{
		`{}`: "arena.url is missing", `[]`: "exactly one", `{"version": 2}`: "version 2", "{\n]": "setup.json:2:1",
		`{` + arena + `, "joinables": [{"url": "a.js", "team": 3}]}`:             "team 1 has no member",
		`{` + arena + `, "joinables": [{"url": "a.js", "team": "1"}]}`:           "team must be a whole number",
		`{` + arena + `, "joinables": [{"url": "x.html", "type": "interface"}]}`: "Setups page",
		`{"arena": {"url": "a", "setings": {}}}`:                                 `no key "setings" in the arena; did you mean settings?`,
		`[{"comment": "", "autoStart": true, "joinable": []}]`:                   `no key "joinable" in the setup`,
		`{"joinables": [["a.js", {"colour": "#f00"}]]}`:                          `no key "colour" in the joinables`,
		`{` + arena + `, "joinables": [null]}`:                                   "has no url",
	} {
		_, err := load(source)
		wantError(t, err, want)
	}
}

func FuzzProperties(f *testing.F) {
	f.Add(someProperties)
	f.Add(`{"header": {"dependencies": [{"path": "arena.js", "module": false}], "limits": {"teams": {"min": 99999999}}}, "settings": {"a": null}}`)
	f.Fuzz(func(t *testing.T, source string) {
		arena, err := ArenaFS(files("arena.js", "", "properties.json", source), "arena.js")
		if err != nil {
			return
		}
		arena.Limits.smallest()
		arena.Page(arena.Replay)
		if _, err := arena.Resolve(must(arena.Resolve())); err != nil {
			t.Errorf("the arena refuses its own defaults: %v", err)
		}
	})
}

func FuzzSetup(f *testing.F) {
	f.Add(`[{"arena": {"url": "a"}, "joinables": ["a", ["b"], {"url": "c", "team": 2}, null]}]`)
	f.Fuzz(func(t *testing.T, source string) {
		if s, err := parseSetup("setup.json", []byte(source)); err == nil {
			if teams, _ := s.teams(); len(slices.Concat(teams...)) > MaxSeats {
				t.Error("too many seats")
			}
		}
	})
}

func FuzzScriptText(f *testing.F) {
	f.Add(usesLib + "\nexport { a as b }")
	f.Add("github:a/b#c:d")
	f.Fuzz(func(t *testing.T, text string) {
		headerDependencies(&script.File{Text: text})
		if g, ok := parseRepository(text); ok {
			g.name()
		}
		if expression, err := moduleExpression(script.File{Text: text}); err == nil && strings.Count(expression, "\n") > strings.Count(text, "\n") {
			t.Error("the module's lines have moved")
		}
	})
}
