package analyzer

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
)

// A sign suggests that a form is printed with an example already filled in,
// in plain ink and with nothing to mark it.
type sign int

const (
	signMarkedSample sign = iota // 홍길동, 예)
	signPrintedDate
	signPrintedSigner
	signPrintedPerson
	signPrintedContact
	signWorkedRow
	signStockName // 김철수, ABC상사
)

// isWorkedExample reports whether the first reading found enough signs. Longer
// documents are notices, whose printed values are meant.
func (r *reader) isWorkedExample(pages int) bool {
	const fewestSigns, mostPages = 2, 3
	return len(r.signs) >= fewestSigns && len(r.parts) == 1 && pages <= mostPages
}

var (
	printedDate   = pattern(`^·*((?:19|20)\d\d·*[년./-]·*\d{1,2}·*[월./-]·*\d{1,2}·*[일.]?(?:·*\(?[월화수목금토일](?:요일)?\)?)?(?:·+\d{1,2}:\d\d)?)·*$`)
	printedSigner = pattern(`(?:^|[:：]|·)·*([가-힣]·?[가-힣]·?[가-힣])·*` + sealMark)
	stockName     = pattern(`^·*(?:\(주\)|㈜)?·*(?:김철수|이영희|아무개|ABC|XYZ|가나다(?:$|상사)|[○O]{2}[부팀과]$)|-1111-|-1234-`)
	stockPerson   = pattern(`^[김이박최](?:대표|담당|사장|팀장|과장|대리|사원|학생|교수)$`)
	labelledValue = pattern(`^([^:：]{1,59}[^:：\d])[:：]·*([^:：]*[^:：\s])·*$`)
)

// findPrintedValues notes the signs in a line and, in a worked example, adds its
// printed values as samples.
func (sc *scanner) findPrintedValues(l *line) {
	if len(l.text) > 160 || isNote(l.text) {
		return
	}
	add := func(start, end int) *site {
		s := &site{}
		if sc.worked && l.isFree(start, end) {
			s = l.addWhole(form.KindPlaceholder, start, end, form.ModeExact)
			s.Sample, s.Printed = l.text[start:end], true
			l.claimUnit(s)
		}
		return s
	}
	for _, match := range printedSigner().FindAllStringSubmatchIndex(l.text, -1) {
		if name := korean.Letters(l.text[match[2]:match[3]]); sc.isNameOfPerson(name) && !strings.Contains(l.text, "직인") {
			sc.note(signPrintedSigner)
			add(match[2], match[3])
		}
	}
	if stockName().MatchString(l.text) {
		sc.note(signStockName)
	}
	if match := printedDate().FindStringSubmatchIndex(l.text); match != nil && !l.fillsCell() {
		sc.note(signPrintedDate)
		add(match[2], match[3]).Expects.Type = form.TypeDate
	}
	if match := labelledValue().FindStringSubmatchIndex(l.text); match != nil && len(l.sites) == 0 {
		label, value := cleanLabel(l.text[match[2]:match[3]]), l.text[match[4]:match[5]]
		if printedDate().MatchString(withoutGloss(value)) {
			sc.note(signPrintedDate)
		}
		areShort := hangulCount(label) < 7 && hangulCount(value) < 20
		if areShort && hasLetters(value) && !isSentence(value) && !boxMark().MatchString(value) && !strings.Contains(value, "  ") {
			add(match[4], match[5])
		}
	}
}

// fillsCell reports whether the line is all that its cell holds.
func (l *line) fillsCell() bool {
	cell := l.paragraph.Cell()
	return cell != nil && strings.TrimSpace(cell.Text()) == strings.TrimSpace(l.text)
}

func (sc *scanner) isNameOfPerson(text string) bool {
	return stockPerson().MatchString(text) || korean.LooksLikePerson(text) && !slices.ContainsFunc(sc.parse(text), isTelling)
}
