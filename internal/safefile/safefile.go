// Package safefile changes files so that a crash, a full disk or a second
// process leaves the old contents or the new, never a mixture.
package safefile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Update waits for the file's lock, which is the file path+".lock", and then
// replaces the file with what change returns. Change reads the file itself, at
// the path that it is given. If it fails, the file stays as it was.
func Update(ctx context.Context, path string, change func(path string) ([]byte, error)) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // so that a link stays a link, and all its names share one lock
	}
	// Renaming would replace a file that its owner has made read-only.
	if file, err := os.OpenFile(path, os.O_WRONLY, 0); err == nil {
		file.Close()
	} else if errors.Is(err, fs.ErrPermission) {
		return err
	}
	lock := flock.New(path+".lock", flock.SetPermissions(0o666))
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return err
	}
	defer lock.Unlock()
	data, err := change(path)
	if err != nil {
		return err
	}
	return Replace(path, data)
}

// TryLock takes the lock that is the file at path, and reports false if another process has it.
func TryLock(path string) (unlock func() error, ok bool, err error) {
	lock := flock.New(path, flock.SetPermissions(0o666))
	ok, err = lock.TryLock()
	return lock.Unlock, ok, err
}

// Replace writes a file that the caller has locked. Under a lock one temporary
// name is enough, so crashes leave no litter to pile up.
//
// renameio is not used because it cannot replace a file on Windows.
func Replace(path string, data []byte) error {
	temporary := path + ".tmp"
	err := write(temporary, data, path)
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		os.Remove(temporary)
	}
	return err
}

// write puts data on the disk, with the permissions of the file that it will replace.
func write(path string, data []byte, replaced string) error {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if info, statErr := os.Stat(replaced); statErr == nil {
		err = file.Chmod(info.Mode().Perm())
	}
	if err == nil {
		_, err = file.Write(data)
	}
	return errors.Join(err, file.Sync(), file.Close())
}
