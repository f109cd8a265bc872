package llm

import (
	"errors"
	"fmt"
	"time"
)

// The kinds of failure, for [errors.Is].
var (
	ErrTimeout     = errors.New("the model did not answer in time")
	ErrRateLimited = errors.New("the model's server asks for fewer requests")
	// ErrUnavailable is a server that cannot be reached, or has a fault.
	ErrUnavailable = errors.New("the model's server is not available")
	ErrCut         = errors.New("the model's answer was cut off")
	ErrAuth        = errors.New("the model's server did not accept the key")
	ErrTooLong     = errors.New("the request is longer than the model can read")
	ErrRejected    = errors.New("the model's server rejected the request")
	// ErrBadAnswer is an answer that is not of the shape asked for.
	ErrBadAnswer = errors.New("the model's answer cannot be read")
	// ErrNotTrusted is a request that the guard kept from leaving.
	ErrNotTrusted = errors.New("the model is not trusted with this")
)

// An Error is a request that failed.
type Error struct {
	// Kind is one of this package's Err values.
	Kind error
	// Status is the HTTP status, if there was one.
	Status int
	// RetryAfter is how long the server asked to be left alone, if it did.
	RetryAfter time.Duration
	// Detail is the cause in the server's or the system's words.
	Detail string
}

// Error names the kind of failure and its cause.
func (e *Error) Error() string {
	text := e.Kind.Error()
	if e.Status != 0 {
		text += fmt.Sprintf(" (HTTP %d)", e.Status)
	}
	if e.Detail != "" {
		text += ": " + e.Detail
	}
	return text
}

// Unwrap returns the Kind, for [errors.Is].
func (e *Error) Unwrap() error { return e.Kind }

// Temporary reports whether the request that failed with err may succeed later.
func Temporary(err error) bool {
	return errors.Is(err, ErrTimeout) || errors.Is(err, ErrRateLimited) ||
		errors.Is(err, ErrUnavailable) || errors.Is(err, ErrCut)
}
