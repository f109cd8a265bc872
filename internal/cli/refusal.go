package cli

import (
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/refuse"
)

// refusal names what a file is, and hints at what to do about it.
func (a *app) refusal(e *hwp.FileError) *problem {
	return failure(refuse.Document(e, a.Language))
}
