package inbox

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/web/ui"
)

// A member is a name and a value of a JSON object.
type member struct {
	name  string
	value json.RawMessage
}

// membersOf returns an object's members in their order, which a map would lose.
func membersOf(object json.RawMessage) (members []member, isObject bool) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if first, _ := decoder.Token(); first != json.Delim('{') {
		return nil, false
	}
	for decoder.More() {
		name, err := decoder.Token()
		m := member{name: fmt.Sprint(name)}
		if err != nil || decoder.Decode(&m.value) != nil {
			return nil, false
		}
		members = append(members, m)
	}
	return members, true
}

func objectOf(members []member) json.RawMessage {
	var pairs []string
	for _, m := range members {
		pairs = append(pairs, string(quoted(m.name))+":"+string(m.value))
	}
	return json.RawMessage("{" + strings.Join(pairs, ",") + "}")
}

func quoted(text string) json.RawMessage {
	encoded, _ := json.Marshal(text) // a string always can be
	return encoded
}

func isString(value json.RawMessage) bool { return bytes.HasPrefix(value, []byte(`"`)) }

// textOf returns a string's own text, and any other value as indented JSON.
func textOf(value json.RawMessage) string {
	var text string
	if isString(value) && json.Unmarshal(value, &text) == nil {
		return text
	}
	var indented bytes.Buffer
	if json.Indent(&indented, value, "", "  ") != nil {
		return string(value)
	}
	return indented.String()
}

// visible spells out the characters that show as nothing or reorder their
// neighbours, so that what a reviewer reads is what a tool is given.
func visible(text string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if unicode.In(r, unicode.Cc, unicode.Cf) && r != '\n' && r != '\t' {
			fmt.Fprintf(&out, "⟨%U⟩", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// A field lets a person give one member of a result, or the whole of one that is no object.
type field struct {
	member
	hint string
	// kind is the JSON Schema type. What is neither a string nor a number is typed as JSON.
	kind     string
	choices  []json.RawMessage
	required bool
}

// A resultForm is the fields for a result, with the agent's draft in them.
type resultForm struct {
	fields   []field
	isObject bool
}

func newResultForm(schema map[string]any, draft json.RawMessage) resultForm {
	members, isObject := membersOf(draft)
	properties, _ := schema["properties"].(map[string]any)
	if len(members)+len(properties) == 0 || !isObject && draft != nil {
		return resultForm{fields: []field{newField(member{value: draft}, schema, false)}}
	}
	required, _ := schema["required"].([]any)
	// The schema has no order, so the draft's comes first, and then what must be given.
	var names []string
	for _, name := range required {
		names = append(names, fmt.Sprint(name))
	}
	for _, name := range append(names, slices.Sorted(maps.Keys(properties))...) {
		if !slices.ContainsFunc(members, func(m member) bool { return m.name == name }) {
			members = append(members, member{name: name})
		}
	}
	form := resultForm{isObject: true}
	for _, m := range members {
		property, _ := properties[m.name].(map[string]any)
		form.fields = append(form.fields, newField(m, property, slices.Contains(names, m.name)))
	}
	return form
}

func newField(m member, schema map[string]any, required bool) field {
	f := field{member: m, required: required}
	f.hint, _ = schema["description"].(string)
	f.kind, _ = schema["type"].(string)
	if schema["type"] == nil && m.value == nil || f.kind == "" && isString(m.value) {
		f.kind = "string"
	}
	choices, _ := schema["enum"].([]any)
	if f.kind == "boolean" {
		choices = []any{true, false}
	}
	for _, choice := range choices {
		if encoded, err := json.Marshal(choice); err == nil {
			f.choices = append(f.choices, encoded)
		}
	}
	return f
}

func (f field) isNumber() bool { return f.kind == "number" || f.kind == "integer" }

// drafted returns the draft as the field shows it.
func (f field) drafted() string {
	return strings.TrimSpace(strings.ReplaceAll(textOf(f.value), "\r\n", "\n"))
}

// parse returns the value of what was typed, or nil for nothing.
func (f field) parse(typed string) (json.RawMessage, error) {
	choice := slices.IndexFunc(f.choices, func(c json.RawMessage) bool { return textOf(c) == typed })
	switch {
	case typed == f.drafted():
		return f.value, nil
	case typed == "":
		return nil, nil
	case choice >= 0:
		return f.choices[choice], nil
	case f.kind == "string":
		return quoted(typed), nil
	case f.isNumber():
		return number(typed)
	case !json.Valid([]byte(typed)):
		return nil, refuse.Invalid.Because(`Write it as JSON, such as ["a", "b"].`, `["가", "나"]처럼 JSON 형식으로 적어 주세요.`)
	}
	return json.RawMessage(typed), nil
}

// number takes commas only between thousands: "1,5" is a slip, and not 15.
func number(typed string) (json.RawMessage, error) {
	whole, fraction, _ := strings.Cut(typed, ".")
	groups := strings.Split(whole, ",")
	grouped := groups[0] != "" && !strings.Contains(fraction, ",") && !slices.ContainsFunc(groups[1:], func(g string) bool { return len(g) != 3 })
	plain := json.RawMessage(strings.ReplaceAll(typed, ",", ""))
	if _, err := strconv.ParseFloat(string(plain), 64); err != nil || !grouped || !json.Valid(plain) {
		return nil, refuse.Invalid.Because("Write a number, such as 1,200,000.", "1,200,000처럼 숫자만 적어 주세요.")
	}
	return plain, nil
}

func fieldName(i int) string { return "value-" + strconv.Itoa(i) }

// read returns the result that was posted, or nil if it is the draft.
func (form resultForm) read(r *ui.Request) (json.RawMessage, error) {
	var members []member
	changed := false
	for i, f := range form.fields {
		typed := f.drafted()
		if r.Form.Has(fieldName(i)) {
			typed = r.Typed(fieldName(i))
		}
		value, err := f.parse(typed)
		if err != nil {
			return nil, ui.About(fieldName(i), f.name, err)
		}
		if changed = changed || typed != f.drafted(); value != nil {
			members = append(members, member{f.name, value})
		}
	}
	switch {
	case !changed:
		return nil, nil
	case form.isObject:
		return objectOf(members), nil
	case len(members) == 0:
		return nil, refuse.Invalid.Because("The result is empty. Write one.", "결과가 비어 있습니다. 내용을 적어 주세요.")
	}
	return members[0].value, nil
}
