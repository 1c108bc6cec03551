package web

import (
	"bytes"
	"context"
	"io"
	"mime"
	"net"
	"net/http"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"time"
)

const (
	maxBodyBytes = 16 << 20 // eight sources of the largest size, in base64
	maxInFlight  = 64
	longestWait  = 10 * time.Second // for a turn to work
)

// policy keeps the page from loading anything elsewhere. The editor writes style elements.
const policy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none'; " +
	"base-uri 'none'; form-action 'self'; frame-ancestors 'self'"

// A guard lets through the requests of the server's own pages, and bounds them.
type guard struct {
	next     http.Handler
	hosts    []string
	timeout  time.Duration
	inFlight chan struct{}
	working  chan struct{}
}

func newGuard(next http.Handler, address net.Addr, hosts []string, timeout time.Duration) *guard {
	g := &guard{next: next, timeout: timeout, inFlight: make(chan struct{}, maxInFlight), working: make(chan struct{}, max(4, runtime.GOMAXPROCS(0)))}
	_, port, _ := net.SplitHostPort(address.String())
	for _, host := range slices.Concat(hosts, []string{address.String(), "localhost:" + port, "127.0.0.1:" + port, "[::1]:" + port}) {
		g.hosts = append(g.hosts, plainHost(host))
	}
	return g
}

// plainHost returns a host as browsers write it.
func plainHost(host string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(host), ":80"), ":443")
}

func (g *guard) isOurs(host string) bool { return slices.Contains(g.hosts, plainHost(host)) }

// fromOurPages reports whether a browser says that one of our pages, or the user, made the request. Other clients say nothing.
func (g *guard) fromOurPages(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		u, err := url.Parse(origin)
		return err == nil && g.isOurs(u.Host)
	}
	followsLink := r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document"
	return followsLink || slices.Contains([]string{"", "none", "same-origin"}, r.Header.Get("Sec-Fetch-Site"))
}

// forFrames reports whether a request is for a file that sandboxed frames load. They have no origin.
func forFrames(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return r.Method == http.MethodGet && (origin == "" || origin == "null") &&
		(strings.HasPrefix(r.URL.EscapedPath(), "/setups/frame/") || r.URL.Path == "/ReplayHelper.js" || r.URL.Path == "/InterfaceHelper.js")
}

func (g *guard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "same-origin")
	if !g.isOurs(r.Host) {
		refuse(w, http.StatusMisdirectedRequest, "this server does not answer to the name %q: start it with --host and that name", r.Host)
		return
	} else if !g.fromOurPages(r) && !forFrames(r) {
		refuse(w, http.StatusForbidden, "this server answers its own pages only")
		return
	}
	select {
	case g.inFlight <- struct{}{}:
		defer func() { <-g.inFlight }()
	default:
		refuseAsBusy(w)
		return
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		if !g.admit(w, r) {
			return
		}
		defer func() { <-g.working }()
	}
	ctx, cancel := context.WithTimeout(r.Context(), g.timeout)
	defer cancel()
	g.next.ServeHTTP(w, r.WithContext(ctx))
}

// admit reads a request's body, so that a slow sender holds up no one, and then waits for a turn to work.
func (g *guard) admit(w http.ResponseWriter, r *http.Request) bool {
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		refuse(w, http.StatusUnsupportedMediaType, "a request's Content-Type must be application/json")
		return false
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if err != nil {
		refuseBody(w, err)
		return false
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	select {
	case g.working <- struct{}{}:
		return true
	case <-r.Context().Done():
	case <-time.After(longestWait):
		refuseAsBusy(w)
	}
	return false
}

func refuseAsBusy(w http.ResponseWriter) {
	w.Header().Set("Retry-After", "5")
	refuse(w, http.StatusServiceUnavailable, "the server is busy: try again in a moment")
}
