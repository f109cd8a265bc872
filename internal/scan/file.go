package scan

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/picture"
)

// An UnsupportedError is a file in a format that cannot be inspected.
type UnsupportedError struct{}

func (e UnsupportedError) Error() string { return e.Message(locale.English) }

// Message names the formats that can be.
func (UnsupportedError) Message(lang locale.Language) string {
	return lang.Text("this format cannot be inspected; save it as text, CSV, HWP, HWPX, XLSX or an image",
		"검사할 수 없는 형식입니다. 텍스트, CSV, HWP, HWPX, XLSX 또는 이미지로 저장해 주세요")
}

// File judges a file by its content: text, CSV, HWP, HWPX, XLSX or an image. The
// name only marks out CSV, and appears in errors. A file that cannot be read
// gives an error, never a report: an [UnsupportedError], a [*hwp.FileError], or
// another with a Message method.
func (s Scanner) File(ctx context.Context, name string, content []byte) (*Report, error) {
	extension := strings.ToLower(filepath.Ext(name))
	switch isText := IsText(content); {
	case isText && extension == ".csv":
		return delimited(Decode(content), ','), nil
	case isText && extension == ".tsv":
		return delimited(Decode(content), '\t'), nil
	case isText:
		return Lines(s.Outgoing(ctx, Decode(content), false)), nil
	case picture.Is(content):
		v, err := s.Image(ctx, content, false)
		if err != nil {
			return nil, err
		}
		return Lines(v), nil
	}
	doc, err := hwp.Parse(content)
	switch refusal, _ := errors.AsType[*hwp.FileError](err); {
	case err == nil:
		return s.ForOneFile().document(ctx, doc)
	case refusal.Kind == hwp.OtherOffice && refusal.Detail == "Excel":
		return s.ForOneFile().workbook(ctx, name, content)
	case slices.Contains([]hwp.Problem{hwp.Unknown, hwp.OtherOffice, hwp.PDF, hwp.DOCX}, refusal.Kind):
		return nil, UnsupportedError{}
	}
	return nil, err
}
