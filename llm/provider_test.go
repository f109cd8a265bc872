package llm_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/openai"
)

func TestAnswer(t *testing.T) {
	eachProvider(t, func(t *testing.T, p provider) {
		const text = "안녕하세요. a < b [1]"
		crlf := strings.ReplaceAll(strings.Join(p.stream(speech{text: text}), ""), "\n", "\r\n")
		for name, handler := range map[string]http.HandlerFunc{
			"streamed": p.says(speech{text: text}), "in one piece": replies(http.StatusOK, p.whole(text)), "with CRLF": sends(crlf),
		} {
			resp, streamed := generate(t, p.at(serve(t, handler)), withTools)
			if resp.Message.Text != text || streamed != text || resp.Stop != llm.StopDone || resp.Usage != (llm.Usage{Input: 12, Output: 7}) {
				t.Errorf("%s: got %+v, streamed %q", name, resp, streamed)
			}
		}
		for said, want := range map[string]llm.Stop{"length": llm.StopLength, "content_filter": llm.StopRefused} {
			if resp, _ := generate(t, p.at(serve(t, p.says(speech{text: "음", stop: said}))), hello); resp.Stop != want {
				t.Errorf("%s gives %s", said, resp.Stop)
			}
		}
	})
}

var conversation = llm.Request{
	System: "규칙", MaxTokens: 50, Schema: []byte(`{"type":"object"}`), Tools: withTools.Tools[1:],
	Messages: []llm.Message{
		llm.User("봐 줘", llm.Image{MediaType: "image/png", Data: []byte("png")}),
		{Role: llm.RoleAssistant, ToolCalls: []llm.ToolCall{
			{ID: "abcdefgh1", Name: "list", Arguments: []byte(`{"a":1}`)}, {ID: "abcdefgh2", Name: "list", Arguments: []byte(`"broken"`)}}},
		{Role: llm.RoleTool, CallID: "abcdefgh1", Text: "하나"},
		{Role: llm.RoleTool, CallID: "abcdefgh2", Text: "안 됨", Failed: true},
	},
}

func TestRequest(t *testing.T) {
	bodies := map[string]string{
		"openai": `{"model":"m","stream":true,"stream_options":{"include_usage":true},"temperature":0,"max_tokens":50,
			"response_format":{"type":"json_schema","json_schema":{"name":"answer","schema":{"type":"object"}}},
			"tools":[{"type":"function","function":{"name":"list","description":"","parameters":{"type":"object","properties":{}}}}],
			"messages":[{"role":"system","content":"규칙"},
				{"role":"user","content":[{"type":"text","text":"봐 줘"},{"type":"image_url","image_url":{"url":"data:image/png;base64,cG5n"}}]},
				{"role":"assistant","content":"","tool_calls":[
					{"id":"abcdefgh1","type":"function","function":{"name":"list","arguments":"{\"a\":1}"}},
					{"id":"abcdefgh2","type":"function","function":{"name":"list","arguments":"{}"}}]},
				{"role":"tool","tool_call_id":"abcdefgh1","content":"하나"},{"role":"tool","tool_call_id":"abcdefgh2","content":"Error: 안 됨"}]}`,
		"anthropic": `{"model":"m","stream":true,"temperature":0,"max_tokens":50,"system":"규칙",
			"output_config":{"format":{"type":"json_schema","schema":{"type":"object"}}},
			"tools":[{"name":"list","description":"","input_schema":{"type":"object","properties":{}}}],
			"messages":[
				{"role":"user","content":[{"type":"image","source":{"type":"base64","media_type":"image/png","data":"cG5n"}},{"type":"text","text":"봐 줘"}]},
				{"role":"assistant","content":[{"type":"tool_use","id":"abcdefgh1","name":"list","input":{"a":1}},{"type":"tool_use","id":"abcdefgh2","name":"list","input":{}}]},
				{"role":"user","content":[{"type":"tool_result","tool_use_id":"abcdefgh1","content":"하나","is_error":false},
					{"type":"tool_result","tool_use_id":"abcdefgh2","content":"안 됨","is_error":true}]}]}`,
	}
	canonical := func(text string) string {
		var v any
		if err := json.Unmarshal([]byte(text), &v); err != nil {
			t.Fatal(err)
		}
		return encode(v)
	}
	eachProvider(t, func(t *testing.T, p provider) {
		s := serve(t, p.says(speech{text: "{}"}))
		generate(t, p.open(llm.Endpoint{URL: s.url, Model: "m", Key: "sesame", MaxTokens: 99}, nil), conversation)
		got := s.requests()[0]
		if got.path != p.path || got.header.Get(p.keyHeader[0]) != p.keyHeader[1]+"sesame" {
			t.Errorf("sent to %s with %v", got.path, got.header)
		}
		if got, want := canonical(got.body), canonical(bodies[p.name]); got != want {
			t.Errorf("sent %s\nwant %s", got, want)
		}
	})
}

