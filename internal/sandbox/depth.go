//go:build !wasm

package sandbox

// Limits on nesting.
const (
	MaxDepth     = 10_000 // calls inside one another
	MaxTreeDepth = 5_000  // levels of syntax, for the compilers; a chain of operators is as deep as it is long
	MaxBrackets  = 0      // open brackets in JavaScript; 0 leaves them to its parser's own limit
)
