package mapper

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/vocab"
)

// A target is what one entry fills: a blank, or a series of them.
type target struct {
	*form.Blank // the first
	members     []*form.Blank
	slot        string
	addedRow    int
	previous    *target // in reading order

	label wording
	// context is the words of the headers, groups and heading.
	context vocab.Phrase

	candidates []candidate
	wasDoubted bool // its candidates were good, until the whole was looked at
	isHeldBack bool // and stay questions, however they are rated
	answered   bool // by a candidate that can be written
	// inList is set once a list has filled it, and sums if with a figure that adds up.
	inList, sums bool
	shows        *target // the target that this one is a view of
	taken        bool    // by a list or a matrix, even if that had no value for it
	// isUnclaimed is set where the form does not say whose attribute it asks for, and
	// isPlain where nothing about the target has been seen to mislead.
	isUnclaimed, isPlain bool
	// party and attribute are what it was found to ask about.
	party     *party
	attribute vocab.Sense
	// ask and listed are how a party or a list came to answer it.
	ask    *ask
	listed *listing
}

func (t *target) isOpen() bool { return !t.answered && !t.taken }

func (t *target) isChoice() bool { return t.Kind == form.KindCheck }

func (t *target) displayLabel() string {
	label := cmp.Or(t.Label, t.Name, t.Expects.Skeleton, strings.Join(t.Expects.Options, " / "), t.Section)
	if len(t.RowHeaders) > 0 {
		return t.RowHeaders[0] + " · " + label
	}
	return label
}

// table returns the address of the target's table, or "p" outside tables.
func (t *target) table() string {
	if table, _, ok := strings.Cut(t.At, ":"); ok {
		return table
	}
	return "p"
}

// block identifies the stretch of a form within which a label is not expected twice.
func (t *target) block() block { return block{t.Form, t.Copy, t.table(), t.Section} }

type block struct {
	form, copy     int
	table, section string
}

func (t *target) sameLine(other *target) bool {
	return other != nil && t.At == other.At && t.Gaps[0].Line == other.Gaps[0].Line
}

// findTargets lists what may be filled.
func (m *mapper) findTargets() {
	forms := m.chooseForms()
	m.approaches = map[string]form.Approach{}
	if m.Strategy != nil {
		for _, table := range m.Strategy.Tables {
			m.approaches[fmt.Sprint("t", table.Table)] = table.Approach
		}
	}
	series := map[string]*target{}
	var previous *target
	for i := range m.analysis.Blanks {
		blank := &m.analysis.Blanks[i]
		if t := series[blank.Series]; t != nil {
			t.members = append(t.members, blank)
			continue
		}
		t := &target{Blank: blank, members: []*form.Blank{blank}, slot: cmp.Or(blank.Series, blank.ID), previous: previous}
		approach := m.approaches[t.table()]
		if blank.OffLimits != "" || approach == form.ApproachSkip || forms != nil && !slices.Contains(forms, blank.Form) {
			continue
		}
		if blank.Series != "" {
			series[blank.Series] = t
		}
		m.readTarget(t)
		m.targets, previous = append(m.targets, t), t
	}
	m.shareOutParts()
}

// shareOutParts gives each gap of a cell its own part of a label such as 동수/세대수.
func (m *mapper) shareOutParts() {
	for i, t := range m.targets {
		parts := t.label.parts
		if len(parts) < 2 || i+len(parts) > len(m.targets) || t.Row != nil {
			continue
		}
		gaps := m.targets[i : i+len(parts)]
		if !slices.ContainsFunc(gaps, func(gap *target) bool { return gap.At != t.At || gap.Label != t.Label || gap.isChoice() }) {
			for j, gap := range gaps {
				gap.label = wording{text: t.Label, main: parts[j]}
			}
		}
	}
}

// isConditional reports whether a target's block is only for some cases: 해당 시.
func (t *target) isConditional() bool {
	return slices.ContainsFunc(append(slices.Clip(t.Groups), t.Section), condition().MatchString)
}

