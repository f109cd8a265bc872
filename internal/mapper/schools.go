package mapper

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
)

// sortOfSchool matches the sort of school that a line prints after its gap.
var sortOfSchool = lazy.Regexp(`^(?:(?:초등|중|고등|대)학교|대학원)`)

// matchSchoolLines fills lines such as "  .  . ~  .  .   __고등학교 졸업" from the
// item of the data's schooling that is of that sort.
func (m *mapper) matchSchoolLines() {
	at := slices.IndexFunc(m.lists, func(l *list) bool { return l.name.Has("education") })
	for _, t := range m.targets {
		noun := sortOfSchool().FindString(t.After)
		if at < 0 || noun == "" || !t.isOpen() || t.Row != nil || t.isChoice() || !t.context.Has("education") {
			continue
		}
		for _, it := range m.lists[at].items {
			isSchool := func(f *fact) bool { return strings.HasSuffix(f.text, noun) }
			if school := slices.IndexFunc(it.facts, isSchool); school >= 0 && !t.answered {
				m.fillSchoolLine(t, it, it.facts[school])
			}
		}
	}
}

func (m *mapper) fillSchoolLine(name *target, it *item, school *fact) {
	reason := m.Language.Format("from the list %s", "목록 %s의 항목", it.list.key)
	for _, t := range m.targets {
		if !name.sameLine(t) || !t.isOpen() || t.isChoice() {
			continue
		}
		at := slices.IndexFunc(it.facts, func(f *fact) bool {
			switch {
			case t == name:
				return f == school
			case t.Expects.Type == form.TypePeriod:
				return len(f.ends) == 2
			case t.Expects.Type == form.TypeDate:
				return f.shape == korean.ShapeDate && f.key.main.Has(endWords...)
			}
			return f.key.main.Has("major") && (t.label.main.Has("major") || strings.HasPrefix(t.After, "과"))
		})
		if t.taken = true; at >= 0 {
			m.propose(t, it.facts[at].expr, likely, reason)
		}
	}
}
