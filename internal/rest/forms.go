package rest

import (
	"encoding/json"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/work"
)

type filling struct {
	Output string `query:"output" enum:"json,file" default:"json" doc:"With file, the answer is the document: of a batch the zip, or the merged one if asked for."`
}

func (d *door) addForms(g group) {
	inspect := answer(g, "POST /inspect", "inspect-form", "List a form's blanks", func(c call, _ *none) (*form.Analysis, error) {
		return inTurn(d, c, func(sub work.Submission) (*form.Analysis, error) { return d.Work.Inspect(c, c.who, sub) })
	})
	fill := register(g, "POST /fill", "fill-form", "Fill a form at once, keeping nothing", d.fill(work.Fill))
	batch := register(g, "POST /batch", "batch-form", "Fill a form for each row of a sheet at once, keeping nothing", d.fill(work.Batch))
	for _, op := range []*huma.Operation{inspect, fill, batch} {
		op.RequestBody = submissionBody(g)
	}
	for _, op := range []*huma.Operation{fill, batch} {
		op.Responses["200"].Content = map[string]*huma.MediaType{"application/json": mediaOf[work.Filled](g), "application/octet-stream": {Schema: binary}}
	}

	act(g, "DELETE /memory", "forget-corrections", "Empty the tenant's memory of corrections", func(c call, _ *none) error {
		_, err := d.Work.Forget(c, c.who)
		return err
	})
}

// inTurn reads a submission, and works on it when a turn is free.
func inTurn[T any](d *door, c call, do func(work.Submission) (T, error)) (nothing T, err error) {
	sub, err := c.submission()
	if err != nil {
		return nothing, err
	}
	select {
	case d.turns <- struct{}{}:
		defer func() { <-d.turns }()
		return do(sub)
	case <-c.Done():
		return nothing, c.Err()
	}
}

func (d *door) fill(activity string) func(call, *filling) (*huma.StreamResponse, error) {
	return func(c call, in *filling) (*huma.StreamResponse, error) {
		filled, err := inTurn(d, c, func(sub work.Submission) (work.Filled, error) {
			sub.Activity = activity
			return d.Work.Fill(c, c.who, sub)
		})
		switch {
		case err != nil:
			return nil, err
		case in.Output == "json":
			return &huma.StreamResponse{Body: func(huma.Context) {
				c.w.Header().Set("Content-Type", "application/json")
				_ = json.NewEncoder(c.w).Encode(filled) // the client has gone
			}}, nil
		case len(filled.Documents) == 0:
			return nil, refuse.Invalid.Because("no blank could be filled; ask without output=file to see why",
				"채울 수 있는 칸이 없습니다. output=file을 빼고 요청하면 이유를 볼 수 있습니다")
		}
		c.w.Header().Set("Seogi-Confidence", strconv.FormatFloat(filled.Gate.Confidence, 'f', -1, 64))
		for _, hold := range filled.Gate.Holds {
			c.w.Header().Add("Seogi-Hold", string(hold))
		}
		last := filled.Documents[len(filled.Documents)-1]
		return c.download(last.Name, last.Content), nil
	}
}

func (c call) download(name string, content []byte) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(huma.Context) { api.Download(c.w, name, content) }}
}
