package api_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/redmars-go/redmars/bindings/api"
	"github.com/redmars-go/redmars/internal/redtest"
)

// BenchmarkFeatures uses each feature through each interface, at a usual size and at ten
// times that, in a new process each time. The programs in testdata/features say what a size means.
// They print the seconds that the work took, and a sum of its results, which must agree.
func BenchmarkFeatures(b *testing.B) {
	dir := b.TempDir()
	writeFeatureInput(b, dir)
	run(b, ".", "go", "build", "-o", dir, "./testdata/features", "../../cmd/redmars")
	write(b, dir, "package.json", "{}")
	run(b, dir, "npm", "install", "--offline", "--no-audit", "./"+run(b, ".", "../js/build", dir))
	for _, name := range []string{"features.py", "wasm.mjs", "http.mjs"} {
		write(b, dir, name, read(b, "testdata/features/"+name))
	}
	b.Setenv("PYTHONPATH", installPython(b))
	clients := [][]string{{"go", "./features"}, {"python", "python3", "features.py"}, {"wasm", "node", "wasm.mjs"}, {"http", "node", "http.mjs"}}
	for _, feature := range []struct {
		name  string
		usual int
	}{{"assemble", 90}, {"script", 90}, {"convert", 90}, {"match", 200}, {"round_robin", 15}, {"benchmark", 12}, {"post_mortem", 10}, {"species", 12}, {"step", 8000}} {
		for _, size := range []int{feature.usual, 10 * feature.usual} {
			want := ""
			for _, client := range clients {
				b.Run(fmt.Sprintf("%s/%d/%s", feature.name, size, client[0]), func(b *testing.B) {
					if got := useFeature(b, dir, client, feature.name, size); want == "" {
						want = got
					} else if got != want {
						b.Errorf("the results sum to %s, and through another interface to %s", got, want)
					}
				})
			}
		}
	}
}

// writeFeatureInput writes published warriors as Redcode and as JavaScript.
func writeFeatureInput(b *testing.B, dir string) {
	var input struct{ Redcode, Scripts []string }
	for _, path := range redtest.CorpusFiles(b, "94nop") {
		source := strings.ToValidUTF8(read(b, path), "?")
		script, err := api.Convert(b.Context(), []byte(source), "js", api.SourceOptions{})
		if err != nil {
			b.Fatal(err)
		}
		input.Redcode, input.Scripts = append(input.Redcode, source), append(input.Scripts, string(script.Text))
	}
	data, _ := json.Marshal(input) // strings cannot fail
	write(b, dir, "input.json", string(data))
}

func useFeature(b *testing.B, dir string, client []string, feature string, size int) (sum string) {
	cmd, reportPeak := redtest.Measured(b, append(client[1:], feature, strconv.Itoa(size))...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	worker := cmd
	if client[0] == "http" {
		worker, reportPeak = redtest.Measured(b, filepath.Join(dir, "redmars"), "serve", "--addr", "127.0.0.1:0", "--json")
		stdout, _ := worker.StdoutPipe() // it fails only after Start
		var server struct{ URL string }
		if err := worker.Start(); err != nil || json.NewDecoder(stdout).Decode(&server) != nil {
			b.Fatal("the server did not start:", err)
		}
		cmd.Args = append(cmd.Args, server.URL)
	}
	out, err := cmd.Output()
	if worker != cmd {
		syscall.Kill(-worker.Process.Pid, syscall.SIGINT)
		worker.Wait()
	}
	var seconds float64
	if _, scanErr := fmt.Sscan(string(out), &seconds, &sum); err != nil || scanErr != nil {
		b.Fatal(err, scanErr)
	}
	b.ReportMetric(seconds*1e9, "ns/op")
	reportPeak()
	return sum
}
