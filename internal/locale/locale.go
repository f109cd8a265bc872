// Package locale chooses between the English and the Korean wording of a message.
//
// Both wordings stand side by side at the place of use, so neither can go
// missing or fall behind the other.
package locale

import "fmt"

// A Language is one of the two that seogi speaks. The zero value is English.
type Language string

// The languages, by their ISO 639-1 codes.
const (
	English Language = "en"
	Korean  Language = "ko"
)

// Text returns the wording in l.
func (l Language) Text(english, korean string) string {
	if l == Korean {
		return korean
	}
	return english
}

// Format formats the wording in l, as fmt.Sprintf does. Where the two
// languages order their arguments differently, use indexes such as %[2]s.
func (l Language) Format(english, korean string, args ...any) string {
	return fmt.Sprintf(l.Text(english, korean), args...)
}