func TestEnvironmentIsNotRead(t *testing.T) {
	other := serve(t)
	for _, prefix := range []string{"OPENAI_", "ANTHROPIC_"} {
		t.Setenv(prefix+"API_KEY", "stray")
		t.Setenv(prefix+"AUTH_TOKEN", "stray")
		t.Setenv(prefix+"BASE_URL", other.url)
	}
	eachProvider(t, func(t *testing.T, p provider) {
		s := serve(t, p.says(speech{text: "네"}))
		generate(t, p.at(s), hello)
		lacks(t, encode(s.requests()[0].header), "stray", p.keyHeader[0])
	})
}

func TestToolCalls(t *testing.T) {
	const a, b, both = `{"path":"가.txt"}`, `{"path":"나.txt"}`, `read{"path":"가.txt"} read{"path":"나.txt"}`
	one := func(arguments any) []spokenCall { return []spokenCall{{0, "c1", "read", arguments}} }
	tests := map[string]struct {
		speech
		want, wantText string
	}{
		"parallel":              {speech{text: "읽을게요", calls: []spokenCall{{0, "c1", "read", a}, {1, "c2", "read", b}}, stop: "tool_calls"}, both, "읽을게요"},
		"index missing":         {speech{calls: []spokenCall{{nil, "c1", "read", a}, {nil, "c2", "read", b}}}, both, ""},
		"index repeated":        {speech{calls: []spokenCall{{0, "c1", "read", a}, {0, "c2", "read", b}}}, both, ""},
		"ids empty":             {speech{calls: []spokenCall{{0, "", "read", a}, {1, "", "read", b}}}, both, ""},
		"ids repeated":          {speech{calls: []spokenCall{{0, "c", "read", a}, {1, "c", "read", b}}}, both, ""},
		"no index and no ids":   {speech{calls: []spokenCall{{nil, "", "read", a}, {nil, "", "read", b}}}, both, ""},
		"arguments an object":   {speech{calls: []spokenCall{{0, "c", "read", json.RawMessage(a)}, {0, "c", "read", json.RawMessage(b)}}}, both, ""},
		"no arguments":          {speech{calls: []spokenCall{{0, "c1", "list", ""}, {0, "c2", "list", ""}}}, "list{} list{}", ""},
		"stop beside calls":     {speech{calls: one(a)}, "read" + a, ""},
		"broken JSON":           {speech{calls: one(`{path: '가.txt',`)}, "read" + a, ""},
		"encoded twice":         {speech{calls: one(encode(a))}, "read" + a, ""},
		"beyond mending":        {speech{calls: one(`{"path":"가.t`)}, "read" + encode(`{"path":"가.t`), ""},
		"cut by the limit":      {speech{calls: one(`{"limit":12`), stop: "length"}, "read" + encode(`{"limit":12`), ""},
		"as tagged text":        {speech{text: `읽을게요 <tool_call>{"name":"read","arguments":` + a + "}</tool_call>\n<tool_call>\n" + `{"name":"read","arguments":` + b + "}"}, both, "읽을게요"},
		"as a tagged list":      {speech{text: `<tool_call>[{"name":"read","arguments":` + a + `},{"name":"read","arguments":` + b + `}]</tool_call>`}, both, ""},
		"as bare JSON":          {speech{text: `{"name":"read","parameters":` + a + `}`}, "read" + a, ""},
		"as fenced JSON":        {speech{text: "```json\n" + `{"type":"function","function":{"name":"read","arguments":` + encode(a) + "}}\n```"}, "read" + a, ""},
		"as Mistral writes":     {speech{text: `[TOOL_CALLS]read[ARGS]` + a + `[TOOL_CALLS]read[ARGS]` + b}, both, ""},
		"as a function element": {speech{text: `<function=read>` + a + `</function>`}, "read" + a, ""},
		"as XML": {speech{text: "<tool_call>\n<function=read>\n<parameter=path>\n2024\n</parameter>\n<parameter=limit>\n5\n</parameter>\n</function>\n</tool_call>"},
			`read{"limit":5,"path":"2024"}`, ""},
		"as invoke":          {speech{text: `<function_calls><invoke name="read"><parameter name="path">가.txt</parameter></invoke></function_calls>`}, "read" + a, ""},
		"after reasoning":    {speech{text: `<think>음</think><tool_call>{"name":"list"}</tool_call>`}, "list{}", ""},
		"only in reasoning":  {speech{text: `<think><tool_call>{"name":"list"}</tool_call></think>됐어요`}, "", "됐어요"},
		"JSON that is data":  {speech{text: `{"name":"김가나"}`}, "", `{"name":"김가나"}`},
		"text cut mid-call":  {speech{text: `<tool_call>{"name":"read","arguments":{"limit":12`, stop: "length"}, "", ""},
		"a mark in a string": {speech{text: `<tool_call>{"name":"read","arguments":{"path":"<function=list>"}}</tool_call>`}, "read" + encode(object{"path": "<function=list>"}), ""},
	}
	eachProvider(t, func(t *testing.T, p provider) {
		for name, test := range tests {
			t.Run(name, func(t *testing.T) {
				resp, streamed := generate(t, p.at(serve(t, p.says(test.speech))), withTools)
				if got := spell(resp.Message.ToolCalls); got != test.want || (resp.Stop == llm.StopTools) != (got != "") {
					t.Errorf("got %s and stop %s, want %s", got, resp.Stop, test.want)
				}
				if resp.Message.Text != test.wantText || streamed != test.wantText {
					t.Errorf("the text is %q, and %q was streamed", resp.Message.Text, streamed)
				}
				ids := map[string]bool{"": true}
				for _, call := range resp.Message.ToolCalls {
					if ids[call.ID] {
						t.Errorf("the id %q is empty or repeated", call.ID)
					}
					ids[call.ID] = true
				}
			})
		}
	})
}

