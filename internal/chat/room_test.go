package chat

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
)

var minutes = Draft{Text: "회의록 올립니다", FileName: "회의록.txt", File: []byte("다음 주에 다시 모입니다")}

func TestAnotherTenantReachesNothing(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		ctx, file, secret := t.Context(), must(o.send(minutes, Plain)), must(o.send(minutes, Secret))
		other := newOffice(t, o.db)
		for _, c := range []struct {
			who  account.User
			kind error
		}{{other.admin, refuse.NotFound}, {account.User{}, refuse.Unauthenticated}} {
			want(t, "the room", errOf(o.Room(ctx, c.who, o.room)), c.kind)
			want(t, "its messages", errOf(o.Messages(ctx, c.who, o.room, 0)), c.kind)
			want(t, "its changes", errOf(o.Changes(ctx, c.who, o.room, 0)), c.kind)
			want(t, "sending", errOf(o.Send(ctx, c.who, o.room, minutes, Choice{Action: Plain})), c.kind)
			want(t, "marking it read", o.MarkRead(ctx, c.who, o.room, 1), c.kind)
			want(t, "renaming it", o.RenameRoom(ctx, c.who, o.room, "남의 방"), c.kind)
			want(t, "deleting it", o.DeleteRoom(ctx, c.who, o.room), c.kind)
		}
		for _, room := range []string{o.room, other.room} { // nor by way of a room of their own
			_, _, err := o.File(ctx, other.admin, room, file)
			want(t, "a file", err, refuse.NotFound)
			_, _, err = o.Open(ctx, other.admin, room, secret)
			want(t, "a secret", err, refuse.NotFound)
			want(t, "deleting a message", o.Delete(ctx, other.admin, room, file), refuse.NotFound)
		}
		_, err := o.Send(ctx, o.kim, o.room, minutes, Choice{Action: Secret, Recipient: other.lee.ID, Lifetime: time.Hour})
		want(t, "a secret for a stranger", err, refuse.Invalid)
		if rooms := must(o.Rooms(ctx, other.admin)); len(rooms) != 1 || rooms[0].ID != other.room {
			t.Errorf("the other tenant sees %+v", rooms)
		}

		changed := must(o.Watch(ctx, other.lee))
		o.say("안녕하세요")
		other.say("반갑습니다")
		if room := <-changed; room != other.room {
			t.Error("the other tenant is told of our room")
		}
	})
}

func TestWhoMayChangeWhat(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		ctx, id := t.Context(), must(o.send(minutes, Plain))
		want(t, "deleting another's message", o.Delete(ctx, o.lee, o.room, id), refuse.Forbidden)
		want(t, "deleting as an admin", o.Delete(ctx, o.admin, o.room, id), nil)
		want(t, "deleting twice", o.Delete(ctx, o.kim, o.room, id), refuse.Conflict)
		if m := o.last(); m.State != Deleted || m.Content != (Content{}) || o.count("room_files") != 0 {
			t.Errorf("a deleted message leaves %+v", m)
		}

		want(t, "a name of two lines", o.RenameRoom(ctx, o.kim, o.room, "가\n나"), refuse.Invalid)
		want(t, "renaming another's room", o.RenameRoom(ctx, o.lee, o.room, "총무팀"), refuse.Forbidden)
		want(t, "renaming one's own", o.RenameRoom(ctx, o.kim, o.room, " 총무팀 "), nil)
		if name := must(o.Room(ctx, o.lee, o.room)).Name; name != "총무팀" {
			t.Errorf("the room is called %q", name)
		}
		must(o.send(minutes, Plain))
		want(t, "deleting another's room", o.DeleteRoom(ctx, o.lee, o.room), refuse.Forbidden)
		want(t, "deleting it as an admin", o.DeleteRoom(ctx, o.admin, o.room), nil)
		if left := o.count("room_messages") + o.count("room_files"); left != 0 {
			t.Errorf("a deleted room leaves %d rows", left)
		}
	})
}

