// Package auth decides whom each request is from, and turns strangers away from
// every route but the few that it lists. A route added later is closed until it
// is listed here.
//
// A request is a user's by a bearer token or a session cookie. While there are
// no accounts, one made on the server's own machine is the local user's.
package auth

import (
	"context"
	"crypto/subtle"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/refuse"
)

// An audience is who may use a route.
type audience int

const (
	users      audience = iota
	anybody             // the handler is told the user, if there is one
	guardUsers          // users, or anybody if the operator opens the guard
	operator            // the route tells of all tenants
)

func audienceOf(pattern string) audience {
	switch pattern {
	case "GET /login", "POST /login", "POST /api/v1/sessions",
		"GET /healthz", "GET /readyz", "GET /api/agents/health", "GET /static/{name}":
		return anybody
	case "POST /api/agents/analyze/outgoing", "POST /api/agents/analyze/incoming", "POST /api/agents/analyze/image", "POST /api/agents/ocr":
		return guardUsers
	case "GET /metrics":
		return operator
	}
	return users
}

// Options are the operator's choices. The zero value admits only those who sign in.
type Options struct {
	// Loopback says that the server listens on loopback alone, and so has a local user.
	Loopback bool
	// OpenGuard lets anybody call the routes under /api/agents, which keep nothing.
	OpenGuard bool
	// MetricsToken, if set, is the bearer token that may read /metrics.
	MetricsToken string
}

// A Gate stands before all the routes of a server.
type Gate struct {
	server   *api.Server
	accounts *account.Service
	opts     Options
	logins   *api.Limiter
	// aloneUntil spares the guard's routes a query for each message.
	aloneUntil atomic.Pointer[time.Time]
	renewing   sync.Mutex
}

// Protect puts a gate before the routes of server, those added later too.
func Protect(server *api.Server, accounts *account.Service, opts Options) *Gate {
	g := &Gate{server: server, accounts: accounts, opts: opts, logins: api.NewLimiter(loginRate, loginBurst)}
	server.Authenticate(g.wrap)
	g.describe(server.API.OpenAPI())
	return g
}

func (g *Gate) wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var err error
		switch audience := audienceOf(r.Pattern); {
		case audience == operator:
			err = g.admitOperator(r)
		case audience == guardUsers && (g.opts.OpenGuard || g.alone(r)):
		default:
			v := &visit{gate: g, request: r}
			r = r.WithContext(context.WithValue(r.Context(), visitKey{}, v))
			if audience != anybody {
				_, err = v.identify()
			}
		}
		if err != nil {
			g.turnAway(w, r, err)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func (g *Gate) turnAway(w http.ResponseWriter, r *http.Request, err error) {
	if errors.Is(err, refuse.Unauthenticated) && r.Method == http.MethodGet && audienceOf(r.Pattern) == users &&
		strings.Contains(r.Header.Get("Accept"), "text/html") {
		http.Redirect(w, r, "/login?next="+url.QueryEscape(r.URL.RequestURI()), http.StatusSeeOther)
		return
	}
	g.server.Fail(w, r, err)
}

func (g *Gate) identify(r *http.Request) (account.User, error) {
	user, err := account.User{}, stranger()
	// A browser vouches for its user to any page, so the pages of other origins need a token.
	ours := !g.server.IsCrossOrigin(r)
	if token, ok := bearer(r); ok {
		if user, err = g.accounts.ByToken(r.Context(), token); errors.Is(err, refuse.Unauthenticated) {
			err = refuse.Unauthenticated.Because("the token is wrong, expired or revoked; make a new one",
				"토큰이 맞지 않거나 만료 또는 폐기되었습니다. 새로 만들어 주세요")
		}
	} else if cookie, missing := r.Cookie(cookieName); missing == nil && ours {
		user, err = g.accounts.BySession(r.Context(), cookie.Value)
	}
	// The local user may send a token that means nothing, as OpenAI's clients must.
	if errors.Is(err, refuse.Unauthenticated) && ours && g.isLocal(r) {
		if local, err := g.accounts.Local(r.Context()); !errors.Is(err, refuse.Unauthenticated) {
			return local, err
		}
	}
	return user, err
}

func stranger() error {
	return refuse.Unauthenticated.Because(`sign in, or send the header "Authorization: Bearer TOKEN"`,
		`로그인하거나 "Authorization: Bearer 토큰" 헤더를 보내 주세요`)
}

func bearer(r *http.Request) (token string, ok bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.TrimSpace(token), strings.EqualFold(scheme, "Bearer")
}

// isLocal reports whether a request was made on this machine, and not passed on by a proxy on it.
func (g *Gate) isLocal(r *http.Request) bool {
	for _, name := range []string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip", "Via"} {
		if r.Header[name] != nil {
			return false
		}
	}
	return g.opts.Loopback && api.IsLoopback(r.RemoteAddr) && api.IsLoopback(r.Host)
}

// alone reports whether a request is local and, a second ago at most, there were no accounts.
func (g *Gate) alone(r *http.Request) bool {
	if !g.isLocal(r) {
		return false
	}
	if until := g.aloneUntil.Load(); until != nil && time.Now().Before(*until) {
		// One request asks again early, or all would at once when the time is up.
		if time.Until(*until) > time.Second/2 || !g.renewing.TryLock() {
			return true
		}
		defer g.renewing.Unlock()
	}
	until := time.Now().Add(time.Second)
	if shared, err := g.accounts.HasAccounts(r.Context()); shared || err != nil {
		return false
	}
	g.aloneUntil.Store(&until)
	return true
}

func (g *Gate) admitOperator(r *http.Request) error {
	if token, ok := bearer(r); ok && token != "" && subtle.ConstantTimeCompare([]byte(token), []byte(g.opts.MetricsToken)) == 1 {
		return nil
	}
	if g.isLocal(r) && !g.server.IsCrossOrigin(r) {
		if shared, err := g.accounts.HasAccounts(r.Context()); !shared || err != nil {
			return err
		}
	}
	return refuse.Unauthenticated.Because("the metrics cover all tenants; send the server's SEOGI_METRICS_TOKEN as a bearer token",
		"지표에는 모든 테넌트가 포함됩니다. 서버의 SEOGI_METRICS_TOKEN을 Bearer 토큰으로 보내 주세요")
}
