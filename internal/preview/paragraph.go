package preview

import (
	"html"
	"slices"
	"strings"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/measure"
)

var alignments = map[hwp.Align]string{
	hwp.Justify: "text-align:justify", hwp.Left: "text-align:left", hwp.Right: "text-align:right", hwp.Center: "text-align:center",
	hwp.Spread: "text-align:justify;text-align-last:justify;text-justify:inter-character",
}

// list draws the paragraphs of a cell, text box, caption or margin.
func (p *painter) list(paragraphs []*hwp.Paragraph) {
	for i, paragraph := range paragraphs {
		p.paragraph(paragraph, i == len(paragraphs)-1)
	}
}

// A line is a paragraph with the objects that are drawn inside its element.
type line struct {
	*hwp.Paragraph
	runs    []hwp.Run
	size    int // of its largest letters
	inLine  []hwp.Object
	overlay []hwp.Object
}

// paragraph draws a paragraph, with the objects that push its text aside as
// blocks before or after it.
func (p *painter) paragraph(paragraph *hwp.Paragraph, last bool) {
	if p.full() {
		return
	}
	p.noteMargins(paragraph)
	l := line{Paragraph: paragraph, runs: paragraph.Runs(), size: paragraph.ShapeAt(0).Size}
	for _, run := range l.runs {
		l.size = max(l.size, run.Shape.Size)
	}
	var below []hwp.Object
	pushed := false
	for _, o := range paragraph.Objects() {
		switch isOverlay := o.Wrap == hwp.WrapBehind || o.Wrap == hwp.WrapInFront; {
		case o.Wrap == hwp.WrapInLine && p.overruns(l, o):
			// The paragraph goes on over the page, as where it holds both sides of a form.
			p.overlays(l.overlay)
			p.line(l, false)
			p.turnTo(p.page + 1)
			l.inLine, l.overlay = []hwp.Object{o}, nil
		case o.Wrap == hwp.WrapInLine:
			l.inLine = append(l.inLine, o)
		case o.OnPaper && (isOverlay || o.Table == nil || o.Y > p.setup.Height*2/3):
			p.pinned = append(p.pinned, o)
		case isOverlay:
			l.overlay = append(l.overlay, o)
		case o.Wrap == hwp.WrapAround && o.Width < paragraph.Width()*2/3:
			p.beside(o, paragraph)
		case !o.OnPaper && o.Y >= l.size:
			o.Y -= l.size * paragraph.Style().LineSpacing / 100
			below = append(below, o)
		default:
			// Seals and the like count from the paragraph's top, above what pushes its text.
			p.overlays(l.overlay)
			p.block(o, paragraph)
			l.overlay, pushed = nil, true
		}
	}
	p.overlays(l.overlay)
	if !pushed || len(l.runs)+len(l.inLine) > 0 {
		p.line(l, last && below == nil)
	}
	for _, o := range below {
		p.block(o, paragraph)
	}
}

// overruns reports whether an object has no room on the page after those that
// are in a line of the body, which has no text.
func (p *painter) overruns(l line, o hwp.Object) bool {
	if l.Host() != nil || len(l.inLine) == 0 || strings.TrimSpace(l.Text()) != "" {
		return false
	}
	s, before := p.setup, l.inLine[len(l.inLine)-1]
	return before.Width+o.Width > l.Width() && before.Height+o.Height > s.Height-s.Top-s.Header-s.Bottom-s.Footer
}

