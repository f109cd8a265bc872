package forms

import (
	"encoding/json"

	"github.com/seogi/seogi/internal/profile"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/web/ui"
)

func (p *pages) profilesPage(r *ui.Request) error {
	all, err := p.Profiles.List(r.Context(), r.User)
	if err != nil {
		return err
	}
	return r.Page(ui.Page{Title: r.Text("Profiles", "프로필"), Styles: []string{"forms.css"}}, profileList(all))
}

func (p *pages) profilePage(r *ui.Request) (err error) {
	var shown profile.Profile
	if id := r.PathValue("id"); id != "new" {
		if shown, err = p.Profiles.Get(r.Context(), r.User, id); err != nil {
			return err
		}
	}
	return r.Page(ui.Page{Title: r.Text("Profile", "프로필"), Script: "profile.js", Styles: []string{"forms.css"}}, profileEditor(shown))
}

func (p *pages) saveProfile(r *ui.Request) error {
	var edited profile.Profile
	if json.NewDecoder(r.Body).Decode(&edited) != nil {
		return refuse.Invalid.Because("The profile did not arrive whole. Try again.", "프로필이 온전히 도착하지 않았습니다. 다시 시도해 주세요.")
	}
	saved, err := p.Profiles.Save(r.Context(), r.User, edited)
	if err != nil {
		return err
	}
	return r.JSON(saved)
}

// readProfile returns the data in files, such as forms that were filled earlier.
func (p *pages) readProfile(r *ui.Request) error {
	opts, err := p.Work.FormOptions(r.Context(), r.User, r.Language)
	if err != nil {
		return err
	}
	data, err := readData(r, opts)
	if err != nil {
		return err
	}
	if len(data) == 0 {
		return refuse.Invalid.Because("No values were found in it. Is it a form that has been filled in?", "파일에서 값을 찾지 못했습니다. 작성을 마친 양식이 맞는지 확인해 주세요.")
	}
	return r.JSON(data)
}

func (p *pages) deleteProfile(r *ui.Request) error {
	if err := p.Profiles.Delete(r.Context(), r.User, r.PathValue("id")); err != nil {
		return err
	}
	return r.Redirect("/profiles")
}
