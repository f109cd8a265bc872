package seogi_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/sketch"
)

// TestSketches fills forms of our own drawing, one for each mechanism.
func TestSketches(t *testing.T) {
	eachSketch(t, "testdata/sketches", func(t *testing.T, result *seogi.Result, verdict sketch.Verdict) {
		for _, fault := range verdict.Missed {
			t.Error("missed", fault, explain(result, fault))
		}
		for _, fault := range verdict.Wrong {
			t.Error("wrong", fault, explain(result, fault))
		}
	})
}

// TestBlindSketches fills forms that were drawn without sight of the rules. Not
// all come out right, so their totals have floors. With -v it logs the faults of
// the one set that the rules may be tuned on; see docs/accuracy.md.
func TestBlindSketches(t *testing.T) {
	for _, set := range []struct {
		name                  string
		leastRight, mostWrong int64
	}{{"blind", 10150, 465}, {"unseen", 2170, 168}} {
		var right, missed, wrong atomic.Int64
		t.Run(set.name, func(t *testing.T) {
			eachSketch(t, filepath.Join("testdata", set.name), func(t *testing.T, _ *seogi.Result, verdict sketch.Verdict) {
				right.Add(int64(verdict.Right))
				missed.Add(int64(len(verdict.Missed)))
				wrong.Add(int64(len(verdict.Wrong)))
				if set.name == "blind" {
					t.Log(strings.Join(slices.Concat(verdict.Wrong, verdict.Missed), "\n"))
				}
			})
		})
		t.Logf("%s: %d places right, %d missed, %d wrong", set.name, right.Load(), missed.Load(), wrong.Load())
		if right.Load() < set.leastRight || wrong.Load() > set.mostWrong {
			t.Errorf("%s: want at least %d right and at most %d wrong", set.name, set.leastRight, set.mostWrong)
		}
	}
}

func eachSketch(t *testing.T, dir string, judge func(*testing.T, *seogi.Result, sketch.Verdict)) {
	t.Helper()
	cases, err := sketch.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			data, err := seogi.ParseData(t.Context(), "data.yaml", c.Data, nil)
			if err != nil {
				t.Fatal(err)
			}
			result, verdict := fillSketch(t, c.Drawing, data)
			judge(t, result, verdict)
		})
	}
}

func fillSketch(t *testing.T, drawing string, data form.Record) (*seogi.Result, sketch.Verdict) {
	t.Helper()
	blank := sketch.Form(drawing)
	result, err := seogi.Fill(t.Context(), blank, data, nil)
	if errors.Is(err, seogi.ErrNothingFilled) {
		result.Document = blank
	} else if err != nil {
		t.Fatal(err)
	}
	verdict, err := sketch.Judge(drawing, result.Document)
	if err != nil {
		t.Fatal(err)
	}
	return result, verdict
}

// explain says what was found and decided at the address that a fault opens with.
func explain(result *seogi.Result, fault string) string {
	at, _, _ := strings.Cut(fault, ": ")
	var account strings.Builder
	for _, blank := range result.Analysis.Blanks {
		if blank.At != at {
			continue
		}
		fmt.Fprintf(&account, "\n%s %s %q rows %q columns %q groups %q section %q %s",
			blank.Kind, blank.Expects.Type, blank.Label, blank.RowHeaders, blank.ColumnHeaders, blank.Groups, blank.Section, blank.OffLimits)
		entries := slices.Clone(result.Plan.Entries)
		for _, question := range result.Plan.Questions {
			entries = append(entries, question.Candidates[0])
		}
		for _, entry := range entries {
			if entry.Blank == blank.ID || entry.Blank == blank.Series {
				fmt.Fprintf(&account, " ← %v %.2f %s", entry.Keys, entry.Confidence, entry.Reason)
			}
		}
	}
	return account.String()
}
