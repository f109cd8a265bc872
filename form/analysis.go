package form

// An Analysis is what a document asks for, read without changing it.
type Analysis struct {
	// Format is "hwp" or "hwpx".
	Format string `json:"format"`
	// Fingerprint identifies the form by its structure and wording.
	Fingerprint string `json:"fingerprint"`
	// Pages is an estimate from the layout stored in the file.
	Pages      int        `json:"pages"`
	Complexity Complexity `json:"complexity"`
	Forms      []Part     `json:"forms"`
	Tables     []Table    `json:"tables"`
	Blanks     []Blank    `json:"blanks"`
}

// Complexity grades how much care a document needs.
type Complexity string

// The grades of complexity.
const (
	Simple   Complexity = "simple"
	Moderate Complexity = "moderate"
	Complex  Complexity = "complex"
)

// A Part is one of the separate forms in a document. A notice with annexes has
// several; most documents have one.
type Part struct {
	// Number counts from 1.
	Number int    `json:"number"`
	Title  string `json:"title,omitempty"`
	// Annex is the mark that opens it: "[별지 제2호 서식]".
	Annex  string `json:"annex,omitempty"`
	Page   int    `json:"page"`
	Blanks int    `json:"blanks"`
}

// A Table describes one table of a document.
type Table struct {
	// Number counts from 0, as in an address.
	Number int       `json:"number"`
	Form   int       `json:"form"`
	Page   int       `json:"page"`
	Title  string    `json:"title,omitempty"`
	Type   TableType `json:"type"`
	Layout Layout    `json:"layout"`
	Rows   int       `json:"rows"`
	Cols   int       `json:"cols"`
	// Cells counts master cells, and MergedCells those that span others.
	Cells       int `json:"cells"`
	MergedCells int `json:"merged_cells"`
	Blanks      int `json:"blanks"`
	// Irregular marks a table that mixes layouts or is drawn on graph paper.
	Irregular bool `json:"irregular,omitempty"`

	// The rest is given in a detailed analysis only.
	Merged     []Merge  `json:"merged,omitempty"`
	LabelCells []string `json:"label_cells,omitempty"`
	DataCells  []string `json:"data_cells,omitempty"`
}

// A Merge is a range of cells, "B2:D3", and the address that stands for it.
type Merge struct {
	Range  string `json:"range"`
	Master string `json:"master"`
}

// A TableType is what a table is there for.
type TableType string

// The types of table.
const (
	TableInput  TableType = "input"  // the filler writes in it
	TableOffice TableType = "office" // its blanks are all off limits
	TableText   TableType = "text"   // it only informs
)

// A Layout is how a table relates its labels to its blanks.
type Layout string

// The layouts.
const (
	LayoutPairs  Layout = "pairs"
	LayoutRows   Layout = "rows"
	LayoutMatrix Layout = "matrix"
	LayoutOnly   Layout = "layout-only"
)

// Slots returns the blanks under each name that a plan entry may use: every
// blank under its own ID, and the members of every series under its name.
func (a *Analysis) Slots() map[string][]*Blank {
	slots, each := make(map[string][]*Blank, len(a.Blanks)), make([]*Blank, len(a.Blanks))
	for i := range a.Blanks {
		blank := &a.Blanks[i]
		each[i] = blank
		slots[blank.ID] = each[i : i+1 : i+1]
		if blank.Series != "" {
			slots[blank.Series] = append(slots[blank.Series], blank)
		}
	}
	return slots
}
