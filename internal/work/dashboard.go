package work

import (
	"context"
	"time"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

const (
	maxReportDays = 366
	maxGroups     = 100
)

// A Dashboard shows how much the agents finish, and how well their confidence foretells it.
type Dashboard struct {
	Total Routes `json:"total"`
	// Days are all of the period, oldest first, by when items were made.
	Days []Day `json:"days"`
	// Bands run from low confidence to high.
	Bands    []Band         `json:"bands"`
	Failures []FailureGroup `json:"failures"`
}

// Routes count items by where the agent's work on them went.
type Routes struct {
	Automatic int `json:"automatic"`
	Review    int `json:"review"`
	Manual    int `json:"manual"`
	Failed    int `json:"failed"`
	// AutomaticShare is from 0 to 1, and nil where there are no items.
	AutomaticShare *float64 `json:"automatic_share"`
}

// A Day is a date in the server's time zone, with its items.
type Day struct {
	Date string `json:"date"`
	Routes
}

// A Band holds the reviews of results with a confidence from From up to To.
type Band struct {
	From      float64 `json:"from"`
	To        float64 `json:"to"`
	Approved  int     `json:"approved"`
	Corrected int     `json:"corrected"`
	Rejected  int     `json:"rejected"`
	// Agreement is the share approved, and nil where there are no reviews.
	Agreement *float64 `json:"agreement"`
}

// A FailureGroup is the failures that share an activity, a tool and a cause.
type FailureGroup struct {
	Activity string `json:"activity"`
	Tool     string `json:"tool,omitempty"`
	Cause    Cause  `json:"cause"`
	Class    string `json:"class,omitempty"`
	// Count is of failures, and Items of the items that had them. Example is the newest of those.
	Count   int       `json:"count"`
	Items   int       `json:"items"`
	Example string    `json:"example"`
	Last    time.Time `json:"last_at"`
}

func share(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}

func (r *Routes) add(route Route, count int) {
	switch route {
	case RouteAutomatic:
		r.Automatic += count
	case RouteReview:
		r.Review += count
	case RouteManual:
		r.Manual += count
	default:
		r.Failed += count
	}
	r.AutomaticShare = share(r.Automatic, r.Automatic+r.Review+r.Manual+r.Failed)
}

// periodStart returns the midnight that begins the last so many days, today among them.
func periodStart(who account.User, days int) (time.Time, error) {
	if err := who.Require(account.Reviewer); err != nil {
		return time.Time{}, err
	}
	if days < 1 || days > maxReportDays {
		return time.Time{}, refuse.Invalid.Because("a report covers 1 to %d days", "기간은 1일부터 %d일까지입니다", maxReportDays)
	}
	year, month, day := time.Now().Date()
	return time.Date(year, month, day+1-days, 0, 0, 0, 0, time.Local), nil
}

// Dashboard gives a reviewer the tenant's figures for the last so many days.
func (s *Service) Dashboard(ctx context.Context, who account.User, days int) (d Dashboard, err error) {
	start, err := periodStart(who, days)
	if err != nil {
		return d, err
	}
	for i := range days {
		from := start.AddDate(0, 0, i)
		day := Day{Date: from.Format(time.DateOnly)}
		counts, err := countBy[Route](ctx, s.db, `SELECT route, COUNT(*) FROM items
			WHERE tenant_id = $1 AND route <> '' AND created_at >= $2 AND created_at < $3 GROUP BY route`,
			who.Tenant, store.Time(from), store.Time(from.AddDate(0, 0, 1)))
		if err != nil {
			return d, err
		}
		for route, count := range counts {
			day.add(route, count)
			d.Total.add(route, count)
		}
		d.Days = append(d.Days, day)
	}
	edges := []float64{0, 0.5, 0.8, 0.9, 0.99, 1}
	for i, from := range edges[:len(edges)-1] {
		b := Band{From: from, To: edges[i+1]}
		counts, err := countBy[Verdict](ctx, s.db, `SELECT verdict, COUNT(*) FROM reviews
			WHERE tenant_id = $1 AND created_at >= $2 AND confidence >= $3 AND (confidence < $4 OR $5) GROUP BY verdict`,
			who.Tenant, store.Time(start), b.From, b.To, b.To == 1)
		if err != nil {
			return d, err
		}
		b.Approved, b.Corrected, b.Rejected = counts[Approved], counts[Corrected], counts[Rejected]
		b.Agreement = share(b.Approved, b.Approved+b.Corrected+b.Rejected)
		d.Bands = append(d.Bands, b)
	}
	d.Failures, err = s.Failures(ctx, who, days)
	return d, err
}

// Failures gives a reviewer the failures of the last so many days, the most frequent first.
func (s *Service) Failures(ctx context.Context, who account.User, days int) ([]FailureGroup, error) {
	start, err := periodStart(who, days)
	if err != nil {
		return nil, err
	}
	return store.All(ctx, s.db, func(row store.Row) (g FailureGroup, err error) {
		err = row.Scan(&g.Activity, &g.Tool, &g.Cause, &g.Class, &g.Count, &g.Items, &g.Example, (*store.Time)(&g.Last))
		return g, err
	}, `SELECT activity, tool, cause, class, COUNT(*), COUNT(DISTINCT item_id), MAX(item_id), MAX(created_at) FROM failures
		WHERE tenant_id = $1 AND created_at >= $2 GROUP BY activity, tool, cause, class
		ORDER BY COUNT(*) DESC, MAX(created_at) DESC LIMIT $3`, who.Tenant, store.Time(start), maxGroups)
}

// A Census counts across all tenants, for the operator's metrics.
type Census struct {
	Items    map[Status]int
	Failures map[Cause]int
	// Approvals are by state.
	Approvals map[ApprovalState]int
}

// Census counts what the database holds. It is for the operator, never for a tenant.
func (s *Service) Census(ctx context.Context) (c Census, err error) {
	if c.Items, err = countBy[Status](ctx, s.db, `SELECT status, COUNT(*) FROM items GROUP BY status`); err != nil {
		return c, err
	}
	if c.Failures, err = countBy[Cause](ctx, s.db, `SELECT cause, COUNT(*) FROM failures GROUP BY cause`); err != nil {
		return c, err
	}
	c.Approvals, err = countBy[ApprovalState](ctx, s.db, `SELECT state, COUNT(*) FROM approvals GROUP BY state`)
	return c, err
}

func countBy[K ~string](ctx context.Context, q store.Querier, query string, args ...any) (map[K]int, error) {
	counts := make(map[K]int)
	_, err := store.All(ctx, q, func(row store.Row) (key K, err error) {
		var count int
		err = row.Scan(&key, &count)
		counts[key] = count
		return key, err
	}, query, args...)
	return counts, err
}
