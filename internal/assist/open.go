package assist

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/seogi/seogi/form"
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
	entries, guesses := make(map[string]form.Entry), make(map[string][]string)
	for _, e := range plan.Entries {
		if blanks := a.slots[e.Blank]; len(blanks) > 0 && e.AddedRow == 0 {
			entries[slotOf(blanks[0])] = e
		}
	}
	for _, q := range plan.Questions {
		if len(q.Candidates) > 0 && q.Candidates[0].AddedRow == 0 {
			guesses[q.Blank] = q.Candidates[0].Keys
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
			d.Guess = guesses[d.Blank]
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

// formsToFill keeps to the forms of a bundle that the data has picked by a
// value, which the model cannot see.
func (a *Assistant) formsToFill(plan *form.Plan, scope Scope) []int {
	if scope.Forms != nil || !hasWarning(plan, "forms-chosen") {
		return scope.Forms
	}
	return a.formsOf(plan.Entries)
}

func (a *Assistant) formsOf(entries []form.Entry) []int {
	forms := []int{}
	for _, e := range entries {
		if blanks := a.slots[e.Blank]; len(blanks) > 0 && !slices.Contains(forms, blanks[0].Form) {
			forms = append(forms, blanks[0].Form)
		}
	}
	return forms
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
