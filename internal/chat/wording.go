package chat

import (
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/refuse"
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
	if english, ok := refuse.Explain(err, locale.English); ok {
		korean, _ := refuse.Explain(err, locale.Korean)
		return Wording{english, korean}
	}
	s.opts.Log.Error("fault in a room", "cause", err)
	return Wording{"seogi met a fault of its own; the server's log says where.", "서기 내부 오류입니다. 서버 로그를 확인해 주세요."}
}
