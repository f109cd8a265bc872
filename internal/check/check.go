// Package check finds what would embarrass the submission of a filled form, and
// removes the guide text that a form asks to have deleted.
//
// It sees the filled document alone. What the analyzer still finds there is
// what nobody filled in. Each rule has a file, and keeps quiet where it cannot
// tell: a list with false alarms is not read to its end.
package check

import (
	"cmp"
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/vocab"
)

// A Finding is one thing to mend, or to look at. Package seogi documents its fields.
type Finding struct {
	Code    string
	Sure    bool
	At      string
	Form    int
	Page    int
	Text    string
	Message string
}

// Options tune a check.
type Options struct {
	Vocabulary *vocab.Vocabulary
	Language   locale.Language
	// Forms are the numbers of the forms to check. Nil means those of a bundle
	// that somebody has begun to fill.
	Forms []int
}

// A checker gathers the findings of one document.
type checker struct {
	*outline
	locale.Language
	words *vocab.Vocabulary
	forms []int
	// edited tells the places that a program has written to.
	edited func(hwp.Place) bool
	// guided are the addresses of guide text, which no other rule looks at.
	guided   map[string]bool
	findings []Finding
}

// Check returns the findings of an analyzed document, in reading order.
func Check(doc *hwp.Document, analysis *form.Analysis, opts Options) []Finding {
	c := &checker{outline: newOutline(doc, analysis), Language: opts.Language, words: cmp.Or(opts.Vocabulary, vocab.Default()), forms: opts.Forms}
	c.edited, c.guided = c.editedSinceLayout(), map[string]bool{}
	if c.forms == nil {
		c.pickBegunForms()
	}
	c.findGuides()
	c.findSamples()
	c.findEmptyBlanks()
	c.findOpenConsents()
	c.findOverflows()
	c.findWrongTotals()
	c.findWrongBusinessNumbers()
	slices.SortStableFunc(c.findings, func(a, b Finding) int { return c.position[a.At] - c.position[b.At] })
	return c.findings
}

// report adds a finding at a place, unless its form is not being checked or
// the same has been said there.
func (c *checker) report(at string, f Finding) {
	f = c.locate(at, f)
	if slices.Contains(c.forms, f.Form) && !slices.Contains(c.findings, f) {
		c.findings = append(c.findings, f)
	}
}

func (c *checker) locate(at string, f Finding) Finding {
	f.At, f.Form, f.Page, f.Text = at, c.formOf(at), c.place(at).Paragraphs()[0].Page(), excerpt(f.Text)
	return f
}

// reported reports whether a place has a finding with one of the codes.
func (c *checker) reported(at string, codes ...string) bool {
	return slices.ContainsFunc(c.findings, func(f Finding) bool { return f.At == at && slices.Contains(codes, f.Code) })
}
