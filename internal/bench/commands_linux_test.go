package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redmars-go/redmars/internal/redtest"
)

// commands have N in place of a size. FILES is a folder of N warriors, FIELD one whose warriors make about N pairs,
// and A and B are two warriors.
var commands = []struct {
	line  string
	usual int
}{
	{"battle A B --rounds N --seed 1", 200},
	{"battle A B --report --rounds N --seed 1", 10},
	{"pmars -b -r N -F 4000 A B", 200},
	{"check FILES", 90},
	{"compile LONG -l 1000", 100},
	{"convert FILES --to py -o out", 90},
	{"hill A --against FILES --seed 1", 12},
	{"tournament FIELD --seed 1", 15},
	{"ladder challenge FIELD --places 20 --rounds 100 --seed 1", 15},
	{"trace @silk-imp @silk-imp --cycles N --png core.png --seed 1", 80000},
	{"debug @silk-imp @silk-imp --cycles N --seed 1", 80000},
	{"species FILES --svg map.svg", 12},
	{"list", 1},
	{"classics", 1},
	{"blocks", 1},
	{"steps --size N", 8000},
	{"tune @tiny-paper --rules tiny --evaluations N --seed 1", 100},
	{"train @tiny-paper --rules tiny --evaluations N --seed 1 --out out", 100},
	{"evolve --rules nano --scratch --evaluations N --seed 1 --out out", 2000},
	{"evolve --rules tiny --evaluations N --seed 1 --out out", 100},
	{"darwin @adaptive @breeder @hunter --games N --seed 1", 100},
	{"darwin @adaptive.js @breeder.py --games N --seed 1", 4},
	{"algogames run @kalaha @kalaha/greedy @kalaha/random --best-of N --seed 1", 10},
	{"algogames tournament @corewar @corewar --best-of N --seed 1", 1},
}

// BenchmarkCommands runs each command at a usual size and at ten times that.
func BenchmarkCommands(b *testing.B) {
	files := redtest.CorpusFiles(b, "94nop")
	program := filepath.Join(b.TempDir(), "redmars")
	timed(b, exec.Command("go", "build", "-o", program, "../../cmd/redmars").Run)
	for _, command := range commands {
		for _, size := range []int{command.usual, 10 * command.usual} {
			if size > command.usual && !regexp.MustCompile(`\b[A-Z]{4,}|\bN\b`).MatchString(command.line) {
				continue
			}
			b.Run(fmt.Sprintf("%s/%d", strings.ReplaceAll(command.line, "/", "."), size), func(b *testing.B) {
				cmd, reportPeak := redtest.Measured(b, program)
				cmd.Dir, cmd.Stdin = b.TempDir(), strings.NewReader("go ~ back 1000 ~ list\nquit\n")
				for word := range strings.FieldsSeq(command.line) {
					cmd.Args = append(cmd.Args, argument(b, word, size, files))
				}
				start := time.Now()
				if out, err := cmd.CombinedOutput(); err != nil {
					b.Fatalf("%v: %s", err, out[max(0, len(out)-500):])
				}
				b.ReportMetric(float64(time.Since(start)), "ns/op")
				reportPeak()
			})
		}
	}
}

func argument(b *testing.B, word string, size int, files []string) string {
	folder, count := b.TempDir(), size
	switch word {
	case "N":
		return strconv.Itoa(size)
	case "A", "B":
		return files[word[0]-'A']
	case "LONG":
		timed(b, func() error {
			return os.WriteFile(folder+"/long.red", fmt.Appendf(nil, ";assert 1\ni for %d\nx&i mov x01, i*7\nrof\n", size), 0o666)
		})
		return folder + "/long.red"
	case "FIELD":
		for count = 2; count*(count-1)/2 < size; count++ {
		}
		fallthrough
	case "FILES":
		for _, file := range files[len(files)-count:] {
			timed(b, func() error { return os.Symlink(file, filepath.Join(folder, filepath.Base(file))) })
		}
		return folder
	}
	return word
}
