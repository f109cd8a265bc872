package analyzer

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
)

var (
	bareRange   = pattern(`^(?:(.*(?:기·*간|일·*시|시·*간|일·*정|임·*기)[^:：~]{0,12}?[:：]?))?(·+)(?:[~∼～]|부터)(·*)(?:$|\(|까지·*(?:$|\())`)
	periodLabel = pattern(`(?:기간|임기)$`)
)

// findBareRange adds a period that has nothing but its tilde, or 부터 and 까지, for a skeleton: 기간 : ____ ~ ____.
func (l *line) findBareRange() {
	if !hasAnyOf(l.text, tildes) && !strings.Contains(l.text, "  까지") {
		return
	}
	at := bareRange().FindStringSubmatchIndex(l.text)
	// A tilde that is alone in its line is for the table to judge.
	if at == nil || at[2] < 0 && at[7] == len(l.text) || !l.isFree(0, at[7]) {
		return
	}
	if label := l.text[:at[4]]; hasColon(lastRunes(label, 1)) || !strings.ContainsAny(label, "0123456789") {
		l.addEdges(at[4:])
	}
}

// addEdges adds a period whose start and end go whole into two ranges of bytes.
func (l *line) addEdges(at []int) {
	from, to := l.hole(at[0], at[1], form.PieceEdge, false), l.hole(at[2], at[3], form.PieceEdge, false)
	to.Index = 1
	l.add(form.KindDate, at[0], at[3], from, to).Expects.Type = form.TypePeriod
}

// findPeriodCells takes two like cells that share a header such as 근무기간 as its start and its end.
func (g *grid) findPeriodCells(first *cell) bool {
	h, second := first.header, g.right(first)
	if h == nil || !second.is(roleEmpty) || second.header != h || first.Col() != h.Col() || second.lastCol() != h.lastCol() {
		return false
	}
	if 2*min(first.Width(), second.Width()) < max(first.Width(), second.Width()) || !periodLabel().MatchString(h.text) {
		return false
	}
	makeSeries([]*cell{first, second}, form.TypePeriod, func(i int) (form.Piece, int) { return form.PieceEdge, i })
	return true
}

// joinDateCells makes one period of two cells with a date skeleton each, where a tilde, or 부터 and 까지, join them.
func (g *grid) joinDateCells(first *cell) {
	isDate := func(c *cell) bool {
		return c.is(roleFramed) && c.pieceOf == nil && len(c.sites) == 1 && c.sites[0].Kind == form.KindDate && c.sites[0].Expects.Type == form.TypeDate
	}
	if !isDate(first) {
		return
	}
	second, joint := g.right(first), first.sites[0].After
	if second.is(roleMark, roleSample) && isOneOf(second.text, tildes) || second.is(roleMark) && second.text == "부터" {
		second, joint = g.right(second), second.text
	} else if below := g.below(first); !isDate(second) && below != nil && g.left(below) == g.left(first) && first.header == nil {
		second = below
	}
	if !isDate(second) || second.header != first.header || joint+second.sites[0].Before == "" || !periodJoint().MatchString(joint+second.sites[0].Before) {
		return
	}
	for i, c := range []*cell{first, second} {
		s := c.sites[0]
		s.Series, s.Expects.Type, c.pieceOf = first.Address()+"#0*", form.TypePeriod, first
		for j := range s.Gaps {
			s.Gaps[j].Index = i
		}
	}
	if mark := g.right(first); mark != second && mark.is(roleSample) {
		mark.role = roleMark
	}
}

// joinSkeletons makes one site of a date and its time, and of a period's ends.
func (l *line) joinSkeletons() {
	between := func(i int) string { return l.text[l.sites[i].end:max(l.sites[i].end, l.sites[i+1].start)] }
	isPeriod := func(i int) bool {
		return i+1 < len(l.sites) && l.sites[i].Kind == form.KindDate && l.sites[i].Expects.Type == l.sites[i+1].Expects.Type &&
			l.sites[i].Expects.Type != form.TypeDuration && strings.Trim(between(i), " .)") != "" && periodJoint().MatchString(between(i))
	}
	for i := 0; i+1 < len(l.sites); i++ {
		areDateAndTime := l.sites[i].Expects.Type == form.TypeDate && l.sites[i+1].Expects.Type == form.TypeTime
		if areDateAndTime && slices.Contains([]string{"", "오전", "오후"}, korean.Letters(between(i))) && !isPeriod(i+1) {
			l.join(i)
		}
	}
	for i := range l.sites {
		if isPeriod(i) {
			first, second := l.sites[i].Gaps, l.sites[i+1].Gaps
			// After a whole date, an end of two pieces leaves out the year.
			isShort := len(second) == 2 && second[1].Piece == form.PieceMonth && letterCount(second[0].Text) < 3
			if isShort && len(first) > 2 && first[2].Piece == form.PieceDay && strings.Contains(l.sites[i+1].Expects.Skeleton, ".") {
				second[0].Piece, second[1].Piece = form.PieceMonth, form.PieceDay
			}
			for j := range second {
				second[j].Index = 1
			}
			l.join(i)
			s := l.sites[i]
			s.Expects.Type = form.TypePeriod
			if _, after := l.around(s.start, s.end); strings.HasPrefix(strings.TrimSpace(after), "까지") {
				s.end += strings.Index(after, "까지") + len("까지")
			}
		}
	}
}

func (l *line) join(i int) {
	s, next := l.sites[i], l.sites[i+1]
	s.Gaps, s.end = append(s.Gaps, next.Gaps...), next.end
	s.Expects.Skeleton = strings.TrimSpace(l.text[s.start:s.end])
	l.sites = slices.Delete(l.sites, i+1, i+2)
}

// joinPeriods makes one site of a period whose ends stand on two lines.
func joinPeriods(lines []*line) {
	for i := 1; i < len(lines); i++ {
		first, second := lines[i-1], lines[i]
		if len(first.sites) == 0 || len(second.sites) == 0 {
			continue
		}
		start, end := first.sites[len(first.sites)-1], second.sites[0]
		joint := strings.TrimSpace(first.text[start.end:] + second.text[:end.start])
		areEnds := start.Kind == form.KindDate && start.Expects.Type == end.Expects.Type && start.Expects.Type != form.TypePeriod
		if areEnds && joint != "" && periodJoint().MatchString(joint) {
			for _, gap := range end.Gaps {
				gap.Index = 1
				start.Gaps = append(start.Gaps, gap)
			}
			start.Expects.Type, second.sites = form.TypePeriod, second.sites[1:]
		}
	}
}
