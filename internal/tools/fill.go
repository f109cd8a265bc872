package tools

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/source"
)

// A job is what plan_form and fill_form both take. The rules give the same plan
// for the same job, so a client amends a plan by naming only its changes.
type job struct {
	Form   string            `json:"form" jsonschema:"path of the blank HWP or HWPX form"`
	Data   []string          `json:"data,omitempty" jsonschema:"paths of data files: XLSX, CSV, JSON, YAML, notes or a filled form"`
	Values map[string]string `json:"values,omitempty" jsonschema:"further data that the user gave, by name"`
	Only   []string          `json:"only,omitempty" jsonschema:"in a document with several forms: their numbers, or words of their titles"`
	Amend  []amendment       `json:"amend,omitempty" jsonschema:"changes to the plan, for blanks that stayed open or were matched wrongly"`
}

type amendment struct {
	Blank     string   `json:"blank" jsonschema:"the blank's id"`
	AddedRow  int      `json:"added_row,omitempty" jsonschema:"write into this copy of the blank's row, from 1"`
	Keys      []string `json:"keys,omitempty" jsonschema:"keys of the data to write there"`
	Transform string   `json:"transform,omitempty" jsonschema:"how to combine the keys: join(' ',$1,$2), period($1,$2), sum($1,$2)"`
	Value     *string  `json:"value,omitempty" jsonschema:"text to write, in place of keys"`
	Skip      bool     `json:"skip,omitempty" jsonschema:"leave the blank empty"`
}

// An account says what became of every blank and every key.
type account struct {
	Filled    int        `json:"filled" jsonschema:"the number of values written"`
	Questions []question `json:"questions,omitempty" jsonschema:"blanks left empty because the match is unsure; amend to accept a candidate"`
	Failed    []entry    `json:"failed,omitempty"`
	Empty     []blank    `json:"empty,omitempty" jsonschema:"blanks for which no data was found"`
	Unused    []string   `json:"unused_keys,omitempty"`
	Warnings  []string   `json:"warnings,omitempty"`
	LeftOut   int        `json:"left_out,omitempty" jsonschema:"items missing from these lists for length; plan_form with offset shows them"`
}

type entry struct {
	Blank      string   `json:"blank,omitempty"`
	AddedRow   int      `json:"added_row,omitempty"`
	Label      string   `json:"label,omitempty"`
	Keys       []string `json:"keys,omitempty"`
	Transform  string   `json:"transform,omitempty"`
	Value      string   `json:"value,omitempty"`
	Confidence float64  `json:"confidence,omitempty"`
	Problem    string   `json:"problem,omitempty"`
}

type question struct {
	Blank      string  `json:"blank"`
	Label      string  `json:"label,omitempty"`
	Candidates []entry `json:"candidates"`
}

type planInput struct {
	job
	Offset int `json:"offset,omitempty" jsonschema:"items to skip in each list"`
}

type planOutput struct {
	account
	Entries []entry `json:"entries"`
}

func (b *toolbox) planForm(ctx context.Context, call *agent.Invocation, in planInput) (out planOutput, err error) {
	result, err := b.fill(ctx, call, in.job)
	if err != nil && !errors.Is(err, seogi.ErrNothingFilled) {
		return out, err
	}
	out.account = accountOf(result, in.Offset)
	entries := []entry{}
	for i, o := range result.Report.Outcomes {
		if o.Status == form.StatusSuccess {
			entries = append(entries, entry{
				Blank: o.Blank, AddedRow: o.AddedRow, Label: o.Label, Keys: o.Keys,
				Transform: result.Plan.Entries[i].Transform, Value: o.Value, Confidence: o.Confidence,
			})
		}
	}
	out.Entries = window(entries, in.Offset, &out.LeftOut)
	return out, nil
}

type fillInput struct {
	job
	Output    string `json:"output,omitempty" jsonschema:"path to save to; by default a new name beside the form"`
	Overwrite bool   `json:"overwrite,omitempty" jsonschema:"replace the output if it is there"`
}

type fillOutput struct {
	Saved string `json:"saved"`
	account
}

func (b *toolbox) fillForm(ctx context.Context, call *agent.Invocation, in fillInput) (out fillOutput, err error) {
	result, err := b.fill(ctx, call, in.job)
	if errors.Is(err, seogi.ErrNothingFilled) {
		return out, fmt.Errorf("%w, so nothing was saved; plan_form shows the open blanks and the data's keys, and amend pairs them", err)
	} else if err != nil {
		return out, err
	}
	out.account = accountOf(result, 0)
	out.Saved, err = b.save(call.Key, destination{
		name: in.Output, stem: stem(in.Form) + "-작성", extension: "." + result.Analysis.Format,
		overwrite: in.Overwrite, inputs: append([]string{in.Form}, in.Data...),
	}, single(result.Document))
	return out, err
}

