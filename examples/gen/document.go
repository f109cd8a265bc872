package main

import (
	"fmt"
	"unicode/utf16"
)

// A document is what the templates in parts/ are filled from. Its lengths are
// in HWPUNIT, 7200 to the inch.
type document struct {
	Title      string
	Paragraphs []paragraph
	CharShapes []charShape
	ParaShapes []paraShape
	Fills      map[fillID]fill
}

// A paragraph holds one of a text, a table and a field, or nothing.
type paragraph struct {
	Para  paraID
	Char  charID
	Text  string
	Table *table
	Field *field
}

// A field is an unfilled click-here field (누름틀).
type field struct {
	Name, Guide string
}

// newDocument gives each table the id, unique in the file, that the format asks for.
func newDocument(name string, paragraphs ...paragraph) document {
	for i, p := range paragraphs {
		if p.Table != nil {
			p.Table.ID = 1000 + i
		}
	}
	return document{name, paragraphs, charShapes, paraShapes, fills}
}

// GuideChar returns the shape of the guide text.
func (field) GuideChar() charID { return guide }

// Command returns the field's settings, whose lengths count UTF-16 units.
func (f field) Command() string {
	units := func(text string) int { return len(utf16.Encode([]rune(text))) }
	settings := fmt.Sprintf("Direction:wstring:%d:%s HelpState:wstring:0: ", units(f.Guide), f.Guide)
	return fmt.Sprintf("Clickhere:set:%d:%s ", units(settings), settings)
}
