package forms

import (
	"archive/zip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/web/ui"
)

// maxBatches is how many batches run at once. Each takes all cores.
const maxBatches = 2

// runBatch makes the files and sends them, all in one request. So closing the page
// stops the work, and nothing stays on the server.
func (p *pages) runBatch(r *ui.Request) error {
	b, err := p.readBatch(r)
	if err != nil {
		return err
	}
	tried, err := b.try(1)
	if err != nil {
		return err
	}
	if len(tried.Rows) == 0 {
		return refuse.Invalid.Because("No column has a place in the form yet. Click a blank, and choose its column.",
			"양식에 들어가는 열이 아직 없습니다. 빈칸을 눌러 넣을 열을 골라 주세요.")
	}
	if err := p.batches.Acquire(r.Context(), 1); err != nil {
		return err
	}
	defer p.batches.Release(1)

	return answerInParts(r, func(out stream) (last event, err error) {
		result, err := b.run(out)
		if err == nil {
			last.Report, err = r.Markup(batchReport(result, p.learn(b.input, tried.Analysis, tried.Sample)))
		}
		return last, err
	})
}

func (b *batchInput) run(out stream) (_ *seogi.BatchResult, err error) {
	if b.job.Dir, err = os.MkdirTemp("", "seogi-batch-"); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.job.Dir)) }()
	opts := b.opts
	opts.Progress = func(p seogi.Progress) {
		_ = out.send(event{Done: p.Done, Total: p.Total}) // a failure ends the request's context, and so the batch
	}
	result, err := seogi.Batch(b.Context(), b.form.Content, b.job, &opts)
	if err != nil {
		return nil, err
	}
	names := []string{filepath.Base(result.Ledger)}
	for _, row := range result.Rows {
		if row.File != "" {
			names = append(names, row.File)
		}
	}
	err = out.file("zip", b.stem()+"-작성.zip", func(w io.Writer) error { return pack(w, b.job.Dir, names) })
	if err != nil || result.Merged == "" {
		return result, err
	}
	return result, out.file("merged", b.stem()+"-모음"+filepath.Ext(result.Merged), func(w io.Writer) error { return copyFile(w, result.Merged) })
}

// pack stores files as they are: documents are compressed already.
func pack(w io.Writer, dir string, names []string) error {
	archive := zip.NewWriter(w)
	for _, name := range names {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Modified: time.Now()})
		if err == nil {
			err = copyFile(entry, filepath.Join(dir, name))
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

func copyFile(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

// tally returns how many rows have a file, and the rows that have a remark.
func tally(result *seogi.BatchResult) (made int, remarked []seogi.RowResult) {
	for _, row := range result.Rows {
		if row.File != "" {
			made++
		}
		if len(row.Notices) > 0 {
			remarked = append(remarked, row)
		}
	}
	return made, remarked
}
