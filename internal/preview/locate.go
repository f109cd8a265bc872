package preview

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
)

// A mark is a stretch of a shown paragraph that belongs to a spot.
type mark struct {
	start, end int
	spot       *Spot
	// idle is set for a gap that its spot's value leaves as it was, such as an
	// option that was not ticked.
	idle bool
}

// marks says where the spots are in the shown document.
type marks struct {
	cells map[*hwp.Cell]mark
	lines map[*hwp.Paragraph][]mark
}

// locate carries the claims, which are offsets into the blank form, over to the
// shown document, where rows may have been added and text has moved.
func locate(blank, shown *hwp.Document, claims map[location][]claim) marks {
	m := &matcher{
		marks:  marks{map[*hwp.Cell]mark{}, map[*hwp.Paragraph][]mark{}},
		claims: claims, copies: map[string]int{}, hosted: map[hwp.Place][]*hwp.Paragraph{},
	}
	for at := range claims {
		m.copies[rowOf(at.at)] = max(m.copies[rowOf(at.at)], at.addedRow)
	}
	bodies := make(map[*hwp.Document][]*hwp.Paragraph)
	for _, doc := range slices.Compact([]*hwp.Document{blank, shown}) {
		for _, p := range doc.Paragraphs() {
			if host := p.Host(); host == nil {
				bodies[doc] = append(bodies[doc], p)
			} else {
				m.hosted[placeOf(host)] = append(m.hosted[placeOf(host)], p)
			}
		}
	}
	m.paragraphs(bodies[blank], bodies[shown])
	return m.marks
}

func placeOf(p *hwp.Paragraph) hwp.Place {
	if cell := p.Cell(); cell != nil {
		return cell
	}
	return p
}

// A matcher walks the blank form and the shown document side by side. Their
// addresses will not do, since an added row or a photo renumbers what follows.
type matcher struct {
	marks
	claims map[location][]claim
	copies map[string]int
	// hosted are the paragraphs of the text boxes, captions and notes of a place.
	hosted map[hwp.Place][]*hwp.Paragraph
}

func (m *matcher) paragraphs(before, after []*hwp.Paragraph) {
	if len(before) != len(after) {
		return
	}
	for i := range before {
		m.place(before[i], after[i], 0)
	}
}

func (m *matcher) place(before, after hwp.Place, addedRow int) {
	m.text(before, after, m.claims[location{before.Address(), addedRow}])
	if addedRow > 0 {
		return
	}
	m.paragraphs(m.hosted[before], m.hosted[after])
	tables := tablesIn(after)
	for i, table := range tablesIn(before) {
		if i < len(tables) {
			m.table(table, tables[i])
		}
	}
}

func tablesIn(place hwp.Place) (tables []*hwp.Table) {
	for _, p := range place.Paragraphs() {
		tables = append(tables, p.Tables()...)
	}
	return tables
}

func (m *matcher) table(before, after *hwp.Table) {
	row, shift, copies := -1, 0, 0
	for _, cell := range before.Cells() {
		if cell.Row() != row {
			row, shift, copies = cell.Row(), shift+copies, m.copies[rowOf(cell.Address())]
		}
		for n := range copies + 1 {
			if moved := after.At(row+shift+n, cell.Col()); moved != nil && moved.Row() == row+shift+n {
				m.place(cell, moved, n)
			}
		}
	}
}

// text follows the form's own words and the written values through a place.
func (m *matcher) text(before, after hwp.Place, claims []claim) {
	if len(claims) == 0 {
		return
	}
	if cell, ok := after.(*hwp.Cell); ok && claims[0].Mode == form.ModeCell {
		m.cells[cell] = claims[0].mark(0, 0)
		return
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Start, b.Start)) })
	original, starts := before.Text(), lineStarts(before)
	f, done := follower{text: after.Text()}, 0
	for _, c := range claims {
		if c.Line >= len(starts) || starts[c.Line]+c.Start < done || starts[c.Line]+c.End > len(original) {
			continue
		}
		start, end := starts[c.Line]+c.Start, starts[c.Line]+c.End
		f.pass(original[done:start])
		text := original[start:end]
		switch {
		case c.written && c.Mode == form.ModeCheckBox:
			text = strings.Replace(text, "☐", "☑", 1)
		case c.written:
			text = strings.TrimSpace(c.text)
		}
		from := f.pass(text)
		m.add(after, c.mark(from, f.at))
		done = end
	}
}

func (c claim) mark(start, end int) mark {
	return mark{start, end, c.spot, c.spot.State.Written() && !c.written}
}

func lineStarts(place hwp.Place) (starts []int) {
	at := 0
	for _, p := range place.Paragraphs() {
		starts, at = append(starts, at), at+len(p.Text())+1
	}
	return starts
}

// add cuts a mark, whose offsets are into the place's text, by paragraph.
func (m *matcher) add(place hwp.Place, whole mark) {
	at := 0
	for _, p := range place.Paragraphs() {
		part, length := whole, len(p.Text())
		part.start, part.end = max(whole.start-at, 0), min(whole.end-at, length)
		if part.start < part.end || part.start == part.end && whole.start == whole.end {
			m.lines[p] = append(m.lines[p], part)
		}
		at += length + 1
	}
}

// A follower reads along a written text. The writer adds and takes spaces and
// ruling around a value, so those may differ from what is expected.
type follower struct {
	text string
	at   int
}

func isPadding(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("_＿─━", r) }

// pass moves past the expected text, and returns where it began.
func (f *follower) pass(expected string) (start int) {
	start = -1
	for _, want := range expected {
		for at := f.at; at < len(f.text); {
			r, size := utf8.DecodeRuneInString(f.text[at:])
			if r == want {
				if f.at = at + size; start < 0 {
					start = at
				}
			}
			if r == want || !isPadding(r) || isPadding(want) && want != '\n' {
				break
			}
			at += size
		}
	}
	if start < 0 {
		return f.at
	}
	return start
}
