package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
)

var (
	tick        = lazy.Regexp(`[☑☒✓✔√▣]|■\s*(?:동의|미동의|부동의|예|아니)|[(\[]\s*[VvOo○●]\s*[)\]]`)
	refusal     = lazy.Regexp(`동의\s*(?:하지|안)|[미비부]\s*동의|아니[오요]|거부함`)
	agreement   = lazy.Regexp(`동의(?:함|합니다|한다)?$|^(?:예|네|yes)$`)
	voluntary   = lazy.Regexp(`[(\[]\s*선택|선택적|선택\s*(?:사항|항목|동의)`)
	forGuardian = lazy.Regexp(`법정\s*대리인|보호자|14\s*세`)
)

// findOpenConsents reports the consents that have no tick. A ticked box is no
// longer a blank, so a question that has lost one of its two boxes is answered.
func (c *checker) findOpenConsents() {
	slots := c.analysis.Slots()
	for _, b := range c.analysis.Blanks {
		if b.Kind != form.KindCheck || b.OffLimits != "" {
			continue
		}
		line := c.place(b.At).Paragraphs()[b.Gaps[0].Line].Text()
		question := strings.Join(slices.Concat([]string{b.Option, b.Label, b.Before}, b.RowHeaders, b.ColumnHeaders), " ")
		if refusal().MatchString(b.Option) || !agreement().MatchString(korean.Letters(cmp.Or(b.Option, b.Label, b.Before))) ||
			!strings.Contains(question, "동의") {
			continue
		}
		text := line
		if len(korean.Letters(line)) < len("동의함동의하지않음예아니오") {
			text = cmp.Or(b.Label, b.Before, b.Section, line)
		}
		needed := !voluntary().MatchString(question) && !forGuardian().MatchString(question+b.Section+line)
		bothOpen := slices.ContainsFunc(slots[b.Series], func(other *form.Blank) bool { return refusal().MatchString(other.Option) })
		switch {
		case bothOpen || needed && !c.tickedNear(&b):
			c.report(b.At, Finding{Code: "unticked-consent", Sure: needed, Text: text, Message: c.Text(
				"this consent is not ticked", "동의 여부에 표시하지 않았습니다")})
		case needed && requiredMark().MatchString(question+" "+b.Section):
			c.report(b.At, Finding{Code: "refused-consent", Text: text, Message: c.Text(
				"a required consent is refused", "필수 동의 항목에 동의하지 않는다고 표시했습니다")})
		}
	}
}

// tickedNear reports whether the refusal that goes with a box is ticked: in
// its line, the next line or the next place.
func (c *checker) tickedNear(b *form.Blank) bool {
	var near []string
	lines := c.place(b.At).Paragraphs()[b.Gaps[0].Line:]
	for _, p := range lines[:min(2, len(lines))] {
		near = append(near, p.Text())
	}
	next := c.position[b.At] + 1
	for _, place := range c.places[next:min(next+2, len(c.places))] {
		near = append(near, place.Text())
	}
	// A box that stands alone in a cell has its option in the column's header.
	return slices.ContainsFunc(near, func(text string) bool {
		return tick().MatchString(text) && (refusal().MatchString(text) || len(korean.Letters(text)) <= 1)
	})
}
