// Package memory remembers what a person decided about a form's blanks, so that
// nothing is asked twice.
//
// A [Lesson] names a blank and keys, never a value. A [Session] applies lessons
// to the mapper's plan and draws new ones from answers and corrections. A
// [Store] keeps each lesson in a file of its own that never changes, so
// processes need no lock and damage to one file costs one lesson.
package memory

import (
	"cmp"
	"strings"
	"time"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
)

// An Action is what the person did with a blank.
type Action string

// The actions.
const (
	Use   Action = "use"   // filled it from keys
	Clear Action = "clear" // emptied it of its sample
	Skip  Action = "skip"  // left it alone
	Type  Action = "type"  // gave it text, which is not kept
)

// A Lesson is one decision about one blank.
type Lesson struct {
	Version int       `json:"version"`
	ID      string    `json:"id"`
	Learned time.Time `json:"learned"`
	// Form is the fingerprint.
	Form     string `json:"form"`
	Title    Name   `json:"title,omitzero"`
	Blank    string `json:"blank"`
	AddedRow int    `json:"added_row,omitempty"`
	Label    Name   `json:"label,omitzero"`
	// Block is whose blank it is, or the wider label over it.
	Block     Name   `json:"block,omitzero"`
	Action    Action `json:"action"`
	Keys      []Name `json:"keys,omitempty"`
	Transform Name   `json:"transform,omitzero"`
	// Rejected are the keys that were proposed and turned down.
	Rejected []Name `json:"rejected,omitempty"`
	// Alias is set if the key also answers this label on other forms.
	Alias bool `json:"alias,omitempty"`
}

// A spot is what one entry of a plan fills.
type spot struct {
	blank    string
	addedRow int
}

func (l *Lesson) spot() spot { return spot{l.Blank, l.AddedRow} }

func spotOf(entry form.Entry) spot { return spot{entry.Blank, entry.AddedRow} }

func spotAsked(q form.Question) spot {
	if len(q.Candidates) == 0 {
		return spot{blank: q.Blank}
	}
	return spotOf(q.Candidates[0])
}

// labelOf and blockOf give letters only, so that 성 명 and 성명* are one label.
func labelOf(blank *form.Blank) string { return korean.Letters(caption(blank)) }

func blockOf(blank *form.Blank) string {
	if len(blank.Groups) > 0 {
		return korean.Letters(blank.Groups[0])
	}
	return korean.Letters(blank.Owner)
}

func caption(blank *form.Blank) string {
	return cmp.Or(blank.Label, blank.Name, blank.Expects.Skeleton, strings.Join(blank.Expects.Options, " / "))
}
