package inbox

import (
	"cmp"
	"context"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/web/ui"
)

// actions are the audit trail's, in English and Korean.
var actions = map[string][2]string{
	"item.created":       {"Handed in", "작업 등록"},
	"item.started":       {"Work began", "처리 시작"},
	"item.submitted":     {"Sent for review", "검토 요청"},
	"item.manual":        {"Left to a person", "사람에게 넘김"},
	"item.done":          {"Done automatically", "자동 완료"},
	"item.failed":        {"Could not finish", "처리 실패"},
	"item.approved":      {"Approved", "승인"},
	"item.corrected":     {"Corrected and approved", "고쳐서 승인"},
	"item.rejected":      {"Rejected", "반려"},
	"item.taken":         {"Taken", "담당 시작"},
	"item.completed":     {"Done by hand", "직접 완료"},
	"item.retried":       {"Given back to the agent", "서기에게 다시 맡김"},
	"item.cancelled":     {"Cancelled", "작업 취소"},
	"item.erased":        {"Content erased", "내용 삭제"},
	"approval.requested": {"Approval asked", "도구 승인 요청"},
	"approval.approved":  {"Tool approved", "도구 실행 승인"},
	"approval.refused":   {"Tool refused", "도구 실행 거절"},
	"approval.expired":   {"Approval expired", "승인 기한 지남"},
	"approval.withdrawn": {"Approval withdrawn", "승인 요청 철회"},
	"activity.saved":     {"Activity saved", "업무 저장"},
	"activity.deleted":   {"Activity deleted", "업무 삭제"},
	"file.uploaded":      {"File uploaded", "파일 올림"},
	"file.shared":        {"File shared", "공유 파일 올림"},
	"file.deleted":       {"File deleted", "파일 삭제"},
	"memory.taught":      {"Corrections remembered", "고친 내용 기억"},
	"memory.emptied":     {"Memory emptied", "기억 비움"},
	"profile.saved":      {"Profile saved", "프로필 저장"},
	"profile.deleted":    {"Profile deleted", "프로필 삭제"},
	"room.created":       {"Room made", "대화방 생성"},
	"room.renamed":       {"Room renamed", "대화방 이름 변경"},
	"room.deleted":       {"Room deleted", "대화방 삭제"},
	"message.deleted":    {"Message deleted", "메시지 삭제"},
	"secret.opened":      {"Secret opened", "시크릿 열람"},
	"settings.changed":   {"Settings changed", "설정 변경"},
	"tenant.created":     {"Team made", "팀 생성"},
	"session.created":    {"Signed in", "로그인"},
	"session.ended":      {"Signed out", "로그아웃"},
	"token.created":      {"Token made", "토큰 발급"},
	"token.revoked":      {"Token revoked", "토큰 폐기"},
	"user.created":       {"User added", "사용자 추가"},
	"user.changed":       {"User changed", "사용자 변경"},
	"user.password_set":  {"Password set", "비밀번호 변경"},

	"message.sent_despite_alert": {"Sent despite the alert", "경고를 보고도 보냄"},
}

// ActionName words what a line of the audit trail did.
func ActionName(ctx context.Context, change account.Change) string {
	words := actions[change.Action]
	return cmp.Or(ui.T(ctx, words[0], words[1]), change.Action)
}

// People are the names of a tenant's users, by login.
type People map[string]string

// PeopleOf returns those of the user's tenant.
func PeopleOf(r *ui.Request, accounts *account.Service) (People, error) {
	users, err := accounts.Users(r.Context(), r.User)
	names := People{"seogi": r.Text("seogi", "서기"), "operator": r.Text("the operator", "운영자"), "local": r.Text("This computer", "이 컴퓨터")}
	for _, user := range users {
		if !user.IsLocal() {
			names[user.Login] = user.Name
		}
	}
	return names, err
}

// Name returns what to call a login.
func (p People) Name(login string) string { return cmp.Or(p[login], login) }
