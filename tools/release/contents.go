package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	mainPackage     = "./cmd/seogi"
	versionVariable = "github.com/seogi/seogi/internal/envelope.release"
)

// shipped are the files of the clone that go beside the program.
var shipped = []string{
	"LICENSE", "NOTICE", "README*.md", "docs/*.md", "docs/images/*",
	"examples/*.hwpx", "examples/*.yaml", "examples/*.csv", "examples/activity/*",
}

// A file is an entry of an archive.
type file struct {
	name    string
	mode    fs.FileMode
	content []byte
}

func (r release) contents(system, processor string) ([]file, error) {
	env := []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + processor}
	program := file{name: "seogi", mode: 0o755}
	if system == "windows" {
		program.name += ".exe"
	}
	var err error
	if program.content, err = r.compile(env); err != nil {
		return nil, err
	}
	notices, err := licences(env)
	if err != nil {
		return nil, err
	}
	files := []file{program, {"THIRD-PARTY.txt", 0o644, notices}}
	for _, pattern := range shipped {
		paths, _ := filepath.Glob(pattern) // the patterns are well formed
		if len(paths) == 0 {
			return nil, fmt.Errorf("no file matches %s", pattern)
		}
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			files = append(files, file{filepath.ToSlash(path), 0o644, content})
		}
	}
	return files, nil
}

func (r release) compile(env []string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "seogi-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	program := filepath.Join(dir, "seogi")
	if _, err := output(env, "go", "build", "-p", strconv.Itoa(r.parallel), "-trimpath",
		"-ldflags", "-s -w -X "+versionVariable+"="+r.version, "-o", program, mainPackage); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)

// licences gathers the terms of Go and of every module in the program, which
// ask to be passed on with it.
func licences(env []string) ([]byte, error) {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}{{"\t"}}{{.Dir}}{{end}}{{end}}`
	listed, err := output(env, "go", "list", "-deps", "-f", format, mainPackage)
	if err != nil {
		return nil, err
	}
	modules := slices.Compact(slices.Sorted(strings.SplitSeq(listed, "\n")))
	var text bytes.Buffer
	for _, module := range modules {
		name, dir, _ := strings.Cut(module, "\t")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.IsDir() || !licenceName.MatchString(e.Name()) })
		if len(entries) == 0 {
			return nil, fmt.Errorf("%s has no licence file", name)
		}
		// Some systems' packages of Go move its own licence, but this module carries the same.
		if strings.HasPrefix(name, "golang.org/x/sys ") {
			name = "Go, and " + name
		}
		for _, entry := range entries {
			terms, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(&text, "==== %s: %s\n\n%s\n\n", name, entry.Name(), bytes.TrimSpace(terms))
		}
	}
	return text.Bytes(), nil
}

// output runs a command with more variables, and returns what it prints.
func output(env []string, name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	printed, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", name, args[0], err)
	}
	return strings.TrimSpace(string(printed)), nil
}
