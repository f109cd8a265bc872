package extract

import (
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// noticePages is the least length of a notice that has forms annexed to it. A
// shorter opening part is rather the main form.
const noticePages = 3

// withoutPrinted drops what the form's issuer printed in the manner of an
// answer: the notice before the forms, tables of criteria, terms of a consent.
func (l lexicon) withoutPrinted(answers []*answer, blankForm *form.Analysis) []*answer {
	firstForm := firstFormAfterNotice(blankForm)
	lists := l.filledLists(answers, blankForm)
	answers = slices.DeleteFunc(answers, func(a *answer) bool {
		switch {
		case a.finds[0].field != nil || a.Kind == form.KindCheck:
			return false
		case a.Form < firstForm || isNotice(a.Label) || isNotice(a.finds[0].label):
			return true
		case !l.isSpecific(a.value()) && slices.ContainsFunc(a.Groups, isNotice):
			return true
		case a.Row != nil:
			return !lists[a.Row.List]
		case l.isSpecific(a.value()):
			return false
		case a.guessed:
			return !l.asks(a.Label)
		}
		return l.Parse(bare(a.Label)).Head().Class == vocab.Unknown && (length(a.value()) > 30 || length(bare(a.Label)) > 12) || bullet.MatchString(a.value()) && !l.knows(a.Label)
	})
	// Whoever fills a form in leaves a name, a date, a number or a tick, so a
	// form of a bundle that has none holds only its own examples.
	filled := map[int]bool{}
	for _, a := range answers {
		filled[a.Form] = filled[a.Form] || l.isSurelyFilled(a) && !clockOrSpan.MatchString(a.value())
	}
	return slices.DeleteFunc(answers, func(a *answer) bool { return !filled[a.Form] })
}

// Examples of working hours are as specific as any value.
var clockOrSpan = pattern(`^\D*\d{1,2}·?(?:시|시간|일|분)(?:·?\d\d?분)?$`)

func (l lexicon) isSurelyFilled(a *answer) bool {
	return a.finds[0].field != nil || a.Kind == form.KindCheck || l.isSpecific(a.value()) && korean.ShapeOf(a.value()) != korean.ShapeDuration
}

// firstFormAfterNotice returns the number of the first annex, if a notice comes
// before it, and otherwise 0.
func firstFormAfterNotice(blankForm *form.Analysis) int {
	i := slices.IndexFunc(blankForm.Forms, func(part form.Part) bool { return part.Annex != "" })
	if i < 0 || blankForm.Forms[i].Page <= noticePages {
		return 0
	}
	annex := blankForm.Forms[i].Number
	if slices.ContainsFunc(blankForm.Blanks, func(b form.Blank) bool { return b.Form < annex && b.Signed }) {
		return 0
	}
	return annex
}

// filledLists tells the tables of rows that somebody filled in from those that
// only inform: they have rows to spare, or a name, a date or a number in them.
func (l lexicon) filledLists(answers []*answer, blankForm *form.Analysis) map[string]bool {
	filled, lastRow := map[string]bool{}, map[string]int{}
	for _, a := range answers {
		if a.Row != nil {
			filled[a.Row.List] = filled[a.Row.List] || l.isSurelyFilled(a)
			lastRow[a.Row.List] = max(lastRow[a.Row.List], a.Row.Index)
		}
	}
	for _, blank := range blankForm.Blanks {
		if blank.Row != nil && !blank.Row.Total && len(blank.RowHeaders) == 0 && blank.Row.Index > lastRow[blank.Row.List] {
			filled[blank.Row.List] = true
		}
	}
	return filled
}
