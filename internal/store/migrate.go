package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/seogi/seogi/internal/refuse"
)

//go:embed migrations/*.sql
var migrations embed.FS

func (db *DB) migrator() (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	dialect := goose.DialectSQLite3
	if db.Postgres() {
		dialect = goose.DialectPostgres
	}
	return goose.NewProvider(dialect, db.writer, files, goose.WithDisableGlobalRegistry(true))
}

// migrate brings our tables and the job queue's up to date.
func (db *DB) migrate(ctx context.Context) error {
	ours, err := db.migrator()
	if err != nil {
		return err
	}
	found, known, err := ours.GetVersions(ctx)
	if err != nil {
		return fmt.Errorf("read the database's version: %w", err)
	}
	if found > known {
		return refuse.Conflict.Because("the database is from a newer seogi (version %d; this one knows %d); upgrade seogi",
			"더 새로운 seogi가 만든 데이터베이스입니다(버전 %d, 이 seogi는 %d까지 지원). seogi를 업데이트해 주세요", found, known)
	}
	if _, err := ours.Up(ctx); err != nil {
		return fmt.Errorf("migrate the database: %w", err)
	}
	queue, err := rivermigrate.New(db.JobDriver(), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	if _, err := queue.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return fmt.Errorf("migrate the job queue: %w", err)
	}
	return nil
}

// JobDriver returns the way for the River job queue into this database.
func (db *DB) JobDriver() riverdriver.Driver[*sql.Tx] {
	if db.Postgres() {
		return riverdatabasesql.New(db.writer)
	}
	return riversqlite.New(db.writer)
}
