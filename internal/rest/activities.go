package rest

import (
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/work"
)

type byName struct {
	Name string `path:"name"`
}

// An activityEdit may say which definition it was made from.
type activityEdit struct {
	Name    string `path:"name"`
	IfMatch string `header:"If-Match" doc:"The ETag of the activity as it was read. If that has changed since, the answer is 409."`
}

type taggedActivity struct {
	ETag string `header:"ETag"`
	Body work.Definition
}

func tagged(d work.Definition, err error) (*taggedActivity, error) {
	return &taggedActivity{`"` + d.Revision() + `"`, d}, err
}

func (d *door) addActivities(g group) {
	answer(g, "GET /activities", "list-activities", "List the activities", func(c call, _ *none) (store.Page[work.Definition], error) {
		return whole(d.Work.Activities(c, c.who))
	})
	register(g, "GET /activities/{name}", "get-activity", "Show an activity", func(c call, in *byName) (*taggedActivity, error) {
		return tagged(d.Work.Activity(c, c.who, in.Name))
	})
	put := register(g, "PUT /activities/{name}", "put-activity", "Add or replace an activity", d.putActivity)
	put.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
		"application/json": mediaOf[work.Activity](g), "application/yaml": mediaOf[work.Activity](g),
	}}
	answer(g, "GET /tools", "list-tools", "List the tools that an activity may name", func(c call, _ *none) (store.Page[work.Tool], error) {
		return whole(d.Work.Tools(c, c.who))
	})
	act(g, "DELETE /activities/{name}", "delete-activity", "Remove an activity", func(c call, in *byName) error {
		return d.Work.DeleteActivity(c, c.who, in.Name)
	})
}

func (d *door) putActivity(c call, in *activityEdit) (*taggedActivity, error) {
	if err := c.who.Require(account.Admin); err != nil {
		return nil, err
	}
	text, err := c.body()
	if err != nil {
		return nil, err
	}
	activity, err := work.ParseActivity(text)
	if err != nil {
		return nil, err
	}
	if activity.Name != in.Name {
		return nil, refuse.Invalid.Because("the activity's name differs from that in the path", "업무 이름이 경로에 적은 이름과 다릅니다")
	}
	if in.IfMatch == "" {
		return tagged(d.Work.PutActivity(c, c.who, activity))
	}
	// A proxy that compresses the answer weakens its tag.
	return tagged(d.Work.UpdateActivity(c, c.who, activity, strings.Trim(strings.TrimPrefix(in.IfMatch, "W/"), `"`)))
}
