package seogi

import (
	"context"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/extract"
)

// Extract turns a filled form back into data that can fill other forms. It
// needs no blank form, so it does not matter who filled the document in.
//
// Keys are words from the form's labels: "담당자.이메일", "경력[0].회사명". The
// record is empty if nothing seems to be filled in. A value that the form's
// issuer printed beside a label may be taken for the filler's.
//
// Of the options, only Vocabulary has an effect.
func Extract(ctx context.Context, document []byte, opts *Options) (form.Record, error) {
	s, err := supervise(opts, nil)
	if err != nil {
		return nil, err
	}
	if err := s.open(document); err != nil {
		return nil, err
	}
	return extract.Record(ctx, s.doc, s.opts.Vocabulary.resolve())
}
