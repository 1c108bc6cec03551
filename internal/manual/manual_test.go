//go:build unix

// Package manual runs the commands of the README and the docs.
package manual

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

// adaptations make a command fit a test: shorter, on free ports, and writing only in its own folder.
var adaptations = [][2]string{
	{`--arena SOURCE --participant SOURCE`, `--arena @kalaha --participant @kalaha/greedy`},
	{`SOURCE (.*)EXAMPLE`, `rival.red ${1}2`},
	{`COMMAND`, `battle`},
	{`DIR$`, `folder`},
	{`--resume --time \d+m`, `--resume --time 2s`},
	{`--time \d+m`, `--time 1s`},
	{`--evaluations \d+`, `--evaluations 8`},
	{`^redmars tune mine.js`, `$0 --evaluations 8`},
	{`--best-of \d+`, `--best-of 1`},
	{`--rounds \d{3,}`, `--rounds 4`},
	{`^redmars (hill|tune|train|evolve --(rules|from)) [^#]*`, `$0 --rounds 2 `},
	{`127.0.0.1:4222`, `127.0.0.1:$$NATS_PORT`},
	{`^nats-server (.*)--port 4222 &`, `nats-server $1--port $$NATS_PORT --store_dir . & await $$NATS_PORT`},
	{`^redmars worker --nats tls://queue.example.org:4222(.*)`, `over_tls redmars worker --nats tls://127.0.0.1:$$TLS_PORT$1`},
	{`^redmars serve(?: --addr \S+)?([^#]*).*`, `serving redmars serve $1`},
	{`127.0.0.1:8080/api`, `127.0.0.1:$$HTTP_PORT/api`},
	{`(?s)^curl .*`, `$0 | grep '"result"'`},
	{`git clone URL`, `git clone "file://$$CHECKOUT"`},
	// The version is that of the module in which the tests of package cluster keep the server.
	{`^go install (github.com/nats-io/\S+)@(\S+)`, `cd "$$CHECKOUT/mars/hill/cluster/testdata/server"; grep -F "$1 $2" go.mod; go install $1; cd "$$WORK"`},
	{`^go mod tidy`, `$0; go run . stone.js clear.star`},
	{`^go run ./internal/release dist`, `go run ./internal/release -only ` + runtime.GOOS + "/" + runtime.GOARCH + ` "$$WORK/dist"; try_release`},
	{`(site|-o) (public|pmars)`, `$1 $$WORK/$2`},
	{`^\./pmars`, `$$WORK/pmars`},
	{` pebble\.js`, ` $$WORK/pebble.js`},
	// Benchmarks and comparisons take minutes, and other people's programs. Listing them shows that the flags are right.
	{`^(taskset -c 0 )?(go test (-run \S+ -bench \S+ )?\./\w[^#]*).*`, `$2 -list .`},
	{`(-peer|-pmars) PATH`, `$1 pmars`},
	{`^(go (run|build|test|doc)|tsc|\$WORK/pmars) [^#]*`, `cd "$$CHECKOUT"; $0; cd "$$WORK" `},
}

// commandsOf returns the commands of a page. In a console, they follow a prompt.
func commandsOf(page string) (commands []string) {
	for _, block := range regexp.MustCompile("(?s)```(sh|console)\n(.*?)```").FindAllStringSubmatch(page, -1) {
		for _, line := range regexp.MustCompile(`(?m)^\S.*(\n .*)*`).FindAllString(strings.ReplaceAll(block[2], "\\\n", ""), -1) {
			if command, prompted := strings.CutPrefix(line, "$ "); prompted || block[1] == "sh" {
				commands = append(commands, command)
			}
		}
	}
	// In prose and tables, a command's bare name is no command, and neither is a flag without its warrior.
	for _, quoted := range regexp.MustCompile("`(redmars [^`]*(?:--json|--help|DIR|SOURCE)|go (?:doc |run |test [^`]*-(?:run|bench) )[^`]+)`").FindAllStringSubmatch(page, -1) {
		commands = append(commands, quoted[1])
	}
	return commands
}

func adapt(command string) string {
	for _, a := range adaptations {
		command = regexp.MustCompile(a[0]).ReplaceAllString(command, a[1])
	}
	return command
}

func TestEveryCommandInTheDocsSucceeds(t *testing.T) {
	checkout := must(filepath.Abs("../.."))
	ci := string(must(os.ReadFile(checkout + "/.ci/run")))
	prelude := string(must(os.ReadFile("testdata/prelude.sh")))
	environment := stage(t, checkout)
	for _, path := range append(must(filepath.Glob(checkout+"/docs/*.md")), checkout+"/README.md") {
		page := string(must(os.ReadFile(path)))
		script := prelude
		for _, command := range commandsOf(page) {
			// What runs this test cannot be run by it.
			if words, _, _ := strings.Cut(command, "  "); words != ".ci/run" && !strings.Contains(ci, "\n"+words+"\n") {
				script += adapt(command) + "\n"
			}
		}
		if script == prelude {
			continue
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			needTools(t, script[len(prelude):], checkout)
			ctx, cancel := context.WithTimeout(t.Context(), 8*time.Minute)
			defer cancel()
			work := workFolder(t, checkout, page)
			log := must(os.Create(filepath.Join(t.TempDir(), "log")))
			defer log.Close()
			shell := exec.CommandContext(ctx, "bash", "-euxo", "pipefail", "-c", script)
			shell.Dir, shell.Stdout, shell.Stderr, shell.SysProcAttr = work, log, log, &syscall.SysProcAttr{Setpgid: true}
			shell.Env = append(environment(work), "NATS_PORT="+freePort(), "TLS_PORT="+freePort(), "HTTP_PORT="+freePort())
			err := shell.Run()
			if shell.Process != nil {
				syscall.Kill(-shell.Process.Pid, syscall.SIGKILL) // servers that the page left running
			}
			if err != nil {
				output := must(os.ReadFile(log.Name()))
				t.Errorf("%v:\n%s", err, output[max(0, len(output)-2000):])
			}
		})
	}
}

// needTools skips a page whose commands need what a machine with only Go lacks. In CI it fails instead.
func needTools(t *testing.T, script, checkout string) {
	for sign, probe := range map[string][]string{
		"tsc ": {"tsc", "--version"}, ".cpp ": {"g++", "--version"}, "curl ": {"curl", "--version"}, "git clone": {"git", "-C", checkout, "rev-parse", "HEAD"},
	} {
		if !strings.Contains(script, sign) {
			continue
		} else if err := exec.Command(probe[0], probe[1:]...).Run(); err != nil && os.Getenv("CI") == "true" {
			t.Fatalf("%s: %v", probe[0], err)
		} else if err != nil {
			t.Skipf("%s: %v", probe[0], err)
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, path := range append(must(filepath.Glob("../../docs/*.md")), "../../README.md") {
		prose := regexp.MustCompile("(?s)```.*?```|`[^`]*`").ReplaceAllString(string(must(os.ReadFile(path))), "")
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(prose, -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if link[2] != "" && !hasHeading(string(must(os.ReadFile(target))), link[2]) {
				t.Errorf("%s: %s has no heading #%s", path, target, link[2])
			}
		}
	}
}

func hasHeading(page, anchor string) bool {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		if strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}
