package mapper

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/vocab"
)

// matchCards fills blocks of labelled blanks whose heading names a list: one
// block an item, or the latest item under 최종학력.
func (m *mapper) matchCards() {
	var frames []*frame
	byHeading := map[string]*frame{}
	seen := map[*frame]map[string]int{}
	for _, t := range m.targets {
		if !t.isOpen() || t.Row != nil || t.Label == "" || t.Signed || m.isClosing(t) && t.table() == t.previous.table() {
			continue
		}
		for _, heading := range append(slices.Clip(t.Groups), t.Section) {
			title := m.read(heading).main
			// A team's leader has the first of its cards, unless the data names one.
			if leader, _ := m.titled(title); len(title) == 1 && title.Has("superior") && leader == nil && heading != t.Section {
				heading, title = "팀원", m.read("팀원").main
			}
			if len(title) > 6 || !slices.ContainsFunc(m.lists, func(l *list) bool { return m.namesList(title, l) }) {
				continue
			}
			id := t.FormTitle + strings.Map(dropDigit, heading)
			if byHeading[id] == nil {
				byHeading[id] = &frame{title: title, isCards: true}
				frames, seen[byHeading[id]] = append(frames, byHeading[id]), map[string]int{}
			}
			f := byHeading[id]
			f.add(seen[f][t.Label], t)
			seen[f][t.Label]++
			break
		}
	}
	for _, f := range frames {
		var best fitting
		for _, l := range m.lists {
			fit := m.fit(f, l)
			isSeries := len(f.columns) == 1 && (f.columns[0].Kind != form.KindProse || len(f.rows) > 1)
			if fit.isGood() && fit.score > best.score && !asksForPerson(fit) && (len(fit.sources) > 1 || isSeries) {
				best = fit
			}
		}
		if best.list != nil {
			m.fillCards(best)
		}
	}
}

// asksForPerson reports whether a card is about a person and its list is not:
// 이력사항 is then a curriculum vitae, and no item of 경력.
func asksForPerson(fit fitting) bool {
	return slices.ContainsFunc(fit.frame.columns, func(t *target) bool {
		_, answered := fit.sources[t.column()]
		return t.label.main.Has("personname") && !answered
	})
}

func (m *mapper) namesList(title vocab.Phrase, l *list) bool {
	head := l.name.Keep(isSpecific).Head()
	return head.Sense != "" && title.Has(head.Sense)
}

func (m *mapper) fillCards(fit fitting) {
	items := fit.list.items
	if fit.frame.title.Has("final") {
		items = []*item{fit.list.latest()}
	}
	first := fit.frame.rows[0][0]
	cards := len(slices.DeleteFunc(slices.Clone(fit.frame.rows), func(row []*target) bool {
		return !slices.ContainsFunc(row, func(t *target) bool { return t.Label == first.Label })
	}))
	if cards < len(items) {
		// One sheet for one of several: the user must say which.
		for _, t := range fit.frame.rows[0] {
			_, t.taken = fit.sources[t.column()]
		}
		m.warn("list-too-long", first.At, m.Language.Format("%s has %d items and the form has a sheet for %d; fill it once for each",
			"%s에는 %d건이 있지만 양식은 %d건만 받습니다. 한 건씩 따로 채워 주세요", fit.list.key, len(items), cards))
		return
	}
	for i, row := range fit.frame.rows {
		var it *item
		if i < len(items) {
			it = items[i]
		}
		m.fillRow(fit, row, it, 0)
		for _, t := range row {
			t.taken = t.taken || t.label.main.Head().Class.IsAttribute()
		}
	}
}

// matchLatest answers a lone 최종학력 or 출신학교 from the last school attended.
func (m *mapper) matchLatest() {
	at := slices.IndexFunc(m.lists, func(l *list) bool { return l.name.Has("education") })
	if at < 0 {
		return
	}
	l := m.lists[at]
	for _, t := range m.targets {
		label := t.label.main.Without("final")
		if label.String() == "education" && t.label.main.Has("final") {
			label = m.read("school").main
		}
		if !m.asksForSchooling(t, label) {
			continue
		}
		confidence := doubtful
		if t.label.main.Has("final", "education") || t.context.Has("final", "education") || label.String() == "major" {
			confidence = likely
		}
		for _, f := range l.latest().facts {
			if m.likeness(label, l.name, f) >= 0.85 {
				m.propose(t, m.shaped(f, label, t), confidence, m.Language.Text("the latest school", "최종 학력"))
			}
		}
	}
}

// asksForSchooling reports whether a lone target asks about the filler's past
// studies, and no single fact says more about them.
func (m *mapper) asksForSchooling(t *target, label vocab.Phrase) bool {
	switch {
	case !t.isOpen() || t.Row != nil || t.isChoice() || m.read(t.Owner).main.HasClass(vocab.Other):
		return false
	case !label.Has("school", "major", "degree", "graduation", "gpa"):
		return false
	case label.Has("school") && label.Head().Sense != "school" && len(label) > 2:
		return false
	}
	return !slices.ContainsFunc(m.facts, func(f *fact) bool { return f.attribute == "studentno" || m.likeness(label, nil, f) >= closeWording })
}
