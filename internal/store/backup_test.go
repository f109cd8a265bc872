package store_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
)

const addTenant = `INSERT INTO tenants VALUES ($1, $1, 1)`

func backupOf(t testing.TB, db *store.DB) []byte {
	var file bytes.Buffer
	if _, err := db.Backup(t.Context(), &file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestRestoreIsAllOrNothing(t *testing.T) {
	storetest.EachPlace(t, func(t *testing.T, place store.Options) {
		db := storetest.Open(t, place)
		change(t, db, addTenant, "backed-up")
		large := bytes.Repeat([]byte{0, 0xff}, 200_000) // so that a table spans frames
		for _, id := range []string{"1", "2", "3"} {
			change(t, db, `INSERT INTO lessons VALUES ($1, 'backed-up', '', $2)`, id, large)
		}
		file := backupOf(t, db)
		if bytes.Contains(file, []byte("backed-up")) {
			t.Error("the backup can be read without the key")
		}
		change(t, db, addTenant, "later")
		restore := func(place store.Options, file []byte, replace bool, tenants int) error {
			t.Helper()
			_, err := store.Restore(t.Context(), place, bytes.NewReader(file), replace)
			got, countErr := store.Column[int](db.QueryRowContext(t.Context(), `SELECT COUNT(*) FROM tenants`))
			if got != tenants || countErr != nil {
				t.Errorf("after %v there are %d tenants, %v", err, got, countErr)
			}
			return err
		}

		if err := restore(place, file, false, 2); !errors.Is(err, store.ErrNotEmpty) {
			t.Errorf("without leave to replace: %v", err)
		}
		wantRefusal(t, restore(place, file[:len(file)-47], true, 2), "cut short") // at the last frame
		wantRefusal(t, restore(place, bytes.Replace(file, []byte(`"made":"2`), []byte(`"made":"1`), 1), true, 2), "damaged")
		wantRefusal(t, restore(place, bytes.Replace(file, []byte(`"schema":`), []byte(`"schema":9999`), 1), true, 2), "newer seogi")
		keyless := place
		keyless.Key = ""
		wantRefusal(t, restore(keyless, file, true, 2), "key is missing")

		if err := restore(place, file, true, 1); err != nil {
			t.Fatal(err)
		}
		if got, err := store.Column[int](db.QueryRowContext(t.Context(), `SELECT COUNT(*) FROM lessons WHERE content = $1`, large)); got != 3 {
			t.Errorf("%d rows came back whole, %v", got, err)
		}
	})
}

func TestEveryTableIsBackedUp(t *testing.T) {
	db := storetest.Open(t, storetest.SQLite(t))
	tables, err := store.Column[int](db.QueryRowContext(t.Context(),
		`SELECT COUNT(*) FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'river_*' AND name NOT GLOB 'goose_*' AND name NOT GLOB 'sqlite_*'`))
	if err != nil {
		t.Fatal(err)
	}
	if listed, err := store.Tables(); len(listed) != tables || err != nil {
		t.Errorf("of %d tables, a backup takes %q, %v", tables, listed, err)
	}
}

func FuzzRestore(f *testing.F) {
	place := storetest.SQLite(f)
	file := backupOf(f, storetest.Open(f, place))
	f.Add(file)
	f.Add(append(file[:bytes.IndexByte(file, '\n')+1:bytes.IndexByte(file, '\n')+1], 0xff, 0xff, 0xff, 0xff))
	f.Fuzz(func(t *testing.T, file []byte) {
		_, err := store.Restore(t.Context(), place, bytes.NewReader(file), true)
		if _, refused := errors.AsType[*refuse.Error](err); err != nil && !refused {
			t.Error(err)
		}
	})
}
