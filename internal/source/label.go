package source

import (
	"strings"
	"unicode/utf8"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/vocab"
)

// How much a text looks like a label rather than a value.
const (
	likeValue     = -1.0 // has a value's shape: a date, a phone number
	likeNothing   = 0.0
	likeWord      = 0.6 // known words, which may be either: 대표이사, 인건비
	likeAttribute = 1.0 // names a sort of value: 생년월일, 단가
)

const maxLabelLength = 30

func labelScore(text string) float64 {
	text = labelName(text)
	switch shape := korean.ShapeOf(text); {
	case text == "", shape == korean.ShapeYesNo, shape == korean.ShapeProse:
		return likeNothing
	case shape != korean.ShapeText:
		return likeValue
	}
	phrase := vocab.Default().Parse(text)
	if len(phrase) == 0 || utf8.RuneCountInString(text) > maxLabelLength {
		return likeNothing
	}
	score := likeWord
	switch head := phrase.Head().Class; {
	case head == vocab.Unknown:
		return likeNothing
	case head.IsAttribute(), head == vocab.Generic:
		score = likeAttribute
	}
	if phrase.HasClass(vocab.Unknown) {
		return score / 2
	}
	return score
}

func isLabel(text string) bool { return labelScore(text) >= likeWord }
func isValue(text string) bool { return labelScore(text) == likeValue }

// meanScore rates the texts that are not empty.
func meanScore(texts []string) float64 {
	texts = filled(texts)
	sum := 0.0
	for _, text := range texts {
		sum += labelScore(text)
	}
	return sum / float64(max(len(texts), 1))
}

// labelName returns a label on one line, without its colon or the star of a required item.
func labelName(text string) string {
	return strings.Trim(strings.Join(strings.Fields(tidyName(text)), " "), " :：*")
}

// The dots of "1. 성명", "Tel. No" and "3.1" part no path.
var prosaicDot = lazy.Regexp(`\.[\s\d)]|^\d+\.|\.\.`)

// labelPath reads a label such as 경력[0].회사 as a path, and any other as a name.
func labelPath(text string) []form.Step {
	name := labelName(text)
	if name == "" {
		return nil
	}
	if path := form.SplitKey(name); form.JoinKey(path) == name && !path[0].IsIndex() && !prosaicDot().MatchString(name) {
		return path
	}
	return []form.Step{{Name: name}}
}
