package mapper

import (
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/vocab"
)

// blockRole tells whose block an ask is in, from the nearest words that say so.
func (rr *roleReader) blockRole(a *ask) *role {
	t := a.target
	carried := rr.carriedRole(a)
	for _, text := range slices.Concat(t.RowHeaders, t.ColumnHeaders, t.Groups) {
		if t.Label == "" && t.Owner != "" && text != t.Owner {
			continue // the 과장 between 책임자 and a stand-in
		}
		w := rr.mapper.read(text)
		words := roleWords(w.main)
		if rr.officeInRow(t) != "" && slices.Contains(t.RowHeaders, text) {
			continue
		}
		if text == t.Label && slices.Equal(a.phrase, t.label.main) && rr.officeInRow(t) == "" ||
			w.main.Head().Class.IsAttribute() && !words.NamesParty() || len(words) > 5 {
			continue
		}
		if len(words) == 0 && slices.Contains(t.RowHeaders, text) && len(w.main) == 0 {
			words = vocab.Phrase{{Sense: vocab.Sense(text), Text: text}}
		}
		isThing := len(words) < 4 && namesThing(words)
		soundsLikePerson := personNoun().MatchString(text) || words.Head().Class == vocab.Unknown && officeNoun().MatchString(text)
		if isThing || rr.isRole(words, soundsLikePerson || slices.Contains(t.RowHeaders, text) || rr.namesItsOwnParty(t, text, words)) {
			if words.String() == "org" && carried != nil {
				break
			}
			return rr.named(t, text, words, w.others)
		}
	}
	if carried != nil {
		return carried
	}
	words := roleWords(rr.mapper.read(t.Section).main)
	words = words[:min(len(words), 5)]
	for len(words) > 0 && !words.Head().Class.IsParty() && !slices.Contains(matters, words.Head().Sense) && !rr.namesKnownParty(words) {
		words = words[:len(words)-1]
	}
	// A title names the form's subject, and only seldom whose blanks these are.
	namesSomeone := words.Has("manager", "staff") || words.Without("org").NamesParty() && rr.namesKnownParty(words)
	isTitle := (t.Section == t.FormTitle || documentNoun().MatchString(t.Section)) && !namesSomeone
	isAside := !words.NamesParty() && (len(rr.mapper.read(t.Section).main) > 3 || a.attribute != "address" && a.attribute != "position")
	if t.Signed && t.Row == nil || rr.isClosing(t) || a.office == "ceo" && t.Kind == form.KindPlaceholder {
		return rr.named(t, "", rr.mapper.read("signer").main, nil)
	}
	if len(words) == 0 || isTitle || isAside || t.followsList() {
		return rr.named(t, "", nil, nil)
	}
	return rr.named(t, t.Section, words, nil)
}

// namesItsOwnParty reports whether a group that no known word explains has a blank
// for a name, which the form also asks for elsewhere: it is then someone's block.
func (rr *roleReader) namesItsOwnParty(t *target, group string, words vocab.Phrase) bool {
	if words.Head().Class != vocab.Unknown || len(words) > 2 {
		return false
	}
	var inside, outside bool
	for _, other := range rr.targets {
		if other.Form == t.Form && other.Row == nil && among(other.label.main.Head().Sense, "personname", "orgname") {
			isInside := slices.Contains(other.Groups, group)
			inside, outside = inside || isInside, outside || !isInside
		}
	}
	return inside && outside
}

// followsOrganisationName reports whether a target's block has asked for such a name already.
func (t *target) followsOrganisationName() bool {
	for other := t.previous; other != nil && other.block() == t.block(); other = other.previous {
		if other.label.main.Has("orgname") {
			return true
		}
	}
	return false
}

// followsList reports whether a target comes after the rows that its heading is about.
func (t *target) followsList() bool {
	for other := t.previous; other != nil && other.Section == t.Section && t.Row == nil; other = other.previous {
		if other.inList && other.Row != nil && other.table() != t.table() {
			return true
		}
	}
	return false
}

// roleWords keeps what says who someone is, and drops what follows a party's name:
// the 사용 인감 of 대리인 · 사용 인감.
func roleWords(phrase vocab.Phrase) vocab.Phrase {
	if len(phrase) > 1 && phrase[0].Class.IsParty() && phrase[0].Sense != "org" && !phrase[1:].NamesParty() && !namesThing(phrase) {
		phrase = phrase[:1]
	}
	return phrase.Keep(func(word vocab.Word) bool {
		return word.Class != vocab.Generic && word.Class != vocab.Facet && !word.Class.IsAttribute() && (!isNumber(word) || phrase.Has("round"))
	})
}

// carriedRole hands on the role that an earlier label of the block named: the
// 휴대전화 after 담당자 is the contact's.
func (rr *roleReader) carriedRole(a *ask) *role {
	if a.Row != nil {
		return nil
	}
	before := a.previous
	// 학교명 | 전화번호, 본국 주소 | 전화번호: the number is that place's.
	if before != nil && len(a.Beside) > 0 && a.Beside[0] == before.Label && slices.Contains([]vocab.Sense{"phone", "reach", "address"}, a.attribute) {
		if words := roleWords(before.label.main); words.Has(matters...) || before.label.main.Has("address") && words.HasClass(vocab.Unknown) {
			return rr.named(a.target, before.Label, append(words, rr.word("jobsite")), nil)
		}
	}
	isCorporate := rr.word(string(a.attribute)).Class == vocab.Corporate
	for i, other := range slices.Backward(rr.asks) {
		inRow := slices.Contains(a.Beside, other.Label)
		inLines := other.At == a.At || other.table() == "p" && rr.areNear(i, a.target)
		isName := other.attribute == "name" || other.attribute == "personname" || other.attribute == "orgname"
		opens := other.role.said == other.Label && other.Label != "" ||
			slices.ContainsFunc(other.label.main, isContractParty) && other.After == "" || other.office == "contact"
		isAfterOrg := other.attribute == "orgname" && len(a.Beside) > 0 && a.Beside[0] == other.Label && other.role.said != other.Label
		hasOwnLines := other.role.words.Has("manager", "agent", "guardian", "contact") && !isCorporate
		switch {
		case other.block() != a.block() || !inRow && !slices.Equal(other.Groups, a.Groups) && !inLines:
			return nil
		case opens && inLines && isContractParty(other.role.key()) && other.attribute != a.attribute:
			return other.role
		case other.Signed && a.Signed && a.office != "ceo":
			return nil
		case other.attribute == a.attribute && other.office == a.office && a.attribute != "phone":
			return nil
		case isAfterOrg && a.office == "" && a.attribute == "phone":
			a.office = "org"
			return other.role
		case opens && other.office == "contact" && !isCorporate && a.office == "":
			a.office = "contact"
			return other.role
		case opens && other.office != "ceo" && (inLines || isName && (inRow || hasOwnLines) || inRow && other.role.words.Has("emergency")):
			return other.role
		case opens || !inRow && !inLines && (rr.word(string(other.attribute)).Class == vocab.Corporate || other.office != "" && other.office != "contact"):
			return nil
		}
	}
	return nil
}

// areNear reports whether hardly any blank but asks stands between the i-th ask and t.
func (rr *roleReader) areNear(i int, t *target) bool {
	const mostBetween = 1
	between := 0
	for before := t.previous; before != nil && before != rr.asks[i].target; before = before.previous {
		between++
	}
	return between-(len(rr.asks)-1-i) <= mostBetween
}
