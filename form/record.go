package form

import (
	"slices"
	"strconv"
	"strings"
)

// A Fact is one value of the user's data under its key.
//
// A key is a path: "회사명", "담당자.이메일", "경력[1].회사". Values are always
// text, spelt as the user spelt them, so that 06236 keeps its zero.
type Fact struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// A Record is the user's data, in the order in which it was written.
type Record []Fact

// Get returns the value under key.
func (r Record) Get(key string) (value string, ok bool) {
	for _, fact := range r {
		if fact.Key == key {
			return fact.Value, true
		}
	}
	return "", false
}

// Set returns a copy of r in which key has the given value.
func (r Record) Set(key, value string) Record {
	out := slices.Clone(r)
	if i := slices.IndexFunc(out, func(f Fact) bool { return f.Key == key }); i >= 0 {
		out[i].Value = value
		return out
	}
	return append(out, Fact{key, value})
}

// Merge returns r with later laid over it. Groups merge key by key. A list is
// replaced whole, because a mix of two lists' rows is data that nobody wrote.
func (r Record) Merge(later Record) Record {
	replaced := make(map[string]bool, len(later))
	for _, fact := range later {
		replaced[outermostList(fact.Key)] = true
	}
	out := make(Record, 0, len(r)+len(later))
	for _, fact := range r {
		if !replaced[outermostList(fact.Key)] {
			out = append(out, fact)
		}
	}
	return append(out, later...)
}

// outermostList returns key up to its first list index, or all of it.
func outermostList(key string) string {
	steps := SplitKey(key)
	if i := slices.IndexFunc(steps, Step.IsIndex); i >= 0 {
		return JoinKey(steps[:i])
	}
	return key
}

// A Step is one part of a key: a name, or, where Name is empty, a list index
// counted from 0.
type Step struct {
	Name  string
	Index int
}

// IsIndex reports whether the step picks an item of a list.
func (s Step) IsIndex() bool { return s.Name == "" }

var keyEscaper = strings.NewReplacer(`\`, `\\`, `.`, `\.`, `[`, `\[`)

// JoinKey spells steps as a key. A backslash guards each dot, opening bracket
// and backslash inside a name.
func JoinKey(steps []Step) string {
	var key strings.Builder
	for i, step := range steps {
		if step.IsIndex() {
			key.WriteString("[" + strconv.Itoa(step.Index) + "]")
			continue
		}
		if i > 0 {
			key.WriteByte('.')
		}
		key.WriteString(keyEscaper.Replace(step.Name))
	}
	return key.String()
}

// SplitKey is the inverse of [JoinKey]. Brackets that hold no index are part of
// the name.
func SplitKey(key string) []Step {
	var steps []Step
	var name []byte
	endName := func() {
		if len(name) > 0 {
			steps = append(steps, Step{Name: string(name)})
			name = name[:0]
		}
	}
	for i := 0; i < len(key); i++ {
		switch c := key[i]; {
		case c == '\\' && i+1 < len(key):
			i++
			name = append(name, key[i])
		case c == '.':
			endName()
		case c == '[':
			digits, _, closed := strings.Cut(key[i+1:], "]")
			index, err := strconv.ParseUint(digits, 10, 31)
			if !closed || err != nil {
				name = append(name, c)
				continue
			}
			endName()
			steps = append(steps, Step{Index: int(index)})
			i += len(digits) + 1
		default:
			name = append(name, c)
		}
	}
	endName()
	return steps
}
