package cli

import (
	"bufio"
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// files maps a path to its content. That of "-" is standard input.
type files map[string]string

// runIn writes files into the working folder, and runs the command in this process.
func runIn(t *testing.T, given files, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	for name, content := range given {
		if err := cmp.Or(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(content), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	var out, diagnostics strings.Builder
	a := &app{stdin: strings.NewReader(given["-"]), stdout: bufio.NewWriter(&out), stderr: &diagnostics}
	return a.run(t.Context(), args), out.String(), diagnostics.String()
}

// A sample is a command, in which ./ starts each path, and the files that it reads.
type sample struct {
	command string
	files   files
	output  string // a part of the right one
}

func samples(t *testing.T) map[string]sample {
	const pebble = ";name Pébble\n;assert 1\nstep equ 4\nloop add #step, 3\n    mov 2, @2\n    jmp -2\n    dat 0\n    end loop\n"
	const organism = "NAME = \"Pébble\"\nSIZE = 20\nPROTECTED = [0]\ndef turn():\n    return -1\n"
	t.Chdir(t.TempDir())
	made := func(file, command string) string {
		_, _, stderr := runIn(t, files{"a.red": pebble}, strings.Fields(command)...)
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err, stderr)
		}
		return string(data)
	}
	const participant = "/** { \"dependencies\": [\"lib.js\"] } **/\nonmessage = (m) => {\n    if (m.type === 'Post') postMessage(pick(1));\n};\n"
	const library = "const pick = (n) => n; // the least\n"
	scaffolded := func(file string) string { return made(file+".d/"+file, "algogames new arena "+file+".d") }
	ladder := made("ladder.json", "ladder challenge a.red @imp --rules nano --rounds 2 --seed 1")
	checkpoint := made("run/checkpoint.json", "evolve --rules nano --scratch --against a.red --evaluations 4 --brood 4 --rounds 2 --seed 1 --out run")
	return map[string]sample{
		"Redcode":        {"compile ./a.red", files{"a.red": pebble}, "-2"},
		"standard input": {"compile -", files{"-": pebble}, "-2"},
		"conversion":     {"convert ./a.red --to py", files{"a.red": pebble}, "jmp(-2)"},
		"JavaScript": {"compile ./a.js", files{
			"a.js": "const h = require(\"./h\");\nraw(`dat 1\ndat 2`);\nif (h) {\n    jmp(-2, h.n);\n} // end\n", "h.js": "exports.n = -3;\n"}, "-3"},
		"Starlark": {"compile ./a.star", files{
			"a.star": "load(\"h.star\", \"n\")\nraw(\"\"\"dat 1\ndat 2\"\"\")\nif n:\n    jmp(-2, \\\n n) # end\n", "h.star": "n = -3\n"}, "-3"},
		"Python": {"compile ./a.py", files{
			"a.py": "from redmars import *\nfrom h import n\nif n:\n    jmp(-2, \\\n n) # end\n", "h.py": "n = -3\n"}, "-3"},
		"folder": {"battle ./field --seed 1 --rules nano --rounds 2", files{
			"field/a.red": pebble, "field/b.js": "name(\"B\");\njmp(require(\"./h.js\"));\n", "field/h.js": "module.exports = 0;\n",
			"field/readme.md": "# Mine\n", "field/._a.red": "junk\n", "field/old.red/a.red": pebble}, "2 rounds"},
		"options":    {"pmars -@ ./o.opt ./a.red", files{"o.opt": "; a hill\n    -r 3 -b ; quietly\n-c 10\n", "a.red": pebble}, "scores"},
		"ladder":     {"ladder --file ./ladder.json", files{"ladder.json": ladder}, "Pébble"},
		"checkpoint": {"evolve --resume --out ./run --json", files{"run/checkpoint.json": checkpoint}, "finalists"},
		"debugger":   {"debug @dwarf --seed 1", files{"-": "step 3\n    calc -2\nedit 3\ndat -1, 2\nlist 3\n"}, "-1"},
		"organisms": {"darwin ./zoo --seed 1 --ticks 20", files{
			"zoo/a.js":   "const NAME = \"A\", SIZE = 20, PROTECTED = [0];\nfunction turn() {\n    return -1;\n}\n",
			"zoo/b.star": organism, "zoo/c.py": organism, "zoo/readme.md": "# Mine\n", "zoo/._a.js": "junk\n"}, "Pébble"},
		"arena": {"algogames run ./game ./bots --seed 1", files{
			"game/arena.js": scaffolded("arena.js"), "game/properties.json": scaffolded("properties.json"),
			"bots/1/participant.js": participant, "bots/1/lib.js": library, "bots/2.js": participant, "bots/lib.js": library,
			"bots/readme.md": "# Mine\n", "bots/.old/participant.js": "junk\n"}, "1 match"},
		"setup": {"algogames run ./setup.json", files{"setup.json": `{
    "arena": {"url": "@kalaha", "settings": {"general": {"seed": "7"}}},
    "joinables": ["@kalaha/greedy", "@kalaha/greedy"]
}
`}, "1 match"},
	}
}

func same(s string) string { return s }

func replacing(pattern, with string) func(string) string {
	return func(s string) string { return regexp.MustCompile(pattern).ReplaceAllString(s, with) }
}

func utf16(order unicode.Endianness) func(string) string {
	return func(s string) string {
		s, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(s, "\n", "\r\n"))
		return s
	}
}

