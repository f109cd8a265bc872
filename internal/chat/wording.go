package chat

import (
	"errors"
	"strings"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/assist"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/llm"
)

// A Wording is kept in both languages, since a room's members may differ in theirs.
type Wording struct {
	English string `json:"en"`
	Korean  string `json:"ko"`
}

// In returns the wording in a language.
func (w Wording) In(lang locale.Language) string { return lang.Text(w.English, w.Korean) }

func word(say func(locale.Language) string) Wording {
	return Wording{say(locale.English), say(locale.Korean)}
}

// explain words an error. One that has no wording is a fault of ours, and is logged.
func (s *Service) explain(err error) Wording {
	type worded interface {
		error
		Message(locale.Language) string
	}
	if e, ok := errors.AsType[worded](err); ok {
		return word(e.Message)
	}
	if e, ok := errors.AsType[*hwp.FileError](err); ok {
		return word(func(lang locale.Language) string {
			_, what, remedy := refuse.Document(e, lang)
			return what + lang.Text("; ", ". ") + remedy
		})
	}
	if _, ok := errors.AsType[*llm.Error](err); ok {
		return word(func(lang locale.Language) string {
			message, hint := assist.Explain(err, lang)
			return strings.TrimSpace(message + "\n" + hint)
		})
	}
	s.opts.Log.Error("fault in a room", "cause", err)
	return Wording{"seogi met a fault of its own; the server's log says where.", "서기 내부 오류입니다. 서버 로그를 확인해 주세요."}
}
