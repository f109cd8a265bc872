package hwp5

import "github.com/seogi/seogi/hwp/internal/model"

func (w *writer) section(body *model.List) {
	rest := body.Paragraphs
	for i := 0; i < len(w.records); i = w.after(i) {
		switch {
		case len(rest) > 0 && rest[0].Source == i:
			w.paragraph(rest[0])
			rest = rest[1:]
		case w.tag(i) != tagParaHeader: // or it is a removed paragraph
			w.copy(i, w.after(i))
		}
	}
}

// span writes the records from..to, among which are the given lists.
func (w *writer) span(from, to int, lists []*model.List) {
	for _, l := range lists {
		w.copy(from, l.Source)
		w.list(l, w.patch(l.Source))
		from = w.listEnd(l.Source)
	}
	w.copy(from, to)
}

// list writes what follows a LIST_HEADER, which it may still change.
func (w *writer) list(l *model.List, header payload) {
	if l.Resized {
		header.put16(listCount, len(l.Paragraphs))
	}
	if !l.Squeezed && squeezes(header) {
		header.putFlag(listAttributes, listSqueeze, false)
	}
	w.copy(l.Source+1, w.after(l.Source))
	for _, p := range l.Paragraphs {
		w.paragraph(p)
	}
}

func (w *writer) paragraph(p *model.Paragraph) {
	header := w.patch(p.Source)
	if l := p.List; l.Resized {
		// A missing bit makes Hancom refuse the file; an early one hides the rest.
		header.putFlag(paraChars, lastInList, p == l.Paragraphs[len(l.Paragraphs)-1])
	}
	if p.Added {
		header.put8(paraBreaks, 0)
	}
	if p.Stale {
		header.put16(paraLineCount, 0)
	}
	if p.Edited {
		w.text(p, header)
	}
	if p.Added {
		w.controls(p)
		return
	}
	// The controls are written at the first stored one. If there is none, they
	// come after the records that describe the text.
	extra, controlsWritten := p.Extra, false
	writeControls := func() {
		if !controlsWritten {
			w.controls(p)
		}
		controlsWritten = true
	}
	for i := p.Source + 1; i < w.after(p.Source); {
		next := w.after(i)
		switch tag := w.tag(i); {
		case tag == tagParaLineSeg && p.Stale:
		case (tag == tagParaText || tag == tagParaCharShape || tag == tagParaRangeTag) && p.Edited:
		case tag == tagCtrlHeader:
			writeControls()
		case tag == tagListHeader && len(extra) > 0:
			writeControls()
			next = w.listEnd(i)
			w.span(i, next, extra[:1])
			extra = extra[1:]
		case tag == tagMemoList:
			writeControls()
			w.copy(i, next)
		default:
			w.copy(i, next)
		}
		i = next
	}
	writeControls()
}

func (w *writer) controls(p *model.Paragraph) {
	for c := range p.Controls() {
		switch {
		case c.Added != nil:
			w.picture(c.Added, w.records[p.Source].level+1)
		case c.Source != model.NoSource: // a field's end has no header
			w.control(c)
		}
	}
}

func (w *writer) control(c *model.Control) {
	header := w.patch(c.Source)
	if at, ok := idOffset(header); ok && c.Copied {
		header.put32(at, int(w.ids.Next()))
	}
	from := c.Source + 1
	switch {
	case c.Table != nil:
		w.table(c.Table, header)
		return
	case c.Kind == model.FieldBegin && c.Field.Changed:
		header.putFlag(fieldAttributes, fieldFilled, c.Field.Filled)
	case c.Box != nil && c.Box.Changed:
		object := w.child(c.Source, tagFormObject)
		w.copy(from, object)
		tick(w.patch(object), c.Box.Checked)
		from = object + 1
	}
	w.span(from, w.after(c.Source), c.Lists)
}

// tick swaps the digit of a FORM_OBJECT's value, so that no length changes.
func tick(object payload, checked bool) {
	digit := '0'
	if checked {
		digit = '1'
	}
	for p := range model.Properties(object.units(formProperties)) {
		if p.Key == "Value" {
			object.put16(formProperties+2+2*p.Offset, int(digit))
		}
	}
}
