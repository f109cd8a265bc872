package store

import (
	"context"
	"errors"
	"hash/fnv"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5"
)

const lockRetry = 50 * time.Millisecond

// ErrLocked is returned by [DB.TryLock] while another holds the lock.
var ErrLocked = errors.New("the lock is held")

// A Lock is held by one process among all that use a database, and falls when
// that process dies. It is a file lock beside SQLite, and an advisory lock on
// PostgreSQL.
type Lock struct {
	file *flock.Flock
	conn *pgx.Conn
}

// TryLock takes the lock called name, or returns [ErrLocked] at once.
func (db *DB) TryLock(ctx context.Context, name string) (*Lock, error) {
	lock := new(Lock)
	var taken bool
	var err error
	if db.Postgres() {
		if lock.conn, err = db.dedicated(ctx); err != nil {
			return nil, err
		}
		hash := fnv.New64a()
		hash.Write([]byte("seogi " + name))
		err = lock.conn.QueryRow(ctx, `SELECT pg_try_advisory_lock($1)`, int64(hash.Sum64())).Scan(&taken)
	} else {
		lock.file = flock.New(filepath.Join(db.home, "."+name+".lock"))
		taken, err = lock.file.TryLock()
	}
	if err == nil && !taken {
		err = ErrLocked
	}
	if err != nil {
		lock.Release()
		return nil, err
	}
	return lock, nil
}

// Held reports whether the lock still stands. On PostgreSQL it falls with its connection.
func (l *Lock) Held(ctx context.Context) bool { return l.conn == nil || l.conn.Ping(ctx) == nil }

// Release gives the lock up.
func (l *Lock) Release() {
	if l.conn == nil {
		l.file.Close()
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	// Closing would release it too, but only some time after it returns.
	_, _ = l.conn.Exec(ctx, `SELECT pg_advisory_unlock_all()`)
	_ = l.conn.Close(ctx)
}

// exclusively waits for a lock, and holds it while do runs.
func (db *DB) exclusively(ctx context.Context, name string, do func() error) error {
	for {
		lock, err := db.TryLock(ctx, name)
		if err == nil {
			defer lock.Release()
			return do()
		}
		if !errors.Is(err, ErrLocked) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(lockRetry):
		}
	}
}

// dedicated opens a PostgreSQL connection outside the pool, for state that lasts a session.
func (db *DB) dedicated(ctx context.Context) (*pgx.Conn, error) {
	return pgx.ConnectConfig(ctx, db.postgres)
}
