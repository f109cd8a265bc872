// Package source reads the user's data files into a [form.Record].
//
// Values keep their spelling, so 06236 keeps its zero and 3.50 its last digit.
// Nested groups and lists become paths such as 경력[1].회사. A null or empty
// value gives no fact. Every failure is an [*Error].
//
// Each format only parses its bytes into a tree of nodes. What a tree means as
// a record is decided once, in flatten.
package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
)

// Bounds far beyond the data of any form, against files made to exhaust memory.
const (
	maxFileSize   = 4 << 20   // of a text file for one form
	maxBatchSize  = 256 << 20 // of any file, and of a workbook's cells
	maxRecordSize = 32 << 20  // bytes of keys and values
	maxExpansion  = 8 << 20   // bytes that YAML aliases may add
	maxDepth      = 64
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
	case err != nil:
		return nil, &Error{File: path, problem: cannotRead, cause: err}
	case len(data) > maxBatchSize:
		return nil, &Error{File: path, problem: tooLarge}
	}
	return data, nil
}

func readBounded(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxBatchSize+1))
}

// Parse reads data as one record. The name appears in errors, names a list that
// has no other name, and settles the format where the content leaves it open.
func Parse(name string, data []byte) (form.Record, error) {
	content, err := load(name, data, maxFileSize)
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

func load(name string, data []byte, maxText int) (content, error) {
	extension := strings.ToLower(filepath.Ext(name))
	switch {
	case slices.Contains([]string{".csv", ".tsv", ".xls", ".xlsx"}, extension):
		return nil, &Error{problem: sheet}
	case isDocument(data):
		return nil, &Error{problem: document}
	case len(data) > maxText:
		return nil, &Error{problem: tooLarge}
	}
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	text = unfence(text)
	if strings.TrimSpace(text) == "" {
		return nil, &Error{problem: empty}
	}
	// YAML parsers reject some valid JSON, such as an emoji written as two escapes.
	parseTree := parseYAML
	if extension == ".json" || json.Valid([]byte(text)) {
		parseTree = parseJSON
	}
	return parseTree(text)
}

// isDocument recognises HWPX, HWP and PDF, which arrive here when the form and
// the data change places on the command line.
func isDocument(data []byte) bool {
	return slices.ContainsFunc([]string{"PK\x03\x04", "\xd0\xcf\x11\xe0", "%PDF-"}, func(magic string) bool {
		return bytes.HasPrefix(data, []byte(magic))
	})
}
