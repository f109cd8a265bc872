package form

// PlanVersion is the version of the plan format that this release writes.
const PlanVersion = 1

// The bands of confidence. Under LowConfidence a value is asked about and not
// written, unless the caller sets another threshold.
const (
	HighConfidence = 0.9
	LowConfidence  = 0.7
)

// A Plan says which data goes into which blank of one form.
//
// It names keys and holds no values, apart from literal overrides. So it can be
// stored without personal data, and replayed on other data with the same keys.
type Plan struct {
	Version int `json:"version"`
	// Fingerprint is that of the form. A plan refuses any other.
	Fingerprint string `json:"fingerprint"`
	// Entries are all written, whatever their confidence.
	Entries []Entry `json:"entries"`
	// Questions are the blanks whose best candidate was too unsure to write.
	Questions []Question `json:"questions,omitempty"`
	// Unmapped lists the data's keys that no entry uses.
	Unmapped []string  `json:"unmapped,omitempty"`
	Counts   Counts    `json:"counts"`
	Warnings []Notice  `json:"warnings,omitempty"`
	Strategy *Strategy `json:"strategy,omitempty"`
}

// An Entry fills one blank, or one series of blanks.
type Entry struct {
	// Blank is a blank's ID or the name of a series.
	Blank string `json:"blank"`
	// AddedRow, from 1, writes into that copy of the blank's row instead.
	AddedRow int `json:"added_row,omitempty"`
	// Label is there for the reader; writing ignores it.
	Label string   `json:"label,omitempty"`
	Keys  []string `json:"keys,omitempty"`
	// Transform makes the value from the keys, which it calls $1, $2 and so on:
	// "period($1,$2)". Empty stands for "$1".
	Transform string `json:"transform,omitempty"`
	// Value overrides the keys with literal text. Empty text clears a sample.
	Value      *string `json:"value,omitempty"`
	Confidence float64 `json:"confidence"`
	Reason     string  `json:"reason,omitempty"`
}

// A Question is a blank that needs a person, with the candidates best first.
type Question struct {
	Blank      string  `json:"blank"`
	Label      string  `json:"label,omitempty"`
	Candidates []Entry `json:"candidates"`
}

// Counts tallies a plan's mappings by confidence.
type Counts struct {
	High   int `json:"high"`
	Medium int `json:"medium"`
	Low    int `json:"low"`
}

// Tally works out Counts and Unmapped anew, after entries or questions changed.
func (p *Plan) Tally(data Record) {
	p.Counts = Counts{Low: len(p.Questions)}
	used := make(map[string]bool)
	for _, entry := range p.Entries {
		switch {
		case entry.Confidence > HighConfidence:
			p.Counts.High++
		case entry.Confidence >= LowConfidence:
			p.Counts.Medium++
		default:
			p.Counts.Low++
		}
		for _, key := range entry.Keys {
			used[key] = true
		}
	}
	p.Unmapped = nil
	for _, fact := range data {
		if !used[fact.Key] {
			p.Unmapped = append(p.Unmapped, fact.Key)
		}
	}
}

// A Notice is a warning or an error. Its message holds none of the user's values.
type Notice struct {
	// Code is stable, for programs; Message is for people.
	Code    string `json:"code"`
	At      string `json:"at,omitempty"`
	Message string `json:"message"`
}

// A Strategy says how to go about a document with many or difficult tables.
type Strategy struct {
	// Reasons say why one was needed.
	Reasons []string `json:"reasons,omitempty"`
	// Tables are in the order of writing.
	Tables []TableStrategy `json:"tables"`
}

// A TableStrategy is the approach to one table.
type TableStrategy struct {
	Table    int      `json:"table"`
	Approach Approach `json:"approach"`
	// Checkpoint asks for a read-back before the next table is written.
	Checkpoint bool `json:"checkpoint,omitempty"`
}

// An Approach is how the blanks of a table are matched.
type Approach string

// The approaches.
const (
	ApproachPairs  Approach = "pairs"  // each blank by its own label
	ApproachRows   Approach = "rows"   // lists in order, then as pairs
	ApproachMatrix Approach = "matrix" // by row and column headers, then as rows
	ApproachSkip   Approach = "skip"   // not at all
)
