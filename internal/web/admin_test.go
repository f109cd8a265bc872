package web_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/models"
	"github.com/seogi/seogi/internal/web/webtest"
	"github.com/seogi/seogi/internal/work"
)

func typePassword(tab *webtest.Tab, within, password string) {
	tab.Type(within+" [name=password]", password)
	tab.Type(within+" [name=again]", password)
	tab.Press(kb.Enter)
}

func TestFromOneUserToATeam(t *testing.T) {
	long(t)
	server := webtest.Serve(t)
	tab := webtest.Open(t, server.URL+"/admin")
	tab.Click("[data-dialog=new-user]")
	tab.Type("[open] [name=login]", "kim")
	tab.Type("[open] [name=name]", "김가나")
	typePassword(tab, "[open]", password)

	tab.Wait("[action='/login']")
	signIn(tab, "kim", "not the password")
	tab.WaitText("#problem", "맞지 않습니다")
	tab.Audit("login")
	signIn(tab, "kim", password)

	tab.Wait("[data-login=kim]") // where they were going
	tab.Click("[data-dialog=new-user]")
	tab.Type("[open] [name=login]", "lee")
	tab.Select("[open] [name=role]", "reviewer")
	typePassword(tab, "[open]", password)
	tab.WaitText("[data-login=lee]", "검토자")
	tab.Audit("users")
	tab.Click("[data-login=kim] button")
	tab.Click("[open] [name=disabled]")
	tab.Click("[open] .primary")
	tab.WaitText("[open] [role=alert]", "관리자가 있어야 합니다")
	tab.Audit("user-editor")

	tab.Go(server.URL + "/account")
	tab.Audit("account")
	tab.Type("[name=current]", password)
	typePassword(tab, "#password", "another long password")
	tab.Wait("[action='/login']")
	signIn(tab, "kim", "another long password")
	tab.Click("#logout")
	tab.Wait("[action='/login']")
	tab.Go(server.URL + "/inbox")
	tab.Wait("[action='/login']")
}

func TestTokensAndSettings(t *testing.T) {
	long(t)
	receiver := httptest.NewServer(http.NotFoundHandler())
	defer receiver.Close()
	tm := newTeam(t, func(s *webtest.Setup) {
		s.Work.RetentionDays, s.Work.WebhookHosts = 90, []string{receiver.Listener.Addr().String()}
	})
	tab := tm.open(tm.admin, "/admin/tokens")
	tab.Click("[data-dialog=new-token]")
	tab.Select("[open] [name=user]", tm.member.ID)
	tab.Type("[open] [name=name]", "그룹웨어 연동")
	tab.Press(kb.Enter)
	tab.Wait("#secret")
	secret := valueOf(tab, "#secret")
	tab.Shot("token-secret")
	wantEqual(t, "the token's user", must(tm.accounts.ByToken(t.Context(), secret)).Login, "park")
	tab.Click("[open] .primary")
	tab.WaitText(".records", "그룹웨어 연동")
	tab.Audit("tokens")
	tab.Click(".records .danger")
	tab.Wait(".none")
	if _, err := tm.accounts.ByToken(t.Context(), secret); err == nil {
		t.Error("a revoked token works")
	}

	tab.Go(tm.URL + "/admin/settings")
	tab.Type("[name=webhook]", receiver.URL+"/hook")
	tab.Type("[name=days]", "365")
	tab.Press(kb.Enter)
	tab.WaitText("#settings [role=alert]", "1~90일")
	tab.Audit("settings")
	tab.Type("[name=days]", "30")
	tab.Press(kb.Enter)
	tab.Wait("#secret")
	wantEqual(t, "the settings", must(tm.Work.Settings(t.Context(), tm.admin)).Settings, work.Settings{RetentionDays: 30, WebhookURL: receiver.URL + "/hook"})

	tab.Go(tm.URL + "/admin/audit")
	tab.WaitText("#audit tbody tr:first-child", "설정 변경")
	tab.Audit("audit")
}

