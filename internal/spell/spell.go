// Package spell finds the name that a mistyped one was meant to be.
package spell

import (
	"fmt"
	"iter"
	"strings"
)

// longestTypo keeps the quadratic comparison away from names that nobody typed.
const longestTypo = 40

// Hint returns "; did you mean X?" for the candidate nearest to name, or ""
// if none is near. Letter case is ignored, and of equals the first wins.
func Hint(name string, candidates iter.Seq[string]) string {
	if len(name) > longestTypo {
		return ""
	}
	best, bestDistance := "", min(len(name)/3+1, 3)
	for candidate := range candidates {
		if candidate == name || max(len(name)-len(candidate), len(candidate)-len(name)) >= bestDistance {
			continue
		}
		if d := distance(strings.ToLower(name), strings.ToLower(candidate)); d < bestDistance {
			best, bestDistance = candidate, d
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean " + best + "?"
}

// distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func distance(a, b string) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range len(b) {
			replace := previous[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, previous[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

// Name returns that of a constant which counts from 0, or else its number.
func Name[T ~uint8](value T, names ...string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return fmt.Sprint(uint8(value))
}
