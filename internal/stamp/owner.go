package stamp

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// A standing is how a key of the data relates its subject to the filler.
type standing int

const (
	thirdParty standing = iota // 거래처.대표, 근로자 성명, 가족[0].이름
	self                       // 본인.성명, 신청인
	person                     // 이름, with no word on whose
	company                    // 회사명, 대표자
)

// A keyReading is what a key says of whose value it holds.
type keyReading struct {
	standing standing
	owner    string // the words that say so
	isName   bool
	grouped  bool // it lies under another key
}

func (r keyReading) namesFiller() bool { return r.isName && r.standing != thirdParty }

func (j *Job) readKey(key string) keyReading {
	steps := form.SplitKey(key)
	var words vocab.Phrase
	for _, step := range steps {
		words = append(words, j.Vocabulary.Parse(step.Name)...)
	}
	words = words.Keep(func(w vocab.Word) bool { return w.Class != vocab.Facet && w.Class != vocab.Ignored })
	owner := words.Keep(func(w vocab.Word) bool { return !w.Class.IsAttribute() }).Without("name", "info", "basic")
	head := words.Head()
	r := keyReading{
		owner: owner.String(), grouped: len(steps) > 1,
		isName: head.Class.IsParty() || slices.Contains([]vocab.Sense{"name", "personname", "orgname"}, head.Sense),
	}
	strangers := owner.Keep(func(w vocab.Word) bool { return w.Class != vocab.Filler && w.Sense != "ceo" })
	switch {
	case len(strangers) > 0 || j.Varying[key] || slices.ContainsFunc(steps, form.Step.IsIndex):
	case len(owner.Without("org", "ceo")) > 0:
		r.standing = self
	case len(owner) > 0 || head.Class == vocab.Corporate:
		r.standing = company
	default:
		r.standing = person
	}
	return r
}

// standingOf is that of the key of a signature's name. A name that the user
// typed in answer to a question has no key; then the form's label stands in.
func (j *Job) standingOf(s signature) standing {
	switch {
	case len(s.keys) > 0:
		return j.readKey(s.keys[len(s.keys)-1]).standing
	case j.asksFiller(s.blank):
		return self
	}
	return thirdParty
}

// asksFiller reports whether a blank's label means whoever fills the form in.
func (j *Job) asksFiller(blank *form.Blank) bool {
	return blank != nil && j.Vocabulary.Parse(blank.Label).Without("org").HasClass(vocab.Filler)
}

// own returns the signatures that are the filler's, or none if that is unclear.
func (j *Job) own(all []signature) []signature {
	return keep(j.candidates(all), func(s signature) bool { return !j.varies(s) })
}

func (j *Job) varies(s signature) bool {
	return slices.ContainsFunc(s.keys, func(key string) bool { return j.Varying[key] })
}

func (j *Job) candidates(all []signature) []signature {
	if j.Signer != "" {
		return keep(all, func(s signature) bool { return sameName(s.name, j.Signer) || slices.Contains(s.keys, j.Signer) })
	}
	// One name may be written from several keys.
	namedAs := func(st standing) []signature {
		return keep(all, func(s signature) bool {
			return j.standingOf(s) == st || j.hasKeyFor(s.name, func(key string) bool { return j.readKey(key).standing == st })
		})
	}
	selves, persons, companies := namedAs(self), namedAs(person), namedAs(company)
	data := j.dataKeys()
	has := func(st standing) bool {
		return slices.ContainsFunc(data, func(k keyReading) bool { return k.isName && k.standing == st })
	}
	switch {
	case len(selves) > 0:
		return j.ifOneParty(selves)
	case has(self):
		// The data is a person's. Its company may be only their employer.
		return keep(companies, func(s signature) bool { return j.asksFiller(s.blank) })
	case len(persons) > 0:
		// With both signing, this could be the employee's data or the employer's.
		return j.ifOneParty(slices.Concat(persons, companies))
	case len(companies) == len(all):
		return companies
	case len(companies) > 0:
		// Beside another party, the company is the data's own only at its top level.
		if slices.ContainsFunc(data, func(k keyReading) bool { return k.standing == company && !k.grouped }) {
			return companies
		}
		return nil
	}
	// Data that names one party only, by its role, is that party's.
	names := slices.DeleteFunc(data, func(k keyReading) bool { return !k.isName })
	if len(names) == 0 || slices.ContainsFunc(names, func(k keyReading) bool { return k.owner != names[0].owner }) {
		return nil
	}
	return j.ifOneParty(all)
}

// ifOneParty returns the signatures unless they bear the names of two people.
func (j *Job) ifOneParty(signatures []signature) []signature {
	people := keep(signatures, func(s signature) bool { return !korean.LooksLikeOrganisation(s.name) })
	switch {
	case slices.ContainsFunc(people, func(s signature) bool { return !sameName(s.name, people[0].name) }):
		return nil
	case len(people) > 0 && len(people) < len(signatures) &&
		!j.hasKeyFor(people[0].name, func(key string) bool { return j.Vocabulary.Parse(key).Has("ceo") }):
		return nil // a company, and a person who is not known to head it
	}
	return signatures
}

// hasKeyFor reports whether the data has a name under a key that passes the test.
func (j *Job) hasKeyFor(name string, test func(key string) bool) bool {
	return slices.ContainsFunc(j.Data, func(f form.Fact) bool { return sameName(f.Value, name) && test(f.Key) })
}

func (j *Job) dataKeys() []keyReading {
	readings := make([]keyReading, len(j.Data))
	for i, fact := range j.Data {
		readings[i] = j.readKey(fact.Key)
	}
	return readings
}

func keep(all []signature, test func(signature) bool) []signature {
	return slices.DeleteFunc(slices.Clone(all), func(s signature) bool { return !test(s) })
}

func sameName(a, b string) bool {
	return strings.Join(strings.Fields(a), "") == strings.Join(strings.Fields(b), "")
}
