package writer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
)

// The marks that stand for a check-box object in a paragraph's text.
const (
	unchecked = "☐"
	checked   = "☑"
)

// A draft is a paragraph as it is going to read. All its gaps are worked out
// against the unedited text and measured together, before any is written.
type draft struct {
	paragraph *hwp.Paragraph
	original  string
	runs      []hwp.Run
	width     int
	// pieces cover the original from start to end.
	pieces []piece
}

// A piece is a stretch of the original and the text that it becomes.
type piece struct {
	splice
	look hwp.CharShape
	// fill is nil for the form's own text.
	fill *fill
}

// newDraft returns a paragraph as it stands.
func newDraft(p *hwp.Paragraph) *draft {
	d := &draft{paragraph: p, original: p.Text(), runs: p.Runs(), width: usableWidth(p)}
	d.keep(0, len(d.original))
	return d
}

// with returns a new draft of the paragraph, with fills that do not overlap. Below
// says whether a value may start a new line under its label.
func (d *draft) with(fills []fill, how method, below bool) *draft {
	d = new(*d)
	d.pieces = make([]piece, 0, len(d.pieces)+2*len(fills))
	fills = slices.Clone(fills)
	slices.SortStableFunc(fills, func(a, b fill) int {
		return cmp.Or(cmp.Compare(a.Gap.Start, b.Gap.Start), cmp.Compare(a.Gap.End, b.Gap.End))
	})
	done := 0
	for _, f := range fills {
		value := d.place(f, how, below)
		d.keep(done, value.start)
		d.pieces, done = append(d.pieces, value), value.end
	}
	d.keep(done, len(d.original))
	return d
}

func (d *draft) place(f fill, how method, below bool) piece {
	value := piece{splice: splice{f.Gap.Start, f.Gap.End, f.Text}, fill: &f}
	ruled := false
	switch mode := f.Gap.Mode; {
	case mode == form.ModeCheckBox:
		value.text = strings.Replace(d.original[value.start:value.end], unchecked, checked, 1)
	case mode == form.ModeCell:
		value.start, value.end = 0, len(d.original)
	case mode == form.ModeBelow && below:
		value.text = "\n" + f.Text
	case mode == form.ModeBelow:
		value.text = "  " + f.Text
	case mode == form.ModeSpace && how < bare && f.Text != "":
		var start, end int
		start, end, ruled = ruledPart(d.paragraph, value.start, value.end)
		value.splice = spread(d.original, start, end, f, ruled)
	}
	value.look = d.paragraph.ShapeAt(value.start)
	if how <= inked {
		value.look = plainInk(value.look, f, d.paragraph.Cell())
		value.look.Underline = value.look.Underline || ruled
	}
	return value
}

// keep adds the form's own text, with each run of spaces as a piece of its own.
func (d *draft) keep(start, end int) {
	if start >= end {
		return
	}
	for _, run := range d.runs {
		for from, to := max(run.Start, start), min(run.End, end); from < to; {
			rest := d.original[from:to]
			length := len(rest) - len(strings.TrimLeft(rest, " "))
			if length == 0 {
				if length = strings.Index(rest, "  "); length < 0 {
					length = len(rest)
				}
			}
			d.pieces = append(d.pieces, piece{splice: splice{from, from + length, rest[:length]}, look: run.Shape})
			from += length
		}
	}
}

func (d *draft) text() string {
	var text strings.Builder
	for _, p := range d.pieces {
		text.WriteString(p.text)
	}
	return text.String()
}

func (d *draft) measure() extent {
	m, size := newRuler(d.paragraph, d.width), 0
	for _, p := range d.pieces {
		m.add(p.text, p.look)
		size = max(size, p.look.Size)
	}
	return extentOf(d.paragraph, m.lines, cmp.Or(size, d.paragraph.ShapeAt(0).Size))
}

// borrow takes spaces from the longest runs until the draft has no more than
// the given lines. If that cannot be done, it takes none.
func (d *draft) borrow(lines int) {
	before := slices.Clone(d.pieces)
	for d.measure().lines > lines {
		if !d.shortenLongestRun() {
			d.pieces = before
			return
		}
	}
}

// shortenLongestRun takes one space from a run that has more than one.
func (d *draft) shortenLongestRun() bool {
	var longest *piece
	for i, p := range d.pieces {
		isRun := p.fill == nil && len(p.text) > 1 && strings.Trim(p.text, " ") == ""
		// Spaces at the very end hang over the margin, and cost nothing.
		if isRun && i < len(d.pieces)-1 && (longest == nil || len(p.text) > len(longest.text)) {
			longest = &d.pieces[i]
		}
	}
	if longest != nil {
		longest.text = longest.text[1:]
	}
	return longest != nil
}

// squeeze makes the values smaller. Marks keep their size.
func (d *draft) squeeze(s squeeze) {
	for i, p := range d.pieces {
		if p.fill != nil && p.fill.Gap.Piece != form.PieceTick && p.fill.Gap.Piece != form.PieceParticle {
			d.pieces[i].look = s.apply(p.look)
		}
	}
}
