package rest_test

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
)

// mark is in all that the first tenant writes.
const mark = "firstsown"

var (
	parameter = regexp.MustCompile(`\{\w+\}`)
	public    = []string{"GET /api/agents/health", "GET /healthz", "GET /readyz", "POST /api/v1/sessions"}
)

// routes lists those of the OpenAPI document, and which of them it calls public.
func (c client) routes() (all, open []string) {
	type operation struct{ Security []map[string]any }
	document := decoded[struct {
		Paths map[string]map[string]operation
	}](c.want(200, "GET ~/openapi.json", nil))
	for path, operations := range document.Paths {
		for method, op := range operations {
			route := strings.ToUpper(method) + " " + path
			if all = append(all, route); len(op.Security) == 1 && len(op.Security[0]) == 0 {
				open = append(open, route)
			}
		}
	}
	slices.Sort(all)
	slices.Sort(open)
	return all, open
}

func aim(route, id string) string {
	return strings.Replace(parameter.ReplaceAllLiteralString(route, id), " ", " ~", 1)
}

// stock gives a tenant some of everything, and returns their IDs by the route that lists or makes them.
func stock(c client) map[string][]string {
	c.want(200, "PUT /activities/fill", reviewAll)
	c.want(200, "PUT /activities/"+mark, "{name: "+mark+", instruction: Add., tools: [calculate]}")
	c.want(200, "PUT /settings", `{"retention_days": 7, "webhook_url": ""}`)
	c.want(201, "POST /files", fields{"file=@참가신청서.hwpx"})
	shared := c.want(201, "POST /files?shared=true", fields{"file=@회사.yaml"}).at("id")
	filled := c.want(201, "POST /items?wait=120", append(filling, "title="+mark), `"SUBMITTED"`)
	c.want(201, "POST /items?wait=120", `{"activity": "`+mark+`", "request": "`+mark+`"}`, `"waiting":"approval"`)
	c.want(201, "POST /items?wait=120", fields{"activity=fill", "form=@회사.yaml", "data=@회사.yaml"}, `"MANUAL"`)
	closed := c.want(201, "POST /items?wait=120", filling).at("id")
	c.want(200, "POST /items/"+closed+"/approve", nil)
	until := c.follow("/events")
	c.chat()
	until("event: approval")

	ids := map[string][]string{"activities": {mark}, "users": {mark}, "files": {shared, filled.at("files", 2, "id")}}
	for _, list := range []string{"items", "approvals", "notifications", "files", "users", "tokens", "runs"} {
		for _, thing := range decoded[store.Page[struct{ ID string }]](c.want(200, "GET /"+list, nil, `"id"`)).Items {
			ids[list] = append(ids[list], thing.ID)
		}
	}
	return ids
}

func TestNobodyElseGetsAnything(t *testing.T) {
	storetest.EachPlace(t, func(t *testing.T, place store.Options) {
		db := storetest.Open(t, place)
		stranger := serve(t, place, "")
		first, second := stranger.admin(db, "first", mark), stranger.admin(db, "second", "other")
		ids := stock(first)
		all := slices.Concat(slices.Collect(maps.Values(ids))...)
		state := func() (text string) {
			for _, list := range []string{"audit?limit=200", "items", "approvals", "notifications", "files", "files?shared=true", "activities", "users", "settings"} {
				text += first.want(200, "GET /"+list, nil).body
			}
			return text
		}
		before := state()
		tellsNothing := func(route string, r reply, asked string) {
			t.Helper()
			for _, id := range all {
				if !strings.Contains(asked, id) && strings.Contains(r.body, id) {
					t.Errorf("%s gave away %s: %.300s", route, id, r.body)
				}
			}
		}

		routes, open := first.routes()
		if !slices.Equal(open, public) {
			t.Errorf("the document calls these public: %q", open)
		}
		for _, route := range append(routes, "GET /openapi.json", "GET /", "GET /no/such/page") {
			id := "x"
			if own := ids[kindOf(route)]; own != nil {
				id = own[0]
			}
			for _, c := range []client{stranger, stranger.bearing("seogi_WRONG"), stranger.with("Cookie", "seogi_session=WRONG")} {
				r := c.do(aim(route, id), "{}")
				if tellsNothing(route, r, ""); (r.status == http.StatusUnauthorized) == slices.Contains(public, route) {
					t.Errorf("%s: a stranger got %d %s", route, r.status, r.body)
				}
			}
		}

		heard := second.follow("/events")
		for _, route := range routes {
			if !parameter.MatchString(route) {
				if route == "GET /api/v1/events" {
					continue // see heard
				}
				r := second.do(aim(route, "")+"?limit=200&shared=true", "{}")
				if tellsNothing(route, r, ""); r.status >= 500 || r.status == 0 {
					t.Errorf("%s: another tenant got %d %s", route, r.status, r.body)
				}
				continue
			}
			own := ids[kindOf(route)]
			if own == nil {
				t.Errorf("%s: give the first tenant one of these in stock", route)
			}
			if strings.HasPrefix(route, "GET") && !strings.HasSuffix(route, "/events") {
				first.want(200, aim(route, own[0]), nil)
			}
			if route == "PUT /api/v1/activities/{name}" {
				continue // names are each tenant's own, so this makes one: see below
			}
			for _, id := range append(own, store.NewID(), "%00", "%ff") {
				r := second.do(aim(route, id), "{}")
				if tellsNothing(route, r, id); r.status != http.StatusNotFound {
					t.Errorf("%s of %s: another tenant got %d %s", route, id, r.status, r.body)
				}
			}
		}

		// IDs can also be sent in a body or a query.
		for _, file := range ids["files"] {
			for _, route := range []string{"POST /items", "POST /fill"} {
				second.want(404, route, fields{"activity=fill", "form=" + file, "data=@회사.yaml"})
			}
			second.want(404, "POST /inspect", fields{"form=" + file})
		}
		second.want(404, "POST /items", `{"activity": "`+mark+`", "request": "x"}`)
		second.want(404, "POST /tokens", `{"name": "x", "user": "`+ids["users"][1]+`"}`)
		second.want(200, "GET /audit?subject="+ids["items"][0], nil, `"items":[]`)
		second.want(200, "GET /counts", nil, `"todo":0,"in_progress":0,"submitted":0,"approvals":0,"unread":0`)
		second.want(200, "GET /failures", nil, `"items":[]`)
		second.want(200, "GET /dashboard", nil, `"total":{"automatic":0,"review":0,"manual":0,"failed":0`)
		second.want(200, "GET /settings", nil, `"retention_days":0`)
		second.want(401, "GET ~/metrics", nil)
		second.want(200, "PUT /activities/"+mark, "{name: "+mark+", instruction: Another.}")
		stranger.want(401, "POST /sessions", `{"tenant": "second", "login": "`+mark+`", "password": "`+password+`"}`)
		if after := state(); after != before {
			t.Errorf("the first tenant's data changed from\n%s\nto\n%s", before, after)
		}

		first.want(201, "POST /items?wait=120", filling)
		last := second.want(201, "POST /items", filling).at("id")
		if events := heard(last); strings.Count(events, "data:") != 1 {
			t.Errorf("another tenant heard %s", events)
		}
		t.Logf("%d routes, %d IDs", len(routes), len(all))
	})
}

// kindOf returns the part of a route's path that comes before its parameter.
func kindOf(route string) string {
	before, _, _ := strings.Cut(route, "/{")
	return before[strings.LastIndex(before, "/")+1:]
}
