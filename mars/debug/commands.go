package debug

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/redcode/syntax"
)

type command struct {
	name, arguments, help string
	run                   func(c *Console, ctx context.Context, argument string) error
}

// commands lists them in the order that abbreviations are tried.
func commands() []command {
	return []command{
		{"step", "[N]", "execute one instruction, or N", (*Console).step},
		{"skip", "[N]", "the same", (*Console).step},
		{"go", "", "run to a breakpoint, a watchpoint or the end of the round", (*Console).goOn},
		{"back", "[N]", "undo one instruction, or N", (*Console).back},
		{"list", "[RANGE]", "show cells; by default, those around the next instruction", (*Console).list},
		{"registers", "", "show the cycle, and each warrior's processes", (*Console).registers},
		{"reverse", "", "run backwards to a breakpoint or a watchpoint", (*Console).reverse},
		{"trace", "[RANGE]", "set breakpoints", marker(false, true)},
		{"untrace", "[RANGE]", "clear breakpoints", marker(false, false)},
		{"watch", "[RANGE]", "stop after writes to cells", marker(true, true)},
		{"unwatch", "[RANGE]", "clear watchpoints", marker(true, false)},
		{"progress", "", "show the score so far", (*Console).progress},
		{"pqueue", "[WARRIOR]", "list the processes of warrior 1, 2, ..., or of the next to move", (*Console).pqueue},
		{"pspace", "[WARRIOR]", "list the cells of a P-space that are not 0", (*Console).pspace},
		{"edit", "[RANGE] [INSTRUCTION]", "change cells; without an instruction, read one line for each", (*Console).edit},
		{"fill", "RANGE INSTRUCTION", "the same", (*Console).edit},
		{"search", "PATTERN", "show the next cell that holds the text, where * and ? are wildcards", (*Console).search},
		{"echo", "TEXT", "print the text", func(c *Console, _ context.Context, text string) error { c.printf("%s\n", text); return nil }},
		{"continue", "", "finish the match without stopping", func(c *Console, _ context.Context, _ string) error { c.ending = Continue; return nil }},
		{"calc", "EXPR[, EXPR]", "print values; c to z are registers", (*Console).calc},
		{"help", "", "show this list", (*Console).help},
		{"quit", "", "leave", func(c *Console, _ context.Context, _ string) error { c.ending = Quit; return nil }},
	}
}

func (c *Console) help(context.Context, string) error {
	for _, command := range commands() {
		c.printf("%-28s%s\n", command.name+" "+command.arguments, command.help)
	}
	c.printf(`
Commands can be shortened, and joined with ~. A RANGE is FROM or FROM,TO. An
address is an expression of numbers, labels, CORESIZE and the like, PC, PC1, PC2, ...,
CYCLE, $ (the last cell), . (the cell shown last) and its fields A and B. One
that starts with + or - counts from that cell.
`)
	return nil
}

func (c *Console) step(ctx context.Context, argument string) error {
	n, err := c.count(argument)
	if err != nil {
		return err
	} else if c.Debugger.battle.Done() {
		return c.nextRound()
	}
	return c.stopped(c.Debugger.Step(ctx, n))
}

func (c *Console) goOn(ctx context.Context, argument string) error {
	if argument != "" {
		return errors.New("go takes no address: set a breakpoint with trace")
	}
	if c.Debugger.battle.Done() {
		if err := c.nextRound(); err != nil {
			return err
		} else if _, address := c.Debugger.battle.Next(); c.Debugger.Breaks(address) {
			return nil
		}
	}
	return c.stopped(c.Debugger.Go(ctx))
}

func (c *Console) nextRound() error {
	more, err := c.Debugger.NextRound()
	if err == nil && !more {
		return errors.New("the match is over: go back, or continue to see the result")
	} else if err == nil {
		c.printf("Round %d begins.\n", c.Debugger.battle.Round())
		c.showNext()
	}
	return err
}

func (c *Console) back(ctx context.Context, argument string) error {
	n, err := c.count(argument)
	if err != nil {
		return err
	}
	return c.stopped(c.Debugger.Back(ctx, n))
}

func (c *Console) reverse(ctx context.Context, _ string) error {
	return c.stopped(c.Debugger.Reverse(ctx))
}

