package chat

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/picture"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/scan"
	"github.com/seogi/seogi/internal/store"
)

const (
	checkTime   = 90 * time.Second
	receiptTime = time.Hour
	maxFileName = 255
)

// A Draft is a message that has yet to be sent: text, a file, or both.
type Draft struct {
	Text string
	// FileName is empty where there is no file.
	FileName string
	File     []byte
}

// tidy returns a draft as it is checked and stored, or why it cannot be.
func (d Draft) tidy() (Draft, error) {
	d.Text = strings.TrimSpace(strings.ReplaceAll(d.Text, "\r\n", "\n"))
	switch hasFile := d.FileName != "" || len(d.File) > 0; {
	case d.Text == "" && !hasFile:
		return d, refuse.Invalid.Because("Write something, or attach a file.", "내용을 쓰거나 파일을 첨부해 주세요.")
	case !utf8.ValidString(d.Text):
		return d, refuse.Invalid.Because("The text is not UTF-8.", "내용이 UTF-8이 아닙니다.")
	case utf8.RuneCountInString(d.Text) > MaxText:
		return d, refuse.TooLarge.Because("A message can have %d characters. Split it, or attach it as a file.",
			"메시지는 %d자까지 보낼 수 있습니다. 나누어 보내거나 파일로 첨부해 주세요.", MaxText)
	case len(d.File) > MaxFileSize:
		return d, refuse.TooLarge.Because("A file can have %d MB. Attach a smaller one.", "파일은 %d MB까지 보낼 수 있습니다. 더 작은 파일을 첨부해 주세요.", MaxFileSize>>20)
	case hasFile && len(d.File) == 0:
		return d, refuse.Invalid.Because("The file is empty.", "빈 파일은 보낼 수 없습니다.")
	case hasFile && (d.FileName == "" || !store.IsLine(d.FileName, maxFileName)):
		return d, refuse.Invalid.Because("Give the file a name of at most %d characters.", "파일 이름을 %d자 이내로 바꿔 주세요.", maxFileName)
	}
	return d, nil
}

// A Verdict is the guard's on a whole draft: its text, its file and the file's name.
type Verdict struct {
	Risk guard.Risk
	// Found has one finding of each type, with no place or value.
	Found []guard.Finding
	// Reasons and Action are in Korean.
	Reasons []string
	Action  string
	// Unchecked says what could not be inspected, and why. Risk does not cover that.
	Unchecked []Wording
	// Masking is how the draft can be sent masked, and MaskedText the text that it would then have.
	Masking    Masking
	MaskedText string
	// Warning is what the readers of the message would be told.
	Warning *Warning
	// Receipt lets [Service.Send] know that this user was given this verdict on this draft.
	Receipt string `json:"-"`
}

// Clear reports whether the draft can go without its sender being asked.
func (v Verdict) Clear() bool { return v.Risk == guard.Low && len(v.Unchecked) == 0 }

// A Masking is what sending masked does with a draft's file.
type Masking string

// The ways of masking. All mask the text, and the file's name.
const (
	MaskNothing  Masking = ""         // there is nothing to mask, or no way to
	MaskText     Masking = "text"     // a file needs none
	MaskDocument Masking = "document" // the file is masked in its own format
	MaskImage    Masking = "image"    // the image gives way to the text that was read in it
)

// Check runs the guard on a draft, and keeps nothing. A guard that fails is not
// an error: the verdict says what went unchecked.
func (s *Service) Check(ctx context.Context, who account.User, d Draft) (v Verdict, err error) {
	if err := who.Require(account.Member); err != nil {
		return Verdict{}, err
	}
	if d, err = d.tidy(); err != nil {
		return Verdict{}, err
	}
	if v, err = s.judge(ctx, d); err != nil {
		return Verdict{}, err
	}
	sealed, err := s.db.SealJSON(receiptPlace(who, d), receipt{v, store.Now().Add(receiptTime)})
	v.Receipt = base64.RawURLEncoding.EncodeToString(sealed)
	return v, err
}

// A receipt travels sealed with the sender. So any server can take the message,
// and none reads an image twice.
type receipt struct {
	Verdict Verdict
	Expires time.Time
}

