package work

import (
	"cmp"
	"context"
	"database/sql"
	"errors"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

// A Definition is an activity as it stands on this server.
type Definition struct {
	Activity
	// MissingTools are left out of its runs, because they did not load or are not the tenant's.
	MissingTools []string `json:"missing_tools,omitempty"`
	// MissingFiles must be shared before it takes items.
	MissingFiles []string `json:"missing_files,omitempty"`
	// MissingModel is set if the operator's settings give it no model that it may use, so its items go to a person.
	MissingModel bool `json:"missing_model,omitempty"`
}

func (s *Service) define(ctx context.Context, tenant string, a Activity) (Definition, error) {
	d := Definition{Activity: a}
	if a.BuiltIn() {
		return d, nil
	}
	available, err := s.toolsOf(ctx, tenant)
	if err != nil {
		return d, err
	}
	_, d.MissingTools = pickTools(available, a.Tools)
	_, noModel := s.opts.Model(a.Model)
	d.MissingModel = noModel != nil
	for _, name := range a.Files {
		if _, err := s.sharedFile(ctx, s.db, tenant, name); errors.Is(err, sql.ErrNoRows) {
			d.MissingFiles = append(d.MissingFiles, name)
		} else if err != nil {
			return d, err
		}
	}
	return d, nil
}

func activityPlace(tenant, name string) string { return "activities/" + tenant + "/" + name }

// PutActivity lets an admin add or replace an activity. Items keep the definition that they were made with.
func (s *Service) PutActivity(ctx context.Context, who account.User, a Activity) (Definition, error) {
	return s.saveActivity(ctx, who, a, func(tx *store.Tx, sealed []byte) error {
		_, err := tx.Change(ctx, insertActivity+` DO UPDATE SET definition = $3`, who.Tenant, a.Name, sealed)
		return err
	})
}

// AddActivity is [Service.PutActivity] for a name that must be unused.
func (s *Service) AddActivity(ctx context.Context, who account.User, a Activity) (Definition, error) {
	return s.saveActivity(ctx, who, a, func(tx *store.Tx, sealed []byte) error {
		added, err := tx.Change(ctx, insertActivity+` DO NOTHING`, who.Tenant, a.Name, sealed)
		if err == nil && (added == 0 || a.BuiltIn()) {
			return refuse.Conflict.Because("there is already an activity called %s; choose another name", "%s 업무가 이미 있습니다. 다른 이름을 적어 주세요", a.Name)
		}
		return err
	})
}

// UpdateActivity is [Service.PutActivity] for an edit of the definition with that
// [Activity.Revision]. It is refused if somebody has changed or deleted it since.
func (s *Service) UpdateActivity(ctx context.Context, who account.User, a Activity, revision string) (Definition, error) {
	return s.saveActivity(ctx, who, a, func(tx *store.Tx, sealed []byte) error {
		current, stored, err := s.storedActivity(ctx, tx, who.Tenant, a.Name)
		if err != nil {
			return err
		}
		// On PostgreSQL another may still commit between the reading and the writing.
		changed, err := tx.Change(ctx, insertActivity+` DO UPDATE SET definition = $3 WHERE activities.definition = $4`,
			who.Tenant, a.Name, sealed, stored)
		if err == nil && (changed == 0 || current.Revision() != revision) {
			return refuse.Conflict.Because("somebody has changed this activity since you opened it; keep a copy of your changes, and open it again",
				"그사이 다른 사람이 이 업무를 고쳤습니다. 고친 내용을 복사해 둔 뒤 업무를 다시 열어 주세요")
		}
		return err
	})
}

const insertActivity = `INSERT INTO activities (tenant_id, name, definition) VALUES ($1, $2, $3) ON CONFLICT (tenant_id, name)`

func (s *Service) saveActivity(ctx context.Context, who account.User, a Activity, write func(tx *store.Tx, sealed []byte) error) (Definition, error) {
	a.setDefaults()
	if err := cmp.Or(who.Require(account.Admin), a.validate()); err != nil {
		return Definition{}, err
	}
	sealed, err := s.db.SealJSON(activityPlace(who.Tenant, a.Name), a)
	if err != nil {
		return Definition{}, err
	}
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		if err := write(tx, sealed); err != nil {
			return err
		}
		return account.Record(ctx, tx, who, "activity.saved", a.Name, "")
	})
	if err != nil {
		return Definition{}, err
	}
	return s.define(ctx, who.Tenant, a)
}

