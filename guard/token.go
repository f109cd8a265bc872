package guard

import (
	"iter"
	"strings"
)

// longestToken bounds how much a Stream holds back.
const longestToken = 40

// tokensIn yields the span of everything in text that is shaped like a token.
func tokensIn(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for at := 0; ; {
			i := strings.IndexByte(text[at:], '[')
			if i < 0 {
				return
			}
			start := at + i
			at = start + tokenPrefix(text[start:])
			if isToken(text[start:]) && !yield(start, at+1) {
				return
			}
		}
	}
}

// tokenPrefix measures the bracket that opens s and the token characters after it.
func tokenPrefix(s string) int {
	n := 1
	for n < min(len(s), longestToken) && ('A' <= s[n] && s[n] <= 'Z' || n > 1 && (isDigit(rune(s[n])) || s[n] == '_' || s[n] == '.')) {
		n++
	}
	return n
}

// namesValue reports whether s is a type and a serial number. The number is too
// short for an identifier to pass as one and so escape hiding.
func namesValue(s string) bool {
	i := strings.LastIndexByte(s, '_')
	if i < 0 {
		return false
	}
	t, serial := Type(strings.ToLower(s[:i])), s[i+1:]
	return t.traits().typ == t && serial != "" && len(serial) <= 8 && strings.Trim(serial, "0123456789.") == ""
}

// A Stream restores an answer that arrives in chunks, which may cut a token
// anywhere. It serves one answer and one goroutine.
type Stream struct {
	vault *Vault
	held  string
}

// Stream starts restoring an answer.
func (v *Vault) Stream() *Stream { return &Stream{vault: v} }

// Next takes a chunk and returns the text that is ready to show. It holds back
// only what may be the start of a token.
func (s *Stream) Next(chunk string) string {
	text := s.held + chunk
	s.held = ""
	if i := strings.LastIndexByte(text, '['); i >= 0 && i+tokenPrefix(text[i:]) == len(text) {
		text, s.held = text[:i], text[i:]
	}
	return s.vault.Restore(text)
}

// Flush returns what is still held back at the end of the answer.
func (s *Stream) Flush() string {
	held := s.held
	s.held = ""
	return held
}

// isToken reports whether s starts with something shaped like a token.
func isToken(s string) bool {
	n := tokenPrefix(s)
	return s[0] == '[' && n < len(s) && s[n] == ']' && namesValue(s[1:n])
}
