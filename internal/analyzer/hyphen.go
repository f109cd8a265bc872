package analyzer

import (
	"strings"

	"github.com/seogi/seogi/form"
)

var (
	hyphenFrame = pattern(`(?:\((·+)\)|(·+)[-－])(·+)(?:[-－](·*))?`)
	mailFrame   = pattern(`[:：)](·{2,})@(·{2,}|·*$)`)
	// maskedRest matches the second half of a resident number that the form does not want.
	maskedRest  = pattern(`^[-－]·*[\d□]?[*xX×●]{6,7}`)
	mobileFrame = pattern(`(010)·*[-－](·{2,})[-－](·*)`)
)

// findHyphenFrames adds the frames of numbers: "(    )    -    ", "    -    ".
func (l *line) findHyphenFrames() {
	if !strings.ContainsAny(l.text, "-－") {
		return
	}
	for _, match := range mobileFrame().FindAllStringSubmatchIndex(l.text, -1) {
		if l.isFree(match[0], match[1]) && !isPartOfWord(l.text, match[2], match[3]) {
			l.addGroups(match)
		}
	}
	for _, match := range hyphenFrame().FindAllStringSubmatchIndex(l.text, -1) {
		before, after := l.text[:match[0]], l.text[match[1]:]
		frame := l.text[match[0]:match[1]]
		closed := after == "" || strings.HasPrefix(after, ")") || strings.HasPrefix(after, "(") && strings.HasSuffix(frame, "   ")
		if !l.isFree(match[0], match[1]) || !strings.ContainsAny(frame, "-－") || !closed && !strings.HasSuffix(frame, "    ") ||
			!strings.Contains(frame, "  ") || before == "" && !closed {
			continue
		}
		l.addGroups(match)
	}
}

// findMailFrames adds the frames of mail addresses: ____ @ ____.
func (l *line) findMailFrames() {
	if !strings.Contains(l.text, "@") {
		return
	}
	for _, match := range mailFrame().FindAllStringSubmatchIndex(l.text, -1) {
		if match[0] = match[2]; l.isFree(match[0], match[1]) {
			l.addGroups(match)
		}
	}
}

// addGroups adds a frame whose submatches take the groups of a number.
func (l *line) addGroups(match []int) {
	s := l.add(form.KindSplit, match[0], match[1])
	s.Expects.Skeleton = l.text[match[0]:match[1]]
	for i := 2; i < len(match); i += 2 {
		if match[i] >= 0 {
			gap := l.gap(match[i], match[i+1], form.ModeExact)
			gap.Piece, gap.Index = form.PieceGroup, len(s.Gaps)
			s.Gaps = append(s.Gaps, gap)
		}
	}
}
