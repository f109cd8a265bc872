package model

import "errors"

// The reasons why a document cannot join a merged one.
var (
	ErrOtherForm = errors.New("it is not a copy of the same form as the first")
	ErrFull      = errors.New("the merged document is as large as one file can be; merge the rest into another")
)

// A Load counts what a merged document holds against the limits of a file.
type Load struct{ Sections, Bytes int }

// Admit reports whether a document of the given size still has room.
func (l Load) Admit(sections, size int) error {
	if l.Sections+sections > MaxSections || l.Bytes+size > MaxFileSize {
		return ErrFull
	}
	return nil
}
