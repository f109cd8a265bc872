package releases

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/chat"
	"github.com/seogi/seogi/internal/profile"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
	"github.com/seogi/seogi/internal/work"
)

var write = flag.String("write", "", "`name` of a new fixture to write into testdata")

// TestWriteFixture stocks a database through the services. Whatever a release
// begins to store belongs here, and in [office.contents].
func TestWriteFixture(t *testing.T) {
	if *write == "" {
		t.Skip("give -write NAME to add a fixture")
	}
	key := base64.StdEncoding.EncodeToString([]byte("seogi fixture key: not a secret."))
	db := storetest.Open(t, store.Options{Home: t.TempDir(), Key: key})
	o := openOffice(t, db)
	admin, reviewer, member := o.stockAccounts()
	token := must(o.accounts.CreateToken(o.ctx, member, account.NewToken{Name: "그룹웨어"}))
	must(o.profiles.Save(o.ctx, member, profile.Profile{Name: "우리 회사", Data: form.Record{{Key: "회사명", Value: "주식회사 가나다테크"}}}))
	o.stockItems(admin, reviewer, member)
	o.stockRoom(admin, member)
	must(db.Change(o.ctx, `UPDATE room_messages SET expires_at = $1 WHERE state = $2`, store.Time(time.Now().Add(century)), chat.Sealed))

	var backup, database bytes.Buffer
	must(db.Backup(o.ctx, &backup))
	whole := filepath.Join(t.TempDir(), "seogi.db") // with what is still in the write-ahead log
	must(db.Change(o.ctx, `VACUUM INTO $1`, whole))
	packed := must(gzip.NewWriterLevel(&database, gzip.BestCompression))
	must(packed.Write(must(os.ReadFile(whole))))
	check(packed.Close())
	contents := must(json.MarshalIndent(manifest{token.Secret, o.contents()}, "", " "))

	dir := filepath.Join("testdata", *write)
	if err := os.Mkdir(dir, 0o750); err != nil {
		t.Fatalf("a fixture is written once: %v", err)
	}
	for name, content := range map[string][]byte{databaseFile: database.Bytes(), backupFile: backup.Bytes(), keyFile: []byte(key), contentsFile: contents} {
		check(os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
}

func (o *office) stockAccounts() (admin, reviewer, member account.User) {
	add := func(tenant account.Tenant, login, name string, role account.Role) account.User {
		return must(o.accounts.CreateUser(o.ctx, account.Operator(tenant.ID), account.NewUser{Login: login, Name: name, Role: role, Password: password}))
	}
	first, second := must(o.accounts.CreateTenant(o.ctx, account.DefaultTenant)), must(o.accounts.CreateTenant(o.ctx, "지사"))
	admin, reviewer, member = add(first, "kim", "김가나", account.Admin), add(first, "lee", "이다라", account.Reviewer), add(first, "park", "박마바", account.Member)
	other := add(second, "kim", "김사아", account.Admin)
	must(o.accounts.UpdateUser(o.ctx, other, add(second, "choi", "최자차", account.Member).ID, account.UserChange{Disabled: new(true)}))
	must(o.accounts.CreateToken(o.ctx, other, account.NewToken{Name: "한 달", Days: 30}))
	must(o.work.SetSettings(o.ctx, other, work.Settings{RetentionDays: 30, WebhookURL: "https://" + webhookHost + "/hook"}))
	return admin, reviewer, member
}

func (o *office) stockItems(admin, reviewer, member account.User) {
	must(o.work.Upload(o.ctx, admin, "규정.txt", []byte("한도는 1인당 3만 원이다."), true))
	must(o.work.PutActivity(o.ctx, admin, work.Activity{
		Name: "지출-검토", Instruction: "규정과 대조하세요.", Files: []string{"규정.txt"},
		Tools: []string{"calculate", "write_file"}, Verifiers: []string{"calculate"}, Unasked: []string{"calculate"},
		Result: object{"type": "object", "required": []any{"분류"}},
	}))
	stop := o.run()
	defer stop()
	expense := func(title, request string) string {
		return o.settled(member, o.submit(member, work.Submission{Activity: "지출-검토", Title: title, Request: request, Key: title}).ID).ID
	}
	expense("자동 완료", "0.95 calculate")
	expense("검토 대기", "0.75 calculate")
	expense("직접 처리", "0.5 calculate")
	expense("실패", "1 nothing")
	check(o.work.MarkRead(o.ctx, admin, must(o.work.Notifications(o.ctx, admin, everything)).Items[0].ID))
	expense("도구 승인 대기", "1 write_file")
	rejected := expense("반려 뒤 처리 중", "0.75 calculate")
	must(o.work.Reject(o.ctx, reviewer, rejected, work.Decision{Comment: "인원이 다릅니다"}))
	must(o.work.Take(o.ctx, reviewer, rejected, work.Decision{}))
	must(o.work.Cancel(o.ctx, member, expense("취소", "0.5 calculate"), work.Decision{}))
	must(o.work.Erase(o.ctx, admin, expense("지움", "1 calculate")))

	// No rule leads from this key to the booth's name, so the correction is remembered.
	fill := work.Submission{Activity: work.Fill, Language: "ko", Data: json.RawMessage(`{"비고 갑": "` + taughtValue + `"}`), Files: []work.Attachment{
		{Role: work.RoleForm, Name: "참가신청서.hwpx", Content: must(os.ReadFile("../../../examples/참가신청서.hwpx"))},
		{Name: "회사.yaml", Content: []byte("회사명: 주식회사 가나다테크\n대표자: 김가나\n부스명: 센서관\n")},
	}}
	d := o.settled(member, o.submit(member, fill).ID)
	booth := d.Result.Plan.Entries[slices.IndexFunc(d.Result.Plan.Entries, func(e form.Entry) bool { return e.Label == "부스명" })].Blank
	must(o.work.Correct(o.ctx, reviewer, d.ID, work.Correction{Values: map[string]string{booth: taughtValue}}))
	fill.Files[0] = work.Attachment{Role: work.RoleForm, ID: d.Files[0].ID}
	o.settled(member, o.submit(member, fill).ID)

	stop()
	o.submit(member, work.Submission{Activity: "지출-검토", Title: "차례 대기", Request: "1 calculate"})
}

func (o *office) stockRoom(admin, member account.User) {
	room := must(o.chat.CreateRoom(o.ctx, admin, "총무팀")).ID
	send := func(d chat.Draft, action chat.Action) string {
		return must(o.chat.Send(o.ctx, admin, room, d, chat.Choice{Action: action, Recipient: member.ID, Lifetime: time.Hour}))
	}
	send(chat.Draft{Text: "일정입니다", FileName: "일정.txt", File: []byte("월요일 회의")}, chat.Plain)
	send(chat.Draft{Text: "주민등록번호 900101-1234568"}, chat.Masked)
	send(chat.Draft{Text: secretText}, chat.Secret)
	_, _, err := o.chat.Open(o.ctx, member, room, send(chat.Draft{Text: "읽고 지운 것"}, chat.Secret))
	check(err)
	check(o.chat.Delete(o.ctx, admin, room, send(chat.Draft{Text: "잘못 보냄"}, chat.Plain)))
	changes := must(o.chat.Watch(o.ctx, admin))
	send(chat.Draft{Text: "@서기 안녕"}, chat.Plain)
	for range changes {
		messages := must(o.chat.Messages(o.ctx, admin, room, 0))
		if last := messages[len(messages)-1]; last.ByAgent && last.State == chat.Sent {
			check(o.chat.MarkRead(o.ctx, admin, room, last.Version))
			return
		}
	}
	o.t.Fatal("the agent never answered in its room")
}
