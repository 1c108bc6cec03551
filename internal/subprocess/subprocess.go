// Package subprocess runs other people's programs within limits.
package subprocess

import "errors"

// ErrFull is the error of a write that a [Buffer] has no room for.
var ErrFull = errors.New("the output is larger than the limit")

// A Buffer keeps a program's output, up to a limit.
type Buffer struct {
	Limit int
	Data  []byte
	Full  bool // a write was refused
}

func (b *Buffer) Write(data []byte) (int, error) {
	if b.Full = b.Full || len(b.Data)+len(data) > b.Limit; b.Full {
		return 0, ErrFull
	}
	b.Data = append(b.Data, data...)
	return len(data), nil
}
