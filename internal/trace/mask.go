package trace

import (
	"bytes"
	"encoding/json"
	"regexp"
	"sync"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/hide"
)

// A masker puts [NAME], [PHONE] and the like for personal values.
type masker struct {
	hide func(label, text string) string
}

func newMasker(private form.Record) masker { return masker{hide.New(private).Text} }

// Each step has a vault of its own, so a token's number would mislead.
var tokenNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\[[A-Z_]+)_[\d.]+\]`) })

func (m masker) event(e agent.Event) agent.Event {
	e.Text, e.Tool = m.text(e.Text), m.text(e.Tool)
	switch e.Kind {
	case agent.EventDecision:
		var d agent.Decision
		if json.Unmarshal(e.Data, &d) == nil {
			// From a digest and the masked arguments, a short number could be worked out.
			d.Digest, d.Reason = "", m.text(d.Reason)
			e.Data = encode(d)
		}
	case agent.EventReflection:
		var r agent.Reflection
		if json.Unmarshal(e.Data, &r) == nil {
			r.Cause, r.Improvement = m.text(r.Cause), m.text(r.Improvement)
			e.Data = encode(r)
		}
	case agent.EventEnd:
		var end agent.End
		if json.Unmarshal(e.Data, &end) == nil {
			end.Detail = m.text(end.Detail)
			e.Data = encode(end)
		}
	default:
		if e.Data != nil {
			e.Data = m.json(e.Data)
		}
	}
	return e
}

func (m masker) text(text string) string { return m.labeled("", text) }

func (m masker) labeled(label, text string) string {
	return tokenNumber().ReplaceAllString(m.hide(label, text), "$1]")
}

// json masks each string as it reads when unescaped, with its key as its label.
func (m masker) json(raw []byte) json.RawMessage {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	var value any
	if decoder.Decode(&value) != nil {
		value = string(raw)
	}
	return encode(m.value("", value))
}

func (m masker) value(label string, value any) any {
	switch value := value.(type) {
	case string:
		return m.labeled(label, value)
	case json.Number:
		if masked := m.labeled(label, value.String()); masked != value.String() {
			return masked
		}
	case []any:
		for i, item := range value {
			value[i] = m.value(label, item)
		}
	case map[string]any:
		masked := make(map[string]any, len(value))
		for key, item := range value {
			masked[m.text(key)] = m.value(key, item)
		}
		return masked
	}
	return value
}

// encode is for values that always have a JSON form. It leaves & and < readable.
func encode(value any) json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes())
}
