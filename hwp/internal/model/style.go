package model

import (
	"maps"
	"math"
)

// Styles holds the document's shared tables, by the ids that the file uses.
// Copies of a document share the maps, so an edit must not write to them.
type Styles struct {
	Chars   map[int]CharShape
	Paras   map[int]ParaShape
	Fills   map[int]BorderFill
	Derived []Derived // the character shapes to add to the file, in order of id
}

// NewStyles returns empty tables.
func NewStyles() Styles {
	return Styles{Chars: map[int]CharShape{}, Paras: map[int]ParaShape{}, Fills: map[int]BorderFill{}}
}

// Color is a 24-bit colour.
type Color struct{ R, G, B uint8 }

// A CharShape is the look of a run of text.
type CharShape struct {
	Size                    int
	Color                   Color
	Bold, Italic, Underline bool
	Ratio, Spacing          int
	Font                    string
}

// Derived names a new character shape and the stored one it is a copy of.
type Derived struct{ ID, Base int }

// Char returns a character shape, or Hancom's default if there is no such id.
func (s *Styles) Char(id int) CharShape {
	if shape, ok := s.Chars[id]; ok {
		return shape
	}
	return CharShape{Size: 1000, Ratio: 100}
}

// Derive returns the id of a shape that is like shape base in everything that
// CharShape leaves out, and equals want in the rest. Stored shapes are shared
// by other text and are never altered.
func (s *Styles) Derive(base int, want CharShape) int {
	for _, d := range s.Derived {
		if d.ID == base {
			base = d.Base
		}
	}
	if s.Chars[base] == want {
		return base
	}
	for _, d := range s.Derived {
		if d.Base == base && s.Chars[d.ID] == want {
			return d.ID
		}
	}
	id := 0
	for used := range s.Chars {
		id = max(id, used+1)
	}
	if len(s.Derived) == 0 {
		s.Chars = maps.Clone(s.Chars)
	}
	s.Chars[id] = want
	s.Derived = append(s.Derived, Derived{ID: id, Base: base})
	return id
}

// Align is the horizontal alignment of a paragraph.
type Align int

// The alignments.
const (
	Justify Align = iota
	Left
	Right
	Center
	Spread
)

// SpacingKind says how a paragraph's line spacing is measured.
type SpacingKind int

// The kinds of line spacing, numbered as in HWP 5.
const (
	Percent SpacingKind = iota // of the font size
	Fixed                      // from line to line
	Gap                        // between lines
	AtLeast                    // from line to line, or the font size if larger
)

// A ParaShape is the layout of a paragraph.
type ParaShape struct {
	Align               Align
	Left, Right, Indent int
	Before, After       int
	SpacingKind         SpacingKind
	Spacing             int
	PageBreak           bool
}

// Pitch returns the distance from line to line for text of the given size.
func (s ParaShape) Pitch(size int) int {
	switch {
	case s.SpacingKind == Gap:
		return size + s.Spacing
	case s.SpacingKind == AtLeast:
		return max(size, s.Spacing)
	case s.Spacing <= 0:
		return size
	case s.SpacingKind == Fixed:
		return s.Spacing
	}
	return size * s.Spacing / 100
}

// BorderStyle is the family of a border's line.
type BorderStyle int

// The border styles.
const (
	NoBorder BorderStyle = iota
	Solid
	Dashed
	Dotted
	Double
)

// A Border is one edge of a cell.
type Border struct {
	Style BorderStyle
	Width int
	Color Color
}

// Edges holds a value for each side of a rectangle.
type Edges[T any] struct{ Left, Right, Top, Bottom T }

// A BorderFill is the borders and background of a cell or zone.
type BorderFill struct {
	Borders  Edges[Border]
	Diagonal bool
	Filled   bool
	Fill     Color
}

// Millimetres converts a length to HWPUNIT.
func Millimetres(mm float64) int { return int(math.Round(mm * 7200 / 25.4)) }
