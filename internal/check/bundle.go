package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
)

// pickBegunForms settles which forms are checked. A bundle has forms for other
// cases and other parties, so one that nobody has begun is only mentioned.
func (c *checker) pickBegunForms() {
	if len(c.analysis.Forms) == 1 {
		c.forms = []int{1}
		return
	}
	c.forms = c.formsWith(c.edited)
	if len(c.forms) == 0 {
		c.forms = c.formsWith(c.holdsAnAnswer)
	}
	if len(c.forms) == 0 && !slices.ContainsFunc(c.analysis.Forms, c.asksTheFiller) {
		c.forms = c.formsWith(func(hwp.Place) bool { return true })
	}
	for _, part := range c.analysis.Forms {
		first := slices.Index(c.partOf, part.Number)
		if first >= 0 && !slices.Contains(c.forms, part.Number) && c.asksTheFiller(part) {
			c.findings = append(c.findings, c.locate(c.places[first].Address(), Finding{
				Code: "untouched-form", Sure: len(c.forms) == 0, Text: cmp.Or(part.Title, part.Annex),
				Message: c.Text("nothing is filled in here, so this form was not checked", "아무것도 쓰지 않은 서식이라 검사하지 않았습니다"),
			}))
		}
	}
}

func (c *checker) formsWith(evidence func(hwp.Place) bool) []int {
	var forms []int
	for i, place := range c.places {
		if !slices.Contains(forms, c.partOf[i]) && evidence(place) {
			forms = append(forms, c.partOf[i])
		}
	}
	return forms
}

// asksTheFiller tells a form from the notice that it came with.
func (c *checker) asksTheFiller(part form.Part) bool {
	return slices.ContainsFunc(c.analysis.Blanks, func(b form.Blank) bool {
		return b.Form == part.Number && b.OffLimits == "" && (b.Signed || part.Annex != "")
	})
}

// editedSinceLayout returns a test for places that a program has written to.
// A word processor stores the lines of every paragraph, and an edit drops them.
func (o *outline) editedSinceLayout() func(hwp.Place) bool {
	edited := func(place hwp.Place) bool {
		return slices.ContainsFunc(place.Paragraphs(), func(p *hwp.Paragraph) bool { return p.Lines() == 0 && p.Text() != "" })
	}
	laidOut := slices.ContainsFunc(o.places, func(place hwp.Place) bool { return place.Text() != "" && !edited(place) })
	return func(place hwp.Place) bool { return laidOut && edited(place) }
}

var signedName = lazy.Regexp(`[:：]\s*[가-힣](?:\s?[가-힣]){1,3}\s*\(\s*(?:인|서\s*명)`)

// holdsAnAnswer reports whether a place has a tick, a signer's name, or a
// party's detail beside its label.
func (c *checker) holdsAnAnswer(place hwp.Place) bool {
	text := strings.TrimSpace(place.Text())
	if text == "" || slices.ContainsFunc(c.blanksAt[place.Address()], func(b *form.Blank) bool { return b.Kind != form.KindCheck }) {
		return false
	}
	if signedName().MatchString(text) || strings.Contains(text, "☑") && !strings.Contains(text, "표시") {
		return true
	}
	cell, inTable := place.(*hwp.Cell)
	if !inTable || isShaded(cell) || leftOf(cell) == nil || !c.isDetail(leftOf(cell).Text()) {
		return false
	}
	shape := korean.ShapeOf(text)
	return shape != korean.ShapeText && shape != korean.ShapeProse ||
		!c.isDetail(text) && (korean.LooksLikePerson(text) || korean.LooksLikeOrganisation(text))
}