func TestReaderMissesNothingOfRacingSenders(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		const senders, each = 4, 14 // more than a page in all
		ctx := t.Context()
		changed := must(o.Watch(ctx, o.lee))
		var sending sync.WaitGroup
		defer sending.Wait()
		for s := range senders {
			sending.Go(func() {
				for n := range each {
					o.say(fmt.Sprintf("%d의 %d", s, n))
				}
			})
		}
		var live []Message
		for version := int64(0); len(live) < senders*each; {
			<-changed
			for _, m := range must(o.Changes(ctx, o.lee, o.room, version)) {
				live, version = append(live, m), m.Version
			}
		}
		last := o.seen()
		if stored := append(must(o.Messages(ctx, o.lee, o.room, last[0].Position)), last...); len(last) != PageSize || !slices.Equal(stored, live) {
			t.Errorf("the pages hold %+v, and the changes were %+v", stored, live)
		}

		want(t, "marking read", o.MarkRead(ctx, o.lee, o.room, live[len(live)-3].Version), nil)
		want(t, "marking less read", o.MarkRead(ctx, o.lee, o.room, 1), nil)
		for who, unread := range map[account.User]int{o.lee: 2, o.kim: 0, o.admin: len(live)} {
			if got := must(o.Room(ctx, who, o.room)).Unread; got != unread {
				t.Errorf("%s has %d unread, want %d", who.Login, got, unread)
			}
		}
	})
}

func TestNothingWrittenLiesInTheClear(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		must(o.send(minutes, Plain))
		must(o.send(Draft{Text: withAccount}, Secret))
		must(o.send(Draft{Text: withAccount}, Anyway))
		var stored strings.Builder
		for _, table := range []string{"rooms", "room_messages", "room_files", "audit"} {
			rows := must(o.db.QueryContext(t.Context(), `SELECT * FROM `+table))
			defer rows.Close()
			var cells []any
			for range must(rows.Columns()) {
				cells = append(cells, new([]byte))
			}
			for rows.Next() {
				want(t, table, rows.Scan(cells...), nil)
				for _, cell := range cells {
					stored.Write(*cell.(*[]byte))
				}
			}
			want(t, table, rows.Err(), nil)
		}
		if !strings.Contains(stored.String(), "message.sent_despite_alert") {
			t.Error("the audit trail does not say that an alert was overruled")
		}
		for _, written := range []string{"경영지원팀", minutes.Text, minutes.FileName, string(minutes.File), accountNumber} {
			if strings.Contains(stored.String(), written) {
				t.Errorf("the database shows %q", written)
			}
		}
	})
}

func TestBackupHoldsRoomsAndNoSecret(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		ctx, id := t.Context(), must(o.send(minutes, Plain))
		before := o.seen()
		must(o.send(minutes, Secret))
		var backup bytes.Buffer
		must(o.db.Backup(ctx, &backup))

		place := storetest.SQLite(t)
		must(store.Restore(ctx, place, &backup, false))
		o.Service = New(storetest.Open(t, place), Options{})
		if after := o.seen(); len(after) != 1 || after[0].Text != before[0].Text || !bytes.Equal(o.fileOf(id), minutes.File) || o.count("room_files") != 1 {
			t.Errorf("the restored room holds %+v", after)
		}
		o.say("이어서 씁니다")
	})
}

func TestRetentionIsEachTenants(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		ctx, other := t.Context(), newOffice(t, o.db)
		must(o.send(minutes, Plain))
		other.say("오래된 이야기")
		must(o.db.Change(ctx, `UPDATE room_messages SET created_at = 1`))
		o.say("새 이야기")
		want(t, "a crashed run's folder", os.Mkdir(o.workspace(store.NewID()), 0o700), nil)

		o.opts.Cutoffs = func(_ context.Context, now time.Time) (map[string]time.Time, error) {
			return map[string]time.Time{o.kim.Tenant: now.Add(-time.Hour)}, nil
		}
		want(t, "retention", o.eraseOld(ctx), nil)
		if seen := o.seen(); len(seen) != 1 || seen[0].Text != "새 이야기" || o.count("room_files") != 0 || len(other.seen()) != 1 {
			t.Errorf("our room keeps %+v, and the other's %+v", seen, other.seen())
		}
		want(t, "leftovers", o.removeLeftovers(ctx), nil)
		if left := must(os.ReadDir(o.opts.Scratch)); len(left) > 0 {
			t.Errorf("%v is left of a crash", left)
		}
	})
}
