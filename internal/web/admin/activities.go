package admin

import (
	"cmp"
	"context"
	"io/fs"
	"net/url"

	"github.com/seogi/seogi/examples"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/web/ui"
	"github.com/seogi/seogi/internal/work"
)

const activitiesPath = "/admin/activities"

func editorPath(name string) string { return "/admin/activity?name=" + url.QueryEscape(name) }

func actionPath(name, action string) string {
	return activitiesPath + "/" + url.PathEscape(name) + "/" + action
}

func (p *pages) activitiesPage(r *ui.Request) error {
	all, allErr := p.Work.Activities(r.Context(), r.User)
	files, filesErr := p.sharedFiles(r.Context(), r.User)
	if err := cmp.Or(allErr, filesErr); err != nil {
		return err
	}
	return show(r, activitiesPath, "", activitiesView(all, files))
}

func (p *pages) sharedFiles(ctx context.Context, who account.User) (all []work.File, _ error) {
	for cursor := (store.Cursor{}); ; {
		page, err := p.Work.Files(ctx, who, true, cursor)
		if all, cursor.After = append(all, page.Items...), page.Next; err != nil || page.Next == "" {
			return all, err
		}
	}
}

func (p *pages) exportActivity(r *ui.Request) error {
	d, err := p.Work.Activity(r.Context(), r.User, r.PathValue("name"))
	if err != nil {
		return err
	}
	text, err := d.YAML()
	if err != nil {
		return err
	}
	return r.Download(d.Name+".yaml", text)
}

func (p *pages) loadActivity(r *ui.Request) (ui.Done, error) {
	file, err := r.File("activity")
	if err != nil {
		return ui.Done{}, err
	}
	a, err := work.ParseActivity(file.Content)
	if err != nil {
		return ui.Done{}, ui.About("activity", file.Name, err)
	}
	_, err = p.Work.PutActivity(r.Context(), r.User, a)
	return ui.Done{Note: r.Format("Loaded the activity %s.", "%s 업무를 등록했습니다.", a.Name)}, err
}

// loadExample adds the example activity, and its records unless the tenant has a file of that name.
func (p *pages) loadExample(r *ui.Request) (ui.Done, error) {
	text, err := fs.ReadFile(examples.Files, "activity/check-figures.yaml")
	if err != nil {
		return ui.Done{}, err
	}
	a, err := work.ParseActivity(text)
	if err != nil {
		return ui.Done{}, err
	}
	d, err := p.Work.AddActivity(r.Context(), r.User, a)
	if err != nil {
		return ui.Done{}, err
	}
	for _, name := range d.MissingFiles {
		content, err := fs.ReadFile(examples.Files, "activity/"+name)
		if err == nil {
			_, err = p.Work.Upload(r.Context(), r.User, name, content, true)
		}
		if err != nil {
			return ui.Done{}, err
		}
	}
	return ui.Done{Note: r.Text("The example is added.", "예시 업무를 등록했습니다.")}, nil
}

func (p *pages) deleteActivity(r *ui.Request) (ui.Done, error) {
	return ui.Done{Go: activitiesPath, Note: r.Text("The activity is deleted.", "업무를 삭제했습니다.")},
		p.Work.DeleteActivity(r.Context(), r.User, r.PathValue("name"))
}

func (p *pages) shareFiles(r *ui.Request) (ui.Done, error) {
	files, err := r.Files("files")
	if err != nil {
		return ui.Done{}, err
	}
	if len(files) == 0 {
		return ui.Done{}, refuse.Invalid.Because("Choose a file to share.", "올릴 파일을 골라 주세요.")
	}
	for _, file := range files {
		if _, err := p.Work.Upload(r.Context(), r.User, file.Name, file.Content, true); err != nil {
			return ui.Done{}, err
		}
	}
	return ui.Done{Note: r.Text("Shared.", "공유 파일을 올렸습니다.")}, nil
}

func (p *pages) withdrawFile(r *ui.Request) (ui.Done, error) {
	return ui.Done{Note: r.Text("The file is withdrawn.", "공유 파일을 내렸습니다.")}, p.Work.DeleteFile(r.Context(), r.User, r.PathValue("id"))
}
