// Package accounts is the pages where users sign in and out, and look after their
// own password and API tokens.
package accounts

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/auth"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/web/ui"
)

type pages struct {
	accounts *account.Service
	gate     *auth.Gate
}

// Add adds the pages, and the user's corner of the navigation.
func Add(site *ui.Site, accounts *account.Service, gate *auth.Gate) {
	p := &pages{accounts, gate}
	site.Corner = corner
	site.HandlePublic("GET /login", p.loginPage)
	site.HandlePublic("POST /login", p.login)
	site.Handle("POST /logout", p.logout)
	site.Handle("GET /account", p.accountPage)
	site.HandleForm("/account/password", p.changePassword)
	site.HandleForm("/tokens", p.createToken)
	site.HandleForm("/tokens/{id}/revoke", p.revokeToken)
}

// A loginForm is what the login page holds. The password is never sent back.
type loginForm struct {
	tenant, login, next, problem string
	asksTenant                   bool
}

func (p *pages) loginPage(r *ui.Request) error {
	if r.User.ID != "" {
		return r.Redirect(auth.Next(r.FormValue("next")))
	}
	return p.askLogin(r, http.StatusOK, "")
}

func (p *pages) askLogin(r *ui.Request, status int, problem string) error {
	tenants, err := p.accounts.Tenants(r.Context())
	if err != nil {
		return err
	}
	form := loginForm{r.Typed("tenant"), r.Typed("login"), auth.Next(r.FormValue("next")), problem, len(tenants) > 1}
	return r.Page(ui.Page{Title: r.Text("Sign in", "로그인"), Script: "send.js", Styles: []string{"team.css"}, Width: ui.Narrow, Status: status}, loginView(form))
}

func (p *pages) login(r *ui.Request) error {
	const longest = 16 << 10 // a stranger gets no room for uploads
	r.Body = http.MaxBytesReader(r.Writer, r.Body, longest)
	if _, err := p.gate.SignIn(r.Writer, r.Request, r.Typed("tenant"), r.Typed("login"), r.PostFormValue("password")); err != nil {
		status, problem := r.Explain(err)
		return p.askLogin(r, status, problem)
	}
	return r.Redirect(auth.Next(r.FormValue("next")))
}

func (p *pages) logout(r *ui.Request) error {
	if err := p.gate.SignOut(r.Writer, r.Request); err != nil {
		return err
	}
	return r.Redirect("/login")
}

func (p *pages) accountPage(r *ui.Request) error {
	tokens, err := p.accounts.Tokens(r.Context(), r.User)
	if err != nil {
		return err
	}
	own := slices.DeleteFunc(tokens, func(c account.Credential) bool { return c.Login != r.User.Login })
	return r.Page(ui.Page{Title: r.Text("My account", "내 계정"), Script: "send.js", Styles: []string{"team.css"}}, accountView(r.User, own))
}

// NewPassword returns the password that was typed twice into [PasswordFields].
func NewPassword(r *ui.Request) (string, error) {
	if r.PostFormValue("password") != r.PostFormValue("again") {
		return "", refuse.Invalid.Because("The two passwords differ. Type them again.", "두 비밀번호가 서로 다릅니다. 다시 입력해 주세요.")
	}
	return r.PostFormValue("password"), nil
}

func (p *pages) changePassword(r *ui.Request) (ui.Done, error) {
	password, err := NewPassword(r)
	if err != nil {
		return ui.Done{}, err
	}
	err = p.accounts.ChangePassword(r.Context(), r.User, r.PostFormValue("current"), password)
	return ui.Done{Note: r.Text("The password is changed. Sign in with the new one.", "비밀번호를 바꿨습니다. 새 비밀번호로 로그인해 주세요.")}, err
}

func (p *pages) createToken(r *ui.Request) (ui.Done, error) {
	days, err := r.Number("days")
	if err != nil {
		return ui.Done{}, err
	}
	token, err := p.accounts.CreateToken(r.Context(), r.User, account.NewToken{Name: r.Typed("name"), User: cmp.Or(r.Typed("user"), r.User.ID), Days: days})
	return ui.Done{Note: r.Text("The new token", "새 토큰을 만들었습니다"), Secret: token.Secret}, err
}

func (p *pages) revokeToken(r *ui.Request) (ui.Done, error) {
	return ui.Done{Note: r.Text("The token is revoked.", "토큰을 폐기했습니다.")}, p.accounts.RevokeToken(r.Context(), r.User, r.PathValue("id"))
}
