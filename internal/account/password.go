package account

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"database/sql"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

const (
	minPassword = 10
	maxPassword = 256

	// After so many wrong passwords in a row, an account takes one try in each pause.
	freeTries = 10
	tryPause  = time.Minute

	// A hash is a PHC string, which carries its own costs, so they can rise later.
	costFormat = "m=%d,t=%d,p=1"
	memoryCost = 19 * 1024 // KiB
	timeCost   = 2
)

func (s *Service) hashPassword(ctx context.Context, password string) (string, error) {
	if n := utf8.RuneCountInString(password); n < minPassword || n > maxPassword {
		return "", refuse.Invalid.Because("a password has %d to %d characters", "비밀번호는 %d자 이상 %d자 이하여야 합니다", minPassword, maxPassword)
	}
	return s.derive(ctx, password, []byte(rand.Text()), memoryCost, timeCost)
}

func (s *Service) derive(ctx context.Context, password string, salt []byte, memory, passes uint32) (string, error) {
	select {
	case s.hashing <- struct{}{}:
		defer func() { <-s.hashing }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	// Keyboards differ in whether they compose Hangul.
	key := argon2.IDKey(norm.NFC.Bytes([]byte(password)), salt, passes, memory, 1, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=19$"+costFormat+"$%s$%s", memory, passes, encode(salt), encode(key)), nil
}

// matches takes as long without a usable hash as with one, so that its time
// does not tell which logins exist.
func (s *Service) matches(ctx context.Context, password, hash string) (bool, error) {
	var salt []byte
	memory, passes := uint32(memoryCost), uint32(timeCost)
	if parts := strings.Split(hash, "$"); len(parts) == 6 {
		_, err := fmt.Sscanf(parts[3], costFormat, &memory, &passes)
		if err == nil {
			salt, err = base64.RawStdEncoding.DecodeString(parts[4])
		}
		if err != nil || passes == 0 {
			return false, errors.New("a password's hash is damaged")
		}
	}
	again, err := s.derive(ctx, password, salt, memory, passes)
	return err == nil && subtle.ConstantTimeCompare([]byte(again), []byte(hash)) == 1, err
}

// verify returns the user whose password this is. A try is counted before it is
// judged, so that many at once gain nothing.
func (s *Service) verify(ctx context.Context, tenant, login, password string) (User, error) {
	var id, hash string
	now := store.Now()
	err := s.db.Write(ctx, func(tx *store.Tx) error {
		return tx.QueryRowContext(ctx, `UPDATE users SET login_tries = login_tries + 1, tried_at = $3
			WHERE tenant_id = $1 AND login = $2 AND NOT disabled AND (login_tries < $4 OR tried_at < $5)
			RETURNING id, password_hash`, tenant, login, store.Time(now), freeTries, store.Time(now.Add(-tryPause))).Scan(&id, &hash)
	})
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return User{}, err
	}
	right, err := s.matches(ctx, password, hash)
	if err != nil {
		return User{}, err
	}
	if !right {
		return User{}, refuse.Unauthenticated.Because("the login or the password is wrong; after many wrong tries, wait a minute",
			"아이디나 비밀번호가 맞지 않습니다. 여러 번 틀렸다면 1분 뒤에 다시 시도해 주세요")
	}
	if _, err := s.db.Change(ctx, `UPDATE users SET login_tries = 0 WHERE id = $1`, id); err != nil {
		return User{}, err
	}
	return findUser(ctx, s.db, tenant, id)
}

// ChangePassword lets users change their own password. It ends all their sessions.
func (s *Service) ChangePassword(ctx context.Context, who User, current, next string) error {
	if _, err := s.verify(ctx, who.Tenant, who.Login, current); errors.Is(err, refuse.Unauthenticated) {
		return refuse.Invalid.Because("the current password is wrong", "현재 비밀번호가 맞지 않습니다")
	} else if err != nil {
		return err
	}
	hash, err := s.hashPassword(ctx, next)
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error { return setPassword(ctx, tx, who, who, hash) })
}

func setPassword(ctx context.Context, tx *store.Tx, who, whose User, hash string) error {
	if _, err := tx.Change(ctx, `UPDATE users SET password_hash = $2, login_tries = 0 WHERE id = $1`, whose.ID, hash); err != nil {
		return err
	}
	if _, err := tx.Change(ctx, `DELETE FROM credentials WHERE user_id = $1 AND kind = $2`, whose.ID, kindSession); err != nil {
		return err
	}
	return Record(ctx, tx, who, "user.password_set", whose.ID, whose.Login)
}
