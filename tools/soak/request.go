package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
)

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 2}}

// A request is sent as the server's user, unless it has a token of its own.
type request struct {
	route, token string
	body         body
	want         int
}

type body struct {
	mediaType string
	content   []byte
}

func jsonBody(text string) body { return body{"application/json", []byte(text)} }

// A field with a file name is a file.
type field struct {
	name, fileName string
	content        []byte
}

func text(name, value string) field { return field{name: name, content: []byte(value)} }

func formBody(fields ...field) body {
	var content bytes.Buffer
	form := multipart.NewWriter(&content)
	for _, f := range fields { // memory does not fail
		if f.fileName == "" {
			_ = form.WriteField(f.name, string(f.content))
		} else if part, err := form.CreateFormFile(f.name, f.fileName); err == nil {
			_, _ = part.Write(f.content)
		}
	}
	_ = form.Close()
	return body{form.FormDataContentType(), content.Bytes()}
}

// send returns the answer, which must have the status that is wanted.
func (s *server) send(ctx context.Context, r request) (string, error) {
	method, path, _ := strings.Cut(r.route, " ")
	out, err := http.NewRequestWithContext(ctx, method, s.url+path, bytes.NewReader(r.body.content))
	if err != nil {
		return "", err
	}
	out.Header.Set("Authorization", "Bearer "+cmp.Or(r.token, s.token))
	out.Header.Set("Content-Type", r.body.mediaType)
	response, err := client.Do(out)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode != r.want {
		return "", fmt.Errorf("%s: got %s, want %d: %.300s", r.route, response.Status, r.want, answer)
	}
	return string(answer), err
}
