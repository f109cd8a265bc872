package preview

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/shape"
)

// A State says what became of a spot. It is also the class of its elements.
type State string

// The states.
const (
	Sure      State = "sure"
	Likely    State = "likely"
	Edited    State = "edited" // a person gave the value
	Unsure    State = "unsure" // an open question
	Failed    State = "failed"
	Empty     State = "empty"
	OffLimits State = "off-limits"
)

// States lists the states in the order of a legend.
var States = []State{Sure, Likely, Edited, Unsure, Failed, Empty}

// Name words the state.
func (s State) Name(lang locale.Language) string {
	switch s {
	case Sure:
		return lang.Text("Sure", "확실함")
	case Likely:
		return lang.Text("Worth a look", "확인 권장")
	case Edited:
		return lang.Text("Set by you", "직접 지정")
	case Unsure:
		return lang.Text("Needs your answer", "답이 필요함")
	case Failed:
		return lang.Text("Not written", "쓰지 못함")
	case OffLimits:
		return lang.Text("Not yours to fill", "작성하지 않는 칸")
	}
	return lang.Text("Empty", "빈칸")
}

// Written reports whether the spot holds a value.
func (s State) Written() bool { return s == Sure || s == Likely || s == Edited }

// A Spot is what takes one value: a blank, or a series of them.
type Spot struct {
	ID string `json:"id"`
	// Blank and AddedRow are what a plan entry for the spot would say.
	Blank    string `json:"blank"`
	AddedRow int    `json:"added_row,omitempty"`
	State    State  `json:"state"`
	Label    string `json:"label"`
	// Context is the wording around the label, widest first.
	Context []string  `json:"context,omitempty"`
	Type    form.Type `json:"type"`
	Options []string  `json:"options,omitempty"`

	Value      string   `json:"value,omitempty"`
	Keys       []string `json:"keys,omitempty"`
	Confidence float64  `json:"confidence,omitempty"`
	// Reason says why the value was chosen, or why it could not be written.
	Reason     string      `json:"reason,omitempty"`
	Candidates []Candidate `json:"candidates,omitempty"`

	blanks []*form.Blank
	writes []shape.Write
}

// A Candidate is one answer to an open question.
type Candidate struct {
	Entry form.Entry `json:"entry"`
	Value string     `json:"value"`
}

// SpotID names the spot of a plan entry.
func SpotID(blank string, addedRow int) string {
	if addedRow == 0 {
		return blank
	}
	return blank + "+" + strconv.Itoa(addedRow)
}

