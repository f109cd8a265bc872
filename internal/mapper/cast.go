package mapper

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// sameTitle is the least likeness at which a role's words name a party.
const sameTitle = 0.62

// titled returns the party that the data calls by these words, if there is one.
func (m *mapper) titled(words vocab.Phrase) (best *party, score float64) {
	title := m.title(words)
	if len(title) == 0 {
		return nil, 0
	}
	for _, p := range m.parties.all {
		for _, known := range p.titles {
			s := m.titleLikeness(title, known, p)
			if s > score {
				best, score = p, s
			} else if s == score && p != best && p.item != nil {
				best = nil // two children, say
			}
		}
	}
	if score < sameTitle {
		return nil, score
	}
	return best, score
}

func (m *mapper) titleLikeness(title, known vocab.Phrase, p *party) float64 {
	if len(known) == 0 || contradict(title, known) || known.Has("shared") && !title.Has("shared", "participate") {
		return 0
	}
	score := (m.coverage(title, known) + m.coverage(known, title)) / 2
	asked, given := partyWord(title.Without("org")), partyWord(known.Without("org"))
	switch {
	case p.item != nil && score < 1:
		return 0
	case p.item != nil:
		return 0.9
	case asked.Sense == "":
	case given.Sense == "":
		score *= 0.7
	case title.Has("receive", "inspect", "issue") && len(known) == 1:
		score *= 0.6 // 접수 담당자 is theirs, not ours
	case asked.Sense == given.Sense && (len(known) == 1 || len(title) == 1 && (p.org == nil || p.org == m.parties.workplace)):
		score = max(score, 0.7)
	case m.words.Likeness(asked, given) == 0 && !known.Has(asked.Sense):
		score *= 0.5
	}
	return score
}

var (
	// usualFillers are the roles that the one who holds the form most often has.
	usualFillers = []vocab.Sense{
		"subject", "employee", "student", "patient", "staff", "supplier", "partyb", "lessee", "buyer", "debtor",
		"principal", "attendee", "teacher", "lecturer", "ceo",
	}
	// subjectRoles may be the applicant's own second role.
	subjectRoles = []vocab.Sense{"subject", "employee", "student", "patient", "staff", "supplier", "teacher", "lecturer"}
	// personalRoles are never an organisation's.
	personalRoles = []vocab.Sense{
		"employee", "student", "patient", "foreigner", "staff", "attendee", "teacher", "lecturer", "mentor", "mentee",
		"agent", "heir", "child", "guardian",
	}
	// counterparts make the filler the first, where the data describes one of the others.
	counterparts = map[vocab.Sense][]vocab.Sense{"guardian": {"child", "student", "patient"}, "client": {"supplier"}, "proprietor": {"supplier"}}
	// writtenBy lists the forms that a role writes, though it is not the filler elsewhere.
	writtenBy = map[vocab.Sense][]vocab.Sense{"client": {"ordering"}}
	// sides are the roles of a contract, each with its other side.
	sides = [][2]vocab.Sense{
		{"partya", "partyb"}, {"client", "supplier"}, {"boss", "employee"}, {"lessor", "lessee"}, {"seller", "buyer"},
		{"creditor", "debtor"}, {"principal", "agent"}, {"handoverer", "takeoverer"},
	}
	// ownActs make an organisation the filler's: 주관기관, but not 인증기관.
	ownActs = []vocab.Sense{
		"host", "apply", "participate", "perform", "bid", "research", "submit", "support", "report", "contract",
		"estimate", "delivery", "founding", "project", "write",
	}
	// strangers are never anyone that the data fails to name.
	strangers = []vocab.Sense{
		"official", "superior", "chair", "spouse", "joint", "factory", "branch", "recipient", "emergency",
		"householder", "supporter", "takeoverer", "payee",
	}
)

