package analyzer

import (
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/vocab"
)

// frame makes a cell that had seemed to be plain text the frame of sites.
func (c *cell) frame(sites ...*site) { c.role, c.sites = roleFramed, sites }

// wordChoice matches the words to circle that follow a name or a date of birth.
var wordChoice = pattern(`^\(·*(?:남·*[/,.ㆍ․\x{B7}]·*[여녀]|양력?·*[/,.ㆍ․\x{B7}]·*음력?|음력?·*[/,.ㆍ․\x{B7}]·*양력?)·*\)`)

// hasRoomBeforeChoice reports whether a cell leaves room for its label's value before such words: ____ (남, 여).
func (g *grid) hasRoomBeforeChoice(c *cell) bool {
	left, l := g.left(c), c.lines[0]
	if len(c.lines) > 1 || c.shaded || !left.is(roleLabel) || !wordChoice().MatchString(c.text) {
		return false
	}
	head := g.head(withoutGloss(left.text))
	hasRoom := indentOf(l.text) > 3 || l.paragraph.Style().Align == hwp.Right
	return hasRoom && head.Sense != "gender" && (head.Class == vocab.Personal || head.Class.IsParty())
}

// isClosedSkeleton reports whether 년월 or 년월일 is no label, since it follows one that asks for a date and names no cell.
func (g *grid) isClosedSkeleton(c *cell) bool {
	left := g.left(c)
	if len(c.lines) > 1 || c.shaded || !left.is(roleLabel) || g.right(c).isInput() || c.text != "년월" && c.text != "년월일" {
		return false
	}
	return strings.Contains(c.lines[0].text, c.text) && strings.HasSuffix(strings.ReplaceAll(left.text, "연월", "년월"), c.text)
}

var schoolFrame = pattern(`^(·*)대학[교원]?(?:\([원교]\))?(·+)(?:전공|학과)·*$`)

// isSchoolFrame reports whether 대학교 전공 is no label, since it follows 학력 and names no cell.
func (g *grid) isSchoolFrame(c *cell) bool {
	left := g.left(c)
	return len(c.lines) == 1 && !c.shaded && left.is(roleLabel) && strings.Contains(left.text, "학력") &&
		g.right(c).is(roleLabel) && !g.below(c).is(roleEmpty) && schoolFrame().MatchString(c.lines[0].text)
}

// addSchoolFrame adds the room before each noun of such a cell.
func (l *line) addSchoolFrame() []*site {
	at := schoolFrame().FindStringSubmatchIndex(l.text)
	l.addWhole(form.KindInline, at[2], at[3], form.ModeSpace)
	l.addWhole(form.KindInline, at[4], at[5], form.ModeSpace)
	l.labelSites()
	return l.sites
}

// addClosedSkeleton adds a date whose units have no space between them.
func (l *line) addClosedSkeleton() *site {
	s := l.add(form.KindDate, 0, len(l.text))
	s.Expects.Type, s.Expects.Skeleton = form.TypeDate, strings.TrimSpace(l.text)
	for i, unit := range []rune(s.Expects.Skeleton) {
		at := strings.IndexRune(l.text, unit)
		s.Gaps = append(s.Gaps, l.hole(at, at, datePieces[i], i == 0))
	}
	return s
}