func TestCallIDs(t *testing.T) {
	eachProvider(t, func(t *testing.T, p provider) {
		again := p.says(speech{calls: []spokenCall{{0, "call_0-long", "list", "{}"}}})
		s, req := serve(t, again, again), withTools
		first, _ := generate(t, p.at(s), req)
		req.Messages = []llm.Message{req.Messages[0], first.Message, {Role: llm.RoleTool, CallID: first.Message.ToolCalls[0].ID}}
		if second, _ := generate(t, p.at(s), req); second.Message.ToolCalls[0].ID == first.Message.ToolCalls[0].ID {
			t.Error("an id of the conversation was given again")
		}
		sent := regexp.MustCompile(`"(?:\w+_)?id":"([^"]*)"`).FindAllStringSubmatch(s.requests()[1].body, -1)
		if len(sent) != 2 || sent[0][1] != sent[1][1] || p.name == "openai" && !regexp.MustCompile(`^[a-zA-Z\d]{9}$`).MatchString(sent[0][1]) {
			t.Errorf("sent the ids %q", sent)
		}
	})
}

func TestReasoning(t *testing.T) {
	eachProvider(t, func(t *testing.T, p provider) {
		lone := p.says(speech{text: "생각 중\n</think>\n\n답"})
		m := p.at(serve(t, p.says(speech{text: "\n<think>생각 중</think>\n답"}), lone, lone))
		// Before its first lone tag, a model's reasoning cannot be told from an answer.
		for _, want := range []string{"답", "생각 중\n답", "답"} {
			if resp, streamed := generate(t, m, hello); resp.Message.Text != "답" || resp.Reasoning != "생각 중" || streamed != want {
				t.Errorf("got %+v, streamed %q, want %q", resp, streamed, want)
			}
		}
	})
}

