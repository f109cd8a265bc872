package model

import "fmt"

// Problem is the reason why a file cannot be read or edited. Package hwp
// documents the values.
type Problem int

// The problems.
const (
	Empty Problem = iota + 1
	Truncated
	Damaged
	TooLarge
	Password
	DRM
	HWP3
	HWPML
	PDF
	DOCX
	OtherOffice
	Unknown
	Distribution
	TrackedChanges
	Signed
)

// An Error is a Problem with what is known about it.
type Error struct {
	Problem Problem
	Detail  string
}

func (e *Error) Error() string { return fmt.Sprintf("problem %d: %s", e.Problem, e.Detail) }

// Errorf returns an Error with a formatted detail.
func Errorf(problem Problem, format string, args ...any) error {
	return &Error{Problem: problem, Detail: fmt.Sprintf(format, args...)}
}
