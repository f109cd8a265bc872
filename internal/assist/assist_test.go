package assist_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/assist"
	"github.com/seogi/seogi/internal/vocab"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/llmtest"
)

type object = map[string]any

// add gives an analysis a plain blank.
func add(a *form.Analysis, at, label string, change ...func(*form.Blank)) {
	b := form.Blank{ID: at + "#0", At: at, Kind: form.KindCell, Context: form.Context{Label: label, Form: 1},
		Expects: form.Expectation{Type: form.TypeText}, Gaps: []form.Gap{{Mode: form.ModeCell}}}
	for _, f := range change {
		f(&b)
	}
	a.Blanks = append(a.Blanks, b)
}

func analysis() *form.Analysis {
	a := &form.Analysis{Fingerprint: strings.Repeat("a", 24), Forms: []form.Part{{Number: 1}}}
	add(a, "t0:B1", "회사명")
	add(a, "t0:B2", "별칭")
	add(a, "t0:B3", "이메일")
	add(a, "t0:B4", "접수번호", func(b *form.Blank) { b.OffLimits = form.OfficeUse })
	add(a, "t0:B5", "그날", func(b *form.Blank) {
		b.Kind, b.Expects.Type, b.Gaps = form.KindDate, form.TypeDate, []form.Gap{{Piece: form.PieceYear}}
	})
	add(a, "t0:B6", "개인정보 수집", func(b *form.Blank) {
		b.Kind, b.Option, b.Expects = form.KindCheck, "동의함", form.Expectation{Type: form.TypeChoice, Options: []string{"동의함"}}
		b.Gaps = []form.Gap{{Text: "□", Piece: form.PieceTick}}
	})
	add(a, "t1:A1", "지원 동기", func(b *form.Blank) { b.Kind = form.KindProse })
	return a
}

// data has too many strange keys for the rules to place them by elimination.
var data = form.Record{
	{Key: "회사명", Value: "(주)가나상사"}, {Key: "zqa", Value: "푸른솔"}, {Key: "zqb", Value: "노을빛"},
	{Key: "zqc", Value: "물안개"}, {Key: "zqd", Value: "새벽별"}, {Key: "zqe", Value: "들국화"},
}

func trusted(m llm.Model) *llm.Guarded {
	return llm.Guard(m, llm.Policy{Trusted: true, Reliable: true})
}

// about answers each request by the first of its words that the request holds.
func about(wordsAndAnswers ...any) *llmtest.Model {
	return llmtest.Always(func(ctx context.Context, req llm.Request) (llm.Message, error) {
		for pair := range slices.Chunk(wordsAndAnswers, 2) {
			if strings.Contains(req.System+req.Messages[0].Text, pair[0].(string)) {
				return pair[1].(llmtest.Step)(ctx, req)
			}
		}
		return maps()(ctx, req)
	})
}

func maps(answers ...answer) llmtest.Step {
	return llmtest.JSON(object{"mappings": append([]answer{}, answers...)})
}

// outline spells a plan: entries as blank=source, questions as blank?source, and
// the codes of warnings.
func outline(plan *form.Plan) string {
	var parts []string
	spell := func(e form.Entry, sign string) {
		source := strings.Join(e.Keys, "+")
		if e.Value != nil {
			source += "«" + *e.Value + "»"
		}
		parts = append(parts, strings.TrimSuffix(e.Blank, "#0")+strings.Repeat("+", e.AddedRow)+sign+source)
	}
	for _, e := range plan.Entries {
		spell(e, "=")
	}
	for _, q := range plan.Questions {
		spell(q.Candidates[0], "?")
	}
	for _, w := range plan.Warnings {
		parts = append(parts, w.Code)
	}
	return strings.Join(parts, " ")
}

func expect(t *testing.T, a *form.Analysis, data form.Record, opts seogi.Options, want string) *form.Plan {
	t.Helper()
	plan, err := seogi.Map(t.Context(), a, data, &opts)
	if err != nil {
		t.Fatal(err)
	}
	if got := outline(plan); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	return plan
}

const byRules = "t0:B1=회사명"

