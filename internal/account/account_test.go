package account_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

const password = "열 글자가 넘는 비밀번호"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errOf[T any](_ T, err error) error { return err }

func want(t *testing.T, what string, err, kind error) {
	t.Helper()
	if !errors.Is(err, kind) {
		t.Errorf("%s: got %v, want %v", what, err, kind)
	}
}

// team makes a tenant, and returns its admin.
func team(t *testing.T, accounts *account.Service, name string) account.User {
	tenant := must(accounts.CreateTenant(t.Context(), name))
	return must(accounts.CreateUser(t.Context(), account.Operator(tenant.ID), account.NewUser{Login: "admin", Role: account.Admin, Password: password}))
}

func TestLocalUserGivesWayToAccounts(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		ctx, accounts := t.Context(), account.New(db)
		local := must(accounts.Local(ctx))
		if again := must(accounts.Local(ctx)); again != local || !local.Is(account.Admin) {
			t.Fatalf("got %+v, then %+v", local, again)
		}
		token := must(accounts.CreateToken(ctx, local, account.NewToken{Name: "script"}))
		_, _, err := accounts.Login(ctx, "", local.Login, "")
		want(t, "login as the local user", err, refuse.Unauthenticated)
		want(t, "a first user who is no admin", errOf(accounts.CreateUser(ctx, local, account.NewUser{Login: "kim", Password: password})), refuse.Conflict)
		must(accounts.ByToken(ctx, token.Secret))

		operator := account.Operator(must(accounts.Tenant(ctx, "")).ID)
		admin := must(accounts.CreateUser(ctx, operator, account.NewUser{Login: "kim", Role: account.Admin, Password: password}))
		if admin.Tenant != local.Tenant {
			t.Error("the first admin does not inherit the local user's work")
		}
		want(t, "the local user", errOf(accounts.Local(ctx)), refuse.Unauthenticated)
		want(t, "the local user's token", errOf(accounts.ByToken(ctx, token.Secret)), refuse.Unauthenticated)
	})
}

func TestSessions(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		ctx, accounts := t.Context(), account.New(db)
		admin := team(t, accounts, "총무팀")
		login := func(tenant, login, password string) (string, error) {
			_, session, err := accounts.Login(ctx, tenant, login, password)
			return session.Secret, err
		}
		want(t, "a wrong password", errOf(login("", "admin", "wrong")), refuse.Unauthenticated)
		want(t, "a wrong tenant", errOf(login("영업팀", "admin", password)), refuse.Unauthenticated)
		want(t, "a login that is no text", errOf(login("", "\xff\x00", password)), refuse.Unauthenticated)

		session := must(login("총무팀", " Admin ", norm.NFD.String(password)))
		if got := must(accounts.BySession(ctx, session)); got != admin {
			t.Errorf("got %+v", got)
		}
		want(t, "a session as a token", errOf(accounts.ByToken(ctx, session)), refuse.Unauthenticated)
		want(t, "logout", accounts.Logout(ctx, session), nil)
		want(t, "after logout", errOf(accounts.BySession(ctx, session)), refuse.Unauthenticated)
		want(t, "logout again", accounts.Logout(ctx, session), nil)
		trail := must(accounts.Audit(ctx, admin, "", store.Cursor{})).Items
		if ended, began := trail[0], trail[1]; ended.Action != "session.ended" || ended.ActorID != admin.ID || began.Action != "session.created" {
			t.Errorf("the trail ends with %+v", trail[:2])
		}

		session = must(login("", "admin", password))
		want(t, "a short password", accounts.ChangePassword(ctx, admin, password, "short"), refuse.Invalid)
		want(t, "a wrong current password", accounts.ChangePassword(ctx, admin, "wrong", password+"!"), refuse.Invalid)
		want(t, "a new password", accounts.ChangePassword(ctx, admin, password, password+"!"), nil)
		want(t, "after a new password", errOf(accounts.BySession(ctx, session)), refuse.Unauthenticated)

		must(db.Change(ctx, `UPDATE users SET login_tries = 9`))
		want(t, "the tenth wrong try", errOf(login("", "admin", password)), refuse.Unauthenticated)
		want(t, "during the pause", errOf(login("", "admin", password+"!")), refuse.Unauthenticated)
		must(db.Change(ctx, `UPDATE users SET tried_at = 1`))
		session = must(login("", "admin", password+"!"))

		must(db.Change(ctx, `UPDATE credentials SET expires_at = 1`))
		want(t, "after expiry", errOf(accounts.BySession(ctx, session)), refuse.Unauthenticated)
	})
}

