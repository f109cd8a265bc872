package work

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/source"
	"github.com/seogi/seogi/internal/store"
)

const (
	maxAttachments = 32
	maxTitle       = 300
	maxKey         = 200
	maxText        = 1 << 20 // of a request, data or a value
)

// A Submission asks for an item.
type Submission struct {
	Activity string `json:"activity" required:"false"`
	// Title is the first file's name, or else the activity's, unless given.
	Title string `json:"title,omitempty"`
	// Request is what an agent is to do, in words.
	Request string `json:"request,omitempty"`
	// Data is JSON: values to fill in, over those of any data file, or an agent's input.
	Data  json.RawMessage `json:"data,omitempty"`
	Files []Attachment    `json:"files,omitempty"`
	Form  FormOptions     `json:"form,omitzero"`
	// Language, ko or en, is that of the reasons and messages stored with the item.
	Language locale.Language `json:"language,omitempty"`
	// Key makes the submission idempotent: with it, the same user gets the same item again.
	Key string `json:"-"`
}

// An Attachment is a stored file, by its ID, or a new one with its Name and Content.
type Attachment struct {
	// Role is data unless given.
	Role    Role   `json:"role,omitempty"`
	ID      string `json:"id,omitempty"`
	Name    string `json:"name,omitempty"`
	Content []byte `json:"content,omitempty"`
}

// FormOptions adjust a fill or a batch, as the like-named options of package seogi do.
type FormOptions struct {
	Only        []string `json:"only,omitempty"`
	Signer      string   `json:"signer,omitempty"`
	StripGuides bool     `json:"strip_guides,omitempty"`
	// Plan, if set, is written instead of a new one.
	Plan *form.Plan `json:"plan,omitempty"`
	// Name and Merge are those of a batch.
	Name  string `json:"name,omitempty"`
	Merge bool   `json:"merge,omitempty"`
}

// An input is what an item was asked to do, with the activity as it then was.
type input struct {
	Activity Activity        `json:"activity"`
	Request  string          `json:"request,omitempty"`
	Data     json.RawMessage `json:"data,omitempty"`
	Form     FormOptions     `json:"form,omitzero"`
	Language locale.Language `json:"language,omitempty"`
}

// check refuses what could never be worked on, and tidies the rest.
func (sub *Submission) check(a Activity) (err error) {
	switch {
	case !store.IsLine(sub.Title, maxTitle) || !store.IsLine(sub.Key, maxKey):
		return refuse.Invalid.Because("a title is one line of at most %d characters, and an idempotency key of %d",
			"제목은 한 줄로 %d자, 멱등 키는 %d자까지입니다", maxTitle, maxKey)
	case len(sub.Request) > maxText || len(sub.Data) > maxText || len(sub.Files) > maxAttachments:
		return refuse.TooLarge.Because("an item takes at most %d files, and 1 MB each of request and data",
			"작업 하나에 파일은 %d개, 요청과 데이터는 각각 1 MB까지입니다", maxAttachments)
	case len(sub.Data) > 0 && !json.Valid(sub.Data):
		return refuse.Invalid.Because("the data is not JSON", "데이터가 JSON이 아닙니다")
	case !slices.Contains([]locale.Language{"", locale.English, locale.Korean}, sub.Language):
		return refuse.Invalid.Because("the language must be ko or en", "언어는 ko 또는 en이어야 합니다")
	}
	if slices.Contains([]string{"null", "{}"}, strings.TrimSpace(string(sub.Data))) {
		sub.Data = nil
	}
	sub.Files = slices.Clone(sub.Files)
	roles := make(map[Role]int)
	for i := range sub.Files {
		f := &sub.Files[i]
		f.Role = cmp.Or(f.Role, RoleData)
		roles[f.Role]++
		if !slices.Contains([]Role{RoleForm, RoleData, RoleSheet, RoleSeal, RolePhoto}, f.Role) {
			return refuse.Invalid.Because("a file's role must be form, data, sheet, seal or photo", "파일의 역할은 form, data, sheet, seal, photo 중 하나여야 합니다")
		}
		if f.ID == "" {
			if f.Name, err = uploadName(f.Name, f.Content); err != nil {
				return err
			}
		}
	}
	return sub.checkRoles(a, roles)
}

func (sub *Submission) checkRoles(a Activity, roles map[Role]int) error {
	switch {
	case !a.BuiltIn() && len(strings.TrimSpace(sub.Request))+len(sub.Data)+len(sub.Files) == 0:
		return refuse.Invalid.Because("give the item a request, data or a file", "요청, 데이터, 파일 중 하나는 있어야 합니다")
	case !a.BuiltIn():
		return nil
	case roles[RoleForm] != 1 || roles[RoleSeal] > 1 || roles[RolePhoto] > 1:
		return refuse.Invalid.Because("give one file of the role form, and at most one seal and one photo",
			"역할이 form인 파일이 하나 있어야 하고, seal과 photo는 하나씩만 줄 수 있습니다")
	case a.Name == Batch && roles[RoleSheet] != 1:
		return refuse.Invalid.Because("a batch needs one file of the role sheet", "일괄 작성에는 역할이 sheet인 파일이 하나 있어야 합니다")
	case a.Name == Fill && roles[RoleSheet] > 0:
		return refuse.Invalid.Because("a sheet of rows goes with the activity batch; for one form give it the role data",
			"sheet 파일은 batch 업무에 씁니다. 양식 하나를 채우려면 역할을 data로 주세요")
	case a.Name == Fill && len(sub.Data)+roles[RoleData] == 0 && sub.Form.Plan == nil:
		return refuse.Invalid.Because("give the data to fill in, or a file of the role data", "채울 데이터나 역할이 data인 파일을 주세요")
	}
	return nil
}

