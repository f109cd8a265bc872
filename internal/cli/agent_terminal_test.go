//go:build unix

package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"net"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/seogi/seogi/internal/peer"
)

// A screen is a command in a real pseudo-terminal.
type screen struct {
	*office
	cmd    *exec.Cmd
	keys   *os.File
	shown  chan string
	unread string
}

func (o *office) terminal(args ...string) *screen {
	s := &screen{office: o, cmd: o.seogi(args...), shown: make(chan string, 1024)}
	var err error
	s.keys, err = pty.Start(s.cmd)
	o.must(err)
	o.Cleanup(func() { s.keys.Close() })
	go func() {
		defer close(s.shown)
		for buffer := make([]byte, 4096); ; {
			n, err := s.keys.Read(buffer)
			if s.shown <- string(buffer[:n]); err != nil {
				return
			}
		}
	}()
	return s
}

// until waits for words, and returns what was shown before them.
func (s *screen) until(words string) string {
	s.Helper()
	patience := time.After(2 * time.Minute)
	for {
		if before, after, found := strings.Cut(s.unread, words); found {
			s.unread = after
			return before
		}
		select {
		case more, open := <-s.shown:
			if s.unread += more; !open {
				s.Fatalf("the command ended without showing %q:\n%s", words, s.unread)
			}
		case <-patience:
			s.Fatalf("%q was not shown:\n%s", words, s.unread)
		}
	}
}

func (s *screen) press(keys string) {
	_, err := s.keys.WriteString(keys)
	s.must(err)
}

func (s *screen) ends(words string, status int) {
	s.Helper()
	s.until(words)
	if err := s.cmd.Wait(); s.cmd.ProcessState.ExitCode() != status {
		s.Errorf("ended with %v, want the status %d", err, status)
	}
}

func (s *screen) address() string {
	s.until("http://")
	return s.until(" ")
}

const (
	approvalPrompt = "[y/N] "
	ctrlC, ctrlD   = "\x03", "\x04"
)

func TestApprovalInATerminal(t *testing.T) {
	sum := func(expression string) [2]string {
		return [2]string{"calculate", `{"expression":"` + expression + `"}`}
	}
	o := newOffice(t, sum("1+1"), sum("2+2"), sum("3+3"), fillCall)
	s := o.terminal("agent", "채워줘")
	for _, answer := range []string{"y", " YES", "예"} {
		s.until(approvalPrompt)
		s.press(answer + "\n")
	}
	o.wants(s.until(approvalPrompt), "fill_form", "writes files", `form: "form.hwpx"`, `data: ["data.yaml"]`)
	if o.has("form-작성.hwpx") {
		t.Fatal("the tool ran before it was approved")
	}
	s.press("ㅛ\n")
	s.ends(officeAnswer, exitDone)
	if !o.has("form-작성.hwpx") {
		t.Error("the form was not saved")
	}
}

func TestAnythingElseEndsTheRun(t *testing.T) {
	o := newOffice(t, [2]string{"write_file", `{"path":"a.txt","content":"\u001b[2K\u202e"}`})
	for keys, want := range map[string]string{"yy\n": "not approved", "\n": "not approved", ctrlD: "input ended", ctrlC: "interrupted"} {
		s := o.terminal("agent", "적어줘")
		o.wants(s.until(approvalPrompt), `content: "\u001b[2K\u202e"`)
		s.press(keys)
		if keys != ctrlC {
			s.ends(want, exitPerson)
		} else {
			s.ends(want, exitFailed)
			shown, _ := o.output(exitDone, o.seogi("runs", "last"))
			o.wants(shown, "write_file", "✗ the run was interrupted")
		}
		if o.has("a.txt") || len(o.sent()) != 1 {
			t.Errorf("after %q the tool ran, or the model was asked again", keys)
		}
	}
}

func TestConversation(t *testing.T) {
	o := newOffice(t)
	s := o.terminal("agent")
	for _, line := range []string{"첫째 부탁", "둘째 부탁"} {
		s.until("> ")
		s.press(line + "\n")
		s.until(officeAnswer)
	}
	s.until("> ")
	s.press(ctrlD)
	s.ends("has ended", exitDone)
	o.wants(o.sent()[1], "첫째 부탁", officeAnswer, "둘째 부탁")
}

func TestOpenAIClientWithApprovalsInTheServersTerminal(t *testing.T) {
	o := newOffice(t, fillCall)
	var printed bytes.Buffer
	client := peer.Node(t, "chat.js", "openai")
	s := o.terminal("serve", "--listen", "127.0.0.1:0")
	address := s.address()
	client.Args, client.Stdout, client.Stderr = append(client.Args, "http://"+address+"/v1", "채워줘"), &printed, &printed
	o.must(client.Start())
	for range 2 {
		s.until(approvalPrompt)
		s.press("y\n")
	}
	type completion struct {
		Content, Finish string
		Tokens          int
	}
	var got struct {
		Models          []string
		Whole, Streamed completion
		Chunks          int
		UnknownModel    string
	}
	if err := client.Wait(); err != nil || json.Unmarshal(printed.Bytes(), &got) != nil {
		t.Fatalf("%v: %s", err, &printed)
	}
	if want := (completion{officeAnswer, "stop", 3 * 9010}); got.Whole != want || got.Streamed != want || got.Chunks < 2 ||
		!slices.Contains(got.Models, "seogi") || got.UnknownModel != "model_not_found" || !o.has("form-작성-2.hwpx") {
		t.Errorf("got %s", &printed)
	}

	post := func(ctx context.Context) <-chan int {
		status := make(chan int, 1)
		go func() {
			defer close(status)
			req, _ := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+address+"/v1/chat/completions",
				strings.NewReader(`{"messages":[{"role":"user","content":"채워줘"}]}`))
			if resp, err := http.DefaultClient.Do(req); err == nil {
				resp.Body.Close()
				status <- resp.StatusCode
			}
		}()
		return status
	}
	// A yes for a question that has gone does not answer the next one.
	impatient, giveUp := context.WithCancel(t.Context())
	post(impatient)
	s.until(approvalPrompt)
	giveUp()
	s.until("withdrawn")
	waiting := post(t.Context())
	s.until("Press Enter")
	s.press("y\n")
	s.until(approvalPrompt)

	o.must(s.cmd.Process.Signal(syscall.SIGTERM))
	s.ends("has stopped", exitDone)
	if status := <-waiting; status != http.StatusServiceUnavailable || o.has("form-작성-3.hwpx") {
		t.Errorf("the waiting client got %d, or its call ran", status)
	}
	listener, err := net.Listen("tcp", address)
	o.must(err)
	listener.Close()
	if list, _ := o.output(exitDone, o.seogi("runs")); strings.Count(list, "interrupted") != 2 || strings.Count(list, "completed") != 2 {
		t.Errorf("the runs are\n%s", list)
	}
}

func TestMCPClientOverHTTP(t *testing.T) {
	o := newOffice(t)
	s := o.terminal("mcp", "--listen", "127.0.0.1:0", "--deny", "write_file")
	o.fillOverMCP("http://" + s.address())
	s.press(ctrlC)
	s.ends("has stopped", exitDone)
}