// modelServer answers the two requests of a probe, or with a wrong key quotes that key.
func modelServer(w http.ResponseWriter, r *http.Request) {
	if key := r.Header.Get("Authorization"); key != "Bearer right-key" {
		http.Error(w, jsonOf(map[string]any{"error": map[string]string{"message": key}}), http.StatusUnauthorized)
		return
	}
	message := `"content": "{\"ok\": true}"`
	if strings.Contains(string(must(io.ReadAll(r.Body))), `"tools"`) {
		message = `"tool_calls": [{"id": "call00001", "type": "function", "function": {"name": "weather", "arguments": "{\"city\": \"Seoul\"}"}}]`
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = fmt.Fprintf(w, `{"choices": [{"finish_reason": "stop", "message": {"role": "assistant", %s}}]}`, message)
}

func TestActivitiesAndModels(t *testing.T) {
	long(t)
	provider := httptest.NewServer(http.HandlerFunc(modelServer))
	defer provider.Close()
	tm := newTeam(t, func(s *webtest.Setup) {
		s.Web.Models = models.New(config.Models{Use: map[string]string{config.UseInstruct: "office"}, Available: map[string]config.Model{
			"office": {Provider: "vllm", Model: "scripted-8b", URL: provider.URL, Key: "right-key", Trusted: true},
			"cloud":  {Provider: "openai", Model: "scripted-large", URL: provider.URL, Key: "wrong-key", SendText: true},
		}})
	})
	activity := func(name string) work.Activity { return must(tm.Work.Activity(t.Context(), tm.admin, name)).Activity }
	tab := tm.open(tm.admin, "/admin/activities")
	tab.Click("[data-dialog=load]")
	tab.Pick("[name=activity]", example("activity/check-figures.yaml"))
	tab.Click("[open] .primary")
	tab.WaitText("[data-name=check-figures] .want", "records.csv")
	tab.Click("[data-dialog=share]")
	tab.Pick("[name=files]", example("activity/records.csv"))
	tab.Click("[open] .primary")
	tab.WaitText("#files .records", "records.csv")
	wantEqual(t, "what is lacking", tab.Count(".want"), 0)
	tab.Audit("activities")

	// The editor and the download lose nothing of a definition.
	before := jsonOf(activity("check-figures"))
	tab.Click("[data-name=check-figures] a")
	wantEqual(t, "the download", jsonOf(must(work.ParseActivity(must(os.ReadFile(tab.Download("#export")))))), before)
	tab.Audit("activity")
	tab.Click("#editor .primary")
	tab.Wait("#activities")
	after := activity("check-figures")
	after.Instruction += "\n"
	wantEqual(t, "saved unchanged", jsonOf(after), before)

	tab.Click("#new-activity")
	tab.Wait("#editor")
	tab.Type("[name=name]", "check-figures")
	tab.Type("[name=instruction]", "읽고 요약하세요.")
	tab.Click("[name=tools][value=list_files]")
	tab.Click("[name=verifiers][value=read_file]")
	tab.Click("[data-raise=read_file]")
	tab.Click("[name=never]")
	tab.Click("#editor .primary")
	tab.WaitText("#editor [role=alert]", "이미 있습니다")
	tab.Shot("activity-end")
	tab.Type("[name=name]", "요약")
	tab.Press(kb.Enter)
	tab.WaitText("[data-name=요약]", "하지 않음")
	wantEqual(t, "the tools", fmt.Sprint(activity("요약").Tools, activity("요약").Verifiers), "[read_file list_files] [read_file]")

	tab.Go(tm.URL + "/admin/models")
	tab.Click("[data-model=cloud] button")
	tab.WaitText("[data-model=cloud] [role=alert]", "인증을 받지 못했습니다")
	tab.Click("[data-model=office] button")
	tab.WaitText(".toasts", "정상입니다")
	tab.Audit("models")
	if page := webtest.Eval[string](tab, "document.body.innerHTML"); strings.Contains(page, "-key") || strings.Contains(page, provider.Listener.Addr().String()) {
		t.Errorf("a model's key or address is shown:\n%s", page)
	}
	tab.Select("form:has([value=요약]) select", "cloud")
	tab.Click("form:has([value=요약]) button")
	tab.WaitText(".toasts", "저장했습니다")
	wantEqual(t, "the model", activity("요약").Model, "cloud")
}