func noSuchActivity() error {
	return refuse.NotFound.Because("there is no such activity", "그런 업무가 없습니다")
}

// DeleteActivity lets an admin remove an activity. A built-in one goes back to its defaults.
func (s *Service) DeleteActivity(ctx context.Context, who account.User, name string) error {
	if err := who.Require(account.Admin); err != nil {
		return err
	}
	if _, err := s.activity(ctx, who.Tenant, name); err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.Change(ctx, `DELETE FROM activities WHERE tenant_id = $1 AND name = $2`, who.Tenant, name); err != nil {
			return err
		}
		return account.Record(ctx, tx, who, "activity.deleted", name, "")
	})
}

func (s *Service) activity(ctx context.Context, tenant, name string) (Activity, error) {
	a, _, err := s.storedActivity(ctx, s.db, tenant, name)
	return a, err
}

// storedActivity also returns the sealed definition, which a built-in one with its defaults lacks.
func (s *Service) storedActivity(ctx context.Context, q store.Querier, tenant, name string) (a Activity, sealed []byte, err error) {
	if a.Name = name; !isName(name) {
		return a, nil, noSuchActivity()
	}
	sealed, err = store.Column[[]byte](q.QueryRowContext(ctx, `SELECT definition FROM activities WHERE tenant_id = $1 AND name = $2`, tenant, name))
	switch {
	case err == nil:
		err = s.db.UnsealJSON(activityPlace(tenant, name), sealed, &a)
	case errors.Is(err, sql.ErrNoRows) && a.BuiltIn():
		a.setDefaults()
		err = nil
	case errors.Is(err, sql.ErrNoRows):
		err = noSuchActivity()
	}
	return a, sealed, err
}

// Activity returns one of the tenant's activities.
func (s *Service) Activity(ctx context.Context, who account.User, name string) (Definition, error) {
	if err := who.Require(account.Member); err != nil {
		return Definition{}, err
	}
	a, err := s.activity(ctx, who.Tenant, name)
	if err != nil {
		return Definition{}, err
	}
	return s.define(ctx, who.Tenant, a)
}

// Activities lists the built-in activities, and then the tenant's own by name.
func (s *Service) Activities(ctx context.Context, who account.User) ([]Definition, error) {
	names, err := store.All(ctx, s.db, store.Column[string],
		`SELECT name FROM activities WHERE tenant_id = $1 AND name NOT IN ($2, $3) ORDER BY name`, who.Tenant, Fill, Batch)
	if err != nil {
		return nil, err
	}
	var all []Definition
	for _, name := range append([]string{Fill, Batch}, names...) {
		d, err := s.Activity(ctx, who, name)
		if err != nil {
			return nil, err
		}
		all = append(all, d)
	}
	return all, nil
}

// A Tool is one that a tenant's activities may name.
type Tool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	ReadOnly    bool   `json:"read_only"`
	// Outside is set if its arguments leave the server. No activity can waive such a tool's approval.
	Outside bool `json:"outside"`
}

// Tools lists for an admin the built-in tools and those that the operator grants the tenant.
func (s *Service) Tools(ctx context.Context, who account.User) (all []Tool, err error) {
	if err := who.Require(account.Admin); err != nil {
		return nil, err
	}
	available, err := s.toolsOf(ctx, who.Tenant)
	for _, t := range available {
		all = append(all, Tool{t.Name, t.Description, t.ReadOnly, t.Outside})
	}
	return all, err
}
