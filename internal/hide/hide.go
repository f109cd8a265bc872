// Package hide puts tokens in place of a user's values, alike in what is sent to
// a model and in what is kept of that.
package hide

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/internal/korean"
)

// A Hider knows one user's values.
type Hider struct{ Vault guard.Vault }

// New learns every private value, since a key may not say that its value
// is a name. The type only makes a token easier for the model to use.
func New(private form.Record) *Hider {
	h := new(Hider)
	for _, fact := range private {
		if shape := korean.ShapeOf(fact.Value); shape != korean.ShapeYesNo {
			h.Vault.Add(typeOf(fact, shape), fact.Value)
			h.Vault.HideLabeled(fact.Key, fact.Value) // to learn a number that is only part of the value
		}
	}
	return h
}

func typeOf(fact form.Fact, shape korean.Shape) guard.Type {
	found := guard.ScanLabeled(fact.Key, fact.Value)
	switch {
	case shape == korean.ShapeAddress:
		return guard.Address
	case len(found) == 1 && 2*(found[0].End-found[0].Start) > len(fact.Value):
		return found[0].Type
	case korean.LooksLikePerson(fact.Value):
		return guard.Name
	}
	return guard.Other
}

// Text hides values, also where JSON's escapes have disguised them. The label,
// which may be empty, says what the text is.
func (h *Hider) Text(label, text string) string {
	if strings.Contains(text, `\`) {
		text = unicodeEscape().ReplaceAllStringFunc(text, func(escape string) string {
			code, _ := strconv.ParseUint(escape[len(escape)-4:], 16, 16) // hex, by the pattern
			return string(rune(code))
		})
		text = MapJSON(text, false, h.Text)
	}
	return h.Vault.HideLabeled(label, text)
}

// unicodeEscape matches the escapes of Hangul and Hanja, which some writers of
// JSON use for all that is not ASCII.
var unicodeEscape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\+u(?i:[1-9a-c][0-9a-f]|d[0-7])[0-9a-fA-F]{2}`) })

var jsonAtom = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|-?\d[\d.eE+-]*`) })

// MapJSON passes each JSON string in text, and on request each number, through
// change, along with the last key before it. What change leaves alone keeps its
// bytes; what it changes becomes a string.
func MapJSON(text string, numbers bool, change func(key, value string) string) string {
	var out strings.Builder
	key, done := "", 0
	for _, span := range jsonAtom().FindAllStringIndex(text, -1) {
		value := text[span[0]:span[1]]
		if isString := value[0] == '"'; isString && json.Unmarshal([]byte(value), &value) != nil || !isString && !numbers {
			continue
		}
		label := key
		if strings.HasPrefix(strings.TrimLeft(text[span[1]:], " \t\r\n"), ":") {
			label, key = "", value
		}
		if changed := change(label, value); changed != value {
			out.WriteString(text[done:span[0]] + quote(changed))
			done = span[1]
		}
	}
	return out.String() + text[done:]
}

func quote(text string) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}
