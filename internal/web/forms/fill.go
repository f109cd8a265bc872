package forms

import (
	"net/url"
	"slices"

	"github.com/a-h/templ"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/preview"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/web/ui"
)

var benchStyles = []string{"paper.css", "desk.css", "forms.css"}

func (p *pages) fillPage(r *ui.Request) error {
	profiles, err := p.Profiles.List(r.Context(), r.User)
	if err != nil {
		return err
	}
	return r.Page(ui.Page{Title: r.Text("Fill", "양식 채우기"), Script: "fill.js", Styles: benchStyles, Width: ui.Full}, fillBench(profiles))
}

// fill fills the form as the rules would, and then as the user has amended that.
func (in *input) fill(opts seogi.Options) (result *seogi.Result, plan *form.Plan, err error) {
	if in.plan == nil {
		result, err = seogi.Fill(in.Context(), in.form.Content, in.data, &opts)
		if err = in.explain(err); err != nil {
			return nil, nil, err
		}
		if in.plan = result.Plan; len(in.edits) == 0 {
			return result, in.plan, nil
		}
	}
	plan = Amend(in.plan, in.edits, in.Language)
	result, err = seogi.Write(in.Context(), in.form.Content, plan, in.data, &opts)
	return result, plan, in.explain(err)
}

// A review is what stands beside the paper.
type review struct {
	*preview.View
	forms    []form.Part
	only     []string
	findings []seogi.Finding
	warnings []form.Notice
	// unused are the facts that went nowhere.
	unused form.Record
}

func (p *pages) previewFill(r *ui.Request) error {
	in, err := p.readInput(r)
	if err != nil {
		return err
	}
	// The paper keeps its guide text, since that marks blanks which may yet be filled.
	opts := in.opts
	opts.StripGuides = false
	result, plan, err := in.fill(opts)
	if err != nil {
		return err
	}
	view, err := preview.Draw(preview.Job{
		Form: in.form.Content, Analysis: result.Analysis, Filled: result.Document, Plan: result.Plan, Report: result.Report, Data: in.data, Language: r.Language,
	})
	if err != nil {
		return err
	}
	rev := newReview(in, view, result.Analysis, result.Report.Unmapped, in.data)
	rev.warn(r, in.plan.Warnings...) // a replay does not repeat them
	rev.warn(r, result.Envelope.Warnings...)
	d := draft{View: view, Plan: in.plan, Facts: in.data, Ready: result.Document != nil, Status: rev.status(r)}
	return answerWithDraft(r, d, func() (_ templ.Component, err error) {
		if d.Ready {
			rev.findings, err = in.check(result.Document, plan)
		}
		rev.warnings = slices.DeleteFunc(rev.warnings, func(n form.Notice) bool { // the check says the same
			return n.Code == "row-grows" && slices.ContainsFunc(rev.findings, func(f seogi.Finding) bool { return f.At == n.At })
		})
		return fillPanel(rev, d.Ready, len(in.data) > 0), err
	})
}

func newReview(in *input, view *preview.View, analysis *form.Analysis, unmapped []string, data form.Record) review {
	return review{
		View: view, only: in.opts.Only,
		forms:  slices.DeleteFunc(slices.Clone(analysis.Forms), func(f form.Part) bool { return f.Blanks == 0 }),
		unused: slices.DeleteFunc(slices.Clone(data), func(f form.Fact) bool { return !slices.Contains(unmapped, f.Key) }),
	}
}

// check lists the findings on the shown document that the download will have too.
func (in *input) check(shown []byte, plan *form.Plan) ([]seogi.Finding, error) {
	findings, err := seogi.Check(in.Context(), shown, &in.opts)
	if err != nil || !in.opts.StripGuides {
		return findings, err
	}
	stripped, err := seogi.Write(in.Context(), in.form.Content, plan, in.data, &in.opts)
	if err != nil {
		return nil, err
	}
	remaining, err := seogi.Check(in.Context(), stripped.Document, &in.opts)
	return slices.DeleteFunc(findings, func(f seogi.Finding) bool {
		return !slices.ContainsFunc(remaining, func(left seogi.Finding) bool { return left.Code == f.Code && left.Text == f.Text })
	}), err
}

// warn adds the warnings that the page has not got, and does not show otherwise.
func (v *review) warn(r *ui.Request, warnings ...form.Notice) {
	for _, n := range warnings {
		switch n.Code {
		case "open-questions", "may-not-fit": // the writer has measured it since
			continue
		case "skipped-before": // its own wording names a command
			n.Message = r.Text("Blanks that were cleared on an earlier fill stay empty. Click one to fill it.", "전에 비워 둔 칸은 이번에도 비워 두었습니다. 채우려면 그 칸을 누르세요.")
		}
		if !slices.Contains(v.warnings, n) {
			v.warnings = append(v.warnings, n)
		}
	}
}

func (v review) written() []*preview.Spot {
	return slices.DeleteFunc(slices.Clone(v.Spots), func(s *preview.Spot) bool { return !s.State.Written() })
}

// open returns the spots that wait for the user.
func (v review) open() []*preview.Spot { return append(v.In(preview.Failed), v.In(preview.Unsure)...) }

func (v review) status(r *ui.Request) string {
	status := r.Format("%d filled", "%d칸을 채웠습니다", len(v.written()))
	if n := len(v.open()); n > 0 {
		status += r.Format(" · %d to decide", " · 질문 %d개", n)
	}
	return status
}

func (p *pages) downloadFill(r *ui.Request) error {
	in, err := p.readInput(r)
	if err != nil {
		return err
	}
	result, _, err := in.fill(in.opts)
	if err != nil {
		return err
	}
	if result.Document == nil {
		return refuse.Invalid.Because("Nothing is filled in yet. Add your data, or click a blank.", "아직 채운 칸이 없습니다. 자료를 넣거나 빈칸을 눌러 적어 주세요.")
	}
	r.Writer.Header().Set("Seogi-Note", url.PathEscape(p.learn(in, result.Analysis, in.data)))
	return r.Download(in.stem()+"-작성."+result.Analysis.Format, result.Document)
}