func TestAnswersAreJudged(t *testing.T) {
	one, two := []string{"zqa"}, []string{"zqa", "zqb"}
	const refused = " model-refused"
	for name, test := range map[string]struct {
		answer
		want string
	}{
		"sure":                  {answer{"t0:B2#0", one, "", true}, " t0:B2=zqa"},
		"unsure":                {answer{"t0:B2#0", one, "", false}, " t0:B2?zqa"},
		"joined":                {answer{"t0:B2#0", two, "join(' / ',$1,$2)", true}, " t0:B2=zqa+zqb"},
		"no keys":               {answer{"t0:B2#0", nil, "'지어낸 말'", true}, ""},
		"its own words":         {answer{"t0:B2#0", one, "first('지어낸 말',$1)", true}, refused},
		"a key that is not":     {answer{"t0:B2#0", []string{"zqz"}, "", true}, refused},
		"a broken transform":    {answer{"t0:B2#0", one, "exec($1)", true}, refused},
		"a fixed cell":          {answer{"t0:A2#0", one, "", true}, refused},
		"the office's blank":    {answer{"t0:B4#0", one, "", true}, refused},
		"a blank that is done":  {answer{"t0:B1#0", one, "", true}, refused},
		"another table's blank": {answer{"t1:A1#0", one, "", true}, refused},
		"text for a date":       {answer{"t0:B5#0", one, "", true}, refused},
		"text for an email":     {answer{"t0:B3#0", one, "", true}, " t0:B3?zqa"},
		"a made-up consent":     {answer{"t0:B6#0", one, "first('동의함',$1)", true}, " t0:B6?zqa"},
	} {
		t.Run(name, func(t *testing.T) {
			model := llm.Guard(about("별칭", maps(test.answer)), llm.Policy{Reliable: true})
			expect(t, analysis(), data, seogi.Options{Model: model}, byRules+test.want)
		})
	}
	model := trusted(about("별칭", maps(answer{"t0:B2#0", one, "", true})))
	expect(t, analysis(), data, seogi.Options{Model: model, Threshold: 0.8}, byRules+" t0:B2?zqa")
}

func TestModelsWordAloneIsAQuestion(t *testing.T) {
	local := llm.Guard(about("별칭", maps(answer{"t0:B2#0", []string{"zqa"}, "", true})), llm.Policy{Trusted: true})
	expect(t, analysis(), data, seogi.Options{Model: local}, byRules+" t0:B2?zqa")
}

func TestModelConfirmsAGuessThatItWasNotShown(t *testing.T) {
	entry := func(key string) form.Entry { return form.Entry{Blank: "t0:B2#0", Keys: []string{key}} }
	plan := &form.Plan{Questions: []form.Question{{Blank: "t0:B2#0", Candidates: []form.Entry{entry("zqa"), entry("zqb")}}}}
	for key, written := range map[string]bool{"zqa": true, "zqb": false} {
		model := about("별칭", maps(answer{"t0:B2#0", []string{key}, "", true}))
		job := assist.Job{Model: llm.Guard(model, llm.Policy{}), Analysis: analysis(), Data: data, Vocabulary: vocab.Default()}
		proposals, _, err := assist.New(job).Map(t.Context(), plan, assist.Scope{})
		if err != nil || len(proposals) != 1 || (proposals[0].Confidence >= form.LowConfidence) != written {
			t.Errorf("%s gives %+v, %v", key, proposals, err)
		}
		for _, req := range model.Requests() {
			if _, blanks, _ := strings.Cut(req.Messages[0].Text, "Blanks:"); strings.Contains(blanks, "zqa") {
				t.Errorf("the guess was shown: %s", blanks)
			}
		}
	}
}

func TestTablesAreAskedTogether(t *testing.T) {
	meet := make(chan bool)
	model := llmtest.Always(func(ctx context.Context, req llm.Request) (llm.Message, error) {
		select {
		case meet <- true:
		case <-meet:
		case <-time.After(time.Minute):
			t.Error("a table was asked alone")
		}
		if text := req.Messages[0].Text; strings.Contains(text, "접수번호") || strings.Contains(text, "별칭") == strings.Contains(text, "지원 동기") {
			t.Errorf("asked %s", text)
		}
		return maps()(ctx, req)
	})
	expect(t, analysis(), data, seogi.Options{Model: trusted(model)}, byRules)
}

func TestRulesStandWhenTheModelFails(t *testing.T) {
	down := llmtest.Always(llmtest.Fail(&llm.Error{Kind: llm.ErrUnavailable}))
	many := analysis()
	for i := range 30 {
		add(many, fmt.Sprintf("t%d:A1", i+2), "별칭")
	}
	expect(t, many, data, seogi.Options{Model: trusted(down)}, byRules+" model-failed")
	if n := len(down.Requests()); n > 8 {
		t.Errorf("a server that is down was asked %d times", n)
	}
	half := about("별칭", llmtest.Say("모르겠어요"), "지원 동기", maps(answer{"t1:A1#0", []string{"zqb"}, "", true}))
	expect(t, analysis(), data, seogi.Options{Model: trusted(half)}, byRules+" t1:A1=zqb model-failed")

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	interrupted := llmtest.Always(func(ctx context.Context, req llm.Request) (llm.Message, error) {
		cancel()
		return llmtest.Hang()(ctx, req)
	})
	if _, err := seogi.Map(ctx, analysis(), data, &seogi.Options{Model: trusted(interrupted)}); !errors.Is(err, context.Canceled) {
		t.Errorf("Ctrl+C gives %v", err)
	}
}

