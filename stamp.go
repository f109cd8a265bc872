package seogi

import (
	"context"
	"errors"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/stamp"
)

// A Stamper puts a seal and a photo on filled forms. Make one before filling, so
// that a bad image stops the work early, and use it for every result of a batch.
// It is safe for concurrent use.
type Stamper struct {
	// Signer says whose seal it is, by their name as the data spells it or by the
	// key of that name. If it is empty, the seal is that of the data's own person
	// or company, and is left out where that is unclear.
	Signer string

	seal, photo *hwp.Image
	words       *Vocabulary
	lang        locale.Language
}

// NewStamper prepares the contents of two image files: PNG, JPEG, GIF, BMP or
// WebP. Either may be nil. Of the options it uses the language, for its errors
// too, and the vocabulary.
func NewStamper(seal, photo []byte, opts *Options) (s *Stamper, err error) {
	if opts == nil {
		opts = &Options{}
	}
	if err := opts.validate(); err != nil {
		return nil, err
	}
	s = &Stamper{words: opts.Vocabulary, lang: locale.Language(opts.Language)}
	if seal != nil {
		if s.seal, err = stamp.NewSeal(seal, s.lang); err != nil {
			return nil, err
		}
	}
	if photo != nil {
		if s.photo, err = stamp.NewPhoto(photo, s.lang); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Stamp replaces result.Document by one with the seal over each of the filler's
// own marks, such as (인), and the photo in each 사진 box. Nothing moves.
//
// What it could not place it returns as warnings, which it does not add to the
// result. It goes by the addresses in result.Report, so call it before any edit
// that removes paragraphs or tables. After an error the result is as it was.
func (s *Stamper) Stamp(ctx context.Context, result *Result) (warnings []form.Notice, err error) {
	if s.seal == nil && s.photo == nil {
		return nil, nil
	}
	if result == nil || result.Document == nil || result.Analysis == nil || result.Report == nil {
		return nil, errors.New("seogi: the result holds no filled document to stamp")
	}
	doc, err := hwp.Parse(result.Document)
	if err != nil {
		return nil, err
	}
	job := stamp.Job{
		Document: doc, Analysis: result.Analysis, Report: result.Report,
		Seal: s.seal, Photo: s.photo, Signer: s.Signer, Vocabulary: s.words.resolve(), Language: s.lang,
	}
	if warnings, err = job.Run(ctx); err != nil {
		return nil, err
	}
	stamped, err := doc.Bytes()
	if err != nil {
		return nil, err
	}
	result.Document = stamped
	return warnings, nil
}
