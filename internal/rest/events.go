package rest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/seogi/seogi/internal/auth"
	"github.com/seogi/seogi/internal/work"
)

// heartbeat keeps proxies from closing a quiet stream. It is also how long a
// stream outlives its credential, or a client that has stopped reading.
const heartbeat = 15 * time.Second

func (d *door) addEvents(g group) {
	stream := func(op *huma.Operation) {
		op.Responses = map[string]*huma.Response{"200": {
			Description: "Server-sent events, each named for its kind", Content: map[string]*huma.MediaType{"text/event-stream": mediaOf[work.Event](g)},
		}}
	}
	register(g, "GET /events", "follow-items", "Follow all the items that you may see",
		func(c call, _ *none) (*huma.StreamResponse, error) { return d.follow(c, "") }, stream)
	register(g, "GET /items/{id}/events", "follow-item", "Follow an item until the agent has done all that it can",
		func(c call, in *ByID) (*huma.StreamResponse, error) { return d.follow(c, in.ID) }, stream)
}

// follow streams the changes of one item, beginning with how it stands, or with no ID of all.
func (d *door) follow(c call, id string) (*huma.StreamResponse, error) {
	events, err := d.Work.Events(c, c.who)
	if err != nil {
		return nil, err
	}
	var now work.Detail
	if id != "" {
		if now, err = d.Work.Item(c, c.who, id); err != nil {
			return nil, err
		}
	}
	return &huma.StreamResponse{Body: func(huma.Context) {
		c.w.Header().Set("Content-Type", "text/event-stream")
		c.w.Header().Set("X-Accel-Buffering", "no")
		// The connection may serve further requests.
		defer http.NewResponseController(c.w).SetWriteDeadline(time.Time{}) //nolint:errcheck // then it will not
		s := eventStream{c.w, id, now.Version}
		open := s.write("retry: 1000\n\n")
		if open && id != "" {
			open = s.send(work.Event{Kind: work.EventItem, Item: id, Status: now.Status, Mode: now.Mode, Waiting: now.Waiting, Version: now.Version})
		}
		beats := time.NewTicker(heartbeat)
		defer beats.Stop()
		for open {
			select {
			case event, more := <-events:
				open = more && s.send(event)
			case <-beats.C:
				open = auth.Holds(c) && s.write(":\n\n")
			case <-d.server.Stopping():
				open = false
			}
		}
	}}, nil
}

// The methods of an eventStream report whether it goes on.
type eventStream struct {
	w http.ResponseWriter
	// item, if set, is the only one to tell of, from this version on.
	item    string
	version int
}

func (s eventStream) send(e work.Event) bool {
	if s.item != "" && (e.Item != s.item || e.Version < s.version) {
		return true
	}
	data, err := json.Marshal(e)
	last := s.item != "" && e.Kind == work.EventItem && work.Item{Status: e.Status, Mode: e.Mode, Waiting: e.Waiting}.Settled()
	return err == nil && s.write(fmt.Sprintf("event: %s\ndata: %s\n\n", e.Kind, data)) && !last
}

func (s eventStream) write(text string) bool {
	control := http.NewResponseController(s.w)
	if control.SetWriteDeadline(time.Now().Add(heartbeat)) != nil {
		return false
	}
	_, err := s.w.Write([]byte(text))
	return err == nil && control.Flush() == nil
}
