package writer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
)

// A squeeze makes a value take less room: size is in percent, and spacing is
// the letter spacing that it has at most.
type squeeze struct{ size, spacing int }

// squeezes go from none to the most that still looks like the rest of the form.
var squeezes = []squeeze{{100, 50}, {100, -5}, {90, -5}, {80, -5}, {80, -8}}

// mildSqueezes of them are worth it only to keep a value on one line.
const mildSqueezes = 3

func (s squeeze) apply(look hwp.CharShape) hwp.CharShape {
	if s.size < 100 {
		const halfPoint = 50
		look.Size = max(look.Size*s.size/100/halfPoint*halfPoint, min(look.Size, smallestSize))
	}
	look.Spacing = min(look.Spacing, s.spacing)
	return look
}

// A layout is one way to write a place: a draft for each of its paragraphs.
type layout []*draft

// A fitter looks for the layout of a place that disturbs the page least.
type fitter struct {
	*target
	how method
	// before is the place as it stands, with the extent of each
	// paragraph, and was is the extent of them all.
	before  layout
	extents []extent
	was     extent
	// room is the height that the text can take before its row grows.
	room int
}

func (p *pass) newFitter(t *target) *fitter {
	f := &fitter{target: t}
	for _, fill := range t.fills {
		f.how = max(f.how, fill.task.method)
	}
	for _, paragraph := range t.place.Paragraphs() {
		d := newDraft(paragraph)
		was := d.measure()
		was = was.withLines(cmp.Or(paragraph.Lines(), was.lines))
		f.before, f.extents, f.was = append(f.before, d), append(f.extents, was), f.was.then(was)
	}
	f.room = f.was.needs()
	if cell, ok := t.place.(*hwp.Cell); ok {
		table := cell.Table()
		if p.heights[table] == nil {
			p.heights[table] = measureRows(table)
		}
		height := max(cell.Height(), p.heights[table].span(cell.Row(), cell.RowSpan()))
		f.room = max(f.room, height-cell.Padding().Top-cell.Padding().Bottom)
	}
	return f
}

func (f *fitter) has(mode form.Mode) bool {
	return slices.ContainsFunc(f.fills, func(fill fill) bool { return fill.Gap.Mode == mode })
}

func (f *fitter) isProse() bool {
	return slices.ContainsFunc(f.fills, func(fill fill) bool { return fill.Blank.Kind == form.KindProse })
}

// lay drafts the place with its values squeezed by s.
func (f *fitter) lay(s squeeze, below bool) layout {
	if f.has(form.ModeCell) {
		d := f.before[0].with(f.fills, f.how, below)
		d.squeeze(s)
		return layout{d}
	}
	l := slices.Clone(f.before)
	for line := range l {
		var fills []fill
		for _, fill := range f.fills {
			if fill.Gap.Line == line {
				fills = append(fills, fill)
			}
		}
		if len(fills) == 0 {
			continue
		}
		l[line] = l[line].with(fills, f.how, below)
		l[line].squeeze(s)
		if f.how == fitted {
			l[line].borrow(f.extents[line].lines)
		}
	}
	return l
}

// measure is the layout's extent. The lines of a paragraph that stays as it is
// are known, and need no estimate.
func (f *fitter) measure(l layout) (total extent) {
	for line, d := range l {
		e := f.extents[line]
		if d != f.before[line] {
			if e = d.measure(); d.text() == d.original {
				e = e.withLines(f.extents[line].lines)
			}
		}
		total = total.then(e)
	}
	return total
}

// slack is growth, in HWPUNIT, that is within the error of the estimate.
const slack = 100

func (f *fitter) holds(e extent) bool { return e.needs() <= f.room+slack }

// best returns the layout to write, and whether it fits.
func (f *fitter) best() (layout, bool) {
	fits := func(l layout) bool { return f.holds(f.measure(l)) }
	natural := f.lay(squeezes[0], true)
	if e := f.measure(natural); f.how != fitted || f.holds(e) && e.lines <= f.was.lines {
		return natural, f.holds(e)
	}
	layouts := []layout{natural}
	for _, s := range squeezes[1:] {
		layouts = append(layouts, f.lay(s, true))
	}
	for _, l := range layouts[:f.squeezesForOneLine()] {
		if fits(l) && f.measure(l).lines <= f.was.lines {
			return l, true
		}
	}
	if f.has(form.ModeBelow) {
		// Full size beside the label reads better than small print under it.
		layouts = slices.Insert(layouts, mildSqueezes, f.lay(squeezes[0], false))
		for _, s := range squeezes[1:] {
			layouts = append(layouts, f.lay(s, false))
		}
	}
	if i := slices.IndexFunc(layouts, fits); i >= 0 && (f.table >= 0 || !f.isProse()) {
		return layouts[i], true
	}
	if f.table < 0 || f.isProse() {
		return natural, false
	}
	// The row grows whatever is done, so no more is squeezed than saves a line.
	return slices.MinFunc(layouts, func(a, b layout) int { return f.measure(a).lines - f.measure(b).lines }), false
}

// squeezesForOneLine says how many squeezes to try before letting a value wrap
// in a cell that has the height for it. A number or an address with no space in
// it would be cut in the middle.
func (f *fitter) squeezesForOneLine() int {
	switch {
	case f.isProse():
		return 0
	case slices.ContainsFunc(f.fills, func(fill fill) bool { return strings.ContainsAny(fill.Text, " \n") }):
		return mildSqueezes
	default:
		return len(squeezes)
	}
}

// padding returns the empty paragraphs to keep around a cell's new text, where
// it is those that give the cell its height.
func (f *fitter) padding(cell *hwp.Cell, l layout) (above, below string) {
	stored := cell.Height() - cell.Padding().Top - cell.Padding().Bottom
	spare := min(len(f.before)-1, f.was.lines-f.measure(l).lines)
	if spare <= 0 || f.was.needs() <= stored+slack {
		return "", ""
	}
	if cell.VerticalAlign() == hwp.Middle && !f.isProse() {
		above = strings.Repeat("\n", spare/2)
	}
	return above, strings.Repeat("\n", spare-len(above))
}
