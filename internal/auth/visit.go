package auth

import (
	"context"
	"net/http"
	"sync"

	"github.com/seogi/seogi/internal/account"
)

type visitKey struct{}

// A visit finds its user when first asked, so that public routes need no database.
type visit struct {
	gate    *Gate
	request *http.Request

	once sync.Once
	user account.User
	err  error
}

func (v *visit) identify() (account.User, error) {
	v.once.Do(func() { v.user, v.err = v.gate.identify(v.request) })
	return v.user, v.err
}

// Identify returns the user of a request, or on a public route why there is none.
func Identify(r *http.Request) (account.User, error) { return userOf(r.Context()) }

// User returns the user of a request's context. A stranger is the zero User, who may do nothing.
func User(ctx context.Context) account.User {
	user, _ := userOf(ctx)
	return user
}

func userOf(ctx context.Context) (account.User, error) {
	if v, ok := ctx.Value(visitKey{}).(*visit); ok {
		return v.identify()
	}
	return account.User{}, stranger()
}

// Holds reports whether a request would still be let in as the same user in the
// same role. A stream asks now and then, so that it ends with its credential.
func Holds(ctx context.Context) bool {
	v, ok := ctx.Value(visitKey{}).(*visit)
	if !ok {
		return false
	}
	then, _ := v.identify()
	now, err := v.gate.identify(v.request)
	return err == nil && now.ID == then.ID && now.Role == then.Role
}
