package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"strings"
	"time"

	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

const (
	kindToken   = "token"
	kindSession = "session"

	// tokenPrefix lets secret scanners know a token.
	tokenPrefix = "seogi_"
	sessionLife = 14 * 24 * time.Hour
	// usePrecision spares a write at each request.
	usePrecision = time.Minute
)

// A Credential is an API token or a session. It acts as its user, in the role that they have now.
type Credential struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Login string `json:"login"`
	// Secret is set only when the credential is made: just its hash is kept.
	Secret  string    `json:"secret,omitempty"`
	Created time.Time `json:"created_at"`
	Used    time.Time `json:"used_at,omitzero"`
	Expires time.Time `json:"expires_at,omitzero"`
}

// hashSecret needs neither salt nor cost, since a secret has 130 random bits.
func hashSecret(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

func (s *Service) issue(ctx context.Context, who, owner User, kind string, c Credential) (Credential, error) {
	c.ID, c.Login, c.Created = store.NewID(), owner.Login, store.Now()
	return c, s.db.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Change(ctx, `DELETE FROM credentials WHERE user_id = $1 AND kind = $2 AND expires_at < $3`, owner.ID, kindSession, store.Time(c.Created))
		if err != nil {
			return err
		}
		_, err = tx.Change(ctx, `INSERT INTO credentials (id, user_id, kind, name, secret_hash, created_at, expires_at) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
			c.ID, owner.ID, kind, c.Name, hashSecret(c.Secret), store.Time(c.Created), store.Time(c.Expires))
		if err != nil {
			return err
		}
		return Record(ctx, tx, who, kind+".created", c.ID, strings.TrimSpace(owner.Login+" "+c.Name))
	})
}

func (s *Service) authenticate(ctx context.Context, kind, secret string) (User, error) {
	var u User
	var id string
	var used time.Time
	now := store.Now()
	err := s.db.QueryRowContext(ctx, `SELECT `+userColumns+`, c.id, c.used_at FROM credentials c JOIN users u ON u.id = c.user_id
		WHERE c.secret_hash = $1 AND c.kind = $2 AND NOT u.disabled AND (c.expires_at IS NULL OR c.expires_at > $3)`,
		hashSecret(secret), kind, store.Time(now)).Scan(append(u.columns(), &id, (*store.Time)(&used))...)
	if errors.Is(err, sql.ErrNoRows) {
		return User{}, notSignedIn()
	}
	if err == nil && now.Sub(used) > usePrecision {
		_, err = s.db.Change(ctx, `UPDATE credentials SET used_at = $2 WHERE id = $1`, id, store.Time(now))
	}
	if err != nil {
		return User{}, err
	}
	return u, nil
}

// Login checks a password and begins a session. The tenant goes by its name, as in [Service.Tenant].
func (s *Service) Login(ctx context.Context, tenant, login, password string) (User, Credential, error) {
	// An unknown tenant is answered as a wrong password is.
	t, err := s.Tenant(ctx, tenant)
	if _, refused := errors.AsType[*refuse.Error](err); err != nil && !refused {
		return User{}, Credential{}, err
	}
	login, ok := handle(login)
	if !ok {
		login = ""
	}
	u, err := s.verify(ctx, t.ID, login, password)
	if err != nil {
		return User{}, Credential{}, err
	}
	session, err := s.issue(ctx, u, u, kindSession, Credential{Secret: rand.Text(), Expires: store.Now().Add(sessionLife)})
	return u, session, err
}

// BySession returns the user of a session's secret.
func (s *Service) BySession(ctx context.Context, secret string) (User, error) {
	return s.authenticate(ctx, kindSession, secret)
}

// Logout ends a session, if there is one with this secret.
func (s *Service) Logout(ctx context.Context, secret string) error {
	return s.db.Write(ctx, func(tx *store.Tx) error {
		var id, owner string
		err := tx.QueryRowContext(ctx, `DELETE FROM credentials WHERE secret_hash = $1 AND kind = $2 RETURNING id, user_id`,
			hashSecret(secret), kindSession).Scan(&id, &owner)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		if err != nil {
			return err
		}
		who, err := scanUser(tx.QueryRowContext(ctx, `SELECT `+userColumns+` FROM users u WHERE u.id = $1`, owner))
		if err != nil {
			return err
		}
		return Record(ctx, tx, who, "session.ended", id, who.Login)
	})
}

// ByToken returns the user of an API token.
func (s *Service) ByToken(ctx context.Context, secret string) (User, error) {
	return s.authenticate(ctx, kindToken, secret)
}

// A NewToken is an API token to be made.
type NewToken struct {
	// Name says what it is for.
	Name string `json:"name"`
	// User, an ID or a login, lets an admin make another's token.
	User string `json:"user,omitempty"`
	// Days is how long it lasts. With 0 it lasts until it is revoked.
	Days int `json:"days,omitempty"`
}

// CreateToken makes an API token. Its secret cannot be had again.
func (s *Service) CreateToken(ctx context.Context, who User, n NewToken) (Credential, error) {
	const maxDays = 3650
	owner, err := who, who.Require(Member)
	if err == nil && n.User != "" && n.User != who.ID && n.User != who.Login {
		if err = who.Require(Admin); err == nil {
			owner, err = findUser(ctx, s.db, who.Tenant, n.User)
		}
	}
	token := Credential{Name: strings.TrimSpace(n.Name), Secret: tokenPrefix + rand.Text()}
	switch {
	case err != nil:
		return Credential{}, err
	case owner.ID == "" || owner.Disabled:
		return Credential{}, refuse.Invalid.Because("a token must belong to an active user", "토큰은 사용 중인 계정에만 만들 수 있습니다")
	case token.Name == "" || !store.IsLine(token.Name, maxName):
		return Credential{}, refuse.Invalid.Because("name the token, in at most %d characters", "토큰 이름을 %d자 이내로 적어 주세요", maxName)
	case n.Days < 0 || n.Days > maxDays:
		return Credential{}, refuse.Invalid.Because("a token lasts 1 to %d days, or with 0 until revoked", "토큰의 유효 기간은 1~%d일이며, 0이면 폐기할 때까지입니다", maxDays)
	case n.Days > 0:
		token.Expires = store.Now().AddDate(0, 0, n.Days)
	}
	return s.issue(ctx, who, owner, kindToken, token)
}

// ownTokens picks the tokens that a user may manage, given their tenant, their ID and whether they are an admin.
const ownTokens = `kind = '` + kindToken + `' AND user_id IN (SELECT id FROM users WHERE tenant_id = $1 AND (id = $2 OR $3))`

// Tokens lists one's own API tokens, and for an admin the tenant's.
func (s *Service) Tokens(ctx context.Context, who User) ([]Credential, error) {
	if err := who.Require(Member); err != nil {
		return nil, err
	}
	return store.All(ctx, s.db, func(row store.Row) (c Credential, err error) {
		err = row.Scan(&c.ID, &c.Name, &c.Login, (*store.Time)(&c.Created), (*store.Time)(&c.Used), (*store.Time)(&c.Expires))
		return c, err
	}, `SELECT c.id, c.name, u.login, c.created_at, c.used_at, c.expires_at FROM credentials c JOIN users u ON u.id = c.user_id
		WHERE `+ownTokens+` ORDER BY c.id`, who.Tenant, who.ID, who.Is(Admin))
}

// RevokeToken ends one of the tokens that [Service.Tokens] lists.
func (s *Service) RevokeToken(ctx context.Context, who User, id string) error {
	if err := who.Require(Member); err != nil {
		return err
	}
	missing := refuse.NotFound.Because("there is no such token", "그런 토큰이 없습니다")
	if !store.IsID(id) {
		return missing
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		name, err := store.Column[string](tx.QueryRowContext(ctx,
			`DELETE FROM credentials WHERE `+ownTokens+` AND id = $4 RETURNING name`, who.Tenant, who.ID, who.Is(Admin), id))
		if errors.Is(err, sql.ErrNoRows) {
			return missing
		}
		if err != nil {
			return err
		}
		return Record(ctx, tx, who, "token.revoked", id, name)
	})
}
