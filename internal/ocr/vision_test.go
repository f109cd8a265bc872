package ocr

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"testing"

	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/llmtest"
)

func TestVision(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 40, 20))); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		answer  string
		trusted bool
		want    string
		err     error
	}{
		{`{"lines":["계좌","110-234"]}`, true, "계좌\n110-234", nil},
		{`{"lines":[]}`, true, "", nil},
		{"I cannot read ID cards.", true, "", ErrFailed},
		{`{"error":"no"}`, true, "", ErrFailed},
		{`{"lines":[]}`, false, "", ErrFailed},
	} {
		model := llmtest.Script(llmtest.Say(test.answer))
		got, err := Vision{llm.Guard(model, llm.Policy{Trusted: test.trusted, FreeText: true})}.Read(t.Context(), file.Bytes())
		if sent := len(model.Requests()) > 0; got != test.want || !errors.Is(err, test.err) || sent != test.trusted {
			t.Errorf("%+v: got %q, %v; sent: %t", test, got, err, sent)
		}
	}
}
