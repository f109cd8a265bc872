package inbox

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/seogi/seogi/internal/auth"
	"github.com/seogi/seogi/internal/web/ui"
)

// heartbeat keeps a stream open through proxies, and bounds how long it outlives its session.
const heartbeat = 20 * time.Second

// events tells live.js which items change. It sends none of their content.
func (p *pages) events(r *ui.Request) error {
	changes, err := p.Work.Events(r.Context(), r.User)
	if err != nil {
		return err
	}
	r.Writer.Header().Set("Content-Type", "text/event-stream")
	r.Writer.Header().Set("X-Accel-Buffering", "no") // or nginx holds it back
	out, beat := http.NewResponseController(r.Writer), time.Tick(heartbeat)
	send := func(message string) bool {
		_ = out.SetWriteDeadline(time.Now().Add(2 * heartbeat)) // not every writer has one
		_, err := fmt.Fprint(r.Writer, message, "\n\n")
		return err == nil && out.Flush() == nil
	}
	for open := send(":"); open; {
		select {
		case change, more := <-changes:
			data, err := json.Marshal(change)
			open = more && err == nil && send("data: "+string(data))
		case <-beat:
			open = auth.Holds(r.Context()) && send(":")
		case <-p.Stopping:
			open = false
		}
	}
	return nil
}
