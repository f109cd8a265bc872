package deflate

import (
	"bytes"
	"slices"
	"sync"
)

const (
	// step rounds the stretches that are reused, so that edits in about the same
	// place share them. A shorter one would not repay the bytes that a cut costs.
	step = 4 << 10
	// mostStretches bounds a Base's memory to that many packed copies.
	mostStretches = 32
)

// A Base is a stream of which many edited copies are packed. The start and the
// end that a copy shares with it are deflated once. It is safe for concurrent use.
type Base struct {
	plain  []byte
	mu     sync.Mutex
	packed map[stretch][]byte
}

type stretch struct {
	start, end int
	final      bool
}

// NewBase keeps plain, which must not change.
func NewBase(plain []byte) *Base { return &Base{plain: plain, packed: map[stretch][]byte{}} }

// Pack deflates a copy into one ordinary stream. Its three pieces do not refer to
// each other, and each but the last ends on a byte boundary, so they can be joined.
func (b *Base) Pack(edited []byte) ([]byte, error) {
	size, most := len(b.plain), min(len(b.plain), len(edited))
	if bytes.Equal(b.plain, edited) {
		whole, err := b.stretch(0, size, true)
		return slices.Clone(whole), err
	}
	head, tail := 0, 0
	for head+step <= most && bytes.Equal(b.plain[head:][:step], edited[head:][:step]) {
		head += step
	}
	for head+tail+step <= most && bytes.Equal(b.plain[size-tail-step:][:step], edited[len(edited)-tail-step:][:step]) {
		tail += step
	}
	var first, last []byte
	middle, err := pack(edited[head:len(edited)-tail], tail == 0)
	if err == nil && head > 0 {
		first, err = b.stretch(0, head, false)
	}
	if err == nil && tail > 0 {
		last, err = b.stretch(size-tail, size, true)
	}
	return slices.Concat(first, middle, last), err
}

func (b *Base) stretch(start, end int, final bool) (packed []byte, err error) {
	key := stretch{start, end, final}
	b.mu.Lock()
	defer b.mu.Unlock()
	if packed = b.packed[key]; packed != nil {
		return packed, nil
	}
	if packed, err = pack(b.plain[start:end], final); err == nil && len(b.packed) < mostStretches {
		b.packed[key] = packed
	}
	return packed, err
}
