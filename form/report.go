package form

// A Report says what came of writing a plan. It accounts for every key of the
// data and every blank of the form. Unlike a plan, it holds the user's values.
type Report struct {
	// Output is the file that was saved, if one was.
	Output string    `json:"output,omitempty"`
	Mode   WriteMode `json:"write_mode"`
	Totals
	// Outcomes has one item for each entry of the plan, in the plan's order.
	Outcomes []Outcome `json:"outcomes"`
	// Questions are those that nobody answered.
	Questions []Question `json:"questions"`
	// Unmapped lists the keys that no outcome and no question names.
	Unmapped []string `json:"unmapped"`
	// Empty lists the blanks that stay as they were. A series counts once.
	Empty []Empty `json:"empty"`
	// Agents are the reports of the agents that ran, in order.
	Agents []Envelope `json:"agents"`
}

// Totals counts outcomes by their status.
type Totals struct {
	Total   int `json:"total"`
	Success int `json:"success"`
	Failed  int `json:"failed"`
	Skipped int `json:"skipped"`
}

// A WriteMode says how often the document is read back while it is written.
// The result is the same in each; a finer mode finds a fault sooner.
type WriteMode string

// The write modes.
const (
	WriteBatch   WriteMode = "batch"   // at the end, and at a strategy's checkpoints
	WriteStep    WriteMode = "step"    // after each table
	WriteCareful WriteMode = "careful" // after each cell or paragraph
)

// An Outcome is what became of one entry of a plan.
type Outcome struct {
	Blank    string `json:"blank"`
	AddedRow int    `json:"added_row,omitempty"`
	// At is the address, in the unedited form, of the first place written.
	At string `json:"at"`
	// Places are all the places written, by their addresses in the filled
	// document. Those differ from the form's only where rows were added.
	Places []string `json:"places,omitempty"`
	Label  string   `json:"label,omitempty"`
	Keys   []string `json:"keys,omitempty"`
	// Value is the value as a person would say it, before it is cut up for
	// boxes or turned into a tick.
	Value      string  `json:"value"`
	Confidence float64 `json:"confidence"`
	Reason     string  `json:"reason,omitempty"`
	// Status is a success only if the value was found on reading back.
	Status   Status `json:"status"`
	Attempts int    `json:"attempts"`
	// Code and Message say why an entry failed or was skipped.
	Code    string `json:"code,omitempty"`
	Message string `json:"message,omitempty"`
}

// An Empty is a blank, or a series, that nothing was written to.
type Empty struct {
	Blank string `json:"blank"`
	At    string `json:"at"`
	Label string `json:"label,omitempty"`
	// Form is the number of the [Part] that holds the blank.
	Form  int   `json:"form"`
	Cause Cause `json:"cause"`
}

// A Cause is why a blank stays empty.
type Cause string

// The causes.
const (
	CauseNoData    Cause = "no-data"    // nothing in the data answers it
	CauseUnsure    Cause = "unsure"     // it has an open question
	CauseUnwritten Cause = "unwritten"  // its entry failed or was skipped
	CauseSpareRow  Cause = "spare-row"  // the list above it has ended
	CauseOffLimits Cause = "off-limits" // it is not the filler's to write in
	CauseOtherForm Cause = "other-form" // it is in a form of the bundle that was left alone
)
