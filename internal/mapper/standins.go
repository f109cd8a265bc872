package mapper

import (
	"slices"

	"github.com/seogi/seogi/internal/vocab"
)

// isForAnother reports whether a blank that the filler could answer is there for
// when someone else acts in their place.
func (m *mapper) isForAnother(a *ask, earlier []*ask) bool {
	if a.role.party != m.parties.filler && !a.Signed {
		return false
	}
	return isFurtherSigner(a) || m.isSecondBlock(a, earlier) || m.isSecondSignature(a, earlier) || m.isUnusedProxy(a) || m.isSpareRow(a)
}

// isSecondBlock reports whether a block names the filler anew in other words. A
// form has 제출인 under 신고인 for when the two differ.
func (m *mapper) isSecondBlock(a *ask, earlier []*ask) bool {
	word := m.nearest(a.Groups)
	return word.String() == "applicant" && slices.ContainsFunc(earlier, func(other *ask) bool {
		first := m.nearest(other.Groups)
		return first.String() == "applicant" && first[0].Text != word[0].Text && other.table() == a.table() && other.answered && !other.Signed
	})
}

// isSecondSignature reports whether the filler has signed just above as a party to the matter.
func (m *mapper) isSecondSignature(a *ask, earlier []*ask) bool {
	return a.Signed && a.label.main.String() == "applicant" && slices.ContainsFunc(earlier, func(other *ask) bool {
		return other.At == a.At && other.Signed && other.answered && other.party == a.role.party && other.role.key().Class == vocab.Role
	})
}

// isFurtherSigner reports whether a numbered line follows one that the same party has signed.
func isFurtherSigner(a *ask) bool {
	for before := a.previous; before != nil && before.At == a.At && a.Signed; before = before.previous {
		if before.Signed && before.party == a.role.party && slices.ContainsFunc(a.label.main, isNumber) {
			return true
		}
	}
	return false
}

// isUnusedProxy reports whether a signature belongs to the power of attorney that
// a form has at its foot, though the data names no agent.
func (m *mapper) isUnusedProxy(a *ask) bool {
	delegates := a.role.key().Sense == "principal" || m.readAll(a.Groups).Has("delegate")
	return a.Signed && delegates && !m.read(a.FormTitle).main.Has("delegate") && m.signedBefore(a.target) && a.table() != "p" &&
		!slices.ContainsFunc(m.parties.all, func(p *party) bool { return anyHas(p.titles, "agent") })
}

// isSpareRow reports whether a row was left over by the list that fills its table.
func (m *mapper) isSpareRow(a *ask) bool {
	named, _ := m.titled(a.role.words)
	return a.Row != nil && named == nil && a.role.words.Has("drafter", "staff") && slices.ContainsFunc(m.targets, func(t *target) bool {
		return t.inList && t.Row != nil && t.Row.List == a.Row.List
	})
}
