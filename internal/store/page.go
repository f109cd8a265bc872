package store

import "github.com/seogi/seogi/internal/refuse"

// The number of rows in a page.
const (
	DefaultPageSize = 50
	MaxPageSize     = 200
)

// A Cursor asks for one page of a list that runs from newest to oldest. The
// zero value asks for the first.
type Cursor struct {
	// After is the Next of the page before.
	After string
	Limit int
}

// A Page is part of a list.
type Page[T any] struct {
	Items []T `json:"items"`
	// Next is empty on the last page.
	Next string `json:"next,omitempty"`
}

// Bounds returns the arguments of "id < $1 ORDER BY id DESC LIMIT $2". The
// limit takes one row more than the page, to learn whether another follows.
func (c Cursor) Bounds() (below string, limit int, err error) {
	switch {
	case c.After == "":
		return "g", c.size() + 1, nil // above all hexadecimal digits
	case !IsID(c.After):
		return "", 0, refuse.Invalid.Because("the cursor is not one that a page gave", "목록이 돌려준 커서가 아닙니다")
	}
	return c.After, c.size() + 1, nil
}

func (c Cursor) size() int {
	if c.Limit <= 0 {
		return DefaultPageSize
	}
	return min(c.Limit, MaxPageSize)
}

// PageOf makes a page of the rows that were read within c's bounds.
func PageOf[T any](c Cursor, rows []T, id func(T) string) Page[T] {
	if size := c.size(); len(rows) > size {
		return Page[T]{Items: rows[:size], Next: id(rows[size-1])}
	}
	return Page[T]{Items: rows}
}
