package seogi

import (
	"context"
	"fmt"
	"os"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/safefile"
	"github.com/seogi/seogi/internal/source"
)

// ReadData reads data files into one record, each as [ParseData] does with the
// default options. Where they differ, the later file wins.
func ReadData(paths ...string) (form.Record, error) {
	var data form.Record
	for _, path := range paths {
		content, err := source.ReadFile(path)
		if err != nil {
			return nil, err
		}
		record, err := ParseData(context.Background(), path, content, nil)
		if err != nil {
			return nil, err
		}
		data = source.Merge(data, record)
	}
	return data, nil
}

// ParseData reads one source of data: XLSX, CSV, TSV, JSON, YAML, text notes, or
// a filled HWP or HWPX form, which is read by [Extract] with opts. Several
// sources are joined with [form.Record.Merge].
//
// The format is told from the content. The name appears in errors, settles a
// doubt about the format, and names a table that has no other name. Pasted text
// can go by any name.
func ParseData(ctx context.Context, name string, content []byte, opts *Options) (form.Record, error) {
	if !source.IsDocument(content) {
		return source.Parse(name, content)
	}
	record, err := Extract(ctx, content, opts)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	case len(record) == 0:
		return nil, source.BlankDocument(name)
	}
	return record, nil
}

// maxFormSize keeps out of memory a file that package hwp would refuse anyway.
const maxFormSize = 512 << 20

// FillFile is [Fill] from one file to another. The output appears whole or not
// at all, and is never the form itself.
func FillFile(ctx context.Context, formPath, outputPath string, data form.Record, opts *Options) (*Result, error) {
	if info, err := os.Stat(formPath); err == nil && info.Size() > maxFormSize {
		return nil, &hwp.FileError{Kind: hwp.TooLarge}
	}
	document, err := os.ReadFile(formPath)
	if err != nil {
		return nil, err
	}
	if sameFile(formPath, outputPath) {
		return nil, ErrOverwrite
	}
	result, err := Fill(ctx, document, data, opts)
	if err != nil {
		return result, err
	}
	if err := safefile.Write(outputPath, result.Document); err != nil {
		return nil, err
	}
	result.Report.Output = outputPath
	return result, nil
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
