package mapper

import (
	"fmt"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/vocab"
)

// matchPlainLists spreads a list of plain values over blanks that come in a
// series: a column, bullets, or labels that differ only by a number.
func (m *mapper) matchPlainLists() {
	var runs [][]*target
	byName := map[string]int{}
	for i, t := range m.targets {
		repeats := t.Row != nil && !t.Row.Total || t.Row == nil && (t.Kind == form.KindProse || strings.ContainsAny(t.Label, "0123456789"))
		repeats = repeats || t.Row == nil && t.Label != "" && (t.repeatsLabel() || i+1 < len(m.targets) && m.targets[i+1].repeatsLabel())
		if !repeats || !t.isOpen() || t.isChoice() {
			continue
		}
		name := fmt.Sprint(t.block()) + strings.Map(dropDigit, t.Label+strings.Join(t.RowHeaders, ""))
		if _, known := byName[name]; !known {
			byName[name], runs = len(runs), append(runs, nil)
		}
		runs[byName[name]] = append(runs[byName[name]], t)
	}
	for _, f := range m.facts {
		if len(f.items) == 0 {
			continue
		}
		var best []*target
		top := relatedWording
		for _, run := range runs {
			t := run[0]
			if len(run) < max(len(f.items), 2) || !t.isOpen() || !t.takesItemsOf(f) {
				continue
			}
			label := t.label.main.Keep(func(word vocab.Word) bool { return !isNumber(word) })
			score := max(m.likeness(label, t.context, f), m.likeness(slices.Concat(m.titleOver(t), label), nil, f))
			if t.Row == nil || m.columnCount(t) == 1 || t.label.main.Has("personname", "name") {
				score = max(score, 0.9*m.likeness(m.titleOver(t), label, f))
			}
			if score > top {
				best, top = run, score
			}
		}
		for i, t := range best {
			if t.taken, t.inList = true, true; i < len(f.items) {
				m.propose(t, f.items[i].expr, min(probable+(top-relatedWording)/2, sure), m.Language.Format("from the list %s", "목록 %s의 항목", f.name))
				m.used[f.name] = true
			}
		}
	}
}

func (m *mapper) columnCount(t *target) (count int) {
	for _, other := range m.targets {
		if other.Row != nil && other.Row.Index == t.Row.Index && other.Row.List == t.Row.List {
			count++
		}
	}
	return count
}

// repeatsLabel reports whether a target asks in the same words and frame as the one before it.
func (t *target) repeatsLabel() bool {
	return t.previous != nil && t.previous.Label == t.Label && t.previous.Expects.Type == form.TypeText && t.previous.Expects.Unit == t.Expects.Unit
}

// takesItemsOf reports whether a plain list's values are of the sort that a target asks for.
func (t *target) takesItemsOf(f *fact) bool {
	if t.label.main.Head().Sense == "personname" || t.Signed {
		return f.namesPeople()
	}
	return t.sort() != sortDate || f.items[0].sort() == sortDate
}
