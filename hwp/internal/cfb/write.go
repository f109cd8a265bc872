package cfb

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"
)

const (
	sectorSize     = 512
	slotsPerSector = sectorSize / 4
)

// Write returns a version 3 compound file with the given root storage. It is
// built from nothing, so no earlier content lingers in free sectors.
func Write(root *Entry) []byte {
	w := writer{
		file: allocator{size: sectorSize, data: make([]byte, headerSize, headerSize+estimate(root)), skip: 1},
		mini: allocator{size: miniSectorSize},
	}
	w.entry(root, typeRoot)
	le.PutUint32(w.directory[116:], w.file.add(w.mini.data))
	le.PutUint32(w.directory[120:], uint32(len(w.mini.data)))
	for len(w.directory)%sectorSize != 0 {
		w.newEntry()
	}
	miniFAT := table(w.mini.next)
	miniFATStart, directoryStart := w.file.add(miniFAT), w.file.add(w.directory)
	w.allocationTables()

	header := w.file.data[:headerSize]
	copy(header, Magic)
	copy(header[24:], "\x3E\x00\x03\x00\xFE\xFF\x09\x00\x06\x00") // versions, byte order, sector shifts
	le.PutUint32(header[48:], directoryStart)
	le.PutUint32(header[56:], miniCutoff)
	le.PutUint32(header[60:], miniFATStart)
	le.PutUint32(header[64:], uint32(len(miniFAT)/sectorSize))
	return w.file.data
}

// estimate returns enough bytes for an entry in all but odd cases.
func estimate(e *Entry) int {
	size := len(e.Data) + len(e.Data)/64 + 2*sectorSize
	for _, child := range e.Children {
		size += estimate(child)
	}
	return size
}

type writer struct {
	file, mini allocator
	directory  []byte
}

// An allocator lays streams into consecutive sectors.
type allocator struct {
	size int
	skip int // sectors of data ahead of sector 0
	data []byte
	next []uint32
}

// add stores a stream and returns its first sector.
func (a *allocator) add(stream []byte) uint32 {
	if len(stream) == 0 {
		return endOfChain
	}
	start := uint32(len(a.next))
	for range (len(stream) - 1) / a.size {
		a.next = append(a.next, uint32(len(a.next))+1)
	}
	a.next = append(a.next, endOfChain)
	a.data = append(a.data, stream...)
	a.data = append(a.data, make([]byte, (a.skip+len(a.next))*a.size-len(a.data))...)
	return start
}

// table encodes sector numbers as whole sectors.
func table(slots []uint32) []byte {
	var b []byte
	for _, slot := range slots {
		b = le.AppendUint32(b, slot)
	}
	for len(b)%sectorSize != 0 {
		b = le.AppendUint32(b, free)
	}
	return b
}

// allocationTables appends the FAT, which must cover its own sectors too, and
// the DIFAT, which lists the FAT sectors that the header has no room for.
func (w *writer) allocationTables() {
	const perDIFAT = slotsPerSector - 1 // the last slot links to the next sector
	first, fats, difats := len(w.file.next), 0, 0
	for fats*slotsPerSector < first+fats+difats {
		fats++
		difats = (max(fats-headerFATSlots, 0) + perDIFAT - 1) / perDIFAT
	}
	fat := slices.Concat(w.file.next, slices.Repeat([]uint32{fatSector}, fats), slices.Repeat([]uint32{difatSector}, difats))
	w.file.data = append(w.file.data, table(fat)...)

	numbers := slices.Repeat([]uint32{free}, headerFATSlots+difats*perDIFAT)
	for i := range fats {
		numbers[i] = uint32(first + i)
	}
	link := func(i int) uint32 {
		if i == difats {
			return endOfChain
		}
		return uint32(first + fats + i)
	}
	for i := range difats {
		slots := numbers[headerFATSlots+i*perDIFAT:][:perDIFAT:perDIFAT]
		w.file.data = append(w.file.data, table(append(slots, link(i+1)))...)
	}
	header := w.file.data[:headerSize]
	le.PutUint32(header[44:], uint32(fats))
	le.PutUint32(header[68:], link(0))
	le.PutUint32(header[72:], uint32(difats))
	copy(header[76:], table(numbers[:headerFATSlots]))
}

// newEntry appends an unused directory entry and returns its offset.
func (w *writer) newEntry() int {
	at := len(w.directory)
	w.directory = append(w.directory, make([]byte, entrySize)...)
	for _, link := range [...]int{68, 72, 76} {
		le.PutUint32(w.directory[at+link:], free)
	}
	return at
}

// entry writes e with all below it and returns its offset in the directory.
func (w *writer) entry(e *Entry, kind byte) int {
	const black = 1 // readers do not check the balance of the colours
	at, name := w.newEntry(), e.Name
	if kind == typeRoot {
		name = "Root Entry"
	}
	raw := w.directory[at:]
	units := utf16.Encode([]rune(name))
	units = units[:min(len(units), maxNameUnits)]
	for i, unit := range units {
		le.PutUint16(raw[2*i:], unit)
	}
	le.PutUint16(raw[64:], uint16(2*len(units)+2))
	raw[66], raw[67] = kind, black
	copy(raw[80:], e.meta[:])
	if kind != typeStream {
		top := w.siblings(slices.SortedStableFunc(slices.Values(e.Children), compareNames))
		le.PutUint32(w.directory[at+76:], top)
		return at
	}
	home := &w.file
	if len(e.Data) < miniCutoff {
		home = &w.mini
	}
	le.PutUint32(raw[116:], home.add(e.Data))
	le.PutUint32(raw[120:], uint32(len(e.Data)))
	return at
}

// siblings writes sorted entries as a search tree and returns its top.
func (w *writer) siblings(sorted []*Entry) uint32 {
	if len(sorted) == 0 {
		return free
	}
	middle, kind := len(sorted)/2, byte(typeStream)
	if sorted[middle].Storage {
		kind = typeStorage
	}
	at := w.entry(sorted[middle], kind)
	left, right := w.siblings(sorted[:middle]), w.siblings(sorted[middle+1:])
	le.PutUint32(w.directory[at+68:], left)
	le.PutUint32(w.directory[at+72:], right)
	return uint32(at / entrySize)
}

// compareNames is the order in which readers search: by length, then in upper case.
func compareNames(a, b *Entry) int {
	x, y := utf16.Encode([]rune(strings.ToUpper(a.Name))), utf16.Encode([]rune(strings.ToUpper(b.Name)))
	return cmp.Or(cmp.Compare(len(x), len(y)), slices.Compare(x, y))
}
