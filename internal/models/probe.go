package models

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"time"

	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/llm"
)

// probeTokens leaves a reasoning model room to think before it answers.
const probeTokens = 1024

// A Probe is what a model did with a few requests that hold nothing of the user's.
type Probe struct {
	// Took is the time of the first answer, which may include loading the model.
	Took time.Duration
	// JSON and Tools say whether it kept to a schema, and called a tool.
	JSON, Tools bool
}

// Probe tries the model with a name. The vision model is also shown an image.
func (s *Set) Probe(ctx context.Context, name string) (p Probe, _ error) {
	m, started := s.models[name].guarded, time.Now()
	message := llm.User(`Answer with the JSON {"ok":true}.`)
	if name == s.Resolve(config.UseVision) {
		if !m.Trusted() {
			return p, errUntrusted(name)
		}
		var square bytes.Buffer
		if err := png.Encode(&square, image.NewGray(image.Rect(0, 0, 64, 64))); err != nil {
			return p, err
		}
		message.Images = []llm.Image{{MediaType: "image/png", Data: square.Bytes()}}
	}
	resp, err := m.Generate(ctx, llm.Request{
		Messages: []llm.Message{message}, MaxTokens: probeTokens, LabelsOnly: true,
		Schema: []byte(`{"type":"object","properties":{"ok":{"type":"boolean"}},"required":["ok"],"additionalProperties":false}`),
	})
	if err != nil {
		return p, err
	}
	var answer struct{ OK bool }
	p.Took, p.JSON = time.Since(started), resp.Decode(&answer) == nil && answer.OK

	resp, err = m.Generate(ctx, llm.Request{
		Messages: []llm.Message{llm.User("Use the tool to look up the weather in Seoul.")}, MaxTokens: probeTokens, LabelsOnly: true,
		Tools: []llm.Tool{{Name: "weather", Description: "Look up the weather in a city.",
			Parameters: []byte(`{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]}`)}},
	})
	p.Tools = err == nil && resp.Stop == llm.StopTools && resp.Message.ToolCalls[0].Name == "weather"
	return p, ctx.Err()
}
