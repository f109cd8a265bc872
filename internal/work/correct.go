package work

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/refuse"
)

// A Correction is a person's own result. What it leaves out stays as the agent had it.
type Correction struct {
	Decision
	// Value is the result of a general activity, and must fit its schema.
	Value json.RawMessage `json:"value,omitempty"`
	// Plan is the edited plan of a fill or a batch. Values are text to write
	// besides, by blank's ID; empty text leaves a blank empty.
	Plan   *form.Plan        `json:"plan,omitempty"`
	Values map[string]string `json:"values,omitempty"`
	// Files, each with Name and Content, were finished elsewhere, and replace the item's outputs.
	Files []Attachment `json:"files,omitempty"`
}

// Correct lets a reviewer mend the agent's result and accept it. A form is
// written again, and the tenant's memory learns from the difference.
func (s *Service) Correct(ctx context.Context, who account.User, id string, c Correction) (Item, error) {
	return s.handIn(ctx, who, id, c, Item.Reviewable, "item.corrected")
}

// Complete lets a reviewer finish an item by hand. An empty correction takes the draft as it is.
func (s *Service) Complete(ctx context.Context, who account.User, id string, c Correction) (Item, error) {
	return s.handIn(ctx, who, id, c, Item.ByHand, "item.completed")
}

// A revision is a correction, carried out and ready to store.
type revision struct {
	// result is nil if the agent's stands, and documents if its outputs do.
	result    *Result
	documents []document
	teaching  teaching
}

func (s *Service) handIn(ctx context.Context, who account.User, id string, c Correction, allowed func(Item) bool, action string) (Item, error) {
	r, err := s.visible(ctx, who, id, account.Reviewer)
	if err != nil {
		return Item{}, err
	}
	if err := r.admits(c.Decision, allowed); err != nil {
		return Item{}, err
	}
	// Writing a form takes too long for a transaction, so the item must not change meanwhile.
	c.Version = r.Version
	rev, err := s.revise(ctx, who, id, c)
	if err != nil {
		return Item{}, err
	}
	return s.decide(ctx, who, id, account.Reviewer, c.Decision, allowed, func(e *edit, outcome *Outcome) error {
		verdict := Approved
		if rev.result != nil {
			verdict, outcome.Draft, outcome.Result = Corrected, outcome.Result, rev.result
		}
		if rev.documents != nil {
			verdict, outcome.Uploaded = Corrected, len(c.Files) > 0
			if err := e.replaceOutputs(ctx, rev.documents); err != nil {
				return err
			}
		}
		if err := s.teach(ctx, e.tx, who, rev.teaching); err != nil {
			return err
		}
		return e.finish(ctx, verdict, action)
	})
}

func (s *Service) revise(ctx context.Context, who account.User, id string, c Correction) (rev revision, err error) {
	var in input
	var outcome Outcome
	if err := cmp.Or(s.load(ctx, s.db, id, inputPart, &in), s.load(ctx, s.db, id, outcomePart, &outcome)); err != nil {
		return rev, err
	}
	draft := *cmp.Or(outcome.Result, &Result{})
	switch replans := c.Plan != nil || len(c.Values) > 0; {
	case len(c.Files) > maxAttachments || len(c.Value) > maxText:
		err = refuse.TooLarge.Because("a result has at most %d files, and a value of 1 MB", "결과는 파일 %d개, 값 1 MB까지입니다", maxAttachments)
	case in.Activity.BuiltIn() && c.Value != nil, !in.Activity.BuiltIn() && replans:
		err = refuse.Invalid.Because("a form is corrected by plan or values, and any other result by value", "양식은 plan이나 values로, 그 밖의 결과는 value로 고칩니다")
	case replans:
		rev, err = s.rewrite(ctx, who, id, in, draft, c)
	case !in.Activity.BuiltIn():
		rev.result, err = revalue(in.Activity, draft, c.Value)
	case len(c.Files) == 0 && !draft.hasDocument():
		err = refuse.Invalid.Because("there is no document yet; give values, a plan or a finished file", "아직 문서가 없습니다. 값이나 계획, 또는 완성한 파일을 주세요")
	}
	if err != nil || len(c.Files) == 0 {
		return rev, err
	}
	rev.documents = nil
	for _, f := range c.Files {
		name, err := uploadName(f.Name, f.Content)
		if err != nil {
			return rev, err
		}
		rev.documents = append(rev.documents, document{name, f.Content})
	}
	return rev, nil
}

func (r Result) hasDocument() bool {
	return r.Report != nil && r.Report.Success > 0 || slices.ContainsFunc(r.Rows, func(row seogi.RowResult) bool { return row.File != "" })
}

