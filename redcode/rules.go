package redcode

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/redmars-go/redmars/topology"
)

// Limits on rules, all far above what any hill uses.
const (
	// MaxWarriors is the most warriors in one battle, as in pMARS.
	MaxWarriors = 36
	// MaxProcessLimit bounds Rules.MaxProcesses, and so the memory of a queue.
	MaxProcessLimit = 1 << 22
	// MaxLengthLimit bounds Rules.MaxLength. pMARS stops at 1,000.
	MaxLengthLimit = 10_000
	// MaxCycleLimit bounds Rules.MaxCycles.
	MaxCycleLimit = math.MaxInt32
)

// Rules are the settings of a hill. A zero field takes its default, so the
// zero Rules are the standard ones.
type Rules struct {
	CoreSize     int `json:"coreSize"`     // cells in the core; 8000
	MaxProcesses int `json:"maxProcesses"` // processes per warrior; 8000
	MaxCycles    int `json:"maxCycles"`    // turns per warrior until a round is a tie; 80000
	MaxLength    int `json:"maxLength"`    // instructions per warrior; 100
	MinDistance  int `json:"minDistance"`  // cells between the warriors' first instructions; MaxLength, before a plane or a volume cuts that
	ReadLimit    int `json:"readLimit"`    // width of the window that a process can read; CoreSize
	WriteLimit   int `json:"writeLimit"`   // width of the window that a process can write; CoreSize
	PSpaceSize   int `json:"pspaceSize"`   // CoreSize divided by its largest divisor up to 16

	// Torus, if not zero, makes the core a plane or a volume. It decides CoreSize,
	// and caps MaxLength at half its width so that every label stays in its row.
	Torus topology.Shape `json:"torus,omitzero"`

	NoPSpace bool `json:"noPspace"` // refuse LDP, STP and PIN
	ICWS88   bool `json:"icws88"`   // refuse whatever the 1988 standard lacks
}

// Standard returns the rules of the '94 hill. Like those of [Preset], they
// leave the fields that follow from others at zero, so changing CoreSize or
// MaxLength changes those too.
func Standard() Rules {
	return Rules{CoreSize: 8000, MaxProcesses: 8000, MaxCycles: 80000, MaxLength: 100}
}

// PresetNames returns the names that [Preset] knows.
func PresetNames() []string { return []string{"94", "94nop", "88", "lp", "94x", "tiny", "nano"} }

// Preset returns the rules of a well-known hill.
func Preset(name string) (Rules, error) {
	r := Standard()
	switch strings.ToLower(name) {
	case "94":
	case "94nop":
		r.NoPSpace = true
	case "88":
		r.ICWS88 = true
	case "lp":
		r.MaxProcesses, r.MaxLength = 8, 200
	case "94x":
		r = Rules{CoreSize: 55440, MaxProcesses: 10000, MaxCycles: 500000, MaxLength: 200}
	case "tiny":
		r = Rules{CoreSize: 800, MaxProcesses: 800, MaxCycles: 8000, MaxLength: 20}
	case "nano":
		r = Rules{CoreSize: 80, MaxProcesses: 80, MaxCycles: 800, MaxLength: 5}
	default:
		return Rules{}, fmt.Errorf("unknown rules %q: choose from %s", name, strings.Join(PresetNames(), ", "))
	}
	return r, nil
}

// Override returns the rules with each field that is not zero in changes
// replaced, or why no battle can be played under those. A distance that is not
// given stays, unless it is too short for the warriors or too long for the core.
func (r Rules) Override(changes Rules) (Rules, error) {
	distance := r.Resolved().MinDistance
	r.Torus = cmp.Or(changes.Torus, r.Torus)
	r.CoreSize = cmp.Or(changes.CoreSize, r.CoreSize)
	if r.IsTorus() {
		if r.CoreSize = r.size(); changes.CoreSize != 0 && changes.CoreSize != r.CoreSize {
			return Rules{}, fmt.Errorf("the torus %s has %d cells: leave out the core size", r.Shape(), r.CoreSize)
		}
	}
	r.MaxProcesses = cmp.Or(changes.MaxProcesses, r.MaxProcesses)
	r.MaxCycles = cmp.Or(changes.MaxCycles, r.MaxCycles)
	r.MaxLength = cmp.Or(changes.MaxLength, r.MaxLength)
	r.ReadLimit = cmp.Or(changes.ReadLimit, r.ReadLimit)
	r.WriteLimit = cmp.Or(changes.WriteLimit, r.WriteLimit)
	r.PSpaceSize = cmp.Or(changes.PSpaceSize, r.PSpaceSize)
	r.NoPSpace, r.ICWS88 = r.NoPSpace || changes.NoPSpace, r.ICWS88 || changes.ICWS88
	r.MinDistance = changes.MinDistance
	if distance > cmp.Or(r.MaxLength, Standard().MaxLength) && 2*distance <= r.size() {
		r.MinDistance = cmp.Or(r.MinDistance, distance)
	}
	return r, r.Validate()
}

