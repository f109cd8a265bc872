package llm

import (
	"encoding/json"
	"strings"

	"github.com/seogi/seogi/llm/internal/mend"
)

// Decode reads the JSON object in the answer's text into v, passing over words
// or a code fence around it, and slips such as a trailing comma. It fails with
// [ErrBadAnswer].
func (r *Response) Decode(v any) error {
	if r.Stop == StopLength {
		return &Error{Kind: ErrBadAnswer, Detail: "it reached the limit of tokens"}
	}
	text := r.Message.Text
	start := strings.IndexByte(text, '{')
	if start < 0 {
		return &Error{Kind: ErrBadAnswer, Detail: "it holds no JSON object"}
	}
	if object, _, ok := mend.JSON(text[start:]); !ok || json.Unmarshal(object, v) != nil {
		// The decoder's own words may quote the answer, and so a personal value.
		return &Error{Kind: ErrBadAnswer, Detail: "it is not the JSON that was asked for"}
	}
	return nil
}
