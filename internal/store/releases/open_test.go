package releases

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/chat"
	"github.com/seogi/seogi/internal/markdown"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
	"github.com/seogi/seogi/internal/work"
)

func TestEveryReleasesDataOpens(t *testing.T) {
	for _, entry := range must(os.ReadDir("testdata")) {
		read := func(name string) []byte { return must(os.ReadFile(filepath.Join("testdata", entry.Name(), name))) }
		var want manifest
		check(json.Unmarshal(read(contentsFile), &want))

		t.Run(entry.Name()+"/database", func(t *testing.T) {
			place := store.Options{Home: t.TempDir(), Key: string(read(keyFile))}
			database := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(read(databaseFile))))))
			check(os.WriteFile(filepath.Join(place.Home, "seogi.db"), database, 0o600))
			o := openOffice(t, storetest.Open(t, place))
			o.verify(want)
			o.openSecret(must(o.accounts.ByToken(o.ctx, want.Token)))
		})
		t.Run(entry.Name()+"/backup", func(t *testing.T) {
			storetest.EachPlace(t, func(t *testing.T, place store.Options) {
				place.Key = string(read(keyFile))
				must(store.Restore(t.Context(), place, bytes.NewReader(read(backupFile)), false))
				openOffice(t, storetest.Open(t, place)).verify(want)
			})
		})
	}
}

// verify reads everything back, and then goes on from where the fixture's server stopped.
func (o *office) verify(want manifest) {
	for _, loss := range losses("", o.contents(), want.Tenants) {
		o.t.Error(loss)
	}
	admin, _, err := o.accounts.Login(o.ctx, account.DefaultTenant, "kim", password)
	check(err)
	member := must(o.accounts.ByToken(o.ctx, want.Token))
	defer o.run()()
	o.finishItems(admin)
	o.fillFromMemory(admin, member)
}

func (o *office) finishItems(admin account.User) {
	for _, a := range must(o.work.Approvals(o.ctx, admin, everything)).Items {
		must(o.work.Answer(o.ctx, admin, a.ID, true, ""))
	}
	for _, item := range must(o.work.Items(o.ctx, admin, work.Filter{}, everything)).Items {
		if !item.Open() {
			continue
		}
		d := o.settled(admin, item.ID)
		switch {
		case d.Cause != item.Cause:
			o.t.Errorf("%s could not go on: %s", d.Title, d.Problem)
		case d.Activity == work.Fill: // which is written again by its stored plan
			d.Item = must(o.work.Correct(o.ctx, admin, d.ID, work.Correction{Values: map[string]string{d.Result.Plan.Entries[0].Blank: "고친 값"}}))
		case d.ByHand():
			d.Item = must(o.work.Complete(o.ctx, admin, d.ID, work.Correction{Value: json.RawMessage(`{"분류": "정상"}`)}))
		case d.Status == work.Submitted:
			d.Item = must(o.work.Approve(o.ctx, admin, d.ID, work.Decision{}))
		}
		if d.Status != work.Done {
			o.t.Errorf("%s is %s", d.Title, d.Status)
		}
	}
}

// fillFromMemory hands in the corrected item's files again.
func (o *office) fillFromMemory(admin, member account.User) {
	fills := must(o.work.Items(o.ctx, admin, work.Filter{Activity: work.Fill}, everything)).Items
	taught := o.settled(admin, fills[len(fills)-1].ID)
	again := work.Submission{Activity: work.Fill, Data: taught.Data}
	for _, f := range taught.Files {
		if f.Role != work.RoleOutput {
			again.Files = append(again.Files, work.Attachment{Role: f.Role, ID: f.ID})
		}
	}
	files := o.settled(member, o.submit(member, again).ID).Files
	_, document, err := o.work.Download(o.ctx, member, files[len(files)-1].ID)
	if text := markdown.Render(must(hwp.Parse(must(document, err)))); !strings.Contains(text, taughtValue) {
		o.t.Errorf("the correction is forgotten:\n%s", text)
	}
}

func (o *office) openSecret(member account.User) {
	room := must(o.chat.Rooms(o.ctx, member))[0]
	messages := must(o.chat.Messages(o.ctx, member, room.ID, 0))
	sealed := messages[slices.IndexFunc(messages, func(m chat.Message) bool { return m.State == chat.Sealed })]
	if content, _, err := o.chat.Open(o.ctx, member, room.ID, sealed.ID); content.Text != secretText {
		o.t.Errorf("the secret reads %q (%v)", content.Text, err)
	}
}
