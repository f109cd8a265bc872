// Package source reads the user's data files into a [form.Record].
//
// Values keep their spelling, so 06236 keeps its zero and 3.50 its last digit.
// Nested groups and lists become paths such as 경력[1].회사. A null or empty
// value gives no fact. Every failure is an [*Error].
//
// JSON, YAML and notes parse into a tree of nodes, and XLSX and CSV into sheets
// of text. What a tree means is decided once, in flatten, and what a sheet means
// once, in its blocks. docs/data.md has the rules as users meet them.
package source

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/seogi/seogi/form"
)

// Bounds far beyond the data of any form, against files made to exhaust memory.
// docs/data.md lists them.
const (
	maxBatchSize  = 256 << 20 // bytes of any file
	maxRecordSize = 32 << 20  // bytes of keys and values
	maxFacts      = 100_000   // in one record
	maxExpansion  = 8 << 20   // bytes that YAML aliases may add
	maxDepth      = 64
	maxRows       = 1 << 20 // of a sheet, as in Excel
	maxColumns    = 1 << 14 // likewise
	maxMerges     = 100_000 // of a sheet
	maxBlocks     = 1000    // tables and runs of pairs on a sheet
)

// A budget is the bytes that a file may hold: as text, and as a workbook, both
// in its inflated parts and in its cells.
type budget struct{ text, workbook int }

var (
	forOneForm = budget{text: 4 << 20, workbook: 32 << 20}
	forBatch   = budget{text: maxBatchSize, workbook: maxBatchSize}
)

// content is a parsed file, which can serve one form or a batch.
type content interface {
	record() (form.Record, error)
	series() (rows series, unread []string, err error)
}

// Read reads the data file at path.
func Read(path string) (form.Record, error) {
	data, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// ReadFile returns the bytes of a data file.
func ReadFile(path string) ([]byte, error) {
	data, err := readBounded(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, &Error{File: path, problem: notFound, cause: err}
	case errors.Is(err, errOversize):
		return nil, inFile(path, errTooLarge(maxBatchSize))
	case err != nil:
		return nil, &Error{File: path, problem: cannotRead, cause: err}
	}
	return data, nil
}

var errOversize = errors.New("the file is too large")

func readBounded(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxBatchSize {
		return nil, errOversize
	}
	data, err := io.ReadAll(io.LimitReader(file, maxBatchSize+1))
	if len(data) > maxBatchSize { // a pipe has no size
		return nil, errOversize
	}
	return data, err
}

// Parse reads data as one record. The name appears in errors, names a list that
// has no other name, and settles the format where the content leaves it open.
func Parse(name string, data []byte) (form.Record, error) {
	content, err := load(name, data, forOneForm)
	if err != nil {
		return nil, inFile(name, err)
	}
	record, err := content.record()
	return record, inFile(name, err)
}

// inFile completes an error with the name of its file.
func inFile(name string, err error) error {
	if failure, ok := errors.AsType[*Error](err); ok {
		failure.File = name
	}
	return err
}
