package api

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// admitHost refuses a name that is not ours. A site that points its own name at
// this machine would otherwise count as the same origin.
func (s *Server) admitHost(w http.ResponseWriter, r *http.Request) bool {
	host := hostOf(r.Host)
	if isLoopback(host) || slices.Contains(s.opts.Hosts, host) {
		return true
	}
	// No site can point an address elsewhere.
	if _, err := netip.ParseAddr(host); err == nil && s.authenticated {
		return true
	}
	s.Refuse(w, r, http.StatusForbidden,
		"this server does not answer to that host name; add it to server.hosts in the settings",
		"이 호스트 이름으로는 접속할 수 없습니다. 설정의 server.hosts에 추가해 주세요")
	return false
}

// admitOrigin refuses the pages of other sites, but for those that the operator
// named. It answers their preflight requests itself.
func (s *Server) admitOrigin(w http.ResponseWriter, r *http.Request) bool {
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	_, originHost, _ := strings.Cut(origin, "://")
	switch {
	case site == "same-origin":
		return true
	case origin == "":
		// A program, or a link followed from another site.
		if site == "" || site == "none" || r.Method == http.MethodGet || r.Method == http.MethodHead {
			return true
		}
	case slices.Contains(s.opts.Origins, origin):
		return !answerCORS(w, r, origin)
	case site == "" && strings.EqualFold(originHost, r.Host):
		return true
	}
	s.Refuse(w, r, http.StatusForbidden,
		"pages of that origin may not call this server; add it to server.origins in the settings",
		"이 출처(origin)의 페이지는 서버를 호출할 수 없습니다. 설정의 server.origins에 추가해 주세요")
	return false
}

// IsCrossOrigin reports whether a request is from a page of one of [Options.Origins].
func (s *Server) IsCrossOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	_, originHost, _ := strings.Cut(origin, "://")
	return slices.Contains(s.opts.Origins, origin) && r.Header.Get("Sec-Fetch-Site") != "same-origin" && !strings.EqualFold(originHost, r.Host)
}

// answerCORS lets origin read the answer, without cookies. It reports whether
// the request was a preflight, which it has then answered in full.
func answerCORS(w http.ResponseWriter, r *http.Request, origin string) bool {
	h := w.Header()
	h.Set("Access-Control-Allow-Origin", origin)
	h.Set("Access-Control-Expose-Headers", "*")
	h.Add("Vary", "Origin")
	if r.Method != http.MethodOptions || r.Header.Get("Access-Control-Request-Method") == "" {
		return false
	}
	h.Set("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE")
	h.Set("Access-Control-Allow-Headers", "Authorization, Content-Type, *") // the * does not cover Authorization
	h.Set("Access-Control-Allow-Private-Network", "true")
	h.Set("Access-Control-Max-Age", "600")
	w.WriteHeader(http.StatusNoContent)
	return true
}

// hostOf returns an address without its port, in lower case.
func hostOf(address string) string {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		host = strings.Trim(address, "[]")
	}
	return strings.ToLower(host)
}

func isLoopback(host string) bool {
	if host == "localhost" {
		return true
	}
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback()
}
