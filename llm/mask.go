package llm

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/internal/korean"
)

// Hider returns a function that hides personal values in a text as the guard
// does in a request, for what is kept or shown elsewhere. The label, which may
// be empty, says what the text is.
func Hider(private form.Record) func(label, text string) string { return newMask(private).text }

// A mask hides the personal values of one request and restores its answer.
type mask struct{ vault guard.Vault }

// newMask learns every private value, since a key may not say that its value
// is a name. The type only makes a token easier for the model to use.
func newMask(private form.Record) *mask {
	m := new(mask)
	for _, fact := range private {
		if shape := korean.ShapeOf(fact.Value); shape != korean.ShapeYesNo {
			m.vault.Add(typeOf(fact, shape), fact.Value)
			m.vault.HideLabeled(fact.Key, fact.Value) // to learn a number that is only part of the value
		}
	}
	return m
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

// request builds what is sent field by field, so that a field added to Request
// stays at home until it is named here.
func (m *mask) request(req Request) Request {
	out := Request{
		System: m.text("", req.System), Schema: m.schema(req.Schema),
		Temperature: req.Temperature, MaxTokens: req.MaxTokens, LabelsOnly: req.LabelsOnly,
	}
	for _, tool := range req.Tools {
		out.Tools = append(out.Tools, Tool{tool.Name, m.text("", tool.Description), m.schema(tool.Parameters)})
	}
	// A value may be known by its label only after it has appeared without one.
	for _, message := range req.Messages {
		m.message(message)
	}
	for _, message := range req.Messages {
		out.Messages = append(out.Messages, m.message(message))
	}
	return out
}

func (m *mask) message(in Message) Message {
	out := Message{Role: in.Role, Text: m.text("", in.Text), Images: in.Images, CallID: in.CallID, Failed: in.Failed, Echo: in.Echo}
	for _, call := range in.ToolCalls {
		arguments := mapJSON(string(call.Arguments), true, m.text)
		out.ToolCalls = append(out.ToolCalls, ToolCall{ID: call.ID, Name: call.Name, Arguments: json.RawMessage(arguments)})
	}
	return out
}

// text hides values, also where JSON's escapes have disguised them.
func (m *mask) text(label, text string) string {
	if strings.Contains(text, `\`) {
		text = unicodeEscape().ReplaceAllStringFunc(text, func(escape string) string {
			code, _ := strconv.ParseUint(escape[len(escape)-4:], 16, 16) // hex, by the pattern
			return string(rune(code))
		})
		text = mapJSON(text, false, m.text)
	}
	return m.vault.HideLabeled(label, text)
}

// unicodeEscape matches the escapes of Hangul and Hanja, which some writers of
// JSON use for all that is not ASCII.
var unicodeEscape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\+u(?i:[1-9a-c][0-9a-f]|d[0-7])[0-9a-fA-F]{2}`) })

// schema hides the wording and the example values of a JSON Schema, and leaves
// its structure.
func (m *mask) schema(schema json.RawMessage) json.RawMessage {
	if len(schema) == 0 {
		return nil
	}
	return json.RawMessage(mapJSON(string(schema), false, func(key, text string) string {
		if slices.Contains([]string{"title", "description", "enum", "const", "default", "examples"}, key) {
			return m.text("", text)
		}
		return text
	}))
}

func (m *mask) response(resp Response, isJSON bool) *Response {
	restore := func(_, text string) string { return m.vault.Restore(text) }
	if isJSON {
		resp.Message.Text = mapJSON(resp.Message.Text, false, restore)
	} else {
		resp.Message.Text = m.vault.Restore(resp.Message.Text)
	}
	resp.Reasoning = m.vault.Restore(resp.Reasoning)
	resp.Message.ToolCalls = slices.Clone(resp.Message.ToolCalls)
	for i, call := range resp.Message.ToolCalls {
		if restored := mapJSON(string(call.Arguments), false, restore); restored != string(call.Arguments) {
			resp.Message.ToolCalls[i].Masked, resp.Message.ToolCalls[i].Arguments = call.Arguments, json.RawMessage(restored)
		}
	}
	return &resp
}

var jsonAtom = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|-?\d[\d.eE+-]*`) })

// mapJSON passes each JSON string in text, and on request each number, through
// change, along with the last key before it. What change leaves alone keeps its
// bytes; what it changes becomes a string.
func mapJSON(text string, numbers bool, change func(key, value string) string) string {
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
