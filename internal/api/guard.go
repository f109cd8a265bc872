package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/ocr"
	"github.com/seogi/seogi/internal/scan"
)

const (
	maxMessage = 16 << 20
	maxImage   = 32 << 20
)

// The bodies of the guard's routes. Chat clients depend on their fields.
type (
	message struct {
		Text  *string `json:"text" nullable:"false" example:"계좌번호 110-123-456789로 보내줘"`
		UseAI bool    `json:"use_ai,omitempty" doc:"Ask a model for a second opinion."`

		_ struct{} `additionalProperties:"true"`
	}
	imageText struct {
		Text string `json:"text"`
	}
	guardHealth struct {
		Status  string `json:"status" example:"ok"`
		Service string `json:"service" example:"DualGuard Agent API"`
	}
)

// AddGuard adds the routes under /api/agents. They keep nothing.
//
// They are plain handlers, described by hand: a client calls them on every
// message, and huma's validation would cost more than the guard does.
func (s *Server) AddGuard(scanner scan.Scanner) {
	addGuardRoute[guardHealth](s, "GET /health", "Tell that the guard is up", nil,
		func(w http.ResponseWriter, _ *http.Request) {
			writeJSON(w, guardHealth{"ok", "DualGuard Agent API"})
		})
	addGuardRoute[guard.Verdict](s, "POST /analyze/outgoing", "Judge a message before it is sent", s.messageBody(),
		s.judgeMessage(func(ctx context.Context, text string, useAI bool) (guard.Verdict, error) {
			return scanner.Outgoing(ctx, text, useAI), nil
		}))
	addGuardRoute[guard.Verdict](s, "POST /analyze/incoming", "Judge whether a received message is a scam", s.messageBody(),
		s.judgeMessage(scanner.Incoming))
	addGuardRoute[guard.Verdict](s, "POST /analyze/image", "Judge an image before it is sent", imageBody(true),
		s.withImage(func(ctx context.Context, file []byte, useAI bool) (any, error) {
			return scanner.Image(ctx, file, useAI)
		}))
	addGuardRoute[imageText](s, "POST /ocr", "Read the text in an image", imageBody(false),
		s.withImage(func(ctx context.Context, file []byte, _ bool) (any, error) {
			text, err := scanner.Read(ctx, file)
			return imageText{text}, err
		}))
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// recycle wipes a buffer, since it held a message, and keeps it if it is small.
func recycle(b *bytes.Buffer) {
	if b.Cap() <= 64<<10 {
		clear(b.Bytes())
		b.Reset()
		buffers.Put(b)
	}
}

func (s *Server) judgeMessage(judge func(context.Context, string, bool) (guard.Verdict, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body := buffers.Get().(*bytes.Buffer)
		defer recycle(body)
		if _, err := body.ReadFrom(http.MaxBytesReader(w, r.Body, maxMessage)); err != nil {
			s.unreadable(w, r, err)
			return
		}
		switch text, useAI, ok := decodeMessage(body.Bytes()); {
		case !utf8.Valid(body.Bytes()): // or the words around a number would be lost in silence
			s.Refuse(w, r, http.StatusBadRequest, "the body is not UTF-8; encode it as that", "본문이 UTF-8이 아닙니다. UTF-8로 보내 주세요")
		case !ok:
			s.Refuse(w, r, http.StatusUnprocessableEntity,
				`send JSON such as {"text": "…", "use_ai": false}`, `{"text": "…", "use_ai": false} 꼴의 JSON을 보내 주세요`)
		default:
			verdict, err := judge(r.Context(), text, useAI)
			if err != nil {
				s.Fail(w, r, err)
				return
			}
			writeJSON(w, verdict)
		}
	}
}

func (s *Server) withImage(answer func(ctx context.Context, file []byte, useAI bool) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, maxImage)
		file, useAI, err := readUpload(r)
		if errors.Is(err, errNotOneFile) {
			s.Refuse(w, r, http.StatusUnprocessableEntity,
				`send one image, as the field "file" of multipart/form-data`, "이미지 하나를 multipart/form-data의 file 필드로 보내 주세요")
			return
		} else if err != nil {
			s.unreadable(w, r, err)
			return
		}
		result, err := answer(r.Context(), file, useAI)
		if err != nil {
			s.unreadImage(w, r, err)
			return
		}
		writeJSON(w, result)
	}
}

// errNotOneFile also refuses a second image, which the verdict would seem to cover.
var errNotOneFile = errors.New("not exactly one file")

func readUpload(r *http.Request) (file []byte, useAI bool, err error) {
	parts, err := r.MultipartReader()
	if err != nil {
		return nil, false, errNotOneFile
	}
	choice, files := r.URL.Query().Get("use_ai"), 0
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // an upload that is cut short wraps io.EOF
			break
		} else if err != nil {
			return nil, false, err
		}
		content, err := io.ReadAll(part)
		switch {
		case err != nil:
			return nil, false, err
		case part.FormName() == "file":
			file, files = content, files+1
		case part.FormName() == "use_ai":
			choice = string(content)
		}
	}
	if files != 1 {
		return nil, false, errNotOneFile
	}
	return file, slices.Contains([]string{"true", "1", "on", "yes"}, strings.ToLower(choice)), nil
}

func (s *Server) unreadable(w http.ResponseWriter, r *http.Request, err error) {
	if e, ok := errors.AsType[*http.MaxBytesError](err); ok {
		s.tooLarge(w, r, e.Limit)
		return
	}
	s.Refuse(w, r, http.StatusBadRequest, "the request is malformed or cut short; send it again", "요청이 올바르지 않거나 중간에 끊겼습니다. 다시 보내 주세요")
}

func (s *Server) unreadImage(w http.ResponseWriter, r *http.Request, err error) {
	status := http.StatusServiceUnavailable
	if errors.Is(err, ocr.ErrBadImage) {
		status = http.StatusUnprocessableEntity
	}
	type worded interface {
		error
		Message(locale.Language) string
	}
	if e, ok := errors.AsType[worded](err); ok {
		writeProblem(w, status, e.Message(s.Language(r.Header.Get("Accept-Language"))))
		return
	}
	s.Refuse(w, r, status, "the image could not be read; try again", "이미지를 읽지 못했습니다. 다시 시도해 주세요")
}

var jsonType = []string{"application/json"}

func writeJSON(w http.ResponseWriter, body any) {
	w.Header()["Content-Type"] = jsonType
	_ = json.NewEncoder(w).Encode(body) // the client has gone
}