func (c *Console) stopped(stop Stop, err error) error {
	if err != nil {
		return err
	}
	switch stop.Reason {
	case Breakpoint:
		c.printf("Breakpoint.\n")
	case RoundStart:
		c.printf("Start of round %d.\n", c.Debugger.battle.Round())
	case Watchpoint:
		c.printf("Watchpoint: %s wrote from %d to\n%s\n", c.name(stop.Write.Warrior), stop.Write.PC, c.line(stop.Write.Address))
	}
	c.showNext()
	return nil
}

func (c *Console) name(warrior int) string {
	return fmt.Sprintf("warrior %d (%s)", warrior+1, c.Debugger.battle.Warriors()[warrior].Name)
}

// showNext shows the next instruction, or how the round ended.
func (c *Console) showNext() {
	b := c.Debugger.battle
	if warrior, address := b.Next(); !b.Done() {
		c.dot = address
		c.printf("Cycle %d, %s:\n%s\n", b.Cycle(), c.name(warrior), c.line(address))
		return
	}
	var survivors []string
	for i := range b.Warriors() {
		if b.Outcome().Survived(i) {
			survivors = append(survivors, c.name(i))
		}
	}
	if len(survivors) == 0 {
		survivors = []string{"nobody"}
	}
	c.printf("Round %d is over in cycle %d. Alive: %s.\n", b.Round(), b.Cycle(), strings.Join(survivors, ", "))
}

// line returns a cell with its marks, and the source line that was loaded there.
func (c *Console) line(address int) string {
	d, rules := c.Debugger, c.Debugger.battle.Rules()
	marks, place := "", fmt.Sprintf("%05d", address)
	if shape := rules.Shape(); !shape.IsRing() {
		place += fmt.Sprintf(" %-13s", shape.FormatAddress(address))
	}
	if d.Breaks(address) {
		marks += "T"
	}
	if d.Watchpoints[address] {
		marks += "W"
	}
	source := ""
	for i, w := range d.battle.Warriors() {
		for offset := range w.Source {
			if rules.Shape().Add(d.battle.Placement().Positions[i], offset) == address {
				source = fmt.Sprintf("; %s, %s, line %d", w.Name, w.Label(offset), w.Source[offset].Line)
			}
		}
	}
	return strings.TrimRight(fmt.Sprintf("%s %-2s %-24s %s", place, marks, rules.Format(d.battle.Cell(address)), source), " ")
}

func (c *Console) list(ctx context.Context, argument string) error {
	addresses, err := c.addresses(argument)
	if argument == "" {
		addresses = c.aroundNext()
		defer func(dot int) { c.dot = dot }(c.dot)
	}
	for _, address := range addresses {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		c.dot = address
		c.printf("%s\n", c.line(address))
	}
	return err
}

func (c *Console) search(ctx context.Context, pattern string) error {
	plain := func(s string) string { return strings.ToUpper(strings.Join(strings.Fields(s), "")) }
	wanted, err := regexp.Compile(strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(plain(pattern))))
	if err != nil || pattern == "" {
		return errors.New("search needs a pattern, such as mov*@")
	}
	rules := c.Debugger.battle.Rules()
	for ahead := 1; ahead <= rules.CoreSize && ctx.Err() == nil; ahead++ {
		if address := (c.dot + ahead) % rules.CoreSize; wanted.MatchString(plain(rules.Format(c.Debugger.battle.Cell(address)))) {
			c.dot = address
			c.printf("%s\n", c.line(address))
			return nil
		}
	}
	return cmp.Or(ctx.Err(), errors.New("no cell matches"))
}

func marker(watch, set bool) func(*Console, context.Context, string) error {
	return func(c *Console, _ context.Context, argument string) error {
		marks := &c.Debugger.Breakpoints
		if watch {
			marks = &c.Debugger.Watchpoints
		}
		if *marks == nil {
			*marks = map[int]bool{}
		}
		addresses, err := c.addresses(argument)
		for _, address := range addresses {
			(*marks)[address] = set
		}
		if len(addresses) == 1 {
			c.printf("%s\n", c.line(addresses[0]))
		}
		return err
	}
}

func (c *Console) registers(context.Context, string) error {
	const shown = 8
	b := c.Debugger.battle
	c.printf("Round %d of %d, cycle %d of %d, step %d\n", b.Round(), c.Debugger.match.Rounds, b.Cycle(), b.Rules().MaxCycles, c.Debugger.steps)
	next, _ := b.Next()
	for i := range b.Warriors() {
		turn, processes := " ", b.Processes(i)
		if i == next {
			turn = ">"
		}
		var places []string
		for _, address := range processes[:min(len(processes), shown)] {
			places = append(places, b.Rules().Shape().FormatAddress(address))
		}
		if len(processes) > shown {
			places = append(places, "...")
		}
		c.printf("%s %s, loaded at %s, processes: %d (%s), last result: %d\n", turn, c.name(i),
			b.Rules().Shape().FormatAddress(b.Placement().Positions[i]), len(processes), strings.Join(places, " "), b.Rules().Signed(b.PSpace(i)[0]))
	}
	return nil
}