func TestRolesAndTenants(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		ctx, accounts := t.Context(), account.New(db)
		admin, stranger := team(t, accounts, "ours"), team(t, accounts, "theirs")
		member := must(accounts.CreateUser(ctx, admin, account.NewUser{Login: "lee", Password: password}))
		token := must(accounts.CreateToken(ctx, member, account.NewToken{Name: "script", Days: 1}))
		adminToken := must(accounts.CreateToken(ctx, admin, account.NewToken{Name: "own"}))
		promotion := account.UserChange{Role: new(account.Reviewer)}

		want(t, "a login twice", errOf(accounts.CreateUser(ctx, admin, account.NewUser{Login: "LEE", Password: password})), refuse.Conflict)
		want(t, "nobody", errOf(accounts.Users(ctx, account.User{})), refuse.Unauthenticated)
		want(t, "a member promotes", errOf(accounts.UpdateUser(ctx, member, member.ID, promotion)), refuse.Forbidden)
		want(t, "a member takes a token", errOf(accounts.CreateToken(ctx, member, account.NewToken{Name: "x", User: admin.ID})), refuse.Forbidden)
		want(t, "a member revokes", accounts.RevokeToken(ctx, member, adminToken.ID), refuse.NotFound)
		want(t, "a member audits", errOf(accounts.Audit(ctx, member, "", store.Cursor{})), refuse.Forbidden)
		want(t, "a stranger promotes", errOf(accounts.UpdateUser(ctx, stranger, member.ID, promotion)), refuse.NotFound)
		want(t, "a stranger takes a token", errOf(accounts.CreateToken(ctx, stranger, account.NewToken{Name: "x", User: member.ID})), refuse.NotFound)
		want(t, "a stranger revokes", accounts.RevokeToken(ctx, stranger, token.ID), refuse.NotFound)
		want(t, "the last admin steps down", errOf(accounts.UpdateUser(ctx, admin, admin.ID, promotion)), refuse.Conflict)
		for who, count := range map[account.User]int{admin: 2, member: 1, stranger: 0} {
			if got := must(accounts.Tokens(ctx, who)); len(got) != count {
				t.Errorf("%+v sees the tokens %+v", who, got)
			}
		}

		must(accounts.UpdateUser(ctx, admin, "lee", promotion))
		if got := must(accounts.ByToken(ctx, token.Secret)); got.Role != account.Reviewer {
			t.Errorf("the token acts as %s", got.Role)
		}
		must(accounts.UpdateUser(ctx, admin, "lee", account.UserChange{Disabled: new(true)}))
		want(t, "a disabled user's token", errOf(accounts.ByToken(ctx, token.Secret)), refuse.Unauthenticated)

		stored := must(store.All(ctx, db, store.Column[string], `SELECT secret_hash FROM credentials UNION SELECT password_hash FROM users`))
		if all := strings.Join(stored, " "); strings.Contains(all, adminToken.Secret) || strings.Contains(all, password) {
			t.Error("a secret is stored as it is")
		}
		want(t, "revoke", accounts.RevokeToken(ctx, admin, adminToken.ID), nil)
		want(t, "a revoked token", errOf(accounts.ByToken(ctx, adminToken.Secret)), refuse.Unauthenticated)

		var trail []string
		for cursor := (store.Cursor{Limit: 3}); ; {
			page := must(accounts.Audit(ctx, admin, "", cursor))
			for _, change := range page.Items {
				trail = append(trail, change.Actor+" "+change.Action)
			}
			if cursor.After = page.Next; page.Next == "" {
				break
			}
		}
		if !slices.Equal(trail, []string{
			"admin token.revoked", "admin user.changed", "admin user.changed", "admin token.created",
			"lee token.created", "admin user.created", "operator user.created", "operator tenant.created",
		}) {
			t.Errorf("the trail is %q", trail)
		}
	})
}
