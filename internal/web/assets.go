package web

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"sync"
	"time"
)

//go:embed dist
var dist embed.FS

func bundle() fs.FS {
	files, _ := fs.Sub(dist, "dist") // the name is valid
	return files
}

// An asset is a file of the bundle, ready to send.
type asset struct {
	plain, compressed []byte
	tag               string
}

// assets serve the bundle by path, and compress each file when it is first asked for.
type assets map[string]func() asset

func newAssets() assets {
	all := assets{}
	fs.WalkDir(bundle(), ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			all[name] = sync.OnceValue(func() asset {
				data, _ := fs.ReadFile(bundle(), name) // it is embedded
				return asset{data, compress(data), fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(data))}
			})
		}
		return nil
	})
	return all
}

func compress(data []byte) []byte {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	compressor.Write(data)
	compressor.Close()
	return out.Bytes()
}

func (all assets) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(r.URL.Path[1:], "index.html")
	load, ok := all[name]
	if !ok || r.Method != http.MethodGet && r.Method != http.MethodHead {
		refuse(w, http.StatusNotFound, "there is nothing to %s at %s", r.Method, r.URL.Path)
		return
	}
	file := load()
	data := file.plain
	if acceptsGzip(r) {
		data = file.compressed
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", file.tag)
	w.Header().Set("Vary", "Accept-Encoding")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}