func TestRowsAreAddedForTheRestOfAList(t *testing.T) {
	a := &form.Analysis{Fingerprint: strings.Repeat("a", 24), Forms: []form.Part{{Number: 1}}}
	add(a, "t0:A2", "별칭", func(b *form.Blank) { b.Kind, b.Row = form.KindRow, &form.Row{List: "l", Repeatable: true} })
	list := form.Record{{Key: "zq[0].x", Value: "하나"}, {Key: "zq[1].x", Value: "둘"}, {Key: "zq[2].x", Value: "셋"}}
	model := about("별칭", maps(answer{"t0:A2#0", []string{"zq[0].x"}, "", true}))
	expect(t, a, list, seogi.Options{Model: trusted(model)}, "t0:A2=zq[0].x t0:A2+=zq[1].x t0:A2++=zq[2].x")
}

func TestNamesInKeysAreHidden(t *testing.T) {
	for _, name := range []string{"김하늘", "김지원"} { // 지원 is also a word
		model := about("별칭", maps(answer{"t0:B2#0", []string{"[NAME_1].zq"}, "", true}))
		expect(t, analysis(), form.Record{{Key: name + ".zq", Value: "x y"}}, seogi.Options{Model: trusted(model)}, "t0:B2="+name+".zq")
		if text := model.Requests()[0].Messages[0].Text; strings.Contains(text, name) {
			t.Errorf("sent %s", text)
		}
	}
}

func TestFreeText(t *testing.T) {
	notes := append(slices.Clone(data[:1]), form.Fact{Key: "#3", Value: "다들 저희를 초록가게라고 부르고 직원은 1,250명이에요"})
	script := func() *llmtest.Model {
		return about("turn a user's notes", llmtest.JSON(object{"facts": form.Record{
			{Key: "애칭", Value: "초록가게"}, {Key: "지어냄", Value: "파랑가게"}, {Key: "토막", Value: "250명"}}}),
			"별칭", maps(answer{"t0:B2#0", []string{"애칭"}, "", true}),
			"지원 동기", maps(answer{"t1:A1#0", []string{"지어냄"}, "", true}, answer{"t1:A1#0", []string{"토막"}, "", true}))
	}
	expect(t, analysis(), notes, seogi.Options{Model: trusted(script())}, byRules+" t0:B2=#3«초록가게» model-refused")

	outside := script()
	expect(t, analysis(), notes, seogi.Options{Model: llm.Guard(outside, llm.Policy{})}, byRules+" notes-unread model-refused")
	if sent := fmt.Sprint(outside.Requests()); strings.Contains(sent, "초록") {
		t.Errorf("sent %s", sent)
	}
}

func TestDraftIsAlwaysAQuestion(t *testing.T) {
	opts := func(draft string) seogi.Options {
		return seogi.Options{Model: trusted(about("You draft", llmtest.Say(draft))), Draft: []string{"동기"}, Material: "2019년 창업", Threshold: 0.01}
	}
	plan := expect(t, analysis(), data[:1], opts("[OTHER_1]은(는) 2019년부터 30곳에 납품합니다."), byRules+" t1:A1?«(주)가나상사는 2019년부터 30곳에 납품합니다.»")
	if reason := plan.Questions[0].Candidates[0].Reason; !strings.HasSuffix(reason, "lacks: 1") {
		t.Errorf("the reason is %q", reason)
	}
	expect(t, analysis(), data[:1], opts("NONE"), byRules+" no-material")
	expect(t, analysis(), data[:1], opts("[NAME_7] 드림"), byRules+" model-failed")

	own := append(slices.Clone(data[:1]), form.Fact{Key: "지원 동기", Value: "직접 쓴 글"})
	if q := expect(t, analysis(), own, opts("초안"), byRules+" t1:A1?«초안»").Questions[0]; len(q.Candidates) != 2 {
		t.Errorf("the data's own text is not offered: %+v", q)
	}
	all := opts("초안")
	all.Draft = []string{"all"}
	expect(t, analysis(), own, all, byRules+" t1:A1=지원 동기")

	wrong := opts("")
	wrong.Draft = []string{"접수번호"}
	if _, err := seogi.Map(t.Context(), analysis(), data, &wrong); !errors.Is(err, seogi.ErrNoSuchBox) {
		t.Errorf("got %v", err)
	}
	wrong.Model = llm.Guard(llmtest.Script(), llm.Policy{})
	if _, err := seogi.Map(t.Context(), analysis(), data, &wrong); err == nil || errors.Is(err, seogi.ErrNoSuchBox) {
		t.Errorf("an untrusted model gives %v", err)
	}
}

