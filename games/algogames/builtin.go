package algogames

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/redmars-go/redmars/internal/spell"
)

//go:embed arenas
var builtinFiles embed.FS

const participantsFolder = "participants"

// Builtins returns the sources of the arenas that come with this package.
// [ParticipantsIn] gives each one's participants.
func Builtins() []string { return []string{"@kalaha", "@corewar"} }

func builtinName(source string) (string, bool) {
	return strings.CutPrefix(strings.ToLower(source), "@")
}

func builtinArena(name string) (*Arena, error) {
	switch name {
	case "corewar":
		return coreWar(), nil
	case "kalaha":
		arena, err := ArenaFS(builtinFiles, "arenas/kalaha/"+arenaFile)
		if err == nil {
			arena.Name = "Kalaha"
		}
		return arena, err
	}
	return nil, fmt.Errorf("there is no built-in arena @%s, only %s", name, strings.Join(Builtins(), " and "))
}

func builtinParticipants(arena string) (sources []string) {
	entries, _ := fs.ReadDir(builtinFiles, "arenas/"+arena+"/"+participantsFolder)
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".js"); ok {
			sources = append(sources, "@"+arena+"/"+name)
		}
	}
	return sources
}

func builtinParticipant(name string) (*Participant, error) {
	var all []string
	for _, arena := range Builtins() {
		all = append(all, builtinParticipants(arena[1:])...)
	}
	if !slices.Contains(all, "@"+name) {
		hint := spell.Hint("@"+name, slices.Values(all))
		if hint == "" {
			hint = ", only " + strings.Join(all, ", ")
		}
		return nil, fmt.Errorf("there is no built-in participant @%s%s", name, hint)
	}
	return ParticipantFS(builtinFiles, path.Join("arenas", path.Dir(name), participantsFolder, path.Base(name)+".js"))
}
