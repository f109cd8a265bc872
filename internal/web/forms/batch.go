package forms

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/preview"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/web/ui"
)

const (
	// firstRows is how many rows are filled to check the mapping on.
	firstRows = 3
	// The browser holds a batch's files in memory. The command has no such limits.
	maxRows       = 5000
	maxBatchBytes = 500 << 20
)

func (p *pages) batchPage(r *ui.Request) error {
	profiles, err := p.Profiles.List(r.Context(), r.User)
	if err != nil {
		return err
	}
	return r.Page(ui.Page{Title: r.Text("Batch", "여러 장 만들기"), Script: "batch.js", Styles: benchStyles, Width: ui.Full}, batchBench(profiles))
}

// A batchInput adds the sheet to what all its rows have in common.
type batchInput struct {
	*input
	job seogi.BatchJob
	// unread are the workbook's other sheets.
	unread []string
}

// readBatch leaves the job without rows if no sheet has been chosen yet.
func (p *pages) readBatch(r *ui.Request) (*batchInput, error) {
	in, err := p.readInput(r)
	if err != nil {
		return nil, err
	}
	b := &batchInput{input: in, job: seogi.BatchJob{Common: in.data, Name: strings.TrimSpace(r.FormValue("name")), Merge: r.FormValue("merge") != ""}}
	sheet, err := r.File("sheet")
	if err != nil || sheet.Name == "" {
		return b, err
	}
	if b.job.Rows, b.unread, err = seogi.ParseRows(sheet.Name, sheet.Content); err != nil {
		return nil, ui.About("sheet", sheet.Name, err)
	}
	photos, err := r.Files("photos")
	if name := strings.TrimSpace(r.FormValue("photo_name")); len(photos) > 0 && name != "" {
		b.job.PhotoName = name
		b.job.Photos, err = folderOf(photos)
	}
	return b, err
}

// folderOf returns files as a file system in memory, which an archive is.
func folderOf(files []ui.File) (fs.FS, error) {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for _, file := range files {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: api.SafeName(file.Name)})
		if err == nil {
			_, err = w.Write(file.Content)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(buffer.Bytes()), int64(buffer.Len()))
}

// try settles the job's plan, with the user's edits, and fills the first rows.
func (b *batchInput) try(rows int) (*seogi.BatchPreview, error) {
	opts := b.opts
	opts.StripGuides = false // as on the paper of a single fill
	if b.plan == nil {
		proposed, err := seogi.PreviewBatch(b.Context(), b.form.Content, b.job, 0, &opts)
		if err = b.explain(err); err != nil {
			return nil, err
		}
		b.plan = proposed.Plan
	}
	b.job.Plan = Amend(b.plan, b.edits, b.Language)
	tried, err := seogi.PreviewBatch(b.Context(), b.form.Content, b.job, rows, &opts)
	if err = b.explain(err); err != nil {
		return nil, err
	}
	if most := min(maxRows, maxBatchBytes/b.rowSize()); tried.Count > most {
		return nil, ui.About("sheet", "", refuse.TooLarge.Because(
			"The sheet has %d rows, and this page makes up to %d of this form at once. Split the sheet, or use \"seogi batch\".",
			"명단이 %d행인데, 이 화면에서는 이 양식을 한 번에 %d장까지 만들 수 있습니다. 명단을 나누거나 \"seogi batch\" 명령을 써 주세요.", tried.Count, most))
	}
	return tried, nil
}

// rowSize estimates the size of one row's file.
func (b *batchInput) rowSize() int { return len(b.form.Content) + len(b.opts.Seal) + 1 }

// A batchReview is what stands beside the paper of a batch.
type batchReview struct {
	review
	count int
	rows  []seogi.RowPreview
	shown int
}

func (p *pages) previewBatch(r *ui.Request) error {
	b, err := p.readBatch(r)
	if err != nil {
		return err
	}
	tried, err := b.tryOrAnalyze()
	if err != nil {
		return err
	}
	job := preview.Job{
		Form: b.form.Content, Analysis: tried.Analysis, Plan: tried.Plan, Report: &form.Report{Questions: tried.Plan.Questions}, Data: tried.Sample, Language: r.Language,
	}
	shown, _ := strconv.Atoi(r.FormValue("row")) // the first, unless it is a number
	if shown < 0 || shown >= len(tried.Rows) {
		shown = 0
	}
	if len(tried.Rows) > 0 && tried.Rows[shown].Report != nil {
		row := tried.Rows[shown]
		job.Filled, job.Report, job.Data = row.Document, row.Report, b.dataAt(row.Line)
	}
	view, err := preview.Draw(job)
	if err != nil {
		return err
	}
	rev := batchReview{newReview(b.input, view, tried.Analysis, tried.Plan.Unmapped, tried.Sample), tried.Count, tried.Rows, shown}
	rev.warn(r, tried.Warnings...)
	if b.unread != nil {
		rev.warn(r, form.Notice{Message: r.Format("These sheets were not read: %s", "다음 시트는 읽지 않았습니다: %s", strings.Join(b.unread, ", "))})
	}
	d := draft{View: view, Plan: b.plan, Facts: tried.Sample.Merge(job.Data), Ready: len(tried.Rows) > 0}
	if d.Ready {
		d.Status = r.Format("%d documents · in each, ", "문서 %d개 · 장마다 ", tried.Count) + rev.status(r)
	}
	return answerWithDraft(r, d, func() (templ.Component, error) { return batchPanel(rev), nil })
}

// tryOrAnalyze shows the bare form until there is a sheet.
func (b *batchInput) tryOrAnalyze() (*seogi.BatchPreview, error) {
	if b.job.Rows != nil {
		return b.try(firstRows)
	}
	// Unlike Analyze, this refuses a form that cannot be edited.
	result, err := seogi.Fill(b.Context(), b.form.Content, nil, nil)
	if err = b.explain(err); err != nil {
		return nil, err
	}
	return &seogi.BatchPreview{Analysis: result.Analysis, Plan: new(form.Plan)}, nil
}

func (b *batchInput) dataAt(line int) form.Record {
	for row := range b.job.Rows {
		if row.Line == line {
			return b.data.Merge(row.Data)
		}
	}
	return b.data
}

// samples returns what the first rows write into a spot.
func (v batchReview) samples(spot *preview.Spot) string {
	var values []string
	for _, row := range v.rows {
		value := "–"
		if row.Report != nil {
			if i := slices.IndexFunc(row.Report.Outcomes, func(o form.Outcome) bool {
				return preview.SpotID(o.Blank, o.AddedRow) == spot.ID && o.Status == form.StatusSuccess
			}); i >= 0 {
				value = row.Report.Outcomes[i].Value
			}
		}
		values = append(values, value)
	}
	if len(slices.Compact(slices.Clone(values))) == 1 {
		return values[0]
	}
	return strings.Join(values, " / ")
}
