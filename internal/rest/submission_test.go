package rest

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/refuse"
)

// Whatever cannot be read is the client's to mend, and never a fault of the server.
func FuzzSubmission(f *testing.F) {
	const multipart = "multipart/form-data; boundary=b"
	f.Add("application/json", `{"activity": "fill", "data": {"a": 1}, "files": [{"name": "a", "content": "YQ=="}]}`)
	f.Add("", `{"files": 1} {`)
	f.Add(multipart, "--b\r\nContent-Disposition: form-data; name=plan\r\n\r\n{}\r\n--b--")
	f.Add(multipart, "--b\r\nContent-Disposition: form-data; name=form; filename=a\r\n\r\ncut sh")
	f.Fuzz(func(t *testing.T, contentType, body string) {
		r := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body))
		r.Header.Set("Content-Type", contentType)
		_, err := call{r: r}.submission()
		if _, refused := errors.AsType[*refuse.Error](err); err != nil && !refused {
			t.Errorf("got %v", err)
		}
	})
}
