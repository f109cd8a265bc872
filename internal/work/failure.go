package work

import (
	"context"
	"time"

	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/store"
)

// A Cause is a kind of failure.
type Cause string

// The causes that end a run, and hand its item to a person.
const (
	CauseModelTimeout Cause = "model-timeout"
	CauseModelError   Cause = "model-error"
	CauseUnreadable   Cause = "unreadable-output"
	CauseToolFailed   Cause = "tool-failed"
	CauseGaveUp       Cause = "gave-up"
	CauseLimit        Cause = "limit-reached"
	CauseRefused      Cause = "approval-refused"
	CauseExpired      Cause = "approval-expired"
	CauseInterrupted  Cause = "call-interrupted"
	CauseBadInput     Cause = "bad-input"
	CauseInternal     Cause = "internal"
)

// The causes that are recorded beside a run.
const (
	CauseToolMissing Cause = "tool-missing"
	CauseUndoFailed  Cause = "undo-failed"
	CauseNotUndone   Cause = "not-undone"
	CauseWebhook     Cause = "webhook-failed"
)

// Text says in words what a cause means.
func (c Cause) Text(lang locale.Language) string {
	switch c {
	case CauseModelTimeout:
		return lang.Text("the model did not answer in time", "모델이 제시간에 답하지 않았습니다")
	case CauseModelError:
		return lang.Text("the model could not be used", "모델을 쓸 수 없었습니다")
	case CauseUnreadable:
		return lang.Text("the model's answer could not be read, twice", "모델의 답을 두 번 모두 읽을 수 없었습니다")
	case CauseToolFailed:
		return lang.Text("a tool failed, and the agent could not correct it", "도구가 실패했고 에이전트가 바로잡지 못했습니다")
	case CauseGaveUp:
		return lang.Text("the agent judged that it cannot do the task", "에이전트가 할 수 없는 일이라고 판단했습니다")
	case CauseLimit:
		return lang.Text("the agent went in circles, or ran out of turns, tokens or time", "에이전트가 같은 일을 되풀이했거나 횟수, 토큰, 시간 한도에 이르렀습니다")
	case CauseRefused:
		return lang.Text("a tool call was refused", "도구 호출이 거절되었습니다")
	case CauseExpired:
		return lang.Text("nobody approved a tool call in time", "도구 호출이 기한 안에 승인되지 않았습니다")
	case CauseInterrupted:
		return lang.Text("the server stopped during an outside tool's call; see whether that took effect", "외부 도구를 호출하는 중에 서버가 멈췄습니다. 호출이 반영되었는지 확인해 주세요")
	case CauseBadInput:
		return lang.Text("the form or the data cannot be used", "양식이나 데이터를 쓸 수 없습니다")
	case CauseInternal:
		return lang.Text("seogi met a fault of its own", "seogi 내부 오류가 났습니다")
	case CauseToolMissing:
		return lang.Text("a tool is not available, and was left out", "쓸 수 없는 도구가 있어 빼고 진행했습니다")
	case CauseUndoFailed:
		return lang.Text("a try at undoing a tool call failed", "도구 호출을 되돌리려다 실패했습니다")
	case CauseNotUndone:
		return lang.Text("a tool call could not be undone; undo it by hand", "도구 호출을 되돌리지 못했습니다. 직접 되돌려 주세요")
	case CauseWebhook:
		return lang.Text("the webhook could not be delivered", "웹훅을 전달하지 못했습니다")
	}
	return string(c)
}

// A Failure is recorded without any of the item's content, so it outlives retention.
type Failure struct {
	Cause Cause  `json:"cause"`
	Tool  string `json:"tool,omitempty"`
	// Class is the sort of a tool's failure, as the agent's reflection saw it.
	Class string    `json:"class,omitempty"`
	At    time.Time `json:"at,omitzero"`
}

func (e *edit) recordFailure(ctx context.Context, f Failure) error {
	_, err := e.tx.Change(ctx,
		`INSERT INTO failures (id, tenant_id, item_id, activity, tool, cause, class, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		store.NewID(), e.tenant, e.ID, e.Activity, f.Tool, f.Cause, f.Class, store.Time(store.Now()))
	e.tx.OnCommit(func() {
		e.s.opts.Log.Warn("work item failure", "item", e.ID, "activity", e.Activity, "cause", f.Cause, "tool", f.Tool)
	})
	return err
}

func (s *Service) failuresOf(ctx context.Context, item string) ([]Failure, error) {
	return store.All(ctx, s.db, func(row store.Row) (f Failure, err error) {
		err = row.Scan(&f.Cause, &f.Tool, &f.Class, (*store.Time)(&f.At))
		return f, err
	}, `SELECT cause, tool, class, created_at FROM failures WHERE item_id = $1 ORDER BY id`, item)
}

// fail hands the item to a person, and says so.
func (e *edit) fail(ctx context.Context, f Failure, outcome Outcome) error {
	e.Status, e.Mode, e.Route, e.Cause = Todo, Manual, RouteFailed, f.Cause
	if err := e.store(ctx, outcomePart, outcome); err != nil {
		return err
	}
	if err := e.recordFailure(ctx, f); err != nil {
		return err
	}
	if err := e.audit(ctx, "item.failed", string(f.Cause)); err != nil {
		return err
	}
	return e.notify(ctx, NoticeFailed, f.Cause)
}
