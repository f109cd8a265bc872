// Package deflate packs and unpacks the raw deflate streams of both formats.
package deflate

import (
	"bytes"
	"io"
	"sync"

	"github.com/klauspost/compress/flate"

	"github.com/seogi/seogi/hwp/internal/model"
)

// level favours speed: level 4 takes nearly twice as long, to save about a tenth.
const level = flate.BestSpeed

// maxRatio is the most that deflate can shrink data by.
const maxRatio = 1032

// Setting up a reader or writer costs more than a small stream does.
var readers, writers sync.Pool

// Unpack inflates the stream with the given name, within the budget, and
// ignores whatever follows it. The expected size is only a hint.
func Unpack(name string, packed []byte, expected int, budget *model.Budget) ([]byte, error) {
	if expected < 0 || expected >= budget.BytesLeft() {
		expected = 0
	}
	plain, size, err := inflate(packed, min(expected, len(packed)*maxRatio), budget.BytesLeft())
	if err == nil && size > len(plain) && size <= budget.BytesLeft() {
		plain, size, err = inflate(packed, size, size)
	}
	if err != nil {
		return nil, model.Errorf(model.Damaged, "%s: %v", name, err)
	}
	return plain, budget.SpendBytes(size)
}

// inflate returns a stream's start, and its size up to just over limit. What is
// far more than expected is only counted, so that a bomb claims no memory.
func inflate(packed []byte, expected, limit int) (start []byte, size int, err error) {
	const onTrust = 8 << 20
	source := bytes.NewReader(packed)
	r, ok := readers.Get().(interface {
		io.Reader
		flate.Resetter
	})
	var reader io.Reader = r
	if !ok || r.Reset(source, nil) != nil {
		reader = flate.NewReader(source)
	}
	defer readers.Put(reader)

	stream, kept := io.LimitReader(reader, int64(limit)+1), int64(max(expected, onTrust))
	plain := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
	read, err := plain.ReadFrom(io.LimitReader(stream, kept))
	var rest int64
	if err == nil && read == kept {
		rest, err = io.Copy(io.Discard, stream)
	}
	return plain.Bytes(), int(read + rest), err
}

// Pack deflates data.
func Pack(plain []byte) ([]byte, error) { return pack(plain, true) }

// pack deflates the last piece of a stream, or one that another is to follow.
func pack(plain []byte, final bool) ([]byte, error) {
	var packed bytes.Buffer
	w, ok := writers.Get().(*flate.Writer)
	if ok {
		w.Reset(&packed)
	} else {
		var err error
		if w, err = flate.NewWriter(&packed, level); err != nil {
			return nil, err
		}
	}
	defer writers.Put(w)
	if _, err := w.Write(plain); err != nil {
		return nil, err
	}
	end := w.Flush
	if final {
		end = w.Close
	}
	if err := end(); err != nil {
		return nil, err
	}
	return packed.Bytes(), nil
}
