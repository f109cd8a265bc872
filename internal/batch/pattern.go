package batch

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/locale"
)

// ordinalField stands for the record's number in a pattern.
const ordinalField = "#"

var (
	field     = lazy.Regexp(`\{([^{}]*)\}`)
	extension = lazy.Regexp(`(?i)\.hwpx?$`)
)

// A Pattern makes a file's name from its row: "{이름}_{번호}".
type Pattern struct {
	text string
	// keys are the data's keys, by the fields that name them.
	keys   map[string]string
	digits int
}

// ParsePattern reads a pattern for count records with the keys of sample.
func ParsePattern(text string, sample form.Record, count int) (*Pattern, error) {
	p := &Pattern{text: extension().ReplaceAllString(norm.NFC.String(text), ""), keys: map[string]string{}, digits: len(strconv.Itoa(count))}
	switch literal := field().ReplaceAllString(p.text, ""); {
	case strings.ContainsAny(literal, "{}"):
		return nil, &PatternError{english: "a brace is not closed", korean: "중괄호의 짝이 맞지 않습니다"}
	case strings.ContainsAny(literal, `/\`):
		return nil, &PatternError{english: "it names a file, and cannot hold a folder", korean: "파일 이름에는 폴더를 넣을 수 없습니다"}
	}
	for _, match := range field().FindAllStringSubmatch(p.text, -1) {
		key, found := findKey(match[1], sample)
		if !found && match[1] != ordinalField {
			var keys []string
			for _, fact := range sample {
				keys = append(keys, fact.Key)
			}
			return nil, &PatternError{"no column with values is called %s; there are: %s",
				"값이 있는 열 중에 %s 열이 없습니다. 쓸 수 있는 열: %s", []any{match[0], strings.Join(keys, ", ")}}
		}
		p.keys[match[0]] = key
	}
	return p, nil
}

// findKey forgives spacing, because headers are often spread: "성  명".
func findKey(name string, sample form.Record) (string, bool) {
	if _, found := sample.Get(name); found {
		return name, true
	}
	i := slices.IndexFunc(sample, func(f form.Fact) bool { return korean.Letters(f.Key) == korean.Letters(name) })
	if i < 0 || korean.Letters(name) == "" {
		return "", false
	}
	return sample[i].Key, true
}

// expand returns the pattern with the values of the record at an index.
func (p *Pattern) expand(index int, data form.Record) string {
	return field().ReplaceAllStringFunc(p.text, func(name string) string {
		if p.keys[name] == "" {
			return p.ordinal(index)
		}
		value, _ := data.Get(p.keys[name])
		return value
	})
}

func (p *Pattern) ordinal(index int) string { return fmt.Sprintf("%0*d", p.digits, index+1) }

// stem returns the safe name, without an extension, of the record at an index.
func (p *Pattern) stem(index int, data form.Record) string {
	if stem := safeStem(p.expand(index, data)); korean.Letters(stem) != "" {
		return stem
	}
	return p.ordinal(index)
}

// A PatternError says why a pattern cannot be used.
type PatternError struct {
	english, korean string
	args            []any
}

func (e *PatternError) Error() string { return e.Message(locale.English) }

// Message names the cause.
func (e *PatternError) Message(lang locale.Language) string {
	return lang.Text("the name pattern: ", "파일 이름 규칙: ") + lang.Format(e.english, e.korean, e.args...)
}
