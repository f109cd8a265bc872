package web_test

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/markdown"
	"github.com/seogi/seogi/internal/peer"
	"github.com/seogi/seogi/internal/web/inbox"
	"github.com/seogi/seogi/internal/web/webtest"
	"github.com/seogi/seogi/internal/work"
)

// decide clicks a button, and waits until the page has been loaded anew.
func decide(tab *webtest.Tab, button string) {
	webtest.Eval[bool](tab, "window.undecided = true")
	tab.Click(button)
	tab.Until("!window.undecided")
}

func TestFormIsSubmittedCorrectedAndApproved(t *testing.T) {
	tm := newTeam(t)
	tab := tm.open(tm.reviewer, "/inbox/new")
	tab.Audit("submit")
	tab.Drop("label:has([name=form])", example("회사.yaml"))
	tab.Drop("label:has([name=data])", example("회사.yaml"))
	tab.Type("[name=title]", "산업전 참가 신청")
	tab.Type("[name=text]", "사업자번호: "+sampleNumber)
	tab.Click("#submission .primary")
	tab.WaitText("[role=alert]", "회사.yaml")
	tab.Drop("label:has([name=form])", example("참가신청서.hwpx")) // the title and the data are still there
	tab.Click("#submission .primary")

	tab.Wait(".about [data-status=SUBMITTED]")
	tab.WaitText("#confidence", "제출 전 점검")
	tab.Wait("#look [data-reveal]")
	tab.Audit("item-form")
	tab.Click("#look [data-reveal]")
	tab.Type(".editor [name=value]", "999-81-40720")
	tab.Click(".editor .primary")
	tab.Wait(".spot.edited")
	tab.WaitText("#accept", "고쳐서 승인")
	decide(tab, "#accept")

	tab.Wait(".about [data-status=DONE]")
	d := tm.shownItem(tab)
	wantEqual(t, "the item", d.Title+" "+string(d.Verdict)+" "+d.Assignee, "산업전 참가 신청 corrected lee")
	saved := tab.Download("#download")
	if text := markdown.Render(must(hwp.Open(saved))); !strings.Contains(text, "999-81-40720") || !strings.Contains(text, "가나다테크") {
		t.Errorf("the download says:\n%s", text)
	}
	if faults := peer.Faults(t, peer.Pair{Out: saved, In: example("참가신청서.hwpx")}); len(faults) > 0 {
		t.Errorf("the download has faults: %v", faults)
	}
	tab.Click(".spot.edited")
	tab.Wait(".editor [data-part=reason]")
	tab.Shot("item-done")
}

func TestToolCallIsApprovedFromTheInbox(t *testing.T) {
	tm := newTeam(t)
	tab := tm.open(tm.reviewer, "/inbox/approvals")
	tab.Wait(".vacant")
	first := tm.expense("3월 팀 회식비", "전표 3월 팀 회식 4명")
	second := tm.expense("4월 간식비", "전표 간식\u202e구입")
	card := func(d work.Detail) string { return "#approval-" + d.Approvals[0].ID }
	tab.WaitText(card(first), "erp_post")
	tab.WaitText(card(first)+" dd", "복리후생비")
	tab.WaitText(card(second)+" dd", "간식⟨U+202E⟩구입")
	tab.Audit("approvals")
	wantEqual(t, "calls before approval", tm.posted.Load(), 0)

	tab.Type(card(second)+" [name=reason]", "이미 올린 전표입니다")
	tab.Press(kb.Enter) // decides nothing
	tab.Click(card(first) + " [value=approve]")
	tab.Until(`document.querySelectorAll(".approval").length === 1`)
	wantEqual(t, "the approved item", tm.settled(first.ID).Status, work.Submitted)
	wantEqual(t, "the reason typed meanwhile", valueOf(tab, "[name=reason]"), "이미 올린 전표입니다")
	tab.Click("[value=refuse]")
	tab.Wait(".vacant")
	wantEqual(t, "the refused item", tm.settled(second.ID).Cause, work.CauseRefused)
	wantEqual(t, "calls", tm.posted.Load(), 1)

	tab.Go(tm.URL + inbox.ItemPath(first.ID))
	tab.WaitText("#trace", "이다라 님이 승인")
	tab.WaitText(".parts", "도구로 검증+0.10")
	tab.Audit("item-agent")
	decide(tab, "#accept")
	tab.Wait(".about [data-status=DONE]")
	wantEqual(t, "the verdict", tm.settled(first.ID).Verdict, work.Approved)
}

