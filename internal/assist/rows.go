package assist

import (
	"slices"

	"github.com/seogi/seogi/form"
)

// mostAddedRows is the Writer's limit.
const mostAddedRows = 2000

// addRows carries the proposals for a table's last row on to the items of the
// list that the form has no rows for.
func (a *Assistant) addRows(plan *form.Plan, proposals []form.Entry) (added []form.Entry) {
	lastRow, lengths := make(map[string]int), make(map[string]int)
	for i := range a.Analysis.Blanks {
		if row := a.Analysis.Blanks[i].Row; row != nil && !row.Total {
			lastRow[row.List] = max(lastRow[row.List], row.Index)
		}
	}
	for _, fact := range a.facts {
		list, index := itemOf(fact.Key)
		lengths[list] = max(lengths[list], index+1)
	}
	for _, p := range proposals {
		row := a.slots[p.Blank][0].Row
		list, index := itemOf(p.Keys[0])
		if row == nil || !row.Repeatable || row.Total || row.Index != lastRow[row.List] || list == "" ||
			!slices.Equal(moved(p.Keys, list, index), p.Keys) { // as a sum of several items is
			continue
		}
		items := a.addedItems(plan, row.List, list)
		if items == nil && index == row.Index { // the rows follow the list's order
			items = make(map[int]int)
			for n := 1; index+n < lengths[list] && n <= mostAddedRows; n++ {
				items[n] = index + n
			}
		}
		for n := 1; n <= len(items); n++ {
			entry := p
			entry.AddedRow, entry.Keys = n, moved(p.Keys, list, items[n])
			if _, has := items[n]; has && a.suits(entry) {
				added = append(added, entry)
			}
		}
	}
	return added
}

// addedItems returns, for each row that the rules have added to a table, the
// item of a list that stands there. It is nil if they added none.
func (a *Assistant) addedItems(plan *form.Plan, table, list string) (items map[int]int) {
	for _, e := range plan.Entries {
		blanks := a.slots[e.Blank]
		if e.AddedRow == 0 || len(blanks) == 0 || blanks[0].Row == nil || blanks[0].Row.List != table {
			continue
		}
		if items == nil {
			items = make(map[int]int)
		}
		for _, key := range e.Keys {
			if of, index := itemOf(key); of == list {
				items[e.AddedRow] = index
			}
		}
	}
	return items
}

// moved returns keys with those of a list's item pointing at another item.
func moved(keys []string, list string, index int) []string {
	keys = slices.Clone(keys)
	for i, key := range keys {
		if of, _ := itemOf(key); of == list {
			steps := form.SplitKey(key)
			steps[slices.IndexFunc(steps, form.Step.IsIndex)].Index = index
			keys[i] = form.JoinKey(steps)
		}
	}
	return keys
}

func (a *Assistant) suits(entry form.Entry) bool {
	_, err := a.shaper.Render(entry)
	return err == nil
}
