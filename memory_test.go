package seogi

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/form"
)

// A pupil is the example form with a memory of its own.
type pupil struct {
	*testing.T
	analysis *form.Analysis
	data     form.Record
	opts     Options
}

func newPupil(t *testing.T, extra ...string) *pupil {
	t.Helper()
	document, data := readExample(t)
	analysis, err := Analyze(t.Context(), document, nil)
	if err != nil {
		t.Fatal(err)
	}
	for pair := range slices.Chunk(extra, 2) {
		data = data.Set(pair[0], pair[1])
	}
	return &pupil{t, analysis, data, Options{Memory: filepath.Join(t.TempDir(), "memory")}}
}

func (p *pupil) plan() *form.Plan {
	p.Helper()
	plan, err := Map(p.Context(), p.analysis, p.data, &p.opts)
	if err != nil {
		p.Fatal(err)
	}
	return plan
}

// answer has every blank asked about, and returns the addresses of those that were.
func (p *pupil) answer(answers map[string]Answer) (asked []string) {
	p.Helper()
	asking := *p
	asking.opts.Threshold = 1
	asking.opts.Asker = askerFunc(func(q Question) Answer {
		asked = append(asked, q.Blank.At)
		if answer, ok := answers[q.Blank.At]; ok {
			return answer
		}
		return Answer{Later: true}
	})
	asking.plan()
	return asked
}

func (p *pupil) learn(plan *form.Plan, want int) {
	p.Helper()
	if got, err := Learn(p.Context(), p.analysis, plan, p.data, &p.opts); got != want || err != nil {
		p.Fatalf("learned %d corrections, want %d: %v", got, want, err)
	}
}

// edited returns the plan with entry in place of the one for its blank, or
// without that if entry says nothing.
func (p *pupil) edited(entry form.Entry) *form.Plan {
	plan := p.plan()
	plan.Entries = slices.DeleteFunc(plan.Entries, func(e form.Entry) bool { return e.Blank == entry.Blank })
	if entry.Keys != nil || entry.Value != nil {
		plan.Entries = append(plan.Entries, entry)
	}
	return plan
}

// wantKeys checks the keys that the next plan has for a blank, and returns their confidence.
func (p *pupil) wantKeys(blank string, keys ...string) float64 {
	p.Helper()
	var got form.Entry
	for _, entry := range p.plan().Entries {
		if entry.Blank == blank {
			got = entry
		}
	}
	if !slices.Equal(got.Keys, keys) {
		p.Errorf("%s is filled from %q, want %q", blank, got.Keys, keys)
	}
	return got.Confidence
}

func (p *pupil) wantNotStored(texts ...string) {
	p.Helper()
	paths, _ := filepath.Glob(filepath.Join(p.opts.Memory, "*"))
	for _, path := range paths {
		content, err := os.ReadFile(path)
		for _, text := range texts {
			if err != nil || strings.Contains(string(content), text) {
				p.Errorf("%q is stored in %s (%v)", text, content, err)
			}
		}
	}
}

func TestNothingIsAskedTwice(t *testing.T) {
	p := newPupil(t)
	answers := map[string]Answer{"t1:C1": {Choice: 1}, "t1:E1": {Text: "이다라"}, "t1:C4": {}, "t2:B2": {Text: "비밀 부스"}}
	first, second := p.answer(answers), p.answer(nil)
	if want := slices.DeleteFunc(slices.Clone(first), func(at string) bool { _, ok := answers[at]; return ok }); len(want) != len(first)-4 || !slices.Equal(second, want) {
		t.Errorf("asked %q, then %q", first, second)
	}
	if p.wantKeys("t1:C1#0", "회사명") != 1 {
		t.Error("an answer is not certain")
	}
	p.wantKeys("t1:E1#0", "담당자.이름")
	p.wantKeys("t1:C4#0")
	p.wantNotStored("비밀", "이다라", "가나다", "example.com")

	p.opts.Memory = ""
	p.wantKeys("t1:E1#0", "대표이사")
}

func TestTypedYesIsNotTakenForAnotherKey(t *testing.T) {
	p := newPupil(t, "여성기업", "예")
	p.answer(map[string]Answer{"t4:A2": {Text: "예"}})
	p.wantKeys("t4:A2#0*", "개인정보동의")
}

