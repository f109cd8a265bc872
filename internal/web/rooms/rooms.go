// Package rooms is the pages on which a team talks.
//
// The server draws each message, for the page and for its stream of changes alike.
// The alert before sending is the component in static/seogi-guard.js.
package rooms

import (
	"strconv"

	"github.com/seogi/seogi/internal/chat"
	"github.com/seogi/seogi/internal/web/ui"
)

type pages struct {
	chat     *chat.Service
	stopping <-chan struct{}
}

// Add adds the pages, and their link. Their streams end when stopping is closed.
func Add(site *ui.Site, rooms *chat.Service, stopping <-chan struct{}) {
	p := &pages{rooms, stopping}
	site.Link(ui.Link{Path: "/rooms", English: "Rooms", Korean: "대화방"})

	site.Handle("GET /rooms", p.lobbyPage)
	site.Handle("POST /rooms", p.create)
	site.Handle("GET /rooms/events", p.events)
	site.Handle("POST /rooms/check", p.check)

	site.Handle("GET /rooms/{room}", p.roomPage)
	site.Handle("POST /rooms/{room}/name", p.rename)
	site.Handle("POST /rooms/{room}/delete", p.deleteRoom)
	site.Handle("POST /rooms/{room}/read", p.markRead)

	site.Handle("GET /rooms/{room}/messages", p.earlier)
	site.Handle("POST /rooms/{room}/messages", p.send)
	site.Handle("GET /rooms/{room}/messages/{id}/file", p.file)
	site.Handle("POST /rooms/{room}/messages/{id}/open", p.open)
	site.Handle("POST /rooms/{room}/messages/{id}/delete", p.deleteMessage)
}

func page(title string) ui.Page {
	return ui.Page{Title: title, Script: "rooms.js", Styles: []string{"rooms.css"}, Width: ui.Full}
}

// number reads a form's or a query's field, and is 0 for anything but a number.
func number(r *ui.Request, field string) int64 {
	n, _ := strconv.ParseInt(r.FormValue(field), 10, 64)
	return n
}

func (p *pages) lobbyPage(r *ui.Request) error {
	all, err := p.chat.Rooms(r.Context(), r.User)
	if err != nil {
		return err
	}
	return r.Page(page(r.Text("Rooms", "대화방")), lobby(all))
}

func (p *pages) roomPage(r *ui.Request) (err error) {
	ctx, v := r.Context(), view{user: r.User}
	// The room is read first, so the stream repeats a change rather than miss it.
	if v.room, err = p.chat.Room(ctx, r.User, r.PathValue("room")); err != nil {
		return err
	}
	messages, err := p.chat.Messages(ctx, r.User, v.room.ID, 0)
	if err != nil {
		return err
	}
	all, err := p.chat.Rooms(ctx, r.User)
	if err != nil {
		return err
	}
	return r.Page(page(v.room.Name), v.page(all, messages))
}

type address struct {
	URL string `json:"url"`
}

func (p *pages) create(r *ui.Request) error {
	if err := r.ReadForm(); err != nil {
		return err
	}
	room, err := p.chat.CreateRoom(r.Context(), r.User, r.FormValue("name"))
	if err != nil {
		return err
	}
	return r.JSON(address{"/rooms/" + room.ID})
}

func (p *pages) rename(r *ui.Request) error {
	if err := r.ReadForm(); err != nil {
		return err
	}
	if err := p.chat.RenameRoom(r.Context(), r.User, r.PathValue("room"), r.FormValue("name")); err != nil {
		return err
	}
	return r.JSON(address{"/rooms/" + r.PathValue("room")})
}

func (p *pages) deleteRoom(r *ui.Request) error {
	if err := p.chat.DeleteRoom(r.Context(), r.User, r.PathValue("room")); err != nil {
		return err
	}
	return r.JSON(address{"/rooms"})
}

func (p *pages) markRead(r *ui.Request) error {
	if err := r.ReadForm(); err != nil {
		return err
	}
	return p.chat.MarkRead(r.Context(), r.User, r.PathValue("room"), number(r, "version"))
}
