// Package scaffold writes the files that a new arena or participant starts from.
package scaffold

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

//go:embed arena participant
var templates embed.FS

// Arena writes a game of Nim to a folder, with a replay page and two participants.
// It returns the files' paths, and writes nothing if one of them exists.
func Arena(dir string) ([]string, error) { return write("arena", dir) }

// Participant is like [Arena], for a participant that is ready for any arena.
func Participant(dir string) ([]string, error) { return write("participant", dir) }

func write(template, dir string) (paths []string, err error) {
	files, _ := fs.Sub(templates, template)
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		path := filepath.Join(dir, filepath.FromSlash(name))
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s exists already", path)
		}
		paths = append(paths, path)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return paths, os.CopyFS(dir, files)
}
