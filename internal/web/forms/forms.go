// Package forms is the pages that fill forms: one at a time, a batch, and the
// profiles that they draw on.
//
// The server keeps nothing of a fill. The browser holds the files and the user's
// edits, and sends all of them with every change. So a restart loses no work, any
// of several servers can answer, and no form is left behind to be erased.
package forms

import (
	"golang.org/x/sync/semaphore"

	"github.com/seogi/seogi/examples"
	"github.com/seogi/seogi/internal/profile"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/web/ui"
	"github.com/seogi/seogi/internal/work"
	"github.com/seogi/seogi/llm"
)

// Options are what the pages work with.
type Options struct {
	Profiles *profile.Service
	// Work has the operator's settings for filling forms, and each tenant's memory.
	Work *work.Service
	// Model, if set, helps with the blanks that the rules leave open.
	Model *llm.Guarded
}

type pages struct {
	Options
	batches *semaphore.Weighted
}

// Add adds the pages, and their links.
func Add(site *ui.Site, opts Options) {
	p := &pages{opts, semaphore.NewWeighted(maxBatches)}
	site.Link(ui.Link{Path: "/fill", English: "Fill", Korean: "양식 채우기"})
	site.Link(ui.Link{Path: "/batch", English: "Batch", Korean: "여러 장 만들기"})
	site.Link(ui.Link{Path: "/profiles", English: "Profiles", Korean: "프로필"})

	site.Handle("GET /{$}", func(r *ui.Request) error { return r.Redirect("/fill") })
	site.Handle("GET /examples/{name}", example)

	site.Handle("GET /fill", p.fillPage)
	site.Handle("POST /fill/preview", p.previewFill)
	site.Handle("POST /fill/download", p.downloadFill)

	site.Handle("GET /batch", p.batchPage)
	site.Handle("POST /batch/preview", p.previewBatch)
	site.Handle("POST /batch/run", p.runBatch)

	site.Handle("GET /profiles", p.profilesPage)
	site.Handle("GET /profiles/{id}", p.profilePage)
	site.Handle("POST /profiles", p.saveProfile)
	site.Handle("POST /profiles/read", p.readProfile)
	site.Handle("POST /profiles/{id}/delete", p.deleteProfile)
}

func example(r *ui.Request) error {
	content, err := examples.Files.ReadFile(r.PathValue("name"))
	if err != nil {
		return refuse.NotFound.Because("There is no such example.", "그런 예시는 없습니다.")
	}
	return r.Download(r.PathValue("name"), content)
}
