package chat

import (
	"bytes"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
)

func (o *office) open(who account.User, id string) error {
	_, _, err := o.Open(o.t.Context(), who, o.room, id)
	return err
}

func (o *office) keepsNothing() bool {
	return o.count("room_messages WHERE content IS NOT NULL")+o.count("room_files") == 0
}

func TestSecretOpensOnceForItsRecipient(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		ctx, id := t.Context(), must(o.send(minutes, Secret))
		for _, m := range append(o.seen(), must(o.Changes(ctx, o.lee, o.room, 0))...) {
			if m.State != Sealed || m.Content != (Content{}) || m.Recipient.Name != "이다라" {
				t.Errorf("before it is opened, the room shows %+v", m)
			}
		}
		_, _, err := o.File(ctx, o.lee, o.room, id)
		want(t, "its file by itself", err, refuse.NotFound)
		want(t, "opening as its sender", o.open(o.kim, id), refuse.Forbidden)
		want(t, "opening as an admin", o.open(o.admin, id), refuse.Forbidden)

		var opened atomic.Int32
		var racing sync.WaitGroup
		for range 8 {
			racing.Go(func() {
				content, file, err := o.Open(ctx, o.lee, o.room, id)
				if err == nil && content.Text == minutes.Text && bytes.Equal(file, minutes.File) {
					opened.Add(1)
					return
				}
				want(t, "a later opening", err, refuse.Conflict)
			})
		}
		racing.Wait()
		if opened.Load() != 1 || o.last().State != Opened || !o.keepsNothing() {
			t.Errorf("it opened %d times, and leaves %+v", opened.Load(), o.last())
		}
	})
}

func TestSecretIsErasedAtItsTimeLimit(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		for _, lifetime := range []time.Duration{0, MaxLifetime + 1} {
			_, err := o.Send(t.Context(), o.kim, o.room, minutes, Choice{Action: Secret, Recipient: o.lee.ID, Lifetime: lifetime})
			want(t, "a lifetime of "+lifetime.String(), err, refuse.Invalid)
		}
		id := must(o.send(minutes, Secret))
		want(t, "an early sweep", o.sweep(t.Context()), nil)
		sealed := o.last()
		o.runOut()
		want(t, "opening it late, before any sweep", o.open(o.lee, id), refuse.Conflict)
		want(t, "the sweep", o.sweep(t.Context()), nil)
		changes := must(o.Changes(t.Context(), o.lee, o.room, sealed.Version))
		if sealed.State != Sealed || len(changes) != 1 || changes[0].State != Expired || !o.keepsNothing() {
			t.Errorf("it was %s, and then changed to %+v", sealed.State, changes)
		}

		id = must(o.send(minutes, Secret))
		want(t, "taking one back", o.Delete(t.Context(), o.kim, o.room, id), nil)
		want(t, "opening that", o.open(o.lee, id), refuse.Conflict)
	})
}
