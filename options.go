package seogi

import (
	"fmt"
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/vocab"
	"github.com/seogi/seogi/llm"
)

// Options adjust a run. Nil, like the zero value, gives the defaults.
type Options struct {
	// Language is that of reasons and notices: "en", the default, or "ko".
	Language string
	// Vocabulary adds the user's own words to the built-in ones.
	Vocabulary *Vocabulary
	// Detailed adds each table's merged ranges, label cells and data cells to
	// the analysis.
	Detailed bool
	// Only picks forms of a bundle, each by its number or by words of its title.
	Only []string
	// Threshold is the confidence under which a value is asked about and not
	// written. The default is [form.LowConfidence].
	Threshold float64
	// PlanFirst calls the Planner even for a simple document.
	PlanFirst bool
	// WriteMode is picked to suit the plan by default.
	WriteMode form.WriteMode
	// Seal is an image file (PNG, JPEG, GIF, BMP or WebP) to float over the
	// filler's own marks, such as (인). Nothing moves.
	Seal []byte
	// Signer says whose seal it is, by their name or by its key in the data. By
	// default it is that of the data's own person or company, and is left out,
	// with a warning, where that is unclear.
	Signer string
	// Photo is an image file to fit into each 사진 box.
	Photo []byte
	// StripGuides removes the guide text that the form itself says to delete.
	StripGuides bool
	// Model, if set, is asked about the blanks that the rules leave open or
	// unsure. It is shown labels, key names and types of value, and, if its policy
	// allows, the data's free text. If it fails, the rules' result stands, with a
	// warning.
	Model *llm.Guarded
	// Request says in words which forms to fill, and which blanks to give a value,
	// leave empty or draft. It needs a Model that may be sent free text.
	Request string
	// Draft names boxes for that Model to draft from Material and the data, each by
	// words of its label or by its id, or "all" for those that stay empty. A draft
	// is always a question.
	Draft    []string
	Material string
	// Asker is given the open questions. Without one they are only listed.
	Asker Asker
	// Memory is a folder in which answers are remembered, and from which earlier
	// ones are applied. It is made when needed. Empty means no memory.
	Memory string
	// Agents run, in order, after each phase.
	Agents []Agent
	// Progress is called as the work advances, on the caller's goroutine.
	Progress func(Progress)
}

func (o *Options) validate() error {
	switch inRange := o.Threshold >= 0 && o.Threshold <= 1; {
	case !inRange:
		return fmt.Errorf("seogi: Options.Threshold is %v, and must be from 0 to 1", o.Threshold)
	case !slices.Contains([]locale.Language{"", locale.English, locale.Korean}, locale.Language(o.Language)):
		return fmt.Errorf("seogi: Options.Language is %q, and must be en or ko", o.Language)
	case !slices.Contains([]form.WriteMode{"", form.WriteBatch, form.WriteStep, form.WriteCareful}, o.WriteMode):
		return fmt.Errorf("seogi: Options.WriteMode is %q, and must be batch, step or careful", o.WriteMode)
	}
	return o.validateModel()
}

// A Phase is one step of a run.
type Phase string

// The phases, in order. A second try goes through them again.
const (
	PhaseAnalyze Phase = "analyze"
	PhaseMap     Phase = "map"
	PhaseWrite   Phase = "write"
)

// Progress says how far a run has come.
type Progress struct {
	Phase Phase
	// Done of Total places are written. Both are 0 in the other phases.
	Done, Total int
}

// A Vocabulary is the words by which labels and keys are understood. It never
// changes once made. The zero value holds the built-in words.
type Vocabulary struct {
	words *vocab.Vocabulary
}

// Extend returns v with the words of a vocabulary file added. Errors call the
// file by name.
func (v *Vocabulary) Extend(name string, text []byte) (*Vocabulary, error) {
	words, err := v.resolve().Extend(name, text)
	if err != nil {
		return nil, err
	}
	return &Vocabulary{words}, nil
}

func (v *Vocabulary) resolve() *vocab.Vocabulary {
	if v == nil || v.words == nil {
		return vocab.Default()
	}
	return v.words
}
