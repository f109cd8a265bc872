package batch

import (
	"context"
	"fmt"
	"os"

	"github.com/seogi/seogi/hwp"
)

// merge joins the rows' files in row order, and returns the path of the whole.
// It reads them from the folder, so those of an earlier run are in it too.
func (f *Folder) merge(ctx context.Context, outcomes []Outcome, extension string) (string, error) {
	var merger hwp.Merger
	merged := 0
	for _, outcome := range outcomes {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		if outcome.File == "" {
			continue
		}
		document, err := os.ReadFile(f.path(outcome.File))
		if err != nil {
			return "", err
		}
		if err := merger.Add(document); err != nil {
			return "", fmt.Errorf("row %d: %w", outcome.Line, err)
		}
		merged++
	}
	if merged == 0 {
		return "", nil
	}
	document, err := merger.Bytes()
	if err != nil {
		return "", err
	}
	return f.renew(mergedSlot, "_merged", extension, document)
}
