package extract

import (
	"strings"

	"github.com/seogi/seogi/internal/korean"
)

const (
	emptyBoxes  = "□☐❏❑▢◻⬜\u20de\uf06f\uf0a8"
	tickedBoxes = "☑☒✅▣■"
)

var (
	tickMark  = pattern(`[` + tickedBoxes + `]|\[·*[√✓✔∨VvOo○●■]·*\]|\(·*[√✓✔∨VvO○●]·*\)|[` + emptyBoxes + `]?[√✓✔]|●`)
	emptyMark = pattern(`[` + emptyBoxes + `]|\[·+\]|[가-힣]·?\(·{1,7}\)(?:$|[^가-힣])`)
	// A form shows the mark in saying how to use it: [ ]에는 √표를 합니다.
	aboutTicks = pattern(`^[’”'"]?·*(?:표|체크|로·|를·)`)
	optionEnd  = pattern(`·{2,}|\t|[,/※:(\[` + emptyBoxes + tickedBoxes + `]`)
)

func hasMarks(text string) bool { return tickMark().MatchString(text) || emptyMark().MatchString(text) }

// findTicks adds the marks that are ticked.
func (s *scan) findTicks(l line) {
	for _, match := range tickMark().FindAllStringIndex(l.text, -1) {
		mark, after := l.text[match[0]:match[1]], l.text[match[1]:]
		// Filled squares and circles are bullets too, unless empty ones are near.
		isBullet := (mark == "■" || mark == "▣") && (!s.nearBoxes || strings.Contains(after, "서식")) || mark == "●" && !strings.ContainsAny(l.text, "○◯")
		if isBullet || aboutTicks().MatchString(after) || !s.isFree(l, match[0], match[1]) {
			continue
		}
		f := &find{place: s.place, line: l.index, start: l.offset + match[0], end: l.offset + match[1], label: s.label, tick: true}
		switch {
		case mark[0] == '[' || mark[0] == '(':
			f.blank = mark[:1] + "  " + mark[len(mark)-1:]
		case mark == "●":
			f.blank = "○"
		default:
			f.blank = "□"
		}
		// Only where the line opens with a mark is it plain that options follow theirs.
		if first := min(match[0], firstIndex(emptyMark().FindStringIndex(l.text), len(l.text)),
			tickMark().FindStringIndex(l.text)[0]); korean.Letters(l.text[:first]) == "" {
			after = strings.TrimSpace(after)
			f.text = after[:firstIndex(optionEnd().FindStringIndex(after), len(after))]
		}
		s.finds = append(s.finds, f)
	}
}

func firstIndex(match []int, otherwise int) int {
	if match == nil {
		return otherwise
	}
	return match[0]
}
