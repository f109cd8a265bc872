package wire

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/seogi/seogi/llm"
)

// refusal reads a response that is not a success.
func refusal(resp *http.Response) error {
	body, _ := io.ReadAll(io.LimitReader(resp.Body, 64<<10)) // the status says enough without it
	failure := Failure(resp.StatusCode, body)
	failure.RetryAfter = retryAfter(resp.Header.Get("Retry-After"))
	return failure
}

// Failure reads an error's body. One that comes within a stream has status 0.
func Failure(status int, body []byte) *llm.Error {
	failure := &llm.Error{Status: status, Detail: complaint(body)}
	says := func(phrases ...string) bool { return mentions(string(body), phrases...) }
	switch {
	case says("insufficient_quota"): // a 429 that waiting does not mend
		failure.Kind = llm.ErrRejected
	case status == http.StatusTooManyRequests || status == 0 && says("rate_limit"):
		failure.Kind = llm.ErrRateLimited
	case status == http.StatusUnauthorized || status == http.StatusForbidden || says("valid api key"):
		failure.Kind = llm.ErrAuth
	case status == http.StatusRequestEntityTooLarge || says("context length", "context_length", "context size", "context window", "prompt is too long"):
		failure.Kind = llm.ErrTooLong
	case status == http.StatusRequestTimeout || status == http.StatusGatewayTimeout:
		failure.Kind = llm.ErrTimeout
	case status >= http.StatusInternalServerError || status == 0 && !says("invalid_request"):
		failure.Kind = llm.ErrUnavailable
	default:
		failure.Kind = llm.ErrRejected
	}
	return failure
}

// Unreadable is the failure of an answer that is not in the provider's format.
func Unreadable() error {
	return &llm.Error{Kind: llm.ErrBadAnswer, Detail: "it is not in this provider's format"}
}

func mentions(text string, phrases ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

// complaint finds the message in {"error": {"message": …}} and its many variants.
func complaint(body []byte) string {
	var (
		text   string
		list   []json.RawMessage
		object struct {
			Error, Detail json.RawMessage
			Message       string
		}
	)
	switch {
	case json.Unmarshal(body, &text) == nil:
		return text
	case json.Unmarshal(body, &list) == nil && len(list) > 0:
		return complaint(list[0])
	case json.Unmarshal(body, &object) == nil:
		return cmp.Or(object.Message, complaint(object.Error), complaint(object.Detail), string(body))
	case strings.HasPrefix(strings.TrimSpace(string(body)), "<"):
		return "" // a proxy's web page
	}
	return string(body)
}

// tidy makes a server's words fit for one line of a terminal or a log.
func tidy(detail, key string) string {
	const longest, shortestKey = 300, 8
	if len(key) >= shortestKey {
		detail = strings.ReplaceAll(detail, key, "…")
	}
	detail = strings.Join(strings.FieldsFunc(detail, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) }), " ")
	if runes := []rune(detail); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return detail
}

// retryAfter reads the header's seconds or date.
func retryAfter(header string) time.Duration {
	const day = 24 * 60 * 60
	if seconds, err := strconv.ParseFloat(header, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, day) * float64(time.Second))
	}
	if date, err := http.ParseTime(header); err == nil {
		return max(time.Until(date), 0)
	}
	return 0
}
