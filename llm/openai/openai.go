// Package openai asks models over OpenAI's Chat Completions protocol, which
// Ollama, vLLM, llama.cpp and Gemini speak as well.
package openai

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/internal/wire"
)

// A Model is an [llm.Model]. It sends what it is given: put it behind [llm.Guard].
type Model struct {
	name   string
	client *wire.Client
}

// New returns the model at e, whose URL includes the version: http://localhost:11434/v1.
// A nil transport means [http.DefaultTransport].
func New(e llm.Endpoint, transport http.RoundTripper) *Model {
	e.URL = cmp.Or(e.URL, "https://api.openai.com/v1")
	header := make(http.Header)
	if e.Key != "" {
		header.Set("Authorization", "Bearer "+e.Key)
	}
	m := &Model{name: e.Model}
	m.client = wire.New(e, transport, wire.Protocol{Path: "chat/completions", Header: header, Body: m.body, Event: readEvent, Whole: readWhole})
	return m
}

// Generate implements [llm.Model].
func (m *Model) Generate(ctx context.Context, req llm.Request) (*llm.Response, error) {
	return m.client.Generate(ctx, req)
}

// Unload asks the server to free the model's memory, as Ollama and llama.cpp's
// router can. With another server it fails with [llm.ErrRejected].
func (m *Model) Unload(ctx context.Context) error {
	err := m.client.Post(ctx, "../api/generate", map[string]any{"model": m.name, "keep_alive": 0})
	if errors.Is(err, llm.ErrRejected) {
		return m.client.Post(ctx, "../models/unload", map[string]any{"model": m.name})
	}
	return err
}
