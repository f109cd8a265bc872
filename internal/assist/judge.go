package assist

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// judge turns the mappings that hold up into entries.
func (a *Assistant) judge(s *sheet, mappings []mapping, listed map[string]bool, plan *form.Plan) (entries []form.Entry) {
	for _, m := range mappings {
		i := slices.IndexFunc(s.open, func(b *form.Blank) bool { return slotOf(b) == m.Blank })
		if i < 0 || slices.ContainsFunc(m.Keys, func(key string) bool { return !listed[key] }) {
			continue
		}
		entry, ok := a.entry(s.open[i], m)
		if !ok {
			continue
		}
		if twice := slices.IndexFunc(entries, func(e form.Entry) bool { return e.Blank == m.Blank }); twice < 0 {
			entries = append(entries, entry)
		} else if !SameSource(entries[twice], entry) {
			entries[twice].Confidence = doubtful
		}
	}
	for i := range entries {
		switch e := &entries[i]; {
		case isScattered(*e, entries):
			e.Confidence = doubtful
		case e.Confidence == sure && isBestGuess(*e, plan):
			e.Confidence, e.Reason = agreed, a.Language.Text("the model agrees with the rules' guess", "규칙의 추측에 모델이 동의")
		case !a.Model.Reliable(): // a small model is sure of everything
			e.Confidence = doubtful
		}
	}
	return entries
}

// entry checks one mapping against its blank and the data.
func (a *Assistant) entry(b *form.Blank, m mapping) (entry form.Entry, ok bool) {
	expr, err := formula.Decode(m.Keys, strings.TrimSpace(m.Transform))
	if err != nil || m.Transform == "" && len(m.Keys) > 1 {
		return entry, false
	}
	entry = form.Entry{Blank: m.Blank, Label: caption(b), Confidence: doubtful, Reason: a.Language.Text("chosen by the model", "모델이 고름")}
	if entry.Keys, entry.Transform = expr.Encode(); len(entry.Keys) == 0 || hasOwnWords(entry.Transform, b) {
		return entry, false
	}
	rendering, err := a.shaper.Render(entry)
	if err != nil || len(rendering.Writes) == 0 && b.Kind != form.KindCheck {
		return entry, false
	}
	if m.Sure && !a.looksWrong(b, rendering.Text) && !a.makesUpConsent(b, entry) {
		entry.Confidence = sure
	}
	return entry, true
}

// hasOwnWords reports whether a transform quotes anything but punctuation and
// the words that the blank itself offers.
func hasOwnWords(transform string, b *form.Blank) bool {
	offered := slices.Concat(b.Expects.Options, b.ColumnHeaders, b.RowHeaders, []string{b.Label})
	if b.Kind == form.KindCheck {
		offered = append(offered, "예")
	}
	for i, part := range strings.Split(transform, "'") {
		words := korean.Letters(part)
		if quoted := i%2 == 1; quoted && words != "" && !slices.ContainsFunc(offered, func(o string) bool { return strings.Contains(korean.Letters(o), words) }) {
			return true
		}
	}
	return false
}

// makesUpConsent reports whether a tick on a consent would come from the
// model's words and not from a value of the user's.
func (a *Assistant) makesUpConsent(b *form.Blank, entry form.Entry) bool {
	wording := strings.Join(slices.Concat(b.Expects.Options, b.Groups, []string{b.Label, b.Option, b.Before, b.After}), " ")
	return strings.Contains(entry.Transform, "first(") && strings.Contains(korean.Letters(wording), "동의")
}

// shapesFor are the looks that a value has if it is what a label asks for.
var shapesFor = map[vocab.Sense][]korean.Shape{
	"phone":      {korean.ShapePhone, korean.ShapeMobile, korean.ShapeCode, korean.ShapeNumber},
	"mobile":     {korean.ShapeMobile, korean.ShapePhone},
	"fax":        {korean.ShapePhone, korean.ShapeCode},
	"email":      {korean.ShapeEmail},
	"rrn":        {korean.ShapeRegistration, korean.ShapeBusinessNumber, korean.ShapeDate, korean.ShapeNumber},
	"bizno":      {korean.ShapeBusinessNumber, korean.ShapeRegistration, korean.ShapeNumber},
	"birthdate":  {korean.ShapeDate, korean.ShapeRegistration, korean.ShapeBusinessNumber, korean.ShapeNumber},
	"personname": {korean.ShapeText},
	"address":    {korean.ShapeAddress, korean.ShapeText, korean.ShapeProse},
}

// looksWrong reports whether a value is plainly not what a blank asks for, such
// as a date for 이메일. Rendering lets any text into a plain cell.
func (a *Assistant) looksWrong(b *form.Blank, value string) bool {
	shape, piece := korean.ShapeOf(value), b.Gaps[0].Piece
	switch {
	case piece == form.PieceLetter:
		return shape == korean.ShapeNumber && strings.Contains(value, ",") // an amount would start from the left
	case piece != form.PieceWhole || b.Kind == form.KindCheck:
		return false
	case slices.Contains([]string{"월", "일"}, korean.Letters(b.Label)):
		return shape == korean.ShapeDate
	}
	label := a.Vocabulary.Parse(b.Label)
	shapes, known := shapesFor[label.Head().Sense]
	// Where a cell has several blanks, the label may be about any of them.
	alone := a.slots[b.At+"#1"] == nil
	return known && alone && len(label) == 1 && !slices.Contains(shapes, shape)
}

// isScattered reports whether one value is proposed for many different labels,
// as a model does that has lost its way.
func isScattered(entry form.Entry, entries []form.Entry) bool {
	labels := make(map[string]bool)
	for _, e := range entries {
		if SameSource(e, entry) {
			labels[e.Label] = true
		}
	}
	return len(labels) > 3
}

func isBestGuess(entry form.Entry, plan *form.Plan) bool {
	return slices.ContainsFunc(plan.Questions, func(q form.Question) bool {
		return len(q.Candidates) > 0 && spotOf(q.Candidates[0]) == spotOf(entry) && SameSource(q.Candidates[0], entry)
	})
}
