// Package refuse words the reasons for which the server turns a request down,
// and sorts them into kinds that each door can answer in its own way.
package refuse

import (
	"fmt"

	"github.com/seogi/seogi/internal/locale"
)

// A Kind is a class of refusals. Test for one with errors.Is.
type Kind string

// The kinds, and the HTTP status that suits each.
const (
	Invalid         Kind = "invalid"         // 422
	Unauthenticated Kind = "unauthenticated" // 401
	Forbidden       Kind = "forbidden"       // 403
	NotFound        Kind = "not-found"       // 404, for what is another tenant's too
	Conflict        Kind = "conflict"        // 409
	TooLarge        Kind = "too-large"       // 413
	TooMany         Kind = "too-many"        // 429
	Unavailable     Kind = "unavailable"     // 503
)

func (k Kind) Error() string { return string(k) }

// Because returns a refusal of this kind. Both wordings are formats for args.
func (k Kind) Because(english, korean string, args ...any) error {
	return &Error{k, fmt.Sprintf(english, args...), fmt.Sprintf(korean, args...)}
}

// An Error is a refusal whose message is fit to show to whoever asked.
type Error struct {
	Kind            Kind
	english, korean string
}

func (e *Error) Error() string { return e.english }
func (e *Error) Unwrap() error { return e.Kind }

// Message says what was wrong and what to do.
func (e *Error) Message(lang locale.Language) string { return lang.Text(e.english, e.korean) }
