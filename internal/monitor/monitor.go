// Package monitor tells an operator how a server is doing: whether it lives,
// whether it can serve, and its figures for Prometheus.
package monitor

import (
	"context"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/envelope"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/work"
)

const queryTime = 5 * time.Second

type health struct {
	Body struct {
		Status string `json:"status" example:"ok"`
	}
}

func healthy() *health {
	h := new(health)
	h.Body.Status = "ok"
	return h
}

// Add adds /healthz, /readyz and /metrics to a server.
func Add(server *api.Server, db *store.DB, service *work.Service, log *slog.Logger) {
	get := func(path, id, summary string) huma.Operation {
		return huma.Operation{Method: http.MethodGet, Path: path, OperationID: id, Summary: summary, Tags: []string{"operation"}}
	}
	huma.Register(server.API, get("/healthz", "get-health", "Tell that the process is alive"),
		func(context.Context, *struct{}) (*health, error) { return healthy(), nil })
	huma.Register(server.API, get("/readyz", "get-readiness", "Tell whether the database answers"),
		func(ctx context.Context, _ *struct{}) (*health, error) {
			ctx, cancel := context.WithTimeout(ctx, queryTime)
			defer cancel()
			if _, err := store.Column[int](db.QueryRowContext(ctx, `SELECT COUNT(*) FROM tenants`)); err != nil {
				log.Error("the database does not answer", "error", err)
				return nil, huma.Error503ServiceUnavailable("the database does not answer")
			}
			return healthy(), nil
		})

	metrics := get("/metrics", "get-metrics", "Give the figures of all tenants to Prometheus")
	metrics.Responses = map[string]*huma.Response{"200": {Description: "OK", Content: map[string]*huma.MediaType{"text/plain": {}}}}
	server.API.OpenAPI().AddOperation(&metrics)
	server.Handle("GET /metrics", promhttp.HandlerFor(newRegistry(server, service), promhttp.HandlerOpts{
		ErrorHandling: promhttp.ContinueOnError, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelError), MaxRequestsInFlight: 4,
	}))
}

func newRegistry(server *api.Server, service *work.Service) *prometheus.Registry {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), newCensus(service))
	factory := promauto.With(registry)
	factory.NewGauge(prometheus.GaugeOpts{
		Name: "seogi_build_info", Help: "The release, as a label.", ConstLabels: prometheus.Labels{"version": envelope.Version()},
	}).Set(1)
	requests := factory.NewCounterVec(prometheus.CounterOpts{
		Name: "seogi_http_requests_total", Help: "Requests answered. Those that reached no route have an empty one.",
	}, []string{"route", "status"})
	durations := factory.NewHistogramVec(prometheus.HistogramOpts{
		Name: "seogi_http_request_duration_seconds", Help: "Time to the end of the answer.",
		Buckets: []float64{.001, .005, .02, .05, .1, .25, 1, 5, 30},
	}, []string{"route"})
	server.Observe(func(route string, status int, took time.Duration) {
		requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
		durations.WithLabelValues(route).Observe(took.Seconds())
	})
	return registry
}

// A census reads the database at each scrape, so every process gives the same figures.
type census struct {
	service                    *work.Service
	items, failures, approvals *prometheus.Desc
}

func newCensus(service *work.Service) census {
	return census{
		service,
		prometheus.NewDesc("seogi_items", "Work items in the database.", []string{"status"}, nil),
		prometheus.NewDesc("seogi_failures", "Failures in the database.", []string{"cause"}, nil),
		prometheus.NewDesc("seogi_approvals_pending", "Tool calls that wait for a person.", nil, nil),
	}
}

func (c census) Describe(out chan<- *prometheus.Desc) {
	out <- c.items
	out <- c.failures
	out <- c.approvals
}

func (c census) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), queryTime)
	defer cancel()
	counts, err := c.service.Census(ctx)
	if err != nil {
		out <- prometheus.NewInvalidMetric(c.items, err)
		return
	}
	gauge := func(desc *prometheus.Desc, count int, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, float64(count), labels...)
	}
	for _, status := range []work.Status{work.Todo, work.InProgress, work.Submitted, work.Done, work.Cancelled} {
		gauge(c.items, counts.Items[status], string(status))
	}
	for cause, count := range counts.Failures {
		gauge(c.failures, count, string(cause))
	}
	gauge(c.approvals, counts.Approvals[work.ApprovalPending])
}
