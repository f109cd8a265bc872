package assist

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

const (
	// mostBlanks bounds the open blanks of one request, so that it suits a small
	// model's context.
	mostBlanks = 40
	// mostFilled bounds the filled blanks that are shown beside them.
	mostFilled = 16
)

// A Scope narrows down which blanks may be filled.
type Scope struct {
	// Forms are the numbers of the parts to fill, or nil for all.
	Forms []int
	// Closed reports whether the user has decided on a blank already.
	Closed func(blank string) bool
}

// A sheet is the blanks of one request: a table, or the text between tables.
type sheet struct {
	at, title string
	open      []*form.Blank
	// lines describe the open blanks and some filled ones, in reading order.
	lines  []description
	filled int
}

// sheets gathers the blanks that a plan leaves open or unsure.
func (a *Assistant) sheets(plan *form.Plan, scope Scope) (sheets []*sheet) {
	entries := make(map[string]form.Entry)
	for _, e := range plan.Entries {
		if blanks := a.slots[e.Blank]; len(blanks) > 0 && e.AddedRow == 0 {
			entries[slotOf(blanks[0])] = e
		}
	}
	forms, rows := a.formsToFill(plan, scope), a.longestList()
	current := make(map[string]*sheet)
	for b := range a.fillable(forms) {
		at, _, inTable := strings.Cut(b.At, ":")
		place := at
		if !inTable {
			place = strconv.Itoa(b.Form)
		}
		entry, filled := entries[slotOf(b)]
		spare := b.Row != nil && !b.Row.Total && len(b.RowHeaders) == 0 && b.Sample == "" && b.Row.Index >= rows
		if !filled && (spare || scope.Closed != nil && scope.Closed(slotOf(b))) {
			continue
		}
		s := current[place]
		if s == nil || len(s.open) == mostBlanks {
			s = &sheet{at: at, title: a.titleOf(b)}
			current[place], sheets = s, append(sheets, s)
		}
		switch d := describe(b); {
		case !filled:
			s.open, s.lines = append(s.open, b), append(s.lines, d)
		case s.filled < mostFilled && entry.Value == nil:
			s.filled, s.lines = s.filled+1, append(s.lines, description{Blank: d.Blank, Label: d.Label, Row: d.Row, Filled: entry.Keys})
		}
	}
	return slices.DeleteFunc(sheets, func(s *sheet) bool { return len(s.open) == 0 })
}

// fillable yields the blanks that are the filler's, a series as its first.
func (a *Assistant) fillable(forms []int) func(yield func(*form.Blank) bool) {
	return func(yield func(*form.Blank) bool) {
		for i := range a.Analysis.Blanks {
			b := &a.Analysis.Blanks[i]
			if b.OffLimits == "" && a.slots[slotOf(b)][0] == b && (forms == nil || slices.Contains(forms, b.Form)) && !yield(b) {
				return
			}
		}
	}
}

func (a *Assistant) knowsMostKeys() bool {
	isKnown := func(word vocab.Word) bool { return word.Class != vocab.Unknown }
	known := 0
	for _, fact := range a.Data {
		if slices.ContainsFunc(a.Vocabulary.Parse(fact.Key), isKnown) {
			known++
		}
	}
	return 2*known > len(a.Data)
}

// formsToFill keeps to the rules' choice among the forms of a bundle, which
// rests on values that the model cannot see. It is nil for all.
func (a *Assistant) formsToFill(plan *form.Plan, scope Scope) []int {
	// Rules that understood few of the keys cannot tell what the data is for.
	understood := 4*len(plan.Unmapped) <= 3*len(a.Data) && a.knowsMostKeys()
	chosen, heldBack := hasWarning(plan, "forms-chosen"), understood && hasWarning(plan, "form-held-back")
	if scope.Forms != nil || !chosen && !heldBack {
		return scope.Forms
	}
	written, asked := make(map[int]bool), make(map[int]bool)
	for _, e := range plan.Entries {
		written[a.slots[e.Blank][0].Form] = true
	}
	for _, q := range plan.Questions {
		asked[a.slots[q.Blank][0].Form] = true
	}
	forms := []int{}
	for _, part := range a.Analysis.Forms {
		n := part.Number
		if written[n] || chosen && len(written) == 0 && a.isNamedInData(part) || !chosen && !asked[n] {
			forms = append(forms, n)
		}
	}
	return forms
}

func (a *Assistant) isNamedInData(part form.Part) bool {
	return slices.ContainsFunc(a.Data, func(fact form.Fact) bool {
		value := korean.Letters(fact.Value)
		return len(value) >= len("위촉장") && strings.HasSuffix(korean.Letters(part.Title), value)
	})
}

func hasWarning(plan *form.Plan, code string) bool {
	return slices.ContainsFunc(plan.Warnings, func(n form.Notice) bool { return n.Code == code })
}

// longestList is how many rows of a table the data could fill.
func (a *Assistant) longestList() int {
	// Single facts can fill a few rows too: a head of household, a spouse.
	longest := 4
	for _, fact := range a.facts {
		for _, step := range form.SplitKey(fact.Key) {
			longest = max(longest, step.Index+1)
		}
	}
	// The filler may take a row before those of the list.
	return min(longest, mostItems) + 1
}

func (a *Assistant) titleOf(b *form.Blank) string {
	title := "Form: " + line(clip(cmp.Or(b.FormTitle, "untitled")))
	if n := len(a.Analysis.Forms); n > 1 {
		title += "It is form " + strconv.Itoa(b.Form) + " of " + strconv.Itoa(n) + " in one file. Answer nothing if the data is for another occasion.\n"
	}
	return title
}
