package wire

import (
	"bufio"
	"bytes"
	"io"
	"iter"
)

// events yields the data of each server-sent event. An event that the stream's
// end cuts short is dropped, and a failure to read is such an end.
func events(stream io.Reader) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		lines := bufio.NewReader(stream)
		var data []byte
		for {
			line, err := lines.ReadBytes('\n')
			line = bytes.TrimRight(line, "\r\n")
			if len(line) == 0 && len(data) > 0 {
				if !yield(bytes.TrimSpace(data)) {
					return
				}
				data = nil
			}
			if err != nil {
				return
			}
			if value, ok := bytes.CutPrefix(line, []byte("data:")); ok {
				data = append(append(data, value...), '\n')
			}
		}
	}
}
