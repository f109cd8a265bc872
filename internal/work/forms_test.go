package work

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/markdown"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
)

// fillOf asks for the example form, with JSON laid over the example's data.
func fillOf(data string) Submission {
	return Submission{Activity: Fill, Data: json.RawMessage(data), Files: []Attachment{
		{Role: RoleForm, Name: "신청서.hwpx", Content: example("참가신청서.hwpx")}, {Name: "회사.yaml", Content: example("회사.yaml")},
	}}
}

// An invented business number with the right check digit, and one with a wrong one.
const (
	soundData  = `{"사업자번호": "999-81-40720"}`
	faultyData = `{"사업자번호": "999-81-40721"}`
)

func textOf(document string) string { return markdown.Render(must(hwp.Parse([]byte(document)))) }

func TestFormGate(t *testing.T) {
	question := &form.Plan{Questions: make([]form.Question, 1)}
	for _, c := range []struct {
		product product
		want    Route
	}{
		{product{leastSure: 0.99}, RouteAutomatic},
		{product{leastSure: 0.9899}, RouteReview},
		{product{leastSure: 0.95 - 0.15}, RouteReview},
		{product{leastSure: 0.7999}, RouteManual},
		{product{leastSure: 1, unwritten: true}, RouteReview},
		{product{leastSure: 1, Result: Result{Plan: question}}, RouteReview},
		{product{leastSure: 0.7, Result: Result{Plan: question}}, RouteManual},
	} {
		if c.product.Plan == nil {
			c.product.Plan = new(form.Plan)
		}
		gate := c.product.gate(Thresholds{Automatic: 0.99, Review: 0.8})
		wantEqual(t, fmt.Sprintf("%+v", gate), gate.route(), c.want)
	}
}

func TestFill(t *testing.T) {
	eachOffice(t, nil, func(t *testing.T, o *office) {
		d := o.await(o.submit(fillOf(soundData)))
		least := slices.MinFunc(d.Result.Report.Outcomes, func(a, b form.Outcome) int { return int(1e6 * (a.Confidence - b.Confidence)) }).Confidence
		wantEqual(t, "gate", fmt.Sprint(d.Status, d.Gate.Parts, d.Gate.Holds), fmt.Sprintf("SUBMITTED[{least-sure-value %v}] []", least))
		if text := textOf(o.outputs(d)["신청서-작성.hwpx"]); !strings.Contains(text, "999-81-40720") || !strings.Contains(text, "가나다테크") {
			t.Errorf("the document reads:\n%s", text)
		}

		must(o.PutActivity(o.ctx, o.admin, Activity{Name: Fill, Thresholds: Thresholds{Automatic: least}}))
		wantEqual(t, "sure enough", o.await(o.submit(fillOf(soundData))).Status, Done)
		replayed := fillOf(soundData)
		replayed.Form.Plan = d.Result.Plan
		for want, sub := range map[Hold]Submission{HoldFinding: fillOf(faultyData), HoldOwnPlan: replayed} {
			held := o.await(o.submit(sub))
			wantEqual(t, "held", fmt.Sprint(held.Status, held.Gate.Holds), fmt.Sprint(Submitted, []Hold{want}))
		}

		unreadable := fillOf("")
		unreadable.Files[0].Content, unreadable.Language = []byte("%PDF-1.7"), "ko"
		d = o.await(o.submit(unreadable))
		wantEqual(t, "a PDF", fmt.Sprint(state(d.Item), " ", strings.Contains(d.Problem, "PDF 파일입니다")), "TODO MANUAL bad-input true")
		wantError(t, "nothing handed in", errOf(o.Complete(o.ctx, o.reviewer, d.ID, Correction{})), refuse.Invalid)
		must(o.Complete(o.ctx, o.reviewer, d.ID, Correction{Files: []Attachment{{Name: "scan.pdf", Content: []byte("by hand")}}}))
		wantEqual(t, "handed in", fmt.Sprint(o.outputs(o.await(d.ID))), "map[scan.pdf:by hand]")
	})
}

