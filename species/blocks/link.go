package blocks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redmars-go/redmars/redcode"
)

// A piece is a block with its choices made.
type piece struct {
	*Block
	suffix string
	lines  []string
	part   Part
}

// Redcode returns the warrior's source, or says why it does not fit the rules.
func (r Recipe) Redcode(rules redcode.Rules) (string, error) {
	if err := rules.Validate(); err != nil {
		return "", err
	}
	rules = rules.Resolved()
	blocks, err := r.blocks()
	if err != nil {
		return "", err
	}
	if rules.IsTorus() {
		return "", fmt.Errorf("%s needs a core that is a ring", r)
	}
	var text strings.Builder
	fmt.Fprintf(&text, ";redcode\n;name %s\n;author redmars blocks\n", r)
	var constants, code []string
	pieces, entry := map[Role][]piece{}, "start"
	for i, block := range blocks {
		p, equs, err := r[i].piece(block, suffix(blocks, i), rules)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&text, ";strategy %s: %s\n", block.Name, block.Summary)
		pieces[block.Role], constants = append(pieces[block.Role], p), append(constants, equs...)
	}
	for _, opening := range pieces[Opening] {
		code, entry = append(opening.lines, ""), "open"
	}
	if bodies := pieces[Body]; bodies == nil {
		code = append(code, joinClear(pieces[Scanner], pieces[Clear][0], entry == "open")...)
	} else {
		crew := 1
		for _, body := range bodies {
			if body.crew || pieces[Boot] != nil {
				crew = max(crew, length(body.lines))
			}
		}
		if crew > rules.MaxProcesses {
			return "", fmt.Errorf("%s needs %d processes, and the rules allow %d", r, crew, rules.MaxProcesses)
		}
		constants = append(constants, fmt.Sprintf("CREW equ %d ; processes that run in step", crew))
		if pieces[Boot] != nil {
			code = append(code, bootBodies(bodies, crew, pieces[Boot][0].part.Values["SHARE"])...)
		} else {
			code = append(code, startBodies(bodies, crew, rules.MaxLength-length(code))...)
		}
	}
	if n := length(code); n > rules.MaxLength {
		return "", fmt.Errorf("%s has %d instructions, and the rules allow %d", r, n, rules.MaxLength)
	}
	points, step := ring(rules.CoreSize)
	constants = append(constants, fmt.Sprintf("RING equ %d ; between the %d points of an imp ring", step, points))
	fmt.Fprintf(&text, ";assert CORESIZE == %d\n\n", rules.CoreSize)
	used := strings.Join(code, "\n")
	constants = slices.DeleteFunc(constants, func(line string) bool { return !strings.Contains(used, line[:strings.IndexByte(line, ' ')]) })
	for _, line := range slices.Concat(constants, []string{""}, code, []string{"", "end " + entry}) {
		writeLine(&text, line)
	}
	return text.String(), nil
}

// piece makes a block's choices, and returns the definitions of its numbers.
func (p Part) piece(block *Block, suffix string, rules redcode.Rules) (piece, []string, error) {
	if rules.ICWS88 && !block.ICWS88 {
		return piece{}, nil, fmt.Errorf("the 1988 rules do not allow %s", block.Name)
	}
	imp := "mov.i #1, RING"
	if rules.ICWS88 {
		imp = "mov 0, RING"
	}
	code, equs := strings.ReplaceAll(block.code, "%IMP%", imp), []string(nil)
	for _, c := range block.Constants {
		switch value := p.value(c, rules); {
		case (c.Choices != nil || c.pads) && (value < c.Min || value > c.Max):
			return piece{}, nil, fmt.Errorf("%s must be from %d to %d, not %d", c.Name+suffix, c.Min, c.Max, value)
		case c.pads:
			code = strings.Replace(code, "%"+c.Name+"%", strings.Repeat(padding+"\n", value), 1)
		case c.Choices != nil:
			code = strings.ReplaceAll(strings.ReplaceAll(code, "%"+c.Name+"~%", c.Choices[value]), "%"+c.Name+"%", c.Choices[value])
		default:
			equs = append(equs, fmt.Sprintf("%s equ %d ; %s", c.Name+suffix, value, c.Doc))
		}
	}
	var lines []string
	for line := range strings.Lines(strings.ReplaceAll(code, "~", suffix)) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return piece{block, suffix, lines, p}, equs, nil
}

const padding = "dat 0, 0 ; empty"

// joinClear puts the scanner, if there is one, where the clear has room for it.
func joinClear(scanner []piece, clear piece, opened bool) (code []string) {
	if opened {
		code = append(code, "jmp start ; go to work")
	}
	for _, line := range clear.lines {
		switch {
		case !strings.HasPrefix(line, "%SCAN"):
			code = append(code, line)
		case scanner == nil && line == "%SCAN%":
			code = append(code, "start nop 0 ; there is no scan")
		case scanner == nil:
			code = append(code, "start equ stun")
		case line == "%SCAN%":
			code = append(code, scanner[0].lines...)
		default:
			code = append(append(code, scanner[0].lines...), "jmp stun ; attack")
		}
	}
	return code
}

