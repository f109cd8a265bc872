package mapper

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// A frame is the rows of a form that wait for a list.
type frame struct {
	rows [][]*target
	// columns holds the first target of each column.
	columns []*target
	title   vocab.Phrase
	// caption is the header that picked these rows from a larger table.
	caption string
	// isCards is set where each row is a block of labelled blanks.
	isCards bool
	// isPersonal is set on a sheet that a company fills in for each of its people.
	isPersonal bool
}

// column identifies a target's column within its frame.
func (t *target) column() string {
	if t.Row == nil {
		return t.Label
	}
	_, gap, _ := strings.Cut(t.ID, "#")
	if t.Kind == form.KindInline && len(t.ColumnHeaders) > 0 && t.Label != t.ColumnHeaders[0] {
		gap += t.Label // a line of its own within the record
	}
	return strconv.Itoa(t.Row.Column) + "#" + gap
}

func (f *frame) add(row int, t *target) {
	for len(f.rows) <= row {
		f.rows = append(f.rows, nil)
	}
	f.rows[row] = append(f.rows[row], t)
	if !slices.ContainsFunc(f.columns, func(c *target) bool { return c.column() == t.column() }) && (t.Row == nil || !t.Row.Total) {
		f.columns = append(f.columns, t)
	}
}

// itemRows counts the rows that are no totals.
func (f *frame) itemRows() int {
	return len(slices.DeleteFunc(slices.Clone(f.rows), func(row []*target) bool { return row[0].Row != nil && row[0].Row.Total }))
}

// repeats reports whether a frame has nearly the columns of another: a second
// copy, or the same table in a summary.
func (f *frame) repeats(other *frame) bool {
	same := slices.DeleteFunc(slices.Clone(f.columns), func(column *target) bool {
		return !slices.ContainsFunc(other.columns, func(c *target) bool { return c.label.main.Head().Sense == column.label.main.Head().Sense })
	})
	return len(same)*5 >= len(f.columns)*4
}

// frames gathers the repeating rows of the form, in each way that they can be
// read: whole, a group of rows at a time, and with the items as columns.
func (m *mapper) frames() []*frame {
	var frames []*frame
	byName := map[string]*frame{}
	for _, t := range m.targets {
		if t.Row == nil || t.taken || m.approach(t) == form.ApproachPairs {
			continue
		}
		if byName[t.Row.List] == nil {
			title := m.read(t.FormTitle).main
			isPersonal := m.parties.filler.isOrg() && title.Has("staff", "manager") && title.Has("career")
			byName[t.Row.List] = &frame{title: m.titleOver(t), isPersonal: isPersonal}
			frames = append(frames, byName[t.Row.List])
		}
		byName[t.Row.List].add(t.Row.Index, t)
	}
	var readings []*frame
	for i, f := range frames {
		f.rows = slices.DeleteFunc(f.rows, func(row []*target) bool { return len(row) == 0 })
		if len(f.columns) == 0 {
			continue
		}
		if i > 0 && f.goesOnFrom(frames[i-1]) {
			frames[i-1].rows = append(frames[i-1].rows, f.rows...)
			continue
		}
		f.findTopic(m.words)
		readings = append(readings, slices.Concat([]*frame{f}, m.rowGroups(f), m.columnGroups(f), m.transposed(f))...)
	}
	return slices.DeleteFunc(readings, func(f *frame) bool { return len(f.columns) == 0 })
}

// goesOnFrom reports whether a frame continues the list beside it.
func (f *frame) goesOnFrom(before *frame) bool {
	if len(before.columns) != len(f.columns) {
		return false
	}
	a, b := f.columns[0], before.columns[0]
	return a.table() == b.table() && a.Copy == b.Copy && a.Form == b.Form && a.Section == b.Section && slices.Equal(a.Groups, b.Groups) &&
		slices.EqualFunc(f.columns, before.columns, func(a, b *target) bool {
			return slices.Equal(a.ColumnHeaders, b.ColumnHeaders) && a.column() == b.column()
		})
}

// titleOver returns the words that say what a target's rows are a list of.
func (m *mapper) titleOver(t *target) vocab.Phrase {
	switch {
	case len(t.Groups) > 0:
		return m.read(t.Groups[0]).main
	case t.Row != nil && len(t.ColumnHeaders) > 1 && m.isOverAll(t):
		return m.read(t.ColumnHeaders[len(t.ColumnHeaders)-1]).main
	}
	return m.read(t.Section).all()
}

