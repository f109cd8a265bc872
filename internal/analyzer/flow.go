package analyzer

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
)

var (
	annexMark = pattern(`^·*(?:■[^\[]{0,60})?[\[【<〈(〔]·*(?:별·*지|별·*첨|붙·*임|서·*식|양·*식|첨·*부|별·*표)[^\]】>〉〕]{0,24}?[\]】>〉)〕]` +
		`|^·*(?:별지|별첨|붙임|서식|양식)·*제?·*\d+(?:-\d+)?호?(?:·*서식)?·*$`)
	titleEnd = pattern(`(?:서|장|증|표|원|계|부|록|카드|명단|대장|현황|사항|연혁|양식|서식|공고|공고문|공문)$`)
)

// isTitle reports whether a line is set like the title of a form.
func isTitle(l *line) bool {
	text := strings.TrimSpace(l.text)
	if text == "" || len(text) > 200 || l.hasTick() {
		return false
	}
	shape := l.paragraph.ShapeAt(l.offset + strings.Index(l.text, text))
	centred := l.paragraph.Style().Align == hwp.Center || strings.HasPrefix(l.text, "     ")
	name := korean.Letters(withoutGloss(text))
	return (shape.Size >= 1500 || shape.Size >= 1300 && shape.Bold && centred) && len(name) > 6 && titleEnd().MatchString(name) &&
		!hasColon(text) && (centred || !bullet().MatchString(text)) && !addressee().MatchString(name)
}

var (
	// trailsOff matches the end of a line whose sentence goes on in the next.
	trailsOff = pattern(`(?:[을를은는며]|에게|하여|하고|으로|에서|[,.])·*$`)
	paperSize = pattern(`^\d{3}·*(?:mm|㎜)`)
)

var addressee = pattern(`(?:청|시|회|단|원|소|서|총|학|교|사|터|부|국|관)장$`)

// A flow follows the text in reading order, to know what each blank stands under.
type flow struct {
	parts   []form.Part
	section string
	// sectionIn is the table that holds the section's heading, if one does.
	sectionIn *hwp.Table
	// recent is the last text read, and unit that of a recent note on units.
	recent, unit string
	// unitIn is the table that holds that note, if one does.
	unitIn *hwp.Table
	// isOffices is set from a note that says so of what follows, to the next heading.
	isOffices bool
	// signed is set once the part has reached its closing signature.
	signed bool
}

func (f *flow) part() *form.Part { return &f.parts[len(f.parts)-1] }

// read takes in a line. A line of a table counts as a heading only if the table says so.
func (f *flow) read(l *line, mayHead bool) {
	text := strings.TrimSpace(l.text)
	if text == "" {
		return
	}
	if mark := annexMark().FindString(firstRunes(text, 90)); mark != "" && len(text) < 250 && !isSentence(text) && l.opensPlace() {
		f.open(l)
		f.part().Annex = tidy(mark)
		if rest := tidy(text[len(mark):]); titleEnd().MatchString(rest) {
			f.section = rest
		}
		f.unit = moneyUnitOf(text)
		return
	}
	if isTitle(l) {
		if part := f.part(); part.Title != "" && (f.signed || part.Blanks > 0 && l.paragraph.Page() > part.Page && part.Annex == "") {
			f.open(l)
		}
		if f.part().Title == "" || f.part().Blanks == 0 && f.part().Annex == "" {
			f.part().Title = tidy(text)
		}
		f.setSection(tidy(text), l)
		return
	}
	if f.isOffices && l.paragraph.Cell() == nil && !isNote(text) && strings.Contains(text, "동의") {
		f.isOffices = false // the office consents to nothing
	}
	f.isOffices = f.isOffices || f.part().Blanks > 0 && len(text) < 150 && strings.ContainsAny(text, "아이") && officeBelow().MatchString(text)
	hasUnit := strings.Contains(text, "단") && unitNote().MatchString(text)
	if hasUnit {
		f.unit = namedUnit(text)
		if l.paragraph.Cell() == nil {
			f.unitIn = nil
		}
		text = strings.TrimSpace(withoutGloss(text))
	}
	// A heading may go on to ask for its own total: □ 소요 예산 : ___천원.
	if len(l.sites) > 0 && l.paragraph.Cell() == nil && strings.HasPrefix(text, "□") && !l.hasTick() && l.sites[0].Label != "" {
		f.setSection(l.sites[0].Label, l)
	}
	if mayHead && isHeadingLine(l, text) {
		if f.setSection(cleanLabel(strings.Trim(text, "<>[]【】〈〉")), l); !hasUnit && len(f.section) > 0 && bullet().MatchString(text) {
			f.unit, f.unitIn = moneyUnitOf(text), nil
		}
	}
	if hasLetters(text) && !l.hasTick() && !isNote(text) {
		f.recent = tidy(lastRunes(text, 2*contextRunes))
	}
}

