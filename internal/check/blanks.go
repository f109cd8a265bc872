package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/vocab"
)

var (
	// standIn matches what no real value holds.
	standIn = lazy.Regexp(`[○◯〇OＯ△□×X]\s?[○◯〇OＯ△□×X]|ㅇㅇ|xx|ooo|\{\{|\$\{|홍\s*길\s*동|123-?45-?678|1234-?5678|111111|(?:^|\D)00(?:[년월일명개원]|[.-]00)|^0+,000|^[\s※*(<\[]*(?:예\s*시?\s*\d?\s*[)>\]:]|[Ee][Xx]\s*[).:])`)
	// instruction matches the end of a request to the filler.
	instruction = lazy.Regexp(`(?:작성|기재|기입|입력|기술|서술|적어|써)\s*(?:하세요|하십시오|하시오|해?\s*주세요|바랍니다|요망|할\s*것)?[.)\s]*$`)
	// masked matches a name that its writer has partly hidden: 김○○.
	masked = lazy.Regexp(`^\s*[가-힣][○◯〇O*]{2}\s*$`)
)

// findSamples reports the example text that still stands in blanks, once a place.
func (c *checker) findSamples() {
	for _, b := range c.analysis.Blanks {
		if b.Sample == "" || b.Printed || b.OffLimits != "" || b.Kind == form.KindField || c.guided[b.At] || c.reported(b.At, "sample-text") {
			continue
		}
		line := c.place(b.At).Paragraphs()[b.Gaps[0].Line]
		look := line.ShapeAt(b.Gaps[0].Start)
		plain := look.Color == hwp.Color{} && !look.Italic
		sure := standIn().MatchString(b.Sample)
		// Colour alone may be the form's style, and wording alone the user's own.
		likely := hasLetters(b.Sample) && (isRemark(b.Sample) || !plain && (look.Italic || instruction().MatchString(b.Sample)))
		if masked().MatchString(line.Text()) || !sure && !likely {
			continue
		}
		text := b.Sample
		if len(b.Sample) < len(line.Text()) {
			text = line.Text()
		}
		c.report(b.At, Finding{Code: "sample-text", Sure: sure, Text: text, Message: c.Text(
			"sample or guide text is still here", "예시나 안내 문구가 그대로 남아 있습니다")})
	}
}

var (
	requiredMark = lazy.Regexp(`[(\[<※*]\s*필수\s*(?:기재|입력|항목|사항)?\s*(?:[)\]>]|$)|^필수\s*(?:기재|입력)`)
	// starRule matches the note that gives a star its meaning: "* 표시는 필수 항목".
	starRule = lazy.Regexp(`[*＊★]\W{0,3}(?:표시?|는|은|항목).{0,16}(?:필수|반드시)|필수.{0,12}[(\[]\s*[*＊★]\s*[)\]]|^\s*[*＊★]\s*필수\s*(?:입력|기재|항목)`)
)

// findEmptyBlanks reports the empty blanks that a form cannot do without.
func (c *checker) findEmptyBlanks() {
	starred := c.formsWith(func(p hwp.Place) bool { return starRule().MatchString(p.Text()) })
	told := make(map[string]bool)
	for i := range c.analysis.Blanks {
		b := &c.analysis.Blanks[i]
		if b.OffLimits != "" || b.Printed || b.Copy > 0 || b.Kind == form.KindCheck || b.Row != nil && (b.Row.Index > 0 || b.Row.Total) ||
			c.reported(b.At, "sample-text") || !c.isUnanswered(b) {
			continue
		}
		f := Finding{Code: "empty-blank", Text: cmp.Or(b.Label, b.Name, b.Expects.Skeleton)}
		switch {
		case c.isMarkedRequired(b, slices.Contains(starred, b.Form)):
			f.Sure, f.Message = true, c.Text("this blank is required, and is empty", "필수 항목이 비어 있습니다")
		case !c.isFillers(b):
			continue
		case b.Signed:
			f.Message = c.Text("there is no name before the seal or signature", "서명·날인란에 이름이 없습니다")
		case c.datesASignature(b):
			f.Sure, f.Message = true, c.Text("the form is not dated", "작성 날짜가 비어 있습니다")
		case c.identifies(b):
			f.Message = c.Text("this blank says who is submitting, and is empty", "제출자를 밝히는 칸이 비어 있습니다")
		case b.Kind == form.KindField && b.Sample != "": // its guide is not printed, but shows on screen
			f.Message = c.Text("this field is empty, and shows its guide text", "입력란이 비어 있어 안내 문구가 보입니다")
		default:
			continue
		}
		if slot := cmp.Or(b.Series, b.ID); !told[slot] {
			told[slot] = true
			c.report(b.At, f)
		}
	}
}

