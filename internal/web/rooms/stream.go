package rooms

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/a-h/templ"

	"github.com/seogi/seogi/internal/auth"
	"github.com/seogi/seogi/internal/chat"
	"github.com/seogi/seogi/internal/web/ui"
)

const (
	heartbeat = 15 * time.Second
	// writeTime is how long a browser may take to accept an event.
	writeTime = 30 * time.Second
)

// errEnded is a stream that has nobody, or nothing, left to tell of.
var errEnded = errors.New("the stream has ended")

// A stream tells a page of the list of rooms, and of the changes in the room that it shows.
type stream struct {
	*ui.Request
	chat *chat.Service
	// room is empty for the list alone. The page has seen it up to version.
	room    string
	version int64
}

func (p *pages) events(r *ui.Request) error {
	changed, err := p.chat.Watch(r.Context(), r.User)
	if err != nil {
		return err
	}
	r.Writer.Header().Set("Content-Type", "text/event-stream")
	r.Writer.Header().Set("X-Accel-Buffering", "no")
	s := &stream{r, p.chat, r.FormValue("room"), number(r, "after")}
	// Whatever ends it, the page connects again and says what it has seen.
	for tick := time.Tick(heartbeat); ; {
		if err := s.catchUp(); err != nil {
			if !errors.Is(err, errEnded) {
				r.Explain(err) // which logs a fault
			}
			return nil
		}
		select {
		case _, open := <-changed:
			if !open {
				return nil
			}
		case <-tick:
		case <-p.stopping:
			return nil
		}
		for range len(changed) { // one reading covers them all
			<-changed
		}
	}
}

// catchUp sends what is new, to a user who is still signed in.
func (s *stream) catchUp() error {
	ctx := s.Context()
	if !auth.Holds(ctx) {
		return errEnded
	}
	all, err := s.chat.Rooms(ctx, s.User)
	if err != nil {
		return err
	}
	if err := s.send("rooms", roomList(all, s.room)); err != nil || s.room == "" {
		return err
	}
	i := slices.IndexFunc(all, func(r chat.Room) bool { return r.ID == s.room })
	if i < 0 {
		return errors.Join(s.send("gone", templ.NopComponent), errEnded)
	}
	if s.version > all[i].Version { // a backup has been restored
		return errors.Join(s.send("stale", templ.NopComponent), errEnded)
	}
	for v := (view{s.User, all[i]}); s.version < v.room.Version; {
		messages, err := s.chat.Changes(ctx, s.User, s.room, s.version)
		if err != nil || len(messages) == 0 {
			return err
		}
		s.version = messages[len(messages)-1].Version
		if err := s.send("messages", v.messages(messages)); err != nil {
			return err
		}
	}
	return nil
}

func (s *stream) send(event string, c templ.Component) error {
	markup, err := s.Markup(c)
	if err != nil {
		return err
	}
	data, err := json.Marshal(map[string]any{"markup": markup, "version": s.version})
	if err != nil {
		return err
	}
	control := http.NewResponseController(s.Writer)
	_ = control.SetWriteDeadline(time.Now().Add(writeTime)) // not every writer has one
	if _, err := fmt.Fprintf(s.Writer, "event: %s\ndata: %s\n\n", event, data); err != nil || control.Flush() != nil {
		return errEnded
	}
	return nil
}
