package rooms_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/chat"
	"github.com/seogi/seogi/internal/web/webtest"
)

func TestMain(m *testing.M) { os.Exit(webtest.Main(m)) }

const (
	withAccount = "계좌번호 110-123-456789로 보내줘"
	masked      = "계좌번호 110-***-******로 보내줘"
	password    = "열 글자가 넘는 비밀번호"
	// accountImage shows an account number.
	accountImage = "../../ocr/testdata/account.webp"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A team is a server with two users and a room.
type team struct {
	*webtest.Server
	t        *testing.T
	kim, lee account.User
	room     string
}

func newTeam(t *testing.T, changes ...func(*webtest.Setup)) *team {
	t.Helper()
	ctx, s := t.Context(), &team{Server: webtest.Serve(t, changes...), t: t}
	accounts := account.New(s.DB)
	operator := account.Operator(must(accounts.Tenant(ctx, "")).ID)
	s.kim = must(accounts.CreateUser(ctx, operator, account.NewUser{Login: "kim", Name: "김가나", Role: account.Admin, Password: password}))
	s.lee = must(accounts.CreateUser(ctx, operator, account.NewUser{Login: "lee", Name: "이다라", Password: password}))
	s.room = must(s.Chat.CreateRoom(ctx, s.kim, "경영지원팀")).ID
	return s
}

// enter opens the room in a user's own window.
func (s *team) enter(who account.User) window {
	s.t.Helper()
	_, session, err := account.New(s.DB).Login(s.t.Context(), "", who.Login, password)
	w := window{webtest.Open(s.t, s.URL+"/static/icon.svg")}
	webtest.Eval[string](w.Tab, fmt.Sprintf(`document.cookie = "seogi_session=%s; path=/"`, must(session, err).Secret))
	w.Go(s.URL + "/rooms/" + s.room)
	return w
}

// say sends a clear draft without a browser.
func (s *team) say(who account.User, d chat.Draft) {
	must(s.Chat.Send(s.t.Context(), who, s.room, d, chat.Choice{Action: chat.Plain}))
}

func (s *team) stored() []chat.Message { return must(s.Chat.Messages(s.t.Context(), s.kim, s.room, 0)) }

// A window is a tab that also reaches into the guard's alert, which is a shadow tree.
type window struct{ *webtest.Tab }

func inAlert(selector string) string {
	return fmt.Sprintf(`document.querySelector("seogi-guard").shadowRoot?.querySelector(%q)`, "dialog[open] "+selector)
}

func (w window) alertSays(selector string, texts ...string) {
	for _, text := range texts {
		w.Until(fmt.Sprintf("%s?.textContent.includes(%q)", inAlert(selector), text))
	}
}

// choose clicks a button of the alert.
func (w window) choose(action string) {
	button := inAlert(".alert [value=" + action + "]")
	w.Until(button)
	at := webtest.Eval[[2]float64](w.Tab, "(box => [box.x + box.width / 2, box.y + box.height / 2])("+button+".getBoundingClientRect())")
	w.Do("choose "+action, chromedp.MouseClickXY(at[0], at[1]))
}

func (w window) send(text string) {
	w.Type("#text", text)
	w.Click("#send")
}

// draftIs waits until the composer is at rest, with this text.
func (w window) draftIs(text string) {
	w.Until(fmt.Sprintf(`!document.querySelector("#composer").ariaBusy && document.querySelector("#text").value === %q`, text))
}

func tempFile(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
