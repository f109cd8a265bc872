package inbox

import (
	"cmp"
	"encoding/json"
	"errors"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/preview"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/web/forms"
	"github.com/seogi/seogi/internal/web/ui"
	"github.com/seogi/seogi/internal/work"
)

// shownRows is how many of a batch's first rows can be looked at on paper.
const shownRows = 5

// edited returns the item's plan with the posted edits, or nil if there are none.
func (d dossier) edited(r *ui.Request) (*form.Plan, error) {
	var edits []forms.Edit
	if json.Unmarshal([]byte(cmp.Or(r.FormValue("edits"), "[]")), &edits) != nil {
		return nil, refuse.Invalid.Because("The corrections did not arrive whole. Try again.", "고친 내용이 온전히 도착하지 않았습니다. 다시 시도해 주세요.")
	}
	if len(edits) == 0 {
		return nil, nil
	}
	return forms.Amend(d.Result.Plan, edits, r.Language), nil
}

// A proof is an item's form, written by a plan and not stored.
type proof struct {
	job      preview.Job
	findings []seogi.Finding
	// rows are a batch's first, of which the one numbered shown is in job.
	rows  []seogi.RowPreview
	shown int
}

// paper draws an item's form with the reviewer's edits, for item.js.
func (p *pages) paper(r *ui.Request) error {
	d, err := p.open(r)
	if err = cmp.Or(err, r.ReadForm()); err != nil {
		return err
	}
	if !d.onPaper() {
		return refuse.NotFound.Because("The item has no form to show.", "보여 드릴 양식이 없는 작업입니다.")
	}
	plan, planErr := d.edited(r)
	m, err := p.Work.Materials(r.Context(), r.User, d.ID)
	if err = cmp.Or(planErr, err); err != nil {
		return err
	}
	m.Options.Model = nil // looking costs no request to a model
	pr := &proof{job: preview.Job{Form: m.Form, Plan: cmp.Or(plan, d.Result.Plan), Data: m.Data, Language: r.Language}}
	if m.Batch.Rows != nil {
		err = pr.writeRows(r, m)
	} else {
		err = pr.write(r, m)
	}
	if err == nil && pr.job.Filled != nil {
		pr.findings, err = seogi.Check(r.Context(), pr.job.Filled, m.Options)
	}
	if err != nil {
		return err
	}
	view, err := preview.Draw(pr.job)
	if err != nil {
		return err
	}
	panel, err := r.Markup(paperPanel(d, pr, view))
	if err != nil {
		return err
	}
	return r.JSON(map[string]any{"view": view, "facts": pr.job.Data, "panel": panel})
}

func (pr *proof) write(r *ui.Request, m *work.Materials) error {
	written, err := seogi.Write(r.Context(), m.Form, pr.job.Plan, m.Data, m.Options)
	if err != nil && !errors.Is(err, seogi.ErrNothingFilled) {
		return err
	}
	pr.job.Analysis, pr.job.Filled, pr.job.Report = written.Analysis, written.Document, written.Report
	return nil
}

func (pr *proof) writeRows(r *ui.Request, m *work.Materials) (err error) {
	if pr.shown, err = r.Number("row"); err != nil {
		return err
	}
	m.Batch.Plan = pr.job.Plan
	tried, err := seogi.PreviewBatch(r.Context(), m.Form, m.Batch, shownRows, m.Options)
	if err != nil && !errors.Is(err, seogi.ErrNothingFilled) {
		return err
	}
	pr.rows, pr.job.Analysis, pr.job.Data = tried.Rows, tried.Analysis, tried.Sample
	pr.job.Report = &form.Report{Questions: pr.job.Plan.Questions}
	if pr.shown < 0 || pr.shown >= len(pr.rows) || pr.rows[pr.shown].Report == nil {
		return nil
	}
	shown := pr.rows[pr.shown]
	pr.job.Filled, pr.job.Report = shown.Document, shown.Report
	for row := range m.Batch.Rows {
		if row.Line == shown.Line {
			pr.job.Data = tried.Sample.Merge(m.Data.Merge(row.Data))
			break
		}
	}
	return nil
}
