package native

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/redmars-go/redmars/gen/internal/host"
	"github.com/redmars-go/redmars/internal/sandbox"
	"github.com/redmars-go/redmars/internal/sandbox/relay"
)

func (r *run) cpp(ctx context.Context, source string) error {
	source, err := r.setConstants(source)
	if err != nil {
		return err
	}
	program := filepath.Join(r.scratch, "warrior.exe")
	if err := r.compile(ctx, source, program); err != nil {
		return err
	}
	err = r.execute(ctx, nil, nil, program)
	if _, failed := errors.AsType[*exec.ExitError](err); !failed {
		return err
	} else if r.process.Refusal != nil {
		return &sandbox.Fault{Position: r.at(r.process.Line), Err: r.process.Refusal}
	}
	// The C library's assert names its line.
	if faults := r.faults(`:(\d+):() .*?(Assertion .*)`, r.process.Stderr.Text); faults != nil {
		return faults
	}
	return err
}

func (r *run) compile(ctx context.Context, source, program string) error {
	compiler, err := find("g++", "clang++")
	if err != nil {
		return err
	}
	var text strings.Builder
	fmt.Fprintf(&text, "#define REDMARS_SCRIPT %s\n", literal(r.Filename))
	for _, member := range host.Members(r.Builder) {
		if member.Call == nil {
			fmt.Fprintf(&text, "#define REDMARS_%s %s\n", member.Name, literal(member.Value))
		}
	}
	fmt.Fprintf(&text, "#line 1 %s\n%s\n", literal(r.Filename), source)
	// Beside the copy, our headers come before any of the same name in the script's folder.
	file := filepath.Join(r.scratch, "warrior.cpp")
	if err := os.WriteFile(file, []byte(text.String()), 0o600); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, compileTime, fmt.Errorf("the compiler ran longer than the limit of %v", compileTime))
	defer cancel()
	cmd := exec.CommandContext(ctx, compiler, "-std=c++17", "-w", "-I", r.scratch, "-iquote", r.folder, "-o", program, file)
	cmd.Env = append(os.Environ(), "LC_ALL=C")
	var process relay.Process
	if err = process.Run(cmd, nil); err == nil {
		return nil
	} else if faults := r.faults(`:(\d+):(\d+): (?:fatal )?error: (.*)`, process.Stderr.Text); faults != nil {
		return faults
	}
	return cmp.Or(context.Cause(ctx), fmt.Errorf("%s failed (%w): %.2000s", filepath.Base(compiler), err, process.Stderr.Text))
}

// faults returns the first messages that name the script. The pattern, which
// follows that name, captures a line, a column and the message.
func (r *run) faults(pattern string, messages []byte) (faults host.Faults) {
	const most = 10
	name := regexp.QuoteMeta(strings.ToValidUTF8(r.Filename, "\ufffd"))
	for _, match := range regexp.MustCompile(name+pattern).FindAllStringSubmatch(string(messages), most) {
		line, _ := strconv.Atoi(match[1])
		fault := &sandbox.Fault{Position: r.at(line), Err: fmt.Errorf("%.500s", strings.TrimSpace(match[3]))}
		fault.Column, _ = strconv.Atoi(match[2])
		faults = append(faults, fault)
	}
	return faults
}

// literal returns a string, a number or a boolean as C++ spells it.
func literal(value any) string {
	switch value := value.(type) {
	case float64:
		return strconv.FormatFloat(value, 'e', -1, 64)
	case string:
		var out strings.Builder
		for _, c := range []byte(value) {
			fmt.Fprintf(&out, `\%03o`, c)
		}
		return `"` + out.String() + `"`
	}
	return fmt.Sprint(value)
}
