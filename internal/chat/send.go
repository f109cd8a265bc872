package chat

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/picture"
	"github.com/seogi/seogi/internal/redact"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/scan"
	"github.com/seogi/seogi/internal/store"
)

// An Action is how a draft is to be sent.
type Action string

// The actions.
const (
	Plain  Action = "send"   // only if the verdict is clear
	Anyway Action = "anyway" // as it is, by someone who has been given the verdict
	Masked Action = "masked"
	Secret Action = "secret"
)

// A Choice is what the sender has decided about a draft.
type Choice struct {
	Action Action
	// Receipt is that of the draft's [Verdict]. Without a valid one the guard runs again.
	Receipt string
	// Recipient, a user's ID, and Lifetime are for a secret.
	Recipient string
	Lifetime  time.Duration
	// Key, if set, keeps a repeated request from sending the message twice.
	Key string
}

// Send puts a draft in a room, if the guard or the sender's choice allows it, and
// returns the message's ID. Unless it is a secret, "@서기" or "@seogi" in it calls the agent.
func (s *Service) Send(ctx context.Context, who account.User, room string, d Draft, c Choice) (id string, err error) {
	if _, err := s.Room(ctx, who, room); err != nil {
		return "", err
	}
	m, file, err := s.compose(ctx, who, d, c)
	if err != nil {
		return "", err
	}
	id, key := m.ID, ""
	if c.Key != "" {
		key = s.db.Digest("room message", fmt.Appendf(nil, "%s %s %s", who.ID, room, c.Key))
	}
	err = s.change(ctx, who.Tenant, room, func(tx *store.Tx, version int64) error {
		// With no error, an earlier request has sent it, and id is now that message's.
		if err := tx.QueryRowContext(ctx, `SELECT id FROM room_messages WHERE send_key = $1`, key).Scan(&id); !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		m.Position = version
		if err := s.insert(ctx, tx, room, version, m, file, key); err != nil || c.Action != Anyway {
			return err
		}
		return account.Record(ctx, tx, who, "message.sent_despite_alert", id, "")
	})
	if err != nil {
		return "", err
	}
	if id == m.ID && m.State == Sent && callsAgent(m.Text) {
		return id, s.call(context.WithoutCancel(ctx), who, room, m)
	}
	return id, nil
}

// compose is where the guard is enforced. It returns the message to store, and its file.
func (s *Service) compose(ctx context.Context, who account.User, d Draft, c Choice) (m Message, file []byte, err error) {
	if d, err = d.tidy(); err != nil {
		return m, nil, err
	}
	v, informed := s.redeem(who, d, c.Receipt)
	if !informed {
		if v, err = s.judge(ctx, d); err != nil {
			return m, nil, err
		}
	}
	m = Message{ID: store.NewID(), Author: Person{ID: who.ID}, State: Sent}
	switch c.Action {
	case Plain, Anyway:
		if !v.Clear() && (c.Action == Plain || !informed) {
			err = refuse.Conflict.Because("It was not sent, since the guard has a warning about it. Send it again to see the warning.",
				"개인정보 검사에서 확인할 내용이 있어 보내지 않았습니다. 다시 보내기를 눌러 안내를 확인해 주세요.")
		}
	case Masked:
		d, err = s.mask(ctx, d, v)
		m.Masked = true
	case Secret:
		m.State, m.Expires = Sealed, store.Now().Add(c.Lifetime)
		m.Recipient.ID, err = s.recipient(ctx, who, c)
	default:
		err = refuse.Invalid.Because("The action must be send, anyway, masked or secret.", "보내는 방법은 send, anyway, masked, secret 중 하나여야 합니다.")
	}
	m.Text, m.File, m.Unchecked, m.Warning = d.Text, d.describeFile(), len(v.Unchecked) > 0, v.Warning
	return m, d.File, err
}

func (d Draft) describeFile() *FileInfo {
	if d.FileName == "" {
		return nil
	}
	info := &FileInfo{Name: d.FileName, Size: len(d.File)}
	if picture.Is(d.File) && !scan.IsText(d.File) {
		info.ImageType = http.DetectContentType(d.File)
	}
	return info
}

func errUnmaskable() error {
	return refuse.Conflict.Because("This cannot be sent masked. Send it as a secret, or take the personal data out.",
		"가려서 보낼 수 없는 내용입니다. 시크릿으로 보내거나 개인정보를 직접 지워 주세요.")
}

func (s *Service) mask(ctx context.Context, d Draft, v Verdict) (Draft, error) {
	masked := Draft{Text: v.MaskedText, FileName: guard.Outgoing(d.FileName).MaskedText, File: d.File}
	switch {
	case v.Masking == MaskNothing:
		return Draft{}, errUnmaskable()
	case v.Masking == MaskImage:
		return Draft{Text: v.MaskedText}, nil
	case v.Masking == MaskDocument && scan.IsText(d.File):
		// With its mark, Excel and Notepad take the text for UTF-8.
		masked.File = []byte("\ufeff" + guard.Outgoing(scan.Decode(d.File)).MaskedText)
		if left, err := s.opts.Scanner.File(ctx, d.FileName, masked.File); err != nil || len(left.Findings) > 0 {
			return Draft{}, errUnmaskable()
		}
	case v.Masking == MaskDocument:
		result, err := redact.Document(ctx, s.opts.Scanner, d.File)
		if err != nil {
			return Draft{}, err
		}
		if len(result.Uninspected) > 0 && len(v.Unchecked) == 0 { // the sender was told otherwise
			return Draft{}, errUnmaskable()
		}
		masked.File = result.Document
	}
	return masked, nil
}
