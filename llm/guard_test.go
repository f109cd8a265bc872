package llm_test

import (
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"testing"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/llmtest"
)

var private = form.Record{
	{Key: "k1", Value: "김가나"}, {Key: "k2", Value: "서울특별시 중구 가나로 12, 301호"}, {Key: "k3", Value: "KIM GANA"},
	{Key: "k4", Value: "9003051234567"}, {Key: "k5", Value: "큰 \"따옴표\"\n둘째 줄"}, {Key: "k6", Value: "예"},
}

func TestGuardHidesEverywhere(t *testing.T) {
	eachProvider(t, func(t *testing.T, p provider) {
		s := serve(t, p.says(speech{text: "네"}))
		req := llm.Request{
			System: "김가나 님의 비서", Private: private, Schema: []byte(`{"type":"object","properties":{"who":{"enum":["김가나"]}}}`),
			Tools: []llm.Tool{{Name: "mail", Description: "김가나에게 보냄"}},
			Messages: []llm.Message{
				llm.User("김 가 나, 가나로 12에 삽니다. 예. 친구 번호는 010-2345-6789"),
				{Role: llm.RoleAssistant, ToolCalls: []llm.ToolCall{{ID: "a", Name: "mail", Arguments: []byte(`{"n":9003051234567,"김가나":["x\nKIM GANA"]}`)}}},
				{Role: llm.RoleTool, CallID: "a", Text: `결과: {"content":"{\"name\":\"\\uae40\\uac00\\ub098\",\"memo\":\"큰 \\\"따옴표\\\"\\n둘째 줄\"}\nKIM GANA"}`},
			},
		}
		before := encode(req)
		generate(t, llm.Guard(p.at(s), llm.Policy{FreeText: true}), req)
		sent := s.requests()[0].body
		lacks(t, sent, "가나", "가 나", "GANA", "uae40", "1234567", "2345", "따옴표", "둘째", "k1")
		holds(t, sent, "[NAME_1] 님의 비서", "[PHONE_1]", "삽니다. 예.")
		if encode(req) != before {
			t.Error("the caller's request was changed")
		}
	})
}

func TestGuardRestores(t *testing.T) {
	req := llm.Request{Private: private, Tools: withTools.Tools, Messages: []llm.Message{llm.User("김가나 010-2345-6789")}}
	eachProvider(t, func(t *testing.T, p provider) {
		s := serve(t, p.says(speech{text: "[NAME_1] 님, [PHONE_1] [", calls: []spokenCall{{0, "a", "read", `{"path": [NAME_1]}`}, {1, "b", "list", "{}"}}}))
		resp, streamed := generate(t, llm.Guard(p.at(s), llm.Policy{Trusted: true}), req)
		if want := "김가나 님, 010-2345-6789 ["; resp.Message.Text != want || streamed != want {
			t.Errorf("got %q, streamed %q", resp.Message.Text, streamed)
		}
		calls := resp.Message.ToolCalls
		if spell(calls) != `read{"path":"김가나"} list{}` || string(calls[0].Masked) != `{"path":"[NAME_1]"}` || calls[1].Masked != nil {
			t.Errorf("got %s", encode(calls))
		}
	})
}

func TestGuardRestoresJSON(t *testing.T) {
	echo := llmtest.Always(func(_ context.Context, req llm.Request) (llm.Message, error) {
		return llm.Message{Text: encode(object{"memo": regexp.MustCompile(`\[.*\]`).FindString(req.Messages[0].Text)})}, nil
	})
	memo := private[4].Value
	resp, streamed := generate(t, llm.Guard(echo, llm.Policy{Trusted: true}), llm.Request{
		Private: private, Schema: []byte(`{"type":"object"}`), Messages: []llm.Message{llm.User(memo)}})
	var answer struct{ Memo string }
	if err := resp.Decode(&answer); err != nil || answer.Memo != memo || !json.Valid([]byte(streamed)) {
		t.Errorf("got %q, streamed %q, %v", answer.Memo, streamed, err)
	}
}

func TestPolicy(t *testing.T) {
	labels, image := llm.Request{LabelsOnly: true}, llm.Request{LabelsOnly: true, Messages: []llm.Message{llm.User("", llm.Image{})}}
	for policy, allowed := range map[llm.Policy]int{{}: 1, {FreeText: true}: 2, {Trusted: true}: 3} {
		model := llmtest.Always(llmtest.Say("네"))
		for i, req := range []llm.Request{labels, hello, image} {
			if _, err := llm.Guard(model, policy).Generate(t.Context(), req); errors.Is(err, llm.ErrNotTrusted) != (i >= allowed) {
				t.Errorf("%+v, request %d: %v", policy, i, err)
			}
		}
		if sent := len(model.Requests()); sent != allowed {
			t.Errorf("%+v let %d requests out", policy, sent)
		}
	}
}

func TestDecode(t *testing.T) {
	for text, ok := range map[string]bool{
		"여기요:\n```json\n{\"n\": 1,}\n```": true, `{'n': 1} 끝`: true, "없음": false, `{"n": "김가나"}`: false, `{"n": "1`: false,
	} {
		var v struct{ N int }
		err := (&llm.Response{Message: llm.Message{Text: text}}).Decode(&v)
		if ok && (err != nil || v.N != 1) || !ok && !errors.Is(err, llm.ErrBadAnswer) {
			t.Errorf("%s gives %v, %v", text, v, err)
		}
	}
	if (&llm.Response{Message: llm.Message{Text: `{"n": 1`}, Stop: llm.StopLength}).Decode(new(any)) == nil {
		t.Error("a cut answer was read")
	}
}