// revalue returns the result with a person's value, or nil if that is the draft's.
func revalue(a Activity, draft Result, value json.RawMessage) (*Result, error) {
	if value == nil {
		if draft.Value == nil && a.Result != nil {
			return nil, refuse.Invalid.Because("the agent left no result; give a value", "에이전트가 남긴 결과가 없습니다. 결과 값을 적어 주세요")
		}
		return nil, nil
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal(a.schema(), &schema); err != nil {
		return nil, err
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		return nil, err
	}
	var given, drafted any
	if err = json.Unmarshal(value, &given); err == nil {
		err = resolved.Validate(given)
	}
	if err != nil {
		return nil, refuse.Invalid.Because("the value does not fit the activity's result: %v", "업무의 결과 형식에 맞지 않는 값입니다: %v", err)
	}
	if json.Unmarshal(draft.Value, &drafted) == nil && reflect.DeepEqual(given, drafted) {
		return nil, nil
	}
	return &Result{Value: value}, nil
}

// rewrite fills the form by a person's plan, and finds what that teaches.
func (s *Service) rewrite(ctx context.Context, who account.User, id string, in input, draft Result, c Correction) (rev revision, err error) {
	m, err := s.materials(ctx, who, id, in)
	if err != nil {
		return rev, err
	}
	m.Options.Model = nil // a person has taken over
	analysis, sample, rules, err := m.survey(ctx)
	if err != nil {
		return rev, invalid(ctx, err)
	}
	shown := cmp.Or(draft.Plan, rules)
	plan, err := amended(*cmp.Or(c.Plan, shown), c.Values, analysis, in.Language)
	if err != nil {
		return rev, err
	}
	if draft.hasDocument() && slices.EqualFunc(plan.Entries, draft.Plan.Entries, sameEntry) {
		return rev, nil
	}
	p, err := s.produce(ctx, m, plan)
	if err != nil {
		return rev, err
	}
	if err := p.complete(draft); err != nil {
		return rev, err
	}
	rev.result, rev.documents = &p.Result, p.documents
	rev.teaching, err = s.study(ctx, who.Tenant, analysis, withEdits(*rules, shown, plan), sample, *m.Options)
	return rev, err
}

// survey returns the form's analysis, the data that plans for it go by, and the rules' plan.
func (m *Materials) survey(ctx context.Context) (*form.Analysis, form.Record, *form.Plan, error) {
	if m.Batch.Rows != nil {
		job := m.Batch
		job.Plan = nil
		preview, err := seogi.PreviewBatch(ctx, m.Form, job, 0, m.Options)
		if preview == nil {
			return nil, nil, nil, err
		}
		return preview.Analysis, preview.Sample, preview.Plan, nil
	}
	analysis, err := seogi.Analyze(ctx, m.Form, m.Options)
	if err != nil {
		return nil, nil, nil, err
	}
	plan, err := seogi.Map(ctx, analysis, m.Data, m.Options)
	return analysis, m.Data, plan, err
}

func sameSpot(a, b form.Entry) bool { return a.Blank == b.Blank && a.AddedRow == b.AddedRow }

func sameEntry(a, b form.Entry) bool {
	return sameSpot(a, b) && a.Transform == b.Transform && slices.Equal(a.Keys, b.Keys) && reflect.DeepEqual(a.Value, b.Value)
}

// withEdits returns the rules' plan with only what the person changed. What they
// left alone may come from a model or an older memory, and is no correction.
func withEdits(rules form.Plan, shown, edited *form.Plan) *form.Plan {
	without := func(entries, others []form.Entry) []form.Entry {
		return slices.DeleteFunc(slices.Clone(entries), func(e form.Entry) bool {
			return slices.ContainsFunc(others, func(other form.Entry) bool { return sameEntry(e, other) })
		})
	}
	added := without(edited.Entries, shown.Entries)
	touched := slices.Concat(added, without(shown.Entries, edited.Entries))
	rules.Entries = append(slices.DeleteFunc(slices.Clone(rules.Entries), func(e form.Entry) bool {
		return slices.ContainsFunc(touched, func(other form.Entry) bool { return sameSpot(e, other) })
	}), added...)
	return &rules
}

// amended returns plan with text typed into blanks.
func amended(plan form.Plan, values map[string]string, analysis *form.Analysis, lang locale.Language) (*form.Plan, error) {
	plan.Entries, plan.Questions = slices.Clone(plan.Entries), slices.Clone(plan.Questions)
	slots := analysis.Slots()
	for _, blank := range slices.Sorted(maps.Keys(values)) {
		if len(slots[blank]) == 0 {
			return nil, refuse.Invalid.Because("the form has no blank %q", "양식에 %q 빈칸이 없습니다", blank)
		}
		plan.Entries = slices.DeleteFunc(plan.Entries, func(e form.Entry) bool { return e.Blank == blank && e.AddedRow == 0 })
		plan.Questions = slices.DeleteFunc(plan.Questions, func(q form.Question) bool { return q.Blank == blank })
		if first := slots[blank][0]; values[blank] != "" || first.Sample != "" {
			plan.Entries = append(plan.Entries, form.Entry{
				Blank: blank, Label: first.Label, Value: new(values[blank]), Confidence: 1, Reason: lang.Text("typed by a reviewer", "검토자가 직접 입력"),
			})
		}
	}
	return &plan, nil
}

// complete refuses a product that lacks what the person asked for, so that no item is DONE without it.
func (p *product) complete(draft Result) error {
	for i, outcome := range cmp.Or(p.Report, &form.Report{}).Outcomes {
		drafted := draft.Plan != nil && slices.ContainsFunc(draft.Plan.Entries, func(e form.Entry) bool { return sameEntry(e, p.Plan.Entries[i]) })
		if outcome.Status != form.StatusSuccess && !drafted {
			return refuse.Invalid.Because("%s could not be written: %s", "%s 칸에 쓰지 못했습니다: %s", cmp.Or(outcome.Label, outcome.Blank), outcome.Message)
		}
	}
	if p.documents == nil {
		return refuse.Invalid.Because("the plan fills no blank", "채우는 칸이 하나도 없는 계획입니다")
	}
	return nil
}
