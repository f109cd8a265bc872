package chat

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

// MaxUnread is where the count of unread messages stops.
const MaxUnread = 100

// A Room is open to every member of its tenant.
type Room struct {
	ID, Name string
	// Version is that of its latest change, for [Service.Changes].
	Version int64
	// Unread counts what the user who asked has yet to read.
	Unread int

	creator string
}

// ManagedBy reports whether a user may rename and delete the room.
func (r Room) ManagedBy(who account.User) bool { return who.ID == r.creator || who.Is(account.Admin) }

func errNoRoom() error {
	return refuse.NotFound.Because("There is no such room. It may have been deleted.", "대화방을 찾을 수 없습니다. 삭제되었을 수 있습니다.")
}

func topic(tenant string) string { return "rooms/" + tenant }

const selectRooms = `SELECT r.id, r.name, r.version, r.creator_id, (SELECT count(*) FROM (
		SELECT 1 FROM room_messages m WHERE m.room_id = r.id AND m.position > coalesce(seen.position, 0)
		AND (m.by_agent OR m.author_id <> $2) AND m.state <> 'deleted' LIMIT $3) unread)
	FROM rooms r LEFT JOIN room_reads seen ON seen.room_id = r.id AND seen.user_id = $2 WHERE r.tenant_id = $1`

func (s *Service) scanRoom(row store.Row) (r Room, err error) {
	var sealed []byte
	if err := row.Scan(&r.ID, &sealed, &r.Version, &r.creator, &r.Unread); err != nil {
		return Room{}, err
	}
	name, err := s.db.Unseal("rooms/"+r.ID, sealed)
	r.Name = string(name)
	return r, err
}

// Rooms lists the tenant's rooms, oldest first.
func (s *Service) Rooms(ctx context.Context, who account.User) ([]Room, error) {
	if err := who.Require(account.Member); err != nil {
		return nil, err
	}
	return store.All(ctx, s.db, s.scanRoom, selectRooms+` ORDER BY r.id`, who.Tenant, who.ID, MaxUnread)
}

// Room returns one of the tenant's rooms.
func (s *Service) Room(ctx context.Context, who account.User, id string) (Room, error) {
	if err := who.Require(account.Member); err != nil {
		return Room{}, err
	}
	if !store.IsID(id) {
		return Room{}, errNoRoom()
	}
	room, err := s.scanRoom(s.db.QueryRowContext(ctx, selectRooms+` AND r.id = $4`, who.Tenant, who.ID, MaxUnread, id))
	if errors.Is(err, sql.ErrNoRows) {
		return Room{}, errNoRoom()
	}
	return room, err
}

func roomName(name string) (string, error) {
	if name = strings.TrimSpace(name); name == "" || !store.IsLine(name, MaxName) {
		return "", refuse.Invalid.Because("Give the room a name of at most %d characters.", "대화방 이름을 %d자 이내로 적어 주세요.", MaxName)
	}
	return name, nil
}

// CreateRoom lets any member open a room.
func (s *Service) CreateRoom(ctx context.Context, who account.User, name string) (room Room, err error) {
	if err := who.Require(account.Member); err != nil {
		return Room{}, err
	}
	room = Room{ID: store.NewID(), creator: who.ID}
	if room.Name, err = roomName(name); err != nil {
		return Room{}, err
	}
	return room, s.db.Write(ctx, func(tx *store.Tx) error {
		count, err := store.Column[int](tx.QueryRowContext(ctx, `SELECT count(*) FROM rooms WHERE tenant_id = $1`, who.Tenant))
		if err != nil {
			return err
		}
		if count >= MaxRooms {
			return refuse.Conflict.Because("A team can have %d rooms. Delete one first.", "대화방은 %d개까지 만들 수 있습니다. 쓰지 않는 방을 먼저 삭제해 주세요.", MaxRooms)
		}
		if _, err := tx.Change(ctx, `INSERT INTO rooms (id, tenant_id, creator_id, name) VALUES ($1, $2, $3, $4)`,
			room.ID, who.Tenant, who.ID, s.db.Seal("rooms/"+room.ID, []byte(room.Name))); err != nil {
			return err
		}
		return errors.Join(account.Record(ctx, tx, who, "room.created", room.ID, ""), tx.Publish(ctx, topic(who.Tenant), room.ID))
	})
}

// RenameRoom lets whoever made a room, or an admin, rename it.
func (s *Service) RenameRoom(ctx context.Context, who account.User, id, name string) error {
	name, err := roomName(name)
	if err != nil {
		return err
	}
	return s.manage(ctx, who, id, "room.renamed", `UPDATE rooms SET name = $2 WHERE id = $1`, id, s.db.Seal("rooms/"+id, []byte(name)))
}

// DeleteRoom lets whoever made a room, or an admin, erase it with all that was said in it.
func (s *Service) DeleteRoom(ctx context.Context, who account.User, id string) error {
	return s.manage(ctx, who, id, "room.deleted", `DELETE FROM rooms WHERE id = $1`, id)
}

func (s *Service) manage(ctx context.Context, who account.User, id, action, statement string, args ...any) error {
	room, err := s.Room(ctx, who, id)
	if err != nil {
		return err
	}
	if !room.ManagedBy(who) {
		return refuse.Forbidden.Because("Only whoever made the room, or an admin, can do that.", "대화방을 만든 사람이나 관리자만 할 수 있습니다.")
	}
	return s.change(ctx, who.Tenant, id, func(tx *store.Tx, _ int64) error {
		if _, err := tx.Change(ctx, statement, args...); err != nil {
			return err
		}
		return account.Record(ctx, tx, who, action, id, "")
	})
}

// change makes one change at a time to a room of a tenant's, under its next
// version, and tells those who watch.
func (s *Service) change(ctx context.Context, tenant, room string, do func(tx *store.Tx, version int64) error) error {
	return s.db.Write(ctx, func(tx *store.Tx) error {
		version, err := store.Column[int64](tx.QueryRowContext(ctx,
			`UPDATE rooms SET version = version + 1 WHERE id = $1 AND tenant_id = $2 RETURNING version`, room, tenant))
		if errors.Is(err, sql.ErrNoRows) {
			return errNoRoom()
		} else if err != nil {
			return err
		}
		if err := do(tx, version); err != nil {
			return err
		}
		return tx.Publish(ctx, topic(tenant), room)
	})
}

// MarkRead notes that the user has read a room as it was at a version.
func (s *Service) MarkRead(ctx context.Context, who account.User, id string, version int64) error {
	room, err := s.Room(ctx, who, id)
	if err != nil || room.Unread == 0 {
		return err
	}
	_, err = s.db.Change(ctx, `INSERT INTO room_reads (room_id, user_id, position) VALUES ($1, $2, $3)
		ON CONFLICT (room_id, user_id) DO UPDATE SET position = excluded.position WHERE room_reads.position < excluded.position`,
		id, who.ID, min(version, room.Version))
	return err
}

// Watch returns the ID of each of the tenant's rooms that changes from now on, in
// any process. The channel is closed when ctx ends, or when one may have been missed.
func (s *Service) Watch(ctx context.Context, who account.User) (<-chan string, error) {
	if err := who.Require(account.Member); err != nil {
		return nil, err
	}
	return s.db.Subscribe(ctx, topic(who.Tenant))
}
