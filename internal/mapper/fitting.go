package mapper

import (
	"maps"
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/vocab"
)

// A fitting is one list laid against one frame.
type fitting struct {
	frame   *frame
	list    *list
	sources map[string]source // by column
	// named rates the frame's title against the list's name.
	named, score float64
	// lateness is the factor by which score was marked down for the frame's place.
	lateness float64
	// keyed is the share of the items that a row's header selects, and covered
	// the share of the fields that have a column.
	keyed, covered float64
	// isGuess is set where only elimination brought the two together.
	isGuess bool
}

// A listing is the fitting and the column of it that filled a target.
type listing struct {
	fitting
	column string
}

// listTopics are the usual lists of a form, none of which stands in for another.
var listTopics = []vocab.Sense{
	"education", "career", "certificate", "family", "training", "award", "activity", "military", "language",
	"history", "staff",
}

// ownSubjects make a table one that a profile's usual lists do not answer: 수혜 실적
// are not 실적.
var ownSubjects = []vocab.Sense{
	"support", "subsidy", "benefit", "exports", "award", "patent", "iprights", "paper", "invest", "certify",
	"overseas", "penalty",
}

func (fit fitting) isGood() bool {
	var strong, matched int
	for _, s := range fit.sources {
		if s.field != nil && s.score >= relatedWording {
			matched++
		}
		if s.field != nil && s.score >= 0.7 && (s.specific || fit.named >= 0.4) {
			strong++
		}
	}
	f, name := fit.frame, fit.list.name
	share := float64(len(fit.sources)) / float64(len(f.columns))
	isStanding := name.Has(listTopics...) || name.Has("record", "sales")
	switch {
	case fit.list.isKeyed:
		return fit.keyed > 0.99 && matched > 0 && fit.covered >= 0.3
	case fit.list.isGroup:
		isClose := fit.named >= 0.5 && share >= 0.5 || fit.covered >= 0.75 && share >= 0.6 && strong > 1
		return f.columns[0].shows == nil && len(fit.sources) > 1 && matched > 1 && isClose
	case !fit.list.isStanding && fit.covered < 0.3 && fit.keyed < 0.6 && !f.isCards && matched < 3:
		return false // a list that was gathered for a table has more in common with it
	case fit.list.isStanding && fit.isOffSubject():
		return false
	case fit.named < 0.9 && fit.leavesOutNames(), isStanding && fit.named < 0.7 && f.title.Has("hire", "recruit", "planned"):
		return false
	case fit.isAnotherUsualList():
		return false
	case fit.covered > 0.9 && strong > 4 && share > 0.75 && !f.isPersonal && !f.isCards:
		return true // so many columns say more than any title
	case name.Has("record") && (f.title.Has("career") && !f.title.Has("record", "project", "perform") || f.isPersonal):
		return false // a company's projects are nobody's career
	case len(fit.list.items) > f.itemRows() && !f.isCards && (strong == 0 || isStanding && fit.named < 0.7 && strong < 3):
		return false // no table grows on a guess
	case fit.named >= 0.7:
		return matched > 1 || strong > 0 && (share > 0.25 || f.isCards) || fit.covered > 0.99 && share > 0.6 && !f.isCards
	case f.isCards:
		return false
	case fit.keyed >= 0.6:
		return len(fit.sources) > 0
	case f.title.Has(listTopics...) && isStanding && fit.named < 0.4 && (fit.list.isStanding || strong < 2):
		return false
	case fit.named >= 0.4 && (strong > 1 || strong == 1 && share >= 0.5 && len(f.rows) > 1 && len(f.columns) > 1):
		return true
	case f.title.HasClass(vocab.Other, vocab.Role) && name.NamesParty() && fit.named < 0.3 && len(f.title) < 4:
		return false
	case isStanding:
		return strong >= 3 && share >= 0.5 && len(f.rows) > 1 || strong == 2 && share >= 0.75 && len(f.rows) > 1
	}
	// A list that is no part of a standing profile was written for some table here.
	return matched > 1 && (share >= 0.5 || fit.covered >= 0.75) && fit.covered >= 0.5 || strong >= 3
}

// isAnotherUsualList reports whether a table's title and a list's name are two
// different ones of the usual lists.
func (fit fitting) isAnotherUsualList() bool {
	isUsual := func(word vocab.Word) bool {
		return word.Sense != "staff" && word.Text != "이력서" && among(word.Sense, listTopics...)
	}
	return fit.list.isStanding && fit.keyed < 0.6 && differIn(fit.frame.title, fit.list.name, isUsual)
}

func (fit fitting) isOffSubject() bool {
	name := fit.list.name
	return !name.Has("career", "education", "certificate") &&
		slices.ContainsFunc(ownSubjects, func(subject vocab.Sense) bool { return fit.frame.title.Has(subject) && !name.Has(subject) })
}

