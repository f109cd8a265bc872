// Package tools holds the tools that the agent and MCP clients share, and
// connects to those of outside MCP servers.
//
// The built-in ones see only a workspace. They replace no file unless told to,
// and declare each value of the user's that they read. Their descriptions and
// errors are worded for a model, so they say what to try instead.
package tools

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/scan"
)

// Options say what the built-in tools work on.
type Options struct {
	// Workspace is the only folder that they read and write.
	Workspace string
	// Secrets is a folder that stays closed even if it lies in the workspace:
	// that of seogi's settings and keys.
	Secrets string
	// Journal is a folder, outside the workspace, for notes of what each call
	// wrote and copies of what it replaced. With one, a writer has its effect
	// once for a key, and has a compensation.
	Journal string
	// Form has the language, vocabulary, threshold and memory for forms.
	Form *seogi.Options
	// Scanner reads pictures.
	Scanner scan.Scanner
}

// A toolbox is what the built-in tools share.
type toolbox struct {
	*workspace
	form    seogi.Options
	scanner scan.Scanner
}

// Builtin returns the built-in tools. They are safe for concurrent use.
func Builtin(opts Options) ([]agent.Tool, error) {
	dir, err := filepath.Abs(opts.Workspace)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, &os.PathError{Op: "open", Path: opts.Workspace, Err: errors.New("the workspace is not a folder")}
	}
	b := &toolbox{workspace: &workspace{dir: dir, secrets: opts.Secrets, journal: journal(opts.Journal)}, scanner: opts.Scanner}
	if opts.Form != nil {
		b.form = *opts.Form
	}
	b.form.Asker, b.form.Progress = nil, nil
	b.journal.prune()

	return []agent.Tool{
		reader(agent.NewTool("list_files", "List the files of the workspace, with their paths and sizes.", b.listFiles)),
		reader(agent.NewTool("read_file", "Read a file as text: an HWP or HWPX document, a data file (XLSX, CSV, JSON, YAML) or plain text.", b.readFile)),
		b.writer(agent.NewTool("write_file", "Write a text file. To fill a form, use fill_form.", b.writeFile)),
		reader(agent.NewTool("inspect_form", "List the forms in an HWP or HWPX document, and their blanks with ids and labels.", b.inspectForm)),
		reader(agent.NewTool("plan_form", "Show what fill_form would write, and what would stay open, without writing anything.", b.planForm)),
		b.writer(agent.NewTool("fill_form",
			"Fill an HWP or HWPX form from data files, and save it as a new file. It reads the files and matches the data to the blanks by itself, and reports what stays open.", b.fillForm)),
		b.writer(agent.NewTool("batch_form", "Fill a form once for each row of a spreadsheet, into a new folder.", b.batchForm)),
		reader(agent.NewTool("extract_form", "Read the values out of a filled form, as keys and values.", b.extractForm)),
		reader(agent.NewTool("check_form",
			"List what to mend in a filled form before it is submitted: empty required blanks, leftover sample text, wrong totals.", b.checkForm)),
		reader(agent.NewTool("search_records", "Find the records of a data file (XLSX, CSV, JSON, YAML) that hold given words or values.", b.searchRecords)),
		reader(agent.NewTool("calculate", "Calculate exactly. "+calculatorHelp, calculate)),
		DetectPII(),
		reader(agent.NewTool("analyze_outgoing", "Judge how risky it is to send a message, by the personal data in it.", analyzeOutgoing)),
		reader(agent.NewTool("analyze_incoming", "Judge whether a received message is phishing or a scam.", analyzeIncoming)),
		reader(agent.NewTool("analyze_image", "Judge how risky it is to send a picture, by the personal data that can be read in it.", b.analyzeImage)),
		b.writer(agent.NewTool("redact", "Save a copy of an HWP or HWPX document with its personal data masked.", b.redact)),
	}, nil
}

func reader(tool agent.Tool) agent.Tool {
	tool.ReadOnly = true
	return tool
}

// writer marks a tool as one that may replace a file when it is told to.
func (b *toolbox) writer(tool agent.Tool) agent.Tool {
	tool.Destructive = true
	if b.journal != "" {
		tool.Compensate = func(_ context.Context, call agent.Call) error { return b.undo(call.Key) }
	}
	return tool
}

// A listing is part of a list that may be too long to show at once.
type listing struct {
	Total int `json:"total"`
	Next  int `json:"next_offset,omitempty" jsonschema:"set if there is more: call again with this offset"`
}

func page[T any](items []T, offset, size int) ([]T, listing, error) {
	if offset < 0 || offset > len(items) {
		return nil, listing{}, fmt.Errorf("offset must be from 0 to %d", len(items))
	}
	l := listing{Total: len(items)}
	end := min(offset+size, len(items))
	if end < len(items) {
		l.Next = end
	}
	return append([]T{}, items[offset:end]...), l, nil
}