// Resolved returns the rules with every zero field set to its default.
func (r Rules) Resolved() Rules {
	standard := Standard()
	r.CoreSize = cmp.Or(r.size(), -1) // an empty shape stays invalid, and divides nothing by zero
	r.MaxProcesses = cmp.Or(r.MaxProcesses, standard.MaxProcesses)
	r.MaxCycles = cmp.Or(r.MaxCycles, standard.MaxCycles)
	r.MaxLength = cmp.Or(r.MaxLength, standard.MaxLength)
	r.MinDistance = cmp.Or(r.MinDistance, r.MaxLength)
	if r.IsTorus() {
		r.Torus = r.Shape()
		r.MaxLength, r.MinDistance = min(r.MaxLength, (r.Torus.X+1)/2), min(r.MinDistance, r.CoreSize)
	}
	r.ReadLimit = cmp.Or(r.ReadLimit, r.CoreSize)
	r.WriteLimit = cmp.Or(r.WriteLimit, r.CoreSize)
	for divisor := 16; r.PSpaceSize == 0; divisor-- {
		if r.CoreSize%divisor == 0 {
			r.PSpaceSize = r.CoreSize / divisor
		}
	}
	return r
}

func (r Rules) size() int { return r.Shape().Size() }

// IsTorus reports whether Torus is set.
func (r Rules) IsTorus() bool { return r.Torus != topology.Shape{} }

// Validate reports why no battle can be played under these rules, if that is so.
func (r Rules) Validate() error {
	if err := r.Shape().Validate(); err != nil {
		return err
	}
	r = r.Resolved()
	if r.IsTorus() && (r.ReadLimit != r.CoreSize || r.WriteLimit != r.CoreSize) {
		return errors.New("a plane or a volume has no read or write limits: leave them out")
	}
	for _, field := range [...]struct {
		name       string
		value, max int
	}{
		{"process limit", r.MaxProcesses, MaxProcessLimit},
		{"cycle limit", r.MaxCycles, MaxCycleLimit},
		{"length limit", r.MaxLength, min(MaxLengthLimit, r.CoreSize)},
		{"distance", r.MinDistance, r.CoreSize},
		{"read limit", r.ReadLimit, r.CoreSize},
		{"write limit", r.WriteLimit, r.CoreSize},
		{"P-space size", r.PSpaceSize, r.CoreSize},
	} {
		if field.value < 1 || field.value > field.max {
			return fmt.Errorf("%s %d is out of range: it must be 1 to %d", field.name, field.value, field.max)
		}
	}
	if r.MinDistance < r.MaxLength && r.Shape().IsRing() { // elsewhere each warrior has its own row
		return fmt.Errorf("distance %d is less than the length limit %d, so warriors could overlap", r.MinDistance, r.MaxLength)
	}
	if r.CoreSize%r.ReadLimit != 0 || r.CoreSize%r.WriteLimit != 0 {
		return fmt.Errorf("the read and write limits (%d, %d) must divide the core size %d", r.ReadLimit, r.WriteLimit, r.CoreSize)
	}
	return nil
}

// Shape returns the shape of the core.
func (r Rules) Shape() topology.Shape {
	if r.IsTorus() {
		return topology.Shape{X: r.Torus.X, Y: cmp.Or(r.Torus.Y, 1), Z: cmp.Or(r.Torus.Z, 1)}
	}
	return topology.Ring(cmp.Or(r.CoreSize, Standard().CoreSize))
}

