package api

import (
	"encoding/json"
	"testing"
	"unicode/utf8"
)

func FuzzUsualMessagesReadAsJSON(f *testing.F) {
	for body, isUsual := range map[string]bool{
		`{"text":"안녕"}`: true, `{ "text": " a ", "use_ai": true }`: true, `{"text":"","use_ai":false}`: true,
		`{"text":"a\"}`: false, `{"text":"a\n"}`: false, "{\"text\":\"\n\"}": false, `{"text":"a",}`: false,
		`{"text":"a"}}`: false, `{"text":"a","text":"b"}`: false, `{"text":"a","use_ai":truefalse}`: false, `{"text":"a`: false,
	} {
		if _, _, ok := decodeUsual([]byte(body)); ok != isUsual {
			f.Errorf("%s is taken for usual: %v", body, ok)
		}
		f.Add([]byte(body))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		text, useAI, ok := decodeUsual(body)
		if !ok || !utf8.Valid(body) {
			return
		}
		var want message
		if err := json.Unmarshal(body, &want); err != nil || *want.Text != text || want.UseAI != useAI {
			t.Errorf("%s reads as %q and %v, and as JSON gives %+v, %v", body, text, useAI, want, err)
		}
	})
}
