package llm

import "time"

// An Endpoint says where a model is served, and how to treat the server. A
// provider uses this and nothing else: no key or address comes from the
// environment.
type Endpoint struct {
	// URL is the base of the API. Empty means the provider's own.
	URL string
	// Key may be empty for a local server.
	Key string
	// Model is the server's name for the model.
	Model string

	// Timeout is the longest silence, before or within an answer. The default
	// is two minutes.
	Timeout time.Duration
	// Attempts is how often a request is sent to a server that is busy or at
	// fault. The default is 3.
	Attempts int
	// MaxTokens limits every answer. Zero leaves that to the provider.
	MaxTokens int
	// Context is how many tokens the model can read, if that is known. A longer
	// request fails with [ErrTooLong] before a server can cut it in silence.
	Context int
	// ToolsInPrompt describes tools in words, for a model whose chat template
	// has no place for them.
	ToolsInPrompt bool
}
