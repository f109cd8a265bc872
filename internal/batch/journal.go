package batch

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/safefile"
)

// The journal is what a batch resumes from: a header and then a note for each
// file, as lines of JSON. The ledger cannot serve, since people edit it.
const (
	journalName    = ".seogi-batch.jsonl"
	journalVersion = 1
)

// Inputs are the digests of all that decides what a batch writes.
type Inputs struct {
	Form     string `json:"form"`
	Sheet    string `json:"sheet"`
	Plan     string `json:"plan"`
	Settings string `json:"settings"`
}

type header struct {
	Version int        `json:"version"`
	Inputs  Inputs     `json:"inputs"`
	Plan    *form.Plan `json:"plan"`
}

// A note is written before its file is, so no file of a batch is ever unknown
// to it. Whether the file is there says whether the row is done.
type note struct {
	// Slot is the record's index, or ledgerSlot or mergedSlot.
	Slot     int           `json:"slot"`
	File     string        `json:"file"`
	Digest   string        `json:"digest"`
	Warnings []form.Notice `json:"warnings,omitempty"`
}

const (
	ledgerSlot = -1
	mergedSlot = -2
)

var errJournal = errors.New("the journal is damaged, or of a later release")

// readJournal returns a nil header if the folder has no journal. It skips a
// line that a crash has cut short.
func readJournal(dir string) (*header, map[int]note, error) {
	notes := make(map[int]note)
	file, err := os.Open(filepath.Join(dir, journalName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, notes, nil
	} else if err != nil {
		return nil, nil, err
	}
	defer file.Close()

	lines := bufio.NewReader(file)
	var h header
	if line, _ := lines.ReadBytes('\n'); json.Unmarshal(line, &h) != nil || h.Version != journalVersion || h.Plan == nil {
		return nil, notes, errJournal
	}
	for {
		line, err := lines.ReadBytes('\n')
		var n note
		if json.Unmarshal(line, &n) == nil && filepath.IsLocal(n.File) && n.File == filepath.Base(n.File) {
			notes[n.Slot] = n
		}
		if err == io.EOF {
			return &h, notes, nil
		} else if err != nil {
			return nil, nil, err
		}
	}
}

func startJournal(dir string, h *header) error {
	line, err := json.Marshal(h)
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(dir, journalName), line)
}

// A journal takes notes from several goroutines.
type journal struct {
	mu   sync.Mutex
	file *os.File
}

func openJournal(dir string) (*journal, error) {
	file, err := os.OpenFile(filepath.Join(dir, journalName), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, err
	}
	return &journal{file: file}, nil
}

// add starts a new line first, which also ends one that was cut short.
func (j *journal) add(n note) error {
	line, err := json.Marshal(n)
	if err != nil {
		return err
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	_, err = j.file.Write(append([]byte{'\n'}, line...))
	return err
}