// Describe says in one line what a spot is and what became of it.
func (s *Spot) Describe(lang locale.Language) string {
	parts := []string{s.Label, s.State.Name(lang)}
	if s.State.Written() {
		parts = []string{s.Label + ": " + s.Value, s.State.Name(lang), strings.Join(s.Keys, ", ")}
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// A location is a place of the unedited form, or its copy in an added row.
type location struct {
	at       string
	addedRow int
}

// A claim is a gap that belongs to a spot.
type claim struct {
	form.Gap
	spot *Spot
	// text is what was written there, if written is set.
	text    string
	written bool
}

// A census gives every blank, in every copy of its row, to one spot.
type census struct {
	Job
	slots  map[string][]*form.Blank
	shaper *shape.Shaper
	owners map[string]*Spot // by the SpotID of each blank
	copies map[string]int   // of each row, by rowOf
}

func findSpots(job Job) ([]*Spot, map[location][]claim) {
	c := &census{Job: job, slots: job.Analysis.Slots(), shaper: shape.New(job.Analysis, job.Data), owners: map[string]*Spot{}, copies: map[string]int{}}
	if job.Report != nil {
		// What was written comes first, since it is what the page shows.
		for _, written := range []bool{true, false} {
			for i, outcome := range job.Report.Outcomes {
				if written == (outcome.Status == form.StatusSuccess) && i < len(job.Plan.Entries) {
					c.addOutcome(outcome, job.Plan.Entries[i])
				}
			}
		}
		for _, question := range job.Report.Questions {
			c.addQuestion(question)
		}
	}
	var spots []*Spot
	claims, listed := make(map[location][]claim), make(map[*Spot]bool)
	for i := range job.Analysis.Blanks {
		blank := &job.Analysis.Blanks[i]
		for row := range c.copies[rowOf(blank.At)] + 1 {
			spot := c.owners[SpotID(blank.ID, row)]
			if spot == nil {
				spot = c.add(cmp.Or(blank.Series, blank.ID), row)
			}
			if !listed[spot] {
				spots, listed[spot] = append(spots, spot), true
			}
			at := location{blank.At, row}
			claims[at] = append(claims[at], spot.claims(blank)...)
		}
	}
	return spots, claims
}

// rowOf turns t2:B3 into t2:3.
func rowOf(address string) string {
	table, cell, _ := strings.Cut(address, ":")
	return table + ":" + strings.TrimLeft(cell, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
}

// add makes an empty spot of the blanks of a slot that no other spot has. It
// returns nil if none is left.
func (c *census) add(slot string, addedRow int) *Spot {
	s := &Spot{ID: SpotID(slot, addedRow), Blank: slot, AddedRow: addedRow, State: Empty}
	for _, blank := range c.slots[slot] {
		if id := SpotID(blank.ID, addedRow); c.owners[id] == nil {
			c.owners[id], s.blanks = s, append(s.blanks, blank)
			if blank.Kind == form.KindCheck {
				s.Options = append(s.Options, blank.Option)
			}
		}
	}
	if s.blanks == nil {
		return nil
	}
	first := s.blanks[0]
	s.Label = cmp.Or(first.Label, first.Name, first.Option, first.Sample, first.Expects.Skeleton, c.Language.Text("Unlabelled blank", "이름 없는 칸"))
	s.Type = first.Expects.Type
	for _, words := range slices.Concat([]string{first.Section}, first.Groups, first.RowHeaders) {
		if words != "" && words != s.Label && !slices.Contains(s.Context, words) {
			s.Context = append(s.Context, words)
		}
	}
	if first.OffLimits != "" {
		s.State = OffLimits
	}
	return s
}

func (c *census) addOutcome(outcome form.Outcome, entry form.Entry) {
	if outcome.Status == form.StatusSkipped {
		return
	}
	s := c.add(outcome.Blank, outcome.AddedRow)
	if s == nil {
		return
	}
	s.Value, s.Keys, s.Confidence, s.Reason = outcome.Value, outcome.Keys, outcome.Confidence, outcome.Reason
	switch {
	case outcome.Status == form.StatusFailed:
		s.State, s.Reason = Failed, outcome.Message
		return
	case outcome.Confidence >= 1:
		s.State = Edited
	case outcome.Confidence > form.HighConfidence:
		s.State = Sure
	default:
		s.State = Likely
	}
	if rendering, err := c.shaper.Render(entry); err == nil {
		s.writes = rendering.Writes
	}
	c.copies[rowOf(outcome.At)] = max(c.copies[rowOf(outcome.At)], outcome.AddedRow)
}

func (c *census) addQuestion(question form.Question) {
	if len(question.Candidates) == 0 {
		return
	}
	s := c.add(question.Blank, question.Candidates[0].AddedRow)
	if s == nil {
		return
	}
	s.State = Unsure
	for _, entry := range question.Candidates {
		if rendering, err := c.shaper.Render(entry); err == nil {
			s.Candidates = append(s.Candidates, Candidate{entry, rendering.Text})
		}
	}
}

func (s *Spot) claims(blank *form.Blank) []claim {
	claims := make([]claim, len(blank.Gaps))
	for i, gap := range blank.Gaps {
		claims[i] = claim{Gap: gap, spot: s}
		// A write may reach on over the next gap.
		starts := func(w shape.Write) bool {
			return w.Blank == blank && w.Gap.Line == gap.Line && w.Gap.Start == gap.Start
		}
		if n := slices.IndexFunc(s.writes, starts); n >= 0 {
			claims[i] = claim{s.writes[n].Gap, s, s.writes[n].Text, true}
		}
	}
	return claims
}
