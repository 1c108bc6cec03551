package classics

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/redmars-go/redmars/internal/text"
	"github.com/redmars-go/redmars/redcode"
)

const (
	defaultTimeout = 15 * time.Second
	maxRedirects   = 5
)

// ErrOffline is wrapped by the error for a host that cannot be reached, or does not answer in time.
var ErrOffline = errors.New("you are offline, or the host is down")

// A Fetcher downloads Redcode over https. Its zero value is ready to use, and it is safe for concurrent use.
type Fetcher struct {
	// CacheDir keeps the downloads; "" means redmars/classics in [os.UserCacheDir].
	CacheDir string
	// CacheOnlyClassics keeps no other downloads, so that the cache has a bound.
	CacheOnlyClassics bool
	// Timeout bounds a whole download; 0 means 15 seconds.
	Timeout time.Duration
	// Hosts, if not nil, are the only hosts to ask, after a redirect too.
	// A port other than 443 must be listed with its host, as in "example.org:8443".
	Hosts []string
	// Transport makes the requests; nil means [http.DefaultTransport].
	Transport http.RoundTripper
}

// A Download is a warrior from the web.
type Download struct {
	// Filename is "classic:" and an ID, or the URL less its query.
	Filename string
	Source   []byte
	Warrior  *redcode.Warrior
}

// Fetch returns the warrior that "classic:name" or an https URL refers to.
// It runs nothing, and returns and caches only what assembles.
//
// A classic is downloaded once. For a URL the host is asked every time.
func (f Fetcher) Fetch(ctx context.Context, reference string, assembler redcode.Assembler) (Download, error) {
	target, filename, isClassic, err := resolve(reference)
	if err == nil {
		err = f.allow(target)
	}
	if err != nil {
		return Download{}, err
	}
	file, cached := f.readCache(target.String())
	store := false
	if !cached || !isClassic {
		if file, store, err = f.download(ctx, target, file); err != nil {
			return Download{}, err
		}
	}
	warrior, err := assembler.Assemble(filename, file.Source)
	if err != nil {
		return Download{}, err
	}
	if store && (isClassic || !f.CacheOnlyClassics) {
		f.writeCache(ctx, target.String(), file)
	}
	return Download{filename, file.Source, warrior}, nil
}

func resolve(reference string) (target *url.URL, filename string, isClassic bool, err error) {
	if strings.HasPrefix(strings.ToLower(reference), Prefix) {
		entry, err := Find(reference[len(Prefix):])
		if err == nil {
			target, err = url.Parse(entry.URL)
		}
		return target, Prefix + entry.ID, true, err
	}
	if target, err = url.Parse(reference); err != nil {
		return nil, "", false, fmt.Errorf("the URL is malformed: %w", errors.Unwrap(err))
	}
	return target, "https://" + target.Host + cmp.Or(target.EscapedPath(), "/"), false, nil
}

// allow reports why a URL may not be asked for, first or after a redirect.
func (f Fetcher) allow(u *url.URL) error {
	isHost := func(host string) bool {
		return strings.EqualFold(strings.TrimSuffix(host, ":443"), strings.TrimSuffix(u.Host, ":443"))
	}
	switch {
	case u.Scheme != "https" || u.Hostname() == "":
		return errors.New("only https://host/path URLs are downloaded")
	case f.Hosts != nil && !slices.ContainsFunc(f.Hosts, isHost):
		return fmt.Errorf("the host %s is not allowed", u.Host)
	case slices.Contains([]string{".js", ".py", ".star", ".cpp", ".cc", ".cxx"}, strings.ToLower(path.Ext(u.Path))):
		return errors.New("only Redcode is downloaded, and this is a script: save it and read it before you run it")
	}
	return nil
}

// download returns the file at a URL, which is the known one if the host says
// that it has not changed, and whether it is new and certainly whole.
func (f Fetcher) download(ctx context.Context, target *url.URL, known cacheFile) (file cacheFile, store bool, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target.String(), nil)
	if err != nil {
		return file, false, err
	}
	request.Header.Set("User-Agent", "redmars")
	if known.ETag != "" {
		request.Header.Set("If-None-Match", known.ETag)
	}
	host, redirected := target.Host, false
	client := http.Client{Transport: f.Transport, Timeout: cmp.Or(f.Timeout, defaultTimeout)}
	client.CheckRedirect = func(next *http.Request, via []*http.Request) error {
		if len(via) > maxRedirects {
			return fmt.Errorf("%s redirects more than %d times", target.Host, maxRedirects)
		} else if err := f.allow(next.URL); err != nil {
			return fmt.Errorf("%s redirects to %s: %w", host, next.URL.Redacted(), err)
		}
		host, redirected = next.URL.Host, true
		next.Header.Del("If-None-Match") // a tag means something only for the URL that gave it
		next.Header.Del("Referer")       // the query may hold a token
		return nil
	}
	response, err := client.Do(request)
	if err != nil {
		return file, false, cmp.Or(ctx.Err(), explain(host, errors.Unwrap(err)))
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotModified && known.ETag != "" && !redirected {
		return known, false, nil
	} else if response.StatusCode != http.StatusOK {
		return file, false, fmt.Errorf("%s answered %d %s", host, response.StatusCode, http.StatusText(response.StatusCode))
	}
	if file.Source, err = text.Read(response.Body); errors.Is(err, text.ErrTooLarge) {
		return file, false, err
	} else if errors.Is(err, context.DeadlineExceeded) {
		return file, false, cmp.Or(ctx.Err(), fmt.Errorf("the download from %s took longer than the limit of %v", host, client.Timeout))
	} else if err != nil {
		return file, false, cmp.Or(ctx.Err(), fmt.Errorf("the download from %s broke off: %w", host, err))
	}
	if isHTML(response.Header.Get("Content-Type")) || isHTML(http.DetectContentType(file.Source)) {
		return file, false, fmt.Errorf("%s sent an HTML page, not Redcode: link to the raw file", host)
	}
	if !redirected {
		file.ETag = response.Header.Get("ETag")
	}
	// A body that only the closing of the connection ends may have been cut short.
	whole := response.ContentLength >= 0 || response.ProtoMajor > 1 || response.Uncompressed || slices.Contains(response.TransferEncoding, "chunked")
	return file, whole, nil
}

func isHTML(contentType string) bool {
	return strings.HasPrefix(strings.ToLower(contentType), "text/html")
}

// explain says so if a request failed for want of a network.
func explain(host string, err error) error {
	if failure, ok := errors.AsType[net.Error](err); ok && failure.Timeout() {
		return fmt.Errorf("%s did not answer in time: %w", host, ErrOffline)
	}
	if failure, ok := errors.AsType[*net.OpError](err); ok && (failure.Op == "dial" || failure.Op == "proxyconnect") {
		return fmt.Errorf("cannot reach %s: %w (%w)", host, ErrOffline, failure.Err)
	}
	return err
}
