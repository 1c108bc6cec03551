package setups

import (
	"context"
	"crypto/rand"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/redmars-go/redmars/games/algogames"
)

// A catalogue is all that a visitor can choose from. Visitors pick by number, and never name a path or a URL.
type catalogue []*venue

// A venue is an arena and those who can play in it.
type venue struct {
	arena        source[*algogames.Arena]
	participants []source[*algogames.Participant]
	// key is in the addresses of its pages, which any site may load, so that none can guess them.
	key        string
	replay     string
	interfaces []algogames.Interface
}

// A source is something that was loaded at the start.
type source[T any] struct {
	loaded T
	name   string
	load   func(context.Context, string) (T, error)
}

func open[T any](ctx context.Context, name string, load func(context.Context, string) (T, error)) (source[T], error) {
	loaded, err := load(ctx, name)
	return source[T]{loaded, name, load}, err
}

// current reads local files again, so that an edit needs no restart.
func (s source[T]) current(ctx context.Context) (T, error) {
	if _, err := os.Stat(s.name); err != nil || strings.HasSuffix(filepath.Clean(s.name), ".git") {
		return s.loaded, nil
	}
	return s.load(ctx, s.name)
}

func openParticipants(ctx context.Context, names ...string) (all []source[*algogames.Participant], err error) {
	for _, name := range names {
		found, err := algogames.ParticipantsIn(name)
		if err != nil {
			return nil, err
		}
		for _, name := range found {
			p, err := open(ctx, name, algogames.LoadParticipant)
			if err != nil {
				return nil, err
			}
			all = append(all, p)
		}
	}
	return all, nil
}

func newCatalogue(ctx context.Context, arenas, participants []string) (c catalogue, err error) {
	guests, err := openParticipants(ctx, participants...)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Concat(arenas, algogames.Builtins()) {
		if slices.ContainsFunc(c, func(v *venue) bool { return v.arena.name == name }) {
			continue
		}
		v := &venue{key: rand.Text()}
		if v.arena, err = open(ctx, name, algogames.LoadArena); err != nil {
			return nil, err
		}
		if _, err := os.Stat(filepath.Join(name, "participants")); err == nil || strings.HasPrefix(name, "@") {
			if v.participants, err = openParticipants(ctx, name); err != nil {
				return nil, err
			}
		}
		v.participants = append(v.participants, guests...)
		v.findPages()
		c = append(c, v)
	}
	return c, nil
}

func (v *venue) findPages() {
	arena := v.arena.loaded
	if page, err := arena.Page(arena.Replay); err == nil {
		v.replay = v.frameURL(page)
	}
	v.interfaces = []algogames.Interface{}
	for _, human := range arena.Interfaces {
		if page, err := arena.Page(human.URL); err == nil {
			v.interfaces = append(v.interfaces, algogames.Interface{Name: human.Name, URL: v.frameURL(page)})
		}
	}
	// Some arenas have one in the usual place, and do not say so.
	const usual = "interface/index.html"
	if page, _ := arena.Page(usual); page == usual && len(v.interfaces) == 0 {
		v.interfaces = append(v.interfaces, algogames.Interface{Name: "Human", URL: v.frameURL(page)})
	}
}

func (c catalogue) describe(r *http.Request) (any, error) {
	var all []any
	for _, v := range c {
		arena, err := v.arena.current(r.Context())
		if err != nil {
			arena = v.arena.loaded // playing it will say what is wrong
		}
		participants := make([]*algogames.Participant, len(v.participants))
		for i, p := range v.participants {
			participants[i] = p.loaded
		}
		all = append(all, map[string]any{"name": arena.Name, "limits": arena.Limits, "options": arena.AllOptions(),
			"replay": v.replay, "interfaces": v.interfaces, "participants": arena.DisplayNames(participants...)})
	}
	return map[string]any{"arenas": all, "maxSeats": maxSeats}, nil
}