func (c *Console) progress(context.Context, string) error {
	for i, score := range c.Debugger.battle.Result().Warriors {
		c.printf("%s: wins %d, losses %d, ties %d, score %d\n", c.name(i), score.Wins, score.Losses, score.Ties, score.Score)
	}
	return nil
}

func (c *Console) pqueue(_ context.Context, argument string) error {
	warrior, ok, err := c.warrior(argument)
	if !ok {
		return err
	}
	b := c.Debugger.battle
	c.printf("Processes of %s: %d\n", c.name(warrior), b.ProcessCount(warrior))
	headings := b.Headings(warrior)
	for i, address := range b.Processes(warrior) {
		heading := ""
		if !b.Rules().Shape().IsRing() {
			heading = headings[i].String() + " "
		}
		c.printf("%5d  %s%s\n", i, heading, c.line(address))
	}
	return nil
}

func (c *Console) pspace(_ context.Context, argument string) error {
	warrior, ok, err := c.warrior(argument)
	if !ok {
		return err
	}
	c.printf("P-space of %s:\n", c.name(warrior))
	for i, value := range c.Debugger.battle.PSpace(warrior) {
		if i == 0 || value != 0 {
			c.printf("%5d  %s\n", i, c.Debugger.battle.Rules().FormatField(value))
		}
	}
	return nil
}

func (c *Console) edit(_ context.Context, argument string) error {
	given, line := "", syntax.Line{Tokens: syntax.Scan(argument, syntax.Pos{Line: 1})}
	if _, opcode, _ := line.Split(); opcode.Text != "" {
		argument, given = argument[:opcode.Pos.Column], argument[opcode.Pos.Column:]
	}
	addresses, err := c.addresses(argument)
	if err != nil {
		return err
	}
	for _, address := range addresses {
		source, ok := given, true
		if given == "" {
			if c.Interactive {
				c.printf("%s\n", c.line(address))
			}
			if source, ok = c.read("> "); !ok {
				return errors.New("the input ends before the instruction")
			} else if source == "" {
				continue
			}
		}
		in, err := c.assemble(source, address)
		if err == nil {
			err = c.Debugger.Edit(address, in)
		}
		if err != nil {
			return err
		}
		if c.dot = address; given == "" || len(addresses) == 1 {
			c.printf("%s\n", c.line(address))
		}
	}
	return nil
}

// assemble returns the one instruction of a line that is meant for an address. It can use the warriors' labels.
func (c *Console) assemble(source string, address int) (redcode.Instruction, error) {
	line := syntax.Line{Tokens: syntax.Scan(source, syntax.Pos{})}
	if _, opcode, _ := line.Split(); opcode.Text == "" {
		return redcode.Instruction{}, fmt.Errorf("%.40q is not an instruction", source)
	}
	rules, constants := c.Debugger.battle.Rules(), map[string]bool{}
	for _, token := range line.Tokens {
		if target, ok := c.label(token.Text); ok && !constants[token.Text] {
			constants[token.Text] = true
			source += fmt.Sprintf("\n%s equ (%d)", token.Text, rules.Shape().Sub(target, address))
		}
	}
	w, err := redcode.Assemble("edit", []byte(source), rules)
	if faults, ok := errors.AsType[redcode.Diagnostics](err); ok {
		i := slices.IndexFunc(faults, func(d redcode.Diagnostic) bool { return d.Severity == redcode.SeverityError })
		err = errors.New(faults[i].Message)
	}
	if err != nil {
		return redcode.Instruction{}, err
	}
	return w.Code[0], nil
}

func (c *Console) calc(_ context.Context, argument string) error {
	var values []string
	for _, tokens := range splitAtCommas(argument) {
		value, err := c.evaluate(tokens)
		if err != nil {
			return err
		}
		text, shape := fmt.Sprint(value), c.Debugger.battle.Rules().Shape()
		if vector := shape.Format(shape.Wrap(int(value % int64(shape.Size())))); vector[0] == '[' {
			text += " = " + vector
		}
		values = append(values, text)
	}
	c.printf("%s\n", strings.Join(values, ", "))
	return nil
}
