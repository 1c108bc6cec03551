package jsvm

import (
	_ "embed"
	"sync"

	"github.com/dop251/goja"
)

//go:embed seal.js
var sealSource string

var sealProgram = sync.OnceValue(func() *goja.Program { return goja.MustCompile("", sealSource, true) })

// Seal freezes the global object and every built-in, so that a function leaves
// nothing behind for its next call. It also takes away eval and the Function
// constructors, whose code counts no steps. Call it before any script runs.
func (r *Realm) Seal() error {
	_, err := r.RunProgram(sealProgram())
	return err
}

// Resume readies the realm for another call, after one that the host interrupted.
func (r *Realm) Resume() {
	r.ClearInterrupt()
	r.rejected = nil
}
