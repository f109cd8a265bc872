package store

import (
	"context"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/crypto/chacha20poly1305"

	"github.com/seogi/seogi/internal/refuse"
)

// Sealed data is this version byte, a random nonce, and XChaCha20-Poly1305 ciphertext.
const (
	sealVersion = 1
	sealHeader  = 1 + chacha20poly1305.NonceSizeX
	keySize     = 32
)

// A key is the operator's secret, spread into one for each use.
type key struct {
	id     string
	cipher cipher.AEAD
	digest []byte
}

// Seal encrypts data that belongs at place, such as "files/" + id. It opens
// only with the same place, so sealed columns cannot be swapped between rows.
func (db *DB) Seal(place string, data []byte) []byte {
	sealed := make([]byte, sealHeader, sealHeader+len(data)+db.key.cipher.Overhead())
	sealed[0] = sealVersion
	rand.Read(sealed[1:])
	return db.key.cipher.Seal(sealed, sealed[1:], data, []byte(place))
}

// Unseal undoes [DB.Seal].
func (db *DB) Unseal(place string, sealed []byte) ([]byte, error) {
	if len(sealed) < sealHeader || sealed[0] != sealVersion {
		return nil, fmt.Errorf("%s is damaged, or was sealed by a newer seogi", place)
	}
	data, err := db.key.cipher.Open(nil, sealed[1:sealHeader], sealed[sealHeader:], []byte(place))
	if err != nil {
		return nil, fmt.Errorf("%s is damaged, or was sealed with another key", place)
	}
	return data, nil
}

// SealJSON seals the JSON of value.
func (db *DB) SealJSON(place string, value any) ([]byte, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return db.Seal(place, data), nil
}

// UnsealJSON undoes [DB.SealJSON]. A NULL column leaves into as it is.
func (db *DB) UnsealJSON(place string, sealed []byte, into any) error {
	if len(sealed) == 0 {
		return nil
	}
	data, err := db.Unseal(place, sealed)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// Digest returns a keyed hash, by which equal data is recognised and from
// which, without the key, not even a short value can be guessed.
func (db *DB) Digest(purpose string, data []byte) string {
	mac := hmac.New(sha256.New, db.key.digest)
	mac.Write([]byte(purpose + "\x00"))
	mac.Write(data)
	return hex.EncodeToString(mac.Sum(nil))
}

// KeySource says where the key is kept: a file's path, or the name of the variable.
func (o Options) KeySource() string {
	switch {
	case o.Key != "":
		return "SEOGI_KEY"
	case o.KeyFile != "":
		return o.KeyFile
	}
	return filepath.Join(o.Home, keyFile)
}

// adoptKey takes the key that the data was sealed with. Only a new database gets a new key.
func (db *DB) adoptKey(ctx context.Context, opts Options) error {
	var id string
	err := db.writer.QueryRowContext(ctx, `SELECT key_id FROM sealing`).Scan(&id)
	if err == nil {
		db.key, err = opts.keyWithID(id)
		return err
	}
	if !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	if db.key, err = opts.readKey(); errors.Is(err, fs.ErrNotExist) {
		db.key, err = createKey(opts.KeySource())
	}
	if err != nil {
		return err
	}
	_, err = db.Change(ctx, `INSERT INTO sealing (key_id) VALUES ($1)`, db.key.id)
	return err
}

func (o Options) keyWithID(id string) (*key, error) {
	k, err := o.readKey()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, refuse.Invalid.Because("the data is encrypted, and its key is missing: put the key file back at %s, or set SEOGI_KEY",
			"데이터가 암호화되어 있는데 키가 없습니다. 키 파일을 %s에 다시 두거나 SEOGI_KEY를 설정해 주세요", o.KeySource())
	case err != nil:
		return nil, err
	case k.id != id:
		return nil, refuse.Invalid.Because("%s is not the key that the data was encrypted with; use the key of the server that stored it",
			"%s: 이 데이터를 암호화한 키가 아닙니다. 데이터를 저장한 서버의 키를 써 주세요", o.KeySource())
	}
	return k, nil
}

func (o Options) readKey() (*key, error) {
	source := o.KeySource()
	if o.Key != "" {
		return parseKey(o.Key, source)
	}
	info, err := os.Stat(source)
	if err != nil {
		return nil, err
	}
	// Windows has no such bits; there the folder's access list guards the file.
	if runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
		return nil, refuse.Invalid.Because("other users can read the key; run: chmod 600 %s",
			"다른 사용자가 키를 읽을 수 있습니다. 다음을 실행해 주세요: chmod 600 %s", source)
	}
	text, err := os.ReadFile(source)
	if err != nil {
		return nil, err
	}
	return parseKey(string(text), source)
}

func createKey(path string) (*key, error) {
	secret := make([]byte, keySize)
	rand.Read(secret)
	text := base64.StdEncoding.EncodeToString(secret) + "\n"
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	// The key gets its name only once it is whole. CreateTemp keeps it to the owner.
	file, err := os.CreateTemp(filepath.Dir(path), ".key-*")
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString(text)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return nil, err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return nil, err
	}
	return parseKey(text, path)
}

func parseKey(text, source string) (*key, error) {
	secret, err := base64.StdEncoding.DecodeString(strings.TrimSpace(text))
	if err != nil || len(secret) != keySize {
		return nil, refuse.Invalid.Because(`%s: a key is 32 bytes in base64, as from "openssl rand -base64 32"`,
			`%s: 키는 32바이트를 base64로 적은 것이어야 합니다("openssl rand -base64 32"로 만들 수 있습니다)`, source)
	}
	spread, err := hkdf.Key(sha256.New, secret, nil, "seogi store 1", 2*keySize+8)
	if err != nil {
		return nil, err
	}
	aead, err := chacha20poly1305.NewX(spread[:keySize])
	if err != nil {
		return nil, err
	}
	return &key{cipher: aead, digest: spread[keySize : 2*keySize], id: hex.EncodeToString(spread[2*keySize:])}, nil
}
