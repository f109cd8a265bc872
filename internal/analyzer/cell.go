package analyzer

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
)

// millimetre is in the units of a document.
const millimetre = 283

// A role is what a cell does in its table.
type role int

const (
	roleSpacer   role = iota // too thin to write in
	roleEmpty                // waits for a value
	roleFramed               // waits for a value, around a unit, a skeleton or options
	roleSample               // holds an example or an instruction in place of a value
	roleLabelled             // holds gaps with labels of their own
	roleLabel                // names other cells, or itself
	roleMark                 // a colon, hyphen, unit or seal mark between cells
	roleFixed                // a printed value, or running text
)

// A cell is a table cell with what the analysis has found out about it.
type cell struct {
	*hwp.Cell
	role   role
	text   string  // tidied
	label  *string // see asLabel
	lines  []*line
	sites  []*site
	shaded bool
	x      int // its left edge in the table

	band     *band     // that it is a header or a body cell of
	header   *cell     // the column header that it stands under
	strip    *form.Row // its place where the items are columns
	unmarked bool      // it is a sample that nothing but its content marks as one
	heads    bool      // it labels some other cell
	pieceOf  *cell     // the first cell of the series that it belongs to
}

func (c *cell) is(roles ...role) bool { return c != nil && slices.Contains(roles, c.role) }

// takesValue reports whether the cell waits for a value that others label.
func (c *cell) takesValue() bool { return c.is(roleEmpty, roleFramed, roleSample) }

func (c *cell) isInput() bool { return c.takesValue() || c.is(roleLabelled) }

// isQuestion reports whether a cell asks, in a whole sentence, for what goes under it.
func (c *cell) isQuestion() bool {
	if !c.is(roleFixed) || len(c.lines) > 2 || isNote(c.text) || hangulCount(c.text) > 80 {
		return false
	}
	return c.shaded || c.ColSpan() == c.Table().Cols() && instruction().MatchString(lastRunes(withoutGloss(c.text), 16))
}

func (c *cell) lastRow() int { return c.Row() + c.RowSpan() - 1 }
func (c *cell) lastCol() int { return c.Col() + c.ColSpan() - 1 }

func (c *cell) hasColumnsOf(other *cell) bool {
	return c.Col() == other.Col() && c.ColSpan() == other.ColSpan()
}

func (c *cell) holdsTable() bool {
	return slices.ContainsFunc(c.Paragraphs(), func(p *hwp.Paragraph) bool { return len(p.Tables()) > 0 })
}

var (
	ordinal    = pattern(`^(?:\(?\d{1,3}[.)]?|[①-⑳]|\.{2,}|…+|⋮|:)$`)
	separator  = pattern(`^(?:[-－–~∼～:：/×xX*.@→]|부터|까지|귀하|귀중|貴下|貴中)$`)
	bareFrame  = pattern(`^(?:[₩￦\\]|(?:US)?[$＄]|\(·*\)|https?://|(?:/·*)+/|www\.)$`)
	cutLine    = pattern(`^(?:절취선?|자르는선)$`)
	dashedUnit = pattern(`^-·*(` + units + `)$`)
	wordList   = pattern(`^\(?[가-힣]{1,4}(?:·*[/,ㆍ\x{B7}]·*[가-힣]{1,4})+\)?$`)
)

func (sc *scanner) newCell(source *hwp.Cell) *cell {
	c := &cell{Cell: source, text: tidy(source.Text()), lines: sc.scan(source)}
	if fill, ok := source.Fill(); ok {
		c.shaded = min(fill.R, fill.G, fill.B) < 250
	}
	if c.shaded && c.text == "☎" {
		c.text, c.role = "전화", roleLabel
		return c
	}
	if c.RowSpan() > 2 && len(c.text) < 40 && cutLine().MatchString(korean.Letters(c.text)) {
		return c // a spacer
	}
	if len(c.lines) > 3 && len(c.text) > 200 || source.ColSpan() == source.Table().Cols() && source.Table().Cols() > 1 && len(c.lines) == 1 {
		dropBullets(c.lines)
	}
	isNarrowLabel := source.Width() < 25*millimetre && hangulCount(c.text) > 3
	for _, l := range c.lines {
		if isWrittenDownwards(c.lines) || isNarrowLabel && len(l.sites) == 1 && l.sites[0].Kind == form.KindProse {
			l.sites = nil
		}
		c.sites = append(c.sites, l.sites...)
	}
	c.role = c.ownRole()
	return c
}

// isWrittenDownwards reports whether lines hold a label of a letter or two a line.
func isWrittenDownwards(lines []*line) bool {
	written, frames := 0, 0
	for _, l := range lines {
		if written > 3 && frames < written-1 {
			return true // whatever follows is a remark
		}
		if letterCount(l.text) > 2 || l.hasTick() || strings.ContainsAny(l.text, ".:(0123456789") {
			return false
		}
		if hasLetters(l.text) {
			written++
			frames += min(len(l.sites), 1)
		}
	}
	return written > 1 && frames < written
}

