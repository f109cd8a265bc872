package tools

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/seogi/seogi/internal/safefile"
)

const (
	journalVersion = 1
	// journalLife is how long a call can be undone. It outlasts any wait for approval.
	journalLife = 90 * 24 * time.Hour
	noteSuffix  = ".call.json"
)

// A journal is a folder with a note for each call that wrote. The empty one keeps nothing.
type journal string

// A note is what one call did to the workspace.
type note struct {
	Version int    `json:"version"`
	Target  string `json:"target"`
	// Written has the digests of what each try of the call meant to write, by path.
	Written map[string][]string `json:"written,omitempty"`
	// Folders are those that the call made, the deepest first.
	Folders []string `json:"folders,omitempty"`
	// Replaced is the content that the target had, if Replaces is set.
	Replaces bool   `json:"replaces,omitempty"`
	Replaced []byte `json:"replaced,omitempty"`
	Done     bool   `json:"done,omitempty"`
	Undone   bool   `json:"undone,omitempty"`
}

func (j journal) path(key string) string {
	return filepath.Join(string(j), digest([]byte(key))+noteSuffix)
}

// load returns nil if the call has no note.
func (j journal) load(key string) (*note, error) {
	if j == "" || key == "" {
		return nil, nil
	}
	text, err := os.ReadFile(j.path(key))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	n := &note{Written: map[string][]string{}}
	if json.Unmarshal(text, n) != nil || n.Version != journalVersion {
		return nil, fmt.Errorf("%s is damaged, or of a later release", j.path(key))
	}
	return n, nil
}

func (j journal) store(key string, n *note) error {
	if j == "" || key == "" {
		return nil
	}
	text, err := json.Marshal(n)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(string(j), 0o700); err != nil {
		return err
	}
	return safefile.Write(j.path(key), text)
}

func (j journal) forget(key string) error {
	if j == "" {
		return nil
	}
	if err := os.Remove(j.path(key)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// prune removes old notes, looking at most once a day. Whatever it cannot
// remove, it will meet again.
func (j journal) prune() {
	mark := filepath.Join(string(j), "pruned")
	if info, err := os.Stat(mark); j == "" || err == nil && time.Since(info.ModTime()) < 24*time.Hour {
		return
	}
	_ = os.WriteFile(mark, nil, 0o600)
	notes, _ := fs.Glob(os.DirFS(string(j)), "*"+noteSuffix)
	for _, name := range notes {
		name = filepath.Join(string(j), name)
		if info, err := os.Stat(name); err == nil && time.Since(info.ModTime()) > journalLife {
			_ = os.Remove(name)
		}
	}
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}