var condition = lazy.Regexp(`(?:신청|해당|필요|변경|대리|위임|접수)\s?시(?:에만|만)?\s?(?:기재|작성)?\)?$|경우(?:에 한[함해])?\s?(?:기재|작성)?\)?$|경우에?만|경우\S* ?(?:아래|적[어습음]|작성|기재)|(?:사항|항목)만|해당자`)

// printedNoun matches a word after a gap that says what the gap is: __대학 __학과.
var printedNoun = lazy.Regexp(`^\)?\s*((?:초등|중|고등|대)?학교|대학원?|학과|학부|전공|지점)(?:$|[^가-힣])`)

// readTarget reads a target's label, and completes one that means nothing alone.
func (m *mapper) readTarget(t *target) {
	wider := t.Groups
	t.label = m.read(t.Label)
	if t.Label == "" && t.Row != nil && t.Expects.Type == form.TypeDate {
		t.label = m.read("date") // under 년, 월 and 일
	}
	if t.Row != nil && len(t.ColumnHeaders) > 0 && t.Label == t.ColumnHeaders[0] {
		wider = slices.Concat(t.ColumnHeaders[1:], t.RowHeaders, t.Groups)
	}
	context := make(vocab.Phrase, 0, 32) // gathered on the stack, and copied once
	for _, text := range slices.Concat(t.RowHeaders, t.ColumnHeaders, t.Groups, []string{t.Section}) {
		if text != t.Label {
			context = append(context, m.read(text).main...)
		}
	}
	t.context = slices.Concat(context, t.label.remarks)

	dependent := len(t.label.main) > 0 && !slices.ContainsFunc(t.label.main, func(word vocab.Word) bool {
		isVariety := among(word.Sense, "workplace", "org") && m.nearest(wider).Has("phone", "reach", "address")
		return word.Class != vocab.Facet && !isNumber(word) && word.Text != "차" && !isVariety
	})
	isOwner := len(t.label.main) == 1 && t.label.main.NamesParty() && !t.Signed && (m.nearest(wider).Head().Class == vocab.Contact || isMoney(m.nearest(wider)))
	switch noun := printedNoun().FindStringSubmatch(t.After); {
	case noun != nil && t.Row == nil && !t.isChoice() && t.Expects.Type == form.TypeText && t.Name == "" && t.Label != "귀하":
		t.context, t.label = slices.Concat(t.label.main, t.context), wording{text: t.Label, main: m.read(noun[1]).main}
	case isOwner && isMoney(m.nearest(wider)):
		t.label = wording{text: t.Label, main: slices.Concat(t.label.main, m.nearest(wider))}
	case !dependent && !isOwner || t.Label == "":
	case len(wider) > 0 && (m.read(wider[0]).main.Head().Class.IsAttribute() || m.read(wider[0]).main.Head().Class == vocab.Generic):
		own := t.label.main.Keep(func(word vocab.Word) bool { return word.Text != "차" && word.Text != "1" })
		t.label = wording{text: t.Label, main: slices.Concat(own, m.read(wider[0]).main)}
	case m.nearest(wider).Head().Sense == "heading":
		t.label = wording{text: t.Label, main: slices.Concat(t.label.main, m.nearest(wider))}
	case t.label.main.Has("english", "hanja", "hangul"):
		t.label = wording{text: t.Label, main: append(slices.Clip(t.label.main), m.word("personname"))}
	case t.label.main.Has("home", "office"):
		t.label = wording{text: t.Label, main: append(slices.Clip(t.label.main), m.word("phone"))}
	}
	if t.label.main.Has("name", "surname") && t.context.Has("english") {
		t.label = wording{text: t.Label, main: slices.Concat(m.read("english").main, t.label.main)}
	}
	if strings.HasSuffix(t.Before, "☎") || t.Label == "" && strings.ContainsAny(t.Before, "☎☏") {
		owner, _ := strings.CutSuffix(t.Label, "☎")
		t.label = m.read(owner + " 전화")
		if attribute, _ := attributeOf(m.read(owner).main); attribute != "" && attribute != "name" {
			t.label = m.read("전화")
		}
	}
}

// keys returns those of the target's best candidate.
func (t *target) keys() []string {
	if !t.answered {
		return nil
	}
	keys, _ := t.ranked()[0].expr.Encode()
	return keys
}
