package batch

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/seogi/seogi/form"
)

func TestPattern(t *testing.T) {
	data := form.Record{{Key: "성  명", Value: "김가나"}, {Key: "비고", Value: `a/b:c?. `}, {Key: "빈칸", Value: "-"}}
	for text, want := range map[string]string{
		"{성명}_{#}":  "김가나_007",
		"{성명}.HWPX": "김가나",
		"{비고}":      "a_b_c_",
		"{빈칸}":      "007",
		"nul.{#}":   "_nul.007",
		"{성명":       "the name pattern: a brace",
		"out/{성명}":  "the name pattern: it names a file",
		"{주소}":      "the name pattern: no column with values is called {주소}",
	} {
		p, err := ParsePattern(text, data, 300)
		if err != nil {
			if !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%s: %v, want %s", text, err, want)
			}
		} else if got := p.stem(6, data); got != want {
			t.Errorf("%s: %q, want %q", text, got, want)
		}
	}
}

func FuzzNamesAreSafe(f *testing.F) {
	for _, seed := range []string{"../..", `C:\x`, "COM1 .txt", " . 숨김", "a\x00\u202eb", strings.Repeat("😀", 200)} {
		f.Add("{이름}", seed)
	}
	f.Fuzz(func(t *testing.T, pattern, value string) {
		data := form.Record{{Key: "이름", Value: value}}
		p, err := ParsePattern(pattern, data, 1)
		if err != nil {
			return
		}
		name := p.stem(0, data) + ".hwpx"
		if !filepath.IsLocal(name) || strings.ContainsAny(name, "<>:\"/\\|?*\x00") || name[0] == '.' || len(name) > 245 || device().MatchString(name) {
			t.Errorf("%q is not safe", name)
		}
	})
}