func TestRejectedItemIsDoneByHand(t *testing.T) {
	long(t)
	tm := newTeam(t)
	d := tm.expense("출장 식비", "보통 한도 안입니다")
	tab := tm.open(tm.reviewer, inbox.ItemPath(d.ID))
	tab.Type("[name=comment]", "인원이 다릅니다")
	decide(tab, "#reject")
	tab.WaitText("#comment", "인원이 다릅니다")

	const class, amount = "[name=value-1]", "[name=value-2]"
	wantEqual(t, "the draft", valueOf(tab, class)+valueOf(tab, amount), "정상21000")
	tab.Select(class, "확인 필요")
	tab.Type(amount, "4만")
	tab.Click("#take")
	tab.WaitText("#standing", "이다라 님이 처리하고 있습니다")
	tab.Click("#accept")
	tab.WaitText("#decision [role=alert]", "인당금액: 1,200,000처럼")
	tab.Audit("item-by-hand")
	tab.Type(amount, "42,000")
	decide(tab, "#accept")
	tab.Wait(".about [data-status=DONE]")
	wantEqual(t, "the result", string(tm.settled(d.ID).Result.Value), `{"근거":"한도 안입니다","분류":"확인 필요","인당금액":42000}`)

	// A form that could not be filled is finished with a file.
	broken := fillOf("손상된 양식")
	broken.Files[0].Content = []byte("no form")
	d = tm.submit(broken)
	tab.Go(tm.URL + inbox.ItemPath(d.ID))
	tab.Wait("#cause")
	tab.Shot("item-failed")
	tab.Pick("[name=finished]", tempFile(t, "완성본.txt", "by hand"))
	decide(tab, "#accept")
	wantEqual(t, "the download", string(must(os.ReadFile(tab.Download("#download")))), "by hand")
}

func TestListsAreLive(t *testing.T) {
	long(t)
	tm := newTeam(t)
	tab := tm.open(tm.reviewer, "/inbox")
	tab.Wait(".vacant")
	tm.expense("1월 도서 구입", "확실 한도 안입니다")
	tm.expense("거래처 접대비", "애매 참석자가 없습니다")
	tm.expense("2월 교통비", "침묵")
	tm.expense("3월 팀 회식비", "전표 회식")
	waiting := tm.submit(fillOf("산업전 참가 신청"))
	tab.Wait("#item-" + waiting.ID + " [data-status=SUBMITTED]")
	wantEqual(t, "the tabs", strings.Join(strings.Fields(tab.Text("#shelves")), ""), "전체검토대기1할일2진행중1완료취소됨도구승인1알림2")
	tab.Audit("inbox")

	tab.Click("#tab-submitted")
	tab.Wait("#tab-submitted[aria-current]")
	wantEqual(t, "items to review", tab.Count(".entry"), 1)
	tab.Offline(true)
	tm.CloseClientConnections()
	tab.WaitText("#offline", "연결이 끊겨")
	must(tm.Work.Approve(t.Context(), tm.admin, waiting.ID, work.Decision{}))
	tab.Offline(false)
	tab.Wait(".vacant")
	wantEqual(t, "the warning, once the page has caught up", tab.Text("#offline"), "")

	tab.Click("#tab-notifications")
	tab.WaitText(".unread", "모델이 제시간에 답하지 않았습니다")
	tab.Audit("notifications")
	tab.Click("#read button")
	tab.Until(`document.querySelectorAll(".note").length === 2 && !document.querySelector(".unread, #tab-notifications .badge")`)

	tab.Go(tm.URL + "/inbox?lang=en&status=TODO")
	tab.WaitText(".entry", "To do by hand")
	tab.Shot("inbox-english")
}

func TestBatchIsLookedAtRowByRow(t *testing.T) {
	long(t)
	tm := newTeam(t)
	tab := tm.open(tm.member, "/inbox/new?activity=batch")
	tab.Pick("[name=form]", example("참가신청서.hwpx"))
	tab.Pick("[name=sheet]", example("참가기업.csv"))
	tab.Click("#submission .primary")
	tab.Wait("#rows")
	first := tab.Text(".paper")
	tab.Click("#rows label:nth-child(2)")
	tab.Until(`document.querySelector(".paper").textContent !== ` + jsonOf(first))
	wantEqual(t, "a member's decisions", tab.Count("#accept, #reject"), 0)
	tab.Audit("item-batch")
}

func TestMarkupIsText(t *testing.T) {
	tm := newTeam(t)
	tab := tm.open(tm.admin, "/admin/users")
	tab.Click("[data-login=park] button")
	tab.Type("[open] [name=name]", markup)
	tab.Press(kb.Enter)
	wantText(t, tab, "[data-login=park]")

	d := tm.expense(markup, "전표 "+markup)
	tab.Go(tm.URL + "/inbox/approvals")
	wantText(t, tab, ".approval a", ".approval dd")
	tab.Click("[value=approve]")
	tab.Wait(".vacant")
	tm.settled(d.ID)
	must(tm.Work.Approve(t.Context(), tm.admin, d.ID, work.Decision{Comment: markup}))
	tab.Go(tm.URL + inbox.ItemPath(d.ID))
	wantText(t, tab, "h1", ".about p", "#request", "#result", "#trace", "#comment", "#history")

	sub := fillOf(markup)
	sub.Files[0].Name, sub.Data = markup+".hwpx", []byte(`{"부스명": `+jsonOf(markup)+`}`)
	tab.Go(tm.URL + "/inbox")
	d = tm.submit(sub)
	wantText(t, tab, "#item-"+d.ID+" b") // as live.js has put it in
	tab.Go(tm.URL + inbox.ItemPath(d.ID))
	wantText(t, tab, ".paper", "#files")
	for _, path := range []string{"/inbox/notifications", "/admin/audit"} {
		tab.Go(tm.URL + path)
		wantText(t, tab, "main")
	}
}
