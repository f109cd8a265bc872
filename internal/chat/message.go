package chat

import (
	"context"
	"database/sql"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

// PageSize is the most messages that one call returns.
const PageSize = 50

// A State is what has become of a message.
type State string

// The states. Only a message that is Sent or Failed is listed with its content.
const (
	Sent    State = "sent"
	Deleted State = "deleted"

	Sealed  State = "sealed"  // a secret that waits for its recipient
	Opened  State = "opened"  // a secret that was seen, and erased
	Expired State = "expired" // a secret that was erased unseen

	Working     State = "working"     // the agent is at work
	Waiting     State = "waiting"     // one of its calls awaits approval
	Failed      State = "failed"      // it has no answer, and Problem says why
	Interrupted State = "interrupted" // its server stopped
)

// A Person is a user as a room shows them.
type Person struct{ ID, Name, Login string }

// A Message is what a member, or the agent, has put in a room.
type Message struct {
	ID string
	// Position orders a room's messages. Version is the room's at this one's latest change.
	Position, Version int64
	// Author is, where ByAgent is set, whoever called the agent.
	Author  Person
	ByAgent bool
	State   State
	Created time.Time
	// Recipient and Expires are a secret's.
	Recipient Person
	Expires   time.Time
	Content
}

// Running reports whether the agent has yet to answer in this message.
func (m Message) Running() bool { return m.State == Working || m.State == Waiting }

// DeletableBy reports whether a user may delete the message, and there is something to delete.
func (m Message) DeletableBy(who account.User) bool {
	return (who.ID == m.Author.ID || who.Is(account.Admin)) && !slices.Contains([]State{Deleted, Opened, Expired}, m.State)
}

// Content is the part of a message that is stored sealed.
type Content struct {
	Text string    `json:"text,omitempty"`
	File *FileInfo `json:"file,omitempty"`
	// Masked is set if personal data was masked, and Unchecked if the guard could not inspect it all.
	Masked    bool `json:"masked,omitempty"`
	Unchecked bool `json:"unchecked,omitempty"`
	// Warning is for those who receive it, if it looks like a scam.
	Warning *Warning `json:"warning,omitempty"`
	Problem *Wording `json:"problem,omitempty"`
}

// FileInfo describes a message's file.
type FileInfo struct {
	Name string `json:"name"`
	Size int    `json:"size"`
	// ImageType is the media type of an image that is safe to show.
	ImageType string `json:"image_type,omitempty"`
}

// A Warning is the guard's verdict on a suspect message, in Korean.
type Warning struct {
	Risk    guard.Risk `json:"risk"`
	Reasons []string   `json:"reasons"`
	Action  string     `json:"action"`
}

// storedContent gives the format a version.
type storedContent struct {
	Version int `json:"version"`
	Content
}

func (s *Service) seal(id string, c Content) ([]byte, error) {
	return s.db.SealJSON("room_messages/"+id, storedContent{1, c})
}

func (s *Service) unseal(id string, sealed []byte) (Content, error) {
	var stored storedContent
	err := s.db.UnsealJSON("room_messages/"+id, sealed, &stored)
	return stored.Content, err
}

func errNoMessage() error {
	return refuse.NotFound.Because("There is no such message. It may have been deleted.", "메시지를 찾을 수 없습니다. 삭제되었을 수 있습니다.")
}

// A secret's content is not even read with the rest.
const selectMessages = `SELECT m.id, m.position, m.version, m.author_id, coalesce(a.name, ''), coalesce(a.login, ''), m.by_agent,
		m.recipient_id, coalesce(r.name, ''), coalesce(r.login, ''), m.state, m.created_at, m.expires_at,
		CASE WHEN m.recipient_id = '' THEN m.content END
	FROM room_messages m LEFT JOIN users a ON a.id = m.author_id LEFT JOIN users r ON r.id = m.recipient_id WHERE m.room_id = $1`

func (s *Service) scanMessage(row store.Row) (m Message, err error) {
	var sealed []byte
	if err := row.Scan(&m.ID, &m.Position, &m.Version, &m.Author.ID, &m.Author.Name, &m.Author.Login, &m.ByAgent,
		&m.Recipient.ID, &m.Recipient.Name, &m.Recipient.Login, &m.State, (*store.Time)(&m.Created), (*store.Time)(&m.Expires), &sealed); err != nil {
		return Message{}, err
	}
	if m.State == Sealed && !store.Now().Before(m.Expires) {
		m.State = Expired
	}
	m.Content, err = s.unseal(m.ID, sealed)
	return m, err
}

func (s *Service) message(ctx context.Context, q store.Querier, room, id string) (Message, error) {
	if !store.IsID(id) {
		return Message{}, errNoMessage()
	}
	m, err := s.scanMessage(q.QueryRowContext(ctx, selectMessages+` AND m.id = $2`, room, id))
	if errors.Is(err, sql.ErrNoRows) {
		return Message{}, errNoMessage()
	}
	return m, err
}

// Messages returns the last page of messages before a position, oldest first. 0 is the room's end.
func (s *Service) Messages(ctx context.Context, who account.User, room string, before int64) ([]Message, error) {
	if _, err := s.Room(ctx, who, room); err != nil {
		return nil, err
	}
	if before <= 0 {
		before = math.MaxInt64
	}
	page, err := store.All(ctx, s.db, s.scanMessage, selectMessages+` AND m.position < $2 ORDER BY m.position DESC LIMIT $3`, room, before, PageSize)
	slices.Reverse(page)
	return page, err
}

// Changes returns the first page of messages that were sent or changed after a version, by version.
func (s *Service) Changes(ctx context.Context, who account.User, room string, after int64) ([]Message, error) {
	if _, err := s.Room(ctx, who, room); err != nil {
		return nil, err
	}
	return store.All(ctx, s.db, s.scanMessage, selectMessages+` AND m.version > $2 ORDER BY m.version LIMIT $3`, room, after, PageSize)
}

// File returns the file of a message. A secret's comes only from [Service.Open].
func (s *Service) File(ctx context.Context, who account.User, room, id string) (FileInfo, []byte, error) {
	if _, err := s.Room(ctx, who, room); err != nil {
		return FileInfo{}, nil, err
	}
	m, err := s.message(ctx, s.db, room, id)
	if err != nil {
		return FileInfo{}, nil, err
	}
	if m.File == nil {
		return FileInfo{}, nil, errNoMessage()
	}
	content, err := s.file(ctx, s.db, id)
	return *m.File, content, err
}

func (s *Service) file(ctx context.Context, q store.Querier, id string) ([]byte, error) {
	sealed, err := store.Column[[]byte](q.QueryRowContext(ctx, `SELECT content FROM room_files WHERE message_id = $1`, id))
	if errors.Is(err, sql.ErrNoRows) {
		return nil, errNoMessage()
	} else if err != nil {
		return nil, err
	}
	return s.db.Unseal("room_files/"+id, sealed)
}

// Delete lets its author, or an admin, erase a message. That takes back a secret, and stops the agent.
func (s *Service) Delete(ctx context.Context, who account.User, room, id string) error {
	if _, err := s.Room(ctx, who, room); err != nil {
		return err
	}
	return s.change(ctx, who.Tenant, room, func(tx *store.Tx, version int64) error {
		m, err := s.message(ctx, tx, room, id)
		switch {
		case err != nil:
			return err
		case who.ID != m.Author.ID && !who.Is(account.Admin):
			return refuse.Forbidden.Because("Only its sender, or an admin, can delete a message.", "메시지는 보낸 사람이나 관리자만 삭제할 수 있습니다.")
		case !m.DeletableBy(who):
			return errGone(m.State)
		}
		tx.OnCommit(func() { s.stop(id) })
		if err := erase(ctx, tx, id, Deleted, version); err != nil {
			return err
		}
		return account.Record(ctx, tx, who, "message.deleted", id, "")
	})
}

// erase leaves of a message only who sent it and when.
func erase(ctx context.Context, tx *store.Tx, id string, state State, version int64) error {
	if _, err := tx.Change(ctx, `DELETE FROM room_files WHERE message_id = $1`, id); err != nil {
		return err
	}
	_, err := tx.Change(ctx, `UPDATE room_messages SET state = $2, version = $3, content = NULL, expires_at = NULL WHERE id = $1`, id, state, version)
	return err
}

// insert adds a message at a version, with its file's content if it has one. Key may be empty.
func (s *Service) insert(ctx context.Context, tx *store.Tx, room string, version int64, m Message, file []byte, key string) error {
	content, err := s.seal(m.ID, m.Content)
	if err != nil {
		return err
	}
	if _, err := tx.Change(ctx, `INSERT INTO room_messages
		(id, room_id, position, version, author_id, by_agent, recipient_id, state, send_key, content, created_at, expires_at)
		VALUES ($1, $2, $3, $3, $4, $5, $6, $7, nullif($8, ''), $9, $10, $11)`,
		m.ID, room, version, m.Author.ID, m.ByAgent, m.Recipient.ID, m.State, key, content, store.Time(store.Now()), store.Time(m.Expires)); err != nil ||
		m.File == nil {
		return err
	}
	_, err = tx.Change(ctx, `INSERT INTO room_files (message_id, content) VALUES ($1, $2)`, m.ID, s.db.Seal("room_files/"+m.ID, file))
	return err
}
