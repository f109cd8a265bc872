package planner

import (
	"slices"
	"testing"

	"github.com/seogi/seogi/form"
)

func analysis(tables ...form.Table) *form.Analysis {
	for i := range tables {
		tables[i].Number = i
	}
	return &form.Analysis{Tables: tables}
}

func TestReasons(t *testing.T) {
	for _, c := range []struct {
		tables []form.Table
		want   []string
	}{
		{nil, nil},
		{make([]form.Table, 4), nil},
		{make([]form.Table, 5), []string{ManyTables}},
		{[]form.Table{{Cells: 100, MergedCells: 29}}, nil},
		{[]form.Table{{Cells: 50}, {Cells: 50, MergedCells: 30}}, []string{MergedCells}},
		{[]form.Table{{Irregular: true}, {}}, []string{Irregular}},
	} {
		if got := Reasons(analysis(c.tables...)); !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %v, want %v", c.tables, got, c.want)
		}
	}
}

func mixed() *form.Analysis {
	return analysis(
		form.Table{Blanks: 9, Layout: form.LayoutPairs, Irregular: true},
		form.Table{Blanks: 2, Layout: form.LayoutPairs, Type: form.TableOffice},
		form.Table{Blanks: 9, Layout: form.LayoutRows},
		form.Table{Blanks: 4, Layout: form.LayoutPairs},
	)
}

func TestSimpleTablesComeFirst(t *testing.T) {
	want := []form.TableStrategy{
		{Table: 3, Approach: form.ApproachPairs},
		{Table: 2, Approach: form.ApproachRows},
		{Table: 0, Approach: form.ApproachMatrix, Checkpoint: true},
		{Table: 1, Approach: form.ApproachSkip},
	}
	if got := Plan(mixed(), nil).Tables; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCheckpointsAreFew(t *testing.T) {
	steps := Plan(analysis(slices.Repeat([]form.Table{{Blanks: 1, Irregular: true}}, 50)...), nil).Tables
	steps = slices.DeleteFunc(steps, func(s form.TableStrategy) bool { return !s.Checkpoint })
	if len(steps) != maxCheckpoints {
		t.Errorf("got %d checkpoints", len(steps))
	}
}

func TestReviseChangesOnlyTheTablesThatFailed(t *testing.T) {
	want := Plan(mixed(), nil).Tables
	want[1] = form.TableStrategy{Table: 2, Approach: form.ApproachPairs, Checkpoint: true}
	if got := Revise(mixed(), []int{2}); !slices.Equal(got.Tables, want) || !slices.Contains(got.Reasons, Failure) {
		t.Errorf("got %v, want %v", got, want)
	}
}