// A person gives the same answer to every question.
type person struct {
	answer seogi.Answer
	asked  int
}

func (p *person) Ask(context.Context, seogi.Question) (seogi.Answer, error) {
	p.asked++
	return p.answer, nil
}

func TestWhatWasTurnedDownStaysOut(t *testing.T) {
	opts := seogi.Options{Asker: new(person), Memory: t.TempDir()}
	opts.Model = trusted(about("별칭", maps(answer{"t0:B2#0", []string{"zqa"}, "", false})))
	expect(t, analysis(), data, opts, byRules+" t0:B2?zqa")
	opts.Model = trusted(about("별칭", maps(answer{"t0:B2#0", []string{"zqa"}, "", true})))
	expect(t, analysis(), data, opts, byRules)
}

func TestDraftIsNeverRemembered(t *testing.T) {
	asker := &person{answer: seogi.Answer{Choice: 1}}
	opts := seogi.Options{Model: trusted(about("You draft", llmtest.Say("초안"))), Draft: []string{"all"}, Asker: asker, Memory: t.TempDir()}
	for range 2 {
		expect(t, analysis(), data[:1], opts, byRules+" t1:A1=«초안»")
	}
	if kept := must(os.ReadDir(opts.Memory)); asker.asked != 2 || len(kept) > 0 {
		t.Errorf("asked %d times, and kept %v", asker.asked, kept)
	}
}

func TestRequestInWords(t *testing.T) {
	opts := func(orders object) seogi.Options {
		return seogi.Options{Request: "별칭은 초록가게로, 회사명은 비우고 동기는 써 줘",
			Model: trusted(about("into orders", llmtest.JSON(orders), "You draft", llmtest.Say("초안")))}
	}
	value := func(blank, text string) []object { return []object{{"blank": blank, "value": text}} }
	expect(t, analysis(), data, opts(object{"values": value("t0:B2#0", "초록가게"), "leave": []string{"t0:B1#0"}, "draft": []string{"t1:A1#0"}}),
		"t0:B2=«초록가게» t1:A1?«초안» request-read")
	expect(t, analysis(), data, opts(object{"values": value("t0:B2#0", "파랑가게")}), byRules+" t0:B2?«파랑가게» request-read")
	expect(t, analysis(), data, opts(object{"values": value("t0:B4#0", "초록가게")}), byRules+" request-unmet")

	bundle := analysis()
	bundle.Forms = append(bundle.Forms, form.Part{Number: 2})
	add(bundle, "t2:B1", "회사명", func(b *form.Blank) { b.Form = 2 })
	expect(t, bundle, data, opts(object{"forms": []int{2}}), "t2:B1=회사명 request-read")

	for _, orders := range []object{{"forms": []int{9}}, {"leave": []string{"회사명"}}} {
		if _, err := seogi.Map(t.Context(), bundle, data, new(opts(orders))); !errors.Is(err, llm.ErrBadAnswer) {
			t.Errorf("%v gives %v", orders, err)
		}
	}
}

func TestBatchAsksOnce(t *testing.T) {
	document := must(os.ReadFile("../../examples/참가신청서.hwpx"))
	rows := func(yield func(seogi.Row) bool) {
		for i := range 3 {
			if !yield(seogi.Row{Line: i + 2, Data: form.Record{{Key: "zqa", Value: fmt.Sprint("가게 ", i)}}}) {
				return
			}
		}
	}
	model := about(`"t1:C1#0"`, maps(answer{"t1:C1#0", []string{"zqa"}, "", true}))
	result, err := seogi.Batch(t.Context(), document, seogi.BatchJob{Rows: rows, Dir: t.TempDir()}, &seogi.Options{Model: trusted(model)})
	if err != nil {
		t.Fatal(err)
	}
	asked := strings.Count(fmt.Sprint(model.Requests()), `{"blank":"t1:C1#0"`)
	if got := outline(result.Plan); got != "t1:C1=zqa" || asked != 1 || len(result.Rows) != 3 || result.Rows[2].File == "" {
		t.Errorf("asked %d times for the plan %s, and wrote %+v", asked, got, result.Rows)
	}
}
