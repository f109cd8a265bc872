package extract

import (
	"slices"

	"github.com/seogi/seogi/form"
)

// withoutNotices drops what the form's issuer wrote in the manner of an answer.
func (l lexicon) withoutNotices(answers []*answer) []*answer {
	return slices.DeleteFunc(answers, func(a *answer) bool {
		return a.Kind != form.KindCheck && (isNotice(a.Label) || isNotice(a.finds[0].label))
	})
}
