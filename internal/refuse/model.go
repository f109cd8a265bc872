package refuse

import (
	"errors"

	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/llm"
)

// Model words a model's failure, and what to do about it, for the operator.
func Model(err error, lang locale.Language) (message, hint string) {
	failure, ok := errors.AsType[*llm.Error](err)
	if !ok {
		return err.Error(), ""
	}
	var korean string
	switch {
	case errors.Is(err, llm.ErrTimeout):
		korean, hint = "모델이 제한 시간 안에 답하지 않았습니다", lang.Text(`for a slow machine, raise the model's "timeout"`, `컴퓨터가 느리다면 모델 설정의 "timeout"을 늘려 주세요`)
	case errors.Is(err, llm.ErrRateLimited):
		korean, hint = "모델 서버의 요청 한도를 넘었습니다", lang.Text(`try again later, or lower the model's "parallel"`, `잠시 뒤에 다시 하거나 모델 설정의 "parallel"을 줄여 주세요`)
	case errors.Is(err, llm.ErrUnavailable):
		korean, hint = "모델 서버를 쓸 수 없습니다", lang.Text(`see that the server is running, and that "url" is its address`, `서버가 켜져 있는지, "url"이 맞는지 확인해 주세요`)
	case errors.Is(err, llm.ErrCut):
		korean, hint = "모델의 답이 중간에 끊겼습니다", lang.Text("try again", "다시 시도해 주세요")
	case errors.Is(err, llm.ErrAuth):
		korean, hint = "모델 서버의 인증을 받지 못했습니다", lang.Text(`check the model's "key" or "key_env"`, `모델 설정의 "key"나 "key_env"를 확인해 주세요`)
	case errors.Is(err, llm.ErrTooLong):
		korean, hint = "요청이 모델이 읽을 수 있는 길이를 넘습니다", lang.Text("give the server a longer context, or send less", "서버의 컨텍스트 길이를 늘리거나 보내는 양을 줄여 주세요")
	case errors.Is(err, llm.ErrBadAnswer):
		korean, hint = "모델의 답을 읽을 수 없습니다", lang.Text(`check "provider" and "url", or try a larger model`, `"provider"와 "url"을 확인하거나 더 큰 모델을 써 보세요`)
	case errors.Is(err, llm.ErrNotTrusted):
		korean, hint = "이 모델에는 보낼 수 없는 내용입니다", lang.Text(`give a local model "trusted: true"; "send_text: true" lets another be sent free text`,
			`내 컴퓨터의 모델이면 "trusted: true"를, 다른 모델에 글을 보내려면 "send_text: true"를 설정해 주세요`)
	default:
		korean, hint = "모델 서버가 요청을 거절했습니다", lang.Text(`check "model" and "url"`, `모델 설정의 "model"과 "url"을 확인해 주세요`)
	}
	translated := *failure
	translated.Kind = errors.New(lang.Text(failure.Kind.Error(), korean))
	return translated.Error(), hint
}
