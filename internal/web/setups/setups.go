// Package setups serves the page where people set up and watch Algorithmic
// Games matches, and the arenas' own pages, which it keeps in sandboxed frames.
package setups

import (
	"compress/gzip"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
)

//go:embed dist
var dist embed.FS

// New returns the handler for /setups/ and the two helper scripts. It offers the
// built-in arenas and those that the sources name, each with its own
// participants and with the others. Its games end with the context.
func New(ctx context.Context, arenas, participants []string) (http.Handler, error) {
	c, err := newCatalogue(ctx, arenas, participants)
	if err != nil {
		return nil, err
	}
	bundle, _ := fs.Sub(dist, "dist") // the name is valid
	files, games := http.FileServerFS(bundle), &games{ctx: ctx, catalogue: c, byID: map[string]*game{}}
	mux := http.NewServeMux()
	mux.Handle("GET /setups/", http.StripPrefix("/setups", files))
	mux.Handle("GET /ReplayHelper.js", files)
	mux.Handle("GET /InterfaceHelper.js", files)
	mux.HandleFunc("GET /setups/frame/{key}/{file...}", c.serveFrame)
	mux.Handle("GET /setups/api/arenas", call(c.describe))
	mux.Handle("POST /setups/api/games", call(games.start))
	mux.Handle("GET /setups/api/games/{id}", games.with((*game).poll))
	mux.Handle("POST /setups/api/games/{id}/reply", games.with((*game).reply))
	mux.Handle("POST /setups/api/games/{id}/stop", games.with((*game).stop))
	return mux, nil
}

// A call answers with {result} or {error}. As in the arena's API, a mistake in a setup is an answer like any other.
type call func(*http.Request) (any, error)

func (c call) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	result, err := c(r)
	answer := map[string]any{"result": result}
	if err != nil {
		answer = map[string]any{"error": map[string]string{"message": err.Error()}}
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	if !strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		json.NewEncoder(w).Encode(answer)
		return
	}
	w.Header().Set("Content-Encoding", "gzip")
	compressor, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // the level is valid
	defer compressor.Close()
	json.NewEncoder(compressor).Encode(answer)
}

func decode(r *http.Request, into any) error {
	if err := json.NewDecoder(r.Body).Decode(into); err != nil {
		return fmt.Errorf("the request is malformed: %w", err)
	}
	return nil
}
