package inbox

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/web/ui"
	"github.com/seogi/seogi/internal/work"
)

func (p *pages) submitPage(r *ui.Request) error {
	chosen, chosenErr := p.Work.Activity(r.Context(), r.User, cmp.Or(r.FormValue("activity"), work.Fill))
	all, allErr := p.Work.Activities(r.Context(), r.User)
	profiles, profilesErr := p.Profiles.List(r.Context(), r.User)
	if err := cmp.Or(chosenErr, allErr, profilesErr); err != nil {
		return err
	}
	return r.Page(ui.Page{Title: r.Text("New item", "새 작업"), Script: "send.js", Styles: []string{"team.css", "inbox.css"}},
		submitView(chosen, all, profiles, rand.Text()))
}

// attachments returns the uploads of a field in a role.
func attachments(r *ui.Request, field string, role work.Role) (all []work.Attachment, err error) {
	files, err := r.Files(field)
	for _, file := range files {
		all = append(all, work.Attachment{Role: role, Name: file.Name, Content: file.Content})
	}
	return all, err
}

func (p *pages) submit(r *ui.Request) (ui.Done, error) {
	sub, err := p.readSubmission(r)
	if err == nil && (work.Activity{Name: sub.Activity}).BuiltIn() {
		err = p.tryFiles(r, sub)
	}
	if err != nil {
		return ui.Done{}, err
	}
	// The same page, sent again unchanged after a lost answer, makes no second item.
	if visit := r.FormValue("visit"); visit != "" {
		digest := sha256.New()
		if err := json.NewEncoder(digest).Encode([]any{visit, sub}); err != nil {
			return ui.Done{}, err
		}
		sub.Key = fmt.Sprintf("%x", digest.Sum(nil))
	}
	item, _, err := p.Work.Submit(r.Context(), r.User, sub)
	return ui.Done{Go: ItemPath(item.ID)}, err
}

func (p *pages) readSubmission(r *ui.Request) (work.Submission, error) {
	sub := work.Submission{
		Activity: r.FormValue("activity"), Title: r.Typed("title"), Request: r.Typed("request"), Language: r.Language,
		Form: work.FormOptions{Signer: r.Typed("signer"), StripGuides: r.FormValue("strip") != "", Name: r.Typed("name"), Merge: r.FormValue("merge") != ""},
	}
	// The form goes first, to name the item. Later data is laid over earlier.
	for _, role := range []work.Role{work.RoleForm, work.RoleSheet, work.RoleSeal, work.RolePhoto, work.RoleData} {
		if id := r.FormValue("profile"); role == work.RoleData && id != "" {
			saved, err := p.Profiles.Get(r.Context(), r.User, id)
			if err != nil {
				return sub, err
			}
			var members []member
			for _, fact := range saved.Data {
				members = append(members, member{fact.Key, quoted(fact.Value)})
			}
			sub.Files = append(sub.Files, work.Attachment{Role: role, Name: api.SafeName(saved.Name + ".json"), Content: objectOf(members)})
		}
		files, err := attachments(r, string(role), role)
		if err != nil {
			return sub, err
		}
		sub.Files = append(sub.Files, files...)
	}
	if text := r.Typed("text"); text != "" {
		sub.Files = append(sub.Files, work.Attachment{Role: work.RoleData, Name: r.Text("pasted text.txt", "붙여 넣은 글.txt"), Content: []byte(text)})
	}
	return sub, nil
}

// tryFiles reads the files of a fill or a batch now, while the user can still swap one.
func (p *pages) tryFiles(r *ui.Request, sub work.Submission) error {
	if sub.Activity == work.Fill && !slices.ContainsFunc(sub.Files, func(f work.Attachment) bool { return f.Role == work.RoleData }) {
		return refuse.Invalid.Because("Add the data to fill in: a profile, a file or pasted text.", "채울 자료를 넣어 주세요. 프로필을 고르거나, 파일을 올리거나, 글을 붙여 넣으면 됩니다.")
	}
	opts, err := p.Work.FormOptions(r.Context(), r.User, r.Language)
	if err != nil {
		return err
	}
	opts.Model = nil
	for _, f := range sub.Files {
		switch f.Role {
		case work.RoleForm:
			_, err = seogi.Analyze(r.Context(), f.Content, opts)
		case work.RoleSheet:
			_, _, err = seogi.ParseRows(f.Name, f.Content)
		case work.RoleData:
			_, err = seogi.ParseData(r.Context(), f.Name, f.Content, opts)
		}
		if err != nil {
			return ui.About(string(f.Role), f.Name, err)
		}
	}
	return nil
}
