package hwp

import (
	"strconv"

	"github.com/seogi/seogi/hwp/internal/model"
)

// Role says what a paragraph is part of.
type Role int

// The roles.
const (
	Body    = Role(model.Body)
	InCell  = Role(model.InCell)
	TextBox = Role(model.TextBox)
	Caption = Role(model.Caption)
	Header  = Role(model.Header)
	Footer  = Role(model.Footer)
	Note    = Role(model.Note)  // a footnote or endnote
	Other   = Role(model.Other) // a master page, memo or hidden comment
)

// A Paragraph is a paragraph anywhere in a document. Offsets into it count the
// bytes of [Paragraph.Text].
type Paragraph struct {
	doc   *Document
	model *model.Paragraph
	index int // among the paragraphs outside cells
}

// Address returns the paragraph's own address, or that of its cell.
func (p *Paragraph) Address() string {
	if cell := p.Cell(); cell != nil {
		return cell.Address()
	}
	return "p" + strconv.Itoa(p.index)
}

// Text returns the paragraph's text. A tab is "\t", a line break "\n" and any
// special space " ". A [CheckBox] is ☐ or ☑ and its caption. Tables, pictures
// and other controls leave no trace.
func (p *Paragraph) Text() string { return p.model.Text() }

// Paragraphs returns the paragraph itself, which makes it a [Place].
func (p *Paragraph) Paragraphs() []*Paragraph { return []*Paragraph{p} }

// Runs divides the text by character shape. An empty paragraph has no runs.
func (p *Paragraph) Runs() []Run {
	var runs []Run
	at := 0
	for i := range p.model.Items {
		item := &p.model.Items[i]
		end := at + len(item.Shown())
		if end == at {
			continue
		}
		if len(runs) == 0 || runs[len(runs)-1].Shape.id != item.Shape {
			runs = append(runs, Run{Start: at, Shape: p.doc.charShape(item.Shape)})
		}
		runs[len(runs)-1].End, at = end, end
	}
	return runs
}

// ShapeAt returns the shape of the character at an offset. At or past the end
// it is that of the last character, and in an empty paragraph the shape that
// typing would take.
func (p *Paragraph) ShapeAt(offset int) CharShape { return p.doc.charShape(p.model.ShapeAt(offset)) }

// Cell returns the cell that the paragraph is directly in, or nil.
func (p *Paragraph) Cell() *Cell { return cellOf(p.model.List.Cell) }

// Role returns what the paragraph is directly part of.
func (p *Paragraph) Role() Role { return Role(p.model.List.Role) }

// Host returns the paragraph that anchors this one's table, box, caption or
// note, or nil for a paragraph of the body.
func (p *Paragraph) Host() *Paragraph { return paragraphOf(p.model.List.Host) }

// Section returns the section that the paragraph is in.
func (p *Paragraph) Section() *Section { return p.model.List.Section.Face.(*Section) }

// Page estimates the page on which the paragraph starts, counted from 1.
func (p *Paragraph) Page() int { return p.doc.pages().Of(p.model) }

// PageBreak reports whether the paragraph is set to start a new page.
func (p *Paragraph) PageBreak() bool {
	return p.model.PageBreak || p.doc.model.Styles.Paras[p.model.Style].PageBreak
}

// Style returns the paragraph's layout.
func (p *Paragraph) Style() ParaStyle {
	s := p.doc.model.Styles.Paras[p.model.Style]
	style := ParaStyle{Align: Align(s.Align), Left: s.Left, Right: s.Right, Indent: s.Indent, LineSpacing: s.Spacing, Before: s.Before, After: s.After}
	if s.SpacingKind != model.Percent || s.Spacing <= 0 {
		size := max(p.ShapeAt(0).Size, 1)
		style.LineSpacing = s.Pitch(size) * 100 / size
	}
	return style
}

// Lines returns the number of line segments stored for the paragraph: its
// lines as last laid out. It is 0 if there are none, as after an edit.
func (p *Paragraph) Lines() int {
	if p.model.Stale {
		return 0
	}
	return len(p.model.Lines)
}

// Width returns the width available to the paragraph's text, inside its cell's
// padding and its own margins.
func (p *Paragraph) Width() int { return p.model.Width(&p.doc.model.Styles) }

// Tables returns the tables anchored in the paragraph.
func (p *Paragraph) Tables() []*Table {
	var tables []*Table
	for c := range p.model.Controls() {
		if c.Table != nil {
			tables = append(tables, tableOf(c.Table))
		}
	}
	return tables
}

// Boxes returns the check boxes and radio buttons in the paragraph.
func (p *Paragraph) Boxes() []*CheckBox {
	var boxes []*CheckBox
	for c := range p.model.Controls() {
		if c.Box != nil {
			boxes = append(boxes, c.Box.Face.(*CheckBox))
		}
	}
	return boxes
}

// HasPicture reports whether a picture is anchored in the paragraph.
func (p *Paragraph) HasPicture() bool {
	for c := range p.model.Controls() {
		if c.Picture {
			return true
		}
	}
	return false
}
