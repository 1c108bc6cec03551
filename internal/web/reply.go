package web

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"

	"github.com/redmars-go/redmars/bindings/api/wire"
)

// leastCompressed is the size of a reply from which compressing it saves time.
const leastCompressed = 16 << 10

// reply answers a call as package wire does. A faulty warrior is an answer
// like any other, so only a request that no client should make has an error status.
func reply(w http.ResponseWriter, r *http.Request, result any, err error) {
	var data []byte
	if err == nil {
		data, err = json.Marshal(map[string]any{"result": result})
	}
	if failure, ok := errors.AsType[*wire.Failure](err); ok && failure.Kind == "internal" {
		writeFailure(w, http.StatusInternalServerError, err)
	} else if ok {
		writeFailure(w, http.StatusBadRequest, err)
	} else if err != nil {
		writeFailure(w, http.StatusOK, err)
	} else if w.Header().Set("Content-Type", "application/json"); len(data) < leastCompressed || !acceptsGzip(r) || isLocal(r) {
		w.Write(data)
	} else {
		w.Header().Set("Content-Encoding", "gzip")
		compressor, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // the level is valid
		compressor.Write(data)
		compressor.Close()
	}
}

func acceptsGzip(r *http.Request) bool {
	return strings.Contains(r.Header.Get("Accept-Encoding"), "gzip")
}

// isLocal reports whether a browser on this machine asks, to which sending is quicker than compressing.
func isLocal(r *http.Request) bool {
	host, _, _ := net.SplitHostPort(r.Host)
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}

func writeFailure(w http.ResponseWriter, status int, err error) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	fmt.Fprintf(w, `{"error":%s}`, wire.Describe(err))
}

func refuse(w http.ResponseWriter, status int, format string, args ...any) {
	writeFailure(w, status, fmt.Errorf(format, args...))
}

func refuseBody(w http.ResponseWriter, err error) {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		refuse(w, http.StatusRequestEntityTooLarge, "the request is larger than the limit of %d bytes", maxBodyBytes)
	} else {
		refuse(w, http.StatusBadRequest, "the request broke off: %v", err)
	}
}
