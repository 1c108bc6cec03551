// Package web serves the browser arena, or writes it as a static site.
//
// The page is TypeScript in the folder ui, bundled into dist. All that it knows
// of the game comes from the facade in bindings/api: over HTTP here, and from
// the WebAssembly module on a static site. The server keeps nothing between calls.
package web

//go:generate npm --silent --prefix ui run build

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"time"

	"golang.org/x/net/netutil"

	"github.com/redmars-go/redmars/bindings/api"
	"github.com/redmars-go/redmars/bindings/api/calls"
	"github.com/redmars-go/redmars/bindings/api/wire"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/warriors/classics"
)

const (
	maxConnections = 512
	maxHeaderBytes = 64 << 10
	transferTime   = 30 * time.Second // for a request to arrive, and for its answer to leave
)

// A Server serves the arena. Its zero value answers to the names of loopback only.
type Server struct {
	// Hosts are other names by which browsers reach it, each with its port if that is not the scheme's own.
	Hosts []string
	// Setups, if not nil, serves the Algorithmic Games pages.
	Setups http.Handler
	// Archives downloads Redcode. Its Hosts are those of the Hall of Fame unless set.
	Archives classics.Fetcher
	// Timeout bounds the work on one request; 0 means a minute.
	Timeout time.Duration
}

// Serve answers requests until the context ends.
func (s Server) Serve(ctx context.Context, listener net.Listener) error {
	s.Timeout = cmp.Or(s.Timeout, time.Minute)
	server := &http.Server{
		Handler:        newGuard(s.routes(), listener.Addr(), s.Hosts, s.Timeout),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		MaxHeaderBytes: maxHeaderBytes, ReadHeaderTimeout: transferTime / 3, ReadTimeout: transferTime,
		WriteTimeout: s.Timeout + 2*transferTime, IdleTimeout: transferTime,
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(netutil.LimitListener(listener, maxConnections)); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s Server) routes() http.Handler {
	functions := calls.Remote()
	maps.Copy(functions, map[string]wire.Function{"download": {Func: s.download, Params: []string{"reference", "rules"}}})
	mux := http.NewServeMux()
	mux.HandleFunc("POST /api/{function}", func(w http.ResponseWriter, r *http.Request) {
		arguments, err := io.ReadAll(r.Body)
		if err != nil {
			refuseBody(w, err)
			return
		}
		session := wire.NewSession(functions) // so that no handle outlives the request
		session.Guard = withinLimits
		result, err := session.Invoke(r.Context(), r.PathValue("function"), arguments)
		if err != nil && r.Context().Err() != nil {
			refuse(w, http.StatusServiceUnavailable, "the server gives a call %v: ask for less, or use the command line", s.Timeout)
			return
		}
		if _, isObject := result.(wire.Handle); isObject { // a later request can name it only by this call
			result = map[string]any{"call": r.PathValue("function"), "arguments": json.RawMessage(arguments)}
		}
		reply(w, r, result, err)
	})
	mux.Handle("/", newAssets())
	if s.Setups != nil {
		for _, pattern := range []string{"/setups/", "/ReplayHelper.js", "/InterfaceHelper.js"} {
			mux.Handle(pattern, s.Setups)
		}
	}
	return mux
}

// download returns a classic, or other Redcode from the same archives.
func (s Server) download(ctx context.Context, reference string, rules redcode.Rules) (api.SourceFile, error) {
	fetcher := s.Archives
	if fetcher.CacheOnlyClassics = true; fetcher.Hosts == nil {
		fetcher.Hosts = classics.Hosts()
	}
	file, err := fetcher.Fetch(ctx, reference, redcode.Assembler{Rules: rules})
	if err != nil {
		return api.SourceFile{}, err
	}
	source, err := api.ReadText(file.Source)
	return api.SourceFile{Filename: file.Filename, Source: source}, err
}
