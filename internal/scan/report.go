package scan

import (
	"slices"

	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/internal/locale"
)

// A Report is the verdict on a file. Its first fields are those of a
// [guard.Verdict], and its slices are never nil.
type Report struct {
	Risk    guard.Risk `json:"risk_level"`
	Reasons []string   `json:"reasons"`
	Action  string     `json:"recommended_action"`
	Secret  bool       `json:"is_secret_recommended"`

	Findings []Finding `json:"findings"`
	// Uninspected lists the parts that the verdict does not cover.
	Uninspected []Gap  `json:"uninspected"`
	Notice      string `json:"notice,omitempty"`
}

// A Finding is a value and where it is. Its offsets are into the text of that place.
type Finding struct {
	guard.Finding
	// Place is a line and column (3:14), a cell or paragraph of a document
	// (t2:B3, p7), a cell of a sheet (직원!C5), or the name of a part of the file.
	Place string `json:"place"`
	// Label is the text beside or above the place that says what the value is.
	Label string `json:"label,omitempty"`
	// Hidden is set for text that the page does not show.
	Hidden bool `json:"hidden,omitempty"`
	// Picture is set for text read in a picture inside the file.
	Picture bool `json:"picture,omitempty"`
}

// A Gap is a part of a file that could not be inspected.
type Gap struct {
	Part  string `json:"part"`
	Cause Cause  `json:"cause"`
}

// A Cause says why there is a [Gap].
type Cause string

// The causes.
const (
	Opaque  Cause = "opaque"     // an embedded object or a history
	Skipped Cause = "skipped"    // a picture, by [Scanner.SkipPictures]
	NoOCR   Cause = "no-ocr"     // a picture, with no engine to read it
	Unread  Cause = "unreadable" // a picture on which the engine failed

	OutOfTime Cause = "out-of-time" // a picture, after those before it took all the file's time
)

// Message words the cause.
func (c Cause) Message(lang locale.Language) string {
	switch c {
	case Skipped:
		return lang.Text("a picture, left unread on request", "요청에 따라 읽지 않은 그림")
	case NoOCR:
		return lang.Text("a picture; install tesseract with Korean to have it read", "그림 (tesseract와 한국어 데이터를 설치하면 읽을 수 있습니다)")
	case Unread:
		return lang.Text("a picture that could not be read", "읽지 못한 그림")
	case OutOfTime:
		return lang.Text("a picture that there was no time left for; inspect the file in parts", "제한 시간이 지나 읽지 못한 그림 (파일을 나누어 검사해 주세요)")
	default:
		return lang.Text("an embedded object or a history, in which only plain text can be seen", "삽입된 개체 또는 문서 이력 (그대로 드러난 글자만 확인했습니다)")
	}
}

// A collector gathers what goes into a [Report].
type collector struct {
	findings []Finding
	gaps     []Gap
}

// add adds findings that share a place.
func (c *collector) add(at Finding, found []guard.Finding) {
	for _, at.Finding = range found {
		c.findings = append(c.findings, at)
	}
}

func (c *collector) report() *Report {
	var types []guard.Finding
	for _, f := range c.findings {
		if one := (guard.Finding{Type: f.Type}); !slices.Contains(types, one) {
			types = append(types, one)
		}
	}
	return c.reportAs(guard.Judge("", types))
}

func (c *collector) reportAs(v guard.Verdict) *Report {
	return &Report{v.Risk, v.Reasons, v.Action, v.Secret, append([]Finding{}, c.findings...), append([]Gap{}, c.gaps...), v.Notice}
}
