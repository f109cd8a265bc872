package check

import (
	"cmp"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
)

// An outline is a document's places in reading order, each with its form.
type outline struct {
	doc      *hwp.Document
	analysis *form.Analysis
	places   []hwp.Place
	// position is the index into places and partOf, by address.
	position map[string]int
	partOf   []int
	blanksAt map[string][]*form.Blank
}

func newOutline(doc *hwp.Document, analysis *form.Analysis) *outline {
	o := &outline{doc: doc, analysis: analysis, places: doc.Places(), position: map[string]int{}, blanksAt: map[string][]*form.Blank{}}
	for i := range analysis.Blanks {
		blank := &analysis.Blanks[i]
		o.blanksAt[blank.At] = append(o.blanksAt[blank.At], blank)
	}
	// An analysis gives the form of each blank and table. Text belongs to the
	// form before it, up to the next form's heading.
	current := 1
	for i, place := range o.places {
		at := place.Address()
		cell, inTable := place.(*hwp.Cell)
		switch blanks := o.blanksAt[at]; {
		case len(blanks) > 0:
			current = blanks[0].Form
		case current < len(analysis.Forms) && opens(place, analysis.Forms[current]):
			current++
		case inTable:
			current = max(current, analysis.Tables[cell.Table().Index()].Form)
		}
		o.position[at], o.partOf = i, append(o.partOf, current)
	}
	return o
}

func opens(place hwp.Place, part form.Part) bool {
	heading := korean.Letters(cmp.Or(part.Annex, part.Title))
	return heading != "" && place.Paragraphs()[0].Page() >= part.Page && strings.HasPrefix(korean.Letters(place.Text()), heading)
}

func (o *outline) place(at string) hwp.Place { return o.places[o.position[at]] }

func (o *outline) formOf(at string) int { return o.partOf[o.position[at]] }

func leftOf(c *hwp.Cell) *hwp.Cell { return c.Table().At(c.Row(), c.Col()-1) }

func rightOf(c *hwp.Cell) *hwp.Cell { return c.Table().At(c.Row(), c.Col()+c.ColSpan()) }

func isShaded(c *hwp.Cell) bool {
	colour, filled := c.Fill()
	return filled && colour != hwp.Color{R: 255, G: 255, B: 255}
}

func hasLetters(text string) bool { return korean.Letters(text) != "" }

// excerpt is enough of text, on one line, to find it by.
func excerpt(text string) string {
	const length = 60
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > length {
		return string(runes[:length]) + "…"
	}
	return string(runes)
}
