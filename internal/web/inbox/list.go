package inbox

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/a-h/templ"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/web/ui"
	"github.com/seogi/seogi/internal/work"
)

const pageSize = 50

// A shelf is what all the lists show around their rows.
type shelf struct {
	// tab is the path of the one that is shown.
	tab     string
	filter  work.Filter
	counts  work.Counts
	decides bool
}

// path returns that of the items in a status, under the present filter.
func (s shelf) path(status work.Status) string {
	path := "/inbox?status=" + string(status)
	if s.filter.Activity != "" {
		path += "&activity=" + url.QueryEscape(s.filter.Activity)
	}
	if s.filter.Mine {
		path += "&mine=1"
	}
	return path
}

func (p *pages) list(r *ui.Request, title string, s shelf, body templ.Component) (err error) {
	if s.counts, err = p.Work.Counts(r.Context(), r.User); err != nil {
		return err
	}
	s.decides = r.User.Is(account.Reviewer)
	return r.Page(ui.Page{Title: title, Script: "inbox.js", Styles: []string{"team.css", "inbox.css"}}, listView(s, body))
}

func cursor(r *ui.Request) store.Cursor {
	return store.Cursor{After: r.FormValue("after"), Limit: pageSize}
}

func (p *pages) itemsPage(r *ui.Request) error {
	s := shelf{filter: work.Filter{Status: work.Status(r.FormValue("status")), Activity: r.FormValue("activity"), Mine: r.FormValue("mine") != ""}}
	s.tab = s.path(s.filter.Status)
	items, itemsErr := p.Work.Items(r.Context(), r.User, s.filter, cursor(r))
	activities, activitiesErr := p.Work.Activities(r.Context(), r.User)
	names, namesErr := PeopleOf(r, p.Accounts)
	if err := cmp.Or(itemsErr, activitiesErr, namesErr); err != nil {
		return err
	}
	return p.list(r, r.Text("Inbox", "작업함"), s, itemList(s, r.User, items, activities, names))
}

// A request is a tool call that waits, with the item that makes it. A chat's has none.
type request struct {
	work.Approval
	item work.Item
}

func (p *pages) approvalsPage(r *ui.Request) error {
	page, err := p.Work.Approvals(r.Context(), r.User, cursor(r))
	if err != nil {
		return err
	}
	var requests []request
	// Oldest first, so that a new call never slips under a pointer that is about to approve another.
	for _, approval := range slices.Backward(page.Items) {
		var item work.Item
		if approval.Item != "" {
			if item, err = p.Work.Summary(r.Context(), r.User, approval.Item); err != nil {
				return err
			}
		}
		requests = append(requests, request{approval, item})
	}
	names, err := PeopleOf(r, p.Accounts)
	if err != nil {
		return err
	}
	return p.list(r, r.Text("Tool approvals", "도구 승인"), shelf{tab: "/inbox/approvals"}, approvalList(requests, names, page.Next))
}

func (p *pages) answer(r *ui.Request) (ui.Done, error) {
	notes := map[string]string{"approve": r.Text("The call is approved.", "도구 실행을 승인했습니다."), "refuse": r.Text("The call is refused.", "도구 실행을 거절했습니다.")}
	answer := r.FormValue("answer")
	if notes[answer] == "" {
		return ui.Done{}, refuse.Invalid.Because("Choose to approve or to refuse.", "승인이나 거절 중 하나를 골라 주세요.")
	}
	_, err := p.Work.Answer(r.Context(), r.User, r.PathValue("id"), answer == "approve", r.Typed("reason"))
	return ui.Done{Note: notes[answer], Stay: true}, err
}

// A notice is a notification with the title of its item.
type notice struct {
	work.Notification
	title string
}

func (p *pages) notificationsPage(r *ui.Request) error {
	page, err := p.Work.Notifications(r.Context(), r.User, cursor(r))
	if err != nil {
		return err
	}
	var notices []notice
	for _, n := range page.Items {
		item, err := p.Work.Summary(r.Context(), r.User, n.Item)
		if err != nil {
			return err
		}
		notices = append(notices, notice{n, titleOf(r.Context(), item)})
	}
	return p.list(r, r.Text("Notifications", "알림"), shelf{tab: "/inbox/notifications"}, noticeList(notices, page.Next))
}

func (p *pages) markRead(r *ui.Request) (ui.Done, error) {
	return ui.Done{}, p.Work.MarkRead(r.Context(), r.User, r.PathValue("id"))
}
