package completions_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/completions"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/llmtest"
)

// serve returns a function that posts to a server whose model plays the steps.
func serve(t *testing.T, approver agent.Approver, steps ...llmtest.Step) (post func(body string) (int, string), model *llmtest.Model) {
	model = llmtest.Script(steps...)
	staff := agent.NewTool("staff", "", func(_ context.Context, call *agent.Invocation, _ struct{}) (string, error) {
		call.Protect(form.Record{{Key: "성명", Value: "남궁가온"}})
		return "남궁가온", nil
	})
	server := api.New(api.Options{})
	completions.Add(server, completions.Options{Open: func(*http.Request, string) (string, agent.Loop, error) {
		return "tenant", agent.Loop{
			Model: llm.Guard(model, llm.Policy{FreeText: true}), Tools: []agent.Tool{staff}, Approver: approver, ReflectOnFailure: true,
		}, nil
	}})
	web := httptest.NewServer(server)
	t.Cleanup(web.Close)
	return func(body string) (int, string) {
		resp, err := http.Post(web.URL+"/v1/chat/completions", "application/json", strings.NewReader(body))
		if err != nil {
			return 0, err.Error()
		}
		defer resp.Body.Close()
		text, _ := io.ReadAll(resp.Body)
		return resp.StatusCode, string(text)
	}, model
}

type approver func()

func (a approver) Approve(_ context.Context, _ string, call agent.Call, _ agent.Tool) (agent.Decision, error) {
	a()
	return call.Approve("test"), nil
}

const hello = `"messages":[{"role":"user","content":"안녕"}]`

func TestAnswers(t *testing.T) {
	timeout := llmtest.Fail(&llm.Error{Kind: llm.ErrTimeout})
	image := func(url string) string {
		return `{"messages":[{"role":"user","content":[{"type":"image_url","image_url":{"url":"` + url + `"}}]}]}`
	}
	const schema = `"response_format":{"type":"json_schema","json_schema":{"schema":{"type":"object","required":["n"]}}}`
	for name, c := range map[string]struct {
		body   string
		steps  []llmtest.Step
		status int
		want   string
	}{
		"unknown fields":     {`{"temperature":1,"tools":[],"tool_choice":"auto",` + hello + `}`, []llmtest.Step{llmtest.Say("네")}, 200, `"content":"네"`},
		"nobody to ask":      {`{` + hello + `}`, []llmtest.Step{llmtest.Call("staff", "{}")}, 200, "[seogi] a call was not approved"},
		"a schema":           {`{` + hello + `,` + schema + `}`, []llmtest.Step{llmtest.Say(`{"result":{"n":1}}`)}, 200, `"content":"{\"n\":1}"`},
		"a schema not met":   {`{` + hello + `,` + schema + `}`, []llmtest.Step{llmtest.Say("1"), llmtest.Say("1")}, 422, "unreadable"},
		"an early time-out":  {`{"stream":true,` + hello + `}`, []llmtest.Step{timeout}, 504, "model_timeout"},
		"an untrusted image": {image("data:image/png;base64,iVBORw0KGgoAAAAA"), nil, 403, "trusted"},
		"an image's address": {image("https://example.invalid/a.png"), nil, 400, "data: URLs"},
		"not JSON":           {`{`, nil, 400, "not valid JSON"},
		"a wrong type":       {`{"stream":"yes"}`, nil, 400, "stream"},
		"no messages":        {`{}`, nil, 400, "must end with"},
		"an unknown model":   {`{"model":"gpt",` + hello + `}`, nil, 404, "there is: seogi"},
		"several choices":    {`{"n":2,` + hello + `}`, nil, 400, "n must be 1"},
		"the client's tools": {`{"tool_choice":"required",` + hello + `}`, nil, 400, "mcp_servers"},
		"a bad format":       {`{"response_format":{"type":"json_schema"},` + hello + `}`, nil, 400, "response_format"},
	} {
		post, _ := serve(t, nil, c.steps...)
		if status, body := post(c.body); status != c.status || !strings.Contains(body, c.want) {
			t.Errorf("%s: got %d %s", name, status, body)
		}
	}
}

func TestStreamThatFailsHalfWaySaysSo(t *testing.T) {
	thinkAndCall := func(context.Context, llm.Request) (llm.Message, error) {
		return llm.Message{Text: "찾아봅니다.", ToolCalls: []llm.ToolCall{{Name: "staff", Arguments: json.RawMessage("{}")}}}, nil
	}
	post, _ := serve(t, approver(func() {}), thinkAndCall, llmtest.Fail(&llm.Error{Kind: llm.ErrCut}))
	if _, body := post(`{"stream":true,` + hello + `}`); !strings.Contains(body, "찾아봅니다.") || !strings.Contains(body, `data: {"error"`) || strings.Contains(body, "[DONE]") {
		t.Errorf("got %s", body)
	}
}

func TestWaitingBlocksNoOtherRun(t *testing.T) {
	var post func(string) (int, string)
	var other string
	post, _ = serve(t, approver(func() { _, other = post(`{` + hello + `}`) }), llmtest.Call("staff", "{}"), llmtest.Say("second"), llmtest.Say("first"))
	if _, body := post(`{` + hello + `}`); !strings.Contains(body, "first") || !strings.Contains(other, "second") {
		t.Errorf("got %s and %s", body, other)
	}
}

func TestNameInAnEarlierAnswerStaysHidden(t *testing.T) {
	post, model := serve(t, approver(func() {}), llmtest.Call("staff", "{}"), llmtest.Say("[NAME_1] 님입니다"), llmtest.Say("네"))
	if _, body := post(`{` + hello + `}`); !strings.Contains(body, "남궁가온 님입니다") {
		t.Fatalf("got %s", body)
	}
	post(`{"messages":[{"role":"user","content":"누구?"},{"role":"assistant","content":"남궁가온 님입니다"},{"role":"user","content":"고마워"}]}`)
	if sent, _ := json.Marshal(model.Requests()); len(model.Requests()) != 3 || strings.Contains(string(sent), "남궁") {
		t.Errorf("sent %s", sent)
	}
}
