package assist

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

const (
	// longestWording bounds each piece of a form's text that the model is shown.
	longestWording = 80
	mostKeys       = 500
	// mostItems bounds the items shown of a list. Rows for the rest are added
	// on the pattern of those.
	mostItems = 40
)

// A description is a blank as the model sees it.
type description struct {
	Blank   string   `json:"blank"`
	Label   string   `json:"label,omitempty"`
	Under   []string `json:"under,omitempty"`
	Beside  string   `json:"beside,omitempty"`
	Text    string   `json:"text,omitempty"`
	Owner   string   `json:"owner,omitempty"`
	Type    string   `json:"type,omitempty"`
	Unit    string   `json:"unit,omitempty"`
	Options []string `json:"options,omitempty"`
	Sample  string   `json:"sample,omitempty"`
	Row     int      `json:"row,omitempty"`
	Total   bool     `json:"total,omitempty"`
	Signed  bool     `json:"signed,omitempty"`
	// Filled is what the rules placed. Their guesses are not shown: a model that
	// copied one would seem to confirm it.
	Filled []string `json:"filled,omitempty"`
}

func slotOf(b *form.Blank) string { return cmp.Or(b.Series, b.ID) }

func describe(b *form.Blank) description {
	d := description{
		Blank: slotOf(b), Label: clip(cmp.Or(b.Label, b.Name)), Owner: clip(b.Owner),
		Unit: b.Expects.Unit, Sample: clip(b.Sample), Signed: b.Signed,
	}
	for _, wider := range slices.Concat(b.RowHeaders, b.ColumnHeaders, b.Groups, []string{b.Name, b.Section}) {
		if wider = clip(wider); wider != "" && wider != d.Label && !slices.Contains(d.Under, wider) {
			d.Under = append(d.Under, wider)
		}
	}
	if len(b.Beside) > 0 {
		d.Beside = clip(b.Beside[0])
	}
	if b.Before+b.After+b.Expects.Skeleton != "" && b.Kind != form.KindCheck {
		d.Text = strings.TrimSpace(clip(b.Before) + " " + cmp.Or(clip(b.Expects.Skeleton), "___") + " " + clip(b.After))
	}
	if b.Kind == form.KindProse {
		d.Type = "prose"
	} else if b.Expects.Type != form.TypeText {
		d.Type = string(b.Expects.Type)
	}
	for _, option := range b.Expects.Options {
		d.Options = append(d.Options, clip(option))
	}
	if b.Row != nil {
		if d.Total = b.Row.Total; !d.Total {
			d.Row = b.Row.Index + 1
		}
	}
	return d
}

// clip squeezes spaces, and cuts between words so that no value is left half
// there, where the guard would not know it.
func clip(text string) string {
	words, length := strings.Fields(text), 0
	for i, word := range words {
		if length += utf8.RuneCountInString(word) + 1; length > longestWording {
			return strings.Join(append(words[:i], "…"), " ")
		}
	}
	return strings.Join(words, " ")
}

// caption names a blank in a plan or a notice.
func caption(b *form.Blank) string {
	label := cmp.Or(b.Label, b.Name, b.Expects.Skeleton, strings.Join(b.Expects.Options, " / "), b.Section)
	if len(b.RowHeaders) > 0 {
		return b.RowHeaders[0] + " · " + label
	}
	return label
}

var typeNames = map[korean.Shape]string{
	korean.ShapeProse: "prose", korean.ShapeYesNo: "yes/no", korean.ShapeNumber: "number", korean.ShapeDate: "date",
	korean.ShapeTime: "time", korean.ShapePeriod: "period", korean.ShapeDuration: "duration", korean.ShapeMobile: "mobile",
	korean.ShapePhone: "phone", korean.ShapeEmail: "email", korean.ShapeURL: "url", korean.ShapeRegistration: "registration number",
	korean.ShapeBusinessNumber: "business number", korean.ShapeAddress: "address", korean.ShapeCode: "code",
}

