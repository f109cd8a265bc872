package api

import (
	"cmp"
	"maps"
	"net/http"
	"net/netip"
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
	client, _ := netip.ParseAddrPort(r.RemoteAddr) // clients of no address share one allowance
	if s.limiter.allow(client.Addr().Unmap(), time.Now) {
		return true
	}
	w.Header().Set("Retry-After", "1")
	s.Refuse(w, r, http.StatusTooManyRequests,
		"too many requests; wait a moment, or raise server.rate_limit in the settings",
		"요청이 너무 많습니다. 잠시 뒤에 다시 시도하거나 설정의 server.rate_limit을 높여 주세요")
	return false
}

// A limiter keeps an allowance for each client that is using some of it.
type limiter struct {
	rate         float64
	freeLoopback bool

	mu      sync.Mutex
	clients map[netip.Addr]*rate.Limiter
	swept   time.Time
}

func newLimiter(perSecond float64) *limiter {
	return &limiter{
		rate:         cmp.Or(perSecond, defaultRemoteRate),
		freeLoopback: perSecond == 0,
		clients:      make(map[netip.Addr]*rate.Limiter),
	}
}

func (l *limiter) allow(client netip.Addr, clock func() time.Time) bool {
	if l.freeLoopback && client.IsLoopback() {
		return true
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	now := clock()
	if now.Sub(l.swept) > time.Minute {
		l.swept = now
		maps.DeleteFunc(l.clients, func(_ netip.Addr, c *rate.Limiter) bool { return c.TokensAt(now) >= float64(c.Burst()) })
	}
	allowance := l.clients[client]
	if allowance == nil {
		allowance = rate.NewLimiter(rate.Limit(l.rate), max(int(l.rate*burstSeconds), 1))
		l.clients[client] = allowance
	}
	return allowance.AllowN(now, 1)
}
