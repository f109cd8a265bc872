package tools

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/source"
)

func (b *toolbox) options(only []string) *seogi.Options {
	opts := b.form
	opts.Only = only
	return &opts
}

// data reads data files into one record, and declares their values.
func (b *toolbox) data(ctx context.Context, call *agent.Invocation, names []string) (form.Record, error) {
	var data form.Record
	for _, name := range names {
		content, err := b.read(name)
		if err != nil {
			return nil, err
		}
		record, err := seogi.ParseData(ctx, name, content, b.options(nil))
		if err != nil {
			return nil, err
		}
		call.Protect(record)
		data = source.Merge(data, record)
	}
	return data, nil
}

type inspectInput struct {
	Path   string `json:"path"`
	Number int    `json:"number,omitempty" jsonschema:"list only the blanks of the form with this number"`
	Offset int    `json:"offset,omitempty"`
}

type inspectOutput struct {
	Format string      `json:"format"`
	Pages  int         `json:"pages"`
	Forms  []form.Part `json:"forms"`
	Blanks []blank     `json:"blanks"`
	listing
}

// A blank is as much of a [form.Blank] as it takes to choose its value.
type blank struct {
	ID    string `json:"blank"`
	Label string `json:"label,omitempty"`
	// Under is the way to the label from its section down.
	Under     string   `json:"under,omitempty"`
	Form      int      `json:"form,omitempty" jsonschema:"given where the document has several"`
	Type      string   `json:"type,omitempty" jsonschema:"text unless given"`
	Unit      string   `json:"unit,omitempty"`
	Options   []string `json:"options,omitempty"`
	OffLimits string   `json:"off_limits,omitempty" jsonschema:"why the blank is not the filler's to write in"`
}

func describe(b *form.Blank, analysis *form.Analysis) blank {
	d := blank{
		ID: cmp.Or(b.Series, b.ID), Label: cmp.Or(b.Label, b.Name, strings.TrimSpace(b.Before+" ___ "+b.After)),
		Unit: b.Expects.Unit, Options: b.Expects.Options, OffLimits: string(b.OffLimits),
	}
	var under []string
	for _, step := range slices.Backward(slices.Concat(b.ColumnHeaders, b.RowHeaders, b.Groups, []string{b.Owner, b.Section})) {
		if step != "" && step != d.Label && !slices.Contains(under, step) {
			under = append(under, step)
		}
	}
	d.Under = strings.Join(under, " > ")
	if b.Expects.Type != form.TypeText {
		d.Type = string(b.Expects.Type)
	}
	if len(analysis.Forms) > 1 {
		d.Form = b.Form
	}
	return d
}

func (b *toolbox) inspectForm(ctx context.Context, call *agent.Invocation, in inspectInput) (out inspectOutput, err error) {
	document, err := b.read(in.Path)
	if err != nil {
		return out, err
	}
	analysis, err := seogi.Analyze(ctx, document, b.options(nil))
	if err != nil {
		return out, inFile(in.Path, err)
	}
	if in.Number < 0 || in.Number > len(analysis.Forms) {
		return out, fmt.Errorf("number must be from 1 to %d", len(analysis.Forms))
	}
	// In a form that is partly filled, a blank's label may be somebody's name.
	if err := b.protectDocument(ctx, call, in.Path, document); err != nil {
		return out, err
	}
	var blanks []blank
	listed := make(map[string]bool)
	for i := range analysis.Blanks {
		d := describe(&analysis.Blanks[i], analysis)
		if !listed[d.ID] && (in.Number == 0 || in.Number == analysis.Blanks[i].Form) {
			listed[d.ID], blanks = true, append(blanks, d)
		}
	}
	out = inspectOutput{Format: analysis.Format, Pages: analysis.Pages, Forms: analysis.Forms}
	out.Blanks, out.listing, err = page(blanks, in.Offset, 80)
	return out, err
}

type extractInput struct {
	Path   string `json:"path"`
	Offset int    `json:"offset,omitempty"`
}

type extractOutput struct {
	Values []form.Fact `json:"values"`
	listing
}

func (b *toolbox) extractForm(ctx context.Context, call *agent.Invocation, in extractInput) (out extractOutput, err error) {
	document, err := b.read(in.Path)
	if err != nil {
		return out, err
	}
	record, err := seogi.Extract(ctx, document, b.options(nil))
	if err != nil {
		return out, inFile(in.Path, err)
	}
	call.Protect(record)
	out.Values, out.listing, err = page(record, in.Offset, 150)
	return out, err
}

type checkInput struct {
	Path   string   `json:"path"`
	Only   []string `json:"only,omitempty" jsonschema:"in a document with several forms: their numbers, or words of their titles"`
	Offset int      `json:"offset,omitempty"`
}

type checkOutput struct {
	Findings []seogi.Finding `json:"findings"`
	listing
}

func (b *toolbox) checkForm(ctx context.Context, call *agent.Invocation, in checkInput) (out checkOutput, err error) {
	document, err := b.read(in.Path)
	if err != nil {
		return out, err
	}
	findings, err := seogi.Check(ctx, document, b.options(in.Only))
	if err != nil {
		return out, inFile(in.Path, err)
	}
	if err := b.protectDocument(ctx, call, in.Path, document); err != nil {
		return out, err
	}
	out.Findings, out.listing, err = page(findings, in.Offset, 50)
	return out, err
}
