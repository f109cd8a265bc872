// Package store keeps seogi's state in SQLite or PostgreSQL, behind the same code.
//
// Queries are written once, with $1-style placeholders, in the SQL that both
// databases share. So is the schema in migrations/, whose columns are TEXT,
// BIGINT, DOUBLE PRECISION, BOOLEAN and BYTEA. Keys come from [NewID], moments
// are a [Time] in a BIGINT, and whatever may be personal passes [DB.Seal].
// A migration only adds, and gives a new column a default, so that older
// backups still fit.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite" // the "sqlite" driver

	"github.com/seogi/seogi/internal/refuse"
)

const (
	databaseFile = "seogi.db"
	keyFile      = "seogi.key"
	setUpLock    = "set-up"

	sqliteReaders       = 8
	postgresConnections = 16
)

// Options say where the data and its key are.
type Options struct {
	// Home is the folder of the SQLite database and of the key file.
	Home string
	// URL names a PostgreSQL database to use instead of SQLite.
	URL string
	// Key is 32 bytes in base64. Without it the key is read from KeyFile.
	Key string
	// KeyFile is made on first start. It is seogi.key in Home unless set.
	KeyFile string
}

// A DB is an open database whose schema is up to date. It is safe for concurrent use.
type DB struct {
	writer, reader *sql.DB
	// postgres is nil on SQLite.
	postgres *pgx.ConnConfig
	home     string
	key      *key
	bus      bus
}

// Open connects, migrates, and checks that the key is the one that sealed the data.
func Open(ctx context.Context, opts Options) (*DB, error) {
	db, err := connect(ctx, opts)
	if err != nil {
		return nil, err
	}
	err = db.exclusively(ctx, setUpLock, func() error {
		if err := db.migrate(ctx); err != nil {
			return err
		}
		return db.adoptKey(ctx, opts)
	})
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func connect(ctx context.Context, opts Options) (*DB, error) {
	if opts.URL != "" {
		return connectPostgres(ctx, opts.URL)
	}
	if opts.Home == "" {
		return nil, refuse.Invalid.Because("there is no folder for the database; set SEOGI_HOME",
			"데이터베이스를 둘 폴더가 없습니다. SEOGI_HOME을 설정해 주세요")
	}
	return connectSQLite(opts.Home)
}

func connectSQLite(home string) (*DB, error) {
	path, err := filepath.Abs(filepath.Join(home, databaseFile))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(home, 0o700); err != nil {
		return nil, err
	}
	// SQLite would make the file readable by all. One that exists is not
	// opened, since closing it would drop this process's locks on it.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		file.Close()
	} else if !errors.Is(err, os.ErrExist) {
		return nil, err
	}
	name := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String() + "?_pragma=busy_timeout(30000)"
	db := &DB{home: home}
	db.writer, err = sql.Open("sqlite", name+
		"&_txlock=immediate&_pragma=journal_mode(wal)&_pragma=synchronous(full)&_pragma=foreign_keys(on)&_pragma=secure_delete(on)")
	if err != nil {
		return nil, err
	}
	if db.reader, err = sql.Open("sqlite", name+"&_pragma=query_only(on)"); err != nil {
		return nil, errors.Join(err, db.writer.Close())
	}
	db.writer.SetMaxOpenConns(1)
	db.reader.SetMaxOpenConns(sqliteReaders)
	db.reader.SetMaxIdleConns(sqliteReaders)
	return db, nil
}

func connectPostgres(ctx context.Context, address string) (*DB, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		// The parser's own message may quote the password.
		return nil, refuse.Invalid.Because("the database URL must look like postgres://user:password@host/database",
			"데이터베이스 URL은 postgres://사용자:비밀번호@호스트/데이터베이스 꼴이어야 합니다")
	}
	// A plan made once for all values would read every item to count a rare status.
	config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	pool := stdlib.OpenDB(*config)
	pool.SetMaxOpenConns(postgresConnections)
	pool.SetMaxIdleConns(postgresConnections)
	if err := pool.PingContext(ctx); err != nil {
		pool.Close()
		return nil, refuse.Unavailable.Because("PostgreSQL does not answer: %v", "PostgreSQL에 연결하지 못했습니다: %v", err)
	}
	return &DB{writer: pool, reader: pool, postgres: config}, nil
}

// Postgres reports whether the database is PostgreSQL, which several servers can share.
func (db *DB) Postgres() bool { return db.postgres != nil }

// Ping reports whether the database answers.
func (db *DB) Ping(ctx context.Context) error { return db.reader.PingContext(ctx) }

// Close ends all subscriptions and connections.
func (db *DB) Close() error {
	db.bus.close()
	return errors.Join(db.reader.Close(), db.writer.Close())
}

// A Querier reads. [DB] and [Tx] are both one.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// QueryContext reads without waiting for any writer.
func (db *DB) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return db.reader.QueryContext(ctx, query, args...)
}

// QueryRowContext reads one row without waiting for any writer.
func (db *DB) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	return db.reader.QueryRowContext(ctx, query, args...)
}

// Change runs one writing statement, and returns how many rows it changed.
func (db *DB) Change(ctx context.Context, query string, args ...any) (int64, error) {
	return rowsAffected(db.writer.ExecContext(ctx, query, args...))
}

// A Tx is a writing transaction.
type Tx struct {
	*sql.Tx
	db        *DB
	committed []func()
}

// Write runs change in a transaction, and commits unless it returns an error.
//
// SQLite has one writer: keep change short, and use only tx inside it.
// PostgreSQL reads what is committed: guard a transition in its WHERE clause.
func (db *DB) Write(ctx context.Context, change func(tx *Tx) error) error {
	inner, err := db.writer.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("begin a transaction: %w", err)
	}
	defer inner.Rollback() //nolint:errcheck // it fails only after a commit or another error
	tx := &Tx{Tx: inner, db: db}
	if err := change(tx); err != nil {
		return err
	}
	if err := inner.Commit(); err != nil {
		return fmt.Errorf("commit: %w", err)
	}
	for _, do := range tx.committed {
		do()
	}
	return nil
}

// Change runs one writing statement, and returns how many rows it changed.
func (tx *Tx) Change(ctx context.Context, query string, args ...any) (int64, error) {
	return rowsAffected(tx.ExecContext(ctx, query, args...))
}

// OnCommit has do called once the transaction is committed, and only then.
func (tx *Tx) OnCommit(do func()) { tx.committed = append(tx.committed, do) }

func rowsAffected(result sql.Result, err error) (int64, error) {
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}
