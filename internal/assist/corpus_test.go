package assist_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/peer"
	"github.com/seogi/seogi/internal/shape"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/openai"
)

// A corpusCase is a real form, with its data and its answer key.
type corpusCase struct {
	name     string
	document []byte
	// data is original, or the same under other keys.
	original, data form.Record
	// ideals are the marked texts of the places that the data answers.
	ideals map[string]string
}

// corpus returns a few of the tuning cases, or with SEOGI_LONG all of them.
func corpus(t *testing.T) (cases []*corpusCase) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(peer.Shared(t, "forms", "cases"), "*", "form.hwp*"))
	for i, path := range paths {
		if os.Getenv("SEOGI_LONG") == "" && i%13 != 1 {
			continue
		}
		dir := filepath.Dir(path)
		c := &corpusCase{name: filepath.Base(dir), document: must(os.ReadFile(path)), ideals: make(map[string]string)}
		c.original = must(seogi.ReadData(filepath.Join(dir, "data.json")))
		var key struct{ Blanks map[string][2]string }
		if err := json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "key.json"))), &key); err != nil {
			t.Fatal(err)
		}
		for at, blank := range key.Blanks {
			c.ideals[at] = blank[1]
		}
		c.data, cases = c.original, append(cases, c)
	}
	if len(cases) == 0 {
		t.Fatal("found no forms")
	}
	return cases
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// renamed returns the case with keys that mean nothing.
func (c corpusCase) renamed() *corpusCase {
	c.data = slices.Clone(c.original)
	var names []string
	for i, fact := range c.data {
		steps := form.SplitKey(fact.Key)
		for j, step := range steps {
			if !step.IsIndex() {
				if !slices.Contains(names, step.Name) {
					names = append(names, step.Name)
				}
				n := slices.Index(names, step.Name)
				steps[j].Name = fmt.Sprintf("zq%c%c", 'a'+n/26, 'a'+n%26)
			}
		}
		c.data[i].Key = form.JoinKey(steps)
	}
	return &c
}

var askedBlank = regexp.MustCompile(`(?m)^\{"blank":"([^"]+)".*$`)

// fill fills a document with the help of a server that answers by respond, and
// returns the text of the requests as the server got them.
func (c *corpusCase) fill(t *testing.T, document []byte, respond func(asked []string) []answer) (*seogi.Result, []string) {
	t.Helper()
	var mu sync.Mutex
	var requests []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := must(io.ReadAll(r.Body))
		var req struct{ Messages []struct{ Content string } }
		if err := json.Unmarshal(body, &req); err != nil {
			t.Error(err)
			return
		}
		var asked []string
		for _, m := range askedBlank.FindAllStringSubmatch(req.Messages[1].Content, -1) {
			if !strings.Contains(m[0], `"filled"`) {
				asked = append(asked, m[1])
			}
		}
		mu.Lock()
		requests = append(requests, string(body))
		mu.Unlock()
		content := must(json.Marshal(map[string]any{"mappings": respond(asked)}))
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprintf(w, `{"choices":[{"message":{"content":%s}}]}`, must(json.Marshal(string(content))))
	}))
	defer server.Close()
	model := llm.Guard(openai.New(llm.Endpoint{URL: server.URL}, nil), llm.Policy{Reliable: true})
	result, err := seogi.Fill(t.Context(), document, c.data, &seogi.Options{Model: model})
	if result == nil {
		t.Fatalf("%s: %v", c.name, err)
	}
	return result, requests
}

// fillByOracle returns the plan of the rules alone, and the result with the oracle.
func (c *corpusCase) fillByOracle(t *testing.T) (*form.Plan, *seogi.Result) {
	t.Helper()
	analysis := must(seogi.Analyze(t.Context(), c.document, nil))
	o := &oracle{c, analysis.Slots(), shape.New(analysis, c.data)}
	result, _ := c.fill(t, c.document, o.answers)
	return must(seogi.Map(t.Context(), analysis, c.data, nil)), result
}

// placesOf counts the boxes of one value as one place, as the scorer does.
func placesOf(analysis *form.Analysis) func(at string) string {
	first := make(map[string]string)
	for _, b := range analysis.Blanks {
		if b.Kind == form.KindSplit && b.Series != "" {
			first[b.At], _, _ = strings.Cut(b.Series, "#")
		}
	}
	return func(at string) string { return cmp.Or(first[at], at) }
}

