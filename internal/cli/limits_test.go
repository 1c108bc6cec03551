package cli

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// TestLimits goes just past the limits of docs/limits.md that the command can reach quickly.
func TestLimits(t *testing.T) {
	t.Chdir(t.TempDir())
	repeat := strings.Repeat
	nested := func(open, inner, closing string, n int) string { return repeat(open, n) + inner + repeat(closing, n) }
	helpers := files{"a.js": `for (let i = 0; i < 101; i++) require("./h" + i)`}
	for i := range 101 {
		helpers[fmt.Sprintf("h%d.js", i)] = ""
	}
	constants := ""
	for i := range 501 {
		constants += fmt.Sprintf("c%d equ 1\n", i)
	}
	large := repeat(" ", 1<<20+1)
	for name, size := range map[string]int64{"large.json": 64<<20 + 1, "large/checkpoint.json": 256<<20 + 1} {
		runIn(t, files{name: ""}, "--version")
		if err := os.Truncate(name, size); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		command string
		files   files
		refusal string
	}{
		{"check a.red", files{"a.red": large}, "limit of 1048576 bytes"},
		{"check -", files{"-": large}, "limit of 1048576 bytes"},
		{"check a.js", files{"a.js": `require("./h")`, "h.js": large}, "limit of 1048576 bytes"},
		{"pmars -@ o.opt", files{"o.opt": large}, "limit of 1048576 bytes"},
		{"darwin a.js @hunter", files{"a.js": large}, "limit of 1048576 bytes"},
		{"algogames run a.json", files{"a.json": large}, "limit of 1048576 bytes"},
		{"ladder --file large.json", nil, "limit of 67108864 bytes"},
		{"evolve --resume --out large", nil, "limit of 268435456 bytes"},
		{"debug @imp", files{"-": large}, "limit of 65536 bytes"},
		{"pmars -@ o.opt", files{"o.opt": "-@ o.opt"}, "more than 16 option files"},

		{"check a.red", files{"a.red": repeat("\n", 100_001)}, "limit of 100000 lines"},
		{"check a.red", files{"a.red": repeat("a", 256) + " dat 0"}, "more than 255 characters"},
		{"check a.red", files{"a.red": "dat " + repeat("1+", 5000)}, "limit of 10000 tokens"},
		{"check a.red", files{"a.red": "for 65536\nrof"}, "limit of 65535 times"},
		{"check a.red", files{"a.red": nested("for 60000\n", "", "rof\n", 2)}, "limit of 1000000 tokens"},
		{"check a.red", files{"a.red": "dat " + nested("(", "1", ")", 201)}, "more than 200 deep"},
		{"check a.red", files{"a.red": nested("for 1\n", "dat 0\n", "rof\n", 201)}, "more than 200 deep"},
		{"check a.red", files{"a.red": "a1 a2 a3 a4 a5 a6 a7 a8 dat 0"}, "more than 7 labels"},

		{"check a.js", files{"a.js": repeat("1+", 5001) + "1"}, "more than 5000 deep"},
		{"check a.js", files{"a.js": nested("(", "1", ")", 5001)}, "limit of about 5000 brackets"},
		{"check a.star", files{"a.star": repeat("1+", 5001) + "1"}, "more than 5000 deep"},
		{"check a.star", files{"a.star": nested("(", "1", ")", 80)}, "limit of about 75 brackets"},
		{"check a.py", files{"a.py": nested("(", "1", ")", 201)}, "more than 200 deep"},
		{"check a.js", files{"a.js": `name("x".repeat(241))`}, "limit of 240 bytes"},
		{"check a.js", files{"a.js": repeat("/* (", 250_000)}, "this /* is never closed"},
		{"check a.js", helpers, "limit of 100 helper files"},

		{"battle @imp -s 4194305", nil, "2 to 4194304 cells"},
		{"battle @imp --torus 2049x2048", nil, "2 to 4194304 cells"},
		{"battle @imp -p 4194305", nil, "1 to 4194304"},
		{"battle @imp -s 80000 -l 10001", nil, "1 to 10000"},
		{"battle @imp -c 2147483648", nil, "below 2^31"},
		{"battle" + repeat(" @imp", 37), nil, "1 to 36 warriors"},
		{"battle @imp --report -r 1001", nil, "at most 1000 rounds"},
		{"trace @imp --steps 100001", nil, "0 to 100000"},
		{"tournament" + repeat(" @imp", 10_001), nil, "2 to 10000 warriors"},
		{"tournament @imp @dwarf -r 16777217", nil, "1 to 16777216"},
		{"ladder challenge @imp --places 101", nil, "1 to 100 places"},
		{"tune @dwarf --vary step=1..100000001", nil, "limit of ±100000000"},
		{"tune a.red", files{"a.red": constants + "dat 0"}, "limit for one search is 500"},
		{"evolve --out run --against @imp --scratch --islands 257", nil, "256"},
		{"evolve --out run --against @imp --scratch --brood 4097", nil, "4096"},

		{"darwin" + repeat(" @hunter", 11), nil, "2 to 10 organisms"},
		{"darwin @hunter @hunter --arena 100001", nil, "60 to 100000"},
		{"darwin @hunter @hunter --ticks 1000000001", nil, "1 to 1000000000"},
		{"darwin @hunter @hunter --games 100001", nil, "1 to 100000"},
		{"darwin @hunter @hunter --events 100001", nil, "1 to 100000"},
		{"algogames run @kalaha @kalaha/greedy @kalaha/greedy --best-of 100001", nil, "more than 100000"},
		{"algogames tournament @kalaha" + repeat(" @kalaha/greedy", 1001), nil, "limit of 1000000 pairings"},
	} {
		if status, _, stderr := runIn(t, c.files, strings.Fields(c.command)...); status == 0 || !strings.Contains(stderr, c.refusal) {
			t.Errorf("%.60s: status %d, and no %q in %.300s", c.command, status, c.refusal, stderr)
		}
	}
}
