package analyzer

import (
	"strings"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
)

// isGuide reports whether a line is nothing but an example or an instruction.
func (l *line) isGuide() bool {
	return len(l.sites) == 0 && hasLetters(l.text) && (readsAsSample(l.text) && !isNote(l.text) || inGuideInk([]*line{l}))
}

// isGuideInk reports whether a shape is that of guide text, which a form sets
// apart by colour, by paleness or by italics.
func isGuideInk(shape hwp.CharShape) bool {
	r, g, b := int(shape.Color.R), int(shape.Color.G), int(shape.Color.B)
	brightest, darkest := max(r, g, b), min(r, g, b)
	return shape.Italic || brightest-darkest > 90 && brightest > 150 || darkest > 100 && darkest < 235
}

// inGuideInk reports whether all the letters of the lines are in guide ink.
func inGuideInk(lines []*line) bool {
	found := false
	for _, l := range lines {
		text := l.paragraph.Text()
		for _, run := range l.paragraph.Runs() {
			if !hasLetters(text[run.Start:run.End]) {
				continue
			}
			if !isGuideInk(run.Shape) {
				return false
			}
			found = true
		}
	}
	return found
}

// readsAsSample reports whether text says of itself that it is an example or
// an instruction to the filler.
func readsAsSample(text string) bool {
	text = strings.TrimSpace(text)
	if exampleMark().MatchString(firstRunes(text, 12)) || len(text) < 80 && sampleValue().MatchString(text) {
		return true
	}
	if korean.ShapeOf(text) == korean.ShapeEmail && strings.ContainsAny(text, "0○OX") {
		return true
	}
	if isRemark := isNote(text) || strings.HasPrefix(text, "("); isRemark && lengthLimit().MatchString(lastRunes(text, 8)) {
		return true
	}
	firstLine, _, _ := strings.Cut(text, "\n")
	return hangulCount(strings.Trim(firstLine, "()")) > 4 && instruction().MatchString(lastRunes(firstLine, 16))
}

var fieldGuide = pattern(`^(?:이곳[에을] |여기에 )?(?:마우스로 누르고 )?([가-힣 ]{1,20}?)[을를]? ?(?:입력|작성|기재)`)

// manner matches words that say how to write, and not what.
var manner = pattern(`(?:들어|하여|으로|대로|위주로|하게|히)$`)

// askedBy returns what an instruction asks for: the 제목 of 제목을 입력하세요.
func askedBy(guide string) string {
	if asked := fieldGuide().FindStringSubmatch(strings.Trim(guide, "- ")); asked != nil && asked[1] != "내용" && !manner().MatchString(asked[1]) {
		return asked[1]
	}
	return ""
}
