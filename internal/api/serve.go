package api

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"
)

// A stop takes at most the sum of these.
const (
	finishTime = 2 * time.Second // for requests to finish by themselves
	cancelTime = time.Second     // for the rest to notice their cancellation
)

// ErrNeedsAccounts refuses an address that other machines can reach.
var ErrNeedsAccounts = errors.New("a server without accounts listens only on loopback")

// Listen opens address, which must be loopback unless [Server.Authenticate] was called.
func (s *Server) Listen(ctx context.Context, address string) (net.Listener, error) {
	if !s.authenticated && !IsLoopback(address) {
		return nil, ErrNeedsAccounts
	}
	return new(net.ListenConfig).Listen(ctx, "tcp", address)
}

// IsLoopback reports whether only this machine can reach an address such as 127.0.0.1:8002.
func IsLoopback(address string) bool { return isLoopback(hostOf(address)) }

// Stopping is closed when the server begins to stop. A stream that ends on it
// lets the server stop at once; any other has its context cancelled after 2 s.
func (s *Server) Stopping() <-chan struct{} { return s.stopping }

// Serve answers on listener until ctx ends, and then stops within 3 s, whatever
// is still open. It may be called once.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	requests, cancelRequests := context.WithCancel(context.WithoutCancel(ctx))
	defer cancelRequests()
	server := &http.Server{
		Handler:           s,
		BaseContext:       func(net.Listener) context.Context { return requests },
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       5 * time.Minute, // it ends with the request's body, so streams outlive it
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(s.opts.Log.Handler(), slog.LevelWarn),
	}
	served := make(chan error, 1)
	go func() { served <- server.Serve(listener) }()
	select {
	case err := <-served:
		close(s.stopping)
		return errors.Join(err, server.Close())
	case <-ctx.Done():
		close(s.stopping)
	}

	defer time.AfterFunc(finishTime, cancelRequests).Stop()
	deadline, cancel := context.WithTimeout(context.WithoutCancel(ctx), finishTime+cancelTime)
	defer cancel()
	err := server.Shutdown(deadline)
	if errors.Is(err, context.DeadlineExceeded) {
		err = server.Close()
	}
	if ended := <-served; !errors.Is(ended, http.ErrServerClosed) {
		err = errors.Join(err, ended)
	}
	return err
}
