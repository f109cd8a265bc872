package preview

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/peer"
)

const examples = "../../examples"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fill(t testing.TB, formPath string, data form.Record) Job {
	t.Helper()
	document := must(os.ReadFile(formPath))
	result, err := seogi.Fill(t.Context(), document, data, nil)
	if err != nil && !errors.Is(err, seogi.ErrNothingFilled) {
		t.Fatal(err)
	}
	return Job{Form: document, Analysis: result.Analysis, Filled: result.Document, Plan: result.Plan, Report: result.Report, Data: data}
}

func example(t testing.TB, more ...form.Fact) Job {
	data := must(seogi.ReadData(filepath.Join(examples, "회사.yaml")))
	return fill(t, filepath.Join(examples, "참가신청서.hwpx"), append(data, more...))
}

func markup(v *View) string { return fmt.Sprint(v.Sheets) }

func letters(text string) string { return strings.Join(strings.FieldsFunc(text, isPadding), "") }

// sample returns every nth of the files that a pattern names, or all with SEOGI_LONG.
func sample(t *testing.T, n int, pattern ...string) (paths []string) {
	for i, path := range must(filepath.Glob(filepath.Join(peer.Shared(t), filepath.Join(pattern...)))) {
		if i%n == 0 || os.Getenv("SEOGI_LONG") != "" {
			paths = append(paths, path)
		}
	}
	return paths
}

// checkMarks fails unless every spot is on the page, and the marks of each
// written one hold exactly what was written.
func checkMarks(t *testing.T, job Job) {
	t.Helper()
	spots, claims := findSpots(job)
	blank := must(hwp.Parse(job.Form))
	shown := blank
	if job.Filled != nil {
		shown = must(hwp.Parse(job.Filled))
	}
	found, marked := locate(blank, shown, claims), make(map[*Spot]string)
	note := func(m mark, text string) {
		if m.idle {
			text = ""
		}
		marked[m.spot] += text
	}
	for cell, m := range found.cells {
		note(m, cell.Text())
	}
	for p, line := range found.lines {
		for _, m := range line {
			note(m, p.Text()[m.start:m.end])
		}
	}
	sorted := func(text string) string { return string(slices.Sorted(slices.Values([]rune(letters(text))))) }
	for _, spot := range spots {
		var want strings.Builder
		for _, w := range spot.writes {
			if w.Gap.Mode == form.ModeCheckBox {
				w.Text = strings.Replace(w.Gap.Text, "☐", "☑", 1)
			}
			want.WriteString(w.Text)
		}
		if got, onPage := marked[spot]; !onPage || spot.State.Written() && sorted(got) != sorted(want.String()) {
			t.Errorf("%s (%s, on the page: %v) is marked as %q, and should be as %q", spot.ID, spot.State, onPage, got, want.String())
		}
	}
}

func TestMarksHoldTheirValues(t *testing.T) {
	for _, path := range sample(t, 8, "forms", "cases", "*", "form.*") {
		dir := filepath.Dir(path)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			checkMarks(t, fill(t, path, must(seogi.ReadData(filepath.Join(dir, "data.json")))))
		})
	}
}

func TestAddedRowsMoveTheMarksBelowThem(t *testing.T) {
	var items []form.Fact
	for i := 2; i < 6; i++ {
		items = append(items, form.Fact{Key: fmt.Sprintf("전시품목[%d].품명", i), Value: fmt.Sprintf("품목 %d", i)})
	}
	job := example(t, items...)
	checkMarks(t, job)
	spots := must(Draw(job)).Spots
	if !slices.ContainsFunc(spots, func(s *Spot) bool { return s.AddedRow == 3 && s.Value == "품목 5" }) ||
		!slices.ContainsFunc(spots, func(s *Spot) bool { return s.AddedRow == 3 && s.State == Empty }) {
		t.Error("the last added row lacks its value, or its empty blanks")
	}
}

func TestAllTextIsDrawn(t *testing.T) {
	tags := regexp.MustCompile(`<[^>]*>`)
	for _, path := range sample(t, 12, "documents", "*.hwp*") {
		content := must(os.ReadFile(path))
		doc, err := hwp.Parse(content)
		if err != nil {
			continue // the corpus has files that must be refused
		}
		page := markup(must(Draw(Job{Form: content, Analysis: new(form.Analysis)})))
		drawn := letters(html.UnescapeString(tags.ReplaceAllString(page, "")))
		for _, place := range doc.Places() {
			for _, p := range place.Paragraphs() {
				if text := letters(strings.Map(printable, p.Text())); isOnPaper(p) && len(p.Objects()) == 0 && !strings.Contains(drawn, text) {
					t.Errorf("%s: %s is not drawn: %q", filepath.Base(path), place.Address(), p.Text())
				}
			}
		}
	}
}

// isOnPaper leaves out memos and master pages, and the margins, of which a page
// shows only the latest.
func isOnPaper(p *hwp.Paragraph) bool {
	return p == nil || !slices.Contains([]hwp.Role{hwp.Other, hwp.Header, hwp.Footer}, p.Role()) && isOnPaper(p.Host())
}

func TestEdges(t *testing.T) {
	// No cell ends at the third edge alone, and the widest cell settles the last.
	got := edges([]span{{0, 1, 10}, {1, 3, 50}, {0, 2, 30}, {3, 4, 5}, {0, 4, 70}}, 4)
	if want := []int{0, 10, 30, 60, 70}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPageIsTextUnderItsOwnPolicy(t *testing.T) {
	const hostile = `</style><script>alert("x")</script><p style="color:red">`
	job := example(t)
	job = fill(t, filepath.Join(examples, "참가신청서.hwpx"), job.Data.Set("회사명", hostile))
	var out bytes.Buffer
	if err := (Page{View: must(Draw(job)), Title: hostile, Notes: []Note{{Message: hostile, Quote: hostile}}}).Write(&out); err != nil {
		t.Fatal(err)
	}
	page := out.String()
	if strings.Contains(page, "<script") || strings.Contains(page, ` style="`) || strings.Count(page, "</style>") != 1 || !strings.Contains(page, html.EscapeString(hostile)) {
		t.Error("the value is not shown as text")
	}
	_, css, _ := strings.Cut(page, "<style>")
	css, _, _ = strings.Cut(css, "</style>")
	if hash := sha256.Sum256([]byte(css)); !strings.Contains(html.UnescapeString(page), "'sha256-"+base64.StdEncoding.EncodeToString(hash[:])+"'") {
		t.Error("the policy does not admit the stylesheet")
	}
}

func BenchmarkLargestBundle(b *testing.B) {
	dir := peer.Shared(b, "forms", "cases", "music-festival-bid-bundle")
	job := fill(b, filepath.Join(dir, "form.hwpx"), must(seogi.ReadData(filepath.Join(dir, "data.json"))))
	for b.Loop() {
		must(Draw(job))
	}
}
