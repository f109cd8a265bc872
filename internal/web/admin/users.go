package admin

import (
	"cmp"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/web/accounts"
	"github.com/seogi/seogi/internal/web/ui"
)

func (p *pages) usersPage(r *ui.Request) error {
	users, err := p.Accounts.Users(r.Context(), r.User)
	if err != nil {
		return err
	}
	return show(r, "/admin/users", "", usersView(users, r.User))
}

func (p *pages) createUser(r *ui.Request) (ui.Done, error) {
	password, err := accounts.NewPassword(r)
	if err != nil {
		return ui.Done{}, err
	}
	n := account.NewUser{Login: r.Typed("login"), Name: r.Typed("name"), Role: account.Role(r.FormValue("role")), Password: password}
	note := r.Text("The user is added.", "사용자를 추가했습니다.")
	if r.User.IsLocal() { // who gives way to the first account, and must not be locked out by it
		n.Role, note = account.Admin, r.Text("The account is made. Sign in with it.", "계정을 만들었습니다. 그 계정으로 로그인해 주세요.")
	}
	_, err = p.Accounts.CreateUser(r.Context(), r.User, n)
	return ui.Done{Note: note}, err
}

func (p *pages) updateUser(r *ui.Request) (ui.Done, error) {
	password, err := accounts.NewPassword(r)
	if err != nil {
		return ui.Done{}, err
	}
	change := account.UserChange{Name: new(r.Typed("name")), Role: new(account.Role(r.FormValue("role"))), Disabled: new(r.FormValue("disabled") != "")}
	if password != "" {
		change.Password = &password
	}
	user, err := p.Accounts.UpdateUser(r.Context(), r.User, r.PathValue("id"), change)
	done := ui.Done{Note: r.Text("Saved.", "저장했습니다.")}
	if user.ID == r.User.ID && !user.Is(account.Admin) {
		done.Go = "/inbox"
	}
	return done, err
}

func (p *pages) tokensPage(r *ui.Request) error {
	tokens, tokensErr := p.Accounts.Tokens(r.Context(), r.User)
	users, usersErr := p.Accounts.Users(r.Context(), r.User)
	if err := cmp.Or(tokensErr, usersErr); err != nil {
		return err
	}
	return show(r, "/admin/tokens", "", accounts.Tokens(tokens, users, r.User))
}
