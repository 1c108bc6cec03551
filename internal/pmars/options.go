package pmars

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"
	"unicode"

	"github.com/redmars-go/redmars/internal/text"
	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/redcode"
)

// Usage describes the flags.
const Usage = `Usage: pmars [options] file...     (- is a warrior on standard input, N- is N of them)

  -r N  rounds [1]                     -b    no listings
  -s N  core size [8000]               -k    results in the KotH format
  -c N  cycles until a tie [80000]     -o    results in order of score
  -p N  process limit [8000]           -8    ICWS'88 only
  -l N  length limit [100]             -A    print load files, and do not play
  -d N  least distance [-l]            -P    play every placement in both orders
  -S N  P-space size [about s/16]      -f    placements that follow from the warriors
  -R N  read limit [-s]                -F N  first position of warrior 2; or a secret text
  -W N  write limit [-s]               -= E  score formula [(W*W-1)/S]
  -e    enter the debugger, which reads standard input
  -@ F  read more options from file F, or from standard input if F is -
`

// stdinName stands for standard input among the files.
const stdinName = "-"

type options struct {
	rules   redcode.Rules
	rounds  int // -1 until given
	files   []string
	formula string
	series  string // the argument of -F

	brief, koth, sorted, assembleOnly, permute, fixed, debug bool

	stdin io.Reader
	depth int // of option files
}

// maxOptionDepth stops option files that include each other.
const maxOptionDepth = 16

func parseOptions(args []string, stdin io.Reader) (*options, error) {
	o := &options{rounds: -1, formula: "(W*W-1)/S", stdin: stdin}
	if err := o.parse(args); err != nil {
		return nil, err
	}
	return o, o.check()
}

func (o *options) parse(args []string) error {
	for ; len(args) > 0 && args[0] != "$"; args = args[1:] {
		arg := args[0]
		if len(arg) < 2 || arg[0] != '-' {
			if err := o.addFile(arg); err != nil {
				return err
			}
			continue
		}
		for i, flag := range arg[1:] {
			if toggle := o.toggle(flag); toggle != nil {
				*toggle = !*toggle
				continue
			}
			if !strings.ContainsRune("rscpldSRWFv=@", flag) {
				return fmt.Errorf("unknown option -%c", flag)
			}
			if i+2 < len(arg) || len(args) == 1 {
				return fmt.Errorf("-%c needs a value, after a space", flag)
			}
			args = args[1:]
			if err := o.set(flag, args[0]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (o *options) toggle(flag rune) *bool {
	switch flag {
	case 'b':
		return &o.brief
	case 'k':
		return &o.koth
	case 'o':
		return &o.sorted
	case '8':
		return &o.rules.ICWS88
	case 'A':
		return &o.assembleOnly
	case 'P':
		return &o.permute
	case 'f':
		return &o.fixed
	case 'e':
		return &o.debug
	case 'V': // asks pMARS to narrate its assembly on standard error
		return new(bool)
	}
	return nil
}

func (o *options) set(flag rune, value string) error {
	target, least := new(int), 1
	switch flag {
	case 'F':
		o.series = value
		return nil
	case '=':
		o.formula = value
		return nil
	case '@':
		return o.include(value)
	case 'v': // the display of a graphical pMARS
		least = 0
	case 'r':
		target, least = &o.rounds, 0
	case 's':
		target = &o.rules.CoreSize
	case 'c':
		target = &o.rules.MaxCycles
	case 'p':
		target = &o.rules.MaxProcesses
	case 'l':
		target = &o.rules.MaxLength
	case 'd':
		target = &o.rules.MinDistance
	case 'S':
		target = &o.rules.PSpaceSize
	case 'R':
		target = &o.rules.ReadLimit
	case 'W':
		target = &o.rules.WriteLimit
	}
	number, err := strconv.ParseUint(value, 10, 31)
	if err != nil || int(number) < least {
		return fmt.Errorf("-%c takes a whole number from %d to %d, not %q", flag, least, math.MaxInt32, value)
	}
	*target = int(number)
	return nil
}

func (o *options) addFile(name string) error {
	if pasted := text.LookAlike(name); pasted != "" {
		if _, err := os.Stat(name); err != nil {
			return fmt.Errorf("%s starts with a %s", name, pasted)
		}
	}
	count := 1
	if prefix, ok := strings.CutSuffix(name, stdinName); ok && prefix != "" {
		if n, err := strconv.Atoi(prefix); err == nil && n > 0 {
			name, count = stdinName, n
		}
	}
	if count > redcode.MaxWarriors-len(o.files) {
		return fmt.Errorf("a battle takes at most %d warriors", redcode.MaxWarriors)
	}
	for range count {
		o.files = append(o.files, name)
	}
	return nil
}

func (o *options) include(name string) error {
	if o.depth++; o.depth > maxOptionDepth {
		return fmt.Errorf("more than %d option files: does %s include itself?", maxOptionDepth, name)
	}
	data, err := readFile(name, o.stdin)
	if err != nil {
		return err
	}
	content, err := text.Decode(data)
	if err != nil {
		return err
	}
	args, rest := splitOptions(content)
	if strings.Contains(content[:len(content)-len(rest)], "\x00") {
		return fmt.Errorf("%s: this is binary data, or UTF-16 without a byte-order mark, not options", name)
	}
	if name == stdinName {
		o.stdin = strings.NewReader(rest)
	}
	if err := o.parse(args); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// splitOptions returns the words of an option file up to a lone $, and the text after that.
// A semicolon starts a comment, and double quotes keep words together.
func splitOptions(content string) (args []string, rest string) {
	for {
		content = strings.TrimLeftFunc(content, unicode.IsSpace)
		if content == "" {
			return args, ""
		}
		if content[0] == '"' {
			var quoted string
			quoted, content, _ = strings.Cut(content[1:], `"`)
			args = append(args, quoted)
			continue
		}
		end := strings.IndexFunc(content, func(r rune) bool {
			return r == '\n' || r == '\r' || content[0] != ';' && unicode.IsSpace(r)
		})
		if end < 0 {
			end = len(content)
		}
		switch word := content[:end]; {
		case word == "$":
			return args, content[end:]
		case word[0] != ';':
			args = append(args, word)
		}
		content = content[end:]
	}
}

func (o *options) check() error {
	o.rules = o.rules.Resolved()
	if len(o.files) == 0 {
		return errors.New("no warrior file is given")
	}
	if o.fixed && o.series != "" {
		return errors.New("-f and -F cannot be combined")
	}
	if position, ok := o.position(); ok && position < o.rules.MinDistance {
		return fmt.Errorf("-F %s is less than the distance %d", o.series, o.rules.MinDistance)
	}
	m, err := mars.Match{Rules: o.rules, Permute: o.permute}.Resolved(len(o.files))
	if o.rounds < 0 {
		o.rounds = m.Rounds
	}
	return err
}

// position returns the argument of -F if it is a number. As in pMARS, it wraps at 32 bits.
func (o *options) position() (position int, ok bool) {
	var n int32
	for _, digit := range o.series {
		if digit < '0' || digit > '9' {
			return 0, false
		}
		n = n*10 + digit - '0'
	}
	return int(n), o.series != ""
}