// leavesOutNames reports whether a list is one of people, and the frame has no column for who they are.
func (fit fitting) leavesOutNames() bool {
	isName := func(field *fact) bool { return field != nil && field.attribute == "personname" && field.owner != nil }
	return fit.keyed < 0.6 && slices.ContainsFunc(fit.list.fields(), isName) &&
		!slices.ContainsFunc(slices.Collect(maps.Values(fit.sources)), func(s source) bool { return isName(s.field) })
}

// fit matches a frame's columns with a list's fields.
func (m *mapper) fit(f *frame, l *list) fitting { return m.fitColumns(f, l, false) }

// fitColumns is fit. Where the two are presumed to belong together, columns are
// also paired by their order alone.
func (m *mapper) fitColumns(f *frame, l *list, presumed bool) fitting {
	fit := fitting{frame: f, list: l}
	name := l.name.Keep(func(word vocab.Word) bool { return word.Class != vocab.Facet })
	if specific := name.Keep(isSpecific); len(specific) > 0 && name.Head().Sense != "period" {
		name = specific
	}
	if len(f.columns) == 0 || len(f.rows) == 0 || contradict(name, f.title) || f.caption != "" && !m.isCaptionOf(f.caption, l) {
		return fit
	}
	fit.named = m.naming(f, name)
	fit.keyed = float64(len(m.selectedRows(l, f.rows))) / float64(max(len(l.items), 2))
	fit.sources = m.matchColumns(f, l, presumed || fit.named >= 0.7 || fit.keyed >= 0.6)

	fields := float64(len(slices.DeleteFunc(l.fields(), func(field *fact) bool { return len(field.ends) > 0 })))
	var byColumn, byField, columns float64
	seen := map[*fact]bool{}
	for _, column := range f.columns {
		s := fit.sources[column.column()]
		if s.field == nil {
			if s.value == nil && !column.label.main.Has("remark", "sign") {
				columns++
			}
			continue
		}
		s.specific = slices.ContainsFunc(column.label.main, isSpecific)
		fit.sources[column.column()] = s
		byColumn, columns = byColumn+s.score, columns+1
		if !seen[s.field] {
			seen[s.field] = true
			byField += s.score
			fit.covered += float64(max(len(s.field.ends), 1)) / fields
		}
	}
	fit.score = min(byColumn, 2*byField)/max(columns, 1) + byField/fields + 0.08*byField +
		fit.named + 1.5*fit.keyed + 0.3*m.coverage(f.title.Keep(isSpecific), name)
	if l.isStanding {
		fit.score *= 0.8
	}
	if f.columns[0].shows != nil {
		fit.score *= 0.9
	}
	return fit
}

// naming rates how far a frame's title, or less surely a header, names a list.
func (m *mapper) naming(f *frame, name vocab.Phrase) float64 {
	title := f.title.Keep(isSpecific)
	named := max(m.coverage(name, f.title), 0.85*m.closest(name.Head(), f.title), 0.9*m.coverage(title, name))
	// Squaring sets the same word well above a related one.
	if named *= named; m.coverage(title, name) < 0.6 {
		named *= 0.9 // 경력 is only part of what 강의 경력 asks for
	}
	for _, column := range f.columns {
		if !f.isCards {
			named = max(named, 0.6*m.coverage(name, m.read(strings.Join(column.ColumnHeaders, " ")).main))
		}
	}
	return named
}

// repeats reports whether a fitting is as good as the list's first, in a table just like it.
func (fit fitting) repeats(first fitting) bool {
	isAsGood := fit.score/fit.lateness >= 0.93*first.score/first.lateness && fit.named >= first.named-0.2
	return isAsGood && !fit.frame.columns[0].isConditional() && fit.frame.repeats(first.frame)
}

// goesOnFrom reports whether a fitting places fields that the list's first one
// left out, as when a wide table is printed as two.
func (fit fitting) goesOnFrom(first fitting) bool {
	fresh := 0
	for _, s := range fit.sources {
		isPlaced := slices.ContainsFunc(slices.Collect(maps.Values(first.sources)), func(other source) bool {
			return other.field != nil && s.field != nil && other.field.key.text == s.field.key.text
		})
		if s.field != nil && s.score >= 0.5 && !isPlaced {
			fresh++
		}
	}
	return fresh > 1 && fit.frame.columns[0].Form == first.frame.columns[0].Form && !fit.list.isGroup
}

// isCrowdedOut reports whether another list has the frame. Two short lists may
// share a band of headers, but never a column.
func (fit fitting) isCrowdedOut() bool {
	for _, row := range fit.frame.rows {
		for _, t := range row {
			_, wanted := fit.sources[t.column()]
			if t.real().inList && (wanted || fit.named < 0.5 || len(fit.frame.columns) > 4) {
				return true
			}
		}
	}
	return false
}
