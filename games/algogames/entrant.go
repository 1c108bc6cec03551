package algogames

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/redmars-go/redmars/internal/text"
)

// LoadEntrant is [LoadParticipant] for one of the sources of a tournament's field.
// It refuses a local script that depends on another of them, or on a file in another's own folder.
func LoadEntrant(ctx context.Context, source string, field []string) (*Participant, error) {
	p, err := LoadParticipant(ctx, source)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(source)
	if err != nil || len(p.files) < 2 {
		return p, nil
	}
	folder := source
	if !info.IsDir() {
		folder = filepath.Dir(source)
	}
	homes := make([]os.FileInfo, len(field)) // nil for what is not local
	for i, rival := range field {
		if strings.EqualFold(filepath.Base(rival), participantFile) {
			rival = filepath.Dir(rival)
		}
		homes[i], _ = os.Stat(rival)
	}
	for _, dependency := range p.files[:len(p.files)-1] {
		for step := text.Spelling(os.DirFS(folder), dependency.Name); step != "."; step = path.Dir(step) {
			used, _ := os.Stat(filepath.Join(folder, step))
			for i, home := range homes {
				if os.SameFile(used, home) {
					return nil, fmt.Errorf("%s: the dependency %.200q belongs to another entrant, %s", source, dependency.Name, field[i])
				}
			}
		}
	}
	return p, nil
}
