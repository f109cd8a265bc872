package inbox

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/web/ui"
	"github.com/seogi/seogi/internal/work"
)

// A dossier is all that an item's page shows.
type dossier struct {
	work.Detail
	user    account.User
	names   People
	trace   []agent.Event
	history []account.Change
	// next is another item that waits for review, if any does.
	next string
}

func (p *pages) open(r *ui.Request) (dossier, error) {
	detail, err := p.Work.Item(r.Context(), r.User, r.PathValue("id"))
	return dossier{Detail: detail, user: r.User}, err
}

func (d dossier) isForm() bool { return work.Activity{Name: d.Activity}.BuiltIn() }

// onPaper reports whether the result is a plan that can be drawn.
func (d dossier) onPaper() bool {
	return d.isForm() && d.Result != nil && d.Result.Plan != nil && !d.Uploaded
}

func (d dossier) reviews() bool { return d.user.Is(account.Reviewer) && d.Reviewable() }
func (d dossier) byHand() bool  { return d.user.Is(account.Reviewer) && d.ByHand() }
func (d dossier) decides() bool { return d.reviews() || d.byHand() }

func (d dossier) erasable() bool {
	return d.user.Is(account.Admin) && !d.Open() && !d.Erased && d.Settled()
}

func (d dossier) value() json.RawMessage { return cmp.Or(d.Result, &work.Result{}).Value }

func (d dossier) outputs() []work.File {
	return slices.DeleteFunc(slices.Clone(d.Files), func(f work.File) bool { return f.Role != work.RoleOutput })
}

// problem returns what the stored account of a failure adds to its cause.
func (d dossier) problem() string {
	detail := d.Problem
	for _, lang := range []locale.Language{locale.English, locale.Korean} {
		detail = strings.TrimPrefix(detail, d.Cause.Text(lang))
	}
	return strings.TrimPrefix(detail, ": ")
}

func (d dossier) path(decision string) string { return ItemPath(d.ID) + "/" + decision }

func (p *pages) itemPage(r *ui.Request) error {
	d, err := p.open(r)
	if err != nil {
		return err
	}
	ctx := r.Context()
	names, namesErr := PeopleOf(r, p.Accounts)
	trace, traceErr := p.Work.Trace(ctx, r.User, d.ID)
	history, historyErr := p.Work.History(ctx, r.User, d.ID, store.Cursor{Limit: pageSize})
	waiting, waitingErr := p.Work.Items(ctx, r.User, work.Filter{Status: work.Submitted}, store.Cursor{Limit: 1})
	if err := cmp.Or(namesErr, traceErr, historyErr, waitingErr); err != nil {
		return err
	}
	d.names, d.trace, d.history = names, trace, history.Items
	slices.Reverse(d.history)
	if len(waiting.Items) > 0 && r.User.Is(account.Reviewer) && !d.Open() {
		d.next = waiting.Items[0].ID
	}
	return r.Page(ui.Page{
		// A title may hold a name, and a browser keeps those of its pages.
		Title: ActivityName(ctx, d.Activity), Script: "item.js", Width: ui.Full,
		Styles: []string{"paper.css", "desk.css", "forms.css", "team.css", "inbox.css"},
	}, itemView(d))
}

func (p *pages) decide(r *ui.Request) (ui.Done, error) {
	version, err := r.Number("version")
	if err != nil {
		return ui.Done{}, err
	}
	decision := work.Decision{Version: version, Comment: r.Typed("comment")}
	do := func(change func(context.Context, account.User, string, work.Decision) (work.Item, error), english, korean string) (ui.Done, error) {
		_, err := change(r.Context(), r.User, r.PathValue("id"), decision)
		return ui.Done{Note: r.Text(english, korean)}, err
	}
	switch r.PathValue("decision") {
	case "accept":
		return p.accept(r, decision)
	case "reject":
		return do(p.Work.Reject, "Rejected. It is now to be done by hand.", "반려했습니다. 이제 직접 처리할 작업입니다.")
	case "take":
		done, err := do(p.Work.Take, "It is yours.", "담당자가 되었습니다.")
		done.Stay = true // corrections may have been begun
		return done, err
	case "retry":
		return do(p.Work.Retry, "The agent starts afresh.", "서기가 처음부터 다시 처리합니다.")
	case "cancel":
		return do(p.Work.Cancel, "Cancelled.", "작업을 취소했습니다.")
	case "erase":
		_, err := p.Work.Erase(r.Context(), r.User, r.PathValue("id"))
		return ui.Done{Note: r.Text("Its content is erased.", "작업의 내용을 지웠습니다.")}, err
	}
	return ui.Done{}, refuse.NotFound.Because("There is no such decision.", "그런 처리 방법은 없습니다.")
}

// accept finishes an item with its result as the page shows it, changed or not.
func (p *pages) accept(r *ui.Request, decision work.Decision) (ui.Done, error) {
	d, err := p.open(r)
	if err != nil {
		return ui.Done{}, err
	}
	c, err := d.correction(r)
	if err != nil {
		return ui.Done{}, err
	}
	c.Decision = decision
	var note string
	switch ctx := r.Context(); {
	case d.ByHand():
		note = r.Text("Done.", "완료했습니다.")
		_, err = p.Work.Complete(ctx, r.User, d.ID, c)
	case c.Plan == nil && c.Value == nil && c.Files == nil:
		note = r.Text("Approved.", "승인했습니다.")
		_, err = p.Work.Approve(ctx, r.User, d.ID, decision)
	default:
		note = r.Text("Corrected and approved.", "고쳐서 승인했습니다.")
		_, err = p.Work.Correct(ctx, r.User, d.ID, c)
	}
	return ui.Done{Note: note}, err
}

// correction returns what the person has changed of the result.
func (d dossier) correction(r *ui.Request) (c work.Correction, err error) {
	if c.Files, err = attachments(r, "finished", work.RoleOutput); err != nil {
		return c, err
	}
	switch {
	case !d.isForm():
		c.Value, err = newResultForm(d.Schema, d.value()).read(r)
	case d.onPaper() && c.Files == nil:
		c.Plan, err = d.edited(r)
	}
	return c, err
}
