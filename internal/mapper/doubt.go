package mapper

import (
	"maps"
	"regexp"
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/shape"
	"github.com/seogi/seogi/internal/vocab"
)

// doubt turns a target's candidates into a question.
func (t *target) doubt() {
	for i := range t.candidates {
		t.candidates[i].confidence = min(t.candidates[i].confidence, t.candidates[i].confidence*doubtful/likely)
	}
	t.answered = false
}

// followOptions keeps an option and the gap that belongs to it together: a value
// named for the option ticks it, and any other needs the tick.
func (m *mapper) followOptions() {
	ticked := map[*form.Blank]bool{}
	for _, t := range m.targets {
		if t.isChoice() && t.answered {
			for _, write := range t.ranked()[0].writes {
				ticked[write.Blank] = true
			}
		}
	}
	var option *form.Blank
	owners := map[*form.Blank]*form.Blank{}
	for i := range m.analysis.Blanks {
		blank := &m.analysis.Blanks[i]
		if blank.Kind == form.KindCheck {
			option = blank
		} else if option != nil && option.At == blank.At && option.Gaps[0].Line == blank.Gaps[0].Line && option.After != "" && option.After == blank.Before && !blank.Signed {
			owners[blank] = option
		}
	}
	for _, t := range slices.Clone(m.targets) {
		option := owners[t.Blank]
		if option == nil || !t.answered || ticked[option] {
			continue
		}
		if _, fit := shape.Choose([]string{option.Option}, t.Label); fit < shape.FitExact {
			t.doubt()
			continue
		}
		best := t.ranked()[0]
		m.tickAlone(t, option, formula.Call("first", formula.Literal("예"), best.expr), min(best.confidence, likely), m.Language.Text("its gap is filled", "딸린 빈칸을 채움"))
	}
}

// doubtSparseRows holds back a row that no list fills and single facts fill
// less than half of: its table is about something that the data does not have.
func (m *mapper) doubtSparseRows() {
	rows := map[string][]*target{}
	for _, t := range m.targets {
		if t.Row != nil && t.Row.Index == 0 && len(t.RowHeaders) == 0 && !t.isChoice() && !t.label.main.Has("remark") {
			rows[t.Row.List] = append(rows[t.Row.List], t)
		}
	}
	for _, row := range rows {
		answered := slices.DeleteFunc(slices.Clone(row), func(t *target) bool { return !t.answered })
		if len(answered)*2 > len(row) || slices.ContainsFunc(row, func(t *target) bool { return t.inList }) {
			continue
		}
		for _, t := range answered {
			if best := t.ranked()[0]; t.attribute != "" || best.confidence < probable+0.01 || best.confidence < sure && len(row) > 4 {
				t.doubt()
			}
		}
	}
}

// laterErrands name the forms of a bundle that are for some later occasion.
var laterErrands = []vocab.Sense{"change", "cancel", "transfer", "settle", "objection", "consortium", "subcontract"}

// laterMoment matches a title's remark on when its form is due.
var laterMoment = regexp.MustCompile(`(?:종료|완료|낙찰|선정|합격|계약|체결|변경|필요|해당)\s?(?:시|후|된)|(?:낙찰|선정|합격|해당)(?:자|업체|기업)`)

// othersForm matches the titles in a bundle that its issuer fills in, or both
// sides once the bid is won; ownAssessment those of them that the bidder does.
var (
	othersForm    = regexp.MustCompile(`(?:(?:평가|심사|채점|집계)(?:표|서)|조서|통지서|통보서|계약서|협약서)(?:안)?$`)
	ownAssessment = regexp.MustCompile(`자\s*[기가체]|공\s*적`)
)

// hasOwnData reports whether a form takes data that no standing profile holds
// and no other form of the bundle takes.
func (m *mapper) hasOwnData(part int) bool {
	here, elsewhere := map[string]bool{}, map[string]bool{}
	for _, t := range m.targets {
		if !t.answered {
			continue
		}
		keys, _ := t.ranked()[0].expr.Encode()
		for _, key := range keys {
			if t.Form != part {
				elsewhere[key] = true
			} else if t.inList {
				return true
			} else if t.party == nil || !m.parties.isStanding(t.party) {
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
		later := laterMoment.MatchString(part.Title+part.Annex) || othersForm.MatchString(korean.Letters(remark.ReplaceAllString(part.Title, ""))) && !ownAssessment.MatchString(part.Title) || slices.ContainsFunc(laterErrands, func(errand vocab.Sense) bool {
			return m.read(part.Title).main.Has(errand) && !m.mentions(errand)
		})
		if n == main || answered[n] == 0 || !later && (asked[n] < 4 || answered[n]*100 >= asked[n]*36) {
			continue
		}
		for _, t := range m.targets {
			if t.Form == n {
				t.doubt()
			}
		}
		m.warn("form-held-back", "", m.Language.Format("form %d (%s) seems to be for another occasion; --only %[1]d fills it",
			"%d번 서식(%s)은 이번 건과 무관해 보여 비워 둡니다. 채우려면 --only %[1]d", n, part.Title))
	}
}

// mentions reports whether any key of the data has the word.
func (m *mapper) mentions(sense vocab.Sense) bool {
	return slices.ContainsFunc(m.facts, func(f *fact) bool { return f.key.main.Has(sense) || f.path.Has(sense) }) ||
		slices.ContainsFunc(m.lists, func(l *list) bool { return l.name.Has(sense) })
}