func typeName(value string) string {
	if name, ok := typeNames[korean.ShapeOf(value)]; ok {
		return name
	}
	if korean.LooksLikeOrganisation(value) {
		return "organisation"
	}
	return "text"
}

// describeKeys lists the keys with their types, those that the plan has not
// used first.
func (a *Assistant) describeKeys(plan *form.Plan) (text string, listed map[string]bool) {
	used, listed := make(map[string]bool), make(map[string]bool)
	for _, e := range plan.Entries {
		for _, key := range e.Keys {
			used[key] = true
		}
	}
	var out strings.Builder
	for _, placed := range []bool{false, true} {
		if placed {
			out.WriteString("Keys that are placed somewhere already, and may be asked for again:\n")
		} else {
			out.WriteString("Keys that are not placed yet:\n")
		}
		for _, fact := range a.facts {
			_, index := itemOf(fact.Key)
			if used[fact.Key] == placed && !isFreeText(fact) && strings.TrimSpace(fact.Value) != "" && index < mostItems && len(listed) < mostKeys {
				listed[fact.Key] = true
				out.WriteString(strings.TrimSpace(line(fact.Key)) + ": " + typeName(fact.Value) + "\n")
			}
		}
	}
	return out.String(), listed
}

// itemOf returns the outermost list in a key and the index there, or "".
func itemOf(key string) (list string, index int) {
	steps := form.SplitKey(key)
	i := slices.IndexFunc(steps, form.Step.IsIndex)
	if i < 0 {
		return "", 0
	}
	return form.JoinKey(steps[:i]), steps[i].Index
}

// private returns what the guard must hide in a form's labels and the keys. It
// leaves out values that are everyday words of forms, such as 배우자 or 2025: a
// token there would blind the model, and tell it that the data has that value.
func (a *Assistant) private() (private form.Record) {
	options := make(map[string]bool)
	for i := range a.Analysis.Blanks {
		options[korean.Letters(a.Analysis.Blanks[i].Option)] = true
	}
	steps := make(map[string]bool)
	for _, fact := range a.facts {
		value := strings.TrimSpace(fact.Value)
		isYear := len(value) == 4 && strings.Trim(value, "0123456789") == "" && value >= "1990" && value < "2100"
		isWord := options[korean.Letters(value)] || len(a.Vocabulary.Parse(value)) == 1 && !a.Vocabulary.Parse(value).HasClass(vocab.Unknown)
		// A grade or a visa type would be found in the blanks' own ids: C2.
		isCode := len(korean.Letters(value)) <= 3 && strings.ContainsAny(value, "0123456789")
		if !isYear && !isCode && (!isWord || a.isName(fact)) {
			private = append(private, fact)
		}
		// Some data is keyed by people's names.
		for _, step := range form.SplitKey(fact.Key) {
			if name := step.Name; !steps[name] && a.isNameInKey(name) {
				steps[name], private = true, append(private, form.Fact{Value: name})
			}
		}
	}
	return private
}

// isName reports whether a value that is also a word or an option is a name.
func (a *Assistant) isName(fact form.Fact) bool {
	key := a.Vocabulary.Parse(fact.Key)
	return korean.LooksLikePerson(fact.Value) && (key.Has("personname", "name") || key.Head().Class.IsParty() || a.isNameInKey(fact.Value)) ||
		korean.ShapeOf(fact.Value) > korean.ShapeDuration
}

// isNameInKey reports whether a key could be a personal name. A known word in the
// place of the given name, as in 김지원, does not rule that out.
func (a *Assistant) isNameInKey(text string) bool {
	if utf8.RuneCountInString(text) != 3 || !korean.LooksLikePerson(text) {
		return false
	}
	return !slices.ContainsFunc(a.Vocabulary.Parse(text), func(w vocab.Word) bool {
		return w.Class != vocab.Unknown && utf8.RuneCountInString(w.Text) > 1 && strings.HasPrefix(text, w.Text)
	})
}
