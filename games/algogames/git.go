package algogames

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/redmars-go/redmars/internal/subprocess"
)

const (
	maxRepository = 64 << 20 // bytes downloaded, and in the files of one commit, compressed
	gitTime       = 2 * time.Minute
)

var errLargeRepository = fmt.Errorf("the repository is larger than the limit of %d MB", maxRepository>>20)

// A gitSource is a path in a commit of a repository.
type gitSource struct{ remote, ref, path string }

func parseRepository(source string) (g gitSource, ok bool) {
	remote, fragment, _ := strings.Cut(source, "#")
	g.ref, g.path, _ = strings.Cut(fragment, ":")
	remote = strings.TrimRight(remote, "/")
	if name, ok := strings.CutPrefix(remote, "github:"); ok {
		remote = "https://github.com/" + name
	}
	// These are the addresses that a browser shows for a repository, a folder and a file.
	if page, ok := strings.CutPrefix(remote, "https://github.com/"); ok {
		parts := strings.SplitN(page, "/", 5)
		if len(parts) > 3 && (parts[2] == "tree" || parts[2] == "blob") {
			g.ref, g.path, parts = parts[3], strings.Join(parts[4:], ""), parts[:2]
		}
		g.remote = "https://github.com/" + strings.Join(parts, "/")
		return g, len(parts) == 2
	}
	g.remote = strings.TrimPrefix(remote, "git+")
	scheme, _, hasScheme := strings.Cut(g.remote, "://")
	return g, hasScheme && (g.remote != remote || scheme == "git" || scheme == "ssh" || scheme == "file") ||
		strings.HasSuffix(remote, ".git") || strings.Contains(remote, "@") && regexp.MustCompile(`^[\w.-]+@[\w.-]+:`).MatchString(remote)
}

func (g gitSource) isLocal() bool {
	return filepath.IsAbs(g.remote) || !strings.Contains(g.remote, ":")
}

// name returns "owner/name" for a repository on a server, or just the name if it has no owner.
func (g gitSource) name() string {
	location, onServer := filepath.ToSlash(g.remote), !g.isLocal()
	if address, err := url.Parse(g.remote); err == nil && onServer {
		location, onServer = address.Path, address.Scheme != "file"
	} else if onServer {
		_, location, _ = strings.Cut(location, ":")
	}
	location = path.Clean("/" + strings.TrimSuffix(location, ".git"))
	if owner := path.Base(path.Dir(location)); onServer && owner != "/" {
		return owner + "/" + path.Base(location)
	}
	return path.Base(location)
}

func (g gitSource) locate(ctx context.Context, usual string) (place, error) {
	p := place{shown: g.remote}
	if address, err := url.Parse(g.remote); err == nil && address.User != nil {
		address.User = nil
		p.shown = address.String()
	}
	var err error
	if g.isLocal() {
		g.remote, err = filepath.Abs(g.remote)
	}
	if err != nil || strings.HasPrefix(g.ref, "-") {
		return p, fmt.Errorf("%s#%s does not name a commit of a repository", p.shown, g.ref)
	}
	if p.name = g.name(); strings.Contains(p.name, "/") {
		p.repository = p.name
	}
	p.script = strings.Trim(path.Clean("/"+g.path), "/")
	if !strings.EqualFold(path.Ext(p.script), ".js") {
		p.script = path.Join(p.script, usual)
	}
	if p.script != usual {
		p.name = path.Join(path.Dir(p.name), nameOf(p.script, usual))
	}
	if p.files, err = g.fetch(ctx); err != nil {
		return p, fmt.Errorf("%s: %s", p.shown, strings.ReplaceAll(err.Error(), g.remote, p.shown))
	}
	return p, nil
}

// fetch returns a commit's files in memory. Nothing is checked out, so no link, filter or hook has any effect.
func (g gitSource) fetch(ctx context.Context) (fs.FS, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, gitTime, fmt.Errorf("git took longer than the limit of %v", gitTime))
	defer cancel()
	dir, err := os.MkdirTemp("", "redmars-git-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	ctx, stop := watchSize(ctx, dir)
	defer stop()
	archive := subprocess.Buffer{Limit: maxRepository}
	git := func(args ...string) error {
		var messages strings.Builder
		cmd := exec.CommandContext(ctx, "git", append([]string{"--git-dir", dir}, args...)...)
		cmd.Env = append(os.Environ(), "GIT_TERMINAL_PROMPT=0", "GIT_ALLOW_PROTOCOL=https:http:ssh:git:file")
		cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &archive, &messages, time.Second
		subprocess.EndWhole(cmd)
		err := cmd.Run()
		if archive.Full {
			return errLargeRepository
		} else if _, failed := errors.AsType[*exec.ExitError](err); failed {
			first, _, _ := strings.Cut(strings.TrimSpace(messages.String()), "\n")
			err = errors.New("git: " + first)
		}
		return cmp.Or(context.Cause(ctx), err)
	}
	if err := git("init", "--bare", "--quiet"); err != nil {
		return nil, err
	}
	ref, commit := cmp.Or(g.ref, "HEAD"), "FETCH_HEAD"
	if err := git("fetch", "--quiet", "--depth=1", "--", g.remote, ref); err != nil {
		// A plain web server has no shallow fetch, and no server knows an abbreviated commit.
		if git("fetch", "--quiet", "--tags", "--", g.remote, "HEAD", "+refs/heads/*:refs/heads/*") != nil {
			return nil, cmp.Or(context.Cause(ctx), err)
		}
		commit = cmp.Or(g.ref, commit)
	}
	// The repository's own attributes must not leave files out of the archive, or change them.
	attributes := filepath.Join(dir, "info", "attributes")
	err = cmp.Or(os.MkdirAll(filepath.Dir(attributes), 0o700), os.WriteFile(attributes, []byte("* -export-ignore -export-subst -filter -text\n"), 0o600))
	if err == nil {
		err = git("archive", "--format=zip", commit)
	}
	if err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(archive.Data), int64(len(archive.Data)))
}

// watchSize returns a context that ends once a folder outgrows the limit, since git has none for a download.
func watchSize(ctx context.Context, dir string) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		for ticks := time.Tick(50 * time.Millisecond); ctx.Err() == nil; <-ticks {
			var size int64
			filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
				if err == nil && !info.IsDir() { // git renames files meanwhile
					size += info.Size()
				}
				return nil
			})
			if size > maxRepository {
				cancel(errLargeRepository)
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}
