package llm

import "github.com/seogi/seogi/form"

// Hider returns a function that hides personal values in a text as the guard
// does in a request, for what is kept or shown elsewhere. The label, which may
// be empty, says what the text is.
func Hider(private form.Record) func(label, text string) string { return newMask(private).text }
