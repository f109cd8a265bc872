package memory

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	formatVersion = 1
	maxLessonSize = 1 << 20
)

// A Store is a folder of lessons, which need not exist. Other files in it are
// left alone.
type Store struct{ Dir string }

// A file is named FORM-BUCKET-ID.json, so that a run opens only the lessons
// about its form or its labels.
type file struct{ name, form, bucket, id string }

var fileName = lazyRegexp(`^([0-9a-f]+)-([0-9a-f]{3})-([a-z2-7]{8})\.json$`)

// bucket sorts labels into so few groups that it gives none of them away.
func bucket(label string) string {
	sum := sha256.Sum256([]byte(label))
	return hex.EncodeToString(sum[:2])[:3]
}

func (s Store) files() ([]file, error) {
	entries, err := os.ReadDir(s.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var files []file
	for _, entry := range entries {
		if match := fileName().FindStringSubmatch(entry.Name()); match != nil && entry.Type().IsRegular() {
			files = append(files, file{match[0], match[1], match[2], match[3]})
		}
	}
	return files, err
}

// List returns the lessons, newest first, and the ids of those that are damaged
// or of a later version.
func (s Store) List() (lessons []Lesson, unreadable []string, err error) {
	return s.load(func(file) bool { return true })
}

func (s Store) load(wanted func(file) bool) (lessons []Lesson, unreadable []string, err error) {
	files, err := s.files()
	for _, f := range files {
		if !wanted(f) {
			continue
		}
		// A file that has gone was forgotten by another process just now.
		if lesson, err := s.read(f); err == nil {
			lessons = append(lessons, lesson)
		} else if !errors.Is(err, fs.ErrNotExist) {
			unreadable = append(unreadable, f.id)
		}
	}
	slices.SortFunc(lessons, func(a, b Lesson) int { return cmp.Or(b.Learned.Compare(a.Learned), cmp.Compare(a.ID, b.ID)) })
	return lessons, unreadable, err
}

func (s Store) read(f file) (Lesson, error) {
	content, err := os.Open(filepath.Join(s.Dir, f.name))
	if err != nil {
		return Lesson{}, err
	}
	defer content.Close()
	var l Lesson
	if err := json.NewDecoder(io.LimitReader(content, maxLessonSize)).Decode(&l); err != nil {
		return Lesson{}, err
	}
	if l.Version != formatVersion || l.ID != f.id || l.Form != f.form || !slices.Contains([]Action{Use, Clear, Skip, Type}, l.Action) {
		return Lesson{}, errors.New("not a lesson of this version")
	}
	return l, nil
}

// add stores a lesson about a label, for its owner's eyes only. The file
// appears whole or not at all.
func (s Store) add(l Lesson, label string) error {
	l.Version, l.ID, l.Learned = formatVersion, strings.ToLower(rand.Text()[:8]), time.Now().UTC()
	name := l.Form + "-" + bucket(label) + "-" + l.ID + ".json"
	if !fileName().MatchString(name) {
		return errors.New("the analysis has no valid fingerprint")
	}
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return err
	}
	temp, err := os.CreateTemp(s.Dir, ".*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if err := errors.Join(json.NewEncoder(temp).Encode(l), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), filepath.Join(s.Dir, name))
}

// Forget removes the lessons, readable or not, that picks chooses by their id
// and their form's fingerprint. It returns how many it removed.
func (s Store) Forget(picks func(id, form string) bool) (int, error) {
	files, err := s.files()
	removed := 0
	for _, f := range files {
		if !picks(f.id, f.form) {
			continue
		}
		if err := os.Remove(filepath.Join(s.Dir, f.name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return removed, err
		}
		removed++
	}
	return removed, err
}
