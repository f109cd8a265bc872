// Package planner decides how to go about a document with many or difficult
// tables: how each is matched, in which order they are written, and where the
// writing stops to be read back.
package planner

import (
	"cmp"
	"slices"

	"github.com/seogi/seogi/form"
)

// The reasons for which a strategy is made.
const (
	ManyTables  = "many-tables"
	MergedCells = "merged-cells"
	Irregular   = "irregular-layout"
	Failure     = "earlier-failure"
	Requested   = "requested"
)

const (
	manyTables    = 5
	mergedPercent = 30
	// Each checkpoint saves and parses the whole document once more, so a
	// bundle of fifty hard tables must not get fifty.
	maxCheckpoints = 3
)

// Reasons says why a document needs a strategy. It is empty for one that does not.
func Reasons(a *form.Analysis) []string {
	var cells, merged int
	irregular := false
	for _, table := range a.Tables {
		cells += table.Cells
		merged += table.MergedCells
		irregular = irregular || table.Irregular
	}
	var reasons []string
	if len(a.Tables) >= manyTables {
		reasons = append(reasons, ManyTables)
	}
	if heavilyMerged(merged, cells) {
		reasons = append(reasons, MergedCells)
	}
	if irregular {
		reasons = append(reasons, Irregular)
	}
	return reasons
}

// Plan returns a strategy with the simplest tables first.
func Plan(a *form.Analysis, reasons []string) *form.Strategy {
	tables := slices.Clone(a.Tables)
	slices.SortStableFunc(tables, func(x, y form.Table) int { return cmp.Compare(difficulty(x), difficulty(y)) })

	strategy := &form.Strategy{Reasons: reasons, Tables: make([]form.TableStrategy, len(tables))}
	checkpoints := 0
	for i, table := range slices.Backward(tables) {
		step := form.TableStrategy{Table: table.Number, Approach: approach(table)}
		if table.Irregular && step.Approach != form.ApproachSkip && checkpoints < maxCheckpoints {
			step.Checkpoint = true
			checkpoints++
		}
		strategy.Tables[i] = step
	}
	return strategy
}

// Revise returns the strategy for a second try. The tables in which mappings
// failed get another approach, and each is read back on its own.
func Revise(a *form.Analysis, failed []int) *form.Strategy {
	strategy := Plan(a, append(Reasons(a), Failure))
	for i, step := range strategy.Tables {
		if slices.Contains(failed, step.Table) {
			strategy.Tables[i].Approach = fallback[step.Approach]
			strategy.Tables[i].Checkpoint = true
		}
	}
	return strategy
}

var fallback = map[form.Approach]form.Approach{
	form.ApproachMatrix: form.ApproachRows,
	form.ApproachRows:   form.ApproachPairs,
	form.ApproachPairs:  form.ApproachMatrix,
	form.ApproachSkip:   form.ApproachSkip,
}

// approach picks the narrowest approach that reaches all of a table's blanks.
func approach(table form.Table) form.Approach {
	switch {
	case table.Blanks == 0 || table.Type == form.TableOffice:
		return form.ApproachSkip
	case table.Irregular || table.Layout == form.LayoutMatrix:
		return form.ApproachMatrix
	case table.Layout == form.LayoutRows:
		return form.ApproachRows
	default:
		return form.ApproachPairs
	}
}

// difficulty ranks tables for the order of writing; only its order matters.
func difficulty(table form.Table) int {
	rank := 2 * slices.Index([]form.Approach{form.ApproachPairs, form.ApproachRows, form.ApproachMatrix, form.ApproachSkip}, approach(table))
	if table.Irregular || heavilyMerged(table.MergedCells, table.Cells) {
		rank++
	}
	return rank
}

func heavilyMerged(merged, cells int) bool { return cells > 0 && 100*merged >= mergedPercent*cells }
