package vocab

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/korean"
)

func builtInLines(t testing.TB) []line {
	t.Helper()
	names, err := fs.Glob(builtIn, "words/*.txt")
	if err != nil || len(names) == 0 {
		t.Fatalf("found %d built-in files: %v", len(names), err)
	}
	var lines []line
	for _, name := range names {
		text, err := builtIn.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if lines, err = appendLines(lines, name, string(text)); err != nil {
			t.Fatal(err)
		}
	}
	return lines
}

// defined returns the words, affixes and fusions to which l gives a meaning.
func defined(l line) []string {
	switch l.section {
	case sectionNear, sectionDerived:
		return nil
	case sectionCompound:
		return l.words
	}
	return slices.Concat([]string{l.head}, l.words)
}

func TestNoWordHasTwoMeanings(t *testing.T) {
	first := map[string]line{}
	for _, l := range builtInLines(t) {
		for _, word := range defined(l) {
			if !strings.ContainsAny(word, "+-") {
				word = korean.Letters(word)
			}
			earlier, seen := first[word]
			if !seen {
				first[word] = l
				continue
			}
			if earlier.head == l.head {
				continue
			}
			t.Errorf("%s is both %s and %s", word, describe(earlier), describe(l))
		}
	}
}

func describe(l line) string { return fmt.Sprintf("%q (%s:%d)", l.head, l.file, l.number) }

func TestSenseKeepsItsSection(t *testing.T) {
	for _, l := range builtInLines(t) {
		if class := classSections[l.section]; class != Unknown && Default().classes[Sense(l.head)] != class {
			t.Errorf("%s stands under [%s], but was declared in another section", describe(l), l.section)
		}
	}
}

// A shorter word or an affix lies in wait in each of these.
func TestWordsAreNotMisread(t *testing.T) {
	tests := map[string]string{
		"납기":             "delivery period",
		"납기일":            "delivery date",
		"추정가":            "planned price",
		"감정가":            "evaluate price",
		"총원가":            "costprice",
		"복무기간":           "military period",
		"상사 이름":          "superior name",
		"team":           "department",
		"team_members":   "staff",
		"들어간 달":          "hire yearmonth",
		"써낼 금액":          "bid price",
		"소속기관장":          "workplace chair",
		"부대표":            "deputy",
		"전부서":            "before department",
		"행정전화":           "office phone",
		"구내전화":           "office phone",
		"내선번호":           "extensionno",
		"병역 의무자":         "applicant",
		"낙찰자":            "supplier",
		"낙찰자 결정 방법":      "winbid decide method",
		"과제고유번호":         "project number",
		"자격증명":           "certificate name",
		"선정 사유":          "select reason",
		"비상주":            "unstationed",
		"전기차":            "electric vehicle",
		"건강보험료":          "healthinsurance premium",
		"위자료":            "solatium",
		"기금":             "endowment",
		"청구항":            "patentclaim",
		"종사업장":           "subsite",
		"회원 수":           "memberships",
		"교육원":            "training org",
		"교육장소":           "training place",
		"신청사유":           "apply reason",
		"주최":             "organise host",
		"주관":             "host",
		"alien_card_no":  "alienno",
		"service_period": "military period",
	}
	for text, want := range tests {
		if got := Default().Parse(text).String(); got != want {
			t.Errorf("Parse(%q) = %q, want %q", text, got, want)
		}
	}
}
