package ui

import (
	"errors"
	"io"
	"math"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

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
	h := r.Writer.Header()
	h.Set("Content-Type", "application/octet-stream")
	h.Set("Content-Length", strconv.Itoa(len(content)))
	h.Set("Content-Disposition", "attachment; filename*=UTF-8''"+strings.ReplaceAll(url.QueryEscape(SafeName(name)), "+", "%20"))
	_, _ = r.Writer.Write(content) // the browser has gone
	return nil
}

// SafeName returns a file name without folders, and without the characters that
// Windows refuses or that could disguise its extension.
func SafeName(name string) string {
	const longest = 80 // letters: 240 bytes of Hangul
	name = strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune(`<>:"|?*`, r):
			return '_'
		case unicode.In(r, unicode.Cc, unicode.Cf) || r == unicode.ReplacementChar:
			return -1
		}
		return r
	}, name[strings.LastIndexAny(name, `/\`)+1:])
	letters := []rune(strings.Trim(name, ". "))
	if len(letters) > longest {
		extension := []rune(path.Ext(string(letters[len(letters)-6:])))
		letters = append(letters[:longest-len(extension)], extension...)
	}
	if len(letters) == 0 {
		return "download"
	}
	return string(letters)
}
