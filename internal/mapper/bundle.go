package mapper

import (
	"maps"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/vocab"
)

// laterErrands name the forms of a bundle that are for some later occasion.
var laterErrands = []vocab.Sense{"change", "cancel", "refund", "transfer", "settle", "objection", "consortium", "subcontract"}

// laterMoment matches a title's remark on when its form is due.
var laterMoment = lazy.Regexp(`(?:종료|완료|낙찰|선정|합격|계약|체결|변경|필요|해당)\s?(?:시|후|된)|(?:낙찰|선정|합격|해당)(?:자|업체|기업)`)

// hasOwnData reports whether a form takes data that no standing profile holds
// and no other form of the bundle takes.
func (m *mapper) hasOwnData(part int) bool {
	here, elsewhere := map[string]bool{}, map[string]bool{}
	for _, t := range m.targets {
		for _, key := range t.keys() {
			switch {
			case t.Form != part:
				elsewhere[key] = true
			case t.inList:
				return true
			case t.party == nil || !m.parties.isStanding(t.party):
				here[key] = true
			}
		}
	}
	maps.DeleteFunc(here, func(key string, _ bool) bool { return elsewhere[key] })
	return len(here) > 1
}

// doubtOtherErrands holds back the forms of a bundle that the data was not
// gathered for: it answers little of them, or they are for a later occasion.
func (m *mapper) doubtOtherErrands() {
	if m.Forms != nil || len(m.analysis.Forms) < 2 {
		return
	}
	asked, answered := map[int]int{}, map[int]int{}
	main := 0
	for _, t := range m.targets {
		if t.answered {
			answered[t.Form]++
		}
		if t.answered || t.Row == nil && !t.isChoice() && t.Kind != form.KindProse && t.Label != "" {
			asked[t.Form]++
		}
		if answered[t.Form] > answered[main] {
			main = t.Form
		}
	}
	for _, part := range m.analysis.Forms {
		n := part.Number
		if n != main && m.hasOwnData(n) {
			continue
		}
		later := m.isForAnotherDay(part)
		if n == main || answered[n] == 0 || !later && (asked[n] < 4 || answered[n]*100 >= asked[n]*36) {
			continue
		}
		for _, t := range m.targets {
			if t.Form == n {
				t.holdBack()
			}
		}
		m.warn("form-held-back", "", m.Language.Format("form %d (%s) seems to be for another occasion; --only %[1]d fills it",
			"%d번 서식(%s)은 이번 건과 무관해 보여 비워 둡니다. 채우려면 --only %[1]d", n, part.Title))
	}
}

// isForAnotherDay reports whether a form's title says that it is not for now, or not for the filler.
func (m *mapper) isForAnotherDay(part form.Part) bool {
	name := korean.Letters(remark().ReplaceAllString(part.Title, ""))
	if laterMoment().MatchString(part.Title+part.Annex) || othersForm().MatchString(name) && !ownAssessment().MatchString(part.Title) {
		return true
	}
	return slices.ContainsFunc(laterErrands, func(errand vocab.Sense) bool { return m.read(part.Title).main.Has(errand) && !m.mentions(errand) })
}

// mentions reports whether any key of the data has the word.
func (m *mapper) mentions(sense vocab.Sense) bool {
	return slices.ContainsFunc(m.facts, func(f *fact) bool { return f.key.main.Has(sense) || f.path.Has(sense) }) ||
		slices.ContainsFunc(m.lists, func(l *list) bool { return l.name.Has(sense) })
}

// chooseForms returns the parts to fill, or nil for all. The data picks some by
// naming their title, as in 계약서 종류: 단시간근로자 표준근로계약서.
func (m *mapper) chooseForms() []int {
	if m.Forms != nil || len(m.analysis.Forms) < 2 {
		return m.Forms
	}
	for _, f := range m.facts {
		if f.shape != korean.ShapeText || f.attribute != "" {
			continue
		}
		var exact, partial []int
		value := korean.Letters(f.text)
		for _, part := range m.analysis.Forms {
			title := korean.Letters(part.Title)
			if title == value {
				exact = append(exact, part.Number)
			} else if len(value) >= len("위촉장") && strings.Contains(title, value) && (strings.HasSuffix(value, "서") || f.key.main.Has("template")) {
				partial = append(partial, part.Number)
			}
		}
		if exact == nil {
			exact = partial
		}
		if exact != nil {
			m.used[f.name] = true
			m.warn("forms-chosen", "", m.Language.Format("only the form that %s names is filled; --only picks others",
				"%s에 적힌 서식만 채웁니다. 다른 서식은 --only로 고르세요", f.name))
			return exact
		}
	}
	return nil
}

// othersForm matches the titles in a bundle that its issuer fills in, or both
// sides once the bid is won; ownAssessment those of them that the bidder does.
var (
	othersForm    = lazy.Regexp(`(?:(?:평가|심사|채점|집계)(?:표|서)|조서|통지서|통보서|계약서|협약서)(?:안)?$`)
	ownAssessment = lazy.Regexp(`자\s*[기가체]|공\s*적`)
)
