// Package ending words the end of an agent's run for a person, at any door.
package ending

import (
	"strings"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/locale"
)

// Message says why a run ended, with the detail if there is one.
func Message(end agent.End, lang locale.Language) string {
	if end.Detail == "" {
		return reason(end.Reason, lang)
	}
	return reason(end.Reason, lang) + " (" + strings.TrimSpace(end.Detail) + ")"
}

func reason(r agent.Reason, lang locale.Language) string {
	switch r {
	case agent.EndCompleted:
		return lang.Text("the task is done", "작업을 마쳤습니다")
	case agent.EndRefused:
		return lang.Text("a call was not approved, so it was skipped and the run ended", "도구 실행이 승인되지 않아 건너뛰고 작업을 끝냈습니다")
	case agent.EndToolFailed:
		return lang.Text("a tool failed, and the failure was not corrected", "도구 실행에 실패했고, 바로잡지 못했습니다")
	case agent.EndGaveUp:
		return lang.Text("the model judged that it cannot do the task", "모델이 이 작업을 할 수 없다고 판단했습니다")
	case agent.EndCycle:
		return lang.Text("the model kept making the same calls, and was stopped", "모델이 같은 호출을 되풀이해서 멈췄습니다")
	case agent.EndUnreadable:
		return lang.Text("the model's answer could not be used, even when asked again", "다시 요청해도 모델의 답을 읽을 수 없었습니다")
	case agent.EndIterations:
		return lang.Text("the run reached its limit of turns before the task was done", "작업을 마치기 전에 반복 횟수 한도에 이르렀습니다")
	case agent.EndTokens:
		return lang.Text("the run reached its limit of tokens before the task was done", "작업을 마치기 전에 토큰 한도에 이르렀습니다")
	case agent.EndTime:
		return lang.Text("the run reached its limit of time before the task was done", "작업을 마치기 전에 시간 한도에 이르렀습니다")
	case agent.EndInterrupted:
		return lang.Text("the run was interrupted", "작업을 중단했습니다")
	case agent.EndError:
		return lang.Text("the run ended in an error", "오류로 작업이 끝났습니다")
	}
	return string(r)
}
