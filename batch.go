package seogi

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/batch"
	"github.com/seogi/seogi/internal/shape"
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
	opened, err := source.OpenRows(path)
	if err != nil {
		return nil, nil, err
	}
	return func(yield func(Row) bool) {
		cursor := *opened // a copy starts from the top
		for cursor.Next() && yield(Row{cursor.Line(), cursor.Record(), cursor.RowErr()}) {
		}
	}, opened.Unread(), nil
}

// A BatchJob says which documents to make, and where.
type BatchJob struct {
	// Rows is ranged over twice, and must give the same rows both times.
	Rows iter.Seq[Row]
	// Common is data for every row. A row's own values win.
	Common form.Record
	// Dir is the folder to write to. It is made if need be.
	Dir string
	// Name makes a file's name from its row, as in "{이름}_{번호}". The default,
	// "{#}", is the record's number.
	Name string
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
// Options.Progress counts rows. Options.Agents review the written rows from
// several goroutines at once, and must not change the analysis or the plan then.
func Batch(ctx context.Context, document []byte, job BatchJob, opts *Options) (*BatchResult, error) {
	if job.Rows == nil {
		return nil, ErrNoRows
	}
	rows := func(yield func(batch.Row) bool) {
		job.Rows(func(row Row) bool { return yield(batch.Row(row)) })
	}
	survey := batch.Look(rows)
	s, err := supervise(opts, job.Common.Merge(survey.Sample))
	if err != nil {
		return nil, err
	}
	if len(survey.Sample) == 0 {
		return nil, ErrNoRows
	}
	pattern, err := batch.ParsePattern(cmp.Or(job.Name, "{#}"), s.work.Data, survey.Count)
	if err != nil {
		return nil, err
	}
	if err := s.prepare(ctx, document); err != nil {
		return nil, err
	}
	b := &batchSupervisor{s, job, survey}
	folder, err := b.settlePlan(ctx)
	if err != nil {
		return nil, err
	}
	result := &BatchResult{Plan: s.work.Plan, Warnings: b.planWarnings()}
	if !slices.ContainsFunc(result.Plan.Entries, func(e form.Entry) bool { return b.usesSheet(e.Keys) }) {
		return result, ErrNothingFilled
	}
	s.progress(Progress{PhaseWrite, 0, survey.Count})
	ran, err := folder.Run(ctx, batch.Job{
		Rows: rows, Count: survey.Count, Common: job.Common, Plan: result.Plan,
		Pattern: pattern, Extension: "." + s.work.Analysis.Format, Merge: job.Merge, Language: s.lang,
		Fill:     b.fillRow,
		Progress: func(done, total int) { s.progress(Progress{PhaseWrite, done, total}) },
	})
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
	job    BatchJob
	survey batch.Survey
}

// settlePlan opens the folder, and takes the plan of the batch that it resumes,
// or the caller's, or else makes one.
func (b *batchSupervisor) settlePlan(ctx context.Context) (*batch.Folder, error) {
	inputs, err := b.inputs(ctx)
	if err != nil {
		return nil, err
	}
	folder, err := batch.Open(b.job.Dir, inputs, b.job.Replace)
	if err != nil {
		return nil, err
	}
	given := cmp.Or(folder.Plan(), b.job.Plan)
	switch {
	case given == nil:
		return folder, b.decide(ctx)
	case given.Version != form.PlanVersion:
		return nil, ErrPlanVersion
	case given.Fingerprint != b.work.Analysis.Fingerprint:
		return nil, ErrWrongForm
	}
	own := *given
	own.Tally(b.work.Data)
	b.work.Plan = &own
	return folder, nil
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
	settings, settingsErr := json.Marshal([]any{b.job.Common, b.job.Name})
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

func (b *batchSupervisor) usesSheet(keys []string) bool {
	return slices.ContainsFunc(b.survey.Sample, func(f form.Fact) bool { return slices.Contains(keys, f.Key) })
}

func isListItem(keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return slices.ContainsFunc(form.SplitKey(key), form.Step.IsIndex) })
}

// fillRow writes the shared plan with one row's data.
func (b *batchSupervisor) fillRow(ctx context.Context, data form.Record) (document []byte, notices []form.Notice, err error) {
	// Nobody else could catch a panic on this goroutine. Its value may quote the data.
	defer func() {
		if recover() != nil {
			document, err = nil, nil
			notices = []form.Notice{{Code: "internal", Message: b.lang.Text("seogi met a fault of its own", "seogi 내부 오류입니다")}}
		}
	}()
	row := &supervisor{opts: b.opts, lang: b.lang, source: b.source, work: Work{Data: data, Analysis: b.work.Analysis, Plan: b.work.Plan}}
	row.opts.Progress = nil
	if err := row.write(ctx, row.writeMode()); err != nil {
		return nil, nil, err
	}
	outcomes := row.work.Report.Outcomes
	notices = rowNotices(row.envelopes, outcomes)
	if !slices.ContainsFunc(outcomes, func(o form.Outcome) bool { return o.Status == form.StatusSuccess && b.usesSheet(o.Keys) }) {
		return nil, slices.Insert(notices, 0, form.Notice{Code: "nothing-filled", Message: b.lang.Text(
			"none of the row's values could be written", "이 행의 값을 하나도 쓰지 못했습니다")}), nil
	}
	return row.work.Document, notices, nil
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
