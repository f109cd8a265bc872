package form

import "time"

// An Envelope is the one shape in which every agent reports on its work.
type Envelope struct {
	// Agent is "analyzer", "planner", "mapper", "writer", "supervisor", or the
	// name of an agent that was plugged in.
	Agent    string   `json:"agent"`
	Status   Status   `json:"status"`
	Data     any      `json:"data"`
	Metadata Metadata `json:"metadata"`
	Errors   []Notice `json:"errors"`
	Warnings []Notice `json:"warnings"`
}

// Metadata says when and by which release a piece of work was done.
type Metadata struct {
	// ExecutionTime is in seconds.
	ExecutionTime float64   `json:"execution_time"`
	Timestamp     time.Time `json:"timestamp"`
	Version       string    `json:"version"`
}

// A Status is how a piece of work ended.
type Status string

// The statuses. An [Envelope] is never skipped, and an [Outcome] never a warning.
const (
	StatusSuccess Status = "success"
	StatusWarning Status = "warning"
	StatusFailed  Status = "failed"
	StatusSkipped Status = "skipped"
)
