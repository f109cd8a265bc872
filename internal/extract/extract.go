// Package extract turns a filled form back into data, without its blank form.
//
// It tells the filler's values from the form's own words, erases them in memory,
// and has the analyzer read what is left. Each value so gets the context in
// which the mapper would meet its blank. Of the keys that this context offers,
// the plainest one that the mapper reads back to the same place is chosen.
package extract

import (
	"context"
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/analyzer"
	"github.com/seogi/seogi/internal/vocab"
)

// Record returns the values that were filled into doc, in reading order. It
// uses doc up: the values are erased from it.
func Record(ctx context.Context, doc *hwp.Document, words *vocab.Vocabulary) (form.Record, error) {
	lex := newLexicon(words)
	finds := findValues(doc, lex)
	if len(finds) == 0 || ctx.Err() != nil {
		return nil, ctx.Err()
	}
	// A locked document cannot be erased, and has to do with the nearest labels.
	blankForm := new(form.Analysis)
	if doc.Editable() == nil {
		if err := erase(finds); err != nil {
			return nil, err
		}
		blankForm = analyzer.Analyze(doc, analyzer.Options{Vocabulary: words})
	}
	answers := lex.withoutPrinted(gatherAnswers(finds, blankForm), blankForm)
	return chooseKeys(ctx, slices.Concat(formChosen(answers, blankForm), lex.topics(answers)), blankForm, words)
}
