package memory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// The confidence of an alias, by what it has in common with the blank.
const (
	sameBlock    = 0.9 // the label, and whose it is
	sameLabel    = 0.8 // a label that means the same in any block
	anybodyLabel = 0.6 // a label such as 성명, which may be somebody else's here
)

// canAlias reports whether entry may be carried from one form to another: it is
// one plain key, for a blank that its label alone explains. A consent or pledge
// holds only for the form on which it was given.
func (s *Session) canAlias(blank *form.Blank, entry form.Entry) bool {
	if len(entry.Keys) != 1 || entry.Transform != "" || slices.ContainsFunc(form.SplitKey(entry.Keys[0]), form.Step.IsIndex) ||
		korean.Letters(blank.Label+blank.Name) == "" || blank.Row != nil || len(blank.RowHeaders) > 0 || blank.OffLimits != "" {
		return false
	}
	value, _ := s.Data.Get(entry.Keys[0])
	if _, yesOrNo := korean.ParseYesNo(value); yesOrNo {
		return false
	}
	wording := []string{entry.Keys[0], value, blank.Label, blank.Name}
	if blank.Kind == form.KindCheck {
		wording = slices.Concat(wording, blank.Expects.Options, blank.Groups, []string{blank.Before, blank.After, blank.Section})
	}
	return !s.Vocabulary.Parse(strings.Join(wording, ", ")).Has("consent", "pledge")
}

// applyAliases fills blanks from the lessons of other forms, and returns how many.
func (s *Session) applyAliases(plan *form.Plan) (values int) {
	if len(s.aliases) == 0 {
		return 0
	}
	// In a bundle, an alias alone is no reason to start on another form.
	touched, bundle := s.formsOf(plan), len(s.Analysis.Forms) > 1 && s.Forms == nil
	type wording struct {
		form, copy   int
		label, block string
	}
	seen := make(map[wording]bool) // a repeat is for a second person or thing
	for i := range s.Analysis.Blanks {
		blank := &s.Analysis.Blanks[i]
		at, w := spot{blank: cmp.Or(blank.Series, blank.ID)}, wording{blank.Form, blank.Copy, labelOf(blank), blockOf(blank)}
		if seen[w] || !s.mayFill(blank) || bundle && !touched[blank.Form] {
			continue
		}
		seen[w] = true
		if slices.ContainsFunc(s.own, func(l Lesson) bool { return l.spot() == at }) {
			continue
		}
		if entry, rejected, ok := s.bestAlias(blank, at); ok && s.offer(plan, entry, rejected) {
			values++
		}
	}
	return values
}

func (s *Session) bestAlias(blank *form.Blank, at spot) (best form.Entry, rejected []Name, found bool) {
	label := labelOf(blank)
	for _, lesson := range s.aliases {
		if !lesson.Label.is(label) {
			continue
		}
		entry, ok := s.entry(lesson, at, nil)
		if entry.Confidence = s.trust(lesson, blank); ok && entry.Confidence > best.Confidence && s.canAlias(blank, entry) {
			best, rejected, found = entry, lesson.Rejected, true
		}
	}
	best.Reason = s.Language.Text("remembered for this label on another form", "다른 양식의 같은 항목에서 전에 정한 대로")
	return best, rejected, found
}

func (s *Session) trust(lesson Lesson, blank *form.Blank) float64 {
	block, words := blockOf(blank), s.Vocabulary.Parse(caption(blank))
	switch anybodys := !words.NamesParty() && !words.HasClass(vocab.Topic, vocab.Unknown); {
	case lesson.Block.is(block) && (block != "" || !anybodys):
		return sameBlock
	case anybodys || s.isInOtherBlocks(blank):
		return anybodyLabel
	}
	return sameLabel
}

// isInOtherBlocks reports whether the form asks for a blank's label under
// several wider ones.
func (s *Session) isInOtherBlocks(blank *form.Blank) bool {
	return slices.ContainsFunc(s.Analysis.Blanks, func(other form.Blank) bool {
		return other.Form == blank.Form && other.Label == blank.Label && blockOf(&other) != blockOf(blank)
	})
}

// offer weighs an alias against the mapper's proposals, and reports whether it
// is to be written. It displaces only an entry that the user corrected before.
func (s *Session) offer(plan *form.Plan, alias form.Entry, rejected []Name) bool {
	proposed, sure := proposals(plan, spotOf(alias))
	agrees := len(proposed) > 0 && sameSource(proposed[0], alias)
	if sure && (agrees || alias.Confidence < sameBlock || !rejects(rejected, proposed[0])) {
		return false
	}
	if agrees {
		alias.Confidence = max(alias.Confidence, sameLabel)
	}
	if alias.Confidence >= s.Threshold {
		place(plan, alias)
		return true
	}
	candidates := slices.Clone(proposed)
	if !slices.ContainsFunc(candidates, func(e form.Entry) bool { return sameSource(e, alias) }) {
		candidates = append(candidates, alias)
	}
	slices.SortStableFunc(candidates, func(a, b form.Entry) int { return cmp.Compare(b.Confidence, a.Confidence) })
	question(plan, candidates)
	return false
}
