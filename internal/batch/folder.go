package batch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/safefile"
)

// ErrChanged says that a folder holds a batch which cannot be resumed.
var ErrChanged = errors.New("the folder holds a batch that was made from something else")

// A Folder is where a batch writes, with what an earlier run left there.
type Folder struct {
	dir    string
	inputs Inputs
	// plan is the earlier run's, if this one resumes it.
	plan  *form.Plan
	notes map[int]note

	taken   names
	journal *journal
}

// Open looks at a folder, which need not exist, and changes nothing. If it holds
// a batch of other inputs, the error is [ErrChanged] unless that is to be replaced.
func Open(dir string, inputs Inputs, replace bool) (*Folder, error) {
	earlier, notes, err := readJournal(dir)
	f := &Folder{dir: dir, inputs: inputs, notes: notes, taken: names{}}
	switch {
	case err != nil && !errors.Is(err, errJournal):
		return nil, err
	case replace || err == nil && earlier == nil:
	case err != nil:
		return nil, &changedError{}
	case earlier.Inputs != inputs:
		return nil, &changedError{earlier.Inputs, inputs}
	default:
		f.plan = earlier.Plan
	}
	return f, nil
}

// Plan returns the plan of the batch that is resumed, or nil for a new batch.
func (f *Folder) Plan() *form.Plan { return f.plan }

// halfWritten matches the temporary files of package safefile.
var halfWritten = lazy.Regexp(`^\.[A-Z2-7]{26}\.tmp$`)

// begin readies the folder for writing.
func (f *Folder) begin(plan *form.Plan) (err error) {
	if err := os.MkdirAll(f.dir, 0o777); err != nil {
		return err
	}
	interrupted := len(f.notes) > 0
	if f.plan == nil {
		if err := f.discard(); err != nil {
			return err
		}
		if err := startJournal(f.dir, &header{journalVersion, f.inputs, plan}); err != nil {
			return err
		}
	}
	entries, err := os.ReadDir(f.dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if interrupted && halfWritten().MatchString(entry.Name()) {
			_ = os.Remove(f.path(entry.Name())) // one that stays does no harm
		}
		f.taken.take(entry.Name())
	}
	for _, n := range f.notes {
		f.taken.take(n.File)
	}
	f.journal, err = openJournal(f.dir)
	return err
}

// discard removes the files of the earlier batch, except those edited since.
func (f *Folder) discard() error {
	for _, n := range f.notes {
		if f.isUnedited(n) {
			if err := os.Remove(f.path(n.File)); err != nil {
				return err
			}
		}
	}
	clear(f.notes)
	return nil
}

func (f *Folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *Folder) has(name string) bool {
	_, err := os.Lstat(f.path(name))
	return err == nil
}

func (f *Folder) isUnedited(n note) bool {
	content, err := os.ReadFile(f.path(n.File))
	return err == nil && Digest(content) == n.Digest
}

// announce notes a file that is about to be written, and must not be there yet.
func (f *Folder) announce(n note, content []byte) error {
	if f.has(n.File) {
		return &fs.PathError{Op: "write", Path: f.path(n.File), Err: fs.ErrExist}
	}
	n.Digest = Digest(content)
	return f.journal.add(n)
}

// renew writes the ledger or the merged document, and returns its path. An
// earlier one gives way unless it was edited, or is held open in Excel.
func (f *Folder) renew(slot int, stem, extension string, content []byte) (string, error) {
	earlier, known := f.notes[slot]
	name := earlier.File
	if !known || f.has(name) && (!f.isUnedited(earlier) || os.Remove(f.path(name)) != nil) {
		name = f.taken.claim(stem, extension)
	}
	if err := f.announce(note{Slot: slot, File: name}, content); err != nil {
		return "", err
	}
	// This also makes the names of the rows' files last.
	if err := safefile.Write(f.path(name), content); err != nil {
		return "", err
	}
	return f.path(name), nil
}

// A changedError names the inputs that differ, or none if the journal is unreadable.
type changedError struct{ was, is Inputs }

func (e *changedError) Error() string { return e.Message(locale.English) }
func (e *changedError) Unwrap() error { return ErrChanged }

// Message says what has changed.
func (e *changedError) Message(lang locale.Language) string {
	var changed []string
	if e.was.Form != e.is.Form {
		changed = append(changed, lang.Text("the form", "양식"))
	}
	if e.was.Sheet != e.is.Sheet {
		changed = append(changed, lang.Text("the sheet", "명단"))
	}
	if e.was.Settings != e.is.Settings {
		changed = append(changed, lang.Text("the common data or the options", "공통 데이터나 옵션"))
	}
	switch {
	case e.was == e.is:
		return lang.Text("the folder holds an earlier batch whose journal is damaged, or of a later release",
			"폴더에 이전 작업이 있지만, 그 기록이 손상되었거나 더 새로운 버전의 것입니다")
	case len(changed) == 0:
		changed = append(changed, lang.Text("the plan", "계획"))
	}
	return lang.Format("the folder holds an earlier batch, and since then this has changed: %s",
		"폴더에 이전 작업이 있고, 그 뒤로 바뀐 것이 있습니다: %s", strings.Join(changed, ", "))
}
