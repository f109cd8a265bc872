package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/seogi/seogi/internal/peer"
)

// An office is a workspace, a home, and a model server that records its
// requests. In each run the model makes the same calls, one a turn, and then
// answers. It proves plumbing only.
type office struct {
	*testing.T
	dir, home, url string

	mu       sync.Mutex
	calls    [][2]string
	requests []string
}

const officeAnswer = "양식을 모두 채웠습니다."

var fillCall = [2]string{"fill_form", `{"form":"form.hwpx","data":["data.yaml"]}`}

func newOffice(t *testing.T, calls ...[2]string) *office {
	o := &office{T: t, dir: t.TempDir(), home: t.TempDir(), calls: calls}
	o.copyIn(filepath.Join("..", "..", "examples", "참가신청서.hwpx"), "form.hwpx")
	o.copyIn(filepath.Join("..", "..", "examples", "회사.yaml"), "data.yaml")
	server := httptest.NewServer(o)
	t.Cleanup(server.Close)
	o.url = server.URL + "/v1"
	return o
}

func (o *office) must(err error) {
	o.Helper()
	if err != nil {
		o.Fatal(err)
	}
}

func (o *office) copyIn(from, name string) {
	content, err := os.ReadFile(from)
	o.must(err)
	o.must(os.WriteFile(filepath.Join(o.dir, name), content, 0o600))
}

func (o *office) has(name string) bool {
	_, err := os.Stat(filepath.Join(o.dir, name))
	return err == nil
}

func (o *office) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var req struct {
		Messages []struct{ Role string }
		Tools    []any
	}
	body, _ := io.ReadAll(r.Body)
	_ = json.Unmarshal(body, &req)
	o.mu.Lock()
	defer o.mu.Unlock()
	o.requests = append(o.requests, string(body))
	turn := 0
	for _, m := range req.Messages {
		switch m.Role {
		case "tool":
			turn++
		case "user":
			turn = 0
		}
	}
	type object = map[string]any
	var deltas []object
	switch {
	case req.Tools == nil:
		deltas = []object{{"content": `{"outcome":"success","confidence":0.9,"next":"continue"}`}}
	case turn < len(o.calls):
		deltas = []object{{"tool_calls": []object{{"index": 0, "function": object{"name": o.calls[turn][0], "arguments": o.calls[turn][1]}}}}}
	default:
		for word := range strings.SplitAfterSeq(officeAnswer, " ") {
			deltas = append(deltas, object{"content": word})
		}
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, delta := range deltas {
		chunk, _ := json.Marshal(object{"choices": []object{{"delta": delta}}})
		_, _ = io.WriteString(w, "data: "+string(chunk)+"\n\n")
	}
	_, _ = io.WriteString(w, `data: {"choices":[{"delta":{},"finish_reason":"stop"}],"usage":{"prompt_tokens":9000,"completion_tokens":10}}`+"\n\ndata: [DONE]\n\n")
}

// in has a command run in the office.
func (o *office) in(cmd *exec.Cmd) *exec.Cmd {
	cmd.Dir = o.dir
	cmd.Env = append(os.Environ(), "SEOGI_HOME="+o.home, "SEOGI_LANG=en", "NO_COLOR=1",
		"SEOGI_MODEL=openai:scripted", "SEOGI_MODEL_URL="+o.url, "SEOGI_MODEL_SEND_TEXT=true")
	return cmd
}

// seogi is this test's binary, which TestMain has put on the PATH.
func (o *office) seogi(args ...string) *exec.Cmd {
	return o.in(exec.CommandContext(o.Context(), "seogi", args...))
}

// output runs a command that must end with a status.
func (o *office) output(status int, cmd *exec.Cmd) (stdout, stderr string) {
	o.Helper()
	var out, errs bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		o.Fatalf("%v: %v, want the status %d\n%s%s", cmd.Args, err, status, &out, &errs)
	}
	return out.String(), errs.String()
}

func (o *office) wants(text string, words ...string) {
	o.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			o.Errorf("%q is missing from\n%s", word, text)
		}
	}
}

