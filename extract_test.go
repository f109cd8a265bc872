package seogi_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/peer"
)

// A roundTrip tallies what came of filling forms, extracting them and filling
// them again.
type roundTrip struct {
	written, back int // values of the first fill, and those the second put in place
	strays        int // values of the second fill where the first had none, or another
	facts, junk   int // extracted, and those that are words of the blank form
	fromBlank     int // facts extracted from the blank form
}

// sampleForms are quick to fill, and of as many layouts.
var sampleForms = []string{
	"apartment-repair-subsidy", "fixed-term-worker-application", "foreigner-guarantee-letter", "health-questionnaire", "job-application-basic",
	"labor-contract-fixed-term", "medical-records-release-consent", "project-staff-career-sheet", "quotation-two-copies", "youth-culture-voucher",
}

// TestExtractRoundTrip measures the figures of docs/extract.md, with SEOGI_LONG=1
// on every form and otherwise on a sample.
func TestExtractRoundTrip(t *testing.T) {
	t.Parallel()
	forms, err := filepath.Glob(filepath.Join(peer.Shared(t, "forms", "cases"), "*", "form.hwp*"))
	if err != nil || len(forms) == 0 {
		t.Fatalf("no forms: %v", err)
	}
	floor := 0.9
	if os.Getenv("SEOGI_LONG") == "" {
		forms, floor = slices.DeleteFunc(forms, func(path string) bool { return !slices.Contains(sampleForms, filepath.Base(filepath.Dir(path))) }), 0.88
	}
	var r roundTrip
	for _, path := range forms {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) { r.add(t, path) })
	}
	back, junk := float64(r.back)/float64(max(r.written, 1)), float64(r.junk)/float64(max(r.facts, 1))
	t.Logf("TOTAL %+v: %.1f%% back, %.1f%% junk", r, 100*back, 100*junk)
	if back < floor || junk > 0.12 {
		t.Errorf("%.3f of the values came back and %.3f of the facts are junk; want at least %.2f and at most 0.12", back, junk, floor)
	}
}

func TestFilledFormAsData(t *testing.T) {
	blank, err := os.ReadFile("examples/참가신청서.hwpx")
	if err != nil {
		t.Fatal(err)
	}
	data, err := seogi.ReadData("examples/회사.yaml")
	if err != nil {
		t.Fatal(err)
	}
	filled := fillWhatFits(t, blank, data).Document
	got, err := seogi.ParseData(t.Context(), "upload", filled, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []form.Fact{
		{Key: "대표자", Value: "김가나"},
		{Key: "담당자.직위", Value: "과장"},
		{Key: "전시 품목[1].수량", Value: "2"},
	} {
		if !slices.Contains(got, want) {
			t.Errorf("no %v in %v", want, got)
		}
	}
	if _, err := seogi.ParseData(t.Context(), "upload", blank, nil); err == nil || !strings.HasPrefix(err.Error(), "upload: nothing seems") {
		t.Errorf("a blank form gives %v", err)
	}
	if _, err := seogi.ParseData(t.Context(), "upload", filled[:len(filled)/2], nil); err == nil || !strings.HasPrefix(err.Error(), "upload: ") {
		t.Errorf("half a form gives %v", err)
	}
}

func (r *roundTrip) add(t *testing.T, path string) {
	blank, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	data, err := seogi.ReadData(filepath.Join(filepath.Dir(path), "data.json"))
	if err != nil {
		t.Fatal(err)
	}
	printed := mustExtract(t, blank)
	r.fromBlank += len(printed)
	for _, fact := range printed {
		t.Logf("blank: %s = %.40q", fact.Key, fact.Value)
	}

	first := fillWhatFits(t, blank, data)
	if first.Document == nil {
		return
	}
	extracted := mustExtract(t, first.Document)
	second := fillWhatFits(t, blank, extracted)
	before, after := textByPlace(t, first.Document), textByPlace(t, second.Document)
	isRepeatedIn := func(other *seogi.Result, o form.Outcome) bool {
		return !slices.ContainsFunc(o.Places, func(at string) bool { return before[at] != after[at] }) ||
			slices.ContainsFunc(successes(other), func(p form.Outcome) bool {
				return p.Blank == o.Blank && p.AddedRow == o.AddedRow && korean.Letters(p.Value) == korean.Letters(o.Value)
			})
	}
	wording, written := korean.Letters(strings.Join(slices.Sorted(maps.Values(textByPlace(t, blank))), "")), ""
	for _, o := range successes(first) {
		written += korean.Letters(o.Value)
		if r.written++; isRepeatedIn(second, o) {
			r.back++
		} else {
			t.Logf("lost: %s %.30s = %.30q", o.Blank, o.Label, o.Value)
		}
	}
	for _, o := range successes(second) {
		if !isRepeatedIn(first, o) {
			r.strays++
			t.Logf("stray: %s %.30s = %.30q from %v", o.Blank, o.Label, o.Value, o.Keys)
		}
	}
	r.facts += len(extracted)
	for _, fact := range extracted {
		if address.MatchString(fact.Key) {
			t.Errorf("the key %s is an address", fact.Key)
		}
		// Junk stands in the blank form already, and is nothing that was written.
		if value := korean.Letters(fact.Value); strings.Contains(wording, value) && !strings.Contains(written, value) && !isStructure(fact) {
			r.junk++
			t.Logf("junk: %s = %.40q", fact.Key, fact.Value)
		} else {
			t.Logf("fact: %s = %.40q", fact.Key, fact.Value)
		}
	}
}

var address = regexp.MustCompile(`\bt\d+:[A-Z]+\d|\bp\d+\b|#\d`)

// isStructure reports whether a fact is meant to repeat the form: it names the
// form of a bundle, or the row or year that an item stands in.
func isStructure(fact form.Fact) bool {
	return fact.Key == "서식" || strings.HasSuffix(fact.Key, "].구분") || strings.HasSuffix(fact.Key, "].연도")
}

func mustExtract(t *testing.T, document []byte) form.Record {
	t.Helper()
	record, err := seogi.Extract(t.Context(), document, nil)
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func fillWhatFits(t *testing.T, blank []byte, data form.Record) *seogi.Result {
	t.Helper()
	result, err := seogi.Fill(t.Context(), blank, data, nil)
	if err != nil && !errors.Is(err, seogi.ErrNothingFilled) {
		t.Fatal(err)
	}
	return result
}

// successes lists the values that were written. Clearing a sample is none.
func successes(result *seogi.Result) []form.Outcome {
	return slices.DeleteFunc(slices.Clone(result.Report.Outcomes), func(o form.Outcome) bool { return o.Status != form.StatusSuccess || o.Value == "" })
}

// textByPlace returns the text of each place, without its spacing.
func textByPlace(t *testing.T, document []byte) map[string]string {
	t.Helper()
	texts := map[string]string{}
	if document == nil {
		return texts
	}
	doc, err := hwp.Parse(document)
	if err != nil {
		t.Fatal(err)
	}
	for _, place := range doc.Places() {
		texts[place.Address()] = strings.Join(strings.Fields(place.Text()), "")
	}
	return texts
}
