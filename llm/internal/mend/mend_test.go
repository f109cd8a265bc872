package mend

import (
	"encoding/json"
	"strings"
	"testing"
)

var slips = map[string]string{
	`{"a": [1, 2,],}`:            `{"a":[1,2]}`,
	`{a: True, 'b': None}`:       `{"a":true,"b":null}`,
	`{'a': 'it\'s "so"'}`:        `{"a":"it's \"so\""}`,
	"{\"a\": \"두\n줄\"}":          `{"a":"두\n줄"}`,
	`{"a": "C:\Users\서식"}`:       `{"a":"C:\\Users\\서식"}`,
	`{"a": {"b": -1.5e3`:         `{"a":{"b":-1.5e3}}`,
	`{"a": [PHONE_1.2], "b":[]}`: `{"a":"[PHONE_1.2]","b":[]}`,
	"```json\n{\"a\":1}\n```":    `{"a":1}`,
	`{"a":1}}`:                   `{"a":1}`,
	" ":                          `{}`,

	// What cannot be mended for sure stays as it was written.
	`{"a": "ha`:      `"{\"a\": \"ha"`,
	`{"a": }`:        `"{\"a\": }"`,
	`{"a": 06236}`:   `"{\"a\": 06236}"`,
	`{"a":1}{"a":2}`: `"{\"a\":1}{\"a\":2}"`,
	`[1]`:            `"[1]"`,
}

func TestArguments(t *testing.T) {
	for written, want := range slips {
		if got := string(Arguments(written)); got != want {
			t.Errorf("%s gives %s, want %s", written, got, want)
		}
	}
}

func FuzzArguments(f *testing.F) {
	for written := range slips {
		f.Add(written)
	}
	f.Fuzz(func(t *testing.T, written string) {
		if got := Arguments(written); !json.Valid(got) || got[0] != '{' && got[0] != '"' {
			t.Errorf("got %s", got)
		}
	})
}

// However an answer is cut into pieces, what is shown is its text.
func FuzzDisplay(f *testing.F) {
	for _, text := range []string{"a <b> [c] ", "<think>x</think> y", `네 <tool_call>{"name":"t"}`, `{"name":"t"}`, "<function=t><parameter=a>1</parameter>"} {
		f.Add(text, uint8(2))
	}
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		var shown strings.Builder
		d := Display{Show: func(piece string) { shown.WriteString(piece) }, Tools: true}
		runes := []rune(text)
		for i := 0; i < len(runes); i += int(size) + 1 {
			d.Add(string(runes[i:min(i+int(size)+1, len(runes))]))
		}
		_, answer, lone := Thought(string(runes))
		answer, _ = Calls(answer, Tools{"t": nil})
		d.Finish(answer)
		if !lone && strings.Count(text, "think>") <= 2 && !strings.Contains(answer, "think>") && shown.String() != answer {
			t.Errorf("showed %q of %q", shown.String(), answer)
		}
	})
}
