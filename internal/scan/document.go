package scan

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/ocr"
	"github.com/seogi/seogi/internal/picture"
)

// A Passage is the text of a paragraph, a cell or a run of boxes, and what the
// guard finds in it.
type Passage struct {
	Place, Label string
	Text         string
	Findings     []guard.Finding
	// Pieces say where in the document the text stands, in order.
	Pieces []Piece
}

// A Piece is the bytes Start to End of a passage, which stand at Offset in a paragraph.
type Piece struct {
	Start, End int
	Paragraph  *hwp.Paragraph
	Offset     int
}

// Passages returns all the text of a document's places, in reading order.
func Passages(doc *hwp.Document) []Passage {
	inCells := make(map[hwp.Place]Passage)
	for _, table := range doc.Tables() {
		scanTable(table, inCells)
	}
	var passages []Passage
	above := ""
	for _, place := range doc.Places() {
		if passage, ok := inCells[place]; ok {
			passages, above = append(passages, passage), ""
		} else if p, ok := place.(*hwp.Paragraph); ok && strings.TrimSpace(p.Text()) != "" {
			passage := Passage{Place: p.Address(), Text: p.Text(), Pieces: piecesOf(p)}
			passage.Label, passage.Findings = scanBeside(passage.Text, above)
			if passages, above = append(passages, passage), ""; isLabel(passage.Text) && len(passage.Findings) == 0 {
				above = passage.Text
			}
		}
	}
	return passages
}

func piecesOf(place hwp.Place) []Piece {
	var pieces []Piece
	at := 0
	for _, p := range place.Paragraphs() {
		end := at + len(p.Text())
		pieces, at = append(pieces, Piece{at, end, p, 0}), end+len("\n")
	}
	return pieces
}

func scanTable(table *hwp.Table, passages map[hwp.Place]Passage) {
	var labels grid
	var tall []*hwp.Cell // the cells that may reach into the next row
	for rest := table.Cells(); len(rest) > 0; {
		number, n := rest[0].Row(), 0
		for n < len(rest) && rest[n].Row() == number {
			n++
		}
		tall = slices.DeleteFunc(tall, func(c *hwp.Cell) bool { return c.Row()+c.RowSpan() <= number })
		tall, rest = append(tall, rest[:n]...), rest[n:]
		slices.SortStableFunc(tall, func(a, b *hwp.Cell) int { return a.Col() - b.Col() })

		cells := make([]cell, len(tall))
		for i, c := range tall {
			cells[i] = cell{column: c.Col(), span: min(c.ColSpan(), table.Cols()), text: c.Text(), again: c.Row() < number}
		}
		for _, c := range labels.row(cells) {
			if c.again || strings.TrimSpace(c.text) == "" {
				continue
			}
			first := tall[c.parts[0]]
			passage := Passage{first.Address(), c.label, c.text, c.findings, piecesOf(first)}
			if len(c.parts) > 1 {
				passage.Pieces = boxPieces(tall[c.parts[0]:][:len(c.parts)])
			}
			passages[first] = passage
		}
	}
}

func boxPieces(boxes []*hwp.Cell) []Piece {
	var pieces []Piece
	at := 0
	for _, box := range boxes {
		for _, p := range box.Paragraphs() {
			if text := strings.TrimSpace(p.Text()); text != "" {
				pieces, at = append(pieces, Piece{at, at + len(text), p, strings.Index(p.Text(), text)}), at+len(text)
			}
		}
	}
	return pieces
}

func (s Scanner) document(ctx context.Context, doc *hwp.Document) (*Report, error) {
	var c collector
	var shown strings.Builder
	for _, p := range Passages(doc) {
		c.add(Finding{Place: p.Place, Label: p.Label}, p.Findings)
		shown.WriteString(p.Text)
	}
	_, err := doc.Scrub(func(t *hwp.Trace) {
		found, gap := s.Trace(ctx, t)
		if t.Kind == hwp.TracePreview { // of interest only where it is out of date
			found = slices.DeleteFunc(found, func(f guard.Finding) bool { return strings.Contains(shown.String(), t.Text[f.Start:f.End]) })
		}
		isPicture := t.Kind == hwp.TracePicture
		c.add(Finding{Place: t.Part, Hidden: !isPicture, Picture: isPicture}, found)
		if gap != "" {
			c.gaps = append(c.gaps, Gap{t.Part, gap})
		}
	})
	// That a document may not be written is no matter here.
	if e, ok := errors.AsType[*hwp.FileError](err); ok && slices.Contains([]hwp.Problem{hwp.Distribution, hwp.TrackedChanges, hwp.Signed}, e.Kind) {
		err = nil
	}
	if err = errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	return c.report(), nil
}

// Trace returns the findings in a trace, or the cause for which it cannot be inspected.
func (s Scanner) Trace(ctx context.Context, t *hwp.Trace) ([]guard.Finding, Cause) {
	switch {
	case t.Kind == hwp.TracePicture:
		return s.picture(ctx, t.Image)
	case t.Kind != hwp.TraceOpaque:
		return guard.Scan(t.Text), ""
	case t.Text == "":
		return nil, Opaque
	}
	// Unknown formats are full of numbers.
	return slices.DeleteFunc(guard.Scan(t.Text), isUnsure), ""
}

// picture reads a picture inside a file. A failure leaves a gap, and the rest of the verdict stands.
func (s Scanner) picture(ctx context.Context, file []byte) ([]guard.Finding, Cause) {
	switch {
	case picture.IsSmall(file):
		return nil, ""
	case s.SkipPictures:
		return nil, Skipped
	case !s.picturesUntil.IsZero() && time.Now().After(s.picturesUntil):
		return nil, OutOfTime
	}
	text, err := s.Read(ctx, file)
	switch {
	case errors.Is(err, ocr.ErrNoEngine):
		return nil, NoOCR
	case err != nil:
		return nil, Unread
	}
	return guard.Scan(text), ""
}
