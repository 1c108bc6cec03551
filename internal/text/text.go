// Package text reads users' files and shows their contents safely.
package text

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSource is the size in bytes of the largest source file. Real warriors stay under 50 kB.
const MaxSource = 1 << 20

// ErrTooLarge refuses a source of more than [MaxSource] bytes.
var ErrTooLarge = fmt.Errorf("the file is larger than the limit of %d bytes", MaxSource)

// Read returns all of r, unless that is more than [MaxSource] bytes.
func Read(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSource+1))
	if len(data) > MaxSource {
		return nil, ErrTooLarge
	}
	return data, err
}

// Spelling returns a path as fsys spells it, so that letter case matters no more on Linux
// than on Windows. It changes a name only if that is missing, and just one differs from it in case.
func Spelling(fsys fs.FS, name string) string {
	if !fs.ValidPath(name) {
		return name
	}
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		if _, err := fs.Lstat(fsys, path.Join(found, part)); err != nil {
			if info, err := fs.Stat(fsys, found); err != nil || !info.IsDir() {
				return name // a pipe would never open
			}
			entries, _ := fs.ReadDir(fsys, found)
			entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !strings.EqualFold(e.Name(), part) })
			if len(entries) != 1 {
				return name // opening it will report the failure
			}
			part = entries[0].Name()
		}
		found = path.Join(found, part)
	}
	return found
}

// Decode returns the text of a file: UTF-8 if a byte-order mark names an
// encoding, else its bytes as they are, less the Ctrl-Z that DOS ends files with.
func Decode(data []byte) (string, error) {
	if len(data) > MaxSource {
		return "", ErrTooLarge
	}
	decoded, _, err := transform.Bytes(xunicode.BOMOverride(transform.Nop), data)
	return string(TrimCtrlZ(decoded)), err
}

// TrimCtrlZ removes a final Ctrl-Z, with the line end that an editor may have added after it.
func TrimCtrlZ(data []byte) []byte {
	end := len(bytes.TrimRight(data, "\x1a\r\n"))
	if i := bytes.IndexByte(data[end:], '\x1a'); i >= 0 {
		return data[:end+i]
	}
	return data
}

// LookAlike names the first character of s, and says what to type, if it is one that arrives
// when text is pasted from a web page or word processor. Otherwise it returns "".
func LookAlike(s string) string {
	r, size := utf8.DecodeRuneInString(s)
	switch c := s[:size]; { // the lone bytes are those of Windows-1252
	case r == '\u00a0' || r == '\u202f' || c == "\xa0":
		return "non-breaking space (type an ordinary space)"
	case r == '\u2212' || r >= '\u2010' && r <= '\u2015' || c == "\x96" || c == "\x97":
		return "typographic dash (type an ordinary -)"
	case r >= '\u2018' && r <= '\u201f' || c >= "\x91" && c <= "\x94":
		return "typographic quote (type an ordinary one)"
	}
	return ""
}

// JSONFault words a syntax error in JSON. Package json shows only the first byte of a character.
func JSONFault(source string, offset int64, message string) string {
	if offset < 1 || offset > int64(len(source)) || !strings.HasPrefix(message, "invalid character") {
		return message
	} else if rest := source[offset-1:]; rest[0] == 0 {
		return "this is binary data, or UTF-16 without a byte-order mark"
	} else if name := LookAlike(rest); name != "" {
		return "unexpected " + name
	}
	return message
}

// Printable returns s as one line that cannot drive a terminal: control
// characters other than tabs, and bytes that are not UTF-8, become U+FFFD.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return utf8.RuneError
		}
		return r
	}, s)
}

// PrintableLines is [Printable] for text that may have several lines.
func PrintableLines(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return strings.Join(lines, "\n")
}
