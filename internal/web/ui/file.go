package ui

import (
	"errors"
	"io"
	"math"
	"net/http"

	"golang.org/x/text/unicode/norm"

	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/refuse"
)

// A File is an upload.
type File struct {
	Name    string
	Content []byte
}

// ReadForm parses the posted form. Uploads stay in memory, within the server's
// limit on a request, and never reach a temporary file.
func (r *Request) ReadForm() error {
	err := r.ParseMultipartForm(math.MaxInt32)
	if err == nil || errors.Is(err, http.ErrNotMultipart) {
		return nil
	}
	if e, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return refuse.TooLarge.Because("The files are over the limit of %d MB. Send smaller ones.", "파일이 한도(%d MB)를 넘습니다. 더 작은 파일로 보내 주세요.", e.Limit>>20)
	}
	return refuse.Invalid.Because("What was sent did not arrive whole. Try again, with fewer files.", "보낸 내용이 온전히 도착하지 않았습니다. 파일 수를 줄여 다시 시도해 주세요.")
}

// Files returns the uploads of a field.
func (r *Request) Files(field string) ([]File, error) {
	if err := r.ReadForm(); err != nil || r.MultipartForm == nil {
		return nil, err
	}
	var files []File
	for _, header := range r.MultipartForm.File[field] {
		opened, err := header.Open()
		if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(opened)
		if err := errors.Join(err, opened.Close()); err != nil {
			return nil, err
		}
		files = append(files, File{norm.NFC.String(header.Filename), content}) // macOS sends Hangul in pieces
	}
	return files, nil
}

// File returns the first upload of a field, or the zero File.
func (r *Request) File(field string) (File, error) {
	files, err := r.Files(field)
	if len(files) == 0 {
		return File{}, err
	}
	return files[0], nil
}

// Download answers with a file that a browser saves, and never shows or runs.
func (r *Request) Download(name string, content []byte) error {
	api.Download(r.Writer, name, content)
	return nil
}
