package ui

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/seogi/seogi/internal/refuse"
)

// Done is the answer, by [Request.JSON], to a [Form] that was carried out.
type Done struct {
	// Go is the path to go on to. Without one the page is loaded anew.
	Go string `json:"go,omitempty"`
	// Stay is for a live page, which shows the change by itself and keeps what else was typed.
	Stay bool `json:"stay,omitempty"`
	// Note says what happened.
	Note string `json:"note,omitempty"`
	// Secret is shown under the note, once, to be copied.
	Secret string `json:"secret,omitempty"`
}

// HandleForm adds the POST route of a [Form], whose fields have been read when do is called.
func (s *Site) HandleForm(path string, do func(*Request) (Done, error)) {
	s.Handle("POST "+path, func(r *Request) error {
		if err := r.ReadForm(); err != nil {
			return err
		}
		done, err := do(r)
		if err != nil {
			return err
		}
		return r.JSON(done)
	})
}

// Typed returns a field's text without the space around it, and with plain line ends.
func (r *Request) Typed(field string) string {
	return strings.TrimSpace(strings.ReplaceAll(r.FormValue(field), "\r\n", "\n"))
}

// Number returns a field's whole number, or 0 if it is empty.
func (r *Request) Number(field string) (int, error) {
	n, err := strconv.Atoi(cmp.Or(r.Typed(field), "0"))
	if err != nil {
		return 0, refuse.Invalid.Because("%q is not a whole number.", "%q: 정수로 적어 주세요.", r.Typed(field))
	}
	return n, nil
}

// briefly words a moment in the server's time zone, without what it shares with now.
func briefly(ctx context.Context, t time.Time) string {
	t, now := t.Local(), time.Now()
	switch {
	case t.Year() != now.Year():
		return t.Format(T(ctx, "Jan 2, 2006", "2006년 1월 2일"))
	case t.YearDay() != now.YearDay():
		return t.Format(T(ctx, "Jan 2, 15:04", "1월 2일 15:04"))
	}
	return t.Format(T(ctx, "Today 15:04", "오늘 15:04"))
}

// Size words the size of a file.
func Size(bytes int64) string {
	if bytes < 1<<20 {
		return strconv.FormatInt((bytes+1023)>>10, 10) + " KB"
	}
	return strconv.FormatFloat(float64(bytes)/(1<<20), 'f', 1, 64) + " MB"
}
