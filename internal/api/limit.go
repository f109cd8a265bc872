package api

import (
	"maps"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	defaultRemoteRate = 100
	// burstSeconds of requests may come at once, as they do when a page loads.
	burstSeconds = 2
)

func (s *Server) admitRate(w http.ResponseWriter, r *http.Request) bool {
	if client := s.Client(r); s.opts.RateLimit == 0 && client.IsLoopback() || s.limiter.Allow(client, time.Now) {
		return true
	}
	w.Header().Set("Retry-After", "1")
	s.Refuse(w, r, http.StatusTooManyRequests,
		"too many requests; wait a moment, or raise server.rate_limit in the settings",
		"요청이 너무 많습니다. 잠시 뒤에 다시 시도하거나 설정의 server.rate_limit을 높여 주세요")
	return false
}

// Client returns the address that a request came from, as the operator's proxies
// tell it. Clients of no address share the zero one.
func (s *Server) Client(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	client := peer.Addr().Unmap()
	if len(s.opts.Proxies) == 0 {
		return client
	}
	// Each proxy appends its peer. What comes before the first stranger is only that stranger's word.
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		earlier, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !slices.ContainsFunc(s.opts.Proxies, func(p netip.Prefix) bool { return p.Contains(client) }) {
			break
		}
		client = earlier.Unmap()
	}
	return client
}

// A Limiter keeps an allowance for each client that is using some of it.
type Limiter struct {
	rate  float64
	burst int

	mu      sync.Mutex
	clients map[netip.Addr]*rate.Limiter
	swept   time.Time
}

// NewLimiter allows each client a burst of requests, and then so many a second.
func NewLimiter(perSecond float64, burst int) *Limiter {
	return &Limiter{rate: perSecond, burst: max(burst, 1), clients: make(map[netip.Addr]*rate.Limiter)}
}

// Allow takes one request from a client's allowance, if any is left.
func (l *Limiter) Allow(client netip.Addr, clock func() time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := clock()
	if now.Sub(l.swept) > time.Minute {
		l.swept = now
		maps.DeleteFunc(l.clients, func(_ netip.Addr, c *rate.Limiter) bool { return c.TokensAt(now) >= float64(c.Burst()) })
	}
	allowance := l.clients[client]
	if allowance == nil {
		allowance = rate.NewLimiter(rate.Limit(l.rate), l.burst)
		l.clients[client] = allowance
	}
	return allowance.AllowN(now, 1)
}
