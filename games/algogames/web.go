package algogames

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"
)

// requestTime bounds one request, its body included.
const requestTime = 30 * time.Second

func isURL(source string) bool {
	scheme, _, ok := strings.Cut(strings.ToLower(source), "://")
	return ok && (scheme == "http" || scheme == "https")
}

func locateURL(ctx context.Context, source, usual string) (place, error) {
	address, err := url.Parse(source)
	if err != nil {
		return place{}, fmt.Errorf("the URL is malformed: %w", errors.Unwrap(err))
	}
	p := place{shown: address.Scheme + "://" + address.Host + address.EscapedPath()}
	file := path.Clean("/" + address.Path)
	if path.Base(file) == propertiesFile {
		file = path.Dir(file)
	}
	if !strings.EqualFold(path.Ext(file), ".js") {
		file = path.Join(file, usual)
	}
	p.script, p.name = path.Base(file), nameOf(file, usual)
	if parts := strings.Split(file, "/"); address.Host == "raw.githubusercontent.com" && len(parts) > 4 && p.script == usual {
		p.repository = parts[1] + "/" + parts[2]
		p.name = p.repository
	}
	address.Path, address.RawPath, address.Fragment = path.Dir(file), "", ""
	p.files = webFolder{*address, ctx}
	return p, nil
}

// A webFolder is the files under a URL, whose query goes with each request.
type webFolder struct {
	address url.URL
	ctx     context.Context // since Open takes none
}

func (f webFolder) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	address := f.address
	address.Path = path.Join(address.Path, name)
	request, err := http.NewRequestWithContext(f.ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := send(http.DefaultClient, request)
	if err != nil {
		return nil, err
	}
	isPage := strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") && (path.Ext(name) == ".js" || name == propertiesFile)
	switch {
	case response.StatusCode == http.StatusNotFound:
		err = fs.ErrNotExist
	case response.StatusCode != http.StatusOK:
		err = fmt.Errorf("%s answered %s", address.Host, response.Status)
	case isPage:
		err = fmt.Errorf("%s sent an HTML page: link to the raw file", address.Host)
	default:
		return &download{response.Body, path.Base(name), max(response.ContentLength, 0)}, nil
	}
	response.Body.Close()
	return nil, &fs.PathError{Op: "open", Path: name, Err: err}
}

// send makes a request that cannot hang, nor be redirected from https to http.
// Its error leaves out the URL, whose query may hold a token.
func send(base *http.Client, request *http.Request) (*http.Response, error) {
	const maxRedirects = 5
	client := *base
	client.Timeout = requestTime
	client.CheckRedirect = func(next *http.Request, via []*http.Request) error {
		next.Header.Del("Referer")
		if next.URL.Host != request.URL.Host {
			next.Header.Del("Authorization")
		}
		if len(via) > maxRedirects {
			return fmt.Errorf("it redirects more than %d times", maxRedirects)
		} else if request.URL.Scheme == "https" && next.URL.Scheme != "https" {
			return errors.New("it redirects from https to http")
		}
		return nil
	}
	request.Header.Set("User-Agent", "redmars")
	response, err := client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("asking %s: %w", request.URL.Host, explainDelay(errors.Unwrap(err)))
	}
	return response, nil
}

func explainDelay(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("the answer took longer than the limit of %v", requestTime)
	}
	return err
}

// A download is a response as a file, and its own description.
type download struct {
	io.ReadCloser
	name string
	size int64
}

func (d *download) Read(data []byte) (int, error) {
	n, err := d.ReadCloser.Read(data)
	return n, explainDelay(err)
}

func (d *download) Stat() (fs.FileInfo, error) { return d, nil }
func (d *download) Name() string               { return d.name }
func (d *download) Size() int64                { return d.size }
func (d *download) Mode() fs.FileMode          { return 0o444 }
func (d *download) ModTime() time.Time         { return time.Time{} }
func (d *download) IsDir() bool                { return false }
func (d *download) Sys() any                   { return nil }
