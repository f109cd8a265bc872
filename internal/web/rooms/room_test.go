package rooms_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/chat"
	"github.com/seogi/seogi/internal/web/webtest"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/llmtest"
)

// answering gives the rooms an agent that always says the same.
func answering(answer string) func(*webtest.Setup) {
	return func(setup *webtest.Setup) {
		setup.Chat.Agent = func(account.User, string) (agent.Loop, error) {
			return agent.Loop{Model: llm.Guard(llmtest.Always(llmtest.Say(answer)), llm.Policy{FreeText: true})}, nil
		}
	}
}

func TestRoomIsMadeRenamedAndDeleted(t *testing.T) {
	w := window{webtest.Open(t, webtest.Serve(t).URL+"/rooms")}
	w.Audit("rooms-none")
	w.Click(".welcome [data-opens=create]")
	w.Type("#create [name=name]", "총무팀")
	w.Click("#create .primary")
	w.WaitText("#room h1", "총무팀")
	w.Shot("room-empty")

	w.Click("[data-opens=settings]")
	w.Type("#settings [name=name]", "경영지원팀")
	w.Audit("room-settings")
	w.Click("#settings .primary")
	w.WaitText("#room h1", "경영지원팀")
	w.Until(`!document.querySelector("dialog[open]")`)
	w.Click("[data-opens=settings]")
	w.Click("#settings .danger")
	w.Wait(".lobby.none")
}

func TestTalkIsLiveAndStored(t *testing.T) {
	s := newTeam(t, answering("마감은 3월 5일 18시입니다. 사업자등록증 사본도 함께 내야 합니다."))
	for n := range chat.PageSize + 1 {
		s.say(s.kim, chat.Draft{Text: fmt.Sprint("지난 이야기 ", n)})
	}
	lee := s.enter(s.lee)
	lee.Click("#earlier")
	lee.WaitText(".message:first-child", "지난 이야기 0")

	other := must(s.Chat.CreateRoom(t.Context(), s.kim, "박람회 준비")).ID
	must(s.Chat.Send(t.Context(), s.kim, other, chat.Draft{Text: "부스 배치가 나왔습니다"}, chat.Choice{Action: chat.Plain}))
	lee.WaitText("#rooms .unread", "1")

	s.say(s.kim, chat.Draft{Text: "공고문 올립니다", FileName: "모집 공고.txt", File: []byte("접수는 3월 5일까지")})
	lee.send("@서기 마감이 언제야?")
	lee.WaitText("[data-speaker=agent]", "3월 5일 18시")
	s.say(s.kim, chat.Draft{Text: "엄마 나 폰 고장나서 그러는데 급하게 돈 좀 보내줘"})
	lee.WaitText(".message .warning", "사기가 의심되는")
	must(s.Chat.Send(t.Context(), s.kim, s.room, chat.Draft{Text: withAccount}, chat.Choice{Action: chat.Secret, Recipient: s.lee.ID, Lifetime: time.Hour}))
	lee.Wait("[data-action=open]")
	lee.Audit("room")

	lee.Click(".mine [data-action=delete]")
	lee.Wait(".mine[data-state=deleted]")
	lee.Go(s.URL + "/rooms/" + s.room + "?lang=en")
	lee.WaitText(".mine", "This message was deleted.")
	lee.send(withAccount)
	lee.alertSays(".alert", "Medium risk", "A bank account number was found.")
	lee.Shot("room-english")
	lee.choose("cancel")
	lee.draftIs(withAccount)
	if err := s.Chat.DeleteRoom(t.Context(), s.kim, s.room); err != nil {
		t.Fatal(err)
	}
	lee.WaitText("#problem", "This room has been deleted.")
	lee.Go(s.URL + "/rooms?lang=ko")
	lee.Audit("rooms")
}

func TestMarkupStaysText(t *testing.T) {
	const markup = `<img class=planted src=x onerror=alert(1)><b class=planted>"&amp;`
	s := newTeam(t, answering(markup))
	must(account.New(s.DB).UpdateUser(t.Context(), s.kim, s.lee.ID, account.UserChange{Name: new(markup[:42])}))
	if err := s.Chat.RenameRoom(t.Context(), s.kim, s.room, markup[:42]); err != nil {
		t.Fatal(err)
	}
	kim := s.enter(s.kim)
	isText := func(when string, selectors ...string) {
		t.Helper()
		for _, selector := range selectors {
			kim.WaitText(selector, markup[:42])
		}
		if kim.Count(".planted") > 0 || webtest.Eval[bool](kim.Tab, "Boolean("+inAlert(".planted")+")") {
			t.Errorf("%s, the markup has become elements", when)
		}
	}
	everywhere := []string{"h1", "#rooms", ".message .name", ".message .text", ".message .file", "[data-speaker=agent] .text"}
	s.say(s.lee, chat.Draft{Text: "@서기 </p><script>alert(1)</script>\n\ndata: " + markup, FileName: markup + ".html", File: []byte(markup)})
	isText("live", everywhere...)
	kim.Go(s.URL + "/rooms/" + s.room)
	isText("stored", everywhere...)
	const served = `fetch(document.querySelector(".file").href + "?show").then(answer => answer.headers.get("Content-Type"))`
	if kind := webtest.Eval[string](kim.Tab, served); kind != "application/octet-stream" {
		t.Errorf("a page that a user has sent is served as %s", kind)
	}

	kim.send(markup + withAccount)
	kim.alertSays(".masked", markup)
	isText("in the alert")
	kim.choose("cancel")
	must(s.Chat.Send(t.Context(), s.lee, s.room, chat.Draft{Text: markup}, chat.Choice{Action: chat.Secret, Recipient: s.kim.ID, Lifetime: time.Hour}))
	kim.Click("[data-action=open]")
	isText("in a secret", "#secret[open]")
}
