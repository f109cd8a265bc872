// Package crash turns a panic into an error. A door catches the panics of its
// own goroutine, but one on any other would end the whole program.
package crash

import (
	"runtime/debug"

	"github.com/seogi/seogi/internal/locale"
)

// An Error is a panic that was caught. Its message leaves out the value, which
// may quote the user's data.
type Error struct {
	Value any
	Stack []byte
}

func (e *Error) Error() string { return e.Message(locale.English) }

// Message words the error in a language.
func (*Error) Message(lang locale.Language) string {
	return lang.Text("seogi met a fault of its own", "seogi 내부 오류입니다")
}

// Catch replaces *err with an [*Error] if the function that defers it panics.
func Catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *Error: // handed on from another goroutine, with the stack that matters
		*err = cause
	default:
		*err = &Error{cause, debug.Stack()}
	}
}

// Run returns the error of work, which is an [*Error] if it panics.
func Run(work func() error) (err error) {
	defer Catch(&err)
	return work()
}
