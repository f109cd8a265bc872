// Package mend reads what a model meant from what it wrote: JSON with slips,
// tool calls in the text, reasoning mixed with the answer.
package mend

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode"
)

// deepest is far more nesting than any arguments have.
const deepest = 64

// JSON reads the value that opens text, and returns it as valid JSON with the
// text that follows. It forgives single quotes, bare keys, Python's constants,
// stray commas, raw line breaks in strings and missing closing brackets. It
// never completes a string, since half a value is a wrong value.
func JSON(text string) (value json.RawMessage, rest string, ok bool) {
	decoder := json.NewDecoder(strings.NewReader(text))
	if decoder.Decode(&value) == nil {
		return value, text[decoder.InputOffset():], true
	}
	r := reader{rest: text}
	if !r.value(0) || !json.Valid(r.out) {
		return nil, text, false
	}
	return r.out, r.rest, true
}

// Arguments returns a tool call's arguments as a JSON object or, failing that,
// as a string of what was written.
func Arguments(text string) json.RawMessage {
	bare := unfence(text)
	if bare == "" || bare == "null" {
		return json.RawMessage("{}")
	}
	if value, rest, ok := JSON(bare); ok && strings.Trim(rest, " \t\r\n}") == "" {
		var inner string
		if json.Unmarshal(value, &inner) == nil && strings.HasPrefix(inner, "{") {
			return Arguments(inner) // encoded twice
		}
		if value[0] == '{' {
			return value
		}
	}
	return Quote(text)
}

// Quote returns text as a JSON string.
func Quote(text string) json.RawMessage {
	quoted, _ := json.Marshal(text) // a string always encodes
	return quoted
}

// unfence returns text without space or a Markdown code fence around it.
func unfence(text string) string {
	text = strings.TrimSpace(text)
	if inner, fenced := strings.CutPrefix(text, "```"); fenced {
		text = strings.TrimSuffix(strings.TrimLeft(inner, "abcdefghijklmnopqrstuvwxyz_"), "```")
	}
	return strings.TrimSpace(text)
}

type reader struct {
	rest string
	out  []byte
}

func (r *reader) skip(characters string) { r.rest = strings.TrimLeft(r.rest, " \t\r\n"+characters) }

func (r *reader) value(depth int) bool {
	if r.skip(""); r.rest == "" || depth > deepest {
		return false
	}
	switch r.rest[0] {
	case '{':
		return r.members('}', depth)
	case '[':
		return r.token() || r.members(']', depth)
	case '"', '\'':
		return r.quoted()
	}
	word := r.word()
	switch word {
	case "True", "False":
		word = strings.ToLower(word)
	case "None":
		word = "null"
	}
	r.out = append(r.out, word...)
	return json.Valid([]byte(word))
}

func (r *reader) word() string {
	rest := strings.TrimLeftFunc(r.rest, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune("_.+-", c) })
	word := r.rest[:len(r.rest)-len(rest)]
	r.rest = rest
	return word
}

// token reads one of the guard's tokens, [PHONE_1], that lacks its quotes.
func (r *reader) token() bool {
	inner := strings.TrimLeft(r.rest[1:], "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789.")
	rest, closed := strings.CutPrefix(inner, "]")
	token := r.rest[:len(r.rest)-len(rest)]
	if !closed || !strings.Contains(token, "_") {
		return false
	}
	r.out, r.rest = append(r.out, Quote(token)...), rest
	return true
}

func (r *reader) members(closer byte, depth int) bool {
	r.out, r.rest = append(r.out, r.rest[0]), r.rest[1:]
	for first := true; ; first = false {
		// A tag or a fence after the last member ends the text as well.
		if r.skip(","); r.rest == "" || r.rest[0] == closer || !first && (r.rest[0] == '<' || r.rest[0] == '`') {
			r.out, r.rest = append(r.out, closer), strings.TrimPrefix(r.rest, string(closer))
			return true
		}
		if !first {
			r.out = append(r.out, ',')
		}
		if closer == '}' && !r.key() || !r.value(depth+1) {
			return false
		}
	}
}

func (r *reader) key() (ok bool) {
	if r.rest[0] == '"' || r.rest[0] == '\'' {
		ok = r.quoted()
	} else {
		word := r.word()
		r.out, ok = append(r.out, Quote(word)...), word != ""
	}
	r.skip("")
	rest, colon := strings.CutPrefix(r.rest, ":")
	r.out, r.rest = append(r.out, ':'), rest
	return ok && colon
}

func (r *reader) quoted() bool {
	text, mark := r.rest, r.rest[0]
	r.out = append(r.out, '"')
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == mark:
			r.out, r.rest = append(r.out, '"'), text[i+1:]
			return true
		case c == '\\' && strings.HasPrefix(text[i+1:], "'"):
			r.out = append(r.out, '\'')
			i++
		case c == '\\' && isEscape(text[i+1:]):
			r.out = append(r.out, text[i:i+2]...)
			i++
		case c == '\\' || c == '"' || c < ' ':
			quoted := Quote(string(c))
			r.out = append(r.out, quoted[1:len(quoted)-1]...)
		default:
			r.out = append(r.out, c)
		}
	}
	return false
}

// isEscape reports whether a backslash before text is one of JSON's escapes,
// and not, say, part of a Windows path.
func isEscape(text string) bool {
	if len(text) >= 5 && text[0] == 'u' {
		_, err := strconv.ParseUint(text[1:5], 16, 16)
		return err == nil
	}
	return text != "" && strings.IndexByte(`"\/bfnrt`, text[0]) >= 0
}
