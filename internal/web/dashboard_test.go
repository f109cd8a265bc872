package web_test

import (
	"testing"
	"time"

	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/web/webtest"
	"github.com/seogi/seogi/internal/work"
)

func TestDashboard(t *testing.T) {
	long(t)
	tm, ctx, today := newTeam(t), t.Context(), time.Now()
	tab := tm.open(tm.reviewer, "/dashboard")
	wantEqual(t, "empty charts", tab.Count(".none"), 3)

	for i, request := range []string{"확실 가", "확실 나", "확실 다", "확실 라", "보통 마", "보통 바", "보통 사", "애매 아", "침묵", "침묵"} {
		d := tm.expense("지출", request)
		switch i {
		case 0, 4, 5:
			must(tm.Work.Approve(ctx, tm.reviewer, d.ID, work.Decision{}))
		case 6:
			must(tm.Work.Reject(ctx, tm.reviewer, d.ID, work.Decision{}))
		case 7:
			must(tm.Work.Complete(ctx, tm.reviewer, d.ID, work.Correction{Value: []byte(`{"분류": "확인 필요"}`)}))
		}
		must(tm.DB.Change(ctx, `UPDATE items SET created_at = $2 WHERE id = $1`, d.ID, store.Time(today.AddDate(0, 0, -i%4))))
	}
	tab.Click(`[href="/dashboard?days=7"]`)
	tab.WaitText("#handled", "최근 7일")
	wantEqual(t, "the figures", tab.Text("#handled .stat")+" "+tab.Text("#automatic .stat")+" "+tab.Text("#agreement .stat"), "10 40% 60%")
	wantEqual(t, "the columns", webtest.Eval[string](tab, `[...document.querySelectorAll(".plot rect.automatic")].map(r => r.getAttribute("height")).join()`),
		"50.00%,50.00%,33.33%,33.33%")
	wantEqual(t, "the bands", webtest.Eval[string](tab, `[...document.querySelectorAll(".bands b")].map(b => b.textContent).join()`), "100%,67%,0%")
	tab.WaitText(".faults li", "2번")
	tab.Audit("dashboard")
	tab.Click(".faults a")
	tab.WaitText("#cause", "모델이 제시간에 답하지 않았습니다")
}