func (p *painter) line(l line, last bool) {
	// Hancom puts all of a line's spacing under it, and none under the last of a
	// cell. CSS puts half above and half below.
	style := l.Style()
	if -style.Indent >= l.Width() { // left over from a wider place; it would widen the box
		style.Indent = 0
	}
	spacing := l.size * (min(max(style.LineSpacing, 30), 500) - 100) / 100
	squeeze, single := l.fit()
	p.printf(`<div class="line %s"`, p.classes.of(
		"font-size:"+px(l.size), "line-height:"+px(l.size+spacing), "top:"+px(-spacing/2), when(last, "margin-bottom:"+px(-spacing)),
		"padding:"+px(max(style.Before, 0), max(style.Right, 0), max(style.After, 0), max(style.Left+max(-style.Indent, 0), 0)),
		when(style.Indent != 0, "text-indent:"+px(style.Indent)), alignments[style.Align], when(single, "white-space:pre"),
	))
	if l.Cell() == nil {
		p.printf(` data-at="%s"`, l.Address())
	}
	p.out.WriteByte('>')
	// Trailing spaces would count against centred text, and cannot be seen.
	text, at := l.Text(), 0
	visible := len(strings.TrimRight(text, " "))
	advance := func(to int) {
		for ; len(l.inLine) > 0 && l.inLine[0].Offset <= to; l.inLine = l.inLine[1:] {
			o, m := l.inLine[0], l.inLine[0].Margins
			p.text(text, l.runs, at, o.Offset, squeeze)
			p.object(o, "in-line", "margin:"+px(m.Top+spacing/2, m.Right, m.Bottom+spacing/2, m.Left))
			at = max(at, o.Offset)
		}
		p.text(text, l.runs, at, to, squeeze)
		at = max(at, to)
	}
	for _, m := range p.marks.lines[l.Paragraph] {
		advance(m.start)
		p.out.WriteString("<span")
		p.spotAttributes(m, when(m.start == m.end, " void"))
		advance(m.end)
		p.out.WriteString("</span>")
	}
	if len(l.inLine) > 0 {
		advance(l.inLine[len(l.inLine)-1].Offset)
	}
	if slices.ContainsFunc(l.runs, func(r hwp.Run) bool { return r.End > visible && r.Shape.Underline }) || style.Align == hwp.Right {
		visible = len(text)
	}
	advance(visible)
	p.out.WriteString("</div>")
}

// fit reports whether the text is known to take one line, and how much it must
// then be narrowed, so that a wider font does not break a label in two.
func (l line) fit() (squeeze float64, single bool) {
	text, width := strings.TrimRight(l.Text(), " "), 0
	for _, run := range l.runs {
		for _, r := range text[min(run.Start, len(text)):min(run.End, len(text))] {
			width += measure.Advance(r, run.Shape)
		}
	}
	room := l.Width() - max(l.Style().Indent, 0)
	for _, o := range l.inLine {
		room -= o.Width
	}
	squeezed := l.Cell() != nil && l.Cell().Squeezed()
	switch {
	case width <= room || width == 0:
		return 1, l.Lines() <= 1 && !strings.Contains(text, "\t") && (len(l.inLine) < 2 || l.Lines() == 1)
	case squeezed || l.Lines() == 1 && width < room*3/2 || l.Lines() == 0 && width < room*11/10:
		return max(float64(room*50/width)/50, 0.4), true
	}
	return 1, false
}

// text writes the bytes from start to end, each run in its own ink.
func (p *painter) text(text string, runs []hwp.Run, start, end int, squeeze float64) {
	for _, run := range runs {
		if from, to := max(run.Start, start), min(run.End, end); from < to {
			p.printf(`<span class="%s">%s</span>`, p.classes.ink(text[from:to], run.Shape, squeeze), html.EscapeString(strings.Map(printable, text[from:to])))
		}
	}
}

// printable swaps the symbols that only Hancom's fonts have for the nearest that any has.
func printable(r rune) rune {
	switch {
	case r >= 0xF02B1 && r <= 0xF02C4: // numbers in squares
		return '①' + r - 0xF02B1
	case r == 0xF012B:
		return '㊞'
	case r == 0xF0854:
		return '『'
	case r == 0xF0855:
		return '』'
	case r == 0xF080F || r == 0xF081A || r == 0xF0827:
		return '─'
	case r == 0xF081C: // a rule half as wide
		return '-'
	case r == 0xF06F || r == 0xF0A8: // these and the next are Wingdings
		return '□'
	case r == 0xF06D:
		return '❍'
	case r == 0xF0E8:
		return '→'
	case r >= 0xE000 && r <= 0xF8FF || r >= 0xF0000:
		return '▪'
	}
	return r
}

// spotAttributes ends the opening tag of a spot's element.
func (p *painter) spotAttributes(m mark, classes string) {
	state := m.spot.State
	if m.idle {
		state = "idle"
	}
	if !m.idle && !p.signed[m.spot] {
		classes, p.signed[m.spot] = classes+" signed", true
	}
	p.printf(` class="spot %s%s" data-spot="%s" title="%s">`, state, classes, html.EscapeString(m.spot.ID), html.EscapeString(m.spot.Describe(p.lang)))
}
