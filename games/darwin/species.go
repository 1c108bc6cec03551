package darwin

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"
)

const maxName = 60 // characters

// A Species is one player's entry. Games copy it, so it is safe to share.
type Species struct {
	Name string
	// Size is the number of cells in each organism. It is also the most calls
	// that the species can make before a rival gets control.
	Size int
	// Protected lists offsets into an organism, most wanted first: those beyond
	// what the rules allow are left open.
	Protected []int
	// Turn runs from its start whenever an organism gets control. It should keep
	// state nowhere but in that organism's cells, and games may call it at the
	// same time. It is nil for a script.
	Turn func(o *Organism)

	source source // of a script
}

// A source is a script that has been decoded and checked.
type source struct{ Filename, Text string }

func (s *Species) isScript() bool { return s.Turn == nil }

// Validate reports why the species cannot play.
func (s *Species) Validate() error {
	if s == nil {
		return errors.New("a species is nil")
	} else if s.Turn == nil && s.source.Filename == "" {
		return fmt.Errorf("the species %.60q has no Turn", s.Name)
	} else if err := s.validateShape(); err != nil {
		return fmt.Errorf("the species %.60q: %w", s.Name, err)
	}
	return nil
}

func (s *Species) validateShape() error {
	if err := within("the name's length", utf8.RuneCountInString(s.Name), 1, maxName); err != nil {
		return err
	} else if err := within("the size", s.Size, MinSize, MaxSize); err != nil {
		return err
	}
	for i, offset := range s.Protected {
		if err := within("a protected offset", offset, 0, s.Size-1); err != nil {
			return err
		} else if slices.Contains(s.Protected[:i], offset) {
			return fmt.Errorf("the offset %d is protected twice", offset)
		}
	}
	return nil
}
