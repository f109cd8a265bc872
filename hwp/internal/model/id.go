package model

// IDs hands out object and field ids that a document does not use yet.
type IDs struct {
	used map[uint32]bool
	last uint32
}

// NewIDs returns a source of ids in the range that Hancom draws its own from.
func NewIDs() *IDs { return &IDs{used: map[uint32]bool{}, last: 1 << 30} }

// Reserve marks an id as used.
func (ids *IDs) Reserve(id uint32) { ids.used[id] = true }

// Next returns an unused id.
func (ids *IDs) Next() uint32 {
	for ids.last++; ids.used[ids.last]; {
		ids.last++
	}
	return ids.last
}
