package seogi

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/peer"
)

// floors sit just under the figures of docs/accuracy.md. Raise them together.
var floors = map[string]struct{ cases, check float64 }{
	"recall":    {0.935, 0.7},
	"precision": {0.99, 0.885},

	// Recall by kind of blank.
	"cell":          {0.92, 0.72},
	"row":           {0.97, 0.85},
	"inline":        {0.9, 0.49},
	"matrix":        {0.94, 0.9},
	"placeholder":   {0.9, 0.39},
	"check":         {0.87, 0.47},
	"label-in-cell": {0.88, 0.85},
	"date":          {0.91, 0.66},
	"field":         {0.83, 0},
	"split":         {0.95, 0.66},
	"prose":         {0.85, 0.66},

	// The share of values at 0.99 or over, and of right ones in each band.
	"certain share": {0.5, 0.35},
	"certain right": {0.99, 0.95},
	"high right":    {0.98, 0.88},
	"medium right":  {0.9, 0.7},
}

// The set "check" is held out: only its totals may be read or printed.
const tuningSet, heldOutSet = "cases", "check"

func atLeast(t *testing.T, set, figure string, got float64) {
	t.Helper()
	floor := floors[figure].cases
	if set == heldOutSet {
		floor = floors[figure].check
	}
	if _, known := floors[figure]; !known || got < floor {
		t.Errorf("%s is %.3f, and its floor is %.3f (listed: %t)", figure, got, floor, known)
	}
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// TestAccuracy measures the command on real forms. With -v it logs every figure
// of docs/accuracy.md.
func TestAccuracy(t *testing.T) {
	if testing.Short() {
		t.Skip("fills every form of the corpus")
	}
	peer.Shared(t, "forms")
	seogi := buildCommand(t)
	for _, set := range []string{tuningSet, heldOutSet} {
		t.Run(set, func(t *testing.T) {
			t.Run("score", func(t *testing.T) { testScore(t, set, seogi) })
			t.Run("confidence", func(t *testing.T) { testConfidence(t, set, seogi) })
		})
	}
	t.Run("inspect", func(t *testing.T) { testInspect(t, seogi) })
	t.Run("pages", func(t *testing.T) { testPages(t, seogi) })
}

// buildCommand returns the path of a seogi that knows nothing of this user.
func buildCommand(t *testing.T) string {
	t.Helper()
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "SEOGI_") {
			t.Setenv(name, "")
		}
	}
	t.Setenv("SEOGI_HOME", t.TempDir())
	path := filepath.Join(t.TempDir(), "seogi.exe")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", path, "./cmd/seogi").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	return path
}

func testScore(t *testing.T, set, seogi string) {
	score := peer.FormScore(t, set, seogi)
	t.Logf("%d forms, %d fields, %d right, %d wrong: recall %.3f, precision %.3f, %d perfect forms, %d broken files",
		score.Forms, score.Fields, score.Right, score.Wrong, score.Recall, score.Precision, score.Perfect, score.Broken)
	atLeast(t, set, "recall", score.Recall)
	atLeast(t, set, "precision", score.Precision)
	for _, kind := range score.Kinds {
		t.Logf("%-13s %.2f (%d/%d)", kind.Name, share(kind.Right, kind.Fields), kind.Right, kind.Fields)
		atLeast(t, set, kind.Name, share(kind.Right, kind.Fields))
	}
	if score.Broken > 0 || len(score.Kinds) == 0 {
		t.Errorf("%d broken files and %d kinds, want none and some", score.Broken, len(score.Kinds))
	}
}

func testConfidence(t *testing.T, set, seogi string) {
	levels := peer.Calibration(t, set, seogi)
	count := func(from, to float64) (written, right int) {
		for _, level := range levels {
			if level.Confidence >= from && level.Confidence <= to {
				written, right = written+level.Written, right+level.Right
			}
		}
		return written, right
	}
	all, _ := count(0, math.Inf(1))
	for _, band := range []struct {
		name     string
		from, to float64
	}{{"certain", 0.99, 1}, {"high", 0.91, 0.98}, {"medium", 0.7, 0.9}} {
		written, right := count(band.from, band.to)
		t.Logf("%.2f to %.2f: %d values, %.3f of all, %.3f right", band.from, band.to, written, share(written, all), share(right, written))
		atLeast(t, set, band.name+" right", share(right, written))
	}
	certain, _ := count(0.99, 1)
	atLeast(t, set, "certain share", share(certain, all))
}

// tuningForms returns the paths of the forms that may be looked at.
func tuningForms(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(peer.Shared(t, "forms", tuningSet), "*", "form.hwp*"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no forms: %v", err)
	}
	return paths
}

func beside(path, name string) string { return filepath.Join(filepath.Dir(path), name) }

// plainLabel matches 2 to 12 Hangul letters and nothing else.
var plainLabel = regexp.MustCompile(`^[\s\p{Z}]*(?:[가-힣][\s\p{Z}]*){2,12}$`)