func (f *flow) setSection(heading string, l *line) {
	f.section, f.sectionIn, f.isOffices = heading, nil, false
	if cell := l.paragraph.Cell(); cell != nil {
		f.sectionIn = cell.Table()
	}
}

// opensPlace reports whether no text stands before the line in its cell.
func (l *line) opensPlace() bool {
	cell := l.paragraph.Cell()
	return cell == nil || strings.HasPrefix(strings.TrimSpace(cell.Text()), strings.TrimSpace(l.text))
}

func isHeadingLine(l *line, text string) bool {
	text, _, _ = strings.Cut(text, "※")
	plain := withoutGloss(text)
	if strings.HasPrefix(text, "[") {
		plain = text
	}
	switch {
	case isNote(text) || strings.HasPrefix(text, "-") || l.hasTick() || !readsAsLabel(plain):
		return false
	case slices.ContainsFunc(l.sites, func(s *site) bool { return unclosedBracket(l.text[:s.start]) < 0 }):
		return false // a heading has gaps only in a remark
	case len(l.sites) > 0 && hangulCount(l.words()) == 0:
		return false
	case hasColon(strings.TrimRight(plain, ":： ")) || paperSize().MatchString(text):
		return false
	}
	return !trailsOff().MatchString(lastRunes(plain, 4)) && !namesTheGap().MatchString(lastRunes(korean.Letters(plain), 2))
}

// open starts a new part, unless the present one has nothing yet.
func (f *flow) open(l *line) {
	if part := f.part(); part.Blanks > 0 || part.Annex != "" && part.Title != "" {
		f.parts = append(f.parts, form.Part{Number: len(f.parts) + 1})
	}
	*f = flow{parts: f.parts}
	*f.part() = form.Part{Number: f.part().Number, Page: l.paragraph.Page()}
}

// A block hands the words that open a signature block on to its further lines.
type block struct {
	groups []string
	last   *site
}

// read gives the sites of a line the groups of the lines before.
func (b *block) read(l *line, sc *scanner) {
	if len(l.sites) == 0 {
		if text := cleanLabel(l.text); text != "" {
			*b = block{}
			if hangulCount(text) < 8 && sc.head(text).Class.IsParty() {
				b.groups = []string{text}
			}
		}
		return
	}
	first := l.sites[0]
	sc.spreadParty(l)
	isNextSigner := b.last != nil && b.last.Signed && ordinalOpener().MatchString(strings.TrimSpace(l.text))
	if len(first.Groups) > 0 || first.Kind == form.KindDate && first.Label == "" || isNextSigner {
		b.groups = slices.DeleteFunc(slices.Clone(first.Groups), func(group string) bool { return !sc.parse(group).NamesParty() })
	}
	if party := sc.partyOpening(first.Label); party != "" && len(b.groups) > 0 && len(first.Groups) == 0 && !strings.Contains(party, "담당") {
		b.groups = []string{party}
	}
	for _, s := range l.sites {
		if len(s.Groups) == 0 && s.Label != "" {
			s.Groups = b.groups
		}
	}
	// A line that is all frame continues the one above: the figures under an amount in words.
	isAllFrame := first.Label == "" && first.Kind != form.KindDate && first.Kind != form.KindProse && !first.Signed &&
		(first.Expects.Type != form.TypeText || first.Kind == form.KindCheck || !hasLetters(l.words()))
	if isAllFrame && b.last != nil && first.Expects.Type == b.last.Expects.Type {
		for _, s := range l.sites {
			if s.Label == "" {
				s.Label, s.Groups = b.last.Label, b.last.Groups
			}
		}
	}
	b.last = l.sites[len(l.sites)-1]
}

// labelLines carries context from line to line within one cell.
func labelLines(lines []*line, sc *scanner) {
	var b block
	var heading, recent string
	for i, l := range lines {
		b.read(l, sc)
		isUnderLabel := i == 1 && len(lines) < 4 && !isSentence(lines[0].text) && !yearOnly().MatchString(heading)
		for _, s := range l.sites {
			s.Section = heading
			if s.Before == "" && (s.Kind == form.KindCheck || s.Kind == form.KindDate) {
				s.Before = recent
			}
			if s.Label == "" && (s.Kind == form.KindProse || isUnderLabel && !s.Signed) {
				s.Label = heading
			}
		}
		if text := strings.TrimSpace(l.text); len(l.sites) == 0 && hasLetters(text) {
			if recent = tidy(lastRunes(text, 2*contextRunes)); isHeadingLine(l, text) {
				heading = cleanLabel(text)
			}
		}
	}
}

// moneyUnitOf returns the unit of money that a heading names in brackets.
func moneyUnitOf(heading string) string {
	if !strings.Contains(heading, "원") {
		return ""
	}
	if unit := namedUnit(heading); korean.Won(unit) > 0 {
		return unit
	}
	return ""
}
