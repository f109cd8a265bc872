package rest_test

import (
	"archive/zip"
	"fmt"
	"mime"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
)

func wantText(t *testing.T, download reply, name, text string) {
	t.Helper()
	_, parameters, _ := mime.ParseMediaType(download.header.Get("Content-Disposition"))
	if parameters["filename"] != name {
		t.Errorf("the file is called %q, want %q", parameters["filename"], name)
	}
	if !slices.ContainsFunc(must(hwp.Parse([]byte(download.body))).Places(), func(p hwp.Place) bool { return strings.Contains(p.Text(), text) }) {
		t.Errorf("no %q in %s", text, name)
	}
}

func TestFromSubmissionToReview(t *testing.T) {
	place := storetest.SQLite(t)
	db := storetest.Open(t, place)
	stranger := serve(t, place, "")
	admin := stranger.admin(db, "ours", "kim")
	editor := admin.with("If-Match", admin.want(200, "GET /activities/fill", nil).header.Get("ETag"))
	editor.want(200, "PUT /activities/fill", reviewAll)
	editor.want(409, "PUT /activities/fill", "{name: fill}")
	admin.want(422, "POST /items", "[]", "must be an object")
	admin.want(422, "POST /items", "{}", "name the item's activity")
	admin.want(200, "GET /tools", nil, `"name":"calculate"`)
	admin.want(200, "PUT /activities/odd", "{name: odd, instruction: Add., model: gone, tools: [lost]}", `"missing_tools":["lost"],"missing_model":true`)
	admin.want(201, "POST /users", `{"login": "lee", "password": "`+password+`"}`, `"member"`)
	token := admin.want(201, "POST /tokens", `{"name": "erp", "user": "lee"}`)
	member := stranger.bearing(token.at("secret"))

	once := member.with("Idempotency-Key", "order-1")
	made := once.want(201, "POST /items", filling)
	item := "/items/" + made.at("id")
	if got := made.header.Get("Location"); got != "/api/v1"+item {
		t.Errorf("Location is %q", got)
	}
	once.want(200, "POST /items", filling, made.at("id"))
	once.want(409, "POST /items", append(filling, "title=another"))
	if events := member.follow(item + "/events")(""); !strings.Contains(events, `"SUBMITTED"`) {
		t.Errorf("the stream ended with %s", events)
	}

	for _, route := range []string{"POST " + item + "/approve", "GET /approvals", "GET /audit", "GET /runs", "GET /runs/x", "GET /dashboard", "GET /settings", "GET /tools", "DELETE /memory", "PUT /activities/fill"} {
		member.want(403, route, nil)
	}
	blank := member.want(200, "GET "+item, nil).at("result", "plan", "entries", 0, "blank")
	admin.want(409, "POST "+item+"/approve", `{"version": 999}`)
	admin.want(200, "POST "+item+"/correct", `{"values": {"`+blank+`": "고친 값"}}`, `"DONE"`, `"corrected"`)
	admin.want(409, "POST "+item+"/approve", nil)
	output := member.want(200, "GET "+item, nil).at("files", 2, "id")
	wantText(t, member.want(200, "GET /files/"+output, nil), "참가신청서-작성.hwpx", "고친 값")
	member.want(200, "GET "+item+"/history", nil, "item.created", "item.corrected")

	newer := admin.want(201, "POST /items", filling).at("id")
	member.want(404, "GET /items/"+newer, nil)
	next := admin.want(200, "GET /items?limit=1", nil, newer).at("next")
	if last := admin.want(200, "GET /items?limit=1&after="+next, nil, made.at("id")); strings.Contains(last.body, `"next"`) {
		t.Errorf("the last page has a next: %s", last.body)
	}
	stranger.bearing(metricsToken).want(200, "GET ~/metrics", nil, `seogi_items{status="DONE"} 1`,
		`seogi_http_requests_total{route="POST /api/v1/items",status="201"} 2`)

	admin.want(204, "DELETE /tokens/"+token.at("id"), nil)
	member.want(401, "GET /me", nil, "revoked")
}

