// Package inbox is the pages of a team's work items: the lists, which keep
// themselves current, an item with the decisions on it, and the tool calls that
// wait for approval. Package work checks every role and state; these pages only
// leave out the buttons that it would refuse.
package inbox

import (
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/profile"
	"github.com/seogi/seogi/internal/web/ui"
	"github.com/seogi/seogi/internal/work"
)

// Options are what the pages work with.
type Options struct {
	Work     *work.Service
	Accounts *account.Service
	Profiles *profile.Service
	// Stopping is closed when the server stops, and ends the streams.
	Stopping <-chan struct{}
}

type pages struct{ Options }

// Add adds the pages, and their link.
func Add(site *ui.Site, opts Options) {
	p := &pages{opts}
	site.Link(ui.Link{Path: "/inbox", English: "Inbox", Korean: "작업함"})

	site.Handle("GET /inbox", p.itemsPage)
	site.Handle("GET /inbox/events", p.events)
	site.Handle("GET /inbox/approvals", p.approvalsPage)
	site.HandleForm("/inbox/approvals/{id}", p.answer)
	site.Handle("GET /inbox/notifications", p.notificationsPage)
	site.HandleForm("/inbox/notifications/{id}/read", p.markRead)

	site.Handle("GET /inbox/new", p.submitPage)
	site.HandleForm("/inbox/new", p.submit)

	site.Handle("GET /inbox/items/{id}", p.itemPage)
	site.Handle("POST /inbox/items/{id}/paper", p.paper)
	site.HandleForm("/inbox/items/{id}/{decision}", p.decide)
	site.Handle("GET /inbox/files/{id}", p.download)
}

// ItemPath returns the path of an item's page.
func ItemPath(id string) string { return "/inbox/items/" + id }

// FilePath returns the path at which a stored file is downloaded.
func FilePath(id string) string { return "/inbox/files/" + id }

func (p *pages) download(r *ui.Request) error {
	file, content, err := p.Work.Download(r.Context(), r.User, r.PathValue("id"))
	if err != nil {
		return err
	}
	return r.Download(file.Name, content)
}
