package store

import (
	"context"
	"database/sql/driver"
	"encoding/hex"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"
)

// NewID returns a key for a row: 32 hexadecimal digits that sort by the time
// of their making, so that a key serves as a cursor too. It is no secret.
func NewID() string {
	id := uuid.Must(uuid.NewV7())
	return hex.EncodeToString(id[:])
}

// IsID reports whether text could have come from [NewID]. Ask before looking up
// what a user sent, since PostgreSQL fails on text that is not UTF-8.
func IsID(text string) bool {
	id, err := hex.DecodeString(text)
	return err == nil && len(id) == len(uuid.UUID{})
}

// A Time is a moment in a BIGINT column, as microseconds since 1970; the zero
// time is NULL. Convert to use it: store.Time(t) as an argument, and
// (*store.Time)(&t) to scan.
type Time time.Time

// Now returns the present as it will read back from a column.
func Now() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }

// Value implements [driver.Valuer].
func (t Time) Value() (driver.Value, error) {
	if time.Time(t).IsZero() {
		return nil, nil
	}
	return time.Time(t).UnixMicro(), nil
}

// Scan implements sql.Scanner.
func (t *Time) Scan(column any) error {
	switch micros := column.(type) {
	case nil:
		*t = Time{}
	case int64:
		*t = Time(time.UnixMicro(micros).UTC())
	default:
		return fmt.Errorf("a %T is not a time", column)
	}
	return nil
}

// A Row is a *sql.Row or the current one of *sql.Rows.
type Row interface{ Scan(into ...any) error }

// All runs a query, and returns what scan makes of each row. The list is never nil.
func All[T any](ctx context.Context, q Querier, scan func(Row) (T, error), query string, args ...any) ([]T, error) {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []T{}
	for rows.Next() {
		one, err := scan(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}

// Column scans a row of one column, for [All].
func Column[T any](row Row) (T, error) {
	var value T
	err := row.Scan(&value)
	return value, err
}

// IsLine reports whether text is one line of at most so many characters, fit
// for a TEXT column and for showing.
func IsLine(text string, most int) bool {
	return utf8.ValidString(text) && utf8.RuneCountInString(text) <= most && !strings.ContainsFunc(text, unicode.IsControl)
}
