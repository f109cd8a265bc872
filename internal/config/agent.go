package config

import (
	"cmp"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"
)

// Agent holds the settings of the agent loop and its tools.
type Agent struct {
	// Workspace is the folder that tools may read and write. Empty means the current one.
	Workspace string `yaml:"workspace"`
	// Allow and Deny hold names of tools, or patterns.
	Allow         []string `yaml:"allow"`
	Deny          []string `yaml:"deny"`
	AllowReadOnly bool     `yaml:"allow_read_only"`
	// Reflect is "always" or "failures".
	Reflect       string        `yaml:"reflect"`
	MaxIterations int           `yaml:"max_iterations"`
	MaxTokens     int           `yaml:"max_tokens"`
	MaxTime       time.Duration `yaml:"max_time"`
	// MCPServers are in the order of their names.
	MCPServers []MCPServer `yaml:"-"`
}

// An MCPServer is a program to start, or an address to call, for further tools.
type MCPServer struct {
	Name    string            `yaml:"-"`
	Command string            `yaml:"command"`
	Args    []string          `yaml:"args"`
	Env     map[string]string `yaml:"env"`
	URL     string            `yaml:"url"`
	Headers map[string]string `yaml:"headers"`
}

// Agent returns the agent section, under SEOGI_WORKSPACE.
func (s Settings) Agent() (Agent, error) {
	var section struct {
		Agent   `yaml:",inline"`
		Servers map[string]MCPServer `yaml:"mcp_servers"`
	}
	if err := s.section("agent", &section); err != nil {
		return Agent{}, err
	}
	a := section.Agent
	refuse := func(name, english, korean string) (Agent, error) {
		return Agent{}, &Error{s.sourceOf("agent") + "." + name, english, korean}
	}
	switch {
	case !slices.Contains([]string{"", "always", "failures"}, a.Reflect):
		return refuse("reflect", "must be always or failures", "always 또는 failures여야 합니다")
	case a.MaxIterations < 0:
		return refuse("max_iterations", "must be above 0", "0보다 커야 합니다")
	case a.MaxTokens < 0:
		return refuse("max_tokens", "must be above 0", "0보다 커야 합니다")
	case a.MaxTime != 0 && a.MaxTime < time.Second:
		return refuse("max_time", "must be a length of time such as 90s or 15m", "90s, 15m처럼 단위를 붙인 시간이어야 합니다")
	}
	for name, patterns := range map[string][]string{"allow": a.Allow, "deny": a.Deny} {
		if slices.ContainsFunc(patterns, func(p string) bool { _, err := path.Match(p, ""); return err != nil }) {
			return refuse(name, "must list names of tools, or patterns such as wiki_*", "도구 이름이나 wiki_* 같은 패턴을 적어 주세요")
		}
	}
	if a.Workspace != "" && !filepath.IsAbs(a.Workspace) {
		a.Workspace = filepath.Join(filepath.Dir(s.path), a.Workspace)
	}
	a.Workspace = cmp.Or(os.Getenv("SEOGI_WORKSPACE"), a.Workspace)

	for _, name := range slices.Sorted(maps.Keys(section.Servers)) {
		server := section.Servers[name]
		address, err := url.Parse(server.URL)
		switch {
		case (server.Command == "") == (server.URL == ""):
			return refuse("mcp_servers."+name, "needs either a command or a url", "command와 url 중 하나만 적어 주세요")
		case server.URL != "" && (err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https"):
			return refuse("mcp_servers."+name+".url", "must begin with http:// or https://", "http:// 또는 https://로 시작해야 합니다")
		}
		server.Name = name
		expandVariables(server.Env)
		expandVariables(server.Headers)
		a.MCPServers = append(a.MCPServers, server)
	}
	return a, nil
}

// expandVariables lets a key stay out of the file, as ${NAME}.
func expandVariables(values map[string]string) {
	for name, value := range values {
		values[name] = os.ExpandEnv(value)
	}
}
