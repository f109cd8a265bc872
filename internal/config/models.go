package config

import (
	"cmp"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The uses of a model. Instruct and vision are roles; the others are tasks,
// which fall back on instruct.
const (
	UseInstruct = "instruct"
	UseVision   = "vision"
	UseFill     = "fill"
	UseAgent    = "agent"
	UseGuard    = "guard"
)

// NoModel stands in for a model's name where none is to be used.
const NoModel = "none"

// Uses lists the roles and the tasks.
var Uses = []string{UseInstruct, UseVision, UseFill, UseAgent, UseGuard}

// providers give each kind of server its usual address, and say whether it
// usually works on one request at a time.
var providers = map[string]struct {
	url    string
	serial bool
}{
	"openai":    {"https://api.openai.com/v1", false},
	"anthropic": {"https://api.anthropic.com", false},
	"gemini":    {"https://generativelanguage.googleapis.com/v1beta/openai", false},
	"vllm":      {"http://127.0.0.1:8000/v1", false},
	"ollama":    {"http://127.0.0.1:11434/v1", true},
	"llama.cpp": {"http://127.0.0.1:8080/v1", true},
}

// Models holds the settings of the language models.
type Models struct {
	// Available are the models, by the user's own names for them.
	Available map[string]Model `yaml:"available"`
	// Use names the model for each role or task.
	Use map[string]string `yaml:"use"`
	// Sequential keeps one model in use at a time.
	Sequential bool `yaml:"sequential"`
}

// A Model is one model on one server. docs/models.md explains the fields.
type Model struct {
	Provider string `yaml:"provider"`
	Model    string `yaml:"model"`
	URL      string `yaml:"url"`
	Key      string `yaml:"key"`
	KeyEnv   string `yaml:"key_env"`

	Trusted  bool `yaml:"trusted"`
	SendText bool `yaml:"send_text"`
	Reliable bool `yaml:"reliable"`

	Timeout       time.Duration `yaml:"timeout"`
	MaxTokens     int           `yaml:"max_tokens"`
	Context       int           `yaml:"context"`
	Parallel      int           `yaml:"parallel"`
	ToolsInPrompt bool          `yaml:"tools_in_prompt"`
}

// File returns the path of the settings file, which need not exist.
func File() string { return filepath.Join(Home(), settingsFile) }

// Models returns the models section under the SEOGI_MODEL variables, with its
// defaults filled in.
func (s Settings) Models() (Models, error) {
	var m Models
	if err := s.section("models", &m); err != nil {
		return m, err
	}
	if m.Use == nil {
		m.Use = make(map[string]string)
	}
	source := s.sourceOf("models")
	for _, name := range m.Names() {
		model := m.Available[name]
		if name == NoModel || slices.Contains(Uses, name) {
			return m, &Error{source + ".available." + name, "that word has a meaning here; call the model something else", "이미 뜻이 정해진 낱말입니다. 모델에 다른 이름을 붙여 주세요"}
		}
		if err := model.complete(source + ".available." + name + "."); err != nil {
			return m, err
		}
		if m.Available[name] = model; len(m.Available) == 1 {
			m.Use[UseInstruct] = cmp.Or(m.Use[UseInstruct], name)
		}
	}
	for _, use := range slices.Sorted(maps.Keys(m.Use)) {
		if !slices.Contains(Uses, use) {
			return m, oneOf(source+".use", Uses)
		}
		if _, ok := m.Available[m.Use[use]]; !ok && m.Use[use] != NoModel {
			return m, oneOf(source+".use."+use, append(m.Names(), NoModel))
		}
	}
	return m, m.readVariables()
}

// Names lists the available models.
func (m *Models) Names() []string { return slices.Sorted(maps.Keys(m.Available)) }

// readVariables lets SEOGI_MODEL name the model for every task, or describe one.
// The other variables apply to a described model only, so that none of them can
// send a trusted model's requests elsewhere.
func (m *Models) readVariables() (err error) {
	name := os.Getenv("SEOGI_MODEL")
	if name == "" {
		return nil
	}
	if _, known := m.Available[name]; !known && name != NoModel {
		model := Model{URL: os.Getenv("SEOGI_MODEL_URL"), Key: os.Getenv("SEOGI_MODEL_KEY")}
		if model.Provider, model.Model, _ = strings.Cut(name, ":"); model.Model == "" {
			return oneOf("SEOGI_MODEL", append(m.Names(), NoModel, "PROVIDER:MODEL"))
		}
		for variable, into := range map[string]*bool{
			"SEOGI_MODEL_TRUSTED": &model.Trusted, "SEOGI_MODEL_SEND_TEXT": &model.SendText, "SEOGI_MODEL_RELIABLE": &model.Reliable,
		} {
			if *into, err = strconv.ParseBool(cmp.Or(os.Getenv(variable), "false")); err != nil {
				return oneOf(variable, []string{"true", "false"})
			}
		}
		if err := model.complete("SEOGI_MODEL: "); err != nil {
			return err
		}
		available := map[string]Model{name: model}
		maps.Copy(available, m.Available)
		m.Available = available
	}
	maps.DeleteFunc(m.Use, func(use, _ string) bool { return use != UseVision || name == NoModel })
	m.Use[UseInstruct] = name
	return nil
}

// complete checks a model and fills in its defaults. A field's name after prefix
// says where it was set.
func (m *Model) complete(prefix string) error {
	provider, known := providers[m.Provider]
	m.URL = cmp.Or(m.URL, provider.url)
	address, err := url.Parse(m.URL)
	switch {
	case !known:
		return oneOf(prefix+"provider", slices.Sorted(maps.Keys(providers)))
	case m.Model == "":
		return &Error{prefix + "model", "give the server's name for the model", "서버에서 쓰는 모델 이름을 적어 주세요"}
	case err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "":
		return &Error{prefix + "url", "must be an address such as " + provider.url, provider.url + " 같은 주소여야 합니다"}
	case m.Key != "" && m.KeyEnv != "":
		return &Error{prefix + "key", "give key or key_env, not both", "key와 key_env 중 하나만 적어 주세요"}
	case m.Timeout != 0 && m.Timeout < time.Second:
		return &Error{prefix + "timeout", "must be a second or more, written as 90s or 5m", "1초 이상이어야 하고, 90s나 5m처럼 적습니다"}
	case min(m.MaxTokens, m.Context, m.Parallel) < 0:
		return &Error{prefix + "max_tokens, context, parallel", "must not be negative", "음수일 수 없습니다"}
	}
	if m.KeyEnv != "" {
		m.Key = os.Getenv(m.KeyEnv)
	}
	m.Key = strings.TrimSpace(m.Key)
	if provider.serial {
		m.Parallel = cmp.Or(m.Parallel, 1)
	}
	return nil
}

func oneOf(source string, choices []string) error {
	list := strings.Join(choices, ", ")
	return &Error{source, "must be one of: " + list, "다음 중 하나여야 합니다: " + list}
}
