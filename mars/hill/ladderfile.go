package hill

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/redmars-go/redmars/internal/safefile"
	"github.com/redmars-go/redmars/internal/stored"
)

// ladderFormat has room for a full ladder of the longest warriors.
var ladderFormat = stored.Format{Noun: "ladder", Version: 1, MaxBytes: 64 << 20}

type ladderFile struct {
	stored.Header
	*Ladder
}

// Encode returns the ladder as the JSON that [DecodeLadder] reads, unless it is not whole.
func (l *Ladder) Encode() ([]byte, error) {
	if _, err := l.warriors(); err != nil {
		return nil, err
	}
	return ladderFormat.Encode(ladderFile{ladderFormat.Header(), l})
}

// DecodeLadder reads a ladder, and checks that it is whole.
func DecodeLadder(r io.Reader) (*Ladder, error) {
	file := ladderFile{Ladder: new(Ladder)}
	if err := ladderFormat.Decode(r, &file); err != nil {
		return nil, err
	}
	if _, err := file.warriors(); err != nil {
		return nil, err
	}
	file.Entries = file.Settings.ranked(file.Entries) // the results decide the order, whatever the file says
	return file.Ladder, nil
}

// OpenLadder reads a ladder's file.
func OpenLadder(path string) (*Ladder, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	l, err := DecodeLadder(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return l, nil
}

// UpdateLadder saves the ladder that change returns. Change gets the one in the
// file, or nil if there is no file.
//
// Updates of one file wait for each other, across processes too. Whatever
// happens, the file holds the old ladder or the new one.
func UpdateLadder(ctx context.Context, path string, change func(*Ladder) (*Ladder, error)) error {
	if change == nil {
		return errors.New("the function that changes the ladder is nil")
	}
	return safefile.Update(ctx, path, func(path string) ([]byte, error) {
		l, err := OpenLadder(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if l, err = change(l); err != nil {
			return nil, err
		} else if l == nil {
			return nil, errors.New("there is no ladder to save")
		}
		return l.Encode()
	})
}
