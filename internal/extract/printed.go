package extract

import (
	"slices"
	"strings"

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
		case l.isTerms(a) || l.isLabelToo(a):
			return true
		case a.Row != nil:
			return !lists[a.Row.List]
		case a.Label != "" && number().FindString(a.Label) == a.Label:
			return true // a table of figures, whose header was missed
		case l.isSpecific(a.value()):
			return false
		case a.guessed:
			return !l.asks(a.Label)
		}
		return l.Parse(bare(a.Label)).Head().Class == vocab.Unknown && (length(a.value()) > 30 || length(bare(a.Label)) > 12) ||
			bullet().MatchString(a.value()) && !l.knows(a.Label)
	})
	return l.inFilledForms(answers, len(blankForm.Forms) > 1)
}

// isTerms reports whether an answer is text under the heading of a notice. The
// signature block of a consent often stands under one too.
func (l lexicon) isTerms(a *answer) bool {
	isText := !l.isSpecific(a.value()) || strings.Contains(a.value(), ", ") && korean.ShapeOf(a.value()) != korean.ShapeAddress
	return isText && slices.ContainsFunc(a.Groups, isNotice)
}

// isLabelToo reports whether an answer is rather a label beside its own: a year
// beside a year, or the post of whoever is to sign.
func (l lexicon) isLabelToo(a *answer) bool {
	value, head := a.value(), l.Parse(bare(a.Label)).Head()
	return korean.Letters(value) == korean.Letters(a.Label) || yearLabel().MatchString(value) && yearLabel().MatchString(a.Label) ||
		l.knows(value) && !korean.LooksLikePerson(value) && (a.Signed || a.guessed && head.Class.IsAttribute()) || a.Row == nil && l.namesAttribute(value)
}

// inFilledForms keeps the answers of the forms that somebody has filled in.
// Whoever does leaves a name, a date or a tick. A form of a bundle without one
// holds the issuer's examples, unless it is all figures or all prose.
func (l lexicon) inFilledForms(answers []*answer, bundle bool) []*answer {
	if !slices.ContainsFunc(answers, l.isSurelyFilled) {
		return nil
	}
	if !bundle {
		return answers
	}
	personal, figures := map[int]bool{}, map[int]bool{}
	for _, a := range answers {
		sure := l.isSurelyFilled(a) && !clockOrSpan().MatchString(a.value())
		figures[a.Form] = figures[a.Form] || sure && a.Row != nil
		personal[a.Form] = personal[a.Form] || sure && (a.Kind == form.KindCheck || !slices.Contains(impersonal, korean.ShapeOf(a.value())))
	}
	return slices.DeleteFunc(answers, func(a *answer) bool {
		isEssay := a.finds[0].whole && a.Row == nil && sentence().MatchString(a.value()) && !bullet().MatchString(a.value())
		return !personal[a.Form] && !isEssay && (a.Row == nil || !figures[a.Form])
	})
}

var impersonal = []korean.Shape{korean.ShapeNumber, korean.ShapeCode, korean.ShapeTime, korean.ShapeDuration}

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
	for _, a := range answers {
		// One row of short words is pairs of label and value, set one above the other.
		if a.Row != nil && lastRow[a.Row.List] == 0 && len(a.RowHeaders) == 0 && length(a.value()) < 20 && !l.asks(a.value()) {
			filled[a.Row.List] = true
		}
	}
	for _, blank := range blankForm.Blanks {
		if blank.Row != nil && !blank.Row.Total && len(blank.RowHeaders) == 0 && blank.Row.Index > lastRow[blank.Row.List] {
			filled[blank.Row.List] = true
		}
	}
	return filled
}