// isUnanswered tells an empty blank from the spare room beside a value.
func (c *checker) isUnanswered(b *form.Blank) bool {
	if b.Kind == form.KindLabelInCell {
		return !c.edited(c.place(b.At))
	}
	if b.Kind == form.KindField { // which stays a blank once it is filled
		line := c.place(b.At).Paragraphs()[b.Gaps[0].Line]
		return !slices.ContainsFunc(c.doc.Fields(), func(f *hwp.Field) bool {
			if f.Paragraph() != line || !f.Filled() {
				return false
			}
			start, _ := f.Range()
			return start == b.Gaps[0].Start && strings.TrimSpace(f.Text()) != ""
		})
	}
	if b.Signed {
		// A name that has been written there reads as the label of what room is left.
		head := c.words.Parse(b.Label).Head()
		return head.Class.IsParty() || head.Class.IsAttribute() || head.Sense == "name"
	}
	return true
}

func (c *checker) isMarkedRequired(b *form.Blank, starsRequire bool) bool {
	labels := slices.Concat([]string{b.Label}, b.ColumnHeaders)
	// The analyzer takes the stars off a label.
	if cell, ok := c.place(b.At).(*hwp.Cell); ok && b.Row == nil && leftOf(cell) != nil {
		labels = append(labels, leftOf(cell).Text())
	}
	return slices.ContainsFunc(labels, func(label string) bool {
		return requiredMark().MatchString(label) || starsRequire && strings.ContainsAny(label, "*＊★")
	})
}

// isFillers reports whether nothing says that a blank is for another party, or
// for a case that may not arise.
func (c *checker) isFillers(b *form.Blank) bool {
	for _, text := range slices.Concat([]string{b.Label, b.Owner}, b.Groups, b.RowHeaders, b.Beside) {
		if c.words.Parse(text).HasClass(vocab.Other, vocab.Role) || optional().MatchString(text) {
			return false
		}
	}
	return b.Row == nil
}

var optional = lazy.Regexp(`선택|해당|경우|있을|대리|공동|보호자`)

// datesASignature reports whether a blank is a date on a line of its own, soon
// before a seal mark or the addressee.
func (c *checker) datesASignature(b *form.Blank) bool {
	const near = 8
	if b.Expects.Type != form.TypeDate || b.Label != "" || !strings.Contains(b.Expects.Skeleton, "일") {
		return false
	}
	at := c.position[b.At]
	return slices.ContainsFunc(c.places[at:min(at+near, len(c.places))], func(p hwp.Place) bool { return closing().MatchString(p.Text()) })
}

var closing = lazy.Regexp(`\(\s*(?:인|서\s*명[^)]*)\s*\)|㊞|귀\s*[하중]`)

// identifies reports whether a blank is the first to ask for the name of a
// person or company. Later ones are for referees and former employers.
func (c *checker) identifies(b *form.Blank) bool {
	label := c.words.Parse(b.Label)
	sense := label.Head().Sense
	if b.Kind != form.KindCell || len(label) != 1 || sense != "personname" && sense != "orgname" {
		return false
	}
	// The place before the blank is its own label.
	start, _ := slices.BinarySearch(c.partOf, b.Form)
	return !slices.ContainsFunc(c.places[start:max(start, c.position[b.At]-1)], func(p hwp.Place) bool {
		return len(p.Text()) < 40 && c.words.Parse(p.Text()).Has("personname", "orgname")
	})
}
