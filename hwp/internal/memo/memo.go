// Package memo remembers the parts of one document, so that reading and saving
// its many edited copies does only the work that their differences need.
package memo

import (
	"bytes"
	"sync"

	"github.com/seogi/seogi/hwp/internal/deflate"
	"github.com/seogi/seogi/hwp/internal/model"
)

// A Memo is safe for concurrent use. The nil Memo remembers nothing.
type Memo struct {
	mu       sync.RWMutex
	versions map[string][]version
	bases    map[string]*deflate.Base
}

// New returns an empty Memo. What it reads first is taken for the original.
func New() *Memo {
	return &Memo{versions: map[string][]version{}, bases: map[string]*deflate.Base{}}
}

// A Part is a stream or entry as a file stores it.
type Part struct {
	Name   string
	Stored []byte
	// Settings are whatever else decides how Stored is read.
	Settings uint64
	// Recurs is set for a part of which copies have the same few versions, as of
	// their styles. Of any other part only the original is worth keeping.
	Recurs bool
}

const mostVersions = 16

type version struct {
	Part
	value any
	cost  model.Budget
}

// Read returns what read makes of a part, which nobody may change afterwards.
// It spends the same of the budget whether or not it has to call read.
func Read[T any](m *Memo, part Part, budget *model.Budget, read func() (T, error)) (T, error) {
	if m == nil {
		return read()
	}
	m.mu.RLock()
	known := m.versions[part.Name]
	m.mu.RUnlock()
	for _, v := range known {
		if v.Settings == part.Settings && bytes.Equal(v.Stored, part.Stored) {
			return v.value.(T), budget.Spend(v.cost)
		}
	}
	before := *budget
	value, err := read()
	if err != nil {
		return value, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if known = m.versions[part.Name]; len(known) == 0 || part.Recurs && len(known) < mostVersions {
		part.Stored = bytes.Clone(part.Stored) // or the whole file would be kept
		m.versions[part.Name] = append(known, version{part, value, budget.Since(before)})
	}
	return value, nil
}

// Pack deflates an edit of the named part, whose content before was original.
func (m *Memo) Pack(name string, original, edited []byte) ([]byte, error) {
	if m == nil {
		return deflate.Pack(edited)
	}
	m.mu.Lock()
	base := m.bases[name]
	if base == nil {
		base = deflate.NewBase(original)
		m.bases[name] = base
	}
	m.mu.Unlock()
	return base.Pack(edited)
}