func TestSignaturesGoBack(t *testing.T) {
	delta := func(d object) string { return event(object{"type": "content_block_delta", "index": 0, "delta": d}) }
	streams := map[string][]string{
		"openai": {chunk(object{"reasoning_content": "음"}, nil), chunk(object{"tool_calls": []object{{
			"function": object{"name": "list", "arguments": "{}"}, "extra_content": object{"google": object{"thought_signature": "SIG"}}}}}, "stop")},
		"anthropic": append([]string{
			event(object{"type": "content_block_start", "index": 0, "content_block": object{"type": "thinking", "thinking": ""}}),
			delta(object{"type": "thinking_delta", "thinking": "음"}), delta(object{"type": "signature_delta", "signature": "SIG"}),
		}, anthropicStream(speech{calls: []spokenCall{{1, "c", "list", "{}"}}})...),
	}
	eachProvider(t, func(t *testing.T, p provider) {
		s, req := serve(t, sends(streams[p.name]...), p.says(speech{text: "끝"})), withTools
		resp, _ := generate(t, p.at(s), req)
		var stored llm.Message
		if err := json.Unmarshal([]byte(encode(resp.Message)), &stored); err != nil || resp.Reasoning != "음" {
			t.Fatal(err, resp.Reasoning)
		}
		req.Messages = []llm.Message{req.Messages[0], stored}
		generate(t, p.at(s), req)
		holds(t, s.requests()[1].body, `signature":"SIG"`)
	})
}

func TestRetryAfter(t *testing.T) {
	eachProvider(t, func(t *testing.T, p provider) {
		t.Parallel()
		s := serve(t, p.refuses(http.StatusTooManyRequests, "slow down", "Retry-After", "1"), p.says(speech{text: "네"}))
		generate(t, p.at(s), hello)
		if r := s.requests(); r[1].at.Sub(r[0].at) < time.Second {
			t.Errorf("asked again after %v", r[1].at.Sub(r[0].at))
		}
		for _, long := range []string{"3600", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)} {
			_, err := p.at(serve(t, p.refuses(http.StatusTooManyRequests, "later", "Retry-After", long))).Generate(t.Context(), hello)
			if e, ok := errors.AsType[*llm.Error](err); !ok || !errors.Is(err, llm.ErrRateLimited) || e.RetryAfter.Round(time.Hour) != time.Hour {
				t.Errorf("Retry-After %s gives %#v", long, err)
			}
		}
	})
}

func TestFailures(t *testing.T) {
	const key = "sk-very-secret"
	eachProvider(t, func(t *testing.T, p provider) {
		events := p.stream(speech{text: "한 줄, 두 줄, 세 줄"})
		half, busy := sends(events[:5]...), p.refuses(529, "overloaded", "Retry-After", "0.001")
		tests := map[string]struct {
			handlers []http.HandlerFunc
			want     error
		}{
			"busy, then well":       {[]http.HandlerFunc{busy, busy, p.says(speech{text: "네"})}, nil},
			"busy for good":         {[]http.HandlerFunc{busy, busy, busy}, llm.ErrUnavailable},
			"cut before any text":   {[]http.HandlerFunc{thenDrops(sends(events[:2]...)), p.says(speech{text: "네"})}, nil},
			"wrong key":             {[]http.HandlerFunc{p.refuses(401, "wrong key\x1b[2J "+key)}, llm.ErrAuth},
			"no such model":         {[]http.HandlerFunc{p.refuses(404, "no model m")}, llm.ErrRejected},
			"no credit":             {[]http.HandlerFunc{replies(429, p.failure("insufficient_quota", "pay"))}, llm.ErrRejected},
			"too long":              {[]http.HandlerFunc{p.refuses(400, "the request exceeds the available context size")}, llm.ErrTooLong},
			"redirected":            {[]http.HandlerFunc{replies(307, nil, "Location", serve(t).url)}, llm.ErrRejected},
			"another API":           {[]http.HandlerFunc{replies(200, object{"status": "ok"})}, llm.ErrBadAnswer},
			"stream ends early":     {[]http.HandlerFunc{half}, llm.ErrCut},
			"stream ends mid-event": {[]http.HandlerFunc{sends(strings.Join(events[:5], ""), events[5][:50])}, llm.ErrCut},
			"connection drops":      {[]http.HandlerFunc{thenDrops(half)}, llm.ErrCut},
			"error in the stream":   {[]http.HandlerFunc{sends(strings.Join(events[:5], ""), event(p.failure("overloaded_error", "oh")))}, llm.ErrUnavailable},
		}
		for name, test := range tests {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				s, req := serve(t, test.handlers...), hello
				req.Stream = func(string) {}
				_, err := p.open(llm.Endpoint{URL: s.url, Key: key}, nil).Generate(t.Context(), req)
				if !errors.Is(err, test.want) || len(s.requests()) != len(test.handlers) {
					t.Fatalf("got %v after %d requests, want %v", err, len(s.requests()), test.want)
				}
				if err != nil {
					lacks(t, err.Error(), key, "\x1b")
				}
			})
		}
	})
}

