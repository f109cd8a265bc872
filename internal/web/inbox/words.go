package inbox

import (
	"cmp"
	"context"
	"math"
	"strconv"
	"strings"

	"github.com/seogi/seogi/internal/web/ui"
	"github.com/seogi/seogi/internal/work"
)

// ActivityName words a built-in activity. A tenant's own goes by its name.
func ActivityName(ctx context.Context, name string) string {
	switch name {
	case work.Fill:
		return ui.T(ctx, "Fill a form", "양식 채우기")
	case work.Batch:
		return ui.T(ctx, "Batch", "여러 장 만들기")
	}
	return name
}

// ActivityPurpose says what an activity does.
func ActivityPurpose(ctx context.Context, a work.Activity) string {
	switch a.Name {
	case work.Fill:
		return ui.T(ctx, "Fills one form with your data", "양식 하나를 자료로 채웁니다")
	case work.Batch:
		return ui.T(ctx, "Makes a document for each row of a sheet", "명단의 행마다 문서를 만듭니다")
	}
	return a.Description
}

func titleOf(ctx context.Context, item work.Item) string {
	return cmp.Or(item.Title, ui.T(ctx, "An erased item", "내용을 지운 작업"))
}

// figure writes a confidence. It never rounds up, lest one seem to reach a threshold that it missed.
func figure(x float64) string {
	const slack = 1e-6 // of binary fractions
	return strings.TrimSuffix(strconv.FormatFloat(math.Floor(x*1000+slack)/1000, 'f', 3, 64), "0")
}

// term writes a part of a confidence that is added to the first.
func term(x float64) string {
	if x < 0 {
		return "−" + figure(-x)
	}
	return "+" + figure(x)
}

// stateOf names where an item stands, with the class of its colour.
func stateOf(ctx context.Context, item work.Item) (name, tone string) {
	switch {
	case item.Waiting == work.WaitUndo:
		return ui.T(ctx, "Undoing", "되돌리는 중"), ""
	case item.Status == work.Cancelled:
		return ui.T(ctx, "Cancelled", "취소됨"), ""
	case item.Status == work.Done && item.Route == work.RouteAutomatic && item.Verdict == "":
		return ui.T(ctx, "Done automatically", "자동 완료"), "good"
	case item.Status == work.Done:
		return ui.T(ctx, "Done", "완료"), "good"
	case item.Status == work.Submitted:
		return ui.T(ctx, "To review", "검토 대기"), "info"
	case item.Waiting == work.WaitApproval:
		return ui.T(ctx, "Awaits approval", "도구 승인 대기"), "warn"
	case item.Waiting == work.WaitRetry:
		return ui.T(ctx, "Will retry", "재시도 대기"), ""
	case item.ByHand() && item.Status == work.InProgress:
		return ui.T(ctx, "Taken", "담당자 처리 중"), ""
	case item.ByHand() && item.Route == work.RouteFailed:
		return ui.T(ctx, "To do by hand", "직접 처리"), "bad"
	case item.ByHand():
		return ui.T(ctx, "To do by hand", "직접 처리"), "warn"
	case item.Status == work.InProgress:
		return ui.T(ctx, "Working", "서기가 처리 중"), ""
	}
	return ui.T(ctx, "Queued", "차례 대기"), ""
}

// reasonOf says in a few words why an open item has come to a person.
func reasonOf(ctx context.Context, item work.Item) string {
	switch {
	case !item.Open():
		return ""
	case item.Cause != "":
		return item.Cause.Text(ui.Language(ctx))
	case item.Verdict == work.Rejected:
		return ui.T(ctx, "A reviewer rejected the result", "검토자가 반려했습니다")
	case item.Gate != nil && len(item.Gate.Holds) > 0:
		return holdText(ctx, item.Gate.Holds[0])
	}
	return ""
}

func holdText(ctx context.Context, hold work.Hold) string {
	switch hold {
	case work.HoldQuestion:
		return ui.T(ctx, "A question is open", "답하지 않은 질문이 있습니다")
	case work.HoldUnwritten:
		return ui.T(ctx, "A value could not be written", "쓰지 못한 값이 있습니다")
	case work.HoldFinding:
		return ui.T(ctx, "The check found something", "제출 전 점검에서 확인할 곳이 나왔습니다")
	case work.HoldOwnPlan:
		return ui.T(ctx, "It came with its own plan", "맡긴 사람이 정한 계획대로 채웠습니다")
	}
	return string(hold)
}

func partName(ctx context.Context, part work.Part, gate *work.Gate) string {
	switch part.Name {
	case "rating":
		return ui.T(ctx, "The agent's own rating", "에이전트의 자체 평가")
	case "no-rating":
		return ui.T(ctx, "The agent gave no rating", "자체 평가 없음 (기본값)")
	case "verified":
		return ui.T(ctx, "Verified by a tool", "도구로 검증")
	case "accuracy":
		if gate.Accuracy == 0 {
			return ui.F(ctx, "Past accuracy (%d reviews so far)", "지난 정확도 (지금까지 검토 %d건)", gate.Reviews)
		}
		return ui.F(ctx, "Past accuracy (%.0f%% of %d reviews)", "지난 정확도 (검토 %[2]d건 중 %.0[1]f%%)", 100*gate.Accuracy, gate.Reviews)
	case "expert":
		return ui.T(ctx, "Needs an expert's judgment", "전문가 판단 필요")
	case "least-sure-value":
		return ui.T(ctx, "The least sure value", "가장 불확실한 값")
	}
	return part.Name
}

func roleName(ctx context.Context, role work.Role) string {
	switch role {
	case work.RoleForm:
		return ui.T(ctx, "Form", "양식")
	case work.RoleSheet:
		return ui.T(ctx, "Sheet", "명단")
	case work.RoleSeal:
		return ui.T(ctx, "Seal", "도장")
	case work.RolePhoto:
		return ui.T(ctx, "Photo", "사진")
	case work.RoleOutput:
		return ui.T(ctx, "Result", "결과")
	}
	return ui.T(ctx, "Data", "자료")
}

func noticeText(ctx context.Context, n work.Notification) string {
	switch n.Kind {
	case work.NoticeApproval:
		return ui.T(ctx, "The agent asked to run a tool", "에이전트가 도구 실행 승인을 요청했습니다")
	case work.NoticeNotUndone:
		return ui.T(ctx, "Some of the agent's work could not be undone", "에이전트가 한 일 가운데 되돌리지 못한 것이 있습니다")
	}
	return ui.T(ctx, "The agent could not finish, and a person is needed", "에이전트가 끝내지 못해 사람이 처리해야 합니다")
}
