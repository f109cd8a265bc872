// Package mapper decides which of the user's data goes into which blank.
//
// Several matchers propose candidates, each by its own kind of evidence: lists
// for repeating rows, years and row headers for matrices, options for ticks,
// parties for names and addresses, and plain likeness of wording for the rest.
// Every candidate is rendered to see that it suits its blank. The best one wins,
// and its confidence falls as the runner-up comes closer. Last, a rating that was
// fitted to labelled forms weighs that against everything around the candidate.
package mapper

import (
	"cmp"
	"math"
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/parallel"
	"github.com/seogi/seogi/internal/shape"
	"github.com/seogi/seogi/internal/vocab"
)

// Options tune a mapping.
type Options struct {
	// Vocabulary is nil for the built-in one.
	Vocabulary *vocab.Vocabulary
	// Language is that of reasons and warnings.
	Language locale.Language
	// Threshold is the least confidence of an entry; 0 means [form.LowConfidence].
	Threshold float64
	// Forms are the numbers of the parts to fill. Nil leaves it to the data.
	Forms    []int
	Strategy *form.Strategy
	// Avoid lists mappings that failed and must not be proposed again.
	Avoid []form.Entry
}

// The levels of confidence that the matchers give, before the rating.
const (
	certain       = 0.99 // the wording is the same, and so is the owner
	sure          = 0.95 // the meaning is the same
	likely        = 0.85 // something had to be inferred
	probable      = 0.75 // nothing else fits
	byElimination = 0.71
	doubtful      = 0.55 // worth a question
	farOff        = 0.4  // not even that
)

// hopeless is the rated confidence under which a lone candidate is not worth a question.
const hopeless = 0.12

// A candidate is one way to fill a target.
type candidate struct {
	expr       formula.Expr
	confidence float64
	reason     string
	matcher    string
	// proposed is the confidence as its matcher gave it.
	proposed float64
	text     string // as rendered
	writes   []shape.Write
}

// A mapper makes one plan. Lists and wordings are weighed on all cores at once, so
// whatever fit and pair call must change nothing but a cache.
type mapper struct {
	Options
	words    *vocab.Vocabulary
	analysis *form.Analysis
	data     form.Record
	shaper   *shape.Shaper
	values   formula.Data
	phrases  parallel.Cache[string, wording]

	facts   []*fact // outside lists of records
	lists   []*list
	parties *parties
	roles   []*role
	// signedOn is the date of the document, if the data has one.
	signedOn *fact

	// approaches are the strategy's, by table.
	approaches map[string]form.Approach
	// selections remembers what selects has said, since headers come again and again.
	selections parallel.Cache[selection, bool]
	// looks does the same for looksLike, which every table asks.
	looks parallel.Cache[look, bool]

	matcher  string // the one that is running
	targets  []*target
	used     map[string]bool // the keys of confident candidates
	warnings []form.Notice
}

// matchers run in this order: those with the most structure first, so that a
// whole table is decided before its cells are.
var matchers = []struct {
	name string
	run  func(*mapper)
}{
	{"years", (*mapper).matchYears},
	{"lists", (*mapper).matchLists},
	{"plain-lists", (*mapper).matchPlainLists},
	{"school-lines", (*mapper).matchSchoolLines},
	{"cards", (*mapper).matchCards},
	{"parties", (*mapper).matchParties},
	{"latest", (*mapper).matchLatest},
	{"choices", (*mapper).matchChoices},
	{"marks", (*mapper).matchMarks},
	{"marked-items", (*mapper).matchMarkedItems},
	{"dates-in-sentences", (*mapper).matchDatesInSentences},
	{"closing-date", (*mapper).matchClosingDate},
	{"parts", (*mapper).matchParts},
	{"units", (*mapper).matchUnits},
	{"wording", (*mapper).matchWording},
	{"groups", (*mapper).keepGroupsTogether},
	{"signing-date", (*mapper).matchSigningDate},
	{"sentences", (*mapper).matchSentences},
	{"leftovers", (*mapper).matchLeftovers},
	{"followers", (*mapper).matchFollowers},
	{"figures", (*mapper).completeFigures},
	{"options", (*mapper).followOptions},
}

// Map plans the filling of a form. It never fails: what it cannot place is
// listed in the plan.
func Map(analysis *form.Analysis, data form.Record, opts Options) *form.Plan {
	plan := match(analysis, data, opts).decide()
	plan.Tally(data)
	return plan
}

