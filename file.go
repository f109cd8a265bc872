package seogi

import (
	"context"
	"os"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/safefile"
	"github.com/seogi/seogi/internal/source"
)

// ReadData reads data files, JSON or YAML, into one record. Where they differ,
// the later file wins.
func ReadData(paths ...string) (form.Record, error) {
	var data form.Record
	for _, path := range paths {
		record, err := source.Read(path)
		if err != nil {
			return nil, err
		}
		data = data.Merge(record)
	}
	return data, nil
}

// ParseData is [ReadData] for one file in memory. Errors call it by name.
func ParseData(name string, content []byte) (form.Record, error) {
	return source.Parse(name, content)
}

// FillFile is [Fill] from one file to another. The output appears whole or not
// at all, and is never the form itself.
func FillFile(ctx context.Context, formPath, outputPath string, data form.Record, opts *Options) (*Result, error) {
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