func receiptPlace(who account.User, d Draft) string {
	return fmt.Sprintf("receipt/1/%s/%x/%x", who.ID, sha256.Sum256(fmt.Appendf(nil, "%q %q", d.Text, d.FileName)), sha256.Sum256(d.File))
}

// redeem returns the verdict of a receipt, if it is the user's, for this draft, and fresh.
func (s *Service) redeem(who account.User, d Draft, text string) (Verdict, bool) {
	var r receipt
	sealed, err := base64.RawURLEncoding.DecodeString(text)
	valid := err == nil && s.db.UnsealJSON(receiptPlace(who, d), sealed, &r) == nil && store.Now().Before(r.Expires)
	return r.Verdict, valid
}

func (s *Service) judge(ctx context.Context, d Draft) (Verdict, error) {
	file := s.inspect(ctx, d)
	if err := ctx.Err(); err != nil {
		return Verdict{}, err
	}
	text := guard.Outgoing(d.Text)
	var types []guard.Finding
	for _, f := range slices.Concat(text.Findings, guard.Scan(d.FileName), file.findings) {
		if one := (guard.Finding{Type: f.Type}); !slices.Contains(types, one) {
			types = append(types, one)
		}
	}
	all := guard.Judge("", types)
	v := Verdict{
		Risk: all.Risk, Found: types, Reasons: all.Reasons, Action: all.Action, Unchecked: file.unchecked,
		Masking: file.masking, MaskedText: text.MaskedText, Warning: suspect(d.Text + "\n" + file.read),
	}
	if v.Masking == MaskImage {
		v.MaskedText = strings.TrimSpace(v.MaskedText + "\n\n" + guard.Mask(file.read, file.findings))
	}
	if len(types) == 0 || v.Masking == MaskNothing || utf8.RuneCountInString(v.MaskedText) > MaxText {
		v.Masking, v.MaskedText = MaskNothing, ""
	}
	return v, nil
}

// suspect returns the warning for those who receive a text, or nil.
func suspect(text string) *Warning {
	v := guard.Incoming(text)
	if v.Risk == guard.Low {
		return nil
	}
	return &Warning{v.Risk, v.Reasons, v.Action}
}

// An inspection is what the guard makes of a draft's file.
type inspection struct {
	findings  []guard.Finding
	unchecked []Wording
	masking   Masking
	read      string // the text in an image
}

func (s *Service) inspect(ctx context.Context, d Draft) (in inspection) {
	if d.FileName == "" {
		return inspection{masking: MaskText}
	}
	ctx, cancel := context.WithTimeout(ctx, checkTime)
	defer cancel()
	var err error
	if picture.Is(d.File) && !scan.IsText(d.File) {
		in, err = s.inspectImage(ctx, d.File)
	} else {
		in, err = s.inspectDocument(ctx, d)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return inspection{unchecked: []Wording{{"Inspecting the file took too long.", "파일 검사가 제한 시간 안에 끝나지 않았습니다."}}}
	case err != nil:
		return inspection{unchecked: []Wording{s.explain(err)}}
	case len(in.findings) == 0:
		in.masking = MaskText
	}
	return in
}

func (s *Service) inspectImage(ctx context.Context, file []byte) (inspection, error) {
	read, err := s.opts.Scanner.Read(ctx, file)
	return inspection{findings: guard.Scan(read), masking: MaskImage, read: read}, err
}

func (s *Service) inspectDocument(ctx context.Context, d Draft) (in inspection, err error) {
	report, err := s.opts.Scanner.File(ctx, d.FileName, d.File)
	if err != nil {
		return in, err
	}
	for _, f := range report.Findings {
		in.findings = append(in.findings, f.Finding)
	}
	for _, gap := range report.Uninspected {
		wording := word(func(lang locale.Language) string {
			return lang.Text("Not inspected: ", "검사하지 못한 부분: ") + gap.Cause.Message(lang)
		})
		if !slices.Contains(in.unchecked, wording) {
			in.unchecked = append(in.unchecked, wording)
		}
	}
	if scan.IsText(d.File) {
		in.masking = MaskDocument
	} else if _, err := hwp.Parse(d.File); err == nil {
		in.masking = MaskDocument
	}
	return in, nil
}
