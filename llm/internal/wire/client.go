// Package wire is what the providers share: sending a request, trying again,
// reading a stream, and making one tidy answer of whatever a server said.
//
// It stands on net/http and not on the providers' SDKs. Those add tens of
// megabytes and milliseconds to every start, and hide the raw chunks from which
// a local server's answer has to be mended.
package wire

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/internal/mend"
)

const (
	defaultTimeout  = 2 * time.Minute
	defaultAttempts = 3
	firstWait       = 500 * time.Millisecond
	// longestWait bounds a pause between attempts. A server that asks for more
	// is the caller's to wait for.
	longestWait = time.Minute
	// largestAnswer bounds the bytes read for one answer, framing included.
	largestAnswer = 64 << 20
)

// A Protocol is one provider's wire format.
type Protocol struct {
	// Path is that of a request for an answer, under the endpoint's URL.
	Path   string
	Header http.Header
	// Body returns the request's JSON value.
	Body func(req llm.Request, lacks Lack) any
	// Event reads one event of a stream, and Whole an answer that came in one piece.
	Event, Whole func(data []byte, into *Answer) error
}

// A Client asks one model. It learns what its server lacks, once.
type Client struct {
	endpoint llm.Endpoint
	protocol Protocol
	http     http.Client

	lacks      atomic.Uint32
	thinksBare atomic.Bool // it writes </think> without <think>
}

// New returns a client. The endpoint's URL must be set.
func New(e llm.Endpoint, transport http.RoundTripper, p Protocol) *Client {
	e.Timeout, e.Attempts = cmp.Or(e.Timeout, defaultTimeout), cmp.Or(e.Attempts, defaultAttempts)
	c := &Client{endpoint: e, protocol: p, http: http.Client{
		Transport: transport,
		// Trust is given to one address, so neither data nor key follows a redirect.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	if e.ToolsInPrompt {
		c.lacks.Store(uint32(Tools))
	}
	return c
}

// Generate implements [llm.Model].
func (c *Client) Generate(ctx context.Context, req llm.Request) (*llm.Response, error) {
	if limit := c.endpoint.MaxTokens; limit > 0 {
		req.MaxTokens = min(cmp.Or(req.MaxTokens, limit), limit)
	}
	length := measure(req)
	if err := length.fits(c.endpoint.Context); err != nil {
		return nil, err
	}
	for attempt := 1; ; {
		lacks := Lack(c.lacks.Load())
		answer := &Answer{display: mend.Display{Show: req.Stream, Tools: len(req.Tools) > 0, Thinking: c.thinksBare.Load()}}
		err := c.exchange(ctx, c.protocol.Body(makeUpFor(lacks, req), lacks), answer)
		if err == nil {
			if err := length.wasRead(answer.Usage.Input); err != nil {
				return nil, err
			}
			resp, bare := answer.response(req)
			c.thinksBare.Store(bare)
			return resp, nil
		}
		failure, ok := errors.AsType[*llm.Error](err)
		if !ok || answer.display.Used {
			return nil, err
		}
		if lack := lackIn(failure, req) &^ lacks; lack != 0 {
			c.lacks.Or(uint32(lack))
			continue
		}
		// A time-out has used up the caller's patience already.
		if attempt >= c.endpoint.Attempts || !llm.Temporary(err) || errors.Is(err, llm.ErrTimeout) || failure.RetryAfter > longestWait {
			return nil, err
		}
		backoff := min(firstWait<<min(attempt-1, 8), longestWait)
		select {
		case <-time.After(cmp.Or(failure.RetryAfter, backoff/2+rand.N(backoff/2))):
			attempt++
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (c *Client) exchange(ctx context.Context, body any, answer *Answer) error {
	return c.post(ctx, c.protocol.Path, body, func(resp *http.Response, heard func()) error {
		stream := io.LimitReader(resp.Body, largestAnswer)
		if strings.HasPrefix(resp.Header.Get("Content-Type"), "application/json") {
			data, err := io.ReadAll(stream)
			if err != nil {
				return &llm.Error{Kind: llm.ErrCut, Detail: err.Error()}
			}
			return c.protocol.Whole(data, answer)
		}
		for data := range events(stream) {
			if err := c.protocol.Event(data, answer); err != nil || answer.Closed {
				return err
			}
			heard()
		}
		switch {
		case answer.Stop != "":
			return nil
		case strings.HasPrefix(resp.Header.Get("Content-Type"), "text/html"):
			return &llm.Error{Kind: llm.ErrBadAnswer, Detail: "the address gives a web page"}
		}
		return &llm.Error{Kind: llm.ErrCut}
	})
}

// Post sends a request whose answer does not matter. Path is relative to the
// endpoint's URL.
func (c *Client) Post(ctx context.Context, path string, body any) error {
	return c.post(ctx, path, body, func(*http.Response, func()) error { return nil })
}

// post sends body and hands a successful response to read, which calls heard to
// put off the time-out.
func (c *Client) post(parent context.Context, path string, body any, read func(resp *http.Response, heard func()) error) error {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	silence := time.AfterFunc(c.endpoint.Timeout, cancel)
	defer silence.Stop()

	resp, err := c.send(ctx, path, body)
	if err == nil {
		defer resp.Body.Close()
		if resp.StatusCode == http.StatusOK {
			err = read(resp, func() { silence.Reset(c.endpoint.Timeout) })
		} else {
			err = refusal(resp)
		}
	}
	switch {
	case err == nil:
		return nil
	case parent.Err() != nil:
		return parent.Err()
	case ctx.Err() != nil:
		return &llm.Error{Kind: llm.ErrTimeout, Detail: "nothing came for " + c.endpoint.Timeout.String()}
	}
	if failure, ok := errors.AsType[*llm.Error](err); ok {
		failure.Detail = tidy(failure.Detail, c.endpoint.Key)
	}
	return err
}

func (c *Client) send(ctx context.Context, path string, body any) (*http.Response, error) {
	content, err := json.Marshal(body)
	if err != nil {
		return nil, &llm.Error{Kind: llm.ErrRejected, Detail: "a schema or a call's arguments are not valid JSON"}
	}
	address, err := url.JoinPath(c.endpoint.URL, path)
	if err != nil {
		return nil, &llm.Error{Kind: llm.ErrRejected, Detail: "the server's address is not a URL"}
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	maps.Copy(req.Header, c.protocol.Header)
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("User-Agent", "seogi")
	resp, err := c.http.Do(req)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		// The cause alone, since an address may hold a secret.
		return nil, &llm.Error{Kind: llm.ErrUnavailable, Detail: failure.Err.Error()}
	}
	return resp, err
}
