package evolve

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/redmars-go/redmars/internal/safefile"
	"github.com/redmars-go/redmars/species"
)

// A Folder keeps one run's checkpoint and results. While it is open, no other process can open it.
type Folder struct {
	path   string
	unlock func() error
	// Saved is the run in the folder's checkpoint, or nil if it has none.
	Saved *Run
}

const (
	checkpointName = "checkpoint.json"
	lockName       = "checkpoint.lock"
)

// OpenFolder opens a folder that is new, empty or holds a checkpoint, so that nobody's files are overwritten.
func OpenFolder(path string) (*Folder, error) {
	entries, err := os.ReadDir(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	isHarmless := func(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), "checkpoint.") || e.Name()[0] == '.' }
	isCheckpoint := func(e fs.DirEntry) bool { return e.Name() == checkpointName }
	if !slices.ContainsFunc(entries, isCheckpoint) && len(slices.DeleteFunc(entries, isHarmless)) > 0 {
		return nil, fmt.Errorf("%s holds other files: choose a new folder", path)
	}
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, err
	}
	unlock, ok, err := safefile.TryLock(filepath.Join(path, lockName))
	if err != nil || !ok {
		return nil, cmp.Or(err, fmt.Errorf("another run is using %s", path))
	}
	f := &Folder{path: path, unlock: unlock}
	file, err := os.Open(filepath.Join(path, checkpointName))
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil
	} else if err == nil {
		defer file.Close()
		f.Saved, err = Decode(file)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", filepath.Join(path, checkpointName), err), unlock())
	}
	return f, nil
}

// Close lets other processes open the folder.
func (f *Folder) Close() error {
	if f.unlock == nil {
		return errNotOpen
	}
	return f.unlock()
}

var errNotOpen = errors.New("the folder is not open, or the run is nil: use OpenFolder and New")

// SameStart reports whether two runs have the same settings, origin and field.
func SameStart(a, b *Run) bool {
	return a != nil && b != nil && a.settings == b.settings && a.Origin == b.Origin && slices.EqualFunc(a.field, b.field, sameCode)
}

// Checkpoint saves the run. Whatever happens, the folder keeps this checkpoint or the last.
func (f *Folder) Checkpoint(r *Run) error {
	if f.unlock == nil || r == nil {
		return errNotOpen
	} else if f.Saved != nil && f.Saved != r {
		return fmt.Errorf("%s belongs to another run", f.path)
	}
	data, err := r.Encode()
	if err != nil {
		return err
	}
	f.Saved = r
	return safefile.Replace(filepath.Join(f.path, checkpointName), data)
}

// A Record sums up a run. It is the content of evolve.json.
type Record struct {
	Settings    Settings `json:"settings"`
	Seed        uint64   `json:"seed"`
	Opponents   []string `json:"opponents"`
	Evaluations int64    `json:"evaluations"`
	Rounds      int64    `json:"rounds"`
	// Finalists is best first; the first is best.red.
	Finalists []Result    `json:"finalists"`
	Members   []Result    `json:"members"`
	History   []Milestone `json:"history"`
}

// A Result is one warrior in a [Record].
type Result struct {
	// Score is in points per 100 rounds against the field: a finalist's at new placements, a member's at those that it was bred on.
	Score   float64         `json:"score"`
	Born    int64           `json:"born"`
	Profile species.Profile `json:"profile"`
	Redcode string          `json:"redcode"`
}

// Finish saves the run, chooses its best warrior, and writes best.red, the
// other finalists, evolve.json, progress.svg and archive.svg.
func (f *Folder) Finish(ctx context.Context, r *Run) (*Record, error) {
	if err := f.Checkpoint(r); err != nil {
		return nil, err
	}
	finalists, err := r.Finalists(ctx, 8)
	if err != nil {
		return nil, err
	}
	record := &Record{Settings: r.settings, Seed: r.settings.Seed, Evaluations: r.evaluations, Rounds: r.rounds, History: r.history}
	for _, w := range r.field {
		record.Opponents = append(record.Opponents, w.Name)
	}
	var profiles []species.Profile
	for _, m := range r.members {
		profile, err := species.Measure(ctx, m.Warrior, r.settings.Rules)
		if err != nil {
			return nil, err
		}
		result := Result{mean(m.Scores[:len(r.field)]), m.Born, profile, m.Redcode}
		profile.Name = fmt.Sprintf("%.0f", result.Score)
		record.Members, profiles = append(record.Members, result), append(profiles, profile)
	}
	var errs []error
	save := func(name string, write func(io.Writer) error) {
		var content bytes.Buffer
		errs = append(errs, write(&content), safefile.Replace(filepath.Join(f.path, name), content.Bytes()))
	}
	for i, finalist := range finalists {
		record.Finalists = append(record.Finalists, Result{finalist.Score, finalist.Born, finalist.Profile, finalist.Redcode})
		name := fmt.Sprintf("finalist-%d.red", i+1)
		if i == 0 {
			name = "best.red"
		}
		save(name, func(w io.Writer) error { _, err := io.WriteString(w, finalist.Redcode); return err })
	}
	save("evolve.json", func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(record)
	})
	save("progress.svg", r.writeProgress)
	save("archive.svg", func(w io.Writer) error { return species.WriteSVG(w, profiles, r.settings.Rules) })
	return record, errors.Join(errs...)
}
