// Package relay carries out the calls of a script that runs as a process of its
// own, through the generated CPython module or C++ header. It is no sandbox.
//
// A call is a line on the script's standard output: a NUL, the script's line
// number, the member's name and the arguments, with spaces between them. The
// reply is a line on its standard input. A value is a letter for its kind, and
// its text in hexadecimal: s for a string, i and f for numbers, b for a boolean,
// n for nothing, o for another object, and e for an error.
package relay

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/big"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/redmars-go/redmars/internal/sandbox"
	"github.com/redmars-go/redmars/internal/subprocess"
)

// maxCall leaves room for a megabyte of arguments.
const maxCall = 2*sandbox.MaxOutput + 1024

var errGarbled = errors.New("the script printed a NUL byte, which is how it calls redmars")

// A Process is one run of a script.
type Process struct {
	Line           int    // of the latest call
	Refusal        error  // of the latest call, if it failed
	Stdout, Stderr Output // what the script printed

	members map[string]sandbox.Member
	replies io.Writer
	call    []byte // nil between calls
}

// An Output keeps what a process prints, and kills one that passes the limit.
type Output struct {
	Text []byte
	Err  error // why the process was killed
	cmd  *exec.Cmd
}

func (o *Output) Write(data []byte) (int, error) {
	if len(o.Text)+len(data) > sandbox.MaxOutput {
		return 0, o.stop(sandbox.ErrOutput)
	}
	o.Text = append(o.Text, data...)
	return len(data), nil
}

func (o *Output) stop(reason error) error {
	o.Err = reason
	o.cmd.Cancel() // it may have ended already
	return reason
}

// Run runs a command made by [exec.CommandContext], and answers its calls until it ends.
func (p *Process) Run(cmd *exec.Cmd, members []sandbox.Member) (err error) {
	p.members = maps.Collect(sandbox.Flatten(members))
	p.Stdout.cmd, p.Stderr.cmd = cmd, cmd
	cmd.Stdout, cmd.Stderr = (*calls)(p), &p.Stderr
	cmd.WaitDelay = time.Second // for a process that it started, which holds the pipes open
	subprocess.EndWhole(cmd)
	if p.replies, err = cmd.StdinPipe(); err != nil {
		return err
	}
	err = cmd.Run()
	if stopped := errors.Join(p.Stdout.Err, p.Stderr.Err); stopped != nil {
		return stopped
	} else if p.call != nil && err == nil {
		return errGarbled
	}
	return err
}

// calls is a process as the writer that picks the calls out of its standard output.
type calls Process

func (p *calls) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		var part []byte
		var found bool
		if p.call == nil {
			part, rest, found = bytes.Cut(rest, []byte{0})
			if _, err := p.Stdout.Write(part); err != nil {
				return 0, err
			} else if found {
				p.call = []byte{}
			}
			continue
		}
		part, rest, found = bytes.Cut(rest, []byte{'\n'})
		if p.call = append(p.call, part...); len(p.call) > maxCall {
			return 0, p.Stdout.stop(errors.New("the arguments of a call are larger than the limit of 1 MB"))
		} else if found {
			if err := p.answer(); err != nil {
				return 0, p.Stdout.stop(err)
			}
		}
	}
	return len(data), nil
}

func (p *calls) answer() error {
	line, name, args, err := parseCall(string(p.call))
	if err != nil {
		return err
	}
	p.Line, p.Refusal, p.call = line, nil, nil
	member, ok := p.members[name]
	result := member.Value
	if !ok {
		p.Refusal = fmt.Errorf("there is no function %.40q", name)
	} else if member.Call != nil {
		result, p.Refusal = member.Invoke(args)
	}
	if p.Refusal != nil {
		result = p.Refusal
	}
	io.WriteString(p.replies, encode(result)+"\n") // a script that has ended says why in its status
	return nil
}

func parseCall(call string) (line int, name string, args []any, err error) {
	fields := strings.Fields(call)
	if len(fields) < 2 {
		return 0, "", nil, errGarbled
	}
	line, err = strconv.Atoi(fields[0])
	if err != nil {
		return 0, "", nil, errGarbled
	}
	for _, field := range fields[2:] {
		arg := decode(field)
		if arg == nil {
			return 0, "", nil, errGarbled
		}
		args = append(args, arg)
	}
	return line, fields[1], args, nil
}

// decode returns nil for a field that is not a value.
func decode(field string) any {
	data, err := hex.DecodeString(field[1:])
	if err != nil {
		return nil
	}
	switch text := string(data); field[0] {
	case 's':
		return text
	case 'b':
		return strings.EqualFold(text, "true")
	case 'n':
		return sandbox.Foreign{What: "None", Nothing: true}
	case 'o':
		return sandbox.Foreign{What: fmt.Sprintf("%.40s", text), Text: func() string { return text }}
	case 'i':
		if n, ok := new(big.Int).SetString(text, 10); ok {
			return n
		}
	case 'f':
		if f, err := strconv.ParseFloat(text, 64); err == nil {
			return f
		}
	}
	return nil
}

func encode(value any) string {
	kind := "s"
	switch value.(type) {
	case nil:
		return "n"
	case error:
		kind = "e"
	case bool:
		kind = "b"
	case int:
		kind = "i"
	case float64:
		kind = "f"
	}
	return kind + hex.EncodeToString(fmt.Append(nil, value))
}
