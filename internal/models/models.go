// Package models builds the models that the settings describe. It hands out
// none but guarded ones, and is the only package that imports a provider.
package models

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/anthropic"
	"github.com/seogi/seogi/llm/openai"
)

// A Set is the configured models. Share one within a process: it holds the
// queues that keep to the limits in the settings.
type Set struct {
	settings config.Models
	models   map[string]*model
}

// Open reads the settings. It contacts no server.
func Open(settings config.Settings) (*Set, error) {
	section, err := settings.Models()
	if err != nil {
		return nil, err
	}
	return New(section), nil
}

// New returns the set of some checked settings.
func New(settings config.Models) *Set {
	s := &Set{settings: settings, models: make(map[string]*model)}
	var shared *turns
	if settings.Sequential {
		shared = newTurns()
	}
	for name, m := range settings.Available {
		s.models[name] = newModel(m, shared)
	}
	if shared != nil {
		for _, name := range s.Names() {
			shared.maybeLoaded = append(shared.maybeLoaded, s.models[name])
		}
	}
	return s
}

// HideDetails has the models' errors leave out their Detail, which may quote an
// address or a key. A server calls it before any request, since its users see those errors.
func (s *Set) HideDetails() {
	for _, m := range s.models {
		m.discreet = true
	}
}

// Names lists the models.
func (s *Set) Names() []string { return s.settings.Names() }

// Settings returns those of the model with a name.
func (s *Set) Settings(name string) config.Model { return s.settings.Available[name] }

// Resolve returns the name of the model for a role or a task, or "" if there is
// none. Empty means instruct, and a model's name means that model.
func (s *Set) Resolve(use string) string {
	name := cmp.Or(use, config.UseInstruct)
	switch {
	case name == config.UseVision:
		name = s.settings.Use[name]
	case slices.Contains(config.Uses, name):
		name = cmp.Or(s.settings.Use[name], s.settings.Use[config.UseInstruct])
	}
	if s.models[name] == nil {
		return ""
	}
	return name
}

// Get returns the model that [Set.Resolve] names. Its errors are [*Error].
func (s *Set) Get(use string) (*llm.Guarded, error) {
	if name := s.Resolve(use); name != "" {
		return s.models[name].guarded, nil
	}
	use = cmp.Or(use, config.UseInstruct)
	switch {
	case len(s.models) == 0:
		return nil, errNone()
	case use == config.NoModel || slices.Contains(config.Uses, use):
		return nil, errUnassigned(use)
	}
	return nil, errUnknown(use, strings.Join(s.Names(), ", "))
}

// Trusted is [Set.Get] for work that only a trusted model may be given.
func (s *Set) Trusted(use string) (*llm.Guarded, error) {
	m, err := s.Get(use)
	if err == nil && !m.Trusted() {
		return nil, errUntrusted(s.Resolve(use))
	}
	return m, err
}

// ForText is [Set.Get] for work that sends free text, so that it is refused
// before it starts.
func (s *Set) ForText(use string) (*llm.Guarded, error) {
	m, err := s.Get(use)
	if err == nil && !m.TakesText() {
		return nil, errNoText(s.Resolve(use))
	}
	return m, err
}

// A model is a provider behind its queues.
type model struct {
	settings config.Model
	guarded  *llm.Guarded
	provider llm.Model
	// unload is nil where the server cannot.
	unload func(context.Context) error
	slots  chan struct{} // nil for no limit
	turns  *turns        // nil unless sequential
	// discreet is set by [Set.HideDetails].
	discreet bool
}

func newModel(settings config.Model, shared *turns) *model {
	m := &model{settings: settings, turns: shared}
	m.guarded = llm.Guard(m, llm.Policy{Trusted: settings.Trusted, FreeText: settings.SendText, Reliable: settings.Reliable})
	if settings.Parallel > 0 {
		m.slots = make(chan struct{}, settings.Parallel)
	}
	endpoint := llm.Endpoint{
		URL: settings.URL, Key: settings.Key, Model: settings.Model, Timeout: settings.Timeout,
		MaxTokens: settings.MaxTokens, Context: settings.Context, ToolsInPrompt: settings.ToolsInPrompt,
	}
	switch settings.Provider {
	case "anthropic":
		m.provider = anthropic.New(endpoint, nil)
	case "ollama", "llama.cpp":
		provider := openai.New(endpoint, nil)
		m.provider, m.unload = provider, provider.Unload
	default:
		m.provider = openai.New(endpoint, nil)
	}
	return m
}

// Generate implements [llm.Model].
func (m *model) Generate(ctx context.Context, req llm.Request) (*llm.Response, error) {
	resp, err := m.generateInTurn(ctx, req)
	if failure, ok := errors.AsType[*llm.Error](err); ok && m.discreet {
		bare := *failure
		bare.Detail = ""
		return resp, &bare
	}
	return resp, err
}

// generateInTurn waits here and not at the server, where waiting would count as silence.
func (m *model) generateInTurn(ctx context.Context, req llm.Request) (*llm.Response, error) {
	if m.settings.KeyEnv != "" && m.settings.Key == "" {
		return nil, &llm.Error{Kind: llm.ErrAuth, Detail: m.settings.KeyEnv + " is not set"}
	}
	if m.slots != nil {
		select {
		case m.slots <- struct{}{}:
			defer func() { <-m.slots }()
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	if m.turns != nil {
		if err := m.turns.take(ctx, m); err != nil {
			return nil, err
		}
		defer m.turns.give()
	}
	return m.provider.Generate(ctx, req)
}
