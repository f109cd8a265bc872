package cfb

import (
	"fmt"
	"unicode/utf16"
)

// maxDepth bounds storages within storages; HWP 5 needs two levels.
const maxDepth = 32

// Read parses a compound file and returns its root storage. Its streams may share
// memory with data, and neither must be changed.
func Read(data []byte) (*Entry, error) {
	if len(data) < headerSize {
		return nil, ErrTruncated
	}
	shift := le.Uint16(data[30:])
	if string(data[:len(Magic)]) != Magic || shift != 9 && shift != 12 {
		return nil, fmt.Errorf("%w: unknown header", ErrDamaged)
	}
	size := 1 << shift
	r := reader{file: newSpace(data[min(size, len(data)):], size)}
	var err error
	if r.file.next, err = r.readFAT(data[:headerSize]); err != nil {
		return nil, err
	}
	if r.directory, err = r.file.chain(le.Uint32(data[48:]), wholeChain); err != nil {
		return nil, fmt.Errorf("directory: %w", err)
	}
	if len(r.directory) < entrySize {
		return nil, fmt.Errorf("%w: no root entry", ErrDamaged)
	}
	mini, err := r.file.chain(le.Uint32(r.directory[116:]), wholeChain)
	if err != nil {
		return nil, fmt.Errorf("mini stream: %w", err)
	}
	r.mini = newSpace(mini, miniSectorSize)
	if r.mini.next, err = r.file.chain(le.Uint32(data[60:]), wholeChain); err != nil {
		return nil, fmt.Errorf("mini FAT: %w", err)
	}
	r.visited = make([]bool, len(r.directory)/entrySize)
	r.visited[0] = true
	return r.entry(r.directory[:entrySize], 0)
}

type reader struct {
	file, mini space
	directory  []byte
	visited    []bool // by directory entry
}

// A space is a run of equal sectors with the table that chains them.
type space struct {
	data []byte
	size int
	next []byte
	used []bool
}

func newSpace(data []byte, size int) space {
	return space{data: data, size: size, used: make([]bool, (len(data)+size-1)/size)}
}

// take returns sector n. Each can be taken once, which rules out both loops
// and streams that add up to more than the file.
func (s *space) take(n uint32) ([]byte, error) {
	if int64(n) >= int64(len(s.used)) {
		return nil, ErrTruncated
	}
	if s.used[n] {
		return nil, fmt.Errorf("%w: sector %d is used twice", ErrDamaged, n)
	}
	s.used[n] = true
	start := int(n) * s.size
	return s.data[start:min(start+s.size, len(s.data))], nil
}

const wholeChain = -1

// chain returns length bytes from the sectors that start at n.
func (s *space) chain(n uint32, length int64) ([]byte, error) {
	if length > int64(len(s.data)) {
		return nil, ErrTruncated
	}
	var out []byte
	first, inPlace := n, true
	for n < endOfChain && (length == wholeChain || int64(len(out)) < length) {
		if int64(n) >= int64(len(s.next)/4) {
			return nil, fmt.Errorf("%w: sector %d is not in the allocation table", ErrDamaged, n)
		}
		sector, err := s.take(n)
		if err != nil {
			return nil, err
		}
		// Sectors mostly lie in order, and then need no copying.
		start := int(first) * s.size
		switch {
		case !inPlace:
			out = append(out, sector...)
		case int(n)*s.size == start+len(out):
			end := start + len(out) + len(sector)
			out = s.data[start:end:end]
		default:
			room := make([]byte, 0, max(int(length), 2*len(out))+s.size)
			out, inPlace = append(append(room, out...), sector...), false
		}
		if len(sector) < s.size && int64(len(out)) < length {
			return nil, ErrTruncated
		}
		n = le.Uint32(s.next[4*int(n):])
	}
	switch {
	case length == wholeChain:
		return out, nil
	case int64(len(out)) < length:
		return nil, fmt.Errorf("%w: %d bytes declared, %d found", ErrDamaged, length, len(out))
	}
	return out[:length:length], nil
}

func (r *reader) readFAT(header []byte) ([]byte, error) {
	var fat []byte
	slots, more := header[76:], le.Uint32(header[68:])
	for range le.Uint32(header[44:]) {
		if len(slots) == 0 {
			sector, err := r.wholeSector(more)
			if err != nil {
				return nil, err
			}
			slots, more = sector[:len(sector)-4], le.Uint32(sector[len(sector)-4:])
		}
		sector, err := r.wholeSector(le.Uint32(slots))
		if err != nil {
			return nil, err
		}
		fat, slots = append(fat, sector...), slots[4:]
	}
	return fat, nil
}

func (r *reader) wholeSector(n uint32) ([]byte, error) {
	sector, err := r.file.take(n)
	if err == nil && len(sector) < r.file.size {
		return nil, ErrTruncated
	}
	return sector, err
}

func (r *reader) entry(raw []byte, depth int) (*Entry, error) {
	units := make([]uint16, min(max(int(le.Uint16(raw[64:]))/2-1, 0), maxNameUnits))
	for i := range units {
		units[i] = le.Uint16(raw[2*i:])
	}
	e := &Entry{Name: string(utf16.Decode(units)), Storage: depth == 0 || raw[66] == typeStorage}
	copy(e.meta[:], raw[80:])
	if e.Storage {
		return e, r.children(e, le.Uint32(raw[76:]), depth+1)
	}
	from, length := &r.file, int64(le.Uint32(raw[120:]))
	if length < miniCutoff {
		from = &r.mini
	}
	var err error
	if e.Data, err = from.chain(le.Uint32(raw[116:]), length); err != nil {
		return nil, fmt.Errorf("stream %q: %w", e.Name, err)
	}
	return e, nil
}

// children walks a tree of siblings in order. It keeps its own stack, since
// the tree need not be balanced.
func (r *reader) children(parent *Entry, n uint32, depth int) error {
	if depth > maxDepth {
		return fmt.Errorf("%w: storages are nested too deep", ErrDamaged)
	}
	var pending [][]byte
	for n != free || len(pending) > 0 {
		if n != free {
			if int64(n) >= int64(len(r.visited)) || r.visited[n] {
				return fmt.Errorf("%w: directory entry %d is missing or used twice", ErrDamaged, n)
			}
			r.visited[n] = true
			raw := r.directory[int(n)*entrySize:][:entrySize]
			pending, n = append(pending, raw), le.Uint32(raw[68:])
			continue
		}
		raw := pending[len(pending)-1]
		pending, n = pending[:len(pending)-1], le.Uint32(raw[72:])
		child, err := r.entry(raw, depth)
		if err != nil {
			return err
		}
		parent.Children = append(parent.Children, child)
	}
	return nil
}
