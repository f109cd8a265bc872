package mapper

import (
	"cmp"
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/vocab"
)

// The acts whose date is that of the document: first those that always are,
// then those that are only on their own kind of form.
var (
	datingActs   = []vocab.Sense{"write", "submit", "apply", "sign", "today", "pledge", "report", "consent", "send"}
	datingOthers = []vocab.Sense{"contract", "issue", "estimate", "confirm", "delegate", "receipt", "notice", "receive"}
)

// isSigningDate reports whether a target is the bare date that closes a form.
func (t *target) isSigningDate() bool {
	isDiaryDate := slices.ContainsFunc(t.Gaps, func(gap form.Gap) bool { return gap.Piece == form.PieceWeekday }) && t.Gaps[0].Piece == form.PieceMonth
	return t.Expects.Type == form.TypeDate && t.Label == "" && t.Row == nil && len(t.After) < 60 && !isDiaryDate && !goesOn().MatchString(t.After)
}

// goesOn matches the words that carry a date into a sentence.
var goesOn = lazy.Regexp(`^(?:까지|부터|부로|자로|에|경|부\s)|다\.$`)

// findSigningDate picks the date that the document is made out on.
func (m *mapper) findSigningDate() {
	var titles vocab.Phrase
	for _, part := range m.analysis.Forms {
		titles = append(titles, m.read(part.Title).main...)
	}
	best := 0.0
	for _, f := range m.facts {
		if f.shape != korean.ShapeDate || f.attribute != "" || len(f.ends) > 0 || f.key.main.Has("start", "end") {
			continue
		}
		words, path := f.key.main.Without("date"), f.path.Without("self")
		if len(words) == 0 && len(path) == 1 {
			words, path = path, nil // 신청: {날짜}
		}
		score := 0.0
		switch {
		case len(words) == 0 && len(f.path) == 0:
			score = 2
		case slices.Contains(datingActs, words.Head().Sense):
			score = 3 - float64(slices.Index(datingActs, words.Head().Sense))/20
		case words.Has(datingOthers...):
			score = 1.5
		case m.coverage(words, titles) > 0.5 && len(f.path) == 0:
			score = 0.5
		default:
			continue
		}
		// 혼인신고 dates another document than this one.
		if subject := words.Without(datingActs...).Without(datingOthers...).Keep(isSpecific); subject.HasClass(vocab.Topic, vocab.Personal) && score > 2 {
			score -= 1.5 * (1 - m.coverage(subject, titles))
		}
		if score += m.coverage(words, titles)/2 - float64(len(path))*1.2; score > best {
			m.signedOn, best = f, score
		}
	}
}

// matchClosingDate gives the 보고일 before a signature the document's date, ahead of
// any date that merely reads like it.
func (m *mapper) matchClosingDate() {
	for _, t := range m.targets {
		act := t.label.main.Without("date")
		if m.signedOn == nil || !t.isOpen() || t.Row != nil || len(act) != 1 || !act.Has(datingActs...) || t.sort() != sortDate || !m.isBeforeSignature(t) {
			continue
		}
		if !slices.ContainsFunc(m.facts, func(f *fact) bool { return m.likeness(t.label.main, nil, f) > sameWording }) {
			t.taken = m.propose(t, m.signedOn.expr, likely, m.Language.Text("the date of the document", "문서 작성일"))
		}
	}
}

// matchSigningDate dates the form.
func (m *mapper) matchSigningDate() {
	signedOn, confidence := m.signedOn, sure
	if signedOn == nil {
		if signedOn, confidence = m.spareDate(); signedOn == nil {
			return
		}
	} else if signedOn.key.main.Has(datingActs...) {
		confidence = certain
	}
	reason := m.Language.Text("the date of the document", "문서 작성일")
	for _, t := range m.targets {
		words := t.label.main
		if t.Name != "" {
			words = m.read(t.Name).main
		}
		act := words.Without("date")
		switch {
		case t.answered || t.taken || t.isChoice() || t.Row != nil && t.Row.Index > 0:
		case t.isSigningDate():
			m.propose(t, signedOn.expr, cmp.Or(m.doubtAbout(t), confidence), reason)
		case len(act) == 1 && slices.Contains(datingActs, act[0].Sense) && (words.Has("date", "today") || t.Expects.Type == form.TypeDate),
			words.String() == "support date",
			t.Expects.Type == form.TypeDate && len(t.candidates) == 0 && m.likeness(words, nil, signedOn) > closeWording,
			words.String() == "date" && t.Row == nil && t.Kind != form.KindCell && m.isBeforeSignature(t):
			m.propose(t, signedOn.expr, min(confidence, likely), reason)
		}
	}
}

// spareDate returns the last date that has found no other place, which is the likeliest to be the document's.
func (m *mapper) spareDate() (*fact, float64) {
	unused := slices.DeleteFunc(slices.Clone(m.facts), func(f *fact) bool {
		isLoneDate := f.shape == korean.ShapeDate && f.attribute == "" && len(f.ends) == 0 && (len(f.path) == 0 || !f.isStanding)
		return !isLoneDate || m.used[f.name] || f.key.main.Has("start", "end", "hire")
	})
	switch outer := slices.DeleteFunc(slices.Clone(unused), func(f *fact) bool { return len(f.path) > 0 }); {
	case len(outer) == 1:
		return outer[0], probable
	case len(unused) > 0:
		return unused[len(unused)-1], doubtful
	}
	return nil, 0
}

var noticeTitle = lazy.Regexp(`공고문?$`)

// doubtAbout returns a low confidence for a bare date that another party signs under.
func (m *mapper) doubtAbout(date *target) float64 {
	signers, ours := 0, 0
	for _, t := range m.targets[slices.Index(m.targets, date)+1:] {
		if t.Form != date.Form || t.isSigningDate() {
			break
		}
		if t.Signed {
			if signers++; t.answered || len(t.candidates) > 0 && !m.signedBefore(date) {
				ours++
			}
		}
	}
	isNotice := len(m.analysis.Forms) > 1 && noticeTitle().MatchString(korean.Letters(date.FormTitle)) && !m.hasOwnData(date.Form)
	isOthers := signers > 0 && ours == 0
	isSecond := m.signedBefore(date) && (isOthers || m.read(date.Section).main.Has("receive") || date.isConditional() && ours == 0)
	if isNotice && signers == 0 || isOthers && date.Form != m.targets[0].Form || isSecond {
		return doubtful
	}
	return 0
}

// signedBefore reports whether the form has had its closing date already.
func (m *mapper) signedBefore(date *target) bool {
	for t := date.previous; t != nil && t.Form == date.Form; t = t.previous {
		if t.isSigningDate() {
			return true
		}
	}
	return false
}

func (m *mapper) isBeforeSignature(t *target) bool {
	rest := m.targets[slices.Index(m.targets, t)+1:]
	return slices.ContainsFunc(rest[:min(len(rest), 3)], func(next *target) bool { return next.Signed })
}