// cast gives the form's roles to the data's parties: first those that the data
// names, then, form by form, the filler and whoever is left.
func (m *mapper) cast(roles []*role) {
	byForm := map[int][]*role{}
	for _, r := range roles {
		m.castByName(r)
		m.castParent(r)
		byForm[r.form] = append(byForm[r.form], r)
	}
	// A party that one role names outright does not also answer to a like word.
	for _, r := range roles {
		if r.party != nil && r.confidence < certain && !m.parties.isStanding(r.party) && slices.ContainsFunc(byForm[r.form], func(other *role) bool {
			return other.party == r.party && other.confidence == certain && other.key().Sense != r.key().Sense && other.isBlock() && r.isBlock()
		}) {
			r.party, r.confidence = nil, 0
		}
	}
	spare := slices.DeleteFunc(slices.Clone(m.parties.all), func(p *party) bool {
		return m.parties.isStanding(p) || slices.ContainsFunc(roles, func(r *role) bool {
			return r.party == p && (r.isBlock() && r.asks[0].At != r.asks[1].At || len(p.facts) < 3)
		}) ||
			!p.has("personname") && !p.has("orgname") && !p.has("address") && !p.has("account")
	})
	for _, part := range m.analysis.Forms {
		castAgentAsApplicant(byForm[part.Number], spare, m.parties.filler)
		m.castFiller(byForm[part.Number], spare)
		m.castSpare(byForm[part.Number], spare)
		m.castCounterpart(byForm[part.Number])
		m.castLastSpare(byForm[part.Number], spare)
		m.castRest(byForm[part.Number])
		separateSides(byForm[part.Number], spare)
	}
}

// isStanding reports whether a party is in the data whatever the form.
func (ps *parties) isStanding(p *party) bool {
	return p == ps.filler || p == ps.workplace || p == ps.business() || p.item != nil ||
		p == ps.workplace.head || p == ps.contact || p.org != nil && p.org.head == p
}

func (m *mapper) castByName(r *role) {
	ps := m.parties
	readings := slices.Concat([]vocab.Phrase{r.words}, r.aliases)
	isFillerWord := len(r.words) > 0 && r.key().Class == vocab.Filler && r.key().Sense != "org" || r.words.Has("self") ||
		slices.ContainsFunc(r.aliases, func(alias vocab.Phrase) bool { return alias.String() == "applicant" })
	isFillerWord = isFillerWord && !r.words.Has("shared")
	// 이용자(환자) is the patient, if the data has one.
	for _, alias := range r.aliases {
		if p, score := m.titled(alias); p != nil && score > 0.9 && alias.Has("patient", "child", "student") {
			r.party, r.confidence = p, likely
			return
		}
	}
	// 환자 본인 is the patient, whoever fills the form in.
	if p, score := m.titled(r.words.Without("self")); p != nil && p.item == nil && score > 0.9 && r.words.Has("self") {
		r.party, r.confidence = p, sure
		return
	}
	for i, words := range readings {
		p, score := m.titled(words)
		if isFillerWord && p != nil && !slices.ContainsFunc(p.titles, func(title vocab.Phrase) bool { return m.closest(r.key(), title) > 0 }) {
			continue
		}
		if p != nil && (p != ps.workplace || words.Has("workplace") || len(words) == 1 && i == 0) && (i == 0 || !isFillerWord) {
			r.party, r.confidence = p, likely
			if score > 0.9 {
				r.confidence = certain
			}
			return
		}
	}
	switch key := r.key(); {
	case key.Sense == "drafter" && ps.filler.isOrg() && ps.contact != nil:
		r.party, r.confidence = ps.contact, likely
	case isFillerWord && ps.business() == nil && r.asksFor("orgname", "bizno", "corpno") && !r.asksFor("birthdate") && anyHas(r.aliases, "org"):
		r.confidence = certain // 신청인(법인), beside the block for a person
	case among(r.words.String(), "self", "applicant") && r.asksFor("birthdate", "grade", "rrn") && m.guardsChild(r.form) != nil && !r.asksFor("relation"),
		r.words.String() == "self" && m.guardsChild(r.form) != nil:
		r.party, r.confidence = m.guardsChild(r.form), probable
	case r.key().Sense == "guardian" && m.guardsChild(r.form) != nil:
		r.party, r.confidence = ps.filler, likely
	case isFillerWord:
		r.party, r.confidence = ps.filler, certain
	case key.Sense == "boss" && !ps.filler.isOrg():
		r.party, r.confidence = ps.workplace, probable
	case slices.ContainsFunc(readings, m.isSaidToBe):
		r.party, r.confidence = ps.filler, likely
	}
}

