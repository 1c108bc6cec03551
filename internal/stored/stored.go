// Package stored reads and writes the versioned JSON files that users keep.
package stored

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/redmars-go/redmars/internal/text"
)

// A Header starts every stored file. Embed it in the file's struct.
type Header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// A Format is one kind of file.
type Format struct {
	Noun     string // such as "ladder"
	Version  int
	MaxBytes int64
}

// Header returns the header of a file written today.
func (f Format) Header() Header { return Header{"redmars " + f.Noun, f.Version} }

func (f Format) tooLarge() error {
	return fmt.Errorf("the %s is larger than the limit of %d bytes", f.Noun, f.MaxBytes)
}

// Encode returns a file's struct as JSON, unless Decode would refuse its size.
func (f Format) Encode(file any) ([]byte, error) {
	data, err := json.MarshalIndent(file, "", "  ")
	if int64(len(data)) >= f.MaxBytes {
		return nil, f.tooLarge()
	}
	return append(data, '\n'), err
}

// Decode checks a file's header, and reads it into a struct that must have a place for all of it.
func (f Format) Decode(r io.Reader, file any) error {
	data, err := f.read(r)
	if err != nil {
		return err
	}
	var header Header
	err = json.Unmarshal(data, &header)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: this is not a whole %s: %s", lineAt(data, syntax.Offset), f.Noun, text.JSONFault(string(data), syntax.Offset, err.Error()))
	} else if header.Format != f.Header().Format {
		return fmt.Errorf("this is not a %s", f.Noun)
	} else if err != nil {
		return explain(err, data)
	} else if header.Version != f.Version {
		return fmt.Errorf("the %s has format version %d, and this redmars reads version %d", f.Noun, header.Version, f.Version)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields() // they would be lost at the next save
	return explain(decoder.Decode(file), data)
}

// read returns a file's text. It reads little of one that it can tell is too large, or is no text.
func (f Format) read(r io.Reader) ([]byte, error) {
	if r == nil {
		return nil, errors.New("the reader is nil")
	} else if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > f.MaxBytes {
			return nil, f.tooLarge()
		}
	}
	decoded := bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	if head, _ := decoded.Peek(decoded.Size()); bytes.IndexByte(head, 0) >= 0 {
		return head, nil // which has the fault that parsing will report
	}
	data, err := io.ReadAll(io.LimitReader(decoded, f.MaxBytes+1))
	if int64(len(data)) > f.MaxBytes {
		return nil, f.tooLarge()
	}
	return text.TrimCtrlZ(data), err
}

// explain puts a wrong value in the file's terms, not in Go's.
func explain(err error, data []byte) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		key := wrong.Field[strings.LastIndex(wrong.Field, ".")+1:]
		return fmt.Errorf("line %d: %q cannot be a %s", lineAt(data, wrong.Offset), key, wrong.Value)
	}
	return err
}

func lineAt(data []byte, offset int64) int {
	return 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n"))
}
