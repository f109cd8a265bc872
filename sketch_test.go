package seogi_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/sketch"
)

// TestSketches fills forms of our own drawing. An archive holds pairs of files:
// a sketch, named for the form and for the standing profile that it is filled
// with, and the data for this one occasion.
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
// all come out right, so their totals have floors; with -v it logs each fault.
func TestBlindSketches(t *testing.T) {
	var right, missed, wrong atomic.Int64
	t.Run("forms", func(t *testing.T) {
		eachSketch(t, "testdata/blind", func(t *testing.T, _ *seogi.Result, verdict sketch.Verdict) {
			right.Add(int64(verdict.Right))
			missed.Add(int64(len(verdict.Missed)))
			wrong.Add(int64(len(verdict.Wrong)))
			for _, fault := range slices.Concat(verdict.Wrong, verdict.Missed) {
				t.Log(fault)
			}
		})
	})
	t.Logf("%d places right, %d missed, %d wrong", right.Load(), missed.Load(), wrong.Load())
	const leastRight, mostWrong = 4010, 285
	if right.Load() < leastRight || wrong.Load() > mostWrong {
		t.Errorf("want at least %d right and at most %d wrong", leastRight, mostWrong)
	}
}

func eachSketch(t *testing.T, dir string, judge func(*testing.T, *seogi.Result, sketch.Verdict)) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, "*.txtar"))
	if len(paths) == 0 {
		t.Fatal("no sketches")
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for i := 0; i < len(archive.Files); i += 2 {
			name, profile, _ := strings.Cut(archive.Files[i].Name, " with ")
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				result, verdict := fillSketch(t, string(archive.Files[i].Data), sketchData(t, dir, profile, archive.Files[i+1].Data))
				judge(t, result, verdict)
			})
		}
	}
}

func sketchData(t *testing.T, dir, profile string, occasion []byte) form.Record {
	t.Helper()
	var standing []byte
	if profile != "" {
		var err error
		if standing, err = os.ReadFile(filepath.Join(dir, profile+".yaml")); err != nil {
			t.Fatal(err)
		}
	}
	data, err := seogi.ParseData(t.Context(), "data.yaml", append(standing, occasion...), nil)
	if err != nil {
		t.Fatal(err)
	}
	return data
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