// isSaidToBe reports whether the data states the filler's role: 신분: 멘토.
func (m *mapper) isSaidToBe(words vocab.Phrase) bool {
	key := partyWord(words.Without("org"))
	return key.Sense != "" && slices.ContainsFunc(m.facts, func(f *fact) bool {
		isAboutFiller := f.key.main.Has("kind", "duty", "standing") || f.key.main.Has("self") && f.parent == ""
		return f.shape == korean.ShapeText && f.attribute == "" && isAboutFiller && m.read(f.text).all().Has(key.Sense)
	})
}

// suitability rates a role as the filler's, where the form has named no other for it.
func (m *mapper) suitability(r *role) int {
	key, filler := r.key(), m.parties.filler
	switch {
	case r.confidence > 0 || len(r.words) == 0 || r.isThing() || slices.Contains(strangers, key.Sense):
		return 0
	case r.words.Has("shared") || anyHas(r.aliases, "official") || len(r.words) > 1 && key.Sense == "staff" && r.asks[0].Row != nil:
		return 0
	case strings.ContainsAny(r.said, "0123456789") && len(r.said) < len("참여연구원 10") && key.Class != vocab.Filler:
		return 0 // 팀원 1 is one of several
	case key.Sense == "org" && len(r.words.Without("org").Without(ownActs...)) > 0:
		return 0
	case filler.isOrg() && !r.admitsOrganisation() && (slices.Contains(personalRoles, key.Sense) || r.wantsPerson()):
		return 0
	case m.parties.business() == nil && r.wantsOrganisation() && !r.wantsPerson():
		return 0
	case m.read(r.asks[0].FormTitle).main.Has(writtenBy[key.Sense]...):
		return 4
	case slices.Contains(usualFillers, key.Sense) || key.Sense == "boss" || key.Sense == "org" && m.parties.business() != nil:
		return 3
	case key.Class == vocab.Role || key.Sense == "" && r.isBlock() && r.asks[0].Row == nil:
		return 2
	case slices.ContainsFunc(m.parties.all, func(p *party) bool {
		return p.item == nil && slices.ContainsFunc(p.titles, func(title vocab.Phrase) bool { return title.Has(counterparts[key.Sense]...) })
	}):
		return 1
	}
	return 0
}

// castAgentAsApplicant gives the data's agent the applicant's block, where a form has
// none for an agent and another for the one concerned: 환자 본인, 신청인.
func castAgentAsApplicant(roles []*role, spare []*party, filler *party) {
	agent := slices.IndexFunc(spare, func(p *party) bool { return anyHas(p.titles, "agent") && p.has("personname") })
	applicant := slices.IndexFunc(roles, func(r *role) bool { return r.party == filler && r.key().Sense == "applicant" && r.isBlock() })
	hasOwnBlock := slices.ContainsFunc(roles, func(r *role) bool { return r.party == filler && r.words.Has("self") && r.isBlock() })
	if agent >= 0 && applicant >= 0 && hasOwnBlock && !slices.ContainsFunc(roles, func(r *role) bool { return r.words.Has("agent") }) {
		roles[applicant].party, roles[applicant].confidence = spare[agent], probable
	}
}

// castFiller finds the filler a role in a form that has no block for it yet.
func (m *mapper) castFiller(roles []*role, spare []*party) {
	filler := m.parties.filler
	someoneElse := len(spare) > 0 || slices.ContainsFunc(roles, func(r *role) bool { return r.party != nil && !m.parties.isStanding(r.party) })
	var best *role
	top, rivals, signs := 0, 0, hasSigner(roles, filler)
	for _, r := range roles {
		if r.party != nil && (r.party == filler || r.party == filler.head && r.key().Class == vocab.Filler) && r.isBlock() && !m.isClosing(r.asks[0].target) {
			return
		}
		score := m.suitability(r)
		if !r.isBlock() && (signs || r.key().Sense == "teacher") {
			continue
		}
		if score > 0 && r.isBlock() {
			score += 3
			rivals++
		}
		if score > top && !slices.ContainsFunc(spare, func(p *party) bool { return m.fitness(r, p) > 2 }) {
			best, top = r, score
		}
	}
	hasNameless := slices.ContainsFunc(roles, func(r *role) bool { return len(r.words) == 0 && r.isBlock() && r.asksWho() })
	if best == nil {
		return
	}
	sense := best.key().Sense
	leavesNamelessToSpare := best.isBlock() && sense != "" && len(spare) > 0
	if hasNameless && top < 6 && top != 3 && !leavesNamelessToSpare {
		return
	}
	best.party, best.confidence = filler, likely
	// Between 임대인 and 임차인, with nobody else in the data, either may be meant.
	hasOwnData := slices.ContainsFunc(roles, func(r *role) bool { return r.party != nil && !m.parties.isStanding(r.party) }) ||
		slices.ContainsFunc(m.lists, func(l *list) bool { return !l.isStanding && slices.Contains(l.forms, best.form) })
	isAside := !hasOwnData && best.form != m.targets[0].Form && !among(sense, usualFillers...) && !among(sense, "org", "boss")
	isEither := rivals > 1 && !someoneElse && !among(sense, subjectRoles...) && !among(sense, "principal", "org")
	if isAside || isEither {
		best.confidence = doubtful
	}
}