func TestCutToolCallIsNeverRun(t *testing.T) {
	eachProvider(t, func(t *testing.T, p provider) {
		events := p.stream(speech{calls: []spokenCall{{0, "c", "read", `{"limit":123456}`}}})
		resp, err := p.open(llm.Endpoint{URL: serve(t, sends(events[:7]...)).url, Attempts: 1}, nil).Generate(t.Context(), withTools)
		if !errors.Is(err, llm.ErrCut) {
			t.Errorf("got %+v, %v", resp, err)
		}
	})
}

func TestSilence(t *testing.T) {
	eachProvider(t, func(t *testing.T, p provider) {
		begun := sends(p.stream(speech{text: "한 줄, 두 줄"})[:4]...)
		for _, first := range []http.HandlerFunc{func(http.ResponseWriter, *http.Request) {}, begun} {
			_, err := p.open(llm.Endpoint{URL: serve(t, thenHangs(first)).url, Timeout: 100 * time.Millisecond}, nil).Generate(t.Context(), hello)
			if !errors.Is(err, llm.ErrTimeout) || !llm.Temporary(err) {
				t.Errorf("got %v", err)
			}
		}
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		req := hello
		req.Stream = func(string) { cancel() }
		if _, err := p.at(serve(t, thenHangs(begun))).Generate(ctx, req); !errors.Is(err, context.Canceled) || llm.Temporary(err) {
			t.Errorf("cancelling gives %v", err)
		}
	})
}

type transport func(*http.Request) (*http.Response, error)

func (f transport) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestSlowAnswerIsNoSilence(t *testing.T) {
	eachProvider(t, func(t *testing.T, p provider) {
		synctest.Test(t, func(t *testing.T) {
			const text = "아주 천천히 나오는 답입니다"
			slow := transport(func(r *http.Request) (*http.Response, error) {
				body, w := io.Pipe()
				context.AfterFunc(r.Context(), func() { _ = w.Close() })
				go func() {
					for _, e := range p.stream(speech{text: text}) {
						time.Sleep(50 * time.Second)
						_, _ = io.WriteString(w, e)
					}
				}()
				return &http.Response{StatusCode: http.StatusOK, Body: body}, nil
			})
			if resp, _ := generate(t, p.open(llm.Endpoint{URL: "http://127.0.0.1/v1"}, slow), hello); resp.Message.Text != text {
				t.Errorf("got %q", resp.Message.Text)
			}
		})
	})
}

func TestNoServer(t *testing.T) {
	eachProvider(t, func(t *testing.T, p provider) {
		closed := httptest.NewServer(nil)
		closed.Close()
		_, err := p.open(llm.Endpoint{URL: closed.URL + "?key=secret", Attempts: 1}, nil).Generate(t.Context(), hello)
		if !errors.Is(err, llm.ErrUnavailable) || strings.Contains(err.Error(), "secret") {
			t.Errorf("got %v", err)
		}
	})
}

