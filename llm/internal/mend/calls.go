package mend

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync"
)

// A Call is a tool call as it was written.
type Call struct{ Name, Arguments string }

// Tools are the JSON Schemas of the offered tools' arguments, by name.
type Tools map[string]json.RawMessage

// callMarks open a tool call in the text of one model family or another.
var callMarks = []string{"<tool_call>", "<function_calls>", "<function=", "<invoke ", "[TOOL_CALLS]", "<|python_tag|>"}

// Calls takes the tool calls out of an answer's text. Unmarked JSON counts only
// where it is the whole answer and names offered tools.
func Calls(text string, tools Tools) (rest string, calls []Call) {
	at, _ := firstOf(text, callMarks)
	if at < 0 {
		value, after, ok := JSON(unfence(text))
		if !ok || strings.TrimSpace(after) != "" {
			return text, nil
		}
		calls = callsIn(value)
		for _, call := range calls {
			if _, offered := tools[call.Name]; !offered {
				return text, nil
			}
		}
	} else if calls = xmlCalls(text[at:], tools); calls == nil {
		calls = markedCalls(text[at:])
	}
	if calls == nil {
		return text, nil
	}
	// What follows the calls is dropped: it is the model imagining their results.
	return strings.TrimSpace(text[:max(at, 0)]), calls
}

// firstOf finds the earliest of marks in text, or -1.
func firstOf(text string, marks []string) (at int, mark string) {
	at = -1
	for _, m := range marks {
		if i := strings.Index(text, m); i >= 0 && (at < 0 || i < at) {
			at, mark = i, m
		}
	}
	return at, mark
}

var patterns = sync.OnceValue(func() (p struct{ function, parameter, named, name *regexp.Regexp }) {
	p.function = regexp.MustCompile(`(?s)<(?:function=|invoke name=)"?([\w.-]+)"?>(.*?)(?:</function>|</invoke>|$)`)
	p.parameter = regexp.MustCompile(`(?s)<parameter(?:=| name=)"?([^">]+)"?>\n?(.*?)\n?</parameter>`)
	p.named = regexp.MustCompile(`^([\w.-]+)\s*(?:\[ARGS\])?\s*\{`)
	p.name = regexp.MustCompile(`["']name["']\s*:\s*["']([\w.-]+)`)
	return p
})

// markedCalls reads the JSON after each mark.
func markedCalls(text string) (calls []Call) {
	for {
		at, mark := firstOf(text, callMarks)
		if at < 0 {
			return calls
		}
		text = unfence(text[at+len(mark):])
		name := ""
		if match := patterns().named.FindStringSubmatch(text); match != nil {
			name, text = match[1], text[len(match[0])-1:]
		}
		value, rest, ok := JSON(text)
		switch {
		case ok && name != "":
			calls = append(calls, Call{name, string(value)})
		case ok:
			calls = append(calls, callsIn(value)...)
		default:
			// The call is kept, broken, so that the model hears what was wrong.
			if match := patterns().name.FindStringSubmatch(text); name == "" && match != nil {
				name = match[1]
			}
			if name != "" {
				calls = append(calls, Call{name, text})
			}
			return calls
		}
		text = rest
	}
}

// callsIn reads {"name": …, "arguments": …}, its variants, or a list of them.
func callsIn(value json.RawMessage) (calls []Call) {
	items := []json.RawMessage{value}
	if value[0] == '[' && json.Unmarshal(value, &items) != nil {
		return nil
	}
	for _, item := range items {
		var call struct {
			Name                            string
			Arguments, Parameters, Function json.RawMessage
		}
		switch {
		case json.Unmarshal(item, &call) != nil:
			return nil
		case len(call.Function) > 0 && call.Function[0] == '{':
			calls = append(calls, callsIn(call.Function)...)
		case call.Name == "":
			return nil
		case call.Arguments != nil:
			calls = append(calls, Call{call.Name, string(call.Arguments)})
		default:
			calls = append(calls, Call{call.Name, string(call.Parameters)})
		}
	}
	return calls
}

// xmlCalls reads <function=NAME> and <invoke name="NAME">, which hold JSON or
// parameter elements.
func xmlCalls(text string, tools Tools) (calls []Call) {
	if strings.HasPrefix(strings.TrimLeft(strings.TrimPrefix(text, "<tool_call>"), " \n["), "{") {
		return nil // JSON, whose strings may quote anything
	}
	for _, function := range patterns().function.FindAllStringSubmatch(text, -1) {
		call := Call{function[1], function[2]}
		parameters := patterns().parameter.FindAllStringSubmatch(call.Arguments, -1)
		if len(parameters) > 0 && len(parameters) == strings.Count(call.Arguments, "<parameter") {
			members := make([]string, len(parameters))
			for i, p := range parameters {
				members[i] = string(Quote(p[1])) + ":" + string(typed(p[2], tools[call.Name], p[1]))
			}
			call.Arguments = "{" + strings.Join(members, ",") + "}"
		}
		calls = append(calls, call)
	}
	return calls
}

// typed gives an XML parameter the type that its schema asks for.
func typed(text string, schema json.RawMessage, name string) json.RawMessage {
	var object struct {
		Properties map[string]struct{ Type json.RawMessage }
	}
	_ = json.Unmarshal(schema, &object) // without a readable schema it is text
	if want := string(object.Properties[name].Type); want != "" && !strings.Contains(want, "string") {
		if value, rest, ok := JSON(text); ok && strings.TrimSpace(rest) == "" {
			return value
		}
	}
	return Quote(text)
}
