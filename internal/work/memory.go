package work

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/store"
)

// A tenant's mapping memory is kept in the database, for all processes and for
// backups. Package seogi reads a folder, so each process mirrors it into one.
// Lessons name blanks and keys, never values, and their files never change.
type mirrors struct {
	sync.Mutex
	// states tell, by tenant, what the database held when the folder was last brought up to date.
	states map[string]string
}

// FormOptions returns the options with which the user's tenant fills forms,
// its memory among them. That is for reading: teach it with [Service.Learn].
func (s *Service) FormOptions(ctx context.Context, who account.User, lang locale.Language) (*seogi.Options, error) {
	if err := who.Require(account.Member); err != nil {
		return nil, err
	}
	opts := s.opts.Form
	opts.Memory = filepath.Join(s.scratch.dir, "memory-"+who.Tenant)
	if lang != "" {
		opts.Language = string(lang)
	}
	state, err := store.Column[string](s.db.QueryRowContext(ctx,
		`SELECT COUNT(*) || ' ' || COALESCE(MAX(id), '') FROM lessons WHERE tenant_id = $1`, who.Tenant))
	if err != nil {
		return nil, err
	}
	s.mirrors.Lock()
	defer s.mirrors.Unlock()
	if s.mirrors.states[who.Tenant] != state {
		if _, err := s.mirror(ctx, who.Tenant, opts.Memory); err != nil {
			return nil, err
		}
		s.mirrors.states[who.Tenant] = state
	}
	return &opts, nil
}

func lessonPlace(tenant, name string) string { return "lessons/" + tenant + "/" + name }

func namesIn(dir string) (map[string]bool, error) {
	entries, err := os.ReadDir(dir)
	names := make(map[string]bool, len(entries))
	for _, entry := range entries {
		names[entry.Name()] = true
	}
	return names, err
}

// mirror makes dir hold the tenant's lessons, and returns their names.
func (s *Service) mirror(ctx context.Context, tenant, dir string) ([]string, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	stale, err := namesIn(dir)
	if err != nil {
		return nil, err
	}
	names, err := store.All(ctx, s.db, func(row store.Row) (name string, err error) {
		var sealed []byte
		if err := row.Scan(&name, &sealed); err != nil || stale[name] {
			delete(stale, name)
			return name, err
		}
		lesson, err := s.db.Unseal(lessonPlace(tenant, name), sealed)
		if err != nil {
			return name, err
		}
		return name, os.WriteFile(filepath.Join(dir, name), lesson, 0o600)
	}, `SELECT name, content FROM lessons WHERE tenant_id = $1`, tenant)
	for name := range stale {
		if err == nil {
			err = os.Remove(filepath.Join(dir, name))
		}
	}
	return names, err
}

// A teaching is what a correction changes in a memory.
type teaching struct {
	learned  []document
	outdated []string
}

// study finds what an edited plan teaches, on a copy of the tenant's memory.
func (s *Service) study(ctx context.Context, tenant string, analysis *form.Analysis, edited *form.Plan, data form.Record, opts seogi.Options) (t teaching, err error) {
	if opts.Memory, err = s.scratch.folder(); err != nil {
		return t, err
	}
	defer os.RemoveAll(opts.Memory)
	opts.Model = nil // a lesson is a difference from what the rules do
	before, err := s.mirror(ctx, tenant, opts.Memory)
	if err != nil {
		return t, err
	}
	if _, err := seogi.Learn(ctx, analysis, edited, data, &opts); err != nil {
		return t, err
	}
	fresh, err := namesIn(opts.Memory)
	if err != nil {
		return t, err
	}
	for _, name := range before {
		if !fresh[name] {
			t.outdated = append(t.outdated, name)
		}
		delete(fresh, name)
	}
	for name := range fresh {
		lesson, err := os.ReadFile(filepath.Join(opts.Memory, name))
		if err != nil {
			return t, err
		}
		t.learned = append(t.learned, document{name, lesson})
	}
	return t, nil
}

func (s *Service) teach(ctx context.Context, tx *store.Tx, who account.User, t teaching) error {
	if len(t.learned) == 0 {
		return nil
	}
	for _, name := range t.outdated {
		if _, err := tx.Change(ctx, `DELETE FROM lessons WHERE tenant_id = $1 AND name = $2`, who.Tenant, name); err != nil {
			return err
		}
	}
	for _, lesson := range t.learned {
		_, err := tx.Change(ctx, `INSERT INTO lessons (id, tenant_id, name, content) VALUES ($1, $2, $3, $4)`,
			store.NewID(), who.Tenant, lesson.name, s.db.Seal(lessonPlace(who.Tenant, lesson.name), lesson.content))
		if err != nil {
			return err
		}
	}
	return account.Record(ctx, tx, who, "memory.taught", who.Tenant, fmt.Sprint("lessons: ", len(t.learned)))
}

// Learn is [seogi.Learn] into the tenant's memory, for a form that was filled
// outside any item. It takes a reviewer, since what is remembered is trusted.
func (s *Service) Learn(ctx context.Context, who account.User, analysis *form.Analysis, edited *form.Plan, data form.Record, opts *seogi.Options) (int, error) {
	if err := who.Require(account.Reviewer); err != nil {
		return 0, err
	}
	t, err := s.study(ctx, who.Tenant, analysis, edited, data, *opts)
	if err != nil {
		return 0, err
	}
	return len(t.learned), s.db.Write(ctx, func(tx *store.Tx) error { return s.teach(ctx, tx, who, t) })
}

// Forget lets an admin empty the tenant's memory, and returns how many lessons it held.
func (s *Service) Forget(ctx context.Context, who account.User) (count int64, err error) {
	if err := who.Require(account.Admin); err != nil {
		return 0, err
	}
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		if count, err = tx.Change(ctx, `DELETE FROM lessons WHERE tenant_id = $1`, who.Tenant); err != nil {
			return err
		}
		return account.Record(ctx, tx, who, "memory.emptied", who.Tenant, fmt.Sprint("lessons: ", count))
	})
	return count, err
}
