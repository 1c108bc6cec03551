// Package topology describes the shape of a core: how its cells are numbered,
// how addresses add up, and where warriors start.
//
// Every core is a flat array of cells. On a ring, addresses add modulo the
// size. On a plane or in a volume, a number stands for a [Point], and
// addresses add axis by axis.
package topology

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// MaxSize is the most cells that a core can have. It keeps a core small enough
// to clear between two looks at a cancelled context.
const MaxSize = 1 << 22

// A Shape is the extent of a core along each axis. Every axis wraps around.
// The methods expect a shape that passes [Shape.Validate], and numbers in the
// range 0 to Size()-1 unless they say otherwise; for others, their results mean nothing.
type Shape struct {
	X int `json:"x"`
	Y int `json:"y"`
	Z int `json:"z"`
}

// A Point is a position or an offset, axis by axis.
type Point struct{ X, Y, Z int }

// Ring returns the classic one-dimensional core.
func Ring(size int) Shape { return Shape{size, 1, 1} }

// Parse reads a shape written as "8000", "100x80" or "40x20x10".
func Parse(text string) (Shape, error) {
	axes := [3]int{1, 1, 1}
	for i, part := range strings.Split(strings.ReplaceAll(strings.ToLower(text), "×", "x"), "x") {
		extent, err := strconv.Atoi(strings.TrimSpace(part))
		if err != nil || i >= len(axes) {
			return Shape{}, fmt.Errorf("%q is not a shape: write it like 100x80 or 40x20x10", text)
		}
		axes[i] = extent
	}
	shape := Shape{axes[0], axes[1], axes[2]}
	return shape, shape.Validate()
}

// Validate reports why no core can have this shape, if that is so.
func (s Shape) Validate() error {
	size := float64(s.X) * float64(s.Y) * float64(s.Z)
	if min(s.X, s.Y, s.Z) < 1 || size < 2 || size > MaxSize {
		return fmt.Errorf("core size %s is out of range: a core has 2 to %d cells", s, MaxSize)
	}
	return nil
}

// String returns the shape as [Parse] reads it.
func (s Shape) String() string {
	switch {
	case s.Z != 1:
		return fmt.Sprintf("%dx%dx%d", s.X, s.Y, s.Z)
	case s.Y != 1:
		return fmt.Sprintf("%dx%d", s.X, s.Y)
	}
	return strconv.Itoa(s.X)
}

// Size returns the number of cells.
func (s Shape) Size() int { return s.X * s.Y * s.Z }

// IsRing reports whether the shape has only one axis.
func (s Shape) IsRing() bool { return s.Y == 1 && s.Z == 1 }

// Wrap returns any integer modulo the size of the core.
func (s Shape) Wrap(n int) int {
	if size := s.Size(); uint(n) >= uint(size) {
		return modulo(n, size)
	}
	return n
}

// Number returns the number that stands for p, whose components may be any integers.
func (s Shape) Number(p Point) int {
	return s.Wrap(balance(p.X, s.X) + s.X*(balance(p.Y, s.Y)+s.Y*balance(p.Z, s.Z)))
}

// Point returns the point that n stands for, each component as near zero as it can be.
func (s Shape) Point(n int) Point {
	x := balance(n, s.X)
	row := (n - x) / max(s.X, 1)
	y := balance(row, s.Y)
	return Point{x, y, balance((row-y)/max(s.Y, 1), s.Z)}
}

// Add returns the sum of two addresses or offsets.
func (s Shape) Add(a, b int) int {
	if !s.IsRing() {
		p, q := s.Point(a), s.Point(b)
		return s.Number(Point{p.X + q.X, p.Y + q.Y, p.Z + q.Z})
	}
	if a+b >= s.X {
		return a + b - s.X
	}
	return a + b
}

// Sub returns the offset that leads from b to a.
func (s Shape) Sub(a, b int) int {
	if !s.IsRing() {
		p, q := s.Point(a), s.Point(b)
		return s.Number(Point{p.X - q.X, p.Y - q.Y, p.Z - q.Z})
	}
	if a < b {
		return a - b + s.X
	}
	return a - b
}

// Mul returns the product of two numbers, axis by axis.
func (s Shape) Mul(a, b int) int {
	return s.combine(a, b, func(p, q, extent int) int { return int(int64(p) * int64(q) % int64(max(extent, 1))) })
}

// Div returns a divided by b, axis by axis. An axis where b is zero keeps a's component.
func (s Shape) Div(a, b int) int {
	return s.combine(a, b, func(p, q, _ int) int { return p / max(q, 1) })
}

// Mod returns the remainder of a divided by b, axis by axis. An axis where b is zero keeps a's component.
func (s Shape) Mod(a, b int) int {
	return s.combine(a, b, func(p, q, extent int) int { return p % cmp.Or(q, extent, 1) })
}

// combine applies an operation to the components of a and b, taken from 0 up.
func (s Shape) combine(a, b int, operation func(p, q, extent int) int) int {
	if s.IsRing() {
		return operation(a, b, s.X)
	}
	p, q := s.Position(a), s.Position(b)
	return s.Number(Point{operation(p.X, q.X, s.X), operation(p.Y, q.Y, s.Y), operation(p.Z, q.Z, s.Z)})
}

// Position returns where a cell is drawn: its point with each component counted from 0.
func (s Shape) Position(n int) Point {
	p := s.Point(n)
	return Point{modulo(p.X, s.X), modulo(p.Y, s.Y), modulo(p.Z, s.Z)}
}

// Format returns a number as Redcode writes it: plain if it lies along the x axis, else as [x,y] or [x,y,z].
func (s Shape) Format(n int) string {
	switch p := s.Point(n); {
	case s.IsRing() && n <= s.X/2:
		return strconv.Itoa(n)
	case p.Y == 0 && p.Z == 0:
		return strconv.Itoa(p.X)
	default:
		return s.vector(p)
	}
}

func (s Shape) vector(p Point) string {
	if s.Z == 1 {
		return fmt.Sprintf("[%d,%d]", p.X, p.Y)
	}
	return fmt.Sprintf("[%d,%d,%d]", p.X, p.Y, p.Z)
}

// FormatAddress returns an address for people: its number on a ring, else its point.
func (s Shape) FormatAddress(n int) string {
	if s.IsRing() {
		return strconv.Itoa(n)
	}
	return s.vector(s.Position(n))
}

// Distance returns how far apart two cells are along the axis where they
// differ most, going the shorter way round.
func (s Shape) Distance(a, b int) int {
	p := s.Point(s.Sub(a, b))
	return max(p.X, -p.X, p.Y, -p.Y, p.Z, -p.Z)
}

func modulo(n, m int) int {
	if n %= max(m, 1); n < 0 {
		return n + m
	}
	return n
}

// balance returns n modulo m, in the range that starts at -m/2.
func balance(n, m int) int { return modulo(n%max(m, 1)+m/2, m) - m/2 }