// isOverAll reports whether a target's widest header spans its whole list.
func (m *mapper) isOverAll(t *target) bool {
	widest := t.ColumnHeaders[len(t.ColumnHeaders)-1]
	return !slices.ContainsFunc(m.targets, func(other *target) bool {
		return other.Row != nil && other.Row.List == t.Row.List && !slices.Contains(other.ColumnHeaders, widest)
	})
}

// rowGroups returns a frame for each caption that several rows share, if a list
// bears its name: 재료비 and 외주비 in one table.
func (m *mapper) rowGroups(f *frame) []*frame {
	var groups []*frame
	byCaption := map[string]*frame{}
	for _, row := range f.rows {
		captions := slices.DeleteFunc(slices.Clone(row[0].RowHeaders), func(caption string) bool {
			return m.read(caption).main.Has("total") || !slices.ContainsFunc(m.lists, func(l *list) bool { return m.isCaptionOf(caption, l) })
		})
		if len(captions) == 0 {
			continue
		}
		caption := strings.TrimSpace(strings.Map(dropDigit, captions[0])) // 팀원 1 and 팀원 2 are one group
		if byCaption[caption] == nil {
			byCaption[caption] = &frame{title: m.read(caption).main, caption: caption}
			groups = append(groups, byCaption[caption])
		}
		group := byCaption[caption]
		index := len(group.rows)
		for _, t := range row {
			group.add(index, t)
		}
	}
	return groups
}

func (m *mapper) isCaptionOf(caption string, l *list) bool {
	words := m.read(caption).main
	return korean.Letters(caption) == korean.Letters(lastStep(l.key)) ||
		slices.ContainsFunc(l.name, isSpecific) && max(m.coverage(l.name, words)+0.3, m.coverage(words, l.name)) > 0.9
}

// columnGroups returns a frame for each wider header, where several lists stand
// side by side under one row of headers.
func (m *mapper) columnGroups(f *frame) []*frame {
	widest := func(t *target) string {
		if len(t.ColumnHeaders) < 2 {
			return ""
		}
		return t.ColumnHeaders[len(t.ColumnHeaders)-1]
	}
	if len(f.rows) < 2 || slices.ContainsFunc(f.columns, func(t *target) bool { return widest(t) == "" }) {
		return nil
	}
	var groups []*frame
	byHeader := map[string]*frame{}
	for i, row := range f.rows {
		for _, t := range row {
			if byHeader[widest(t)] == nil {
				byHeader[widest(t)] = &frame{title: m.read(widest(t)).main}
				groups = append(groups, byHeader[widest(t)])
			}
			byHeader[widest(t)].add(i, t)
		}
	}
	for _, group := range groups {
		group.rows = slices.DeleteFunc(group.rows, func(row []*target) bool { return len(row) == 0 })
	}
	if len(groups) < 2 {
		return nil
	}
	return slices.DeleteFunc(groups, func(group *frame) bool { return len(group.columns) < 2 })
}

// transposed returns a frame whose rows are f's columns, if its rows have headers.
// Its targets are views, whose candidates go to the targets that they show.
func (m *mapper) transposed(f *frame) []*frame {
	if len(f.rows) < 2 || len(f.columns) < 2 {
		return nil
	}
	turned := &frame{title: f.title}
	for _, row := range f.rows {
		for _, t := range row {
			if len(t.RowHeaders) == 0 {
				return nil
			}
			blank := *t.Blank
			blank.Label, blank.ColumnHeaders, blank.RowHeaders = t.RowHeaders[0], t.RowHeaders, t.ColumnHeaders
			blank.Row = &form.Row{List: t.Row.List, Index: t.Row.Column, Column: t.Row.Index, Total: t.label.main.String() == "total"}
			turned.add(t.Row.Column, &target{Blank: &blank, shows: t, label: m.read(blank.Label), context: t.context})
		}
	}
	turned.rows = slices.DeleteFunc(turned.rows, func(row []*target) bool { return len(row) == 0 })
	return []*frame{turned}
}

// real returns the target that a view shows, or else the target itself.
func (t *target) real() *target {
	if t.shows != nil {
		return t.shows
	}
	return t
}

func (m *mapper) approach(t *target) form.Approach {
	return cmp.Or(m.approaches[t.table()], form.ApproachMatrix)
}
