package mapper

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/vocab"
)

// matchParties fills the blanks that ask who someone is and how to reach them.
func (m *mapper) matchParties() {
	siblings := map[string][]vocab.Sense{}
	group := func(t *target) string { return t.block() + t.Owner + strings.Join(t.RowHeaders, "") }
	for _, t := range m.targets {
		siblings[group(t)] = append(siblings[group(t)], t.label.main.Head().Sense)
	}
	rows := m.rowCounts()
	given := map[string]bool{}
	for _, t := range m.targets {
		if !t.isOpen() || t.Row != nil && len(t.RowHeaders) == 0 && (t.Row.Index > 0 || rows[t.Row.List] > 2) {
			continue
		}
		r := request{target: t, siblings: siblings[group(t)]}
		a, o, claimed := m.askParties(r)
		t.taken = claimed && t.Name == "" && (o.party == nil && t.label.main.Head().Class.IsAttribute() && len(t.label.main) < 3 && o.confidence > probable || t.Label != "" && t.label.main.Head().Class.IsAttribute() && len(t.label.main) == 1 && a.found())
		if t.party = o.party; !a.found() {
			continue
		}
		a = a.atMost(o.confidence)
		// The tail of a long clause, or a bare role far from any signature, is a weak label.
		if t.Name == "" && !t.Signed && len(t.Before) > len(t.Label)+60 && len(t.Groups) < 2 && !t.label.main.NamesParty() ||
			t.label.main.Head().Class == vocab.Role && (len(t.label.main) > 1 || t.Row != nil) && !t.label.main.Has("supplier") && o.confidence < sure && !t.Signed {
			a = a.atMost(doubtful)
		}
		// A label that comes again in a block asks about someone else.
		keys, transform := a.expr.Encode()
		again := fmt.Sprint(t.block(), t.Groups, t.RowHeaders, t.Label, keys, transform)
		if given[again] && !t.Signed && t.Name == "" && t.table() != "p" && t.Kind != form.KindInline && t.Kind != form.KindPlaceholder {
			a = a.atMost(doubtful)
		}
		if before := t.previous; t.isConditional() && o.said == "" && !t.Signed || before != nil && before.At == t.At && before.answered && before.candidates[0].expr.Equal(a.expr) && !t.Signed {
			a = a.atMost(doubtful)
		}
		given[again] = true
		reason := m.Language.Format("%s of the filler", "작성자의 %s", t.displayLabel())
		if o.said != "" {
			reason = m.Language.Format("%[2]s of %[1]s", "%s의 %s", o.said, t.displayLabel())
		}
		m.propose(t, a.expr, a.confidence, reason)
	}
}

func (m *mapper) rowCounts() map[string]int {
	rows := map[string]int{}
	for _, t := range m.targets {
		if t.Row != nil {
			rows[t.Row.List] = max(rows[t.Row.List], t.Row.Index+1)
		}
	}
	return rows
}

// askParties tries each reading of a target's label. It reports whether the
// label asks about a party at all.
func (m *mapper) askParties(r request) (a answer, o ownership, claimed bool) {
	if attribute := m.hintedAttribute(r.target); attribute != "" {
		o = m.blockOwner(r.target)
		return m.lookUp(o.party, attribute, r), o, true
	}
	if a, o = m.askParts(r); a.found() {
		return a, o, true
	}
	for i, phrase := range m.readingsOf(r.target) {
		r.phrase = phrase
		found, owner := m.ask(r)
		if !claimed && owner.settled() {
			o, claimed = owner, true
		}
		// Of 성명(법인명), an organisation takes the reading that is meant for it.
		forOrg := owner.party != nil && owner.party.isOrg() && phrase.Head().Class == vocab.Corporate
		if found.found() && (!a.found() && (i == 0 || claimed && o.party != nil || r.Name != "") || forOrg && a.confidence < certain && !r.Signed) {
			a, o = found.atMost(certain-0.04*float64(min(i, 1))), owner
		}
	}
	return a, o, claimed
}

// readingsOf lists the phrases that may say what a target asks for, best first.
func (m *mapper) readingsOf(t *target) []vocab.Phrase {
	readings := t.label.readings()
	if t.Name != "" && t.Kind != form.KindProse {
		name := m.read(t.Name).main
		if attribute, _ := attributeOf(name); attribute != "" || t.isInSentence() {
			return []vocab.Phrase{name}
		}
	}
	// 본인은 ○○○의: the words before the gap are the sentence's, and no label.
	if t.Name == "" && t.After != "" && !t.Signed && endsInParticle.MatchString(t.Label) {
		return nil
	}
	if words := strings.Fields(t.Label); t.Name == "" && t.After != "" && len(words) > 2 && !strings.HasSuffix(t.Before, ":") && !t.Signed {
		return []vocab.Phrase{m.read(words[len(words)-1]).main}
	}
	// Under a header such as 내용 or 임대인, the row says what is asked.
	if attribute, _ := attributeOf(t.label.main); len(t.RowHeaders) > 0 && (attribute == "" || attribute == "name") {
		if row := m.read(t.RowHeaders[0]); row.main.Head().Class.IsAttribute() && attribute == "name" || t.label.main.Head().Sense == "content" {
			return row.readings()
		}
	}
	return readings
}

var endsInParticle = regexp.MustCompile(`[은는을를]$|에서$|에게$`)

// isInSentence reports whether a target's label is merely the words that run up to it.
func (t *target) isInSentence() bool {
	return t.Label != "" && len(t.Before) > len(t.Label)+12 && !strings.HasSuffix(t.Before, ":") && !t.Signed && t.After != "" && len(t.Groups) == 0
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}

