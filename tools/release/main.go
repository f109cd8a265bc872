// Release builds seogi's static archives and their checksums. Run it at the
// root of a clone:
//
//	go run ./tools/release                  # every target, into dist
//	go run ./tools/release windows/amd64    # only those named
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/safefile"
)

var allTargets = []string{"windows/amd64", "windows/arm64", "darwin/amd64", "darwin/arm64", "linux/amd64", "linux/arm64"}

// A release is one run of the command.
type release struct {
	dir, version string
	parallel     int
}

func main() {
	log.SetFlags(0)
	var r release
	flag.StringVar(&r.dir, "o", "dist", "the `folder` for the archives")
	flag.StringVar(&r.version, "version", "", "the release's `name` (default from git describe)")
	flag.IntVar(&r.parallel, "p", runtime.NumCPU(), "the `number` of packages to compile at once")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = allTargets
	}
	if err := r.run(targets); err != nil {
		log.Fatal("release: ", err)
	}
}

func (r release) run(targets []string) (err error) {
	for _, target := range targets {
		if !slices.Contains(allTargets, target) {
			return fmt.Errorf("%s is not one of %s", target, strings.Join(allTargets, ", "))
		}
	}
	if _, err := os.Stat(mainPackage); err != nil {
		return fmt.Errorf("run this at the root of a clone: %w", err)
	}
	if r.version == "" {
		if r.version, err = output(nil, "git", "describe", "--tags", "--always", "--dirty"); err != nil {
			return fmt.Errorf("name the release with -version: %w", err)
		}
	}
	if strings.ContainsAny(r.version, `/\ "'`) {
		return fmt.Errorf("%q cannot be part of a file name; name the release with -version", r.version)
	}
	if err := os.MkdirAll(r.dir, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, target := range targets {
		name, archive, err := r.archive(target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		path := filepath.Join(r.dir, name)
		if err := safefile.Write(path, archive); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Printf("%s  %.1f MB\n", path, float64(len(archive))/(1<<20))
	}
	return safefile.Write(filepath.Join(r.dir, "SHA256SUMS"), sums.Bytes())
}

// archive builds one target, and packs it in the format that its system opens.
func (r release) archive(target string) (name string, archive []byte, err error) {
	system, processor, _ := strings.Cut(target, "/")
	files, err := r.contents(system, processor)
	if err != nil {
		return "", nil, err
	}
	folder := strings.Join([]string{"seogi", r.version, system, processor}, "-")
	pack, extension := packTarGz, ".tar.gz"
	if system == "windows" {
		pack, extension = packZip, ".zip"
	}
	archive, err = pack(folder, files)
	return folder + extension, archive, err
}