func TestAgentWithoutATerminal(t *testing.T) {
	o := newOffice(t, [2]string{"read_file", `{"path":"data.yml"}`}, [2]string{"read_file", `{"path":"data.yaml"}`}, fillCall)

	piped := o.seogi("agent", "--allow-read-only", "채워줘")
	piped.Stdin = strings.NewReader("y\n")
	if _, progress := o.output(exitPerson, piped); o.has("form-작성.hwpx") {
		t.Error("a y from a pipe approved a call")
	} else {
		o.wants(progress, "there is data.yaml", "→ fill_form", "no terminal", "--allow")
	}

	piped = o.seogi("agent", "--allow", "read_file,fill_form,fil_form", "--log", "log.jsonl")
	piped.Stdin = strings.NewReader("채워줘\n")
	answer, progress := o.output(exitDone, piped)
	if answer != officeAnswer+"\n" || !o.has("form-작성.hwpx") {
		t.Errorf("answered %q", answer)
	}
	o.wants(progress, `"fil_form" is allowed or denied, but names no tool`)

	list, _ := o.output(exitDone, o.seogi("runs"))
	o.wants(list, "refused", "completed", "채워줘")
	shown, _ := o.output(exitDone, o.seogi("runs", strings.Fields(list)[0], "--all"))
	o.wants(shown, "✗ there is no file", "✓ settings", "대표이사: [NAME]", "reflection", "the task is done")
	log, err := os.ReadFile(filepath.Join(o.dir, "log.jsonl"))
	o.must(err)
	o.wants(string(log), `"msg":"agent observation"`, "[PHONE]")
	if kept := shown + string(log); strings.Contains(kept, "김가나") || strings.Contains(kept, "0000-1234") {
		t.Errorf("personal values are in\n%s", kept)
	}

	modelless := o.seogi("agent", "채워줘")
	modelless.Env = append(modelless.Env, "SEOGI_MODEL=", "SEOGI_MODEL_URL=", "SEOGI_MODEL_SEND_TEXT=")
	_, message := o.output(exitFailed, modelless)
	o.wants(message, "none is set up", "seogi doctor")
}

// fillOverMCP has the TypeScript client inspect, plan, amend and write.
func (o *office) fillOverMCP(target ...string) {
	var got struct {
		Writers, Unused []string
		Blanks          int
		Text            string
		Failed          bool
	}
	printed, _ := o.output(0, o.in(peer.Node(o.T, "mcp.js", "@modelcontextprotocol/sdk", target...)))
	o.must(json.Unmarshal([]byte(printed), &got))
	o.wants(got.Text, "가나상사", "바다하늘관")
	if !slices.Equal(got.Unused, []string{"x7"}) || got.Blanks == 0 || !got.Failed ||
		!slices.Contains(got.Writers, "fill_form") || slices.Contains(got.Writers, "write_file") || slices.Contains(got.Writers, "plan_form") {
		o.Errorf("got %s", printed)
	}
}

func TestMCPClientOnStandardStreams(t *testing.T) {
	newOffice(t).fillOverMCP("seogi", "mcp", "--deny", "write_file")
}

// sent returns the requests that the model has had since the last time.
func (o *office) sent() []string {
	o.mu.Lock()
	defer o.mu.Unlock()
	requests := o.requests
	o.requests = nil
	return requests
}

func TestGuardAsksOnlyATrustedModel(t *testing.T) {
	o := newOffice(t)
	const message = "금고는 바다하늘로 열려"
	verdict, warning := o.output(exitDone, o.seogi("guard", "--use-ai", "--json", message))
	o.wants(verdict+warning, "설정되어 있지 않아", "trusted")
	if len(o.sent()) > 0 {
		t.Error("the message went to a model that is not trusted")
	}

	trusting := o.seogi("guard", "--use-ai", "--json", message)
	trusting.Env = append(trusting.Env, "SEOGI_MODEL_TRUSTED=true")
	verdict, _ = o.output(exitDone, trusting)
	o.wants(verdict, "실패하여 규칙만으로") // this model's answer is no opinion
	o.wants(strings.Join(o.sent(), ""), message, "detect_pii")
}
