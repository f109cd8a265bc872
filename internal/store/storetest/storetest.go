// Package storetest gives each test a fresh database, on SQLite and on PostgreSQL.
//
// PostgreSQL is the server at SEOGI_TEST_DATABASE_URL, whose user must be able
// to create databases, or else one started on loopback from installed programs.
// Without either, its tests are skipped; in CI they fail.
package storetest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/seogi/seogi/internal/store"
)

// key is no secret: it seals only what tests make up.
const key = "c2VvZ2kgdGVzdCBrZXksIG5vdCBmb3IgcmVhbCB1c2U="

// Each runs test once on each database. Its package must call [Main].
func Each(t *testing.T, test func(t *testing.T, db *store.DB)) {
	t.Helper()
	EachPlace(t, func(t *testing.T, place store.Options) { test(t, Open(t, place)) })
}

// EachPlace is [Each] for tests that open the database themselves, or in other processes.
func EachPlace(t *testing.T, test func(t *testing.T, place store.Options)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// Open opens a database until the test ends.
func Open(t testing.TB, place store.Options) *store.DB {
	t.Helper()
	db, err := store.Open(t.Context(), place)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	return db
}

// SQLite makes an empty SQLite database.
func SQLite(t testing.TB) store.Options {
	t.Helper()
	home := t.TempDir()
	migrated, err := sqliteTemplate()
	if err == nil {
		err = os.WriteFile(filepath.Join(home, "seogi.db"), migrated, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return store.Options{Home: home, Key: key}
}

// sqliteTemplate migrates once, since copying a file is far cheaper.
var sqliteTemplate = sync.OnceValues(func() ([]byte, error) {
	home, err := os.MkdirTemp("", "seogi-sqlite-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(home)
	if err := migrate(store.Options{Home: home, Key: key}); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(home, "seogi.db"))
})

func migrate(place store.Options) error {
	db, err := store.Open(context.Background(), place)
	if err != nil {
		return err
	}
	return db.Close()
}

// Postgres makes an empty PostgreSQL database. The test's package must call [Main].
func Postgres(t testing.TB) store.Options {
	t.Helper()
	if shared == nil {
		t.Fatal("this package needs: func TestMain(m *testing.M) { storetest.Main(m) }")
	}
	name, err := shared.newDatabase()
	if errors.Is(err, errNoPostgres) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := shared.drop(name); err != nil {
			t.Error(err)
		}
	})
	return store.Options{Home: t.TempDir(), URL: shared.urlOf(name), Key: key}
}

// shared is the one server of a package's tests. It starts when first needed.
var shared *server

// Main runs a package's tests, and then stops the PostgreSQL server that they used.
func Main(m *testing.M) {
	shared = new(server)
	defer shared.stop()
	m.Run()
}