func testInspect(t *testing.T, seogi string) {
	forms := tuningForms(t)
	var keyed, keyedListed, labels, labelsListed int
	for path, reading := range peer.Text(t, forms...) {
		var analysis form.Analysis
		decodeFrom(t, &analysis, exec.CommandContext(t.Context(), seogi, "inspect", path, "--json").Output)
		var key struct {
			Blanks map[string]json.RawMessage
			Free   []string
		}
		decodeFrom(t, &key, func() ([]byte, error) { return os.ReadFile(beside(path, "key.json")) })
		listed := make(map[string]int)
		for _, blank := range analysis.Blanks {
			listed[blank.At] = 1
		}
		for _, place := range reading.Places {
			if at := place.Address; key.Blanks[at] != nil {
				keyed, keyedListed = keyed+1, keyedListed+listed[at]
			} else if at[0] == 't' && plainLabel.MatchString(place.Text) && !slices.Contains(key.Free, at) {
				labels, labelsListed = labels+1, labelsListed+listed[at]
			}
		}
	}
	reach, noise := share(keyedListed, keyed), share(labelsListed, labels)
	t.Logf("a blank at %.3f of %d keyed addresses, and at %.3f of %d plain labels", reach, keyed, noise, labels)
	if reach < 0.97 || noise >= 0.05 {
		t.Error("want at least 0.97 and under 0.05")
	}
}

func decodeFrom(t *testing.T, value any, read func() ([]byte, error)) {
	t.Helper()
	text, err := read()
	if err == nil {
		err = json.Unmarshal(text, value)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func testPages(t *testing.T, seogi string) {
	forms, dir := tuningForms(t), t.TempDir()
	filled := make([]string, len(forms))
	for i, path := range forms {
		filled[i] = filepath.Join(dir, fmt.Sprint(i, filepath.Ext(path)))
		if out, err := exec.CommandContext(t.Context(), seogi, "fill", path, beside(path, "data.json"), "-o", filled[i], "--yes").CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", path, err, out)
		}
	}
	pages, same := peer.Pages(t, slices.Concat(forms, filled)...), 0
	for i, path := range forms {
		if before, after := pages[path], pages[filled[i]]; before > 0 && before == after {
			same++
		} else {
			t.Logf("%s: %d pages, then %d", filepath.Base(filepath.Dir(path)), before, after)
		}
	}
	t.Logf("rhwp counts the same pages on %d of %d forms", same, len(forms))
	if share(same, len(forms)) < 0.9 {
		t.Error("want at least 90%")
	}
}

func TestLongListGrowsARealTable(t *testing.T) {
	var pairs []peer.Pair
	dir, totals := t.TempDir(), 0
	for _, name := range []string{"career-resume", "apartment-repair-subsidy", "inspection-certificate", "pre-startup-package-plan", "tax-invoice-two-copies"} {
		paths, _ := filepath.Glob(filepath.Join(peer.Shared(t, "forms", tuningSet, name), "form.hwp*"))
		pair := peer.Pair{In: paths[0], Out: filepath.Join(dir, name+filepath.Ext(paths[0]))}
		pairs = append(pairs, pair)
		t.Run(name, func(t *testing.T) {
			data, err := ReadData(beside(pair.In, "data.json"))
			if err != nil {
				t.Fatal(err)
			}
			result, err := FillFile(t.Context(), pair.In, pair.Out, repeatLists(data, 8), nil)
			if err != nil {
				t.Fatal(err)
			}
			totals += checkAddedRows(t, result)
		})
	}
	if totals == 0 {
		t.Error("no table that grew has a total row")
	}
	if faults := peer.Faults(t, pairs...); len(faults) > 0 {
		t.Errorf("faults: %q", faults)
	}
}

// repeatLists returns data with each top-level list of records that many times as long.
func repeatLists(data form.Record, times int) form.Record {
	lengths := make(map[string]int)
	for _, fact := range data {
		if steps := form.SplitKey(fact.Key); len(steps) > 2 && steps[1].IsIndex() {
			lengths[steps[0].Name] = steps[1].Index + 1
		}
	}
	longer := slices.Clone(data)
	for round := 1; round < times; round++ {
		for _, fact := range data {
			if steps := form.SplitKey(fact.Key); lengths[steps[0].Name] > 0 {
				steps[1].Index += round * lengths[steps[0].Name]
				longer = append(longer, form.Fact{Key: form.JoinKey(steps), Value: fact.Value})
			}
		}
	}
	return longer
}

// checkAddedRows wants added rows written in order, under the form's own and
// above its totals. It returns how many totals it found under added rows.
func checkAddedRows(t *testing.T, result *Result) (totals int) {
	t.Helper()
	doc, err := hwp.Parse(result.Document)
	if err != nil {
		t.Fatal(err)
	}
	rowOf := make(map[string]int)
	for _, place := range doc.Places() {
		if cell, ok := place.(*hwp.Cell); ok {
			rowOf[cell.Address()] = cell.Row()
		}
	}
	slots, lastAdded := result.Analysis.Slots(), make(map[string]int)
	for _, o := range result.Report.Outcomes {
		if o.AddedRow == 0 {
			continue
		}
		if o.Status != form.StatusSuccess || rowOf[o.Places[0]] <= rowOf[o.At] {
			t.Fatalf("%s, added row %d: %s at %q %s", o.Blank, o.AddedRow, o.Status, o.Places, o.Message)
		}
		list := slots[o.Blank][0].Row.List
		lastAdded[list] = max(lastAdded[list], rowOf[o.Places[0]])
	}
	if len(lastAdded) == 0 {
		t.Fatal("no row was added")
	}
	for _, o := range result.Report.Outcomes {
		row := slots[o.Blank][0].Row
		if row == nil || !row.Total || lastAdded[row.List] == 0 || o.Status != form.StatusSuccess {
			continue
		}
		if totals++; rowOf[o.Places[0]] <= lastAdded[row.List] {
			t.Errorf("the total at %s is not under the added rows", o.Places[0])
		}
	}
	return totals
}