// fill does a job in memory. There is a result with [seogi.ErrNothingFilled] too.
func (b *toolbox) fill(ctx context.Context, call *agent.Invocation, j job) (*seogi.Result, error) {
	if len(j.Data)+len(j.Values)+len(j.Amend) == 0 {
		return nil, errors.New("there is nothing to fill the form with; give data, a list of the data files' paths")
	}
	document, err := b.read(j.Form)
	if err != nil {
		return nil, err
	}
	data, err := b.data(ctx, call, j.Data)
	if err != nil {
		return nil, err
	}
	for _, key := range slices.Sorted(maps.Keys(j.Values)) {
		data = source.Set(data, form.Fact{Key: key, Value: j.Values[key]})
		call.Protect(form.Record{{Key: key, Value: j.Values[key]}})
	}
	opts := b.options(j.Only)
	result, err := seogi.Fill(ctx, document, data, opts)
	if result != nil && len(j.Amend) > 0 {
		result, err = amend(ctx, document, result, data, j.Amend, opts)
	}
	if result == nil {
		return nil, inFile(j.Form, err)
	}
	// A value made from others, such as a birth date from a resident number, is personal too.
	for _, o := range result.Report.Outcomes {
		call.Protect(form.Record{{Key: o.Label, Value: o.Value}})
	}
	return result, err
}

// amend writes the rules' plan with changes. One that cannot be written fails the call.
func amend(ctx context.Context, document []byte, rules *seogi.Result, data form.Record, changes []amendment, opts *seogi.Options) (*seogi.Result, error) {
	plan, slots := rules.Plan, rules.Analysis.Slots()
	for _, a := range changes {
		ways := 0
		for _, given := range []bool{len(a.Keys) > 0, a.Value != nil, a.Skip} {
			if given {
				ways++
			}
		}
		switch {
		case len(slots[a.Blank]) == 0:
			return nil, fmt.Errorf("the form has no blank %q; inspect_form lists the ids", a.Blank)
		case ways != 1:
			return nil, fmt.Errorf("the change to %s needs exactly one of keys, value and skip", a.Blank)
		}
		overlaps := func(id string) bool {
			return slices.ContainsFunc(slots[id], func(b *form.Blank) bool { return slices.Contains(slots[a.Blank], b) })
		}
		plan.Entries = slices.DeleteFunc(plan.Entries, func(e form.Entry) bool { return e.AddedRow == a.AddedRow && overlaps(e.Blank) })
		plan.Questions = slices.DeleteFunc(plan.Questions, func(q form.Question) bool { return a.AddedRow == 0 && overlaps(q.Blank) })
		if !a.Skip {
			plan.Entries = append(plan.Entries, form.Entry{
				Blank: a.Blank, AddedRow: a.AddedRow, Label: slots[a.Blank][0].Label,
				Keys: a.Keys, Transform: a.Transform, Value: a.Value, Confidence: 1, Reason: amended,
			})
		}
	}
	result, err := seogi.Write(ctx, document, plan, data, opts)
	if result == nil {
		return nil, err
	}
	var refused []string
	for _, o := range result.Report.Outcomes {
		if o.Reason == amended && o.Status != form.StatusSuccess {
			refused = append(refused, o.Blank+": "+o.Message)
		}
	}
	if refused != nil {
		return nil, errors.New("these changes cannot be written: " + strings.Join(refused, "; "))
	}
	return result, err
}

const amended = "amended"

func accountOf(result *seogi.Result, offset int) account {
	report, slots := result.Report, result.Analysis.Slots()
	a := account{Filled: report.Success, Unused: report.Unmapped}
	for _, o := range report.Outcomes {
		if o.Status != form.StatusSuccess {
			a.Failed = append(a.Failed, entry{Blank: o.Blank, AddedRow: o.AddedRow, Label: o.Label, Keys: o.Keys, Problem: o.Message})
		}
	}
	for _, q := range report.Questions {
		asked := question{Blank: q.Blank, Label: q.Label}
		for _, c := range q.Candidates {
			asked.Candidates = append(asked.Candidates, entry{AddedRow: c.AddedRow, Keys: c.Keys, Transform: c.Transform, Confidence: c.Confidence})
		}
		a.Questions = append(a.Questions, asked)
	}
	for _, e := range report.Empty {
		if blanks := slots[e.Blank]; e.Cause == form.CauseNoData && len(blanks) > 0 {
			a.Empty = append(a.Empty, describe(blanks[0], result.Analysis))
		}
	}
	a.Warnings = notices(result.Envelope.Warnings)
	a.Questions, a.Failed, a.Empty = window(a.Questions, offset, &a.LeftOut), window(a.Failed, offset, &a.LeftOut), window(a.Empty, offset, &a.LeftOut)
	a.Unused, a.Warnings = window(a.Unused, offset, &a.LeftOut), window(a.Warnings, offset, &a.LeftOut)
	return a
}

func notices(all []form.Notice) []string {
	var lines []string
	for _, n := range all {
		lines = append(lines, strings.TrimPrefix(n.At+": "+n.Message, ": "))
	}
	return lines
}

// window returns a page of a list, and adds the number of later items to leftOut.
func window[T any](items []T, offset int, leftOut *int) []T {
	const size = 50
	items = items[min(max(offset, 0), len(items)):]
	*leftOut += max(len(items)-size, 0)
	return items[:min(size, len(items))]
}
