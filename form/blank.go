package form

// A Blank is a spot in a form where a value can go.
type Blank struct {
	// ID is the address in the unedited form and the blank's number there,
	// counted from 0: "t0:C2#0".
	ID string `json:"id"`
	// At is the cell ("t0:C2") or the paragraph outside any cell ("p7").
	At   string `json:"at"`
	Kind Kind   `json:"kind"`
	Context
	Expects Expectation `json:"expects"`
	// Series names the blanks that take one value together: the boxes of a
	// number, or the options of a choice. A plan entry may name it in place of
	// a blank.
	Series string `json:"series,omitempty"`
	// Option is what ticking this blank says.
	Option string `json:"option,omitempty"`
	// Sample is the example or guide text that a value replaces.
	Sample string `json:"sample,omitempty"`
	// Printed is set where only its content says that Sample is an example, so
	// that it may be a value which the form means to keep.
	Printed bool `json:"printed,omitempty"`
	// Row places the blank in a table of repeating rows.
	Row *Row `json:"row,omitempty"`
	// OffLimits says why the filler should leave the blank alone. The rules
	// never write there; an edited plan may.
	OffLimits Restriction `json:"off_limits,omitempty"`
	Gaps      []Gap       `json:"gaps"`
}

// A Kind is the way in which a blank takes its value.
type Kind string

// The kinds of blank.
const (
	KindCell        Kind = "cell"          // an empty cell beside or under its label
	KindLabelInCell Kind = "label-in-cell" // the cell that holds the label
	KindInline      Kind = "inline"        // a gap in a line
	KindCheck       Kind = "check"         // an option to tick
	KindDate        Kind = "date"          // a skeleton of a date, time or period
	KindSplit       Kind = "split"         // a part of a value spread over several cells or gaps
	KindRow         Kind = "row"           // a cell of a repeating row
	KindMatrix      Kind = "matrix"        // where a row label and a column label cross
	KindPlaceholder Kind = "placeholder"   // sample or guide text
	KindField       Kind = "field"         // a click-here field or a named cell
	KindProse       Kind = "prose"         // a box for running text
)

// A Context is all that a reader would use to tell what a blank is for.
type Context struct {
	// Label is the nearest wording that asks for the value.
	Label string `json:"label,omitempty"`
	// Name is the name of a field, of a named cell or in a {{placeholder}}.
	Name string `json:"name,omitempty"`
	// Before and After are the words around a gap in a line.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	// RowHeaders and ColumnHeaders are those of a blank under a header row,
	// nearest first.
	RowHeaders    []string `json:"row_headers,omitempty"`
	ColumnHeaders []string `json:"column_headers,omitempty"`
	// Groups are the wider labels over Label, nearest first: a merged header,
	// or the words that open a signature block.
	Groups []string `json:"groups,omitempty"`
	// Beside lists the labels of the pairs to the left in the same row or
	// line, nearest first.
	Beside    []string `json:"beside,omitempty"`
	Section   string   `json:"section,omitempty"`
	FormTitle string   `json:"form_title,omitempty"`
	// Form is the number of the [Part] that holds the blank.
	Form int `json:"form"`
	// Copy is 1 in the second of two copies that are printed side by side.
	Copy int `json:"copy,omitempty"`
	// Owner is the party whose block this is, in the form's words.
	Owner string `json:"owner,omitempty"`
	// Signed is set where a seal or signature mark follows.
	Signed bool `json:"signed,omitempty"`
}

// An Expectation is what a blank's own look says about its value.
type Expectation struct {
	Type Type `json:"type"`
	// Unit is the unit that the form names: 천원, 명, %.
	Unit string `json:"unit,omitempty"`
	// UnitPrinted is set where the unit stands right after the gap.
	UnitPrinted bool `json:"unit_printed,omitempty"`
	// Skeleton is the printed frame of the value: "20  년  월  일".
	Skeleton string `json:"skeleton,omitempty"`
	// Options are all the options of the choice that the blank belongs to.
	Options []string `json:"options,omitempty"`
	// Room is about how many Hangul letters fit without moving the layout, or
	// 0 where the text may run on.
	Room int `json:"room,omitempty"`
}

// A Type is a sort of value.
type Type string

// The types that a blank can expect.
const (
	TypeText     Type = "text"
	TypeNumber   Type = "number"
	TypeMoney    Type = "money"
	TypeDate     Type = "date"
	TypeTime     Type = "time"
	TypePeriod   Type = "period"   // from one date or time to another
	TypeDuration Type = "duration" // years and months
	TypeChoice   Type = "choice"
)

// A Row places a blank among the rows under one header.
type Row struct {
	// List names the rows that share the header.
	List string `json:"list"`
	// Index counts those rows from 0, and Column the header's columns.
	Index  int `json:"index"`
	Column int `json:"column"`
	// Total marks a row that sums others.
	Total bool `json:"total,omitempty"`
	// Repeatable marks a row that can be copied when the rows run out.
	Repeatable bool `json:"repeatable,omitempty"`
}

// A Restriction is a reason to leave a blank alone.
type Restriction string

// The restrictions.
const (
	OfficeUse    Restriction = "office-use"
	OtherParty   Restriction = "other-party"
	Instructions Restriction = "instructions"
	Example      Restriction = "example"
)

// A Gap is the stretch of text that a value, or one piece of it, replaces.
type Gap struct {
	// Line counts the paragraphs of the blank's cell from 0.
	Line int `json:"line"`
	// Start and End are byte offsets into that paragraph's text.
	Start int `json:"start"`
	End   int `json:"end"`
	// Text is what stands there now.
	Text  string `json:"text,omitempty"`
	Mode  Mode   `json:"mode,omitempty"`
	Piece Piece  `json:"piece,omitempty"`
	// Index is the position of a [PieceLetter] or [PieceGroup], the power of
	// ten of a [PieceDigit], and 1 for a piece of a period's end.
	Index int `json:"index,omitempty"`
}

// A Mode is how a gap is written.
type Mode string

// The modes.
const (
	ModeSpace    Mode = ""         // blank space between words, which the value uses up
	ModeExact    Mode = "exact"    // the text is swapped, and no space added
	ModeCell     Mode = "cell"     // the value becomes the cell's whole text
	ModeBelow    Mode = "below"    // the value starts a new line after the gap
	ModeField    Mode = "field"    // a click-here field
	ModeCheckBox Mode = "checkbox" // a check-box or radio object
)

// A Piece is the part of a value that a gap takes.
type Piece string

// The pieces.
const (
	PieceWhole     Piece = ""
	PieceYear      Piece = "year"
	PieceShortYear Piece = "short-year"
	PieceMonth     Piece = "month"
	PieceDay       Piece = "day"
	PieceWeekday   Piece = "weekday"
	PieceHour      Piece = "hour"
	PieceMinute    Piece = "minute"
	PieceYears     Piece = "years" // of a duration
	PieceMonths    Piece = "months"
	PieceDays      Piece = "days"
	PieceEdge      Piece = "edge"     // a period's whole start or end
	PieceLetter    Piece = "letter"   // one character, counted from the left
	PieceDigit     Piece = "digit"    // one digit of an amount, counted from the right
	PieceSpare     Piece = "spare"    // the number of digit boxes left empty
	PieceGroup     Piece = "group"    // the digits between two hyphens
	PieceSpelled   Piece = "spelled"  // an amount in Hangul
	PieceParticle  Piece = "particle" // the 은(는) after a value
	PieceNoun      Piece = "noun"     // the 건설(주) of ○○건설(주), which a full name replaces too
	PieceTick      Piece = "tick"
)