// isTentative reports whether all that makes the cell a blank is the colon or
// bracket at the end of one line, which a plain label may have too.
func (c *cell) isTentative() bool {
	return len(c.sites) == 1 && c.sites[0].tentative && readsAsLabel(c.text)
}

// leavesRoom reports whether a label is set to the left of a cell that is much
// wider, so that the value can follow it.
func (c *cell) leavesRoom() bool {
	paragraph := c.lines[max(slices.IndexFunc(c.lines, func(l *line) bool { return !l.isEmpty() }), 0)].paragraph
	label, _, _ := strings.Cut(paragraph.Text(), "(")
	return isSetLeft(paragraph) && !c.shaded &&
		c.Width()-korean.Width(strings.TrimRightFunc(label, isBlank))*paragraph.ShapeAt(0).Size/2 > 15*millimetre
}

// ownRole judges a cell by its content alone.
func (c *cell) ownRole() role {
	isKind := func(kinds ...form.Kind) func(*site) bool {
		return func(s *site) bool { return slices.Contains(kinds, s.Kind) }
	}
	switch {
	case len(c.sites) == 0 && c.text == "":
		if c.Diagonal() || slices.ContainsFunc(c.Paragraphs(), (*hwp.Paragraph).HasPicture) {
			return roleFixed
		}
		return roleEmpty
	case slices.ContainsFunc(c.sites, isKind(form.KindField)) || slices.ContainsFunc(c.sites, func(s *site) bool { return s.Name != "" }):
	case exampleMark().MatchString(firstRunes(c.text, 12)) && !slices.ContainsFunc(c.sites, isKind(form.KindCheck)):
		return roleSample
	case len(c.sites) == 0:
		return c.roleOfText()
	case len(c.text) < 200 && c.isStandInText():
		return roleSample
	}
	if slices.ContainsFunc(c.sites, func(s *site) bool { return s.Label != "" && !isFrameWord(s.Label) }) || c.hasRunningText() || c.opensWithLabel() {
		return roleLabelled
	}
	return roleFramed
}

func (c *cell) roleOfText() role {
	switch {
	case separator().MatchString(c.text) || c.text == "...":
		return roleMark
	case bareFrame().MatchString(c.text):
		return roleSample
	case c.text == "0" || dashedUnit().MatchString(c.text):
		return roleSample
	case strings.HasPrefix(c.text, "사진") && c.RowSpan() > 1:
		return roleFixed
	case readsAsLabel(c.text) && !isNote(c.text) || isNote(c.text) && letterCount(c.text) < 9:
		return roleLabel
	}
	return roleFixed
}

// isStandInText reports whether the cell's only sites are placeholders that are
// part of an example, such as "○○대학교 ○○학과".
func (c *cell) isStandInText() bool {
	words := false
	for _, l := range c.lines {
		rest := strings.TrimSpace(l.words())
		words = words || hasLetters(rest) && (!strings.HasPrefix(rest, "/") || hangulCount(rest) > 0) // the scale of 0.00/4.5 stays
	}
	for _, s := range c.sites {
		standsIn := s.Kind == form.KindPlaceholder || s.Kind == form.KindDate && inGuideInk(c.lines)
		isFramed := s.Expects.UnitPrinted && (isFrameWord(s.Label) || s.Expects.Type == form.TypeMoney && len(c.sites) == 1 && hangulCount(s.Before) < 4)
		if !standsIn || s.Signed || isFramed || s.Label == "귀하" {
			return false
		}
	}
	words = words || strings.ContainsAny(c.text, "㈜")
	return words && !hasColon(c.text) && !isSentence(c.text) && (inGuideInk(c.lines) || !leadingRemark().MatchString(c.text))
}

// opensWithLabel reports whether a line of its own names the gaps under it.
func (c *cell) opensWithLabel() bool {
	first := c.lines[0]
	return len(c.lines) > 1 && len(first.sites) == 0 && readsAsLabel(first.text) && hangulCount(first.text) > 1 && !isNote(first.text) && c.leavesRoom()
}

func (c *cell) hasRunningText() bool {
	return slices.ContainsFunc(c.lines, func(l *line) bool {
		return len(l.sites) == 0 && !isNote(l.text) && (hangulCount(l.text) > longestLabel || isSentence(l.text) && !c.lines[0].hasTick())
	})
}

// isFrameWord reports whether a word before a gap frames the value and does
// not name it: 만 __세, 제 __호.
func isFrameWord(label string) bool {
	return slices.Contains([]string{"만", "총", "제", "약", "매월", "월", "연", "매주", "금", "20", "201", "202"}, korean.Letters(label)) ||
		slices.Contains(lateMarks, label)
}

// room estimates how many Hangul letters fit into the cell as it is.
func (c *cell) room(height int) int {
	size := max(c.Paragraphs()[0].ShapeAt(0).Size, 600)
	padding := c.Padding()
	perLine := (c.Width() - padding.Left - padding.Right) / size
	return max(perLine, 1) * max((height-padding.Top-padding.Bottom+size/2)*10/(size*15), 1)
}
