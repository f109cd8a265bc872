package rooms_test

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/auth"
	"github.com/seogi/seogi/internal/scan"
	"github.com/seogi/seogi/internal/web/ui"
	"github.com/seogi/seogi/internal/web/webtest"
)

// otherChat is another product's page, which uses the component as the manual says.
const otherChat = `<!doctype html><html lang="ko"><meta charset="utf-8"><title>다른 메신저</title>
<main><h1>다른 메신저</h1><label>글 <input id="text"></label> <label>파일 <input id="file" type="file"></label>
<button id="send">보내기</button> <output></output></main>
<seogi-guard token="%s"></seogi-guard>
<script type="module">
import "%s/static/seogi-guard.js";
document.querySelector("#send").onclick = async () => {
  const draft = { text: document.querySelector("#text").value, file: document.querySelector("#file").files[0] };
  const { action, text, file } = await document.querySelector("seogi-guard").review(draft);
  document.querySelector("output").value = [action, text, file?.name].join("|");
};
</script>`

// A fixedReader stands in for OCR.
type fixedReader string

func (r fixedReader) Read(context.Context, []byte) (string, error) { return string(r), nil }

func TestComponentOnAnotherOrigin(t *testing.T) {
	s, page := newTeam(t), http.NewServeMux()
	host := httptest.NewServer(page)
	t.Cleanup(host.Close)
	accounts, log := account.New(s.DB), slog.New(slog.DiscardHandler)
	routes := api.New(api.Options{Origins: []string{host.URL}, Log: log})
	auth.Protect(routes, accounts, auth.Options{})
	routes.AddGuard(scan.Scanner{OCR: fixedReader("카드 1234-5678-9012-3456")})
	ui.NewSite(routes, log, auth.Identify)
	guard := httptest.NewServer(routes)
	t.Cleanup(guard.Close)
	token := must(accounts.CreateToken(t.Context(), s.lee, account.NewToken{Name: "메신저"}))
	page.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, otherChat, token.Secret, guard.URL) })

	w := window{webtest.Open(t, host.URL)}
	w.send("안녕하세요")
	w.WaitText("output", "send|안녕하세요|")
	w.send("😀 " + withAccount)
	w.alertSays(".alert", "위험도 보통", "계좌번호 패턴이 감지되었습니다.")
	w.Shot("component")
	w.choose("masked")
	w.WaitText("output", "masked|😀 "+masked+"|")

	const incoming = `document.querySelector("seogi-guard").incoming("엄마 나 폰 고장나서 그러는데 급하게 돈 좀 보내줘").then(v => v.risk_level)`
	if risk := webtest.Eval[string](w.Tab, incoming); risk == "LOW" {
		t.Error("a scam passes")
	}

	w.Pick("#file", accountImage)
	w.send("사진입니다")
	w.alertSays(".alert", "위험도 높음")
	w.choose("masked")
	w.WaitText("output", "masked|사진입니다\n\n카드 ")

	if err := accounts.RevokeToken(t.Context(), s.lee, token.ID); err != nil {
		t.Fatal(err)
	}
	w.send("안녕하세요")
	w.alertSays(".alert", "검사 실패", "토큰이 맞지 않거나")
	w.choose("cancel")
	w.WaitText("output", "cancel|안녕하세요|account.webp")
}
