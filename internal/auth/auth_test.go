package auth

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/store/storetest"
)

const (
	password  = "correct horse battery"
	chatSite  = "https://chat.example.com"
	guardPath = "POST /api/agents/analyze/outgoing"
)

// A site's routes answer with their user's login.
type site struct {
	*Gate
	t *testing.T
	// last is the context of the last request that was let in.
	last context.Context
}

func newSite(t *testing.T, opts Options) *site {
	server := api.New(api.Options{
		Hosts: []string{"seogi.example.com"}, Origins: []string{chatSite}, Proxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")},
	})
	s := &site{Gate: Protect(server, account.New(storetest.Open(t, storetest.SQLite(t))), opts), t: t}
	for _, route := range []string{"GET /page", "GET /metrics", "GET /login", guardPath} {
		server.Handle(route, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			s.last = r.Context()
			_, _ = fmt.Fprint(w, User(r.Context()).Login)
		}))
	}
	server.Handle("POST /login", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := s.SignIn(w, r, "", "kim", r.FormValue("password")); err != nil {
			server.Fail(w, r, err)
		}
	}))
	server.Handle("POST /logout", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := s.SignOut(w, r); err != nil {
			t.Error(err)
		}
	}))
	return s
}

func (s *site) addAdmin() {
	tenant, err := s.accounts.Tenant(s.t.Context(), "")
	if err == nil {
		_, err = s.accounts.CreateUser(s.t.Context(), account.Operator(tenant.ID), account.NewUser{Login: "kim", Role: account.Admin, Password: password})
	}
	if err != nil {
		s.t.Fatal(err)
	}
}

// want makes a request from this machine, with headers as pairs.
func (s *site) want(status int, route string, headers ...string) *httptest.ResponseRecorder {
	s.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	r := httptest.NewRequest(method, "http://127.0.0.1"+path, nil)
	r.RemoteAddr = "127.0.0.1:5000"
	for i := 0; i < len(headers); i += 2 {
		if r.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	w := httptest.NewRecorder()
	if s.server.ServeHTTP(w, r); w.Code != status {
		s.t.Errorf("%s %q: got %d %s, want %d", route, headers, w.Code, w.Body, status)
	}
	return w
}

func TestTheLocalUser(t *testing.T) {
	s := newSite(t, Options{Loopback: true})
	if s.want(200, "GET /page", "Authorization", "Bearer anything").Body.Len() == 0 {
		t.Error("the page has no user")
	}
	s.want(200, "GET /metrics")
	s.want(200, guardPath, "Origin", chatSite)
	for _, route := range []string{"GET /page", "GET /metrics", guardPath} {
		s.want(401, route, "X-Forwarded-For", "192.0.2.7")
		s.want(401, route, "Host", "seogi.example.com")
	}
	s.want(401, "GET /page", "Origin", chatSite)

	s.addAdmin()
	s.aloneUntil.Store(nil) // a second goes by
	for _, route := range []string{"GET /page", "GET /metrics", guardPath} {
		s.want(401, route, "Authorization", "Bearer ")
	}
	newSite(t, Options{}).want(401, "GET /page")
}

func TestTheOperatorOpensTheGuard(t *testing.T) {
	s := newSite(t, Options{OpenGuard: true})
	s.addAdmin()
	s.want(200, guardPath)
	s.want(401, "GET /page")
}

func TestASession(t *testing.T) {
	s := newSite(t, Options{})
	s.addAdmin()
	if to := s.want(303, "GET /page?a=1", "Accept", "text/html").Header().Get("Location"); to != "/login?next=%2Fpage%3Fa%3D1" {
		t.Errorf("sent to %s", to)
	}
	s.want(200, "GET /login")
	s.want(401, "POST /login?password=wrong")
	set := s.want(200, "POST /login?password="+strings.ReplaceAll(password, " ", "+"), "X-Forwarded-Proto", "https").Header().Get("Set-Cookie")
	if !strings.HasSuffix(set, "HttpOnly; Secure; SameSite=Lax") {
		t.Errorf("the cookie is %s", set)
	}
	cookie, _, _ := strings.Cut(set, ";")
	s.want(401, "POST /logout", "Cookie", cookie, "Origin", chatSite)
	if who := s.want(200, "GET /page", "Cookie", cookie).Body.String(); who != "kim" || !Holds(s.last) {
		t.Errorf("the session is that of %q, or does not hold", who)
	}
	s.want(200, "POST /logout", "Cookie", cookie)
	s.want(401, "GET /page", "Cookie", cookie)
	if Holds(s.last) {
		t.Error("a stream would outlive its session")
	}
}

func TestEachAddressHasItsTries(t *testing.T) {
	s := newSite(t, Options{})
	s.logins = api.NewLimiter(1e-6, 1)
	s.want(401, "POST /login", "X-Forwarded-For", "192.0.2.7")
	s.want(429, "POST /login", "X-Forwarded-For", "192.0.2.99, 192.0.2.7") // only the proxy's own word counts
	s.want(401, "POST /login", "X-Forwarded-For", "192.0.2.8")
}

func TestNextStaysOnTheSite(t *testing.T) {
	for path, want := range map[string]string{
		"/inbox?a=1": "/inbox?a=1", "": "/", "https://example.com": "/", "//example.com": "/", `/\example.com`: "/", "/\t/example.com": "/",
	} {
		if got := Next(path); got != want {
			t.Errorf("Next(%q) = %q, want %q", path, got, want)
		}
	}
}
