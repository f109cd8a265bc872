package deflate

import (
	"bytes"
	"compress/flate"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestBasePacksEveryEditAsOneStream(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	letters := func(n, kinds int) []byte {
		text := make([]byte, n)
		for i := range text {
			text[i] = byte('a' + random.IntN(kinds))
		}
		return text
	}
	// With one kind of letter, the shared start and end would overlap.
	for _, plain := range [][]byte{nil, letters(step, 4), letters(5*step+7, 4), letters(4*step, 1)} {
		base := NewBase(plain)
		edits := [][]byte{plain, nil, slices.Concat(plain, plain), plain[:len(plain)/2], plain[len(plain)/2:]}
		for range 20 {
			start := random.IntN(len(plain) + 1)
			end := min(start+random.IntN(100), len(plain))
			edits = append(edits, slices.Concat(plain[:start], letters(random.IntN(100), 26), plain[end:]))
		}
		for _, edited := range edits {
			packed, err := base.Pack(edited)
			if err != nil {
				t.Fatal(err)
			}
			source := bytes.NewReader(packed)
			got, err := io.ReadAll(flate.NewReader(source))
			if err != nil || !bytes.Equal(got, edited) || source.Len() > 0 {
				t.Fatalf("%d bytes, edited to %d, came back as %d with %d left over: %v", len(plain), len(edited), len(got), source.Len(), err)
			}
		}
	}
}