func TestDirectCalls(t *testing.T) {
	c := serve(t, storetest.SQLite(t), "")
	form := "form=@참가신청서.hwpx"
	c.want(200, "POST /inspect", fields{form}, `"blanks"`)
	c.want(200, "POST /fill", filling, `"gate"`, `"report"`, `"name":"참가신청서-작성.hwpx"`)

	stored := c.want(201, "POST /files", fields{"file=@참가신청서.hwpx"}).at("id")
	filled := c.want(200, "POST /fill?output=file", fmt.Sprintf(`{"files": [{"role": "form", "id": %q}], "data": {"기업명": "가나상사"}}`, stored))
	if wantText(t, filled, "참가신청서-작성.hwpx", "가나상사"); filled.header.Get("Seogi-Hold") == "" {
		t.Errorf("a form with one value has no hold: %v", filled.header)
	}
	packed := c.want(200, "POST /batch?output=file", fields{"form=" + stored, "sheet=@참가기업.csv"}).body
	rows := strings.Count(strings.TrimSpace(string(example("참가기업.csv"))), "\n")
	if files := must(zip.NewReader(strings.NewReader(packed), int64(len(packed)))).File; len(files) != rows+1 {
		t.Errorf("%d rows and a ledger gave %d files", rows, len(files))
	}
	c.want(200, "GET /items", nil, `"items":[]`)

	c.want(422, "POST /fill?output=file", fields{form, `data={"zzz": 1}`}, "no blank")
	c.want(422, "POST /fill", fields{form}, "give the data")
	c.want(422, "POST /fill", fields{"form=신청서.hwpx"}, "=@FILE")
	c.want(422, "POST /fill", append(filling, "siner=x"), "no field")
	c.want(422, "POST /fill", `{"file": []}`, "unknown field")
	c.want(422, "POST /batch", fields{form, "merge=perhaps"}, "true or false")
	c.with("Accept-Language", "ko").want(422, "POST /inspect", fields{"form=@회사.yaml"}, "HWP나 HWPX 파일이 아닙니다")
	c.want(422, "POST /files", "{}", "multipart")
	c.want(422, "GET /items?after=1", nil, "cursor")
	c.want(404, "POST /itemz", nil, "openapi.json")
}

func TestAChatsCallIsAnsweredFromTheInbox(t *testing.T) {
	storetest.EachPlace(t, func(t *testing.T, place store.Options) {
		db := storetest.Open(t, place)
		c := serve(t, place, "").admin(db, "ours", "kim")
		until := c.follow("/events")
		decide := func(verb string, body any) reply {
			answer := c.chat()
			until("event: approval")
			id := c.want(200, "GET /approvals", nil, `"asker":"kim"`, "41+1").at("items", 0, "id")
			c.want(200, "GET /counts", nil, `"approvals":1`)
			c.want(200, "POST /approvals/"+id+"/"+verb, body, `"decided_by":"kim"`)
			c.want(409, "POST /approvals/"+id+"/approve", nil)
			until("event: approval")
			return <-answer
		}
		calculated := func() bool {
			return strings.Contains(c.want(200, "GET /runs/"+c.want(200, "GET /runs", nil).at("items", 0, "id"), nil).body, `42\"`)
		}
		if r := decide("refuse", `{"reason": "not today"}`); !strings.Contains(r.body, "not today") || calculated() {
			t.Errorf("after a refusal: %s", r.body)
		}
		if r := decide("approve", nil); r.status != 200 || !calculated() {
			t.Errorf("after an approval: %s", r.body)
		}
		c.want(200, "GET /audit", nil, "approval.refused", "approval.approved")
	})
}

func TestAChatThatNobodyAnswers(t *testing.T) {
	t.Parallel()
	c := serve(t, storetest.SQLite(t), "")
	c.want(200, "POST ~/v1/chat/completions", question, "no inbox is open")
	c.want(200, "GET /approvals", nil, `"items":[]`)

	c = serve(t, storetest.SQLite(t), "team: {approval_expiry: 1s}")
	c.want(200, "POST ~/v1/chat/completions", question, "in time")
}

func TestOtherAddressesNeedAnAdmin(t *testing.T) {
	// The port is taken, so nothing is opened even if the refusal fails.
	taken := must(net.Listen("tcp", "127.0.0.1:0"))
	defer taken.Close()
	address := fmt.Sprint("0.0.0.0:", taken.Addr().(*net.TCPAddr).Port)
	said, err := seogi(t.Context(), t, storetest.SQLite(t), "serve", "--listen", address).CombinedOutput()
	if err == nil || !strings.Contains(string(said), "seogi user add") {
		t.Errorf("got %v: %s", err, said)
	}
}
