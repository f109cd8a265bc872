package api

import (
	"context"
	"io"
	"net/http"
)

// Uploads are held in memory, so only maxBulky requests at once may be longer
// than bulkySize. The others wait with their bytes on the wire.
const (
	bulkySize = 1 << 20
	maxBulky  = 16
)

// A bulkyBody takes a turn once it has given bulkySize bytes. So a request that
// is turned away unread, as a stranger's is, never holds one.
type bulkyBody struct {
	io.ReadCloser
	ctx     context.Context
	turns   chan struct{}
	given   int
	hasTurn bool
}

// takeTurns makes r's body wait its turn. The returned function gives the turn back.
func (s *Server) takeTurns(r *http.Request) (release func()) {
	ctx, end := context.WithCancel(r.Context())
	r.Body = &bulkyBody{ReadCloser: r.Body, ctx: ctx, turns: s.bulky}
	return end
}

func (b *bulkyBody) Read(p []byte) (int, error) {
	if b.given > bulkySize && !b.hasTurn {
		select {
		case b.turns <- struct{}{}:
			b.hasTurn = true
			context.AfterFunc(b.ctx, func() { <-b.turns })
		case <-b.ctx.Done():
			return 0, b.ctx.Err()
		}
	}
	n, err := b.ReadCloser.Read(p)
	b.given += n
	return n, err
}
