package setups

import (
	"io"
	"mime"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const maxFrameFile = 16 << 20

// frameTypes are what a page can need. The rest of an arena's folder stays private.
const frameTypes = ".html .htm .js .mjs .css .json .svg .png .jpg .jpeg .gif .webp .ico .woff .woff2 .ttf .mp3 .ogg .wav .wasm .glb .gltf"

func (v *venue) frameURL(page string) string {
	return (&url.URL{Path: "/setups/frame/" + v.key + "/" + page}).EscapedPath()
}

// policy gives a page no origin, even in a tab of its own, and lets it load only its arena's files and the helpers.
func (v *venue) policy(host string) string {
	own := host + v.frameURL("")
	helpers := host + "/ReplayHelper.js " + host + "/InterfaceHelper.js"
	if strings.HasPrefix(host, "[") { // a policy cannot name an IPv6 address; the server still refuses such a page its API
		own, helpers = "'self'", ""
	}
	return "sandbox allow-scripts; default-src " + own + " data: blob:; style-src " + own + " 'unsafe-inline'; script-src " + own + " " + helpers +
		" 'unsafe-inline' 'unsafe-eval' blob:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
}

func (c catalogue) serveFrame(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("file")
	extension := strings.ToLower(path.Ext(name))
	i := slices.IndexFunc(c, func(v *venue) bool { return v.key == r.PathValue("key") })
	if i < 0 || strings.Contains("/"+name, "/.") || !slices.Contains(strings.Fields(frameTypes), extension) {
		http.NotFound(w, r)
		return
	}
	file, err := c[i].arena.loaded.Files.Open(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFrameFile+1))
	if err != nil || len(data) > maxFrameFile {
		http.Error(w, "the file cannot be read, or is larger than 16 MB", http.StatusBadGateway)
		return
	}
	if extension == ".html" || extension == ".htm" {
		data = localize(data)
	}
	w.Header().Set("Content-Security-Policy", c[i].policy(r.Host))
	w.Header().Set("Content-Type", mime.TypeByExtension(extension))
	w.Header().Set("Access-Control-Allow-Origin", "*") // for modules and fonts, since the page has no origin
	w.Header().Set("Cache-Control", "no-cache")
	w.Write(data)
}

var scriptTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)<script\b[^>]*\bsrc\s*=\s*["']?([^"'\s>]+)[^>]*>\s*</script\s*>`)
})

// localize points a page at our helpers, wherever it expects the platform's, and
// drops the scripts of other hosts, which the policy would refuse with an error.
func localize(page []byte) []byte {
	return scriptTag().ReplaceAllFunc(page, func(tag []byte) []byte {
		address, err := url.Parse(string(scriptTag().FindSubmatch(tag)[1]))
		if err != nil {
			return tag
		} else if name := path.Base(address.Path); name == "ReplayHelper.js" || name == "InterfaceHelper.js" {
			return []byte(`<script src="/` + name + `"></script>`)
		} else if address.Host != "" {
			return nil
		}
		return tag
	})
}
