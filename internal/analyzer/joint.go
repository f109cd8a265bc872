package analyzer

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
)

// joints stand between the values that one label asks for together: __ / __, __ × __.
const joints = "/×"

var partBreak = pattern(`·*[/×]·*`)

// followsJoint reports whether a space has only a joint between itself and the gap before it.
func (sp space) followsJoint() bool {
	if !isOneOf(sp.last, joints) || sp.before != sp.last || len(sp.sites) == 0 {
		return false
	}
	hasGapBefore := slices.ContainsFunc(sp.sites, func(s *site) bool { return s.Kind == form.KindInline && s.end == sp.start-len(sp.last) && !s.Signed })
	return hasGapBefore && (sp.endsLine || isOneOf(sp.next, joints+"("))
}

// partsOf returns the n things that a label, or a remark in it, asks for, if there are so many.
func partsOf(label string, n int) []string {
	for _, text := range append(gloss().FindAllString(label, -1), withoutGloss(label)) {
		parts := partBreak().Split(strings.Trim(text, "()[] "), -1)
		if len(parts) == n && !slices.ContainsFunc(parts, func(part string) bool { return letterCount(part) < 2 }) {
			return parts
		}
	}
	return nil
}

// nameJoinedSites gives gaps with joints between them the parts of their label, or of a legend after them.
func (l *line) nameJoinedSites() {
	for from, i := 0, 0; i < len(l.sites); i++ {
		if i+1 < len(l.sites) && l.sites[i].Kind == form.KindInline && isOneOf(l.sites[i].After, joints) {
			continue
		}
		if run := l.sites[from : i+1]; len(run) > 1 {
			label, parts := run[0].Label, partsOf(gloss().FindString(l.sites[i].After), len(run))
			if parts == nil {
				parts = partsOf(label, len(run))
			}
			for j, part := range parts {
				run[j].Label, run[j].Groups = part, slices.Concat(nonEmpty(label), run[j].Groups)
			}
		}
		from = i + 1
	}
}

var jointFrame = pattern(`^·*(?:[/×]·*)+(` + units + `)?·*$`)

// sitesAroundJoints returns a site for each part of a label such as 평점/만점, in a cell that prints only the joints.
func (c *cell) sitesAroundJoints(label string) []*site {
	l := c.lines[0]
	if len(c.lines) > 1 || len(c.text) > 16 || !jointFrame().MatchString(l.text) {
		return nil
	}
	runs := blankRuns(l.text)
	unit := jointFrame().FindStringSubmatch(l.text)[1]
	parts := partsOf(label, strings.Count(l.text, "/")+strings.Count(l.text, "×")+1)
	if parts == nil || len(runs) < len(parts) {
		return nil
	}
	l.sites = nil
	for i, part := range parts {
		s := l.addWhole(form.KindInline, runs[i][0], runs[i][1], form.ModeSpace)
		if s.Label = part; unit != "" {
			s.expectUnit(unit)
			s.Expects.UnitPrinted = true
		}
	}
	return l.sites
}
