// Package redact masks the personal data in an HWP or HWPX document, in its own
// format and wherever the file keeps text.
package redact

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/scan"
	"github.com/seogi/seogi/internal/workable"
)

// A Result is a masked document, and an account of it. Its slices are never nil.
type Result struct {
	Document []byte `json:"-"`
	// Masked has each value that was masked. A picture that showed one was blanked whole.
	Masked []scan.Finding `json:"masked"`
	// Uninspected lists the parts that may still hold personal data.
	Uninspected []scan.Gap `json:"uninspected"`
}

// A SurvivorError is a value that was still there when the result was read back.
type SurvivorError struct{ Place string }

func (e *SurvivorError) Error() string { return e.Message(locale.English) }

// Message says where the value is.
func (e *SurvivorError) Message(lang locale.Language) string {
	return lang.Format("a value in %s could not be masked; delete it in Hancom Office and try again",
		"%s에 있는 값을 가리지 못했습니다. 한컴오피스에서 지운 뒤 다시 시도해 주세요", e.Place)
}

// Document masks what the guard finds, and each of also, such as a name. A value
// found in one place is masked in all, with or without its label there. A
// document that cannot be read or edited gives a [*hwp.FileError].
func Document(ctx context.Context, scanner scan.Scanner, file []byte, also ...string) (*Result, error) {
	doc, err := hwp.Parse(file)
	if err == nil {
		err = cmp.Or(doc.Editable(), workable.Document(doc))
	}
	if err != nil {
		return nil, err
	}
	r := redaction{scanner: scanner.ForOneFile(), Result: Result{Masked: []scan.Finding{}, Uninspected: []scan.Gap{}}}
	for _, value := range also {
		r.known.addAsked(value)
	}
	passages := scan.Passages(doc)
	if err := r.learn(ctx, doc, passages); err != nil {
		return nil, err
	}
	for _, p := range passages {
		if err := cmp.Or(r.maskPassage(p), ctx.Err()); err != nil {
			return nil, err
		}
	}
	r.Document, err = doc.Scrub(func(t *hwp.Trace) { r.maskTrace(ctx, t) })
	if err = errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	if err := r.readBack(); err != nil {
		return nil, err
	}
	return &r.Result, nil
}

type redaction struct {
	Result
	scanner scan.Scanner
	known   values
}

// learn gathers the values from everywhere before any is masked.
func (r *redaction) learn(ctx context.Context, doc *hwp.Document, passages []scan.Passage) error {
	for _, p := range passages {
		r.known.add(p.Text, p.Findings)
	}
	_, err := doc.Scrub(func(t *hwp.Trace) {
		if t.Kind == hwp.TraceText || t.Kind == hwp.TraceOpaque {
			found, _ := r.scanner.Trace(ctx, t)
			r.known.add(t.Text, found)
		}
	})
	return err
}

// mask returns a text with its findings and the known values masked, and notes them.
func (r *redaction) mask(text string, found []guard.Finding, at scan.Finding) string {
	first := len(r.Masked)
	note := func(found []guard.Finding) {
		for _, at.Finding = range found {
			r.Masked = append(r.Masked, at)
		}
		text = guard.Mask(text, found)
	}
	note(found)
	at.Label = ""
	note(r.known.find(text))
	slices.SortStableFunc(r.Masked[first:], func(a, b scan.Finding) int { return a.RuneStart - b.RuneStart })
	return text
}

func (r *redaction) maskPassage(p scan.Passage) error {
	masked := r.mask(p.Text, p.Findings, scan.Finding{Place: p.Place, Label: p.Label})
	if masked == p.Text {
		return nil
	}
	// Each character is replaced on its own, so that it keeps its shape, and from
	// the end, so that the offsets before it hold.
	pieces, rest := p.Pieces, p.Text
	for rest != "" {
		was, size := utf8.DecodeLastRuneInString(rest)
		now, maskSize := utf8.DecodeLastRuneInString(masked)
		rest, masked = rest[:len(rest)-size], masked[:len(masked)-maskSize]
		for len(pieces) > 1 && pieces[len(pieces)-1].Start > len(rest) {
			pieces = pieces[:len(pieces)-1]
		}
		if piece := pieces[len(pieces)-1]; now != was && len(rest) < piece.End {
			at := piece.Offset + len(rest) - piece.Start
			// The caption of a check box cannot be edited here. It is a trace as well.
			if err := piece.Paragraph.Replace(at, at+size, string(now)); err != nil && len(piece.Paragraph.Boxes()) == 0 {
				return err
			}
		}
	}
	return nil
}

func (r *redaction) maskTrace(ctx context.Context, t *hwp.Trace) {
	if t.Kind == hwp.TracePreview { // it is made anew
		return
	}
	found, gap := r.scanner.Trace(ctx, t)
	if t.Kind != hwp.TracePicture {
		t.Text = r.mask(t.Text, found, scan.Finding{Place: t.Part, Hidden: true})
	} else if found = append(found, r.known.findInNotes(t.Image)...); len(found) > 0 {
		t.Image, gap = nil, ""
		for _, f := range found {
			r.Masked = append(r.Masked, scan.Finding{Finding: f, Place: t.Part, Picture: true})
		}
	}
	if gap != "" {
		r.Uninspected = append(r.Uninspected, scan.Gap{Part: t.Part, Cause: gap})
	}
}

// readBack opens the result and looks for every value again. Scrubbing once more
// also renews the preview from the final text, captions of check boxes included.
func (r *redaction) readBack() error {
	doc, err := hwp.Parse(r.Document)
	if err != nil {
		return err
	}
	var survivor error
	for _, p := range scan.Passages(doc) {
		if len(r.known.find(p.Text)) > 0 {
			survivor = &SurvivorError{p.Place}
		}
	}
	r.Document, err = doc.Scrub(func(t *hwp.Trace) {
		if t.Kind != hwp.TracePreview && len(r.known.find(t.Text)) > 0 {
			survivor = &SurvivorError{t.Part}
		}
	})
	return errors.Join(err, survivor)
}
