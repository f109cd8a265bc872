package rooms_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/ocr"
	"github.com/seogi/seogi/internal/peer"
	"github.com/seogi/seogi/internal/sketch"
	"github.com/seogi/seogi/internal/web/webtest"
)

// opensOnce has the recipient open the room's one sealed secret, look at it, and try again.
func opensOnce(s *team, sender, recipient window, look func()) {
	s.t.Helper()
	recipient.Wait("[data-state=sealed] [data-action=open]")
	sender.Wait("[data-state=sealed]")
	const leaks = `document.body.innerHTML.includes("456789") || Boolean(document.querySelector(".picture"))`
	if webtest.Eval[bool](recipient.Tab, leaks) || sender.Count("[data-action=open]") > 0 {
		s.t.Error("a secret shows before it is opened, or its sender may open it")
	}
	id := webtest.Eval[string](recipient.Tab, `document.querySelector("[data-state=sealed]").dataset.id`)
	recipient.Click("[data-action=open]")
	look()
	recipient.Click("#secret [data-closes]")
	recipient.Until(`!document.querySelector("#secret-content *, [data-action=open]")`)
	sender.Wait("#m" + id + "[data-state=opened]")
	again := fmt.Sprintf(`fetch("/rooms/%s/messages/%s/open", {method: "POST"}).then(answer => answer.status)`, s.room, id)
	if status := webtest.Eval[int](recipient.Tab, again); status != 409 {
		s.t.Errorf("opening it again gives %d", status)
	}
}

func TestAccountNumberBetweenTwoUsers(t *testing.T) {
	s := newTeam(t)
	kim, lee := s.enter(s.kim), s.enter(s.lee)
	lee.Type("#text", "행사비는 어디로 보내면 될까요?")
	lee.Press(kb.Enter)
	kim.WaitText(".message", "어디로 보내면")

	kim.send(withAccount)
	kim.alertSays(".alert", "위험도 보통", "계좌번호 패턴이 감지되었습니다.", "시크릿 전송 추천", masked)
	kim.Audit("room-alert")
	kim.choose("cancel")
	kim.draftIs(withAccount)
	if stored := s.stored(); len(stored) != 1 {
		t.Fatalf("cancelling sent %+v", stored[1:])
	}

	kim.Click("#send")
	kim.choose("secret")
	kim.draftIs("")
	opensOnce(s, kim, lee, func() {
		lee.WaitText("#secret[open]", withAccount)
		lee.Audit("room-secret")
	})

	for action, shown := range map[string]string{"masked": masked, "anyway": withAccount} {
		kim.send(withAccount)
		kim.choose(action)
		kim.draftIs("")
		lee.WaitText(".message:last-child", shown)
	}
}

// A slowReader is Tesseract, held up until it is let go. It reads one image, once.
type slowReader struct {
	letGo chan struct{}
	read  func() (string, error)
}

func (r slowReader) Read(ctx context.Context, _ []byte) (string, error) {
	select {
	case <-r.letGo:
		return r.read()
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func TestImageBetweenTwoUsers(t *testing.T) {
	peer.Program(t, "tesseract")
	engine := slowReader{make(chan struct{}), sync.OnceValues(func() (string, error) {
		return ocr.Tesseract{}.Read(t.Context(), must(os.ReadFile(accountImage)))
	})}
	s := newTeam(t, func(setup *webtest.Setup) { setup.Chat.Scanner.OCR = engine })
	kim, lee := s.enter(s.kim), s.enter(s.lee)
	kim.Drop(".history", accountImage)
	kim.Click("#send")
	kim.alertSays(".analyzing", "이미지를 분석하고 있습니다")
	kim.Until(inAlert("img") + ".naturalWidth")
	kim.Shot("room-analyzing")
	close(engine.letGo)
	kim.alertSays(".alert", "위험도 보통", "계좌번호 패턴이 감지되었습니다.")
	kim.Audit("room-alert-image")
	kim.choose("cancel")
	kim.draftIs("")
	kim.Wait("#attachment img")
	if stored := s.stored(); len(stored) > 0 {
		t.Fatalf("cancelling sent %+v", stored)
	}

	kim.Click("#send")
	kim.choose("secret")
	opensOnce(s, kim, lee, func() { lee.Until(`document.querySelector("#secret[open] img")?.naturalWidth`) })
}

func TestDocumentIsSentMasked(t *testing.T) {
	s := newTeam(t)
	kim := s.enter(s.kim)
	kim.Pick("#file", tempFile(t, "신청서.hwpx", sketch.Form("| #성명 | 김가나 | #주민등록번호 | 900101-1234567 |")))
	kim.Click("#send")
	kim.alertSays(".alert", "위험도 매우 높음", "주민등록번호")
	kim.Shot("room-alert-document")
	kim.choose("masked")
	var text strings.Builder
	for _, place := range must(hwp.Open(kim.Download(".message .file"))).Places() {
		text.WriteString(place.Text())
	}
	if got := text.String(); !strings.Contains(got, "김가나") || strings.Contains(got, "1234567") {
		t.Errorf("the document that went out says %q", got)
	}
}

func TestUnreachableGuardIsAWarning(t *testing.T) {
	s := newTeam(t)
	kim := s.enter(s.kim)
	kim.Offline(true)
	kim.send(withAccount)
	kim.alertSays(".alert", "검사 실패")
	kim.Shot("room-alert-failed")
	kim.Offline(false)
	// The sender has not seen the verdict, so the server does not take their word.
	kim.choose("anyway")
	kim.WaitText("#problem", "보내지 않았습니다")
	kim.draftIs(withAccount)
	if stored := s.stored(); len(stored) > 0 {
		t.Errorf("%+v went out", stored)
	}
}
