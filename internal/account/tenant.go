package account

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

// DefaultTenant is the name of the local user's tenant. A first admin who joins
// it finds the work that was done before there were accounts.
const DefaultTenant = "default"

const maxName = 64

// A Tenant is a team, whose data no other can reach. Only the operator makes one.
type Tenant struct {
	ID      string    `json:"id"`
	Name    string    `json:"name"`
	Created time.Time `json:"created_at"`
}

func scanTenant(row store.Row) (t Tenant, err error) {
	err = row.Scan(&t.ID, &t.Name, (*store.Time)(&t.Created))
	return t, err
}

// handle gives a login or a tenant's name its one spelling, and reports whether it can be one.
func handle(text string) (string, bool) {
	text = strings.ToLower(norm.NFC.String(strings.TrimSpace(text)))
	return text, text != "" && store.IsLine(text, maxName) && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-@+", r)
	})
}

func badHandle() error {
	return refuse.Invalid.Because("a login or a tenant's name is 1 to %d letters, digits and . _ - @ +",
		"아이디와 테넌트 이름은 글자, 숫자와 . _ - @ + 로 %d자까지 쓸 수 있습니다", maxName)
}

// CreateTenant makes a tenant with no users.
func (s *Service) CreateTenant(ctx context.Context, name string) (Tenant, error) {
	name, ok := handle(name)
	if !ok {
		return Tenant{}, badHandle()
	}
	t := Tenant{ID: store.NewID(), Name: name, Created: store.Now()}
	return t, s.db.Write(ctx, func(tx *store.Tx) error {
		added, err := tx.Change(ctx, `INSERT INTO tenants (id, name, created_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
			t.ID, t.Name, store.Time(t.Created))
		if err != nil {
			return err
		}
		if added == 0 {
			return refuse.Conflict.Because("there is already a tenant %q", "%q 테넌트가 이미 있습니다", name)
		}
		return Record(ctx, tx, Operator(t.ID), "tenant.created", t.ID, name)
	})
}

// Tenants lists all tenants, oldest first.
func (s *Service) Tenants(ctx context.Context) ([]Tenant, error) {
	return store.All(ctx, s.db, scanTenant, `SELECT id, name, created_at FROM tenants ORDER BY id`)
}

// Tenant finds a tenant by name. No name stands for the only tenant there is,
// or else for the default one.
func (s *Service) Tenant(ctx context.Context, name string) (Tenant, error) {
	if strings.TrimSpace(name) == "" {
		some, err := store.All(ctx, s.db, scanTenant, `SELECT id, name, created_at FROM tenants LIMIT 2`)
		switch {
		case err != nil:
			return Tenant{}, err
		case len(some) == 0:
			return s.defaultTenant(ctx)
		case len(some) == 1:
			return some[0], nil
		}
		name = DefaultTenant
	}
	name, ok := handle(name)
	if !ok {
		return Tenant{}, badHandle()
	}
	t, err := scanTenant(s.db.QueryRowContext(ctx, `SELECT id, name, created_at FROM tenants WHERE name = $1`, name))
	if errors.Is(err, sql.ErrNoRows) {
		return t, refuse.NotFound.Because(`there is no tenant %q; "seogi tenant list" shows them`,
			`%q 테넌트가 없습니다. 목록은 "seogi tenant list"로 볼 수 있습니다`, name)
	}
	return t, err
}

func (s *Service) defaultTenant(ctx context.Context) (Tenant, error) {
	t, err := s.CreateTenant(ctx, DefaultTenant)
	if errors.Is(err, refuse.Conflict) {
		return s.Tenant(ctx, DefaultTenant)
	}
	return t, err
}

// HasAccounts reports whether anybody has been given a login. From then on everybody needs one.
func (s *Service) HasAccounts(ctx context.Context) (bool, error) {
	return store.Column[bool](s.db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM users WHERE password_hash <> '')`))
}

// Local returns the one user of a server without accounts, an admin. Ask at
// each request, and only on loopback: it refuses as soon as an account exists.
func (s *Service) Local(ctx context.Context) (User, error) {
	shared, err := s.HasAccounts(ctx)
	if err != nil {
		return User{}, err
	}
	if shared {
		return User{}, notSignedIn()
	}
	const find = `SELECT ` + userColumns + ` FROM users u WHERE password_hash = ''`
	if u, err := scanUser(s.db.QueryRowContext(ctx, find)); !errors.Is(err, sql.ErrNoRows) {
		return u, err
	}
	t, err := s.defaultTenant(ctx)
	if err != nil {
		return User{}, err
	}
	_, err = s.db.Change(ctx, insertUser, store.NewID(), t.ID, localLogin, localLogin, Admin, "", store.Time(store.Now()))
	if err != nil {
		return User{}, err
	}
	return scanUser(s.db.QueryRowContext(ctx, find))
}
