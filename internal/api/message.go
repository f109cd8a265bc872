package api

import (
	"bytes"
	"encoding/json"
	"slices"
)

// decodeMessage reads the body of a request to judge a message.
func decodeMessage(body []byte) (text string, useAI, ok bool) {
	if text, useAI, ok = decodeUsual(body); ok {
		return text, useAI, true
	}
	var m message
	if json.Unmarshal(bytes.TrimPrefix(body, []byte("\ufeff")), &m) != nil || m.Text == nil {
		return "", false, false
	}
	return *m.Text, m.UseAI, true
}

// decodeUsual reads a body as most clients spell it: the text first, with nothing
// escaped. Reflection would cost as much as the guard's own work.
func decodeUsual(body []byte) (text string, useAI, ok bool) {
	take := func(tokens ...string) bool {
		rest := body
		for _, token := range tokens {
			var found bool
			if rest, found = bytes.CutPrefix(bytes.TrimLeft(rest, " "), []byte(token)); !found {
				return false
			}
		}
		body = rest
		return true
	}
	if !take("{", `"text"`, ":", `"`) {
		return "", false, false
	}
	end := slices.IndexFunc(body, func(c byte) bool { return c == '"' || c == '\\' || c < ' ' })
	if end < 0 || body[end] != '"' {
		return "", false, false
	}
	plain := body[:end]
	body = body[end+1:]
	if useAI = take(",", `"use_ai"`, ":", "true"); !useAI {
		take(",", `"use_ai"`, ":", "false")
	}
	if !take("}") || len(body) > 0 {
		return "", false, false
	}
	return string(plain), useAI, true
}