func TestCorrectionTeachesOnlyItsTenant(t *testing.T) {
	const data = `{"비고 갑": "달빛 전시관"}`
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		o := newOffice(t, db, nil)
		stop := o.run()
		d, earlier := o.await(o.submit(fillOf(data))), o.await(o.submit(fillOf(data)))
		booth := d.Result.Plan.Entries[slices.IndexFunc(d.Result.Plan.Entries, func(e form.Entry) bool { return e.Label == "부스명" })].Blank
		date := d.Result.Plan.Entries[slices.IndexFunc(d.Result.Plan.Entries, func(e form.Entry) bool { return slices.Contains(e.Keys, "신청일") })].Blank
		correct := func(values map[string]string) error {
			return errOf(o.Correct(o.ctx, o.reviewer, d.ID, Correction{Values: values}))
		}
		wantError(t, "no such blank", correct(map[string]string{"t9:Z9#0": "x"}), refuse.Invalid)
		wantError(t, "a value that does not suit", correct(map[string]string{date: "언젠가"}), refuse.Invalid)
		wantError(t, "a correction", correct(map[string]string{booth: "달빛 전시관"}), nil)
		written := func(d Detail) bool {
			return strings.Contains(textOf(o.outputs(d)["신청서-작성.hwpx"]), "달빛 전시관")
		}
		d = o.await(d.ID)
		wantEqual(t, "corrected", fmt.Sprint(state(d.Item), " ", written(d), len(d.Files)), "DONE AGENT corrected true 3")

		// A correction elsewhere in an older draft must not teach its booth back.
		must(o.Correct(o.ctx, o.reviewer, earlier.ID, Correction{Values: map[string]string{date: "2027-04-01"}}))
		stop()
		o.reopen(db, nil)
		o.run()
		wantEqual(t, "the next item, in another process", written(o.await(o.submit(fillOf(data)))), true)
		theirs := *o
		theirs.admin = o.newTenant("theirs")
		theirs.member = theirs.admin
		other := theirs.await(theirs.submit(fillOf(data)))
		wantEqual(t, "another tenant's item", slices.Contains(other.Result.Report.Unmapped, "비고 갑"), true)
		wantEqual(t, "forgotten", must(o.Forget(o.ctx, o.admin)), 1)
		wantEqual(t, "after forgetting", written(o.await(o.submit(fillOf(data)))), false)
	})
}

func TestDraftWithNothingFilledIsFinishedByHand(t *testing.T) {
	o := newOffice(t, storetest.Open(t, storetest.SQLite(t)), nil)
	o.run()
	sub := fillOf(`{"갑을병": "정무기"}`)
	sub.Files = sub.Files[:1]
	d := o.await(o.submit(sub))
	wantEqual(t, "item", fmt.Sprint(state(d.Item), " ", d.Gate.Confidence, o.outputs(d)), "TODO MANUAL 0 map[]")
	must(o.Complete(o.ctx, o.reviewer, d.ID, Correction{Values: map[string]string{"t1:C1#0": "손글씨 상회"}}))
	wantEqual(t, "written", strings.Contains(textOf(o.outputs(o.await(d.ID))["신청서-작성.hwpx"]), "손글씨 상회"), true)
}

func TestBatch(t *testing.T) {
	eachOffice(t, nil, func(t *testing.T, o *office) {
		events := must(o.Events(o.ctx, o.member))
		sub := fillOf(soundData)
		sub.Activity, sub.Form = Batch, FormOptions{Name: "{회사명}", Merge: true}
		sub.Files = append(sub.Files, Attachment{Role: RoleSheet, Name: "rows.csv", Content: []byte("회사명,사업자번호\n갑상사,999-81-40720\n을상사,999-81-40721\n")})
		d := o.await(o.submit(sub))
		wantEqual(t, "item", fmt.Sprint(d.Status, d.Gate.Holds, len(d.Result.Rows), len(o.outputs(d))), "SUBMITTED[check-finding] 2 2")
		wantEqual(t, "finding", strings.HasPrefix(d.Result.Findings[0].Message, "을상사.hwpx: "), true)
		for event := range events {
			if event.Kind == EventProgress && event.Total == 2 {
				break
			}
			if event.Status == Submitted {
				t.Fatal("no progress was told")
			}
		}

		must(o.Correct(o.ctx, o.reviewer, d.ID, Correction{Values: map[string]string{"t2:B2#0": "공동관"}}))
		packed := o.outputs(o.await(d.ID))["신청서-작성.zip"]
		archive := must(zip.NewReader(strings.NewReader(packed), int64(len(packed))))
		text := textOf(string(must(io.ReadAll(must(archive.Open("을상사.hwpx"))))))
		if len(archive.File) != 3 || !strings.Contains(text, "을상사") || !strings.Contains(text, "공동관") {
			t.Errorf("of %d files, the second reads:\n%s", len(archive.File), text)
		}
	})
}
