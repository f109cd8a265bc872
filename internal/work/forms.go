package work

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

const progressInterval = 250 * time.Millisecond

// A product is what came of filling in. It has no document if nothing could be filled.
type product struct {
	Result
	documents []document
	// leastSure is the confidence of the least sure value that was written.
	leastSure float64
	unwritten bool
	// ownPlan is set if the rules did not make the plan.
	ownPlan bool
}

func (p *product) gate(t Thresholds) Gate {
	var holds []Hold
	if len(p.Plan.Questions) > 0 {
		holds = append(holds, HoldQuestion)
	}
	if p.unwritten {
		holds = append(holds, HoldUnwritten)
	}
	if len(p.Findings) > 0 {
		holds = append(holds, HoldFinding)
	}
	if p.ownPlan {
		holds = append(holds, HoldOwnPlan)
	}
	return formGate(p.leastSure, holds, t)
}

// fill does a built-in activity, in one step.
func (st *step) fill(ctx context.Context) error {
	if st.item.Status == Cancelled {
		return st.commit(ctx, func(context.Context, *edit) error { return nil })
	}
	m, err := st.s.materials(ctx, st.who(), st.item.ID, st.in)
	var p *product
	if err == nil {
		if m.Batch.Rows != nil {
			m.Options.Progress = st.progress(ctx)
		}
		p, err = st.s.produce(ctx, m, m.Batch.Plan)
	}
	if errors.Is(err, refuse.Invalid) || errors.Is(err, refuse.TooLarge) {
		return st.giveUp(ctx, CauseBadInput, err)
	}
	if err != nil {
		return err
	}
	return st.commit(ctx, func(ctx context.Context, e *edit) error {
		if e.Status == Cancelled {
			return nil
		}
		if err := e.replaceOutputs(ctx, p.documents); err != nil {
			return err
		}
		return e.pass(ctx, p.gate(st.in.Activity.Thresholds), &p.Result)
	})
}

func (e *edit) replaceOutputs(ctx context.Context, documents []document) error {
	err := e.detach(ctx, isMade)
	for _, d := range documents {
		if err == nil {
			err = e.attach(ctx, RoleOutput, d)
		}
	}
	return err
}

func (st *step) progress(ctx context.Context) func(seogi.Progress) {
	sometimes := &rate.Sometimes{Interval: progressInterval}
	return func(p seogi.Progress) {
		if p.Total == 0 {
			return
		}
		sometimes.Do(func() {
			// Progress that is not told costs nothing.
			_ = st.s.db.Write(ctx, func(tx *store.Tx) error {
				return publish(ctx, tx, st.item, Event{Kind: EventProgress, Done: p.Done, Total: p.Total})
			})
		})
	}
}

// produce fills the form by a plan, or without one by the rules.
func (s *Service) produce(ctx context.Context, m *Materials, plan *form.Plan) (*product, error) {
	if m.Batch.Rows != nil {
		return s.produceBatch(ctx, m, plan)
	}
	var filled *seogi.Result
	var err error
	if plan == nil {
		filled, err = seogi.Fill(ctx, m.Form, m.Data, m.Options)
	} else {
		filled, err = seogi.Write(ctx, m.Form, plan, m.Data, m.Options)
	}
	if err != nil && !errors.Is(err, seogi.ErrNothingFilled) {
		return nil, invalid(ctx, err)
	}
	p := &product{
		Result:    Result{Plan: filled.Plan, Report: filled.Report, Warnings: slices.Concat(filled.Envelope.Errors, filled.Envelope.Warnings)},
		unwritten: filled.Report.Success < filled.Report.Total,
		ownPlan:   plan != nil,
	}
	if err != nil {
		return p, nil //nolint:nilerr // a draft with nothing in it is for a person to finish
	}
	p.documents, p.leastSure = []document{{m.outputName(filled.Analysis.Format), filled.Document}}, 1
	for _, outcome := range filled.Report.Outcomes {
		if outcome.Status == form.StatusSuccess {
			p.leastSure = min(p.leastSure, outcome.Confidence)
		}
	}
	p.Findings, err = seogi.Check(ctx, filled.Document, m.Options)
	return p, err
}

func (s *Service) produceBatch(ctx context.Context, m *Materials, plan *form.Plan) (p *product, err error) {
	job := m.Batch
	job.Plan = plan
	if job.Dir, err = s.scratch.folder(); err != nil {
		return nil, err
	}
	defer os.RemoveAll(job.Dir)
	batch, err := seogi.Batch(ctx, m.Form, job, m.Options)
	if _, ofDisk := errors.AsType[*os.PathError](err); ofDisk {
		return nil, err
	}
	if err != nil && !errors.Is(err, seogi.ErrNothingFilled) {
		return nil, invalid(ctx, err)
	}
	p = &product{Result: Result{Plan: batch.Plan, Rows: batch.Rows, Warnings: batch.Warnings}, ownPlan: plan != nil}
	p.unwritten = slices.ContainsFunc(batch.Rows, func(row seogi.RowResult) bool { return row.Status != form.StatusSuccess })
	if !slices.ContainsFunc(batch.Rows, func(row seogi.RowResult) bool { return row.File != "" }) {
		return p, nil
	}
	p.leastSure = slices.MinFunc(batch.Plan.Entries, func(a, b form.Entry) int { return cmp.Compare(a.Confidence, b.Confidence) }).Confidence
	return p, p.collect(ctx, m, job.Dir, batch)
}

// collect checks a batch's documents, and packs them with their ledger.
func (p *product) collect(ctx context.Context, m *Materials, dir string, batch *seogi.BatchResult) error {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	pack := func(name string) ([]byte, error) {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		if packed.Len()+len(content) > maxOutputSize {
			return nil, refuse.TooLarge.Because("the batch's documents come to over %d MB; split the sheet",
				"만든 문서가 %d MB를 넘습니다. 시트를 나눠 주세요", maxOutputSize>>20)
		}
		// Documents are compressed already.
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store, Modified: time.Now()})
		if err == nil {
			_, err = entry.Write(content)
		}
		return content, err
	}
	checking := *m.Options
	checking.Progress = nil
	for _, row := range batch.Rows {
		if row.File == "" {
			continue
		}
		content, err := pack(row.File)
		if err == nil && len(p.Findings) == 0 {
			p.Findings, err = seogi.Check(ctx, content, &checking)
			for i := range p.Findings {
				p.Findings[i].Message = fmt.Sprintf("%s: %s", row.File, p.Findings[i].Message)
			}
		}
		if err != nil {
			return err
		}
	}
	if _, err := pack(filepath.Base(batch.Ledger)); err != nil {
		return err
	}
	if err := archive.Close(); err != nil {
		return err
	}
	p.documents = []document{{m.outputName("zip"), packed.Bytes()}}
	if batch.Merged == "" {
		return nil
	}
	merged, err := os.ReadFile(batch.Merged)
	p.documents = append(p.documents, document{filepath.Base(batch.Merged), merged})
	return err
}
