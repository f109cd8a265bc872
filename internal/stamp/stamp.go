// Package stamp puts a seal and a photo on a filled form.
//
// The seal goes over each mark, such as (인), that follows a name which the fill
// wrote and which is the filler's own. The photo goes into each 사진 box.
package stamp

import (
	"context"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/measure"
	"github.com/seogi/seogi/internal/vocab"
)

// The codes of the warnings.
const (
	CodeNoMark      = "seal-no-mark"
	CodeUnclear     = "seal-owner-unclear"
	CodeHandwritten = "seal-handwritten"
	CodeNoBox       = "photo-no-box"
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
	// Seal and Photo come from [NewSeal] and [NewPhoto]. Either may be nil.
	Seal, Photo *hwp.Image
	// Signer is the name, or the key of the name, whose seal it is. If it is
	// empty, the keys of the data decide.
	Signer     string
	Vocabulary *vocab.Vocabulary
	Language   locale.Language
}

// Run edits the document and returns what it could not do.
func (j *Job) Run(ctx context.Context) (warnings []form.Notice, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// The seal goes first: a photo in a text box may move the report's addresses.
	if j.Seal != nil {
		if warnings, err = j.seal(); err != nil {
			return nil, err
		}
	}
	if j.Photo == nil {
		return warnings, nil
	}
	boxes := j.photoBoxes()
	for _, box := range boxes {
		if err := box.FitPicture(j.Photo); err != nil {
			return nil, err
		}
	}
	if len(boxes) == 0 {
		warnings = append(warnings, j.notice(CodeNoBox, "",
			"the photo was not added: the form has no empty 사진 box",
			"사진을 넣지 않았습니다. 양식에 비어 있는 사진 칸이 없습니다"))
	}
	return warnings, nil
}

func (j *Job) seal() (warnings []form.Notice, err error) {
	all := j.signatures()
	own := j.own(all)
	switch {
	case len(all) == 0:
		return []form.Notice{j.notice(CodeNoMark, "",
			"the seal was not added: no mark such as (인) follows a name that was filled in",
			"도장을 찍지 않았습니다. 채워 넣은 이름 뒤에 (인) 같은 표시가 없습니다")}, nil
	case len(own) == 0 && j.Signer != "":
		return []form.Notice{j.notice(CodeNoMark, "",
			"the seal was not added: no mark such as (인) follows the name of the given signer",
			"도장을 찍지 않았습니다. 지정한 날인자의 이름 뒤에 (인) 같은 표시가 없습니다")}, nil
	case len(own) == 0:
		return []form.Notice{j.notice(CodeUnclear, all[0].Address(),
			"the seal was not added: the data does not show which mark is yours; put your own name under the key 본인.성명",
			"도장을 찍지 않았습니다. 어느 자리가 본인의 것인지 자료로 알 수 없습니다. 본인 이름을 '본인.성명' 항목에 적어 주세요")}, nil
	}
	width, height := j.Seal.Fit(sealSize, sealSize)
	sealed := map[mark]bool{}
	for _, s := range own {
		if sealed[s.mark] {
			continue
		}
		if sealed[s.mark] = true; s.isHandwritten() {
			warnings = append(warnings, j.notice(CodeHandwritten, s.Address(),
				"no seal here: the form asks for a signature by hand",
				"자필 서명을 요구하는 자리여서 도장을 찍지 않았습니다"))
			continue
		}
		x, y := measure.Centre(s.Paragraph, s.start, s.end)
		if err := s.FloatPicture(j.Seal, hwp.Placement{X: x - width/2, Y: y - height/2, Width: width, Height: height}); err != nil {
			return nil, err
		}
	}
	return warnings, nil
}

func (j *Job) notice(code, at, english, korean string) form.Notice {
	return form.Notice{Code: code, At: at, Message: j.Language.Text(english, korean)}
}
