package seogi

import (
	"context"
	"fmt"
	"time"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/analyzer"
	"github.com/seogi/seogi/internal/check"
	"github.com/seogi/seogi/internal/envelope"
	"github.com/seogi/seogi/internal/stamp"
)

// A Finish says what was done to a document after its values were written. It
// is the data of the agent "finisher" in the report.
type Finish struct {
	// Seals and Photos are addresses in the finished document.
	Seals  []string `json:"seals"`
	Photos []string `json:"photos"`
	// Guides counts the passages of guide text that were removed.
	Guides int `json:"guides_removed"`
}

// loadImages prepares the seal and the photo, so that a bad image stops the
// work before any question is asked.
func (s *supervisor) loadImages() (err error) {
	if s.opts.Seal != nil && s.stamps.Seal == nil {
		if s.stamps.Seal, err = stamp.NewSeal(s.opts.Seal); err != nil {
			return err
		}
	}
	if s.opts.Photo != nil && s.stamps.Photo == nil {
		s.stamps.Photo, err = stamp.NewPhoto(s.opts.Photo)
	}
	return err
}

// finish stamps the filled document and strips its guide text. That comes after
// the values, because guide text marks blanks and a seal follows a name.
func (s *supervisor) finish(ctx context.Context, doc *hwp.Document) error {
	s.work.finish = nil
	if doc == nil || s.stamps.Seal == nil && s.stamps.Photo == nil && !s.opts.StripGuides {
		return nil
	}
	started, words := time.Now(), s.opts.Vocabulary.resolve()
	written := writtenPlaces(doc, s.work.Report)

	job := s.stamps
	job.Document, job.Analysis, job.Report, job.Data = doc, s.work.Analysis, s.work.Report, s.work.Data
	job.Signer, job.Vocabulary, job.Language = s.opts.Signer, words, s.lang
	stamped, err := job.Run(ctx)
	if err != nil {
		return err
	}
	done, warnings := new(Finish), stamped.Warnings
	if s.opts.StripGuides {
		values := make(map[hwp.Place][]string)
		for _, w := range written {
			values[w.place] = append(values[w.place], w.value)
		}
		analysis := analyzer.Analyze(doc, analyzer.Options{Vocabulary: words})
		var left []form.Notice
		if done.Guides, left, err = check.Strip(doc, analysis, values, s.lang); err != nil {
			return err
		}
		warnings = append(warnings, left...)
	}
	if s.work.Document, err = doc.Bytes(); err != nil {
		return err
	}
	if err := s.readBack(doc); err != nil {
		return err
	}
	for _, w := range written {
		*w.address = w.place.Address()
	}
	done.Seals, done.Photos = addressesOf(stamped.Seals), addressesOf(stamped.Photos)
	s.work.finish = done
	s.record(envelope.New("finisher", started, done, nil, warnings))
	return nil
}

// A writtenPlace keeps hold of where a value went, while removals move its address.
type writtenPlace struct {
	place   hwp.Place
	value   string
	address *string // in the report
}

func writtenPlaces(doc *hwp.Document, report *form.Report) []writtenPlace {
	var written []writtenPlace
	for _, outcome := range report.Outcomes {
		for i, address := range outcome.Places {
			if place, err := doc.Place(address); err == nil {
				written = append(written, writtenPlace{place, outcome.Value, &outcome.Places[i]})
			}
		}
	}
	return written
}

func addressesOf(paragraphs []*hwp.Paragraph) []string {
	addresses := make([]string, len(paragraphs))
	for i, p := range paragraphs {
		addresses[i] = p.Address()
	}
	return addresses
}

// readBack fails unless the saved document has the places and the text of doc.
func (s *supervisor) readBack(doc *hwp.Document) error {
	const problem = "seogi: the finished document did not read back"
	read, err := s.template.Parse(s.work.Document)
	if err != nil {
		return fmt.Errorf("%s: %w", problem, err)
	}
	got, want := read.Places(), doc.Places()
	if len(got) != len(want) {
		return fmt.Errorf("%s: it has %d places, and not %d", problem, len(got), len(want))
	}
	for i, place := range want {
		if got[i].Text() != place.Text() {
			return fmt.Errorf("%s: %s differs", problem, place.Address())
		}
	}
	return nil
}
