package tools

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/form"
)

type batchInput struct {
	Form   string   `json:"form" jsonschema:"path of the blank HWP or HWPX form"`
	Sheet  string   `json:"sheet" jsonschema:"path of the XLSX, CSV, JSON or YAML file with a row for each document"`
	Data   []string `json:"data,omitempty" jsonschema:"paths of data files that hold for every row"`
	Only   []string `json:"only,omitempty" jsonschema:"in a document with several forms: their numbers, or words of their titles"`
	Folder string   `json:"folder,omitempty" jsonschema:"a folder that is not there yet; by default a new one beside the form"`
	Name   string   `json:"name,omitempty" jsonschema:"pattern of the files' names, such as {이름}_{#}; by default the row's number"`
	Merge  bool     `json:"merge,omitempty" jsonschema:"also join the files into one document for printing"`
}

type batchOutput struct {
	Saved     string   `json:"saved" jsonschema:"the folder"`
	Rows      int      `json:"rows"`
	Documents int      `json:"documents"`
	Ledger    string   `json:"ledger" jsonschema:"a file that accounts for every row"`
	Merged    string   `json:"merged,omitempty"`
	Open      []string `json:"open,omitempty" jsonschema:"blanks left empty in every document because the match is unsure"`
	Unused    []string `json:"unused_keys,omitempty"`
	Warnings  []string `json:"warnings,omitempty"`
	LeftOut   int      `json:"left_out,omitempty" jsonschema:"items missing from these lists for length"`
}

func (b *toolbox) batchForm(ctx context.Context, call *agent.Invocation, in batchInput) (out batchOutput, err error) {
	document, err := b.read(in.Form)
	if err != nil {
		return out, err
	}
	job := seogi.BatchJob{Name: in.Name, Merge: in.Merge}
	if job.Common, err = b.data(ctx, call, in.Data); err != nil {
		return out, err
	}
	sheet, err := b.read(in.Sheet)
	if err != nil {
		return out, err
	}
	if job.Rows, _, err = seogi.ParseRows(in.Sheet, sheet); err != nil {
		return out, err
	}
	for row := range job.Rows {
		call.Protect(row.Data)
	}
	// A batch writes by path, so it works apart and its files come in through the root.
	if job.Dir, err = os.MkdirTemp("", "seogi-batch-"); err != nil {
		return out, err
	}
	defer os.RemoveAll(job.Dir)
	result, err := seogi.Batch(ctx, document, job, b.options(in.Only))
	if err != nil {
		return out, inFile(in.Form, err)
	}
	if out = summarize(result); out.Documents == 0 {
		return out, errors.New("no row could be filled: " + strings.Join(out.Warnings, "; "))
	}
	outputs, err := outputsIn(job.Dir)
	if err != nil {
		return out, err
	}
	if out.Saved, err = b.save(call.Key, destination{name: in.Folder, stem: stem(in.Form) + "-작성"}, outputs); err != nil {
		return out, err
	}
	out.Ledger = path.Join(out.Saved, filepath.Base(result.Ledger))
	if result.Merged != "" {
		out.Merged = path.Join(out.Saved, filepath.Base(result.Merged))
	}
	return out, nil
}

func summarize(result *seogi.BatchResult) batchOutput {
	out := batchOutput{Rows: len(result.Rows), Warnings: notices(result.Warnings)}
	for _, q := range result.Plan.Questions {
		out.Open = append(out.Open, q.Label)
	}
	for _, row := range result.Rows {
		if row.File != "" {
			out.Documents++
		}
		if row.Status != form.StatusSuccess {
			out.Warnings = append(out.Warnings, fmt.Sprintf("row %d: %s", row.Line, strings.Join(notices(row.Notices), "; ")))
		}
	}
	out.Open, out.Unused, out.Warnings = window(out.Open, 0, &out.LeftOut), window(result.Plan.Unmapped, 0, &out.LeftOut), window(out.Warnings, 0, &out.LeftOut)
	return out
}

// outputsIn lists a batch's files, without its hidden journal.
func outputsIn(dir string) ([]output, error) {
	entries, err := os.ReadDir(dir)
	var outputs []output
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") {
			outputs = append(outputs, output{name, func() ([]byte, error) { return os.ReadFile(filepath.Join(dir, name)) }})
		}
	}
	return outputs, err
}
