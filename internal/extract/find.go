package extract

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
)

// A find is a stretch of a document that the filler seems to have written.
type find struct {
	place hwp.Place
	// line counts the place's paragraphs, and start and end are bytes of that one.
	line, start, end int
	// whole is set where the find is all the text of a cell.
	whole bool
	text  string
	// blank is what stood there before.
	blank string
	// label is the nearest wording, for want of a better one from the analyzer.
	label string
	// echo is set where the find only spells out another.
	echo  bool
	tick  bool
	field *hwp.Field
	box   *hwp.CheckBox
}

// findValues lists the finds of a document in reading order.
func findValues(doc *hwp.Document, lex lexicon) []*find {
	fields := map[*hwp.Paragraph][]*hwp.Field{}
	for _, field := range doc.Fields() {
		fields[field.Paragraph()] = append(fields[field.Paragraph()], field)
	}
	cells := map[*hwp.Cell]*cell{}
	for _, table := range doc.Tables() {
		judgeTable(table, lex, fields, cells)
	}

	var finds []*find
	places := doc.Places()
	for i, place := range places {
		s := scan{lexicon: lex, place: place, fields: fields}
		switch place := place.(type) {
		case *hwp.Cell:
			c := cells[place]
			if c.role == roleValue {
				finds = append(finds, &find{place: place, whole: true, text: tidyValue(place.Text()), label: c.label})
				continue
			}
			if s.label, s.labelInside = c.label, c.role == roleLabelAndValue; s.labelInside {
				s.label, s.labelEnd = tidyLabel(place.Text()[:c.labelEnd]), c.labelEnd
			}
		case *hwp.Paragraph:
			if !slices.Contains([]hwp.Role{hwp.Body, hwp.TextBox}, place.Role()) {
				continue
			}
		}
		for _, near := range places[max(i-1, 0):min(i+2, len(places))] {
			s.nearBoxes = s.nearBoxes || strings.ContainsAny(near.Text(), emptyBoxes)
		}
		finds = append(finds, s.run()...)
	}
	return finds
}

// erase puts the form back as it was before the finds were written, and moves
// their offsets along.
func erase(finds []*find) error {
	shift := 0
	for i, f := range finds {
		if i == 0 || finds[i-1].place != f.place || finds[i-1].line != f.line {
			shift = 0
		}
		paragraph := f.place.Paragraphs()[f.line]
		before := len(paragraph.Text())
		f.start, f.end = f.start+shift, f.end+shift
		var err error
		switch {
		case f.whole:
			err = paragraph.Cell().SetText("")
		case f.field != nil:
			err = f.field.Fill("")
		case f.box != nil:
			err = f.box.Set(false)
		default:
			err = paragraph.Replace(f.start, f.end, f.blank)
		}
		if err != nil {
			return err
		}
		growth := len(paragraph.Text()) - before
		f.end, shift = f.end+growth, shift+growth
	}
	return nil
}

// fills reports whether an erased find has left the blank behind.
func (f *find) fills(blank *form.Blank) bool {
	return f.whole || f.tick == (blank.Kind == form.KindCheck) && slices.ContainsFunc(blank.Gaps, func(gap form.Gap) bool {
		return gap.Mode == form.ModeCell || gap.Line == f.line && gap.Start <= f.end &&
			f.start <= gap.End && (!f.tick || gap.Start < f.end && f.start < gap.End)
	})
}
