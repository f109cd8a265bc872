package mapper

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/shape"
	"github.com/seogi/seogi/internal/vocab"
)

// consentMatters are what a consent can be about, besides the plain collection
// and use of personal data. The law asks for each separately, so a yes to one
// is never taken for a yes to another.
var consentMatters = []vocab.Sense{
	"sensitive", "uniqueid", "thirdparty", "sharing", "criminal", "credit", "marketing", "sms", "newsletter", "portrait",
	"pledge", "caution",
}

// isConsent reports whether a fact is the user's explicit yes or no to a consent or pledge.
func (f *fact) isConsent() bool {
	words := slices.Concat(f.path, f.key.main)
	return f.shape == korean.ShapeYesNo && (words.Has("consent", "pledge", "privacy", "thirdparty") || strings.Contains(f.text, "동의"))
}

// mattersIn returns the matters that some words name.
func mattersIn(words vocab.Phrase) []vocab.Sense {
	matters := slices.DeleteFunc(slices.Clone(consentMatters), func(matter vocab.Sense) bool { return !words.Has(matter) })
	if len(matters) == 0 && words.Has("provide") && !words.Has("collect") {
		return []vocab.Sense{"thirdparty"}
	}
	if len(matters) == 0 && words.Has("privacy", "collect") {
		return []vocab.Sense{"privacy"}
	}
	return matters
}

// matchConsent ticks a consent from an explicit value about the same matter. It
// reports whether the choice is a consent at all; no other matcher may tick one.
func (m *mapper) matchConsent(t *target) bool {
	options := m.read(strings.Join(t.Expects.Options, " ")).main
	yes, no := shape.YesAndNo(t.Expects.Options)
	asks := slices.Concat(options, t.label.all(), m.read(t.Before).main).Has("consent", "pledge") ||
		len(t.members) == 1 && t.Option == "" && t.context.Has("consent")
	if !asks || len(t.members) > 2 && (yes < 0 || no < 0) || len(t.members) == 2 && yes < 0 {
		return false
	}
	// The nearest words that name a matter say what is agreed to.
	var matters []vocab.Sense
	var words vocab.Phrase
	sources := slices.Concat([]string{t.Option, t.Label}, t.RowHeaders, t.Groups)
	// A row that states in a sentence what is agreed to needs no wider context.
	if len(t.RowHeaders) == 0 || len(t.RowHeaders[0]) < 60 {
		sources = append(sources, t.Before, t.Section, t.FormTitle)
	}
	for _, text := range sources {
		words = append(words, m.read(text).all()...)
		if len(matters) == 0 {
			matters = mattersIn(m.read(text[:min(len(text), 400)]).all())
		}
	}
	if owner := m.read(t.Section).main; owner.Has("guardian") || t.context.Has("guardian") {
		return true
	}
	// In a list of people, each consents alone.
	if t.Row != nil && len(t.RowHeaders) > 0 && t.Row.Index > 0 && len(t.RowHeaders[0]) < 24 && m.read(t.RowHeaders[0]).main.NamesParty() {
		return true
	}
	for _, f := range m.facts {
		if !f.isConsent() {
			// A yes or no under the question's own words is an explicit answer too.
			if f.shape == korean.ShapeYesNo && t.repeats(f.key.text) == 1 {
				m.propose(t, f.expr, likely, m.Language.Format("your explicit answer in %s", "%s에 직접 적은 답", f.name))
			}
			continue
		}
		key := slices.Concat(f.path, f.key.all())
		given := mattersIn(key)
		if key.Has("privacy") && key.Has("collect") || key.Has("privacy") && len(given) > 1 {
			given = append(given, "privacy")
		}
		confidence := 0.0
		switch {
		case len(matters) > 0 && slices.ContainsFunc(matters, func(matter vocab.Sense) bool { return slices.Contains(given, matter) }):
			if confidence = sure; given[0] != matters[0] {
				confidence = likely - 0.03
			}
		case key.Has("all") && (len(given) == 0 || slices.ContainsFunc(given, func(matter vocab.Sense) bool { return words.Has(matter) })):
			confidence = likely - 0.05
		case len(given) == 0 && (m.coverage(key.Without("consent", "state").Keep(isSpecific), words) >= 0.6 || t.repeats(f.key.text) > 0):
			confidence = likely
		case len(given) == 0 && len(key.Without("consent", "state")) == 0 && (len(matters) == 0 || matters[0] == "privacy"):
			confidence = probable
		}
		m.propose(t, f.expr, confidence, m.Language.Format("your explicit answer in %s", "%s에 직접 적은 답", f.name))
	}
	return true
}
