package work

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

// MaxFileSize bounds an upload. What an item makes may be four times as large.
const MaxFileSize = 64 << 20

const (
	maxOutputSize = 4 * MaxFileSize
	maxFileName   = 255
)

// A Role is what a file is to an item.
type Role string

// The roles.
const (
	RoleForm   Role = "form"   // the blank form of a fill or a batch
	RoleData   Role = "data"   // data to fill in, later over earlier; or any file for an agent
	RoleSheet  Role = "sheet"  // the rows of a batch
	RoleSeal   Role = "seal"   // an image for (인)
	RolePhoto  Role = "photo"  // an image for 사진
	RoleOutput Role = "output" // made by the agent, or handed in by a person

	roleJournal Role = "journal" // what tools keep in order to undo their calls
)

// A File is stored sealed, name and all, and never changes.
type File struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Size int64  `json:"size"`
	// Shared is set for a file that the whole tenant may use, and that retention spares.
	Shared bool `json:"shared,omitempty"`
	// Role is set among an item's files.
	Role    Role      `json:"role,omitempty"`
	Created time.Time `json:"created_at"`
}

const fileColumns = `id, name, size, shared_as IS NOT NULL, created_at`

func (s *Service) scanFile(row store.Row, more ...any) (f File, err error) {
	var name []byte
	if err := row.Scan(append([]any{&f.ID, &name, &f.Size, &f.Shared, (*store.Time)(&f.Created)}, more...)...); err != nil {
		return f, err
	}
	return f, s.db.UnsealJSON("files/"+f.ID, name, &f.Name)
}

func noSuchFile() error {
	return refuse.NotFound.Because("there is no such file", "그런 파일이 없습니다")
}

