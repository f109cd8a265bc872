package hwp

import (
	"slices"
	"sync"

	"github.com/seogi/seogi/hwp/internal/model"
)

// A Document is an HWP or HWPX file in memory.
//
// Any number of goroutines may read a Document at once. An edit must not run
// at the same time as any other call.
type Document struct {
	format   Format
	original []byte
	model    *model.Document
	codec    model.Codec

	sections   []*Section
	tables     []*Table
	paragraphs []*Paragraph
	places     []Place
	fields     []*Field
	boxes      []*CheckBox
	pages      func() *model.Pages

	paragraphStock model.Stock[Paragraph]
	cellStock      model.Stock[Cell]
}

// Format returns the format that the document was read in and is saved in.
func (d *Document) Format() Format { return d.format }

// Editable returns nil, or a [*FileError] that says why every edit is refused:
// the document is for distribution only, has tracked changes or is signed.
func (d *Document) Editable() error {
	if d.model.Lock != nil {
		return fileError(d.model.Lock)
	}
	return nil
}

// Sections returns the sections in order.
func (d *Document) Sections() []*Section { return slices.Clone(d.sections) }

// Tables returns every table in reading order, a nested table after the one
// that holds it. Table n has the addresses "tn:...".
func (d *Document) Tables() []*Table { return slices.Clone(d.tables) }

// Paragraphs returns the paragraphs that are not directly in a cell, in reading
// order, with those of text boxes, captions, headers, footers and notes.
// Paragraph n has the address "pn".
func (d *Document) Paragraphs() []*Paragraph { return slices.Clone(d.paragraphs) }

// Places returns every cell and every paragraph outside cells in reading order.
// What a place anchors follows it.
func (d *Document) Places() []Place { return slices.Clone(d.places) }

// Fields returns the click-here fields (누름틀) in reading order.
func (d *Document) Fields() []*Field { return slices.Clone(d.fields) }

// Pages estimates the number of pages from the stored lines, the page breaks
// and the heights of tables. Only a layout engine could tell for certain.
func (d *Document) Pages() int { return d.pages().Count }

// forgetPages has the pages estimated again when they are next asked for.
func (d *Document) forgetPages() { d.pages = sync.OnceValue(d.model.Paginate) }

// A Section is a run of pages with one page setup.
type Section struct {
	doc   *Document
	model *model.Section
}

// Page is a page setup as printed: a landscape page is wider than it is high.
// The body starts Top+Header below the upper edge.
type Page struct {
	Width, Height, Left, Right, Top, Bottom, Header, Footer int
}

// Page returns the section's page setup.
func (s *Section) Page() Page { return Page(s.model.Page) }

// Paragraphs returns the paragraphs of the section's body, without those that
// are inside anything else.
func (s *Section) Paragraphs() []*Paragraph { return paragraphsOf(s.model.Body) }
