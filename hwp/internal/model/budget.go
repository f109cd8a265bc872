package model

import "cmp"

// The limits on one document. They bound the memory and time that a small
// hostile file can claim.
const (
	MaxFileSize = 512 << 20
	MaxInflated = 128 << 20 // bytes of all the parts that are parsed
	MaxParts    = 3_000_000 // records or elements, text items and grid positions
	MaxSections = 0x7FFF    // HWP 5 counts them in 16 bits
	MaxNesting  = 32        // lists within lists
)

// A Budget counts what reading a document has used of the limits.
type Budget struct {
	inflated, parts int
}

// BytesLeft returns how many more bytes may be inflated.
func (b *Budget) BytesLeft() int { return MaxInflated - b.inflated }

// PartsLeft returns how many more parts may be made.
func (b *Budget) PartsLeft() int { return MaxParts - b.parts }

// SpendBytes accounts for n inflated bytes.
func (b *Budget) SpendBytes(n int) error {
	if n > b.BytesLeft() {
		return Errorf(TooLarge, "its content exceeds %d MiB", MaxInflated>>20)
	}
	b.inflated += n
	return nil
}

// SpendParts accounts for n parts.
func (b *Budget) SpendParts(n int) error {
	if n > b.PartsLeft() {
		return Errorf(TooLarge, "it has more than %d parts", MaxParts)
	}
	b.parts += n
	return nil
}

// Since returns what has been used since the budget was as before.
func (b *Budget) Since(before Budget) Budget {
	return Budget{b.inflated - before.inflated, b.parts - before.parts}
}

// Spend accounts for what another budget has used.
func (b *Budget) Spend(used Budget) error {
	return cmp.Or(b.SpendBytes(used.inflated), b.SpendParts(used.parts))
}

// CheckNesting refuses a list that lies too deep in other lists.
func CheckNesting(l *List) error {
	for depth := 0; l.Host != nil; l = l.Host.List {
		if depth++; depth > MaxNesting {
			return Errorf(TooLarge, "tables or boxes are nested more than %d deep", MaxNesting)
		}
	}
	return nil
}