// TestOracleFillsWhatRulesLeave tests plumbing. Its figures are no accuracy.
func TestOracleFillsWhatRulesLeave(t *testing.T) {
	var allOpen, allFilled int
	for _, keys := range []string{"own", "renamed"} {
		var open, filled int
		for _, c := range corpus(t) {
			if keys == "renamed" {
				c = c.renamed()
			}
			rules, result := c.fillByOracle(t)
			byRules, written := make(map[string]bool), make(map[string]bool)
			slots, place := result.Analysis.Slots(), placesOf(result.Analysis)
			for _, e := range rules.Entries {
				for _, b := range slots[e.Blank] {
					byRules[place(b.At)] = true
				}
			}
			for _, o := range result.Report.Outcomes {
				for _, b := range slots[o.Blank] {
					written[place(b.At)] = written[place(b.At)] || o.Status == form.StatusSuccess && o.AddedRow == 0
				}
			}
			seen := make(map[string]bool)
			for at := range c.ideals {
				if at = place(at); byRules[at] || seen[at] {
					continue
				}
				seen[at] = true
				if open++; written[at] {
					filled++
				} else {
					t.Logf("%s keys: %s %s stays empty, and has a blank: %t", keys, c.name, at, slots[at+"#0"] != nil)
				}
			}
		}
		t.Logf("%s keys: the rules left %d keyed places open, and %d of them were filled", keys, open, filled)
		allOpen, allFilled = allOpen+open, allFilled+filled
	}
	const floor = 97
	if allOpen == 0 || 100*allFilled < floor*allOpen {
		t.Errorf("filled %d of %d, want %d%%", allFilled, allOpen, floor)
	}
}

var (
	nameKey   = regexp.MustCompile(`(?i)이름|성명|성함|name|예금주|(?:대표|담당|책임|신청|위임|대리|보호)[자인]?$|사람$`)
	numberKey = regexp.MustCompile(`(?i)계좌|카드|주민|여권|주소|소재지|account|card|addr`)
)

// personal returns the names, addresses and identifying numbers of the data.
func (c *corpusCase) personal() (values []string) {
	shapes := []korean.Shape{korean.ShapeMobile, korean.ShapePhone, korean.ShapeRegistration, korean.ShapeAddress, korean.ShapeEmail}
	for _, fact := range c.original {
		letters := korean.Letters(fact.Value)
		if slices.Contains(shapes, korean.ShapeOf(fact.Value)) ||
			korean.LooksLikePerson(fact.Value) && (nameKey.MatchString(fact.Key) || len(letters) == len("김가나") && !everydayWords[letters]) ||
			len(letters) >= 8 && (numberKey.MatchString(fact.Key) && strings.ContainsAny(letters, "0123456789") || nameKey.MatchString(fact.Key) && letters[0] < 0x80) {
			values = append(values, letters)
		}
	}
	return values
}

// everydayWords have the look of a name.
var everydayWords = map[string]bool{"배우자": true, "위촉장": true}

func TestNoPersonalValueLeaves(t *testing.T) {
	var requests, values, tokens int
	for _, c := range corpus(t) {
		filled, personal := must(seogi.Fill(t.Context(), c.document, c.data, nil)).Document, c.personal()
		values += len(personal)
		for _, c := range []*corpusCase{c, c.renamed()} {
			// In a half-filled form the user's values stand among the labels.
			for _, document := range [][]byte{c.document, filled} {
				_, sent := c.fill(t, document, func([]string) []answer { return []answer{} })
				all := strings.Join(sent, "\n")
				requests, tokens = requests+len(sent), tokens+strings.Count(all, "[NAME_")-len(sent) // the prompt's own example
				letters := korean.Letters(all)
				for _, value := range personal {
					if strings.Contains(letters, value) {
						t.Errorf("%s: the server saw %s", c.name, value)
					}
				}
			}
		}
	}
	t.Logf("%d requests were searched for %d values; %d names in them had become tokens", requests, values, tokens)
	if tokens == 0 {
		t.Error("no name was in any request's way, so nothing was tested")
	}
}