// muster turns one process into n, all at the next instruction.
func muster(n int) []string {
	switch {
	case n == 1:
		return nil
	case n%2 == 0:
		return append(muster(n/2), fmt.Sprintf("spl 1 ; %d processes", n))
	}
	return append(muster((n+1)/2), fmt.Sprintf("mov -1, 0 ; %d: the first turns this cell into the SPL above", n))
}

// bootBodies copies the bodies with a crew of processes, a cell each. A body that runs
// with one process gets one that waits for the copy; the others, or all if they share, take the whole crew.
// A share of 2 gives the first body the crew twice.
func bootBodies(bodies []piece, crew, share int) []string {
	var first, copies, waits, rest []string
	gather := muster(crew)
	bodies = slices.Clone(bodies)
	if bodies[0].crew && !bodies[len(bodies)-1].crew {
		slices.Reverse(bodies)
	}
	for i, body := range bodies {
		s := body.suffix
		target := fmt.Sprintf("%s, body%s+CREW", map[string]string{"": "HOME", "B": "AWAY"}[s], s)
		copies = append(copies, fmt.Sprintf("mov.i <go%s, {go%[1]s ; copy the %s, last cell first", s, body.Name))
		switch last := i == len(bodies)-1; {
		case !body.crew && share == 0:
			first = append(first, "spl wait"+s+" ; set one process aside for the "+body.Name)
			waits = append(waits, fmt.Sprintf("wait%s djn.b 0, #%d ; wait for the copy", s, len(gather)+len(bodies)), "go"+s+" jmp "+target+" ; and start it")
			if last {
				copies = append(copies, "dat 0, 0 ; the crew's work is done")
			}
		case last:
			copies = append(copies, "go"+s+" jmp "+target+" ; and leave for it")
		default:
			copies = append(copies, "go"+s+" spl "+target+" ; and start it there")
			if !body.crew && share > 1 {
				copies = append(copies, "spl *go"+s+" ; twice over")
			}
		}
		rest = slices.Concat(rest, []string{""}, body.lines, slices.Repeat([]string{padding}, crew-length(body.lines)))
	}
	code := slices.Concat(first, gather, copies, waits, rest)
	code[0] = "start " + code[0]
	return code
}

// startBodies runs the bodies where they are loaded, as far apart as the room allows.
func startBodies(bodies []piece, crew, room int) []string {
	var parts [2][]string
	for i, body := range bodies {
		if parts[i] = body.lines; body.crew {
			parts[i] = append(muster(crew), body.lines...)
		}
	}
	if len(bodies) == 1 {
		if !bodies[0].crew {
			return append(parts[0], "start equ body")
		}
		parts[0][0] = "start " + parts[0][0]
		return parts[0]
	}
	second := "bodyB"
	if bodies[1].crew {
		second, parts[1][0] = "other", "other "+parts[1][0]
	}
	apart := max(room-1-length(parts[0])-length(parts[1]), 0)
	return slices.Concat([]string{"start spl " + second + " ; start the " + bodies[1].Name}, parts[0],
		[]string{"", fmt.Sprintf("for %d ; so that one attack does not hit both parts", apart), "dat #0, #0", "rof", ""}, parts[1])
}

// length counts instructions, but not the padding in a FOR, which only takes the room that is left.
func length(lines []string) (n int) {
	for _, line := range lines {
		switch {
		case line == "rof":
			n -= 2
		case line != "" && !strings.Contains(line, " equ "):
			n++
		}
	}
	return n
}

// ring returns the fewest points that an imp ring can have in a core, and the step between them.
func ring(coreSize int) (points, step int) {
	for points = 3; ; points++ {
		for laps := 1; laps < points; laps++ {
			if (laps*coreSize+1)%points == 0 {
				return points, (laps*coreSize + 1) / points
			}
		}
	}
}

// writeLine writes a line of Redcode in columns.
func writeLine(text *strings.Builder, line string) {
	code, comment, _ := strings.Cut(line, " ; ")
	label, rest, _ := strings.Cut(code, " ")
	name, _, _ := strings.Cut(label, ".")
	if _, isOpcode := redcode.ParseOpcode(name); isOpcode || name == "end" || name == "for" || name == "rof" {
		label, rest = "", code
	}
	opcode, operands, _ := strings.Cut(rest, " ")
	line = fmt.Sprintf("%-7s %-7s %-15s ; %s", label, opcode, operands, comment)
	text.WriteString(strings.TrimRight(line, " ;") + "\n")
}
