package rest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/work"
)

const maxParts = 100

var binary = &huma.Schema{Type: huma.TypeString, Format: "binary"}

// submissionBody describes the two ways to send a [work.Submission]. It is set
// on a route once that is added, or huma would read the body itself.
func submissionBody(g group) *huma.RequestBody {
	text, flag := &huma.Schema{Type: huma.TypeString}, &huma.Schema{Type: huma.TypeBoolean}
	return &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
		"application/json": mediaOf[work.Submission](g),
		"multipart/form-data": {Schema: &huma.Schema{
			Type:        huma.TypeObject,
			Description: "Each file goes under its role. Text in place of a file is a stored file's ID or, for data, JSON.",
			Properties: map[string]*huma.Schema{
				"form": binary, "sheet": binary, "seal": binary, "photo": binary, "data": {Type: huma.TypeArray, Items: binary},
				"activity": text, "title": text, "request": text, "language": text, "signer": text, "name": text, "plan": text,
				"only": {Type: huma.TypeArray, Items: text}, "strip_guides": flag, "merge": flag,
			},
		}},
	}}
}

// submission reads the request's body, which is JSON or multipart.
func (c call) submission() (sub work.Submission, err error) {
	if err = c.eachPart(func(p part) error { return p.addTo(&sub) }); errors.Is(err, http.ErrNotMultipart) {
		var content []byte
		if content, err = c.body(); err == nil {
			err = decode(content, &sub)
		}
	}
	if err != nil {
		return sub, err
	}
	if sub.Language = cmp.Or(sub.Language, c.lang, locale.English); sub.Language != locale.English && sub.Language != locale.Korean {
		err = refuse.Invalid.Because("the language must be ko or en", "언어는 ko 또는 en이어야 합니다")
	}
	return sub, err
}

// decode is strict, since a misspelt field would leave a form filled otherwise than was meant.
func decode(content []byte, into any) error {
	if !utf8.Valid(content) {
		return notUTF8()
	}
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(content, []byte("\ufeff"))))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && e.Field == "" {
		return refuse.Invalid.Because("the JSON must be an object, in { }", "JSON은 { }로 감싼 객체여야 합니다")
	} else if ok {
		return refuse.Invalid.Because("the JSON field %q has the wrong type", "JSON의 %q 필드 형식이 맞지 않습니다", e.Field)
	}
	if err == nil && decoder.More() {
		err = errors.New("more than one value")
	}
	if err != nil {
		return refuse.Invalid.Because("the JSON cannot be read (%v)", "JSON을 읽을 수 없습니다 (%v)", err)
	}
	return nil
}

func notUTF8() error {
	return refuse.Invalid.Because("the text is not UTF-8; encode it as that", "텍스트가 UTF-8이 아닙니다. UTF-8로 보내 주세요")
}

func (c call) body() ([]byte, error) {
	content, err := io.ReadAll(c.r.Body)
	if err != nil {
		return nil, unreadable(err)
	}
	return content, nil
}

func unreadable(err error) error {
	if e, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return refuse.TooLarge.Because("the request is over the limit of %d MB; send less at a time", "요청이 한도(%d MB)를 넘습니다. 나누어 보내 주세요", e.Limit>>20)
	}
	return refuse.Invalid.Because("the request is malformed or cut short; send it again", "요청이 올바르지 않거나 중간에 끊겼습니다. 다시 보내 주세요")
}

// A part is a field of a multipart body. Only a file has a name.
type part struct {
	field, name string
	content     []byte
}

// eachPart reads a multipart body in order, and in memory. Any other gives [http.ErrNotMultipart].
func (c call) eachPart(take func(part) error) error {
	parts, err := c.r.MultipartReader()
	if err != nil {
		return http.ErrNotMultipart
	}
	for range maxParts + 1 {
		p, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // an upload that is cut short wraps io.EOF
			return nil
		} else if err != nil {
			return unreadable(err)
		}
		content, err := io.ReadAll(p)
		if err != nil {
			return unreadable(err)
		}
		if err := take(part{p.FormName(), norm.NFC.String(p.FileName()), content}); err != nil {
			return err
		}
	}
	return refuse.TooLarge.Because("a request has at most %d fields", "요청의 필드는 %d개까지입니다", maxParts)
}

func (p part) addTo(sub *work.Submission) (err error) {
	switch role := work.Role(p.field); role {
	case work.RoleForm, work.RoleData, work.RoleSheet, work.RoleSeal, work.RolePhoto:
		return p.attach(sub, role)
	}
	if !utf8.Valid(p.content) {
		return notUTF8()
	}
	switch text := string(p.content); p.field {
	case "activity":
		sub.Activity = text
	case "title":
		sub.Title = text
	case "request":
		sub.Request = text
	case "language":
		sub.Language = locale.Language(text)
	case "only":
		sub.Form.Only = append(sub.Form.Only, text)
	case "signer":
		sub.Form.Signer = text
	case "name":
		sub.Form.Name = text
	case "strip_guides":
		sub.Form.StripGuides, err = p.flag()
	case "merge":
		sub.Form.Merge, err = p.flag()
	case "plan":
		err = decode(p.content, &sub.Form.Plan)
	default:
		err = p.unknown()
	}
	return err
}

func (p part) attach(sub *work.Submission, role work.Role) error {
	switch {
	case p.name != "":
		sub.Files = append(sub.Files, work.Attachment{Role: role, Name: p.name, Content: p.content})
	case store.IsID(string(p.content)):
		sub.Files = append(sub.Files, work.Attachment{Role: role, ID: string(p.content)})
	case role == work.RoleData && sub.Data == nil && utf8.Valid(p.content) && json.Valid(p.content):
		sub.Data = p.content
	default:
		return refuse.Invalid.Because(`send %q as a file (with curl, -F %[1]s=@FILE) or as a stored file's ID; data may also be one JSON text`,
			`%q에는 파일(curl에서는 -F %[1]s=@파일)이나 저장된 파일의 ID를 보내 주세요. data에는 JSON 하나를 보낼 수도 있습니다`, p.field)
	}
	return nil
}

func (p part) flag() (bool, error) {
	set, err := strconv.ParseBool(string(p.content))
	if err != nil {
		return false, refuse.Invalid.Because("%q must be true or false", "%q 값은 true나 false여야 합니다", p.field)
	}
	return set, nil
}

func (p part) unknown() error {
	return refuse.Invalid.Because("there is no field %.40q; /openapi.json lists them", "%.40q 필드는 없습니다. 목록은 /openapi.json에 있습니다", p.field)
}
