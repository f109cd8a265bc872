package check

import (
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
)

// Strip removes the guide text that an analyzed document says to delete, and
// returns the number of passages removed.
func Strip(doc *hwp.Document, analysis *form.Analysis) (int, error) {
	guides, _ := newOutline(doc, analysis).guides()
	// From the end, so that the offsets of earlier ones hold.
	for _, g := range slices.Backward(guides) {
		if err := g.paragraph.Replace(g.start, g.end, ""); err != nil {
			return 0, err
		}
	}
	return len(guides), nil
}