func TestCorrectionsAreLearned(t *testing.T) {
	p := newPupil(t, "가족.홍길동.별칭", "마바 전시관")
	p.learn(p.plan(), 0)
	p.learn(p.edited(form.Entry{Blank: "t1:C1#0", Value: new("한 번만 쓸 이름")}), 0)
	p.learn(p.edited(form.Entry{Blank: "t1:C1#0", Keys: []string{"회사명"}, Transform: "bracket($1,'박마바')"}), 0)
	p.wantKeys("t1:C1#0", "회사명")

	p.learn(p.edited(form.Entry{Blank: "t1:C4#0"}), 1)
	p.wantKeys("t1:C4#0")

	p.learn(p.edited(form.Entry{Blank: "t2:B2#0", Keys: []string{"가족.홍길동.별칭"}}), 1)
	p.wantKeys("t2:B2#0", "가족.홍길동.별칭")
	p.wantNotStored("홍길동", "마바", "한 번만")

	// Without the key, the mapping that was corrected does not creep back.
	p.data = p.data[:len(p.data)-1]
	p.wantKeys("t2:B2#0")
}

func TestReplayOnOtherDataTeachesNothing(t *testing.T) {
	p := newPupil(t)
	plan := p.plan()
	p.data = p.data.Set("전시품목[2].품명", "안테나").Set("전시품목[2].수량", "4")
	p.learn(plan, 0)
	p.learn(&form.Plan{Version: plan.Version, Fingerprint: plan.Fingerprint, Entries: plan.Entries[:1]}, 0)
}

func TestRememberedTotalYieldsToALongerList(t *testing.T) {
	p := newPupil(t)
	keys := []string{"전시품목[0].수량", "전시품목[1].수량"}
	p.learn(p.edited(form.Entry{Blank: "t1:C5#0", Keys: keys, Transform: "sum($1,$2)"}), 1)
	p.wantKeys("t1:C5#0", keys...)
	p.data = p.data.Set("전시품목[2].수량", "4")
	p.wantKeys("t1:C5#0")
}

func TestAliasesServeOtherForms(t *testing.T) {
	p := newPupil(t, "간판", "마바 전시관", "승낙", "동의함")
	p.learn(p.edited(form.Entry{Blank: "t2:B2#0", Keys: []string{"간판"}}), 1)
	p.learn(p.edited(form.Entry{Blank: "t1:C6#0", Keys: []string{"대표이사"}}), 1)
	p.learn(p.edited(form.Entry{Blank: "t4:A2#0*", Keys: []string{"승낙"}}), 1)
	p.learn(p.edited(form.Entry{Blank: "t1:C4#0"}), 1)

	p.analysis.Fingerprint = "0123456789abcdef01234567"
	p.data = slices.DeleteFunc(p.data, func(f form.Fact) bool { return f.Key == "개인정보동의" })
	if confidence := p.wantKeys("t2:B2#0", "간판"); confidence > form.HighConfidence {
		t.Errorf("an alias has confidence %v", confidence)
	}
	p.wantKeys("t1:C6#0", "대표이사")
	p.wantKeys("t1:C4#0", "웹사이트") // a skip stays with its form
	for _, entry := range p.plan().Entries {
		if entry.Blank == "t4:A2#0*" && strings.Contains(entry.Reason, "remembered") {
			t.Error("a consent was ticked by an alias")
		}
	}

	// In another party's block, 성명 is another person.
	blank := p.analysis.Slots()["t1:C6#0"][0]
	blank.Groups, blank.Owner = []string{"보증인"}, "보증인"
	p.wantKeys(blank.ID)
}

func TestUnusableMemoryOnlyWarns(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	result := fillExample(t, &Options{Memory: file, Threshold: 1, Asker: askerFunc(func(Question) Answer { return Answer{Choice: 1} })})
	if !slices.ContainsFunc(result.Envelope.Warnings, func(n form.Notice) bool { return n.Code == "memory-unsaved" }) {
		t.Errorf("warnings: %+v", result.Envelope.Warnings)
	}
}