// Submit makes an item and queues it. Created is false if the key had already made it.
func (s *Service) Submit(ctx context.Context, who account.User, sub Submission) (item Item, created bool, err error) {
	if err := who.Require(account.Member); err != nil {
		return Item{}, false, err
	}
	if sub.Activity == "" {
		return Item{}, false, refuse.Invalid.Because("name the item's activity: fill, batch or one of your own",
			"activity에 업무 이름을 적어 주세요: fill, batch 또는 직접 등록한 업무")
	}
	activity, err := s.activity(ctx, who.Tenant, sub.Activity)
	if err != nil {
		return Item{}, false, err
	}
	if err := sub.check(activity); err != nil {
		return Item{}, false, err
	}
	if len(sub.Data) > 0 {
		if _, err := source.Parse(dataName, sub.Data); err != nil {
			return Item{}, false, invalid(ctx, err)
		}
	}
	var key, digest *string
	if sub.Key != "" {
		request, err := json.Marshal(sub)
		if err != nil {
			return Item{}, false, err
		}
		key, digest = new(s.db.Digest("idempotency key", []byte(sub.Key))), new(s.db.Digest("submission", request))
	}
	r := &record{tenant: who.Tenant, owner: who.ID, Item: Item{
		ID: store.NewID(), Activity: activity.Name, Status: Todo, Mode: Agent, Creator: who.Login, Attempt: 1, Created: store.Now(),
	}}
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		added, err := tx.Change(ctx, `INSERT INTO items (id, tenant_id, owner_id, creator, activity, idempotency_key, request_digest, status, mode, created_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING`,
			r.ID, r.tenant, r.owner, r.Creator, r.Activity, key, digest, r.Status, r.Mode, store.Time(r.Created))
		if err != nil {
			return err
		}
		if created = added == 1; created {
			return (&edit{r, s, tx, who}).create(ctx, activity, sub)
		}
		r, err = s.scanRecord(tx.QueryRowContext(ctx, `SELECT `+itemColumns+` FROM items
			WHERE tenant_id = $1 AND owner_id = $2 AND idempotency_key = $3 AND request_digest = $4`, who.Tenant, who.ID, key, digest))
		if errors.Is(err, refuse.NotFound) {
			return refuse.Conflict.Because("the idempotency key has been used for another request", "이 멱등 키는 이미 다른 요청에 쓰였습니다")
		}
		return err
	})
	if err != nil {
		return Item{}, false, err
	}
	return r.Item, created, nil
}

func (e *edit) create(ctx context.Context, activity Activity, sub Submission) error {
	first, err := e.receive(ctx, activity, sub.Files)
	if err != nil {
		return err
	}
	e.Title = cmp.Or(strings.TrimSpace(sub.Title), first, activity.Name)
	title, titleErr := e.s.db.SealJSON("items/"+e.ID, e.Title)
	in, inputErr := e.s.seal(e.ID, inputPart, input{
		activity, sub.Request, sub.Data, sub.Form, cmp.Or(sub.Language, locale.Language(e.s.opts.Form.Language)),
	})
	if err := cmp.Or(titleErr, inputErr); err != nil {
		return err
	}
	if _, err := e.tx.Change(ctx, `UPDATE items SET title = $2 WHERE id = $1`, e.ID, title); err != nil {
		return err
	}
	if _, err := e.tx.Change(ctx, `INSERT INTO item_contents (item_id, input) VALUES ($1, $2)`, e.ID, in); err != nil {
		return err
	}
	if err := e.audit(ctx, "item.created", e.Activity); err != nil {
		return err
	}
	if err := e.schedule(ctx, 0); err != nil {
		return err
	}
	return e.save(ctx)
}

// receive gives a new item its own files and its activity's, and returns the name of the first.
func (e *edit) receive(ctx context.Context, activity Activity, attachments []Attachment) (first string, err error) {
	names := slices.Clone(activity.Files)
	for i, a := range attachments {
		var f File
		if a.ID != "" {
			f, _, err = e.s.file(ctx, e.tx, e.who, a.ID)
		} else {
			f, err = e.s.insertFile(ctx, e.tx, e.tenant, e.owner, a.Name, a.Content)
		}
		if err != nil {
			return "", err
		}
		if !activity.BuiltIn() && !fitsDesk(f.Name) {
			return "", refuse.Invalid.Because("an agent's tools cannot open %s; give it a shorter, plain name",
				"%s: 에이전트의 도구가 열 수 없는 이름입니다. 짧고 평범한 이름으로 바꿔 주세요", f.Name)
		}
		// An agent knows files by name, and an item's own must not pass for the records that it is checked against.
		if !activity.BuiltIn() && slices.ContainsFunc(names, func(name string) bool { return sameName(name, f.Name) }) {
			return "", refuse.Invalid.Because("the item or its activity already has a file called %s; rename it",
				"%s: 같은 이름의 파일이 이 작업이나 업무에 이미 있습니다. 이름을 바꿔 주세요", f.Name)
		}
		if err := e.link(ctx, f.ID, a.Role, i); err != nil {
			return "", err
		}
		first, names = cmp.Or(first, f.Name), append(names, f.Name)
	}
	for i, name := range activity.Files {
		id, err := e.s.sharedFile(ctx, e.tx, e.tenant, name)
		if errors.Is(err, sql.ErrNoRows) {
			return "", refuse.Conflict.Because("the activity needs the shared file %s; an admin must upload it",
				"이 업무에는 공유 파일 %s이(가) 필요합니다. 관리자가 올려야 합니다", name)
		}
		if err == nil {
			err = e.link(ctx, id, RoleData, maxAttachments+i)
		}
		if err != nil {
			return "", err
		}
	}
	return first, nil
}
