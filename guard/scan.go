package guard

import "strings"

// Scan returns the sensitive values in text, in order and without overlaps.
func Scan(text string) []Finding {
	l := theLexicon()
	seen := l.survey(text)
	if seen.signs&^signTopic == 0 {
		return nil
	}
	return settle(text, append(l.find(text, seen), l.findInColumns(text)...))
}

// ScanLabeled is like [Scan] for a text that stands under or beside a label,
// such as a table cell: ten bare digits are an account under 계좌번호, and nothing
// under 주문번호. The label itself is not scanned, and offsets are into text.
func ScanLabeled(label, text string) []Finding {
	if strings.TrimSpace(label) == "" {
		return Scan(text)
	}
	l := theLexicon()
	return settle(text, append(l.findUnder(l.prefix(label), text), l.findInColumns(text)...))
}

// prefix returns a label as it would stand before its value in a line.
func (l *lexicon) prefix(label string) string {
	label = strings.Join(strings.Fields(label), " ")
	// A note in brackets would only stand between the label and the value.
	if i := strings.IndexAny(label, "(※"); i > 0 && l.hasCue(label[:i]) && !strings.Contains(label[i:], "주민") {
		label = label[:i]
	}
	return label + ": "
}

// findUnder is like find for a text that a prefix leads into.
func (l *lexicon) findUnder(prefix, text string) []Finding {
	var found []Finding
	both := prefix + text
	for _, f := range l.find(both, l.survey(both)) {
		if f.End > len(prefix) {
			f.Start, f.End = max(f.Start-len(prefix), 0), f.End-len(prefix)
			found = append(found, f)
		}
	}
	return found
}

func (l *lexicon) hasCue(text string) bool {
	for i := range text {
		if c, _ := l.forward.match(text, i, after); c != noCue && c != cueNumber {
			return true
		}
	}
	return false
}

// A scanner is the second tier at work on one text. Each family of rules looks
// a bounded way around its anchor, which keeps the time linear.
type scanner struct {
	*lexicon
	text  string
	found []Finding

	// The last long number: its label may serve a list, but reaches no further.
	lastEnd   int
	lastLabel label
}

// find runs the rules that the signs call for. The result is yet to be settled.
func (l *lexicon) find(text string, seen survey) []Finding {
	s, signs := scanner{lexicon: l, text: text}, seen.signs
	if signs&signDigits != 0 {
		s.numbers(seen.from, seen.to)
	}
	if signs&signAt != 0 {
		s.emails()
	}
	if signs&signSecret != 0 {
		s.secrets()
	}
	if signs&signLongWord != 0 {
		s.keys()
	}
	if signs&signStreet != 0 {
		s.addresses()
	}
	return s.found
}

func (s *scanner) report(t Type, start, end int, sure bool) {
	s.found = append(s.found, Finding{Type: t, Start: start, End: end, Sure: sure})
}