// match returns a mapper whose targets have all their candidates.
func match(analysis *form.Analysis, data form.Record, opts Options) *mapper {
	m := &mapper{
		Options: opts, words: opts.Vocabulary, analysis: analysis, data: data, shaper: shape.New(analysis, data),
		values: formula.NewData(data), used: map[string]bool{},
	}
	if m.words == nil {
		m.words = vocab.Default()
	}
	m.Threshold = cmp.Or(m.Threshold, form.LowConfidence)
	m.readData(data)
	m.findParties()
	m.findTargets()
	m.findSigningDate()

	for _, matcher := range matchers {
		m.matcher = matcher.name
		matcher.run(m)
	}
	m.doubtSparseRows()
	m.doubtOtherErrands()
	m.reserveCertainty()

	return m
}

func (t *target) entry(c candidate) form.Entry {
	keys, transform := c.expr.Encode()
	return form.Entry{
		Blank: t.slot, AddedRow: t.addedRow, Label: t.displayLabel(), Keys: keys, Transform: transform,
		Confidence: math.Round(c.confidence*100) / 100, Reason: c.reason,
	}
}

// propose adds a candidate, if its value suits the target.
func (m *mapper) propose(t *target, expr formula.Expr, confidence float64, reason string) bool {
	c := candidate{expr: expr, confidence: confidence, proposed: confidence, reason: reason, matcher: m.matcher}
	entry := t.entry(c)
	if confidence < farOff || slices.ContainsFunc(m.Avoid, func(failed form.Entry) bool {
		return failed.Blank == entry.Blank && failed.Transform == entry.Transform && slices.Equal(failed.Keys, entry.Keys)
	}) {
		return false
	}
	rendering, err := m.shaper.Render(entry)
	if err != nil || len(rendering.Writes) == 0 && !t.isChoice() {
		return false
	}
	if c.text, c.writes = rendering.Text, rendering.Writes; rendering.Corrects || t.Printed {
		c.confidence = min(c.confidence, probable)
	}
	t.candidates = append(t.candidates, c)
	if c.confidence >= form.LowConfidence {
		t.answered = true
		for _, key := range entry.Keys {
			m.used[key] = true
		}
	}
	return true
}

// ranked returns a target's distinct candidates, best first, the best one
// marked down by how close the next comes.
func (t *target) ranked() []candidate {
	const clearMargin, mostCandidates = 0.1, 4
	slices.SortStableFunc(t.candidates, func(a, b candidate) int { return cmp.Compare(b.confidence, a.confidence) })
	var distinct []candidate
	for _, c := range t.candidates {
		if len(distinct) < mostCandidates && !slices.ContainsFunc(distinct, func(d candidate) bool { return d.text == c.text }) {
			distinct = append(distinct, c)
		}
	}
	if len(distinct) > 1 {
		if margin := distinct[0].confidence - distinct[1].confidence; margin < clearMargin {
			distinct[0].confidence -= 0.35 * (1 - margin/clearMargin) * (1 - margin/clearMargin)
			for i := range distinct[1:] {
				distinct[i+1].confidence = min(distinct[i+1].confidence, distinct[0].confidence)
			}
		}
	}
	return distinct
}

func (m *mapper) decide() *form.Plan {
	plan := &form.Plan{Version: form.PlanVersion, Fingerprint: m.analysis.Fingerprint, Entries: []form.Entry{}, Strategy: m.Strategy}
	s := m.survey()
	for i, t := range m.targets {
		candidates := s.rated(i)
		switch {
		case len(candidates) == 0:
		case candidates[0].confidence >= m.Threshold:
			plan.Entries = append(plan.Entries, t.entry(candidates[0]))
			if room := t.Expects.Room; room > 0 && t.Series == "" && korean.Width(candidates[0].text) > 3*room && t.Kind != form.KindInline {
				m.warn("may-not-fit", t.At, m.Language.Format("%s: the value is longer than its cell", "%s: 값이 칸보다 깁니다", t.displayLabel()))
			}
		case m.isWorthAsking(t) && (len(candidates) > 1 || candidates[0].confidence >= hopeless):
			question := form.Question{Blank: t.slot, Label: t.displayLabel()}
			for _, c := range candidates {
				question.Candidates = append(question.Candidates, t.entry(c))
			}
			plan.Questions = append(plan.Questions, question)
		}
	}
	plan.Warnings = m.warnings
	return plan
}

// isWorthAsking reports whether a target has a candidate besides faint echoes of
// the profile and of values that have their place.
func (m *mapper) isWorthAsking(t *target) bool {
	return slices.ContainsFunc(t.candidates, func(c candidate) bool {
		keys, _ := c.expr.Encode()
		isSpokenFor := len(keys) > 0 && m.used[keys[0]] || t.Row != nil && t.Row.Index > 0
		return c.confidence >= relatedWording || !isSpokenFor || t.wasDoubted
	})
}

func (m *mapper) warn(code, at, message string) {
	m.warnings = append(m.warnings, form.Notice{Code: code, At: at, Message: message})
}
