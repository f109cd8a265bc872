// Package cfb reads and writes compound files (MS-CFB), the container of HWP 5.
package cfb

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"
)

// Magic starts every compound file.
const Magic = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"

// The errors of Read wrap one of these.
var (
	ErrTruncated = errors.New("the compound file ends early")
	ErrDamaged   = errors.New("bad compound file")
)

const (
	headerSize     = 512
	headerFATSlots = 109
	entrySize      = 128
	miniSectorSize = 64
	miniCutoff     = 4096 // smaller streams live in the mini stream
	maxNameUnits   = 31

	difatSector = 0xFFFFFFFC
	fatSector   = 0xFFFFFFFD
	endOfChain  = 0xFFFFFFFE
	free        = 0xFFFFFFFF // also "no entry" in the directory

	typeStorage = 1
	typeStream  = 2
	typeRoot    = 5
)

var le = binary.LittleEndian

// An Entry is a stream, or a storage that holds other entries.
type Entry struct {
	Name     string
	Storage  bool
	Data     []byte   // of a stream
	Children []*Entry // of a storage

	meta [36]byte // class id, state bits and times, which pass through
}

// Find returns the entry at a slash-separated path below e, or nil. Names
// match without regard to case, as the format requires.
func (e *Entry) Find(path string) *Entry {
	for name := range strings.SplitSeq(path, "/") {
		i := slices.IndexFunc(e.Children, func(c *Entry) bool { return strings.EqualFold(c.Name, name) })
		if i < 0 {
			return nil
		}
		e = e.Children[i]
	}
	return e
}

// Clone returns a copy of the tree that shares the data of its streams.
func (e *Entry) Clone() *Entry {
	clone := *e
	clone.Children = make([]*Entry, len(e.Children))
	for i, child := range e.Children {
		clone.Children[i] = child.Clone()
	}
	return &clone
}