// castCounterpart makes the filler one side of a contract, if someone else has the other.
func (m *mapper) castCounterpart(roles []*role) {
	isOthers := func(sense vocab.Sense) bool {
		return slices.ContainsFunc(roles, func(r *role) bool {
			return r.key().Sense == sense && r.party != nil && !m.parties.isStanding(r.party) && r.confidence >= probable
		})
	}
	for _, r := range roles {
		for _, pair := range sides {
			side := slices.Index(pair[:], r.key().Sense)
			isOpen := r.confidence < probable && (r.party == nil || r.party == m.parties.filler)
			if side >= 0 && isOpen && isOthers(pair[1-side]) && !among(r.key().Sense, "agent", "takeoverer") {
				r.party, r.confidence = m.parties.filler, likely
			}
		}
	}
}

// separateSides doubts a party that has been given both sides of one deal, while the data has someone else.
func separateSides(roles []*role, spare []*party) {
	for _, pair := range sides {
		side := func(sense vocab.Sense) int {
			return slices.IndexFunc(roles, func(r *role) bool { return r.key().Sense == sense && r.party != nil && r.confidence >= probable })
		}
		i, j := side(pair[0]), side(pair[1])
		if i < 0 || j < 0 || roles[i].party != roles[j].party || len(spare) == 0 {
			continue
		}
		for _, r := range []*role{roles[i], roles[j]} {
			if r.confidence < sure {
				r.confidence = doubtful
			}
		}
	}
}

// hasSigner reports whether the filler has a line to sign on.
func hasSigner(roles []*role, filler *party) bool {
	return slices.ContainsFunc(roles, func(r *role) bool {
		return (r.party == filler || r.party != nil && r.party.org == filler || len(r.words) == 0) &&
			slices.ContainsFunc(r.asks, func(a *ask) bool { return a.Signed })
	})
}

// castRest gives the filler the nameless blanks, and the roles that are likely
// to be its own under another name.
func (m *mapper) castRest(roles []*role) {
	filler := m.parties.filler
	signs := hasSigner(roles, filler)
	for _, r := range roles {
		key, fits := r.key(), m.suitability(r) > 0
		namesake := slices.IndexFunc(roles, func(other *role) bool {
			return other.party != nil && len(r.words) > 0 && len(r.aliases) == 0 && other.words.String() == r.words.String()
		})
		isPlain := (len(r.words) == 1 || key.Sense == "supplier") && key.Sense != "teacher" && (!signs || !r.asks[0].Signed)
		switch {
		case r.confidence > 0:
		case namesake >= 0:
			r.party, r.confidence = roles[namesake].party, min(roles[namesake].confidence, likely)
		case len(r.words) == 0:
			r.party, r.confidence = filler, certain
		case fits && among(key.Sense, subjectRoles...) && (r.isBlock() || isPlain):
			r.party, r.confidence = filler, probable
		case !signs && len(r.asks) == 1 && r.asks[0].Signed && (key.Sense == "" || fits):
			r.party, r.confidence = filler, probable
		case fits || r.isBlock() && !r.isThing() && (!among(key.Sense, strangers...) || among(key.Sense, "householder", "superior", "payee")):
			r.party, r.confidence = filler, doubtful
		}
	}
}
