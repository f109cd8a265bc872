// Package dashboard is the page that shows reviewers how much the agents finish,
// whether their confidence can be trusted, and what keeps failing.
//
// Its charts are SVG in shares of their box, so they fit any width without a
// script, and their text keeps its size.
package dashboard

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/web/ui"
	"github.com/seogi/seogi/internal/work"
)

const usualPeriod = 30

// periods are those on offer, in days.
var periods = []int{7, usualPeriod, 90}

// Add adds the page, and its link.
func Add(site *ui.Site, items *work.Service) {
	site.Link(ui.Link{Path: "/dashboard", English: "Dashboard", Korean: "대시보드", Role: account.Reviewer})
	site.Handle("GET /dashboard", func(r *ui.Request) error {
		days, err := r.Number("days")
		if err != nil {
			return err
		}
		figures, err := items.Dashboard(r.Context(), r.User, cmp.Or(days, usualPeriod))
		if err != nil {
			return err
		}
		return r.Page(ui.Page{Title: r.Text("Dashboard", "대시보드"), Styles: []string{"team.css", "dashboard.css"}}, view(figures))
	})
}

// A slice is one colour of a stacked bar, from and to a share of its length.
type slice struct {
	class, name string
	count       int
	from, to    float64
}

// stacked lays slices end to end.
func stacked(slices ...slice) []slice {
	whole, before := float64(max(total(slices), 1)), 0
	for i := range slices {
		s := &slices[i]
		s.from, s.to = float64(before)/whole, float64(before+s.count)/whole
		before += s.count
	}
	return slices
}

func total(slices []slice) (sum int) {
	for _, s := range slices {
		sum += s.count
	}
	return sum
}

func routeSlices(ctx context.Context, r work.Routes) []slice {
	return stacked(
		slice{class: "automatic", name: ui.T(ctx, "Done automatically", "자동 완료"), count: r.Automatic},
		slice{class: "reviewed", name: ui.T(ctx, "Sent for review", "검토 요청"), count: r.Review},
		slice{class: "by-hand", name: ui.T(ctx, "Left to a person", "사람에게 넘김"), count: r.Manual},
		slice{class: "broken", name: ui.T(ctx, "Failed", "실패"), count: r.Failed})
}

func verdictSlices(ctx context.Context, b work.Band) []slice {
	return stacked(
		slice{class: "automatic", name: ui.T(ctx, "Approved as it was", "그대로 승인"), count: b.Approved},
		slice{class: "by-hand", name: ui.T(ctx, "Corrected", "고쳐서 승인"), count: b.Corrected},
		slice{class: "broken", name: ui.T(ctx, "Rejected", "반려"), count: b.Rejected})
}

// overall joins all bands into one.
func overall(bands []work.Band) (all work.Band) {
	for _, b := range bands {
		all.Approved, all.Corrected, all.Rejected = all.Approved+b.Approved, all.Corrected+b.Corrected, all.Rejected+b.Rejected
	}
	if reviews := all.Approved + all.Corrected + all.Rejected; reviews > 0 {
		all.Agreement = new(float64(all.Approved) / float64(reviews))
	}
	return all
}

// length writes a share of a chart's box.
func length(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) }

// percent words a share. Only all is 100%, and only none is 0%.
func percent(share *float64) string {
	switch {
	case share == nil:
		return "–"
	case *share == 0 || *share == 1:
		return fmt.Sprintf("%.0f%%", *share*100)
	}
	return fmt.Sprintf("%.0f%%", min(max(*share*100, 1), 99))
}

func dayName(ctx context.Context, day work.Day) string {
	date, _ := time.Parse(time.DateOnly, day.Date) // as package work wrote it
	return date.Format(ui.T(ctx, "Jan 2", "1월 2일"))
}

func bandName(ctx context.Context, b work.Band) string {
	switch {
	case b.From == 0:
		return ui.F(ctx, "under %.2f", "%.2f 미만", b.To)
	case b.To == 1:
		return ui.F(ctx, "%.2f or more", "%.2f 이상", b.From)
	}
	return fmt.Sprintf("%.2f – %.2f", b.From, b.To)
}
