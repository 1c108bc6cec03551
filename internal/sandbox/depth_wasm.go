package sandbox

// The limits on nesting are lower here, since Go's calls use the engine's own
// stack, about 1 MB in Node, and overflowing it ends the whole module.
const (
	MaxDepth     = 300
	MaxTreeDepth = 1_000
	MaxBrackets  = 200
)
