package work

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/llmtest"
)

// The model is scripted: this shows that the example's tools, file and schema, and the guard, fit together.
func TestExampleActivity(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		// say fills each <key> with the token that the model has been shown for it.
		say := func(step func(string) llmtest.Step, text string) llmtest.Step {
			return func(ctx context.Context, req llm.Request) (llm.Message, error) {
				for _, m := range req.Messages {
					for _, shown := range regexp.MustCompile(`(?m)(?:^|")([가-힣 ]+)"?: ?"?(\[\w+\])`).FindAllStringSubmatch(m.Text, -1) {
						text = strings.ReplaceAll(text, "<"+shown[1]+">", shown[2])
					}
				}
				return step(text)(ctx, req)
			}
		}
		call := func(tool, arguments string) llmtest.Step {
			return say(func(text string) llmtest.Step { return llmtest.Call(tool, text) }, arguments)
		}
		scripted := llmtest.Script(
			call("search_records", `{"path": "records.csv", "where": {"지점": "<지점>", "분기": "<분기>"}}`),
			call("calculate", `{"expression": "round((<보고 매출> - <매출>) / <매출> * 100, 2)"}`),
			say(llmtest.Say, `{"result": {"분류": "경미한 차이", "장부매출": "<매출>", "차이율": 0.46, "근거": "1% 이내"}, "confidence": 0.9}`))
		model := llm.Guard(scripted, llm.Policy{FreeText: true})
		o := newOffice(t, db, func(opts *Options) { opts.Model = func(string) (llm.Model, error) { return model, nil } })
		o.run()

		activity := must(ParseActivity(example("activity/check-figures.yaml")))
		wantError(t, "a reviewer defines", errOf(o.PutActivity(o.ctx, o.reviewer, activity)), refuse.Forbidden)
		defined := must(o.PutActivity(o.ctx, o.admin, activity))
		wantEqual(t, "missing", fmt.Sprint(defined.MissingTools, defined.MissingFiles), "[] [records.csv]")
		var sub Submission
		wantError(t, "the item", json.Unmarshal(example("activity/item.json"), &sub), nil)
		_, _, err := o.Submit(o.ctx, o.member, sub)
		wantError(t, "without its file", err, refuse.Conflict)

		wantError(t, "a member shares", errOf(o.Upload(o.ctx, o.member, "records.csv", []byte("a"), true)), refuse.Forbidden)
		must(o.Upload(o.ctx, o.admin, "records.csv", []byte("outdated"), true))
		must(o.Upload(o.ctx, o.admin, "records.csv", example("activity/records.csv"), true))
		wantEqual(t, "shared", len(must(o.Files(o.ctx, o.member, true, store.Cursor{})).Items), 1)
		d := o.await(o.submit(sub))
		wantEqual(t, "item", state(d.Item)+d.Problem, "DONE AGENT")
		if seen := fmt.Sprint(scripted.Requests()[2].Messages); !strings.Contains(seen, `"0.46"`) || strings.Contains(seen, "104820000") {
			t.Errorf("the model was shown %s", seen)
		}
		wantEqual(t, "the figure is put back", strings.Contains(string(d.Result.Value), `"장부매출":"104820000"`), true)

		sub.Files = []Attachment{{Name: "Records.csv", Content: []byte("my own")}}
		_, _, err = o.Submit(o.ctx, o.member, sub)
		wantError(t, "with records of one's own", err, refuse.Invalid)
		wantEqual(t, "activities", len(must(o.Activities(o.ctx, o.member))), 4)
		wantError(t, "removing", o.DeleteActivity(o.ctx, o.admin, activity.Name), nil)
		wantError(t, "removed", errOf(o.Activity(o.ctx, o.member, activity.Name)), refuse.NotFound)
	})
}

func TestNoEditOfAnActivityIsLost(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		o := newOffice(t, db, nil)
		own := Activity{Name: "own", Instruction: "Add.", Result: map[string]any{"type": "number", "maximum": 10_000_000}}
		added := must(o.AddActivity(o.ctx, o.admin, own))
		wantError(t, "added twice", errOf(o.AddActivity(o.ctx, o.admin, own)), refuse.Conflict)
		wantError(t, "a built-in one added", errOf(o.AddActivity(o.ctx, o.admin, Activity{Name: Fill})), refuse.Conflict)

		for _, opened := range []Definition{added, must(o.Activity(o.ctx, o.admin, Fill))} {
			first, second := opened.Activity, opened.Activity
			first.Thresholds.Review, second.Thresholds.Review = 0.6, 0.7
			saved := must(o.UpdateActivity(o.ctx, o.admin, first, opened.Revision()))
			wantError(t, "the second edit", errOf(o.UpdateActivity(o.ctx, o.admin, second, opened.Revision())), refuse.Conflict)
			wantEqual(t, "what stands", must(o.Activity(o.ctx, o.admin, opened.Name)).Thresholds.Review, 0.6)
			wantError(t, "opened again", errOf(o.UpdateActivity(o.ctx, o.admin, second, saved.Revision())), nil)
		}
		wantError(t, "removing", o.DeleteActivity(o.ctx, o.admin, own.Name), nil)
		wantError(t, "an edit of the removed", errOf(o.UpdateActivity(o.ctx, o.admin, own, added.Revision())), refuse.NotFound)
	})
}

func TestBadActivities(t *testing.T) {
	const good = "name: a\ninstruction: b\n"
	for text, want := range map[string]string{
		"":                                  "cannot be read",
		"name: a/b\ninstruction: b":         "name:",
		"name: a":                           "instruction:",
		"name: fill\ntools: [calculate]":    "built in",
		good + "url: x":                     "url",
		good + "version: 2":                 "newer seogi",
		good + "thresholds: {review: 1}":    "thresholds:",
		good + "thresholds: {review: .nan}": "thresholds:",
		good + "tools: [a, a]":              "twice",
		good + "tools: ['*']":               "no tool's name",
		good + "verifiers: [calculate]":     "under tools too",
		good + "files: [../seogi.key]":      "without a folder",
		good + "result: {type: 7}":          "result:",
		good + "result: {$ref: other.json}": "result:",
		good + "result: {$ref: '#'}":        "result:",
	} {
		if _, err := ParseActivity([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParseActivity(f *testing.F) {
	f.Add(example("activity/check-figures.yaml"))
	f.Add([]byte(`{"name": "fill", "thresholds": {"automatic": 2}}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		a, err := ParseActivity(text)
		if err != nil {
			return
		}
		var stored Activity
		if err := json.Unmarshal(must(json.Marshal(a)), &stored); err != nil || stored.validate() != nil {
			t.Errorf("%+v does not survive being stored: %v", a, err)
		}
		_, _ = revalue(a, Result{}, json.RawMessage(`{"a": [1]}`)) // it must only return
	})
}
