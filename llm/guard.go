package llm

import (
	"context"
	"slices"

	"github.com/seogi/seogi/internal/hide"
)

// A Policy says what a model may be shown besides labels, key names and types
// of value, and how far it is believed. Whatever it says, known personal values
// leave as tokens.
type Policy struct {
	// Trusted marks a model that is local or otherwise trusted. It may be sent
	// free text, and images, which cannot be searched for personal values.
	Trusted bool
	// FreeText lets a model that is not trusted be sent free text, in which a
	// name that is neither in the user's data nor found by rule may remain.
	FreeText bool
	// Reliable lets the model's word alone fill a blank of a form. Without it, a
	// choice that the rules did not make too is put to a person.
	Reliable bool
}

// A Guarded is a model behind the guard.
//
// Tokens are given anew for each request, in order of appearance, and the
// answer is restored before it is returned. So callers hold real values only,
// and need keep no table of tokens.
type Guarded struct {
	model  Model
	policy Policy
}

// Guard puts model behind the guard.
func Guard(model Model, policy Policy) *Guarded { return &Guarded{model, policy} }

// Trusted reports whether the model is local or otherwise trusted.
func (g *Guarded) Trusted() bool { return g.policy.Trusted }

// TakesText reports whether the model may be sent free text.
func (g *Guarded) TakesText() bool { return g.policy.Trusted || g.policy.FreeText }

// Reliable reports whether the model's word alone may fill a blank.
func (g *Guarded) Reliable() bool { return g.policy.Reliable }

// Generate sends req with tokens in place of personal values. What the policy
// forbids fails with [ErrNotTrusted], and nothing is sent.
func (g *Guarded) Generate(ctx context.Context, req Request) (*Response, error) {
	switch {
	case !g.Trusted() && slices.ContainsFunc(req.Messages, func(m Message) bool { return len(m.Images) > 0 }):
		return nil, &Error{Kind: ErrNotTrusted, Detail: "images go only to a model marked as trusted"}
	case !g.TakesText() && !req.LabelsOnly:
		return nil, &Error{Kind: ErrNotTrusted, Detail: "free text goes only to a model marked as trusted or with send_text"}
	}
	m := mask{hide.New(req.Private)}
	hidden, stream := m.request(req), m.Vault.Stream()
	show := func(text string) {
		if req.Stream != nil && text != "" {
			req.Stream(text)
		}
	}
	// In JSON a restored value needs escaping, which takes its whole string.
	isJSON := len(req.Schema) > 0
	if req.Stream != nil && !isJSON {
		hidden.Stream = func(text string) { show(stream.Next(text)) }
	}
	resp, err := g.model.Generate(ctx, hidden)
	if err != nil {
		return nil, err
	}
	resp = m.response(*resp, isJSON)
	if isJSON {
		show(resp.Message.Text)
	}
	show(stream.Flush())
	return resp, nil
}
