// Package preview draws a form as it looks on paper, in HTML, with each blank
// and each filled value as an element that a page can address.
//
// The markup has no style attributes and no scripts. Its looks are classes that
// are named after their content, so it works under a strict content security
// policy, and a sheet whose content is the same has the same markup.
//
// The browser breaks the lines, in its own fonts, so this is a likeness of the
// page and not a proof of it.
package preview

import (
	_ "embed"
	"fmt"
	"html/template"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/locale"
)

// Stylesheet holds the rules that all views share. They apply inside an element
// of the class "paper".
//
//go:embed paper.css
var Stylesheet string

// maxMarkup is over ten times what a bundle of a hundred pages takes.
const maxMarkup = 64 << 20

// A Job is a form, and what came of filling it.
type Job struct {
	// Form is the unedited form, and Analysis is of that.
	Form     []byte
	Analysis *form.Analysis
	// Filled, Plan and Report are those of a fill with Data. All may be missing.
	Filled   []byte
	Plan     *form.Plan
	Report   *form.Report
	Data     form.Record
	Language locale.Language
}

// A View is a drawn document.
type View struct {
	// Sheets are the pages. A spot's elements have its ID in data-spot, and each
	// cell and paragraph has its address in data-at.
	Sheets []template.HTML `json:"sheets"`
	// CSS defines the classes of the sheets, beside [Stylesheet].
	CSS string `json:"css"`
	// Spots are in reading order.
	Spots []*Spot `json:"spots"`
}

// Draw draws the filled document, or the form itself if nothing was filled.
func Draw(job Job) (*View, error) {
	blank, err := hwp.Parse(job.Form)
	if err != nil {
		return nil, err
	}
	shown := blank
	if job.Filled != nil {
		if shown, err = hwp.Parse(job.Filled); err != nil {
			return nil, err
		}
	}
	spots, claims := findSpots(job)
	p := &painter{lang: job.Language, marks: locate(blank, shown, claims), classes: newClasses(), signed: map[*Spot]bool{}}
	if p.document(shown); p.full() {
		return nil, &hwp.FileError{Kind: hwp.TooLarge, Detail: fmt.Sprintf("drawn, it exceeds %d MiB", maxMarkup>>20)}
	}
	return &View{Sheets: p.sheets, CSS: p.classes.String(), Spots: spots}, nil
}
