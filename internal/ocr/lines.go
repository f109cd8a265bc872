package ocr

import (
	"cmp"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/seogi/seogi/guard"
)

// A line is a line of text as Tesseract read it.
type line struct {
	text  string
	box   image.Rectangle
	words []word
	// chars counts its letters and digits, and sure is their sum of confidences from 0 to 1.
	chars, sure float64
}

type word struct {
	text string
	box  image.Rectangle
}

// parseLines reads Tesseract's text and its table of words, which it prints to
// one stream. The table has the boxes; only the text spaces Korean properly.
func parseLines(output string) (lines []line, ok bool) {
	const lineLevel, wordLevel, columns = "4", "5", 12
	var texts []string
	for text := range strings.Lines(output) {
		fields := strings.Split(strings.TrimRight(text, "\r\n"), "\t")
		number := func(i int) int {
			n, _ := strconv.ParseFloat(fields[i], 32)
			return int(n)
		}
		box := func() image.Rectangle {
			return image.Rect(0, 0, number(8), number(9)).Add(image.Pt(number(6), number(7)))
		}
		switch {
		case len(fields) != columns:
			if text = strings.TrimSpace(text); text != "" {
				texts = append(texts, text)
			}
		case fields[0] == lineLevel:
			lines = append(lines, line{box: box()})
		case fields[0] == wordLevel && len(lines) > 0:
			l, chars := &lines[len(lines)-1], float64(count(fields[11], isAlphanumeric))
			l.text, l.words = strings.TrimSpace(l.text+" "+fields[11]), append(l.words, word{fields[11], box()})
			l.chars, l.sure = l.chars+chars, l.sure+chars*float64(number(10))/100
		default:
			ok = true
		}
	}
	lines = slices.DeleteFunc(lines, func(l line) bool { return l.text == "" })
	for i := range lines {
		if len(texts) == len(lines) {
			lines[i].text = texts[i]
		}
		lines[i].text = tidy(lines[i].text)
	}
	// What is left out here is the edge of a bubble or the grain of a photo.
	return slices.DeleteFunc(lines, func(l line) bool {
		return l.sure <= 0.4*l.chars && count(l.text, unicode.IsDigit) < 4
	}), ok
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func count(text string, is func(rune) bool) (n int) {
	for _, r := range text {
		if is(r) {
			n++
		}
	}
	return n
}

var (
	looseHyphen = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\d) ?[-–—][-–— ]{0,3}(\d)`) })
	wideGap     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` {4,}`) })
	spaces      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` {2,3}`) })
)

// tidy closes up the hyphens in numbers, and makes a tab of a gap between columns.
func tidy(text string) string {
	text = spaces().ReplaceAllString(wideGap().ReplaceAllString(text, "\t"), " ")
	return looseHyphen().ReplaceAllString(text, "$1-$2")
}

// weight says how much was read with confidence. A doubtful character counts against.
func weight(lines []line) (sum float64) {
	for _, l := range lines {
		sum += l.sure - l.chars/2
	}
	return sum
}

// isLegible reports whether a reading has real words or numbers in it, which
// text on its side or head does not give.
func isLegible(lines []line) bool {
	var chars, good float64
	for _, l := range lines {
		if chars += l.chars; l.chars >= 4 && l.sure >= 0.8*l.chars {
			good += l.chars
		}
	}
	return good > chars/3
}

// merge takes each spot of the page from the better of two readings: the one
// that shows the guard more, or else the surer one.
func merge(first, second []line) []line {
	var merged []line
	for len(first) > 0 {
		ours, theirs := first[:1:1], []line(nil)
		first = first[1:]
		for grown := true; grown; {
			before := len(ours)
			theirs, second = takeOverlapping(theirs, second, ours)
			ours, first = takeOverlapping(ours, first, theirs)
			grown = len(ours) > before
		}
		if len(theirs) > 0 && merit(theirs) > merit(ours) {
			ours = theirs
		}
		merged = append(merged, ours...)
	}
	return append(merged, second...)
}

// takeOverlapping moves to taken the lines of from that lie on any of others.
func takeOverlapping(taken, from, others []line) (_, left []line) {
	for _, l := range from {
		if slices.ContainsFunc(others, func(o line) bool { return sameRow(l.box, o.box) && l.box.Overlaps(o.box) }) {
			taken = append(taken, l)
		} else {
			left = append(left, l)
		}
	}
	return taken, left
}

func sameRow(a, b image.Rectangle) bool {
	return 2*(min(a.Max.Y, b.Max.Y)-max(a.Min.Y, b.Min.Y)) > min(a.Dy(), b.Dy())
}

// merit ranks readings of one spot. Hangul counts extra, since with English
// loaded Tesseract is sure of reading 로 as 2, and 여권 as AHS.
func merit(lines []line) float64 {
	const finding, hangul = 100, 0.5
	text := layOut(lines)
	return finding*float64(len(guard.Scan(text))) + hangul*float64(count(text, isSyllable)) + weight(lines)
}

func isSyllable(r rune) bool { return r >= '가' && r <= '힣' }

// layOut puts lines in reading order. Those of one row share a line of text, so
// that a label stays beside its value.
func layOut(lines []line) string {
	lines = slices.SortedStableFunc(slices.Values(lines), func(a, b line) int {
		return cmp.Compare(a.box.Min.Y+a.box.Max.Y, b.box.Min.Y+b.box.Max.Y)
	})
	var rows []string
	for len(lines) > 0 {
		n := 1
		for n < len(lines) && sameRow(lines[0].box, lines[n].box) {
			n++
		}
		slices.SortStableFunc(lines[:n], func(a, b line) int { return cmp.Compare(a.box.Min.X, b.box.Min.X) })
		var text strings.Builder
		for i, l := range lines[:n] {
			switch {
			case i == 0:
			case l.box.Min.X-lines[i-1].box.Max.X > 2*l.box.Dy():
				text.WriteByte('\t')
			default:
				text.WriteByte(' ')
			}
			text.WriteString(l.text)
		}
		rows, lines = append(rows, text.String()), lines[n:]
	}
	return strings.Join(rows, "\n")
}
