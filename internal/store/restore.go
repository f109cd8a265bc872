package store

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/seogi/seogi/internal/refuse"
)

// ErrNotEmpty is a restore, without leave to replace, into a database that is in use.
var ErrNotEmpty = errors.New("the database already holds data")

func damagedBackup() error {
	return refuse.Invalid.Because("the backup is damaged or cut short; nothing was changed", "백업 파일이 손상되었거나 중간에 잘렸습니다. 아무것도 바꾸지 않았습니다")
}

// Restore makes the database hold what a backup does, all at once or not at all.
// Servers may go on running. The key must be that of the backup.
func Restore(ctx context.Context, opts Options, from io.Reader, replace bool) (b Backup, err error) {
	r := &frameReader{in: bufio.NewReader(from)}
	if b, err = r.readHeader(); err != nil {
		return b, err
	}
	key, err := opts.keyWithID(b.KeyID)
	if err != nil {
		return b, err
	}
	if r.db, err = connect(ctx, opts); err != nil {
		return b, err
	}
	db := r.db
	defer func() { err = errors.Join(err, db.Close()) }()
	db.key = key
	if known, err := db.schemaVersion(); err != nil {
		return b, err
	} else if b.Schema > known {
		return b, newerBackup()
	}
	err = db.exclusively(ctx, setUpLock, func() error {
		if err := db.migrate(ctx); err != nil {
			return err
		}
		return db.Write(ctx, func(tx *Tx) error { return r.restore(ctx, tx, &b, replace) })
	})
	return b, err
}

func newerBackup() error {
	return refuse.Conflict.Because("the backup is from a newer seogi; upgrade", "더 새로운 seogi가 만든 백업입니다. seogi를 업데이트해 주세요")
}

type frameReader struct {
	db     *DB
	in     *bufio.Reader
	header []byte
	frames int
}

func (r *frameReader) readHeader() (b Backup, err error) {
	line, err := r.in.ReadSlice('\n')
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
		return b, err
	}
	r.header = bytes.Clone(bytes.TrimSuffix(line, []byte("\n")))
	switch {
	case json.Unmarshal(r.header, &b) != nil || b.Format != backupFormat:
		return b, refuse.Invalid.Because(`the file is not one that "seogi backup" made`, `"seogi backup"으로 만든 파일이 아닙니다`)
	case b.Version > backupVersion:
		return b, newerBackup()
	}
	return b, nil
}

func (r *frameReader) read() (f frame, err error) {
	var length uint32
	var sealed bytes.Buffer // which grows with what is there, not with what is claimed
	if err = binary.Read(r.in, binary.BigEndian, &length); err == nil {
		_, err = io.CopyN(&sealed, r.in, int64(length))
	}
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return f, err
	}
	if err != nil || length == 0 || r.db.UnsealJSON(framePlace(r.header, r.frames), sealed.Bytes(), &f) != nil {
		return f, damagedBackup()
	}
	r.frames++
	return f, nil
}

func (r *frameReader) restore(ctx context.Context, tx *Tx, b *Backup, replace bool) error {
	names, err := tables()
	if err != nil {
		return err
	}
	// Jobs are not backed up: workers make them anew from the items.
	all := append(slices.Clone(names), "river_job")
	if err := lockTables(ctx, tx, all); err != nil {
		return err
	}
	var used bool
	err = tx.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM tenants), EXISTS (SELECT 1 FROM sealing WHERE key_id <> $1)`, b.KeyID).Scan(&used, &b.OtherKey)
	if err != nil {
		return err
	}
	if used && !replace {
		return ErrNotEmpty
	}
	for _, table := range slices.Backward(all) {
		if _, err := tx.Change(ctx, `DELETE FROM `+table); err != nil {
			return err
		}
	}
	for {
		f, err := r.read()
		if err != nil || f.Table == "" {
			return err
		}
		if !slices.Contains(names, f.Table) {
			return damagedBackup()
		}
		if err := insertFrame(ctx, tx, f); err != nil {
			return fmt.Errorf("restore %s: %w", f.Table, err)
		}
		b.Rows += len(f.Rows)
	}
}

// lockTables keeps PostgreSQL's other writers out. It gives way and tries again
// rather than wait long enough to be ended as a deadlock.
func lockTables(ctx context.Context, tx *Tx, names []string) error {
	const lockNotAvailable = "55P03"
	for tx.db.Postgres() {
		_, err := tx.ExecContext(ctx, `SAVEPOINT locking; SET LOCAL lock_timeout = '300ms'; LOCK TABLE `+strings.Join(names, ", ")+` IN EXCLUSIVE MODE`)
		if e, ok := errors.AsType[*pgconn.PgError](err); !ok || e.Code != lockNotAvailable {
			return err
		}
		if _, err := tx.ExecContext(ctx, `ROLLBACK TO locking`); err != nil {
			return err
		}
	}
	return nil
}

// holdersOf returns a holder for each of a frame's columns, which must all be the table's.
func holdersOf(ctx context.Context, tx *Tx, f frame) ([]any, error) {
	rows, err := tx.QueryContext(ctx, `SELECT * FROM `+f.Table+` LIMIT 0`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	holders := make([]any, len(f.Columns))
	for _, column := range columns {
		if i := slices.Index(f.Columns, column.Name()); i >= 0 {
			holders[i] = holderOf(column)
		}
	}
	if err == nil && slices.Contains(holders, nil) {
		err = damagedBackup()
	}
	return holders, err
}

func insertFrame(ctx context.Context, tx *Tx, f frame) error {
	holders, err := holdersOf(ctx, tx, f)
	if err != nil {
		return err
	}
	places, values := make([]string, len(holders)), make([]any, len(holders))
	for i := range places {
		places[i] = "$" + strconv.Itoa(i+1)
	}
	insert, err := tx.PrepareContext(ctx, `INSERT INTO `+f.Table+` ("`+strings.Join(f.Columns, `", "`)+`") VALUES (`+strings.Join(places, ", ")+`)`)
	if err != nil {
		return err
	}
	defer insert.Close()
	for _, row := range f.Rows {
		var cells []json.RawMessage
		if json.Unmarshal(row, &cells) != nil || len(cells) != len(holders) {
			return damagedBackup()
		}
		for i, cell := range cells {
			if err := json.Unmarshal(cell, holders[i]); err != nil {
				return err
			}
			values[i] = reflect.ValueOf(holders[i]).Elem().Interface()
		}
		if _, err := insert.ExecContext(ctx, values...); err != nil {
			return err
		}
	}
	return nil
}
