package rest

import (
	"github.com/danielgtaylor/huma/v2"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/work"
)

type byName struct {
	Name string `path:"name"`
}

func (d *door) addActivities(g group) {
	answer(g, "GET /activities", "list-activities", "List the activities", func(c call, _ *none) (store.Page[work.Definition], error) {
		return whole(d.Work.Activities(c, c.who))
	})
	answer(g, "GET /activities/{name}", "get-activity", "Show an activity", func(c call, in *byName) (work.Definition, error) {
		return d.Work.Activity(c, c.who, in.Name)
	})
	put := answer(g, "PUT /activities/{name}", "put-activity", "Add or replace an activity", d.putActivity)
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

func (d *door) putActivity(c call, in *byName) (work.Definition, error) {
	if err := c.who.Require(account.Admin); err != nil {
		return work.Definition{}, err
	}
	text, err := c.body()
	if err != nil {
		return work.Definition{}, err
	}
	activity, err := work.ParseActivity(text)
	if err != nil {
		return work.Definition{}, err
	}
	if activity.Name != in.Name {
		return work.Definition{}, refuse.Invalid.Because("the activity's name differs from that in the path", "업무 이름이 경로에 적은 이름과 다릅니다")
	}
	return d.Work.PutActivity(c, c.who, activity)
}
