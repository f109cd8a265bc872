package source

import (
	"github.com/seogi/seogi/form"
)

// Rows hands out the records of a batch one at a time: the rows of a sheet, or
// the items of a JSON or YAML list. A damaged file is refused on opening, before a
// batch has written anything. It is not safe for concurrent use.
type Rows struct {
	file   string
	series series
	unread []string

	done   int
	line   int
	record form.Record
	rowErr error
}

// A series makes each of its records only when asked, since a record takes far
// more memory than the row that it comes from.
type series interface {
	len() int
	at(i int) (line int, record form.Record, err error)
}

// OpenRows opens the data file at path for a batch.
func OpenRows(path string) (*Rows, error) {
	data, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	return ParseRows(path, data)
}

// ParseRows is [OpenRows] for a file in memory.
func ParseRows(name string, data []byte) (*Rows, error) {
	content, err := load(name, data, forBatch)
	if err != nil {
		return nil, inFile(name, err)
	}
	series, unread, err := content.series()
	if err != nil {
		return nil, inFile(name, err)
	}
	return &Rows{file: name, series: series, unread: unread}, nil
}

// Len returns the number of rows, good and bad.
func (r *Rows) Len() int { return r.series.len() }

// Unread names the other sheets and tables of the file, which give no rows.
func (r *Rows) Unread() []string { return r.unread }

// Next moves to the next row, and reports whether there is one.
func (r *Rows) Next() bool {
	if r.done == r.Len() {
		return false
	}
	r.line, r.record, r.rowErr = r.series.at(r.done)
	r.rowErr = inFile(r.file, r.rowErr)
	r.done++
	return true
}

// Record returns the row's data, which the caller may keep. It is nil for a bad row.
func (r *Rows) Record() form.Record { return r.record }

// Line returns the row's number as a spreadsheet shows it, or the line on which
// an item of a list starts.
func (r *Rows) Line() int { return r.line }

// RowErr says why this row is bad. The rows after it can still be read.
func (r *Rows) RowErr() error { return r.rowErr }

// items are the records of a JSON or YAML list.
type items []*node

func (s items) len() int { return len(s) }

func (s items) at(i int) (int, form.Record, error) {
	if s[i].kind != group {
		return s[i].line, nil, &Error{Line: s[i].line, problem: noKeys}
	}
	record, err := flatten(s[i])
	return s[i].line, record, err
}
