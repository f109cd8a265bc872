package analyzer

import (
	"cmp"
	"strings"

	"github.com/seogi/seogi/form"
)

// groupOf finds the group of a cell whose labels span no rows: a party further
// up beside them, or a header over them.
func (g *grid) groupOf(c *cell, chain, beside []*cell) *cell {
	if len(chain) == 0 {
		if c.is(roleLabelled) {
			return g.groupOver(c, c)
		}
		return nil
	}
	outer := chain[len(chain)-1]
	if outer.RowSpan() != c.RowSpan() {
		return nil
	}
	if group := cmp.Or(g.partyBeside(outer), g.groupOver(outer, c)); group != nil || len(beside) == 0 || g.head(outer.text).Class.IsParty() {
		return group
	}
	return g.partyBeside(beside[len(beside)-1])
}

// partyBeside returns the party that stands beside only the first of a stack of labels, with empty cells under it.
func (g *grid) partyBeside(label *cell) *cell {
	start := g.at(label.Row(), label.Col()-1)
	up := start
	for up.is(roleEmpty, roleSpacer) && g.above(up) != nil && g.above(up).hasColumnsOf(up) {
		up = g.above(up)
	}
	if up != start && up.is(roleLabel) && g.right(up).is(roleLabel) && g.head(up.text).Class.IsParty() {
		return up
	}
	return nil
}

// groupOver returns the label at the top of a column of pairs, as where two
// parties sign side by side. The pair runs from label to c.
func (g *grid) groupOver(label, c *cell) *cell {
	for up := g.above(label); up != nil && up.header == nil; up = g.above(up) {
		covers := up.Col() <= label.Col() && up.lastCol() >= c.lastCol()
		switch {
		case up.is(roleLabel) && covers:
			hasPeer := func(n *cell) bool {
				return n.is(roleLabel) && n.Row() == up.Row() && n.RowSpan() == up.RowSpan() && 3*n.Width() > 2*up.Width()
			}
			isGroup := g.head(up.text).Class.IsParty() || label != c && !up.leavesRoom()
			if isGroup && (hasPeer(g.left(up)) || hasPeer(g.right(up))) {
				return up
			}
			return nil
		case up.Col() != label.Col() || !up.is(roleLabel, roleLabelled):
			return nil
		}
	}
	return nil
}

// headsDetails reports whether a party in brackets stands over the lines that ask for its details.
func (g *grid) headsDetails(c *cell) bool {
	left, below := g.left(c), g.below(c)
	return below.is(roleLabelled) && hasColon(below.text) && (left == nil || !left.shaded) && g.namesPartyAlone(c.text)
}

// namesPartyAlone reports whether text is nothing but a party in brackets: [발주자].
func (sc *scanner) namesPartyAlone(text string) bool {
	return !hasLetters(withoutGloss(text)) && sc.head(text).Class.IsParty()
}

// dropGapOfHeading takes a party in brackets, over a line that asks for its details, as a heading.
func (sc *scanner) dropGapOfHeading(l, next *line) {
	if len(l.sites) != 1 || !l.sites[0].tentative || len(next.sites) == 0 {
		return
	}
	if head := sc.head(next.sites[0].Label); sc.namesPartyAlone(l.text) && (head.Class.IsAttribute() || head.Sense == "name") {
		l.sites = nil
	}
}

// spreadParty makes a party that opens a line's first label the group of the
// further ones: 대리인 성명 : ____ 연락처 : ____.
func (sc *scanner) spreadParty(l *line) {
	first := l.sites[0]
	if len(l.sites) < 2 || len(first.Groups) > 0 || first.Kind != form.KindInline {
		return
	}
	aside := l.sites[1]
	if unclosedBracket(aside.Before) == 0 && aside.Label != first.Label && len(aside.Groups) == 0 && sc.head(first.Label).Class.IsParty() {
		aside.Groups = []string{first.Label} // 본인 ____ (사번 ____)
	}
	party := sc.partyOpening(first.Label)
	if party == "" {
		return
	}
	for _, s := range l.sites[1:] {
		if sc.parse(s.Label).NamesParty() {
			return
		}
		if len(s.Groups) == 0 {
			s.Groups = []string{party}
		}
	}
}

// partyOpening returns the party whose detail a label asks for: the 대리인 of 대리인 성명.
func (sc *scanner) partyOpening(label string) string {
	cut := strings.LastIndex(label, " ")
	if cut < 0 || hangulCount(label) > 12 {
		return ""
	}
	party := label[:cut]
	if !sc.head(party).Class.IsParty() || strings.Contains(party, "대표") || unclosedBracket(party) >= 0 || sc.head(label[cut:]).Class.IsParty() {
		return ""
	}
	return party
}
