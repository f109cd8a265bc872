package refuse

import (
	"strings"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/locale"
)

const (
	fetchAgain = "파일을 다시 내려받거나 복사해 주세요"
	saveAgain  = "한컴오피스에서 열어 HWP나 HWPX로 다시 저장해 주세요"
	askForForm = "양식의 HWP 또는 HWPX 파일을 구해 주세요"
)

// refusals has each kind of refused file's code and Korean wording. The English
// is the error's own.
var refusals = map[hwp.Problem]struct{ code, what, remedy string }{
	hwp.Empty:          {"empty-file", "빈 파일입니다", fetchAgain},
	hwp.Truncated:      {"truncated", "중간에 잘린 파일입니다", fetchAgain},
	hwp.Damaged:        {"damaged", "손상된 파일입니다", "파일을 다시 내려받거나, " + saveAgain},
	hwp.TooLarge:       {"too-large", "문서가 너무 큽니다", "필요한 쪽만 따로 저장해 주세요"},
	hwp.Password:       {"password", "암호가 걸린 문서입니다", "한컴오피스에서 열어 암호를 해제한 뒤 저장해 주세요"},
	hwp.DRM:            {"drm", "문서 보안(DRM)으로 잠긴 파일입니다", "보안을 해제(반출)한 사본을 사용해 주세요"},
	hwp.HWP3:           {"hwp3", "한글 97 이전의 옛 형식(HWP 3)입니다", saveAgain},
	hwp.HWPML:          {"hwpml", "HWPML(.hml) 파일입니다", saveAgain},
	hwp.PDF:            {"pdf", "PDF 파일입니다", askForForm},
	hwp.DOCX:           {"docx", "워드(DOCX) 문서입니다", "양식의 HWP 파일을 구하거나, " + saveAgain},
	hwp.OtherOffice:    {"other-office", "한글 문서가 아닌 다른 오피스 문서입니다", askForForm},
	hwp.Unknown:        {"unknown-format", "HWP나 HWPX 파일이 아닙니다", "맞는 파일인지 확인해 주세요"},
	hwp.Distribution:   {"distribution", "배포용 문서라서 고칠 수 없습니다", "작성 기관에 편집할 수 있는 파일을 요청해 주세요"},
	hwp.TrackedChanges: {"tracked-changes", "변경 내용 추적이 켜진 문서라서 고칠 수 없습니다", "한컴오피스에서 변경 내용을 적용하거나 취소하고, 추적을 끈 뒤 저장해 주세요"},
	hwp.Signed:         {"signed", "전자 서명된 문서라서 고치면 서명이 무효가 됩니다", "작성 기관에 서명하지 않은 파일을 요청해 주세요"},
}

// Document names what a refused file is, and what to do about it. The code is
// stable, for programs.
func Document(e *hwp.FileError, lang locale.Language) (code, what, remedy string) {
	wording := refusals[e.Kind]
	what, remedy, _ = strings.Cut((&hwp.FileError{Kind: e.Kind}).Error(), ": ")
	if lang == locale.Korean {
		what, remedy = wording.what, wording.remedy
	}
	if e.Detail != "" {
		what += " (" + e.Detail + ")"
	}
	return wording.code, what, remedy
}
