package cli

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestAlgogamesDiscoversAndPlaysWhatIsPublished(t *testing.T) {
	const arena, participant = "AlgorithmicGames/Arena-Nim", "ann/AlgorithmicGames-Participant-Nim-One"
	site, mine := t.TempDir(), filepath.Join(t.TempDir(), "mine")
	run := func(want string, args ...string) {
		t.Helper()
		var out strings.Builder
		a := &app{stdout: bufio.NewWriter(&out), stderr: &out}
		if status := a.run(t.Context(), append([]string{"algogames"}, args...)); status != 0 || !regexp.MustCompile(want).MatchString(out.String()) {
			t.Fatalf("%v: status %d\n%s", args, status, &out)
		}
	}
	for name, kind := range map[string]string{arena: "arena", participant: "participant"} {
		dir := filepath.Join(site, name)
		run("Try it", "new", kind, dir)
		for _, args := range []string{"init", "add .", "-c user.name=test -c user.email=test@example.org commit -m first", "update-server-info"} {
			if out, err := exec.Command("git", append([]string{"-C", dir}, strings.Fields(args)...)...).CombinedOutput(); err != nil {
				t.Fatalf("git %s: %v\n%s", args, err, out)
			}
		}
		if err := os.Rename(filepath.Join(dir, ".git"), dir+".git"); err != nil {
			t.Fatal(err)
		}
	}
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(site)))
	mux.HandleFunc("/search/repositories", func(w http.ResponseWriter, r *http.Request) {
		name := arena
		if strings.Contains(r.FormValue("q"), "topic:AlgorithmicGames--Arena-Nim") {
			name = participant
		}
		fmt.Fprintf(w, `{"items": [{"full_name": %q, "clone_url": "http://%s/%[1]s.git"}]}`, name, r.Host)
	})
	server := httptest.NewServer(mux)
	defer server.Close()
	t.Setenv("GITHUB_API_URL", server.URL)
	t.Setenv("GITHUB_TOKEN", "")

	source := server.URL + "/" + arena + ".git"
	run(regexp.QuoteMeta(source), "discover")
	run(`"name": "ann/One"`, "discover", arena, "--json")
	run("Try it", "new", "participant", mine)
	run(`2  ann/One +0.5 +1 +1 `, "tournament", source, mine, "--discover")
}
