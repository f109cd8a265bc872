package auth

import (
	"net/http"
	"strings"
	"time"
	"unicode"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
)

const (
	cookieName = "seogi_session"

	// Each address may try so many passwords at once, and then so many a second.
	// Each account has a limit of its own besides.
	loginBurst = 30
	loginRate  = 0.5
)

// SignIn checks a password, begins a session and sets its cookie.
func (g *Gate) SignIn(w http.ResponseWriter, r *http.Request, tenant, login, password string) (account.User, error) {
	if !g.logins.Allow(g.server.Client(r), time.Now) {
		return account.User{}, refuse.TooMany.Because("too many tries to sign in; wait a minute", "로그인을 너무 자주 시도했습니다. 1분 뒤에 다시 시도해 주세요")
	}
	user, session, err := g.accounts.Login(r.Context(), tenant, login, password)
	if err == nil {
		err = g.endSession(r)
	}
	if err != nil {
		return account.User{}, err
	}
	setCookie(w, r, session.Secret, int(time.Until(session.Expires).Seconds()))
	return user, nil
}

// SignOut ends the request's session, if it has one, and clears its cookie.
func (g *Gate) SignOut(w http.ResponseWriter, r *http.Request) error {
	if err := g.endSession(r); err != nil {
		return err
	}
	setCookie(w, r, "", -1)
	return nil
}

func (g *Gate) endSession(r *http.Request) error {
	if cookie, err := r.Cookie(cookieName); err == nil {
		return g.accounts.Logout(r.Context(), cookie.Value)
	}
	return nil
}

func setCookie(w http.ResponseWriter, r *http.Request, secret string, seconds int) {
	http.SetCookie(w, &http.Cookie{
		Name: cookieName, Value: secret, Path: "/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		// A client that lies about these only loses its own cookie.
		Secure: r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" || strings.HasPrefix(r.Header.Get("Origin"), "https:"),
	})
}

// Next returns where to go after signing in: path if it is one of this site, or else "/".
func Next(path string) string {
	// Browsers read a backslash as a slash, and drop tabs and line breaks.
	if !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") || strings.Contains(path, `\`) || strings.ContainsFunc(path, unicode.IsControl) {
		return "/"
	}
	return path
}
