package tools

import (
	"context"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/redact"
	"github.com/seogi/seogi/internal/scan"
)

type redactInput struct {
	Path      string   `json:"path" jsonschema:"an HWP or HWPX document"`
	Also      []string `json:"also,omitempty" jsonschema:"further text to mask, such as names, which no rule finds"`
	Output    string   `json:"output,omitempty" jsonschema:"path to save to; by default a new name beside the document"`
	Overwrite bool     `json:"overwrite,omitempty" jsonschema:"replace the output if it is there"`
}

type redactOutput struct {
	Saved       string             `json:"saved"`
	Masked      map[guard.Type]int `json:"masked" jsonschema:"the number of values of each type"`
	Uninspected []scan.Gap         `json:"uninspected" jsonschema:"parts that may still hold personal data"`
}

func (b *toolbox) redact(ctx context.Context, call *agent.Invocation, in redactInput) (out redactOutput, err error) {
	for _, value := range in.Also {
		call.Protect(form.Record{{Value: value}})
	}
	document, err := b.read(in.Path)
	if err != nil {
		return out, err
	}
	doc, err := hwp.Parse(document)
	if err != nil {
		return out, inFile(in.Path, err)
	}
	result, err := redact.Document(ctx, b.scanner, document, in.Also...)
	if err != nil {
		return out, inFile(in.Path, err)
	}
	out = redactOutput{Masked: map[guard.Type]int{}, Uninspected: result.Uninspected}
	for _, finding := range result.Masked {
		out.Masked[finding.Type]++
	}
	out.Saved, err = b.save(call.Key, destination{
		name: in.Output, stem: stem(in.Path) + "-가림", extension: "." + doc.Format().String(), overwrite: in.Overwrite, inputs: []string{in.Path},
	}, single(result.Document))
	return out, err
}
