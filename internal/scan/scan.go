// Package scan runs the guard on whatever a user may send: a message, an image
// or a file. The command line, the server and the tools all go through it.
package scan

import (
	"context"
	"strings"
	"time"

	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/internal/ocr"
	"github.com/seogi/seogi/internal/refuse"
)

const (
	// maxIncoming is a hundred times the longest text message. Looking for scams
	// takes seconds a megabyte.
	maxIncoming = 256 << 10
	// pictureTime is for all the pictures in one file, which may be thousands.
	pictureTime = 10 * time.Minute
)

// A Scanner is safe for concurrent use. The zero value uses the rules alone,
// and the tesseract program on the PATH.
type Scanner struct {
	OCR ocr.Engine
	// Reviewer gives the second opinion that useAI asks for. Without one, the
	// verdict is that of the rules, and says so.
	Reviewer guard.Reviewer
	// SkipPictures leaves the pictures inside documents unread, and reports them as that.
	SkipPictures bool

	picturesUntil time.Time
}

// ForOneFile returns a Scanner that stops reading pictures once a file has had its time.
func (s Scanner) ForOneFile() Scanner {
	if s.picturesUntil.IsZero() {
		s.picturesUntil = time.Now().Add(pictureTime)
	}
	return s
}

// Outgoing judges a message that is about to be sent.
func (s Scanner) Outgoing(ctx context.Context, text string, useAI bool) guard.Verdict {
	return s.review(ctx, text, guard.Outgoing(text), useAI)
}

// Incoming judges a received message. One that is too long is refused with a
// [*refuse.Error], since a verdict on a part would seem to cover the rest.
func (s Scanner) Incoming(ctx context.Context, text string, useAI bool) (guard.Verdict, error) {
	if len(text) > maxIncoming {
		return guard.Verdict{}, refuse.TooLarge.Because("the received text is over the limit of %d KB; give one message at a time",
			"받은 글이 한도(%d KB)를 넘습니다. 메시지를 하나씩 검사해 주세요", maxIncoming>>10)
	}
	return s.review(ctx, text, guard.Incoming(text), useAI), nil
}

func (s Scanner) review(ctx context.Context, text string, v guard.Verdict, useAI bool) guard.Verdict {
	if !useAI {
		return v
	}
	return guard.Review(ctx, s.Reviewer, text, v)
}

// Image judges an image that is about to be sent, by the text read in it. An
// image that cannot be read gives an error, never a verdict.
func (s Scanner) Image(ctx context.Context, file []byte, useAI bool) (guard.Verdict, error) {
	text, err := s.Read(ctx, file)
	if err != nil {
		return guard.Verdict{}, err
	}
	if strings.TrimSpace(text) == "" {
		v := guard.Outgoing("")
		v.Notice = "이미지에서 글자를 찾지 못했습니다. 흐리거나 손으로 쓴 글자는 읽지 못할 수 있습니다."
		return v, nil
	}
	return s.Outgoing(ctx, text, useAI), nil
}

// Read returns the text in an image.
func (s Scanner) Read(ctx context.Context, file []byte) (string, error) {
	if s.OCR == nil {
		return ocr.Tesseract{}.Read(ctx, file)
	}
	return s.OCR.Read(ctx, file)
}
