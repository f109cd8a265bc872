package work

import (
	"context"
	"errors"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/refuse"
)

// explain words an error for a person.
func explain(err error, lang locale.Language) string {
	if message, ok := refuse.Explain(err, lang); ok {
		return message
	}
	switch {
	case errors.Is(err, seogi.ErrWrongForm), errors.Is(err, seogi.ErrPlanVersion):
		return lang.Text(err.Error(), "이 양식에 쓸 수 있는 계획이 아닙니다")
	case errors.Is(err, seogi.ErrNoSuchForm):
		return lang.Text(err.Error(), "지정한 번호나 제목에 맞는 서식이 없습니다")
	case errors.Is(err, seogi.ErrNoRows):
		return lang.Text(err.Error(), "시트에 데이터가 있는 행이 없습니다")
	}
	return err.Error()
}

// invalid turns an error that the user's input caused into a refusal.
func invalid(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return refuse.Invalid.Because("%[1]s", "%[2]s", explain(err, locale.English), explain(err, locale.Korean))
}
