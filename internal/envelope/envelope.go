// Package envelope wraps an agent's result with its status, timing and release.
package envelope

import (
	"runtime/debug"
	"sync"
	"time"

	"github.com/seogi/seogi/form"
)

const module = "github.com/seogi/seogi"

// New reports on work that began at started and has just ended. Work that has
// data to show did not fail as a whole, whatever its errors.
func New(agent string, started time.Time, data any, errs, warnings []form.Notice) form.Envelope {
	status := form.StatusSuccess
	switch {
	case data == nil:
		status = form.StatusFailed
	case len(errs)+len(warnings) > 0:
		status = form.StatusWarning
	}
	return form.Envelope{
		Agent:  agent,
		Status: status,
		Data:   data,
		Metadata: form.Metadata{
			ExecutionTime: time.Since(started).Round(time.Microsecond).Seconds(),
			Timestamp:     started.UTC().Truncate(time.Millisecond),
			Version:       Version(),
		},
		// Never nil, so that JSON has lists to range over.
		Errors:   append([]form.Notice{}, errs...),
		Warnings: append([]form.Notice{}, warnings...),
	}
}

// Version returns the release of this module that the program was built with.
func Version() string { return version() }

// release is set by tools/release, through the linker.
var release string

var version = sync.OnceValue(func() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append([]*debug.Module{&info.Main}, info.Deps...) {
			if m.Path == module && m.Version != "" {
				return m.Version
			}
		}
	}
	return "(devel)"
})
