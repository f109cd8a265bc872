package seogi

import (
	"cmp"

	"github.com/seogi/seogi/form"
)

// account builds the report, in which every key and every blank has a place.
func account(work *Work, mode form.WriteMode, outcomes []form.Outcome) *form.Report {
	report := &form.Report{
		Mode:      mode,
		Totals:    form.Totals{Total: len(outcomes)},
		Outcomes:  outcomes,
		Questions: append([]form.Question{}, work.Plan.Questions...),
	}
	for _, outcome := range outcomes {
		switch outcome.Status {
		case form.StatusSuccess:
			report.Success++
		case form.StatusSkipped:
			report.Skipped++
		default:
			report.Failed++
		}
	}
	report.Unmapped = unmappedKeys(work.Data, report)
	report.Empty = emptyBlanks(work.Analysis, report)
	return report
}

func unmappedKeys(data form.Record, report *form.Report) []string {
	named := make(map[string]bool)
	name := func(keys []string) {
		for _, key := range keys {
			named[key] = true
		}
	}
	for _, outcome := range report.Outcomes {
		name(outcome.Keys)
	}
	for _, question := range report.Questions {
		for _, candidate := range question.Candidates {
			name(candidate.Keys)
		}
	}
	unmapped := []string{}
	for _, fact := range data {
		if !named[fact.Key] {
			unmapped = append(unmapped, fact.Key)
		}
	}
	return unmapped
}

// A coverage is how far a report reaches into a form. Its slots are blanks,
// except that the blanks of a series are one.
type coverage struct {
	written map[string]bool
	causes  map[string]form.Cause
	forms   map[int]bool
	// lastRow is the last row written to in each list.
	lastRow map[string]int
}

func slotOf(blank *form.Blank) string { return cmp.Or(blank.Series, blank.ID) }

func coverageOf(a *form.Analysis, report *form.Report) coverage {
	c := coverage{map[string]bool{}, map[string]form.Cause{}, map[int]bool{}, map[string]int{}}
	slots := a.Slots()
	for _, question := range report.Questions {
		for _, blank := range slots[question.Blank] {
			c.causes[slotOf(blank)], c.forms[blank.Form] = form.CauseUnsure, true
		}
	}
	for _, outcome := range report.Outcomes {
		for _, blank := range slots[outcome.Blank] {
			c.causes[slotOf(blank)], c.forms[blank.Form] = form.CauseUnwritten, true
			if outcome.Status != form.StatusSuccess {
				continue
			}
			if outcome.AddedRow == 0 {
				c.written[slotOf(blank)] = true
			}
			if row := blank.Row; row != nil && !row.Total {
				c.lastRow[row.List] = max(c.lastRow[row.List], row.Index)
			}
		}
	}
	return c
}

func (c coverage) cause(blank *form.Blank) form.Cause {
	switch {
	case c.causes[slotOf(blank)] != "":
		return c.causes[slotOf(blank)]
	case blank.OffLimits != "":
		return form.CauseOffLimits
	case len(c.forms) > 0 && !c.forms[blank.Form]:
		return form.CauseOtherForm
	}
	if row := blank.Row; row != nil && !row.Total {
		if last, used := c.lastRow[row.List]; used && row.Index > last {
			return form.CauseSpareRow
		}
	}
	return form.CauseNoData
}

func emptyBlanks(a *form.Analysis, report *form.Report) []form.Empty {
	c := coverageOf(a, report)
	empty, listed := []form.Empty{}, make(map[string]bool)
	for i := range a.Blanks {
		blank := &a.Blanks[i]
		if slot := slotOf(blank); !c.written[slot] && !listed[slot] {
			listed[slot] = true
			empty = append(empty, form.Empty{
				Blank: slot, At: blank.At, Label: cmp.Or(blank.Label, blank.Name,
					blank.Option, blank.Expects.Skeleton), Form: blank.Form, Cause: c.cause(blank),
			})
		}
	}
	return empty
}

func failures(outcomes []form.Outcome) []form.Notice {
	var errs []form.Notice
	for _, outcome := range outcomes {
		if outcome.Status == form.StatusFailed {
			errs = append(errs, form.Notice{Code: outcome.Code, At: outcome.At, Message: outcome.Message})
		}
	}
	return errs
}