// askParts answers a label that asks for several things: 담당자/직위.
func (m *mapper) askParts(r request) (answer, ownership) {
	joined := answer{confidence: sure}
	values := []formula.Expr{formula.Literal(r.label.joint)}
	var o ownership
	for i, part := range r.label.parts {
		r.phrase = part
		attribute, owner := attributeOf(part)
		if attribute == "" || r.Name != "" {
			return answer{}, o
		}
		var a answer
		if i == 0 || len(owner) > 0 {
			a, o = m.ask(r)
		} else {
			a = m.lookUp(o.party, attribute, r)
		}
		if a.found() && !slices.ContainsFunc(values, a.expr.Equal) {
			values, joined = append(values, a.expr), joined.atMost(a.confidence)
		}
	}
	switch len(values) {
	case 1:
		return answer{}, o
	case 2:
		return answer{values[1], min(joined.confidence, likely)}, o
	}
	return answer{formula.Call("join", values...), joined.confidence}, o
}

// ask answers one phrase: it finds the attribute, then whose it is.
func (m *mapper) ask(r request) (answer, ownership) {
	attribute, words := attributeOf(r.phrase)
	if attribute == "name" && len(words) == 0 {
		if attribute = "personname"; r.phrase.Head().Text == "명칭" {
			attribute, words = "orgname", m.read("org").main
		} else if r.previous != nil && r.previous.label.main.Has("surname") {
			attribute = "givenname"
		}
	}
	if attribute == "" && r.Signed {
		return m.askSigner(r)
	}
	if attribute == "relation" {
		words = nil // 환자와의 관계 is the block owner's, and the patient is only its object
	}
	if attribute == "" {
		return answer{}, ownership{}
	}
	block := m.blockOwner(r.target)
	if r.Row != nil && r.phrase.Head().Class.IsAttribute() && r.label.main.Head().Class.IsParty() {
		block = m.resolve(r.label.main, r.target)
	}
	o := block
	if len(words) > 0 {
		o = m.labelOwner(words, block, r)
	}
	if attribute == "name" && words.Has("ceo", "contact", "manager") {
		attribute = "personname"
	}
	if after := m.read(firstWord(r.After)).main; attribute == "name" && (words.Head().Sense == "org" || len(after) == 1 && after.Has("org")) {
		attribute = "orgname"
	}
	a := m.lookUp(o.party, attribute, r)
	if fax := m.lookUp(o.party, "fax", r); a.found() && fax.found() && attribute != "fax" && r.label.remarks.Has("fax") {
		a = answer{formula.Call("bracket", a.expr, fax.expr), likely}
	}
	if a.found() {
		r.attribute = cmp.Or(r.attribute, attribute)
	}
	return a, o
}

// labelOwner resolves the owner that a label names, within the block's owner.
func (m *mapper) labelOwner(words vocab.Phrase, block ownership, r request) ownership {
	role := m.title(words)
	inOwnBlock := block.party == m.parties.filler && block.confidence >= form.LowConfidence
	switch {
	case len(role) == 0:
		return block
	case role.String() == "org" && !(inOwnBlock && words.Has("workplace")):
		if block.party != nil && !block.party.isOrg() && (block.party != m.parties.filler || len(block.party.org.facts) > 0) {
			block.party = m.organisationOf(block.party)
		}
		return block
	case role.String() == "ceo" && block.party != nil && block.party.isOrg():
		block.party = block.party.head
		return block
	case (role.String() == "ceo" || role.String() == "contact") && block.said != "" && !inOwnBlock:
		if block.party != nil && block.party.org != nil && block.party.org.head == block.party {
			return block
		}
		p, score := m.titled(slices.Concat(m.read(block.said).main, role))
		if score < 0.9 {
			p = nil
		}
		return ownership{p, block.confidence, block.said}
	}
	if o := m.resolveWording(wording{text: r.Label, main: words, others: r.label.others}, r.target); o.settled() {
		if block.party == nil && block.settled() && o.party == m.parties.filler {
			o.confidence = min(o.confidence, doubtful)
		}
		return o
	}
	// Unknown words may be idle, 등록주소지, or name something else, 본국 주소.
	if slices.ContainsFunc(words, func(word vocab.Word) bool {
		return word.Class != vocab.Generic && !slices.Contains(idleWords, word.Sense)
	}) {
		block.confidence = min(block.confidence, doubtful)
	}
	block.confidence = min(block.confidence, likely)
	return block
}

// idleWords qualify an attribute without changing whose it is.
var idleWords = []vocab.Sense{"payment", "trade", "working", "apply", "project", "notify", "total", "all"}

// askSigner answers a signature line whose label is no known party. It is the
// filler's if the form has no other line for the filler to sign.
func (m *mapper) askSigner(r request) (answer, ownership) {
	if p, score := m.titled(r.phrase); score >= 0.62 {
		return m.lookUp(p, "name", r), ownership{p, likely, r.Label}
	}
	confidence := probable
	for _, other := range m.targets {
		if other != r.target && other.Signed && other.Form == r.Form && (other.At == r.At || other.table() == r.table()) {
			confidence = farOff
		}
	}
	if r.phrase.Has("seal") || r.Row != nil || len(r.phrase) > 0 && r.phrase.Head().Class != vocab.Unknown {
		return answer{}, ownership{}
	}
	block := m.blockOwner(r.target)
	return m.lookUp(block.party, "name", r).atMost(confidence), block
}