func TestLongPrompt(t *testing.T) {
	long := llm.Request{Messages: []llm.Message{llm.User(strings.Repeat("서식을 채워 주세요 ", 1000))}}
	eachProvider(t, func(t *testing.T, p provider) {
		for counted, want := range map[int]error{2000: llm.ErrTooLong, 4096: llm.ErrTooLong, 4100: nil, 8192: nil} {
			if _, err := p.at(serve(t, p.says(speech{text: "네", input: counted - 12}))).Generate(t.Context(), long); !errors.Is(err, want) {
				t.Errorf("with %d tokens counted: %v", counted, err)
			}
		}
		if _, err := p.open(llm.Endpoint{URL: serve(t).url, Context: 4096}, nil).Generate(t.Context(), long); !errors.Is(err, llm.ErrTooLong) {
			t.Errorf("with a known context: %v", err)
		}
	})
}

func TestWhatAServerLacksIsLearntOnce(t *testing.T) {
	tests := []struct{ complaint, gone, instead string }{
		{"`temperature` is deprecated for this model", `"temperature"`, `"stream"`},
		{"m does not support tools", `"tools"`, `tool_response\u003e\nError: 안 됨`},
		{"json_schema is not supported", `"json_schema"`, "JSON object of this schema"},
		{"Use 'max_completion_tokens' instead", `"max_tokens"`, `"max_completion_tokens":50`},
		{"stream_options: Extra inputs are not permitted", `"stream_options"`, `"stream"`},
	}
	eachProvider(t, func(t *testing.T, p provider) {
		for i, test := range tests {
			if i > 2 && p.name != "openai" {
				break
			}
			well := p.says(speech{text: `<tool_call>{"name":"list","arguments":{}}</tool_call>`})
			s := serve(t, p.refuses(400, test.complaint), well, well, p.refuses(400, test.complaint))
			m := p.at(s)
			for n := range 2 {
				if resp, _ := generate(t, m, conversation); spell(resp.Message.ToolCalls) != "list{}" {
					t.Errorf("%s: got %+v", test.complaint, resp)
				}
				lacks(t, s.requests()[n+1].body, test.gone)
				holds(t, s.requests()[n+1].body, test.instead)
			}
			if _, err := m.Generate(t.Context(), conversation); !errors.Is(err, llm.ErrRejected) {
				t.Errorf("%s, again: %v", test.complaint, err)
			}
		}
	})
}

func TestOpenAIParts(t *testing.T) {
	part := func(index int, id, name, arguments string) string {
		return chunk(object{"tool_calls": []object{{"index": index, "id": id, "function": object{"name": name, "arguments": arguments}}}}, nil)
	}
	for want, events := range map[string][]string{
		`read{"a":1} list{"b":2}`: {part(0, "x", "read", `{"a"`), part(1, "y", "list", `{"b"`), part(0, "", "", ":1}"), part(1, "", "", ":2}")},
		`read{"a":{"b":1}}`:       {part(0, "x", "read", `{"a":`), part(0, "y", "read", `{"b":1}`), part(0, "z", "read", `}`)},
	} {
		resp, _ := generate(t, providers[0].at(serve(t, sends(append(events, "data: [DONE]\n\n")...))), withTools)
		if got := spell(resp.Message.ToolCalls); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestUnload(t *testing.T) {
	s := serve(t, replies(404, nil), replies(200, nil))
	if err := openai.New(llm.Endpoint{URL: s.url, Model: "m"}, nil).Unload(t.Context()); err != nil {
		t.Fatal(err)
	}
	r := s.requests()
	if got := r[0].path + r[0].body + r[1].path + r[1].body; got != `/api/generate{"keep_alive":0,"model":"m"}/models/unload{"model":"m"}` {
		t.Errorf("sent %s", got)
	}
}

func FuzzStream(f *testing.F) {
	for _, p := range providers {
		f.Add(strings.Join(p.stream(speech{text: "<think>a</think>b", calls: []spokenCall{{0, "c", "read", `{"a":1}`}}}), ""))
	}
	f.Fuzz(func(t *testing.T, stream string) {
		for _, p := range providers {
			req := withTools
			req.Stream = func(string) {}
			resp, err := p.open(llm.Endpoint{URL: "http://127.0.0.1/v1", Attempts: 1}, transport(func(*http.Request) (*http.Response, error) {
				return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(stream))}, nil
			})).Generate(t.Context(), req)
			if err == nil {
				encode(resp) // panics unless it can be stored
			}
		}
	})
}
