// Package model is the document that both codecs read into and write from,
// together with the edits that can be made to it.
//
// A codec never changes the bytes it has read. Each part of the model keeps a
// Source, a number by which its codec finds those bytes again, and flags that
// say what was changed. Writing copies the source and splices the changes in,
// so whatever the model does not describe passes through. A copy of a part
// shares the Source of its original.
//
// Lengths are in HWPUNIT, 1/7200 inch.
package model

import "iter"

// NoSource is the Source of something that was not read from the file.
const NoSource = -1

// A Face is the value by which package hwp shows a part, so that the part is the
// same pointer however it is reached. A copy of a part starts without one.
type Face any

// A Codec writes the document that it has read back into its format.
type Codec interface {
	// Encode returns the file with the document's changes and the given
	// preview text.
	Encode(preview string) ([]byte, error)
	// Scrub returns the file as it was read, less what the scrubber hides.
	Scrub(s *Scrubber) ([]byte, error)
	// Drawing reads the look of an object that has a Source.
	Drawing(c *Control) Drawing
	// For returns the codec of a [Document.Clone] of its document.
	For(clone *Document) Codec
}

// A Document is the content of one file.
type Document struct {
	Sections []*Section
	Styles   Styles
	Lock     *Error // why the document must not be edited, if so
}

// A Section is a run of pages with one page setup.
type Section struct {
	Face    Face
	Page    Page
	Gutter  bool // a binding margin moves the text, perhaps only on every other page
	Body    *List
	Changed bool

	paragraphs Stock[Paragraph]
}

// Page is a page setup as printed.
type Page struct {
	Width, Height, Left, Right, Top, Bottom, Header, Footer int
}

// Role says what a list of paragraphs is for.
type Role int

// The roles.
const (
	Body Role = iota
	InCell
	TextBox
	Caption
	Header
	Footer
	Note
	Other
)

// A List is a sequence of paragraphs: a section's body, a cell, a caption.
type List struct {
	Role       Role
	Paragraphs []*Paragraph
	Section    *Section
	Host       *Paragraph // nil for a section's body
	Cell       *Cell      // set if Role is InCell
	Source     int
	Squeezed   bool // text is squeezed into one line instead of wrapping
	Resized    bool // paragraphs were added or removed
}

// A Paragraph is a sequence of items.
type Paragraph struct {
	Face      Face
	Items     []Item
	EndShape  int // character shape of the paragraph mark
	Style     int
	PageBreak bool
	Lines     []Line
	Extra     []*List // memos and master pages, which HWP 5 hangs on a section's last paragraph
	List      *List
	Source    int

	Edited  bool // Items must be written anew
	Stale   bool // Lines no longer hold and must not be written
	Added   bool // new: only its style comes from Source
	Removed bool
}

// A Line is a stored line segment: the layout at the time of saving.
type Line struct {
	Y, Height, Spacing, Width int
	Continues                 bool // a further piece of the line before it
}

// ItemKind tells the items of a paragraph apart.
type ItemKind uint8

// The kinds of item.
const (
	Text      ItemKind = iota // characters; tabs and line breaks too, if an edit wrote them
	Special                   // one character with a stored form of its own, such as a tab
	Mark                      // invisible and within the text, such as the start of a highlight
	RangeEdge                 // one end of an HWP 5 range tag; both ends share a Source
	Object                    // a control
)

// An Item is a piece of a paragraph in one character shape.
type Item struct {
	Kind    ItemKind
	Text    string // for Text and Special
	Shape   int
	Control *Control // for Object
	Source  int
}

// ControlKind tells apart the controls that edits must treat differently.
type ControlKind uint8

// The kinds of control.
const (
	Opaque ControlKind = iota
	Layout             // a section or column definition
	FieldBegin
	FieldEnd
)

// A Control is anything in a paragraph that is not text.
type Control struct {
	Kind    ControlKind
	Host    *Paragraph
	Lists   []*List // its captions, text boxes and the like, but not its cells
	Table   *Table
	Field   *Field
	Box     *CheckBox
	Frame   Frame    // of a table or drawing
	Added   *Picture // set for a picture that an edit made, which has no Source
	Columns int      // of a column definition
	Drawn   bool     // an object with a size and position
	Picture bool
	Unique  bool // may occur only once, so a copy of its paragraph leaves it out
	Copied  bool // needs ids of its own
	Source  int
}

// A Field is the text between two controls.
type Field struct {
	Face        Face
	Begin, End  *Control // End is nil if the file has none
	ClickHere   bool
	Name, Guide string
	Filled      bool
	Changed     bool
}

// A CheckBox is a check box or radio button object.
type CheckBox struct {
	Face                 Face
	Name, Caption, Group string
	Radio, Checked       bool
	Changed              bool
}

// Controls yields the paragraph's controls in order.
func (p *Paragraph) Controls() iter.Seq[*Control] {
	return func(yield func(*Control) bool) {
		for i := range p.Items {
			if c := p.Items[i].Control; c != nil && !yield(c) {
				return
			}
		}
	}
}

// NewParagraph appends an empty paragraph to the list.
func (l *List) NewParagraph(source int) *Paragraph {
	p := l.Section.paragraphs.New()
	p.List, p.Source = l, source
	l.Paragraphs = append(l.Paragraphs, p)
	return p
}

// NewList returns an empty list that is anchored in the paragraph.
func (p *Paragraph) NewList(role Role, source int) *List {
	return &List{Role: role, Section: p.List.Section, Host: p, Source: source}
}

// NewSection appends an empty section to the document. Its page is A4 until
// the codec finds the page setup.
func (d *Document) NewSection() *Section {
	s := &Section{Page: Page{
		Width: 59528, Height: 84188, Left: 8504, Right: 8504,
		Top: 5668, Bottom: 4252, Header: 4252, Footer: 4252,
	}}
	s.Body = &List{Section: s}
	d.Sections = append(d.Sections, s)
	return s
}
