package mapper

import (
	"slices"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// shapesOf lists the shapes that a value of some sense can have, where that is known.
var shapesOf = func() map[vocab.Sense][]korean.Shape {
	shapes := map[vocab.Sense][]korean.Shape{}
	allow := func(senses []vocab.Sense, allowed ...korean.Shape) {
		for _, sense := range senses {
			shapes[sense] = allowed
		}
	}
	allow([]vocab.Sense{"date", "yearmonth", "birthdate", "founded"}, korean.ShapeDate)
	allow([]vocab.Sense{"year"}, korean.ShapeDate, korean.ShapeNumber)
	allow([]vocab.Sense{"time"}, korean.ShapeTime, korean.ShapePeriod, korean.ShapeNumber, korean.ShapeDate)
	allow([]vocab.Sense{"period", "timing"}, korean.ShapePeriod, korean.ShapeDuration, korean.ShapeDate)
	allow([]vocab.Sense{"amount", "count", "rate", "quantity", "unitprice", "supplyvalue", "tax", "age", "capital", "headcount"}, korean.ShapeNumber)
	allow([]vocab.Sense{"phone", "mobile", "reach", "fax"}, korean.ShapeMobile, korean.ShapePhone)
	allow([]vocab.Sense{"number"}, korean.ShapeCode, korean.ShapeNumber, korean.ShapeMobile, korean.ShapePhone,
		korean.ShapeRegistration, korean.ShapeBusinessNumber)
	allow([]vocab.Sense{"name", "personname", "orgname", "kind", "method", "level"}, korean.ShapeText)
	allow([]vocab.Sense{"content", "remark"}, korean.ShapeText, korean.ShapeProse)
	allow([]vocab.Sense{"place"}, korean.ShapeText, korean.ShapeAddress)
	allow([]vocab.Sense{"state"}, korean.ShapeYesNo, korean.ShapeText)
	allow([]vocab.Sense{"email"}, korean.ShapeEmail)
	return shapes
}()

// agreement tells how a value's shape bears on a word that names its sort: 1 if
// it bears the word out, 0 if it says nothing, and -1 if it rules the word out.
func agreement(head vocab.Word, shape korean.Shape) int {
	shapes, known := shapesOf[head.Sense]
	switch {
	case !known:
		return 0
	case slices.Contains(shapes, shape):
		return 1
	case shape == korean.ShapeText || shapes[0] == korean.ShapeText && !among(shape, korean.ShapeDate, korean.ShapePeriod, korean.ShapeYesNo):
		// Anything can be said in words: 즉시 for a date, 협의 for an amount.
		return 0
	}
	return -1
}

// likeness rates from 0 to 1 how well a fact answers a label. Words of the key
// that the label lacks may be found in the context, and words of the label that
// the key lacks in the key's path.
func (m *mapper) likeness(label, context vocab.Phrase, f *fact) float64 {
	best := m.phraseLikeness(label, context, f.key.main, f)
	for _, key := range f.key.others {
		if key.Head().Class != vocab.Unknown && len(key) == len(label) && m.coverage(key, label) == 1 {
			best = max(best, 0.8)
		}
	}
	// The 제목 in 수행 과제 is the 과제명, whatever else the group has.
	isGroupsName := len(f.path) > 0 && len(f.key.main) == 1 && f.key.main.Has("name", "heading") && f.attribute == "" && f.shape == korean.ShapeText
	if isGroupsName && len(label) > 1 && label.Head().Sense == "name" && label[len(label)-2].Sense == f.path.Head().Sense {
		best = max(best, 0.7+0.28*m.coverage(label[:len(label)-1], f.path))
	}
	if len(f.inGroup) > len(f.key.main) && readAlike(label, f.inGroup) {
		return m.phraseLikeness(label, context, f.inGroup, f)
	}
	return best
}

func readAlike(a, b vocab.Phrase) bool {
	return slices.EqualFunc(a, b, func(x, y vocab.Word) bool { return x.Sense == y.Sense })
}

func (m *mapper) phraseLikeness(label, context, key vocab.Phrase, f *fact) float64 {
	if len(label) == 0 || len(key) == 0 {
		return 0
	}
	// Most pairs end here, as they would below after far more work.
	if m.words.Unrelated(label, key) && (m.words.Unrelated(key, context) || m.coverage(key, context) < 0.5) {
		return 0
	}
	same := readAlike(label, key)
	fit := agreement(label.Head(), f.shape)
	if fit < 0 && !same || contradict(label, key) || contradict(label, f.path) || !label.Has(exclusive...) && differIn(context, key, isExclusive) {
		return 0
	}
	if same {
		return 1
	}
	if label.Has("male", "female") != (key.Has("male", "female") || f.around.Has("male", "female")) && f.shape == korean.ShapeNumber {
		return 0 // a part is not the whole
	}
	asked, evidence := m.covered(label, key, f.around, f.shape)
	given, _ := m.covered(key, label, context, f.shape)
	if evidence < 0.3 {
		// Only general words agree, 장소 and 장소: the context must do the rest.
		if m.closest(label.Head(), key) == 0 && m.coverage(key, context) < 0.5 {
			return 0
		}
		head := label.Head().Sense
		if !slices.ContainsFunc(label, isSpecific) && !among(head, "name", "number") && head == key.Head().Sense && fit > 0 {
			return max(0.9*asked*given, 0.37*(asked+given))
		}
		return 0.9 * asked * given
	}
	score := (asked + given) / 2
	a, b := label.Head(), key.Head()
	saysNoMore := key.Has(a.Sense) && m.coverage(key.Keep(isSpecific), label) > 0.7 // 착공 and 착공일
	isUndated := fit == 0 && a.Class != vocab.Unknown && !label.Has(startWords...) && !label.Has(endWords...)
	switch {
	case isUndated && among(f.shape, korean.ShapeDate, korean.ShapePeriod, korean.ShapeTime) && m.words.Likeness(a, b) < 0.5 && !saysNoMore:
		score *= 0.5
	case m.words.Likeness(a, b) >= 0.5:
	case a.Class == vocab.Generic && b.Class == vocab.Generic, a.Class.IsAttribute(), b.Class.IsAttribute():
		score *= 0.6
	case a.Class != vocab.Generic && b.Class != vocab.Generic:
		// They share a topic and name different things: 계약 방법, 계약 조건.
		score *= 0.8
	case fit == 0 && a.Class == vocab.Generic && shapesOf[a.Sense] != nil && shapesOf[a.Sense][0] != korean.ShapeText:
		score *= 0.6
	default:
		score *= 0.95
	}
	return min(score, 0.97)
}

// covered returns the share of a that b, or at a discount its surroundings, has
// too; and the best likeness of any specific word.
func (m *mapper) covered(a, b, around vocab.Phrase, shape korean.Shape) (share, evidence float64) {
	var found, total float64
	for i, word := range a {
		direct := m.closest(word, b)
		// A word of b that a has too is spoken for: 교육 is near 과목, but not in 교육 과목.
		if direct < 1 && direct > 0 {
			direct = max(direct/2, m.closest(word, b.Keep(func(other vocab.Word) bool { return !a.Has(other.Sense) })))
		}
		likeness := max(direct, 0.85*m.closest(word, around))
		if isSpecific(word) {
			evidence = max(evidence, direct, likeness*m.closest(a.Head(), b))
		}
		// The value's shape stands in for the 일 that 착공 lacks beside 착공일.
		if i == len(a)-1 && word.Class == vocab.Generic && agreement(word, shape) > 0 && word.Sense != "number" {
			likeness = max(likeness, 0.8)
			if shape == korean.ShapeText && !among(word.Sense, "name", "content") {
				likeness = max(direct, 0.5) // any words could be a place or a method
			}
		}
		found += weight(word) * likeness
		total += weight(word)
	}
	return found / total, evidence
}

// bareLikeness rates a key that names only a sort of value, 장소, for a label that
// adds what the form is about: to the user, that went without saying.
func (m *mapper) bareLikeness(t *target, label vocab.Phrase, f *fact) float64 {
	head := label.Head()
	if len(f.path) > 1 || f.isStanding || len(f.key.main) != 1 || len(label) != 2 || len(t.RowHeaders) > 0 {
		return 0
	}
	key := f.key.main[0].Sense
	isSameSort := key == head.Sense || key == "heading" && head.Sense == "name"
	if !isSameSort || head.Class != vocab.Generic || f.attribute != "" || agreement(head, f.shape) < 1 && head.Sense != "number" {
		return 0
	}
	about := slices.Concat(m.read(t.FormTitle).main, m.read(t.Section).main)
	// A group says it too, if it is named for the form or by a word of the user's own.
	if len(f.path) == 1 && m.closest(f.path[0], about) == 0 && f.path[0].Class != vocab.Unknown {
		return 0
	}
	return 0.5 + 0.25*m.closest(label[0], about)
}

// headedLikeness is the reverse: a label that names only a sort of value, under a
// heading that says the rest of the key. Under 행사 개요, 일시 is the 행사일.
func (m *mapper) headedLikeness(t *target, label vocab.Phrase, f *fact) float64 {
	key := f.key.main
	if len(label) != 1 || len(key) != 2 || label[0].Class != vocab.Generic || label[0].Sense != key[1].Sense || !isSpecific(key[0]) ||
		len(t.RowHeaders) > 0 || agreement(label[0], f.shape) < 1 || !t.context.Has(key[0].Sense) {
		return 0
	}
	return 0.85
}
