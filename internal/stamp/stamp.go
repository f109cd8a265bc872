// Package stamp puts a seal and a photo on a filled form.
//
// The seal goes over each mark, such as (인), that follows the filler's own name.
// The photo goes into each 사진 box.
package stamp

import (
	"context"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/measure"
	"github.com/seogi/seogi/internal/vocab"
)

const (
	millimetre = 7200 / 25.4
	sealSize   = 5102 // 18 mm, that of the usual company seal
)

// A Job is one filled form and what to put on it.
type Job struct {
	Document *hwp.Document
	Analysis *form.Analysis
	Report   *form.Report
	Data     form.Record
	// Seal and Photo come from [NewSeal] and [NewPhoto]. Either may be nil.
	Seal, Photo *hwp.Image
	// Signer is the name, or the key of the name, whose seal it is. If it is
	// empty, the keys of the data decide.
	Signer string
	// Varying are the keys whose values differ between the rows of a batch. One
	// seal cannot be that of everybody they name.
	Varying    map[string]bool
	Vocabulary *vocab.Vocabulary
	Language   locale.Language
}

// A Result says where the pictures went, and what could not be done.
type Result struct {
	Seals, Photos []*hwp.Paragraph
	Warnings      []form.Notice
}

// Run edits the document.
func (j *Job) Run(ctx context.Context) (*Result, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result := new(Result)
	// The seal goes first: a photo in a text box may move the report's addresses.
	if j.Seal != nil {
		if err := j.seal(result); err != nil {
			return nil, err
		}
	}
	if j.Photo != nil {
		if err := j.photo(result); err != nil {
			return nil, err
		}
	}
	return result, nil
}

func (j *Job) photo(result *Result) error {
	for _, box := range j.photoBoxes() {
		kept := box
		if cell := box.Cell(); cell != nil {
			kept = cell.Paragraphs()[0]
		}
		if err := box.FitPicture(j.Photo); err != nil {
			return err
		}
		result.Photos = append(result.Photos, kept)
	}
	if len(result.Photos) == 0 {
		j.warn(result, "photo-no-box", "",
			"the photo was not added: the form has no empty 사진 box",
			"사진을 넣지 않았습니다. 양식에 비어 있는 사진 칸이 없습니다")
	}
	return nil
}

func (j *Job) seal(result *Result) error {
	all := j.signatures()
	own := j.own(all)
	switch {
	case len(own) > 0:
	case len(all) > 0 && len(keep(all, j.varies)) == len(all):
		j.warn(result, "seal-name-varies", all[0].Address(),
			"the seal was not added: the name before the mark differs from row to row, and a seal is one party's",
			"도장을 찍지 않았습니다. (인) 앞의 이름이 행마다 달라 같은 도장을 찍을 수 없습니다")
	case j.Signer != "":
		j.warn(result, "seal-no-mark", "",
			"the seal was not added: no mark such as (인) follows the signer's name",
			"도장을 찍지 않았습니다. 날인자의 이름 뒤에 (인) 같은 표시가 없습니다")
	case len(all) == 0:
		j.warn(result, "seal-no-mark", "",
			"the seal was not added: no mark such as (인) follows a name of your data; if the form has the name printed, give that as the signer",
			"도장을 찍지 않았습니다. 데이터에 있는 이름 뒤에 (인) 같은 표시가 없습니다. 양식에 이름이 인쇄되어 있다면 그 이름을 날인자로 지정해 주세요")
	default:
		j.warn(result, "seal-owner-unclear", all[0].Address(),
			"the seal was not added: the data does not show which mark is yours; give your name as the signer",
			"도장을 찍지 않았습니다. 어느 자리가 본인의 것인지 데이터로는 알 수 없습니다. 날인자의 이름을 지정해 주세요")
	}
	width, height := j.Seal.Fit(sealSize, sealSize)
	seen := map[mark]bool{}
	for _, s := range own {
		if seen[s.mark] {
			continue
		}
		if seen[s.mark] = true; s.isHandwritten() {
			j.warn(result, "seal-handwritten", s.Address(),
				"no seal here: the form asks for a signature by hand",
				"자필 서명을 요구하는 자리여서 도장을 찍지 않았습니다")
			continue
		}
		x, y := measure.Centre(s.Paragraph, s.start, s.end)
		x -= width / 2
		if room := s.Width() - width; s.Cell() != nil && room >= 0 {
			x = min(max(x, 0), room) // some programs cut off what leaves the cell
		}
		if err := s.FloatPicture(j.Seal, hwp.Placement{X: x, Y: y - height/2, Width: width, Height: height}); err != nil {
			return err
		}
		result.Seals = append(result.Seals, s.Paragraph)
	}
	return nil
}

func (j *Job) warn(result *Result, code, at, english, korean string) {
	result.Warnings = append(result.Warnings, form.Notice{Code: code, At: at, Message: j.Language.Text(english, korean)})
}
