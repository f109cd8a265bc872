package models_test

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/models"
	"github.com/seogi/seogi/llm"
)

// open reads a models section, under variables given as NAME=value.
func open(t *testing.T, section string, variables ...string) (*models.Set, error) {
	t.Helper()
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "SEOGI_") {
			t.Setenv(name, "")
		}
	}
	home := t.TempDir()
	for _, variable := range append(variables, "SEOGI_HOME="+home) {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	if err := os.WriteFile(filepath.Join(home, "config.yaml"), []byte("models: {"+section+"}"), 0o600); err != nil {
		t.Fatal(err)
	}
	settings, err := config.Load()
	if err != nil {
		t.Fatal(err)
	}
	return models.Open(settings)
}

func mustOpen(t *testing.T, section string, variables ...string) *models.Set {
	t.Helper()
	set, err := open(t, section, variables...)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

const three = `available: {a: {provider: ollama, model: x, trusted: true}, b: {provider: anthropic, model: y}, c: {provider: gemini, model: z, send_text: true}}`

func TestChoice(t *testing.T) {
	const uses = three + `, use: {instruct: a, vision: c, fill: b, guard: none}`
	for _, test := range []struct{ section, variable, want string }{
		{"", "", ",,,,"},
		{`available: {a: {provider: vllm, model: x, timeout: 5m}}`, "", "a,,a,a,a"},
		{three, "", ",,,,"},
		{uses, "", "a,c,b,a,"},
		{uses, "b", "b,c,b,b,b"},
		{uses, "none", ",,,,"},
		{"", "ollama:k:8b", "ollama:k:8b,,ollama:k:8b,ollama:k:8b,ollama:k:8b"},
	} {
		set := mustOpen(t, test.section, "SEOGI_MODEL="+test.variable)
		var got []string
		for _, use := range config.Uses {
			got = append(got, set.Resolve(use))
		}
		if strings.Join(got, ",") != test.want {
			t.Errorf("%s with %q: got %q, want %s", test.section, test.variable, got, test.want)
		}
	}
}

func TestRefusalsSayWhatToDo(t *testing.T) {
	none, set := mustOpen(t, ""), mustOpen(t, three)
	failure := func(_ *llm.Guarded, err error) error { return err }
	for want, err := range map[string]error{
		"seogi doctor":      failure(none.Get("agent")),
		"models.use.vision": failure(set.Get("vision")),
		"a, b, c":           failure(set.Get("d")),
		"send_text: true":   failure(set.ForText("b")),
		"trusted: true":     failure(set.Trusted("c")),
	} {
		if e, ok := errors.AsType[*models.Error](err); !ok || !strings.Contains(e.Error(), want) || !strings.Contains(e.Message("ko"), want) {
			t.Errorf("got %v, want it to say %s", err, want)
		}
	}
	if err := errors.Join(failure(set.ForText("c")), failure(set.Trusted("a"))); err != nil {
		t.Error(err)
	}
}

func TestBadSettings(t *testing.T) {
	for section, want := range map[string]string{
		`available: {a: {provider: olama, model: x}}`:                     "a.provider: must be one of",
		`available: {a: {provider: ollama}}`:                              "a.model",
		`available: {a: {provider: ollama, model: x, url: "host:11434"}}`: "a.url",
		`available: {a: {provider: ollama, model: x, trust: true}}`:       "trust",
		`available: {a: {provider: ollama, model: x, timeout: 5ms}}`:      "a.timeout",
		`available: {vision: {provider: ollama, model: x}}`:               "something else",
		three + `, use: {fill: d}`:                                        "use.fill: must be one of: a, b, c, none",
		three + `, use: {chat: a}`:                                        "use: must be one of",
	} {
		if _, err := open(t, section); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", section, err, want)
		}
	}
}

func TestVariablesCannotMoveATrustedModel(t *testing.T) {
	set := mustOpen(t, three, "SEOGI_MODEL=a", "SEOGI_MODEL_URL=http://127.0.0.1:1/v1")
	if url := set.Settings("a").URL; url != "http://127.0.0.1:11434/v1" {
		t.Errorf("it is now at %s", url)
	}
}

// serve answers for any model, and tells see of each request while it runs.
func serve(t *testing.T, see func(r *http.Request, model string)) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body struct{ Model string }
		_ = json.NewDecoder(r.Body).Decode(&body)
		see(r, body.Model)
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"choices":[{"message":{"content":"{\"ok\":true}"}}]}`)
	}))
	t.Cleanup(server.Close)
	return `"` + server.URL + `/v1"`
}

func ask(t *testing.T, set *models.Set, name string) error {
	model, err := set.Get(name)
	if err == nil {
		_, err = model.Generate(t.Context(), llm.Request{LabelsOnly: true})
	}
	return err
}

func TestKeyComesOnlyFromTheNamedVariable(t *testing.T) {
	keys := make(chan string, 3)
	url := serve(t, func(r *http.Request, _ string) { keys <- r.Header.Get("Authorization") })
	set := mustOpen(t, `available: {a: {provider: openai, model: x, url: `+url+`}, b: {provider: openai, model: x, key_env: SEOGI_B, url: `+url+
		`}, c: {provider: openai, model: x, key_env: SEOGI_C, url: `+url+`}}`, "OPENAI_API_KEY=stray", "SEOGI_B=mine")
	if err := errors.Join(ask(t, set, "a"), ask(t, set, "b")); err != nil {
		t.Fatal(err)
	}
	if first, second := <-keys, <-keys; first != "" || second != "Bearer mine" {
		t.Errorf("sent %q and %q", first, second)
	}
	if err := ask(t, set, "c"); !errors.Is(err, llm.ErrAuth) || !strings.Contains(err.Error(), "SEOGI_C") || len(keys) > 0 {
		t.Errorf("got %v", err)
	}
}

func TestSequential(t *testing.T) {
	var mu sync.Mutex
	loaded := []string{"y"} // by an earlier process
	url := serve(t, func(r *http.Request, model string) {
		mu.Lock()
		defer mu.Unlock()
		loaded = slices.DeleteFunc(loaded, func(name string) bool { return name == model })
		if r.URL.Path == "/api/generate" {
			return
		}
		if loaded = append(loaded, model); len(loaded) > 1 {
			t.Errorf("%v are in memory together", loaded)
		}
	})
	set := mustOpen(t, `sequential: true, available: {a: {provider: ollama, model: x, parallel: 4, url: `+url+`}, b: {provider: ollama, model: y, url: `+url+`}}`)
	if err := ask(t, set, "a"); err != nil {
		t.Fatal(err)
	}
	var all sync.WaitGroup
	for i := range 40 {
		all.Go(func() {
			if err := ask(t, set, []string{"a", "b"}[i%2]); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
}

func TestProbe(t *testing.T) {
	url := serve(t, func(*http.Request, string) {})
	set := mustOpen(t, `use: {vision: b}, available: {a: {provider: vllm, model: x, url: `+url+`}, b: {provider: vllm, model: y, url: `+url+`}}`)
	if p, err := set.Probe(t.Context(), "a"); err != nil || !p.JSON || p.Tools {
		t.Errorf("got %+v, %v", p, err)
	}
	if _, err := set.Probe(t.Context(), "b"); err == nil {
		t.Error("a vision model that is not trusted passed")
	}
}