// uploadName checks an upload, and returns its name without any folder.
func uploadName(name string, content []byte) (string, error) {
	name = norm.NFC.String(strings.TrimSpace(name[strings.LastIndexAny(name, `/\`)+1:]))
	switch {
	case strings.Trim(name, ".") == "" || !store.IsLine(name, maxFileName):
		return "", refuse.Invalid.Because("a file needs a name, of at most %d characters", "파일 이름을 %d자 이내로 적어 주세요", maxFileName)
	case len(content) == 0:
		return "", refuse.Invalid.Because("%s is empty", "%s: 빈 파일입니다", name)
	case len(content) > MaxFileSize:
		return "", refuse.TooLarge.Because("%s is over %d MB", "%s: %d MB를 넘는 파일입니다", name, MaxFileSize>>20)
	}
	return name, nil
}

func (s *Service) insertFile(ctx context.Context, tx *store.Tx, tenant, owner, name string, content []byte) (File, error) {
	f := File{ID: store.NewID(), Name: name, Size: int64(len(content)), Created: store.Now()}
	sealedName, err := s.db.SealJSON("files/"+f.ID, name)
	if err != nil {
		return f, err
	}
	_, err = tx.Change(ctx, `INSERT INTO files (id, tenant_id, owner_id, name, size, created_at) VALUES ($1, $2, $3, $4, $5, $6)`,
		f.ID, tenant, owner, sealedName, f.Size, store.Time(f.Created))
	if err == nil {
		_, err = tx.Change(ctx, `INSERT INTO file_contents (file_id, content) VALUES ($1, $2)`, f.ID, s.db.Seal("file_contents/"+f.ID, content))
	}
	return f, err
}

func (s *Service) content(ctx context.Context, id string) ([]byte, error) {
	sealed, err := store.Column[[]byte](s.db.QueryRowContext(ctx, `SELECT content FROM file_contents WHERE file_id = $1`, id))
	if errors.Is(err, sql.ErrNoRows) {
		return nil, noSuchFile()
	}
	if err != nil {
		return nil, err
	}
	return s.db.Unseal("file_contents/"+id, sealed)
}

func (s *Service) sharedAs(tenant, name string) string {
	return s.db.Digest("shared file of "+tenant, []byte(norm.NFC.String(name)))
}

func (s *Service) sharedFile(ctx context.Context, q store.Querier, tenant, name string) (string, error) {
	return store.Column[string](q.QueryRowContext(ctx, `SELECT id FROM files WHERE tenant_id = $1 AND shared_as = $2`, tenant, s.sharedAs(tenant, name)))
}

// Upload stores a file, so that many items can name it. Only an admin may share
// one; it then takes the place of the shared file of that name for new items.
func (s *Service) Upload(ctx context.Context, who account.User, name string, content []byte, shared bool) (f File, err error) {
	role := account.Member
	if shared {
		role = account.Admin
	}
	name, err = uploadName(name, content)
	if err := cmp.Or(who.Require(role), err); err != nil {
		return File{}, err
	}
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		if f, err = s.insertFile(ctx, tx, who.Tenant, who.ID, name, content); err != nil {
			return err
		}
		if f.Shared = shared; !shared {
			return account.Record(ctx, tx, who, "file.uploaded", f.ID, "")
		}
		digest := s.sharedAs(who.Tenant, name)
		if _, err := tx.Change(ctx, `UPDATE files SET shared_as = NULL WHERE tenant_id = $1 AND shared_as = $2`, who.Tenant, digest); err != nil {
			return err
		}
		if _, err := tx.Change(ctx, `UPDATE files SET shared_as = $2 WHERE id = $1`, f.ID, digest); err != nil {
			return err
		}
		return account.Record(ctx, tx, who, "file.shared", f.ID, "")
	})
	return f, err
}

// file finds a file that is the user's, or shared, or part of an item that they see.
func (s *Service) file(ctx context.Context, q store.Querier, who account.User, id string) (f File, owner string, err error) {
	if err := who.Require(account.Member); err != nil {
		return f, "", err
	}
	if !store.IsID(id) {
		return f, "", noSuchFile()
	}
	f, err = s.scanFile(q.QueryRowContext(ctx, `SELECT `+fileColumns+`, owner_id FROM files WHERE id = $1 AND tenant_id = $2
		AND (owner_id = $3 OR shared_as IS NOT NULL OR EXISTS (
			SELECT 1 FROM item_files l JOIN items i ON i.id = l.item_id WHERE l.file_id = $1 AND ($4 OR i.owner_id = $3)))`,
		id, who.Tenant, who.ID, who.Is(account.Reviewer)), &owner)
	if errors.Is(err, sql.ErrNoRows) {
		err = noSuchFile()
	}
	return f, owner, err
}

// Download returns a file that is the user's, or shared, or part of an item that they see.
func (s *Service) Download(ctx context.Context, who account.User, id string) (File, []byte, error) {
	f, _, err := s.file(ctx, s.db, who, id)
	if err != nil {
		return File{}, nil, err
	}
	content, err := s.content(ctx, id)
	return f, content, err
}

// Files lists the tenant's shared files, or else the user's own, newest first.
func (s *Service) Files(ctx context.Context, who account.User, shared bool, cursor store.Cursor) (store.Page[File], error) {
	if err := who.Require(account.Member); err != nil {
		return store.Page[File]{}, err
	}
	w := new(where).and("tenant_id =", who.Tenant)
	if shared {
		w.terms = append(w.terms, "shared_as IS NOT NULL")
	} else {
		w.and("owner_id =", who.ID)
	}
	return page(ctx, s.db, `SELECT `+fileColumns+` FROM files`, w, cursor,
		func(row store.Row) (File, error) { return s.scanFile(row) }, func(f File) string { return f.ID })
}

// unused is true of a row of files that no item has.
const unused = `NOT EXISTS (SELECT 1 FROM item_files WHERE file_id = files.id)`

// DeleteFile removes one's own upload, or lets an admin withdraw a shared file.
// Items that have a withdrawn file keep it as long as their other content.
func (s *Service) DeleteFile(ctx context.Context, who account.User, id string) error {
	return s.db.Write(ctx, func(tx *store.Tx) error {
		f, owner, err := s.file(ctx, tx, who, id)
		if err == nil && (f.Shared || owner != who.ID) {
			err = who.Require(account.Admin)
		}
		if err != nil {
			return err
		}
		deleted, err := tx.Change(ctx, `DELETE FROM files WHERE id = $1 AND `+unused, id)
		switch {
		case err == nil && deleted == 0 && f.Shared:
			_, err = tx.Change(ctx, `UPDATE files SET shared_as = NULL WHERE id = $1`, id)
		case err == nil && deleted == 0:
			err = refuse.Conflict.Because("the file is part of an item; it goes when that is erased", "작업에 쓰인 파일입니다. 그 작업의 내용을 지우면 함께 지워집니다")
		}
		if err != nil {
			return err
		}
		return account.Record(ctx, tx, who, "file.deleted", id, "")
	})
}

// filesOf lists an item's files: what it was given, in order, and then what it made.
func (s *Service) filesOf(ctx context.Context, q store.Querier, item string) ([]File, error) {
	return store.All(ctx, q, func(row store.Row) (File, error) {
		var role Role
		f, err := s.scanFile(row, &role)
		f.Role = role
		return f, err
	}, `SELECT `+fileColumns+`, role FROM item_files JOIN files ON id = file_id WHERE item_id = $1 ORDER BY position, id`, item)
}

func (e *edit) link(ctx context.Context, file string, role Role, position int) error {
	_, err := e.tx.Change(ctx, `INSERT INTO item_files (item_id, file_id, role, position) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
		e.ID, file, role, position)
	return err
}

// A document is a file that a step or a person has made, and that is yet to be stored.
type document struct {
	name    string
	content []byte
}

// attach gives the item a file that it made. Such a file has no owner, and is seen only through the item.
func (e *edit) attach(ctx context.Context, role Role, d document) error {
	f, err := e.s.insertFile(ctx, e.tx, e.tenant, "item "+e.ID, d.name, d.content)
	if err != nil {
		return err
	}
	return e.link(ctx, f.ID, role, maxAttachments+maxActivityList)
}

// detach takes the files that picks chooses from the item, and deletes those that are then of no use.
func (e *edit) detach(ctx context.Context, picks func(File) bool) error {
	files, err := e.s.filesOf(ctx, e.tx, e.ID)
	if err != nil {
		return err
	}
	for _, f := range files {
		if !picks(f) {
			continue
		}
		if _, err := e.tx.Change(ctx, `DELETE FROM item_files WHERE item_id = $1 AND file_id = $2 AND role = $3`, e.ID, f.ID, f.Role); err != nil {
			return err
		}
		if _, err := e.tx.Change(ctx, `DELETE FROM files WHERE id = $1 AND shared_as IS NULL AND `+unused, f.ID); err != nil {
			return err
		}
	}
	return nil
}

func isMade(f File) bool { return f.Role == RoleOutput || f.Role == roleJournal }
