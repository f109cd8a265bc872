package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/web/webtest"
	"github.com/seogi/seogi/internal/work"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/llmtest"
)

const (
	password = "correct horse battery"
	// markup would make an element of the class planted, if a page let it.
	markup = `"'><img class=planted src=x onerror=alert(1)>`
)

func TestMain(m *testing.M) { os.Exit(webtest.Main(m)) }

// long keeps a test for SEOGI_LONG=1, since each page that a browser opens and audits costs seconds.
func long(t *testing.T) {
	t.Helper()
	if os.Getenv("SEOGI_LONG") == "" {
		t.Skip("set SEOGI_LONG=1 to drive all the pages")
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func example(name string) string { return filepath.Join("..", "..", "examples", name) }

func tempFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func jsonOf(value any) string { return string(must(json.Marshal(value))) }

// scriptedModel goes by the first word of an item's request. It proves plumbing.
func scriptedModel(_ context.Context, req llm.Request) (llm.Message, error) {
	request, turn := req.Messages[0].Text, len(req.Messages)/2
	call := func(tool string, arguments map[string]string) (llm.Message, error) {
		return llm.Message{Text: "규정의 한도와 견주어 보겠습니다.", ToolCalls: []llm.ToolCall{{Name: tool, Arguments: json.RawMessage(jsonOf(arguments))}}}, nil
	}
	word, rest, _ := strings.Cut(request, " ")
	rating, known := map[string]float64{"확실": 0.95, "보통": 0.75, "전표": 0.75, "애매": 0.5}[word]
	switch {
	case strings.Contains(string(req.Schema), "outcome"):
		return llm.Message{Text: `{"outcome": "success", "next": "continue"}`}, nil
	case !known:
		return llm.Message{}, &llm.Error{Kind: llm.ErrTimeout}
	case turn == 0:
		return call("calculate", map[string]string{"expression": "84000 / 4"})
	case turn == 1 && word == "전표":
		return call("erp_post", map[string]string{"계정": "복리후생비", "적요": rest})
	}
	return llm.Message{Text: jsonOf(map[string]any{"result": map[string]any{"분류": "정상", "근거": rest, "인당금액": 21000}, "confidence": rating})}, nil
}

const expenses = `
name: 지출-검토
description: 지출 결의를 규정과 대조합니다
instruction: 1인당 금액을 구해 규정의 한도와 견주세요.
tools: [calculate, erp_post]
verifiers: [calculate]
unasked: [calculate]
result:
  type: object
  properties:
    분류: {type: string, enum: [정상, 확인 필요]}
    근거: {type: string}
    인당금액: {type: integer, minimum: 0}
  required: [분류]
`

// A team is a server at work, with one user of each role and the activity expenses.
type team struct {
	*webtest.Server
	t                       *testing.T
	accounts                *account.Service
	admin, reviewer, member account.User
	// posted counts the calls of the outside tool.
	posted atomic.Int32
}

func newTeam(t *testing.T, changes ...func(*webtest.Setup)) *team {
	tm := &team{t: t}
	tm.Server = webtest.Serve(t, append(changes, func(s *webtest.Setup) {
		s.Work.Backoff = 1
		s.Work.Model = func(string) (llm.Model, error) { return llmtest.Always(scriptedModel), nil }
		s.Work.Loop.ReflectOnFailure = true
		s.Work.Grants = map[string][]string{account.DefaultTenant: {"erp_*"}}
		s.Work.Outside = []agent.Tool{{Name: "erp_post", Description: "Post a voucher.", Outside: true, Run: func(context.Context, *agent.Invocation) (any, error) {
			return fmt.Sprint("전표 ", tm.posted.Add(1)), nil
		}}}
	})...)
	tm.accounts = account.New(tm.DB)
	operator := account.Operator(must(tm.accounts.Tenant(t.Context(), "")).ID)
	add := func(login, name string, role account.Role) account.User {
		return must(tm.accounts.CreateUser(t.Context(), operator, account.NewUser{Login: login, Name: name, Role: role, Password: password}))
	}
	tm.admin, tm.reviewer, tm.member = add("kim", "김가나", account.Admin), add("lee", "이다라", account.Reviewer), add("park", "박마바", account.Member)
	must(tm.Work.PutActivity(t.Context(), tm.admin, must(work.ParseActivity([]byte(expenses)))))

	stopped := make(chan error)
	go func() { stopped <- tm.Work.Run(t.Context()) }()
	t.Cleanup(func() { wantEqual(t, "the workers' end", <-stopped, nil) })
	return tm
}

// open signs a user in on their way to a path.
func (tm *team) open(user account.User, path string) *webtest.Tab {
	tm.t.Helper()
	tab := webtest.Open(tm.t, tm.URL+path)
	signIn(tab, user.Login, password)
	tab.Wait("#me")
	return tab
}

func signIn(tab *webtest.Tab, login, password string) {
	tab.Type("[name=login]", login)
	tab.Type("[name=password]", password)
	tab.Press(kb.Enter)
}

// submit hands in an item as the member, and returns it once the agent is through.
func (tm *team) submit(sub work.Submission) work.Detail {
	item, _, err := tm.Work.Submit(tm.t.Context(), tm.member, sub)
	return tm.settled(must(item, err).ID)
}

func (tm *team) settled(id string) work.Detail {
	must(tm.Work.Await(tm.t.Context(), tm.admin, id))
	return must(tm.Work.Item(tm.t.Context(), tm.admin, id))
}

func (tm *team) expense(title, request string) work.Detail {
	return tm.submit(work.Submission{Activity: "지출-검토", Title: title, Request: request})
}

// sampleNumber is a business number that the check finds, which sends its form to review.
const sampleNumber = "000-00-00000"

// fillOf asks for the example form, with that number.
func fillOf(title string) work.Submission {
	data := []byte(jsonOf(map[string]string{"사업자번호": sampleNumber}))
	return work.Submission{Activity: work.Fill, Title: title, Language: "ko", Data: data, Files: []work.Attachment{
		{Role: work.RoleForm, Name: "참가신청서.hwpx", Content: must(os.ReadFile(example("참가신청서.hwpx")))},
		{Name: "회사.yaml", Content: must(os.ReadFile(example("회사.yaml")))},
	}}
}

// shownItem returns the item whose page is open.
func (tm *team) shownItem(tab *webtest.Tab) work.Detail {
	tab.Wait(".about")
	return tm.settled(webtest.Eval[string](tab, `document.querySelector("[data-item]").dataset.item`))
}

func valueOf(tab *webtest.Tab, selector string) string {
	return webtest.Eval[string](tab, fmt.Sprintf("document.querySelector(%q).value", selector))
}

// wantText checks that the markup stands as text in each of the places, and has made no element.
func wantText(t *testing.T, tab *webtest.Tab, selectors ...string) {
	t.Helper()
	for _, selector := range selectors {
		tab.WaitText(selector, markup)
	}
	wantEqual(t, "elements made by markup", tab.Count(".planted"), 0)
}