// run runs the sample in a new folder, with each path and each content changed.
func (s sample) run(t *testing.T, path, content func(string) string) (status int, stdout, stderr string) {
	t.Chdir(t.TempDir())
	changed, args := files{}, strings.Fields(s.command)
	for name, text := range s.files {
		if name != "-" {
			name = path(name)
		}
		changed[name] = content(text)
	}
	for i, arg := range args {
		if name, ok := strings.CutPrefix(arg, "./"); ok {
			args[i] = path(name)
		}
	}
	status, stdout, stderr = runIn(t, changed, args...)
	return status, strings.ReplaceAll(stdout, path(""), ""), stderr
}

func TestOrdinaryFiles(t *testing.T) {
	forms := map[string]struct{ path, content func(string) string }{
		"CRLF":               {same, replacing(`\n`, "\r\n")},
		"CR":                 {same, replacing(`\n`, "\r")},
		"UTF-8 mark":         {same, replacing(`^`, "\uFEFF")},
		"UTF-16LE":           {same, utf16(unicode.LittleEndian)},
		"UTF-16BE":           {same, utf16(unicode.BigEndian)},
		"no final newline":   {same, replacing(`\n$`, "")},
		"tabs":               {same, replacing(`(?m)^    `, "\t")},
		"Ctrl-Z":             {same, replacing(`$`, "\x1a")},
		"Ctrl-Z on the line": {same, replacing(`\n$`, "\x1a")},
		"Ctrl-Z and newline": {same, replacing(`$`, "\x1a\r\n")},
		"upper case":         {strings.ToUpper, same},
		"spaces and accents": {replacing(`^`, "mes guerriers é/"), same},
	}
	for format, s := range samples(t) {
		status, want, stderr := s.run(t, same, same)
		if status != 0 || !strings.Contains(want, s.output) {
			t.Fatalf("%s: status %d\n%s%s", format, status, want, stderr)
		}
		for name, form := range forms {
			if format == "checkpoint" && name == "upper case" {
				continue // the user does not name this file
			}
			if status, got, stderr := s.run(t, form.path, form.content); status != 0 || got != want {
				t.Errorf("%s, %s: status %d\n%s%s\nwant\n%s", format, name, status, got, stderr, want)
			}
		}
	}
}

func TestPastedCharactersWorkOrAreNamed(t *testing.T) {
	pastes := []struct {
		name  string
		paste func(string) string
	}{
		{"non-breaking space", replacing(`(?m)^    `, "   \u00a0")},
		{"typographic dash", replacing(` -(\w)`, " \u2212$1")},
		{"typographic dash", replacing(` -(\w)`, " \u2013$1")},
		{"typographic quote", replacing(`"([\w./]+)"`, "“$1”")},
		{"UTF-16 without a byte-order mark", func(s string) string { return utf16(unicode.LittleEndian)(s)[2:] }},
	}
	for format, s := range samples(t) {
		_, want, _ := s.run(t, same, same)
		for _, p := range pastes {
			if status, got, stderr := s.run(t, same, p.paste); status == 0 && got != want || status != 0 && !strings.Contains(stderr, p.name) {
				t.Errorf("%s, %s: status %d\n%s%s", format, p.name, status, got, stderr)
			}
		}
	}
}

func TestTuneKeepsAFileAsItWasSaved(t *testing.T) {
	const stone = ";name Pébble\n;assert 1\nSTEP\tequ 40\nadd #STEP, 3\nmov 2, @2\njmp -2\ndat 0, 0\n"
	for name, save := range map[string]func(string) string{
		"CRLF": replacing(`\n`, "\r\n"), "UTF-8 mark": replacing(`^`, "\uFEFF"), "Ctrl-Z": replacing(`$`, "\x1a\r\n"),
		"UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
		"Latin-1": func(s string) string { return strings.ReplaceAll(s, "é", "\xe9") },
	} {
		t.Chdir(t.TempDir())
		const path = "mes guerriers é/STONE.RED"
		_, stdout, stderr := runIn(t, files{path: save(stone), "duck.red": ";assert 1\njmp 0"},
			"tune", path, "--rules=nano", "--against=duck.red", "--vary=STEP=40,4", "--seed=1", "--rounds=54", "--write")
		if got, _ := os.ReadFile(path); string(got) != save(strings.Replace(stone, "40", "4", 1)) {
			t.Errorf("%s: got %q\n%s%s", name, got, stdout, stderr)
		}
	}
}
