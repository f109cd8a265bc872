package rest

import (
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/work"
)

type (
	login struct {
		Tenant   string `json:"tenant,omitempty" doc:"The tenant's name, where there are several."`
		Login    string `json:"login"`
		Password string `json:"password"`
	}
	passwordChange struct {
		Current string `json:"current"`
		New     string `json:"new"`
	}
	userChange struct {
		ByID
		Body account.UserChange
	}
)

func (d *door) addAccounts(g group) {
	answer(g, "POST /sessions", "sign-in", "Sign in, and get a session cookie", func(c call, in *body[login]) (account.User, error) {
		return d.Gate.SignIn(c.w, c.r, in.Body.Tenant, in.Body.Login, in.Body.Password)
	}, created)
	act(g, "DELETE /sessions/current", "sign-out", "Sign out", func(c call, _ *none) error { return d.Gate.SignOut(c.w, c.r) })
	answer(g, "GET /me", "get-me", "Tell who you are", func(c call, _ *none) (account.User, error) { return c.who, nil })
	act(g, "PUT /me/password", "change-password", "Change your password, and end your sessions", func(c call, in *body[passwordChange]) error {
		return d.Accounts.ChangePassword(c, c.who, in.Body.Current, in.Body.New)
	})

	answer(g, "GET /users", "list-users", "List the tenant's users", func(c call, _ *none) (store.Page[account.User], error) {
		return whole(d.Accounts.Users(c, c.who))
	})
	answer(g, "POST /users", "create-user", "Add a user", func(c call, in *body[account.NewUser]) (account.User, error) {
		return d.Accounts.CreateUser(c, c.who, in.Body)
	}, created)
	answer(g, "GET /users/{id}", "get-user", "Show a user, by ID or login", func(c call, in *ByID) (account.User, error) {
		return d.Accounts.User(c, c.who, in.ID)
	})
	answer(g, "PATCH /users/{id}", "update-user", "Change or disable a user", func(c call, in *userChange) (account.User, error) {
		return d.Accounts.UpdateUser(c, c.who, in.ID, in.Body)
	})

	answer(g, "GET /tokens", "list-tokens", "List your API tokens, or as an admin the tenant's", func(c call, _ *none) (store.Page[account.Credential], error) {
		return whole(d.Accounts.Tokens(c, c.who))
	})
	answer(g, "POST /tokens", "create-token", "Make an API token, whose secret is shown once",
		func(c call, in *body[account.NewToken]) (account.Credential, error) {
			return d.Accounts.CreateToken(c, c.who, in.Body)
		}, created)
	act(g, "DELETE /tokens/{id}", "revoke-token", "Revoke an API token", func(c call, in *ByID) error {
		return d.Accounts.RevokeToken(c, c.who, in.ID)
	})

	answer(g, "GET /settings", "get-settings", "Show the tenant's retention and webhook", func(c call, _ *none) (work.Setup, error) {
		return d.Work.Settings(c, c.who)
	})
	answer(g, "PUT /settings", "put-settings", "Replace the tenant's retention and webhook", func(c call, in *body[work.Settings]) (work.Setup, error) {
		return d.Work.SetSettings(c, c.who, in.Body)
	})
}
