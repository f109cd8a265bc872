// Package workable refuses documents that can be read, but would take minutes to
// analyze, fill or mask. Those steps weigh the blanks of a line, of a row or of
// a form against each other, and a few kilobytes can hold thousands.
package workable

import (
	"fmt"
	"unicode/utf8"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
)

const (
	maxColumns   = 500
	maxParagraph = 20_000  // characters
	maxCell      = 100_000 // characters and line ends
	maxText      = 4 << 20 // bytes
	maxBlanks    = 20_000
)

// Document returns a [*hwp.FileError] for a document beyond the limits.
func Document(doc *hwp.Document) error {
	for i, table := range doc.Tables() {
		if table.Cols() > maxColumns {
			return tooLarge("table %d has more than %d columns", i+1, maxColumns)
		}
	}
	size := 0
	for _, place := range doc.Places() {
		inPlace := 0
		for _, p := range place.Paragraphs() {
			text := p.Text()
			length := utf8.RuneCountInString(text)
			if length > maxParagraph {
				return tooLarge("a paragraph at %s has more than %d characters", place.Address(), maxParagraph)
			}
			size, inPlace = size+len(text), inPlace+length+1
		}
		if inPlace > maxCell {
			return tooLarge("cell %s has more than %d characters", place.Address(), maxCell)
		}
	}
	if size > maxText {
		return tooLarge("its text exceeds %d MiB", maxText>>20)
	}
	return nil
}

// Analysis returns a [*hwp.FileError] for a document with too many blanks to fill.
func Analysis(a *form.Analysis) error {
	if len(a.Blanks) > maxBlanks {
		return tooLarge("it has more than %d blanks", maxBlanks)
	}
	return nil
}

func tooLarge(format string, args ...any) error {
	return &hwp.FileError{Kind: hwp.TooLarge, Detail: fmt.Sprintf(format, args...)}
}
