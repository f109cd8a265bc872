package profile_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/profile"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func userOf(t *testing.T, db *store.DB, tenant string) account.User {
	t.Helper()
	made, err := account.New(db).CreateTenant(t.Context(), tenant)
	if err != nil {
		t.Fatal(err)
	}
	return account.Operator(made.ID)
}

func TestProfiles(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		ctx, profiles := t.Context(), profile.New(db)
		owner, other := userOf(t, db, "ours"), userOf(t, db, "theirs")
		refused := func(what string, err error, kind refuse.Kind) {
			t.Helper()
			if !errors.Is(err, kind) {
				t.Errorf("%s: got %v, want %v", what, err, kind)
			}
		}

		saved, err := profiles.Save(ctx, owner, profile.Profile{Name: " 가나다 ", Data: form.Record{{Key: " 전화 ", Value: "010-0000-1234 "}, {Key: "팩스"}}})
		if err != nil {
			t.Fatal(err)
		}
		got, err := profiles.Get(ctx, owner, saved.ID)
		if err != nil || got.Name != "가나다" || !slices.Equal(got.Data, form.Record{{Key: "전화", Value: "010-0000-1234"}}) {
			t.Errorf("read back %+v, %v", got, err)
		}
		var stored []byte
		if err := db.QueryRowContext(ctx, `SELECT content FROM profiles`).Scan(&stored); err != nil || bytes.Contains(stored, []byte("1234")) || bytes.Contains(stored, []byte("가나다")) {
			t.Errorf("the database holds %q, %v", stored, err)
		}

		_, err = profiles.Get(ctx, other, saved.ID)
		refused("another tenant reads", err, refuse.NotFound)
		_, err = profiles.Save(ctx, other, saved)
		refused("another tenant saves", err, refuse.NotFound)
		refused("another tenant deletes", profiles.Delete(ctx, other, saved.ID), refuse.NotFound)
		if listed, err := profiles.List(ctx, other); err != nil || len(listed) > 0 {
			t.Errorf("another tenant lists %v, %v", listed, err)
		}
		if _, err := profiles.List(ctx, account.User{Tenant: owner.Tenant}); err == nil {
			t.Error("a stranger may list")
		}

		if _, err := profiles.Save(ctx, owner, saved); err != nil {
			t.Error(err)
		}
		_, err = profiles.Save(ctx, owner, saved)
		refused("an old revision is saved", err, refuse.Conflict)
		for what, p := range map[string]profile.Profile{
			"no name":     {},
			"a long name": {Name: strings.Repeat("가", 81)},
			"no key":      {Name: "a", Data: form.Record{{Key: " . ", Value: "1"}}},
			"a key twice": {Name: "a", Data: form.Record{{Key: "k", Value: "1"}, {Key: "k ", Value: "2"}}},
		} {
			_, err = profiles.Save(ctx, owner, p)
			refused(what, err, refuse.Invalid)
		}
		_, err = profiles.Save(ctx, owner, profile.Profile{Name: "a", Data: form.Record{{Key: "k", Value: strings.Repeat("x", 1<<20)}}})
		refused("too much", err, refuse.TooLarge)

		if err := profiles.Delete(ctx, owner, saved.ID); err != nil {
			t.Error(err)
		}
		_, err = profiles.Get(ctx, owner, saved.ID)
		refused("a deleted one is read", err, refuse.NotFound)
	})
}
