// Package admin is the pages where an admin looks after a tenant: its users and
// tokens, activities and models, settings and audit trail. Nothing here can name
// a model's address, an MCP command or a webhook's host: those are the operator's.
package admin

import (
	"cmp"
	"time"

	"github.com/a-h/templ"
	"golang.org/x/time/rate"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/models"
	"github.com/seogi/seogi/internal/web/ui"
	"github.com/seogi/seogi/internal/work"
)

// Options are what the pages work with.
type Options struct {
	Accounts *account.Service
	Work     *work.Service
	Models   *models.Set
}

type pages struct {
	Options
	// probes bounds the tests of models, for which the operator pays.
	probes *rate.Limiter
}

// sections are the tabs, in order.
var sections = []ui.Link{
	{Path: "/admin/users", English: "Users", Korean: "사용자"},
	{Path: "/admin/tokens", English: "API tokens", Korean: "API 토큰"},
	{Path: "/admin/activities", English: "Activities", Korean: "업무"},
	{Path: "/admin/models", English: "Models", Korean: "모델"},
	{Path: "/admin/settings", English: "Settings", Korean: "설정"},
	{Path: "/admin/audit", English: "Audit trail", Korean: "감사 기록"},
}

// Add adds the pages, and their link.
func Add(site *ui.Site, opts Options) {
	p := &pages{opts, rate.NewLimiter(rate.Every(10*time.Second), 6)}
	site.Link(ui.Link{Path: "/admin", English: "Admin", Korean: "관리", Role: account.Admin})
	page := func(path string, show func(*ui.Request) error) {
		site.Handle("GET /admin"+path, func(r *ui.Request) error {
			if err := r.User.Require(account.Admin); err != nil {
				return err
			}
			return show(r)
		})
	}
	form := func(path string, do func(*ui.Request) (ui.Done, error)) {
		site.HandleForm("/admin"+path, func(r *ui.Request) (ui.Done, error) {
			if err := r.User.Require(account.Admin); err != nil {
				return ui.Done{}, err
			}
			return do(r)
		})
	}

	page("", func(r *ui.Request) error { return r.Redirect(sections[0].Path) })
	page("/users", p.usersPage)
	form("/users", p.createUser)
	form("/users/{id}", p.updateUser)
	page("/tokens", p.tokensPage)

	page("/activities", p.activitiesPage)
	page("/activity", p.activityPage)
	page("/activities/{name}/yaml", p.exportActivity)
	form("/activities", p.saveActivity)
	form("/activities/load", p.loadActivity)
	form("/activities/example", p.loadExample)
	form("/activities/{name}/delete", p.deleteActivity)
	form("/files", p.shareFiles)
	form("/files/{id}/delete", p.withdrawFile)

	page("/models", p.modelsPage)
	form("/models/test", p.testModel)
	form("/models/assign", p.assignModel)

	page("/settings", p.settingsPage)
	form("/settings", p.saveSettings)
	form("/memory/forget", p.forget)
	page("/audit", p.auditPage)
}

// show answers with a body under the tab of a section.
func show(r *ui.Request, path, script string, body templ.Component) error {
	page := ui.Page{Script: cmp.Or(script, "send.js"), Styles: []string{"team.css"}}
	for _, section := range sections {
		if section.Path == path {
			page.Title = r.Text(section.English, section.Korean)
		}
	}
	return r.Page(page, frame(path, body))
}
