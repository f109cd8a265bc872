package store

import (
	"bufio"
	"context"
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"time"
)

// A backup is one line of plain JSON, its header, and then frames: each a length
// of four bytes and a sealed frame. A frame is sealed to the header and to its
// number, and the last names no table, so nothing can be altered, moved or cut
// off unnoticed. It holds rows and no SQL, and so restores into either database.
const (
	backupFormat  = "seogi backup"
	backupVersion = 1
	frameTarget   = 1 << 20
)

// A Backup describes a backup file.
type Backup struct {
	Format  string    `json:"format"`
	Version int       `json:"version"`
	Schema  int64     `json:"schema"`
	KeyID   string    `json:"key_id"`
	Made    time.Time `json:"made"`
	// Rows is counted as the file is written or read.
	Rows int `json:"-"`
	// OtherKey is set by a restore into a database that had been using another key.
	OtherKey bool `json:"-"`
}

type frame struct {
	Table   string            `json:"table,omitempty"`
	Columns []string          `json:"columns,omitempty"`
	Rows    []json.RawMessage `json:"rows,omitempty"`
}

func framePlace(header []byte, number int) string { return fmt.Sprintf("backup/%s/%d", header, number) }

// tables lists our own, each after those that it refers to. They are read from
// the migrations, since a PostgreSQL database may hold other people's too.
func tables() ([]string, error) {
	files, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return nil, err
	}
	creation := regexp.MustCompile(`(?m)^CREATE TABLE (\w+)`)
	var names []string
	for _, file := range files {
		text, err := migrations.ReadFile(file)
		if err != nil {
			return nil, err
		}
		for _, match := range creation.FindAllSubmatch(text, -1) {
			names = append(names, string(match[1]))
		}
	}
	return names, nil
}

// backedUp narrows what is taken of a table. A secret message must not outlive
// its one view in a backup, nor open again after a restore.
var backedUp = map[string]string{
	"room_messages": ` WHERE state <> 'sealed'`,
	"room_files":    ` WHERE message_id IN (SELECT id FROM room_messages WHERE state <> 'sealed')`,
}

// holderOf returns a pointer that takes a column's value, or its NULL, alike from either database and from JSON.
func holderOf(column *sql.ColumnType) any {
	switch column.DatabaseTypeName() {
	case "BIGINT", "INT8":
		return new(*int64)
	case "DOUBLE PRECISION", "FLOAT8":
		return new(*float64)
	case "BOOLEAN", "BOOL":
		return new(*bool)
	case "BYTEA":
		return new(*[]byte)
	}
	return new(*string)
}

func (db *DB) schemaVersion() (int64, error) {
	ours, err := db.migrator()
	if err != nil {
		return 0, err
	}
	sources := ours.ListSources()
	return sources[len(sources)-1].Version, nil
}

// Backup writes the database as it is at one moment, while others go on using
// it. The whole is sealed, and is of no use without the key.
func (db *DB) Backup(ctx context.Context, to io.Writer) (b Backup, err error) {
	b = Backup{Format: backupFormat, Version: backupVersion, KeyID: db.key.id, Made: Now()}
	if b.Schema, err = db.schemaVersion(); err != nil {
		return b, err
	}
	names, err := tables()
	if err != nil {
		return b, err
	}
	w := &frameWriter{db: db, out: bufio.NewWriter(to)}
	if w.header, err = json.Marshal(b); err != nil {
		return b, err
	}
	fmt.Fprintf(w.out, "%s\n", w.header)

	options := &sql.TxOptions{ReadOnly: true}
	if db.Postgres() {
		options.Isolation = sql.LevelRepeatableRead
	}
	snapshot, err := db.reader.BeginTx(ctx, options)
	if err != nil {
		return b, err
	}
	defer snapshot.Rollback() //nolint:errcheck // it has only read
	for _, table := range names {
		if err := w.writeTable(ctx, snapshot, table); err != nil {
			return b, fmt.Errorf("back up %s: %w", table, err)
		}
	}
	if err := w.write(frame{}); err != nil {
		return b, err
	}
	b.Rows = w.rows
	return b, w.out.Flush()
}

type frameWriter struct {
	db           *DB
	out          *bufio.Writer
	header       []byte
	frames, rows int
}

func (w *frameWriter) write(f frame) error {
	sealed, err := w.db.SealJSON(framePlace(w.header, w.frames), f)
	if err != nil {
		return err
	}
	w.frames, w.rows = w.frames+1, w.rows+len(f.Rows)
	if err := binary.Write(w.out, binary.BigEndian, uint32(len(sealed))); err != nil {
		return err
	}
	_, err = w.out.Write(sealed)
	return err
}

func (w *frameWriter) writeTable(ctx context.Context, snapshot *sql.Tx, table string) error {
	rows, err := snapshot.QueryContext(ctx, `SELECT * FROM `+table+backedUp[table])
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	if err != nil {
		return err
	}
	f, size := frame{Table: table}, 0
	var holders []any
	for _, column := range columns {
		f.Columns, holders = append(f.Columns, column.Name()), append(holders, holderOf(column))
	}
	for rows.Next() {
		if err := rows.Scan(holders...); err != nil {
			return err
		}
		row, err := json.Marshal(holders)
		if err != nil {
			return err
		}
		if f.Rows, size = append(f.Rows, row), size+len(row); size >= frameTarget {
			if err := w.write(f); err != nil {
				return err
			}
			f.Rows, size = nil, 0
		}
	}
	if err := rows.Err(); err != nil {
		return err
	}
	return w.write(f)
}
