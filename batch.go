package seogi

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"iter"
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/batch"
	"github.com/seogi/seogi/internal/source"
)

// Errors of [Batch], before which nothing has been written.
var (
	ErrNoRows = errors.New("the sheet has no row with data")
	// ErrBatchChanged says that the folder holds a batch of another form, sheet,
	// plan or settings. See BatchJob.Replace.
	ErrBatchChanged = batch.ErrChanged
)

// A Row is one record of a batch.
type Row struct {
	// Line is the row's number as its spreadsheet shows it.
	Line int
	Data form.Record
	// Err says why the row could not be read. It is reported, and the rest go on.
	Err error
}

// ReadRows reads the rows of a sheet, or the items of a JSON or YAML list. It
// also names the file's other sheets, which give no rows.
func ReadRows(path string) (rows iter.Seq[Row], unread []string, err error) {
	return rowsOf(source.OpenRows(path))
}

// ParseRows is [ReadRows] for a file in memory. Errors call it by name.
func ParseRows(name string, content []byte) (rows iter.Seq[Row], unread []string, err error) {
	return rowsOf(source.ParseRows(name, content))
}

func rowsOf(opened *source.Rows, err error) (iter.Seq[Row], []string, error) {
	if err != nil {
		return nil, nil, err
	}
	return func(yield func(Row) bool) {
		for cursor := *opened; cursor.Next(); { // a copy starts from the top
			if !yield(Row{cursor.Line(), cursor.Record(), cursor.RowErr()}) {
				return
			}
		}
	}, opened.Unread(), nil
}

// A BatchJob says which documents to make, and where.
type BatchJob struct {
	// Rows is ranged over several times, and must give the same rows each time.
	Rows iter.Seq[Row]
	// Common is data for every row. A row's own values win.
	Common form.Record
	// Dir is the folder to write to. It is made if need be.
	Dir string
	// Name makes a file's name from its row, as in "{이름}_{번호}". The default,
	// "{#}", is the record's number.
	Name string
	// Photos, if set, is a folder with a photo for each row, in place of
	// Options.Photo. PhotoName is a pattern like Name, without the extension.
	Photos    fs.FS
	PhotoName string
	// Plan, if set, is written instead of a new one.
	Plan *form.Plan
	// Merge also joins the files into one document for printing.
	Merge bool
	// Replace starts anew where Dir holds an earlier batch. It deletes that
	// batch's files, except those that have been edited since.
	Replace bool
}

// A BatchResult accounts for every row of a batch.
type BatchResult struct {
	Plan *form.Plan `json:"plan"`
	// Warnings are about the whole batch.
	Warnings []form.Notice `json:"warnings"`
	Rows     []RowResult   `json:"rows"`
	// Ledger and Merged are the paths of those files.
	Ledger string `json:"ledger"`
	Merged string `json:"merged,omitempty"`
}

// A RowResult is what became of one row.
type RowResult struct {
	Line int `json:"row"`
	// File is a name in the batch's folder, or empty if the row has no file.
	File string `json:"file,omitempty"`
	// Status is "skipped" for a row that an interrupted batch did not reach.
	Status form.Status `json:"status"`
	// Resumed is set if an earlier run wrote the file.
	Resumed bool          `json:"resumed,omitempty"`
	Notices []form.Notice `json:"notices,omitempty"`
}

// Batch fills a form once for each row, on all cores. It maps once and asks
// once, and every file is read back as in [Fill]. No file is overwritten.
//
// A batch that is stopped leaves only whole files, and returns its result with
// the error. The same call resumes it, by the same plan.
//
// Options.Seal never goes over a name that differs from row to row.
// Options.Progress counts rows. Options.Agents review the written rows from
// several goroutines at once, and must not change the analysis or the plan then.
func Batch(ctx context.Context, document []byte, job BatchJob, opts *Options) (*BatchResult, error) {
	b, err := superviseBatch(ctx, document, job, opts)
	if err != nil {
		return nil, err
	}
	inputs, err := b.inputs(ctx)
	if err != nil {
		return nil, err
	}
	folder, err := batch.Open(job.Dir, inputs, job.Replace)
	if err != nil {
		return nil, err
	}
	if err := b.settlePlan(ctx, cmp.Or(folder.Plan(), job.Plan)); err != nil {
		return nil, err
	}
	result := &BatchResult{Plan: b.work.Plan, Warnings: b.planWarnings()}
	if !b.placesAColumn() {
		return result, ErrNothingFilled
	}
	b.progress(Progress{PhaseWrite, 0, b.survey.Count})
	ran, err := folder.Run(ctx, b.run())
	if ran == nil {
		return nil, err
	}
	result.Ledger, result.Merged, result.Rows = ran.Ledger, ran.Merged, make([]RowResult, len(ran.Outcomes))
	for i, outcome := range ran.Outcomes {
		result.Rows[i] = RowResult(outcome)
	}
	return result, err
}

// A batchSupervisor holds the analysis and the plan that all rows share. Its
// data is the sample.
type batchSupervisor struct {
	*supervisor
	job     BatchJob
	survey  batch.Survey
	pattern *batch.Pattern
	photos  *batch.Photos // nil unless each row has its own
}

