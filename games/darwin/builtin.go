package darwin

import (
	"context"
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/redmars-go/redmars/internal/spell"
)

//go:embed organisms/*.js organisms/*.star organisms/*.py
var scripts embed.FS

// An Entry describes a built-in organism.
type Entry struct {
	// ID is the name for [Builtin], and for a script its file name too.
	ID          string `json:"id"`
	Language    string `json:"language"`
	Size        int    `json:"size"`
	Description string `json:"description"`
	Source      string `json:"source"` // of a script, else empty

	species func() *Species // of one in Go
}

// Builtins lists the built-in organisms: each in Go, and then as a script that makes the same moves.
func Builtins() []Entry {
	var entries []Entry
	add := func(id, extension string, species func() *Species, description string) {
		source, _ := scripts.ReadFile("organisms/" + id + extension)
		size := species().Size
		entries = append(entries, Entry{id, "Go", size, description, "", species},
			Entry{id + extension, language(extension), size, description, string(source), nil})
	}
	add("breeder", ".py", breeder, "Probes at random, kills rivals and breeds wherever there is room.")
	add("hunter", ".star", hunter, "After McIlroy: only probes and kills. Twenty protected cells cover it whole.")
	add("adaptive", ".js", adaptive, "After Morris: learns where rivals are open, and passes that to its children.")
	return entries
}

// Builtin returns one of [Builtins], such as "adaptive". An @ before the name, and letter case, are ignored.
func Builtin(ctx context.Context, id string) (*Species, error) {
	id = strings.TrimPrefix(id, "@")
	var ids []string
	for _, entry := range Builtins() {
		if !strings.EqualFold(entry.ID, id) {
			ids = append(ids, entry.ID)
		} else if entry.species != nil {
			return entry.species(), nil
		} else {
			return Load(ctx, entry.ID, []byte(entry.Source))
		}
	}
	hint := spell.Hint(id, slices.Values(ids))
	if hint == "" {
		hint = "; there are " + strings.Join(ids, ", ")
	}
	return nil, fmt.Errorf("there is no built-in organism %.60q%s", id, hint)
}
