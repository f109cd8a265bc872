package admin

import (
	"cmp"
	"strings"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/web/inbox"
	"github.com/seogi/seogi/internal/web/ui"
	"github.com/seogi/seogi/internal/work"
)

func (p *pages) settingsPage(r *ui.Request) error {
	setup, err := p.Work.Settings(r.Context(), r.User)
	if err != nil {
		return err
	}
	return show(r, "/admin/settings", "", settingsView(setup))
}

func (p *pages) saveSettings(r *ui.Request) (ui.Done, error) {
	days, err := r.Number("days")
	if err != nil {
		return ui.Done{}, err
	}
	setup, err := p.Work.SetSettings(r.Context(), r.User, work.Settings{RetentionDays: days, WebhookURL: r.Typed("webhook")})
	if setup.WebhookSecret != "" {
		return ui.Done{Note: r.Text("The webhook's signing secret", "웹훅의 서명 키입니다"), Secret: setup.WebhookSecret}, err
	}
	return ui.Done{Note: r.Text("Saved.", "저장했습니다.")}, err
}

func (p *pages) forget(r *ui.Request) (ui.Done, error) {
	count, err := p.Work.Forget(r.Context(), r.User)
	return ui.Done{Stay: true, Note: r.Format("Corrections forgotten: %d.", "기억하던 수정 %d건을 지웠습니다.", count)}, err
}

func (p *pages) auditPage(r *ui.Request) error {
	trail, trailErr := p.Accounts.Audit(r.Context(), r.User, "", store.Cursor{After: r.FormValue("after")})
	names, namesErr := inbox.PeopleOf(r, p.Accounts)
	if err := cmp.Or(trailErr, namesErr); err != nil {
		return err
	}
	return show(r, "/admin/audit", "", auditView(trail, names))
}

func isOfItem(change account.Change) bool { return strings.HasPrefix(change.Action, "item.") }
