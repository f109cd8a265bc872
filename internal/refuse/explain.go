package refuse

import (
	"errors"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/llm"
)

// Explain words an error for a user of the server, who need not be its operator.
// It reports false for one that has no wording, which is a fault of seogi's.
func Explain(err error, lang locale.Language) (message string, ok bool) {
	type worded interface {
		error
		Message(locale.Language) string
	}
	if e, ok := errors.AsType[worded](err); ok {
		return e.Message(lang), true
	}
	if e, ok := errors.AsType[*hwp.FileError](err); ok {
		_, what, remedy := Document(e, lang)
		return what + lang.Text("; ", ". ") + remedy, true
	}
	if e, ok := errors.AsType[*llm.Error](err); ok {
		// The detail may quote the model's address or key.
		what, _ := Model(&llm.Error{Kind: e.Kind, Status: e.Status}, lang)
		return what + lang.Text(`; if that goes on, ask the operator to run "seogi doctor"`, `. 계속되면 운영자에게 "seogi doctor"로 점검해 달라고 하세요`), true
	}
	return "", false
}

// NoModel stands in for the reason why the settings give no model, which names the operator's files.
func NoModel() error {
	return Unavailable.Because(`the server has no language model for this; ask its operator to run "seogi doctor"`,
		`이 일에 쓸 AI 모델이 서버에 설정되어 있지 않습니다. 운영자에게 "seogi doctor"로 점검해 달라고 하세요`)
}
