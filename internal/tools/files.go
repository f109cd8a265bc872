package tools

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/markdown"
	"github.com/seogi/seogi/internal/source"
)

type listInput struct {
	Folder string `json:"folder,omitempty" jsonschema:"the whole workspace by default"`
	Offset int    `json:"offset,omitempty"`
}

type listOutput struct {
	Files []listedFile `json:"files"`
	listing
}

func (b *toolbox) listFiles(_ context.Context, _ *agent.Invocation, in listInput) (out listOutput, err error) {
	if in.Folder == "/" { // which models take for the top of the workspace
		in.Folder = "."
	}
	folder, err := b.resolve(in.Folder)
	if err != nil {
		return out, err
	}
	root, err := os.OpenRoot(b.dir)
	if err != nil {
		return out, err
	}
	defer root.Close()
	if info, err := root.Stat(folder); err != nil || !info.IsDir() {
		return out, fmt.Errorf("there is no folder %s; leave folder out to list the whole workspace", in.Folder)
	}
	out.Files, out.listing, err = page(b.walk(root, folder), in.Offset, 150)
	return out, err
}

type readInput struct {
	Path   string `json:"path"`
	Offset int    `json:"offset,omitempty" jsonschema:"lines to skip, to read on in a long file"`
}

type readOutput struct {
	Text string `json:"text"`
	listing
}

// String spares the model JSON's escapes.
func (out readOutput) String() string {
	if out.Next == 0 {
		return out.Text
	}
	return fmt.Sprintf("%s[The file has %d lines. Read on with offset %d.]", out.Text, out.Total, out.Next)
}

func (b *toolbox) readFile(ctx context.Context, call *agent.Invocation, in readInput) (out readOutput, err error) {
	const pageBytes = 12_000
	text, err := b.text(ctx, call, in.Path)
	if err != nil {
		return out, err
	}
	lines := slices.Collect(strings.Lines(text))
	count, size := 0, 0
	for _, line := range lines[min(max(in.Offset, 0), len(lines)):] {
		if size += len(line); size > pageBytes && count > 0 {
			break
		}
		count++
	}
	lines, out.listing, err = page(lines, in.Offset, count)
	out.Text = strings.Join(lines, "")
	return out, err
}

// text shows a data file as the keys and values that forms are filled from. In
// its own spelling, a value could be escaped or folded past the guard's knowing.
func (b *toolbox) text(ctx context.Context, call *agent.Invocation, name string) (string, error) {
	content, err := b.read(name)
	if err != nil {
		return "", err
	}
	if source.IsDocument(content) {
		doc, err := hwp.Parse(content)
		if err != nil {
			return "", inFile(name, err)
		}
		text, boxed := tighten(markdown.Render(doc))
		call.Protect(boxed)
		return text, b.protectDocument(ctx, call, name, content)
	}
	record, err := source.Parse(name, content)
	call.Protect(record)
	if slices.Contains([]string{".xlsx", ".xlsm", ".csv", ".tsv", ".json", ".yaml", ".yml"}, strings.ToLower(path.Ext(name))) {
		return facts(record).String(), err
	}
	text, err := source.Decode(content)
	if err != nil {
		return "", fmt.Errorf("%s is neither text nor a document that seogi reads; for a picture, use analyze_image", name)
	}
	return text, nil
}

// protectDocument declares what has been filled into a document.
func (b *toolbox) protectDocument(ctx context.Context, call *agent.Invocation, name string, document []byte) error {
	record, err := seogi.Extract(ctx, document, b.options(nil))
	call.Protect(record)
	return inFile(name, err)
}

// inFile names the file that an error is about.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", name, err)
}

type facts form.Record

func (f facts) String() string {
	var text strings.Builder
	for _, fact := range f {
		text.WriteString(fact.Key + ": " + fact.Value + "\n")
	}
	return text.String()
}

type writeInput struct {
	Path      string `json:"path"`
	Content   string `json:"content"`
	Overwrite bool   `json:"overwrite,omitempty" jsonschema:"replace the file if it is there"`
}

type savedOutput struct {
	Saved string `json:"saved"`
}

func (b *toolbox) writeFile(_ context.Context, call *agent.Invocation, in writeInput) (out savedOutput, err error) {
	switch strings.ToLower(path.Ext(in.Path)) {
	case ".hwp", ".hwpx", ".xlsx":
		return out, fmt.Errorf("%s would be plain text that no program opens; use fill_form for a form, and .csv for a table", in.Path)
	}
	if strings.TrimSpace(in.Path) == "" {
		return out, errors.New("path is empty; give the name of the file to write")
	}
	out.Saved, err = b.save(call.Key, destination{name: in.Path, overwrite: in.Overwrite}, single([]byte(in.Content)))
	return out, err
}
