// Command release writes the archives of a release, from the commit that is checked out:
// the commands for each platform, the source, and their checksums.
//
//	go run ./internal/release [-only linux/amd64] FOLDER
package main

import (
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

var isLicence = regexp.MustCompile(`(?i)^(licen[cs]e|notice|copying)`)

func main() {
	log.SetFlags(0)
	only := flag.String("only", "", "build for this one `platform`, such as linux/amd64")
	flag.Parse()
	platforms := []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}
	if *only != "" {
		platforms = []string{*only}
	}
	if flag.NArg() != 1 {
		log.Fatal("name the folder to write, such as dist")
	} else if err := release(flag.Arg(0), platforms); err != nil {
		log.Fatal(err)
	}
}

func release(folder string, platforms []string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var version string
	var archives []string
	for _, platform := range platforms {
		archive, built, err := packCommands(folder, platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		version, archives = built, append(archives, archive)
	}
	source := "redmars_" + version + "_source"
	if _, err := run(nil, "git", "archive", "--prefix", source+"/", "--output", filepath.Join(folder, source+".tar.gz"), "HEAD"); err != nil {
		return err
	}
	var sums []byte
	for _, archive := range append(archives, source+".tar.gz") {
		data, err := os.ReadFile(filepath.Join(folder, archive))
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), archive)
	}
	fmt.Printf("%s", sums)
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums, 0o666)
}

// packCommands writes one platform's archive, and returns its name and the version that Go gave the commands.
func packCommands(folder, platform string) (archive, version string, err error) {
	stage, err := os.MkdirTemp("", "redmars-release")
	if err != nil {
		return "", "", err
	}
	defer os.RemoveAll(stage)
	system, processor, _ := strings.Cut(platform, "/")
	target := []string{"GOOS=" + system, "GOARCH=" + processor, "CGO_ENABLED=0"}
	content := filepath.Join(stage, "content")
	if _, err := run(target, "go", "build", "-buildvcs=auto", "-trimpath", "-ldflags=-s -w", "-o", content+"/", "./cmd/..."); err != nil {
		return "", "", err
	}
	commands, _ := filepath.Glob(filepath.Join(content, "redmars*")) // the pattern is valid
	info, err := buildinfo.ReadFile(commands[0])
	if err != nil {
		return "", "", err
	}
	if err := addPapers(content, target); err != nil {
		return "", "", err
	}
	version = strings.Trim(info.Main.Version, "v()") // "(devel)" outside a clone
	name := fmt.Sprintf("redmars_%s_%s_%s", version, strings.Replace(system, "darwin", "macos", 1), processor)
	if err := os.Rename(content, filepath.Join(stage, name)); err != nil {
		return "", "", err
	}
	pack, archive := writeTarball, name+".tar.gz"
	if system == "windows" {
		pack, archive = writeZip, name+".zip"
	}
	file, err := os.Create(filepath.Join(folder, archive))
	if err != nil {
		return "", "", err
	}
	return archive, version, errors.Join(pack(file, os.DirFS(stage)), file.Close())
}

// addPapers adds the manual, our licence, and those of all that the commands hold.
func addPapers(folder string, target []string) error {
	listing, err := run(target, "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", "./cmd/...")
	if err != nil {
		return err
	}
	root, err := run(nil, "go", "env", "GOROOT")
	if err != nil {
		return err
	}
	copies := map[string]string{"README.md": "README.md", "LICENSE": "LICENSE", "licences/arena.txt": "internal/web/dist/licences.txt"}
	for line := range strings.Lines(listing + "\ngo " + root) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries, _ := os.ReadDir(dir) // a line of the standard library is empty
		for _, entry := range entries {
			if isLicence.MatchString(entry.Name()) && !entry.IsDir() {
				copies["licences/"+module+"/"+entry.Name()] = filepath.Join(dir, entry.Name())
			}
		}
	}
	for to, from := range copies {
		data, err := os.ReadFile(from)
		if to = filepath.Join(folder, to); err == nil {
			err = errors.Join(os.MkdirAll(filepath.Dir(to), 0o777), os.WriteFile(to, data, 0o666))
		}
		if err != nil {
			return err
		}
	}
	return os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs"))
}

func run(environment []string, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), environment...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
