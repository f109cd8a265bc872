package store_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func change(t *testing.T, db *store.DB, statement string, args ...any) {
	t.Helper()
	if _, err := db.Change(t.Context(), statement, args...); err != nil {
		t.Fatal(err)
	}
}

func wantRefusal(t *testing.T, err error, words string) {
	t.Helper()
	if _, ok := errors.AsType[*refuse.Error](err); !ok || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want a refusal that says %q", err, words)
	}
}

func TestColumnsReadBackAlike(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		change(t, db, `CREATE TABLE sample (id TEXT, at BIGINT, never BIGINT, share DOUBLE PRECISION, sure BOOLEAN, body BYTEA)`)
		now := store.Now()
		change(t, db, `INSERT INTO sample VALUES ($2, $1, $3, $4, $5, $6)`, store.Time(now), "007", store.Time{}, 0.8, true, []byte("007"))
		var (
			id        string
			at, never time.Time
			share     float64
			sure      bool
			body      []byte
		)
		err := db.QueryRowContext(t.Context(), `SELECT * FROM sample WHERE sure`).Scan(&id, (*store.Time)(&at), (*store.Time)(&never), &share, &sure, &body)
		if err != nil || id != "007" || !at.Equal(now) || !never.IsZero() || share != 0.8 || !sure || string(body) != "007" {
			t.Errorf("read %q %v %v %v %v %q, %v", id, at, never, share, sure, body, err)
		}
	})
}

func TestOnlyWhatIsCommittedIsPublished(t *testing.T) {
	storetest.EachPlace(t, func(t *testing.T, place store.Options) {
		db := storetest.Open(t, place)
		other := db
		if db.Postgres() {
			other = storetest.Open(t, place)
		}
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		messages, err := other.Subscribe(ctx, "ours")
		if err != nil {
			t.Fatal(err)
		}
		publish := func(topic, message string, outcome error) {
			err := db.Write(ctx, func(tx *store.Tx) error { return errors.Join(tx.Publish(ctx, topic, message), outcome) })
			if !errors.Is(err, outcome) {
				t.Fatal(err)
			}
		}
		publish("ours", "rolled back", errors.New("no"))
		publish("theirs", "another topic", nil)
		publish("ours", "kept", nil)
		if got := <-messages; got != "kept" {
			t.Errorf("got %q", got)
		}
		cancel()
		if got, open := <-messages; open {
			t.Errorf("got %q after the end", got)
		}
	})
}

func TestLockHasOneHolder(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		lock, err := db.TryLock(t.Context(), "one")
		if err != nil || !lock.Held(t.Context()) {
			t.Fatal(err)
		}
		if _, err := db.TryLock(t.Context(), "one"); !errors.Is(err, store.ErrLocked) {
			t.Fatalf("a second holder got %v", err)
		}
		lock.Release()
		if lock, err = db.TryLock(t.Context(), "one"); err != nil {
			t.Fatal(err)
		}
		lock.Release()
	})
}

func TestNewerSchemaIsRefused(t *testing.T) {
	storetest.EachPlace(t, func(t *testing.T, place store.Options) {
		change(t, storetest.Open(t, place), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (99999, true)`)
		_, err := store.Open(t.Context(), place)
		wantRefusal(t, err, "newer seogi")
	})
}

func TestSealedDataOpensOnlyInItsPlace(t *testing.T) {
	db := storetest.Open(t, storetest.SQLite(t))
	secret := []byte("900101-1234567")
	sealed := db.Seal("files/1", secret)
	if bytes.Contains(sealed, secret) || bytes.Equal(sealed, db.Seal("files/1", secret)) {
		t.Error("the sealed data gives its content away")
	}
	if got, err := db.Unseal("files/1", sealed); err != nil || !bytes.Equal(got, secret) {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := db.Unseal("files/2", sealed); err == nil {
		t.Error("it opened in another place")
	}
	for i := range sealed {
		damaged := bytes.Clone(sealed)
		damaged[i] ^= 1
		_, flipped := db.Unseal("files/1", damaged)
		if _, cut := db.Unseal("files/1", sealed[:i]); flipped == nil || cut == nil {
			t.Errorf("damage at byte %d went unnoticed", i)
		}
	}
}

func TestKeyIsMadeOnceAndDemandedAfter(t *testing.T) {
	place := store.Options{Home: filepath.Join(t.TempDir(), "새 폴더 #1 100%")}
	sealed := storetest.Open(t, place).Seal("here", []byte("kept"))
	if got, err := storetest.Open(t, place).Unseal("here", sealed); err != nil || string(got) != "kept" {
		t.Errorf("got %q, %v", got, err)
	}
	refused := func(place store.Options, words string) {
		t.Helper()
		_, err := store.Open(t.Context(), place)
		wantRefusal(t, err, words)
	}
	refused(store.Options{Home: place.Home, Key: storetest.SQLite(t).Key}, "is not the key")
	refused(store.Options{Home: place.Home, Key: "short"}, "32 bytes")
	if runtime.GOOS != "windows" {
		if err := os.Chmod(place.KeySource(), 0o644); err != nil {
			t.Fatal(err)
		}
		refused(place, "chmod 600")
	}
	if err := os.Remove(place.KeySource()); err != nil {
		t.Fatal(err)
	}
	refused(place, "key is missing")
}
