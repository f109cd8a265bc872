// Package profile keeps the data that a tenant fills forms with again and again:
// its company's facts, or a person's. Every user of the tenant shares them, and
// they are encrypted at rest, names included.
package profile

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

const (
	contentVersion = 1

	maxProfiles = 200 // of a tenant
	maxName     = 80  // letters
	maxFacts    = 2000
	maxBytes    = 1 << 20 // of keys and values
)

// A Profile is a named record.
type Profile struct {
	// ID is empty, and Revision 0, until it is saved.
	ID       string      `json:"id"`
	Revision int         `json:"revision"`
	Name     string      `json:"name"`
	Data     form.Record `json:"data"`
	Updated  time.Time   `json:"updated_at"`
}

// content is what is sealed.
type content struct {
	Version int         `json:"version"`
	Name    string      `json:"name"`
	Data    form.Record `json:"data"`
}

// A Service manages the profiles of one database.
type Service struct{ db *store.DB }

// New returns the profiles in db.
func New(db *store.DB) *Service { return &Service{db} }

func place(id string) string { return "profiles/" + id }

func errNotFound() error {
	return refuse.NotFound.Because("There is no such profile. It may have been deleted.", "프로필을 찾을 수 없습니다. 삭제되었을 수 있습니다.")
}

const selectProfiles = `SELECT id, revision, content, updated_at FROM profiles WHERE tenant_id = $1`

func (s *Service) scan(row store.Row) (p Profile, err error) {
	var sealed []byte
	if err := row.Scan(&p.ID, &p.Revision, &sealed, (*store.Time)(&p.Updated)); err != nil {
		return p, err
	}
	var c content
	if err := s.db.UnsealJSON(place(p.ID), sealed, &c); err != nil {
		return p, err
	}
	if c.Version != contentVersion {
		return p, refuse.Conflict.Because("A newer seogi saved this profile. Upgrade seogi.", "더 새로운 seogi가 저장한 프로필입니다. seogi를 업데이트해 주세요.")
	}
	p.Name, p.Data = c.Name, c.Data
	return p, nil
}

// List returns the profiles of the user's tenant, by name.
func (s *Service) List(ctx context.Context, who account.User) ([]Profile, error) {
	if err := who.Require(account.Member); err != nil {
		return nil, err
	}
	all, err := store.All(ctx, s.db, s.scan, selectProfiles+` ORDER BY id`, who.Tenant)
	slices.SortStableFunc(all, func(a, b Profile) int { return strings.Compare(a.Name, b.Name) })
	return all, err
}

// Get returns one profile of the user's tenant.
func (s *Service) Get(ctx context.Context, who account.User, id string) (Profile, error) {
	if err := who.Require(account.Member); err != nil {
		return Profile{}, err
	}
	if !store.IsID(id) {
		return Profile{}, errNotFound()
	}
	p, err := s.scan(s.db.QueryRowContext(ctx, selectProfiles+` AND id = $2`, who.Tenant, id))
	if errors.Is(err, sql.ErrNoRows) {
		err = errNotFound()
	}
	return p, err
}

// Save adds a profile, or replaces the revision that it was read at. It refuses
// to write over what somebody else has saved since.
func (s *Service) Save(ctx context.Context, who account.User, p Profile) (Profile, error) {
	if err := who.Require(account.Member); err != nil {
		return Profile{}, err
	}
	if err := p.tidy(); err != nil {
		return Profile{}, err
	}
	write := update
	if p.ID == "" {
		p.ID, p.Revision, write = store.NewID(), 0, insert
	} else if _, err := s.Get(ctx, who, p.ID); err != nil {
		return Profile{}, err
	}
	p.Revision, p.Updated = p.Revision+1, store.Now()
	sealed, err := s.db.SealJSON(place(p.ID), content{contentVersion, p.Name, p.Data})
	if err != nil {
		return Profile{}, err
	}
	return p, s.db.Write(ctx, func(tx *store.Tx) error {
		if err := write(ctx, tx, who.Tenant, p, sealed); err != nil {
			return err
		}
		return account.Record(ctx, tx, who, "profile.saved", p.ID, "")
	})
}

func insert(ctx context.Context, tx *store.Tx, tenant string, p Profile, sealed []byte) error {
	var count int
	if err := tx.QueryRowContext(ctx, `SELECT count(*) FROM profiles WHERE tenant_id = $1`, tenant).Scan(&count); err != nil {
		return err
	}
	if count >= maxProfiles {
		return refuse.Conflict.Because("There are %d profiles already. Delete one first.", "프로필은 %d개까지 저장할 수 있습니다. 쓰지 않는 것을 먼저 삭제해 주세요.", maxProfiles)
	}
	_, err := tx.Change(ctx, `INSERT INTO profiles (id, tenant_id, revision, content, updated_at) VALUES ($1, $2, $3, $4, $5)`,
		p.ID, tenant, p.Revision, sealed, store.Time(p.Updated))
	return err
}

func update(ctx context.Context, tx *store.Tx, tenant string, p Profile, sealed []byte) error {
	changed, err := tx.Change(ctx, `UPDATE profiles SET revision = $1, content = $2, updated_at = $3 WHERE id = $4 AND tenant_id = $5 AND revision = $6`,
		p.Revision, sealed, store.Time(p.Updated), p.ID, tenant, p.Revision-1)
	if err == nil && changed == 0 {
		return refuse.Conflict.Because(
			"Somebody has saved this profile since you opened it. Save yours as a copy, or reload to see theirs.",
			"이 프로필을 연 뒤에 다른 곳에서 먼저 저장했습니다. 사본으로 저장하거나, 새로 고쳐 바뀐 내용을 확인해 주세요.")
	}
	return err
}

// Delete removes a profile for good.
func (s *Service) Delete(ctx context.Context, who account.User, id string) error {
	if _, err := s.Get(ctx, who, id); err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.Change(ctx, `DELETE FROM profiles WHERE id = $1 AND tenant_id = $2`, id, who.Tenant); err != nil {
			return err
		}
		return account.Record(ctx, tx, who, "profile.deleted", id, "")
	})
}

// tidy trims the profile, drops its facts that have no value, and checks the rest.
func (p *Profile) tidy() error {
	if p.Name = strings.TrimSpace(p.Name); p.Name == "" || utf8.RuneCountInString(p.Name) > maxName {
		return refuse.Invalid.Because("Give the profile a name of up to %d letters.", "프로필 이름을 %d자 이내로 적어 주세요.", maxName)
	}
	data, seen, size := form.Record{}, make(map[string]bool), 0
	for i, fact := range p.Data {
		key, value := form.JoinKey(form.SplitKey(strings.TrimSpace(fact.Key))), strings.TrimSpace(fact.Value)
		switch {
		case value == "":
			continue
		case key == "":
			return refuse.Invalid.Because("Row %d has a value, and needs a name for it.", "%d번째 줄의 값에 항목 이름을 적어 주세요.", i+1)
		case seen[key]:
			return refuse.Invalid.Because("Row %d has the name of an earlier row. Rename or remove one.",
				"%d번째 줄의 항목 이름이 위의 줄과 겹칩니다. 이름을 바꾸거나 하나를 지워 주세요.", i+1)
		}
		data, seen[key], size = append(data, form.Fact{Key: key, Value: value}), true, size+len(key)+len(value)
	}
	if p.Data = data; len(data) > maxFacts || size > maxBytes {
		return refuse.TooLarge.Because("A profile holds up to %d values and 1 MB. Split it in two.", "프로필에는 값을 %d개, 1 MB까지 담을 수 있습니다. 둘로 나누어 주세요.", maxFacts)
	}
	return nil
}
