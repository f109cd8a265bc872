package analyzer

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/vocab"
)

// sitesInEmptyLines finds the room that a cell with gaps leaves for the value
// of its own label: an address under its postcode, an essay under instructions.
func (g *grid) sitesInEmptyLines(c *cell, label, title string) []*site {
	first := c.lines[0]
	if g.opensWithOwnLabel(c, label) {
		s := first.addWhole(form.KindLabelInCell, len(first.text), len(first.text), form.ModeSpace)
		s.Label = cleanLabel(first.text)
		return []*site{s}
	}
	// The space before "(한자:    )" is for the value of the cell's own label.
	if indent := indentOf(first.text); label != "" && indent > 0 && len(first.sites) > 0 {
		if s := first.sites[0]; s.start > indent && first.text[indent] == '(' && g.isAside(s, indent, label) {
			if s.Label == "" && strings.HasPrefix(s.After, "지점") {
				s.Label = "지점"
			}
			if s.Option == "남" && strings.Contains(label, "(성별)") {
				own := first.addWhole(form.KindInline, 0, indent, form.ModeSpace)
				own.Label = strings.TrimSpace(withoutGloss(label))
				return []*site{own}
			}
			return []*site{first.addWhole(form.KindCell, 0, indent, form.ModeSpace)}
		}
	}
	// Under 담당자(직위), "    (    )" has room for both.
	remark := strings.Trim(gloss().FindString(label), "()")
	hasRoom := g.head(remark).Class.IsAttribute() || indentOf(c.Text()) > 2 || len(c.lines) > 1
	if remark == "" && g.head(label).Sense == "personname" {
		remark = "한자"
	}
	isForCode := g.parse(label).Has("address") || g.parse(label).Has("phone") && g.head(remark).Class != vocab.Contact
	if remark != "" && len(c.sites) == 1 && hasRoom && emptyBrackets().MatchString(c.Text()) && !isForCode {
		c.sites[0].Label = remark
		s := first.addWhole(form.KindInline, 0, indentOf(first.text), form.ModeSpace)
		s.Label = strings.TrimSpace(withoutGloss(label))
		return []*site{s}
	}
	if next := g.right(c); c.text == "은행" && len(c.lines) == 1 && g.head(label).Sense == "account" && (next == nil || !strings.Contains(next.text, "번호")) {
		s := first.addWhole(form.KindInline, endOf(first.text), len(first.text), form.ModeSpace)
		s.Label = "계좌번호"
		return []*site{s}
	}
	if g.isPostcodeBox(c) {
		return nil
	}
	opensWithPostcode := len(c.sites) == 1 && c.sites[0].Label == "우편번호" && isOneOf(firstRunes(c.text, 1), "(〒")
	if g.parse(label).Has("address") || label != "" && opensWithPostcode && !g.parse(label).Has("zip") {
		return g.roomForAddress(c)
	}
	isWritten := func(l *line) bool { return !l.isEmpty() }
	instructs := func(l *line) bool { return readsAsSample(l.text) || strings.Contains(l.text, "작성") }
	for i := 1; i+3 < len(c.lines); i++ {
		if l := c.lines[i]; !slices.ContainsFunc(c.lines[i:i+4], isWritten) && slices.ContainsFunc(c.lines[:i], instructs) {
			s := l.addWhole(form.KindProse, 0, len(l.text), form.ModeExact)
			s.Name = title
			return []*site{s}
		}
	}
	return nil
}

// isPostcodeBox reports whether a cell asks for a postcode alone, and leaves the address to the wider one after it.
func (g *grid) isPostcodeBox(c *cell) bool {
	right := g.right(c)
	return len(c.sites) == 1 && len(c.lines) == 1 && g.head(c.sites[0].Label).Sense == "zip" && right.is(roleEmpty) && right.Width() > c.Width()
}

// isAside reports whether a site in brackets, after so much space, asks for something else than its cell's label does.
func (g *grid) isAside(s *site, indent int, label string) bool {
	head := g.head(label)
	isAboutPerson := s.Kind == form.KindCheck && s.Option == "남" || s.Label == "총" && s.Expects.Unit == "명" || strings.Contains(s.Before, "☎")
	if isAboutPerson && (head.Class.IsParty() || head.Sense == "personname") || head.Sense == "bank" && strings.HasPrefix(s.After, "지점") {
		return true
	}
	isSex := s.Kind == form.KindCheck && s.Option == "남" && g.head(withoutGloss(label)).Class == vocab.Personal
	if isSex && g.head(withoutGloss(label)).Sense != "gender" {
		return true
	}
	if indent > 5 || s.After == s.Label+")" && s.Label != "" {
		return s.Label != "" || s.Kind == form.KindCheck || strings.Contains(s.Before, "☎")
	}
	return hasColon(s.Before) && strings.HasPrefix(s.After, ")") && s.Label != "우편번호" || s.Label == "만"
}

var emptyBrackets = pattern(`^(?:·+|·*\n·*)\(·+\)·*$`)

// opensWithOwnLabel reports whether a cell's first line asks for a value, over
// other lines that have gaps.
func (g *grid) opensWithOwnLabel(c *cell, label string) bool {
	first, left := c.lines[0], g.left(c)
	isInGroup := c.leavesRoom() && left.is(roleLabel) && left.RowSpan() > c.RowSpan()
	if label != "" && !isInGroup || len(first.sites) > 0 || len(c.lines) == 1 {
		return false
	}
	class := g.head(withoutGloss(first.text)).Class
	isAside := strings.HasPrefix(strings.TrimSpace(c.lines[1].text), "(")
	return (class.IsAttribute() || class.IsParty() && isAside && isInGroup) && hangulCount(first.text) < 8 && c.sites[0].Label != ""
}

// roomForAddress finds where an address goes in a cell whose gaps are for other things.
func (g *grid) roomForAddress(c *cell) []*site {
	atEnd := func(l *line) []*site {
		return []*site{l.addWhole(form.KindCell, len(l.text), len(l.text), form.ModeSpace)}
	}
	first, last := c.lines[0], c.lines[len(c.lines)-1]
	if len(first.sites) == 1 && first.sites[0].Kind == form.KindInline && !hasLetters(first.text) && strings.HasPrefix(c.text, "(") {
		first.sites[0].Label = "우편번호"
		return atEnd(first)
	}
	if slices.ContainsFunc(c.sites, func(s *site) bool {
		return s.Label == "" && s.Sample != "□□□□□" && s.Kind != form.KindSplit || g.parse(s.Label).String() == "address"
	}) {
		return nil
	}
	if at := slices.IndexFunc(c.lines, (*line).isEmpty); at >= 0 {
		return []*site{c.lines[at].addWhole(form.KindCell, 0, len(c.lines[at].text), form.ModeExact)}
	}
	if len(c.sites) == 1 && !isNote(last.text) && (c.sites[0].end <= endOf(last.text) || g.head(c.sites[0].Label).Sense == "zip") {
		return atEnd(last)
	}
	return nil
}
