package rest

import (
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/work"
)

// Sharing tells a user's own files from the tenant's.
type Sharing struct {
	Shared bool `query:"shared" doc:"The whole tenant's, and not just your own."`
}

type fileQuery struct {
	Sharing
	Paging
}

func (d *door) addFiles(g group) {
	upload := answer(g, "POST /files", "upload-file", "Store a file, for items to name by its ID", d.upload, created)
	upload.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
		"multipart/form-data": {Schema: &huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{"file": binary}, Required: []string{"file"}}},
	}}
	answer(g, "GET /files", "list-files", "List stored files, newest first", func(c call, q *fileQuery) (store.Page[work.File], error) {
		return d.Work.Files(c, c.who, q.Shared, q.cursor())
	})
	download := register(g, "GET /files/{id}", "download-file", "Download an upload, or a file of an item",
		func(c call, in *ByID) (*huma.StreamResponse, error) {
			f, content, err := d.Work.Download(c, c.who, in.ID)
			return c.download(f.Name, content), err
		})
	download.Responses["200"].Content = map[string]*huma.MediaType{"application/octet-stream": {Schema: binary}}
	act(g, "DELETE /files/{id}", "delete-file", "Delete an upload, or withdraw a shared file", func(c call, in *ByID) error {
		return d.Work.DeleteFile(c, c.who, in.ID)
	})
}

func (d *door) upload(c call, in *Sharing) (work.File, error) {
	var parts []part
	err := c.eachPart(func(p part) error {
		parts = append(parts, p)
		return nil
	})
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return work.File{}, err
	}
	if len(parts) != 1 || parts[0].field != "file" || parts[0].name == "" {
		return work.File{}, refuse.Invalid.Because(`send one file, as the field "file" of multipart/form-data`, "파일 하나를 multipart/form-data의 file 필드로 보내 주세요")
	}
	return d.Work.Upload(c, c.who, parts[0].name, parts[0].content, in.Shared)
}
