package mapper

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/analyzer"
	"github.com/seogi/seogi/internal/forest"
	"github.com/seogi/seogi/internal/peer"
	"github.com/seogi/seogi/internal/planner"
	"github.com/seogi/seogi/internal/shape"
	"github.com/seogi/seogi/internal/sketch"
	datafile "github.com/seogi/seogi/internal/source"
)

// An example is the best candidate for one blank of a labelled form.
type example struct {
	forest.Example
	form       string
	target     *target
	candidates []candidate
}

// A judge says whether a candidate is right, and whether the key has an opinion at all.
type judge func(doc *hwp.Document, c candidate) (right, known bool)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func examplesOf(name string, blank []byte, data form.Record, judge judge) (examples []example) {
	doc := must(hwp.Parse(blank))
	analysis := analyzer.Analyze(doc, analyzer.Options{})
	var opts Options
	if reasons := planner.Reasons(analysis); len(reasons) > 0 {
		opts.Strategy = planner.Plan(analysis, reasons)
	}
	s := match(analysis, data, opts).survey()
	for i, candidates := range s.candidates {
		if len(candidates) == 0 || len(candidates[0].writes) == 0 {
			continue
		}
		if right, known := judge(doc, candidates[0]); known {
			// No labelled list is longer than its table.
			e := forest.Example{Cues: s.cues(s.spokesman(i)), Right: right && s.targets[i].addedRow == 0, Weight: 1}
			examples = append(examples, example{e, name, s.targets[i], candidates})
		}
	}
	return examples
}

func drawnExamples(set string, pick func(form.Record) form.Record) (examples []example) {
	for _, c := range must(sketch.Load(filepath.Join("..", "..", "testdata", set))) {
		key := must(sketch.ReadKey(c.Drawing))
		judge := func(doc *hwp.Document, c candidate) (right, known bool) {
			right = true
			for at, text := range afterWrites(doc, c.writes) {
				right = right && key.Allows(at, text)
			}
			return right, !key.IsFree(c.writes[0].Blank.At)
		}
		examples = append(examples, examplesOf(c.Name, sketch.Form(c.Drawing), pick(must(datafile.Parse("data.yaml", c.Data))), judge)...)
	}
	return examples
}

func whole(data form.Record) form.Record { return data }

// thinned keeps a few of the values and whole lists, as a user does who fills in only
// part of a form. The first value, as a rule their name, always stays.
func thinned(data form.Record) form.Record {
	random := rand.New(rand.NewPCG(uint64(len(data)), uint64(len(data[len(data)-1].Key))))
	share, keeps := 0.03+0.5*random.Float64()*random.Float64(), map[string]bool{data[0].Key: true}
	return slices.DeleteFunc(data, func(fact form.Fact) bool {
		name, _, _ := strings.Cut(fact.Key, "[")
		if _, decided := keeps[name]; !decided {
			keeps[name] = random.Float64() < share
		}
		return !keeps[name]
	})
}

// afterWrites returns the text of the places that some writes change.
func afterWrites(doc *hwp.Document, writes []shape.Write) map[string]string {
	texts := map[string]string{}
	for _, place := range doc.Places() {
		var lines []string
		for _, paragraph := range place.Paragraphs() {
			lines = append(lines, paragraph.Text())
		}
		for _, w := range slices.Backward(writes) {
			if w.Blank.At != place.Address() {
				continue
			}
			if line := lines[w.Gap.Line]; w.Gap.Mode == form.ModeCell {
				lines = []string{w.Text}
			} else {
				lines[w.Gap.Line] = line[:w.Gap.Start] + " " + w.Text + " " + line[w.Gap.End:]
			}
			texts[w.Blank.At] = strings.Join(lines, "\n")
		}
	}
	return texts
}

// answers are the data keys that each address is written from. "?" frees it.
type answers map[string][]string

func (a answers) judgeFor(data form.Record) judge {
	values := map[string]string{}
	for _, fact := range data {
		values[fact.Key] = fact.Value
	}
	return func(_ *hwp.Document, c candidate) (right, known bool) {
		wanted := a[c.writes[0].Blank.At]
		keys, _ := c.expr.Encode()
		for _, want := range wanted {
			isWanted := func(key string) bool {
				return key == want || strings.HasPrefix(key, want+".") || strings.HasPrefix(key, want+"[") || values[key] == values[want]
			}
			right = right || slices.ContainsFunc(keys, isWanted)
		}
		return right, !slices.Contains(wanted, "?")
	}
}

func realForm(t *testing.T, name string) []byte {
	t.Helper()
	return must(os.ReadFile(must(filepath.Glob(filepath.Join(peer.Shared(t, "forms", "cases", name), "form.hwp*")))[0]))
}

// retoldExamples come from the real forms, filled for other users than their own.
func retoldExamples(t *testing.T) (examples []example) {
	t.Helper()
	for _, path := range must(filepath.Glob(filepath.Join("..", "..", "testdata", "retold", "*.txtar"))) {
		name, _, _ := strings.Cut(filepath.Base(path), ".")
		files := must(txtar.ParseFile(path)).Files
		data, key := must(datafile.Parse("data.yaml", files[0].Data)), answers{}
		for line := range strings.Lines(string(files[1].Data)) {
			at, keys, _ := strings.Cut(strings.TrimSpace(line), " ")
			key[at] = append(key[at], strings.Split(keys, " | ")...)
		}
		examples = append(examples, examplesOf(name, realForm(t, name), data, key.judgeFor(data))...)
	}
	return examples
}

var keyInIdeal = regexp.MustCompile(`⟦([^=⟧]+)=`)

func tuningExamples(t *testing.T) (examples []example) {
	t.Helper()
	for _, path := range must(filepath.Glob(filepath.Join(peer.Shared(t, "forms", "cases"), "*", "key.json"))) {
		var stored struct {
			Blanks map[string][2]string
			Free   []string
		}
		if err := json.Unmarshal(must(os.ReadFile(path)), &stored); err != nil {
			t.Fatal(err)
		}
		key := answers{}
		for _, at := range stored.Free {
			key[at] = []string{"?"}
		}
		for at, blank := range stored.Blanks {
			for _, match := range keyInIdeal.FindAllStringSubmatch(blank[1], -1) {
				key[at] = append(key[at], strings.Split(match[1], "+")...)
			}
		}
		name := filepath.Base(filepath.Dir(path))
		data := must(datafile.Parse("data.json", must(os.ReadFile(filepath.Join(filepath.Dir(path), "data.json")))))
		examples = append(examples, examplesOf(name, realForm(t, name), data, key.judgeFor(data))...)
	}
	return examples
}
