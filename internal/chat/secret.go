package chat

import (
	"context"
	"errors"
	"time"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

// Recipients lists those whom the user can send a secret: the tenant's other
// members, or with none the user.
func (s *Service) Recipients(ctx context.Context, who account.User) ([]Person, error) {
	users, err := account.New(s.db).Users(ctx, who)
	if err != nil {
		return nil, err
	}
	var others []Person
	for _, u := range users {
		if u.ID != who.ID && !u.Disabled {
			others = append(others, Person{u.ID, u.Name, u.Login})
		}
	}
	if others == nil {
		return []Person{{who.ID, who.Name, who.Login}}, nil
	}
	return others, nil
}

// recipient checks the terms of a secret, and returns whom it is for.
func (s *Service) recipient(ctx context.Context, who account.User, c Choice) (string, error) {
	if c.Lifetime <= 0 || c.Lifetime > MaxLifetime {
		return "", refuse.Invalid.Because("A secret needs a time limit, of at most %d days.", "시크릿 메시지의 열람 기한은 %d일 이내로 정해 주세요.", MaxLifetime/(24*time.Hour))
	}
	u, err := account.New(s.db).User(ctx, who, c.Recipient)
	if errors.Is(err, refuse.NotFound) || err == nil && u.Disabled {
		return "", refuse.Invalid.Because("Choose a member of the team to receive the secret.", "시크릿 메시지를 받을 팀원을 골라 주세요.")
	}
	return u.ID, err
}

// Open gives a secret, with its file, to its recipient, and erases it in the same
// transaction. Of any number of attempts, one succeeds.
func (s *Service) Open(ctx context.Context, who account.User, room, id string) (content Content, file []byte, err error) {
	if _, err := s.Room(ctx, who, room); err != nil {
		return Content{}, nil, err
	}
	err = s.change(ctx, who.Tenant, room, func(tx *store.Tx, version int64) error {
		m, err := s.message(ctx, tx, room, id)
		switch {
		case err != nil:
			return err
		case m.Recipient.ID != who.ID:
			return refuse.Forbidden.Because("Only its recipient can open a secret.", "시크릿 메시지는 받는 사람만 열 수 있습니다.")
		case m.State != Sealed:
			return errGone(m.State)
		}
		sealed, err := store.Column[[]byte](tx.QueryRowContext(ctx, `SELECT content FROM room_messages WHERE id = $1`, id))
		if err != nil {
			return err
		}
		if content, err = s.unseal(id, sealed); err == nil && content.File != nil {
			file, err = s.file(ctx, tx, id)
		}
		if err != nil {
			return err
		}
		if err := erase(ctx, tx, id, Opened, version); err != nil {
			return err
		}
		return account.Record(ctx, tx, who, "secret.opened", id, "")
	})
	if err != nil {
		return Content{}, nil, err
	}
	return content, file, nil
}

func errGone(state State) error {
	switch state {
	case Opened:
		return refuse.Conflict.Because("This secret has been opened, and is erased.", "이미 열어 본 시크릿 메시지입니다. 내용은 삭제되었습니다.")
	case Expired:
		return refuse.Conflict.Because("This secret's time ran out, and it is erased.", "열람 기한이 지나 삭제된 시크릿 메시지입니다.")
	default:
		return refuse.Conflict.Because("This message has been deleted.", "이미 삭제된 메시지입니다.")
	}
}
