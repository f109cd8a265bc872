package account

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

const (
	userColumns = `u.id, u.tenant_id, u.login, u.name, u.role, u.disabled, u.created_at`
	insertUser  = `INSERT INTO users (id, tenant_id, login, name, role, password_hash, created_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`
)

func (u *User) columns() []any {
	return []any{&u.ID, &u.Tenant, &u.Login, &u.Name, &u.Role, &u.Disabled, (*store.Time)(&u.Created)}
}

func scanUser(row store.Row) (u User, err error) {
	err = row.Scan(u.columns()...)
	return u, err
}

func (u *User) validate() error {
	switch {
	case u.Role.rank() < 0:
		return refuse.Invalid.Because("the role must be admin, reviewer or member", "역할은 admin, reviewer, member 중 하나여야 합니다")
	case !store.IsLine(u.Name, maxName):
		return refuse.Invalid.Because("a name is one line of at most %d characters", "이름은 한 줄로 %d자까지 쓸 수 있습니다", maxName)
	}
	return nil
}

// A NewUser is an account to be made.
type NewUser struct {
	Login string `json:"login"`
	// Name is the login, and Role is member, unless given.
	Name     string `json:"name,omitempty"`
	Role     Role   `json:"role,omitempty"`
	Password string `json:"password"`
}

// CreateUser adds a user to an admin's tenant. A tenant's first must be an admin.
func (s *Service) CreateUser(ctx context.Context, who User, n NewUser) (User, error) {
	if err := who.Require(Admin); err != nil {
		return User{}, err
	}
	login, ok := handle(n.Login)
	if !ok {
		return User{}, badHandle()
	}
	taken := refuse.Conflict.Because("the login %q is taken", "%q 아이디는 이미 쓰이고 있습니다", login)
	if slices.Contains([]string{localLogin, operatorLogin, systemLogin}, login) {
		return User{}, taken
	}
	u := User{
		ID: store.NewID(), Tenant: who.Tenant, Login: login, Name: cmp.Or(strings.TrimSpace(n.Name), login),
		Role: cmp.Or(n.Role, Member), Created: store.Now(),
	}
	if err := u.validate(); err != nil {
		return User{}, err
	}
	hash, err := s.hashPassword(ctx, n.Password)
	if err != nil {
		return User{}, err
	}
	return u, s.changeUsers(ctx, who.Tenant, func(tx *store.Tx) error {
		added, err := tx.Change(ctx, insertUser, u.ID, u.Tenant, u.Login, u.Name, u.Role, hash, store.Time(u.Created))
		if err != nil {
			return err
		}
		if added == 0 {
			return taken
		}
		// The local user's day is over, and with it that of its tokens.
		if _, err := tx.Change(ctx, `UPDATE users SET disabled = TRUE WHERE password_hash = '' AND NOT disabled`); err != nil {
			return err
		}
		return Record(ctx, tx, who, "user.created", u.ID, fmt.Sprintf("%s, %s", u.Login, u.Role))
	})
}

// changeUsers makes one change at a time to a tenant's users, and none that leaves it without an admin.
func (s *Service) changeUsers(ctx context.Context, tenant string, change func(tx *store.Tx) error) error {
	return s.db.Write(ctx, func(tx *store.Tx) error {
		// The update changes nothing, and locks the row on either database.
		if _, err := tx.Change(ctx, `UPDATE tenants SET created_at = created_at WHERE id = $1`, tenant); err != nil {
			return err
		}
		if err := change(tx); err != nil {
			return err
		}
		managed, err := store.Column[bool](tx.QueryRowContext(ctx,
			`SELECT EXISTS (SELECT 1 FROM users WHERE tenant_id = $1 AND role = $2 AND NOT disabled)`, tenant, Admin))
		if err == nil && !managed {
			return refuse.Conflict.Because("a tenant needs an admin; make one first", "팀(테넌트)에는 관리자가 있어야 합니다. 관리자를 먼저 만들어 주세요")
		}
		return err
	})
}

// Users lists the users of one's own tenant, by login.
func (s *Service) Users(ctx context.Context, who User) ([]User, error) {
	if err := who.Require(Member); err != nil {
		return nil, err
	}
	return store.All(ctx, s.db, scanUser,
		`SELECT `+userColumns+` FROM users u WHERE tenant_id = $1 AND (password_hash <> '' OR NOT disabled) ORDER BY login`, who.Tenant)
}

// User finds a user of one's own tenant, by ID or by login.
func (s *Service) User(ctx context.Context, who User, idOrLogin string) (User, error) {
	if err := who.Require(Member); err != nil {
		return User{}, err
	}
	return findUser(ctx, s.db, who.Tenant, idOrLogin)
}

func findUser(ctx context.Context, q store.Querier, tenant, idOrLogin string) (User, error) {
	if key, ok := handle(idOrLogin); ok {
		u, err := scanUser(q.QueryRowContext(ctx,
			`SELECT `+userColumns+` FROM users u WHERE tenant_id = $1 AND (id = $2 OR login = $2) ORDER BY id`, tenant, key))
		if !errors.Is(err, sql.ErrNoRows) {
			return u, err
		}
	}
	return User{}, refuse.NotFound.Because("there is no such user", "그런 사용자가 없습니다")
}

// A UserChange sets the fields that are not nil. Users are disabled and never
// deleted, so that the audit trail keeps its meaning.
type UserChange struct {
	Name     *string `json:"name,omitempty"`
	Role     *Role   `json:"role,omitempty"`
	Disabled *bool   `json:"disabled,omitempty"`
	// Password also ends the user's sessions.
	Password *string `json:"password,omitempty"`
}

// UpdateUser lets an admin change a user. It holds from their next request.
func (s *Service) UpdateUser(ctx context.Context, who User, idOrLogin string, c UserChange) (u User, err error) {
	if err := who.Require(Admin); err != nil {
		return User{}, err
	}
	var hash string
	if c.Password != nil {
		if hash, err = s.hashPassword(ctx, *c.Password); err != nil {
			return User{}, err
		}
	}
	err = s.changeUsers(ctx, who.Tenant, func(tx *store.Tx) error {
		if u, err = findUser(ctx, tx, who.Tenant, idOrLogin); err != nil {
			return err
		}
		if u.IsLocal() {
			return refuse.Conflict.Because("the local user cannot be changed; make an account instead", "로컬 사용자는 바꿀 수 없습니다. 계정을 새로 만들어 주세요")
		}
		u.Name = cmp.Or(strings.TrimSpace(*cmp.Or(c.Name, &u.Name)), u.Login)
		u.Role, u.Disabled = *cmp.Or(c.Role, &u.Role), *cmp.Or(c.Disabled, &u.Disabled)
		if err := u.validate(); err != nil {
			return err
		}
		if _, err := tx.Change(ctx, `UPDATE users SET name = $2, role = $3, disabled = $4 WHERE id = $1`, u.ID, u.Name, u.Role, u.Disabled); err != nil {
			return err
		}
		if hash != "" {
			if err := setPassword(ctx, tx, who, u, hash); err != nil {
				return err
			}
		}
		return Record(ctx, tx, who, "user.changed", u.ID, fmt.Sprintf("%s, %s, disabled: %t", u.Login, u.Role, u.Disabled))
	})
	return u, err
}