// Wrap returns n as a field of an instruction: -1 is 7999 in the standard core.
func (r Rules) Wrap(n int) int32 { return int32(topology.Ring(max(r.size(), 1)).Wrap(n)) }

// Signed returns a field as people write it: 7999 is -1 in the standard core.
func (r Rules) Signed(field int32) int {
	if size := r.size(); int(field) > size/2 {
		return int(field) - size
	}
	return int(field)
}

// Format returns an instruction as Redcode that assembles under these rules.
func (r Rules) Format(in Instruction) string {
	dot, modifier := ".", in.Modifier.String()
	if r.ICWS88 {
		dot, modifier = "", ""
	}
	return in.Op.String() + dot + modifier + " " + in.AMode.String() + r.FormatField(in.A) + ", " + in.BMode.String() + r.FormatField(in.B)
}

// FormatField returns a field as Redcode: a signed number or, off the x axis of a torus, a vector.
func (r Rules) FormatField(field int32) string {
	if r.IsTorus() && r.Shape().Validate() == nil {
		return r.Shape().Format(int(r.Wrap(int(field))))
	}
	return strconv.Itoa(r.Signed(field))
}

// Assertion returns a condition for ;assert that holds in cores of this shape only.
func (r Rules) Assertion() string {
	if shape := r.Shape(); !shape.IsRing() {
		return fmt.Sprintf("(SIZEX == %d) && (SIZEY == %d) && (SIZEZ == %d)", shape.X, shape.Y, shape.Z)
	}
	return fmt.Sprintf("CORESIZE == %d", r.size())
}

// Allows reports why these rules forbid an instruction, or nil if they do not.
func (r Rules) Allows(in Instruction) error {
	size := r.size()
	switch {
	case int(in.Op) >= NumOpcodes || int(in.Modifier) >= NumModifiers || int(max(in.AMode, in.BMode)) >= NumModes:
		return fmt.Errorf("%s is not an instruction", in)
	case min(in.A, in.B) < 0 || int(max(in.A, in.B)) >= size:
		return fmt.Errorf("%s has a field outside 0 to %d", in, size-1)
	case in.Op == TRN && r.Shape().IsRing():
		return errTRNOnRing
	case r.ICWS88:
		return allowedIn88(in)
	case r.NoPSpace && in.UsesPSpace():
		return fmt.Errorf("%s needs P-space, which these rules do not have", in.Op)
	}
	return nil
}

var (
	errModifierIn88 = errors.New("ICWS'88 has no modifiers")
	errTRNOnRing    = errors.New("TRN needs a plane or a volume" + torusAdvice)
)

const torusAdvice = ": choose one, as with --torus 100x80"

// tooLong is the error for a warrior with too many instructions, under resolved rules.
func (r Rules) tooLong(instructions int) error {
	advice := ""
	if r.IsTorus() && r.MaxLength == (r.Torus.X+1)/2 {
		advice = fmt.Sprintf(", half the width of the core: shorten it, or make the core at least %d wide", 2*instructions-1)
	}
	return fmt.Errorf("the warrior has %d instructions, and the limit is %d%s", instructions, r.MaxLength, advice)
}

func allowedIn88(in Instruction) error {
	for _, mode := range [...]Mode{in.AMode, in.BMode} {
		if !slices.Contains([]Mode{Immediate, Direct, BIndirect, BPredecrement}, mode) {
			return fmt.Errorf("ICWS'88 has no %s mode", mode)
		}
		if in.Op == DAT && mode != Immediate && mode != BPredecrement {
			return errors.New("in ICWS'88, the operands of DAT take only # or <")
		}
	}
	switch in.Op {
	case DAT, SLT:
	case MOV, ADD, SUB, CMP:
		if in.BMode == Immediate {
			return fmt.Errorf("in ICWS'88, the B operand of %s cannot be immediate", in.Op)
		}
	case JMP, JMZ, JMN, DJN, SPL:
		if in.AMode == Immediate {
			return fmt.Errorf("in ICWS'88, the A operand of %s cannot be immediate", in.Op)
		}
	default:
		return fmt.Errorf("ICWS'88 has no %s", in.Op)
	}
	if in.Modifier != in.DefaultModifier() {
		return errModifierIn88
	}
	return nil
}
