package rooms

import (
	"time"

	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/chat"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/web/ui"
)

func readDraft(r *ui.Request) (chat.Draft, error) {
	files, err := r.Files("file")
	if err != nil {
		return chat.Draft{}, err
	}
	d := chat.Draft{Text: r.FormValue("text")}
	switch len(files) {
	case 0:
	case 1:
		d.FileName, d.File = api.SafeName(files[0].Name), files[0].Content
	default:
		return chat.Draft{}, refuse.Invalid.Because("A message takes one file.", "메시지 하나에는 파일 하나만 첨부할 수 있습니다.")
	}
	return d, nil
}

// A verdict has the fields of /api/agents that the alert reads, and those that a room adds.
type verdict struct {
	Risk       guard.Risk      `json:"risk_level"`
	Reasons    []string        `json:"reasons"`
	Findings   []guard.Finding `json:"findings,omitempty"`
	Action     string          `json:"recommended_action"`
	MaskedText string          `json:"masked_text"`
	Masking    chat.Masking    `json:"masking"`
	Unchecked  []string        `json:"unchecked"`
	Receipt    string          `json:"receipt"`
	Recipients []recipient     `json:"recipients"`
}

type recipient struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func (p *pages) check(r *ui.Request) error {
	d, err := readDraft(r)
	if err != nil {
		return err
	}
	v, err := p.chat.Check(r.Context(), r.User, d)
	if err != nil {
		return err
	}
	people, err := p.chat.Recipients(r.Context(), r.User)
	if err != nil {
		return err
	}
	answer := verdict{
		Risk: v.Risk, Reasons: v.Reasons, Findings: v.Found, Action: v.Action,
		MaskedText: v.MaskedText, Masking: v.Masking, Unchecked: []string{}, Receipt: v.Receipt,
	}
	for _, gap := range v.Unchecked {
		answer.Unchecked = append(answer.Unchecked, gap.In(r.Language))
	}
	for _, person := range people {
		name := person.Name + " (" + person.Login + ")" // names may repeat, and logins cannot
		if person.ID == r.User.ID {
			name = r.Text("Myself", "나")
		}
		answer.Recipients = append(answer.Recipients, recipient{person.ID, name})
	}
	return r.JSON(answer)
}

func (p *pages) send(r *ui.Request) error {
	d, err := readDraft(r)
	if err != nil {
		return err
	}
	const year = 365 * 24 * 60 * 60 // more is refused too, and this much cannot overflow
	_, err = p.chat.Send(r.Context(), r.User, r.PathValue("room"), d, chat.Choice{
		Action: chat.Action(r.FormValue("action")), Receipt: r.FormValue("receipt"), Key: r.FormValue("key"),
		Recipient: r.FormValue("recipient"), Lifetime: time.Duration(max(0, min(number(r, "seconds"), year))) * time.Second,
	})
	return err
}

// earlier answers with the page of messages before a position.
func (p *pages) earlier(r *ui.Request) error {
	v := view{r.User, chat.Room{ID: r.PathValue("room")}}
	messages, err := p.chat.Messages(r.Context(), r.User, v.room.ID, number(r, "before"))
	if err != nil {
		return err
	}
	markup, err := r.Markup(v.messages(messages))
	if err != nil {
		return err
	}
	return r.JSON(map[string]any{"markup": markup, "more": len(messages) == chat.PageSize})
}

func (p *pages) file(r *ui.Request) error {
	info, content, err := p.chat.File(r.Context(), r.User, r.PathValue("room"), r.PathValue("id"))
	if err != nil {
		return err
	}
	if info.ImageType == "" || !r.URL.Query().Has("show") {
		return r.Download(info.Name, content)
	}
	r.Writer.Header().Set("Content-Type", info.ImageType)
	_, _ = r.Writer.Write(content) // the browser has gone
	return nil
}

// open answers with all of a secret at once, since nothing of it is left to ask for.
func (p *pages) open(r *ui.Request) error {
	content, file, err := p.chat.Open(r.Context(), r.User, r.PathValue("room"), r.PathValue("id"))
	if err != nil {
		return err
	}
	return r.JSON(struct {
		chat.Content
		Data []byte `json:"data,omitempty"`
	}{content, file})
}

func (p *pages) deleteMessage(r *ui.Request) error {
	return p.chat.Delete(r.Context(), r.User, r.PathValue("room"), r.PathValue("id"))
}
