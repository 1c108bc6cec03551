package train

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/redmars-go/redmars/internal/safefile"
)

const recordFile = "train.json"

// A Record sums up a run. It is the content of train.json.
type Record struct {
	Format int    `json:"version"`
	Seed   uint64 `json:"seed"`
	// Partial is set until the run has ended in full.
	Partial  bool    `json:"partial"`
	Versions []Entry `json:"versions"`
}

// An Entry is the outcome for one set of rules: a version, or why there is none.
type Entry struct {
	// Name is that of the rules, and of their folder.
	Name string `json:"name"`
	*Version
	Skipped string `json:"skipped,omitempty"`
}

// A Folder holds one run's results.
type Folder struct {
	Record Record
	path   string
}

var errNoFolder = errors.New("a Folder must come from CreateFolder")

// CreateFolder claims a folder that is new or empty, so that nobody's files are overwritten.
func CreateFolder(path string, seed uint64) (*Folder, error) {
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, err
	}
	taken := fmt.Errorf("%s is not empty: choose a new folder", path)
	if files, err := os.ReadDir(path); err != nil {
		return nil, err
	} else if slices.ContainsFunc(files, func(f fs.DirEntry) bool { return f.Name()[0] != '.' }) { // Finder and git leave hidden files
		return nil, taken
	}
	// Of two runs that found it empty, only one can create this.
	claim, err := os.OpenFile(filepath.Join(path, recordFile), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil, taken
	} else if err != nil {
		return nil, err
	}
	f := &Folder{Record{Format: 1, Seed: seed, Partial: true, Versions: []Entry{}}, path}
	return f, errors.Join(claim.Close(), f.save())
}

// Add records an entry, and writes its best.red, baseline.red and, if there is one, candidate.red.
func (f *Folder) Add(e Entry) error {
	if f.path == "" {
		return errNoFolder
	} else if e.Version != nil {
		if !filepath.IsLocal(e.Name) {
			return fmt.Errorf("%q cannot name a folder", e.Name)
		}
		folder := filepath.Join(f.path, e.Name)
		if err := os.Mkdir(folder, 0o777); err != nil {
			return err
		}
		files := map[string]string{"best.red": e.Best(), "baseline.red": e.Baseline}
		if e.Method != "" {
			files["candidate.red"] = e.Candidate
		}
		for name, source := range files {
			if err := safefile.Replace(filepath.Join(folder, name), []byte(source)); err != nil {
				return err
			}
		}
	}
	f.Record.Versions = append(f.Record.Versions, e)
	return f.save()
}

// Finish records that the run ended in full.
func (f *Folder) Finish() error {
	f.Record.Partial = false
	return f.save()
}

func (f *Folder) save() error {
	if f.path == "" {
		return errNoFolder
	}
	data, err := json.MarshalIndent(f.Record, "", "  ")
	if err != nil {
		return err
	}
	return safefile.Replace(filepath.Join(f.path, recordFile), append(data, '\n'))
}
