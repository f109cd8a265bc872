package analyzer

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/parallel"
	"github.com/seogi/seogi/internal/vocab"
)

// A site is a blank as its own line shows it, before the table or the page
// around it adds context.
type site struct {
	form.Blank
	start, end int  // the bytes of its line that it accounts for, unit and seal included
	tentative  bool // it ends its line, and may be no more than the end of a label
	opens      bool // an option that begins a new choice
}

// A line is the text between two line or paragraph breaks.
type line struct {
	paragraph *hwp.Paragraph
	index     int // of the paragraph in its place
	offset    int // of text in the paragraph
	text      string
	sites     []*site
}

func (l *line) isEmpty() bool { return len(l.sites) == 0 && strings.TrimSpace(l.text) == "" }

func (l *line) gap(start, end int, mode form.Mode) form.Gap {
	return form.Gap{Line: l.index, Start: l.offset + start, End: l.offset + end, Text: l.text[start:end], Mode: mode}
}

// isFree reports whether no site accounts for any of the bytes.
func (l *line) isFree(start, end int) bool {
	return !slices.ContainsFunc(l.sites, func(s *site) bool { return s.start < end && start < s.end })
}

// add records a site over text[start:end], keeping the sites in order.
func (l *line) add(kind form.Kind, start, end int, gaps ...form.Gap) *site {
	s := &site{start: start, end: end}
	s.Kind, s.Gaps, s.Expects.Type = kind, gaps, form.TypeText
	at := len(l.sites)
	for at > 0 && l.sites[at-1].start > start {
		at--
	}
	l.sites = slices.Insert(l.sites, at, s)
	return s
}

// addWhole records a site whose one gap is all that it accounts for.
func (l *line) addWhole(kind form.Kind, start, end int, mode form.Mode) *site {
	return l.add(kind, start, end, l.gap(start, end, mode))
}

// around returns the unclaimed text on both sides of text[start:end].
func (l *line) around(start, end int) (before, after string) {
	from, to := 0, len(l.text)
	for _, s := range l.sites {
		if s.end <= start && s.start < end {
			from = max(from, s.end)
		} else if s.start >= end && s.end > start {
			to = min(to, s.start)
		}
	}
	return l.text[from:start], l.text[end:to]
}

// words returns the text that no site accounts for.
func (l *line) words() string {
	var words strings.Builder
	at := 0
	for _, s := range l.sites {
		words.WriteString(l.text[at:max(at, s.start)] + " ")
		at = max(at, s.end)
	}
	return words.String() + l.text[at:]
}

// A scanner finds the sites in lines of text. It is safe for concurrent use.
type scanner struct {
	words  *vocab.Vocabulary
	fields map[*hwp.Paragraph][]*hwp.Field
	// worked is set once the signs have shown the form to be a worked example.
	worked bool

	signs   map[sign]bool
	signsMu sync.Mutex
	// phrases holds what has been parsed, since labels come again and again.
	phrases parallel.Cache[string, vocab.Phrase]
}

func (sc *scanner) note(s sign) {
	sc.signsMu.Lock()
	defer sc.signsMu.Unlock()
	sc.signs[s] = true
}

func (sc *scanner) parse(text string) vocab.Phrase {
	return sc.phrases.Get(text, func() vocab.Phrase { return sc.words.Parse(text) })
}

// head returns the word that says what text names.
func (sc *scanner) head(text string) vocab.Word { return sc.parse(text).Head() }

// scan splits a place into lines and finds their sites, the surest kinds first.
func (sc *scanner) scan(place hwp.Place) []*line {
	var lines []*line
	stacked := len(place.Paragraphs()) > 1 && len(stackedRoundMark().FindAllString(place.Text(), 2)) > 1
	for index, paragraph := range place.Paragraphs() {
		offset := 0
		for text := range strings.SplitSeq(paragraph.Text(), "\n") {
			l := &line{paragraph: paragraph, index: index, offset: offset, text: text}
			offset += len(text) + 1
			lines = append(lines, l)
			l.findControls(sc.fields[paragraph])
			if strings.TrimSpace(text) != "" {
				l.findNamedPlaceholders()
				l.findSkeletons()
				sc.findBracketedNames(l)
				l.findExamplesAfterColons()
				l.findPlaceholders()
				l.findLoneStandIns()
				sc.findPrintedValues(l)
				l.findTicks(stacked)
				sc.findGaps(l)
			}
			l.nameOptions()
			l.labelSites()
		}
	}
	joinPeriods(lines)
	sc.findLabelsOfSigner(lines)
	for i, l := range lines[:max(len(lines)-1, 0)] {
		sc.dropGapOfHeading(l, lines[i+1])
	}
	return lines
}

// findControls adds the click-here fields and check-box objects.
func (l *line) findControls(fields []*hwp.Field) {
	inLine := func(start, end int) (int, int, bool) {
		start, end = start-l.offset, min(end-l.offset, len(l.text))
		return start, end, start >= 0 && start <= len(l.text) && l.isFree(start, end)
	}
	for _, box := range l.paragraph.Boxes() {
		if start, end, ok := inLine(box.Range()); ok {
			s := l.addWhole(form.KindCheck, start, end, form.ModeCheckBox)
			s.Option, s.Expects.Type, s.Gaps[0].Piece = tidy(box.Caption()), form.TypeChoice, form.PieceTick
		}
	}
	// Inner fields come later and win over one that encloses them.
	for _, field := range slices.Backward(fields) {
		start, end, ok := inLine(field.Range())
		if !ok || field.Name() == "" && field.Filled() && hasLetters(field.Text()) {
			continue
		}
		s := l.addWhole(form.KindField, start, end, form.ModeField)
		s.Name, s.Sample = field.Name(), tidy(field.Text())
		if s.Sample == "" {
			s.Sample = tidy(field.Guide())
		}
		// A field without a name says what it is for in its guide.
		s.Name = cmp.Or(s.Name, askedBy(s.Sample))
		l.claimUnit(s)
	}
}

// claimUnit extends a site over the unit or the seal mark that follows it.
func (l *line) claimUnit(s *site) {
	_, after := l.around(s.start, s.end)
	if seal := sealAtStart().FindString(after); seal != "" {
		s.Signed, s.end = true, s.end+len(seal)
		return
	}
	quotes := len(after) - len(strings.TrimLeft(after, "”’」』\"'"))
	if _, length := korean.ChooseParticle("가", after[quotes:]); length > 0 {
		gap := l.gap(s.end+quotes, s.end+quotes+length, form.ModeExact)
		gap.Piece = form.PieceParticle
		s.Gaps = append(s.Gaps, gap)
		return
	}
	rest := strings.TrimLeft(after, " )]")
	match := unitAtStart().FindStringSubmatch(rest)
	if match == nil && s.Kind != form.KindField {
		match = countNoun().FindStringSubmatch(rest)
	}
	if match == nil || len(after)-len(rest) > 3 {
		return
	}
	s.end += len(after) - len(rest) + len(match[1])
	s.expectUnit(match[1])
	s.Expects.UnitPrinted = true
}

// expectUnit sets the unit and the type that follows from it.
func (s *site) expectUnit(unit string) {
	unit = strings.TrimRight(strings.ReplaceAll(unit, " ", ""), "정整")
	if unit == "KRW" {
		unit = "원"
	}
	s.Expects.Unit = unit
	if korean.Won(unit) > 0 {
		s.Expects.Type = form.TypeMoney
	} else if !slices.Contains([]string{"호", "요일", "급", "동", "학기", "층", "형"}, unit) {
		s.Expects.Type = form.TypeNumber
	}
}
