package releases

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/chat"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/work"
)

type object = map[string]any

// A manifest is what a fixture held when it was written.
type manifest struct {
	// Token is the secret of an API token of the member's.
	Token   string `json:"token"`
	Tenants any    `json:"tenants"`
}

var everything = store.Cursor{Limit: 200}

func digest(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// contents reads all that the services give, as decoded JSON. Most of it is in the shapes of the REST API.
func (o *office) contents() (decoded any) {
	tenants := object{}
	for _, tenant := range must(o.accounts.Tenants(o.ctx)) {
		admin := must(o.accounts.User(o.ctx, account.Operator(tenant.ID), "kim"))
		tenants[tenant.Name] = object{
			"tenant":        tenant,
			"users":         must(o.accounts.Users(o.ctx, admin)),
			"tokens":        must(o.accounts.Tokens(o.ctx, admin)),
			"audit":         must(o.accounts.Audit(o.ctx, admin, "", everything)),
			"settings":      must(o.work.Settings(o.ctx, admin)).Settings,
			"activities":    must(o.work.Activities(o.ctx, admin)),
			"shared":        o.files(admin, must(o.work.Files(o.ctx, admin, true, everything)).Items),
			"notifications": must(o.work.Notifications(o.ctx, admin, everything)),
			"items":         o.items(admin),
			"runs":          o.runs(tenant.ID),
			"profiles":      must(o.profiles.List(o.ctx, admin)),
			"rooms":         o.rooms(admin),
		}
	}
	check(json.Unmarshal(must(json.Marshal(tenants)), &decoded))
	return decoded
}

func (o *office) files(who account.User, files []work.File) object {
	digests := object{}
	for _, f := range files {
		file, content, err := o.work.Download(o.ctx, who, f.ID)
		digests[file.Name] = digest(must(content, err))
	}
	return digests
}

func (o *office) items(who account.User) (all []object) {
	for _, item := range must(o.work.Items(o.ctx, who, work.Filter{}, everything)).Items {
		d := must(o.work.Item(o.ctx, who, item.ID))
		all = append(all, object{"item": d, "contents": o.files(who, d.Files)})
	}
	return all
}

func (o *office) runs(tenant string) (all []object) {
	for _, run := range must(o.traces.List(o.ctx, tenant, everything.Limit)) {
		_, events, err := o.traces.Get(o.ctx, tenant, run.ID)
		all = append(all, object{"run": run, "events": must(events, err)})
	}
	return all
}

func (o *office) rooms(who account.User) (all []object) {
	for _, room := range must(o.chat.Rooms(o.ctx, who)) {
		var messages []object
		for _, m := range must(o.chat.Messages(o.ctx, who, room.ID, 0)) {
			if m.State == chat.Sealed {
				continue // which no backup holds: see openSecret
			}
			message := object{"author": m.Author.Login, "by_agent": m.ByAgent, "to": m.Recipient.Login, "state": m.State, "at": m.Created, "content": m.Content}
			if m.File != nil {
				_, content, err := o.chat.File(o.ctx, who, room.ID, m.ID)
				message["file"] = digest(must(content, err))
			}
			messages = append(messages, message)
		}
		all = append(all, object{"name": room.Name, "unread": room.Unread, "messages": messages})
	}
	return all
}

// losses lists what got lacks of want, or has otherwise. A later release may add members to an object.
func losses(path string, got, want any) (lost []string) {
	switch want := want.(type) {
	case object:
		got, _ := got.(object)
		for name, value := range want {
			lost = append(lost, losses(path+"."+name, got[name], value)...)
		}
	case []any:
		got, _ := got.([]any)
		if len(got) != len(want) {
			return []string{fmt.Sprintf("%s: got %d, want %d", path, len(got), len(want))}
		}
		for i := range want {
			lost = append(lost, losses(fmt.Sprintf("%s[%d]", path, i), got[i], want[i])...)
		}
	default:
		if got != want {
			lost = append(lost, fmt.Sprintf("%s: got %v, want %v", path, got, want))
		}
	}
	return lost
}
