package models

import (
	"os"
	"strings"

	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/locale"
)

// An Error says why there is no model for some work, and how to get one.
type Error struct{ english, korean string }

func (e *Error) Error() string { return e.english }

// Message words the error in a language.
func (e *Error) Message(lang locale.Language) string { return lang.Text(e.english, e.korean) }

func newError(english, korean string, args ...any) error {
	return &Error{locale.English.Format(english, korean, args...), locale.Korean.Format(english, korean, args...)}
}

func errNone() error {
	return newError(`this needs a language model, and none is set up; add one under "models" in %s ("seogi doctor" shows how)`,
		`AI 모델이 필요한데 설정된 모델이 없습니다. %s의 "models"에 모델을 추가해 주세요 (방법은 "seogi doctor"가 알려 줍니다)`, config.File())
}

func errUnassigned(use string) error {
	if use == config.NoModel {
		return newError("this needs a language model, so it cannot run with %q", "AI 모델이 필요한 작업이라 %q으로는 실행할 수 없습니다", use)
	}
	return newError("no model is chosen for %[1]s; name one as models.use.%[1]s in %[2]s",
		"%[1]s에 쓸 모델이 정해져 있지 않습니다. %[2]s의 models.use.%[1]s에 모델 이름을 적어 주세요", use, config.File())
}

func errUnknown(name, known string) error {
	return newError("no model is called %q; there are: %s", "없는 모델입니다(%q). 쓸 수 있는 모델: %s", name, known)
}

// isFromVariable reports whether SEOGI_MODEL describes a model, as PROVIDER:MODEL.
func isFromVariable(name string) bool {
	return name == os.Getenv("SEOGI_MODEL") && strings.Contains(name, ":")
}

func errUntrusted(name string) error {
	if isFromVariable(name) {
		return newError("only a local or trusted model may be shown this; if %s is one, set SEOGI_MODEL_TRUSTED=true",
			"내 컴퓨터에서 돌거나 믿을 수 있는 모델에만 보낼 수 있습니다. %s 모델이 그렇다면 SEOGI_MODEL_TRUSTED=true로 설정해 주세요", name)
	}
	return newError(`only a local or trusted model may be shown this; if %s is one, give it "trusted: true" in %s`,
		`내 컴퓨터에서 돌거나 믿을 수 있는 모델에만 보낼 수 있습니다. %s 모델이 그렇다면 %s에 "trusted: true"를 적어 주세요`, name, config.File())
}

func errNoText(name string) error {
	if isFromVariable(name) {
		return newError("this sends free text, which %s may not be shown; set SEOGI_MODEL_TRUSTED=true if it is local, or else SEOGI_MODEL_SEND_TEXT=true",
			"글을 그대로 보내야 하는 작업인데 %s 모델에는 허용되어 있지 않습니다. 내 컴퓨터의 모델이면 SEOGI_MODEL_TRUSTED=true, 아니면 SEOGI_MODEL_SEND_TEXT=true로 설정해 주세요", name)
	}
	return newError(`this sends free text, which %s may not be shown; give it "trusted: true" if it is local, or else "send_text: true", in %s`,
		`글을 그대로 보내야 하는 작업인데 %s 모델에는 허용되어 있지 않습니다. %s에 내 컴퓨터의 모델이면 "trusted: true"를, 아니면 "send_text: true"를 적어 주세요`, name, config.File())
}
