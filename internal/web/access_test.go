package web_test

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/web/inbox"
	"github.com/seogi/seogi/internal/work"
)

// A visitor asks as a page's script does, with a session's secret or with none.
type visitor struct {
	*team
	session string
}

func (tm *team) visitor(tenant, login string) visitor {
	_, session, err := tm.accounts.Login(tm.t.Context(), tenant, login, password)
	return visitor{tm, must(session, err).Secret}
}

// ask takes a request such as "POST /path a=1", and then pairs of header and value.
func (v visitor) ask(request string, header ...string) (status int, body string) {
	parts := append(strings.SplitN(request, " ", 3), "")
	r := must(http.NewRequestWithContext(v.t.Context(), parts[0], v.URL+parts[1], strings.NewReader(parts[2])))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	r.Header.Set("Cookie", "seogi_lang=en; seogi_session="+v.session)
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	response, err := v.Client().Do(r)
	if err != nil {
		v.t.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}

func (v visitor) want(status int, says, request string, header ...string) {
	v.t.Helper()
	if got, body := v.ask(request, header...); got != status || !strings.Contains(body, says) {
		v.t.Errorf("%s: got %d %.300s, want %d and %q", request, got, body, status, says)
	}
}

func TestAStaleEditorSavesNothing(t *testing.T) {
	admin := newTeam(t).visitor("", "kim")
	_, editor := admin.ask("GET /admin/activity?name=fill")
	save := "POST /admin/activities name=fill&automatic=1&revision=" + regexp.MustCompile(`name="revision" value="(\w+)"`).FindStringSubmatch(editor)[1]
	admin.want(http.StatusOK, "", save+"&review=0.61")
	admin.want(http.StatusConflict, "has changed this activity", save+"&review=0.72")
	admin.want(http.StatusOK, `value="0.61"`, "GET /admin/activity?name=fill")
}

func TestPagesKeepToRolesAndTenants(t *testing.T) {
	const mark = "firstsown"
	tm, ctx := newTeam(t), t.Context()
	filled, waiting := tm.submit(fillOf(mark)), tm.expense(mark, "전표 "+mark)
	token := must(tm.accounts.CreateToken(ctx, tm.reviewer, account.NewToken{Name: mark}))
	shared := must(tm.Work.Upload(ctx, tm.admin, mark, []byte(mark), true))
	notice := must(tm.Work.Notifications(ctx, tm.admin, store.Cursor{})).Items[0]
	second := must(tm.accounts.CreateTenant(ctx, "second"))
	must(tm.accounts.CreateUser(ctx, account.Operator(second.ID), account.NewUser{Login: "kim", Role: account.Admin, Password: password}))
	stranger, other := visitor{team: tm}, tm.visitor("second", "kim")
	admin, reviewer, member := tm.visitor("", "kim"), tm.visitor("", "lee"), tm.visitor("", "park")
	trail := func() string { return jsonOf(must(tm.accounts.Audit(ctx, tm.admin, "", store.Cursor{}))) }
	before, item := trail(), inbox.ItemPath(filled.ID)

	for _, c := range []struct {
		// below is the user with the highest role that must be refused, if there is one.
		below *visitor
		// named says that the requests name something of the first tenant's.
		named    bool
		requests []string
	}{
		{nil, false, []string{"GET /inbox", "GET /inbox/notifications", "GET /inbox/new", "GET /account"}},
		{nil, true, []string{
			"GET " + item, "POST " + item + "/paper", "POST " + item + "/cancel", "GET " + inbox.FilePath(filled.Files[2].ID),
			"POST /inbox/notifications/" + notice.ID + "/read", "POST /tokens/" + token.ID + "/revoke", "POST /inbox/new activity=지출-검토&request=x",
		}},
		{&member, false, []string{"GET /inbox/approvals", "GET /dashboard"}},
		{&member, true, []string{
			"POST " + item + "/accept", "POST " + item + "/reject", "POST " + item + "/take", "POST " + item + "/retry",
			"POST /inbox/approvals/" + waiting.Approvals[0].ID + " answer=approve",
		}},
		{&reviewer, false, []string{
			"GET /admin/users", "GET /admin/tokens", "GET /admin/activities", "GET /admin/activity", "GET /admin/models", "GET /admin/settings", "GET /admin/audit",
			"POST /admin/users", "POST /admin/activities", "POST /admin/activities/load", "POST /admin/activities/example", "POST /admin/files",
			"POST /admin/models/test", "POST /admin/settings", "POST /admin/memory/forget",
		}},
		{&reviewer, true, []string{
			"POST " + item + "/erase", "POST /admin/users/" + tm.member.ID + " role=admin", "GET /admin/activity?name=지출-검토", "GET /admin/activities/지출-검토/yaml",
			"POST /admin/activities/지출-검토/delete", "POST /admin/files/" + shared.ID + "/delete", "POST /admin/models/assign activity=지출-검토",
		}},
	} {
		for _, request := range c.requests {
			stranger.want(http.StatusUnauthorized, "", request)
			if c.below != nil {
				c.below.want(http.StatusForbidden, "may do this", request)
			}
			if strings.HasPrefix(request, "POST") {
				admin.want(http.StatusForbidden, "", request, "Sec-Fetch-Site", "cross-site")
			} else {
				admin.want(http.StatusOK, "", request)
			}
			if status, body := other.ask(request); strings.Contains(body, mark) || strings.Contains(body, "김가나") || status >= 500 || c.named && status != http.StatusNotFound {
				t.Errorf("%s: another tenant got %d %.300s", request, status, body)
			}
		}
	}
	stranger.want(http.StatusUnauthorized, "", "GET /inbox/events")
	stranger.want(http.StatusForbidden, "", "POST /login login=kim&password="+password, "Sec-Fetch-Site", "cross-site")
	stranger.want(http.StatusOK, `name="tenant"`, "GET /login")
	wantEqual(t, "the first tenant's trail", trail(), before)
	other.want(http.StatusOK, "records.csv", "GET /admin/activities") // the example, which it has added
}

func TestBadInputIsExplained(t *testing.T) {
	tm := newTeam(t)
	admin := tm.visitor("", "kim")
	form, agents := "POST "+inbox.ItemPath(tm.submit(fillOf("")).ID), "POST "+inbox.ItemPath(tm.expense("", "보통 가").ID)
	const activity = "POST /admin/activities name=a&instruction=b&"
	for _, c := range []struct {
		status        int
		says, request string
	}{
		{422, "status must be", "GET /inbox?status=LOST"},
		{422, "1 to 366 days", "GET /dashboard?days=1000"},
		{422, "not a whole number", "GET /dashboard?days=many"},
		{404, "no such item", "GET /inbox/items/nothing"},
		{422, "Add the data", "POST /inbox/new activity=fill"},
		{422, "a request, data or a file", "POST /inbox/new activity=지출-검토"},
		{404, "no such decision", form + "/shrug"},
		{409, "has changed since", form + "/accept version=1"},
		{422, "did not arrive whole", form + "/accept edits={"},
		{422, "could not be written", form + `/accept edits=[{"blank":"nowhere","value":"x"}]`},
		{404, "no form to show", agents + "/paper"},
		{422, "does not fit", agents + "/accept value-2=-1"},
		{422, "does not fit", agents + "/accept value-1="},
		{422, "passwords differ", "POST /admin/users login=a&password=0123456789"},
		{422, "current password is wrong", "POST /account/password current=x&password=0123456789&again=0123456789"},
		{422, "Thresholds are numbers", activity + "review=NaN&automatic=1"},
		{422, "Thresholds are numbers", activity + "review=0.9&automatic=0.8"},
		{422, "not YAML or JSON", activity + "review=0.8&automatic=1&result={"},
		{422, "cannot be read", "POST /admin/activities/load"},
		{404, "no such model", "POST /admin/models/assign activity=지출-검토&model=http://127.0.0.1/v1"},
		{422, "", "POST /admin/settings webhook=http://127.0.0.1/hook"},
	} {
		admin.want(c.status, c.says, c.request)
	}

	// A page that is sent twice makes one item.
	const again = "POST /inbox/new activity=지출-검토&request=확실+나&visit=1"
	_, first := admin.ask(again)
	admin.want(http.StatusOK, first, again)
	wantEqual(t, "items", len(must(tm.Work.Items(t.Context(), tm.admin, work.Filter{}, store.Cursor{})).Items), 3)
}
