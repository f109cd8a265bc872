package work

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
)

func TestWebhook(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		type post struct {
			header http.Header
			body   []byte
		}
		posts, answers := make(chan post, webhookTries), make(chan int, webhookTries)
		receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			wantEqual(t, "path", r.URL.Path, "/hook")
			posts <- post{r.Header, must(io.ReadAll(r.Body))}
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(<-answers)
		}))
		defer receiver.Close()
		host := receiver.Listener.Addr().String()
		o := newOffice(t, db, func(opts *Options) { opts.WebhookHosts = []string{host} })
		o.run()

		for _, address := range []string{"http://unlisted.invalid/", "http://127.0.0.1/", "ftp://" + host, "http://" + host + "@unlisted.invalid/", "http:///"} {
			wantError(t, address, errOf(o.SetSettings(o.ctx, o.admin, Settings{WebhookURL: address})), refuse.Invalid)
		}
		settings := Settings{WebhookURL: receiver.URL + "/hook"}
		wantError(t, "a reviewer sets it", errOf(o.SetSettings(o.ctx, o.reviewer, settings)), refuse.Forbidden)
		verifier := must(standardwebhooks.NewWebhook(must(o.SetSettings(o.ctx, o.admin, settings)).WebhookSecret))
		wantEqual(t, "the secret again", must(o.SetSettings(o.ctx, o.admin, settings)).WebhookSecret+must(o.Settings(o.ctx, o.admin)).WebhookSecret, "")

		d := o.do(script{Answer: "홍길동"})
		ids := make(map[string]bool)
		for _, status := range []int{http.StatusInternalServerError, http.StatusTemporaryRedirect, http.StatusNoContent} {
			answers <- status
			p := <-posts
			var got delivery
			wantError(t, "signature", verifier.Verify(p.body, p.header), nil)
			wantError(t, "body", json.Unmarshal(p.body, &got), nil)
			wantEqual(t, "event", fmt.Sprint(got.Type, " ", got.Data.Item, " ", got.Data.Cause), "item.failed "+d.ID+" unreadable-output")
			wantEqual(t, "content", strings.Contains(string(p.body), "홍길동"), false)
			ids[p.header.Get("Webhook-Id")] = true
		}
		wantEqual(t, "ids", len(ids), 1)

		must(o.Cancel(o.ctx, o.member, d.ID, Decision{}))
		<-posts
		must(db.Change(o.ctx, `UPDATE river_job SET max_attempts = 2 WHERE kind = 'webhook'`))
		answers <- http.StatusBadGateway
		answers <- http.StatusBadGateway
		o.until(func() bool { return o.count("failures WHERE cause = $1", CauseWebhook) == 1 })
	})
}
