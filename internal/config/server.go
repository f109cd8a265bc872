package config

import (
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"os"
	"strconv"
	"strings"
)

// Server holds the settings of "seogi serve".
type Server struct {
	Listen string `yaml:"listen"`
	// Hosts are the names by which clients reach the server, besides loopback's.
	Hosts []string `yaml:"hosts"`
	// Origins are the other sites whose pages may call the server.
	Origins      []string `yaml:"origins"`
	MaxRequestMB int      `yaml:"max_request_mb"`
	// RateLimit is in requests a second for each client address.
	RateLimit float64    `yaml:"rate_limit"`
	LogLevel  slog.Level `yaml:"log_level"`
	LogFormat string     `yaml:"log_format"`
	// Proxies are the networks whose X-Forwarded-For header is believed.
	Proxies []netip.Prefix `yaml:"proxies"`
	// OpenGuard lets anybody call the routes under /api/agents.
	OpenGuard bool `yaml:"open_guard"`
	// MetricsToken comes only from SEOGI_METRICS_TOKEN, since a settings file gets copied about.
	MetricsToken string `yaml:"-"`
}

// Server returns the server section, under SEOGI_LISTEN, SEOGI_HOSTS and SEOGI_ORIGINS.
func (s Settings) Server() (Server, error) {
	server := Server{Listen: "127.0.0.1:8002", LogFormat: "text"}
	if err := s.section("server", &server); err != nil {
		return server, err
	}
	source := func(name string) string { return s.sourceOf("server") + "." + name }
	switch {
	case server.MaxRequestMB < 0 || server.MaxRequestMB > 1024:
		return server, &Error{source("max_request_mb"), "must be from 1 to 1024", "1 이상 1024 이하여야 합니다"}
	case !(server.RateLimit >= 0 && server.RateLimit <= 1e6):
		return server, &Error{source("rate_limit"), "must be above 0 and at most 1000000", "0보다 크고 1000000 이하여야 합니다"}
	case server.LogFormat != "text" && server.LogFormat != "json":
		return server, &Error{source("log_format"), "must be text or json", "text 또는 json이어야 합니다"}
	}

	if server.MetricsToken = os.Getenv("SEOGI_METRICS_TOKEN"); server.MetricsToken != "" && len(server.MetricsToken) < 16 {
		return server, &Error{"SEOGI_METRICS_TOKEN", "must have at least 16 characters", "16자 이상이어야 합니다"}
	}

	// overlay returns a setting's values and where they came from.
	overlay := func(name string, values ...string) ([]string, string) {
		variable := "SEOGI_" + strings.ToUpper(name)
		if list := strings.Fields(strings.ReplaceAll(os.Getenv(variable), ",", " ")); len(list) > 0 {
			return list, variable
		}
		return values, source(name)
	}
	listen, from := overlay("listen", server.Listen)
	if err := server.SetListen(strings.Join(listen, ","), from); err != nil {
		return server, err
	}
	server.Hosts, from = overlay("hosts", server.Hosts...)
	for i, host := range server.Hosts {
		u, err := url.Parse("//" + host)
		if err != nil || u.Host != host || host == "" || strings.Contains(host, "*") {
			return server, &Error{from, "write each host as a bare name, such as seogi.example.com", "호스트는 seogi.example.com처럼 이름만 적어 주세요"}
		}
		server.Hosts[i] = strings.ToLower(u.Hostname())
	}
	server.Origins, from = overlay("origins", server.Origins...)
	for i, origin := range server.Origins {
		var ok bool
		if server.Origins[i], ok = browserOrigin(origin); !ok {
			return server, &Error{from, "write each origin in full and with no path, such as https://chat.example.com",
				"출처는 https://chat.example.com처럼 경로 없이 하나씩 적어 주세요"}
		}
	}
	return server, nil
}

// SetListen sets the address to listen on. A bare port is one of loopback.
func (s *Server) SetListen(address, source string) error {
	if !strings.Contains(address, ":") {
		address = "127.0.0.1:" + address
	}
	_, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return &Error{source, "must be an address and a port, such as 127.0.0.1:8002", "127.0.0.1:8002처럼 주소와 포트를 적어 주세요"}
	}
	s.Listen = address
	return nil
}

// browserOrigin spells an origin as browsers send it.
func browserOrigin(text string) (origin string, ok bool) {
	origin = strings.ToLower(strings.TrimSuffix(text, "/"))
	u, err := url.Parse(origin)
	if err != nil || u.Host == "" || origin != u.Scheme+"://"+u.Host || strings.Contains(origin, "*") {
		return "", false
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return strings.TrimSuffix(origin, usualPort), true
}
