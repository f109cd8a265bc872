package extract

import (
	"context"
	"fmt"
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/mapper"
	"github.com/seogi/seogi/internal/shape"
	"github.com/seogi/seogi/internal/vocab"
)

// Bounds on the search for better keys: how often a form is mapped, and how
// many pairs of an answer and a blank all those mappings may weigh.
const (
	maxTrials = 8
	maxPairs  = 1_000_000
)

// chooseKeys spells each topic in the first way that the mapper reads back to
// its place. In each trial, all the topics that have not come back try their
// next spelling at once.
func chooseKeys(ctx context.Context, topics []*topic, blankForm *form.Analysis, words *vocab.Vocabulary) (form.Record, error) {
	best := make([]int, len(topics))
	pairs := 1
	for _, t := range topics {
		pairs += len(t.answers) * len(blankForm.Blanks)
	}
	trials := min(maxTrials, maxPairs/pairs)
	if trials < 2 {
		return assemble(topics, best), nil
	}
	scores := comeBack(topics, best, blankForm, words)
	for n := 1; n < trials; n++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		trial := slices.Clone(best)
		for i, t := range topics {
			if scores[i] < len(t.answers) && n < len(t.spellings) {
				trial[i] = n
			}
		}
		if slices.Equal(trial, best) {
			break
		}
		for i, score := range comeBack(topics, trial, blankForm, words) {
			if score <= scores[i] {
				trial[i] = best[i]
			}
		}
		if better := comeBack(topics, trial, blankForm, words); sum(better) > sum(scores) {
			best, scores = trial, better
		}
	}
	return assemble(topics, best), nil
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

// comeBack counts, for each topic, the answers that a fill would put in place.
func comeBack(topics []*topic, choice []int, blankForm *form.Analysis, words *vocab.Vocabulary) []int {
	data := assemble(topics, choice)
	shaper := shape.New(blankForm, data)
	written := map[string]string{}
	for _, e := range mapper.Map(blankForm, data, mapper.Options{Vocabulary: words}).Entries {
		if rendering, err := shaper.Render(e); err == nil && e.AddedRow == 0 {
			written[e.Blank] = rendering.Text
		}
	}
	scores := make([]int, len(topics))
	for i, t := range topics {
		for _, a := range t.answers {
			for _, slot := range slices.Compact([]string{a.slot(), a.ID}) {
				if text, ok := written[slot]; ok && a.isSaidBy(text) {
					scores[i]++
					break
				}
			}
		}
	}
	return scores
}

var leadingZero = pattern(`\b0+|[년월일원]`)

// isSaidBy reports whether text is the answer, however a date or amount is spelt.
func (a *answer) isSaidBy(text string) bool {
	gist := func(text string) string { return korean.Letters(leadingZero().ReplaceAllString(text, "")) }
	return gist(text) == gist(a.value()) || gist(text) == gist(a.printed) || a.value() == yes
}

// assemble makes a record of the chosen spellings. What a form asks twice is
// kept once, and a key that is taken by another value gives way.
func assemble(topics []*topic, choice []int) form.Record {
	r := recorder{values: map[string]string{}, groups: map[string]bool{}}
	for i, t := range topics {
		options := t.spellings[choice[i]:]
		chosen := options[max(slices.IndexFunc(options, r.accepts), 0)]
		if len(t.answers) > 1 {
			chosen = options[0]
		}
		r.add(chosen)
	}
	return r.record
}

// A recorder builds a record that is a tree: no key is both a value and a group.
type recorder struct {
	record form.Record
	values map[string]string
	// groups says of each whether it is a list.
	groups map[string]bool
}

// clash returns the step at which an entry runs into what is recorded, or -1.
func (r *recorder) clash(e entry) int {
	for i := range e.path {
		key := form.JoinKey(e.path[:i+1])
		value, isValue := r.values[key]
		isList, isGroup := r.groups[key]
		if last := i == len(e.path)-1; last && (isGroup || isValue && value != e.value) || !last && (isValue || isGroup && isList != e.path[i+1].IsIndex()) {
			return i
		}
	}
	return -1
}

func (r *recorder) accepts(s spelling) bool {
	return !slices.ContainsFunc(s, func(e entry) bool { return r.clash(e) >= 0 })
}

// add records a spelling, numbering the names that are taken: 성명 2.
func (r *recorder) add(s spelling) {
	// A list moves as a whole, so that the rows of two tables never mix.
	if len(s) > 0 && slices.ContainsFunc(s[0].path, form.Step.IsIndex) {
		original := s
		for n := 2; !r.accepts(s) && n < len(r.record)+3; n++ {
			s = slices.Clone(original)
			for i := range s {
				s[i].path = numbered(s[i].path, 0, n)
			}
		}
	}
	for _, e := range s {
		original := e.path
		for n, at := 2, r.clash(e); at >= 0; n, at = n+1, r.clash(e) {
			for original[at].IsIndex() {
				at--
			}
			e.path = numbered(original, at, n)
		}
		key := form.JoinKey(e.path)
		if _, known := r.values[key]; known {
			continue
		}
		r.values[key] = e.value
		for i := 1; i < len(e.path); i++ {
			r.groups[form.JoinKey(e.path[:i])] = e.path[i].IsIndex()
		}
		r.record = append(r.record, form.Fact{Key: key, Value: e.value})
	}
}

func numbered(steps []form.Step, at, n int) []form.Step {
	steps = slices.Clone(steps)
	steps[at].Name = fmt.Sprint(steps[at].Name, " ", n)
	return steps
}
