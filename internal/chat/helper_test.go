package chat

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"testing"
	"time"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

const (
	accountNumber = "110-123-456789"
	withAccount   = "계좌번호 " + accountNumber + "로 보내줘"
	scam          = "엄마 나 폰 고장나서 그러는데 급하게 돈 좀 보내줘"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errOf[T any](_ T, err error) error { return err }

func want(t *testing.T, what string, err, kind error) {
	t.Helper()
	if !errors.Is(err, kind) {
		t.Errorf("%s: got %v, want %v", what, err, kind)
	}
}

// An office is a tenant with an admin, and a room that Kim has made.
type office struct {
	*Service
	t               *testing.T
	admin, kim, lee account.User
	room            string
}

func newOffice(t *testing.T, db *store.DB) *office {
	t.Helper()
	o := &office{Service: New(db, Options{Scratch: t.TempDir()}), t: t}
	t.Cleanup(func() { want(t, "closing", o.Close(), nil) })
	tenant := must(account.New(db).CreateTenant(t.Context(), store.NewID()))
	// Users are put straight in, since hashing their passwords would take most of a test's time.
	user := func(login, name string, role account.Role) account.User {
		u := account.User{ID: store.NewID(), Tenant: tenant.ID, Login: login, Name: name, Role: role}
		must(db.Change(t.Context(), `INSERT INTO users (id, tenant_id, login, name, role, password_hash, created_at)
			VALUES ($1, $2, $3, $4, $5, 'none', 1)`, u.ID, u.Tenant, u.Login, u.Name, u.Role))
		return u
	}
	o.admin, o.kim, o.lee = user("admin", "박마바", account.Admin), user("kim", "김가나", account.Member), user("lee", "이다라", account.Member)
	o.room = must(o.CreateRoom(t.Context(), o.kim, "경영지원팀")).ID
	return o
}

// eachOffice runs a test in an office on each database.
func eachOffice(t *testing.T, test func(t *testing.T, o *office)) {
	t.Helper()
	storetest.Each(t, func(t *testing.T, db *store.DB) { test(t, newOffice(t, db)) })
}

// send has Kim see the guard's verdict on a draft, and then send it.
func (o *office) send(d Draft, action Action) (string, error) {
	v, err := o.Check(o.t.Context(), o.kim, d)
	if err != nil {
		return "", err
	}
	return o.Send(o.t.Context(), o.kim, o.room, d, Choice{Action: action, Receipt: v.Receipt, Recipient: o.lee.ID, Lifetime: time.Hour})
}

func (o *office) say(text string) { must(o.send(Draft{Text: text}, Plain)) }

// seen returns the room's last page, as Lee sees it.
func (o *office) seen() []Message { return must(o.Messages(o.t.Context(), o.lee, o.room, 0)) }

func (o *office) last() Message {
	seen := o.seen()
	return seen[len(seen)-1]
}

func (o *office) fileOf(id string) []byte {
	_, content, err := o.File(o.t.Context(), o.lee, o.room, id)
	return must(content, err)
}

// await returns the room's last message, once that is as wanted.
func (o *office) await(wanted func(Message) bool) Message {
	o.t.Helper()
	ctx, cancel := context.WithTimeout(o.t.Context(), time.Minute)
	defer cancel()
	for changed := must(o.Watch(ctx, o.lee)); ; {
		if m := o.last(); wanted(m) {
			return m
		}
		if _, open := <-changed; !open {
			o.t.Fatalf("the room stays at %+v", o.last())
		}
	}
}

func (o *office) count(rows string) int {
	return must(store.Column[int](o.db.QueryRowContext(o.t.Context(), `SELECT count(*) FROM `+rows)))
}

// runOut moves every time limit into the past.
func (o *office) runOut() {
	must(o.db.Change(o.t.Context(), `UPDATE room_messages SET expires_at = 1 WHERE expires_at IS NOT NULL`))
}

// A reader stands in for OCR.
type reader func() (string, error)

func (r reader) Read(context.Context, []byte) (string, error) { return r() }

func photo() Draft {
	var out bytes.Buffer
	if err := png.Encode(&out, image.NewGray(image.Rect(0, 0, 8, 8))); err != nil {
		panic(err)
	}
	return Draft{FileName: "통장.png", File: out.Bytes()}
}
