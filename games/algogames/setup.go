package algogames

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/redmars-go/redmars/internal/spell"
	"github.com/redmars-go/redmars/internal/text"
)

// setupVersion is that of the files that this package reads. The platform's own have none.
const setupVersion = 1

type setup struct {
	Version int
	Active  bool
	Arena   struct {
		URL      string
		Replay   string
		Settings Settings
	}
	Joinables []joinables
}

// joinables is an entry of the list: a source, an object, or a team as a list of those.
type joinables struct {
	isTeam  bool
	members []joinable
}

func (j *joinables) UnmarshalJSON(data []byte) error {
	if j.isTeam = data[0] == '['; !j.isTeam {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, &j.members)
}

type joinable struct {
	Type, Name, URL, Color string
	Team                   int // counting from 1
}

func (j *joinable) UnmarshalJSON(data []byte) error {
	type fields joinable
	if json.Unmarshal(data, &j.URL) == nil {
		return nil
	}
	err := json.Unmarshal(data, (*fields)(j))
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("the joinable %.80s: %s", show(json.RawMessage(data)), describeMismatch(mismatch))
	}
	return err
}

// LoadSetup reads a file in the format of the platform's Setups page, and loads
// the arena and the participants that it names. Paths are relative to the file.
// If it holds a list of setups, the active one is used.
func LoadSetup(ctx context.Context, file string) (Match, []Team, error) {
	if isURL(file) {
		return Match{}, nil, errors.New("a setup must be a local file, not a URL: download it first")
	}
	opened, err := os.Open(file)
	if err != nil {
		return Match{}, nil, err
	}
	defer opened.Close()
	data, err := text.Read(opened)
	if err != nil {
		return Match{}, nil, fmt.Errorf("%s: %w", file, err)
	}
	s, err := parseSetup(file, data)
	if err != nil {
		return Match{}, nil, err
	}
	match, teams, err := s.load(ctx, filepath.Dir(file))
	if err != nil {
		return Match{}, nil, fmt.Errorf("%s: %w", file, err)
	}
	return match, teams, nil
}

func parseSetup(file string, data []byte) (setup, error) {
	source, err := text.Decode(data)
	list := make([]setup, 1)
	if err == nil && strings.HasPrefix(strings.TrimSpace(source), "[") {
		err = decodeJSON(file, source, &list)
	} else if err == nil {
		err = decodeJSON(file, source, &list[0])
	}
	if err == nil {
		if err = checkKeys(json.RawMessage(strings.TrimSpace(source)), "setup"); err != nil {
			err = fmt.Errorf("%s: %w", file, err)
		}
	}
	if len(list) > 1 {
		list = slices.DeleteFunc(list, func(s setup) bool { return !s.Active })
	}
	switch {
	case err != nil:
		return setup{}, err
	case len(list) != 1:
		return setup{}, fmt.Errorf("%s: exactly one setup must be active, not %d", file, len(list))
	case list[0].Version > setupVersion:
		return setup{}, fmt.Errorf("%s has version %d, and this redmars reads version %d", file, list[0].Version, setupVersion)
	case list[0].Arena.URL == "":
		return setup{}, fmt.Errorf("%s: arena.url is missing", file)
	}
	return list[0], nil
}

// checkKeys refuses a key that the platform's format lacks, in a part of a setup or a list of such parts.
func checkKeys(value json.RawMessage, part string) error {
	var list []json.RawMessage
	json.Unmarshal(value, &list) // anything else leaves it empty
	for _, element := range list {
		if err := checkKeys(element, part); err != nil {
			return err
		}
	}
	known := strings.Fields(map[string]string{
		"setup":     "version active comment autoStart rerunUntilError arena joinables",
		"arena":     "name url replay settings",
		"joinables": "type name url color team origin sandboxed p2p",
	}[part])
	keys, _ := members(value)
	for _, m := range keys {
		if !slices.ContainsFunc(known, func(key string) bool { return strings.EqualFold(key, m.key) }) {
			return fmt.Errorf("there is no key %.60q in the %s%s", m.key, part, spell.Hint(m.key, slices.Values(known)))
		} else if inner := strings.ToLower(m.key); inner == "arena" || inner == "joinables" {
			if err := checkKeys(m.value, inner); err != nil {
				return err
			}
		}
	}
	return nil
}

// teams groups the joinables: numbered teams first, then lists and lone participants as they come.
func (s setup) teams() ([][]joinable, error) {
	var numbered, others [][]joinable
	seats := 0
	for _, entry := range s.Joinables {
		if seats += len(entry.members); seats > MaxSeats {
			return nil, fmt.Errorf("a match seats at most %d participants", MaxSeats)
		} else if entry.isTeam || entry.members[0].Team == 0 {
			others = append(others, entry.members)
			continue
		}
		team := entry.members[0].Team
		if team < 1 || team > MaxSeats {
			return nil, fmt.Errorf("there is no team %d: teams count from 1", team)
		}
		numbered = append(numbered, make([][]joinable, max(team-len(numbered), 0))...)
		numbered[team-1] = append(numbered[team-1], entry.members[0])
	}
	for i := range numbered {
		if numbered[i] == nil && len(others) == 0 {
			return nil, fmt.Errorf("team %d has no member", i+1)
		} else if numbered[i] == nil {
			numbered[i], others = others[0], others[1:]
		}
	}
	return append(numbered, others...), nil
}

func (s setup) load(ctx context.Context, dir string) (match Match, teams []Team, err error) {
	lists, err := s.teams()
	if err != nil {
		return match, nil, err
	}
	if match.Arena, err = LoadArena(ctx, relativeTo(dir, s.Arena.URL)); err != nil {
		return match, nil, err
	}
	for _, group := range s.Arena.Settings {
		delete(group, "_meta")
	}
	if match.Settings, err = match.Arena.Resolve(s.Arena.Settings); err != nil {
		return match, nil, err
	}
	if s.Arena.Replay != "" {
		match.Arena.Replay = s.Arena.Replay
	}
	teams = make([]Team, len(lists))
	for i, list := range lists {
		for _, j := range list {
			p, err := j.load(ctx, dir)
			if err != nil {
				return match, nil, err
			}
			teams[i] = append(teams[i], p)
		}
	}
	return match, teams, match.Arena.CheckTeams(teams...)
}

func (j joinable) load(ctx context.Context, dir string) (*Participant, error) {
	const withConsole = "participant-with-console"
	switch j.Type {
	case "", "participant", withConsole, "un-sandboxed-participant": // the last stays in the sandbox
	case "interface", "interface-p2p":
		return nil, fmt.Errorf("%s is an interface, and a person can play only on the Setups page of redmars serve", j.URL)
	default:
		return nil, fmt.Errorf("%q is not a type of joinable: use \"participant\" or %q", j.Type, withConsole)
	}
	if j.URL == "" {
		return nil, errors.New("a joinable has no url")
	}
	p, err := LoadParticipant(ctx, relativeTo(dir, j.URL))
	if err != nil {
		return nil, err
	}
	if p.Color, p.Console = j.Color, j.Type == withConsole; j.Name != "" {
		p.Name = j.Name
	}
	return p, nil
}

func relativeTo(dir, source string) string {
	repository, isRepository := parseRepository(source)
	if _, isBuiltin := builtinName(source); isBuiltin || isURL(source) || filepath.IsAbs(source) || isRepository && !repository.isLocal() {
		return source
	}
	return filepath.Join(dir, source)
}
