package algogames

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"
)

const inProcess = "REDMARS_TEST_IN_PROCESS"

func TestMain(m *testing.M) {
	if os.Getenv(inProcess) == "" {
		Isolate()
	}
	m.Run()
}

func TestWithoutIsolate(t *testing.T) {
	cmd := exec.Command(os.Args[0], "-test.run", "Styles|Rollback|Faults|Workers")
	cmd.Env = append(os.Environ(), inProcess+"=1")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// files makes a folder of pairs of a name and a text.
func files(pairs ...string) fstest.MapFS {
	folder := fstest.MapFS{}
	for ; len(pairs) > 0; pairs = pairs[2:] {
		folder[pairs[0]] = &fstest.MapFile{Data: []byte(pairs[1]), Mode: 0o644}
	}
	return folder
}

func arenaOf(source string, more ...string) *Arena {
	return must(ArenaFS(files(append([]string{"arena.js", source, "properties.json", "{}"}, more...)...), "arena.js"))
}

// asyncArena makes an arena of the body of an async function, which sees all, a, b, settings and log.
func asyncArena(body string) *Arena {
	return arenaOf(`ArenaHelper.init = async (all, settings) => { const [a, b] = all.toArray(), log = (v) => ArenaHelper.log('', v);` +
		body + "\nArenaHelper.postDone() }")
}

func bot(name, source string) *Participant {
	return must(ParticipantFS(files(name+".js", source), name+".js"))
}

// replier makes a participant of statements that see a post's data.
func replier(name, body string) *Participant {
	return bot(name, "let kept = 0; onmessage = ({type, data}) => { if (type === 'Post') {"+body+"} }")
}

func play(t *testing.T, m Match, participants ...*Participant) *Result {
	t.Helper()
	var teams []Team
	for _, p := range participants {
		teams = append(teams, Team{p})
	}
	if m.Seed == "" {
		m.Seed = "1"
	}
	result, err := m.Run(t.Context(), teams...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// wantLog checks the values in the logs of a series that was not aborted, joined by spaces.
func wantLog(t *testing.T, result *Result, want string) {
	t.Helper()
	var values []string
	for _, outcome := range result.Outcomes {
		for _, entry := range outcome.Log {
			values = append(values, string(entry.Value))
		}
	}
	if got := strings.Join(values, " "); got != want || result.Abort() != nil {
		t.Errorf("got  %s\nwant %s\nabort: %+v, faults: %+v", got, want, result.Abort(), result.Faults())
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func asJSON(value any) string { return string(must(json.Marshal(value))) }
