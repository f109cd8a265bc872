package ui_test

import (
	"errors"
	"log/slog"
	"mime"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/web/ui"
)

const partner = "https://chat.example.com"

func newServer() http.Handler {
	server := api.New(api.Options{Origins: []string{partner}})
	site := ui.NewSite(server, slog.New(slog.DiscardHandler), func(r *http.Request) (account.User, error) {
		if r.Header.Get("Stranger") != "" {
			return account.User{}, refuse.Unauthenticated.Because("sign in", "로그인해 주세요")
		}
		return account.User{Tenant: "ours", Role: account.Member}, nil
	})
	site.Link(ui.Link{Path: "/page", English: "For all", Korean: "모두의 것"})
	site.Link(ui.Link{Path: "/admin", English: "For admins", Korean: "관리자의 것", Role: account.Admin})
	site.Handle("GET /page", func(r *ui.Request) error { return r.Page(ui.Page{Title: "<b>"}, ui.Heading("heading", "")) })
	site.Handle("POST /page", func(r *ui.Request) error { return r.JSON("changed") })
	site.Handle("GET /fault", func(*ui.Request) error { return errors.New("the cause") })
	site.Handle("GET /file", func(r *ui.Request) error { return r.Download("../신청서; \"1\"\r\n.hwp", []byte("<html>")) })
	return server
}

func ask(method, path string, header ...string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(method, "http://127.0.0.1"+path, nil), httptest.NewRecorder()
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	newServer().ServeHTTP(w, r)
	return w
}

func TestAnswers(t *testing.T) {
	for _, c := range []struct {
		name, method, path string
		header             []string
		status             int
		has, lacks         string
	}{
		{"Korean first", "GET", "/page", []string{"Accept-Language", "en"}, 200, "모두의 것", "관리자의 것"},
		{"English on request", "GET", "/page?lang=en", nil, 200, "For all", "For admins"},
		{"English remembered", "GET", "/page", []string{"Cookie", "seogi_lang=en"}, 200, "For all", "<b>"},
		{"a stranger", "GET", "/page", []string{"Stranger", "1", "Accept", "text/html"}, 401, "로그인", "모두의 것"},
		{"our own post", "POST", "/page", []string{"Sec-Fetch-Site", "same-origin"}, 200, "changed", "detail"},
		{"another site's post", "POST", "/page", []string{"Sec-Fetch-Site", "cross-site", "Origin", "https://example.org"}, 403, "detail", "changed"},
		{"a partner's post", "POST", "/page", []string{"Sec-Fetch-Site", "cross-site", "Origin", partner}, 403, "detail", "changed"},
		{"a fault", "GET", "/fault", nil, 500, "내부 오류", "the cause"},
		{"a wrong address", "GET", "/nowhere", []string{"Accept", "text/html"}, 404, "<h2>찾을 수 없습니다", "detail"},
		{"a static file", "GET", "/static/ui.js", []string{"Stranger", "1"}, 200, "export", "로그인해 주세요"},
	} {
		w := ask(c.method, c.path, c.header...)
		if body := w.Body.String(); w.Code != c.status || !strings.Contains(body, c.has) || strings.Contains(body, c.lacks) {
			t.Errorf("%s: %d %s", c.name, w.Code, body)
		}
	}
}

func TestPolicyIsStrict(t *testing.T) {
	first, second := ask("GET", "/page").Header().Get("Content-Security-Policy"), ask("GET", "/page").Header().Get("Content-Security-Policy")
	if !strings.HasPrefix(first, "default-src 'none'") || strings.Contains(first, "unsafe") || first == second {
		t.Errorf("the policies are %q and %q", first, second)
	}
}

func TestDownload(t *testing.T) {
	h := ask("GET", "/file").Header()
	kind, parameters, err := mime.ParseMediaType(h.Get("Content-Disposition"))
	if err != nil || kind != "attachment" || parameters["filename"] != "신청서; _1_.hwp" || h.Get("Content-Type") != "application/octet-stream" {
		t.Errorf("the headers are %v (%v)", h, err)
	}
}
