package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/internal/peer"
)

// TestAgentSendsNoPersonalValue has the agent read each case's data in every way
// that its tools allow, and searches what the model's server and the trace got.
// SEOGI_LONG=1 runs all cases, and not only one with a box for each letter.
func TestAgentSendsNoPersonalValue(t *testing.T) {
	forms, err := filepath.Glob(filepath.Join(peer.Shared(t, "forms", "cases"), "*", "form.hwp*"))
	if err != nil || len(forms) == 0 {
		t.Fatalf("found %d cases, %v", len(forms), err)
	}
	var cases, values, requests int
	for _, path := range forms {
		if !strings.Contains(path, "passport") && os.Getenv("SEOGI_LONG") == "" {
			continue
		}
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			blank, filled := filepath.Base(path), "filled"+filepath.Ext(path)
			job := `"form":"` + blank + `","data":["data.json"]`
			o := newOffice(t,
				[2]string{"plan_form", `{` + job + `}`},
				[2]string{"read_file", `{"path":"data.json"}`},
				[2]string{"search_records", `{"path":"data.json"}`},
				[2]string{"fill_form", `{` + job + `,"output":"` + filled + `"}`},
				[2]string{"read_file", `{"path":"` + filled + `"}`},
				[2]string{"extract_form", `{"path":"` + filled + `"}`},
				[2]string{"inspect_form", `{"path":"` + filled + `"}`},
				[2]string{"check_form", `{"path":"` + filled + `"}`},
			)
			o.copyIn(path, blank)
			o.copyIn(filepath.Join(filepath.Dir(path), "data.json"), "data.json")
			printed, _ := o.output(exitDone, o.seogi("agent", "--allow", "*", "--json", "채워줘"))
			if strings.Contains(printed, `"status": "failed"`) {
				t.Errorf("a call failed:\n%s", printed)
			}
			trace, _ := o.output(exitDone, o.seogi("runs", "last", "--json"))
			sent, personal := o.sent(), personalValues(o, "data.json")
			for where, texts := range map[string][]string{"a request": sent, "the trace": {trace}} {
				text := bare(strings.Join(texts, "\n"))
				for value, key := range personal {
					if at := strings.Index(text, value); at >= 0 {
						t.Errorf("%s has %s: %s", where, key, strings.ToValidUTF8(text[max(0, at-60):min(len(text), at+len(value)+30)], ""))
					}
				}
			}
			// The search can find them: the user's own output has them in the clear.
			for value, key := range personal {
				if !strings.Contains(bare(printed), value) {
					t.Errorf("the run never read %s", key)
				}
			}
			cases, values, requests = cases+1, values+len(personal), requests+len(sent)
		})
	}
	t.Logf("%d cases, %d values, %d requests", cases, values, requests)
}

// personalValues picks by key, and so owes nothing to the guard that it tests.
// It returns the keys by their bare values.
func personalValues(o *office, name string) map[string]string {
	personalKey := regexp.MustCompile(`(?i)(성명|이름|name|대표자|대표이사|예금주|holder|책임자|교수|교원|단장|회장|관리인|멘토|멘티|대리인|위임인|신청인|보증인|` +
		`주소|address|소재지|숙소|주민|resident|foreigner_reg|여권번호|카드|계좌|account|전화|휴대|연락처|phone|mobile|팩스|fax)[^.]*$`)
	notPersonal := regexp.MustCompile(`(자격|과|기관) 이름|bank_name|관계`)
	data, err := seogi.ReadData(filepath.Join(o.dir, name))
	o.must(err)
	values := make(map[string]string)
	for _, fact := range data {
		if value := bare(fact.Value); personalKey.MatchString(fact.Key) && !notPersonal.MatchString(fact.Key) && len(value) >= 6 {
			values[value] = fact.Key
		}
	}
	return values
}

// bare keeps only letters and digits, so that a value is found however it was
// escaped, spaced or spread over boxes.
func bare(text string) string {
	text = regexp.MustCompile(`\\+(u[0-9a-fA-F]{4}|[nt])|<br>`).ReplaceAllStringFunc(text, func(escape string) (letter string) {
		_ = json.Unmarshal([]byte(`"\`+strings.TrimLeft(escape, `\`)+`"`), &letter) // <br> is no letter
		return letter
	})
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
