package seogi

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/shape"
	"github.com/seogi/seogi/internal/stamp"
)

// fillRow writes the shared plan with the data of the record at an index. A row
// that fails has no document, and notices that say why.
func (b *batchSupervisor) fillRow(ctx context.Context, index int, data form.Record) (work Work, notices []form.Notice, err error) {
	// Nobody else could catch a panic on this goroutine. Its value may quote the data.
	defer func() {
		if recover() != nil {
			work, err = Work{}, nil
			notices = []form.Notice{{Code: "internal", Message: b.lang.Text("seogi met a fault of its own", "seogi 내부 오류입니다")}}
		}
	}()
	row := &supervisor{
		opts: b.opts, lang: b.lang, source: b.source, template: b.template, stamps: b.stamps,
		work: Work{Data: data, Analysis: b.work.Analysis, Plan: b.work.Plan},
	}
	row.opts.Progress = nil
	if b.photos != nil {
		if notices, err = b.givePhoto(row, index); err != nil {
			return Work{}, nil, err
		}
	}
	// The writer turns to a finer mode by itself if a row does not read back.
	if err := row.write(ctx, cmp.Or(b.opts.WriteMode, form.WriteBatch)); err != nil {
		return Work{}, nil, err
	}
	outcomes := row.work.Report.Outcomes
	notices = append(rowNotices(row.envelopes, outcomes), notices...)
	if !slices.ContainsFunc(outcomes, func(o form.Outcome) bool { return o.Status == form.StatusSuccess && b.usesSheet(o.Keys) }) {
		row.work.Document = nil
		notices = slices.Insert(notices, 0, form.Notice{Code: "nothing-filled", Message: b.lang.Text(
			"none of the row's values could be written", "이 행의 값을 하나도 쓰지 못했습니다")})
	}
	return row.work, notices, nil
}

// givePhoto gives a row its own photo, or says why it has none.
func (b *batchSupervisor) givePhoto(row *supervisor, index int) (notices []form.Notice, err error) {
	file, missing := b.photos.Of(index, row.work.Data, b.lang)
	if missing != nil {
		return []form.Notice{*missing}, nil
	}
	row.stamps.Photo, err = stamp.NewPhoto(file)
	if bad, ok := errors.AsType[*stamp.ImageError](err); ok {
		return []form.Notice{{Code: "photo-unreadable", Message: bad.Message(b.lang)}}, nil
	}
	return nil, err
}

// rowNotices lists the values that a row's document lacks, and all warnings.
// A list that is shorter than another record's lacks nothing.
func rowNotices(envelopes []form.Envelope, outcomes []form.Outcome) []form.Notice {
	var notices []form.Notice
	labels := make(map[string]string)
	for _, o := range outcomes {
		labels[o.At] = cmp.Or(o.Label, strings.Join(o.Keys, ", "))
		if o.Status == form.StatusFailed || o.Code == shape.MissingKey && (len(o.Keys) > 1 || !isListItem(o.Keys)) {
			notices = append(notices, form.Notice{Code: o.Code, At: o.At, Message: labels[o.At] + ": " + o.Message})
		}
	}
	for _, e := range envelopes {
		for _, n := range e.Warnings {
			if label := labels[n.At]; label != "" && !strings.Contains(n.Message, label) {
				n.Message = label + ": " + n.Message
			}
			notices = append(notices, n)
		}
	}
	return notices
}
