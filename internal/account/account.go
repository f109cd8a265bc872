// Package account keeps tenants, their users and credentials, and the audit trail.
//
// A door turns a credential into a [User], and hands that to every service as
// the one who asks. The services check the role, and reach only that user's tenant.
package account

import (
	"slices"
	"time"

	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

// A Service manages the accounts of one database.
type Service struct {
	db *store.DB
	// hashing bounds the memory that a flood of logins can take.
	hashing chan struct{}
}

// New returns the accounts in db.
func New(db *store.DB) *Service { return &Service{db: db, hashing: make(chan struct{}, 4)} }

// A Role says what a user may do. Each includes those before it.
type Role string

// The roles.
const (
	Member   Role = "member"   // hands in work, and follows their own
	Reviewer Role = "reviewer" // sees all of the tenant's work, and decides
	Admin    Role = "admin"    // manages users, activities and settings
)

func (r Role) rank() int { return slices.Index([]Role{Member, Reviewer, Admin}, r) }

// A User belongs to one tenant. The zero value may do nothing.
type User struct {
	ID       string    `json:"id"`
	Tenant   string    `json:"tenant_id"`
	Login    string    `json:"login"`
	Name     string    `json:"name"`
	Role     Role      `json:"role"`
	Disabled bool      `json:"disabled"`
	Created  time.Time `json:"created_at"`
}

// Logins that the audit trail gives to those without an account.
const (
	localLogin    = "local"
	operatorLogin = "operator"
	systemLogin   = "seogi"
)

// Operator acts in a tenant for whoever runs the command line, and so holds the database anyway.
func Operator(tenant string) User {
	return User{Tenant: tenant, Login: operatorLogin, Name: operatorLogin, Role: Admin}
}

// System acts in a tenant for seogi itself.
func System(tenant string) User {
	return User{Tenant: tenant, Login: systemLogin, Name: systemLogin, Role: Admin}
}

// IsLocal reports whether this is the one user of a server without accounts.
func (u User) IsLocal() bool { return u.Login == localLogin }

// Is reports whether the user has the role, or a higher one.
func (u User) Is(role Role) bool { return u.Tenant != "" && u.Role.rank() >= max(role.rank(), 0) }

// Require refuses a user who lacks the role.
func (u User) Require(role Role) error {
	switch {
	case u.Is(role):
		return nil
	case u.Tenant == "":
		return notSignedIn()
	case role == Admin:
		return refuse.Forbidden.Because("only an admin may do this", "관리자만 할 수 있습니다")
	}
	return refuse.Forbidden.Because("only a reviewer or an admin may do this", "검토자나 관리자만 할 수 있습니다")
}

func notSignedIn() error {
	return refuse.Unauthenticated.Because("sign in, or send a valid API token", "로그인하거나 유효한 API 토큰을 보내 주세요")
}
