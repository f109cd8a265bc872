package forms_test

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/web/webtest"
)

// post sends fields as the page does. A name with a dot in it is "field.filename".
func post(t *testing.T, url string, fields map[string]string) (status int, body string) {
	t.Helper()
	var sent bytes.Buffer
	form := multipart.NewWriter(&sent)
	for name, value := range fields {
		field, file, isFile := strings.Cut(name, ".")
		create := func() (io.Writer, error) { return form.CreateFormField(field) }
		if isFile {
			create = func() (io.Writer, error) { return form.CreateFormFile(field, file) }
		}
		w, err := create()
		if err == nil {
			_, err = io.WriteString(w, value)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := form.Close(); err != nil {
		t.Fatal(err)
	}
	response, err := http.Post(url+"?lang=en", form.FormDataContentType(), &sent)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, string(answer)
}

func TestBadInputIsExplained(t *testing.T) {
	content, err := os.ReadFile(exampleForm)
	if err != nil {
		t.Fatal(err)
	}
	type fields = map[string]string
	const file = "form.a.hwpx"
	form, server := string(content), webtest.Serve(t)
	for _, c := range []struct {
		path   string
		fields fields
		status int
		says   string
	}{
		{"/fill/preview", fields{}, 422, "Choose the form"},
		{"/fill/preview", fields{file: ""}, 422, `"location":"form"`},
		{"/fill/preview", fields{file: form, "edits": "{"}, 422, "could not be read"},
		{"/fill/preview", fields{file: form, "plan": `{"version": 1, "fingerprint": "another"}`}, 422, "do not fit this form"},
		{"/fill/preview", fields{file: form, "only": "9"}, 422, "do not fit this form"},
		{"/fill/preview", fields{file: form, "profile": "gone"}, 404, "no such profile"},
		{"/fill/preview", fields{file: form, "edits": `[{"blank": "t1:C1#0", "added_row": -5, "value": "x"}, {"blank": "nowhere", "keys": ["k"]}]`}, 200, `"ready":false`},
		{"/fill/download", fields{file: form}, 422, "Nothing is filled"},
		{"/batch/preview", fields{file: form, "sheet.a.csv": "회사명\n가나다\n", "row": "7"}, 200, `"ready":true`},
		{"/batch/preview", fields{file: form, "sheet.a.csv": "회사명,대표자,주소\n"}, 422, `"location":"sheet"`},
		{"/batch/preview", fields{file: form, "sheet.a.csv": "회사명,대표자\n" + strings.Repeat("가나다,김가나\n", 5001)}, 413, "5001 rows"},
		{"/batch/run", fields{file: form}, 422, "no row"},
		{"/batch/run", fields{file: form, "sheet.a.csv": "zzz,yyy\n1,2\n"}, 422, "No column"},
		{"/profiles/read", fields{}, 422, "No values"},
		{"/profiles", fields{}, 422, "did not arrive whole"},
	} {
		if status, body := post(t, server.URL+c.path, c.fields); status != c.status || !strings.Contains(body, c.says) {
			t.Errorf("%s: got %d %.300s, want %d and %q", c.path, status, body, c.status, c.says)
		}
	}
}
