package forms

import (
	"cmp"
	"encoding/json"
	"errors"
	"path"
	"strings"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/preview"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/source"
	"github.com/seogi/seogi/internal/web/ui"
)

// An input is all that the browser holds of a fill, or has in common for a batch.
type input struct {
	*ui.Request
	form ui.File
	data form.Record
	// plan is the one that the edits were made on, or nil if the inputs have
	// changed since. Replaying it keeps a download to what was shown, and asks no
	// model twice.
	plan  *form.Plan
	edits []Edit
	opts  seogi.Options
}

func (p *pages) readInput(r *ui.Request) (*input, error) {
	if err := r.ReadForm(); err != nil {
		return nil, err
	}
	opts, err := p.Work.FormOptions(r.Context(), r.User, r.Language)
	if err != nil {
		return nil, err
	}
	if opts.Model = p.Model; r.FormValue("fresh") != "" {
		opts.Memory = ""
	}
	in := &input{Request: r, opts: *opts}
	if in.form, err = r.File("form"); err != nil {
		return nil, err
	}
	if in.form.Name == "" {
		return nil, refuse.Invalid.Because("Choose the form to fill.", "채울 양식을 먼저 골라 주세요.")
	}
	decodes := func(field string, into any) bool {
		return json.Unmarshal([]byte(cmp.Or(r.FormValue(field), "null")), into) == nil
	}
	if !decodes("plan", &in.plan) || !decodes("edits", &in.edits) || len(in.edits) > maxEdits {
		return nil, refuse.Invalid.Because("The corrections could not be read. Reload the page.", "고친 내용을 읽지 못했습니다. 페이지를 새로 고쳐 주세요.")
	}
	if id := r.FormValue("profile"); id != "" {
		saved, err := p.Profiles.Get(r.Context(), r.User, id)
		if err != nil {
			return nil, ui.About("profile", "", err)
		}
		in.data = saved.Data
	}
	given, err := readData(r, &in.opts)
	if err != nil {
		return nil, err
	}
	in.data = source.Merge(in.data, given)

	seal, sealErr := r.File("seal")
	photo, photoErr := r.File("photo")
	in.opts.Seal, in.opts.Photo, in.opts.Signer = seal.Content, photo.Content, strings.TrimSpace(r.FormValue("signer"))
	in.opts.Only, in.opts.StripGuides = r.Form["only"], r.FormValue("strip") != ""
	return in, errors.Join(sealErr, photoErr)
}

// readData merges the data files, and lays the pasted text over them.
func readData(r *ui.Request, opts *seogi.Options) (data form.Record, err error) {
	files, err := r.Files("data")
	if err != nil {
		return nil, err
	}
	read := func(field string, file ui.File) error {
		record, err := seogi.ParseData(r.Context(), file.Name, file.Content, opts)
		data = source.Merge(data, record)
		return ui.About(field, file.Name, err)
	}
	for _, file := range files {
		if err := read("data", file); err != nil {
			return nil, err
		}
	}
	if text := r.FormValue("text"); strings.TrimSpace(text) != "" {
		err = read("text", ui.File{Name: r.Text("pasted text", "붙여 넣은 글"), Content: []byte(text)})
	}
	return data, err
}

// explain words the library's errors. That nothing could be filled is none here:
// the user goes on from the blank form.
func (in *input) explain(err error) error {
	if _, ok := errors.AsType[*hwp.FileError](err); ok {
		return ui.About("form", in.form.Name, err)
	}
	switch {
	case errors.Is(err, seogi.ErrNothingFilled):
		return nil
	case errors.Is(err, seogi.ErrNoSuchForm), errors.Is(err, seogi.ErrWrongForm), errors.Is(err, seogi.ErrPlanVersion):
		return refuse.Invalid.Because("The page's choices do not fit this form. Drop the form again.", "화면의 내용이 이 양식과 맞지 않습니다. 양식을 다시 놓아 주세요.")
	case errors.Is(err, seogi.ErrNoRows):
		return ui.About("sheet", "", refuse.Invalid.Because("The sheet has no row with data under its header.", "명단의 머리글 아래에 내용이 있는 행이 없습니다."))
	}
	return err
}

// stem returns the form's name without its extension.
func (in *input) stem() string { return strings.TrimSuffix(in.form.Name, path.Ext(in.form.Name)) }

// learn remembers the edits, and returns what to tell the user of that.
func (p *pages) learn(in *input, analysis *form.Analysis, data form.Record) string {
	if len(in.edits) == 0 || in.opts.Memory == "" {
		return ""
	}
	if !in.User.Is(account.Reviewer) {
		return in.Text("Only a reviewer's corrections are remembered.", "고친 내용은 검토자가 고친 것만 기억합니다.")
	}
	// They go over the rules' own plan, so that nothing a model added passes for a correction.
	opts, learned := in.opts, 0
	opts.Model = nil
	plan, err := seogi.Map(in.Context(), analysis, data, &opts)
	if err == nil {
		learned, err = p.Work.Learn(in.Context(), in.User, analysis, Amend(plan, in.edits, in.Language), data, &opts)
	}
	switch {
	case err != nil:
		_, message := in.Explain(err)
		return in.Text("The corrections could not be remembered. ", "고친 내용은 기억하지 못했습니다. ") + message
	case learned == 0:
		return ""
	}
	return in.Format("Corrections remembered for next time: %d.", "고친 내용 %d개를 기억해 두었습니다.", learned)
}

// A draft is what the page shows of a fill.
type draft struct {
	View *preview.View `json:"view"`
	// Plan is without the edits.
	Plan *form.Plan `json:"plan"`
	// Facts are the data that a blank can be given.
	Facts form.Record `json:"facts"`
	// Status is the line above the button.
	Status string `json:"status"`
	// Ready is set if there is something to download.
	Ready bool `json:"ready"`
}
