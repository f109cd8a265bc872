package seogi_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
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
	paths, _ := filepath.Glob("testdata/sketches/*.txtar")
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
				fillSketch(t, string(archive.Files[i].Data), sketchData(t, profile, archive.Files[i+1].Data))
			})
		}
	}
}

func sketchData(t *testing.T, profile string, occasion []byte) form.Record {
	t.Helper()
	var standing []byte
	if profile != "" {
		var err error
		if standing, err = os.ReadFile(filepath.Join("testdata/sketches", profile+".yaml")); err != nil {
			t.Fatal(err)
		}
	}
	data, err := seogi.ParseData(t.Context(), "data.yaml", append(standing, occasion...), nil)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func fillSketch(t *testing.T, drawing string, data form.Record) {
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
	t.Logf("%d right", verdict.Right)
	for _, fault := range verdict.Missed {
		t.Error("missed", fault, explain(result, fault))
	}
	for _, fault := range verdict.Wrong {
		t.Error("wrong", fault, explain(result, fault))
	}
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