// superviseBatch surveys the rows and analyzes the form.
func superviseBatch(ctx context.Context, document []byte, job BatchJob, opts *Options) (_ *batchSupervisor, err error) {
	if job.Rows == nil {
		return nil, ErrNoRows
	}
	b := &batchSupervisor{job: job}
	if b.survey = batch.Look(b.rows); len(b.survey.Sample) == 0 {
		return nil, ErrNoRows
	}
	if b.supervisor, err = supervise(opts, source.Merge(job.Common, b.survey.Sample)); err != nil {
		return nil, err
	}
	if b.forRows = true; b.opts.Request != "" || len(b.opts.Draft) > 0 {
		return nil, errors.New("seogi: Options.Request and Options.Draft are for one document, not for a batch")
	}
	if b.pattern, err = batch.ParsePattern(cmp.Or(job.Name, "{#}"), b.work.Data, b.survey.Count); err != nil {
		return nil, err
	}
	if job.Photos != nil {
		b.opts.Photo = nil
		if b.photos, err = batch.FindPhotos(job.Photos, cmp.Or(job.PhotoName, job.Name, "{#}"), b.rows, b.survey); err != nil {
			return nil, err
		}
	}
	b.stamps.Varying = b.survey.Varying
	if err := b.prepare(ctx, document); err != nil {
		return nil, err
	}
	b.template = b.doc.Template()
	return b, nil
}

func (b *batchSupervisor) rows(yield func(batch.Row) bool) {
	b.job.Rows(func(row Row) bool { return yield(batch.Row(row)) })
}

// settlePlan takes the given plan, or makes one if that is nil.
func (b *batchSupervisor) settlePlan(ctx context.Context, given *form.Plan) error {
	switch {
	case given == nil:
		return b.decide(ctx)
	case given.Version != form.PlanVersion:
		return ErrPlanVersion
	case given.Fingerprint != b.work.Analysis.Fingerprint:
		return ErrWrongForm
	}
	b.work.Plan = new(*given)
	b.work.Plan.Tally(b.work.Data)
	return nil
}

func (b *batchSupervisor) run() batch.Job {
	return batch.Job{
		Rows: b.rows, Count: b.survey.Count, Common: b.job.Common, Plan: b.work.Plan,
		Pattern: b.pattern, Extension: "." + b.work.Analysis.Format, Merge: b.job.Merge, Language: b.lang,
		Fill: func(ctx context.Context, index int, data form.Record) ([]byte, []form.Notice, error) {
			work, notices, err := b.fillRow(ctx, index, data)
			return work.Document, notices, err
		},
		Progress: func(done, total int) { b.progress(Progress{PhaseWrite, done, total}) },
	}
}

// inputs identify the batch. Its plan counts as the rules alone make it, so
// that answering a question does not make it another batch.
func (b *batchSupervisor) inputs(ctx context.Context) (batch.Inputs, error) {
	plan := b.job.Plan
	if plan == nil {
		rules := &Options{Vocabulary: b.opts.Vocabulary, Only: b.opts.Only, Threshold: b.opts.Threshold, PlanFirst: b.opts.PlanFirst}
		var err error
		if plan, err = Map(ctx, b.work.Analysis, b.work.Data, rules); err != nil {
			return batch.Inputs{}, err
		}
	}
	entries, entriesErr := json.Marshal(plan.Entries)
	settings, settingsErr := json.Marshal([]any{
		b.job.Common, b.job.Name, b.job.PhotoName, batch.Digest(b.opts.Seal), batch.Digest(b.opts.Photo), b.opts.Signer, b.opts.StripGuides,
	})
	return batch.Inputs{
		Form: batch.Digest(b.source), Sheet: b.survey.Digest, Plan: batch.Digest(entries), Settings: batch.Digest(settings),
	}, errors.Join(entriesErr, settingsErr)
}

func (b *batchSupervisor) planWarnings() []form.Notice {
	warnings := []form.Notice{}
	for _, n := range b.work.Plan.Warnings {
		if n.Code != "may-not-fit" { // the writer measures each row
			warnings = append(warnings, n)
		}
	}
	if slices.ContainsFunc(b.work.Plan.Entries, func(e form.Entry) bool { return b.usesSheet(e.Keys) && isListItem(e.Keys) }) {
		warnings = append(warnings, form.Notice{Code: "lists-by-position", Message: b.lang.Text(
			"lists are placed by position in every record; keep their items in the same order",
			"목록은 어느 행에서나 순서대로 같은 자리에 들어갑니다. 항목의 순서를 맞춰 주세요")})
	}
	return warnings
}

func (b *batchSupervisor) placesAColumn() bool {
	return slices.ContainsFunc(b.work.Plan.Entries, func(e form.Entry) bool { return b.usesSheet(e.Keys) })
}

func (b *batchSupervisor) usesSheet(keys []string) bool {
	return slices.ContainsFunc(b.survey.Sample, func(f form.Fact) bool { return slices.Contains(keys, f.Key) })
}

func isListItem(keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return slices.ContainsFunc(form.SplitKey(key), form.Step.IsIndex) })
}
